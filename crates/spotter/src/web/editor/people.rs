//! Ticking the people who are to get a programme.

use maud::{Markup, html};
use spotter_core::athlete::Athlete;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_ops::ErrorKind;
use spotter_ops::athletes::{FoundAthletes, SearchAthletes, ShowAthlete};
use spotter_ops::plans::GiveProgramme;

use super::draft::ACTION;
use crate::web::{Form, Result, Viewer};

const FIELD: &str = "athletes[]";
const SEARCH: &str = "_people";
const FIND: &str = "find";

/// Those of `ids` who are on record, of no more than one call can give a programme to.
pub async fn records(viewer: &Viewer, ids: Vec<UserId>) -> Result<Vec<Athlete>> {
    let mut all = Vec::new();
    for id in ids.into_iter().take(GiveProgramme::MOST_ATHLETES) {
        match viewer.run(ShowAthlete { athlete: Some(id) }).await {
            Err(failure) if failure.error.kind == ErrorKind::NotFound => {}
            shown => all.push(shown?.athlete),
        }
    }
    Ok(all)
}

pub fn wants_finding(form: &Form) -> bool {
    form.get(ACTION) == FIND
}

pub fn ticked(form: &Form) -> Result<Vec<UserId>, Fault> {
    form.all(FIELD).map(str::parse).collect()
}

/// Those who are ticked, and the first of those who fit the search. Its form posts to `action`.
pub async fn card(viewer: &Viewer, form: &Form, action: &str) -> Result<Markup> {
    let query = form.get(SEARCH);
    let FoundAthletes { athletes: mut all, total } =
        viewer.run(SearchAthletes { query: query.to_owned() }).await?;
    let listed = all.len();
    let mut others = ticked(form)?;
    others.retain(|id| all.iter().all(|it| it.id != *id));
    all.extend(records(viewer, others).await?);
    all.sort_by_cached_key(|athlete| athlete.name().to_lowercase());
    Ok(html! {
        section #people .card.stack {
            fieldset.people {
                legend { h2 { "Who gets it" } }
                @for athlete in &all {
                    label.check {
                        input type="checkbox" name=(FIELD) value=(athlete.id) disabled[athlete.is_on_hold()]
                            checked[form.all(FIELD).any(|id| id == athlete.id.as_str())];
                        (athlete.distinct_name())
                        @if athlete.is_on_hold() { span.badge.bad { "On hold" } }
                    }
                }
            }
            @if total > listed { small { "The first " (listed) " of " (total) ". Search to find the rest." } }
            @if total > listed || !query.is_empty() {
                @if total == 0 { p.muted { "Nobody on record has that name." } }
                div.row.bottom {
                    div.grow { (form.field("search", SEARCH, "Find by name")) }
                    button name=(ACTION) value=(FIND) formaction={ (action) "#people" } formnovalidate { "Search" }
                }
            } @else if total == 0 {
                p.muted { "Nobody is on record yet." }
            }
        }
    })
}
