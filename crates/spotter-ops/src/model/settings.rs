//! The operator's models, and how far a request may choose among them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer, Visitor};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_llm::rehab::Guidelines;
use spotter_llm::{Address, Consultation, Effort, Key, Model, ModelName, Provider, Server};

/// Set by whoever runs Spotter. No request can change an address or a key.
#[derive(Clone)]
pub struct Models {
    pub model: Option<ModelName>,
    pub url: Option<Address>,
    /// For the server at `url`.
    pub key: Option<Key>,
    pub review_model: Option<ModelName>,
    /// With no `review_model`: whether the rules alone review, and not `model`.
    pub is_reviewed_by_rules: bool,
    pub review_url: Option<Address>,
    /// For the server at `review_url`.
    pub review_key: Option<Key>,
    /// Each for its provider's own address.
    pub provider_keys: BTreeMap<Provider, Key>,
    /// For every model.
    pub effort: Effort,
    /// For all the calls and retries of one job.
    pub timeout: Duration,
    /// When the caller stops waiting for models, however many jobs its request has.
    pub deadline: Option<Instant>,
    /// Whether falling back to the rules is an error.
    pub required: bool,
    pub guidelines: Guidelines,
}

impl Default for Models {
    fn default() -> Self {
        Self {
            model: None,
            url: None,
            key: None,
            review_model: None,
            is_reviewed_by_rules: false,
            review_url: None,
            review_key: None,
            provider_keys: BTreeMap::new(),
            effort: Effort::default(),
            timeout: Duration::from_secs(60),
            deadline: None,
            required: false,
            guidelines: Guidelines::default(),
        }
    }
}

impl Models {
    pub const KEY_VARIABLE: &str = "SPOTTER_MODEL_KEY";
    pub const REVIEW_KEY_VARIABLE: &str = "SPOTTER_REVIEW_MODEL_KEY";

    /// Starts one job's clock.
    pub(super) fn consultation(&self) -> Consultation {
        crate::turn::give_up();
        let left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        // In whole tenths of a second, since a warning quotes it.
        let left = left
            .map(|left| Duration::new(left.as_secs(), left.subsec_millis() / 100 * 100_000_000));
        Consultation::begin(left.map_or(self.timeout, |left| left.min(self.timeout)))
    }

    /// The model that proposes, if there is to be one.
    pub(super) fn adviser(&self, choice: Option<&ModelChoice>) -> Result<Option<Model>, Fault> {
        match (choice, &self.model) {
            (Some(ModelChoice::RulesOnly), _) => Ok(None),
            (None, None) if !self.required => Ok(None),
            (Some(ModelChoice::Named(name)), _) | (_, Some(name)) => self.reach(name).map(Some),
            (_, None) => Err(not_set()),
        }
    }

    /// The model that reviews: the one chosen for that, or else the adviser.
    pub(super) fn reviewer(
        &self,
        choice: Option<&ModelChoice>,
        adviser: Option<&Model>,
    ) -> Result<Option<Model>, Fault> {
        match (choice, &self.review_model) {
            (Some(ModelChoice::RulesOnly), _) => Ok(None),
            (Some(ModelChoice::Named(name)), _) => self.reach(name).map(Some),
            (_, Some(name)) => Ok(Some(self.at(name, self.review_server(name)?))),
            (None, None) if self.is_reviewed_by_rules => Ok(None),
            (Some(ModelChoice::Configured), None) if adviser.is_none() => self.adviser(choice),
            (_, None) => Ok(adviser.cloned()),
        }
    }

    /// A model may be named only on a server that the operator chose, so that a request can't
    /// send anybody's data to a provider of its own choosing.
    fn reach(&self, name: &ModelName) -> Result<Model, Fault> {
        let serves =
            |set: &Option<ModelName>| set.as_ref().map(|set| set.provider == name.provider);
        let server = match (serves(&self.model), serves(&self.review_model)) {
            (Some(true), _) => self.server(),
            (_, Some(true)) => self.review_server(name)?,
            (None, _) if self.url.is_some() => self.server(),
            _ => {
                let message = format!("Spotter was started with no {} model", name.provider);
                return Err(Fault::new(Code::ModelNotSet, message));
            }
        };
        Ok(self.at(name, server))
    }

    fn server(&self) -> Option<Server> {
        let (address, key) = (self.url.clone()?, self.key.clone());
        Some(Server { address, key, key_variable: Self::KEY_VARIABLE })
    }

    fn review_server(&self, name: &ModelName) -> Result<Option<Server>, Fault> {
        let is_elsewhere = self.model.as_ref().is_some_and(|it| it.provider != name.provider);
        if self.review_url.is_none() && self.url.is_some() && is_elsewhere {
            let message = format!("--model-url is not {name}'s address; give --review-model-url");
            return Err(Fault::new(Code::Usage, message));
        }
        let Some(address) = self.review_url.clone().or_else(|| self.url.clone()) else {
            return Ok(None);
        };
        Ok(Some(match self.server() {
            Some(first) if self.review_key.is_none() && first.address.is_same_server(&address) => {
                Server { address, ..first }
            }
            _ => {
                let key = self.review_key.clone();
                Server { address, key, key_variable: Self::REVIEW_KEY_VARIABLE }
            }
        }))
    }

    fn at(&self, name: &ModelName, server: Option<Server>) -> Model {
        let providers_key = self.provider_keys.get(&name.provider).cloned();
        Model::new(name.clone(), server, providers_key).with_effort(self.effort)
    }
}

pub(super) fn not_set() -> Fault {
    Fault::new(
        Code::ModelNotSet,
        "no model is set; give --model PROVIDER:NAME or set SPOTTER_MODEL",
    )
}

/// What a request may say about the model: `false`, `true`, or `PROVIDER:NAME`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ModelChoice {
    RulesOnly,
    Configured,
    Named(ModelName),
}

impl FromStr for ModelChoice {
    type Err = Fault;

    fn from_str(words: &str) -> Result<Self, Fault> {
        match words.trim().to_lowercase().as_str() {
            "" | "none" | "false" => Ok(Self::RulesOnly),
            "true" => Ok(Self::Configured),
            _ => words.parse().map(Self::Named),
        }
    }
}

impl<'de> Deserialize<'de> for ModelChoice {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Choice;

        impl Visitor<'_> for Choice {
            type Value = ModelChoice;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("true, false or PROVIDER:NAME")
            }

            fn visit_bool<E: de::Error>(self, yes: bool) -> Result<ModelChoice, E> {
                Ok(if yes { ModelChoice::Configured } else { ModelChoice::RulesOnly })
            }

            fn visit_str<E: de::Error>(self, words: &str) -> Result<ModelChoice, E> {
                words.parse().map_err(E::custom)
            }
        }

        input.deserialize_any(Choice)
    }
}

impl JsonSchema for ModelChoice {
    fn schema_name() -> Cow<'static, str> {
        "ModelChoice".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "false: the rules alone. true: the model that Spotter was started with. \
                PROVIDER:NAME: another model on the same server.",
            "anyOf": [
                {"type": "boolean"},
                {"type": "string", "pattern": "^(openai|anthropic|ollama):.+$"},
            ],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOCAL: &str = "http://127.0.0.1:8080/v1";

    fn local() -> Models {
        Models { model: "openai:a".parse().ok(), url: LOCAL.parse().ok(), ..Models::default() }
    }

    fn chosen(models: &Models, choice: &str) -> Result<Option<String>, String> {
        let model = models
            .adviser(Some(&choice.parse().unwrap()))
            .map_err(|fault| fault.code.to_string())?;
        Ok(model.map(|model| format!("{} {}", model.name, model.address())))
    }

    #[test]
    fn a_request_reaches_only_the_operators_server() {
        assert_eq!(chosen(&local(), "true"), Ok(Some(format!("openai:a {LOCAL}"))));
        assert_eq!(chosen(&local(), "openai:b"), Ok(Some(format!("openai:b {LOCAL}"))));
        assert_eq!(chosen(&local(), "false"), Ok(None));
        assert_eq!(chosen(&local(), "anthropic:b"), Err("model_not_set".into()));
        assert_eq!(chosen(&Models::default(), "ollama:b"), Err("model_not_set".into()));
    }

    #[test]
    fn the_adviser_reviews_unless_the_operator_has_turned_that_off() {
        for is_reviewed_by_rules in [false, true] {
            let models = Models { is_reviewed_by_rules, ..local() };
            let reviewer = models.reviewer(None, models.adviser(None).unwrap().as_ref());
            assert_eq!(reviewer.unwrap().is_none(), is_reviewed_by_rules);
        }
    }

    #[test]
    fn a_reviewer_from_another_provider_needs_its_own_address() {
        let models = Models { review_model: "anthropic:b".parse().ok(), ..local() };
        assert!(models.reviewer(None, None).is_err_and(|fault| fault.code == Code::Usage));
    }
}
