//! The way in for a client's phone: the class's QR code, the list of names, a link of one's own.

use axum::Router;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::routing::{get, post};
use axum_extra::extract::cookie::{Cookie, CookieJar};
use maud::{Markup, html};
use spotter_ops::classes::{Entrance, IssueLink};

use super::{path, session_id, sheet, time_and_template};
use crate::server::{Server, cookie};
use crate::web::qr::{self, SiteUrl};
use crate::web::{Form, Page, Result, Viewer, escaped, see, ui};

/// Leads a phone that scans the code again straight to its own page.
const LINK_COOKIE: &str = "spotter_link";
const LINK_COOKIE_SECONDS: u64 = 24 * 60 * 60;

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/join/{code}", get(show).post(claim))
        .route("/classes/{session_id}/roster/{athlete}/link", post(issue))
}

async fn show(State(server): State<Server>, cookies: CookieJar, form: Form) -> Result {
    let Entrance { business_name, class, names } =
        server.reception().entrance(form.get("code")).await?;
    if let Some(secret) = cookies.get(LINK_COOKIE).map(Cookie::value)
        && server.reception().guest(secret).await.is_ok_and(|it| it.session_id == class.session_id)
    {
        return see(&format!("/me/{}", escaped(secret)));
    }
    let content = html! {
        div { p.eyebrow { (business_name) } h1 { (class.name) } p.muted { (time_and_template(&class)) } }
        @if !names.is_empty() {
            form.stack.tight.names method="post" {
                h2 { "Tap your name" }
                @for (id, name) in &names { button.large name="athlete" value=(id) { (ui::avatar(name)) (name) } }
            }
        }
        p.muted { "Not on the list? Ask your coach to add you, or for your own link." }
    };
    Page::public("Check in", content).with("class.css").ok()
}

async fn claim(State(server): State<Server>, form: Form) -> Result {
    let secret = server.reception().claim(form.get("code"), &form.get("athlete").parse()?).await?;
    let remember = cookie::set(&server, LINK_COOKIE, &secret, LINK_COOKIE_SECONDS);
    Ok((remember, Redirect::to(&format!("/me/{secret}"))).into_response())
}

async fn issue(viewer: Viewer, site_url: SiteUrl, form: Form) -> Result {
    let url =
        site_url.at(&format!("/me/{}", viewer.run(form.decode::<IssueLink>()?).await?.secret));
    let body = html! {
        div.invitation { (qr_code(&url)) a href=(url) { (url) } }
        p.muted { "Show this to them alone. It ends with the class, and their earlier link has stopped working." }
    };
    sheet(&viewer, "Their own link", "", &path(&session_id(&form)?, ""), body).ok()
}

/// The lobby's card with the class's QR code.
pub fn invitation(site_url: &SiteUrl, code: &str) -> Markup {
    let url = site_url.join_url(code);
    html! {
        section.card.invitation {
            h2 { "Scan to check in" }
            (qr_code(&url))
            a href=(url) { "Check-in link" }
            (site_url.advice())
        }
    }
}

pub fn qr_code(url: &str) -> Markup {
    qr::code(url, "QR code of the check-in link")
}
