//! Finding exercises: by name, by search and by intent.

mod novelty;
mod resolver;
pub mod suggest;

pub use novelty::{Direction, NoveltyAdjustment, NoveltyTrend, Occasion};
pub(crate) use resolver::Index;
pub use resolver::{
    Clarification, DEFAULT_THRESHOLD, Filter, Match, NotFound, Resolution, Resolutions, Resolved,
    Resolver,
};
