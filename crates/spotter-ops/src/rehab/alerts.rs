//! The clinician's list: who has a red flag, a fall or a flare, has stopped, or awaits them.

use std::sync::Arc;

use jiff::ToSpan;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::athlete::Athlete;
use spotter_core::care::{Alert, AlertKind, KNEE, Visit};
use spotter_core::history::History;
use spotter_core::ids::UserId;
use spotter_store::{DayReports, Wanted};

use super::access::CLINICIANS;
use super::chart::Chart;
use super::patient_file::PatientFile;
use super::{HomeReply, ShowHome};
use crate::{Context, Lane, Operation, Result, Role};

const BATCH: usize = 200;
/// Somebody who has not been seen or heard from for this long has left the clinic, unless on hold.
const MONTHS_WATCHED: i32 = 12;

/// Lists the patients of the last year who need a clinician, the most pressing first.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListAlerts {}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ClinicAlerts {
    pub patients: Vec<AlertedPatient>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct AlertedPatient {
    pub athlete: UserId,
    pub name: String,
    /// The most pressing first.
    pub alerts: Vec<PlanAlert>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PlanAlert {
    #[serde(flatten)]
    pub alert: Alert,
    pub protocol: String,
    /// Null for a red flag in a questionnaire that is still under way.
    pub visit: Option<u32>,
}

impl Operation for ListAlerts {
    type Reply = ClinicAlerts;
    const ROLES: &'static [Role] = CLINICIANS;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<ClinicAlerts> {
        let (clinic, mut reader, today) =
            (context.clinic().await?, context.read(), context.today());
        let mut patients = Vec::new();
        for ids in reader
            .patients_since(today.saturating_sub(MONTHS_WATCHED.months()))
            .await?
            .chunks(BATCH)
        {
            let (athletes, mut visits) =
                (reader.athletes_with(ids).await?, reader.care_visits_of(ids).await?);
            let chart = |athlete: &Athlete| Chart {
                clinic: Arc::clone(&clinic),
                visits: visits.take(&athlete.id),
                athlete: athlete.clone(),
            };
            let charts: Vec<Chart> = athletes.iter().map(chart).collect();
            let since = charts.iter().filter_map(Chart::first_day_at_home).min().unwrap_or(today);
            let first = charts.iter().filter_map(Chart::first_day_of_care).min().unwrap_or(today);
            let mut reports = reader.day_reports(ids, first).await?;
            let dossiers =
                reader.load(athletes, Wanted { since: Some(since), ..Wanted::HISTORY }).await?;
            for (chart, dossier) in charts.iter().zip(dossiers) {
                let (athlete, name) = (chart.athlete.id.clone(), chart.athlete.distinct_name());
                let alerts = chart.alerts(&dossier.history, &reports.take(&athlete));
                patients.extend((!alerts.is_empty()).then_some(AlertedPatient {
                    athlete,
                    name,
                    alerts,
                }));
            }
        }
        patients.sort_by_key(|it| (it.alerts[0].alert.kind, it.alerts[0].alert.day));
        Ok(ClinicAlerts { patients })
    }
}

impl Chart {
    fn alerts(&self, history: &History, reports: &DayReports) -> Vec<PlanAlert> {
        let (hold, mut alerts) = (self.athlete.limits.hold(), Vec::new());
        let mut add = |protocol: &str, visit, alert| {
            alerts.push(PlanAlert { alert, protocol: protocol.to_owned(), visit })
        };
        // A later visit answers a flag only if a clinician has screened or signed it.
        let is_answer = |it: &Visit| (it.may_lift && !it.is_draft()) || !it.records.is_empty();
        for visit in self.visits.iter().filter(|it| it.voided.is_none()) {
            let kind = if visit.has_red_flags() {
                let mut later = self.after(visit).filter(|it| it.follows(visit));
                let is_open = visit.red_flag_cleared.is_none() && !later.any(is_answer);
                is_open.then_some(AlertKind::RedFlag)
            } else {
                let awaits = visit.signed().is_none() && self.is_latest(visit);
                awaits.then_some(AlertKind::AwaitsSigning)
            };
            kind.into_iter().for_each(|kind| {
                add(visit.protocol(), Some(visit.number), Alert { kind, day: visit.day })
            });
        }
        for plan in self.home_plans(self.clinic.today, history, reports) {
            let is_reviewed =
                self.visits.iter().any(|it| it.number == plan.visit && !self.is_latest(it));
            let paused = (!plan.paused.is_empty())
                .then_some(Alert { kind: AlertKind::Paused, day: self.clinic.today });
            let holds = |alert: &Alert| match alert.kind {
                AlertKind::RedFlag => hold.is_some(),
                AlertKind::Idle => hold.is_none(),
                AlertKind::ReviewDue => !is_reviewed,
                _ => true,
            };
            plan.home
                .alerts
                .into_iter()
                .filter(holds)
                .chain(paused)
                .for_each(|it| add(&plan.protocol, Some(plan.visit), it));
        }
        if let Some(hold) =
            hold.filter(|_| alerts.iter().all(|it| it.alert.kind != AlertKind::RedFlag))
        {
            let protocol = self.visits.last().map_or(KNEE, Visit::protocol).to_owned();
            alerts.push(PlanAlert {
                alert: Alert { kind: AlertKind::RedFlag, day: hold.since },
                protocol,
                visit: None,
            });
        }
        alerts.sort_by_key(|it| it.alert.kind);
        alerts
    }
}

/// Says that a clinician has dealt with a patient's falls, flares and missed days up to today.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FollowUp {
    pub athlete: UserId,
}

impl Operation for FollowUp {
    type Reply = HomeReply;
    const ROLES: &'static [Role] = CLINICIANS;

    async fn perform(self, context: &Context) -> Result<HomeReply> {
        context.clinicians_signature()?;
        let file = PatientFile::open(context, &context.athlete(Some(&self.athlete)).await?).await?;
        let plans = Visit::in_force(&file.visits).into_iter();
        let seen: Vec<_> = plans
            .map(|(it, _)| Visit { followed_up: Some(context.today()), ..it.clone() })
            .collect();
        let athlete = Some(file.commit(seen).await?.athlete.id);
        ShowHome { athlete, date: None }.perform(context).await
    }
}
