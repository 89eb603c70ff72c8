//! Making, listing, changing and removing classes.

use jiff::civil::{Date, Time};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::group::{Room, Template, TemplateChoice, Usage};
use spotter_core::ids::{self, UserId};
use spotter_core::session::{Place, SessionId, Status, Step, Timer, TrainingSession};
use spotter_store::{ClassFilter, random_id};

use super::edit::{Edit, Revision, revise};
use super::tick::check_may_drop;
use super::{LoadedClass, refusal, roster, settings};
use crate::{Context, Lane, Operation, PageSize, Result, Role};

/// What anybody in a class may know of it.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ClassHeading {
    pub session_id: SessionId,
    pub name: String,
    pub date: Date,
    pub time: Option<Time>,
    pub template: String,
    pub template_name: String,
    pub status: Status,
    /// The names of the rounds that the coach steps through.
    pub rounds: Vec<String>,
    /// The one under way, from 1. It is 0 before the start.
    pub round: usize,
    /// How many are over and can no longer change, even if the coach goes back to one.
    pub finished_rounds: usize,
    /// Send it with an edit, which is refused if somebody else's came first.
    pub version: u32,
}

impl From<&TrainingSession> for ClassHeading {
    fn from(session: &TrainingSession) -> Self {
        Self {
            session_id: session.id.clone(),
            name: session.name.clone(),
            date: session.date,
            time: session.time,
            template: session.template.id.clone(),
            template_name: session.template.name.clone(),
            status: session.status(),
            rounds: session.rounds().into_iter().map(|round| round.name).collect(),
            round: session.round,
            finished_rounds: session.finished_rounds,
            version: session.version,
        }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ClassDetails {
    #[serde(flatten)]
    pub heading: ClassHeading,
    /// Missing means no limit.
    pub equipment: Option<Room>,
    /// The most that it may take. Missing means no limit.
    pub minutes: Option<u32>,
    /// How many people take turns on one item of each kind.
    pub share: Option<Room>,
    pub warmup: bool,
    /// Its own copy of the template, with any exercises that are written in it.
    #[serde(rename = "whole_template")]
    pub blocks: Template,
    /// Clients check in at `/join/` and this.
    pub join_code: String,
    pub roster: Vec<Place>,
}

impl From<LoadedClass> for ClassDetails {
    fn from(LoadedClass { session, roster, .. }: LoadedClass) -> Self {
        let heading = ClassHeading::from(&session);
        let TrainingSession {
            equipment,
            usage: Usage { minutes, share },
            warmup,
            template: blocks,
            join_code,
            ..
        } = session;
        Self { heading, equipment, minutes, share, blocks, warmup, join_code, roster }
    }
}

/// Puts a class on the timetable.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CreateClass {
    /// An earlier class, whose roster, name, time and template stand for those not given. A
    /// template of the business's own is taken as it is now. That day's equipment is not copied.
    pub like: Option<SessionId>,
    /// The template's, unless given.
    pub name: Option<String>,
    /// Today, unless given.
    pub date: Option<Date>,
    pub time: Option<Time>,
    /// The id of a built-in template or of the business's own, or a whole template.
    pub template: Option<TemplateChoice>,
    /// The business's, unless given.
    pub equipment: Option<Room>,
    /// The most that it may take. The business's, unless given.
    pub minutes: Option<u32>,
    /// How many people take turns on one item of each kind. The business's, unless given.
    pub share: Option<Room>,
    pub warmup: Option<bool>,
    /// Athletes' ids.
    pub roster: Option<Vec<UserId>>,
}

impl Operation for CreateClass {
    type Reply = ClassDetails;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<ClassDetails> {
        let catalog = context.catalog().await?;
        let mut writer = context.write().await?;
        let (last, regulars) = match &self.like {
            Some(id) => {
                let LoadedClass { session, roster, .. } =
                    LoadedClass::read(context, &mut writer, id).await?;
                (Some(session), roster.into_iter().map(|place| place.athlete.id).collect())
            }
            None => (None, Vec::new()),
        };
        let last = last.as_ref();
        let template = match (self.template, last) {
            (None, Some(last)) => {
                let newest =
                    writer.templates().await?.into_iter().find(|it| it.id == last.template.id);
                newest.unwrap_or_else(|| last.template.clone())
            }
            (choice, _) => settings::template(&mut writer, choice, &catalog).await?,
        };
        let name = self.name.as_ref().or(last.map(|last| &last.name)).unwrap_or(&template.name);
        let usual = writer.equipment().await?;
        let usage = Usage { minutes: self.minutes, share: self.share }.checked()?;
        let usage = usage.or(last.map(|last| last.usage.clone()).unwrap_or_default());
        let session = TrainingSession {
            id: SessionId::new(random_id()),
            name: checked_name(name)?,
            date: checked_date(self.date.unwrap_or_else(|| context.today()))?,
            time: self.time.or_else(|| last?.time),
            template,
            equipment: self.equipment.or(usual),
            usage: usage.or(writer.usage().await?),
            warmup: self.warmup.or(last.map(|last| last.warmup)).unwrap_or_default(),
            seed: last.map_or(0, |last| last.seed + 1),
            join_code: random_id(),
            plan: None,
            round: 0,
            finished_rounds: 0,
            timer: Timer::default(),
            is_finished: false,
            version: 1,
            created: context.now(),
            edited: context.now(),
        };
        writer.save_class(&session).await?;
        let athletes = self.roster.unwrap_or(regulars);
        roster::on_record(&mut writer, &athletes).await?;
        writer.add_places(&session.id, &athletes).await?;
        let roster = writer.roster(&session.id).await?;
        writer.commit().await?;
        Ok(LoadedClass { session, roster, today: context.today() }.into())
    }
}

/// Reads a class, with its roster and check-ins.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowClass {
    pub session_id: SessionId,
}

impl Operation for ShowClass {
    type Reply = ClassDetails;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<ClassDetails> {
        Ok(LoadedClass::read(context, &mut context.read(), &self.session_id).await?.into())
    }
}

/// Changes a class. Another template drops its plan; other equipment or minutes mend it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpdateClass {
    pub session_id: SessionId,
    pub version: u32,
    pub name: Option<String>,
    pub date: Option<Date>,
    pub time: Option<Time>,
    /// Take its time of day off.
    #[serde(default)]
    pub any_time: bool,
    pub template: Option<TemplateChoice>,
    pub equipment: Option<Room>,
    /// New counts for some kinds. Every other kind stays as it is.
    pub recount: Option<Room>,
    /// Stop counting equipment.
    #[serde(default)]
    pub any_equipment: bool,
    pub minutes: Option<u32>,
    /// Take the time limit off.
    #[serde(default)]
    pub any_length: bool,
    pub share: Option<Room>,
    pub warmup: Option<bool>,
}

impl Operation for UpdateClass {
    type Reply = ClassDetails;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<ClassDetails> {
        Ok(revise(context, &self.session_id, Some(self.version), &self).await?.stored.into())
    }
}

impl Revision for UpdateClass {
    async fn apply(&self, context: &Context, edit: &mut Edit) -> Result<()> {
        let session = &mut edit.stored.session;
        let template = match self.template.clone() {
            Some(TemplateChoice::Id(id)) if id == session.template.id => session.template.clone(),
            None => session.template.clone(),
            choice => {
                settings::template(&mut context.read(), choice, &*context.catalog().await?).await?
            }
        };
        let warmup = self.warmup.unwrap_or(session.warmup);
        if session.has_begun() && (template != session.template || warmup != session.warmup) {
            return Err(refusal(
                Code::ClassStarted,
                "the class has started, so its rounds are set",
            ));
        }
        let is_reshaped = template != session.template;
        (session.template, session.warmup) = (template, warmup);
        session.name = checked_name(self.name.as_ref().unwrap_or(&session.name))?;
        let old_day = session.date;
        session.date = checked_date(self.date.unwrap_or(old_day))?;
        session.time = self.time.or(session.time).filter(|_| !self.any_time);
        let before = session.equipment.clone();
        session.equipment =
            self.equipment.clone().or(before.clone()).filter(|_| !self.any_equipment);
        if let Some(counts) = &self.recount {
            session.equipment =
                Some(counts.over(session.equipment.as_ref(), &*context.catalog().await?));
        }
        let is_recounted = session.equipment != before;
        let usage = Usage { minutes: self.minutes, share: self.share.clone() }.checked()?;
        let mut usage = usage.or(session.usage.clone());
        usage.minutes = usage.minutes.filter(|_| !self.any_length);
        let is_retimed = std::mem::replace(&mut session.usage, usage) != session.usage;
        let is_moved = session.date != old_day;
        edit.move_limits(context, old_day);
        if is_reshaped {
            edit.drop_plan();
        }
        if is_moved {
            edit.recall(context).await?;
        }
        match (is_retimed, is_recounted) {
            (true, _) => edit.refit(None),
            (_, true) => edit.refit(Some(Step::Equipment { before })),
            _ => edit.mend(),
        }
    }
}

/// Removes a class with its check-ins and plan. Logged sets stay in each athlete's history.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveClass {
    pub session_id: SessionId,
}

impl Operation for RemoveClass {
    type Reply = ClassHeading;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<ClassHeading> {
        let mut writer = context.write().await?;
        let stored = LoadedClass::read(context, &mut writer, &self.session_id).await?;
        check_may_drop(context, &stored.roster, stored.session.date)?;
        writer.remove_class(&self.session_id).await?;
        writer.commit().await?;
        Ok((&stored.session).into())
    }
}

/// Lists classes, the latest first. A client sees those that they are in.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListClasses {
    /// The last day to list.
    pub until: Option<Date>,
    /// The `next` of the page before.
    pub after: Option<SessionId>,
    pub limit: PageSize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ClassPage {
    pub classes: Vec<ClassListing>,
    /// Present when there are more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<SessionId>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ClassListing {
    #[serde(flatten)]
    pub heading: ClassHeading,
    pub clients: usize,
    pub checked_in: usize,
}

impl Operation for ListClasses {
    type Reply = ClassPage;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<ClassPage> {
        let athlete = (context.actor.role == Role::Client).then_some(&context.actor.id);
        let filter = ClassFilter { until: self.until, athlete, after: self.after.as_ref() };
        let mut listed = context.read().classes(&filter, self.limit.to_read()).await?;
        let next = self.limit.cut(&mut listed, |last| last.session.id.clone());
        let classes = listed.iter().map(|class| ClassListing {
            heading: (&class.session.clone().at(context.now())).into(),
            clients: class.places,
            checked_in: class.checked_in,
        });
        Ok(ClassPage { classes: classes.collect(), next })
    }
}

fn checked_name(name: &str) -> Result<String, Fault> {
    ids::checked(name).map(str::to_owned).map_err(|fault| fault.at("name"))
}

/// A year such as 0026 is a slip, and would hide the class at the far end of the timetable.
pub(super) fn checked_date(date: Date) -> Result<Date, Fault> {
    if !(2000..=2100).contains(&date.year()) {
        return Err(Fault::new(Code::InvalidValue, "the year must be from 2000 to 2100").at("date"));
    }
    Ok(date)
}
