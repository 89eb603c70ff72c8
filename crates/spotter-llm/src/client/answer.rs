//! Finding the JSON in what a model wrote.

use serde_json::{Deserializer, Value};

use crate::{Failure, Model};

/// The first JSON object in `text`, past any thinking, prose or code fence, without the key.
pub fn read(text: &str, model: &Model) -> Result<Value, Failure> {
    const MOST_TRIES: usize = 20;
    let text = text.rsplit_once("</think>").map_or(text, |(_, answer)| answer);
    for (start, _) in text.match_indices('{').take(MOST_TRIES) {
        match Deserializer::from_str(&text[start..]).into_iter().next() {
            Some(Ok(object)) => return Ok(without_key(object, model)),
            // An object inside an unfinished one is not the answer.
            Some(Err(error)) if error.is_eof() => return Err(Failure::CutOff),
            _ => {}
        }
    }
    Err(Failure::NotJson)
}

fn without_key(value: Value, model: &Model) -> Value {
    match value {
        Value::String(text) => model.without_key(&text).into(),
        Value::Array(items) => items.into_iter().map(|item| without_key(item, model)).collect(),
        Value::Object(fields) => fields
            .into_iter()
            .map(|(name, field)| (model.without_key(&name), without_key(field, model)))
            .collect(),
        other => other,
    }
}
