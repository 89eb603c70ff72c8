//! Each pick's load, from the one module that knows what a person should lift next.

use jiff::civil::Date;

use super::dosage::is_starting_gently;
use super::schedule::{Author, Dosed};
use super::{Background, Class, Member};
use crate::catalog::{Exercise, Loading, Measure};
use crate::dose::{Dose, Span};
use crate::load::{Lifter, Method, Question, Reps, Rule, Scheme, Track};
use crate::select::Profile;

/// About what an interval of a circuit comes to.
const REPS_IN_AN_INTERVAL: Reps = Reps::exactly(15);

/// Gives each weighted row of `client` a load or, with nothing to go by, an effort.
pub(super) fn fill<'a>(class: &Class, client: usize, rows: impl Iterator<Item = &'a mut Dosed>) {
    let member = &class.members[client];
    let mut source =
        member.training.source.as_ref().filter(|(_, it)| !it.history.workouts().is_empty()).map(
            |(date, background)| {
                (
                    *date,
                    background,
                    std::cell::LazyCell::new(|| Lifter::new(background.lifting(), *date, [])),
                )
            },
        );
    for row in rows {
        let exercise = &class.catalog[row.pick.exercise];
        if let Some((date, background, lifter)) = &mut source
            && let Some(own) = background.catalog.by_id(exercise.id.as_str())
        {
            let lifter = std::cell::LazyCell::force_mut(lifter);
            if row.dose.load.is_none() && row.author != Author::Programme {
                load(class, member, row, lifter, background, *date);
            }
            if row.ramps_up(class) {
                row.ramp_up = lifter.ramp_up(own, &row.entries()[0]);
            }
        }
        // A cap on effort outranks a written percent, whether or not there is a load to give.
        let is_capped = member.profile.filter().adaptation(exercise).max_rpe.is_some();
        if is_capped && row.author != Author::Programme {
            row.dose.percent = None;
        }
        if row.dose.load.is_none() && row.dose.rpe.is_none() && is_weighted(exercise) {
            (row.dose.rpe, row.dose.percent) = (Some(first_rpe(&member.profile)), None);
            row.load_reason.get_or_insert_with(|| {
                "Nothing on record yet. Work up to the RPE, and log the load.".into()
            });
        }
    }
}

/// What somebody with no record works up to.
fn first_rpe(profile: &Profile) -> f64 {
    if is_starting_gently(profile) { 6.0 } else { 7.0 }
}

fn is_weighted(exercise: &Exercise) -> bool {
    exercise.loading.is_implement() || matches!(exercise.loading, Loading::Assisted | Loading::Band)
}

fn load(
    class: &Class,
    member: &Member,
    row: &mut Dosed,
    lifter: &mut Lifter,
    background: &Background,
    date: Date,
) {
    let (exercise, dose) = (&class.catalog[row.pick.exercise], row.dose);
    let Some(own) = background.catalog.by_id(exercise.id.as_str()) else { return };
    let metres = dose.distance_m.map(|it| Span::new(it.min as u32, it.max as u32));
    let Some(Span { min, max }) = dose.reps.or(metres).or(dose.seconds) else { return };
    let is_interval = class.template.circuit.is_some() && exercise.dose == Measure::Reps;
    let adaptation = member.profile.filter().adaptation(exercise);
    if adaptation.max_rpe.is_some() {
        // A set with no RPE logged is otherwise taken for a hard one, and the load would keep falling.
        for visit in &background.visits {
            for work in
                visit.work.iter().filter(|it| it.exercise == exercise.id && it.dose.rpe.is_some())
            {
                lifter.note_asked(own, visit.date, &[(Track::default(), work.dose)], false);
            }
        }
    }
    let scheme = Scheme {
        rule: if dose.percent.is_some() { Rule::Percent } else { Rule::Double },
        sets: dose.sets.max(1),
        dose: if is_interval { Measure::Reps } else { Measure::of(&dose) },
        range: if is_interval {
            REPS_IN_AN_INTERVAL
        } else {
            Reps { low: min.max(1), high: max.max(min).max(1), amrap: dose.amrap }
        },
        keeps_range: true,
        percent: dose.percent,
        rpe: dose.rpe,
        is_deload: false,
    };
    let step = lifter.next(&Question {
        exercise: own,
        date,
        scheme,
        method: Method::default(),
        track: Track::default(),
        is_warmup: false,
        start: date,
        phase_start: date,
        adaptation,
        strength: member.profile.strength,
    });
    if step.is_guess {
        return;
    }
    let Dose { load, assisted, amrap, .. } = step.dose;
    let next = step.dose.reps.filter(|_| !is_interval);
    // After pain, the reps may have to fall under the range.
    let reps = dose.reps.map(|range| match next {
        Some(next) if next.min < range.min => next,
        Some(next) => Span { min: next.min.min(range.max), ..range },
        None => range,
    });
    (row.dose, row.load_reason) =
        (Dose { reps, load, assisted, amrap: amrap && dose.amrap, ..dose }, step.reason);
}
