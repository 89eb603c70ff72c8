//! Filling a form from what is stored.

use serde::Serialize;
use serde_json::Value;

use super::Form;

impl Form {
    /// The fields that [`Form::decode`] would read `value` from.
    pub fn of(value: &impl Serialize) -> Self {
        Self::default().with_value("", serde_json::to_value(value).unwrap_or_default())
    }

    fn with_value(self, name: &str, value: Value) -> Self {
        let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match value {
            Value::Null => self,
            Value::Object(fields) => fields.into_iter().fold(self, |form, (inner, value)| {
                form.with_value(format!("{name}.{inner}").trim_start_matches('.'), value)
            }),
            Value::Array(items) => self.with_all(&format!("{name}[]"), items.into_iter().map(text)),
            Value::Number(number) => self.with(name, number.to_string().trim_end_matches(".0")),
            other => self.with(name, text(other)),
        }
    }
}
