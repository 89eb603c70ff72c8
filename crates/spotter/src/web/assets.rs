//! Styles, scripts and icons, compiled into the binary.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::routing::get;
use rust_embed::Embed;
use spotter_formats::rehab::handout;

use crate::server::Server;

/// For what has its edition in its address.
pub const FOR_GOOD: &str = "max-age=31536000, immutable";

#[derive(Embed)]
#[folder = "src/web/assets"]
struct Folder;

/// Each one's name and bytes.
fn assets() -> impl Iterator<Item = (Cow<'static, str>, Cow<'static, [u8]>)> {
    let files = Folder::iter().filter_map(|name| Folder::get(&name).map(|file| (name, file.data)));
    files.chain([("handout.css".into(), handout::STYLE.as_bytes().into())])
}

pub fn routes() -> Router<Server> {
    assets().fold(Router::new(), |router, (name, bytes)| {
        let media_type = match name.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("png") => "image/png",
            Some("webmanifest") => "application/manifest+json",
            _ => "image/svg+xml",
        };
        let headers = [(CONTENT_TYPE, media_type), (CACHE_CONTROL, FOR_GOOD)];
        router.route(&format!("/assets/{name}"), get(async move || (headers, bytes)))
    })
}

/// The address changes with the assets, so a browser can keep them for good.
pub fn url(name: &str) -> String {
    static EDITION: LazyLock<u64> = LazyLock::new(|| {
        let mut hasher = DefaultHasher::new();
        assets().for_each(|asset| asset.hash(&mut hasher));
        hasher.finish()
    });
    format!("/assets/{name}?v={:x}", *EDITION)
}
