//! A protocol's text in both languages.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::catalog::{Exercise, Instructions};
use crate::rehab::Language;

/// A file writes it as `{"en": …, "zh-Hant": …}`, or as one string for both.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Words {
    pub en: String,
    #[serde(rename = "zh-Hant")]
    pub zh: String,
}

impl Words {
    pub fn new(en: impl Into<String>, zh: impl Into<String>) -> Self {
        Self { en: en.into(), zh: zh.into() }
    }

    /// Somebody's own words, which stay as they were written.
    pub fn as_written(words: &str) -> Self {
        Self::new(words, words)
    }

    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::English => &self.en,
            Language::Chinese => &self.zh,
        }
    }

    pub fn name_of(exercise: &Exercise) -> Self {
        Self::new(&exercise.name, exercise.name_zh.as_ref().unwrap_or(&exercise.name))
    }

    /// How to do it at home, or else its coaching cue.
    pub(super) fn instructions_for(exercise: &Exercise) -> Self {
        let cue = || Self::as_written(exercise.cue.as_deref().unwrap_or_default());
        Instructions::of(exercise.id.as_str()).map_or_else(cue, |it| Self::new(&it.en, &it.zh))
    }

    /// Replies are in English.
    pub(super) fn english<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&self.en)
    }

    pub(super) fn each_in_english<S: Serializer>(all: &[Self], out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(all.iter().map(|each| &each.en))
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Reader)
    }
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = Words;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"text, or {"en": …, "zh-Hant": …}"#)
    }

    fn visit_str<E: Error>(self, words: &str) -> Result<Words, E> {
        Ok(Words::as_written(words))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Words, A::Error> {
        let mut given =
            BTreeMap::<Language, String>::deserialize(MapAccessDeserializer::new(fields))?;
        let en = given.remove(&Language::English).ok_or_else(|| Error::missing_field("en"))?;
        Ok(Words { zh: given.remove(&Language::Chinese).unwrap_or_else(|| en.clone()), en })
    }
}

impl JsonSchema for Words {
    fn schema_name() -> Cow<'static, str> {
        "Words".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "One text, or one for each language.",
            "type": ["string", "object"],
            "properties": {"en": {"type": "string"}, "zh-Hant": {"type": "string"}},
            "required": ["en"],
        })
    }
}
