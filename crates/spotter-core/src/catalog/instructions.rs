//! How to do the exercises of the protocols at home. Figures and care plans say the same.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Instructions {
    pub en: String,
    #[serde(rename = "zh-Hant")]
    pub zh: String,
}

static BY_ID: LazyLock<BTreeMap<String, Instructions>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/instructions.json"))
        .expect("built-in data parses")
});

impl Instructions {
    pub fn of(id: &str) -> Option<&'static Self> {
        BY_ID.get(id)
    }
}
