//! Errors as pages.

use axum::Extension;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use maud::html;

use super::icons::Icon;
use super::{Page, escaped, ui};
use crate::server::Failure;
use spotter_core::code::Code;

pub enum Problem {
    /// Nobody is signed in. It holds the address to come back to.
    Stranger(String),
    /// A member's link has ended with its class, and still takes the sets that their phone kept.
    ClassOver,
    Failed(Box<Failure>),
}

/// Marks the reply to a [`Problem::Stranger`], which is a refusal though it is a redirect.
#[derive(Clone)]
pub struct SignedOut;

impl<E: Into<Failure>> From<E> for Problem {
    fn from(error: E) -> Self {
        Self::Failed(Box::new(error.into()))
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let failure = match self {
            Self::Failed(failure) => *failure,
            Self::ClassOver => return (StatusCode::NOT_FOUND, class_over()).into_response(),
            Self::Stranger(next) => {
                let sign_in = Redirect::to(&format!("/sign-in?next={}", escaped(next)));
                return (Extension(SignedOut), sign_in).into_response();
            }
        };
        let title = match failure.status {
            _ if failure.error.code == Code::LinkExpired => "This link has ended",
            StatusCode::NOT_FOUND => "There is nothing here",
            StatusCode::FORBIDDEN => "This isn't open to you",
            StatusCode::CONFLICT => "Somebody got there first",
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => "Spotter is busy",
            _ => "That didn't work",
        };
        let content = html! {
            section.card.empty {
                // Links are meant to end, so nothing has gone wrong.
                @if failure.error.code == Code::LinkExpired {
                    h1 { (title) }
                    (ui::notices("info", [&failure.error.message]))
                } @else {
                    (Icon::ALERT)
                    h1 { (title) }
                    (ui::error(Some(&failure)))
                    a.button href="/" data-back { "Go back" }
                }
            }
        };
        let page = Page::public(title, content).after(Some(&failure)).into_response();
        // The page takes the place of the JSON, and headers such as Retry-After stay.
        let mut headers = failure.into_response().headers().clone();
        headers.extend(page.headers().clone());
        (headers, page).into_response()
    }
}

fn class_over() -> Page {
    let content = html! {
        section.card.empty {
            (Icon::CHECK)
            h1 { "The class is over" }
            p { "Well done. The sets that you ticked are kept, and your next weights follow from them." }
            p.muted { "This link was for that class alone. To see your sets and progress, ask your coach for a personal link." }
        }
    };
    Page::public("The class is over", content)
}

pub fn unknown_page() -> Response {
    let failure = Failure::new(StatusCode::NOT_FOUND, Code::NotFound, "no page has this address");
    Problem::from(failure).into_response()
}
