//! A file inside a request.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::fault::Fault;
use spotter_formats::Source;

/// A door that has a file's bytes wraps them. In JSON it is the file's text.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "TextFile")]
#[schemars(with = "TextFile", !try_from)]
pub struct Upload(pub Source);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct TextFile {
    /// What errors call it.
    name: Option<String>,
    /// The whole file.
    text: String,
}

impl TryFrom<TextFile> for Upload {
    type Error = Fault;

    fn try_from(TextFile { name, text }: TextFile) -> Result<Self, Fault> {
        let name = spotter_core::ids::checked(name.as_deref().unwrap_or("file"))?;
        Source::new(name, text).map(Self)
    }
}
