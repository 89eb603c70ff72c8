//! Who is asking, when, and with what database and catalogue.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use spotter_core::access::{Actor, InPerson, Role};
use spotter_core::catalog::Catalog;
use spotter_core::code::Code;
use spotter_core::group::Meter;
use spotter_core::ids::{BusinessId, UserId};
use spotter_core::limit::Author;
use spotter_store::{Admission, Cancellation, ChangeLog, Database, Reader, Writer};

use crate::catalog_cache::{CatalogCache, KnownVersion, View};
use crate::model::Models;
use crate::{Clock, Error, ErrorKind, Gate, Operation, Result, follow_up, turn};

/// The id under which the person at the command line acts.
pub const LOCAL_USER: &str = "local";

#[derive(Clone)]
pub struct Context {
    pub business: BusinessId,
    pub actor: Actor,
    pub clock: Clock,
    pub models: Arc<Models>,
    /// For a door whose caller may call a request off. Each request needs its own.
    pub cancellation: Option<Cancellation>,
    /// Counts and stops the planning that is done for this request.
    pub(crate) meter: Meter,
    /// The turns at mending classes, which follows a change of any size.
    pub(crate) mends: Gate,
    is_local: bool,
    is_by_link: bool,
    is_by_care_link: bool,
    database: Database,
    catalogs: Arc<CatalogCache>,
    known_version: KnownVersion,
    /// The business's, once it has been read.
    zone: Option<TimeZone>,
    /// What the operation under way has committed.
    changes: ChangeLog,
}

impl Context {
    /// The person at the command line, who holds the database and so owns the first business.
    ///
    /// `base_catalog` stands in for the built-in one.
    pub fn new(database: Database, base_catalog: Option<Arc<Catalog>>) -> Self {
        Self {
            business: Database::first_business(),
            actor: Actor { id: UserId::new(LOCAL_USER), role: Role::Owner, is_assistant: false },
            clock: Clock::System,
            models: Arc::default(),
            cancellation: None,
            meter: Meter::default(),
            mends: Gate::for_cores(),
            is_local: true,
            is_by_link: false,
            is_by_care_link: false,
            database,
            catalogs: Arc::new(CatalogCache::new(base_catalog)),
            known_version: KnownVersion::default(),
            zone: None,
            changes: ChangeLog::default(),
        }
    }

    /// The same with no database: nothing is on record, and nothing can be stored.
    pub fn local(base_catalog: Option<Arc<Catalog>>) -> Self {
        Self::new(Database::none(), base_catalog)
    }

    /// A context for somebody else, sharing this one's connections and caches.
    #[must_use]
    pub fn acting_as(&self, business: BusinessId, actor: Actor) -> Self {
        let known_version = KnownVersion::default();
        let zone = self.zone.clone().filter(|_| business == self.business);
        Self {
            business,
            actor,
            is_local: false,
            is_by_link: false,
            is_by_care_link: false,
            known_version,
            zone,
            ..self.clone()
        }
    }

    /// The same request, carried on by somebody else of this business.
    pub(crate) fn with_actor(&self, actor: Actor) -> Self {
        self.acting_as(self.business.clone(), actor)
    }

    /// The context of one request, whose credential has just been looked up.
    pub(crate) fn admitting(&self, admission: Admission) -> Result<Self> {
        let known_version = KnownVersion::new(admission.catalog_version);
        let zone = Some(self.clock.zone(admission.time_zone.as_deref())?);
        let is_by_link = admission.is_by_link;
        Ok(Self {
            is_by_link,
            is_by_care_link: admission.is_by_care_link,
            known_version,
            zone,
            ..self.acting_as(admission.business, admission.actor)
        })
    }

    /// Whether the actor holds the database itself, rather than an account on a server.
    pub fn is_local(&self) -> bool {
        self.is_local
    }

    /// Whether the actor came in by a member's personal link.
    pub fn is_by_link(&self) -> bool {
        self.is_by_link
    }

    /// Whether a clinician made that link, so that it opens the member's care plan too.
    pub(crate) fn is_by_care_link(&self) -> bool {
        self.is_by_care_link
    }

    /// Performs `operation`, and then follows up on whatever it committed, even if it failed later.
    pub async fn run<O: Operation>(&self, operation: O) -> Result<O::Reply> {
        self.permit::<O>()?;
        let zoned = if self.zone.is_none() { self.in_its_zone().await? } else { self.clone() };
        let context = Self { changes: ChangeLog::default(), ..zoned };
        let reply = operation.perform(&context).await;
        let changed = context.changes.take();
        if !changed.is_empty() {
            follow_up::run(&context, changed).await;
        }
        reply
    }

    /// Whether the actor's role may ask for an `O` at all. Whoever holds the database may.
    ///
    /// A coach can make a member's link, so a link opens nothing that is closed to a coach.
    pub fn permit<O: Operation>(&self) -> Result<()> {
        if self.is_by_link && (O::IS_ABOUT_CREDENTIALS || !O::ROLES.contains(&Role::Coach)) {
            let message = "a personal link doesn't open this";
            return Err(Error::new(ErrorKind::Forbidden, Code::Forbidden, message));
        }
        let is_operator = self.is_local && self.actor.role == Role::Owner;
        if !is_operator && !O::ROLES.contains(&self.actor.role) {
            let message = format!("the {} role may not do this", self.actor.role);
            return Err(Error::new(ErrorKind::Forbidden, Code::Forbidden, message));
        }
        Ok(())
    }

    /// Refuses an `action` that could lift a limit, unless the actor may.
    pub fn check_in_person(&self, action: &str) -> Result<InPerson> {
        if let Some(in_person) = self.actor.in_person() {
            return Ok(in_person);
        }
        let message =
            format!("only a member of staff, at the command line or in the app, may {action}");
        Err(Error::new(ErrorKind::Forbidden, Code::Forbidden, message))
    }

    /// The actor, as somebody who changes a person's limits.
    pub fn author(&self) -> Author {
        Author::new(&self.actor, self.now(), self.today())
    }

    /// The exercises that this business offers to everyone.
    pub async fn catalog(&self) -> Result<Arc<Catalog>> {
        self.catalogs.get(&mut self.read(), &self.known_version, View::Shared).await
    }

    /// The same as they are at this moment, which may be later than the request's start.
    pub(crate) async fn newest_catalog(&self) -> Result<Arc<Catalog>> {
        self.known_version.take();
        self.catalog().await
    }

    /// Those, with the exercises and mappings that are the athlete's alone.
    pub async fn catalog_of(&self, athlete: &UserId) -> Result<Arc<Catalog>> {
        self.check_reach(athlete)?;
        let view = View::Athlete(athlete.clone());
        self.catalogs.get(&mut self.read(), &self.known_version, view).await
    }

    /// Every exercise that the actor may look up. Nothing is planned from it.
    pub async fn library(&self) -> Result<Arc<Catalog>> {
        if self.actor.role == Role::Client {
            return self.catalog_of(&self.actor.id).await;
        }
        self.catalogs.get(&mut self.read(), &self.known_version, View::Staff).await
    }

    /// The exercises that every business starts with.
    pub fn base_catalog(&self) -> &Arc<Catalog> {
        self.catalogs.base()
    }

    pub fn database(&self) -> &Database {
        &self.database
    }

    /// This business's rows.
    pub fn read(&self) -> Reader {
        self.database.read(&self.business)
    }

    /// A transaction on this business's rows. A second one waits for it, so never nest them.
    pub async fn write(&self) -> Result<Writer> {
        // A writer must see the catalogue as it is under the lock, and as it leaves it.
        self.known_version.take();
        turn::before_writing();
        let writer = self.database.write(&self.business).await?;
        let writer = writer.subject_to(self.cancellation.clone());
        Ok(writer.signed(self.actor.clone(), self.now()).reporting_to(self.changes.clone()))
    }

    pub fn now(&self) -> Timestamp {
        self.clock.now()
    }

    /// The business's zone. Outside an operation, call [`Context::in_its_zone`] first.
    pub fn zone(&self) -> TimeZone {
        self.zone.clone().unwrap_or_else(|| self.clock.servers_zone())
    }

    /// The day that it is for the business.
    pub fn today(&self) -> Date {
        self.now().to_zoned(self.zone()).date()
    }

    /// This context, with its business's time zone as that is stored now.
    pub async fn in_its_zone(&self) -> Result<Self> {
        let chosen = self.read().time_zone().await?;
        Ok(Self { zone: Some(self.clock.zone(chosen.as_deref())?), ..self.clone() })
    }
}
