//! From a description to a programme that can be followed.

use jiff::civil::Date;

use super::check_slots::{check_day, check_dose};
use super::slot::NumberOr;
use super::strict::{StrictIds, check_changed_kit};
use super::{Bends, Builtin, Description, Phase, Slot, Trainee, bounds};
use crate::catalog::{Equipment, Loading};
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::fields::{Fields, LISTED, positive};
use crate::history::{BlockType, known_unit};
use crate::ids::ExerciseId;
use crate::load::Weights;
use crate::vocab::Vocabulary;
use crate::warning::Warning;

/// A description with its defaults filled and its numbers checked.
#[derive(Debug, Clone)]
pub struct Programme {
    description: Description,
    /// Each day's, with those of its timed blocks.
    pub(super) slots: Vec<Vec<Slot>>,
    /// For each of those, the track that it progresses on.
    pub(super) tracks: Vec<Vec<usize>>,
    /// Those that it states, with their unit.
    pub(super) weights: Option<Weights>,
    pub(super) bends: Bends,
}

impl Programme {
    /// A new programme. The exercises that it fixes must exist and be within the athlete's limits.
    ///
    /// A limit that starts or lapses on the way only has stand-ins take the days that it bars.
    pub fn verify(written: Description, trainee: Trainee) -> Result<(Self, Vec<Warning>), Faults> {
        Self::verify_for(written, trainee, true, &[])
    }

    /// The same for one that many are given: what this athlete's limits bar gets a stand-in.
    pub fn verify_shared(
        written: Description,
        trainee: Trainee,
    ) -> Result<(Self, Vec<Warning>), Faults> {
        Self::verify_for(written, trainee, false, &[])
    }

    /// The same for an edit of this one. Neither a limit that has come since it was given nor the
    /// equipment that it lists already is a reason to refuse.
    pub fn verify_edit(
        &self,
        written: Description,
        trainee: Trainee,
    ) -> Result<(Self, Vec<Warning>), Faults> {
        let stored_kit = self.description.equipment.as_deref().unwrap_or_default();
        Self::verify_for(written, trainee, false, stored_kit)
    }

    fn verify_for(
        written: Description,
        trainee: Trainee,
        is_own: bool,
        stored_kit: &[Equipment],
    ) -> Result<(Self, Vec<Warning>), Faults> {
        check_size(&written)?;
        let (mut fields, mut ids) = (Fields::default(), StrictIds::new(trainee));
        let unit = known_unit(written.unit.or(trainee.unit), trainee.history);
        let builtin = written.days.is_empty().then(|| written.builtin.unwrap_or(Builtin::USUAL));
        let theirs = Some(trainee.profile.goal).filter(|goal| goal.reshapes());
        let goal = written.goal.or(theirs.filter(|_| builtin.is_some_and(Builtin::fits_itself)));
        let loaded = Self::load_with(Description { unit, goal, ..written.clone() }, |filled| {
            if builtin.is_some_and(Builtin::fits_itself) {
                written.equips(trainee).on(written.start).add_needs_to(&mut filled.days);
            }
        });
        let at_end = trainee.on(loaded.as_ref().map_or(written.start, Self::end));
        ids.turn_to(written.start);
        let mut check_id = |slot: &Slot| {
            let Some(id) = &slot.exercise_id else { return Ok(()) };
            let named = trainee.catalog.by_id(id.as_str());
            let is_open_later = named.is_some_and(|ix| at_end.bar(ix).is_none());
            let is_strict = slot.is_fixed() && !is_open_later && is_own;
            let found = if is_strict { ids.permitted(id) } else { ids.known(id) };
            found.map(drop).map_err(|fault| Faults::from(fault.at("exercise_id")))
        };
        fields.each("days", &written.days, |day| {
            let mut fields = Fields::default();
            fields.each("slots", &day.slots, &mut check_id);
            for (at, block) in day.blocks.iter().enumerate() {
                fields.each(&format!("blocks[{at}].slots"), &block.slots, &mut check_id);
            }
            fields.or(())
        });
        let kit = written.equipment.as_deref().unwrap_or_default();
        fields.keep("equipment", check_changed_kit(kit, stored_kit, trainee.catalog));
        for id in written.maxes.keys() {
            fields.keep(&format!("maxes.{id}"), ids.known(&ExerciseId::new(id)));
        }
        if let Some(weights) = loaded.as_ref().ok().and_then(|it| it.weights.as_ref()) {
            fields.keep("weights", weights.check(trainee.catalog));
        }
        let Some(programme) = fields.0.keep(loaded) else { return Err(fields.0) };
        let mut warnings = programme.doubts(trainee);
        if let Some(goal) = goal.filter(|goal| goal.reshapes())
            && builtin.is_some_and(|it| !it.fits_itself())
        {
            let message = format!(
                "this programme is for strength, and stays as it was published; for {}, use {}",
                goal.label(),
                Builtin::USUAL
            );
            warnings.push(Warning::new(Code::AsPublished, message));
        }
        fields.or((programme, warnings))
    }

    /// What a coach should know of the exercises that it fixes, and of its maxes.
    fn doubts(&self, trainee: Trainee) -> Vec<Warning> {
        let (start, catalog) = (self.description.start, trainee.catalog);
        let trainee = self.fits(trainee).on(start);
        let (lifter, mut warnings) = (self.lifter(trainee), Vec::new());
        warnings.extend(self.due_date(trainee).map(|due| {
            let message = format!(
                "{} is due on {due}, so the sessions stop there; record the birth to go on",
                trainee.profile.name
            );
            Warning::new(Code::Adapted, message)
        }));
        for slot in self.slots.iter().flatten().filter(|slot| slot.is_fixed()) {
            let Some(ix) = slot.exercise_id.as_ref().and_then(|id| catalog.by_id(id.as_str()))
            else {
                continue;
            };
            let (name, athlete) = (&catalog[ix].name, &trainee.profile.name);
            if let Some(bar) = trainee.bar(ix) {
                let message = format!("{name} {bar}, so {athlete} gets a stand-in");
                warnings.push(Warning::new(Code::Swapped, message));
                continue;
            }
            warnings.extend(trainee.doubts(ix));
            let wants_a_max =
                slot.lines(1).iter().any(|it| it.percent.or(it.start_percent).is_some());
            if wants_a_max && trainee.can_do(ix) && !lifter.has_max(ix, start) {
                let mend = match catalog[ix].loading {
                    Loading::BodyWeight => "its max includes body weight, so give both",
                    _ => "give one in maxes",
                };
                let message =
                    format!("{athlete} has no max for {name}, so it starts light; {mend}");
                warnings.push(Warning::new(Code::NoMax, message));
            }
        }
        warnings
    }

    /// The due date of a pregnancy that is still on record after it, if that falls in the programme.
    pub(super) fn due_date(&self, trainee: Trainee) -> Option<Date> {
        trainee.timeline.due_dates().find(|due| (self.description.start..self.end()).contains(due))
    }

    /// A stored programme. Its exercises are checked whenever a session is made.
    pub fn load(written: Description) -> Result<Self, Faults> {
        Self::load_with(written, |_| {})
    }

    /// `fit` gets the description once its defaults are filled, and before it is checked.
    fn load_with(
        mut written: Description,
        fit: impl FnOnce(&mut Description),
    ) -> Result<Self, Faults> {
        check_size(&written)?;
        let mut fields = Fields::default();
        if written.builtin.is_some() && !written.days.is_empty() {
            fields.refuse("builtin", "give builtin or days, and not both");
        }
        let builtin = written.builtin.take().unwrap_or(Builtin::USUAL);
        let mut template = builtin.template();
        let chosen = Some(written.weekdays.len() as u32).filter(|&days| days > 0);
        if written.days.is_empty() {
            if let Some(goal) = written.goal.filter(|_| builtin.fits_itself()) {
                template.follow(goal);
            }
            if builtin.fits_itself() {
                let kg = written.unit.map_or(1.0, |unit| unit.kg());
                template.go_by_maxes(|id| written.maxes.get(id).map(|max| max * kg));
            }
            written.days = template.days;
            written.name.get_or_insert(template.name);
            written.days_per_week =
                written.days_per_week.or(template.days_per_week.map(|it| chosen.unwrap_or(it)));
        }
        // With fewer weekdays than days, or more, the days take turns.
        let in_turns = chosen.filter(|&chosen| chosen as usize != written.days.len());
        written.days_per_week = written.days_per_week.or(in_turns);
        if written.phases.is_empty() {
            written.phases = template.phases;
        }
        let sessions = written.days_per_week.map_or(written.days.len(), |it| it as usize);
        written.name = written.name.map(|name| Builtin::recounted(&name, sessions).unwrap_or(name));
        fit(&mut written);
        fields.date("start", Some(written.start));
        fields.name(written.name.as_deref());
        fields.each("phases", &written.phases, check_phase);
        let weeks = written.phases.iter().map(|phase| phase.weeks as usize).sum();
        fields.keep("phases", bounds::WEEKS.check(weeks));
        check_weekdays(&written, &mut fields);
        let slots: Vec<_> = written.days.iter().map(|day| day.all_slots()).collect();
        check_loads(&written, &slots, &mut fields);
        fields.each("days", &written.days, |day| check_day(day, &written));
        let weights =
            written.weights.clone().map(|it| Weights { unit: it.unit.or(written.unit), ..it });
        fields.or(())?;
        Ok(Self {
            description: written,
            tracks: tracks(&slots),
            slots,
            weights,
            bends: Bends::default(),
        })
    }

    /// It as life has changed it.
    #[must_use]
    pub fn bent(self, bends: Bends) -> Self {
        Self { bends, ..self }
    }

    pub fn bends(&self) -> &Bends {
        &self.bends
    }

    /// What the sessions of each of the description's days are called.
    pub(super) fn day_names(&self) -> Vec<String> {
        let days = self.description.days.iter().zip(1..);
        days.map(|(day, at)| day.name.clone().unwrap_or_else(|| format!("Day {at}"))).collect()
    }

    pub fn description(&self) -> &Description {
        &self.description
    }

    pub fn name(&self) -> &str {
        self.description.name.as_deref().unwrap_or("Programme")
    }

    pub fn days_per_week(&self) -> usize {
        self.description.days_per_week.map_or(self.slots.len(), |days| days as usize)
    }
}

fn check_size(written: &Description) -> Result<(), Fault> {
    bounds::WEEKS.check(written.phases.len()).map_err(|fault| fault.at("phases"))?;
    bounds::DAYS.check(written.days.len()).map_err(|fault| fault.at("days"))?;
    LISTED.check(written.maxes.len()).map_err(|fault| fault.at("maxes"))?;
    let kinds = written.equipment.as_ref().map_or(0, Vec::len);
    LISTED.check(kinds).map_err(|fault| fault.at("equipment"))?;
    written.days.iter().enumerate().try_for_each(|(at, day)| {
        let slots =
            day.slots.len() + day.blocks.iter().map(|it| it.slots.len().max(1)).sum::<usize>();
        bounds::SLOTS.check(slots).map_err(|fault| fault.at(format!("days[{at}].slots")))
    })
}

fn check_phase(phase: &Phase) -> Result<(), Faults> {
    let mut fields = Fields::default();
    fields.number("weeks", Some(phase.weeks), bounds::PHASE_WEEKS);
    check_dose(&mut fields, phase.sets, phase.reps, phase.percent);
    fields.number("rpe", phase.rpe, bounds::RPE);
    fields.or(())
}

fn check_weekdays(written: &Description, fields: &mut Fields) {
    fields.number("days_per_week", written.days_per_week, bounds::DAYS_PER_WEEK);
    let (weekdays, days) =
        (&written.weekdays, written.days_per_week.map_or(written.days.len(), |it| it as usize));
    if !weekdays.is_empty() && weekdays.len() != days {
        fields.refuse("weekdays", format!("give one for each of the {days} days"));
    } else if (1..weekdays.len()).any(|at| weekdays[..at].contains(&weekdays[at])) {
        fields.refuse("weekdays", "a weekday is given twice");
    }
}

fn check_loads(written: &Description, slots: &[Vec<Slot>], fields: &mut Fields) {
    let states_a_weight = |slot: &Slot| {
        let mut lines = slot.listed().iter().chain(slot.weeks.iter().flatten());
        let is_bare = |amount| matches!(amount, Some(NumberOr::Number(_)));
        slot.start_load.is_some()
            || lines.any(|line| line.start_load.is_some())
            || is_bare(slot.increment)
            || is_bare(slot.restart_add)
    };
    let has_loads = slots.iter().flatten().any(states_a_weight) || !written.maxes.is_empty();
    let has_weights = written.weights.as_ref().is_some_and(|weights| weights.unit.is_none());
    if written.unit.is_none() && (has_loads || has_weights) {
        let message = "missing; say whether the loads are in kg or lb";
        fields.0.push(Fault::new(Code::MissingField, message).at("unit"));
    }
    for (id, &max) in &written.maxes {
        fields.number(&format!("maxes.{id}"), Some(max), positive(written.unit, &bounds::LOAD_KG));
    }
    if let Some(weights) = &written.weights {
        fields.keep("weights", weights.check_numbers(written.unit));
    }
}

/// For each slot, a number that it shares with those that are written alike on other days.
/// They progress together, unless they start from different loads.
fn tracks(days: &[Vec<Slot>]) -> Vec<Vec<usize>> {
    let way = |it: &Slot| {
        let lines = (it.listed().to_vec(), it.weeks.clone(), it.stages.clone());
        // A phase moves the range of an open main slot, and not of an accessory.
        let is_phased = it.kind == BlockType::Main && !it.is_fixed();
        let amount = (it.reps, it.seconds, it.distance_m);
        (it.progression, amount, it.percent, it.effort(), it.progresses(), is_phased, lines)
    };
    let mut firsts: Vec<(&Slot, usize)> = Vec::new();
    let mut tracks = Vec::new();
    for slots in days {
        let of = |(at, slot): (usize, &Slot)| {
            let is_twin =
                |other: &&Slot| other.exercise_id == slot.exercise_id && way(other) == way(slot);
            let nth =
                slots[..at].iter().filter(is_twin).filter(|_| slot.exercise_id.is_some()).count();
            let is_alike = |&(other, its_nth): &(&Slot, usize)| {
                let has_loads = slot.start_load.or(other.start_load).is_some();
                let has_same_start = other.exercise_id == slot.exercise_id
                    && slot
                        .start_load
                        .is_none_or(|load| other.start_load.is_none_or(|it| it == load));
                its_nth == nth && way(other) == way(slot) && (!has_loads || has_same_start)
            };
            firsts.iter().position(is_alike).unwrap_or_else(|| {
                firsts.push((&slots[at], nth));
                firsts.len() - 1
            })
        };
        tracks.push(slots.iter().enumerate().map(of).collect());
    }
    tracks
}
