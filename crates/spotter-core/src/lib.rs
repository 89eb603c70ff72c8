//! Spotter's rules for exercise programming.
//!
//! This crate does no IO: it reads no file, opens no socket and has no clock.
//! Time and seeds are arguments, so the same input always gives the same result.

pub mod access;
pub mod athlete;
pub mod catalog;
pub mod checkin;
pub mod fault;
pub mod group;
pub mod history;
pub mod ids;
pub mod limits;
pub mod lookup;
pub mod points;
pub mod programme;
pub mod rehab;
pub mod rng;
pub mod select;
pub mod session;
mod spelling;
pub mod text;
pub mod vocab;
