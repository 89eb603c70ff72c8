//! Counts and timings in Prometheus's text format. They say nothing of any business or person.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

const DURATION: &str = "spotter_request_duration_seconds";
const BUCKETS: [f64; 9] = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 1.0, 5.0];

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Labels {
    pub route: String,
    pub method: &'static str,
    pub status: u16,
}

#[derive(Default)]
struct Histogram {
    /// How many took no longer than each of [`BUCKETS`].
    within: [u64; BUCKETS.len()],
    count: u64,
    seconds: f64,
}

#[derive(Default)]
pub struct Metrics(Mutex<BTreeMap<Labels, Histogram>>);

impl Metrics {
    pub fn record(&self, labels: Labels, took: Duration) {
        let seconds = took.as_secs_f64();
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let histogram = all.entry(labels).or_default();
        histogram.count += 1;
        histogram.seconds += seconds;
        for (count, bound) in histogram.within.iter_mut().zip(BUCKETS) {
            *count += u64::from(seconds <= bound);
        }
    }
}

impl fmt::Display for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# HELP {DURATION} Time until a reply begins.\n# TYPE {DURATION} histogram")?;
        let all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for (Labels { route, method, status }, Histogram { within, count, seconds }) in all.iter() {
            let labels = format!(r#"route="{route}",method="{method}",status="{status}""#);
            for (count, bound) in within.iter().zip(BUCKETS) {
                writeln!(f, r#"{DURATION}_bucket{{{labels},le="{bound}"}} {count}"#)?;
            }
            writeln!(f, r#"{DURATION}_bucket{{{labels},le="+Inf"}} {count}"#)?;
            writeln!(f, "{DURATION}_sum{{{labels}}} {seconds}")?;
            writeln!(f, "{DURATION}_count{{{labels}}} {count}")?;
        }
        Ok(())
    }
}

pub fn gauge(name: &str, help: &str, value: usize) -> String {
    format!("# HELP {name} {help}\n# TYPE {name} gauge\n{name} {value}\n")
}
