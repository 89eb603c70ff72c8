//! The store, on SQLite or, with `SPOTTER_TEST_POSTGRES` set, on PostgreSQL.

mod backup;
mod opening;
mod writing;
