//! Styles, scripts and icons, compiled into the binary.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use axum::Router;
use axum::body::Bytes;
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
        let bytes = match std::str::from_utf8(&bytes) {
            Ok(code) if media_type.starts_with("text/") => Bytes::from(lean(code)),
            _ => Bytes::from(bytes.into_owned()),
        };
        let headers = [(CONTENT_TYPE, media_type), (CACHE_CONTROL, FOR_GOOD)];
        router.route(&format!("/assets/{name}"), get(async move || (headers, bytes)))
    })
}

/// A script or a style without its indents and its one-line comments, which a phone needn't fetch.
/// So no string in one may run over a line's end.
fn lean(code: &str) -> String {
    let is_comment = |line: &str| {
        line.starts_with("//")
            || (line.starts_with("/*") && line.find("*/") == Some(line.len() - "*/".len()))
    };
    let lines = code.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line));
    lines.flat_map(|line| [line, "\n"]).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_comments_and_indents_are_left_out() {
        let code = "// Why.\n/** What. */\nif (a) {\n  /** @type {B} */ (b).go(\"//\");\n}\n";
        assert_eq!(lean(code), "if (a) {\n/** @type {B} */ (b).go(\"//\");\n}\n");
    }

    #[test]
    fn no_script_has_a_string_that_runs_over_a_line() {
        for (name, bytes) in assets().filter(|(name, _)| name.ends_with(".js")) {
            for line in String::from_utf8_lossy(&bytes).lines() {
                assert!(line.matches('`').count() % 2 == 0, "{name}: {line}");
            }
        }
    }
}
