//! Counts and timings for Prometheus. They say nothing of any business or person.

use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use super::entry::Entry;
use super::queue::Queue;

const BUCKETS: [f64; 9] = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 1.0, 5.0];

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct Labels {
    pub route: String,
    pub method: &'static str,
    pub status: u16,
}

pub struct Metrics(Family<Labels, Histogram>);

impl Metrics {
    pub fn new() -> Self {
        Self(Family::new_with_constructor(|| Histogram::new(BUCKETS)))
    }

    pub fn record(&self, labels: &Labels, took: Duration) {
        self.0.get_or_create(labels).observe(took.as_secs_f64());
    }

    /// In the OpenMetrics text format.
    pub fn text(&self, entry: &Entry, queue: &Queue) -> String {
        let (mut all, mut out) = (Registry::with_prefix("spotter"), String::new());
        let in_flight = ConstGauge::new(entry.in_flight());
        all.register("requests_in_flight", "Requests being handled", in_flight);
        all.register(
            "queue_length",
            "Heavy work running or waiting",
            ConstGauge::new(queue.length()),
        );
        all.register("request_duration_seconds", "Time until a reply begins", self.0.clone());
        text::encode(&mut out, &all).expect("a string takes any text");
        out
    }
}
