//! Ticking the people who are to get a programme.

use maud::{Markup, html};
use spotter_core::athlete::Athlete;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_ops::athletes::ListAthletes;

use crate::web::{Form, Result, Viewer};

const FIELD: &str = "athletes[]";

/// In order of name.
pub async fn everybody(viewer: &Viewer) -> Result<Vec<Athlete>> {
    let (mut all, mut after) = (Vec::new(), None);
    loop {
        let page = viewer.run(ListAthletes { after, limit: Some(1_000) }).await?;
        all.extend(page.athletes);
        after = page.next;
        if after.is_none() {
            all.sort_by_cached_key(|athlete| athlete.name().to_lowercase());
            return Ok(all);
        }
    }
}

pub fn ticked(form: &Form) -> Result<Vec<UserId>, Fault> {
    form.all(FIELD).map(str::parse).collect()
}

pub async fn card(viewer: &Viewer, form: &Form) -> Result<Markup> {
    let all = everybody(viewer).await?;
    Ok(html! {
        section.card {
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
            @if all.is_empty() { p.muted { "Nobody is on record yet." } }
        }
    })
}
