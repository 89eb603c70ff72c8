//! What is left out of long replies, since an assistant pays for every token.

use serde_json::Value;

use super::schema::remove;

const LEAST_CONFIDENCE_SHOWN: f64 = 0.1;
const WEEKS_SHOWN: usize = 8;

/// Beside an answer, only the alternatives that have a real chance.
pub fn resolutions(reply: &mut Value) {
    for answer in each(&mut reply["resolved"]) {
        if let Some(others) = answer["alternatives"].as_array_mut() {
            others.retain(|other| other["confidence"].as_f64() >= Some(LEAST_CONFIDENCE_SHOWN));
        }
    }
}

/// Without the series that charts are drawn from, which grow with every week trained.
pub fn history(reply: &mut Value) {
    each(&mut reply["estimated_one_rep_maxes"]).for_each(|max| remove(max, "by_day"));
    each(&mut reply["exercises"]).for_each(|totals| remove(totals, "logged_as"));
    if let Some(weeks) = reply["weekly_sets"].as_array_mut() {
        weeks.drain(..weeks.len().saturating_sub(WEEKS_SHOWN));
    }
}

/// Only who they are: a briefing has the rest.
pub fn athletes(reply: &mut Value) {
    for athlete in each(&mut reply["athletes"]).filter_map(Value::as_object_mut) {
        athlete.retain(|field, _| ["id", "user_id", "name", "hold"].contains(&field.as_str()));
    }
}

/// The items of a list, or the values of a map.
fn each(value: &mut Value) -> Box<dyn Iterator<Item = &mut Value> + '_> {
    match value {
        Value::Object(map) => Box::new(map.values_mut()),
        other => Box::new(other.as_array_mut().into_iter().flatten()),
    }
}
