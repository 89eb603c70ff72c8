//! A form that was sent after its sender's sign-in had ended.
//!
//! The sign-in page carries it, and the page after that sends it on. The server keeps none of it.

use axum::http::StatusCode;
use maud::html;
use spotter_core::code::Code;

use super::sign_in::{on_this_site, sign_in_page};
use super::{Form, Page, Result, once, ui};
use crate::server::Failure;

/// The sign-in form's field for it. That form's `next` is then the address to send it to.
pub const FIELD: &str = "_held";

pub fn ask_to_sign_in(address: &str, form: Form) -> Result {
    // A file or a password can't be written into a page, so those forms are filled in again.
    let is_whole = !form.get(once::KEY).is_empty()
        && form.pairs().all(|(name, value)| !name.contains("password") || value.is_empty());
    let (carried, message) = if is_whole {
        let carried = Form::default().with("next", address).with(FIELD, form.encoded());
        (
            carried,
            "your sign-in had ended, so that was not saved yet. Sign in, and you can send it as it was",
        )
    } else {
        (
            Form::default(),
            "your sign-in had ended, so that was not saved. Sign in, and enter it again",
        )
    };
    let failure = Failure::new(StatusCode::UNAUTHORIZED, Code::Unauthenticated, message);
    sign_in_page(&carried, Some(&failure))
}

/// What follows signing in, if the `sign_in` form carried another.
pub fn offer(sign_in: &Form) -> Option<Page> {
    let held = Form::parse(sign_in.all(FIELD).next()?.as_bytes()).without(once::KEY);
    let content = html! {
        form.card.stack method="post" action=(on_this_site(sign_in.get("next"))) {
            h1 { "You are signed in again" }
            p { "What you entered before has not been saved yet." }
            @for (name, value) in held.pairs() { (ui::hidden(name, value)) }
            button.primary.large { "Send it now" }
            a.button.quiet href="/" { "Discard it" }
        }
    };
    Some(Page::public("Send what you entered", content))
}
