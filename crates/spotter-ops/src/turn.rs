//! A heavy operation's turn at one of a server's few cores.

use std::cell::Cell;

use tokio::sync::OwnedSemaphorePermit;

tokio::task_local! {
    static TURN: Cell<Option<OwnedSemaphorePermit>>;
}

/// Runs `work`, and holds `turn` until it ends or gives the turn up.
pub async fn holding<T>(turn: OwnedSemaphorePermit, work: impl Future<Output = T>) -> T {
    TURN.scope(Cell::new(Some(turn)), work).await
}

/// Lets the next heavy operation start, as this one is about to wait for a model.
pub(crate) fn give_up() {
    // Outside a server there is no turn to give up.
    let _ = TURN.try_with(Cell::take);
}
