//! Planned workouts and programmes.

use spotter_ops::attention::ListAttention;
use spotter_ops::plans::{
    Calendar, ChangeProgramme, ChangeTraining, CorrectDraft, CreateProgramme, CreateWorkouts,
    DeleteWorkout, EditProgramme, EditWorkout, EndProgramme, ExportProgramme, GetBriefing,
    GiveProgramme, ListProgrammes, ListWorkouts, LogWorkout, MakeFeed, RevokeFeed, ShowFeed,
    ShowProgramme, ShowWorkout, SuggestWorkout,
};
use spotter_ops::weights::{SaveWeights, ShowWeights};

use crate::http::files::{Downloaded, download};
use crate::http::route::{Route, delete, get, post, put};

pub fn routes() -> Vec<Route> {
    vec![
        get::<GetBriefing>("/athletes/{athlete}/briefing", "Brief a coach on an athlete"),
        get::<ListWorkouts>("/athletes/{athlete}/workouts", "List workouts"),
        post::<CreateWorkouts>("/athletes/{athlete}/workouts", "Plan workouts").created(),
        post::<SuggestWorkout>("/athletes/{athlete}/workouts/suggest", "Suggest today's workout"),
        post::<LogWorkout>("/athletes/{athlete}/logs", "Log a workout"),
        get::<ShowWorkout>("/workouts/{workout_id}", "Read a workout"),
        put::<EditWorkout>("/workouts/{workout_id}", "Edit a workout that is still to come"),
        delete::<DeleteWorkout>("/workouts/{workout_id}", "Remove a log, or a workout"),
        get::<ListProgrammes>("/athletes/{athlete}/programmes", "List programmes"),
        post::<CreateProgramme>("/athletes/{athlete}/programmes", "Start a programme").created(),
        post::<GiveProgramme>("/programmes", "Give a programme to several athletes").created(),
        get::<ShowProgramme>("/programmes/{programme_id}", "Read a programme, or one week"),
        put::<EditProgramme>("/programmes/{programme_id}", "Edit the sessions to come"),
        post::<ChangeProgramme>("/programmes/{programme_id}/changes", "Move, pause or swap"),
        post::<ChangeTraining>("/athletes/{athlete}/changes", "Change programmes, by their dates"),
        download::<ExportProgramme>("/programmes/{programme_id}/calendar", "Export as iCalendar"),
        post::<EndProgramme>("/programmes/{programme_id}/end", "Stop a programme"),
        post::<CorrectDraft>("/drafts/{draft_id}/corrections", "Mend a refused plan").created(),
        post::<MakeFeed>("/athletes/{athlete}/feed", "Make a calendar feed").created(),
        get::<ShowFeed>("/athletes/{athlete}/feed", "Say whether there is a calendar feed"),
        delete::<RevokeFeed>("/athletes/{athlete}/feed", "Revoke a calendar feed"),
        get::<ListAttention>("/attention", "List who needs a word from a coach"),
        get::<ShowWeights>("/settings/weights", "Read which weights the business has"),
        put::<SaveWeights>("/settings/weights", "Say which weights the business has"),
    ]
}

impl Downloaded for ExportProgramme {
    const MEDIA_TYPE: &'static str = "text/calendar";
    const FILE_NAME: &'static str = "programme.ics";

    fn contents(reply: Calendar) -> String {
        reply.ics
    }
}
