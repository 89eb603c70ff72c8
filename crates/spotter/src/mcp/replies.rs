//! What is left out of long replies, since an assistant pays for every token.

use serde_json::Value;
use spotter_core::history::Summary;

use super::schema::remove;
use super::tool::Trim;

const LEAST_CONFIDENCE_SHOWN: f64 = 0.1;
const CANDIDATES_SHOWN: usize = 3;
const WEEKS_SHOWN: usize = 8;

/// Only the alternatives that have a real chance, and the likeliest candidates.
pub fn resolutions(reply: &mut Value) {
    for answer in each(&mut reply["resolved"]) {
        if let Some(others) = answer["alternatives"].as_array_mut() {
            others.retain(|other| other["confidence"].as_f64() >= Some(LEAST_CONFIDENCE_SHOWN));
        }
    }
    let questions = each(&mut reply["needs_clarification"]);
    for candidates in questions.filter_map(|question| question["candidates"].as_array_mut()) {
        candidates.truncate(CANDIDATES_SHOWN);
    }
}

/// Their order and their reasons say all that the points do.
pub fn suggestions(reply: &mut Value) {
    let found = each(&mut reply["results"]).flat_map(|intent| each(&mut intent["suggestions"]));
    for suggestion in found {
        remove(suggestion, "score");
        remove(suggestion, "bonus");
    }
}

/// Without the series that charts are drawn from, which grow with every week trained.
impl Trim for Summary {
    fn trim(&mut self) {
        self.estimated_one_rep_maxes.iter_mut().for_each(|max| max.by_day.clear());
        self.weekly_sets.drain(..self.weekly_sets.len().saturating_sub(WEEKS_SHOWN));
    }
}

/// Without the series that was trimmed, or the names that sets were logged under.
pub fn history(reply: &mut Value) {
    for (list, field) in [("estimated_one_rep_maxes", "by_day"), ("exercises", "logged_as")] {
        reply.get_mut(list).into_iter().flat_map(each).for_each(|item| remove(item, field));
    }
}

/// Without the id of each logged set, which no tool takes.
pub fn logs(reply: &mut Value) {
    remove(reply, "set_ids");
    each(reply).for_each(logs);
}

/// Without the planner's account of itself.
pub fn group_plan(reply: &mut Value) {
    remove(reply, "value_terms");
    remove(reply, "timings_ms");
}

/// Only what a class roster needs: a briefing has the rest.
pub fn athletes(reply: &mut Value) {
    const KEPT: [&str; 5] = ["user_id", "name", "strength_capacity", "skill_capacity", "hold"];
    for athlete in each(&mut reply["athletes"]).filter_map(Value::as_object_mut) {
        athlete.retain(|field, _| KEPT.contains(&field.as_str()));
    }
}

/// The items of a list, or the values of a map.
pub fn each(value: &mut Value) -> Box<dyn Iterator<Item = &mut Value> + '_> {
    match value {
        Value::Object(map) => Box::new(map.values_mut()),
        other => Box::new(other.as_array_mut().into_iter().flatten()),
    }
}
