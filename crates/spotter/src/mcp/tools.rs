//! Every tool. The whole list must stay within 24 tools and 28,000 bytes.

use std::sync::LazyLock;

use serde_json::{Value, json};
use spotter_core::care::Protocol;
use spotter_core::catalog::{Condition, Conditions};
use spotter_core::group::Template;
use spotter_ops::athletes::{ListAthletes, SaveAthlete};
use spotter_ops::attention::ListAttention;
use spotter_ops::goals::{ChangeGoal, DeleteGoal, ListGoals, SetGoal};
use spotter_ops::group::PlanGroup;
use spotter_ops::history::{ShowExerciseHistory, SummarizeHistory};
use spotter_ops::journal::{AddNote, DeleteNote, ListNotes};
use spotter_ops::lookup::{ResolveExercises, SearchExercises};
use spotter_ops::own_exercises::{AddExercise, MapExercise};
use spotter_ops::plans::{
    ChangeProgramme, CorrectDraft, CreateProgramme, CreateWorkouts, DeleteWorkout, EndProgramme,
    GetBriefing, GiveProgramme, ListWorkouts, LogWorkout, ShowProgramme, ShowWorkout,
    SuggestWorkout,
};
use spotter_ops::rehab::{PrescribeKnee, ReviewKnee};
use spotter_ops::safety::{CheckSafety, FindSubstitutes};
use spotter_ops::suggest::SuggestExercises;

use super::tool::Effect::{Adds, Changes, Reads};
use super::tool::Tool;
use super::{outline, replies};

const ONCE: &str = "Makes a retry safe.";
const OTHER_KIT: &str = "In place of their own. [] is body weight only.";

#[rustfmt::skip]
pub static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(|| vec![
    Tool::new::<GetBriefing>(["get_briefing", "Briefing"], Reads,
        "Start here: today's date, and an athlete's profile, limits, recent work, next session, notes \
         and goals. `athlete` is always an id, and optional when there is only one.")
        .shortened(replies::logs)
        .outlined(outline::briefing),
    Tool::new::<ListAttention>(["list_attention", "Who needs attention"], Reads,
        "For a trainer: which athletes need a word and why, such as pain, missed sessions or a stall.")
        .outlined(outline::list),
    Tool::new::<ListAthletes>(["list_athletes", "Athletes"], Reads, "Ids, names and levels.")
        .unlisted(&["limit"])
        .shortened(replies::athletes)
        .outlined(outline::list),
    Tool::new::<SaveAthlete>(["save_athlete", "Save athlete"], Changes,
        "Adds or changes an athlete. What is avoided only adds up: a person must lift it.")
        .unlisted(&["lift", "version", "recent", "novelty_preference", "linked_ids", "unlink",
            "clear", "weights", "self_directed", "body_weight_lb", "limits.id", "limits.lasting"])
        .narrowing("limits.joint", json!({"type": "string"}))
        .narrowing("limits.demand", json!({"type": "string"}))
        .narrowing("limits.exercise", json!({"type": "string"}))
        .narrowing("limits.severity", json!({"enum": ["avoid", "light"], "description": "light keeps a joint's easy work."}))
        .narrowing("limits.side", json!({"enum": ["left", "right"]}))
        .narrowing("limits.condition", condition())
        .narrowing("limits.due", json!({"type": "string", "format": "date"}))
        .narrowing("limits.approach", json!({"type": "string"}))
        .describing("exercise_requests", "Ids or names.")
        .narrowing("limits.until", json!({"type": "string", "format": "date"}))
        .describing("limits", "One subject each.")
        .describing("equipment", "[] is body weight only, and [any] a full gym.")
        .describing("user_id", "The `athlete` id, new or not.")
        .narrowing("muscle_target", words())
        .narrowing("muscle_lessen", words())
        .requiring(&["user_id"]),
    Tool::new::<SummarizeHistory>(["get_history", "History"], Reads,
        "Stalled lifts, neglected patterns, weekly load, totals and records. Or one `exercise`'s \
         trend and sessions, the `journal`, or all `goals`. For a past day's workout use get_plan.")
        .trimmed::<SummarizeHistory>()
        .or::<ShowExerciseHistory>(&["exercise"])
        .or_with::<ListNotes>("journal")
        .or_with::<ListGoals>("goals")
        .unlisted(&["as_of", "limit", "from"])
        .describing("exercise", "An id or a loose name.")
        .describing("before", "An exercise's older sessions.")
        .describing("to", "Older notes.")
        .shortened(replies::history)
        .outlined(outline::history),
    Tool::new::<AddNote>(["remember", "Keep a note or goal"], Changes,
        "Stores a journal note (`text`, on any day) or a goal (`exercise`, `by` and an amount). \
         `goal_id` with new values changes it; an id alone deletes. A note sets no limit: for an injury use save_athlete.")
        .or_given_each::<ChangeGoal>(vec![&["goal_id"], &["exercise", "by", "weight", "unit", "reps", "distance_m", "seconds"]])
        .or::<SetGoal>(&["exercise", "by"])
        .or::<DeleteNote>(&["note_id"])
        .or::<DeleteGoal>(&["goal_id"])
        .requiring_nothing()
        .describing("seconds", "With a distance, the time to beat; else, to last.")
        .narrowing("weight", json!({"type": "number"}))
        .narrowing("unit", json!({"enum": ["kg", "lb"]})),

    Tool::new::<ResolveExercises>(["resolve_exercises", "Resolve names"], Reads,
        "Turns loose names (RDL, kb swings) into ids. Send all in one call. Asks when unsure.")
        .describing("confidence_threshold", "From 0 to 1. Default: 0.5.")
        .shortened(replies::resolutions),
    Tool::new::<SuggestExercises>(["suggest_exercises_for_intent", "Suggest exercises"], Reads,
        "Safe ids, best first; follow any `advice`. Send an intent for each slot of the week.")
        .refusing(&["context", "novelty", "reason"])
        .unlisted(&["intents.goal"])
        .describing("intents", "An exercise is repeated only if no other fits.")
        .describing("intents.equipment_available", OTHER_KIT)
        .narrowing("intents.prefer_historical", json!({"type": "boolean", "description": "True: familiar ones first. False: ignore history."}))
        .narrowing("intents.not_within_days", json!({"type": "integer", "description": "Leaves out what was done that lately."}))
        .shortened(replies::suggestions),
    Tool::new::<SearchExercises>(["search_exercises", "Search exercises"], Reads,
        "Browses the catalogue, regardless of anyone's limits.")
        .unlisted(&["patterns", "muscles", "level"])
        .describing("query", "A name or part of one, a muscle or a movement.")
        .describing("limit", "Default: 10.")
        .outlined(outline::list),
    Tool::new::<CheckSafety>(["check_exercise_safety", "Check safety"], Reads,
        "Whether each is safe for the athlete, and if not, why. Creating a plan checks this too."),
    Tool::new::<FindSubstitutes>(["find_substitutes", "Find substitutes"], Reads,
        "The closest exercises within the athlete's limits and equipment.")
        .describing("equipment_available", OTHER_KIT),
    Tool::new::<AddExercise>(["add_exercise", "Add exercise"], Adds,
        "Adds one that the catalogue lacks, or labels an imported CUSTOM: one of that name. \
         A label left out is unknown; [] is none.")
        .unlisted(&["id", "name_zh", "aliases", "secondary_muscles", "secondary_patterns",
            "fatigue_profile", "family", "movement", "worth", "staple", "cue", "dose", "easier", "harder", "map_to",
            "confirmed", "light_joints", "one_arm", "loading", "label_set", "provisional"])
        .narrowing("primary_muscle", json!({"type": "string"})),
    Tool::new::<MapExercise>(["map_exercise", "Map exercise"], Adds,
        "Says that a CUSTOM: exercise is a known one, so that its history counts for both.")
        .unlisted(&["everyone"])
        .narrowing("to", json!({"type": "string"}))
        .requiring(&["to"]),

    Tool::new::<SuggestWorkout>(["suggest_workout", "Today's workout"], Reads,
        "What to do today, with loads: the planned session fitted to the time, sleep and soreness, or \
         else a new workout. Stores nothing: pass it unchanged to create_workout_plan, then log that.")
        .narrowing("sore", json!({"type": "array", "items": {"type": "string"}, "description": "Muscles. Joint pain is a limit."})),
    Tool::new::<CreateWorkouts>(["create_workout_plan", "Plan workouts"], Adds,
        "Stores one workout or a whole week, all or none. Takes ids, never names. If refused, \
         use correct_draft.")
        .unlisted(&["workouts.blocks.sets.patterns", "workouts.blocks.sets.muscles",
            "workouts.blocks.sets.reps_max", "workouts.blocks.sets.amrap", "workouts.blocks.sets.assisted",
            "workouts.blocks.sets.reason", "workouts.blocks.sets.rir", "workouts.blocks.sets.tempo"])
        .unlisted(&["workouts.minutes", "workouts.instead_of"])
        .describing("idempotency_key", ONCE)
        .narrowing("workouts.blocks.sets.exercise_id", json!({"type": "string"}))
        .requiring(&["workouts.blocks.sets.exercise_id"]),
    Tool::new::<CreateProgramme>(["create_programme", "Start programme"], Adds,
        "Stores many weeks from a short description; `start` alone will do. Spotter fills the \
         slots and moves loads by the logs. If refused, use correct_draft.")
        .or::<GiveProgramme>(&["athletes"])
        .unlisted(&["programme.weights", "programme.days.blocks", "programme.days.notes",
            "programme.days.slots.weeks", "programme.days.slots.stages", "programme.days.slots.training_max",
            "programme.days.slots.increment", "programme.days.slots.start_percent", "programme.days.slots.rise_at",
            "programme.days.slots.restart_percent", "programme.days.slots.restart_add",
            "programme.days.slots.rir", "programme.days.slots.tempo", "programme.days.slots.notes"])
        .narrowing("programme.days.slots.sets", json!({"type": ["integer", "array"],
            "description": "Or [{count, reps, percent or start_load}]."}))
        .narrowing("programme.days.slots.muscles", words())
        .describing("programme.days_per_week", "If not the number of `days`, those take turns.")
        .describing("programme.phases", "Their numbers replace those of main slots. Default: 12 weeks, each fourth a deload.")
        .describing("programme.days.slots", "An id, or patterns and muscles to fill; with both, the id \
            is a preference. Also: weeks (a list of sets for each week of a cycle), \
            training_max (%), increment, stages (sets to fall through), rir, tempo, notes.")
        .describing("programme.days", "Also: blocks [{format: rounds|emom|amrap, rounds or minutes, slots}].")
        .narrowing("athletes", words())
        .describing("idempotency_key", ONCE)
        .describing("programme.weekdays", "Default: spread out from `start`.")
        .describing("programme.unit", "Give it with any load or max."),
    Tool::new::<ChangeProgramme>(["change_programme", "Change programme"], Changes,
        "Changes the sessions to come, all or none. Exercises may be ids or names.")
        .narrowing("changes", json!({"type": "array", "minItems": 1, "items": {"type": "object"}, "description":
            "Each is one of: {move: {from, to}} one session, even if missed; {pause: {from, until}} even \
             past days, the rest shift by whole weeks; {resume: {on}} ends a pause, or goes on from where \
             missed weeks began; {equipment: {available: [dumbbells], from, until, weights?: {dumbbells: \
             [10, 20]}}}; {swap: {out, in, from?, until?}}; {repeat: {week}}; {weekdays: [tue, sat]}; \
             {add|dose: {exercise, day?: session name, sets, reps, load, seconds, distance_m, rpe, rest_seconds}}; \
             {remove: {exercise, day?}}. With on: DATE, or from and until, the last three are for those \
             sessions only. Dates are YYYY-MM-DD; `until` is included."}))
        .describing("programme_id", "Default: by the dates.")
        .outlined(outline::changes)
        .unlisted(&["detail"]),
    Tool::new::<CorrectDraft>(["correct_draft", "Correct draft"], Adds,
        "Completes a refused plan or programme. Send only the fixes: {\"wrong-id\": \"right-id\"}."),
    Tool::new::<ListWorkouts>(["get_plan", "Read plan"], Reads,
        "Reads workouts, planned or logged, by dates or `workout_id`; or a programme by \
         `programme_id` or `week`.")
        .or::<ShowWorkout>(&["workout_id"])
        .describing("workout_id", "That workout alone, with what was logged.")
        .or::<ShowProgramme>(&["programme_id", "week"])
        .describing("from", "Default: those to come, then the latest.")
        .describing("to", "Included.")
        .describing("week", "Default: every week, and the description.")
        .shortened(replies::logs)
        .outlined(outline::plan),
    Tool::new::<LogWorkout>(["log_workout", "Log workout"], Changes,
        "Records what was done: `workout_id` and any differences, or just `sets` if unplanned. \
         To correct a log, send its `workout_id` and only what was wrong.")
        .narrowing("sets.heart_rate", json!({"type": "integer"}))
        .narrowing("sets.pain", json!({"type": "integer", "maximum": 10})),
    Tool::new::<DeleteWorkout>(["delete_workout", "Delete workout"], Changes, "Removes a log, or a workout not yet done.")
        .unlisted(&["athlete"]),
    Tool::new::<EndProgramme>(["end_programme", "End programme"], Changes, "Stops it, now or later. The past stays.")
        .describing("until", "Its last day."),

    Tool::new::<PlanGroup>(["plan_group_workout", "Plan class"], Reads,
        "Plans a class: a safe workout for each client, sharing the room's equipment. Stored \
         limits apply. Clients take save_athlete's muscle, goal and limit fields too. Saves nothing.")
        .unlisted(&["request.session_id", "request.business_id", "request.effort", "request.seed",
            "request.clients.favorites", "request.clients.recent", "request.clients.primary_goal",
            "request.clients.muscle_target", "request.clients.muscle_lessen",
            "request.clients.avoid_demands", "request.clients.guest", "request.clients.limits"])
        .narrowing("request.template", builtin_template())
        .narrowing("request.clients.avoid_joints", words())
        .describing("request.minutes", "The most that it may take.")
        .describing("request.share", "How many take turns on one item of each kind.")
        .narrowing("request.date", json!({"type": "string", "format": "date"}))
        .narrowing("model", model_switch())
        .describing("request.clients", "For stored athletes, copy from list_athletes.")
        .requiring(&["request.clients", "request.clients.user_id",
            "request.clients.strength_capacity", "request.clients.skill_capacity"])
        .shortened(replies::group_plan)
        .outlined(outline::group_plan)
        .asking_a_model(),
    Tool::new::<PrescribeKnee>(["prescribe_knee", "Care plan"], Changes,
        "Drafts a care plan for a clinician to sign. For knee osteoarthritis it scores the KOOS and \
         gives four exercises, or reviews the `exercises` given. Ask about red flags first. Pass on \
         only `final_prescription`, `aerobic` and `advice`.")
        .or::<ReviewKnee>(&["exercises"])
        .unlisted(&["handout", "fhir", "review_model", "patient.id", "patient.name",
            "patient.notes", "patient.assessed_on", "patient.questionnaire_sections",
            "patient.demographics.date_of_birth", "patient.considered", "patient.limits",
            "patient.goals", "patient.has_heart_or_lung_disease"])
        .narrowing("patient.protocol", json!({"type": "string", "description": "knee, hip, low-back, shoulder or falls."}))
        .narrowing("patient.tests", json!({"type": "object", "description": "An error names those needed."}))
        .narrowing("patient.conditions", words())
        .narrowing("patient.pain", json!({"type": "integer", "maximum": 10}))
        .narrowing("patient.red_flags", red_flags())
        .narrowing("model", model_switch())
        .narrowing("patient.demographics.gender", json!({"type": "string"}))
        .describing("patient", "A missing answer counts as the worst.")
        .narrowing("norms", json!({"enum": ["hk", "us"]}))
        .describing("athlete", "Saves the visit, and limits their training.")
        .describing("patient.scale", "Of the answers. Ask; never guess.")
        .narrowing("patient.demographics.age", json!({"type": "integer", "minimum": 18}))
        .requiring(&["patient.demographics", "patient.demographics.age"])
        .outlined(outline::knee)
        .asking_a_model(),
]);

fn builtin_template() -> Value {
    json!({"type": "string", "enum": Vec::from_iter(Template::builtin_ids())})
}

fn words() -> Value {
    json!({"type": "array", "items": {"type": "string"}})
}

fn condition() -> Value {
    let with_date = |it: &Condition| match it.needs {
        Some(field) => format!("{} ({field})", it.id),
        None => it.id.clone(),
    };
    let ids: Vec<String> = Conditions::builtin().iter().map(with_date).collect();
    json!({"type": "string", "description": ids.join(", ")})
}

fn red_flags() -> Value {
    let ids: Vec<&str> =
        Protocol::builtin()[0].all_red_flags().iter().map(|it| it.id.as_str()).collect();
    let description = format!("[] if none. The knee's: {}.", ids.join(", "));
    json!({"type": "array", "items": {"type": "string"}, "description": description})
}

fn model_switch() -> Value {
    let description = "False: use no language model.";
    json!({"type": "boolean", "description": description})
}
