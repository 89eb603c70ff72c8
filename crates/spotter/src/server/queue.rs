//! Work that holds a core: it runs on threads of its own, in fair turn, and stops if it is abandoned.

use std::any::Any;
use std::time::Duration;

use futures_util::future::BoxFuture;
use spotter_core::code::Code;
use spotter_core::ids::BusinessId;
use spotter_ops::{Context, Error, ErrorKind, Gate, Interest, Lane, Operation, Result, Turn, turn};
use tokio::runtime::Handle;

/// Long enough for a whole gym to save a set at the same moment, or for a few of the longest plans.
const WAIT_TO_WORK: Duration = Duration::from_secs(30);
/// For each business. Each holds its whole request in memory.
const MOST_WAITING_TO_PLAN: usize = 64;
/// Whole files that may be in memory at once. The last is for a business that has none.
const MOST_UPLOADS: usize = 4;
const WAIT_TO_UPLOAD: Duration = Duration::from_secs(10);

type AnyReply = Box<dyn Any + Send>;
type Work = Box<dyn FnOnce(Context) -> BoxFuture<'static, Result<AnyReply>> + Send>;

pub struct Queue {
    reading: Gate,
    writing: Gate,
    planning: Gate,
    uploads: Gate,
}

impl Queue {
    pub fn for_this_machine() -> Self {
        let [reading, writing, planning] = [(); 3].map(|()| Gate::for_cores());
        Self { reading, writing, planning, uploads: Gate::new(MOST_UPLOADS - 1, MOST_UPLOADS) }
    }

    /// Runs `operation`, in its lane if it has one. `finish` is given the reply in the same turn,
    /// since a large one takes a while to write out.
    pub async fn perform<O: Operation + 'static, T: Send + 'static>(
        &self,
        context: &Context,
        operation: O,
        finish: impl FnOnce(O::Reply) -> T + Send + 'static,
    ) -> Result<T> {
        let Some(lane) = operation.lane() else { return context.run(operation).await.map(finish) };
        self.run(lane, context, |context| async move { context.run(operation).await.map(finish) })
            .await
    }

    /// Runs `work` for the business of `context`. To drop this future is to abandon planning. Other
    /// work that has begun carries on, so that a set is saved though its phone has lost the signal.
    pub async fn run<T: Send + 'static, Working: Future<Output = Result<T>> + Send + 'static>(
        &self,
        lane: Lane,
        context: &Context,
        work: impl FnOnce(Context) -> Working + Send + 'static,
    ) -> Result<T> {
        let work: Work = Box::new(|context| {
            Box::pin(async move { Ok(Box::new(work(context).await?) as AnyReply) })
        });
        let reply = self.run_any(lane, context.clone(), work).await?;
        Ok(*reply.downcast().expect("the reply is the work's own"))
    }

    /// Not generic, or Tokio's task machinery would be compiled again for every operation.
    async fn run_any(&self, lane: Lane, mut context: Context, work: Work) -> Result<AnyReply> {
        let is_planning = lane == Lane::Planning;
        if is_planning && self.planning.waiting(&context.business) >= MOST_WAITING_TO_PLAN {
            return Err(overloaded());
        }
        let turn = wait_at(self.gate(lane), &context.business, WAIT_TO_WORK).await?;
        let interest = is_planning.then(|| Interest::in_work_of(&mut context));
        let runtime = Handle::current();
        let working = move || runtime.block_on(turn::holding(lane, turn, work(context)));
        let done = tokio::task::spawn_blocking(working).await;
        interest.into_iter().for_each(Interest::end);
        done.map_err(|_| Error::new(ErrorKind::Internal, Code::Internal, "a worker panicked"))?
    }

    /// To be held from before a file is received until it has been dealt with.
    pub async fn upload_turn(&self, context: &Context) -> Result<Turn> {
        wait_at(&self.uploads, &context.business, WAIT_TO_UPLOAD).await
    }

    pub(super) fn gate(&self, lane: Lane) -> &Gate {
        match lane {
            Lane::Reading => &self.reading,
            Lane::Writing => &self.writing,
            Lane::Planning => &self.planning,
        }
    }

    /// How much work is running or waiting.
    pub(super) fn length(&self) -> usize {
        self.reading.length() + self.writing.length() + self.planning.length()
    }
}

async fn wait_at(gate: &Gate, business: &BusinessId, longest: Duration) -> Result<Turn> {
    tokio::time::timeout(longest, gate.enter(business)).await.map_err(|_| overloaded())
}

pub(super) fn overloaded() -> Error {
    Error::new(ErrorKind::Throttled, Code::Overloaded, "the server is busy; try again in a moment")
}
