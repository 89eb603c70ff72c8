//! Logs as JSON lines on standard error.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const MOST_WAITING_LINES: usize = 4096;

/// Logs Spotter's own events only: a library's might quote a query or a tool's arguments.
pub fn start(level: LevelFilter) {
    let (lines, waiting) = sync_channel::<Vec<u8>>(MOST_WAITING_LINES);
    std::thread::spawn(move || {
        while let Ok(first) = waiting.recv() {
            let rest = waiting.try_iter().take(MOST_WAITING_LINES);
            let batch: Vec<Vec<u8>> = std::iter::once(first).chain(rest).collect();
            let _ = io::stderr().write_all(&batch.concat());
        }
    });
    let format = tracing_subscriber::fmt::layer().json().flatten_event(true);
    let format = format.with_span_list(false).with_target(false);
    let format = format.with_writer(Arc::new(Outbox(lines)));
    let own = Targets::new().with_target("spotter", level);
    tracing_subscriber::registry().with(format).with(own).init();
}

/// Drops lines when nobody reads them, since a full pipe must not stop the server.
struct Outbox(SyncSender<Vec<u8>>);

impl Write for &Outbox {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let _ = self.0.try_send(line.to_vec());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
