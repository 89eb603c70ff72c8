//! Classes that repeat every week.
//!
//! A series is begun, changed and ended from one of its classes, which `later` carries on to the
//! dates that are classes already. `dates` opens and cancels one date. Each of these is one
//! transaction and runs no planner: the follow-up mends any plan whose roster or day has moved.

mod dates;
mod later;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::caps::Cap;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_core::series::{SeriesId, Term, first_date};
use spotter_core::session::SessionId;
use spotter_store::random_id;

pub use dates::{CancelDate, OpenDate, SeriesDate};
pub(super) use dates::{DAYS_AHEAD, open};

use super::coach::{NamedPerson, Staff};
use super::{ClassHeading, LoadedClass, roster, unknown_class};
use crate::{Context, Operation, Result, Role};

const RUNNING: Cap = Cap::new(1_000, "repeating classes");

/// Who coaches a class, and how it repeats.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Repetition {
    pub class: ClassHeading,
    pub coach: Option<NamedPerson>,
    /// Missing if it doesn't repeat.
    pub series: Option<Series>,
    /// Everybody who may coach it.
    pub staff: Vec<NamedPerson>,
    /// In the reply to a change: the later classes that were left as they were.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_alone: Vec<ClassHeading>,
}

/// A series, as it stands on one of its dates.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "ClassSeries")]
pub struct Series {
    #[serde(flatten)]
    pub date: SeriesDate,
    /// The day of the date after this one. Missing if this is the last.
    pub next: Option<Date>,
    /// Missing if it goes on.
    pub until: Option<Date>,
    /// In order of name.
    pub regulars: Vec<NamedPerson>,
    /// This class has a day or a setting of its own.
    pub is_changed_alone: bool,
}

/// Reads who coaches a class, and how it repeats.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowRepetition {
    pub session_id: SessionId,
}

impl Operation for ShowRepetition {
    type Reply = Repetition;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<Repetition> {
        let (mut reader, id) = (context.read(), &self.session_id);
        let class = reader.class(id).await?.ok_or_else(|| unknown_class(id))?;
        let mut series = None;
        if let Some((series_id, number)) = reader.series_of(id).await? {
            let terms = reader.terms_of(&series_id).await?;
            if let Some(term) = term_of(&terms, number) {
                let athletes = reader.athletes_with(&term.regulars).await?;
                let named = athletes.iter().map(|athlete| NamedPerson {
                    id: athlete.id.clone(),
                    name: athlete.distinct_name(),
                });
                let mut regulars: Vec<_> = named.collect();
                regulars.sort_by_cached_key(|person| person.name.to_lowercase());
                series = Some(Series {
                    date: SeriesDate { series_id, number },
                    next: terms.iter().find_map(|term| term.day(number + 1)),
                    until: terms.last().and_then(|last| last.until),
                    regulars,
                    is_changed_alone: term.differs_from(&class, number),
                });
            }
        }
        let staff = Staff::read(&mut reader).await?;
        let coach = staff.find(reader.coach_of(id).await?.as_ref());
        Ok(Repetition {
            class: (&class).into(),
            coach,
            series,
            staff: staff.0,
            left_alone: Vec::new(),
        })
    }
}

/// Repeats a class every week, with its weekday, its time and all its settings.
///
/// If it repeats already, this changes the series from its date on.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RepeatClass {
    pub session_id: SessionId,
    /// The id of a member of staff's account. The class's own, unless given.
    pub coach: Option<UserId>,
    /// Name no coach.
    #[serde(default)]
    pub no_coach: bool,
    /// Athletes' ids. Unless given, the series' regulars, or for a new one the class's roster.
    pub regulars: Option<Vec<UserId>>,
    /// No date is later than this. If absent, it goes on.
    pub until: Option<Date>,
}

impl Operation for RepeatClass {
    type Reply = Repetition;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<Repetition> {
        let (mut writer, id) = (context.write().await?, &self.session_id);
        let LoadedClass { session, roster, today } =
            LoadedClass::read(context, &mut writer, id).await?;
        if let Some(until) = self.until.filter(|&until| until < session.date) {
            let message = format!("{until} is before this class, which is on {}", session.date);
            return Err(Fault::new(Code::InvalidValue, message).at("until").into());
        }
        Staff::read(&mut writer).await?.check(self.coach.as_ref())?;
        let known = writer.series_of(id).await?;
        if known.is_none() {
            let terms = writer.terms_since(today).await?;
            RUNNING.check(terms.chunk_by(|a, b| a.series == b.series).count() + 1)?;
        }
        let (series, number) = known.unwrap_or_else(|| (SeriesId::new(random_id()), 1));
        let old = writer.terms_of(&series).await?;
        let before = term_of(&old, number).map(|term| term.regulars.clone());
        let on_roster = || roster.into_iter().map(|place| place.athlete.id).collect();
        let regulars = self.regulars.or_else(|| before.clone()).unwrap_or_else(on_roster);
        let regulars = roster::on_record(&mut writer, &regulars).await?;
        let term = Term {
            series: series.clone(),
            first: number,
            until: self.until,
            class: first_date(&session),
            coach: self.coach.or(writer.coach_of(id).await?).filter(|_| !self.no_coach),
            regulars: regulars.into_iter().map(|athlete| athlete.id).collect(),
        };
        writer.take_date(&series, number, Some(id)).await?;
        writer.save_coach(id, term.coach.as_ref()).await?;
        later::welcome(context, &mut writer, session, &before.unwrap_or_default(), &term).await?;
        let left_alone =
            later::follow(context, &mut writer, &series, number, &old, Some(&term)).await?;
        let mut terms: Vec<Term> = old.into_iter().filter_map(|it| it.before(number)).collect();
        terms.push(term);
        writer.save_terms(&series, &terms).await?;
        writer.commit().await?;
        let shown = ShowRepetition { session_id: self.session_id }.perform(context).await?;
        Ok(Repetition { left_alone, ..shown })
    }
}

/// Makes a class the last of its series. Later classes are removed, unless they have begun.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EndSeries {
    pub session_id: SessionId,
}

impl Operation for EndSeries {
    type Reply = Repetition;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<Repetition> {
        let (mut writer, mut left_alone) = (context.write().await?, Vec::new());
        if let Some((series, number)) = writer.series_of(&self.session_id).await? {
            let old = writer.terms_of(&series).await?;
            left_alone = later::follow(context, &mut writer, &series, number, &old, None).await?;
            let terms: Vec<Term> = old.into_iter().filter_map(|it| it.before(number + 1)).collect();
            writer.save_terms(&series, &terms).await?;
        }
        writer.commit().await?;
        let shown = ShowRepetition { session_id: self.session_id }.perform(context).await?;
        Ok(Repetition { left_alone, ..shown })
    }
}

fn term_of(terms: &[Term], number: u32) -> Option<&Term> {
    terms.iter().find(|term| term.day(number).is_some())
}
