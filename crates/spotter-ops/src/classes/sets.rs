//! Logging a client's sets in a class.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::caps::Cap;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::history::{LogKey, LoggedSet, LoggedWorkout, SetDone, SetSource};
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::programme::is_future;
use spotter_core::session::{SessionId, TrainingSession};
use spotter_store::Reader;

use super::{ClassWorkout, LoadedClass, ShowClassWorkout};
use crate::{Context, Lane, Operation, Result, Role};

const SETS: Cap = Cap::new(20, "sets of one exercise");

/// Records a client's sets of one exercise, in place of any recorded for it in this class.
///
/// A set keeps the RPE, pain, heart rate and notes that it had, unless others are given.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LogClassSets {
    pub session_id: SessionId,
    pub athlete: UserId,
    pub exercise: ExerciseId,
    pub sets: Vec<SetDone>,
}

impl Operation for LogClassSets {
    type Reply = ClassWorkout;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<ClassWorkout> {
        SETS.check(self.sets.len()).map_err(|fault| fault.at("sets"))?;
        let mut faults = Faults::default();
        for (at, set) in self.sets.iter().enumerate() {
            faults.keep(set.check().map_err(|faults| faults.at(format!("sets[{at}]"))));
        }
        faults.or(())?;
        let name = known_name(context, &self.exercise).await?;
        let catalog = context.catalog_of(&self.athlete).await?;
        let stored = LoadedClass::read(context, &mut context.read(), &self.session_id).await?;
        let athlete = &stored.place_for(context, &self.athlete)?.athlete;
        let bare = self.sets.iter().find(|set| set.weight.is_some() && set.unit.is_none());
        let unit = context.unit_for(athlete, bare.unwrap_or(&SetDone::default())).await?;

        let (mut writer, key) = (context.write().await?, log_key(&stored.session));
        let earlier = writer.logged_workout(&self.athlete, &key).await?;
        let mut workout =
            log_of(context, &mut writer, &self.session_id, &self.athlete, earlier).await?;
        // A class workout lists working sets alone, so no request speaks of the warm-up sets.
        let is_own = |set: &LoggedSet| set.is_working() && set.is_of(&self.exercise, &catalog);
        let place = workout.sets.iter().position(is_own).unwrap_or(workout.sets.len());
        let before: Vec<_> = workout.sets.extract_if(.., |set| is_own(set)).collect();
        let blank = LoggedSet::new(SetSource::Class, self.exercise.clone(), &name);
        let sets = self.sets.iter().enumerate().map(|(at, set)| {
            let old = before.get(at).unwrap_or(&blank);
            let SetDone { rpe, pain, heart_rate, notes, .. } = old.into();
            set.clone()
                .or(SetDone { rpe, pain, heart_rate, notes, ..SetDone::default() })
                .written_on(old, unit)
        });
        workout.sets.splice(place..place, sets);
        if workout.sets.is_empty() {
            writer.remove_logged_workout(&self.athlete, &key).await?;
        } else {
            writer.save_logged_workouts(&self.athlete, &[(key, workout)]).await?;
        }
        writer.commit().await?;
        ShowClassWorkout { session_id: self.session_id, athlete: self.athlete }
            .perform(context)
            .await
    }
}

/// The athlete's `earlier` log of a class or a new one, with the class's name and day.
pub(crate) async fn log_of(
    context: &Context,
    reader: &mut Reader,
    class: &SessionId,
    athlete: &UserId,
    earlier: Option<LoggedWorkout>,
) -> Result<LoggedWorkout> {
    let stored = LoadedClass::read(context, reader, class).await?;
    stored.place_for(context, athlete)?;
    let (session, today) = (&stored.session, context.today());
    // Sets can't have been done on a day that is still to come.
    let day = Some(session.date).filter(|&day| !is_future(day, today));
    let day = day.or(earlier.as_ref().map(LoggedWorkout::date)).unwrap_or(today);
    let time = earlier.as_ref().map(|log| log.started.time()).or(session.time);
    let (started, title) = (day.to_datetime(time.unwrap_or_default()), Some(session.name.clone()));
    Ok(LoggedWorkout { started, title, ..earlier.unwrap_or_else(|| LoggedWorkout::new(started)) })
}

/// Any exercise will do, not only the plan's: what was done stays true after a swap.
pub(super) async fn known_name(context: &Context, id: &ExerciseId) -> Result<String> {
    let name = context.catalog().await?.get(id.as_str()).map(|exercise| exercise.name.clone());
    Ok(name.ok_or_else(|| Fault::unknown(Code::UnknownExercise, id.as_str(), []).at("exercise"))?)
}

pub(super) fn log_key(session: &TrainingSession) -> LogKey {
    LogKey::of_class(session.id.as_str())
}
