//! The apps whose exports are known. To add one, write its [`Format`] and list it in [`APPS`].

mod fitbod;
mod fitnotes;
mod gymbook;
mod gymrun;
mod hevy;
pub mod own;
pub mod strong;
mod strong_quotes;
mod stronglifts;
mod wodify;

use super::format::Format;

pub static APPS: [Format; 9] = [
    strong::FORMAT,
    hevy::FORMAT,
    fitnotes::FORMAT,
    fitbod::FORMAT,
    stronglifts::FORMAT,
    gymrun::FORMAT,
    gymbook::FORMAT,
    wodify::FORMAT,
    own::FORMAT,
];
