//! A whole workout for today, which is suggested and not stored.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use spotter_core::assigned::AssignedWorkout;
use spotter_core::catalog::{Equipment, Muscle};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::programme::{Change, Kit, Today, Workout};
use spotter_core::vocab::Set;

use super::diary::{Diary, Entry};
use super::training::{Enrolment, Training};
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// Suggests a whole workout with loads: the day's planned one fitted to the day, or else a new one.
/// It stores nothing, and its reply can be stored as it is.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SuggestWorkout {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// Default: today.
    pub date: Option<Date>,
    /// The most that it may take.
    #[schemars(range(min = 10, max = 180))]
    pub minutes: Option<u32>,
    pub poor_sleep: bool,
    /// Muscles that are stiff from training. Pain in a joint is a limit.
    pub sore: Set<Muscle>,
    /// For this day only. [] is bodyweight only.
    pub equipment: Option<Vec<Equipment>>,
}

/// It is sent as a workout that can be stored.
#[derive(Debug, JsonSchema)]
#[schemars(with = "Workout")]
pub struct Suggestion {
    pub workout: AssignedWorkout,
    pub minutes: u32,
    /// The id of the planned workout that it is made from.
    pub instead_of: Option<String>,
}

impl Suggestion {
    pub fn as_written(&self) -> Workout {
        let (minutes, instead_of) = (Some(self.minutes), self.instead_of.clone());
        Workout { minutes, instead_of, ..Workout::from(&self.workout) }
    }
}

impl Serialize for Suggestion {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.as_written().serialize(out)
    }
}

impl Operation for SuggestWorkout {
    type Reply = Suggestion;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<Suggestion> {
        let date = self.date.unwrap_or(context.today());
        if date < context.today() {
            let message = format!("{date} is past, as today is {}", context.today());
            return Err(Fault::new(Code::OutOfRange, message).at("date").into());
        }
        let plans = context.plans_near(self.athlete.as_ref(), context.today()).await?;
        let dossier = context.recalled(plans, 0, false).await?;
        let diary = Diary::of(Training::of(context, dossier).await?)?;
        let pain = context.pain_day(&diary.person.athlete.id, diary.today).await?;
        if date == diary.today && pain.ends_training(&diary.history, &diary.person.catalog) {
            let message = "too much pain was logged today, so there is no workout until tomorrow; \
                           pain that is severe, or lasts, needs a clinician";
            return Err(Error::new(ErrorKind::CheckFailed, Code::PainReported, message));
        }
        let planned = diary.entries.iter().find(|it| it.status.is_to_come() && it.date() == date);
        let running = diary.programme(planned.and_then(|it| it.programme())).ok();
        let running =
            running.filter(|it| !it.has_stopped(date) && it.programme.week_on(date).is_some());
        let today = Today {
            date,
            minutes: self.minutes,
            slept_poorly: self.poor_sleep,
            sore: self.sore,
            equipment: self.equipment.as_deref(),
        };
        let refilled = match (planned, running, &self.equipment) {
            (Some(entry), Some(running), Some(kit)) if entry.programme().is_some() => {
                with_other_kit(&diary, running, entry, kit)?
            }
            _ => None,
        };
        let workout = refilled.as_ref().or(planned.map(|it| &it.row.workout));
        let programme = running.map(|it| &it.programme);
        let (plan, minutes) = today.suggest(workout, programme, diary.trainee())?;
        let instead_of = planned.map(|it| it.row.id.clone());
        Ok(Suggestion { workout: plan.into_workout(), minutes, instead_of })
    }
}

/// A programme's session as it would be on a day with only `kit`.
fn with_other_kit(
    diary: &Diary,
    programme: &Enrolment,
    session: &Entry,
    kit: &[Equipment],
) -> Result<Option<AssignedWorkout>> {
    let (day, kept) = (Some(session.date()), diary.kept(programme));
    let trip =
        Change::Equipment(Kit { available: kit.to_vec(), from: day, until: day, weights: None });
    let mut rework = programme.course(&kept).rework(diary.trainee(), diary.today)?;
    let in_equipment = |fault: Fault| Fault { place: Some("equipment".into()), ..fault };
    rework.make(0, &trip).map_err(|faults| faults.map(in_equipment))?;
    let rows = rework.finish().to_come.into_iter();
    Ok(rows.map(|it| programme.row(it)).find(|row| row.id == session.row.id).map(|row| row.workout))
}
