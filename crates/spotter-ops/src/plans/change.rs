//! Changing a programme that is under way, and saying what that changed.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::assigned::AssignedWorkout;
use spotter_core::code::Code;
use spotter_core::fault::Faults;
use spotter_core::ids::UserId;
use spotter_core::limit::Days;
use spotter_core::programme::{Change, Changed, holders};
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
/// A programme that ran out no more than this many days ago may still hold a change's dates.
const RAN_OUT_DAYS: i32 = 7;

/// Changes the sessions of a programme that are to come or were missed, all or none. Each keeps its id.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangeProgramme {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// Default: those that hold a change's dates, or else their current one.
    pub programme_id: Option<String>,
    /// Made in this order.
    #[schemars(length(min = 1))]
    pub changes: Vec<Change>,
}

/// Makes each change in the programmes that hold its dates, or else in the current one. All are made or none.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangeTraining {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// Made in this order.
    #[schemars(length(min = 1))]
    pub changes: Vec<Change>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ProgrammeChanges {
    pub athlete: UserId,
    pub programme: ProgrammeSummary,
    /// Any other programmes that the changes were for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<ProgrammeSummary>,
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

impl Operation for ChangeTraining {
    type Reply = ProgrammeChanges;
    const ROLES: &'static [Role] = ChangeProgramme::ROLES;
    const LANE: Option<Lane> = ChangeProgramme::LANE;

    async fn perform(self, context: &Context) -> Result<ProgrammeChanges> {
        let Self { athlete, changes } = self;
        ChangeProgramme { athlete, programme_id: None, changes }.perform(context).await
    }
}

impl ChangeProgramme {
    fn make_in(&self, context: &Context, diary: &Diary) -> Result<(Amendment, ProgrammeChanges)> {
        let (mut amendment, mut warnings, mut summaries) = (Amendment::default(), vec![], vec![]);
        let (mut rows, mut sessions) = (Vec::new(), Vec::new());
        let with_doses =
            self.changes.iter().any(|it| matches!(it, Change::Dose(_) | Change::Repeat(_)));
        let was = |row: &PlannedRow| diary.entries.iter().find(|it| it.row.id == row.id);
        for (old, changed) in self.changed(context, diary)? {
            let Changed { programme, past, to_come, warnings: its_own } = changed;
            let is_same = (programme.description(), programme.bends())
                == (old.programme.description(), old.programme.bends());
            let new = Enrolment { programme, version: old.version + 1, ..old.clone() };
            let [past, to_come] =
                [past, to_come].map(|all| Vec::from_iter(all.into_iter().map(|it| new.row(it))));
            sessions.extend(to_come.iter().filter_map(|row| difference(was(row), row, with_doses)));
            rows.extend(past.iter().cloned().chain(to_come));
            warnings.extend(its_own);
            summaries.push(new.summary(diary.today));
            if !is_same {
                diary.remake(&mut amendment, new, past);
            }
        }
        let changed = Vec::from_iter(summaries.iter().map(|it| it.id.as_str()));
        warnings.extend(diary.clashes(&changed, &rows));
        if self.changes.iter().any(|it| matches!(it, Change::Move(_) | Change::Weekdays(_))) {
            warnings.extend(diary.back_to_back(&changed, &rows));
        }
        warnings.extend(self.left_alone(diary, &changed).take(LISTED));
        sessions.sort_by_key(|it| it.date);
        let more = sessions.len().saturating_sub(LISTED);
        sessions.truncate(LISTED);
        let reply = ProgrammeChanges {
            athlete: diary.person.athlete.id.clone(),
            programme: summaries.remove(0),
            also: summaries,
            sessions,
            more,
            warnings: distinct(warnings),
        };
        Ok((amendment, reply))
    }

    /// Each programme that a change was for, with the changes made. There is at least one.
    fn changed<'a>(
        &self,
        context: &Context,
        diary: &'a Diary,
    ) -> Result<Vec<(&'a Enrolment, Changed)>> {
        let (first, today) = (diary.programme(self.programme_id.as_deref())?, diary.today);
        let lately = today.saturating_sub(RAN_OUT_DAYS.days());
        let others = diary.programmes.iter().filter(|it| {
            self.programme_id.is_none()
                && it.id != first.id
                && !it.has_stopped(today)
                && it.last_day() >= lately
        });
        let all = Vec::from_iter([first].into_iter().chain(others));
        let kept = Vec::from_iter(all.iter().map(|it| diary.kept(it)));
        let mut reworks = Vec::new();
        for (enrolment, kept) in all.iter().zip(&kept) {
            reworks.push(enrolment.course(kept).rework(diary.trainee(), today).map_err(refusal)?);
        }
        Change::check_count(&self.changes).map_err(|fault| refusal(fault.into()))?;
        let may_revive = self.changes.iter().any(|it| it.may_take_up_missed(today));
        let mut touched = BTreeSet::new();
        for (at, change) in self.changes.iter().enumerate() {
            for holder in holders(&reworks, change) {
                if !change.is_circumstance() {
                    diary.check_may_change(context, all[holder])?;
                }
                match may_revive {
                    true => all[holder].check_has_not_stopped(today)?,
                    false => all[holder].check_is_running(today)?,
                }
                reworks[holder].make(at, change).map_err(refusal)?;
                touched.insert(holder);
            }
        }
        let each = all.into_iter().zip(reworks).enumerate().filter(|(at, _)| touched.contains(at));
        Ok(each.map(|(_, (old, rework))| (old, rework.finish())).collect())
    }

    /// What else is planned for the days of a pause or a trip, which these changes don't touch.
    fn left_alone(&self, diary: &Diary, changed: &[&str]) -> impl Iterator<Item = Warning> {
        let covers = |date| {
            self.changes.iter().any(|change| match change {
                Change::Pause(pause) => pause.covers(date),
                Change::Equipment(it) => {
                    Days { from: it.from, until: it.until }.includes(Days::only(date))
                }
                _ => false,
            })
        };
        let others = diary
            .entries
            .iter()
            .filter(|it| it.programme().is_none_or(|id| !changed.contains(&id)));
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
