//! A saved assessment: a draft until it is signed, and from then on a record.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Case, Draft, KNEE, Prescription, Report, Setting};
use crate::fault::Faults;
use crate::record::{Record, Signature};
use crate::rehab::{Bars, Flags, Intake, Norms};

#[derive(Debug, Clone)]
pub struct Visit {
    /// Counts an athlete's visits from 1, in the order that they were saved.
    pub number: u32,
    /// Counts from 1. Changing a version that is signed starts the next.
    pub version: u32,
    pub day: Date,
    pub patient: Intake,
    pub norms: Norms,
    /// It follows an earlier plan under its protocol.
    pub is_return: bool,
    pub draft: Draft,
    pub saved: Signature,
    pub red_flag_cleared: Option<Signature>,
    /// The flags in its notes that stopped it, until `red_flags` is answered.
    pub noted_flags: Flags,
    /// What the person's limits ruled out when it was last reviewed.
    pub bars: Bars,
    /// Whoever saved it may lift restrictions, which it does once it is signed.
    pub may_lift: bool,
    /// Each time that its answers were corrected.
    pub amendments: Vec<Closing>,
    /// It should never have been saved, and counts for nothing.
    pub voided: Option<Closing>,
    /// Its plan is over.
    pub discharged: Option<Closing>,
    /// A clinician has dealt with what its home programme showed up to this day.
    pub followed_up: Option<Date>,
    /// Each version that was signed, oldest first.
    pub records: Vec<Record<SignedVisit>>,
}

/// Why a clinician corrected or ended something.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "ClinicianReason")]
pub struct Closing {
    pub reason: String,
    #[serde(flatten)]
    pub signature: Signature,
}

/// One version of a visit, as it stood when it was signed. Nothing makes a [`Prescription`] of it.
#[derive(Debug, Clone)]
pub struct SignedVisit {
    pub version: u32,
    pub day: Date,
    pub patient: Intake,
    pub report: Report,
}

impl Visit {
    /// Its protocol's id, which also names the source of its limits.
    pub fn protocol(&self) -> &str {
        self.patient.protocol.as_deref().unwrap_or(KNEE)
    }

    /// Those that stopped it, recorded or noted.
    pub fn red_flags(&self) -> Flags {
        let recorded = self.patient.red_flags.clone().unwrap_or_default();
        recorded.without(&self.patient.considered).with(&self.noted_flags)
    }

    pub fn has_red_flags(&self) -> bool {
        !self.red_flags().is_empty()
    }

    /// Whether it is a visit under `protocol` that ended in a plan, and still counts.
    pub fn is_plan_of(&self, protocol: &str) -> bool {
        self.protocol() == protocol && self.voided.is_none() && !self.has_red_flags()
    }

    /// It can't be signed until its red flags are answered.
    pub fn is_draft(&self) -> bool {
        self.patient.red_flags.is_none() && self.signed().is_none()
    }

    /// The record of this version, if it is signed.
    pub fn signed(&self) -> Option<&Record<SignedVisit>> {
        self.records.last().filter(|record| record.version == self.version)
    }

    /// A copy to change. If this version is signed, it is the next, and awaits signing.
    #[must_use]
    pub fn amendment(&self) -> Self {
        Self { version: self.version + u32::from(self.signed().is_some()), ..self.clone() }
    }

    /// By today's rules and limits. Fails for a visit that a red flag cut short.
    pub fn case<'a>(&'a self, setting: Setting<'a>) -> Result<Case<'a>, Faults> {
        let mut case = Case::new(setting, &self.patient, self.norms, self.is_return, self.day)?;
        case.stop = setting.protocol.check_red_flags(&self.patient, &self.noted_flags).err();
        Ok(case)
    }

    /// The same with what was barred when it was saved. Today's limits reach it only if it `is_latest`.
    pub fn case_as_saved<'a>(
        &'a self,
        setting: Setting<'a>,
        is_latest: bool,
    ) -> Result<Case<'a>, Faults> {
        Ok(self.case(setting)?.barring(&self.bars, is_latest))
    }

    /// The record of signing `prescription` as this version.
    pub fn record(&self, prescription: Prescription, signature: Signature) -> Record<SignedVisit> {
        let (patient, report) = (self.patient.clone(), prescription.into());
        Record::new(
            SignedVisit { version: self.version, day: self.day, patient, report },
            signature,
        )
    }

    /// Each plan that was signed, with its first day at home. An amendment's is when it was signed.
    pub fn versions(&self, zone: &TimeZone) -> impl Iterator<Item = (&Report, Date)> {
        self.records.iter().map(move |record| {
            let signed = zone.to_datetime(record.signature().at).date();
            (&record.report, if record.version == 1 { signed.min(record.day) } else { signed })
        })
    }

    /// The first day of its home programme, which no amendment moves.
    pub fn first_day(&self, zone: &TimeZone) -> Date {
        self.versions(zone).next().map_or(self.day, |(_, since)| since)
    }

    /// Whether it comes after `other`. A visit may be dated tomorrow, so one that was saved first
    /// comes after only if it is dated more than a day later.
    pub fn follows(&self, other: &Self) -> bool {
        if self.number > other.number {
            self.day >= other.day
        } else {
            (self.day - other.day).get_days() > 1
        }
    }

    /// Among `visits`, oldest first, the one whose plan the patient follows under each protocol.
    ///
    /// A visit that a red flag stopped pauses that plan, until the flag is dealt with or a signed
    /// visit follows it.
    pub fn in_force(visits: &[Self]) -> Vec<(&Self, &Record<SignedVisit>)> {
        let (mut plans, mut seen) = (Vec::new(), Vec::new());
        let standing = || visits.iter().filter(|it| it.voided.is_none());
        for visit in standing().rev() {
            let Some(record) = visit.records.last() else { continue };
            if seen.contains(&visit.protocol()) {
                continue;
            }
            seen.push(visit.protocol());
            let own = || standing().filter(|it| it.protocol() == visit.protocol());
            let is_paused = own().any(|flagged| {
                flagged.has_red_flags()
                    && flagged.red_flag_cleared.is_none()
                    && !own().any(|it| !it.records.is_empty() && it.follows(flagged))
            });
            if !is_paused && visit.discharged.is_none() {
                plans.push((visit, record));
            }
        }
        plans
    }
}
