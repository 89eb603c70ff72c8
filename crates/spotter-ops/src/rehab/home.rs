//! A patient's home programme: the plans that were last signed, as their log has stepped them.

use std::collections::BTreeMap;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::assigned::AssignedWorkout;
use spotter_core::athlete::Athlete;
use spotter_core::care::{
    Aerobic, Alert, AlertKind, ClinicSettings, DayReport, Home, Report, Sign, Thresholds, Visit,
    Words,
};
use spotter_core::code::Code;
use spotter_core::history::{History, LogKey};
use spotter_core::ids::UserId;
use spotter_core::limit::Days;
use spotter_core::rehab::Language;
use spotter_store::DayReports;

use super::chart::Chart;
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// Reads what a patient is to do at home on one day, how it has gone, and what calls for a clinician.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShowHome {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// Today unless given.
    pub date: Option<Date>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct HomeReply {
    pub athlete: UserId,
    pub date: Date,
    /// Where that day's sets are logged.
    pub workout_id: String,
    /// A red flag has stopped everything, so no plan has exercises until a clinician clears it.
    pub on_hold: bool,
    /// Whom to call. Nobody watches the log as it is written.
    pub clinic: Option<String>,
    pub phone: Option<String>,
    /// One for each protocol that they are under.
    pub plans: Vec<HomePlan>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct HomePlan {
    pub protocol: String,
    pub visit: u32,
    pub title: Words,
    pub since: Date,
    pub review_on: Option<Date>,
    #[serde(flatten)]
    pub home: Home,
    /// The names of the signed exercises that a limit has ruled out since.
    pub paused: Vec<Words>,
    pub aerobic: Option<Aerobic>,
    /// The red flags that a day's report may name.
    pub signs: Vec<Sign>,
    pub thresholds: Thresholds,
    /// As it was signed.
    #[serde(skip)]
    pub plan: Report,
}

impl Operation for ShowHome {
    type Reply = HomeReply;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<HomeReply> {
        let (chart, date) = (
            context.home_chart(self.athlete.as_ref()).await?,
            self.date.unwrap_or(context.today()),
        );
        let ClinicSettings { name, phone, .. } = context.letterhead(&chart.clinic).await?;
        Ok(HomeReply {
            plans: context.home_plans(&chart, date).await?,
            on_hold: chart.athlete.is_on_hold(),
            athlete: chart.athlete.id,
            workout_id: LogKey::of_care(date).id().to_owned(),
            date,
            clinic: name,
            phone,
        })
    }
}

impl Context {
    /// Clinicians do, and the patient unless they came in by a link that a coach made.
    pub fn may_see_care(&self) -> bool {
        let is_let_in = !self.is_by_link() || self.is_by_care_link();
        self.is_local() || Role::SEE_ASSESSMENTS.contains(&self.actor.role) && is_let_in
    }

    /// With a read by anybody but the patient in the audit log.
    pub(super) async fn home_chart(&self, id: Option<&UserId>) -> Result<Chart> {
        if !self.may_see_care() {
            let message =
                "a care plan is for clinicians and the patient, by a link that a clinician made";
            return Err(Error::new(ErrorKind::Forbidden, Code::Forbidden, message));
        }
        let athlete = self.athlete(id).await?;
        if self.actor.role != Role::Client {
            self.audit_read(&athlete.id, "care plan").await?;
        }
        self.chart(athlete).await
    }

    async fn home_plans(&self, chart: &Chart, day: Date) -> Result<Vec<HomePlan>> {
        let Some(since) = chart.first_day_at_home() else { return Ok(Vec::new()) };
        let id = &chart.athlete.id;
        let first = chart.first_day_of_care().unwrap_or(since);
        let reports = self.read().day_reports(std::slice::from_ref(id), first).await?.take(id);
        let history = self.read().history(id, Some(since)).await?;
        Ok(chart.home_plans(day, &history, &reports))
    }

    /// Their plans as one day's work, with the most days a week that any of it is for.
    pub(crate) async fn care_plan(
        &self,
        athlete: &Athlete,
        day: Date,
        language: Language,
    ) -> Result<Option<(AssignedWorkout, u8)>> {
        if athlete.is_on_hold() || !self.may_see_care() {
            return Ok(None);
        }
        let visits = self.read().care_visits(&athlete.id).await?;
        if Visit::in_force(&visits).is_empty() {
            return Ok(None);
        } else if self.actor.role != Role::Client {
            self.audit_read(&athlete.id, "care plan").await?;
        }
        let chart = Chart { clinic: self.clinic().await?, athlete: athlete.clone(), visits };
        let mut plans = self.home_plans(&chart, day).await?;
        // An earlier day was done to an earlier plan.
        plans.retain(|plan| plan.since <= day);
        let days = plans.iter().flat_map(|it| &it.home.exercises).map(|it| it.days_per_week).max();
        Ok(days.map(|days| {
            (Home::workout(day, plans.iter().map(|it| (&it.plan, &it.home)), language), days)
        }))
    }
}

impl Chart {
    /// Of the oldest plan that is in force.
    pub fn first_day_at_home(&self) -> Option<Date> {
        let plans = Visit::in_force(&self.visits).into_iter();
        plans.map(|(visit, _)| visit.first_day(&self.clinic.zone)).min()
    }

    /// The earliest day whose report still bears on a plan that is in force.
    pub fn first_day_of_care(&self) -> Option<Date> {
        Visit::in_force(&self.visits).into_iter().map(|(visit, _)| self.care_began(visit)).min()
    }

    /// The first day at home under the protocol of `visit`, since any discharge before it.
    fn care_began(&self, visit: &Visit) -> Date {
        let zone = &self.clinic.zone;
        let signed = self.visits.iter().rev().filter(|it| !it.records.is_empty());
        signed
            .filter(|it| it.protocol() == visit.protocol())
            .take_while(|it| it.discharged.is_none() || it.voided.is_some())
            .map(|it| it.first_day(zone))
            .fold(visit.first_day(zone), Date::min)
    }

    /// The last fall from before the plan of `visit` began, if no clinician has followed it up.
    fn earlier_fall(&self, visit: &Visit, reports: &BTreeMap<Date, DayReport>) -> Option<Alert> {
        let days = self.care_began(visit)..visit.first_day(&self.clinic.zone);
        let (&day, _) = reports.range(days).rfind(|(_, report)| report.fell)?;
        let mut own = self.visits.iter().filter(|it| it.protocol() == visit.protocol());
        own.all(|it| it.followed_up < Some(day)).then_some(Alert { kind: AlertKind::Fall, day })
    }

    pub fn home_plans(&self, day: Date, history: &History, reports: &DayReports) -> Vec<HomePlan> {
        let (none, is_on_hold) = (BTreeMap::new(), self.athlete.is_on_hold());
        let plans = Visit::in_force(&self.visits).into_iter().map(|(visit, record)| {
            let (plan, since, bar) =
                (&record.report, visit.first_day(&self.clinic.zone), self.bar_on(visit));
            let (reports, is_barred) =
                (reports.get(visit.protocol()).unwrap_or(&none), |id: &_| bar(id).is_some());
            let catalog = &self.clinic.catalog;
            let filter = self.athlete.limits.filter(Days::only(self.clinic.today), catalog);
            let versions = visit.versions(&self.clinic.zone);
            let versions: Vec<_> =
                versions.map(|(plan, from)| (plan.going_light(&filter, catalog), from)).collect();
            let mut home = Home::on(day, &versions, history, reports, is_barred);
            if let Some(fall) = self.earlier_fall(visit, reports).filter(|it| it.day <= day) {
                home.alerts.insert(0, fall);
            }
            home.watch((plan, since), visit.followed_up, day);
            home.exercises.retain(|_| !is_on_hold);
            let paused = plan
                .final_prescription
                .iter()
                .filter(|it| !is_on_hold && is_barred(&it.exercise_id));
            HomePlan {
                protocol: plan.protocol.clone(),
                visit: visit.number,
                title: plan.title.clone(),
                since,
                review_on: plan.review_on,
                home,
                paused: paused.map(|it| it.name.clone()).collect(),
                aerobic: plan
                    .aerobic
                    .clone()
                    .filter(|it| !is_on_hold && !is_barred(&it.exercise_id)),
                signs: plan.signs.clone(),
                thresholds: plan.thresholds,
                plan: plan.clone(),
            }
        });
        plans.collect()
    }
}
