//! What a clinician changes of a plan.

use super::*;
use crate::access::{Actor, Role};
use crate::code::Code;
use crate::ids::UserId;
use crate::record::Signature;

fn change(patient: &Intake, changes: Value) -> Result<(Report, Draft), Faults> {
    let (case, by) = (case(patient), UserId::new("pat"));
    let in_person =
        Actor { id: by.clone(), role: Role::Clinician, is_assistant: false }.in_person().unwrap();
    let signature = Signature { by, at: jiff::Timestamp::UNIX_EPOCH };
    let draft = case.change(
        case.first_draft(),
        &read::<Vec<PlanChange>>(changes),
        (in_person, &signature),
    )?;
    Ok((verify(&case, &draft).unwrap().into(), draft))
}

fn refusal(patient: &Intake, changes: Value) -> (Code, String) {
    let fault = change(patient, changes).unwrap_err().0.remove(0);
    (fault.code, fault.place.unwrap().into())
}

#[test]
fn a_better_return_visit_keeps_to_the_clinicians_ceilings() {
    let patient = example();
    let next = |set: Value| {
        let (plan, draft) =
            change(&patient, json!([{"dose": "sit-to-stand", "set": set}])).unwrap();
        let later = try_case(&patient, true).unwrap();
        let next = verify(&later, &later.draft_after(&plan, &draft.edits, Trend::Better)).unwrap();
        let mut all = next.final_prescription.iter();
        all.find(|it| it.exercise_id.as_str().ends_with("sit-to-stand")).unwrap().clone()
    };
    for may_step_up in [false, true] {
        let work = next(json!({"reps": 6, "most": 6, "may_step_up": may_step_up}));
        assert_eq!((work.amount(), work.range.unwrap().most), (6, 6));
    }
    assert_eq!(next(json!({"most_load_kg": 1})).exercise_id.as_str(), "sit-to-stand");

    let shoulder = include_str!("../../../../../examples/shoulder-patient.json");
    let patient: Intake = serde_json::from_str(shoulder).unwrap();
    let set = json!({"most_load_kg": 1, "may_step_up": false});
    let (plan, draft) =
        change(&patient, json!([{"dose": "dumbbell-scaption", "set": set}])).unwrap();
    let later = try_case(&patient, true).unwrap();
    let next = verify(&later, &later.draft_after(&plan, &draft.edits, Trend::Better)).unwrap();
    let work = &next.final_prescription[2];
    assert_eq!((work.amount(), work.dose.load.map(|it| it.kg())), (12, Some(1.0)));
}

#[test]
fn any_exercise_can_be_added_removed_and_dosed() {
    let before = prescribe(&example());
    let set = json!({"sets": 2, "reps": 5, "load_kg": 1.5, "side": "left", "days_per_week": 5, "cue": "Slowly."});
    let (plan, _) = change(
        &example(),
        json!([
            {"remove": ids(&before)[1], "add": "Band Leg Curl", "set": set},
            {"remove": ids(&before)[3]},
            {"dose": "sit-to-stand", "set": {"reps": 4, "may_step_up": false}},
            {"aerobic": {"exercise": "stationary bike", "minutes": 12}},
            {"review_on": "2026-06-10", "advice": "Ice afterwards."},
        ]),
    )
    .unwrap();
    assert_eq!(ids(&plan), ["sit-to-stand", "band-leg-curl", ids(&before)[2]]);
    let [stand, curl, _] = &plan.final_prescription[..] else { panic!() };
    assert_eq!(
        (in_sets(&curl.dose).as_str(), curl.days_per_week),
        ("2 sets of 5, left side only at 1.5 kg", 5)
    );
    assert_eq!(curl.cues, [Words::as_written("Slowly.")]);
    let range = stand.range.as_ref().unwrap();
    assert_eq!((range.least, range.most, &range.harder), (2, 8, &None));
    let aerobic = plan.aerobic.unwrap();
    assert_eq!((aerobic.exercise_id.as_str(), aerobic.minutes), ("stationary-bike", 12));
    assert_eq!(
        (plan.review_on, plan.advice.last().unwrap().en.as_str()),
        (Some(date(2026, 6, 10)), "Ice afterwards.")
    );
}

#[test]
fn a_rejection_can_be_overruled_for_one_visit_and_a_limit_cannot() {
    let add = |id: &str, overrule: Option<&str>| json!([{"advice": ""}, {"add": id, "overrule": overrule}]);
    for id in ["bulgarian-split-squat", "box-jump", "barbell-back-squat"] {
        for no_reason in [None, Some(" ")] {
            assert_eq!(
                refusal(&example(), add(id, no_reason)),
                (Code::UnsafeExercise, "changes[1].add".into())
            );
        }
        let (plan, draft) = change(&example(), add(id, Some("Did it well today"))).unwrap();
        assert_eq!(
            plan.final_prescription[4].overruled.as_ref().unwrap().reason,
            "Did it well today"
        );
        assert!(!plan.restrictions.avoid.contains(&plan.final_prescription[4].exercise_id));
        let patient = example();
        let later = try_case(&patient, true).unwrap();
        assert!(
            !ids(&verify(&later, &later.draft_after(&plan, &draft.edits, Trend::Steady)).unwrap())
                .contains(&id)
        );
    }
    for limit in [json!({"limits": [{"demand": "floor"}]}), json!({"can_lie_flat": false})] {
        assert_eq!(
            refusal(&with(&example(), limit), add("glute-bridge", Some("Why not"))).0,
            Code::Barred
        );
    }
}

#[test]
fn a_slip_is_refused_with_its_place() {
    for (changes, code, place) in [
        (
            json!([{"dose": "sit-to-stand", "set": {"sets": 30}}]),
            Code::OutOfRange,
            "changes[0].set.sets",
        ),
        (json!([{"remove": "bird-dog"}]), Code::NotPrescribed, "changes[0].remove"),
        (json!([{"add": "sit-to-stand"}]), Code::AlreadyPrescribed, "changes[0].add"),
        (json!([{"add": "moon jump"}]), Code::UnknownExercise, "changes[0].add"),
        (json!([{"set": {"sets": 3}}]), Code::InvalidValue, "changes[0].set"),
        (json!([{"review_on": "2025-06-10"}]), Code::InvalidValue, "changes[0].review_on"),
        (
            json!([{"aerobic": {"exercise": "jump-rope"}}]),
            Code::UnsafeExercise,
            "changes[0].aerobic.exercise",
        ),
        (
            Value::from_iter(ids(&prescribe(&example())).iter().map(|id| json!({"remove": id}))),
            Code::TooFewLeft,
            "changes",
        ),
    ] {
        assert_eq!(refusal(&example(), changes), (code, place.into()));
    }
}

#[test]
fn no_step_at_home_is_heavier_than_a_load_that_the_clinician_capped() {
    let mut with_a_loaded_rung = 0;
    for id in ["sit-to-stand", "weighted-sit-to-stand", "seated-knee-extension", "goblet-box-squat"]
    {
        let heaviest = |set: Value| {
            let changes = match prescribe(&example()).has(&id.parse().unwrap()) {
                true => json!([{"dose": id, "set": set}]),
                false => json!([{"add": id, "overrule": "Trial", "set": set}]),
            };
            let plan = change(&example(), changes).unwrap().0;
            let work =
                plan.final_prescription.iter().find(|it| it.exercise_id.as_str() == id).unwrap();
            let loads = work.steps().0.into_iter().filter_map(|(rung, dose)| {
                Some((dose.load?.kg(), rung.exercise_id != work.exercise_id))
            });
            loads.fold((0.0, false), |(most, any), (kg, is_other)| (kg.max(most), any || is_other))
        };
        with_a_loaded_rung += usize::from(heaviest(json!({"sets": 3})).1);
        assert_eq!(heaviest(json!({"load_kg": 0.5, "most_load_kg": 1})).0, 1.0, "{id}");
    }
    assert!(with_a_loaded_rung > 0);
}
