//! Spotter's storage, on SQLite or PostgreSQL.
