//! What staff should be told about a person's limits.

use jiff::ToSpan;
use jiff::civil::Date;

use super::{Limit, Limits, Severity, Subject};
use crate::catalog::Catalog;
use crate::code::Code;
use crate::warning::Warning;

/// Staff are told this many days before a limit's last day.
const NOTICE_DAYS: i32 = 7;

/// The latest last day of a limit that staff are told about today.
pub fn last_day_of_notice(today: Date) -> Date {
    today.saturating_add(NOTICE_DAYS.days())
}

impl Limit {
    /// `limit 2 (knees until 2027-02-01)`.
    fn mention(&self) -> String {
        let is_light = matches!(self.subject, Subject::Joint(it) if it.severity == Severity::Light);
        let light = if is_light { "light on " } else { "" };
        format!("limit {} ({light}{}{})", self.id, self.subject.label(), self.days)
    }

    /// For somebody who has sent it again with an earlier last day.
    pub(super) fn still_holds(&self) -> Warning {
        let message = format!(
            "Their {} still holds, and none was added. Only staff, in person, can end it sooner, \
             on the athlete's Limits page.",
            self.mention()
        );
        Warning::new(Code::LimitKept, message)
    }
}

impl Limits {
    /// Whether the last day of `limit` is near, and no other of these goes on barring all that it
    /// does. What was said at check-in for one day is meant to lapse.
    pub fn is_lapsing(&self, limit: &Limit, today: Date) -> bool {
        let is_near = limit
            .days
            .until
            .is_some_and(|last| (today..=last_day_of_notice(today)).contains(&last));
        let goes_on = |other: &Limit| {
            let after = limit.days.first_day_after().map(super::Days::only);
            after.is_some_and(|day| other.days.includes(day))
                && other.subject.covers(&limit.subject)
                && !other.is_for_one_class()
        };
        is_near
            && limit.is_current(today)
            && !limit.is_for_one_class()
            && !self.standing().any(goes_on)
    }

    pub fn lapsing(&self, today: Date) -> impl Iterator<Item = Warning> {
        self.all.iter().filter(move |limit| self.is_lapsing(limit, today)).map(|limit| {
            let message =
                format!("Their {} is about to lapse; extend it if need be.", limit.mention());
            Warning::new(Code::LimitLapsing, message)
        })
    }

    /// What staff should find out: the approach of an operation, and whether a baby is born.
    pub fn open_questions(&self, today: Date, catalog: &Catalog) -> impl Iterator<Item = Warning> {
        self.during(super::Days::since(today)).filter_map(move |limit| {
            let Subject::Condition(diagnosis) = &limit.subject else { return None };
            let (id, name) = (limit.id, &diagnosis.name);
            if diagnosis.due.is_some_and(|due| due < today) {
                let message = format!(
                    "Their {} is past its due date, and holds until staff change it. After the \
                     birth, lift it and add postpartum.",
                    limit.mention()
                );
                return Some(Warning::new(Code::PastDue, message));
            }
            let approaches = &catalog.conditions().get(&diagnosis.id)?.approaches;
            let is_open =
                diagnosis.approach.is_none() && limit.days.until.is_none_or(|it| it >= today);
            let assumed = approaches.first().filter(|_| is_open)?;
            let message = format!(
                "{name} (limit {id}): ask which approach it was, {}. Spotter assumes {assumed}.",
                crate::text::list(approaches, "or")
            );
            Some(Warning::new(Code::UnstatedApproach, message))
        })
    }

    /// Where a limit that is new or changed since `before` won't do what its writer may think.
    pub fn surprises_since(&self, before: &Self, today: Date) -> Vec<Warning> {
        let is_new = |it: &&Limit| before.find(it.id).is_none_or(|old| old.days != it.days);
        let surprise = |new: &Limit| {
            if !new.is_current(today) {
                let mut message =
                    format!("Their {} has lapsed already, so it bars nothing now.", new.mention());
                let mut in_force = self.during(super::Days::only(today));
                if let Some(old) = in_force.find(|old| old.subject.is_about(&new.subject)) {
                    message +=
                        &format!(" Their {} still holds, unless staff end it.", old.mention());
                }
                return Some(Warning::new(Code::LimitLapsed, message));
            }
            // Two due dates can't both be right, and the earlier one's precautions would hold.
            let outweighs = |old: &&Limit| match old.subject {
                Subject::Condition(_) => {
                    old.subject.is_about(&new.subject) && old.is_current(today)
                }
                _ => old.days.includes(new.days) && old.subject.covers(&new.subject),
            };
            let differs = |old: &&Limit| old.days != new.days || !old.subject.is_same(&new.subject);
            let old = self.standing().filter(differs).find(outweighs)?;
            let message = format!(
                "Their {} stays in force beside {}. Staff can change or lift it by its id.",
                old.mention(),
                new.mention()
            );
            Some(Warning::new(Code::LimitKept, message))
        };
        self.standing().filter(is_new).filter_map(surprise).collect()
    }
}
