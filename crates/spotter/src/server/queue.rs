//! Bounds on work in progress, so that overload is refused at once and never piles up.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use spotter_ops::{Error, ErrorKind, Result, turn};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Failure, Server};

/// Requests of any kind that have not yet begun their reply.
const MOST_REQUESTS: usize = 256;
const PLACES_PER_WORKER: usize = 64;
/// Whole files that may be in memory at once.
const MOST_UPLOADS: usize = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// Runs work that holds a core on threads of its own, a few at a time and in order of arrival.
pub struct Queue {
    requests: Semaphore,
    /// Held from joining the queue until the work is done.
    places: Arc<Semaphore>,
    workers: Arc<Semaphore>,
    uploads: Arc<Semaphore>,
    size: usize,
}

impl Queue {
    pub(super) fn for_this_machine() -> Self {
        // With two at least, one long import never holds up every plan.
        let workers = std::thread::available_parallelism().map_or(1, NonZero::get).max(2);
        Self::new(workers, workers * PLACES_PER_WORKER)
    }

    fn new(workers: usize, size: usize) -> Self {
        Self {
            requests: Semaphore::new(MOST_REQUESTS),
            places: Arc::new(Semaphore::new(size)),
            workers: Arc::new(Semaphore::new(workers)),
            uploads: Arc::new(Semaphore::new(MOST_UPLOADS)),
            size,
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        let place = Arc::clone(&self.places).try_acquire_owned().map_err(|_| overloaded())?;
        let worker = wait_for(&self.workers).await?;
        let runtime = Handle::current();
        let done = tokio::task::spawn_blocking(move || {
            // The permits go with the work, which carries on if its caller hangs up.
            let _held = place;
            runtime.block_on(turn::holding(worker, work))
        });
        done.await.map_err(|_| Error::new(ErrorKind::Internal, "internal", "a worker panicked"))?
    }

    /// To be held from before a file is received until it has been dealt with.
    pub async fn upload_turn(&self) -> Result<OwnedSemaphorePermit> {
        wait_for(&self.uploads).await
    }

    /// How much heavy work is running or waiting.
    pub(super) fn length(&self) -> usize {
        self.size - self.places.available_permits()
    }

    pub(super) fn requests_in_flight(&self) -> usize {
        MOST_REQUESTS - self.requests.available_permits()
    }
}

async fn wait_for(permits: &Arc<Semaphore>) -> Result<OwnedSemaphorePermit> {
    let permit = tokio::time::timeout(LONGEST_WAIT, Arc::clone(permits).acquire_owned()).await;
    permit.ok().and_then(Result::ok).ok_or_else(overloaded)
}

pub(super) async fn shed(
    State(server): State<Server>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let _held = server.queue().requests.try_acquire().map_err(|_| overloaded())?;
    Ok(next.run(request).await)
}

fn overloaded() -> Error {
    Error::new(ErrorKind::Throttled, "overloaded", "the server is busy; try again in a moment")
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::sync::oneshot;

    use super::*;

    #[tokio::test(flavor = "multi_thread")]
    async fn work_past_the_last_place_is_refused_until_one_is_free() {
        let queue = Queue::new(1, 2);
        let (finish, finished) = oneshot::channel();
        let mut running = Box::pin(queue.run(async { Ok(finished.await.unwrap()) }));
        let mut waiting = Box::pin(queue.run(async { Ok(2) }));
        assert!((&mut running).now_or_never().is_none() && (&mut waiting).now_or_never().is_none());

        assert_eq!(queue.run(async { Ok(3) }).await.unwrap_err().code, "overloaded");

        finish.send(1).unwrap();
        assert_eq!((running.await.unwrap(), waiting.await.unwrap()), (1, 2));
        assert_eq!(queue.run(async { Ok(4) }).await.unwrap(), 4);
    }
}
