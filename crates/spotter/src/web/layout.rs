//! The frame around every page.

use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};
use spotter_core::ids::{BusinessId, UserId};
use spotter_ops::Role;
use spotter_ops::accounts::Me;

use super::icons::Icon;
use super::{assets, escaped, once};
use crate::server::Failure;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Today,
    Athletes,
    Clinic,
    Library,
    Settings,
}

impl Section {
    const ALL: [Self; 5] =
        [Self::Today, Self::Athletes, Self::Clinic, Self::Library, Self::Settings];

    /// Its label, address and icon in the menu, if it has anything for this person.
    fn link(self, me: &Me) -> Option<(&'static str, String, Icon)> {
        let own_page = || format!("/athletes/{}", escaped(&me.account.id));
        Some(match (self, me.account.role) {
            (Self::Athletes, Role::Client) => ("My progress", own_page(), Icon::PULSE),
            (Self::Today, _) => ("Today", "/".into(), Icon::CALENDAR),
            (Self::Athletes, _) => ("Athletes", "/athletes".into(), Icon::PEOPLE),
            (Self::Clinic, Role::Owner | Role::Clinician) => {
                ("Clinic", "/clinic".into(), Icon::PULSE)
            }
            (Self::Clinic, _) | (Self::Library, Role::Client) => return None,
            (Self::Library, _) => ("Library", "/library".into(), Icon::BOOK),
            (Self::Settings, _) if me.by_link => return None,
            (Self::Settings, _) => ("Settings", "/settings".into(), Icon::SLIDERS),
        })
    }
}

pub struct Page {
    title: String,
    content: Markup,
    /// What stands above the content.
    banner: Markup,
    /// The class of `body`.
    frame: &'static str,
    language: &'static str,
    assets: Vec<&'static str>,
    status: StatusCode,
    /// The [`account_key`] of whoever is signed in.
    account: Option<String>,
}

impl Page {
    /// A page with no banner, that fills the screen.
    pub fn bare(title: &str, content: Markup) -> Self {
        Self {
            title: title.to_owned(),
            content,
            banner: html! {},
            frame: "bare",
            language: "en",
            assets: vec!["app.css", "once.js", "typing.js", "app.js", "follow.js", "outbox.js"],
            status: StatusCode::OK,
            account: None,
        }
    }

    /// A narrow page for somebody who isn't signed in.
    pub fn public(title: &str, content: Markup) -> Self {
        let banner = html! { header.banner { span.brand { (brand("Spotter")) } } };
        Self { banner, frame: "public", ..Self::bare(title, content) }
    }

    /// A page with the menu. `Viewer::page` is the short way to it.
    pub fn signed_in(me: &Me, current: Section, title: &str, content: Markup) -> Self {
        let banner = html! {
            header.banner lang="en" {
                a.skip href="#content" { "Skip to content" }
                a.brand href="/" { (brand(&me.business_name)) }
                nav.menu aria-label="Main" {
                    @for section in Section::ALL {
                        @if let Some((label, address, icon)) = section.link(me) {
                            a href=(address) aria-current=[(section == current).then_some("true")] {
                                (icon) span { (label) }
                            }
                        }
                    }
                }
                form.account method="post" action="/sign-out" {
                    span { (me.account.name) }
                    button aria-label="Sign out" title="Sign out" { (Icon::LEAVE) }
                }
            }
        };
        let account = Some(account_key(&me.business_id, &me.account.id));
        Self { banner, account, frame: "app", ..Self::bare(title, content) }
    }

    /// Adds a stylesheet or a script that is listed in `assets.rs`.
    pub fn with(mut self, asset: &'static str) -> Self {
        self.assets.push(asset);
        self
    }

    pub fn in_language(self, language: &'static str) -> Self {
        Self { language, ..self }
    }

    /// For a form that is shown again with what was wrong.
    pub fn after(self, failure: Option<&Failure>) -> Self {
        Self { status: failure.map_or(self.status, |failure| failure.status), ..self }
    }

    pub fn ok(self) -> super::Result {
        Ok(self.into_response())
    }
}

/// Tells apart the people who use one browser, so that each sends only what they entered.
pub fn account_key(business: &BusinessId, account: &UserId) -> String {
    format!("{}/{}", escaped(business), escaped(account))
}

fn brand(name: &str) -> Markup {
    html! { span.logo { (Icon::BARBELL) } span { (name) } }
}

impl IntoResponse for Page {
    fn into_response(self) -> Response {
        let document = html! {
            (DOCTYPE)
            html lang=(self.language) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) " · Spotter" }
                    link rel="icon" href=(assets::url("icon.svg"));
                    meta name="theme-color" content="#101a17";
                    @if self.account.is_some() {
                        link rel="manifest" href=(assets::url("app.webmanifest"));
                        link rel="apple-touch-icon" href=(assets::url("icon-192.png"));
                    }
                    @for asset in self.assets {
                        @if asset.ends_with(".css") {
                            link rel="stylesheet" href=(assets::url(asset));
                        } @else {
                            // Drawn any sooner, a page would take the second tap of a double tap.
                            script type="module" blocking="render" src=(assets::url(asset)) {}
                        }
                    }
                }
                body class=(self.frame) data-account=[self.account] data-refused[!self.status.is_success()] {
                    (self.banner)
                    div #outbox lang="en" aria-live="polite" {}
                    main #content { (self.content) }
                    div #toast role="status" {}
                }
            }
        };
        (self.status, Html(once::with_key(&document.into_string()))).into_response()
    }
}
