mod care;

use serde_json::{Value, json};
use spotter_core::code::Code;
use spotter_core::ids::UserId;
use spotter_core::rehab::Intake;

use super::*;
use crate::model::ShowKneePrompts;
use crate::own_exercises::HideExercises;
use crate::{Actor, Context, ErrorKind, Result, Role, testing};

/// The worked example, with this answer on kneeling and these other fields.
fn patient(kneeling: u8, fields: Value) -> Intake {
    let example = include_str!("../../../../../examples/knee-patient.json");
    let mut patient: Value = serde_json::from_str(example).unwrap();
    patient["answers"]["sp5"] = kneeling.into();
    patient.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    spotter_formats::json::decode(&patient).unwrap()
}

fn mei() -> Option<UserId> {
    Some(UserId::new("mei"))
}

async fn save(context: &Context, patient: Intake) -> Result<KneeResult> {
    context.run(PrescribeKnee { patient, athlete: mei(), ..PrescribeKnee::default() }).await
}

async fn sign(context: &Context, visit: Option<u32>) {
    context.run(SignOffVisit { athlete: mei(), visit, mark: None }).await.unwrap();
}

async fn clinic_that_bars_kneeling() -> Context {
    let context = Context::new(testing::database().await, None);
    save(&context, patient(5, json!({}))).await.unwrap();
    context
}

async fn bars_kneeling(context: &Context) -> bool {
    let athlete = context.athlete(mei().as_ref()).await.unwrap();
    athlete.limits.restrictions("knee").to_string().contains("kneeling")
}

fn acting(context: &Context, id: &str, role: Role, is_assistant: bool) -> Context {
    context.acting_as(context.business.clone(), Actor { id: UserId::new(id), role, is_assistant })
}

#[tokio::test]
async fn visits_are_for_clinicians_and_the_person_themself() {
    let local = clinic_that_bars_kneeling().await;
    for (id, role, refusal) in [
        ("pat", Role::Clinician, None),
        ("mei", Role::Client, None),
        ("bo", Role::Client, Some(ErrorKind::NotFound)),
        ("cy", Role::Coach, Some(ErrorKind::Forbidden)),
        ("local", Role::Owner, Some(ErrorKind::Forbidden)),
    ] {
        let context = acting(&local, id, role, false);
        let errors = [
            context.run(ListVisits { athlete: mei() }).await.err(),
            context.run(ShowVisit { athlete: mei(), ..ShowVisit::default() }).await.err(),
            context.run(KneeProgress { athlete: mei(), protocol: None }).await.err(),
            save(&context, patient(5, json!({}))).await.err(),
        ];
        assert_eq!(errors.map(|error| error.map(|error| error.kind)), [refusal; 4], "{id}");
    }
}

#[tokio::test]
async fn only_signing_a_clinicians_latest_assessment_lifts_a_restriction() {
    let local = clinic_that_bars_kneeling().await;
    for (id, role, is_assistant) in [("pat", Role::Clinician, true), ("mei", Role::Client, false)] {
        let exercises = ["bird-dog", "1", "3", "10"].map(String::from).into();
        let patient = patient(1, json!({}));
        let review = ReviewKnee { patient, exercises, athlete: mei(), ..ReviewKnee::default() };
        let result = acting(&local, id, role, is_assistant).run(review).await.unwrap();
        assert!(
            result
                .prescription
                .final_prescription
                .iter()
                .all(|each| each.exercise_id.as_str() != "bird-dog")
        );
        assert!(bars_kneeling(&local).await);
    }
    let earlier = save(&local, patient(1, json!({"assessed_on": "2020-01-01"}))).await.unwrap();
    sign(&local, earlier.visit).await;
    assert!(bars_kneeling(&local).await);
    let latest = save(&local, patient(1, json!({}))).await.unwrap();
    assert!(latest.prescription.warnings.iter().any(|it| it.code == Code::RestrictionsKept));
    assert!(bars_kneeling(&local).await);
    sign(&local, latest.visit).await;
    assert!(!bars_kneeling(&local).await);
}

#[tokio::test]
async fn a_red_flag_holds_until_a_clinician_clears_it_in_person() {
    let local = clinic_that_bars_kneeling().await;
    let unfinished = spotter_formats::json::decode(&json!({"red_flags": ["fever"]})).unwrap();
    assert_eq!(save(&local, unfinished).await.unwrap_err().code, Code::RedFlag);
    assert_eq!(save(&local, patient(1, json!({}))).await.unwrap_err().code, Code::RedFlagHold);
    assert!(local.person(local.athlete(mei().as_ref()).await.unwrap()).await.is_err());

    let clear = || ClearRedFlag { athlete: UserId::new("mei") };
    assert!(acting(&local, "pat", Role::Clinician, true).run(clear()).await.is_err());
    assert!(acting(&local, "mei", Role::Client, false).run(clear()).await.is_err());
    let list = acting(&local, "pat", Role::Clinician, false).run(clear()).await.unwrap();
    assert_eq!(list.visits[1].red_flag_cleared.as_ref().unwrap().by.as_str(), "pat");
    assert!(
        local.person(local.athlete(mei().as_ref()).await.unwrap()).await.is_ok()
            && bars_kneeling(&local).await
    );
}

#[tokio::test]
async fn revising_goes_through_the_review_and_awaits_signing() {
    let local = clinic_that_bars_kneeling().await;
    assert!(local.run(SignOffVisit::default()).await.unwrap().signed_off.is_some());
    let exercises = ["bird-dog", "1", "3", "2"].map(String::from).into();
    local.run(ReviseVisit { exercises, ..ReviseVisit::default() }).await.unwrap();
    let shown = local.run(ShowVisit::default()).await.unwrap().summary;
    assert_eq!((shown.exercises[0].as_str(), shown.signed_off), ("clamshell", None));
    assert_eq!((shown.version, shown.signed_versions.len()), (2, 1));
}

#[tokio::test]
async fn a_rejected_swap_gives_its_reasons_and_changes_nothing() {
    let context = clinic_that_bars_kneeling().await;
    let signed = context.run(SignOffVisit { athlete: mei(), ..Default::default() }).await.unwrap();
    let from = signed.exercises[0].to_string();
    let swap =
        SwapKneeExercise { athlete: UserId::new("mei"), visit: 1, from, to: "donkey kick".into() };
    let error = context.run(swap).await.unwrap_err();
    assert!(error.details.iter().any(|fault| fault.code == Code::KneelingHigh), "{error}");
    let after = context.run(ListVisits { athlete: mei() }).await.unwrap().visits.remove(0);
    assert_eq!((after.exercises, after.signed_off), (signed.exercises, signed.signed_off));
}

#[tokio::test]
async fn a_draft_is_kept_on_one_scale_and_lifts_nothing_until_it_is_finished() {
    let (context, athlete) = (clinic_that_bars_kneeling().await, || UserId::new("mei"));
    let patient = patient(0, json!({"scale": "0-4"}));
    let keep =
        SaveKneeDraft { athlete: athlete(), patient, norms: Default::default(), merged_with: None };
    context.run(keep).await.unwrap();
    let show = || context.run(ShowKneeDraft { athlete: athlete(), protocol: None });
    assert_eq!(show().await.unwrap().patient.answers["sp5"], 1);
    assert!(context.run(ListPatients {}).await.unwrap().patients[0].has_draft);
    assert!(bars_kneeling(&context).await);
    assert_eq!(context.run(FinishKneeDraft { athlete: athlete() }).await.unwrap().visit, Some(2));
    assert!(show().await.unwrap().patient.answers.is_empty());
}

#[tokio::test]
async fn a_draft_lifts_nothing_until_a_clinician_screens_it_in_person() {
    let local = clinic_that_bars_kneeling().await;
    let unscreened = || patient(1, json!({"red_flags": null}));
    let none = || ScreenVisit {
        athlete: mei(),
        visit: None,
        red_flags: Default::default(),
        considered: Default::default(),
    };
    let assistant = acting(&local, "pat", Role::Clinician, true);
    save(&assistant, unscreened()).await.unwrap();
    assert_eq!(assistant.run(none()).await.unwrap_err().kind, ErrorKind::Forbidden);
    local.run(none()).await.unwrap();
    sign(&local, None).await;
    assert!(bars_kneeling(&local).await, "screening doesn't vouch for an assistant's answers");

    save(&local, unscreened()).await.unwrap();
    assert!(bars_kneeling(&local).await);
    local.run(none()).await.unwrap();
    sign(&local, None).await;
    assert!(!bars_kneeling(&local).await);
}

#[tokio::test]
async fn a_visit_dated_tomorrow_does_not_hide_todays_restrictions() {
    let context = Context::new(testing::database().await, None);
    let tomorrow = context.today().tomorrow().unwrap();
    save(&context, patient(1, json!({"assessed_on": tomorrow}))).await.unwrap();
    save(&context, patient(5, json!({}))).await.unwrap();
    sign(&context, Some(1)).await;
    assert!(bars_kneeling(&context).await);
}

#[tokio::test]
async fn a_hidden_exercise_is_neither_offered_for_a_swap_nor_put_to_a_model() {
    let context = clinic_that_bars_kneeling().await;
    let hide = HideExercises { exercises: vec!["quad-set".into()], unhide: false };
    context.run(hide).await.unwrap();
    let shown = context.run(ShowVisit::default()).await.unwrap();
    assert_eq!(shown.offered.len(), 56);
    let from = shown.summary.exercises[0].to_string();
    let swap =
        SwapKneeExercise { athlete: UserId::new("mei"), visit: 1, from, to: "quad-set".into() };
    assert_eq!(context.run(swap).await.unwrap_err().details[0].code, Code::Barred);
    let ask = ShowKneePrompts { patient: patient(1, json!({})), ..Default::default() };
    let prompts = context.run(ask).await.unwrap().prompts;
    assert!(prompts[0].user.contains("\nclamshell,") && !prompts[0].user.contains("\nquad-set,"));
}

#[tokio::test]
async fn the_prompts_that_are_shown_for_an_athlete_keep_to_their_limits() {
    let context = Context::new(testing::database().await, None);
    save(&context, patient(1, json!({"limits": [{"demand": "floor"}]}))).await.unwrap();
    let ask = |athlete| {
        let patient = patient(1, json!({}));
        context.run(ShowKneePrompts { patient, athlete, ..Default::default() })
    };
    assert!(ask(None).await.unwrap().prompts[0].user.contains("\nclamshell,"));
    assert!(!ask(mei()).await.unwrap().prompts[0].user.contains("\nclamshell,"));
    sign(&context, None).await;
    assert_eq!(ask(mei()).await.unwrap().prompts.len(), 1, "a return visit is only reviewed");
}
