//! Mending the classes that a changed person, log or catalogue bears on.

use std::collections::BTreeSet;

use jiff::ToSpan;
use spotter_core::code::Code;
use spotter_core::session::SessionId;
use spotter_store::Changed;

use super::edit::{Edit, MOST_TRIES, conflict};
use crate::{Context, Error, ErrorKind, Result, follow_up};

/// The soonest this many are mended. Any other withholds what is unsafe until it is refitted.
const MOST_CLASSES: usize = 50;

/// Mends the planned, unfinished classes from yesterday on, as one may run past midnight.
pub(crate) async fn mend_open(context: &Context, changed: &Changed) -> Result<()> {
    let since = context.today().saturating_sub(1.day());
    let athletes: BTreeSet<_> = changed.athletes.union(&changed.logs).cloned().collect();
    let athletes = (!changed.catalog).then_some(&athletes);
    for id in context.read().open_classes(since, athletes, MOST_CLASSES).await? {
        let _turn = context.mends.enter(&context.business).await;
        follow_up::report("class", mend(context, &id, changed).await);
    }
    Ok(())
}

/// It is no edit by staff, so it raises no `version` and gets in no coach's way.
async fn mend(context: &Context, id: &SessionId, changed: &Changed) -> Result<()> {
    for _ in 0..MOST_TRIES {
        let mut edit = Edit::begin(context, id).await?;
        // A command that was not given the server's `--catalog` must not replace a coach's plan.
        let is_of_another_catalog = !changed.catalog && !edit.knows_every_pick();
        // A log changes loads alone, and those are set once a class begins.
        let is_set =
            edit.stored.session.has_begun() && !changed.catalog && changed.athletes.is_empty();
        if edit.stored.session.is_finished || is_of_another_catalog || is_set {
            return Ok(());
        }
        edit.recall(context).await?;
        // The change may be a light one, such as a check-in, on a thread that serves others.
        let planning = tokio::task::spawn_blocking(move || edit.mend().map(|()| edit));
        let panicked = |_| Error::new(ErrorKind::Internal, Code::Internal, "a mend panicked");
        let edit = planning.await.map_err(panicked)??;
        if !edit.is_replanned {
            return Ok(());
        }
        let mut writer = context.write().await?;
        if edit.holds(&mut writer).await? {
            return edit.write(writer).await;
        }
    }
    Err(conflict())
}
