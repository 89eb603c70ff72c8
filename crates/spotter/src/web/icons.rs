//! Line icons on a grid of 24, drawn in the colour of the text beside them.

use maud::{Markup, Render, html};

#[derive(Clone, Copy)]
pub struct Icon(&'static str);

impl Icon {
    pub const AGAIN: Self = Self("M4.5 12a7.5 7.5 0 1 0 2.5-5.6L4.5 8.5M4.5 4v4.5H9");
    pub const ALERT: Self = Self("M12 4 2.5 20h19zM12 10v4.5M12 17.4v.1");
    pub const BACK: Self = Self("m14.5 5.5-6.5 6.5 6.5 6.5");
    pub const BARBELL: Self = Self("M3 9.5v5M6.5 6.5v11M17.5 6.5v11M21 9.5v5M6.5 12h11");
    pub const BOOK: Self =
        Self("M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v13");
    pub const CALENDAR: Self = Self("M4 6h16v14H4zM4 10.5h16M8 3.5v4M16 3.5v4");
    pub const CHECK: Self = Self("m5 12.5 4.5 4.5L19 7.5");
    pub const CLOSE: Self = Self("M6 6l12 12M18 6 6 18");
    pub const LEAVE: Self = Self("M10 4H5v16h5M10 12h10M16 8l4 4-4 4");
    pub const PAUSE: Self = Self("M8.5 5.5v13M15.5 5.5v13");
    pub const PEOPLE: Self = Self(
        "M9 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2.5 20c0-7 13-7 13 0M16 5c3.5 1 3.5 5.5 0 6.5M18 15c2.2.7 3.5 2.4 3.5 5",
    );
    pub const PLAY: Self = Self("M7.5 5v14l11-7z");
    pub const PULSE: Self = Self("M2.5 12.5H7L9.5 5l5 14 2.5-6.5h4.5");
    pub const SCREEN: Self = Self("M3 5h18v12H3zM8 20.5h8");
    pub const SLIDERS: Self = Self("M4 7h16M4 17h16M9 4v6M15 14v6");
    pub const THUMB: Self = Self("M8 11v9H3.5v-9zl4-7.5c2.5 0 2.5 2.5 1.5 6.5h7L18 20H8");
}

impl Render for Icon {
    fn render(&self) -> Markup {
        html! { svg.icon viewBox="0 0 24 24" aria-hidden="true" { path d=(self.0) {} } }
    }
}
