//! Who coaches a class, and repeating it every week.

use axum::Router;
use axum::routing::{get, post};
use jiff::civil::Date;
use maud::{Markup, html};
use spotter_core::text;
use spotter_ops::classes::{
    ClassHeading, EndSeries, RepeatClass, Repetition, SetCoach, ShowClass, ShowRepetition,
};

use super::{path, session_id, sheet};
use crate::server::Server;
use crate::web::{Form, Result, Viewer, see, ui, week};

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/classes/{session_id}/repeat", get(show).post(repeat))
        .route("/classes/{session_id}/repeat/end", post(end))
        .route("/classes/{session_id}/coach", post(set_coach))
}

/// For the lobby.
pub fn card(Repetition { class, coach, series, .. }: &Repetition) -> Markup {
    html! {
        section.card.stack.tight {
            div.row.spread {
                h2 { @if series.is_some() { "Every week" } @else { "This date only" } }
                a #repeat .button href=(path(&class.session_id, "/repeat")) data-sheet {
                    @if series.is_some() { "Coach and later weeks" } @else { "Repeat weekly" }
                }
            }
            p { @match coach { Some(coach) => { "Coached by " (coach.name) "." }, None => "No coach is named." } }
            @if let Some(series) = series {
                p.muted {
                    (text::counted(series.regulars.len(), "regular")) ". "
                    @match series.next {
                        Some(next) => { "The next date is " a href=(week::path(next)) { (ui::day(next)) } "." },
                        None => "This is the last date.",
                    }
                    @if series.is_changed_alone { " This date has changes that the other weeks don't." }
                }
            }
        }
    }
}

async fn show(viewer: Viewer, form: Form) -> Result {
    let id = session_id(&form)?;
    let roster = viewer.run(ShowClass { session_id: id.clone() }).await?.roster;
    let Repetition { class, coach, series, staff, .. } =
        viewer.run(ShowRepetition { session_id: id.clone() }).await?;
    let athletes = || roster.iter().map(|place| &place.athlete);
    let mut people: Vec<_> = athletes().map(|it| (&it.id, it.distinct_name())).collect();
    let regulars: Vec<_> = match &series {
        Some(series) => {
            let away = series.regulars.iter().filter(|it| athletes().all(|here| here.id != it.id));
            people.extend(away.map(|it| (&it.id, it.name.clone())));
            series.regulars.iter().map(|it| &it.id).collect()
        }
        None => athletes().map(|it| &it.id).collect(),
    };
    let stored = (Form::default().with_all("regulars[]", regulars))
        .with_all("coach", coach.map(|coach| coach.id))
        .with_all("until", series.as_ref().and_then(|series| series.until));
    let coaches = staff.iter().map(|it| (it.id.as_str(), it.name.as_str()));
    let left_alone = form.all("_left").filter_map(|day| day.parse::<Date>().ok()).map(ui::day);
    let left_alone = text::list(left_alone, "and");
    let body = html! {
        @if !left_alone.is_empty() {
            p.notice.warn role="status" {
                "Saved. Left as it was, having been changed alone, checked in to or begun: " (left_alone) "."
            }
        }
        form.stack method="post" action=(path(&id, "/repeat")) data-inplace="Saved." {
            p { "Later weeks get this class's set-up: " b { (every(&class)) } ", " (class.template_name) "." }
            (stored.select("coach", "Coach", std::iter::once(("", "Nobody")).chain(coaches)))
            @if !people.is_empty() { (stored.chips("checkbox", "regulars[]", "Regulars", people)) }
            small { "To offer somebody else here, first add them to this class." }
            (stored.field("date", "until", "Last day").hint("Left blank, it goes on."))
            button.primary.large { @if series.is_some() { "Save from this date on" } @else { "Repeat every week" } }
            button formaction=(path(&id, "/coach")) { "Only set this date's coach" }
        }
        @if series.as_ref().is_some_and(|series| series.next.is_some()) {
            form method="post" action=(path(&id, "/repeat/end")) data-inplace="Ended."
                data-confirm="End the series after this class? Later dates go, with their plans and check-ins." {
                button.quiet.danger { "End the series after this class" }
            }
        }
    };
    sheet(&viewer, "Every week", &class.name, &path(&id, ""), body).ok()
}

/// `Mondays at 18:30`.
fn every(class: &ClassHeading) -> String {
    let time = class.time.map(|time| time.strftime(" at %H:%M").to_string());
    format!("{}s{}", class.date.strftime("%A"), time.unwrap_or_default())
}

async fn repeat(viewer: Viewer, form: Form) -> Result {
    let asked: RepeatClass = form.decode()?;
    let (no_coach, regulars) = (asked.coach.is_none(), Some(asked.regulars.unwrap_or_default()));
    after(&viewer.run(RepeatClass { no_coach, regulars, ..asked }).await?)
}

async fn end(viewer: Viewer, form: Form) -> Result {
    after(&viewer.run(form.decode::<EndSeries>()?).await?)
}

async fn set_coach(viewer: Viewer, form: Form) -> Result {
    after(&viewer.run(form.without("regulars[]").without("until").decode::<SetCoach>()?).await?)
}

/// Back to the lobby, unless there is something to tell.
fn after(Repetition { class, left_alone, .. }: &Repetition) -> Result {
    let days: Vec<_> = left_alone.iter().map(|class| format!("_left={}", class.date)).collect();
    let rest = if days.is_empty() { String::new() } else { format!("/repeat?{}", days.join("&")) };
    see(&path(&class.session_id, &rest))
}
