//! The client against a mock of each protocol.

use std::time::Duration;

use serde_json::{Value, json};
use spotter_core::code::Code;
use spotter_llm::{
    Consultation, Effort, Failure, Key, Model, Prompt, Server, Shape, Thinking, Usage,
};
use spotter_mock::{Behaviour, Mock, Protocol};

const KEY: &str = "sk-test-0123456789abcdef";
const PATIENCE: Duration = Duration::from_secs(60);

fn model(provider: &str, url: &str) -> Model {
    let name = format!("{provider}:tiny").parse().unwrap();
    let server = Server { address: url.parse().unwrap(), key: Key::new(KEY), key_variable: "KEY" };
    Model::new(name, Some(server), None)
}

async fn ask(provider: &str, mock: &Mock) -> (Result<Value, Failure>, Usage) {
    let picks = Shape::choice("exercise", ["plank", "row"]).list(2..=2);
    let shape = Shape::object([("picks", picks), ("notes", Shape::Text { longest: 50 })]);
    let mut consultation = Consultation::begin(PATIENCE);
    let prompt = Prompt { shape, ..Prompt::greeting() };
    (consultation.ask(&model(provider, &mock.url), &prompt).await, consultation.usage())
}

/// Behaves as `first` once, and then answers.
fn recovering(first: Behaviour) -> Mock {
    let mut first = Some(first);
    Mock::new(move |_| first.take().unwrap_or(Behaviour::Answer(json!({"ok": true}))))
}

#[tokio::test]
async fn each_protocol_carries_the_prompt_schema_and_key() {
    for provider in Protocol::NAMES {
        let mock = Mock::always(Behaviour::Answer(json!({"picks": ["row"]})));
        let (answer, usage) = ask(provider, &mock).await;
        assert_eq!(answer, Ok(json!({"picks": ["row"]})), "{provider}");
        assert_eq!(usage, Usage { calls: 1, retries: 0, input_tokens: 100, output_tokens: 20 });
        let [request] = &mock.take_requests()[..] else { panic!("not one request") };
        assert_eq!((request.model(), request.key()), ("tiny", Some(KEY)));
        assert_eq!(request.system(), Prompt::greeting().system);
        assert_eq!(request.schema()["properties"]["picks"]["items"]["enum"][1], "row");
    }
}

#[tokio::test]
async fn json_is_found_in_fences_prose_and_after_thinking() {
    for text in [
        "```json\n{\"ok\": true}\n```",
        "Here is the {plan}: {\"ok\": true} Enjoy!",
        "<think>maybe {\"ok\": false}</think>{\"ok\": true}",
    ] {
        let mock = Mock::always(Behaviour::Say(text.to_owned()));
        assert_eq!(ask("ollama", &mock).await.0, Ok(json!({"ok": true})), "{text}");
    }
}

#[tokio::test]
async fn a_lasting_fault_is_named_and_not_retried() {
    for provider in Protocol::NAMES {
        for (behaviour, code) in [
            (Behaviour::Refuse, if provider == "ollama" { "not_json" } else { "refusal" }),
            (Behaviour::CutOff, "cut_off"),
            (Behaviour::Say(r#"{"picks": [{"a": 1}, "#.to_owned()), "cut_off"),
            (Behaviour::Say("Do some squats.".to_owned()), "not_json"),
            (Behaviour::Oversized, "oversized"),
            (Behaviour::WrongKey, "wrong_key"),
            (Behaviour::UnknownModel, "unknown_model"),
            (Behaviour::NoCredit, "rejected"),
            (Behaviour::WebPage, "wrong_address"),
            (Behaviour::RateLimit { retry_after: 3600 }, "rate_limited"),
        ] {
            let mock = Mock::always(behaviour);
            let failure = ask(provider, &mock).await.0.unwrap_err();
            assert_eq!(failure.code().as_str(), code, "{provider}: {failure}");
            assert_eq!(mock.take_requests().len(), 1, "{provider}: {failure}");
            assert!(!format!("{failure} {failure:?}").contains(KEY));
        }
    }
}

#[tokio::test]
async fn a_passing_fault_is_retried() {
    for provider in Protocol::NAMES {
        for first in [Behaviour::RateLimit { retry_after: 0 }, Behaviour::Fail(529)] {
            let (answer, usage) = ask(provider, &recovering(first)).await;
            assert_eq!((answer, usage.calls, usage.retries), (Ok(json!({"ok": true})), 1, 1));
        }
    }
}

#[tokio::test]
async fn retries_end_and_an_echoed_key_is_hidden() {
    let mock = Mock::always(Behaviour::Fail(503));
    let failure = ask("openai", &mock).await.0.unwrap_err();
    assert_eq!(failure.to_string(), "the server failed (HTTP 503): Overloaded for [key]");
    assert_eq!(mock.take_requests().len(), 3);
}

#[tokio::test]
async fn a_key_in_an_answer_is_hidden_however_it_is_escaped() {
    let text = format!(r#"{{"{KEY}": ["use {}"]}}"#, KEY.replace('-', "\\u002d"));
    let answer = ask("anthropic", &Mock::always(Behaviour::Say(text))).await.0;
    assert_eq!(answer, Ok(json!({"[key]": ["use [key]"]})));
}

#[tokio::test]
async fn a_schema_that_will_not_compile_is_sent_again_pooled() {
    let mock = recovering(Behaviour::BadRequest("Schema is too complex for compilation.".into()));
    assert_eq!(ask("anthropic", &mock).await.0, Ok(json!({"ok": true})));
    let pooled = mock.take_requests().into_iter().map(|it| it.schema().get("$defs").is_some());
    assert_eq!(pooled.collect::<Vec<_>>(), [false, true]);
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let elsewhere = Mock::always(Behaviour::Answer(json!({})));
    let mock = Mock::always(Behaviour::RedirectTo(format!("{}/v1/messages", elsewhere.url)));
    assert_eq!(ask("anthropic", &mock).await.0.unwrap_err().code(), Code::WrongAddress);
    assert!(elsewhere.take_requests().is_empty());
}

#[tokio::test]
async fn a_silent_server_uses_up_the_one_deadline() {
    let (mock, limit) = (Mock::always(Behaviour::Hang), Duration::from_millis(200));
    let mut consultation = Consultation::begin(limit);
    for _ in 0..2 {
        let answer = consultation.ask(&model("openai", &mock.url), &Prompt::greeting()).await;
        assert_eq!(answer, Err(Failure::TimedOut { limit }));
    }
    assert_eq!(consultation.usage().calls, 1);
}

#[tokio::test]
async fn a_busy_server_is_left_alone_for_as_long_as_it_asks() {
    for (provider, status) in [("openai", 503), ("anthropic", 529), ("ollama", 503)] {
        for retry_after in ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"] {
            let mock = Mock::always(Behaviour::Busy { status, retry_after });
            let failure = ask(provider, &mock).await.0.unwrap_err();
            assert!(failure.to_string().contains("asked to wait"), "{failure}");
            assert_eq!(mock.take_requests().len(), 1, "{provider}: {retry_after}");
        }
        for retry_after in ["0", "Sun, 06 Nov 1994 08:49:37 GMT"] {
            let mock = recovering(Behaviour::Busy { status, retry_after });
            assert_eq!(ask(provider, &mock).await.0, Ok(json!({"ok": true})));
        }
    }
}

#[tokio::test]
async fn a_403_gives_the_servers_reason_and_no_secret() {
    for provider in Protocol::NAMES {
        let said = format!("Region not supported for {KEY} at ?token=hunter2");
        let mock = Mock::always(Behaviour::Forbid(said));
        let model = model(provider, &format!("{}?token=hunter2", mock.url));
        let answer = Consultation::begin(PATIENCE).ask(&model, &Prompt::greeting()).await;
        let failure = answer.unwrap_err();
        assert_eq!(
            failure.to_string(),
            "the server forbids it (HTTP 403): Region not supported for [key] at [key]"
        );
        assert!(failure.is_in_the_set_up());
        assert_eq!(mock.take_requests().len(), 1);
    }
}

#[tokio::test]
async fn each_protocol_has_its_own_words_for_tokens_and_thinking() {
    let mock = Mock::always(Behaviour::Answer(json!({})));
    for (provider, tokens, level, [unset, off]) in [
        ("openai", "/max_completion_tokens", "/reasoning_effort", [json!(null), json!("none")]),
        ("anthropic", "/max_tokens", "/output_config/effort", [json!(null), json!(null)]),
        ("ollama", "/options/num_predict", "/think", [json!(false), json!(false)]),
    ] {
        let sent = async |most_tokens, thinking| {
            let model = model(provider, &mock.url).with_effort(Effort { most_tokens, thinking });
            Consultation::begin(PATIENCE).ask(&model, &Prompt::greeting()).await.unwrap();
            let body = mock.take_requests().remove(0).body;
            let at = |path| body.pointer(path).cloned().unwrap_or_default();
            (at(tokens).as_u64().unwrap(), at(level), at("/thinking/type"))
        };
        let mode = |word| json!((provider == "anthropic").then_some(word));
        let (usual, ..) = sent(None, None).await;
        assert!((4096..5000).contains(&usual), "{provider}: {usual}");
        assert_eq!(sent(Some(900), None).await, (900, unset, json!(null)));
        assert_eq!(sent(None, Some(Thinking::Off)).await, (usual, off, mode("disabled")));
        let ample = usual - 4096 + 25_000;
        assert_eq!(
            sent(None, Some(Thinking::High)).await,
            (ample, json!("high"), mode("adaptive"))
        );
    }
}
