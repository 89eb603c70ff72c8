//! Which model is asked, where, and with what key.

use std::collections::HashSet;
use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use reqwest::Url;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::vocab::Vocabulary;
use spotter_core::{caps, text, vocabulary};

use crate::{Effort, Failure};

vocabulary! {
    /// The protocol that a server speaks.
    Provider as "model provider" { OpenAi = "openai", Anthropic = "anthropic", Ollama = "ollama" }
}

impl Provider {
    pub fn key_variable(self) -> &'static str {
        match self {
            Self::OpenAi => "OPENAI_API_KEY",
            Self::Anthropic => "ANTHROPIC_API_KEY",
            Self::Ollama => "OLLAMA_API_KEY",
        }
    }

    fn usual_address(self) -> Address {
        let url = match self {
            Self::OpenAi => "https://api.openai.com/v1",
            Self::Anthropic => "https://api.anthropic.com",
            Self::Ollama => "http://localhost:11434",
        };
        url.parse().expect("each provider's address is a URL")
    }

    /// Whether `address` is the provider's own, and so may be sent the provider's key.
    fn owns(self, address: &Address) -> bool {
        let host = address.0.host_str().unwrap_or_default();
        let is_hosted = address.is_encrypted() && address.0.port().is_none();
        match self {
            // A region has an address such as `eu.api.openai.com`.
            Self::OpenAi => is_hosted && format!(".{host}").ends_with(".api.openai.com"),
            Self::Anthropic => is_hosted && host == "api.anthropic.com",
            Self::Ollama if is_hosted => host == "ollama.com",
            Self::Ollama => {
                address.is_this_machine() && address.0.port() == self.usual_address().0.port()
            }
        }
    }
}

/// `PROVIDER:NAME`. The name may hold more colons, as in `ollama:qwen3:8b`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ModelName {
    pub provider: Provider,
    pub name: String,
}

impl FromStr for ModelName {
    type Err = Fault;

    fn from_str(words: &str) -> Result<Self, Fault> {
        caps::NAME_LENGTH.check(words.chars().count())?;
        match words.split_once(':') {
            Some((provider, name)) if !name.trim().is_empty() => {
                Ok(Self { provider: provider.trim().parse()?, name: name.trim().to_owned() })
            }
            _ => {
                let (words, providers) = (text::quoted(words), text::list(Provider::ALL, "or"));
                let message = format!("{words} is not PROVIDER:NAME; a provider is {providers}");
                Err(Fault::new(Code::InvalidValue, message))
            }
        }
    }
}

impl fmt::Display for ModelName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.provider, self.name)
    }
}

/// A server's address. It is shown without its password and query, where a key may hide.
#[derive(Clone)]
pub struct Address(Url);

impl Address {
    /// Whether the scheme, host and port are the same.
    pub fn is_same_server(&self, other: &Self) -> bool {
        self.0.origin() == other.0.origin()
    }

    pub(crate) fn path(&self) -> &str {
        self.0.path().trim_end_matches('/')
    }

    pub(crate) fn with_path(&self, path: &str) -> Url {
        let mut url = self.0.clone();
        url.set_path(path);
        url
    }

    /// `text` without the address's password and the values of its query.
    pub(crate) fn hide_secrets_in(&self, text: &str) -> String {
        let values = self.0.query_pairs().map(|(_, value)| value);
        let secrets = values.chain(self.0.password().map(Into::into));
        secrets.filter_map(|it| Key::new(&it)).fold(text.to_owned(), |text, key| key.hide_in(&text))
    }

    pub(crate) fn is_encrypted(&self) -> bool {
        self.0.scheme() == "https"
    }

    pub(crate) fn is_this_machine(&self) -> bool {
        let host = self.0.host_str().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }
}

impl FromStr for Address {
    type Err = Fault;

    fn from_str(url: &str) -> Result<Self, Fault> {
        match Url::parse(url.trim()) {
            Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(Self(url)),
            _ => {
                Err(Fault::new(Code::InvalidValue, "not an address like http://localhost:8080/v1"))
            }
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0.origin().ascii_serialization(), self.path())
    }
}

/// An API key. It has no `Debug`, `Display` or `Serialize`, so it can't be shown by accident.
#[derive(Clone)]
pub struct Key(String);

impl Key {
    /// `None` if `key` is blank.
    pub fn new(key: &str) -> Option<Self> {
        Some(key.trim()).filter(|key| !key.is_empty()).map(|key| Self(key.to_owned()))
    }

    pub(crate) fn expose(&self) -> &str {
        &self.0
    }

    /// `text` without the words that hold the key or a telling piece of it.
    pub(crate) fn hide_in(&self, text: &str) -> String {
        // Local servers take stand-ins such as `x` or `none`, which also occur in honest answers.
        const SHORTEST_SECRET: usize = 6;
        const TELLING: usize = 12;
        if self.0.len() < SHORTEST_SECRET {
            return text.to_owned();
        }
        let width = self.0.len().min(TELLING);
        let pieces: HashSet<&[u8]> = self.0.as_bytes().windows(width).collect();
        let tells = |word: &str| word.as_bytes().windows(width).any(|each| pieces.contains(each));
        let words = text.split(' ').map(|word| if tells(word) { "[key]" } else { word });
        words.collect::<Vec<_>>().join(" ")
    }
}

/// A server that the operator named, and the key that they gave for it.
#[derive(Clone)]
pub struct Server {
    pub address: Address,
    pub key: Option<Key>,
    /// The environment variable that holds its key.
    pub key_variable: &'static str,
}

/// A model and the way to reach it. Making one opens no connection.
#[derive(Clone)]
pub struct Model {
    pub name: ModelName,
    pub(crate) effort: Effort,
    address: Address,
    pub(crate) key: Option<Key>,
    pub(crate) key_variable: &'static str,
}

impl Model {
    /// A model on `server`, or else at its provider. `providers_key` goes to the provider alone.
    pub fn new(name: ModelName, server: Option<Server>, providers_key: Option<Key>) -> Self {
        let (provider, effort) = (name.provider, Effort::default());
        match server {
            Some(Server { address, key, key_variable })
                if key.is_some() || !provider.owns(&address) =>
            {
                Self { name, effort, address, key, key_variable }
            }
            own => {
                let address = own.map_or_else(|| provider.usual_address(), |it| it.address);
                let key_variable = provider.key_variable();
                Self { name, effort, address, key: providers_key, key_variable }
            }
        }
    }

    #[must_use]
    pub fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    /// The environment variable that its key was read from, if it has a key.
    pub fn key_from(&self) -> Option<&'static str> {
        self.key.as_ref().map(|_| self.key_variable)
    }

    pub(crate) fn is_at_its_provider(&self) -> bool {
        self.name.provider.owns(&self.address)
    }

    /// Finds what would fail whatever the server says, or give the key away, before it is sent.
    pub(crate) fn check_key(&self) -> Result<(), Failure> {
        let (variable, address) = (self.key_variable, &self.address);
        match &self.key {
            None if self.is_at_its_provider() && self.name.provider != Provider::Ollama => {
                Err(Failure::MissingKey { variable })
            }
            Some(key) if !key.0.bytes().all(|byte| byte.is_ascii_graphic()) => {
                Err(Failure::MalformedKey { variable })
            }
            Some(_) if !address.is_encrypted() && !address.is_this_machine() => {
                Err(Failure::ExposedKey { variable, address: address.to_string() })
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn without_key(&self, text: &str) -> String {
        self.key.as_ref().map_or_else(|| text.to_owned(), |key| key.hide_in(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_its_own_colons() {
        let name: ModelName = "Ollama:qwen3:8b".parse().unwrap();
        assert_eq!((name.provider, name.name.as_str()), (Provider::Ollama, "qwen3:8b"));
    }

    #[test]
    fn a_name_needs_a_known_provider() {
        let fault = |words: &str| words.parse::<ModelName>().unwrap_err().to_string();
        assert!(fault("gpt-5").contains("openai, anthropic or ollama"));
        assert!(fault("openai:").contains("PROVIDER:NAME"));
        assert!(fault("antropic:x").contains(r#"did you mean "anthropic""#));
    }

    #[test]
    fn an_address_is_shown_without_its_secrets() {
        let address: Address = "https://me:hunter2@example.org:8443/v1/?key=abc".parse().unwrap();
        assert_eq!(address.to_string(), "https://example.org:8443/v1");
        assert!("localhost:8080".parse::<Address>().is_err());
    }

    #[test]
    fn a_key_is_hidden_even_when_cut_short() {
        let key = Key::new(" sk-0123456789abcdefghij\n").unwrap();
        assert_eq!(key.hide_in("bad key 'sk-0123456789abc...' given"), "bad key [key] given");
        assert_eq!(Key::new("x").unwrap().hide_in("box-squat"), "box-squat");
    }

    #[test]
    fn only_a_hosted_provider_needs_a_key() {
        let check =
            |name: &str, key| Model::new(name.parse().unwrap(), None, Key::new(key)).check_key();
        let variable = "OPENAI_API_KEY";
        assert_eq!(check("openai:m", ""), Err(Failure::MissingKey { variable }));
        assert_eq!(check("openai:m", "two\nlines"), Err(Failure::MalformedKey { variable }));
        assert_eq!(check("ollama:m", ""), Ok(()));
    }

    fn at(provider: &str, url: &str, servers_key: &str) -> Model {
        let (address, key) = (url.parse().unwrap(), Key::new(servers_key));
        let server = Server { address, key, key_variable: "OWN_KEY" };
        Model::new(format!("{provider}:m").parse().unwrap(), Some(server), Key::new("providers"))
    }

    #[test]
    fn a_providers_key_goes_to_the_providers_address_alone() {
        for (provider, url, is_sent) in [
            ("openai", "https://API.openai.com:443/v1/chat/completions", true),
            ("openai", "https://eu.api.openai.com/v1", true),
            ("openai", "http://api.openai.com/v1", false),
            ("openai", "https://api.openai.com:8443/v1", false),
            ("openai", "https://api.openai.com.example/v1", false),
            ("openai", "https://api.openai.com@models.example/v1", false),
            ("openai", "https://api.anthropic.com", false),
            ("openai", "http://localhost:8080/v1", false),
            ("anthropic", "https://api.anthropic.com/v1", true),
            ("anthropic", "https://models.example/api.anthropic.com", false),
            ("ollama", "https://ollama.com", true),
            ("ollama", "http://127.0.0.1:11434", true),
            ("ollama", "http://localhost:8080", false),
            ("ollama", "http://models.example:11434", false),
        ] {
            assert_eq!(at(provider, url, "").key.is_some(), is_sent, "{provider} at {url}");
            assert_eq!(at(provider, url, "own").key_from(), Some("OWN_KEY"));
        }
    }

    #[test]
    fn no_key_crosses_a_network_in_the_clear() {
        let check = |url, key| at("openai", url, key).check_key().map_err(|it| it.code().as_str());
        assert_eq!(check("http://models.example:8000/v1", "own"), Err("exposed_key"));
        assert_eq!(check("http://models.example:8000/v1", ""), Ok(()));
        assert_eq!(check("https://models.example/v1", "own"), Ok(()));
        assert_eq!(check("http://[::1]:8000/v1", "own"), Ok(()));
    }
}
