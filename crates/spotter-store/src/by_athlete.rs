//! What one query read about several people.

use std::collections::HashMap;

use spotter_core::ids::UserId;

#[derive(Debug, Default)]
pub struct ByAthlete<T>(HashMap<UserId, T>);

impl<T: Default> ByAthlete<T> {
    /// Takes out the athlete's part, which is empty if nothing of theirs was found.
    pub fn take(&mut self, athlete: &UserId) -> T {
        self.0.remove(athlete).unwrap_or_default()
    }

    pub fn of(&mut self, athlete: String) -> &mut T {
        self.0.entry(UserId::new(athlete)).or_default()
    }
}
