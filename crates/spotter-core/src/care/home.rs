//! The home programme: a signed plan, stepped up and down by the patient's own log.
//!
//! Nothing of it is stored but the log. Each exercise has a list of steps, made from what was
//! signed, and the days are gone through in order to find where it stands. Each later version of
//! the plan takes over on the day that it was signed.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::range::{amount, is_no_harder, is_timed};
use super::{CARE_PLAN_NAME, Prescribed, Report, Thresholds, report};
use crate::assigned::AssignedWorkout;
use crate::code::Code;
use crate::dose::Dose;
use crate::fault::{Fault, Faults};
use crate::fields::Fields;
use crate::history::{History, LoggedSet};
use crate::ids::ExerciseId;
use crate::rehab::{Flags, Language};
use crate::vocabulary;

/// A bad morning within this many days of a session that hurt is the same flare.
const SAME_FLARE_DAYS: i32 = 1;

vocabulary! {
    /// Pain and stiffness on waking, beside what is usual for them.
    Morning as "morning" { Usual = "usual", Worse = "worse" }
}

/// What a patient says of one day. Pain and effort are out of 10, for the exercises as a whole.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DayReport {
    pub morning: Option<Morning>,
    pub pain: Option<u8>,
    pub effort: Option<u8>,
    /// New since the last report.
    pub swelling: bool,
    /// Since the last report.
    pub fell: bool,
    pub red_flags: Flags,
}

impl DayReport {
    /// It may name only the flags that `plan` asks about.
    pub fn check(&self, plan: &Report) -> Result<(), Faults> {
        let mut fields = Fields::default();
        fields.number("pain", self.pain, 0.0..=10.0);
        fields.number("effort", self.effort, 0.0..=10.0);
        let known = || plan.signs.iter().map(|sign| sign.id.as_str());
        if let Some(flag) = self.red_flags.iter().find(|id| known().all(|it| it != *id)) {
            fields.0.push(Fault::unknown(Code::UnknownRedFlag, flag, known()).at("red_flags"));
        }
        fields.or(())
    }

    /// This, with what it leaves out taken from `earlier`. A fall or a flag is never taken back.
    #[must_use]
    pub fn over(self, earlier: &Self) -> Self {
        Self {
            morning: self.morning.or(earlier.morning),
            pain: self.pain.or(earlier.pain),
            effort: self.effort.or(earlier.effort),
            swelling: self.swelling || earlier.swelling && self.morning.is_none(),
            fell: self.fell || earlier.fell,
            red_flags: earlier.red_flags.with(&self.red_flags),
        }
    }

    fn is_flaring(&self) -> bool {
        self.morning == Some(Morning::Worse) || self.swelling
    }
}

vocabulary! {
    Direction as "direction" { Up = "up", Down = "down" }
}

/// A step that the log called for. One down is listed even if nothing could go lower.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "HomeMove")]
pub struct Move {
    pub day: Date,
    pub direction: Direction,
    /// Those of the signed plan that moved.
    pub exercises: Vec<ExerciseId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "HomeDay")]
pub struct DayDone {
    pub day: Date,
    pub sets: usize,
    pub sets_done: usize,
    /// The worst of the day's report and its sets.
    pub pain: Option<u8>,
    pub report: Option<DayReport>,
}

vocabulary! {
    /// The most pressing first.
    AlertKind as "alert" {
        RedFlag = "red_flag", Fall = "fall", SteppedDown = "stepped_down", Paused = "paused",
        Idle = "idle", AwaitsSigning = "awaits_signing", ReviewDue = "review_due",
    }
}

/// Why a patient is on the clinician's list.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "ClinicAlert")]
pub struct Alert {
    pub kind: AlertKind,
    /// When it happened, or since when it has been so.
    pub day: Date,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "HomeProgramme")]
pub struct Home {
    /// What to do on the day asked for.
    pub exercises: Vec<Prescribed>,
    pub moves: Vec<Move>,
    /// Each with a set or a report, oldest first.
    pub days: Vec<DayDone>,
    pub alerts: Vec<Alert>,
}

/// Where one exercise stands.
struct Track<'a> {
    signed: &'a ExerciseId,
    steps: Vec<(&'a Prescribed, Dose)>,
    /// The step that was signed.
    start: usize,
    at: usize,
    easy_sessions: u8,
}

struct Walk<'a> {
    /// Those that have not taken over yet.
    versions: &'a [(Report, Date)],
    tracks: Vec<Track<'a>>,
    thresholds: Thresholds,
    /// Steps down since the last session that called for none.
    downs: u8,
    /// The day of the last session, if its pain stepped everything down.
    hurt_on: Option<Date>,
    home: Home,
}

impl Home {
    /// As it stands on `day`, for the signed `versions` of a plan, each with its first day.
    ///
    /// That day's morning counts, and its sets don't, so no target moves as they come in. An
    /// exercise that `is_barred` is paused, and no step leads to one.
    pub fn on(
        day: Date,
        versions: &[(Report, Date)],
        history: &History,
        reports: &BTreeMap<Date, DayReport>,
        is_barred: impl Fn(&ExerciseId) -> bool,
    ) -> Self {
        let since = versions.first().map_or(day, |(_, since)| *since);
        let (exercises, moves, days, alerts) = Default::default();
        let home = Self { exercises, moves, days, alerts };
        let (tracks, thresholds) = (Vec::new(), Thresholds::default());
        let mut walk = Walk { versions, tracks, thresholds, downs: 0, hurt_on: None, home };
        let logs =
            history.logs().filter_map(|log| Some((log.key.care_day()?, &log.workout.sets[..])));
        let mut days: BTreeMap<Date, &[LoggedSet]> =
            reports.keys().map(|&day| (day, &[][..])).collect();
        days.extend(logs);
        let mut standing = None;
        for (&each, sets) in days.iter().filter(|(each, _)| (since..=day).contains(each)) {
            walk.take_up_versions(each, &is_barred);
            walk.wake(each, reports.get(&each));
            standing = (each == day).then(|| walk.work());
            walk.train(each, sets, reports.get(&each));
        }
        walk.take_up_versions(day.max(since), &is_barred);
        walk.home.exercises = standing.unwrap_or_else(|| walk.work());
        walk.home
    }

    /// Adds the alerts that time alone brings, and drops those that were `followed_up`.
    pub fn watch(
        &mut self,
        (plan, since): (&Report, Date),
        followed_up: Option<Date>,
        today: Date,
    ) {
        self.alerts.retain(|alert| Some(alert.day) > followed_up);
        let last = self.days.iter().rfind(|day| day.sets_done > 0).map_or(since, |it| it.day);
        let quiet_from = followed_up.map_or(last, |day| day.max(last));
        if quiet_from.saturating_add(i32::from(plan.thresholds.idle_days).days()) <= today {
            self.alerts.push(Alert { kind: AlertKind::Idle, day: last });
        }
        let due = plan.review_on.filter(|&day| day <= today);
        self.alerts.extend(due.map(|day| Alert { kind: AlertKind::ReviewDue, day }));
        self.alerts.reverse();
        self.alerts.sort_by_key(|alert| alert.kind);
        self.alerts.dedup_by_key(|alert| alert.kind);
    }

    /// One day's work on several plans. An exercise that two of them share is done once.
    pub fn workout<'a>(
        date: Date,
        plans: impl IntoIterator<Item = (&'a Report, &'a Self)>,
        language: Language,
    ) -> AssignedWorkout {
        let (mut seen, mut blocks) = (Vec::new(), Vec::new());
        for (plan, home) in plans {
            let fresh = home.exercises.iter().filter(|it| !seen.contains(&&it.exercise_id));
            blocks.push(report::block(Some(plan.title.get(language).to_owned()), fresh, language));
            seen.extend(home.exercises.iter().map(|it| &it.exercise_id));
        }
        let name = match &mut blocks[..] {
            [only] => only.name.take(),
            _ => Some(
                if language == Language::English { CARE_PLAN_NAME } else { "家居運動" }.to_owned(),
            ),
        };
        AssignedWorkout { date, name, goal: None, notes: None, blocks }
    }
}

impl<'a> Track<'a> {
    fn new(work: &'a Prescribed, is_barred: impl Fn(&ExerciseId) -> bool) -> Self {
        let (mut steps, start) = work.steps();
        let at = steps[..start].iter().filter(|(it, _)| !is_barred(&it.exercise_id)).count();
        steps.retain(|(it, _)| !is_barred(&it.exercise_id));
        Self { signed: &work.exercise_id, steps, start: at, at, easy_sessions: 0 }
    }

    /// The `earlier` version's track of this exercise, or else one that stands on a rung of it.
    fn forerunner<'e>(&self, earlier: &'e [Self]) -> Option<&'e Self> {
        let is_on_a_rung = |old: &&Self| self.doses().any(|(id, _)| id == old.id());
        let same = earlier.iter().find(|old| old.signed == self.signed);
        same.or_else(|| earlier.iter().find(is_on_a_rung))
    }

    /// With the same steps it stands where `old` did. With others it starts as signed, unless
    /// `old` had stepped down: then it goes no higher than that.
    fn carry_on(&mut self, old: &Self) {
        if self.start == old.start && self.doses().eq(old.doses()) {
            (self.at, self.easy_sessions) = (old.at, old.easy_sessions);
        } else if old.at < old.start {
            let (id, stood) = (old.id(), old.steps[old.at].1);
            let fits = |(work, dose): &(&Prescribed, Dose)| {
                work.exercise_id == *id && is_no_harder(dose, &stood)
            };
            let lowest = self.steps.iter().position(|(work, _)| work.exercise_id == *id);
            self.at = self.steps.iter().rposition(fits).or(lowest).unwrap_or(0).min(self.start);
        }
    }

    fn doses(&self) -> impl Iterator<Item = (&ExerciseId, &Dose)> {
        self.steps.iter().map(|(work, dose)| (&work.exercise_id, dose))
    }

    fn id(&self) -> &'a ExerciseId {
        &self.steps[self.at].0.exercise_id
    }

    fn step_down(&mut self) -> Option<ExerciseId> {
        self.easy_sessions = 0;
        self.at = self.at.checked_sub(1)?;
        Some(self.signed.clone())
    }

    /// Whether `sets` have all that was asked.
    fn is_met_by(&self, sets: &[&LoggedSet]) -> bool {
        let dose = &self.steps[self.at].1;
        let is_whole = |set: &&&LoggedSet| {
            let done = if is_timed(dose) { set.seconds } else { set.reps.map(f64::from) };
            let kg = |weight: Option<crate::dose::Weight>| weight.map_or(0.0, |it| it.kg());
            done >= Some(amount(dose).into()) && kg(set.weight) >= kg(dose.load) * 0.95
        };
        sets.iter().filter(is_whole).count() >= dose.sets as usize
    }
}

impl Walk<'_> {
    /// Goes on to each version that has begun by `day`.
    fn take_up_versions(&mut self, day: Date, is_barred: impl Fn(&ExerciseId) -> bool) {
        let begun = self.versions.iter().take_while(|(_, since)| *since <= day).count();
        let (begun, later) = self.versions.split_at(begun);
        self.versions = later;
        for (plan, _) in begun {
            let earlier = std::mem::take(&mut self.tracks);
            // A new exercise starts as far down as any that it may have replaced.
            let gone = earlier.iter().filter(|old| !plan.has(old.signed));
            let steps_down = gone.map(|old| old.start.saturating_sub(old.at)).max().unwrap_or(0);
            for work in plan.final_prescription.iter().filter(|it| !is_barred(&it.exercise_id)) {
                let mut track = Track::new(work, &is_barred);
                match track.forerunner(&earlier) {
                    Some(old) => track.carry_on(old),
                    None => track.at = track.start.saturating_sub(steps_down),
                }
                self.tracks.push(track);
            }
            self.thresholds = plan.thresholds;
        }
    }

    fn work(&self) -> Vec<Prescribed> {
        let now = |track: &Track| {
            let (work, dose) = track.steps[track.at];
            // The patient reads this, and a reason for overruling is written for clinicians.
            Prescribed { dose, range: None, overruled: None, ..work.clone() }
        };
        self.tracks.iter().map(now).collect()
    }

    fn wake(&mut self, day: Date, report: Option<&DayReport>) {
        let Some(report) = report else { return };
        for (kind, is_so) in
            [(AlertKind::Fall, report.fell), (AlertKind::RedFlag, !report.red_flags.is_empty())]
        {
            self.home.alerts.extend(is_so.then_some(Alert { kind, day }));
        }
        let is_known =
            self.hurt_on.take().is_some_and(|hurt| (day - hurt).get_days() <= SAME_FLARE_DAYS);
        if report.is_flaring() && !is_known {
            let moved = self.tracks.iter_mut().filter_map(Track::step_down).collect();
            self.note_down(day, moved);
        }
    }

    fn train(&mut self, day: Date, sets: &[LoggedSet], report: Option<&DayReport>) {
        let (limits, said) = (self.thresholds, report.cloned().unwrap_or_default());
        let mut done =
            DayDone { day, sets: 0, sets_done: 0, pain: said.pain, report: report.cloned() };
        let (mut ups, mut downs, mut has_hurt, mut has_climbed) =
            (Vec::new(), Vec::new(), false, false);
        for track in &mut self.tracks {
            let own: Vec<_> = sets.iter().filter(|set| set.exercise_id == *track.id()).collect();
            let asked = track.steps[track.at].1.sets as usize;
            (done.sets, done.sets_done) =
                (done.sets + asked, done.sets_done + own.len().min(asked));
            let pain = own.iter().filter_map(|set| set.pain).max().max(said.pain);
            let effort = own
                .iter()
                .filter_map(|set| set.rpe)
                .chain(said.effort.map(f64::from))
                .reduce(f64::max);
            done.pain = done.pain.max(pain);
            let is_easy = track.is_met_by(&own)
                && pain.is_some_and(|pain| pain <= limits.easy_pain)
                && effort.is_some_and(|effort| effort <= limits.easy_effort.into())
                && said.morning == Some(Morning::Usual)
                && !(said.swelling || said.fell || !said.red_flags.is_empty());
            if pain > Some(limits.most_pain) {
                has_hurt = true;
                downs.extend(track.step_down());
            } else if is_easy {
                track.easy_sessions = track.easy_sessions.saturating_add(1);
                let Some((next, _)) = track.steps.get(track.at + 1) else { continue };
                // One new exercise at a time, so that a flare shows its cause.
                let climbs = next.exercise_id != *track.id();
                if track.easy_sessions >= limits.easy_sessions && !(climbs && has_climbed) {
                    (track.at, track.easy_sessions, has_climbed) =
                        (track.at + 1, 0, has_climbed || climbs);
                    ups.push(track.signed.clone());
                }
            } else if !own.is_empty() || said.fell || said.is_flaring() {
                track.easy_sessions = 0;
            }
        }
        if !ups.is_empty() {
            self.home.moves.push(Move { day, direction: Direction::Up, exercises: ups });
        }
        if has_hurt {
            self.hurt_on = Some(day);
            self.note_down(day, downs);
        } else if done.sets_done > 0 && said.pain.is_some() && !said.is_flaring() {
            self.downs = 0;
        }
        self.home.days.extend((done.sets_done > 0 || report.is_some()).then_some(done));
    }

    fn note_down(&mut self, day: Date, exercises: Vec<ExerciseId>) {
        self.home.moves.push(Move { day, direction: Direction::Down, exercises });
        self.downs = self.downs.saturating_add(1);
        let is_run = self.downs >= self.thresholds.downs;
        self.home.alerts.extend(is_run.then_some(Alert { kind: AlertKind::SteppedDown, day }));
    }
}
