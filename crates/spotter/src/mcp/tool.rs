//! An operation offered as a tool: how it is listed, and how it is called.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use rmcp::model::{self, JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::text;
use spotter_ops::{Operation, Result};

use super::Assistant;
use super::outline::is_long;
use super::schema::Shape;

const DETAIL: &str = "detail";

/// An operation that can be asked for in JSON.
pub trait Request: Operation<Reply: 'static> + DeserializeOwned + JsonSchema + 'static {}

impl<O: Operation<Reply: 'static> + DeserializeOwned + JsonSchema + 'static> Request for O {}

/// A reply that is cheaper to cut down before it is turned into JSON than after.
pub trait Trim {
    fn trim(&mut self);
}

type Handler = fn(&Assistant, Value) -> BoxFuture<'_, Result<Value>>;

/// What a call can do to athletes, plans and exercises.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Reads,
    Adds,
    /// It may replace or remove something stored.
    Changes,
}

pub struct Tool {
    pub name: &'static str,
    title: &'static str,
    description: &'static str,
    effect: Effect,
    input: Shape,
    output: Shape,
    handler: Handler,
    /// Other operations, each with the arguments that call for it: one from each of its lists.
    others: Vec<(Vec<&'static [&'static str]>, Handler)>,
    /// The same, each called for by a switch that is the tool's own.
    switched: Vec<(&'static str, Handler)>,
    /// Cuts down a reply that is too long, given the arguments.
    outline: Option<fn(&mut Value, &Value)>,
    /// Whether a language model outside Spotter may be asked.
    asks_a_model: bool,
    refused: &'static [&'static str],
    shorten: fn(&mut Value),
}

impl Tool {
    pub fn new<O: Request>(
        [name, title]: [&'static str; 2],
        effect: Effect,
        description: &'static str,
    ) -> Self {
        Self {
            name,
            title,
            description,
            effect,
            input: Shape::of_request::<O>(),
            output: Shape::of_reply::<O::Reply>(),
            handler: handle::<O>,
            others: Vec::new(),
            switched: Vec::new(),
            outline: None,
            asks_a_model: false,
            refused: &[],
            shorten: |_| {},
        }
    }

    /// Runs an `O` instead when any of `arguments` is given.
    pub fn or<O: Request>(self, arguments: &'static [&'static str]) -> Self {
        self.or_given_each::<O>(vec![arguments])
    }

    /// The same when one from each of these lists is given. The first operation that fits is run.
    pub fn or_given_each<O: Request>(mut self, arguments: Vec<&'static [&'static str]>) -> Self {
        self.input.add_fields(Shape::of_request::<O>());
        self.output.add_fields(Shape::of_reply::<O::Reply>());
        self.others.push((arguments, handle::<O>));
        self
    }

    /// Runs an `O` instead when the argument `switch` is true.
    pub fn or_with<O: Request>(mut self, switch: &'static str) -> Self {
        self.input.add_fields(Shape::of_request::<O>());
        self.input.add_switch(switch);
        self.switched.push((switch, handle::<O>));
        self
    }

    /// A reply that is too long is cut down by `outline`, unless its `detail` is asked for.
    pub fn outlined(mut self, outline: fn(&mut Value, &Value)) -> Self {
        self.input.add_switch(DETAIL);
        Self { outline: Some(outline), ..self }
    }

    pub fn asking_a_model(self) -> Self {
        Self { asks_a_model: true, ..self }
    }

    /// Leaves rarely needed fields out of the schema. They are still understood.
    pub fn unlisted(mut self, paths: &[&str]) -> Self {
        paths.iter().for_each(|path| self.input.remove(path));
        self
    }

    /// Leaves out arguments that would make the tool's `Effect` untrue, and refuses them.
    pub fn refusing(self, arguments: &'static [&'static str]) -> Self {
        Self { refused: arguments, ..self.unlisted(arguments) }
    }

    /// Where a request takes any one of several fields, the schema asks for the usual one.
    pub fn requiring(mut self, paths: &[&str]) -> Self {
        paths.iter().for_each(|path| self.input.require(path));
        self
    }

    /// For a tool whose operations share no field that they all need.
    pub fn requiring_nothing(mut self) -> Self {
        self.input.require_nothing();
        self
    }

    /// Offers a field with a narrower `schema` than its own.
    pub fn narrowing(mut self, path: &str, schema: Value) -> Self {
        *self.input.field(path) = schema;
        self
    }

    pub fn describing(mut self, path: &str, words: &str) -> Self {
        self.input.field(path)["description"] = words.into();
        self
    }

    pub fn shortened(self, shorten: fn(&mut Value)) -> Self {
        Self { shorten, ..self }
    }

    /// `O` is the tool's own operation.
    pub fn trimmed<O: Request<Reply: Trim>>(self) -> Self {
        Self {
            handler: |assistant, arguments| answer::<O>(assistant, arguments, Trim::trim),
            ..self
        }
    }

    pub fn listing(&self) -> model::Tool {
        let hints = match self.effect {
            Effect::Reads => ToolAnnotations::new().read_only(true),
            writes => {
                ToolAnnotations::new().read_only(false).destructive(writes == Effect::Changes)
            }
        };
        model::Tool::new(self.name, self.description, self.input.to_object())
            .with_raw_output_schema(Arc::new(self.output.to_object()))
            .with_title(self.title)
            .with_annotations(hints.open_world(self.asks_a_model))
    }

    pub async fn call(&self, assistant: &Assistant, mut arguments: JsonObject) -> Result<Value> {
        if let Some(name) = first_given(&arguments, self.refused) {
            let message = "this tool only reads, and that would be saved; leave it out";
            return Err(Fault::new(Code::UnknownField, message).at(name).into());
        }
        let other = self
            .others
            .iter()
            .find(|(lists, _)| lists.iter().all(|names| first_given(&arguments, names).is_some()));
        let mut handler = other.map_or(self.handler, |&(_, handler)| handler);
        let mut chosen = None;
        for &(switch, its_own) in &self.switched {
            if take_switch(&mut arguments, switch)? {
                if let Some(first) = chosen.replace(switch) {
                    let message = format!("ask for this and for {first} in separate calls");
                    return Err(Fault::new(Code::InvalidValue, message).at(switch).into());
                }
                handler = its_own;
            }
        }
        let wants_detail = self.outline.is_some() && take_switch(&mut arguments, DETAIL)?;
        let arguments = Value::Object(arguments);
        let mut reply = handler(assistant, arguments.clone()).await?;
        (self.shorten)(&mut reply);
        if let Some(outline) = self.outline.filter(|_| !wants_detail && is_long(&reply)) {
            outline(&mut reply, &arguments);
        }
        Ok(reply)
    }
}

fn handle<O: Request>(assistant: &Assistant, arguments: Value) -> BoxFuture<'_, Result<Value>> {
    answer::<O>(assistant, arguments, |_| {})
}

fn answer<O: Request>(
    assistant: &Assistant,
    arguments: Value,
    trim: fn(&mut O::Reply),
) -> BoxFuture<'_, Result<Value>> {
    Box::pin(async move {
        assistant.context.permit::<O>()?;
        let operation: O = spotter_formats::json::decode(&arguments)?;
        let mut reply = assistant.run(operation).await?;
        trim(&mut reply);
        Ok(json!(reply))
    })
}

fn take_switch(arguments: &mut JsonObject, name: &str) -> Result<bool> {
    let given = arguments.shift_remove(name).unwrap_or_default();
    let is_on: Option<bool> = spotter_formats::json::decode(&given).map_err(|it| it.at(name))?;
    Ok(is_on.unwrap_or_default())
}

/// As in all input, a key may be camelCase and null counts as absent.
fn first_given<'a>(arguments: &JsonObject, names: &[&'a str]) -> Option<&'a str> {
    let given = arguments.iter().filter(|(_, value)| !value.is_null());
    let given: Vec<_> = given.map(|(key, _)| text::squashed(key)).collect();
    names.iter().copied().find(|name| given.contains(&text::squashed(name)))
}
