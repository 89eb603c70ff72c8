//! The fields of an assessment that every protocol has, and a protocol's own tests.

use maud::{Markup, html};
use spotter_core::care::{Protocol, Urgency};
use spotter_core::catalog::Condition;
use spotter_core::limit::Side;
use spotter_core::rehab::{Activity, Gender, Intake};
use spotter_core::vocab::Vocabulary;

use super::{Clinic, review};
use crate::server::Failure;
use crate::web::Form;

/// Ticking no red flag is not the same as having asked about them.
const SCREENED: &str = "_no_red_flags";
const GOALS: usize = 5;

/// `form` with what of `patient` has fields of the page's own.
pub fn with_own_fields(mut form: Form, patient: &Intake) -> Form {
    for (at, goal) in patient.goals.iter().enumerate() {
        form = form
            .with(&format!("_goal{at}"), &goal.activity)
            .with_all(&format!("_rating{at}"), goal.rating);
    }
    // It is stored as it was written, such as `F`, which no button has as its value.
    let person = &patient.demographics;
    let gender = person.gender.as_ref().map(|_| person.gender().as_str());
    form = form.with_all("patient.demographics.gender", gender);
    form.with_all(SCREENED, patient.red_flags.iter().filter(|flags| flags.is_empty()).map(|_| true))
}

/// Goals are stored with no gaps, so one row's fields mean nothing apart from the others'.
pub fn goal_fields() -> Vec<String> {
    (0..GOALS).flat_map(|at| [format!("_goal{at}"), format!("_rating{at}")]).collect()
}

/// Adds to `patient` what those fields hold.
pub fn read_own_fields(form: &Form, patient: &mut Intake) -> Result<(), Failure> {
    if form.get(SCREENED) == "true" {
        patient.red_flags.get_or_insert_default();
    }
    for at in 0..GOALS {
        let (activity, rating) = (format!("_goal{at}"), format!("_rating{at}"));
        let goal =
            Form::default().with("activity", form.get(&activity)).with("rating", form.get(&rating));
        if !form.get(&activity).is_empty() {
            patient.goals.push(goal.decode::<Activity>()?);
        }
    }
    Ok(())
}

pub fn red_flags(clinic: &Clinic, form: &Form, protocol: &Protocol) -> Markup {
    let of = |urgency| clinic.flag_options(protocol, urgency);
    html! {
        section.card.stack.flags {
            h2 { (clinic.say("red-flags")) }
            div.same-day {
                (form.chips("checkbox", "patient.red_flags[]", clinic.say("intake-a-doctor-today"), of(Urgency::SameDay)))
            }
            (form.chips("checkbox", "patient.red_flags[]", clinic.say("intake-consider-referring"), of(Urgency::Refer)))
            (form.check(SCREENED, clinic.say("none-of-these")))
            div.notice.bad.stop {
                p { (review::see_a_doctor(clinic)) }
                button formnovalidate { (clinic.say("intake-record-it-and-stop")) }
            }
        }
    }
}

fn yes_or_no(
    clinic: &Clinic,
    form: &Form,
    name: &str,
    legend: &str,
    [yes, no]: [&str; 2],
) -> Markup {
    form.chips("radio", name, legend, [(yes, clinic.say("yes")), (no, clinic.say("no"))])
}

pub fn person(clinic: &Clinic, form: &Form, conditions: &[Condition]) -> Markup {
    let ask = |name, label| yes_or_no(clinic, form, name, label, ["true", "false"]);
    let undated = conditions.iter().filter(|it| it.needs.is_none()).map(|it| (&it.id, &it.name));
    html! {
        section.card.stack {
            h2 { (clinic.say("intake-the-patient")) }
            div.fields {
                (form.field("number", "patient.demographics.age", clinic.say("age")))
                (form.field("date", "patient.demographics.date_of_birth", clinic.say("intake-or-date-of-birth")))
                (form.field("number", "patient.demographics.height_cm", clinic.say("height")))
                (form.field("number", "patient.demographics.weight_kg", clinic.say("weight")))
                (form.field("number", "patient.falls_last_year", clinic.say("falls-last-year")))
            }
            div.halves {
                (form.chips("radio", "patient.demographics.gender", clinic.say("gender"), clinic.options::<Gender>()))
                (form.chips("radio", "patient.side", clinic.say("intake-which-side"), clinic.options::<Side>()))
                (ask("patient.can_get_to_floor", clinic.say("intake-can-get-down-floor")))
                (ask("patient.can_lie_flat", clinic.say("intake-can-lie-flat")))
                (ask("patient.has_heart_or_lung_disease", clinic.say("intake-heart-lung-disease")))
            }
            (form.chips("checkbox", "patient.conditions[]", clinic.say("intake-conditions-add-record"), undated))
            small {
                (clinic.say("intake-those-record-count-already"))
            }
        }
    }
}

pub fn pain_and_goals(clinic: &Clinic, form: &Form) -> Markup {
    let ratings = || (0..=10).map(|rating: u8| (rating.to_string(), rating.to_string()));
    html! {
        section.card.stack {
            h2 { (clinic.say("intake-pain-and-goals")) }
            (form.chips("radio", "patient.pain", clinic.say("intake-pain"), ratings()))
            p.muted { (clinic.say("intake-three-five-activities-own")) }
            @for at in 0..GOALS {
                @let label = clinic.say_with("intake-activity", [("number", (at + 1).into())]);
                @let rating = clinic.say_with("intake-rating", [("number", (at + 1).into())]);
                div.goal {
                    (form.field("text", &format!("_goal{at}"), &label))
                    (form.select(&format!("_rating{at}"), &rating, std::iter::once(Default::default()).chain(ratings())))
                }
            }
        }
    }
}

pub fn tests(clinic: &Clinic, form: &Form, protocol: &Protocol) -> Markup {
    html! {
        @if !protocol.tests.is_empty() {
            section.card.stack {
                h2 { (clinic.say("intake-tests")) }
                @for test in &protocol.tests {
                    @let name = format!("patient.tests.{}", test.id);
                    @let label = test.label.get(clinic.language).to_owned() + if test.required { "" } else { clinic.say("intake-if-done") };
                    div.stack.tight {
                        @if test.yes_no { (yes_or_no(clinic, form, &name, &label, ["1", "0"])) }
                        @else { (form.field("number", &name, &label)) }
                        small { (test.how.get(clinic.language)) }
                    }
                }
            }
        }
    }
}

pub fn day_and_notes(clinic: &Clinic, form: &Form) -> Markup {
    html! {
        section.card.halves {
            (form.field("date", "patient.assessed_on", clinic.say("intake-day-visit-not-today")))
            (form.field("textarea", "patient.notes", clinic.say("notes")))
        }
    }
}
