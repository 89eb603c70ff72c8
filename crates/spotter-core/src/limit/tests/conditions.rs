//! Conditions, and their precautions from week to week.

use super::*;
use crate::catalog::{Additions, Condition, Conditions};

#[test]
fn every_built_in_condition_is_valid_and_each_kind_of_work_that_it_names_exists() {
    assert_eq!(Conditions::builtin().len(), 8);
    for condition in Conditions::builtin() {
        assert_eq!(condition.clone().checked().as_ref(), Ok(condition));
        assert_eq!(Conditions::default().check_names(condition), Ok(()));
        assert_eq!(condition.check_adds(Catalog::builtin()), Ok(()));
        let avoided = condition.precautions.iter().flat_map(|it| &it.avoid_work);
        for work in avoided.chain(&condition.favour) {
            assert!(
                !work.among(Catalog::builtin(), false).is_empty(),
                "{}: {work:?}",
                condition.id
            );
        }
    }
}

#[test]
fn pregnancy_bars_more_from_16_weeks_and_holds_past_the_due_date() {
    let pregnant = limits(json!([{"condition": "Pregnancy", "due": "2027-07-01"}]));
    let (early, week_16, overdue) = (date(2027, 1, 13), date(2027, 1, 14), date(2027, 9, 1));
    assert_eq!(pregnant.turning_days(Catalog::builtin()), [week_16, date(2027, 4, 8)]);
    let bars = |id| [early, week_16, overdue].map(|day| bars_on(day, &pregnant, id));
    for id in ["box-jump", "kettlebell-swing", "barbell-deadlift"] {
        assert_eq!(bars(id), [true; 3], "{id}");
    }
    for id in ["glute-bridge", "superman", "jumping-jack", "dumbbell-bench-press", "crunch"] {
        assert_eq!(bars(id), [false, true, true], "{id}");
    }
    for id in ["goblet-squat", "seated-cable-row", "incline-push-up", "stationary-bike"] {
        assert_eq!(bars(id), [false; 3], "{id}");
    }
    let asks = |day| pregnant.open_questions(day, Catalog::builtin()).count();
    assert_eq!([early, overdue].map(asks), [0, 1]);
}

#[test]
fn what_could_topple_or_strain_somebody_frail_is_left_out() {
    for (limit, id) in [
        (json!({"condition": "falls_risk"}), "landmine-rotation"),
        (json!({"condition": "falls_risk"}), "goblet-squat"),
        (json!({"condition": "falls_risk"}), "kettlebell-farmers-carry"),
        (json!({"joint": "ankles"}), "plyometric-push-up"),
        (json!({"condition": "osteoporosis"}), "90-90-hip-switch"),
        (json!({"condition": "osteoporosis"}), "side-plank-hip-dip"),
        (json!({"condition": "osteoporosis_with_fracture"}), "side-plank-hip-dip"),
        (json!({"condition": "osteoporosis_with_fracture"}), "dumbbell-glute-bridge"),
        (json!({"condition": "postpartum", "from": TODAY}), "cable-belt-squat"),
        (json!({"condition": "osteoporosis_with_fracture"}), "dumbbell-floor-press"),
        (json!({"condition": "osteoporosis"}), "dumbbell-deadlift"),
        (json!({"condition": "osteoporosis"}), "plank-walkout"),
        (json!({"condition": "osteoporosis_with_fracture"}), "dumbbell-reverse-lunge"),
        (json!({"condition": "osteoporosis_with_fracture"}), "scapular-pull-up"),
        (json!({"condition": "falls_risk"}), "dumbbell-calf-raise"),
        (json!({"condition": "falls_risk"}), "eccentric-heel-drop"),
        (json!({"condition": "falls_risk"}), "unsupported-tandem-stance"),
        (json!({"condition": "osteoporosis"}), "yoke-carry"),
        (json!({"condition": "osteoporosis"}), "jefferson-curl"),
        (json!({"condition": "osteoporosis"}), "barbell-board-press"),
        (json!({"condition": "osteoporosis"}), "barbell-pin-squat"),
        (json!({"condition": "osteoporosis"}), "barbell-paused-deadlift"),
        (json!({"condition": "falls_risk"}), "double-kettlebell-overhead-press"),
        (json!({"condition": "hypertension"}), "chest-to-bar-pull-up"),
        (json!({"condition": "hypertension"}), "kipping-pull-up"),
        (json!({"condition": "postpartum", "from": TODAY}), "ruck"),
        (json!({"joint": "wrists"}), "band-overhead-press"),
        (json!({"condition": "hypertension"}), "burpee"),
        (json!({"condition": "hypertension"}), "dumbbell-devils-press"),
        (json!({"condition": "pregnancy", "due": "2027-02-15"}), "reverse-lunge"),
        (json!({"condition": "pregnancy", "due": "2027-02-15"}), "seated-lean-back"),
        (json!({"condition": "osteoporosis"}), "seated-adductor-stretch"),
        (json!({"condition": "osteoporosis"}), "dumbbell-hip-thrust"),
        (json!({"condition": "osteoporosis_with_fracture"}), "dumbbell-front-squat"),
        (json!({"condition": "postpartum", "from": TODAY}), "single-leg-glute-bridge"),
        (json!({"condition": "postpartum", "from": "2026-11-01"}), "leg-press"),
        (json!({"joint": "wrists", "side": "left"}), "dumbbell-snatch"),
    ] {
        assert!(bars(&limits(json!([limit])), id), "{id}");
    }
}

#[test]
fn the_first_drills_after_a_birth_or_a_new_hip_are_open() {
    for condition in ["postpartum", "hip_replacement"] {
        let limits = limits(json!([{"condition": condition, "from": TODAY}]));
        for id in ["pelvic-floor-contraction", "short-arc-quad"] {
            assert!(!bars(&limits, id), "{condition}: {id}");
        }
    }
}

#[test]
fn a_new_mother_lifts_no_weight_for_six_weeks() {
    let mother = limits(json!([{"condition": "postpartum", "from": "2026-12-01"}]));
    let bars = |id| [date(2027, 1, 12), date(2027, 1, 13)].map(|day| bars_on(day, &mother, id));
    assert_eq!([bars("goblet-squat"), bars("seated-cable-row")], [[true, false]; 2]);
    assert_eq!([bars("sit-to-stand"), bars("standing-band-row")], [[false; 2]; 2]);
}

#[test]
fn a_new_hip_is_spared_for_12_weeks_or_until_the_surgeons_date_and_from_impact_for_good() {
    for (until, last) in [(None, date(2027, 1, 25)), (Some("2027-03-01"), date(2027, 3, 1))] {
        let hip =
            limits(json!([{"condition": "hip_replacement", "from": "2026-11-02", "until": until}]));
        let days = [last, last.tomorrow().unwrap(), date(2040, 1, 1)];
        let bars = |id| days.map(|day| bars_on(day, &hip, id));
        assert_eq!(bars("bodyweight-squat"), [true, false, false]);
        assert_eq!([bars("goblet-squat"), bars("curtsy-lunge")], [[true, true, false]; 2]);
        assert_eq!(bars("sandbag-deadlift"), [true, true, false]);
        assert_eq!([bars("jumping-jack"), bars("atlas-stone-lift")], [[true; 3]; 2]);
        assert_eq!([bars("mini-squat"), bars("glute-bridge")], [[false; 3]; 2]);
        assert_eq!(days.map(|day| hip.lapsing(day).count()), [1, 0, 0]);
        assert!(hip.all()[0].is_current(days[2]));
    }
}

#[test]
fn a_hips_approach_is_asked_for_and_adds_its_own_precautions() {
    for (approach, barred) in [
        (None, [false, false]),
        (Some("posterior"), [false, false]),
        (Some("Lateral"), [true, false]),
        (Some("anterior"), [false, true]),
    ] {
        let hip =
            limits(json!([{"condition": "new hip", "from": "2026-12-01", "approach": approach}]));
        assert_eq!(
            ["standing-hip-abduction", "standing-hip-extension"].map(|id| bars(&hip, id)),
            barred
        );
        assert_eq!(
            hip.open_questions(TODAY, Catalog::builtin()).count(),
            usize::from(approach.is_none())
        );
    }
}

#[test]
fn postpartum_lapses_after_12_weeks_unless_it_is_extended() {
    let mut mother = limits(json!([{"condition": "postpartum", "from": "2026-12-01"}]));
    let (last, next) = (date(2027, 2, 23), date(2027, 2, 24));
    assert_eq!([last, next].map(|day| bars_on(day, &mother, "jumping-jack")), [true, false]);
    add(&mut mother, &author(Role::Client, false), json!([{"id": 1, "until": next}])).unwrap();
    assert!(bars_on(next, &mother, "jumping-jack"));
}

#[test]
fn the_way_back_from_a_birth_or_a_new_hip_has_steps() {
    for condition in ["postpartum", "hip_replacement"] {
        let limit = limits(json!([{"condition": condition, "from": "2026-12-01"}]));
        let days = [date(2027, 2, 24), date(2027, 3, 24), date(2027, 5, 18), date(2027, 5, 19)];
        let bars = |id| days.map(|day| bars_on(day, &limit, id));
        assert_eq!(bars("bodyweight-squat"), [false; 4], "{condition}");
        assert_eq!(bars("barbell-back-squat"), [true, false, false, false], "{condition}");
        for id in ["sandbag-deadlift", "kettlebell-clean-and-press", "ruck"] {
            assert!(bars(id)[0], "{condition}: {id}");
        }
        assert_eq!(bars("archer-push-up"), [true, true, true, false], "{condition}");
        let is_capped = |day| limit.filter(Days::only(day), Catalog::builtin()).caps_effort();
        assert_eq!(days.map(is_capped), [true, true, true, false], "{condition}");
    }
}

#[test]
fn osteoporosis_keeps_low_hops_and_real_lifting_until_there_is_a_fracture() {
    let ids =
        ["pogo-hop", "goblet-squat", "prone-back-extension", "crunch", "russian-twist", "box-jump"];
    let barred = |condition| ids.map(|id| bars(&limits(json!([{"condition": condition}])), id));
    assert_eq!(barred("osteoporosis"), [false, false, false, true, true, true]);
    assert_eq!(barred("osteoporosis_with_fracture"), [true, false, false, true, true, true]);
}

#[test]
fn a_slip_is_refused_at_its_field() {
    for (written, field) in [
        (json!({"condition": "pregnancey", "due": "2027-04-20"}), "condition"),
        (json!({"condition": "pregnancy"}), "due"),
        (json!({"condition": "pregnancy", "due": "2028-01-04"}), "due"),
        (json!({"condition": "hypertension", "due": "2027-04-20"}), "due"),
        (json!({"condition": "postpartum"}), "from"),
        (json!({"condition": "postpartum", "from": "2027-12-01"}), "from"),
        (json!({"condition": "postpartum", "from": "2026-12-01", "until": "2026-11-01"}), "until"),
        (
            json!({"condition": "hip_replacement", "from": "2026-12-01", "approach": "side"}),
            "approach",
        ),
        (json!({"condition": "hypertension", "severity": "light"}), "severity"),
        (json!({"demand": "prone", "side": "left"}), "side"),
        (json!({"joint": "knees", "due": "2027-04-20"}), "due"),
    ] {
        let faults = add(&mut Limits::default(), &author(Role::Coach, false), json!([written]));
        let message = faults.unwrap_err().to_string();
        assert!(message.starts_with(&format!("limits[0].{field}")), "{written}: {message}");
    }
}

#[test]
fn the_audit_log_never_names_a_condition_and_a_due_date_moves_only_in_person() {
    let before = limits(json!([{"condition": "pregnancy", "due": "2027-05-01"}]));
    assert_eq!(before.changes_since(&Limits::default()), ["added limit 1"]);
    let (mut after, later) = (before.clone(), json!([{"id": 1, "due": "2027-08-01"}]));
    assert!(add(&mut after, &author(Role::Client, false), later.clone()).is_err());
    add(&mut after, &author(Role::Coach, false), later).unwrap();
    assert_eq!(after.changes_since(&before), ["changed limit 1"]);
    lift(&mut after, json!({"conditions": ["pregnant"]})).unwrap();
    assert_eq!(after.changes_since(&before), ["lifted limit 1"]);
}

#[test]
fn a_businesss_version_replaces_the_built_in_one_and_a_missing_one_bars_everything() {
    let mut later: Condition = Conditions::default().get("pregnancy").unwrap().clone();
    later.precautions[1].from_week = Some(28);
    let own = Additions { conditions: vec![later], ..Additions::default() };
    let catalog = Catalog::builtin().with(own).unwrap();
    let mut pregnant = limits(json!([{"condition": "pregnancy", "due": "2027-05-01"}]));
    let bridge = catalog.by_id("glute-bridge").unwrap();
    assert!(bars(&pregnant, "glute-bridge"));
    assert_eq!(pregnant.filter(Days::only(TODAY), &catalog).exclusion(&catalog, bridge), None);

    let Subject::Condition(diagnosis) = &mut pregnant.all[0].subject else { panic!() };
    diagnosis.id = "gone".to_owned();
    assert!(bars(&pregnant, "seated-march"));
}

#[test]
fn only_staff_in_person_move_the_day_that_a_condition_counts_its_weeks_from() {
    let may = |condition: &str, role: Role, is_assistant: bool| {
        let mut stored = limits(json!([{"condition": condition, "from": TODAY}]));
        let earlier = json!([{"id": 1, "from": "2026-10-01"}]);
        add(&mut stored, &author(role, is_assistant), earlier).is_ok()
    };
    assert!(!may("postpartum", Role::Client, false));
    assert!(!may("postpartum", Role::Owner, true));
    assert!(may("postpartum", Role::Coach, false));
    assert!(may("hypertension", Role::Client, false));
}

#[test]
fn a_limit_in_a_request_keeps_its_details_when_it_has_an_id() {
    let written = json!([
        {"id": 1, "condition": "hip_replacement", "from": TODAY, "approach": "anterior"},
        {"id": 2, "joint": "knees", "severity": "light"},
    ]);
    let mut written: Vec<WrittenLimit> = serde_json::from_value(written).unwrap();
    let reasons = |written: &[WrittenLimit]| {
        let stated = Stated { limits: written, ..Stated::default() };
        let filter = Filter::default().with(stated, Days::only(TODAY), Catalog::builtin());
        filter.unwrap().reasons().to_vec()
    };
    let with_ids = reasons(&written);
    assert!(with_ids[0].ends_with("(anterior approach)"), "{with_ids:?}");
    for limit in &mut written {
        limit.id = None;
    }
    assert_eq!(with_ids, reasons(&written));
}
