//! The page that a member's personal link opens.
//!
//! Opening it changes nothing, so a chat app's preview starts no session. A tap signs them in.

use axum::Router;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use maud::html;
use spotter_core::rehab::Language;
use spotter_core::vocab::Vocabulary;
use spotter_formats::words::Say;

use super::clinic::preferred;
use super::{Form, Page, Result, see, ui};
use crate::server::{Caller, Server, cookie};

pub fn routes() -> Router<Server> {
    Router::new().route("/in/{secret}", get(show).post(sign_in))
}

/// Only a care plan is in Chinese, so a patient who reads it goes straight there.
fn landing(is_chinese: bool) -> &'static str {
    if is_chinese { "/care" } else { "/" }
}

async fn show(
    State(server): State<Server>,
    caller: Option<Caller>,
    headers: HeaderMap,
    form: Form,
) -> Result {
    let holder = server.reception().link_holder(form.get("secret")).await?;
    let is_chinese = holder.opens_care && preferred(&headers) == Language::Chinese;
    let language = if is_chinese { Language::Chinese } else { Language::English };
    let is_in = |Caller(it): &Caller| {
        let adds_nothing = it.may_see_care() || !holder.opens_care;
        it.business == holder.business && it.actor.id == holder.athlete && adds_nothing
    };
    if caller.as_ref().is_some_and(is_in) {
        return see(landing(is_chinese));
    }
    let content = html! {
        form.card.empty method="post" {
            (ui::avatar(&holder.name))
            p.eyebrow { (holder.business_name) }
            h1 { (language.say("link-hello")) (holder.name) }
            p.muted { (language.say("link-yours-alone")) }
            @if caller.is_some() { (ui::notices("warn", [language.say("link-signs-out")])) }
            button.volt.large { (language.say("link-open-my-training")) }
        }
    };
    Page::public(language.say("link-your-link"), content).in_language(language.as_str()).ok()
}

async fn sign_in(State(server): State<Server>, headers: HeaderMap, form: Form) -> Result {
    let (reception, secret) = (server.reception(), form.get("secret"));
    let signed_in = reception.sign_in_by_link(secret).await?;
    let is_chinese =
        preferred(&headers) == Language::Chinese && reception.link_holder(secret).await?.opens_care;
    Ok((cookie::start(&server, &signed_in), Redirect::to(landing(is_chinese))).into_response())
}
