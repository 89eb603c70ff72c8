//! Dated notes and goals.

use spotter_ops::goals::{ChangeGoal, DeleteGoal, ListGoals, SetGoal};
use spotter_ops::journal::{AddNote, DeleteNote, ListNotes};

use crate::http::route::{Route, delete, get, patch, post};

pub fn routes() -> Vec<Route> {
    vec![
        get::<ListNotes>("/athletes/{athlete}/journal", "List the notes in a journal"),
        post::<AddNote>("/athletes/{athlete}/journal", "Add a note").created(),
        delete::<DeleteNote>("/athletes/{athlete}/journal/{note_id}", "Delete a note"),
        get::<ListGoals>("/athletes/{athlete}/goals", "List goals, with the trend towards each"),
        post::<SetGoal>("/athletes/{athlete}/goals", "Set a goal").created(),
        patch::<ChangeGoal>("/athletes/{athlete}/goals/{goal_id}", "Change a goal"),
        delete::<DeleteGoal>("/athletes/{athlete}/goals/{goal_id}", "Delete a goal"),
    ]
}
