//! Staying within the files that the system lets one process have open.
//!
//! Most connections may last, as a live screen's does. The rest are kept for one request each, so
//! that a probe or a page always gets an answer.

use std::io::{self, IoSlice};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::header::{CONNECTION, CONTENT_TYPE};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::serve::Listener;
use spotter_core::code::Code;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Sleep;

use super::Failure;

/// The limit on open files is raised to this, as far as the system lets it.
pub const WANTED_FILES: u64 = 65_536;
/// For the database, model servers and the process itself.
const OTHER_FILES: usize = 64;
const FEWEST_CONNECTIONS: usize = 8;
const LASTING_PERCENT: usize = 75;
/// How long a connection that comes to a crowded server has to say something.
const TIME_TO_SPEAK: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Connections {
    free: Arc<Semaphore>,
    most: usize,
    times_shed: Arc<AtomicU64>,
}

impl Connections {
    pub fn within(open_files: u64) -> Self {
        let files = open_files.min(WANTED_FILES) as usize;
        let most = files.saturating_sub(OTHER_FILES).max(FEWEST_CONNECTIONS);
        Self { free: Arc::new(Semaphore::new(most)), most, times_shed: Arc::default() }
    }

    fn are_crowded(&self) -> bool {
        self.most - self.free.available_permits() > self.most * LASTING_PERCENT / 100
    }

    /// Logs the first time, the second, the fourth and so on, so that the log stays readable.
    fn note_shedding(&self) {
        let times = self.times_shed.fetch_add(1, Ordering::Relaxed) + 1;
        if times.is_power_of_two() {
            let advice = "too many connections: shedding; raise the limit on open files";
            tracing::warn!(most_connections = self.most, times, "{advice}");
        }
    }
}

/// On a crowded server, closes a connection after its reply, and refuses to start a stream.
pub async fn shed(
    State(connections): State<Connections>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = next.run(request).await;
    if connections.are_crowded() {
        connections.note_shedding();
        if response.headers().get(CONTENT_TYPE).is_some_and(|it| it == "text/event-stream") {
            let message = "the server has too many live screens; try again in a moment";
            let status = StatusCode::SERVICE_UNAVAILABLE;
            response = Failure::new(status, Code::Overloaded, message).into_response();
        }
        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

/// Accepts a connection only when there is a file for it.
pub struct Door {
    pub socket: TcpListener,
    pub connections: Connections,
}

impl Listener for Door {
    type Io = Connection;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Connection, SocketAddr) {
        let place = Arc::clone(&self.connections.free).acquire_owned().await;
        let (stream, address) = Listener::accept(&mut self.socket).await;
        drop(stream.set_nodelay(true));
        let is_crowded = self.connections.are_crowded();
        let silence = is_crowded.then(|| Box::pin(tokio::time::sleep(TIME_TO_SPEAK)));
        (Connection { stream, silence, _place: place.expect("it is never closed") }, address)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }
}

pub struct Connection {
    stream: TcpStream,
    /// Ends the connection if nothing has come by then.
    silence: Option<Pin<Box<Sleep>>>,
    _place: OwnedSemaphorePermit,
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        task: &mut Context<'_>,
        into: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let read = Pin::new(&mut self.stream).poll_read(task, into);
        match &mut self.silence {
            Some(silence) if read.is_pending() => {
                silence.as_mut().poll(task).map(|()| Err(io::ErrorKind::TimedOut.into()))
            }
            silence => {
                *silence = None;
                read
            }
        }
    }
}

impl AsyncWrite for Connection {
    fn poll_write(
        mut self: Pin<&mut Self>,
        task: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(task, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        task: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write_vectored(task, parts)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(task)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(task)
    }
}
