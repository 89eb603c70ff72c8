//! Adding limits and changing them.

use jiff::civil::Date;

use super::written::{Terms, no_subject};
use super::{Days, Limit, Limits, Source, Stated, Subject};
use crate::access::{Actor, InPerson, Role};
use crate::caps::Cap;
use crate::catalog::{Catalog, DateField, Named};
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::ids::ExerciseId;
use crate::record::Signature;
use crate::warning::Warning;

const CURRENT: Cap = Cap::new(2_000, "limits that are in force or still to come");
const EVER: Cap = Cap::new(20_000, "limits on one record");

/// Who is changing a person's limits.
#[derive(Debug, Clone)]
pub struct Author {
    pub(super) source: Source,
    pub(super) signature: Signature,
    pub(super) today: Date,
    in_person: Option<InPerson>,
    /// For a check-in, the day of its class.
    class_day: Option<Date>,
}

impl Author {
    pub fn new(actor: &Actor, now: jiff::Timestamp, today: Date) -> Self {
        Self {
            source: if actor.role == Role::Client { Source::Person } else { Source::Coach },
            signature: Signature { by: actor.id.clone(), at: now },
            today,
            in_person: actor.in_person(),
            class_day: None,
        }
    }

    /// The same author at the check-in for a class, where a limit with no dates is for its `day`.
    #[must_use]
    pub fn at_check_in(self, class: &str, day: Date) -> Self {
        Self { source: Source::CheckIn(class.to_owned()), class_day: Some(day), ..self }
    }

    /// Whether they can change or lift `limit`. A check-in reaches only its own, and only the
    /// clinic reaches the clinic's.
    pub(super) fn reaches(&self, limit: &Limit) -> bool {
        match self.source {
            Source::CheckIn(_) => limit.source == self.source,
            _ => limit.source.plan().is_none(),
        }
    }
}

impl Limits {
    /// Adds what is `stated`, unless its source has said just that already. It gives a warning
    /// for each that is left out because it only tries to end a limit sooner.
    pub fn add(
        &mut self,
        stated: Stated,
        author: &Author,
        catalog: &Catalog,
    ) -> Result<Vec<Warning>, Faults> {
        let count = self.all.len();
        let all = stated.terms(Some(author.today), catalog)?;
        let added = Faults::each(all, |terms| match terms.written.id {
            Some(id) => self.amend(id, &terms, author, catalog).map(|()| None),
            None => self.add_new(terms, author),
        });
        let kept = added.map_err(|faults| faults.at("limits"))?;
        if self.all.len() > count {
            CURRENT.check(self.during(Days::since(author.today)).count())?;
            EVER.check(self.all.len())?;
        }
        Ok(kept.into_iter().flatten().collect())
    }

    /// Has what was said at `author`'s check-in for the `old` day hold on its class's day now.
    pub fn follow_class(&mut self, old: Date, author: &Author) {
        let Some(new) = author.class_day else { return };
        let said = self.standing().filter(|it| it.days == Days::only(old) && author.reaches(it));
        for Limit { subject, note, .. } in said.cloned().collect::<Vec<_>>() {
            self.push(subject, Days::only(new), note, &author.source, &author.signature);
        }
    }

    /// Has each limit on the exercise `from` cover `to` as well.
    pub fn cover_too(&mut self, from: &ExerciseId, to: &Named) {
        for limit in self.all.iter_mut().filter(|limit| limit.lifted.is_none()) {
            if let Subject::Exercise(exercises) = &mut limit.subject
                && exercises.has(from)
                && !exercises.has(&to.id)
            {
                exercises.covers.push(to.clone());
            }
        }
    }

    /// What has happened to them since they were as `before`, in words for the audit log.
    pub fn changes_since(&self, before: &Self) -> Vec<String> {
        let mut changes = Vec::new();
        for limit in &self.all {
            let what = limit.audit_words();
            let is_condition = matches!(limit.subject, Subject::Condition(_));
            changes.extend(match before.find(limit.id) {
                None => Some(format!("added {what}")),
                Some(old) if old.lifted != limit.lifted => Some(format!("lifted {what}")),
                Some(old)
                    if is_condition && (&old.subject, old.days) != (&limit.subject, limit.days) =>
                {
                    Some(format!("changed {what}"))
                }
                Some(old) if old.audit_words() != what => {
                    Some(format!("changed {} to {what}", old.audit_words()))
                }
                Some(_) => None,
            });
        }
        let exempt = |limits: &Self| limits.prescribed.values().flatten().cloned().collect();
        let (old, new): (Vec<_>, Vec<_>) = (exempt(before), exempt(self));
        for (verb, these, others) in [("added", &new, &old), ("lifted", &old, &new)] {
            let only_here = these.iter().filter(|id| !others.contains(id));
            changes.extend(only_here.map(|id| format!("{verb} clinic exemption for {id}")));
        }
        changes
    }

    /// The limit with this id, if `author` may touch it.
    pub(super) fn reached(&mut self, id: u32, author: &Author) -> Result<&mut Limit, Fault> {
        let unknown = || Fault::new(Code::UnknownLimit, format!("they have no limit {id}"));
        let limit = self.position(id).map(|at| &mut self.all[at]).ok_or_else(unknown)?;
        match (author.reaches(limit), &author.source) {
            (true, _) => Ok(limit),
            (false, Source::CheckIn(_)) => Err(unknown()),
            (false, _) => {
                let message = format!(
                    "limit {id} is from {0}, and only {0} changes it",
                    limit.source.label()
                );
                Err(Fault::new(Code::InvalidValue, message))
            }
        }
    }

    pub(super) fn push(
        &mut self,
        subject: Subject,
        days: Days,
        note: Option<String>,
        source: &Source,
        signature: &Signature,
    ) {
        let is_twin = |it: &&mut Limit| {
            (it.days, &it.source) == (days, source)
                && it.lifted.is_none()
                && it.subject.is_same(&subject)
                && (note.is_none() || it.note.is_none() || it.note == note)
        };
        if let Some(twin) = self.all.iter_mut().find(is_twin) {
            twin.note = twin.note.take().or(note);
            return;
        }
        let id = self.all.last().map_or(1, |last| last.id + 1);
        let (source, added) = (source.clone(), Some(signature.clone()));
        self.all.push(Limit { id, subject, days, note, source, added, lifted: None });
    }

    fn add_new(&mut self, terms: Terms, author: &Author) -> Result<Option<Warning>, Fault> {
        let (subject, written) = (terms.subject.ok_or_else(no_subject)?, terms.written);
        if let Some(old) = self.outlasting(&subject, terms.days, written.note(), author) {
            return Ok(Some(old.still_holds()));
        }
        // Nobody has a condition for one class alone.
        let lasts = written.lasting || matches!(subject, Subject::Condition(_));
        let days = match author.class_day {
            Some(day) if terms.days == Days::ALWAYS && !lasts => Days::only(day),
            _ => terms.days,
        };
        self.push(subject, days, written.note(), &author.source, &author.signature);
        Ok(None)
    }

    /// The limit that makes a new one useless, by barring as much until a later day. Staff in
    /// person may mean to lift the longer one, so theirs is useless only once it has lapsed.
    fn outlasting(
        &self,
        subject: &Subject,
        days: Days,
        note: Option<String>,
        author: &Author,
    ) -> Option<&Limit> {
        // A condition's precautions count from its own dates.
        let last = days.until.filter(|_| !matches!(subject, Subject::Condition(_)))?;
        let (today, has_lapsed) = (author.today, last < author.today);
        let first = days.from.map_or(today, |from| from.max(today));
        let left = Days { from: Some(first), until: Some(last.max(today)) };
        let is_said_again = |old: &Limit| {
            author.in_person.is_none()
                && old.source == author.source
                && old.subject.is_same(subject)
                && (note.is_none() || old.note == note)
        };
        self.standing().find(|old| {
            old.source.plan().is_none()
                && old.subject.covers(subject)
                && old.days.until.is_none_or(|until| until > last)
                && old.days.includes(left)
                && old.days.overlaps(days)
                && (has_lapsed || is_said_again(old))
        })
    }

    /// Anybody may make a limit longer or stricter. Any other change is a lift.
    fn amend(
        &mut self,
        id: u32,
        terms: &Terms,
        author: &Author,
        catalog: &Catalog,
    ) -> Result<(), Fault> {
        let (limit, written) = (self.reached(id, author).map_err(|it| it.at("id"))?, terms.written);
        let refuse =
            |why| Err(Fault::new(Code::InvalidValue, format!("limit {id} {why}")).at("id"));
        if limit.lifted.is_some() {
            return refuse("has been lifted; add a new one");
        }
        if terms.subject.as_ref().is_some_and(|subject| !subject.is_about(&limit.subject)) {
            return refuse("is about something else; add a new one");
        }
        let until = written.until.or(limit.days.until).filter(|_| !written.lasting);
        let days = Days { from: written.from.or(limit.days.from), until }.checked()?;
        let note = if written.note.is_some() { written.note() } else { limit.note.clone() };
        let subject = written.qualify(limit.subject.clone(), days, Some(author.today), catalog)?;
        // An earlier birth or operation makes the limit longer, and ends its first weeks sooner.
        let counts_from_first_day = matches!(&subject, Subject::Condition(it)
            if catalog.conditions().find(&it.id)?.needs == Some(DateField::From));
        let is_lift = !days.includes(limit.days)
            || (counts_from_first_day && days.from != limit.days.from)
            || !subject.covers(&limit.subject)
            || (limit.note.is_some() && note != limit.note);
        if is_lift && author.in_person.is_none() {
            let message = "only a member of staff, in person, may shorten or soften a limit, \
                           change its side, its due date or the day that a condition began, \
                           or reword its note";
            return Err(Fault::new(Code::Forbidden, message));
        }
        (limit.subject, limit.days, limit.note) = (subject, days, note);
        Ok(())
    }
}

impl Limit {
    /// Without its note or its condition, which the log would keep for ever.
    fn audit_words(&self) -> String {
        let (kind, mut key, days) = (self.subject.kind(), self.subject.key().to_owned(), self.days);
        if let Subject::Joint(sore) = self.subject
            && sore != sore.joint.into()
        {
            key += &format!(" ({}, {})", sore.severity, sore.side);
        }
        match (&self.subject, &self.source) {
            (Subject::Condition(_), _) => format!("limit {}", self.id),
            (Subject::Hold { .. }, _) => self.subject.label(),
            (_, Source::Clinic(_)) => format!("clinic {kind} {key}{days}"),
            (_, Source::CheckIn(_)) => format!("{kind} {key}{days} (check-in)"),
            _ => format!("{kind} {key}{days}"),
        }
    }
}
