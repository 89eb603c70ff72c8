//! Spotter's storage, on SQLite or PostgreSQL.
//!
//! A [`Database`] gives out a [`Reader`] or a [`Writer`] for one business, and each area's file
//! adds its methods to those two. Every query gets that business as `$1`.
//!
//! One SQL text serves both engines, so tables keep to these rules:
//! - Columns are `TEXT`, `BIGINT` or `DOUBLE PRECISION`. One that holds JSON ends in `_json`.
//! - Every table has a `business_id`. A table about a person reaches `athletes` through foreign
//!   keys with `ON DELETE CASCADE`, which is how export and erasure find it.
//! - Keys come from [`random_id`] or from the data, never from a sequence.

mod accounts;
mod athletes;
mod attention;
mod audit;
mod backgrounds;
mod backup;
mod bulk;
mod by_athlete;
mod calendar;
mod cancellation;
mod changed;
mod classes;
mod clinic;
mod database;
mod error;
mod exercises;
mod gaps;
mod goals;
mod grants;
mod handle;
mod history;
mod import_columns;
mod imports;
mod journal;
mod knee_drafts;
mod limits;
mod lineups;
mod loader;
mod location;
mod migrate;
mod novelty;
mod oauth_clients;
mod people;
mod personal_links;
mod plan_drafts;
mod plans;
mod postgres;
mod private_exercises;
mod pulses;
mod query;
mod recall;
mod revisions;
mod schema;
mod screens;
mod sent_forms;
mod series;
mod sqlite;
mod stored;
mod studio;
pub mod testing;
mod timetable;
mod upgrade;
mod upkeep;
mod value;
mod visitors;
mod visits;
mod weights;
mod work;
mod writers;

pub use attention::Sought;
pub use backgrounds::{Around, Depth};
pub use backup::Contents;
pub use by_athlete::ByAthlete;
pub use calendar::Revision;
pub use cancellation::Cancellation;
pub use changed::{ChangeLog, Changed};
pub use classes::{ClassFilter, ListedClass};
pub use clinic::DayReports;
pub use database::Database;
pub use error::{Error, Result};
pub use gaps::Gap;
pub use grants::{GrantTerms, Renewal};
pub use handle::{Reader, Writer};
pub use import_columns::ImportColumn;
pub use imports::ImportRow;
pub use limits::LimitFilter;
pub use loader::{Dossier, Wanted};
pub use oauth_clients::OauthClient;
pub use people::{CLINIC_TABLES, PersonalData};
pub use plan_drafts::PlanDraft;
pub use plans::{PlannedFrom, PlannedRow, ProgrammeRow, TrainingVersion};
pub use pulses::OwnState;
pub use revisions::Revisions;
pub use sent_forms::SentForm;
pub use series::TakenDates;
pub use stored::retry::{Receipt, ReceiptProgramme, ReceiptWarning, ReceiptWorkout};
pub use timetable::ScheduledClass;
pub use value::random_id;
pub use visitors::{Admission, Login, Visitors};
