//! Changing an athlete's visits and, in the same transaction, the limits that follow from them.

use std::ops::Deref;
use std::sync::Arc;

use spotter_core::access::AuditAction;
use spotter_core::athlete::Athlete;
use spotter_core::caps::Cap;
use spotter_core::care::{Draft, Report, SignedVisit, Visit, verify};
use spotter_core::code::Code;
use spotter_core::ids::UserId;
use spotter_core::limit::Stated;
use spotter_core::record::Record;
use spotter_core::rehab::{Bars, Intake, Norms};
use spotter_core::warning::Warning;
use spotter_store::Writer;

use super::KneeResult;
use super::chart::Chart;
use super::result::{About, Documents, mark};
use crate::athletes::check_hold;
use crate::{Context, Error, ErrorKind, Result};

const VISITS: Cap = Cap::new(1_000, "visits for one athlete");

/// A [`Chart`] under the write lock.
pub(super) struct PatientFile<'a> {
    context: &'a Context,
    pub writer: Writer,
    pub chart: Chart,
}

impl Deref for PatientFile<'_> {
    type Target = Chart;

    fn deref(&self) -> &Chart {
        &self.chart
    }
}

impl Chart {
    /// `patient` is settled. The visit has no draft yet.
    pub fn new_visit(&self, context: &Context, patient: &Intake, norms: Norms) -> Result<Visit> {
        VISITS.check(self.visits.len() + 1)?;
        let mut visit = Visit {
            number: self.visits.iter().map(|visit| visit.number).max().unwrap_or(0) + 1,
            version: 1,
            day: patient.assessed_on.unwrap_or(context.today()),
            patient: Intake { scale: patient.settled_scale().ok(), ..patient.clone() },
            norms,
            is_return: false,
            draft: Draft::default(),
            saved: context.signature(),
            red_flag_cleared: None,
            noted_flags: self.clinic.protocol(patient.protocol.as_deref())?.noted_flags(patient),
            bars: Bars::default(),
            may_lift: context.actor.may_lift_limits(),
            amendments: Vec::new(),
            voided: None,
            discharged: None,
            followed_up: None,
            records: Vec::new(),
        };
        visit.is_return = self.start_of(&visit).is_some();
        Ok(visit)
    }

    /// The visit with this number, or the latest, if it can still be changed or signed.
    pub fn open_visit(&self, number: Option<u32>) -> Result<&Visit> {
        let visit = self.find(number)?;
        let (code, state) = match (&visit.voided, &visit.discharged) {
            (Some(_), _) => (Code::Voided, "is void"),
            (None, Some(_)) => (Code::Discharged, "ended in a discharge"),
            (None, None) => return Ok(visit),
        };
        Err(Error::new(
            ErrorKind::Conflict,
            code,
            format!("visit {} {state}; assess again", visit.number),
        ))
    }

    pub fn check_red_flags(&self, visit: &Visit) -> Result<()> {
        Ok(self.protocol(visit)?.check_red_flags(&visit.patient, &visit.noted_flags)?)
    }

    pub fn check_hold(&self) -> Result<()> {
        check_hold(&self.athlete)
    }
}

impl<'a> PatientFile<'a> {
    /// Reads `athlete` again under the lock, or stores them if they are new.
    pub async fn open(context: &'a Context, athlete: &Athlete) -> Result<Self> {
        let clinic = context.clinic().await?;
        let mut writer = context.write().await?;
        let mut athlete = athlete.clone();
        match writer.athlete(&athlete.id).await? {
            Some(stored) => athlete = stored,
            None => writer.save_athlete(&mut athlete).await?,
        }
        let visits = writer.care_visits(&athlete.id).await?;
        Ok(Self { context, writer, chart: Chart { clinic, athlete, visits } })
    }

    /// For somebody on record whose visits the caller may see, with the read in the audit log.
    pub async fn of_patient(context: &'a Context, id: Option<&UserId>) -> Result<Self> {
        Self::open(context, &context.patient(id).await?).await
    }

    /// Saves a visit that a red flag stopped. A same-day one stops all planning too.
    pub async fn stop(mut self, mut visit: Visit) -> Result<()> {
        visit.day = visit.day.min(self.context.today());
        visit.red_flag_cleared = None;
        let protocol = self.protocol(&visit)?;
        if visit.red_flags().iter().any(|flag| protocol.is_same_day(flag)) {
            let signature = self.context.signature();
            self.chart.athlete.limits.put_on_hold(visit.protocol(), visit.day, &signature);
        }
        // A slip in a condition must not undo the stop. It is asked about if the visit goes on.
        self.add_stated_limits(&visit).ok();
        self.commit([visit]).await.map(drop)
    }

    /// Of `protocol` or, with none, of every one.
    pub fn clear_hold(&mut self, protocol: Option<&str>) -> Result<()> {
        let in_person = self.context.check_in_person("clear a red flag")?;
        self.chart.athlete.limits.clear_hold(protocol, in_person, &self.context.signature());
        Ok(())
    }

    /// Puts the intake's conditions and limits on the person's record, where their classes see them.
    pub fn add_stated_limits(&mut self, visit: &Visit) -> Result<()> {
        let (stated, mut limits) = (visit.patient.stated_limits(), self.athlete.limits.clone());
        let stated = Stated { limits: &stated, ..Stated::default() };
        limits.add(stated, &self.context.author(), &self.clinic.catalog)?;
        self.chart.athlete.limits = limits;
        Ok(())
    }

    /// Reviews and saves an unsigned visit. If it is the latest, its restrictions now hold.
    pub async fn prescribe(mut self, mut visit: Visit, documents: Documents) -> Result<KneeResult> {
        self.check_hold()?;
        let case = self.case(&visit, visit.may_lift)?;
        let mut report = Report::from(verify(&case, &visit.draft)?);
        let unlifted = self.unlifted(&visit, &case);
        visit.bars = case.bars_with(visit.draft.edits.added.iter().map(|it| &it.exercise));
        let mark = Some(mark(&visit, &report));
        let queries = self.queries(&visit, &report);
        let is_latest = self.restrict(&visit, &report);
        report.warnings.extend(queries);
        if !is_latest {
            let message = "A later visit is on record, and its restrictions stay in force.";
            report.warnings.push(Warning::new(Code::NotLatestVisit, message));
        } else if !unlifted.is_empty() {
            let why = if visit.may_lift {
                "that holds until this visit is signed"
            } else {
                "only a clinician can lift that"
            };
            let message =
                format!("An earlier assessment rules out {}, and {why}.", unlifted.label());
            report.warnings.push(Warning::new(Code::RestrictionsKept, message));
        }
        let context = self.context;
        let chart = self.commit([visit.clone()]).await?;
        let about = About {
            saved: Some((&chart.athlete, &visit)),
            ..About::unsigned(&visit.patient, visit.day)
        };
        Ok(KneeResult {
            mark,
            ..KneeResult::new(context, &chart.clinic, report, about, documents).await?
        })
    }

    /// Keeps `record` for ever, as a version of `visit`.
    ///
    /// If that is the latest and a clinician's own, its restrictions replace the earlier ones.
    pub async fn sign(mut self, mut visit: Visit, record: Record<SignedVisit>) -> Result<Chart> {
        // A visit dated tomorrow is no newer than one that was made after it today.
        let day = visit.day.min(self.context.today());
        let is_newer = |it: &Visit| {
            it.number > visit.number && it.day >= day && it.is_plan_of(visit.protocol())
        };
        if visit.may_lift && self.is_latest(&visit) && !self.visits.iter().any(is_newer) {
            let (in_person, clinic) =
                (self.context.check_in_person("sign a visit")?, Arc::clone(&self.clinic));
            let (prescribing, limits) =
                (clinic.prescribing(&visit, &record.report), &mut self.chart.athlete.limits);
            limits.prescribe(visit.protocol(), &prescribing, Some(in_person), record.signature());
        }
        self.writer.add_signed_visit(&self.chart.athlete.id, visit.number, &record).await?;
        visit.records.push(record);
        self.commit([visit]).await
    }

    /// Adds a visit's restrictions, and says whether it is the latest. Only signing lifts one.
    pub fn restrict(&mut self, visit: &Visit, plan: &Report) -> bool {
        let (is_latest, clinic) = (self.is_latest(visit), Arc::clone(&self.clinic));
        let (limits, signature) = (&mut self.chart.athlete.limits, self.context.signature());
        let prescribing = clinic.prescribing(visit, plan);
        if is_latest {
            limits.prescribe(visit.protocol(), &prescribing, None, &signature);
        } else if visit.day >= self.context.today() {
            // A visit dated tomorrow is no newer than one that is made today.
            limits.restrict(visit.protocol(), &prescribing, &signature);
        }
        is_latest
    }

    pub async fn audit(&mut self, details: Vec<String>) -> Result<()> {
        if !details.is_empty() {
            self.writer
                .audit(AuditAction::ChangePlan, Some(&self.chart.athlete.id), details)
                .await?;
        }
        Ok(())
    }

    /// Saves the athlete with these new or changed visits.
    pub async fn commit(self, visits: impl IntoIterator<Item = Visit> + Send) -> Result<Chart> {
        let (Self { mut writer, mut chart, .. }, visits) = (self, Vec::from_iter(visits));
        for visit in visits {
            writer.save_visit(&chart.athlete.id, &visit).await?;
            chart.visits.retain(|other| other.number != visit.number);
            chart.visits.push(visit);
        }
        chart.visits.sort_by_key(|visit| (visit.day, visit.number));
        writer.save_athlete(&mut chart.athlete).await?;
        writer.commit().await?;
        Ok(chart)
    }

    /// Lets go of the lock, and saves nothing.
    pub fn close(self) -> Chart {
        self.chart
    }
}
