//! One date of a series: making it a class, or cancelling it.

use jiff::ToSpan;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::code::Code;
use spotter_core::series::{SeriesId, Term};
use spotter_core::session::SessionId;
use spotter_core::text;
use spotter_store::{Reader, Writer, random_id};

use super::term_of;
use crate::classes::tick::check_may_drop;
use crate::classes::{ClassHeading, LoadedClass, refusal};
use crate::{Context, Error, ErrorKind, Operation, Result, Role};

/// How far ahead a list of what is coming has a series' dates, and a regular may open one.
pub const DAYS_AHEAD: i32 = 14;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SeriesDate {
    pub series_id: SeriesId,
    /// A series numbers its dates from 1.
    pub number: u32,
}

/// Makes a date of a series into a class, if it isn't one yet. A regular may, to check in.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OpenDate {
    pub series_id: SeriesId,
    pub number: u32,
    /// For staff: do so even if the date was cancelled.
    #[serde(default)]
    pub restore: bool,
}

impl Operation for OpenDate {
    type Reply = ClassHeading;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<ClassHeading> {
        let date = SeriesDate { series_id: self.series_id, number: self.number };
        let (mut writer, is_client) = (context.write().await?, context.actor.role == Role::Client);
        let taken = taken(&mut writer, &date).await?;
        if let Some(Some(id)) = &taken {
            return Ok((&LoadedClass::read(context, &mut writer, id).await?.session).into());
        }
        let (terms, today) = (writer.terms_of(&date.series_id).await?, context.today());
        let soon = today..=today.saturating_add(DAYS_AHEAD.days());
        let is_theirs = |term: &&Term| {
            term.regulars.contains(&context.actor.id)
                && term.day(date.number).is_some_and(|day| soon.contains(&day))
        };
        let term = term_of(&terms, date.number).filter(|term| !is_client || is_theirs(term));
        let term = term.ok_or_else(|| unknown_date(&date))?;
        if taken.is_some() && (is_client || !self.restore) {
            return Err(refusal(Code::ClassCancelled, "this class has been cancelled"));
        }
        let heading = open(context, &mut writer, term, date.number).await?;
        writer.commit().await?;
        Ok(heading)
    }
}

/// Cancels one date of a series. If it is a class, that is removed with its check-ins and plan.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CancelDate {
    pub series_id: SeriesId,
    pub number: u32,
}

impl Operation for CancelDate {
    type Reply = SeriesDate;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<SeriesDate> {
        let date = SeriesDate { series_id: self.series_id, number: self.number };
        let mut writer = context.write().await?;
        if let Some(Some(id)) = taken(&mut writer, &date).await? {
            let LoadedClass { session, roster, .. } =
                LoadedClass::read(context, &mut writer, &id).await?;
            if session.has_begun() || session.is_finished {
                let message = "the class has started, so it can't be cancelled";
                return Err(refusal(Code::ClassStarted, message));
            }
            check_may_drop(context, &roster, session.date)?;
            writer.remove_class(&id).await?;
        } else if term_of(&writer.terms_of(&date.series_id).await?, date.number).is_none() {
            return Err(unknown_date(&date));
        }
        writer.take_date(&date.series_id, date.number, None).await?;
        writer.commit().await?;
        Ok(date)
    }
}

/// Stores the class of a date that `writer` has seen to have none.
pub async fn open(
    context: &Context,
    writer: &mut Writer,
    term: &Term,
    number: u32,
) -> Result<ClassHeading> {
    let class = term.class_on(number, SessionId::new(random_id()), random_id(), context.now());
    let class = class
        .ok_or_else(|| unknown_date(&SeriesDate { series_id: term.series.clone(), number }))?;
    writer.save_class(&class).await?;
    if term.coach.is_some() {
        writer.save_coach(&class.id, term.coach.as_ref()).await?;
    }
    writer.add_places(&class.id, &term.regulars).await?;
    writer.take_date(&term.series, number, Some(&class.id)).await?;
    Ok((&class).into())
}

/// None if nothing has become of the date, and `Some(None)` if it is cancelled.
async fn taken(reader: &mut Reader, date: &SeriesDate) -> Result<Option<Option<SessionId>>> {
    let mut taken = reader.taken_dates(&[(&date.series_id, date.number)]).await?;
    Ok(taken.remove(&(date.series_id.clone(), date.number)))
}

fn unknown_date(SeriesDate { series_id, number }: &SeriesDate) -> Error {
    let message = format!("no series {} has a date {number}", text::quoted(series_id.as_str()));
    Error::new(ErrorKind::NotFound, Code::UnknownSeries, message)
}
