//! The built binary, run as a person would run it. One test program, so that it links once.

mod admin;
mod athletes;
mod catalog;
mod changes;
mod coaching;
mod corrections;
mod figures;
mod group;
mod history;
mod identity;
mod limits_hold;
mod manuals;
mod members;
mod model;
mod model_privacy;
mod own_exercises;
mod plans;
mod rehab;
mod resolve;
mod running;
mod sandbox;
mod sheets;
mod signing;
mod storage;
mod suggest;
mod time_zone;
