//! Reading, exporting and ending programmes.

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::programme::{Description, Week, balance};
use spotter_core::warning::Warning;
use spotter_store::{PlannedFrom, Wanted};

use super::amend::Amendment;
use super::diary::{Diary, Entry};
use super::training::{Enrolment, Training};
use super::{Legend, PlannedWorkout, ProgrammeSummary};
use crate::{Context, Lane, Operation, Result, Role};

/// Reads a programme's weeks, whole. Those to come follow the latest logs and limits.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShowProgramme {
    pub athlete: Option<UserId>,
    /// Default: their current one.
    pub programme_id: Option<String>,
    /// From 1. Default: every week, and the description.
    #[schemars(range(min = 1))]
    pub week: Option<u32>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ProgrammeReply {
    pub athlete: UserId,
    #[serde(flatten)]
    pub summary: ProgrammeSummary,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<Description>,
    /// Rises with each edit.
    pub version: u32,
    /// Whether the caller may end or edit it.
    pub may_change: bool,
    /// For a page that reads every week: how many missed sessions a `resume` would take up.
    #[serde(skip)]
    pub lapsed: usize,
    pub weeks: Vec<WeekReply>,
    pub exercises: Legend,
}

#[derive(Debug, PartialEq, Serialize, JsonSchema)]
pub struct WeekReply {
    #[serde(flatten)]
    pub week: Week,
    pub workouts: Vec<PlannedWorkout>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

impl Operation for ShowProgramme {
    type Reply = ProgrammeReply;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<ProgrammeReply> {
        let id = self.programme_id.as_deref();
        let athlete = context.owner(self.athlete, id).await?;
        let training = Training::for_programme(context, athlete.as_ref(), id).await?;
        let (enrolment, catalog) = (training.programme(id)?, &training.person.catalog);
        let sessions = training.sessions_up_to(enrolment, self.week.unwrap_or(u32::MAX))?;
        let summary = enrolment.summary(training.today);
        let week_reply = |week: Week| {
            let place = Some((enrolment.id.as_str(), week.week));
            let entries = sessions.iter().filter(|entry| entry.place() == place);
            let workouts: Vec<_> = entries.map(PlannedWorkout::from).collect();
            let is_whole = workouts.len() == summary.days_per_week;
            let warnings =
                is_whole.then(|| balance(workouts.iter().map(|each| &each.workout), catalog));
            WeekReply { week, workouts, warnings: warnings.unwrap_or_default() }
        };
        let is_wanted = |week: &Week| self.week.is_none_or(|wanted| wanted == week.week);
        let weeks: Vec<_> = enrolment.programme.weeks().filter(is_wanted).map(week_reply).collect();
        if weeks.is_empty() {
            let message = format!("this programme has weeks 1 to {}", summary.week_count);
            return Err(Fault::new(Code::OutOfRange, message).at("week").into());
        }
        let status = |week, day| {
            let is_it = |entry: &&Entry| matches!(entry.row.origin, PlannedFrom::Programme { week: w, day: d, .. } if (w, d) == (week, day));
            sessions.iter().find(is_it).map(|entry| entry.status)
        };
        Ok(ProgrammeReply {
            lapsed: if summary.ended { 0 } else { enrolment.programme.lapse(status).len() },
            athlete: training.person.athlete.id.clone(),
            description: self.week.is_none().then(|| enrolment.programme.description().clone()),
            version: enrolment.version,
            may_change: training
                .person
                .athlete
                .lets_change_programme(&context.actor, enrolment.is_own),
            exercises: Legend::of(weeks.iter().flat_map(|week| &week.workouts)),
            summary,
            weeks,
        })
    }
}

/// Lists an athlete's programmes, oldest first.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListProgrammes {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ProgrammeList {
    pub athlete: UserId,
    pub programmes: Vec<ProgrammeSummary>,
}

impl Operation for ListProgrammes {
    type Reply = ProgrammeList;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<ProgrammeList> {
        let wanted = Wanted { programmes: true, ..Wanted::default() };
        let (dossier, today) =
            (context.dossier(self.athlete.as_ref(), wanted).await?, context.today());
        let mut programmes = Vec::new();
        for row in dossier.programmes {
            programmes.push(Enrolment::of(row, context)?.summary(today));
        }
        Ok(ProgrammeList { athlete: dossier.athlete.id, programmes })
    }
}

/// Stops a programme, from today or after a later day. What is past stays.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EndProgramme {
    pub programme_id: String,
    /// Its last day, which can be changed until then. Default: it stops now.
    pub until: Option<Date>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Ended {
    #[serde(flatten)]
    pub programme: ProgrammeSummary,
    /// A later end can bring sessions back onto days that have another workout.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

impl Operation for EndProgramme {
    type Reply = Ended;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<Ended> {
        let id = Some(self.programme_id.as_str());
        let athlete = context.owners_id(None, id).await?;
        let end = |diary: &Diary| {
            let mut enrolment = diary.programme(id)?.clone();
            diary.check_may_change(context, &enrolment)?;
            enrolment.ended_on = Some(self.first_day_off(&enrolment, diary.today)?);
            let warnings = diary.clashes_of(&enrolment, &diary.kept(&enrolment))?;
            let ended = Ended { programme: enrolment.summary(diary.today), warnings };
            Ok((Amendment { programmes: vec![enrolment], ..Amendment::default() }, ended))
        };
        let (writer, ended) = context.amend(&athlete, end).await?;
        writer.commit().await?;
        Ok(ended)
    }
}

impl EndProgramme {
    fn first_day_off(&self, enrolment: &Enrolment, today: Date) -> Result<Date> {
        let Some(until) = self.until else {
            return Ok(enrolment.ended_on.map_or(today, |end| end.min(today)));
        };
        enrolment.check_has_not_stopped(today)?;
        if until < today {
            let message = format!("{until} is past, as today is {today}; leave it out to stop now");
            return Err(Fault::new(Code::OutOfRange, message).at("until").into());
        }
        Ok(until.saturating_add(1.day()))
    }
}
