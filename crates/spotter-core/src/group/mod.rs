//! Group workouts: several clients, one template, and a room with only so many benches.
//!
//! A [`Request`] becomes a [`Class`] by filter and score. The planner, a model or a coach then
//! makes a [`Draft`], and only [`verify`] turns a draft into a [`Plan`].

pub mod blueprint;
mod class;
mod dosage;
mod draft;
mod loads;
mod menu;
mod merit;
mod meter;
mod objective;
mod plan;
pub mod planner;
mod proposal;
pub mod replan;
mod request;
mod room;
mod rules;
mod schedule;
mod sheet;
mod size;
pub(crate) mod strain;
mod taste;
pub mod template;
mod terms;
#[cfg(test)]
mod tests;
mod time_limit;
mod training;
mod turns;
mod warmup;
mod warnings;
pub mod whiteboard;
pub mod why;
mod written;

pub use class::{Class, Member, Stage};
pub use draft::{Draft, Origin, Pick, SetDose};
pub use meter::Meter;
pub use objective::Objective;
pub use plan::{Plan, verify};
pub use planner::Effort;
pub use proposal::Proposal;
pub use request::{Request, TemplateChoice};
pub use room::{Room, Usage};
pub use rules::{Ledger, Violation};
pub(crate) use sheet::total_minutes;
pub use sheet::{Assignment, Particulars, PickReason, PlanBlock, PlanClient, Sheet};
pub use size::Size;
pub use template::{Block, Template};
pub use terms::{Terms, Weights};
pub use training::{Background, DAYS_AHEAD, DAYS_REMEMBERED, Performed, Training, Visit};
pub use turns::{ItemUsed, Turn};
pub use warmup::Drill;
pub use written::Written;
