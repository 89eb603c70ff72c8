//! JSON text to a value. A repeated key is refused: letting the last one win could drop a limit.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use spotter_core::fault::Fault;
use spotter_core::text;

use crate::Source;

pub fn parse(source: &Source) -> Result<Value, Fault> {
    let text = source.text();
    if text.trim().is_empty() {
        return Err(source.fault("empty_file", "is empty"));
    }
    let Strict(value) = serde_json::from_str(&text).map_err(|error| {
        let whole = error.to_string();
        let cause = whole.rsplit_once(" at line ").map_or(&*whole, |(cause, _)| cause);
        let fault = source.fault("invalid_json", format!("not valid JSON: {cause}"));
        fault.at(format!("line {}, column {}", error.line(), error.column()))
    })?;
    Ok(value)
}

struct Strict(Value);

impl<'de> Deserialize<'de> for Strict {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(StrictVisitor).map(Self)
    }
}

struct StrictVisitor;

macro_rules! scalars {
    ($($visit:ident: $scalar:ty),+) => {
        $(fn $visit<E>(self, value: $scalar) -> Result<Value, E> {
            Ok(value.into())
        })+
    };
}

impl<'de> Visitor<'de> for StrictVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(Strict(item)) = input.next_element()? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let mut fields = Map::new();
        while let Some(key) = input.next_key::<String>()? {
            if fields.contains_key(&key) {
                return Err(de::Error::custom(format!("{} is given twice", text::quoted(&key))));
            }
            fields.insert(key, input.next_value::<Strict>()?.0);
        }
        Ok(Value::Object(fields))
    }
}
