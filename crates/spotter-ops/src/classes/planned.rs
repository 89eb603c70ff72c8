//! A stored plan as a proposal, on its way back through the rules.

use std::sync::Arc;

use spotter_core::catalog::Catalog;
use spotter_core::group::planner::Options;
use spotter_core::group::replan::{self, Change};
use spotter_core::group::{Class, Draft, Plan, verify};
use spotter_core::session::{Lineup, Loaded, load_picks};

use super::LoadedClass;
use super::members::Dislikes;
use crate::Result;
use crate::abandon::check_not_stopped;
use crate::group::{Backgrounds, Stopwatch, rules_broken};

pub(super) struct Planned {
    pub class: Class,
    pub draft: Draft,
    pub options: Options,
    /// What has moved since it was loaded.
    pub changes: Vec<Change>,
    pub watch: Stopwatch,
    /// False if somebody had nothing planned, or an exercise had left the catalogue.
    is_whole: bool,
}

impl Planned {
    /// The picks of `lineup`, for the class as it is now. Nothing is planned here.
    pub fn load(
        stored: &LoadedClass,
        lineup: &Lineup,
        dislikes: &Dislikes,
        backgrounds: &Backgrounds,
        catalog: &Arc<Catalog>,
    ) -> Result<Self> {
        let (class, watch) = stored.class(dislikes, backgrounds, catalog)?;
        let Loaded { draft, is_whole } = load_picks(&class, &stored.session, lineup);
        let options = Options { seed: stored.session.seed, effort: Default::default() };
        Ok(Self { class, draft, options, changes: Vec::new(), watch, is_whole })
    }

    /// Fills gaps, meets requests and mends what is illegal, moving as little as it can.
    pub fn refit(&mut self) {
        if self.class.members.is_empty() {
            return;
        }
        let (draft, changes) = replan::replan(&self.class, &self.draft, &[], self.options);
        (self.draft, self.is_whole) = (draft, true);
        self.changes.extend(changes);
    }

    /// Refits it only if it breaks a rule or leaves somebody out.
    pub fn mend(&mut self) {
        if !self.is_whole || !self.draft.is_legal(&self.class) {
            self.refit();
        }
    }

    pub fn verified(&self) -> Result<Plan> {
        check_not_stopped(&self.class)?;
        verify(&self.class, &self.draft).map_err(rules_broken)
    }
}
