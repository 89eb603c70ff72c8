//! The shape that every use case has.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Context, Lane, Result, Role};

/// A request that Spotter can carry out. Doors call [`Context::run`], which checks the role.
pub trait Operation: Send + Sized {
    type Reply: Serialize + JsonSchema + Send;

    /// Who may ask. Rules about whose data they may touch are in `perform`.
    const ROLES: &'static [Role];

    /// Whether it is about the caller's own tokens or password, which a personal link can't reach.
    const IS_ABOUT_CREDENTIALS: bool = false;

    /// Where it waits for its turn, if it holds a core for a while.
    const LANE: Option<Lane> = None;

    /// For an operation that holds a core only when much is asked of it.
    fn lane(&self) -> Option<Lane> {
        Self::LANE
    }

    fn perform(self, context: &Context) -> impl Future<Output = Result<Self::Reply>> + Send;
}
