//! Whole plans on the built-in catalogue.

mod bounds;
mod coaching;
mod judgement;
mod limits;
mod properties;
mod room;
mod training;
mod written;

use std::sync::Arc;

use serde_json::Value;

use super::{Class, Draft, Plan, Request, planner, verify};
use crate::catalog::Catalog;

fn plan_on(catalog: &Arc<Catalog>, request: &Request) -> Plan {
    let class = Class::new(request, Arc::clone(catalog)).unwrap();
    let empty = Draft { warmup: request.warmup, ..Draft::empty(&class) };
    verify(&class, &planner::complete(&class, &empty, request.options()).draft).unwrap()
}

fn client(id: usize, level: &str) -> Value {
    serde_json::json!({"user_id": id, "strength_capacity": level, "skill_capacity": level, "primary_goal": "strength"})
}

fn rows<'a>(plan: &'a Plan, client: &'a str) -> impl Iterator<Item = &'a super::Assignment> {
    plan.blocks
        .iter()
        .flat_map(|block| &block.assignments)
        .filter(move |row| row.client.as_str() == client)
}

fn warning<'a>(plan: &'a Plan, code: &str) -> Option<&'a str> {
    plan.warnings.iter().find(|it| it.code.as_str() == code).map(|it| it.message.as_str())
}

fn plan(request: Value) -> Plan {
    plan_on(Catalog::builtin(), &serde_json::from_value(request).unwrap())
}
