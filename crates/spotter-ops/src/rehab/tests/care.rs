//! A plan's life: other protocols, changes, the home programme and the clinician's list.

use jiff::ToSpan;
use serde::de::DeserializeOwned;

use super::*;
use crate::Operation;
use crate::accounts::ListAudit;
use crate::safety::CheckSafety;

async fn call<O: Operation + DeserializeOwned>(context: &Context, request: Value) -> Result<Value> {
    let request: O = spotter_formats::json::decode(&request)?;
    Ok(json!(context.run(request).await?))
}

async fn empty() -> Context {
    Context::new(testing::database().await, None)
}

fn ago(context: &Context, days: i32) -> Value {
    json!(context.today() - days.days())
}

fn shoulder() -> Intake {
    serde_json::from_str(include_str!("../../../../../examples/shoulder-patient.json")).unwrap()
}

async fn listed(context: &Context) -> Vec<String> {
    let patients = context.run(ListAlerts {}).await.unwrap().patients;
    patients
        .iter()
        .flat_map(|it| &it.alerts)
        .map(|it| format!("{} {}", it.protocol, it.alert.kind))
        .collect()
}

async fn is_safe(context: &Context, id: &str) -> bool {
    call::<CheckSafety>(context, json!({"exercise_ids": [id]})).await.unwrap()["results"][0]["safe"]
        == true
}

#[tokio::test]
async fn a_sixth_protocol_is_a_file_and_changing_it_leaves_signed_plans_alone() {
    let context = empty().await;
    let mut file: Value =
        include_str!("../../../../../examples/ankle-protocol.json").parse().unwrap();
    call::<SaveProtocol>(&context, json!({"protocol": file})).await.unwrap();
    let patient = json!({"protocol": "Ankle", "demographics": {"age": 50}, "pain": 3, "tests": {"heel_raises": 4}, "red_flags": []});
    let made = call::<PrescribeKnee>(&context, json!({"patient": patient, "athlete": "mei"}))
        .await
        .unwrap();
    assert_eq!(made["final_prescription"][0]["exercise_id"], "standing-calf-raise");
    sign(&context, None).await;
    assert!(!is_safe(&context, "jumping-jack").await);
    let read = async || {
        let shown = call::<ShowVisit>(&context, json!({"handout": "en"})).await.unwrap();
        (shown["result"].clone(), call::<ShowHome>(&context, json!({})).await.unwrap())
    };
    let before = read().await;

    file["doses"]["strength"][0]["sets"] = 5.into();
    (file["title"], file["tests"][0]["id"], file["start"]) =
        ("Other".into(), "hops".into(), json!([]));
    call::<SaveProtocol>(&context, json!({"protocol": file})).await.unwrap();
    call::<SaveClinicSettings>(&context, json!({"most_pain": 3})).await.unwrap();
    assert_eq!(read().await, before);
    assert_eq!(
        call::<RemoveProtocol>(&context, json!({"id": "ankle"})).await.unwrap_err().code,
        Code::ProtocolInUse
    );

    let report = json!({"report": {"red_flags": ["sudden_snap"]}});
    let home =
        call::<ReportDay>(&acting(&context, "mei", Role::Client, false), report).await.unwrap();
    assert_eq!(json!([home["on_hold"], home["plans"][0]["exercises"]]), json!([true, []]));
    assert_eq!(listed(&context).await, ["ankle red_flag"]);
    call::<ClearRedFlag>(&context, json!({"athlete": "mei"})).await.unwrap();
    assert_eq!(listed(&context).await, [""; 0]);
}

#[tokio::test]
async fn only_a_clinician_in_person_overrules_and_it_is_audited() {
    let context = clinic_that_bars_kneeling().await;
    let change = json!({"athlete": "mei", "changes": [{"add": "lateral-squat", "overrule": "Private reason"}]});
    for (id, role, is_assistant) in
        [("pat", Role::Clinician, true), ("mei", Role::Client, false), ("cy", Role::Owner, false)]
    {
        let refused =
            call::<ChangePlan>(&acting(&context, id, role, is_assistant), change.clone()).await;
        assert_eq!(refused.unwrap_err().kind, ErrorKind::Forbidden);
    }
    assert!(
        !is_safe(&context, "bird-dog").await && !is_safe(&context, "copenhagen-adductor-2").await
    );
    let plain = json!({"athlete": "mei", "changes": [{"add": "lateral-squat"}]});
    let refused = call::<ChangePlan>(&context, plain).await.unwrap_err();
    assert_eq!(refused.to_string().matches(&refused.details[1].message).count(), 1, "{refused}");
    call::<ChangePlan>(&acting(&context, "pat", Role::Clinician, false), change).await.unwrap();
    sign(&context, None).await;
    let shown = call::<ShowVisit>(&context, json!({})).await.unwrap();
    assert_eq!(shown["result"]["final_prescription"][4]["overruled"]["by"], "pat");
    assert_eq!(shown["warnings"], json!([]));
    let log = call::<ListAudit>(&context, json!({})).await.unwrap().to_string();
    assert!(
        log.contains("overruled the review of lateral-squat in visit 1")
            && !log.contains("Private")
    );
}

#[tokio::test]
async fn a_referral_stops_the_plan_alone_until_it_is_considered() {
    let context = clinic_that_bars_kneeling().await;
    sign(&context, None).await;
    let flagged = |considered: Value| {
        patient(5, json!({"red_flags": ["night_pain"], "considered": considered}))
    };
    assert_eq!(save(&context, flagged(json!([]))).await.unwrap_err().code, Code::RedFlag);
    assert!(is_safe(&context, "walking").await);
    assert_eq!(call::<ShowHome>(&context, json!({})).await.unwrap()["plans"], json!([]));
    assert_eq!(listed(&context).await, ["knee red_flag"]);
    let assistant = acting(&context, "pat", Role::Clinician, true);
    assert_eq!(
        save(&assistant, flagged(json!(["night_pain"]))).await.unwrap_err().kind,
        ErrorKind::Forbidden
    );
    assert_eq!(
        call::<ScreenVisit>(&context, json!({"red_flags": []})).await.unwrap_err().code,
        Code::AlreadyScreened
    );
    let screen = json!({"red_flags": ["Night pain"], "considered": ["night_pain"]});
    assert_eq!(call::<ScreenVisit>(&context, screen).await.unwrap()["visit"], 2);
    assert_eq!(listed(&context).await, ["knee awaits_signing"]);
}

#[tokio::test]
async fn a_saved_tick_holds_at_once() {
    let context = clinic_that_bars_kneeling().await;
    call::<SaveKneeDraft>(&context, json!({"athlete": "mei", "patient": {"red_flags": ["fever"]}}))
        .await
        .unwrap();
    call::<DiscardKneeDraft>(&context, json!({"athlete": "mei"})).await.unwrap();
    assert!(context.athlete(None).await.unwrap().is_on_hold());
    assert_eq!(listed(&context).await[0], "knee red_flag");
}

#[tokio::test]
async fn limits_follow_an_amendment_a_voiding_and_a_discharge() {
    let context = empty().await;
    save(&context, patient(1, json!({"assessed_on": ago(&context, 30)}))).await.unwrap();
    sign(&context, None).await;
    save(&context, patient(5, json!({}))).await.unwrap();
    sign(&context, None).await;
    let status = async |visit: u32| {
        let shown =
            call::<ShowVisit>(&context, json!({"visit": visit, "fhir": true})).await.unwrap();
        shown["result"]["fhir"]["entry"].as_array().unwrap().last().unwrap()["resource"]["status"]
            .clone()
    };
    assert_eq!([status(1).await, status(2).await], ["completed", "active"]);

    let amend =
        |kneeling, reason| json!({"patient": patient(kneeling, json!({})), "reason": reason});
    assert_eq!(
        call::<AmendVisit>(&context, amend(1, " ")).await.unwrap_err().code,
        Code::MissingField
    );
    call::<AmendVisit>(&context, amend(1, "Typed 5 for 1")).await.unwrap();
    assert!(bars_kneeling(&context).await);
    sign(&context, None).await;
    assert!(!bars_kneeling(&context).await);
    let first = call::<ShowVisit>(&context, json!({"version": 1})).await.unwrap();
    assert_eq!(
        json!([first["patient"]["answers"]["sp5"], first["amendments"][0]["reason"]]),
        json!([5, "Typed 5 for 1"])
    );

    call::<AmendVisit>(&context, amend(5, "It was 5")).await.unwrap();
    assert!(bars_kneeling(&context).await);
    call::<VoidVisit>(&context, json!({"visit": 2, "reason": "Wrong patient"})).await.unwrap();
    assert!(!bars_kneeling(&context).await && !is_safe(&context, "jumping-jack").await);
    assert_eq!([status(1).await, status(2).await], ["active", "entered-in-error"]);
    assert_eq!(
        call::<SignOffVisit>(&context, json!({"visit": 2})).await.unwrap_err().code,
        Code::Voided
    );
    assert_eq!(call::<ShowHome>(&context, json!({})).await.unwrap()["plans"][0]["visit"], 1);
    assert_eq!(listed(&context).await, ["knee idle", "knee review_due"]);

    call::<Discharge>(&context, json!({"reason": "Goals met", "lift_limits": true})).await.unwrap();
    assert!(listed(&context).await.is_empty() && is_safe(&context, "jumping-jack").await);
}

#[tokio::test]
async fn two_protocols_step_apart_and_a_day_sent_twice_counts_once() {
    let context = empty().await;
    let start = ago(&context, 6);
    for patient in [patient(1, json!({})), shoulder()] {
        save(
            &context,
            Intake { assessed_on: serde_json::from_value(start.clone()).ok(), ..patient },
        )
        .await
        .unwrap();
        sign(&context, None).await;
    }
    let mei = acting(&context, "mei", Role::Client, false);
    assert_eq!(
        call::<ReportDay>(&mei, json!({"done": true})).await.unwrap_err().code,
        Code::MissingField
    );
    for (days, protocol, pain) in
        [(5, "knee", 1), (5, "shoulder", 7), (3, "knee", 1), (3, "knee", 1), (3, "shoulder", 8)]
    {
        let report = json!({"morning": "usual", "pain": pain, "effort": 3});
        call::<ReportDay>(&mei, json!({"protocol": protocol, "date": ago(&context, days), "done": true, "report": report})).await.unwrap();
    }
    let plans = mei.run(ShowHome::default()).await.unwrap().plans;
    let moves = plans.iter().map(|it| {
        (
            it.protocol.as_str(),
            Vec::from_iter(it.home.moves.iter().map(|it| it.direction.to_string())).join(" "),
        )
    });
    assert_eq!(Vec::from_iter(moves), [("shoulder", "down down".into()), ("knee", "up".into())]);
    assert_eq!(listed(&context).await, ["shoulder stepped_down"]);

    call::<FollowUp>(&context, json!({"athlete": "mei"})).await.unwrap();
    assert_eq!(listed(&context).await, [""; 0]);
    call::<ReportDay>(&mei, json!({"protocol": "knee", "report": {"fell": true}})).await.unwrap();
    assert_eq!(listed(&context).await, ["knee fall"]);
    for role in [Role::Coach, Role::Owner] {
        let staff = acting(&context, "cy", role, false);
        assert_eq!(
            call::<ShowHome>(&staff, json!({})).await.unwrap_err().kind,
            ErrorKind::Forbidden
        );
        assert!(staff.run(ListAlerts {}).await.is_err());
    }
}

#[tokio::test]
async fn an_intakes_condition_reaches_their_classes() {
    let context = empty().await;
    save(&context, patient(1, json!({"conditions": ["osteoporosis"], "can_get_to_floor": false})))
        .await
        .unwrap();
    for (id, is_open) in [
        ("standing-forward-fold", false),
        ("glute-bridge", false),
        ("walking", true),
        ("sit-to-stand", true),
    ] {
        assert_eq!(is_safe(&context, id).await, is_open, "{id}");
    }
}

#[tokio::test]
async fn answering_a_visits_notes_leaves_the_hold_of_a_flag_from_home() {
    let context = clinic_that_bars_kneeling().await;
    sign(&context, None).await;
    let report = json!({"report": {"red_flags": ["chest_pain_or_dizziness"]}});
    call::<ReportDay>(&context, report).await.unwrap();
    let noted = patient(5, json!({"red_flags": null, "notes": "Has a fever"}));
    assert_eq!(save(&context, noted).await.unwrap_err().code, Code::RedFlag);
    let none = || call::<ScreenVisit>(&context, json!({"red_flags": []}));
    assert_eq!(none().await.unwrap_err().code, Code::RedFlagHold);
    call::<ClearRedFlag>(&context, json!({"athlete": "mei"})).await.unwrap();
    assert_eq!(none().await.unwrap()["visit"], 2);
}

#[tokio::test]
async fn a_patients_own_visit_takes_no_referral_off_the_list() {
    let context = clinic_that_bars_kneeling().await;
    save(&context, patient(5, json!({"red_flags": ["night_pain"]}))).await.unwrap_err();
    save(&acting(&context, "mei", Role::Client, false), patient(5, json!({}))).await.unwrap();
    assert_eq!(listed(&context).await, ["knee red_flag", "knee awaits_signing"]);
}

#[tokio::test]
async fn a_clinicians_changes_outlast_a_return_visit_and_its_amendment() {
    let context = empty().await;
    let assessed_on = Some(context.today() - 30.days());
    save(&context, Intake { assessed_on, ..shoulder() }).await.unwrap();
    call::<ChangePlan>(&context, json!({"changes": [{"aerobic": {"minutes": 0}}]})).await.unwrap();
    sign(&context, None).await;
    assert!(save(&context, shoulder()).await.unwrap().prescription.aerobic.is_none());
    let change = json!({"changes": [{"dose": "towel-wall-slide", "set": {"sets": 1}}]});
    let changed = call::<ChangePlan>(&context, change).await.unwrap();
    let amend = json!({"patient": shoulder(), "reason": "Checked"});
    let amended = call::<AmendVisit>(&context, amend).await.unwrap();
    assert_eq!(amended["final_prescription"][0]["sets"], 1);
    assert_eq!(amended["final_prescription"], changed["final_prescription"]);
    assert_eq!(amended["aerobic"], Value::Null);
}

#[tokio::test]
async fn an_amendment_reviews_the_clinicians_aerobic_work_again() {
    let context = empty().await;
    save(&context, shoulder()).await.unwrap();
    let change = json!({"changes": [{"aerobic": {"exercise": "jumping-jack"}}]});
    call::<ChangePlan>(&context, change).await.unwrap();
    let amend = json!({"patient": Intake { pain: Some(9), ..shoulder() }, "reason": "It was 9"});
    let amended = call::<AmendVisit>(&context, amend).await.unwrap();
    assert_eq!(amended["aerobic"]["exercise_id"], "walking");
}

#[tokio::test]
async fn a_light_joint_gains_no_load_at_home_or_from_an_added_exercise() {
    let context = empty().await;
    save(&context, patient(1, json!({"assessed_on": ago(&context, 6)}))).await.unwrap();
    let set = json!({"reps": 8, "most": 8, "load_kg": 2, "most_load_kg": 6});
    let change = json!({"changes": [{"dose": "sit-to-stand", "set": set}]});
    call::<ChangePlan>(&context, change).await.unwrap();
    sign(&context, None).await;
    for days in [2, 1] {
        let report = json!({"morning": "usual", "pain": 1, "effort": 3});
        let day = json!({"date": ago(&context, days), "done": true, "report": report});
        call::<ReportDay>(&context, day).await.unwrap();
    }
    let load = async || {
        let home = call::<ShowHome>(&context, json!({})).await.unwrap();
        home["plans"][0]["exercises"][0]["dosage"]["load"]["amount"].as_f64()
    };
    assert_eq!(load().await, Some(3.0));
    let limits = json!({"limits": [{"joint": "knees", "severity": "light"}]});
    save(&context, patient(1, limits)).await.unwrap();
    assert_eq!(load().await, Some(2.0));

    let add = json!({"add": "seated-knee-extension", "set": {"load_kg": 30}});
    let refused = call::<ChangePlan>(&context, json!({"changes": [add]})).await.unwrap_err();
    assert_eq!(refused.details[0].place.as_deref(), Some("changes[0].set.load_kg"));
}

#[tokio::test]
async fn voiding_a_later_visit_brings_back_no_limit_that_a_discharge_lifted() {
    let context = clinic_that_bars_kneeling().await;
    sign(&context, None).await;
    call::<Discharge>(&context, json!({"reason": "Goals met", "lift_limits": true})).await.unwrap();
    save(&context, patient(5, json!({}))).await.unwrap();
    call::<VoidVisit>(&context, json!({"visit": 2, "reason": "Wrong patient"})).await.unwrap();
    assert!(!bars_kneeling(&context).await);
}

#[tokio::test]
async fn signing_an_amendment_keeps_the_steps_down_and_the_alerts() {
    let context = empty().await;
    save(&context, patient(1, json!({"assessed_on": ago(&context, 6)}))).await.unwrap();
    sign(&context, None).await;
    let log = |days: i32, report: Value| {
        call::<ReportDay>(&context, json!({"date": ago(&context, days), "report": report}))
    };
    log(3, json!({"pain": 8})).await.unwrap();
    log(2, json!({"pain": 8, "fell": true})).await.unwrap();
    let before = call::<ShowHome>(&context, json!({})).await.unwrap();
    let amend = json!({"patient": patient(1, json!({"notes": "Gardens"})), "reason": "A typo"});
    call::<AmendVisit>(&context, amend).await.unwrap();
    sign(&context, None).await;
    assert_eq!(call::<ShowHome>(&context, json!({})).await.unwrap(), before);
    assert_eq!(listed(&context).await, ["knee fall", "knee stepped_down"]);
    log(1, json!({"pain": 2})).await.unwrap();
}

#[tokio::test]
async fn a_visit_dated_tomorrow_does_not_hide_todays_referral() {
    let context = empty().await;
    save(&context, patient(1, json!({"assessed_on": ago(&context, -1)}))).await.unwrap();
    sign(&context, None).await;
    save(&context, patient(1, json!({"red_flags": ["night_pain"]}))).await.unwrap_err();
    let plans = async || context.run(ShowHome::default()).await.unwrap().plans.len();
    assert_eq!(listed(&context).await, ["knee red_flag"]);
    assert_eq!(plans().await, 0);
    call::<ClearRedFlag>(&context, json!({"athlete": "mei"})).await.unwrap();
    assert_eq!(plans().await, 1);
}

#[tokio::test]
async fn a_fall_outlasts_a_new_visit_until_it_is_followed_up() {
    let context = empty().await;
    let visit = async |days: i32| {
        save(&context, patient(1, json!({"assessed_on": ago(&context, days)}))).await.unwrap();
        sign(&context, None).await;
    };
    visit(6).await;
    let fall = json!({"date": ago(&context, 4), "report": {"fell": true}});
    call::<ReportDay>(&context, fall).await.unwrap();
    visit(2).await;
    assert_eq!(listed(&context).await, ["knee fall"]);
    let home = call::<ShowHome>(&context, json!({})).await.unwrap();
    assert_eq!(home["plans"][0]["alerts"], json!([{"kind": "fall", "day": ago(&context, 4)}]));

    call::<FollowUp>(&context, json!({"athlete": "mei"})).await.unwrap();
    visit(0).await;
    assert_eq!(listed(&context).await, [""; 0]);
}

#[tokio::test]
async fn limits_that_a_second_discharge_lifted_stay_lifted_too() {
    let context = clinic_that_bars_kneeling().await;
    sign(&context, None).await;
    call::<Discharge>(&context, json!({"reason": "Goals met"})).await.unwrap();
    let again = json!({"athlete": "mei", "reason": "Kneels well", "lift_limits": true});
    let list = call::<Discharge>(&acting(&context, "pat", Role::Clinician, false), again).await;
    assert_eq!(list.unwrap()["visits"][0]["discharged"]["reason"], "Goals met; Kneels well");
    save(&context, patient(5, json!({}))).await.unwrap();
    call::<VoidVisit>(&context, json!({"visit": 2, "reason": "Wrong patient"})).await.unwrap();
    assert!(!bars_kneeling(&context).await);
}

#[tokio::test]
async fn voiding_a_visit_leaves_the_hold_of_a_questionnaire_under_way() {
    let context = clinic_that_bars_kneeling().await;
    save(&context, patient(5, json!({"red_flags": ["fever"]}))).await.unwrap_err();
    let ticked = json!({"athlete": "mei", "patient": {"red_flags": ["calf_swelling"]}});
    call::<SaveKneeDraft>(&context, ticked).await.unwrap();
    call::<VoidVisit>(&context, json!({"visit": 2, "reason": "Wrong patient"})).await.unwrap();
    assert!(context.athlete(None).await.unwrap().is_on_hold());
}

#[tokio::test]
async fn a_fall_or_a_hold_is_listed_with_no_visit_in_the_last_year() {
    let old = async || {
        let context = empty().await;
        save(&context, patient(1, json!({"assessed_on": ago(&context, 400)}))).await.unwrap();
        sign(&context, None).await;
        assert_eq!(listed(&context).await, [""; 0]);
        context
    };
    let context = old().await;
    call::<ReportDay>(&context, json!({"report": {"fell": true}})).await.unwrap();
    assert_eq!(listed(&context).await[0], "knee fall");

    let context = old().await;
    let ticked = json!({"athlete": "mei", "patient": {"red_flags": ["fever"]}});
    call::<SaveKneeDraft>(&context, ticked).await.unwrap();
    call::<DiscardKneeDraft>(&context, json!({"athlete": "mei"})).await.unwrap();
    assert_eq!(listed(&context).await[0], "knee red_flag");
}
