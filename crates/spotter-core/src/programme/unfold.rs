//! Writing a programme's sessions, one after another, from the latest logs and limits.

use std::cell::OnceCell;

use jiff::civil::Date;
use rustc_hash::FxHashMap;

use super::adjusted::ADDED;
use super::fill::{Filler, Occasion};
use super::notch::first_band;
use super::sheet::Sheet;
use super::single::ANY_WEEK;
use super::timetable::PhasedWeek;
use super::verify::release_lone_supersets;
use super::{
    Adjustment, Outcome, PhaseKind, Programme, Session, Sessions, Slot, Status, Trainee, Trip,
    WorkoutPlan,
};
use super::{phasing, scheme};
use crate::assigned::{AssignedExercise, AssignedWorkout};
use crate::caps;
use crate::catalog::{Exercise, Ix, Loading, Pattern, Worth};
use crate::dose::{Dose, Weight};
use crate::fault::Faults;
use crate::history::{BlockType, LoggedWorkout, Stall, is_just_back};
use crate::load::{
    FreshStart, LONG_BREAK, Lifter, Method, OneOff, Planning, Question, Step, Track,
};

/// The easy movement that some conditions ask for after a workout.
const WIND_DOWN_SECONDS: u32 = 300;

/// Walks through the programme, carrying each slot's exercise and each exercise's record.
pub(super) struct Coach<'a> {
    pub programme: &'a Programme,
    /// With their usual equipment.
    at_home: Trainee<'a>,
    /// With the limits and the equipment of the day in hand.
    pub trainee: Trainee<'a>,
    pub filler: Filler<'a>,
    /// The trip that they are on, and the slots as they were filled before it.
    away: Option<(&'a Trip, Filler<'a>)>,
    /// By day and slot, what was trained until a limit came. One with no first day covers the past
    /// too, so only the sessions that are stored show that.
    interrupted: FxHashMap<(usize, usize), Ix>,
    lifter: Lifter<'a>,
    /// The days of the sessions that are supposed to go to plan.
    supposed: Vec<Date>,
    /// The lifts that had stalled at the start. They are looked for only if a session is written.
    stalled: OnceCell<Vec<Stall>>,
}

/// One slot of one session.
#[derive(Clone, Copy)]
struct Place<'a> {
    week: PhasedWeek<'a>,
    date: Date,
    /// Which of the description's days it is on.
    day: usize,
    track: usize,
    /// What would fill it, if a swap has put that out.
    swapped_out: Option<Ix>,
    /// It has another exercise than at home, for the days of a trip.
    is_makeshift: bool,
    one_off: Option<OneOff>,
    /// What put it there, unless it is the description's.
    addition: Option<&'a Adjustment>,
}

impl<'a> Coach<'a> {
    pub fn new(programme: &'a Programme, trainee: Trainee<'a>) -> Self {
        let description = programme.description();
        let trainee = programme.fits(trainee).on(description.start);
        let (filler, lifter) =
            (Filler::new(&programme.slots, description.start, trainee), programme.lifter(trainee));
        Self {
            programme,
            at_home: trainee,
            trainee,
            filler,
            away: None,
            interrupted: FxHashMap::default(),
            lifter,
            supposed: vec![],
            stalled: OnceCell::new(),
        }
    }

    /// Goes on under the limits that are in force on `day`, and with its equipment.
    pub fn turn_to(&mut self, day: Date) {
        let trip = self.programme.bends.trip_on(day);
        let has_travelled = trip != self.away.as_ref().map(|&(trip, _)| trip);
        if has_travelled {
            if let Some((_, usual)) = self.away.take() {
                self.filler = usual;
            }
            self.away = trip.map(|trip| (trip, self.filler.clone()));
        }
        let trainee = self.programme.fits_on(self.at_home, day);
        if has_travelled || !trainee.is_as(&self.trainee) {
            self.trainee = trainee;
            self.filler.turn_to(trainee);
            self.lifter.use_weights(trainee.weights);
            let is_back = |_: &_, ix: &mut Ix| trip.is_none() && self.filler.is_allowed(*ix);
            for ((day, at), ix) in Vec::from_iter(self.interrupted.extract_if(is_back)) {
                self.filler.remember(day, at, ix);
            }
        }
    }

    /// `usual` with the swaps of `date` made, where they can do the exercise that comes in.
    pub fn swapped(&self, usual: &[Option<Ix>], date: Date) -> Vec<Option<Ix>> {
        let (catalog, mut chosen) = (self.trainee.catalog, usual.to_vec());
        for swap in self.programme.bends.swaps_on(date) {
            let [out, by] = [&swap.out, &swap.by].map(|id| catalog.by_id(id.as_str()));
            if out.is_some()
                && by.is_some_and(|ix| self.trainee.can_do(ix))
                && !chosen.contains(&by)
            {
                chosen.iter_mut().filter(|it| **it == out).for_each(|it| *it = by);
            }
        }
        chosen
    }

    /// What filled a slot before the swaps of `date`, given that `ix` did after them.
    fn unswapped(&self, (day, at): (usize, usize), ix: Ix, date: Date) -> Ix {
        let catalog = self.trainee.catalog;
        // An open slot isn't given what it names if that is above their level, unless by a swap.
        let is_given = |slot: &&Slot| slot.is_fixed() || self.filler.is_allowed(ix);
        let slot = self.programme.slots[day].get(at).filter(is_given);
        let named = slot.and_then(|slot| self.filler.named(slot));
        let swaps: Vec<_> = self.programme.bends.swaps_on(date).collect();
        swaps.iter().rfold(ix, |ix, swap| {
            let is_its_own = named == Some(ix) || self.filler.remembers(day, at, ix);
            let out = catalog.by_id(swap.out.as_str());
            out.filter(|_| swap.by == catalog[ix].id && !is_its_own).unwrap_or(ix)
        })
    }

    /// The working week to go on with, if `week` is a deload and they are just back from a lay-off.
    fn resumed(&self, week: PhasedWeek<'a>, date: Date) -> Option<PhasedWeek<'a>> {
        if week.phase.kind != PhaseKind::Deload {
            return None;
        }
        let (history, start) = (self.trainee.history, self.programme.description().start);
        let since = &history[history.partition_point(|it| it.date() < start)..];
        let days = since.iter().map(LoggedWorkout::date).chain(self.supposed.iter().copied());
        let mut days: Vec<Date> = days.filter(|&day| day < date).chain([date]).collect();
        days.sort_unstable();
        is_just_back(&days, week.week.start).then_some(())?;
        let before = self.programme.phased_weeks().take_while(|it| it.week.week < week.week.week);
        let first = before.filter(|it| it.phase.kind != PhaseKind::Deload && it.in_phase == 0);
        Some(PhasedWeek { week: week.week, ..first.last()? })
    }

    /// Whether `ix` had stalled, and has not been done since the start.
    fn had_stalled(&self, ix: Ix, date: Date) -> bool {
        let (catalog, start) = (self.trainee.catalog, self.programme.description().start);
        let stalled = || self.stalled.get_or_init(|| self.programme.stalls(self.trainee));
        self.lifter.days_since(ix, date).is_some_and(|days| days > (date - start).get_days())
            && stalled().iter().any(|stall| stall.id == catalog[catalog.canonical(ix)].id)
    }

    fn exercise(&self, work: &AssignedExercise) -> Option<Ix> {
        self.trainee.catalog.by_id(work.exercise_id.as_str())
    }

    /// Whether at least a third of its working exercises were logged on its day.
    pub fn was_done(&self, session: &Session) -> bool {
        let working = session.workout.exercises().filter(|&(kind, _)| !kind.is_drill());
        let mut working: Vec<_> = working.map(|(_, work)| self.exercise(work)).collect();
        working.dedup();
        let was_done =
            |ix: &&Option<Ix>| ix.is_some_and(|ix| self.lifter.was_done(ix, session.workout.date));
        let done = working.iter().filter(was_done).count();
        // A class gives the main lift alone.
        let lead = session.workout.exercises().find(|(kind, _)| *kind == BlockType::Main);
        let has_led = lead.is_some_and(|(_, work)| was_done(&&self.exercise(work)));
        has_led || (done > 0 && done * 3 >= working.len())
    }

    pub fn take_in(&mut self, session: &Session, status: Status, week: PhasedWeek) {
        let day = self.programme.day_of(session.week, session.day);
        let date = session.outcome.done_on().unwrap_or(session.workout.date);
        let mut asked: Vec<(Ix, Vec<(Track, Dose)>)> = Vec::new();
        let mut previous = None;
        self.supposed.extend((status == Status::Planned).then_some(date));
        let is_deload = week.phase.kind == PhaseKind::Deload && !session.resumes;
        for ((kind, work), &at) in session.workout.exercises().zip(&session.slots) {
            let Some(ix) = self.exercise(work) else { continue };
            if at != ADDED {
                let usual = self.unswapped((day, at), ix, session.workout.date);
                self.filler.remember(day, at, usual);
                if self.away.is_none() && self.trainee.bar(usual).is_some() {
                    self.interrupted.insert((day, at), usual);
                }
            }
            let own = self.programme.tracks[day].get(at).copied();
            let Some(track) = own.or((at == ADDED).then_some(ADDED)) else { continue };
            if kind.is_drill() {
                continue;
            } else if status == Status::Planned {
                self.lifter.assume_done(ix, &work.dose, date);
            }
            let place = asked.iter().position(|&(own, _)| own == ix).unwrap_or(asked.len());
            asked.resize(asked.len().max(place + 1), (ix, Vec::new()));
            let (doses, is_same_slot) = (&mut asked[place].1, previous.replace(at) == Some(at));
            match doses.last_mut().filter(|_| is_same_slot) {
                // The last set of an entry stands apart only to be taken further.
                Some((_, last))
                    if work.dose == (Dose { sets: 1, amrap: true, ..*last }) && !last.amrap =>
                {
                    *last = Dose { sets: last.sets + 1, ..work.dose };
                }
                Some(&mut (Track(_, line), _)) => doses.push((Track(track, line + 1), work.dose)),
                None => doses.push((Track(track, 0), work.dose)),
            }
        }
        for (ix, doses) in asked.iter().filter(|_| matches!(status, Status::Planned | Status::Done))
        {
            self.lifter.note_asked(*ix, date, doses, is_deload);
            self.lifter.note_planning(*ix, date, self.planning(session, *ix));
        }
    }

    fn planning(&self, session: &Session, ix: Ix) -> Planning {
        let id = &self.trainee.catalog[ix].id;
        let mut own = session.workout.exercises().filter(|(_, work)| work.exercise_id == *id);
        let one_off = self.programme.bends.one_off(session.week, session.day, id);
        Planning {
            date: session.workout.date,
            is_lighter_for_a_break: own.any(|(_, it)| it.reason.as_deref() == Some(LONG_BREAK)),
            is_one_off: one_off.is_some_and(|it| it.is_other_work()),
        }
    }

    /// The session at position `place` of `week`.
    pub fn write(
        &mut self,
        week: PhasedWeek<'a>,
        place: usize,
        date: Date,
    ) -> Result<Session, Faults> {
        let day = self.programme.day_of(week.week.week, place);
        let usual =
            self.filler.fill(Occasion { day, date, week: Some(week), lifter: &self.lifter });
        let adjusted = self.adjusted((week.week.week, place), date, usual);
        let (slots, usual, chosen) = (&adjusted.slots[..], &adjusted.usual, &adjusted.chosen);
        let resumed = self.resumed(week, date);
        let week = resumed.unwrap_or(week);
        let is_deload = week.phase.kind == PhaseKind::Deload;
        let template = &self.programme.description().days[day];
        let one_off = |at: usize| {
            let id = &self.trainee.catalog[chosen[at]?].id;
            let one_off = self.programme.bends.one_off(week.week.week, place, id)?;
            // A warm-up for an exercise that is also worked at stays a warm-up.
            let mut own = slots.iter().zip(chosen).filter(|(_, ix)| **ix == chosen[at]);
            let is_meant = !slots[at].kind.is_drill() || own.all(|(it, _)| it.kind.is_drill());
            is_meant.then_some(one_off)
        };
        let place_of = |at: usize| Place {
            // What is asked for in one session is not halved in a deload.
            week: match adjusted.addition(at).map(|it| it.sessions) {
                Some(Sessions::One { .. }) => PhasedWeek { phase: &ANY_WEEK, ..week },
                _ => week,
            },
            date,
            day,
            track: self.programme.tracks[day].get(at).copied().unwrap_or(ADDED),
            swapped_out: usual[at].filter(|_| usual[at] != chosen[at]),
            is_makeshift: self.away.as_ref().zip(chosen[at]).is_some_and(|((trip, home), ix)| {
                trip.days.until.is_some() && !home.remembers(day, at, ix)
            }),
            one_off: one_off(at),
            addition: adjusted.addition(at),
        };
        let (mut sheet, mut notes) = (Sheet::default(), Vec::from_iter(template.notes.clone()));
        if is_deload {
            notes.push("Deload: keep every set easy.".to_owned());
        } else if resumed.is_some() {
            notes.push("No deload after a break: this resumes the work.".to_owned());
        }
        notes.extend_from_slice(self.trainee.profile.filter().cues());
        let order = adjusted.order();
        let cooldown = order.iter().copied().find(|&at| slots[at].kind == BlockType::Cooldown);
        for (turn, &at) in order.iter().enumerate() {
            let slot = &slots[at];
            let wind_down = (cooldown == Some(at)).then(|| self.wind_down(slots, chosen));
            if let Some((from, slot, ix)) = wind_down.flatten() {
                let entries = self.assign(&slot, ix, Place { one_off: None, ..place_of(from) });
                sheet.add(from, &slot, template, is_deload, entries);
            }
            let Some(ix) = chosen[at] else {
                notes.push(format!("Left out: {}.", self.obstacle(slot)));
                continue;
            };
            let entries = self.assign(slot, ix, place_of(at));
            let has_room = sheet.blocks.len() + 2 + order.len() - turn <= caps::BLOCKS.most;
            let is_cold = !chosen[..at].contains(&Some(ix)) && slot.superset.is_none();
            if slot.kind == BlockType::Main && is_cold && has_room {
                sheet.add_ramp_up(at, &entries[0], self.lifter.ramp_up(ix, &entries[0].dose));
            }
            let position = adjusted.addition(at).map_or(at, |_| ADDED);
            sheet.add(position, slot, template, is_deload, entries);
        }
        let Sheet { mut blocks, slots, .. } = sheet;
        blocks.iter_mut().for_each(release_lone_supersets);
        notes.dedup();
        let workout = AssignedWorkout {
            date,
            name: Some(self.programme.day_names().swap_remove(day)),
            goal: self.programme.description().goal,
            notes: sentences(notes),
            blocks,
        };
        let workout = WorkoutPlan::verify(workout, self.trainee)?.into_workout();
        let (resumes, outcome) = (resumed.is_some(), Outcome::Open);
        Ok(Session { week: week.week.week, day: place, workout, slots, resumes, outcome })
    }

    /// The warm-up's easy movement again, where a condition calls for a longer cool-down. It comes
    /// with the position of the slot that it is from.
    fn wind_down(&self, slots: &[Slot], chosen: &[Option<Ix>]) -> Option<(usize, Slot, Ix)> {
        let Trainee { catalog, profile, .. } = self.trainee;
        let moving = |kind| {
            let own = slots.iter().zip(chosen).enumerate().filter(|(_, (it, _))| it.kind == kind);
            own.filter_map(|(at, (_, ix))| Some((at, (*ix)?)))
                .find(|&(_, ix)| catalog[ix].movement_pattern == Some(Pattern::Conditioning))
        };
        let is_wanted =
            profile.filter().cools_down_longer() && moving(BlockType::Cooldown).is_none();
        let (at, ix) = moving(BlockType::Warmup).filter(|_| is_wanted)?;
        let (exercise_id, seconds) = (Some(catalog[ix].id.clone()), Some(WIND_DOWN_SECONDS));
        Some((at, Slot { exercise_id, seconds, ..Slot::of(BlockType::Cooldown) }, ix))
    }

    /// The slot's entries of equal sets. There is at least one.
    fn assign(&self, written: &Slot, ix: Ix, place: Place) -> Vec<AssignedExercise> {
        let Place { week, date, day, track, swapped_out, is_makeshift, one_off, addition } = place;
        let Trainee { catalog, profile, .. } = self.trainee;
        let (description, exercise) = (self.programme.description(), &catalog[ix]);
        let is_on_a_bar = |it: &Exercise| it.loading == Loading::Barbell && it.is_main_lift();
        // One barbell lift that is chosen in place of another keeps its heavy sets.
        let is_as_heavy =
            is_on_a_bar(exercise) && swapped_out.is_some_and(|out| is_on_a_bar(&catalog[out]));
        let named = self.filler.named(written);
        let has_max = is_as_heavy || self.lifter.has_max(ix, description.start);
        let slot = written.fitted_to(exercise, named.map(|ix| &catalog[ix]), has_max);
        let (unit, notch) = (self.lifter.unit(), self.trainee.notch(ix));
        let is_ours_to_pace = !slot.is_fixed() || exercise.worth <= Worth::Minor;
        let chosen = match addition {
            Some(Adjustment { sessions, added, .. }) => {
                let from = match sessions {
                    Sessions::One { .. } => None,
                    Sessions::Between { days, .. } => days.from,
                };
                let load = added.and_then(|it| it.load).filter(|_| swapped_out.is_none());
                Some((from.unwrap_or(date), load))
            }
            None => {
                self.programme.bends.load_on(date, day, &exercise.id).map(|it| (it.from, it.load))
            }
        };
        let fresh_start = chosen
            .filter(|_| slot.progresses())
            .map(|(from, load)| FreshStart { from, load: load.map(|load| load.to(unit).amount) });
        let is_in_place_of_another = swapped_out.is_some()
            || is_makeshift && addition.is_none()
            || named.is_some_and(|named| !self.trainee.can_do(named));
        let mut steps = Vec::new();
        for (at, line) in slot.lines(week.written).iter().enumerate() {
            let scheme = scheme::fitted(line, week.phase, exercise, has_max);
            let makeshift_reps = named
                .filter(|_| is_makeshift && slot.progresses())
                .and_then(|named| self.trainee.makeshift_reps(ix, named, &scheme));
            let scheme = match makeshift_reps {
                Some(_) => scheme,
                None => phasing::phased(scheme, line, week, (self.trainee, ix), has_max),
            };
            let has_new_limits = line.training_max.is_none()
                && !(self.trainee.is_as(&self.at_home) && self.interrupted.is_empty());
            let carries_over = swapped_out.is_some()
                || addition.is_some()
                || self.away.is_some()
                || has_new_limits;
            let step = self.lifter.next(&Question {
                exercise: ix,
                date,
                scheme,
                method: Method {
                    builds: phasing::builds(line, week.phase),
                    has_notches: notch.is_some() && !scheme.keeps_range,
                    carries_over,
                    stands_in: carries_over && is_in_place_of_another,
                    makeshift_reps,
                    rises_weekly_from: (is_ours_to_pace && scheme.range.is_range())
                        .then_some(week.week.start),
                    fresh_start,
                    extra_days_apart: self.programme.extra_days_apart(week.week.week),
                    had_stalled: self.had_stalled(ix, date),
                    lengthens: scheme::is_long(line) && slot.progresses(),
                    ..line.method(unit, description.unit.unwrap_or(unit))
                },
                track: Track(track, at),
                is_warmup: slot.kind.is_drill(),
                start: description.start,
                phase_start: week.working_from,
                adaptation: profile.adaptation(catalog, ix),
                strength: profile.strength,
            });
            let dose = Dose {
                as_reserve: line.rir.is_some() && step.dose.rpe.is_some(),
                tempo: line.tempo.or(step.dose.tempo),
                rest_seconds: scheme::rest_seconds(line, exercise, &scheme),
                ..step.dose
            };
            steps.push(Step { dose, ..step });
        }
        let is_notch = steps.iter().any(|step| step.is_notch);
        let is_mastered = steps.iter().any(|step| step.is_mastered);
        if let Some(wanted) = &one_off {
            steps = self.lifter.one_off(ix, steps, wanted);
        }
        let mut entries: Vec<AssignedExercise> = Vec::new();
        for Step { dose, reason, .. } in steps {
            let straight = Dose { sets: dose.sets - u32::from(dose.amrap), amrap: false, ..dose };
            let last = Dose { sets: u32::from(dose.amrap), ..dose };
            for dose in [straight, last].into_iter().filter(|dose| dose.sets > 0) {
                match entries.last_mut().filter(|it| Dose { sets: dose.sets, ..it.dose } == dose) {
                    Some(equal) => equal.dose.sets = (equal.dose.sets + dose.sets).min(30),
                    None => entries.push(AssignedExercise {
                        superset: slot.superset.as_ref().map(ToString::to_string),
                        reason: reason.clone(),
                        ..AssignedExercise::new(exercise.id.clone(), &exercise.name, dose)
                    }),
                }
            }
        }
        let is_new = slot.progresses() && self.lifter.days_since(ix, date).is_none();
        let is_working = slot.progresses() && week.phase.kind != PhaseKind::Deload;
        let how = if is_notch { notch } else { first_band(exercise).filter(|_| is_new) };
        let notes = [
            match swapped_out {
                Some(out) => Some(format!("In place of {}.", catalog[out].name)),
                None => self.why_another(written, ix),
            },
            slot.notes.clone(),
            how.map(str::to_owned),
            self.bridge(ix, is_mastered).filter(|_| is_working).map(str::to_owned),
            is_mastered.then(|| self.held_back(ix)).flatten(),
        ];
        entries[0].notes = sentences(notes.into_iter().flatten().collect());
        entries
    }
}

impl Programme {
    /// `trainee` with the equipment and the weights that this programme states.
    pub(super) fn fits<'a>(&'a self, trainee: Trainee<'a>) -> Trainee<'a> {
        let trainee = self.description().equips(trainee);
        Trainee {
            weights: self.weights.as_ref().or(trainee.weights),
            unit: trainee.unit.or(self.description().unit),
            ..trainee
        }
    }

    /// The same under the limits of `day`, and with the equipment of any trip that it is on.
    pub(super) fn fits_on<'a>(&'a self, trainee: Trainee<'a>, day: Date) -> Trainee<'a> {
        let trainee = self.fits(trainee).on(day);
        self.bends.trip_on(day).map_or(trainee, |trip| Trainee {
            equipment: Some(&trip.available),
            weights: trip.weights.as_ref(),
            ..trainee
        })
    }

    pub(super) fn lifter<'a>(&self, trainee: Trainee<'a>) -> Lifter<'a> {
        let (description, lifting) = (self.description(), trainee.lifting());
        let (catalog, filter) = (trainee.catalog, trainee.on(description.start).profile.filter());
        // A lift that must wait for a recovery, as after a birth, can't go back to its old max.
        let is_stale = |&ix: &Ix| filter.caps_effort() && filter.exclusion(catalog, ix).is_some();
        let max = |(id, &max): (&String, &f64)| {
            let ix = catalog.by_id(id).filter(|ix| !is_stale(ix))?;
            Some((ix, Weight::new(max, description.unit.unwrap_or(lifting.unit))))
        };
        Lifter::new(lifting, description.start, description.maxes.iter().filter_map(max))
            .in_weeks(self.written_weeks())
    }
}

fn sentences(notes: Vec<String>) -> Option<String> {
    (!notes.is_empty()).then(|| notes.join(" "))
}
