//! After a change to a person, their logs or the catalogue: bringing what is still to come up to date.
//!
//! [`Context::run`] calls this for every operation, so none has to remember to. The change is
//! committed by then, and stands whatever happens here. A read must therefore never rely on the
//! follow-up for safety: it withholds whatever breaks a limit.

use std::pin::Pin;

use spotter_core::group::Meter;
use spotter_store::Changed;

use crate::{Actor, Context, Result, Role, classes, plans};

/// Boxed, so that it is compiled once and not into each operation.
pub(crate) fn run(context: &Context, changed: Changed) -> Pin<Box<dyn Future<Output = ()> + Send>> {
    // One person's change can move other people's plans, which a client can't reach.
    let mut context = context.with_actor(Actor { role: Role::Coach, ..context.actor.clone() });
    // The change is stored, so its mends are wanted even if its caller has gone.
    context.meter = Meter::default();
    // A task of its own carries on if the caller hangs up, and keeps a panic to itself.
    let task = tokio::spawn(async move {
        // A class takes a lift that is due from its programme, so programmes go first.
        report("plans", plans::refresh_plans(&context, &changed).await);
        report("classes", classes::mend_open(&context, &changed).await);
    });
    Box::pin(async { drop(task.await) })
}

/// The error's code alone is logged, since its message may name somebody's limit.
pub(crate) fn report(what: &str, outcome: Result<()>) {
    if let Err(error) = outcome {
        tracing::warn!(what, code = %error.code, "a follow-up failed");
    }
}
