//! Changing an athlete's visits and, in the same transaction, the limits that follow from them.

use jiff::civil::Date;
use spotter_core::athlete::{Athlete, Hold};
use spotter_core::catalog::{Demand, Joint};
use spotter_core::fault::{Fault, Warning};
use spotter_core::ids::UserId;
use spotter_core::limits::Limit;
use spotter_core::rehab::{
    Decision, Intake, KneeExercise, Norms, Opinion, Prescription, Proposal, Visit, verify,
};
use spotter_core::select::{ClinicLimits, Exclusion};
use spotter_core::vocab::Set;
use spotter_store::Writer;

use super::KneeResult;
use super::result::Documents;
use crate::{Context, Error, ErrorKind, Result};

const VISITS: Limit = Limit::new(1_000, "visits for one athlete");

pub(super) struct Record<'a> {
    context: &'a Context,
    writer: Writer,
    pub athlete: Athlete,
    is_new: bool,
    /// Oldest first.
    pub visits: Vec<Visit>,
}

impl<'a> Record<'a> {
    pub async fn open(context: &'a Context, id: &UserId) -> Result<Self> {
        let mut writer = context.write().await?;
        let is_new = writer.athlete(id).await?.is_none();
        let athlete = writer.ensure_athlete(id).await?;
        let visits = writer.knee_visits(id).await?;
        Ok(Self { context, writer, athlete, is_new, visits })
    }

    pub fn new_visit(
        &self,
        patient: &Intake,
        norms: Norms,
        day: Date,
        proposal: Proposal,
    ) -> Result<Visit> {
        VISITS.check(self.visits.len() + 1)?;
        Ok(Visit {
            number: self.visits.iter().map(|visit| visit.number).max().unwrap_or(0) + 1,
            day,
            patient: patient.clone(),
            norms,
            proposal,
            saved: self.context.signature(),
            signed_off: None,
            red_flag_cleared: None,
        })
    }

    /// Saves a visit that found a red flag, and stops all planning. Earlier restrictions stay.
    pub async fn hold(mut self, patient: &Intake, norms: Norms) -> Result<()> {
        let today = self.context.today();
        let day = patient.assessed_on.map_or(today, |day| day.min(today));
        let visit = self.new_visit(patient, norms, day, Proposal::default())?;
        self.athlete.hold.get_or_insert(Hold { since: day });
        self.commit(&[visit]).await.map(drop)
    }

    /// Reviews and saves a new or revised visit. If it is the latest, its restrictions now hold.
    pub async fn prescribe(mut self, mut visit: Visit, documents: Documents) -> Result<KneeResult> {
        let hold = self.athlete.check_hold();
        hold.map_err(|fault| Error::listing(ErrorKind::CheckFailed, fault.into()))?;
        let assessment = visit.assessment()?;
        let kept = match self.context.actor.may_lift_limits() {
            true => ClinicLimits::default(),
            false => self.athlete.clinic.clone(),
        };
        let unlifted = kept.avoid_demands - assessment.restrictions();
        visit.proposal.opinions.extend(vetoes(unlifted));
        let mut prescription = verify(&assessment, &visit.proposal)?;
        for warning in own_limit_warnings(&self.athlete, &prescription) {
            prescription.warn(warning);
        }
        if self.is_new {
            let id = &self.athlete.id;
            let message = format!(
                "{id} was not on record and has been added. If that is a slip, the restrictions are on the wrong record."
            );
            prescription.warn(Warning::new("new_athlete", message));
        }
        if self.has_later_prescription(&visit) {
            let message = "A later visit is on record, and its restrictions stay in force.";
            prescription.warn(Warning::new("not_latest_visit", message));
        } else {
            self.athlete.clinic = limits_after(&prescription, &kept);
            if !unlifted.is_empty() {
                prescription.warn(Warning::new("restrictions_kept", still_ruled_out(unlifted)));
            }
        }
        let athlete = self.commit(std::slice::from_ref(&visit)).await?;
        let saved = Some((&athlete, &visit));
        Ok(KneeResult::new(prescription, &assessment, &visit.patient, saved, documents))
    }

    /// Saves the athlete with these new or changed visits.
    pub async fn commit(mut self, visits: &[Visit]) -> Result<Athlete> {
        for visit in visits {
            self.writer.save_knee_visit(&self.athlete.id, visit).await?;
        }
        self.writer.save_athlete(&mut self.athlete).await?;
        self.writer.commit().await?;
        Ok(self.athlete)
    }

    fn has_later_prescription(&self, visit: &Visit) -> bool {
        let is_later = |other: &&Visit| (other.day, other.number) > (visit.day, visit.number);
        self.visits.iter().filter(is_later).any(|other| !other.has_red_flags())
    }
}

/// The visit with this number, or the latest.
pub(super) fn find(visits: &[Visit], number: Option<u32>) -> Result<&Visit> {
    let found = visits.iter().rfind(|visit| number.is_none_or(|number| visit.number == number));
    found.ok_or_else(|| {
        let message = match number {
            Some(number) => format!("this athlete has no visit {number}"),
            None => "this athlete has no saved knee assessment".to_owned(),
        };
        Error::listing(ErrorKind::NotFound, Fault::new("unknown_visit", message).into())
    })
}

fn demands(exercise: &KneeExercise) -> Set<Demand> {
    exercise.entry().demands.unwrap_or_default()
}

fn still_ruled_out(demands: Set<Demand>) -> String {
    format!(
        "An earlier assessment rules out {}, and only a clinician can lift that.",
        demands.label()
    )
}

fn vetoes(unlifted: Set<Demand>) -> impl Iterator<Item = Opinion> {
    let barred = KneeExercise::all().iter().filter(move |each| demands(each).intersects(unlifted));
    barred.map(move |exercise| Opinion {
        exercise: exercise.id.to_string(),
        decision: Decision::Rejected,
        modifications: Set::EMPTY,
        notes: Vec::new(),
        replacement: None,
        reasoning: Some(still_ruled_out(demands(exercise) & unlifted)),
    })
}

/// Prescribing an exercise exempts it, so that too would lift a limit that must be `kept`.
fn limits_after(prescription: &Prescription, kept: &ClinicLimits) -> ClinicLimits {
    let exempt = prescription.final_prescription.iter().filter(|each| {
        !demands(each.exercise).intersects(kept.avoid_demands)
            || kept.prescribed.contains(&each.exercise_id)
    });
    ClinicLimits {
        avoid_demands: prescription.restrictions.avoid_demands | kept.avoid_demands,
        prescribed: exempt.map(|each| each.exercise_id.clone()).collect(),
    }
}

/// The knee rules know nothing of a sore shoulder, so the clinician is told and decides.
fn own_limit_warnings(athlete: &Athlete, prescription: &Prescription) -> Vec<Warning> {
    let own = &athlete.client;
    let treated = Joint::with_overlaps(Set::of(&[Joint::Knees]));
    let joints = Joint::with_overlaps(own.avoid_joints) - treated;
    let clashes = prescription.final_prescription.iter().filter_map(|each| {
        let loaded = each.exercise.entry().loaded_joints.unwrap_or_default() & joints;
        let demanded = demands(each.exercise) & own.avoid_demands;
        let is_avoided =
            own.exercise_requests.avoid.iter().any(|id| id == each.exercise_id.as_str());
        let clash = [
            (is_avoided, Exclusion::Avoided),
            (!loaded.is_empty(), Exclusion::Joint(loaded)),
            (!demanded.is_empty(), Exclusion::Demand(demanded)),
        ];
        let (_, why) = clash.into_iter().find(|clash| clash.0)?;
        let (name, exercise) = (athlete.name(), each.exercise_name);
        let message =
            format!("{exercise} {why}, against {name}'s own limits. Check it or swap it.");
        Some(Warning::new("own_limit", message).about(&athlete.id))
    });
    clashes.collect()
}
