//! A class as a coach describes it.

use std::fmt;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::planner::Options;
use super::{Effort, Room, Template, Usage};
use crate::fault::Faults;
use crate::limit::Days;
use crate::select::Client;

crate::id_type!(
    /// A label that the caller uses for a class or a business.
    Label
);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "GroupRequest")]
pub struct Request {
    /// A template's id, or a whole template. The default is `full_body_bmf`.
    #[serde(alias = "template_type", skip_serializing_if = "Option::is_none")]
    pub template: Option<TemplateChoice>,
    /// How many the room has of each kind; none of a kind not listed. If absent, no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equipment: Option<Room>,
    /// The most that the class may take. Default: the business's, or no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minutes: Option<u32>,
    /// How many people take turns on one item of each kind. Default: the business's, or 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<Room>,
    /// A stored athlete needs only `user_id`.
    pub clients: Vec<Client>,
    /// The day of the class, which decides the limits in force. The default is today.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    /// Varies the choice among equally good plans.
    pub seed: u64,
    pub effort: Effort,
    /// Add a warm-up and a cool-down.
    pub warmup: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<Label>,
    /// Accepted and unused: the business is always the caller's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub business_id: Option<Label>,
    /// Reading a roster gives a request with warnings beside it, which can be sent on as it is.
    #[serde(skip_serializing)]
    #[schemars(skip)]
    pub warnings: IgnoredAny,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum TemplateChoice {
    Id(String),
    Whole(Box<Template>),
}

impl Request {
    pub fn options(&self) -> Options {
        Options { seed: self.seed, effort: self.effort }
    }

    pub fn usage(&self) -> Usage {
        Usage { minutes: self.minutes, share: self.share.clone() }
    }

    /// With no date every limit applies, since the core has no clock.
    pub fn days(&self) -> Days {
        self.date.map_or(Days::ALWAYS, Days::only)
    }

    /// The template that the request names or holds, checked.
    pub fn template(&self) -> Result<Template, Faults> {
        let template = match &self.template {
            Some(TemplateChoice::Whole(template)) => (**template).clone().checked(),
            Some(TemplateChoice::Id(id)) => Template::builtin(id).map_err(Faults::from),
            None => Template::builtin("full_body_bmf").map_err(Faults::from),
        };
        template.map_err(|faults| faults.at("template"))
    }
}

/// Not derived as untagged, which would hide where in a whole template a fault is.
impl<'de> Deserialize<'de> for TemplateChoice {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct IdOrWhole;

        impl<'de> Visitor<'de> for IdOrWhole {
            type Value = TemplateChoice;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a template's id or a whole template")
            }

            fn visit_str<E: serde::de::Error>(self, id: &str) -> Result<Self::Value, E> {
                if id.trim_start().starts_with('{') {
                    return Err(E::invalid_type(serde::de::Unexpected::Str(id), &self));
                }
                Ok(TemplateChoice::Id(id.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
                Deserialize::deserialize(MapAccessDeserializer::new(fields))
                    .map(TemplateChoice::Whole)
            }
        }

        input.deserialize_any(IdOrWhole)
    }
}
