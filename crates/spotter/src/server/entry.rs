//! Bounds on the requests in flight, so that overload is refused and never piles up.

use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::queue::overloaded;
use super::{Failure, Server};

/// Reads that have not yet begun their reply, and as many other requests with a small body.
const MOST_SMALL: usize = 2048;
const MOST_LARGE: usize = 256;
const SMALL_BODY_BYTES: u64 = 64 * 1024;
/// How long a request waits to enter, and a refusal to be sent. That paces callers who retry at
/// once: refusing them as fast as they ask would take every core.
const PAUSE: Duration = Duration::from_millis(100);

/// Reads have places of their own, so that writers who wait for a lock never keep them out.
pub struct Entry {
    reads: Semaphore,
    small: Semaphore,
    large: Semaphore,
}

impl Entry {
    pub fn new() -> Self {
        let [reads, small, large] = [MOST_SMALL, MOST_SMALL, MOST_LARGE].map(Semaphore::new);
        Self { reads, small, large }
    }

    fn enter(
        &self,
        request: &Request,
    ) -> impl Future<Output = Option<SemaphorePermit<'_>>> + use<'_> {
        let places = match request.body().size_hint().upper() {
            Some(..=SMALL_BODY_BYTES) if request.method().is_safe() => &self.reads,
            Some(..=SMALL_BODY_BYTES) => &self.small,
            _ => &self.large,
        };
        async move { tokio::time::timeout(PAUSE, places.acquire()).await.ok()?.ok() }
    }

    pub fn in_flight(&self) -> usize {
        let free = [&self.reads, &self.small, &self.large].map(Semaphore::available_permits);
        2 * MOST_SMALL + MOST_LARGE - free.iter().sum::<usize>()
    }
}

pub(super) async fn shed(State(server): State<Server>, request: Request, next: Next) -> Response {
    let entering = server.entry().enter(&request);
    let Some(place) = entering.await else { return Failure::from(overloaded()).into_response() };
    let response = next.run(request).await;
    drop(place);
    if response.status() == StatusCode::TOO_MANY_REQUESTS {
        tokio::time::sleep(PAUSE).await;
    }
    response
}

#[cfg(test)]
mod tests {
    use axum::body::Body;

    use super::*;

    #[tokio::test]
    async fn a_request_past_the_limit_is_refused_and_keeps_no_other_kind_out() {
        let entry = Entry::new();
        let enter = |method, bytes| {
            let request = Request::builder().method(method).body(Body::from(vec![0_u8; bytes]));
            entry.enter(&request.unwrap())
        };
        let mut inside = Vec::new();
        for (bytes, most) in [(100_000, MOST_LARGE), (100, MOST_SMALL)] {
            for _ in 0..most {
                inside.push(enter("POST", bytes).await.unwrap());
            }
            assert!(enter("POST", bytes).await.is_none() && enter("GET", 0).await.is_some());
        }
        assert_eq!(entry.in_flight(), inside.len());
        inside.pop();
        assert!(enter("POST", 100).await.is_some());
    }
}
