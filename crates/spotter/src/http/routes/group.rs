//! Planning a class from a request.

use spotter_ops::group::{
    ExplainPick, GenerateGroupWorkout, ListTemplates, PlanGroup, ReplanGroup, ShowTemplate,
    VerifyPlan, VisualizeGroupWorkout,
};

use crate::http::route::{Route, get, post};

pub fn routes() -> Vec<Route> {
    vec![
        post::<VisualizeGroupWorkout>("/training-session/visualize-group-workout", "Blueprint"),
        post::<GenerateGroupWorkout>("/training-session/generate-group-workout", "Plan a class"),
        post::<PlanGroup>("/group/plan", "Plan a class, with options"),
        post::<ReplanGroup>("/group/replan", "Change a plan for a changed class"),
        post::<VerifyPlan>("/group/verify", "Check any plan against the rules"),
        post::<ExplainPick>("/group/why", "Say why an exercise was or wasn't chosen"),
        get::<ListTemplates>("/templates", "List templates"),
        get::<ShowTemplate>("/templates/{id}", "Read a template"),
    ]
}
