//! How an exercise is done, on any page: its figure, its steps and its video link.
//!
//! Only built-in exercises have figures, so their route holds nothing of a business's and asks for
//! no credential.

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::get;
use maud::{Markup, html};
use spotter_core::catalog::Guide;
use spotter_core::catalog::figure::{Figure, edition};
use spotter_core::code::Code;
use spotter_core::rehab::Language;
use spotter_formats::words::Say;
use spotter_ops::{Error, ErrorKind};

use super::icons::Icon;
use super::{Form, Result, assets};
use crate::server::Server;

const MOVING: &str = ".svg";
const STILL: &str = ".still.svg";
/// A figure's own style stills it for somebody who prefers reduced motion.
const CONTENT_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

pub fn routes() -> Router<Server> {
    Router::new().route("/assets/figures/{file}", get(draw))
}

async fn draw(form: Form) -> Result {
    let named = |ending: &str| Figure::of(form.get("file").strip_suffix(ending)?);
    let svg = named(STILL).map(Figure::still).or_else(|| named(MOVING).map(Figure::moving));
    let missing = || Error::new(ErrorKind::NotFound, Code::NoFigure, "there is no such figure");
    let headers = [
        (CONTENT_TYPE, "image/svg+xml"),
        (CACHE_CONTROL, assets::FOR_GOOD),
        (CONTENT_SECURITY_POLICY, CONTENT_POLICY),
    ];
    Ok((headers, svg.ok_or_else(missing)?).into_response())
}

/// The figure in motion. Like each piece here, it is nothing for an exercise that has none.
pub fn moving(guide: &Guide, alt: &str) -> Markup {
    image(guide, alt, MOVING, 64)
}

/// Its poses side by side, for lists and for paper.
pub fn still(guide: &Guide, alt: &str) -> Markup {
    image(guide, alt, STILL, 96)
}

fn image(guide: &Guide, alt: &str, ending: &str, width: u32) -> Markup {
    html! {
        @if let Some(figure) = guide.figure() {
            img.drawn loading="lazy" width=(width) height="64" alt=(alt)
                src=(format!("/assets/figures/{}{ending}?v={:x}", figure.id(), edition()));
        }
    }
}

/// The steps and the commonest mistake, in English.
pub fn steps(guide: &Guide) -> Markup {
    html! {
        @if let Some(figure) = guide.figure() {
            ol.steps { @for step in figure.steps() { li { (step) } } }
            p { b { "Common mistake: " } (figure.mistake()) }
        }
    }
}

/// A plain link, so that nothing is loaded from its site until it is tapped.
pub fn video(guide: &Guide, language: Language) -> Markup {
    html! {
        @if let Some(address) = &guide.video {
            a.video.no-print href=(address) target="_blank" rel="noopener noreferrer" { (Icon::PLAY) (language.say("watch-the-video")) }
        }
    }
}
