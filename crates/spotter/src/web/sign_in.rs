//! Signing in and out, and setting up an empty server.

use axum::Router;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect};
use axum::routing::{get, post};
use maud::html;
use spotter_core::code::Code;
use spotter_ops::accounts::SignedIn;

use super::{Form, Page, Result, held, see, ui};
use crate::server::{Failure, Server, cookie};

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/sign-in", get(show_sign_in).post(sign_in))
        .route("/sign-out", post(sign_out))
        .route("/setup", get(show_setup).post(set_up))
}

async fn show_sign_in(State(server): State<Server>, form: Form) -> Result {
    if server.reception().needs_setup().await? {
        return see("/setup");
    }
    // A link must not be able to plant a form to be sent on.
    sign_in_page(&form.without(held::FIELD), None)
}

async fn sign_in(State(server): State<Server>, form: Form) -> Result {
    let attempt = async { Ok(server.sign_in(form.clone().without("next").decode()?).await?) };
    match attempt.await {
        Ok(signed_in) => match held::offer(&form) {
            Some(page) => Ok((cookie::start(&server, &signed_in), page).into_response()),
            None => welcome(&server, &signed_in, form.get("next")),
        },
        Err(failure) => sign_in_page(&form, Some(&failure)),
    }
}

async fn sign_out(State(server): State<Server>, headers: HeaderMap) -> Result {
    Ok((server.sign_out(&headers).await?, Redirect::to("/sign-in")).into_response())
}

async fn show_setup(State(server): State<Server>, form: Form) -> Result {
    if server.reception().needs_setup().await? { setup_page(&form, None) } else { see("/") }
}

async fn set_up(State(server): State<Server>, form: Form) -> Result {
    match async { Ok(server.set_up(form.decode()?).await?) }.await {
        Ok(signed_in) => welcome(&server, &signed_in, "/"),
        Err(failure) => setup_page(&form, Some(&failure)),
    }
}

fn welcome(server: &Server, signed_in: &SignedIn, next: &str) -> Result {
    Ok((cookie::start(server, signed_in), Redirect::to(on_this_site(next))).into_response())
}

/// Browsers read `//host` and `/\host` as another site.
pub fn on_this_site(address: &str) -> &str {
    let is_plain = address.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    if is_plain && address.starts_with('/') && !address.starts_with("//") { address } else { "/" }
}

pub fn sign_in_page(form: &Form, failure: Option<&Failure>) -> Result {
    let several = failure.filter(|failure| failure.error.code == Code::AmbiguousBusiness);
    let content = html! {
        form.card.stack method="post" action="/sign-in" {
            h1 { "Sign in" }
            @if let Some(Failure { error, .. }) = several {
                (ui::notices("info", [&error.message]))
                @let choices = error.details.iter().map(|it| (it.suggestions.concat(), &it.message));
                (form.select("business_id", "Business", choices))
            } @else {
                (ui::error(failure))
            }
            @for name in ["next", held::FIELD] { (ui::hidden(name, form.get(name))) }
            (form.field("email", "email", "Email").autocomplete("username").required())
            (form.field("password", "password", "Password").autocomplete("current-password").required())
            button.primary.large { "Sign in" }
            p.muted { "Here for a class? Scan the QR code in the room. It needs no password." }
        }
    };
    Page::public("Sign in", content).after(failure).ok()
}

fn setup_page(form: &Form, failure: Option<&Failure>) -> Result {
    let password = form.field("password", "password", "Password").autocomplete("new-password");
    let content = html! {
        form.card.stack method="post" action="/setup" {
            h1 { "Welcome to Spotter" }
            p.muted { "Name your gym or clinic, and make its owner's account." }
            (ui::error(failure))
            (form.field("text", "code", "Set-up code").hint("It is in the terminal where Spotter started.").required())
            (form.field("text", "business_name", "Gym or clinic").autocomplete("organization").required())
            (form.field("text", "name", "Your name").autocomplete("name").required())
            (form.field("email", "email", "Email").autocomplete("username").required())
            (password.hint("At least 10 characters.").required())
            button.primary.large { "Set up" }
        }
    };
    Page::public("Set up", content).after(failure).ok()
}

#[cfg(test)]
mod tests {
    use super::on_this_site;

    #[test]
    fn signing_in_leads_only_to_this_site() {
        assert_eq!(on_this_site("/classes/a/plan?x=1"), "/classes/a/plan?x=1");
        for elsewhere in ["", "https://a.example", "//a.example", "/\\a.example", "/\t/a.example"] {
            assert_eq!(on_this_site(elsewhere), "/");
        }
    }
}
