//! Check-in: how hard, what is sore, what to work, on a phone.

use axum::Router;
use axum::routing::get;
use maud::{Markup, html};
use spotter_core::limit::{Limit, Severity, Subject};
use spotter_core::select::Intensity;
use spotter_core::session::{CheckIn, Standing};
use spotter_core::vocab::{Set, Vocabulary};
use spotter_ops::classes::{ClassCheckIn, SaveCheckIn, ShowCheckIn};

use super::attendee::{self, Attendee};
use super::{body_map, not_you, path, sore_joints};
use crate::server::{Failure, Server};
use crate::web::{Form, Result, see, ui};

const INTENSITIES: [(Intensity, &str); 3] =
    [(Intensity::Low, "Easy"), (Intensity::Moderate, "Steady"), (Intensity::High, "Hard")];

/// The ids of the limits on exercises.
const EXERCISE_LIMITS: &str = "_exercises";

/// Each list of limits in the form, and the field that lifts from it.
const LIMITS: [(&str, &str); 3] = [
    ("avoid_joints[]", "lift.joints[]"),
    ("avoid_demands[]", "lift.demands[]"),
    (EXERCISE_LIMITS, "lift.limits[]"),
];

pub fn routes() -> Router<Server> {
    attendee::routes([("/check-in", get(show).post(save))])
}

async fn show(attendee: Attendee) -> Result {
    let stored = attendee.read::<ShowCheckIn>().await?;
    page(&attendee, &stored, &as_form(stored.check_in.as_ref()), None)
}

async fn save(attendee: Attendee, form: Form) -> Result {
    // A request that can't be placed must not hold up an ache, so the rest is saved without it.
    let mut outcome = store(&attendee, &form).await;
    if outcome.is_err() && !form.get("_request").is_empty() {
        outcome = store(&attendee, &form.clone().without("_request")).await.and(outcome);
    }
    match outcome {
        Ok(()) if attendee.is_staff() => see(&path(&attendee.session_id, "")),
        Ok(()) => see(&attendee.home),
        Err(failure) => {
            page(&attendee, &attendee.read::<ShowCheckIn>().await?, &form, Some(&failure))
        }
    }
}

async fn store(attendee: &Attendee, form: &Form) -> Result<(), Failure> {
    let mut sent =
        form.clone().with_all("requests[]", form.all("requests[]").chain(form.all("_request")));
    // Only what was on the screen and is now unticked is lifted, never an ache that came in since.
    for (list, lift) in LIMITS {
        let shown = format!("_shown.{list}");
        let unticked = form.all(&shown).filter(|&limit| form.all(list).all(|kept| kept != limit));
        sent = sent.with_all(lift, unticked);
    }
    let mut check_in: SaveCheckIn = attendee.decode(&sent)?;
    sore_joints::apply(form, attendee.is_staff(), &mut check_in)?;
    check_in.muscle_target.get_or_insert_default();
    check_in.requests.get_or_insert_default();
    attendee.run(check_in).await.map(drop)
}

fn as_form(said: Option<&CheckIn>) -> Form {
    let Some(said) = said else { return Form::default() };
    (Form::default().with_all("intensity", said.intensity))
        .with_all("muscle_target[]", said.muscle_target.iter())
        .with_all("requests[]", said.requests.iter().map(|ask| &ask.exercise.id))
        .with_all("avoid_joints[]", said.sore_joints().map(|sore| sore.joint))
        .with_all("avoid_demands[]", said.avoided.avoid_demands.iter())
        .with_all(EXERCISE_LIMITS, on_exercises(said).map(|limit| limit.id))
}

fn on_exercises(said: &CheckIn) -> impl Iterator<Item = &Limit> {
    said.limits.iter().filter(|limit| matches!(limit.subject, Subject::Exercise(_)))
}

fn page(
    attendee: &Attendee,
    stored: &ClassCheckIn,
    form: &Form,
    failure: Option<&Failure>,
) -> Result {
    let said = stored.check_in.clone().unwrap_or_default();
    let (title, is_staff) = (&stored.name, attendee.is_staff());
    let limits = Limits { form, stored: as_form(Some(&said)), may_lift: is_staff };
    let (joints_figure, joints) = body_map::joints(said.sore_joints().map(|it| it.joint).collect());
    let (muscles_figure, muscles) = body_map::muscles(said.muscle_target);
    let asked = said.requests.iter().map(|ask| (&ask.exercise.id, &ask.exercise.name));
    let avoided =
        on_exercises(&said).map(|it| (it.id.to_string(), ui::capitalised(&it.subject.label())));
    let content = html! {
        div.row.spread { div { p.eyebrow { "Check in · " (stored.class.name) } h1 { (title) } } (not_you::offer(attendee, stored)) }
        (urgent(stored))
        (ui::error(failure))
        @if stored.on_hold { (ui::notices("warn", &stored.notices)) }
        form.stack.check-in method="post" action={ (attendee.home) "/check-in" } {
            div.card.thirds { (form.chips("radio", "intensity", "How hard today?", INTENSITIES)) }
            div.card.stack {
                div.body-map.sore {
                    (joints_figure)
                    (limits.chips("avoid_joints[]", "Anything sore?", labelled(joints.iter().copied())))
                }
                (sore_joints::choices(&joints, &said, form, is_staff))
            }
            div.card {
                (form.field("textarea", "health", "Anything new with your health?").hint("An illness, a symptom, a medicine, an operation or a pregnancy. Only staff see it."))
            }
            div.card.body-map.focus {
                div.figures { (muscles_figure) }
                (form.chips("checkbox", "muscle_target[]", "Anything to focus on?", labelled(muscles)))
            }
            div.card.stack {
                (limits.chips("avoid_demands[]", "Movements left out", labelled(said.avoided.avoid_demands.iter())))
                (limits.chips(EXERCISE_LIMITS, "Exercises left out", avoided.collect()))
                @if !said.requests.is_empty() { (form.chips("checkbox", "requests[]", "Asked for", asked)) }
                @if !stored.on_hold { (form.field("text", "_request", "An exercise you'd like")) }
                (form.field("textarea", "words", "Or say it in your own words").hint("Such as: left knee is sore, no burpees, more glutes."))
                @if !is_staff { small { "Limits on your record still apply. Only your coach can take one off." } }
            }
            button.volt.large.submit { @if stored.check_in.is_some() { "Save" } @else { "Check in" } }
        }
        @if is_staff {
            form.row method="post" action={ (attendee.home) "/link" } {
                a.button href=(attendee.home) { "Their workout" }
                button { "Make them a new link" }
            }
        }
    };
    attendee.page("Check in", content).with("check-in.js").after(failure).ok()
}

/// What they must do now. It stays on their phone whatever a coach has ticked.
pub fn urgent(said: &ClassCheckIn) -> Markup {
    let urgent = said.check_in.as_ref().and_then(|it| it.urgent.as_ref());
    html! {
        @if let Some(urgent) = urgent { p.notice.bad.urgent.no-print role="alert" { (urgent.advice) } }
    }
}

fn labelled<T: Vocabulary>(words: impl IntoIterator<Item = T>) -> Vec<(String, String)> {
    let label = |word: T| (word.as_str().to_owned(), ui::capitalised(&word.label()));
    words.into_iter().map(label).collect()
}

struct Limits<'a> {
    form: &'a Form,
    stored: Form,
    may_lift: bool,
}

impl Limits<'_> {
    /// Checkboxes, of which those already stored are fixed for anybody who may not lift them.
    fn chips(&self, name: &str, legend: &str, options: Vec<(String, String)>) -> Markup {
        html! {
            @if !options.is_empty() {
                fieldset.chips.limits {
                    legend { (legend) }
                    @for (value, label) in &options {
                        @let is_stored = self.stored.all(name).any(|stored| stored == value);
                        label {
                            input type="checkbox" name=(name) value=(value) disabled[is_stored && !self.may_lift]
                                checked[is_stored || self.form.all(name).any(|sent| sent == value)];
                            span { (label) }
                        }
                        @if is_stored && self.may_lift { (ui::hidden(&format!("_shown.{name}"), value)) }
                    }
                }
            }
        }
    }
}

/// A check-in at a glance, limits first.
pub fn badges(said: &CheckIn) -> Markup {
    fn badge<T: Vocabulary>(tone: &str, lead: &str, set: Set<T>) -> Markup {
        html! { @if !set.is_empty() { span.badge.(tone) { (lead) (set.label()) } } }
    }
    const AVOIDED_SHOWN: usize = 3;
    let avoided = on_exercises(said).count();
    let intensity = INTENSITIES.iter().find(|(level, _)| Some(*level) == said.intensity);
    html! {
        @for sore in said.sore_joints() {
            @match sore.severity {
                Severity::Avoid => span.badge.bad { "Sore " (sore.label()) },
                Severity::Light => span.badge.warn { "Go light on " (sore.label()) },
            }
        }
        @for limit in said.limits.iter().filter(|it| matches!(it.subject, Subject::Condition(_))) {
            span.badge.warn.no-print { (limit.subject.label()) }
        }
        (badge("bad", "No ", said.avoided.avoid_demands))
        @for limit in on_exercises(said).take(AVOIDED_SHOWN) { span.badge.bad { (limit.subject.advice()) } }
        @if avoided > AVOIDED_SHOWN { span.badge.bad { (avoided - AVOIDED_SHOWN) " more left out" } }
        @if let Some((_, label)) = intensity { span.badge { (label) " day" } }
        (badge("info", "More ", said.muscle_target))
        (badge("info", "Less ", said.muscle_lessen))
        @for ask in said.requests.iter().filter(|ask| ask.standing == Standing::Accepted) {
            span.badge.info { "Wants " (ask.exercise.name) }
        }
    }
}
