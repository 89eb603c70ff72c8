//! Classes on the timetable, and the settings that they start from.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::Method;
use axum::response::Response;
use spotter_ops::Operation;
use spotter_ops::classes::{
    AddToClass, CreateClass, DecideRequest, EditDose, IssueLink, ListClasses, LogClassSets,
    PinPick, PlanClass, RateExercise, ReadWhiteboard, RemoveClass, RemoveFromClass, RemoveTemplate,
    RunClass, SaveCheckIn, SaveEquipment, SaveTemplate, ShowCheckIn, ShowChoices, ShowClass,
    ShowClassBlueprint, ShowClassPlan, ShowClassReport, ShowClassWorkout, ShowFloor, ShowPulse,
    ShowSettings, SwapPick, TickCheckIn, UndoPlan, UpdateClass,
};
use spotter_ops::clock::{SaveTimeZone, ShowTimeZone};

use crate::http::input;
use crate::http::route::{Route, Terms, delete, get, patch, post, put};
use crate::server::{Caller, Failure, Server, live};

pub fn routes() -> Vec<Route> {
    let class = |rest: &str| format!("/classes/{{session_id}}{rest}");
    let place = |rest: &str| class(&format!("/roster/{{athlete}}{rest}"));
    let summary = "Follow a class: an event with its pulse, at once and at each change";
    let mut stream =
        Route::custom::<ShowPulse, String, _>(Method::GET, &class("/events"), summary, events);
    stream.media_type = "text/event-stream";
    vec![
        get::<ListClasses>("/classes", "List classes"),
        post::<CreateClass>("/classes", "Put a class on the timetable").created(),
        get::<ShowClass>(&class(""), "Read a class and its check-ins"),
        patch::<UpdateClass>(&class(""), "Change a class"),
        delete::<RemoveClass>(&class(""), "Remove a class"),
        post::<AddToClass>(&class("/roster"), "Add athletes, or a latecomer"),
        delete::<RemoveFromClass>(&place(""), "Take an athlete off"),
        post::<IssueLink>(&place("/link"), "Make a check-in link").created(),
        get::<ShowCheckIn>(&place("/check-in"), "Read a check-in"),
        post::<SaveCheckIn>(&place("/check-in"), "Check in"),
        post::<TickCheckIn>(&place("/ticks"), "Tick a check-in's questions as dealt with"),
        post::<DecideRequest>(&place("/decision"), "Approve or decline a request"),
        get::<ShowClassWorkout>(&place("/workout"), "Read one client's workout"),
        put::<LogClassSets>(&place("/sets"), "Log an exercise's sets"),
        put::<RateExercise>(&place("/rating"), "Like or dislike an exercise"),
        get::<ShowClassBlueprint>(&class("/blueprint"), "Read a class's blueprint"),
        get::<ShowClassPlan>(&class("/plan"), "Read a class's plan"),
        post::<PlanClass>(&class("/plan"), "Plan or replan a class"),
        get::<ShowChoices>(&class("/plan/choices"), "Explain a pick and list safe swaps"),
        post::<SwapPick>(&class("/plan/swap"), "Swap an exercise"),
        post::<PinPick>(&class("/plan/pin"), "Pin or unpin a pick"),
        post::<EditDose>(&class("/plan/dose"), "Change one client's dose"),
        post::<UndoPlan>(&class("/plan/undo"), "Undo the last change to the plan"),
        post::<RunClass>(&class("/run"), "Move the round or the timer, or finish"),
        get::<ShowFloor>(&class("/floor"), "Read what the room's screen shows"),
        get::<ShowPulse>(&class("/pulse"), "Read the mark that changes with a class"),
        stream.for_roles(ShowPulse::ROLES),
        post::<ReadWhiteboard>("/whiteboard", "Read a coach's whiteboard as a template"),
        get::<ShowClassReport>("/reports/classes", "Read attendance and the most swapped"),
        get::<ShowSettings>("/settings", "Read the business's equipment and templates"),
        put::<SaveEquipment>("/settings/equipment", "Set the business's equipment"),
        get::<ShowTimeZone>("/settings/time-zone", "Read the business's time zone"),
        put::<SaveTimeZone>("/settings/time-zone", "Set the business's time zone"),
        post::<SaveTemplate>("/settings/templates", "Save a template of the business's own"),
        delete::<RemoveTemplate>("/settings/templates/{id}", "Remove such a template"),
    ]
}

async fn events(
    State(server): State<Server>,
    _: Caller,
    Extension(terms): Extension<Arc<Terms>>,
    request: Request,
) -> Result<Response, Failure> {
    let pass = live::Pass::Account(request.headers().clone());
    let ShowPulse { session_id } = input::read(request, &terms).await?;
    live::follow(&server, live::Screen::Class(pass, session_id, None)).await
}
