//! A plan in a patient's words, for the handout and the phone alike.

use spotter_core::care::{Aerobic, Limb, Prescribed, Report, Thresholds};
use spotter_core::dose::{Dose, Sides, Span};
use spotter_core::limit::Side;
use spotter_core::rehab::Language;

use crate::words::{Say, text};

/// Without the word "set", which means nothing to most patients.
pub fn dose(
    Dose { sets, reps, hold_seconds, seconds, load, .. }: Dose,
    language: Language,
) -> String {
    let reps = reps.unwrap_or(Span::exactly(1));
    let round = match (reps.max, hold_seconds, seconds) {
        (_, _, Some(time)) => language.say_with("dose-seconds", [("seconds", text(time))]),
        (_, None, _) => language.say_with("dose-times", [("reps", text(reps))]),
        (1, Some(time), _) => language.say_with("dose-hold", [("seconds", text(time))]),
        (_, Some(time), _) => {
            language.say_with("dose-holds", [("seconds", text(time)), ("reps", text(reps))])
        }
    };
    let load = load.map(|load| language.say_with("dose-load", [("load", text(load))]));
    let load = load.unwrap_or_default();
    language
        .say_with("dose", [("round", round.into()), ("sets", sets.into()), ("load", load.into())])
}

/// The sore leg goes first.
pub fn sides(work: &Prescribed, plan: &Report, language: Language) -> &'static str {
    match (work.dose.sides, plan.limb, plan.side) {
        (Sides::Together | Sides::Halfway, ..) => "",
        (Sides::LeftOnly, ..) => language.say("sides-left-only"),
        (Sides::RightOnly, ..) => language.say("sides-right-only"),
        (_, Some(Limb::Leg), Some(Side::Left)) => language.say("sides-left-leg-first"),
        (_, Some(Limb::Leg), Some(Side::Right)) => language.say("sides-right-leg-first"),
        (_, Some(Limb::Leg), _) => language.say("sides-each-leg"),
        _ => language.say("sides-each"),
    }
}

pub fn days(days: u8, language: Language) -> String {
    language.say_with("days-a-week", [("days", days.into())])
}

pub fn aerobic(
    Aerobic { name, minutes, days_per_week, .. }: &Aerobic,
    language: Language,
) -> String {
    let (name, days) = (name.get(language), days(*days_per_week, language));
    language.say_with(
        "aerobic",
        [("name", name.into()), ("minutes", text(minutes)), ("days", days.into())],
    )
}

/// How far it may be taken at home, if any further.
pub fn ceiling(work: &Prescribed, language: Language) -> Option<String> {
    let range = work.range.as_ref()?;
    let most = range.most;
    Some(match (range.most_load, work.is_timed()) {
        (Some(load), false) => {
            language.say_with("ceiling-load", [("most", text(most)), ("load", text(load))])
        }
        _ if most <= work.amount() => return None,
        (_, true) => language.say_with("ceiling-seconds", [("most", text(most))]),
        (None, false) => language.say_with("ceiling-times", [("most", text(most))]),
    })
}

pub fn stepping_up(
    Thresholds { easy_pain, easy_sessions, .. }: Thresholds,
    language: Language,
) -> String {
    language.say_with("stepping-up", [("sessions", text(easy_sessions)), ("pain", text(easy_pain))])
}
