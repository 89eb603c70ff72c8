//! What a form sent, and the fields that show it again.

use axum::RequestExt;
use axum::extract::{FromRequest, Path, Request};
use maud::{Markup, Render, html};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_formats::json;

use super::Problem;
use crate::server::{Failure, Server};

type Pairs = Vec<(String, String)>;

/// A post's body or a get's query, with the path's parameters as further fields.
///
/// Name the fields as an operation does, and [`Form::decode`] gives that operation.
#[derive(Default, Clone)]
pub struct Form(Pairs);

impl FromRequest<Server> for Form {
    type Rejection = Problem;

    async fn from_request(mut request: Request, _: &Server) -> Result<Self, Problem> {
        let garbled = || Fault::new(Code::InvalidForm, "the form could not be read");
        let Path(path): Path<Pairs> = request.extract_parts().await.map_err(|_| garbled())?;
        let axum::Form(fields) = request.extract().await.map_err(|_| garbled())?;
        Ok(path.into_iter().fold(Self(fields), |form, (name, value)| form.with(&name, value)))
    }
}

impl Form {
    /// The fields of a body or a query. Anything else has none.
    pub fn parse(encoded: &[u8]) -> Self {
        Self(serde_urlencoded::from_bytes(encoded).unwrap_or_default())
    }

    /// What [`Form::parse`] reads.
    pub fn encoded(&self) -> String {
        serde_urlencoded::to_string(&self.0).unwrap_or_default()
    }

    /// Each name and value, blank or not.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Empty if there is none.
    pub fn get<'a>(&'a self, name: &'a str) -> &'a str {
        self.all(name).next().unwrap_or_default()
    }

    /// Each value that isn't blank.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let named = self.0.iter().filter(move |(known, _)| known == name);
        named.map(|(_, value)| value.as_str()).filter(|value| !value.trim().is_empty())
    }

    /// The rest of each name that starts with `prefix`, and its value if that isn't blank.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let filled = self.0.iter().filter(|(_, value)| !value.trim().is_empty());
        filled.filter_map(move |(name, value)| Some((name.strip_prefix(prefix)?, value.as_str())))
    }

    #[must_use]
    pub fn with(self, name: &str, value: impl ToString) -> Self {
        self.with_all(name, [value])
    }

    #[must_use]
    pub fn with_all(self, name: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut form = self.without(name);
        form.0.extend(values.into_iter().map(|value| (name.to_owned(), value.to_string())));
        form
    }

    /// Adds a value beside any that `name` has.
    pub fn push(&mut self, name: String, value: String) {
        self.0.push((name, value));
    }

    #[must_use]
    pub fn without(mut self, name: &str) -> Self {
        self.0.retain(|(known, _)| known != name);
        self
    }

    /// A blank field is absent, `a.b` is nested, and `a[]` or a repeated name is a list.
    ///
    /// Names that start with `_` are the page's own, and are left out.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        let mut fields = Map::new();
        for (name, value) in self.0.iter().filter(|(name, _)| !name.starts_with('_')) {
            if !value.trim().is_empty() {
                put(&mut fields, name, value, MOST_NESTING);
            }
        }
        Ok(json::decode_cells(&Value::Object(fields))?)
    }

    /// A labelled input of this `kind`, holding what was sent. Passwords are never sent back.
    pub fn field<'a>(&'a self, kind: &'a str, name: &'a str, label: &'a str) -> Field<'a> {
        let value = if kind == "password" { "" } else { self.get(name) };
        Field { kind, name, label, value, hint: None, autocomplete: "off", is_required: false }
    }

    /// A drop-down of values and their labels.
    pub fn select(
        &self,
        name: &str,
        label: &str,
        options: impl IntoIterator<Item = (impl ToString, impl ToString)>,
    ) -> Markup {
        html! {
            label.field {
                span { (label) }
                select name=(name) {
                    @for (value, text) in options {
                        @let value = value.to_string();
                        option value=(value) selected[value == self.get(name)] { (text.to_string()) }
                    }
                }
            }
        }
    }

    /// One checkbox, which sends `true` or nothing.
    pub fn check(&self, name: &str, label: &str) -> Markup {
        html! {
            label.check { input type="checkbox" name=(name) value="true" checked[self.get(name) == "true"]; (label) }
        }
    }

    /// Radio buttons or checkboxes, as `kind` says, drawn as buttons to tap.
    pub fn chips(
        &self,
        kind: &str,
        name: &str,
        legend: &str,
        options: impl IntoIterator<Item = (impl ToString, impl ToString)>,
    ) -> Markup {
        html! {
            fieldset.chips {
                legend { (legend) }
                @for (value, text) in options {
                    @let value = value.to_string();
                    label {
                        input type=(kind) name=(name) value=(value)
                            checked[self.all(name).any(|sent| sent == value)];
                        span { (text.to_string()) }
                    }
                }
            }
        }
    }
}

const MOST_NESTING: usize = 4;

fn put(fields: &mut Map<String, Value>, name: &str, value: &str, depth: usize) {
    if let Some((outer, inner)) = name.split_once('.').filter(|_| depth > 0) {
        if let Value::Object(nested) = fields.entry(outer).or_insert_with(|| Map::new().into()) {
            put(nested, inner, value, depth - 1);
        }
        return;
    }
    let list = name.strip_suffix("[]");
    match fields.entry(list.unwrap_or(name)).or_insert(Value::Null) {
        first @ Value::Null if list.is_some() => *first = vec![value].into(),
        first @ Value::Null => *first = value.into(),
        Value::Array(values) => values.push(value.into()),
        second => *second = vec![second.take(), value.into()].into(),
    }
}

pub struct Field<'a> {
    kind: &'a str,
    name: &'a str,
    label: &'a str,
    value: &'a str,
    hint: Option<&'a str>,
    autocomplete: &'a str,
    is_required: bool,
}

impl<'a> Field<'a> {
    pub fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    /// For a value that can be changed and not cleared, so that a blank is never called saved.
    pub fn required_once_set(self) -> Self {
        Self { is_required: !self.value.is_empty(), ..self }
    }

    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub fn autocomplete(self, autocomplete: &'a str) -> Self {
        Self { autocomplete, ..self }
    }
}

impl Render for Field<'_> {
    fn render(&self) -> Markup {
        html! {
            label.field {
                span { (self.label) }
                @if self.kind == "textarea" {
                    textarea name=(self.name) rows="2" required[self.is_required] { (self.value) }
                } @else {
                    input type=(self.kind) name=(self.name) value=(self.value)
                        autocomplete=(self.autocomplete) required[self.is_required]
                        step=[(self.kind == "number").then_some("any")];
                }
                @if let Some(hint) = self.hint { small { (hint) } }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use spotter_ops::athletes::AthleteFields;

    use super::*;

    #[test]
    fn a_form_decodes_as_an_operation() {
        let form = Form::default().with("name", " ").with("_tab", "limits").with("version", 3);
        let form = form.with_all("lift.joints", ["knees", "hips"]).with("favorites[]", "Row, Band");
        let fields: AthleteFields = form.decode().unwrap();
        assert_eq!((fields.name, fields.version, fields.lift.joints.len()), (None, Some(3), 2));
        assert_eq!(fields.favorites.unwrap(), ["Row, Band"]);
    }
}
