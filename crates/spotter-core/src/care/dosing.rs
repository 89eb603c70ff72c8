//! How much of an exercise: the protocol's dose, and what a clinician sets in its place.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::protocol::{Caution, DoseRow, Limb};
use super::range::{amount, is_timed, step, with_amount};
use super::{Case, Prescribed, Range, Words};
use crate::catalog::{Exercise, Measure, Pattern};
use crate::dose::{Dose, Sides, Span, Weight};
use crate::fault::Faults;
use crate::fields::{Bound, Fields};
use crate::limit::Side;
use crate::rehab::{Language, Modification, Worded};
use crate::vocab::Set;

pub(super) const SETS: Bound = 1.0..=10.0;
pub(super) const REPS: Bound = 1.0..=50.0;
pub(super) const HOLDS: Bound = 1.0..=600.0;
pub(super) const LOADS_KG: Bound = 0.0..=200.0;
pub(super) const DAYS: Bound = 1.0..=7.0;
pub(super) const MINUTES: Bound = 1.0..=120.0;
pub(super) const CUE_LENGTH: Bound = 0.0..=300.0;
/// A ceiling that is worked out is rounded down to this.
const LOAD_STEP_KG: f64 = 0.5;

/// What a clinician sets of one exercise. Whatever is left out stays as it is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Dosing {
    pub sets: Option<u32>,
    pub reps: Option<u32>,
    /// Of each rep or, for an exercise that is timed, of a whole set.
    pub hold_seconds: Option<u32>,
    /// 0 for none.
    pub load_kg: Option<f64>,
    pub side: Option<Side>,
    pub days_per_week: Option<u8>,
    /// For the patient. An empty one takes it away.
    pub cue: Option<String>,
    /// The most reps, or seconds, that the home programme may ask for.
    pub most: Option<u32>,
    /// The most load that it may ask for. Unless this is given, a lower load lowers it in proportion.
    pub most_load_kg: Option<f64>,
    /// False keeps the home programme from the rung above.
    pub may_step_up: Option<bool>,
}

impl Dosing {
    pub(super) fn check(&self) -> Result<(), Faults> {
        let mut fields = Fields::default();
        fields.number("sets", self.sets, SETS);
        fields.number("reps", self.reps, REPS);
        fields.number("hold_seconds", self.hold_seconds, HOLDS);
        fields.number("load_kg", self.load_kg, LOADS_KG);
        fields.number("most_load_kg", self.most_load_kg, LOADS_KG);
        fields.number("days_per_week", self.days_per_week, DAYS);
        fields.number("most", self.most, HOLDS);
        if self.cue.as_ref().is_some_and(|cue| cue.chars().count() as f64 > *CUE_LENGTH.end()) {
            fields.refuse("cue", format!("keep it to {} characters", CUE_LENGTH.end()));
        }
        fields.or(())
    }

    /// This, with whatever it leaves out taken from `earlier`.
    pub(super) fn over(self, earlier: Self) -> Self {
        Self {
            sets: self.sets.or(earlier.sets),
            reps: self.reps.or(earlier.reps),
            hold_seconds: self.hold_seconds.or(earlier.hold_seconds),
            load_kg: self.load_kg.or(earlier.load_kg),
            side: self.side.or(earlier.side),
            days_per_week: self.days_per_week.or(earlier.days_per_week),
            cue: self.cue.or(earlier.cue),
            most: self.most.or(earlier.most),
            most_load_kg: self.most_load_kg.or(earlier.most_load_kg),
            may_step_up: self.may_step_up.or(earlier.may_step_up),
        }
    }

    /// This, without whatever `other` sets alike.
    pub(super) fn apart_from(self, other: Self) -> Self {
        fn own<T: PartialEq>(one: Option<T>, other: Option<T>) -> Option<T> {
            if one == other { None } else { one }
        }
        Self {
            sets: own(self.sets, other.sets),
            reps: own(self.reps, other.reps),
            hold_seconds: own(self.hold_seconds, other.hold_seconds),
            load_kg: own(self.load_kg, other.load_kg),
            side: own(self.side, other.side),
            days_per_week: own(self.days_per_week, other.days_per_week),
            cue: own(self.cue, other.cue),
            most: own(self.most, other.most),
            most_load_kg: own(self.most_load_kg, other.most_load_kg),
            may_step_up: own(self.may_step_up, other.may_step_up),
        }
    }

    /// The sets, amount and load of `dose`.
    pub(super) fn of(dose: &Dose) -> Self {
        let (amount, is_timed) = (Some(amount(dose)), is_timed(dose));
        Self {
            sets: Some(dose.sets),
            reps: amount.filter(|_| !is_timed),
            hold_seconds: if is_timed { amount } else { dose.hold_seconds },
            load_kg: dose.load.map(Weight::kg),
            ..Self::default()
        }
    }

    /// Whether it sets a ceiling, or a load under the `usual` one.
    pub(super) fn holds_load_down(&self, usual: &Dose) -> bool {
        self.most_load_kg.is_some() || self.load_kg.is_some_and(|own| own < kg(usual.load))
    }

    /// A lower dose brings the range down with it, and a higher one stretches it.
    pub(super) fn apply(&self, work: &mut Prescribed, is_per_side: bool) {
        let (usual, dose) = (work.dose, &mut work.dose);
        dose.sets = self.sets.unwrap_or(dose.sets);
        match (dose.seconds, self.hold_seconds) {
            (Some(_), Some(seconds)) => dose.seconds = Some(Span::exactly(seconds)),
            (Some(_), None) => {}
            (None, hold) => {
                dose.hold_seconds = hold.or(dose.hold_seconds);
                dose.reps = self.reps.map(Span::exactly).or(dose.reps);
            }
        }
        dose.load = self.load_kg.map(Weight::from_kg).or(dose.load).filter(|it| it.amount > 0.0);
        dose.sides = match self.side {
            Some(Side::Left) => Sides::LeftOnly,
            Some(Side::Right) => Sides::RightOnly,
            Some(Side::Both) if is_per_side => Sides::Each,
            Some(Side::Both) => Sides::Together,
            None => dose.sides,
        };
        work.days_per_week = self.days_per_week.unwrap_or(work.days_per_week);
        let cue = self.cue.as_deref().map(str::trim).filter(|cue| !cue.is_empty());
        work.cues.extend(cue.map(Words::as_written));

        let Some(range) = &mut work.range else { return };
        let (own, load) = (amount(dose), dose.load);
        if is_timed(dose) != is_timed(&usual) {
            (range.least, range.most) = (own, own);
        }
        let lowered = amount(&usual).saturating_sub(own);
        range.least = range.least.min(own.saturating_sub(step(dose)).max(own.div_ceil(2)));
        range.most = self.most.unwrap_or(range.most.saturating_sub(lowered)).max(own);
        let share = load.zip(usual.load).map_or(1.0, |(own, usual)| own.kg() / usual.kg());
        let in_proportion = |most: Weight| match share < 1.0 {
            true => Weight::from_kg((most.kg() * share / LOAD_STEP_KG).floor() * LOAD_STEP_KG),
            false => most,
        };
        let most_load =
            self.most_load_kg.map(Weight::from_kg).or(range.most_load.map(in_proportion));
        range.most_load = most_load.filter(|most| load.is_some_and(|load| load.kg() < most.kg()));
    }
}

impl Case<'_> {
    /// `exercise` as the protocol would give it, with no rung on either side yet.
    pub(super) fn dosed(
        &self,
        exercise: &Exercise,
        modifications: Set<Modification>,
    ) -> Prescribed {
        let (protocol, facts) = (self.setting.protocol, &self.facts);
        let place = protocol.place(&exercise.id);
        let (rung, level) =
            (place.map(|it| it.rung()), place.map_or(self.level, |it| self.level_in(it.goal)));
        let rows = rung.and_then(|rung| protocol.doses.get(&rung.dose));
        let row = rows.and_then(|rows| rows.iter().find(|row| row.when.holds(facts, level)));
        let row = row.map_or_else(
            || plain_dose(exercise),
            |row| DoseRow { when: Default::default(), ..*row },
        );

        let adaptation = self.filter.adaptation(exercise);
        let is_continuous = exercise.dose != Measure::Reps
            && row.reps.is_none()
            && matches!(exercise.movement_pattern, Some(Pattern::Conditioning | Pattern::Carry));
        let dose = Dose {
            reps: (!is_continuous).then(|| Span::exactly(row.reps.unwrap_or(1))),
            hold_seconds: row.hold_seconds.filter(|_| !is_continuous),
            seconds: row.hold_seconds.filter(|_| is_continuous).map(Span::exactly),
            load: row.load_kg.map(Weight::from_kg),
            rpe: row.effort.map(|it| it.min(adaptation.max_rpe.unwrap_or(it)).into()),
            sides: self.sides(exercise),
            ..Dose::of_sets(row.sets)
        };
        let is_its = |row: &Caution| {
            row.exercises.contains(&exercise.id)
                || place.is_some_and(|place| row.goals.contains(&place.goal.id))
        };
        let cautions =
            protocol.cautions.iter().filter(|it| is_its(it) && it.when.holds(facts, level));
        let bed = self
            .needs_a_bed(&exercise.id)
            .then(|| Words::new("Do it on a firm bed.", "請在較硬的床上做。"));
        let cues =
            rung.and_then(|it| it.cue.clone()).into_iter().chain(cautions.map(|it| it.cue.clone()));
        let worded = |it: Modification| {
            Words::new(it.wording(Language::English), it.wording(Language::Chinese))
        };
        let [least, most] = row.range;
        let most_load = row.most_load_kg.filter(|_| !adaptation.is_light).map(Weight::from_kg);
        Prescribed {
            exercise_id: exercise.id.clone(),
            name: Words::name_of(exercise),
            position: self.profile(&exercise.id).map(|(_, it)| it.position),
            modifications: modifications.iter().map(worded).collect(),
            modification_codes: modifications,
            dose,
            days_per_week: row.days_per_week,
            cues: cues.chain(bed).collect(),
            range: Some(Range { least, most, most_load, easier: None, harder: None }),
            overruled: None,
            instructions: rung
                .and_then(|it| it.instructions.clone())
                .unwrap_or_else(|| Words::instructions_for(exercise)),
        }
    }

    /// Both legs train, since the other carries the extra load. A sound arm needs nothing.
    fn sides(&self, exercise: &Exercise) -> Sides {
        match (self.setting.protocol.limb, self.patient.side) {
            _ if !exercise.per_side => Sides::Together,
            (Some(Limb::Arm), Some(Side::Left)) => Sides::LeftOnly,
            (Some(Limb::Arm), Some(Side::Right)) => Sides::RightOnly,
            _ => Sides::Each,
        }
    }
}

/// A rung beside `work`, kept to its side and days, and to a dose that makes the step a small one.
pub(super) fn beside(work: &Prescribed, mut rung: Prescribed) -> Box<Prescribed> {
    rung.dose.sets = rung.dose.sets.min(work.dose.sets);
    rung.days_per_week = work.days_per_week;
    if matches!(work.dose.sides, Sides::LeftOnly | Sides::RightOnly)
        && rung.dose.sides != Sides::Together
    {
        rung.dose.sides = work.dose.sides;
    }
    if is_timed(&rung.dose) == is_timed(&work.dose) {
        rung.dose = with_amount(rung.dose, amount(&rung.dose).min(amount(&work.dose)));
    }
    if let Some(range) = &mut rung.range {
        let most = amount(&rung.dose);
        (range.least, range.most, range.most_load) = (range.least.min(most), most, None);
    }
    Box::new(rung)
}

/// Keeps the rungs beside `work` to its loads, so that no step at home gets round a clinician's.
pub(super) fn keep_rungs_to_its_load(work: &mut Prescribed) {
    let (load, Some(range)) = (work.dose.load, &mut work.range) else { return };
    range.harder.take_if(|rung| kg(rung.dose.load) > kg(range.most_load.or(load)));
    if let Some(easier) = range.easier.as_mut().filter(|rung| kg(rung.dose.load) > kg(load)) {
        easier.dose.load = load;
    }
}

fn kg(load: Option<Weight>) -> f64 {
    load.map_or(0.0, Weight::kg)
}

/// For an exercise that is on none of the protocol's ladders, until the clinician sets another.
fn plain_dose(exercise: &Exercise) -> DoseRow {
    let is_counted = exercise.dose == Measure::Reps;
    DoseRow {
        when: Default::default(),
        sets: 2,
        reps: is_counted.then_some(10),
        hold_seconds: (!is_counted).then_some(20),
        range: if is_counted { [6, 12] } else { [10, 30] },
        load_kg: None,
        most_load_kg: None,
        effort: None,
        days_per_week: 3,
    }
}
