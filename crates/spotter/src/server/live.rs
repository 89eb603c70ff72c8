//! Telling a screen that what it shows has changed, by server-sent events.
//!
//! A stream waits for its bell. It then shows its credential again and reads its pulse, so no change
//! is told to a link, token or screen that has been revoked.

use std::convert::Infallible;
use std::time::Duration;

use axum::http::HeaderMap;
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use spotter_core::code::Code;
use spotter_core::ids::UserId;
use spotter_core::session::SessionId;
use spotter_ops::classes::{ShowOwnPulse, ShowPulse};
use spotter_ops::live::{Bell, Bells};
use spotter_ops::screens::{ShowScreenPulse, Standing};
use spotter_ops::{Context, Error, ErrorKind, Result, Role};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep_until, timeout_at};

use super::{Caller, Failure, Server};

/// The pulse is sent again this often, so that a screen can tell a quiet class from a dead line.
const REPEAT_EVERY: Duration = Duration::from_secs(10);
/// Even if nothing is written, since a credential can expire.
const LOOK_AT_LEAST_EVERY: Duration = Duration::from_secs(2 * 60);
/// A screen that is not paired has no business whose changes it could wait for.
const UNPAIRED_LOOKS_EVERY: Duration = Duration::from_secs(1);
/// When every screen is woken at once, the other connections are left for requests.
const MOST_LOOKING: usize = 2;

/// What the streams of one server share.
pub(super) struct Live {
    bells: Bells,
    looking: Semaphore,
}

impl Default for Live {
    fn default() -> Self {
        Self { bells: Bells::default(), looking: Semaphore::new(MOST_LOOKING) }
    }
}

/// What lets somebody follow a class.
pub enum Pass {
    /// The headers that hold a token or a session's cookie.
    Account(HeaderMap),
    /// The secret of a link to that class.
    Link(String),
}

pub enum Screen {
    /// One athlete's part of a class, or else all that the caller may see of it.
    Class(Pass, SessionId, Option<UserId>),
    /// `/tv`, with the request's headers and the screen's secret. The same stream tells of pairing
    /// and of unpairing.
    Wall(HeaderMap, String),
}

struct Sight {
    pulse: String,
    bell: Option<Bell>,
    at: Instant,
}

/// Events whose data is the screen's pulse. Any error ends the stream.
///
/// An event's id is the server's time in milliseconds, by which a screen keeps its timer.
pub async fn follow(server: &Server, screen: Screen) -> Result<Response, Failure> {
    let sight = screen.look(server).await?;
    let first = sight.pulse.clone();
    let later = stream::unfold((server.clone(), screen, sight), |(server, screen, sight)| async {
        let sight = screen.next(&server, sight).await.ok()?;
        Some((sight.pulse.clone(), (server, screen, sight)))
    });
    let reception = server.reception().clone();
    let events = stream::iter([first]).chain(later).map(move |pulse| {
        let time = reception.now().as_millisecond().to_string();
        Ok::<_, Infallible>(Event::default().data(pulse).id(time))
    });
    // nginx would otherwise hold events back until it had a buffer's worth.
    let unbuffered = [("x-accel-buffering", "no")];
    Ok((unbuffered, Sse::new(events.take_until(server.stopping()))).into_response())
}

impl Screen {
    /// Ends when the pulse has changed, or is due to be sent again.
    async fn next(&self, server: &Server, mut sight: Sight) -> Result<Sight> {
        let (sent, repeat_at) = (sight.pulse.clone(), Instant::now() + REPEAT_EVERY);
        while sight.pulse == sent && Instant::now() < repeat_at {
            if let Some(bell) = &mut sight.bell {
                let is_rung = timeout_at(repeat_at, bell.rung()).await.is_ok();
                if !is_rung && bell.is_quiet() && sight.at.elapsed() < LOOK_AT_LEAST_EVERY {
                    break;
                }
            } else {
                sleep_until(sight.at + UNPAIRED_LOOKS_EVERY).await;
            }
            let _turn = server.live().looking.acquire().await;
            // Boxed, so that a stream that is only waiting stays small.
            sight = Box::pin(self.look(server)).await?;
        }
        Ok(sight)
    }

    async fn look(&self, server: &Server) -> Result<Sight> {
        let bells = &server.live().bells;
        let (bell, pulse) = match self {
            Self::Class(pass, id, athlete) => {
                let (context, session_id) = (pass.admit(server).await?, id.clone());
                let own = (context.actor.role == Role::Client).then(|| context.actor.id.clone());
                let athlete = athlete.clone().or(own);
                let bell = bells.of_class(&context, id, athlete.as_ref());
                let read = match athlete {
                    Some(athlete) => context.run(ShowOwnPulse { session_id, athlete }).await,
                    None => context.run(ShowPulse { session_id }).await,
                };
                (Some(bell), read?.pulse)
            }
            Self::Wall(headers, secret) => {
                let staff = Caller::of(server, headers).await?;
                let standing = match staff.filter(|it| it.permit::<ShowScreenPulse>().is_ok()) {
                    Some(context) => Standing::Paired(Box::new(context)),
                    None => server.reception().screen(secret).await?,
                };
                match standing {
                    Standing::Unknown => (None, "unknown".to_owned()),
                    Standing::Waiting(_) => (None, "waiting".to_owned()),
                    Standing::Paired(context) => {
                        (Some(bells.of_wall(&context)), context.run(ShowScreenPulse).await?.pulse)
                    }
                }
            }
        };
        Ok(Sight { pulse, bell, at: Instant::now() })
    }
}

impl Pass {
    async fn admit(&self, server: &Server) -> Result<Context> {
        let ended =
            || Error::new(ErrorKind::Unauthenticated, Code::Unauthenticated, "sign in again");
        match self {
            Self::Account(headers) => Caller::of(server, headers).await?.ok_or_else(ended),
            Self::Link(secret) => Ok(server.reception().guest(secret).await?.context),
        }
    }
}
