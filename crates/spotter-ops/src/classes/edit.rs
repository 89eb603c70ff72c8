//! Changing a class: read it, plan with no lock held, and write if nothing has moved meanwhile.

use std::sync::Arc;

use spotter_core::athlete::Athlete;
use spotter_core::catalog::Catalog;
use spotter_core::code::Code;
use spotter_core::group::Meter;
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::session::{Lineup, PlanInForce, SessionId, Step, shares_of};
use spotter_store::{Depth, Writer};

use super::planned::Planned;
use super::progress::save_finished_rounds;
use super::{LoadedClass, no_plan, unknown_class};
use crate::group::{Backgrounds, Timings};
use crate::{Clock, Context, Error, ErrorKind, Result};

/// A try is lost only to another change that was stored, so few are needed even in a rush.
pub(super) const MOST_TRIES: usize = 6;

/// A change by a member of staff. It is applied again, to a fresh [`Edit`], if it loses a race.
pub(super) trait Revision: Sync {
    fn apply(&self, context: &Context, edit: &mut Edit) -> impl Future<Output = Result<()>> + Send;
}

/// A class in memory, and what is to be written of it.
pub(super) struct Edit {
    pub stored: LoadedClass,
    pub lineup: Lineup,
    pub dislikes: Vec<(String, String)>,
    /// Those who were put on `stored.roster`.
    pub joining: Vec<UserId>,
    /// Those who were taken off it.
    pub leaving: Vec<UserId>,
    /// Whose check-in was changed there.
    pub answered: Option<UserId>,
    /// Records whose limits this edit has changed.
    pub athletes_to_save: Vec<Athlete>,
    /// Whether it would overwrite, drop or miss a check-in that came in after the read.
    pub bears_on_check_ins: bool,
    pub swapped_out: Option<ExerciseId>,
    /// What an undo took back.
    pub undone: Option<String>,
    pub timings: Timings,
    /// Whether the plan differs from the stored one.
    pub is_replanned: bool,
    catalog: Arc<Catalog>,
    backgrounds: Backgrounds,
    /// The versions of the class, its athletes and the catalogue, from before any was read.
    pulse: String,
    clock: Clock,
    meter: Meter,
}

/// Makes `revision` to an unfinished class, unless it has moved on from the version `read_at`.
pub(super) async fn revise(
    context: &Context,
    id: &SessionId,
    read_at: Option<u32>,
    revision: &impl Revision,
) -> Result<Edit> {
    for tries_left in (0..MOST_TRIES).rev() {
        let mut edit = Edit::begin(context, id).await?;
        edit.stored.check_open_at(read_at)?;
        edit.recall(context).await?;
        revision.apply(context, &mut edit).await?;
        let mut writer = context.write().await?;
        if edit.holds(&mut writer).await?
            || (tries_left == 0 && edit.overtakes(&mut writer).await?)
        {
            edit.stored.session.note_edit(context.now());
            edit.write(writer).await?;
            return Ok(edit);
        }
    }
    Err(conflict())
}

pub(super) fn conflict() -> Error {
    let message = "somebody else has just changed this class; look at it and try again";
    Error::new(ErrorKind::Conflict, Code::Conflict, message)
}

impl Edit {
    pub async fn begin(context: &Context, id: &SessionId) -> Result<Self> {
        let mut reader = context.read();
        let pulse = reader.class_pulse(id).await?.ok_or_else(|| unknown_class(id))?;
        let (stored, lineup) = LoadedClass::with_lineup(context, &mut reader, id, None).await?;
        Ok(Self {
            stored,
            lineup,
            dislikes: reader.dislikes(id).await?,
            joining: Vec::new(),
            leaving: Vec::new(),
            answered: None,
            athletes_to_save: Vec::new(),
            bears_on_check_ins: false,
            swapped_out: None,
            undone: None,
            timings: Timings::default(),
            is_replanned: false,
            catalog: context.newest_catalog().await?,
            backgrounds: Backgrounds::default(),
            pulse,
            clock: context.clock,
            meter: context.meter.clone(),
        })
    }

    /// Reads the members' training, if there is a plan. Another roster or date calls for it again.
    pub async fn recall(&mut self, context: &Context) -> Result<()> {
        if self.stored.session.plan.is_some() {
            self.backgrounds =
                self.stored.backgrounds(context, &self.catalog, Depth::Planning).await?;
        }
        Ok(())
    }

    /// The plan in force, for the class with this edit's changes so far.
    pub fn planned(&self) -> Result<Planned> {
        self.stored.session.plan.as_ref().ok_or_else(no_plan)?;
        let mut planned = Planned::load(
            &self.stored,
            &self.lineup,
            &self.dislikes,
            &self.backgrounds,
            &self.catalog,
        )?;
        planned.class.meter = self.meter.clone();
        Ok(planned)
    }

    /// Puts `planned` in place of the plan in force. Only a draft that verifies is kept.
    pub fn amend(&mut self, planned: &Planned) -> Result<()> {
        let (plan, LoadedClass { session, roster, .. }) = (planned.verified()?, &mut self.stored);
        let (class, before) = (&planned.class, &self.lineup.shares);
        let shares = shares_of(class, &plan, session, roster, before, &planned.changes);
        let old = session.plan.take().ok_or_else(no_plan)?;
        let new =
            PlanInForce { objective: plan.objective, value_terms: plan.value_terms, ..old.clone() };
        self.is_replanned |= shares != *before || new != old;
        (self.lineup.shares, session.plan) = (shares, Some(new));
        self.timings = planned.watch.stop();
        Ok(())
    }

    /// Keeps `planned` as a `step` that can be undone, made for `subjects`.
    pub fn advance(&mut self, planned: &Planned, step: Step, subjects: &[UserId]) -> Result<()> {
        self.stored.session.plan.as_mut().ok_or_else(no_plan)?.push(step);
        self.move_to(planned, subjects)
    }

    /// Keeps `planned` under the number that the plan in force has just been given.
    pub fn move_to(&mut self, planned: &Planned, subjects: &[UserId]) -> Result<()> {
        self.lineup.shares.iter_mut().for_each(|share| share.changes.clear());
        self.amend(planned)?;
        for share in &mut self.lineup.shares {
            share.is_subject = subjects.contains(&share.athlete);
        }
        self.is_replanned = true;
        Ok(())
    }

    /// Fits any plan to a changed roster, room or request.
    ///
    /// With no `step` the change can't be undone, and so neither can what came before it.
    pub fn refit(&mut self, step: Option<Step>) -> Result<()> {
        if self.stored.check_anybody_can_train().is_err() && !self.stored.session.has_begun() {
            self.drop_plan();
        }
        if self.stored.session.plan.is_none() {
            return Ok(());
        }
        let mut planned = self.planned()?;
        planned.refit();
        match step {
            Some(step) => self.advance(&planned, step, &self.joining.clone()),
            None => {
                self.stored.session.forget_steps();
                self.move_to(&planned, &[])
            }
        }
    }

    /// Brings any plan up to date with the people and the catalogue, moving only what it must.
    pub fn mend(&mut self) -> Result<()> {
        if self.stored.session.plan.is_none() {
            return Ok(());
        }
        let mut planned = self.planned()?;
        planned.mend();
        self.amend(&planned)
    }

    /// Whether the catalogue has every exercise of the plan in force.
    pub fn knows_every_pick(&self) -> bool {
        let mut items = self.lineup.shares.iter().flat_map(|share| &share.items);
        items.all(|item| self.catalog.by_id(item.exercise.exercise_id.as_str()).is_some())
    }

    pub fn drop_plan(&mut self) {
        self.is_replanned |= self.stored.session.plan.take().is_some();
        self.lineup.shares.clear();
    }

    /// Whether all that was read is still so.
    pub async fn holds(&self, writer: &mut Writer) -> Result<bool> {
        let pulse = writer.class_pulse(&self.stored.session.id).await?;
        let joining = writer.athletes_with(&self.joining).await?;
        let as_read = joining.iter().filter(|&now| {
            self.stored.place(&now.id).is_ok_and(|place| place.athlete.version == now.version)
        });
        let is_unchanged = pulse.as_ref() == Some(&self.pulse) && !self.has_outlasted_its_lap();
        Ok(is_unchanged && as_read.count() == self.joining.len())
    }

    /// A lap that ended meanwhile is a record of the plan as it was, which this edit would alter.
    fn has_outlasted_its_lap(&self) -> bool {
        self.stored.session.lap_end().is_some_and(|end| end <= self.clock.now())
    }

    /// Lets a coach past a steady stream of check-ins, if no other coach has changed the class.
    ///
    /// The follow-up then mends the plan for whatever they said.
    async fn overtakes(&self, writer: &mut Writer) -> Result<bool> {
        let LoadedClass { session, roster, .. } = &self.stored;
        let stored = writer.class(&session.id).await?.map(|it| it.at(self.clock.now()));
        let is_unedited = stored.is_some_and(|it| it.version == session.version);
        writer.note_changed(roster.iter().map(|place| place.athlete.id.clone()));
        Ok(is_unedited && !self.bears_on_check_ins)
    }

    pub async fn write(&self, mut writer: Writer) -> Result<()> {
        let session = &self.stored.session;
        for mut athlete in self.athletes_to_save.clone() {
            writer.save_athlete(&mut athlete).await?;
        }
        writer.add_places(&session.id, &self.joining).await?;
        for athlete in &self.leaving {
            writer.remove_place(&session.id, athlete).await?;
        }
        if let Some(athlete) = &self.answered
            && let Some(said) = &self.stored.place(athlete)?.check_in
        {
            writer.save_check_in(&session.id, athlete, said).await?;
        }
        if let Some(exercise) = &self.swapped_out {
            writer.count_swap(&session.id, exercise).await?;
        }
        match &session.plan {
            _ if !self.is_replanned => {}
            Some(plan) => writer.save_shares(&session.id, plan, &self.lineup.shares).await?,
            None => writer.remove_shares(&session.id).await?,
        }
        save_finished_rounds(&mut writer, session, &self.lineup).await?;
        writer.save_class(session).await?;
        Ok(writer.commit().await?)
    }
}
