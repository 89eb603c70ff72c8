//! TVs on the wall: pairing one, what it shows, and whether that includes loads.

mod pairing;
mod settings;
mod showing;

pub use pairing::{CODE_LIFE, ListScreens, PairScreen, Screens, Standing, UnpairScreen};
pub use settings::{FloorSettings, SaveFloorSettings, ShowFloorSettings};
pub(crate) use showing::mark_of_screens;
pub use showing::{ShowScreen, ShowScreenPulse, Showing};
