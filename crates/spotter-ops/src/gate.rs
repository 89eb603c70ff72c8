//! Sharing a few turns, such as those at a machine's cores, fairly between businesses.

use std::collections::{BTreeMap, VecDeque};
use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use spotter_core::ids::BusinessId;
use tokio::sync::oneshot;

/// A business may have all the `usual` turns while nobody else wants one. Some more are kept for
/// businesses that have none, so that they start at once. Each turn that is freed goes to the
/// business that has the fewest, and among those to the one that was served longest ago.
#[derive(Clone)]
pub struct Gate(Arc<Mutex<State>>);

struct State {
    usual: usize,
    most: usize,
    /// Only those that have any.
    running: BTreeMap<BusinessId, usize>,
    /// Each business's line, in the order that they are to be served.
    lines: VecDeque<(BusinessId, VecDeque<oneshot::Sender<Turn>>)>,
}

/// Given back when it is dropped.
pub struct Turn {
    pub(crate) gate: Gate,
    pub(crate) business: BusinessId,
}

impl Gate {
    pub fn new(usual: usize, most: usize) -> Self {
        let (running, lines) = Default::default();
        Self(Arc::new(Mutex::new(State { usual, most, running, lines })))
    }

    /// A turn for each core, and as many again for businesses that have none.
    pub fn for_cores() -> Self {
        // With two at least, one long import never holds up its own business's plans.
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get).max(2);
        Self::new(cores, 2 * cores)
    }

    /// Joins the business's line at once. To drop the future is to leave it.
    pub fn enter(&self, business: &BusinessId) -> impl Future<Output = Turn> + use<> {
        let (sender, turn) = oneshot::channel();
        self.change(|state| match state.lines.iter_mut().find(|(whose, _)| whose == business) {
            Some((_, line)) => line.push_back(sender),
            None => state.lines.push_back((business.clone(), [sender].into())),
        });
        let gate = self.clone();
        async move {
            let _kept_open = gate;
            turn.await.expect("a line keeps each sender until it has sent")
        }
    }

    /// How many wait in the business's line.
    pub fn waiting(&self, business: &BusinessId) -> usize {
        let state = self.state();
        let own = state.lines.iter().filter(|(whose, _)| whose == business);
        own.flat_map(|(_, line)| line).filter(|sender| !sender.is_closed()).count()
    }

    /// How many have a turn or wait for one.
    pub fn length(&self) -> usize {
        let state = self.state();
        let waiting = state.lines.iter().flat_map(|(_, line)| line).filter(|it| !it.is_closed());
        waiting.count() + state.running.values().sum::<usize>()
    }

    /// Makes a `change`, and gives out the turns that it allows.
    fn change(&self, change: impl FnOnce(&mut State)) {
        let served: Vec<_> = {
            let mut state = self.state();
            change(&mut state);
            std::iter::from_fn(|| state.serve_next()).collect()
        };
        // With no lock held, since a turn that nobody takes is given straight back.
        for (business, sender) in served {
            drop(sender.send(Turn { gate: self.clone(), business }));
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn serve_next(&mut self) -> Option<(BusinessId, oneshot::Sender<Turn>)> {
        self.lines.retain_mut(|(_, line)| {
            while line.pop_front_if(|sender| sender.is_closed()).is_some() {}
            !line.is_empty()
        });
        let turns = self.lines.iter().map(|(whose, _)| self.running.get(whose).copied());
        let (at, own) = turns.enumerate().min_by_key(|&(_, own)| own)?;
        let limit = if own.is_none() { self.most } else { self.usual };
        if self.running.values().sum::<usize>() >= limit {
            return None;
        }
        let (business, mut line) = self.lines.remove(at)?;
        let sender = line.pop_front()?;
        *self.running.entry(business.clone()).or_default() += 1;
        self.lines.push_back((business.clone(), line));
        Some((business, sender))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.gate.change(|state| {
            state.running.entry(self.business.clone()).and_modify(|turns| *turns -= 1);
            state.running.retain(|_, turns| *turns > 0);
        });
    }
}

#[cfg(test)]
mod tests {
    use std::pin::{Pin, pin};
    use std::task::{Context, Poll, Waker};

    use super::*;

    fn now(entering: Pin<&mut impl Future<Output = Turn>>) -> Option<Turn> {
        match entering.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(turn) => Some(turn),
            Poll::Pending => None,
        }
    }

    #[test]
    fn a_business_with_every_turn_keeps_no_other_waiting() {
        let (gate, [busy, other]) = (Gate::new(2, 3), ["busy", "other"].map(BusinessId::new));
        let [first, second] = [(); 2].map(|()| now(pin!(gate.enter(&busy))).unwrap());
        let mut third = pin!(gate.enter(&busy));
        let others = now(pin!(gate.enter(&other))).unwrap();
        drop(first);
        assert!(now(third.as_mut()).is_none(), "each has one of the two");
        drop(others);
        assert!(now(third).is_some());
        drop(second);
        assert_eq!(gate.length(), 0);
    }

    #[test]
    fn businesses_are_served_in_turn_and_one_who_left_is_passed_over() {
        let gate = Gate::new(1, 1);
        let mut held = now(pin!(gate.enter(&BusinessId::new("a"))));
        let mut waiting = Vec::from(
            ["a", "a", "a", "left", "b", "b", "c"]
                .map(|it| Box::pin(gate.enter(&BusinessId::new(it)))),
        );
        drop(waiting.remove(3));
        let mut order = String::new();
        while held.take().is_some() {
            waiting.retain_mut(|it| now(it.as_mut()).map(|turn| held = Some(turn)).is_none());
            order.extend(held.as_ref().map(|turn| turn.business.as_str()));
        }
        assert_eq!(order, "abcaba");
    }
}
