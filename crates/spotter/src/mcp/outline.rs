//! How a reply that is too long is cut down, unless its `detail` was asked for.
//!
//! What bears on safety stays: limits, warnings, and all that is prescribed with its cues.

use serde_json::{Value, json};
use spotter_core::assigned::AssignedWorkout;
use spotter_core::dose::{Dose, Sides};
use spotter_core::programme::Workout;

use super::replies::each;
use super::schema::remove;

/// The most that a reply has by default, in bytes of compact JSON.
const BUDGET: usize = 4_000;

pub fn is_long(reply: &Value) -> bool {
    reply.to_string().len() > BUDGET
}

fn say(reply: &mut Value, how_to_get_more: &str) {
    reply["shortened"] = format!("{how_to_get_more} `detail: true` gives all of it.").trim().into();
}

/// Takes the last item from the longest of the lists at `pointers`, until the reply fits.
/// It gives how many went.
fn shed(reply: &mut Value, pointers: &[&str]) -> usize {
    let mut over = reply.to_string().len().saturating_sub(BUDGET);
    let sizes = |pointer: &&str| -> Vec<usize> {
        let items = reply.pointer(pointer).and_then(Value::as_array).into_iter().flatten();
        items.map(|item| item.to_string().len() + 1).collect()
    };
    let mut lists: Vec<Vec<usize>> = pointers.iter().map(sizes).collect();
    let (mut totals, mut gone): (Vec<usize>, _) =
        (lists.iter().map(|it| it.iter().sum()).collect(), 0);
    while over > 0
        && let Some(at) =
            (0..lists.len()).filter(|&at| lists[at].len() > 1).max_by_key(|&at| totals[at])
    {
        let size = lists[at].pop().unwrap_or_default();
        (over, totals[at], gone) = (over.saturating_sub(size), totals[at] - size, gone + 1);
    }
    for (pointer, kept) in pointers.iter().zip(lists) {
        if let Some(Value::Array(items)) = reply.pointer_mut(pointer) {
            items.truncate(kept.len());
        }
    }
    gone
}

/// Gives `planned` a line of words for each exercise, in place of its blocks.
fn in_lines(planned: &mut Value, legend: &Value) {
    let written = json!({"date": planned["date"], "blocks": planned["blocks"]});
    let Ok(written) = serde_json::from_value::<Workout>(written) else { return };
    let (mut workout, mut lines) = (AssignedWorkout::from(written), Vec::new());
    for block in workout.blocks.iter_mut().filter(|block| !block.is_ramp_up()) {
        let entries = block.exercises.iter_mut();
        let one_sided = entries.filter(|it| legend[it.exercise_id.as_str()]["per_side"] == true);
        one_sided.for_each(|it| it.dose.sides = Sides::Each);
        lines.extend(block.timing.map(|timing| format!("Then {timing}:")));
        for run in block.runs() {
            let notes = run[0].notes.iter().map(|notes| format!(". {notes}"));
            lines.push(block.line(run) + &notes.collect::<String>());
        }
    }
    remove(planned, "blocks");
    planned["lines"] = lines.into();
}

fn take(reply: &mut Value, field: &str) -> Value {
    reply.as_object_mut().and_then(|it| it.shift_remove(field)).unwrap_or_default()
}

fn is_to_come(planned: &Value) -> bool {
    planned["status"] == "planned" || planned["status"] == "projected"
}

pub fn briefing(reply: &mut Value, _: &Value) {
    say(reply, "get_plan with a `workout_id` has its ramp-up sets and rests.");
    let legend = take(reply, "exercises");
    reply.get_mut("next_session").into_iter().for_each(|next| in_lines(next, &legend));
    shed(reply, &["/recent"]);
    // The notes that mention pain may be the oldest.
    if is_long(reply)
        && let Some(Value::Array(notes)) = reply.get_mut("journal")
    {
        let latest = notes.first().cloned();
        notes.retain(|note| note["mentions_pain"] == true || Some(note) == latest.as_ref());
    }
    shed(reply, &["/goals", "/recent/0/exercises", "/journal"]);
}

pub fn plan(reply: &mut Value, arguments: &Value) {
    say(reply, "Give `week`, `from` and `to`, or a `workout_id` for more.");
    let legend = take(reply, "exercises");
    if reply.get("blocks").is_some() {
        return in_lines(reply, &legend);
    }
    remove(reply, "description");
    if let Some(Value::Array(weeks)) = reply.get_mut("weeks") {
        let has_next =
            |week: &Value| week["workouts"].as_array().is_some_and(|it| it.iter().any(is_to_come));
        let open = weeks.iter().position(has_next).unwrap_or(weeks.len().saturating_sub(1));
        for (at, week) in weeks.iter_mut().enumerate() {
            match at == open {
                true => each(&mut week["workouts"]).for_each(|it| in_lines(it, &legend)),
                false => ["workouts", "warnings"].iter().for_each(|field| remove(week, field)),
            }
        }
        without_lines(reply, &format!("/weeks/{open}/workouts"));
        if is_long(reply) {
            reply["weeks"] = json!([reply["weeks"][open].take()]);
        }
        return;
    }
    let Some(Value::Array(workouts)) = reply.get_mut("workouts") else { return };
    let count = workouts.len();
    if arguments.get("from").is_none() && workouts.iter().any(is_to_come) {
        workouts.retain(is_to_come);
    }
    let passed_over = count - workouts.len();
    workouts.iter_mut().for_each(|it| in_lines(it, &legend));
    let more = |reply: &Value| reply["more"].as_u64().unwrap_or_default() as usize;
    // There is room for the count to grow.
    let before = more(reply) + passed_over;
    reply["more"] = 1_000.into();
    let gone = shed(reply, &["/workouts", "/logged", "/unplanned"]);
    reply["more"] = (before + gone).into();
}

/// Leaves only the id, date, name and status of the last workouts at `pointer`, until it fits.
fn without_lines(reply: &mut Value, pointer: &str) {
    let count = reply.pointer(pointer).and_then(Value::as_array).map_or(0, Vec::len);
    for at in (1..count).rev() {
        if is_long(reply)
            && let Some(planned) = reply.pointer_mut(&format!("{pointer}/{at}"))
        {
            ["lines", "notes"].iter().for_each(|field| remove(planned, field));
        }
    }
}

/// It ends with a whole day, as every page of notes does, so that `next` always leads on.
fn journal(reply: &mut Value, notes: &[Value]) {
    say(reply, "Give `next` as `to` for older notes.");
    let next = take(reply, "next");
    // There is room for the date.
    reply["next"] = notes[0]["date"].clone();
    let fitting = notes.len() - shed(reply, &["/notes"]);
    let mut kept = 0;
    for day in notes.chunk_by(|a, b| a["date"] == b["date"]) {
        if kept > 0 && kept + day.len() > fitting {
            break;
        }
        kept += day.len();
    }
    reply["notes"] = json!(notes[..kept]);
    match notes.get(kept).map_or(next, |note| note["date"].clone()) {
        Value::Null => ["next", "shortened"].iter().for_each(|field| remove(reply, field)),
        day => reply["next"] = day,
    }
}

pub fn history(reply: &mut Value, _: &Value) {
    if let Some(notes) = reply["notes"].as_array().filter(|it| !it.is_empty()).cloned() {
        return journal(reply, &notes);
    }
    say(reply, "The lists have only their first items; give `exercise` for one exercise.");
    if let Some(Value::Array(weeks)) = reply.get_mut("weekly_sets") {
        weeks
            .iter_mut()
            .for_each(|week| ["muscles", "patterns"].iter().for_each(|it| remove(week, it)));
    }
    let lists = ["/exercises", "/records", "/estimated_one_rep_maxes", "/unlabelled"];
    shed(reply, &[&lists[..], &["/sessions", "/goals"]].concat());
    if let Some(last) = reply.get("sessions").and_then(|it| it.as_array()?.last()) {
        reply["next"] = last["date"].clone();
    }
    shed(reply, &[&lists[..], &["/stalled"]].concat());
}

/// For a reply that is one list, with what matters most first.
pub fn list(reply: &mut Value, _: &Value) {
    say(reply, "This is only the start of the list.");
    remove(reply, "next");
    shed(reply, &["/athletes", "/results", "/exercises"]);
}

/// It doesn't offer `detail`, since asking again would make the changes again.
pub fn changes(reply: &mut Value, _: &Value) {
    reply["shortened"] = "The changes are stored, so don't send them again. `more` counts the \
        changed sessions that are left out: get_plan reads them by `from` and `to`."
        .into();
    let before = reply["more"].as_u64().unwrap_or_default() as usize;
    // There is room for the count to grow.
    reply["more"] = 1_000.into();
    let more = before + shed(reply, &["/sessions"]);
    reply["more"] = more.into();
    if more == 0 {
        remove(reply, "shortened");
    }
}

/// Each assignment as a line. No client is ever left out, so a large class may still be long.
pub fn group_plan(reply: &mut Value, _: &Value) {
    say(reply, "");
    let line = |work: &Value| {
        let dose: Dose = serde_json::from_value(work["dosage"].clone()).ok()?;
        let rest = dose.rest_seconds.map(|seconds| format!(", rest {seconds} s"));
        let notes = ["advice", "notes"].iter().filter_map(|field| work[field].as_str());
        let notes: String = notes.map(|notes| format!(". {notes}")).collect();
        let (client, name) = (work["client"].as_str()?, work["name"].as_str()?);
        let is_plain = work.get("sets_in_full").is_none();
        is_plain.then(|| format!("{client}: {name}, {dose}{}{notes}", rest.unwrap_or_default()))
    };
    for work in each(&mut reply["blocks"]).flat_map(|block| each(&mut block["assignments"])) {
        *work = line(work).map_or_else(|| work.clone(), Value::from);
    }
}

/// The prescription and what the review changed, without the working.
///
/// A visit that was saved doesn't offer `detail`, since asking again would save another.
pub fn knee(reply: &mut Value, _: &Value) {
    if reply["visit"].is_null() {
        say(reply, "The scores and the reasoning are left out.");
    } else {
        reply["shortened"] =
            "The visit is saved, so don't send it again. Its scores and reasoning are in the app."
                .into();
    }
    for field in ["scores", "safety_review", "patient_assessment", "selected_exercises"] {
        remove(reply, field);
    }
    for work in each(&mut reply["final_prescription"]) {
        ["range", "dosage", "modification_codes"].iter().for_each(|field| remove(work, field));
    }
    if let Some(Value::Array(decisions)) = reply.get_mut("exercise_decisions") {
        decisions.retain(|decision| decision["decision"] == "rejected");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_count_what_is_left_out_and_say_so_only_if_something_is() {
        let session = |bytes| json!({"now": ["x".repeat(bytes)]});
        let mut many = json!({"sessions": vec![session(1_000); 6], "more": 8});
        changes(&mut many, &Value::Null);
        assert!(!is_long(&many) && many["shortened"].as_str().unwrap().contains("get_plan"));
        assert_eq!((many["sessions"].as_array().unwrap().len(), &many["more"]), (3, &json!(11)));

        let whole = json!({"sessions": [session(BUDGET)], "more": 0});
        let mut one = whole.clone();
        changes(&mut one, &Value::Null);
        assert_eq!(one, whole);
    }

    #[test]
    fn a_journal_ends_with_a_whole_day_and_next_is_an_older_one() {
        let cut = |days: &[&str]| {
            let notes = days.iter().map(|day| json!({"date": day, "text": "x".repeat(1_100)}));
            let mut reply = json!({"notes": Vec::from_iter(notes)});
            history(&mut reply, &Value::Null);
            (reply["notes"].as_array().unwrap().len(), reply["next"].take())
        };
        let (new, old) = ("2027-01-02", "2027-01-01");
        assert_eq!(cut(&[new, new, old, old]), (2, json!(old)));
        assert_eq!(cut(&[new, new, new, new, old]), (4, json!(old)));
        assert_eq!(cut(&[new, new, new, new]), (4, Value::Null));
    }

    #[test]
    fn only_a_prescription_that_was_not_saved_invites_a_second_call() {
        for (mut reply, invites) in [(json!({}), true), (json!({"visit": 1}), false)] {
            knee(&mut reply, &Value::Null);
            assert_eq!(reply["shortened"].as_str().unwrap().contains("detail"), invites);
        }
    }
}
