//! Each way in which asking a model goes wrong, in words that say what to do.

use spotter_core::code::Code;
use std::fmt;
use std::time::Duration;

/// Text that came from a server has had the key taken out before it gets here.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Failure {
    MissingKey {
        variable: &'static str,
    },
    MalformedKey {
        variable: &'static str,
    },
    /// The key would cross a network unencrypted, and so nothing was sent.
    ExposedKey {
        variable: &'static str,
        address: String,
    },
    WrongKey {
        variable: &'static str,
    },
    /// The key may be good, and its country, project or model not allowed.
    Forbidden {
        said: String,
    },
    UnknownModel {
        name: String,
        said: String,
    },
    WrongAddress {
        address: String,
        status: u16,
    },
    Unreachable {
        address: String,
        cause: String,
    },
    TimedOut {
        limit: Duration,
    },
    RateLimited {
        wait: Option<Duration>,
    },
    ServerError {
        status: u16,
        said: String,
        wait: Option<Duration>,
    },
    Rejected {
        status: u16,
        said: String,
    },
    /// The server could not compile the answer's schema.
    SchemaTooComplex,
    /// The job is past a limit of the provider's or of Spotter's, and was not sent.
    TooLarge {
        limit: String,
    },
    Oversized {
        most_bytes: usize,
    },
    Refused,
    CutOff,
    NotJson,
    /// The template leaves the model no block, or nothing in its blocks.
    NothingToAsk,
    /// The answer was JSON, and nothing in it could be used.
    Unusable,
}

impl Failure {
    pub fn code(&self) -> Code {
        match self {
            Self::MissingKey { .. } => Code::MissingKey,
            Self::MalformedKey { .. } | Self::WrongKey { .. } => Code::WrongKey,
            Self::ExposedKey { .. } => Code::ExposedKey,
            Self::UnknownModel { .. } => Code::UnknownModel,
            Self::WrongAddress { .. } => Code::WrongAddress,
            Self::Unreachable { .. } => Code::Unreachable,
            Self::TimedOut { .. } => Code::Timeout,
            Self::RateLimited { .. } => Code::RateLimited,
            Self::ServerError { .. } => Code::ServerError,
            Self::Forbidden { .. } | Self::Rejected { .. } => Code::Rejected,
            Self::SchemaTooComplex | Self::TooLarge { .. } => Code::TooLarge,
            Self::Oversized { .. } => Code::Oversized,
            Self::Refused => Code::Refusal,
            Self::CutOff => Code::CutOff,
            Self::NotJson => Code::NotJson,
            Self::NothingToAsk => Code::NothingToAsk,
            Self::Unusable => Code::Unusable,
        }
    }

    /// Whether the model answered, badly. It may then do better on another question.
    pub fn is_bad_answer(&self) -> bool {
        matches!(self, Self::Refused | Self::CutOff | Self::NotJson | Self::Unusable)
    }

    /// Whether every question would fail until somebody mends the configuration.
    pub fn is_in_the_set_up(&self) -> bool {
        matches!(
            self,
            Self::MissingKey { .. }
                | Self::MalformedKey { .. }
                | Self::ExposedKey { .. }
                | Self::WrongKey { .. }
                | Self::Forbidden { .. }
                | Self::UnknownModel { .. }
                | Self::WrongAddress { .. }
                | Self::Unreachable { .. }
        )
    }

    /// Whether the same request may work in a moment.
    pub(crate) fn is_passing(&self) -> bool {
        matches!(
            self,
            Self::Unreachable { .. } | Self::RateLimited { .. } | Self::ServerError { .. }
        )
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingKey { variable } => write!(f, "there is no API key; set {variable}"),
            Self::MalformedKey { variable } => {
                write!(f, "{variable} holds spaces or other characters that no API key has")
            }
            Self::ExposedKey { variable, address } => write!(
                f,
                "{variable} is not sent to another machine over plain HTTP ({address}); \
                 use an https address or a tunnel to localhost, or unset it"
            ),
            Self::WrongKey { variable } => {
                write!(f, "the API key is wrong or missing (HTTP 401); check {variable}")
            }
            Self::Forbidden { said } => write!(f, "the server forbids it (HTTP 403): {said}"),
            Self::UnknownModel { name, said } => {
                write!(f, "the server has no model named {name}: {said}")
            }
            Self::WrongAddress { address, status } => write!(
                f,
                "{address} does not answer as this provider's chat API (HTTP {status}); \
                 check the provider and the address"
            ),
            Self::Unreachable { address, cause } => {
                write!(f, "{address} can't be reached: {cause}")
            }
            Self::TimedOut { limit } => {
                write!(f, "timed out with no answer in {} s", limit.as_secs_f64())
            }
            Self::RateLimited { wait: None } => write!(f, "rate limited (HTTP 429)"),
            Self::RateLimited { wait: Some(wait) } => {
                write!(f, "rate limited (HTTP 429), and asked to wait {} s", wait.as_secs())
            }
            Self::ServerError { status, said, wait: None } => {
                write!(f, "the server failed (HTTP {status}): {said}")
            }
            Self::ServerError { status, said, wait: Some(wait) } => {
                let wait = wait.as_secs();
                write!(f, "the server failed (HTTP {status}), and asked to wait {wait} s: {said}")
            }
            Self::Rejected { status, said } => {
                write!(f, "the server turned the request down (HTTP {status}): {said}")
            }
            Self::SchemaTooComplex => write!(f, "the server found the answer's schema too complex"),
            Self::TooLarge { limit } => write!(f, "the job is too large for a model: {limit}"),
            Self::Oversized { most_bytes } => {
                write!(f, "the reply was larger than the limit of {most_bytes} bytes")
            }
            Self::Refused => write!(f, "the model refused to answer"),
            Self::CutOff => {
                write!(f, "the reply was cut off before its end; it may need more --model-tokens")
            }
            Self::NotJson => write!(f, "the reply held no JSON answer"),
            Self::NothingToAsk => {
                write!(f, "the template's model_blocks leave it nothing to choose")
            }
            Self::Unusable => write!(f, "nothing that the model proposed could be used"),
        }
    }
}

impl std::error::Error for Failure {}
