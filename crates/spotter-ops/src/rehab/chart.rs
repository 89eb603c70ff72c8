//! One patient's visits, and what today's rules and limits make of each.

use std::sync::Arc;

use jiff::ToSpan;
use spotter_core::athlete::Athlete;
use spotter_core::care::{
    Case, Change, Draft, Prescription, Protocol, Report, Setting, Trend, Visit, verify,
};
use spotter_core::catalog::{Demand, Named};
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::ids::ExerciseId;
use spotter_core::limit::{Days, Prescribing};
use spotter_core::vocab::{Set, Vocabulary};
use spotter_core::warning::Warning;

use super::clinic::Clinic;
use crate::{Error, ErrorKind, Result};

/// A plan that is older than this is no place to start from.
const WEEKS_TO_RETURN: i32 = 26;

pub(crate) struct Chart {
    pub clinic: Arc<Clinic>,
    pub athlete: Athlete,
    /// Oldest first.
    pub visits: Vec<Visit>,
}

impl Chart {
    /// The visit with this number, or the latest that isn't void.
    pub fn find(&self, number: Option<u32>) -> Result<&Visit> {
        let is_it = |it: &&Visit| number.map_or(it.voided.is_none(), |number| it.number == number);
        self.visits.iter().rfind(is_it).ok_or_else(|| {
            let message = match number {
                Some(number) => format!("this athlete has no visit {number}"),
                None => "this athlete has no saved assessment".to_owned(),
            };
            Error::listing(ErrorKind::NotFound, Fault::new(Code::UnknownVisit, message).into())
        })
    }

    pub fn protocol(&self, visit: &Visit) -> Result<&Protocol, Fault> {
        self.clinic.protocol(Some(visit.protocol()))
    }

    /// Those under the protocol of `visit` that ended in a plan, and come after it.
    pub fn after<'a>(&'a self, visit: &'a Visit) -> impl Iterator<Item = &'a Visit> {
        let plans = self.visits.iter().filter(|other| other.is_plan_of(visit.protocol()));
        plans.filter(|other| (other.day, other.number) > (visit.day, visit.number))
    }

    pub fn is_latest(&self, visit: &Visit) -> bool {
        self.after(visit).next().is_none()
    }

    /// The visit whose plan `visit` starts from: the last that was signed, or else of an earlier day.
    pub fn start_of(&self, visit: &Visit) -> Option<&Visit> {
        let since = (visit.day.saturating_sub(WEEKS_TO_RETURN.weeks()), 0);
        let is_before =
            |it: &&Visit| (since..(visit.day, visit.number)).contains(&(it.day, it.number));
        let before =
            self.visits.iter().filter(|it| it.is_plan_of(visit.protocol())).filter(is_before);
        let signed = before.clone().rfind(|it| !it.records.is_empty());
        signed
            .or_else(|| before.clone().rfind(|it| it.day < visit.day))
            .filter(|it| it.discharged.is_none())
    }

    /// `visit` under today's limits. A restriction that it can't lift bars as their own limits do.
    pub fn case<'a>(&'a self, visit: &'a Visit, may_lift: bool) -> Result<Case<'a>, Faults> {
        let setting = self.clinic.setting(self.protocol(visit)?, &self.athlete.limits);
        let case = visit.case(setting)?;
        match self.unlifted(visit, &case) {
            kept if may_lift || kept.is_empty() => Ok(case),
            kept => visit.case(Setting { kept, ..setting }),
        }
    }

    /// The clinic's restrictions that stay in force, though `case` doesn't call for them.
    pub fn unlifted(&self, visit: &Visit, case: &Case) -> Set<Demand> {
        self.athlete.limits.restrictions(visit.protocol()) - case.restrictions()
    }

    /// What an unsigned visit comes to. Today's limits reach the latest, while they leave it a plan.
    pub fn prescription(&self, visit: &Visit) -> Result<Prescription, Faults> {
        let setting = self.clinic.setting(self.protocol(visit)?, &self.athlete.limits);
        let verified = |is_latest| {
            Ok(verify(&visit.case_as_saved(setting, is_latest)?, &visit.draft)
                .map_err(Fault::from)?)
        };
        if self.is_latest(visit) {
            verified(true).or_else(|_: Faults| verified(false))
        } else {
            verified(false)
        }
    }

    /// What was last signed of `visit`, or else what it comes to.
    pub fn plan_of(&self, visit: &Visit) -> Option<Report> {
        let signed = visit.records.last().map(|record| record.report.clone());
        signed.or_else(|| self.prescription(visit).ok().map(Report::from))
    }

    /// The rules' own draft: the plan before carried on, or a first one.
    pub fn draft_for(&self, visit: &Visit, case: &Case) -> Draft {
        let Some((earlier, plan)) =
            self.start_of(visit).and_then(|it| Some((it, self.plan_of(it)?)))
        else {
            return case.first_draft();
        };
        let trend = Trend::of(&Change::between(&plan.all_measures(), &case.measures()));
        case.draft_after(&plan, &earlier.draft.edits, trend)
    }

    /// What to look at again before signing `visit`, whose plan is `report`.
    pub fn queries(&self, visit: &Visit, report: &Report) -> Vec<Warning> {
        let before = self.visits.iter().filter(|it| it.is_plan_of(visit.protocol()));
        let before = before.rev().find(|it| (it.day, it.number) < (visit.day, visit.number));
        let before = before.and_then(|it| self.plan_of(it)).map(|it| it.all_measures());
        let mut queries = Change::queries(&before.unwrap_or_default(), &report.all_measures());
        queries.extend(self.joint_limit(visit));
        queries
    }

    /// A limit on the joint is often what brought them here, and it bars most of the treatment.
    fn joint_limit(&self, visit: &Visit) -> Option<Warning> {
        let filter =
            self.athlete.limits.filter(Days::only(self.clinic.today), &self.clinic.catalog);
        let joint = self.protocol(visit).ok()?.joint.filter(|&joint| filter.spares(joint))?;
        let (name, id, label) = (self.athlete.name(), &self.athlete.id, joint.label());
        let message = format!(
            "{name} has a limit on the {label}, which bars most of the treatment. Make that limit \
             light, or lift it on their Limits page or with `spotter athletes update {id} \
             --lift-joints {joint}`, and prescribe again."
        );
        Some(Warning::new(Code::KneeLimit, message))
    }
}

impl Clinic {
    /// What the plan of `visit` means for the person's other training.
    pub(super) fn prescribing(&self, visit: &Visit, plan: &Report) -> Prescribing<'_> {
        let (catalog, restrictions) = (&*self.catalog, &plan.restrictions);
        let named = |id: &ExerciseId| Some(Named::of(catalog, catalog.by_id(id.as_str())?));
        let exercises =
            plan.final_prescription.iter().filter_map(|it| catalog.get(it.exercise_id.as_str()));
        // A gym has no bed to do floor work on.
        let needs_a_bed = |demands: Set<Demand>| {
            visit.patient.can_get_to_floor == Some(false) && demands.contains(Demand::Floor)
        };
        Prescribing {
            demands: restrictions.avoid_demands,
            rejected: restrictions.avoid.iter().filter_map(named).collect(),
            exercises: exercises.filter(|it| !it.demands.is_some_and(needs_a_bed)).collect(),
        }
    }
}
