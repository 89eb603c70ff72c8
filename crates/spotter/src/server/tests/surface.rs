//! Snapshots of the API and the MCP tools, so that a change which breaks a caller shows in review.
//!
//! Each route, tool and schema is one line, without its prose.

use serde_json::{Value, json};

use super::site::Site;
use super::tour::rpc;

/// The keywords that narrow a type or fill it in.
const CONSTRAINTS: [&str; 9] = [
    "default",
    "format",
    "maxItems",
    "maxLength",
    "maximum",
    "minItems",
    "minLength",
    "minimum",
    "pattern",
];

#[tokio::test]
async fn openapi_document() {
    let document = Site::new().await.nobody().get("/api/openapi.json").await.json(200);
    let mut lines = Vec::new();
    for (path, methods) in fields(&document["paths"]) {
        lines.extend(fields(methods).map(|(method, it)| route(method, path, it)));
    }
    let schemas = fields(&document["components"]["schemas"]);
    lines.extend(schemas.map(|(name, schema)| format!("{name} = {}", outline(schema))));
    assert_snapshot("openapi", lines);
}

#[tokio::test]
async fn mcp_tools() {
    let owner = Site::new().await.business("Gym").await;
    let reply = rpc(&owner, "tools/list", json!({})).await.json(200);
    let mut lines = Vec::new();
    for tool in reply["result"]["tools"].as_array().unwrap() {
        for (side, schema) in fields(tool).filter(|(key, _)| key.ends_with("Schema")) {
            lines.push(format!("{} {side} {}", text(&tool["name"]), outline(schema)));
        }
    }
    assert_snapshot("mcp", lines);
}

fn assert_snapshot(name: &str, mut lines: Vec<String>) {
    lines.sort();
    insta::with_settings!({snapshot_path => "../../../tests/snapshots", prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!(name, lines.join("\n"));
    });
}

fn route(method: &str, path: &str, operation: &Value) -> String {
    let mut words = vec![path.to_owned(), method.to_uppercase(), text(&operation["operationId"])];
    words.extend(operation.get("x-roles").map(|roles| join(roles, ",", text)));
    let query = items(&operation["parameters"]).filter(|it| it["in"] == "query");
    words.extend(query.map(|it| field(&text(&it["name"]), it["required"] == true, &it["schema"])));
    words.extend(operation.get("requestBody").map(|body| format!("<- {}", content(body))));
    let successes = fields(&operation["responses"]).filter(|(status, _)| status.starts_with('2'));
    words.extend(successes.map(|(status, reply)| format!("-> {status} {}", content(reply))));
    words.join(" ")
}

fn content(message: &Value) -> String {
    let forms = fields(&message["content"]).map(|(media_type, form)| match media_type.as_str() {
        "application/json" => outline(&form["schema"]),
        other => other.to_owned(),
    });
    forms.collect()
}

/// A JSON schema, written much as a TypeScript type.
fn outline(schema: &Value) -> String {
    let parts = fields(schema).filter_map(|(keyword, value)| match keyword.as_str() {
        "$ref" => text(value).rsplit('/').next().map(str::to_owned),
        "const" => Some(value.to_string()),
        "enum" => Some(join(value, "|", Value::to_string)),
        "anyOf" | "oneOf" => Some(join(value, "|", outline)),
        "allOf" | "prefixItems" => Some(join(value, ", ", outline)),
        "items" => Some(format!("[{}]", outline(value))),
        "properties" => Some(object(schema)),
        "additionalProperties" if value.is_object() => Some(format!("{{*: {}}}", outline(value))),
        "type" if value.is_array() => Some(join(value, "|", text)),
        "type" if !is_implied(schema) => Some(text(value)),
        keyword if CONSTRAINTS.contains(&keyword) && !value.is_null() => {
            Some(format!("{keyword}={}", text(value)))
        }
        _ => None,
    });
    let parts: Vec<String> = parts.collect();
    if parts.is_empty() { "any".to_owned() } else { parts.join(" ") }
}

/// Whether another keyword shows the schema's type already.
fn is_implied(schema: &Value) -> bool {
    ["const", "enum", "items", "properties"].iter().any(|keyword| schema.get(keyword).is_some())
}

fn object(schema: &Value) -> String {
    let is_required = |name: &str| items(&schema["required"]).any(|each| each == name);
    let all = fields(&schema["properties"]).map(|(name, it)| field(name, is_required(name), it));
    format!("{{{}}}", all.collect::<Vec<_>>().join(", "))
}

fn field(name: &str, is_required: bool, schema: &Value) -> String {
    format!("{name}{}: {}", if is_required { "" } else { "?" }, outline(schema))
}

fn join(list: &Value, separator: &str, word: fn(&Value) -> String) -> String {
    items(list).map(word).collect::<Vec<_>>().join(separator)
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
