//! Lists that are read a page at a time.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::caps::Cap;

const MOST: Cap = Cap::new(1_000, "items in a page");

/// How many to list: 100 unless given.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "usize")]
#[schemars(inline, extend("minimum" = 1, "maximum" = MOST.most))]
pub struct PageSize(usize);

impl PageSize {
    /// For a list whose usual page is shorter.
    pub(crate) const fn of(size: usize) -> Self {
        Self(size)
    }

    pub(crate) fn get(self) -> usize {
        self.0
    }

    /// One more than a page, which tells whether another page follows.
    pub(crate) fn to_read(self) -> usize {
        self.0 + 1
    }

    /// Cuts `items` down to a page. If that left any out, gives the `cursor` of the last one kept.
    pub(crate) fn cut<T, C>(self, items: &mut Vec<T>, cursor: impl Fn(&T) -> C) -> Option<C> {
        let has_more = items.len() > self.0;
        items.truncate(self.0);
        items.last().filter(|_| has_more).map(cursor)
    }
}

impl Default for PageSize {
    fn default() -> Self {
        Self(100)
    }
}

impl FromStr for PageSize {
    type Err = String;

    fn from_str(size: &str) -> Result<Self, String> {
        size.parse::<usize>().map_err(|error| error.to_string())?.try_into()
    }
}

impl TryFrom<usize> for PageSize {
    type Error = String;

    fn try_from(size: usize) -> Result<Self, String> {
        MOST.check(size).map_err(|fault| fault.message)?;
        if size == 0 { Err("must be at least 1".to_owned()) } else { Ok(Self(size)) }
    }
}
