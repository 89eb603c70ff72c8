//! An operation's turn at one of a server's few cores.

use std::cell::RefCell;

use spotter_core::ids::BusinessId;

use crate::{Gate, Turn};

/// Work that holds a core waits only behind work of its own kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    /// Working out something to show.
    Reading,
    /// A change that takes moments, but may have to wait for the write lock.
    Writing,
    /// Planning a class or importing a file, which may take seconds, and stops if it is abandoned.
    Planning,
}

struct Held {
    lane: Lane,
    turn: Option<Turn>,
    from: (Gate, BusinessId),
}

tokio::task_local! {
    /// Outside a server there is none.
    static HELD: RefCell<Held>;
}

/// Runs `work`, and holds `turn` until it ends or gives the turn up.
pub async fn holding<T>(lane: Lane, turn: Turn, work: impl Future<Output = T>) -> T {
    let from = (turn.gate.clone(), turn.business.clone());
    HELD.scope(RefCell::new(Held { lane, turn: Some(turn), from }), work).await
}

/// Lets the next operation start, as this one is about to wait for a model.
pub(crate) fn give_up() {
    let _ = HELD.try_with(|held| held.borrow_mut().turn.take());
}

/// Waits for another turn, if one was given up.
pub(crate) async fn take_back() {
    let lacking =
        HELD.try_with(|held| held.borrow().turn.is_none().then(|| held.borrow().from.clone()));
    if let Ok(Some((gate, business))) = lacking {
        let turn = gate.enter(&business).await;
        HELD.with(|held| held.borrow_mut().turn = Some(turn));
    }
}

/// A read that has to write, as for the audit log, must not keep other reads behind the write lock.
pub(crate) fn before_writing() {
    if HELD.try_with(|held| held.borrow().lane == Lane::Reading).unwrap_or_default() {
        give_up();
    }
}
