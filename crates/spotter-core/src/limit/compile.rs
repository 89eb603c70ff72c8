//! From limits to the filter's bit sets.

use super::written::no_subject;
use super::{
    Days, Diagnosis, Filter, Limit, Limits, Severity, Side, SoreJoint, Stated, Subject,
    WrittenLimit,
};
use crate::catalog::{Catalog, Ix, Joint, Named, Precaution, Work, ruled_out};
use crate::fault::{Fault, Faults};
use crate::vocab::Set;

impl Limits {
    /// The filter of every limit that is in force on any of `days`.
    pub fn filter(&self, days: Days, catalog: &Catalog) -> Filter {
        self.filter_of(self.during(days), days, catalog)
    }

    /// The same without what the clinic's `plan` has set, for when that plan is being reviewed.
    pub fn filter_apart_from(&self, plan: &str, days: Days, catalog: &Catalog) -> Filter {
        self.filter_of(self.during(days).filter(|it| it.source.plan() != Some(plan)), days, catalog)
    }

    /// What they avoid on any of `days` and `catalog` lacks, so that no filter can keep it out.
    ///
    /// An exercise from their own history is in no class's catalogue, and so in no class.
    pub fn unknown_to(&self, catalog: &Catalog, days: Days) -> Vec<&Named> {
        let exercises = self.during(days).filter_map(|limit| limit.subject.exercises());
        let covered = exercises.flat_map(|exercises| &exercises.covers);
        covered.filter(|each| !each.id.is_custom() && each.find_in(catalog).is_none()).collect()
    }

    fn filter_of<'a>(
        &self,
        limits: impl Iterator<Item = &'a Limit> + Clone,
        days: Days,
        catalog: &Catalog,
    ) -> Filter {
        let mut filter = Filter::default();
        let is_exempting = |limit: &Limit| {
            super::clinic::demand(limit).is_some()
                && limit.source.plan().is_some_and(|plan| self.prescribed.contains_key(plan))
        };
        for limit in limits.clone().filter(|limit| !is_exempting(limit)) {
            filter.add(&limit.subject, limit.days, days, catalog);
            if let Some(movement) = limit.subject.exercises().filter(|it| it.is_movement) {
                filter.avoid(ruled_out(catalog, &movement.words).unwrap_or_default(), catalog);
            }
        }
        for (plan, prescribed) in &self.prescribed {
            let own = limits.clone().filter(|limit| limit.source.plan() == Some(plan));
            let exempt = prescribed.iter().filter_map(|id| catalog.by_id(id.as_str()));
            filter.plans.push((own.filter_map(super::clinic::demand).collect(), exempt.collect()));
        }
        filter
    }
}

impl Filter {
    /// Adds those of a request's own limits that are in force on any of `days`.
    pub fn with(mut self, stated: Stated, days: Days, catalog: &Catalog) -> Result<Self, Faults> {
        // This changes no stored limit, so one that has an id is read whole, as a new one is.
        let as_new = |it: &WrittenLimit| WrittenLimit { id: None, ..it.clone() };
        let limits: Vec<WrittenLimit> = stated.limits.iter().map(as_new).collect();
        let stated = Stated { limits: &limits, ..stated };
        let added = Faults::each(stated.terms(days.from, catalog)?, |terms| {
            let subject = terms.subject.ok_or_else(no_subject)?;
            if subject.in_force(terms.days).overlaps(days) {
                self.add(&subject, terms.days, days, catalog);
            }
            Ok::<_, Fault>(())
        });
        added.map(|_| self).map_err(|faults| faults.at("limits"))
    }

    /// Adds a limit on `subject`, which is in force on `own` days, as it stands on `days`.
    fn add(&mut self, subject: &Subject, own: Days, days: Days, catalog: &Catalog) {
        match subject {
            Subject::Joint(sore) => self.add_joint(*sore),
            Subject::Demand(demand) => self.demands.insert(*demand),
            Subject::Exercise(exercises) => {
                let covered = exercises.covers.iter().filter_map(|it| it.find_in(catalog));
                return self.avoid(covered, catalog);
            }
            Subject::Condition(diagnosis) => self.add_condition(diagnosis, own, days, catalog),
            Subject::Hold { .. } => return self.is_on_hold = true,
        }
        add_once(&mut self.reasons, subject.advice());
    }

    fn add_joint(&mut self, SoreJoint { joint, severity, side }: SoreJoint) {
        let joints = Joint::with_overlaps(Set::of(&[joint]));
        let is_an_arm = Joint::of_an_arm().contains(joint);
        *match (severity, side) {
            (Severity::Light, _) => &mut self.light,
            (_, Side::Left) if is_an_arm => &mut self.left,
            (_, Side::Right) if is_an_arm => &mut self.right,
            _ => &mut self.joints,
        } |= joints;
    }

    fn add_condition(&mut self, diagnosis: &Diagnosis, own: Days, days: Days, catalog: &Catalog) {
        let Some(condition) = catalog.conditions().get(&diagnosis.id) else {
            return self.has_unknown_condition = true;
        };
        for precaution in &condition.precautions {
            if diagnosis.days_of(precaution, condition, own).is_some_and(|it| it.overlaps(days)) {
                self.add_precaution(precaution, catalog);
            }
        }
        if own.overlaps(days) {
            self.favoured.extend(all_of(&condition.favour, false, catalog));
            self.favoured.sort_unstable();
            let added = condition.adds.iter().filter_map(|id| catalog.by_id(id));
            added.for_each(|ix| add_once(&mut self.added, ix));
        }
    }

    fn add_precaution(&mut self, precaution: &Precaution, catalog: &Catalog) {
        self.demands |= precaution.avoid_demands;
        self.light |= Joint::with_overlaps(precaution.light_joints);
        self.max_rpe = [self.max_rpe, precaution.max_rpe].into_iter().flatten().min();
        self.is_weakened |= precaution.max_rpe.is_some() && !precaution.keeps_strength;
        self.cools_down_longer |= precaution.longer_cooldown;
        precaution.cue.iter().for_each(|cue| add_once(&mut self.cues, cue.clone()));
        self.precluded.extend(all_of(&precaution.avoid_work, true, catalog));
        self.precluded.sort_unstable();
    }

    fn avoid(&mut self, exercises: impl IntoIterator<Item = Ix>, catalog: &Catalog) {
        for ix in exercises.into_iter().map(|ix| catalog.canonical(ix)) {
            if let Err(at) = self.avoided.binary_search(&ix) {
                self.avoided.insert(at, ix);
            }
        }
    }
}

/// The canonical exercises that are of any of these `kinds`.
fn all_of(kinds: &[Work], if_unknown: bool, catalog: &Catalog) -> Vec<Ix> {
    let all = kinds.iter().flat_map(|kind| kind.among(catalog, if_unknown));
    all.map(|ix| catalog.canonical(ix)).collect()
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
