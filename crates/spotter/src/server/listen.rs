//! Listening, and stopping without cutting anyone off.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use axum::serve::ListenerExt;
use spotter_ops::{Error, ErrorKind, Result};
use tokio::net::TcpListener;

use super::Server;

/// How long requests in flight get to finish.
const GRACE: Duration = Duration::from_secs(25);

pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
}

impl Listener {
    /// Port 0 takes any free port.
    pub async fn bind(address: &str) -> Result<Self> {
        let bound = TcpListener::bind(address).await;
        let listener = bound.and_then(|socket| Ok(Self { address: socket.local_addr()?, socket }));
        listener.map_err(|error| failed(&format!("can't listen on {address}"), &error))
    }

    /// Where a browser on this machine finds the server.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}")
    }

    /// Serves until the process is told to stop, and then finishes the requests in flight.
    pub async fn serve(self, server: Server) -> Result<()> {
        let signal = stop_signal().map_err(|error| failed("can't watch for signals", &error))?;
        let socket = self.socket.tap_io(|connection| drop(connection.set_nodelay(true)));
        let serving = axum::serve(socket, super::router(&server));
        let serving = serving.with_graceful_shutdown(server.stopping());
        let overdue = async {
            signal.await;
            tracing::info!("stopping");
            server.stop();
            tokio::time::sleep(GRACE).await;
        };
        tokio::select! {
            served = serving => served.map_err(|error| failed("can't serve", &error)),
            () = overdue => Err(failed("stopped with requests unfinished", &io::ErrorKind::TimedOut.into())),
        }
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

fn failed(what: &str, error: &io::Error) -> Error {
    Error::new(ErrorKind::Unavailable, "unavailable", format!("{what}: {error}"))
}
