//! The web app: pages rendered on the server, a file for each, showing what operations reply.
//!
//! A handler takes a [`Viewer`], runs operations and returns a [`Page`]. Forms are plain posts,
//! which act once;
//! `assets/app.js` makes them smoother, and `assets/follow.js` keeps pages live.

mod agenda;
mod assets;
mod athlete;
mod attention;
mod body_map;
mod calendar_feed;
mod chart;
mod class;
mod clinic;
mod consent;
mod demo;
mod editor;
mod equipment;
mod form;
mod guide;
mod held;
mod home;
mod icons;
mod layout;
mod library;
mod logging;
mod merge;
mod once;
mod personal_link;
mod plain;
mod prefill;
mod problem;
mod qr;
mod settings;
mod sign_in;
mod timetable;
mod today;
mod ui;
mod upload;
mod viewer;
mod week;
mod weights;

use axum::Router;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Redirect, Response};

pub use demo::seat_path;
use form::Form;
use layout::{Page, Section};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use problem::Problem;
pub use problem::unknown_page;
use viewer::Viewer;

use crate::server::Server;

type Result<T = Response, E = Problem> = std::result::Result<T, E>;

pub fn router(server: &Server) -> Router<Server> {
    let pages = [
        // A line for each page's routes.
        assets::routes(),
        athlete::routes(),
        attention::routes(),
        calendar_feed::routes(),
        class::routes(),
        clinic::routes(),
        consent::routes(),
        demo::routes(),
        editor::routes(),
        guide::routes(),
        library::routes(),
        personal_link::routes(),
        logging::routes(),
        settings::routes(),
        sign_in::routes(),
        timetable::routes(),
        today::routes(),
        week::routes(),
    ];
    pages
        .into_iter()
        .fold(Router::new(), Router::merge)
        .route_layer(from_fn_with_state(server.clone(), once::act_once))
}

/// The reply to a form that worked.
fn see(path: &str) -> Result {
    Ok(Redirect::to(path).into_response())
}

/// A file for the browser to save.
fn download(name: &'static str, media_type: &'static str, contents: String) -> Result {
    let headers = [
        (CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (CONTENT_DISPOSITION, format!(r#"attachment; filename="{name}""#)),
    ];
    Ok((headers, contents).into_response())
}

/// `text` as one segment of a path or one value of a query. An athlete's id may be any text.
fn escaped(text: impl ToString) -> String {
    const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    let text = text.to_string();
    // A browser takes `.` and `..` for steps in the path, however they are written. Ids are trimmed.
    let padding = if matches!(text.as_str(), "." | "..") { "%20" } else { "" };
    format!("{}{padding}", utf8_percent_encode(&text, UNSAFE))
}
