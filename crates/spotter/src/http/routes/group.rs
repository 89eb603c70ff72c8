//! Planning a class from a request.

use spotter_formats::Source;
use spotter_ops::Result;
use spotter_ops::group::{
    ExplainPick, GenerateGroupWorkout, ListTemplates, PlanGroup, ReadRoster, ReplanGroup,
    ShowTemplate, VerifyPlan, VisualizeGroupWorkout,
};
use spotter_ops::history::Upload;

use crate::http::files::{Uploaded, upload};
use crate::http::input::Address;
use crate::http::route::{Route, get, post};

pub fn routes() -> Vec<Route> {
    vec![
        post::<VisualizeGroupWorkout>("/training-session/visualize-group-workout", "Blueprint"),
        post::<GenerateGroupWorkout>("/training-session/generate-group-workout", "Plan a class"),
        post::<PlanGroup>("/group/plan", "Plan a class, with options"),
        post::<ReplanGroup>("/group/replan", "Change a plan for a changed class"),
        post::<VerifyPlan>("/group/verify", "Check any plan against the rules"),
        post::<ExplainPick>("/group/why", "Say why an exercise was or wasn't chosen"),
        upload::<ReadRoster>("/group/roster", "Read a roster file as a request"),
        get::<ListTemplates>("/templates", "List templates"),
        get::<ShowTemplate>("/templates/{id}", "Read a template"),
    ]
}

impl Uploaded for ReadRoster {
    const FIELD: &'static str = "file";

    fn from_upload(mut address: Address, file: Source) -> Result<Self> {
        let ignore_column = address.take("ignore_column");
        address.refuse_query()?;
        Ok(Self { file: Upload(file), ignore_column })
    }
}
