//! Changing a programme that is under way, and saying what that changed.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::assigned::AssignedWorkout;
use spotter_core::code::Code;
use spotter_core::fault::Faults;
use spotter_core::ids::UserId;
use spotter_core::limit::Days;
use spotter_core::programme::{Change, Changed, Outcome};
use spotter_core::warning::Warning;
use spotter_store::PlannedRow;

use super::ProgrammeSummary;
use super::amend::Amendment;
use super::create::distinct;
use super::diary::{Diary, Entry};
use super::training::Enrolment;
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// So many of the sessions that changed are listed.
const LISTED: usize = 6;

/// Changes the sessions of a programme that are to come or were missed, all or none. Each keeps its id.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangeProgramme {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// Default: their current one.
    pub programme_id: Option<String>,
    /// Made in this order.
    #[schemars(length(min = 1))]
    pub changes: Vec<Change>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ProgrammeChanges {
    pub athlete: UserId,
    pub programme: ProgrammeSummary,
    /// The first of the sessions that changed.
    pub sessions: Vec<ChangedSession>,
    /// How many more changed.
    pub more: usize,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ChangedSession {
    pub id: String,
    pub date: Date,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_from: Option<Date>,
    /// The names of the exercises that it no longer has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<String>,
    /// Each exercise that is new to it or has other sets, in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub now: Vec<String>,
}

impl Operation for ChangeProgramme {
    type Reply = ProgrammeChanges;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<ProgrammeChanges> {
        let athlete = context.owners_id(self.athlete.clone(), self.programme_id.as_deref()).await?;
        let (writer, reply) = context.amend(&athlete, |diary| self.make_in(context, diary)).await?;
        writer.commit().await?;
        Ok(reply)
    }
}

impl ChangeProgramme {
    fn make_in(&self, context: &Context, diary: &Diary) -> Result<(Amendment, ProgrammeChanges)> {
        let (old, today) = (diary.programme(self.programme_id.as_deref())?, diary.today);
        if !self.changes.iter().all(Change::is_circumstance) {
            diary.check_may_change(context, old)?;
        }
        match self.changes.iter().any(Change::may_take_up_missed) {
            true => old.check_has_not_stopped(today)?,
            false => old.check_is_running(today)?,
        }
        let kept = diary.kept(old);
        let Changed { programme, past, to_come, mut warnings } =
            old.course(&kept).changed(&self.changes, diary.trainee(), today).map_err(refusal)?;
        let is_same = (programme.description(), programme.bends())
            == (old.programme.description(), old.programme.bends());
        let new = Enrolment { programme, version: old.version + 1, ..old.clone() };
        let rows: Vec<PlannedRow> = to_come.into_iter().map(|it| new.row(it)).collect();
        let was = |row: &PlannedRow| diary.entries.iter().find(|it| it.row.id == row.id);
        let with_doses =
            self.changes.iter().any(|it| matches!(it, Change::Dose(_) | Change::Repeat(_)));
        let changed = rows.iter().filter_map(|row| difference(was(row), row, with_doses));
        let mut sessions: Vec<_> = changed.collect();
        let others = diary.entries.iter().filter(|it| it.programme() != Some(&old.id));
        let others: Vec<_> = others.map(|entry| &entry.row).collect();
        let moved =
            rows.iter().filter(|row| was(row).is_none_or(|it| it.date() != row.workout.date));
        let past: Vec<PlannedRow> = past.into_iter().map(|it| new.row(it)).collect();
        let all: Vec<_> = others.iter().copied().chain(&past).chain(&rows).collect();
        warnings.extend(moved.filter_map(|row| row_on_its_day(row, &all)).take(LISTED));
        warnings.extend(self.left_alone(diary, old).take(LISTED));
        let more = sessions.len().saturating_sub(LISTED);
        sessions.truncate(LISTED);
        let reply = ProgrammeChanges {
            athlete: diary.person.athlete.id.clone(),
            programme: new.summary(today),
            sessions,
            more,
            warnings: distinct(warnings),
        };
        let amendment = if is_same { Amendment::default() } else { diary.remade(new, past) };
        Ok((amendment, reply))
    }

    /// What else is planned for the days of a pause or a trip, which these changes don't touch.
    fn left_alone(&self, diary: &Diary, programme: &Enrolment) -> impl Iterator<Item = Warning> {
        let covers = |date| {
            self.changes.iter().any(|change| match change {
                Change::Pause(pause) => pause.covers(date),
                Change::Equipment(it) => {
                    Days { from: it.from, until: it.until }.includes(Days::only(date))
                }
                _ => false,
            })
        };
        let others = diary.entries.iter().filter(|it| it.programme() != Some(&programme.id));
        others.filter(move |it| it.status.is_to_come() && covers(it.date())).map(|it| {
            let message = format!(
                "workout {} on {} is not of this programme, and stays as it was",
                it.row.id,
                it.date()
            );
            Warning::new(Code::Overlap, message)
        })
    }
}

/// Says so if another of `all` is on the day of `row`.
pub(super) fn row_on_its_day(row: &PlannedRow, all: &[&PlannedRow]) -> Option<Warning> {
    let date = row.workout.date;
    let is_on = |it: &PlannedRow| match it.outcome {
        Outcome::Open => it.workout.date == date,
        outcome => outcome.done_on() == Some(date),
    };
    let other = all.iter().find(|it| it.id != row.id && is_on(it))?;
    let name = other.workout.name.as_deref().unwrap_or("a workout");
    Some(Warning::new(Code::Overlap, format!("{date} also has {name} ({})", other.id)))
}

fn refusal(faults: Faults) -> Error {
    let is_a_limit = faults.0.iter().all(|fault| fault.code == Code::RestrictedExercise);
    let kind = if is_a_limit { ErrorKind::CheckFailed } else { ErrorKind::BadInput };
    let error = Error::listing(kind, faults);
    Error { message: format!("nothing was changed: {}", error.message), ..error }
}

/// None if it is on the same day with the same exercises. Loads follow from much else, so they
/// count only `with_doses`.
fn difference(old: Option<&Entry>, new: &PlannedRow, with_doses: bool) -> Option<ChangedSession> {
    let before = old.map(|old| named_lines(&old.row.workout)).unwrap_or_default();
    let after = named_lines(&new.workout);
    let has = |lines: &[(&str, String)], name: &str| lines.iter().any(|(own, _)| *own == name);
    let gone = before.iter().filter(|(name, _)| !has(&after, name));
    let is_new = |it: &&(&str, String)| !has(&before, it.0) || with_doses && !before.contains(it);
    let session = ChangedSession {
        id: new.id.clone(),
        date: new.workout.date,
        moved_from: old.map(Entry::date).filter(|&date| date != new.workout.date),
        without: gone.map(|(name, _)| (*name).to_owned()).collect(),
        now: after.iter().filter(is_new).map(|(_, line)| line.clone()).collect(),
    };
    (session.moved_from.is_some() || !session.without.is_empty() || !session.now.is_empty())
        .then_some(session)
}

/// Each exercise's name and its sets in words, without the sets that lead up to a lift.
fn named_lines(workout: &AssignedWorkout) -> Vec<(&str, String)> {
    let blocks = workout.blocks.iter().filter(|block| !block.is_ramp_up());
    let lines = blocks.flat_map(|block| block.runs().map(move |run| (block, run)));
    lines.map(|(block, run)| (run[0].name.as_str(), block.line(run))).collect()
}
