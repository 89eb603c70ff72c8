//! The catalogue, and finding exercises in it.

use spotter_ops::catalog::CheckCatalog;
use spotter_ops::lookup::{ResolveExercises, SearchExercises};

use crate::http::route::{Route, get, post};

pub fn routes() -> Vec<Route> {
    vec![
        get::<SearchExercises>("/exercises", "Search the catalogue"),
        post::<ResolveExercises>("/exercises/resolve", "Turn names into ids"),
        get::<CheckCatalog>("/catalog/check", "Report labels that look wrong"),
    ]
}
