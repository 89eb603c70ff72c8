//! Telling a screen that its class has changed.
//!
//! Each stream watches the database, so a change made through any copy of the server reaches it.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use spotter_core::session::SessionId;
use spotter_ops::Context;
use spotter_ops::classes::ShowPulse;

use super::{Failure, Server};

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// The pulse is sent again this often, so that a screen can tell a quiet class from a dead line.
const REPEAT_EVERY: Duration = Duration::from_secs(10);
/// Connecting again shows the credential again, so a revoked one doesn't listen for ever.
const LONGEST_STREAM: Duration = Duration::from_secs(30 * 60);

/// Server-sent events whose data is the class's pulse. Any error ends the stream.
pub async fn follow(server: &Server, context: Context, id: SessionId) -> Result<Response, Failure> {
    let first = pulse(&context, &id).await?;
    let later = stream::unfold((context, id, first.clone()), async |(context, id, sent)| {
        let since = Instant::now();
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            let now = pulse(&context, &id).await.ok()?;
            if now != sent || since.elapsed() >= REPEAT_EVERY {
                return Some((now.clone(), (context, id, now)));
            }
        }
    });
    let pulses = stream::iter([first]).chain(later).take_until(tokio::time::sleep(LONGEST_STREAM));
    let events = pulses.map(|pulse| Ok::<_, Infallible>(Event::default().data(pulse)));
    // nginx would otherwise hold events back until it had a buffer's worth.
    let unbuffered = [("x-accel-buffering", "no")];
    Ok((unbuffered, Sse::new(events.take_until(server.stopping()))).into_response())
}

async fn pulse(context: &Context, id: &SessionId) -> spotter_ops::Result<String> {
    Ok(context.run(ShowPulse { session_id: id.clone() }).await?.pulse)
}
