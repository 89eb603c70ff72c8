//! `/tv`: a screen on the wall. It shows a code until staff pair it, and then follows the day.
//!
//! A screen's cookie is read here and nowhere else, so to every other route it is a stranger.

use axum::Router;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use axum_extra::extract::cookie::{Cookie, CookieJar};
use maud::{Markup, html};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_ops::Context;
use spotter_ops::screens::{CODE_LIFE, ShowScreen, Showing, Standing};

use super::floor;
use crate::server::{Caller, Server, cookie, live};
use crate::web::qr::SiteUrl;
use crate::web::{Result, see, ui};

pub(super) const PATH: &str = "/tv";
pub(super) const TAB: &str = "TV";
const EVENTS: &str = "/tv/events";
const COOKIE: &str = "spotter_screen";
/// The most that browsers allow. Each visit starts it again.
const COOKIE_SECONDS: u64 = 400 * 24 * 60 * 60;
/// The cookie's value until there is a secret. It shows that the browser would keep one.
const NO_SECRET: &str = "none";

pub fn routes() -> Router<Server> {
    Router::new().route(PATH, get(show).post(ask_for_code)).route(EVENTS, get(events))
}

/// Staff who are signed in need no code, and are shown the controls too.
async fn standing(
    server: &Server,
    secret: &str,
    staff: Option<&Context>,
) -> spotter_ops::Result<Standing> {
    match staff {
        Some(context) => Ok(Standing::Paired(Box::new(context.clone()))),
        None => server.reception().screen(secret).await,
    }
}

fn staff(caller: Option<Caller>) -> Option<Context> {
    caller.map(|it| it.0).filter(|context| context.permit::<ShowScreen>().is_ok())
}

async fn show(
    State(server): State<Server>,
    caller: Option<Caller>,
    site_url: SiteUrl,
    cookies: CookieJar,
) -> Result {
    let (secret, staff) = (cookies.get(COOKIE).map(Cookie::value), staff(caller));
    let standing = standing(&server, secret.unwrap_or_default(), staff.as_ref()).await?;
    let kept = match standing {
        Standing::Paired(_) => secret,
        _ => secret.is_none().then_some(NO_SECRET),
    };
    let content = match standing {
        Standing::Unknown => unpaired(),
        Standing::Waiting(code) => waiting(&code),
        Standing::Paired(context) => {
            paired(&context.run(ShowScreen).await?, &site_url, staff.is_some())
        }
    };
    let renewal = kept.map(|secret| cookie::set(&server, COOKIE, secret, COOKIE_SECONDS));
    Ok((renewal, floor::page("TV", EVENTS, content)).into_response())
}

async fn ask_for_code(State(server): State<Server>, cookies: CookieJar) -> Result {
    let message = "this browser keeps no cookies, and a screen is known by one; allow them";
    let old = cookies
        .get(COOKIE)
        .map(Cookie::value)
        .ok_or_else(|| Fault::new(Code::InvalidForm, message))?;
    if !matches!(server.reception().screen(old).await?, Standing::Unknown) {
        return see(PATH);
    }
    let secret = server.reception().add_waiting_screen().await?;
    Ok((cookie::set(&server, COOKIE, &secret, COOKIE_SECONDS), Redirect::to(PATH)).into_response())
}

async fn events(State(server): State<Server>, headers: HeaderMap, cookies: CookieJar) -> Result {
    let secret = cookies.get(COOKIE).map(Cookie::value).unwrap_or_default().to_owned();
    Ok(live::follow(&server, live::Screen::Wall(headers, secret)).await?)
}

/// A page with no class on it.
fn calm(eyebrow: &str, body: Markup) -> Markup {
    html! {
        header { p.eyebrow { (eyebrow) } }
        div.calm { (body) }
        (floor::footer(html! { span.grow {} }, html! {}, true))
    }
}

/// `floor.js` sends the form, since merely opening a page stores nothing.
fn unpaired() -> Markup {
    let body = html! {
        h1 { "Pair this screen" }
        form #ask-for-code method="post" action=(PATH) { button.volt.large { "Show a code" } }
    };
    calm("Spotter", body)
}

fn waiting(code: &str) -> Markup {
    let (first, second) = code.split_at_checked(code.len() / 2).unwrap_or((code, ""));
    let body = html! {
        h1 { "Pair this screen" }
        p.code { (first) " " (second) }
        p { "On your phone or computer, open " b { "Settings" } ", then " b { "Screens" } ", and type this code." }
        p.muted { "It changes every " (CODE_LIFE.as_mins()) " minutes." }
    };
    calm("Spotter", body)
}

fn paired(showing: &Showing, site_url: &SiteUrl, is_staff: bool) -> Markup {
    let Showing { business_name, floor, next } = showing;
    if let Some(floor) = floor {
        let controls = if is_staff {
            floor::controls(floor, TAB)
        } else {
            html! {}
        };
        return floor::class(business_name, floor, site_url, controls);
    }
    let body = html! {
        h1 { (business_name) }
        @match next {
            Some(class) => p {
                "Next: " b { (class.name) } ", " (ui::day(class.date))
                @if let Some(time) = class.time { " at " (time.strftime("%H:%M")) }
            },
            None => p.muted { "No class just now" },
        }
    };
    calm("", body)
}
