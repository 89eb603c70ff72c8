//! An athlete's limits: what they are, and adding, changing and lifting one.

use axum::Router;
use axum::routing::{get, post};
use jiff::civil::Date;
use maud::{Markup, html};
use serde::Deserialize;
use spotter_core::catalog::{Condition, Demand, Joint};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::limit::{Days, Lift, Limit, Severity, Side, Stated, Subject, WrittenLimit};
use spotter_core::vocab::Set;
use spotter_ops::athletes::{AthleteFields, ShowAthlete, UpdateAthlete};
use spotter_ops::conditions::ListConditions;

use super::{named, new_limit, path, tab};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, Viewer, see, ui};

/// How many of the past limits the page shows.
const PAST_SHOWN: usize = 50;

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/athletes/{athlete}/limits", get(show).post(add))
        .route("/athletes/{athlete}/limits/{id}", post(change))
        .route("/athletes/{athlete}/limits/{id}/lift", post(lift))
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct NewLimits {
    joints: Set<Joint>,
    severity: Option<Severity>,
    side: Option<Side>,
    condition: Option<String>,
    due: Option<Date>,
    approach: Option<String>,
    demands: Set<Demand>,
    exercise: Option<String>,
    from: Option<Date>,
    until: Option<Date>,
    note: Option<String>,
}

async fn show(viewer: Viewer, form: Form) -> Result {
    page(&viewer, &form, None).await
}

async fn add(viewer: Viewer, form: Form) -> Result {
    save(&viewer, &form, |sent| {
        let new: NewLimits = sent.decode()?;
        let NewLimits { joints, demands, exercise, severity, side, from, until, note, .. } = new;
        let dated = WrittenLimit { from, until, note, ..WrittenLimit::default() };
        let stated =
            Stated { joints, demands, exercises: exercise.as_slice(), ..Stated::default() };
        let mut limits = stated.written_like(&WrittenLimit { severity, side, ..dated.clone() });
        let (due, approach) = (new.due, new.approach);
        limits.extend(new.condition.map(|it| WrittenLimit {
            condition: Some(it),
            due,
            approach,
            ..dated
        }));
        if limits.is_empty() {
            let message = "choose a joint, a condition, a movement or an exercise";
            return Err(Fault::new(Code::MissingField, message).into());
        }
        Ok(AthleteFields { limits, ..AthleteFields::default() })
    })
    .await
}

async fn change(viewer: Viewer, form: Form) -> Result {
    save(&viewer, &form, |sent| {
        let changed: WrittenLimit = sent.decode()?;
        let limits = vec![WrittenLimit { lasting: changed.until.is_none(), ..changed }];
        Ok(AthleteFields { limits, ..AthleteFields::default() })
    })
    .await
}

async fn lift(viewer: Viewer, form: Form) -> Result {
    save(&viewer, &form, |sent| {
        let lift: Lift = Form::default().with("limits[]", sent.get("id")).decode()?;
        Ok(AthleteFields { lift, ..AthleteFields::default() })
    })
    .await
}

async fn save(
    viewer: &Viewer,
    form: &Form,
    read: impl Fn(Form) -> Result<AthleteFields, Failure>,
) -> Result {
    let id: UserId = form.get("athlete").parse()?;
    let fields = read(form.clone().without("athlete"));
    let update =
        fields.map(|fields| UpdateAthlete(AthleteFields { user_id: Some(id.clone()), ..fields }));
    match async { viewer.run(update?).await }.await {
        Ok(_) => see(&path(&id, "/limits")),
        Err(failure) => page(viewer, form, Some(&failure)).await,
    }
}

async fn page(viewer: &Viewer, form: &Form, failure: Option<&Failure>) -> Result {
    let (athlete, today) = (named(viewer, form).await?, viewer.context.today());
    let (current, past): (Vec<_>, Vec<_>) =
        athlete.limits.all().iter().partition(|it| it.is_current(today));
    let (may_lift, address) =
        (viewer.context.actor.may_lift_limits(), path(&athlete.id, "/limits"));
    let conditions = viewer.run(ListConditions {}).await?.conditions;
    let warnings = viewer.run(ShowAthlete { athlete: Some(athlete.id.clone()) }).await?.warnings;
    let to_ask =
        warnings.iter().filter(|it| matches!(it.code, Code::PastDue | Code::UnstatedApproach));
    let is_about_one = !form.get("id").is_empty();
    let new = if is_about_one { &Form::default() } else { form };
    let body = html! {
        div.halves {
            div #limits .stack data-live {
                section.card.stack {
                    h2 { "Limits" }
                    @if is_about_one { (ui::error(failure)) }
                    (ui::notices("warn", to_ask.map(|warning| &warning.message)))
                    @if current.is_empty() { p.muted { "None. Any exercise at their level may be planned." } }
                    div.rows.stack { @for limit in current { (row(limit, athlete.limits.is_lapsing(limit, today), &conditions, today, &address, may_lift)) } }
                    @if !may_lift { small { "You can add a limit or make one longer. Ask a coach to remove one." } }
                }
                @if !past.is_empty() {
                    details #past .card {
                        summary { "Past limits (" (past.len()) ")" }
                        ul.list { @for limit in past.iter().rev().take(PAST_SHOWN) { li { (described(limit, false, today)) } } }
                    }
                }
            }
            div.stack {
                @if !is_about_one { (ui::error(failure)) }
                (new_limit::forms(new, &address, &conditions))
            }
        }
    };
    tab(viewer, &athlete, "Limits", body).with("class.css").with("check-in.js").after(failure).ok()
}

fn row(
    limit: &Limit,
    is_lapsing: bool,
    conditions: &[Condition],
    today: Date,
    address: &str,
    may_lift: bool,
) -> Markup {
    let (id, what) = (limit.id, limit.subject.label());
    let is_clinics = limit.source.plan().is_some();
    let condition = match &limit.subject {
        Subject::Condition(diagnosis) => conditions.iter().find(|it| it.id == diagnosis.id),
        _ => None,
    };
    html! {
        div.stack.tight {
            div.inline {
                (described(limit, is_lapsing, today))
                @if may_lift && !is_clinics {
                    form method="post" action={ (address) "/" (id) "/lift" } data-inplace="Removed"
                        data-confirm={ "Remove the limit on " (what) "? It is kept under Past limits." } {
                        button { "Remove" span.unseen { " the limit on " (what) } }
                    }
                }
            }
            @if let Some(condition) = condition {
                details id={ "about-" (id) } {
                    summary { "What it means for training" span.unseen { ": " (what) } }
                    div.stack.tight { (crate::web::settings::conditions::explained(condition)) }
                }
            }
            @if !is_clinics && (may_lift || limit.days.until.is_some()) {
                details id={ "limit-" (id) } open[is_lapsing] {
                    summary { "Change" span.unseen { " the limit on " (what) } }
                    form.stack.tight method="post" action={ (address) "/" (id) } data-inplace="Saved" {
                        div.fields { (changeable(limit, condition)) }
                        div.row { button { "Save" } }
                    }
                }
            }
        }
    }
}

/// What can change about `limit`, as it stands.
fn changeable(limit: &Limit, condition: Option<&Condition>) -> Markup {
    let form = Form::of(limit);
    html! {
        @match (&limit.subject, condition) {
            (Subject::Joint(sore), _) => {
                (form.select("severity", "How much", [("avoid", "Avoid"), ("light", "Go light")]))
                (form.clone().with("side", sore.side).select("side", "Which side", ui::options::<Side>()))
            }
            (_, Some(condition)) => (new_limit::details(&form, condition)),
            _ => {}
        }
        (form.field("date", "until", "New last day"))
    }
}

fn described(limit: &Limit, is_lapsing: bool, today: Date) -> Markup {
    let state = match &limit.lifted {
        Some(_) => Some(("", "Removed")),
        None if !limit.is_current(today) => Some(("", "Lapsed")),
        None if limit.days.until.is_some_and(|last| last < today) => {
            Some(("info", "Only its lasting part"))
        }
        None if !limit.applies(Days::only(today)) => Some(("info", "Still to come")),
        None => is_lapsing.then_some(("warn", "About to lapse")),
    };
    html! {
        div.grow.limit {
            div.row { b { (limit.subject.advice()) } @if let Some((tone, state)) = state { span.badge.(tone) { (state) } } }
            small { (ui::capitalised(&when(limit.days, today))) " · from " (limit.source.label()) }
            @if let Some(note) = &limit.note { small { (note) } }
        }
    }
}

/// `until 1 February`, with the year if it is not this one.
pub fn when(days: Days, today: Date) -> String {
    let day =
        |day: Date| day.strftime(if day.year() == today.year() { "%-d %B" } else { "%-d %B %Y" });
    match (days.from, days.until) {
        (None, None) => "no last day".to_owned(),
        (Some(from), None) => format!("from {}", day(from)),
        (None, Some(until)) => format!("until {}", day(until)),
        (Some(from), Some(until)) if from == until => format!("on {}", day(from)),
        (Some(from), Some(until)) => format!("{} to {}", day(from), day(until)),
    }
}
