//! Tests of the whole router, in process, on SQLite or on `SPOTTER_TEST_POSTGRES`.

mod accounts;
mod api;
pub mod site;
