//! The shape of an answer, and its JSON Schema within each provider's limits.
//!
//! A shape has no optional field, union or recursion, which are what Anthropic limits. It is
//! sent to steer the model and is never trusted: every answer is read as if it had no shape.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::Failure;

#[derive(Debug, Clone)]
pub enum Shape {
    Object(Vec<(String, Shape)>),
    List {
        item: Box<Shape>,
        count: RangeInclusive<usize>,
    },
    /// One of `words`. Choices of one `kind` share a list when the schema has to shrink.
    Choice {
        kind: &'static str,
        words: Vec<String>,
    },
    Text {
        longest: usize,
    },
}

/// How much of a shape its schema spells out.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Dialect {
    /// Whether the lengths of lists and texts may be stated.
    pub bounds: bool,
    /// Whether choices of one kind share a single list of words.
    pub pooled: bool,
}

type Pools = BTreeMap<&'static str, BTreeSet<String>>;

impl Shape {
    pub fn object(fields: impl IntoIterator<Item = (impl Into<String>, Shape)>) -> Self {
        Self::Object(fields.into_iter().map(|(name, shape)| (name.into(), shape)).collect())
    }

    pub fn choice(kind: &'static str, words: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::Choice { kind, words: words.into_iter().map(|word| word.to_string()).collect() }
    }

    #[must_use]
    pub fn list(self, count: RangeInclusive<usize>) -> Self {
        Self::List { item: Box::new(self), count }
    }

    /// The schema, pooled if that is what it takes to fit.
    pub(crate) fn fitted_schema(&self, dialect: Dialect) -> Result<Value, Failure> {
        let schema = self.schema(dialect);
        match broken_limit(&schema) {
            None => Ok(schema),
            Some(limit) if dialect.pooled => Err(Failure::TooLarge { limit }),
            Some(_) => self.fitted_schema(Dialect { pooled: true, ..dialect }),
        }
    }

    /// About how many characters the longest answer has.
    pub(crate) fn longest_answer(&self) -> usize {
        const PUNCTUATION: usize = 4;
        PUNCTUATION
            + match self {
                Self::Object(fields) => {
                    fields.iter().map(|(name, shape)| name.len() + shape.longest_answer()).sum()
                }
                Self::List { item, count } => item.longest_answer() * count.end(),
                Self::Choice { words, .. } => words.iter().map(String::len).max().unwrap_or(0),
                Self::Text { longest } => *longest,
            }
    }

    fn schema(&self, dialect: Dialect) -> Value {
        let mut pools = Pools::new();
        let mut schema = self.node(dialect, &mut pools);
        for (kind, words) in pools {
            schema["$defs"][kind] = json!({"type": "string", "enum": words});
        }
        schema
    }

    fn node(&self, dialect: Dialect, pools: &mut Pools) -> Value {
        match self {
            Self::Object(fields) => {
                let nodes = fields.iter().map(|(name, it)| (name.clone(), it.node(dialect, pools)));
                let properties: Map<String, Value> = nodes.collect();
                let names: Vec<&String> = fields.iter().map(|(name, _)| name).collect();
                json!({
                    "type": "object",
                    "properties": properties,
                    "required": names,
                    "additionalProperties": false,
                })
            }
            Self::List { item, count } => {
                let mut list = json!({"type": "array", "items": item.node(dialect, pools)});
                if dialect.bounds {
                    list["minItems"] = json!(count.start());
                    list["maxItems"] = json!(count.end());
                }
                list
            }
            Self::Choice { kind, words } if dialect.pooled => {
                pools.entry(kind).or_default().extend(words.iter().cloned());
                json!({"$ref": format!("#/$defs/{kind}")})
            }
            Self::Choice { words, .. } => json!({"type": "string", "enum": words}),
            Self::Text { longest } if dialect.bounds => {
                json!({"type": "string", "maxLength": longest})
            }
            Self::Text { .. } => json!({"type": "string"}),
        }
    }
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.schema(Dialect { bounds: true, pooled: false }).serialize(out)
    }
}

/// The first limit that `schema` breaks. These are from OpenAI's guide to structured outputs.
/// The other providers publish no sizes, and are held to the same.
fn broken_limit(schema: &Value) -> Option<String> {
    let mut size = Size::default();
    size.add(schema);
    let limits = [
        (size.properties, 5_000, "properties"),
        (size.enum_values, 1_000, "enum values"),
        (size.characters, 120_000, "characters in names and enum values"),
        (size.long_enum_characters, 15_000, "characters in an enum of over 250 values"),
    ];
    let broken = limits.into_iter().find(|(count, most, _)| count > most);
    broken.map(|(_, most, what)| format!("a schema may have {most} {what}"))
}

#[derive(Default)]
struct Size {
    properties: usize,
    enum_values: usize,
    characters: usize,
    long_enum_characters: usize,
}

impl Size {
    fn add(&mut self, node: &Value) {
        const LONG_ENUM: usize = 250;
        if let Some(words) = node["enum"].as_array() {
            let characters = words.iter().filter_map(Value::as_str).map(str::len).sum();
            self.enum_values += words.len();
            self.characters += characters;
            if words.len() > LONG_ENUM {
                self.long_enum_characters = self.long_enum_characters.max(characters);
            }
        }
        self.properties += node["properties"].as_object().map_or(0, Map::len);
        let named = ["properties", "$defs"].into_iter().filter_map(|key| node[key].as_object());
        for (name, child) in named.flatten() {
            self.characters += name.len();
            self.add(child);
        }
        if let Some(item) = node.get("items") {
            self.add(item);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: Dialect = Dialect { bounds: true, pooled: false };

    fn class(clients: usize, choices: usize) -> Shape {
        let picks = Shape::choice("exercise", (0..choices).map(|n| format!("e{n}"))).list(2..=2);
        Shape::object((0..clients).map(|n| (format!("client_{n}"), picks.clone())))
    }

    #[test]
    fn choices_are_pooled_only_past_a_thousand_enum_values() {
        assert!(class(100, 10).fitted_schema(FULL).unwrap().get("$defs").is_none());
        let pooled = class(101, 10).fitted_schema(FULL).unwrap();
        assert_eq!(pooled["$defs"]["exercise"]["enum"].as_array().unwrap().len(), 10);
        assert_eq!(pooled["properties"]["client_0"]["items"]["$ref"], "#/$defs/exercise");
    }

    #[test]
    fn a_shape_that_cannot_fit_names_the_limit() {
        let failure = class(1, 1001).fitted_schema(FULL).unwrap_err();
        assert!(failure.to_string().contains("1000 enum values"), "{failure}");
    }
}
