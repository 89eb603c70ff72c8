//! What every request can reach. Nothing here matters to another copy of the server.

use std::convert::identity;
use std::str::FromStr;
use std::sync::Arc;

use axum::http::Uri;
use spotter_core::ids::BusinessId;
use spotter_ops::accounts::Reception;
use spotter_ops::demo::Seat;
use spotter_ops::{Context, Lane, Operation, Result};
use tokio::sync::watch;

use super::entry::Entry;
use super::live::Live;
use super::metrics::Metrics;
use super::queue::Queue;

/// The address that people type, where a proxy stands in front: `https://gym.example`.
#[derive(Debug, Clone)]
pub struct PublicUrl(String);

impl PublicUrl {
    /// The scheme, host and port, with no closing slash.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(url: &str) -> Result<Self, Self::Err> {
        const WANTED: &str = "give a scheme and a host with no path, as in https://gym.example";
        let uri: Uri = url.to_lowercase().parse().map_err(|_| WANTED)?;
        match (uri.scheme_str(), uri.authority(), uri.path(), uri.query()) {
            (Some(scheme @ ("http" | "https")), Some(host), "/", None) => {
                Ok(Self(format!("{scheme}://{host}")))
            }
            _ => Err(WANTED),
        }
    }
}

#[derive(Clone)]
pub struct Server(Arc<Shared>);

struct Shared {
    operator: Context,
    reception: Reception,
    public_url: Option<PublicUrl>,
    seats: Vec<Seat>,
    entry: Entry,
    queue: Queue,
    metrics: Metrics,
    live: Live,
    stopping: watch::Sender<bool>,
}

impl Server {
    /// Serves the database, catalogue and clock of `context`, to every business in that database.
    pub fn new(context: Context, public_url: Option<PublicUrl>) -> Self {
        Self::with_seats(context, public_url, Vec::new())
    }

    /// For the demo, where a link signs its holder in.
    pub fn with_seats(context: Context, public_url: Option<PublicUrl>, seats: Vec<Seat>) -> Self {
        Self(Arc::new(Shared {
            reception: Reception::new(&context),
            operator: context,
            public_url,
            seats,
            entry: Entry::new(),
            queue: Queue::for_this_machine(),
            metrics: Metrics::new(),
            live: Live::default(),
            stopping: watch::Sender::new(false),
        }))
    }

    /// Opens the database and indexes the catalogue, so that a fault shows before any request.
    pub async fn warm_up(&self) -> Result<()> {
        self.reception().check_database().await?;
        self.0.operator.base_catalog().resolver();
        Ok(())
    }

    /// Runs `operation`, in its turn if it holds a core for a while.
    pub async fn run<O>(&self, context: &Context, operation: O) -> Result<O::Reply>
    where
        O: Operation<Reply: 'static> + 'static,
    {
        self.queue().perform(context, operation, identity).await
    }

    /// The same for work that is done for somebody whose business is not yet known.
    pub(super) async fn run_for_visitor<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        let mut visitors = self.0.operator.clone();
        visitors.business = BusinessId::new("");
        self.queue().run(Lane::Writing, &visitors, |_| work).await
    }

    /// What a visitor may do before they are signed in.
    pub fn reception(&self) -> &Reception {
        &self.0.reception
    }

    pub fn public_url(&self) -> Option<&PublicUrl> {
        self.0.public_url.as_ref()
    }

    pub fn seats(&self) -> &[Seat] {
        &self.0.seats
    }

    pub fn is_https(&self) -> bool {
        self.public_url().is_some_and(|url| url.as_str().starts_with("https:"))
    }

    pub fn queue(&self) -> &Queue {
        &self.0.queue
    }

    /// Ends when shutdown begins. A stream that never ends by itself must end with it.
    pub fn stopping(&self) -> impl Future<Output = ()> + Send + use<> {
        let mut stopping = self.0.stopping.subscribe();
        async move { drop(stopping.wait_for(|&stopping| stopping).await) }
    }

    pub(super) fn stop(&self) {
        self.0.stopping.send_replace(true);
    }

    pub(super) fn entry(&self) -> &Entry {
        &self.0.entry
    }

    pub(super) fn live(&self) -> &Live {
        &self.0.live
    }

    pub(super) fn metrics(&self) -> &Metrics {
        &self.0.metrics
    }
}
