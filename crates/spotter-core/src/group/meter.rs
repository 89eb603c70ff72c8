//! Counting the planner's work for its caller, who may stop it from another thread.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Shared by its clones. It never changes a plan that is finished: once it has stopped, the planner
/// gives up, and what it gives back is to be thrown away.
#[derive(Debug, Clone, Default)]
pub struct Meter {
    is_abandoned: Arc<AtomicBool>,
    steps: Arc<AtomicU64>,
    most: Option<u64>,
}

impl Meter {
    /// Nobody wants the result any more.
    pub fn abandon(&self) {
        self.is_abandoned.store(true, Relaxed);
    }

    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Relaxed)
    }

    /// The same meter, but one that also stops when it has counted `most` steps in all.
    #[must_use]
    pub fn up_to(&self, most: u64) -> Self {
        Self { most: Some(most), ..self.clone() }
    }

    pub fn has_stopped(&self) -> bool {
        self.is_abandoned() || self.most.is_some_and(|most| self.steps() >= most)
    }

    /// How many steps it has counted.
    pub fn steps(&self) -> u64 {
        self.steps.load(Relaxed)
    }

    pub fn count(&self, steps: u64) {
        self.steps.fetch_add(steps, Relaxed);
    }
}
