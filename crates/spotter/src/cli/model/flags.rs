//! The flags and variables that choose a model.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::text;
use spotter_core::vocab::Vocabulary;
use spotter_formats::Source;
use spotter_ops::model::{
    Address, Effort, Guidelines, Key, ModelChoice, ModelName, Models, Provider, Stage, Thinking,
};

/// The addresses are parsed here and not by clap, whose errors would repeat a password in one.
#[derive(Args, Clone)]
#[command(next_help_heading = "Language model options")]
pub struct Flags {
    /// A model to advise: openai:NAME, anthropic:NAME or ollama:NAME; or none
    #[arg(long, global = true, env = "SPOTTER_MODEL", value_name = "PROVIDER:NAME")]
    model: Option<String>,
    /// The model's server, such as http://localhost:8080/v1; its key is SPOTTER_MODEL_KEY
    /// [default: the provider's own]
    #[arg(long, global = true, env = "SPOTTER_MODEL_URL", value_name = "URL")]
    #[arg(hide_env_values = true, hide_short_help = true)]
    model_url: Option<String>,
    /// Seconds for all the calls and retries of one job [default: 60]
    #[arg(long, global = true, env = "SPOTTER_MODEL_TIMEOUT", value_name = "SECONDS")]
    #[arg(value_parser = seconds, hide_short_help = true)]
    model_timeout: Option<Duration>,
    /// The most tokens in one reply, its thinking included [default: to suit the model]
    #[arg(long, global = true, env = "SPOTTER_MODEL_TOKENS", value_name = "COUNT")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000), hide_short_help = true)]
    model_tokens: Option<u32>,
    /// How long a model thinks: off, low, medium or high [default: its own, and off on Ollama]
    #[arg(long, global = true, env = "SPOTTER_MODEL_THINKING", value_name = "LEVEL")]
    #[arg(hide_short_help = true)]
    model_thinking: Option<Thinking>,
    /// The model that reviews a knee prescription [default: --model]
    #[arg(long, global = true, env = "SPOTTER_REVIEW_MODEL", value_name = "PROVIDER:NAME")]
    #[arg(hide_short_help = true)]
    review_model: Option<String>,
    /// The reviewing model's server; its key is SPOTTER_REVIEW_MODEL_KEY [default: --model-url]
    #[arg(long, global = true, env = "SPOTTER_REVIEW_MODEL_URL", value_name = "URL")]
    #[arg(hide_env_values = true, hide_short_help = true)]
    review_model_url: Option<String>,
    /// Fail if the model can't be used, and don't fall back to the rules
    #[arg(long, global = true, hide_short_help = true)]
    require_model: bool,
    /// A folder with a clinic's own guidelines; `model guidelines` writes them to start from
    #[arg(long, global = true, env = "SPOTTER_GUIDELINES", value_name = "DIR")]
    #[arg(hide_short_help = true)]
    guidelines: Option<PathBuf>,
}

impl Flags {
    pub fn settings(&self) -> Result<Models, Faults> {
        let (mut models, mut faults) = (Models::default(), Faults::default());
        let mut name = |words, flag| faults.keep(name(words).map_err(|f| f.at(flag))).flatten();
        models.model = name(self.model.as_deref(), "--model");
        models.review_model = name(self.review_model.as_deref(), "--review-model");
        let review = self.review_model.as_deref().filter(|words| !words.trim().is_empty());
        models.is_reviewed_by_rules =
            matches!(review.map(str::parse), Some(Ok(ModelChoice::RulesOnly)));
        let mut url = |url, flag| faults.keep(address(url).map_err(|f| f.at(flag))).flatten();
        models.url = url(self.model_url.as_deref(), "--model-url");
        models.review_url = url(self.review_model_url.as_deref(), "--review-model-url");
        models.timeout = self.model_timeout.unwrap_or(models.timeout);
        models.effort = Effort { most_tokens: self.model_tokens, thinking: self.model_thinking };
        models.required = self.require_model;
        models.key = key(Models::KEY_VARIABLE);
        models.review_key = key(Models::REVIEW_KEY_VARIABLE);
        let providers_key = |&provider: &Provider| Some((provider, key(provider.key_variable())?));
        models.provider_keys = Provider::ALL.iter().filter_map(providers_key).collect();
        if let Some(folder) = &self.guidelines {
            models.guidelines = faults.keep(guidelines(folder)).unwrap_or_default();
        }
        faults.or(models)
    }
}

fn name(words: Option<&str>) -> Result<Option<ModelName>, Fault> {
    Ok(match words.unwrap_or_default().parse()? {
        ModelChoice::Named(name) => Some(name),
        ModelChoice::RulesOnly | ModelChoice::Configured => None,
    })
}

fn address(url: Option<&str>) -> Result<Option<Address>, Fault> {
    url.filter(|url| !url.is_empty()).map(str::parse).transpose()
}

fn key(variable: &str) -> Option<Key> {
    Key::new(&std::env::var(variable).ok()?)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.trim_end_matches('s').parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= 3600.0 => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds, over 0 and up to 3600"),
    }
}

/// A clinic may replace either document or both.
fn guidelines(folder: &Path) -> Result<Guidelines, Fault> {
    let mut guidelines = Guidelines::default();
    let mut present =
        Stage::ALL.iter().filter(|it| folder.join(it.file_name()).exists()).peekable();
    if present.peek().is_none() {
        let names = text::list(Stage::ALL.iter().map(|stage| stage.file_name()), "nor");
        let fault = Fault::new(Code::UnreadableFile, format!("holds neither {names}"));
        return Err(fault.in_file(&folder.display().to_string()));
    }
    for &stage in present {
        let source = Source::open(&folder.join(stage.file_name()))?;
        guidelines.replace(stage, &source.text()).map_err(|f| f.in_file(source.name()))?;
    }
    Ok(guidelines)
}
