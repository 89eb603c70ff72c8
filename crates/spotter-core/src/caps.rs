//! The largest input that Spotter accepts.

use crate::code::Code;
use crate::fault::Fault;

/// An upper bound on one kind of input.
#[derive(Debug, Clone, Copy)]
pub struct Cap {
    pub most: usize,
    /// What is counted, in the plural.
    pub what: &'static str,
}

pub const CLIENTS: Cap = Cap::new(500, "clients");
pub const MEMBERS: Cap = Cap::new(10_000, "rows in a member list");
pub const EXERCISES: Cap = Cap::new(50_000, "exercises");
pub const EQUIPMENT_KINDS: Cap = Cap::new(1_000, "kinds of equipment");
pub const BLOCKS: Cap = Cap::new(50, "blocks");
pub const BLOCK_EXERCISES: Cap = Cap::new(12, "exercises in a block");
pub const CLIENT_EXERCISES: Cap = Cap::new(1_000, "exercises in one list");
pub const NAME_LENGTH: Cap = Cap::new(200, "characters in a name");
pub const LINK_LENGTH: Cap = Cap::new(2_000, "characters in a link");
pub const FILE_BYTES: Cap = Cap::new(50 * 1024 * 1024, "bytes (50 MB) in a file");

impl Cap {
    pub const fn new(most: usize, what: &'static str) -> Self {
        Self { most, what }
    }

    /// Refuses a `count` that is past the cap.
    pub fn check(self, count: usize) -> Result<(), Fault> {
        if count <= self.most {
            return Ok(());
        }
        let message = format!("past the limit of {} {}", self.most, self.what);
        Err(Fault::new(Code::OverLimit, message))
    }
}
