//! The language model that the server was started with.

use spotter_ops::model::{
    CheckModel, EvaluateModel, ShowCheckInPrompt, ShowClassPrompt, ShowKneePrompts,
};

use crate::http::route::{Route, post};

pub fn routes() -> Vec<Route> {
    vec![
        post::<CheckModel>("/model/check", "Test the model's set-up"),
        post::<EvaluateModel>("/model/eval", "Score the model on samples"),
        post::<ShowClassPrompt>("/model/prompts/class", "Show what a class would send"),
        post::<ShowKneePrompts>("/model/prompts/knee", "Show what a patient would send"),
        post::<ShowCheckInPrompt>("/model/prompts/checkin", "Show what a check-in would send"),
    ]
}
