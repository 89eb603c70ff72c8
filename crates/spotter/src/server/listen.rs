//! Listening, and stopping without cutting anyone off.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use axum::middleware::from_fn_with_state;
use spotter_core::code::Code;
use spotter_ops::{Error, ErrorKind, Result};
use tokio::net::{TcpListener, TcpSocket, lookup_host};

use super::Server;
use super::connections::{self, Connections, Door, WANTED_FILES};

/// How long requests in flight get to finish.
const GRACE: Duration = Duration::from_secs(25);
/// Connections not yet accepted. Past the usual 128, a burst would wait seconds to try again.
const BACKLOG: u32 = 4096;

pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
    /// How many the process may have open.
    pub(super) open_files: u64,
}

impl Listener {
    /// Port 0 takes any free port. It raises the process's limit on open files.
    pub async fn bind(address: &str) -> Result<Self> {
        let open_files = rlimit::increase_nofile_limit(WANTED_FILES)
            .map_err(|error| failed("can't raise the limit on open files", &error))?;
        let bound = listen(address).await;
        let listener =
            bound.and_then(|socket| Ok(Self { address: socket.local_addr()?, socket, open_files }));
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

    /// Serves until `signal`, and then finishes the requests in flight.
    pub async fn serve(self, server: Server, signal: impl Future<Output = ()>) -> Result<()> {
        let connections = Connections::within(self.open_files);
        let router = super::router(&server)
            .layer(from_fn_with_state(connections.clone(), connections::shed));
        // Served as it is, a router would copy all its routes for each connection.
        let serving =
            axum::serve(Door { socket: self.socket, connections }, router.into_make_service());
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

/// Listens on the first of a name's addresses that can be had.
async fn listen(name: &str) -> io::Result<TcpListener> {
    let mut outcome = Err(io::ErrorKind::AddrNotAvailable.into());
    for address in lookup_host(name).await? {
        outcome = outcome.or_else(|_| listen_on(address));
    }
    outcome
}

fn listen_on(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // So that a restart gets its port back at once. On Windows it would let others take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(super) fn failed(what: &str, error: &io::Error) -> Error {
    Error::new(ErrorKind::Unavailable, Code::Unavailable, format!("{what}: {error}"))
}
