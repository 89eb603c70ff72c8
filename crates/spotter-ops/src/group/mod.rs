//! Planning a class, and checking, explaining and changing its plan.

mod backgrounds;
mod explain;
mod plan;
mod replan;
mod roster;
mod session;
mod templates;
mod timings;

use spotter_core::fault::Faults;
use spotter_core::group::{Class, Request, Usage, Violation};
use spotter_core::limit::Days;
use spotter_store::Depth;

pub(crate) use backgrounds::Backgrounds;
pub use explain::{ExplainPick, MakeBlueprint, Verification, VerifyPlan};
pub(crate) use plan::plan_afresh;
pub use plan::{GroupPlan, PlanGroup};
pub use replan::{Pin, ReplanGroup};
pub use roster::{ReadRoster, RosterRequest};
pub use session::{GenerateGroupWorkout, VisualizeGroupWorkout};
pub use templates::{ListTemplates, ShowTemplate, TemplateList};
pub use timings::{Stopwatch, Timings};

use crate::athletes::Roster;
use crate::{Context, Error, ErrorKind, Result};

impl Context {
    /// The request filtered and scored, under every limit that is in force on its date.
    ///
    /// Anyone whom a clinician has put on hold is left out, with a warning.
    pub async fn class(&self, mut request: Request) -> Result<(Class, Stopwatch)> {
        let catalog = self.catalog().await?;
        let Roster { records, has_records, warnings } = self.roster(&request.clients).await?;
        let records: Vec<_> = records.iter().map(Option::as_ref).collect();
        let date = request.date.unwrap_or_else(|| self.today());
        let Usage { minutes, share } = request.usage().or(self.read().usage().await?);
        (request.minutes, request.share) = (minutes, share);
        let stored: Vec<_> = records.iter().flatten().copied().collect();
        let backgrounds =
            Backgrounds::read(self, &stored, (date, None), &catalog, Depth::Planning).await?;
        let mut watch = Stopwatch::start();
        let reached = |stage| watch.reached(stage);
        let mut class = Class::in_stages(&request, &records, Days::only(date), catalog, reached)?;
        for (member, record) in class.members.iter_mut().zip(records) {
            member.on_record = has_records.then_some(record.is_some());
        }
        class.members.retain(|member| !member.profile.filter().is_on_hold());
        backgrounds.give_to(&mut class, &[]);
        class.meter = self.meter.clone();
        class.notes.splice(..0, warnings);
        Ok((class, watch))
    }
}

/// The error for a plan that breaks rules.
pub fn rules_broken(violations: Vec<Violation>) -> Error {
    Error::listing(ErrorKind::CheckFailed, Faults(violations.into_iter().map(Into::into).collect()))
}
