//! The catalogue, and finding exercises in it.

use spotter_ops::catalog::CheckCatalog;

use crate::http::route::{Route, get};

pub fn routes() -> Vec<Route> {
    vec![get::<CheckCatalog>("/catalog/check", "Report labels that look wrong")]
}
