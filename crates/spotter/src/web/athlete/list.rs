//! Everybody on record, and adding somebody.

use axum::Router;
use axum::routing::get;
use jiff::civil::Date;
use maud::{Markup, html};
use spotter_core::athlete::Athlete;
use spotter_ops::athletes::{FoundAthletes, SearchAthletes};

use super::{level_and_goal, limit_badges, members, namesake, path, profile};
use crate::server::{Failure, Server};
use crate::web::icons::Icon;
use crate::web::{Form, Result, Section, Viewer, escaped, see, ui};

pub fn routes() -> Router<Server> {
    Router::new().route("/athletes", get(show).post(add))
}

async fn show(viewer: Viewer, form: Form) -> Result {
    page(&viewer, &form, None).await
}

async fn add(viewer: Viewer, form: Form) -> Result {
    match async { viewer.run(namesake::read(&form)?).await }.await {
        Ok(added) => see(&path(&added.athlete.id, "/limits")),
        Err(failure) => page(&viewer, &form, Some(&failure)).await,
    }
}

async fn page(viewer: &Viewer, form: &Form, failure: Option<&Failure>) -> Result {
    let query = form.get("query");
    let found = viewer.run(SearchAthletes { query: query.to_owned() }).await?;
    let namesakes = namesake::namesakes(viewer, failure).await;
    let open = |it: &Athlete, name: &str| html! { a.button href={ (path(&it.id, "/profile?link=")) (escaped(form.get("user_id"))) } { "Yes, " (name) } };
    let content = html! {
        (ui::heading("Athletes", "Their limits follow them into every class and programme.", html! { a.button href="/programmes/give" { "Give a programme" } a.button href=(members::PATH) { "Import members" } a.button href="#add" { "Add" } }))
        div.split {
            div.stack {
                form role="search" action="/athletes" data-search { (form.field("search", "query", "Find an athlete")) }
                div #results .stack.tight { (results(&found, query, viewer.context.today())) }
            }
            form #add .card.stack method="post" action="/athletes#add" {
                h2 { "Add an athlete" }
                @if namesakes.is_empty() { (ui::error(failure)) }
                (form.field("text", "name", "Name").required())
                (form.field("text", "user_id", "Id").hint("Optional, such as your booking system's."))
                (profile::level_fields(form))
                button.primary { "Add athlete" }
                @if !namesakes.is_empty() { (namesake::question(&namesakes, namesake::IN_ENGLISH, open)) }
            }
        }
    };
    let page = viewer.page(Section::Athletes, "Athletes", content);
    page.with("records.css").with("search.js").after(failure).ok()
}

fn results(FoundAthletes { athletes, total }: &FoundAthletes, query: &str, today: Date) -> Markup {
    if athletes.is_empty() {
        let (title, advice) = match query {
            "" => ("Nobody yet", "Add somebody here, or import a member list."),
            _ => ("Nobody has that name", "Try part of it."),
        };
        return ui::empty(Icon::PEOPLE, title, advice, html! {});
    }
    html! {
        ul.card.list.links {
            @for each in athletes {
                (ui::link_row(&path(&each.id, ""), ui::avatar(each.name()), &each.distinct_name(), &level_and_goal(each), limit_badges(each, today)))
            }
        }
        @if *total > athletes.len() { small { "The first " (athletes.len()) " of " (total) ". Search to find the rest." } }
    }
}
