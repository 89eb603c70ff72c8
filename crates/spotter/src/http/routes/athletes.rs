//! Athletes' records.

use spotter_ops::athletes::{AddAthlete, ListAthletes, ShowAthlete, UpdateAthlete};

use crate::http::route::{Route, get, patch, post};

pub fn routes() -> Vec<Route> {
    vec![
        get::<ListAthletes>("/athletes", "List athletes"),
        post::<AddAthlete>("/athletes", "Add an athlete").created(),
        get::<ShowAthlete>("/athletes/{id}", "Read an athlete").id_is("athlete"),
        patch::<UpdateAthlete>("/athletes/{id}", "Change an athlete").id_is("user_id"),
    ]
}
