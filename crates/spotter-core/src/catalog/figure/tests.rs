use super::model::{Part, Spot};
use super::scene::Scene;
use super::*;
use crate::care::Protocol;

const WORDS: &str = "  step One.\n  step Two.\n  mistake Rushing.\n";

fn found(text: &str) -> String {
    check::faults(&[("a.txt", text)], &facts).iter().map(|fault| format!("{fault}\n")).collect()
}

#[test]
fn the_built_in_figures_have_no_faults() {
    let faults: Vec<String> = faults().iter().map(Fault::to_string).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_staple_and_every_exercise_of_a_protocol_is_among_at_least_350_figures() {
    let staples = Catalog::builtin().exercises().iter().filter(|it| it.staple).map(|it| &it.id);
    let prescribed = Protocol::builtin().iter().flat_map(|protocol| protocol.exercises());
    let mut missing: Vec<&str> = staples.chain(prescribed).map(|id| id.as_str()).collect();
    missing.retain(|id| Figure::of(id).is_none());
    assert!(missing.is_empty(), "{missing:?} have no figure");
    assert!(super::FIGURES.len() >= 350, "there are only {}", super::FIGURES.len());
}

#[test]
fn each_check_of_a_pose_can_fail() {
    assert_eq!(found(&format!("plank\n  1 on feet\n{WORDS}")), "");
    let crowd: String = (0..400).map(|n| format!("; box {},{n}", n * 2)).collect();
    for (lines, cause) in [
        ("1 on feet; legs -20 20", "a.txt:2: plank: pose 1: the right knee's bend is -40"),
        ("1 on feet; arms 0 -40", "elbow's bend is -40"),
        ("1 on feet; arms -100", "arm's reach behind"),
        ("1 on feet; hands 170", "wrist's bend"),
        ("1 on feet; legs 70 -60", "ankle's angle"),
        ("1 on foot.l; leg.r -70", "hip's bend is -70"),
        ("1 on foot.l; leg.r 0/85", "hip's spread"),
        ("1 on feet; head 80", "head is 80"),
        ("1 on knees", "heel.r is 44 cm under the floor"),
        ("1 on feet hands", "hand.r is at height"),
        ("1 on feet@40", "foot.r rests on nothing"),
        ("1 on feet; arms to 200,100", "arm.r misses its target"),
        ("1 on feet\n  props barbell traps", "the barbell is not in the hand"),
        ("1 on feet\n  props dumbbell 80,80", "the dumbbell is not in the hand"),
        ("1 on feet; spine 30\n  props barbell grip", "the back is rounded"),
        ("1 on feet\n  props ball 50,0", "a prop is 12 cm under the floor"),
        ("1 on feet\n  props box hips(3)", "names a pose"),
        (&format!("1 on feet\n  props mat{crowd}"), "bytes"),
        ("1 on feet; wings 3", "a.txt:2: plank: cannot read `wings 3`"),
        ("1 on feet; torso NaN", "not a number"),
        ("1 on feet; legs stay", "needs angles"),
        ("1 torso 5", "say what it rests on"),
        ("props piano", "no prop `piano`"),
    ] {
        let faults = found(&format!("plank\n  {lines}\n{WORDS}"));
        assert!(faults.contains(cause), "{lines} gave {faults}");
    }
}

#[test]
fn each_check_of_an_entry_can_fail() {
    let plank = format!("plank\n  1 on feet\n{WORDS}");
    for (text, cause) in [
        ("levitation\n  1 on feet", "no such exercise"),
        ("plank\n  1 on feet", "two to four steps"),
        ("plank\n  1 on feet", "commonest mistake"),
        ("push-up\n  step Push.", "instructions.json"),
        ("plank like plank", "descends from itself"),
        ("plank like crunch", "`crunch` has no figure"),
        (&format!("{plank}{plank}"), "already has a figure"),
        (&format!("{plank}dumbbell-curl like plank"), "same drawing as plank"),
    ] {
        assert!(found(text).contains(cause), "{text} gave {}", found(text));
    }
}

#[test]
fn contacts_stay_put_between_poses() {
    for (id, spot) in [
        ("push-up", Spot::Hand),
        ("push-up", Spot::Toe),
        ("glute-bridge", Spot::Foot),
        ("barbell-back-squat", Spot::Foot),
        ("pull-up", Spot::Hand),
    ] {
        let scene = Scene::new(&Figure::of(id).unwrap().sketch);
        let part = Part { spot, side: Some(0) };
        for t in [0.25, 0.5, 0.75, 1.0] {
            let drift = (scene.between(0, 1, t).at(part) - scene.poses[0].at(part)).length();
            assert!(drift < 2.5, "{id}: {spot:?} drifts {drift} at {t}");
        }
    }
}

#[test]
fn a_figure_moves_on_a_screen_and_is_still_on_paper() {
    let figure = Figure::of("push-up").unwrap();
    let (moving, still) = (figure.moving(), figure.still());
    assert!(moving.contains("<animate ") && moving.contains(svg::STYLE));
    assert!(!still.contains("<animate ") && !still.contains("style"));
    assert!(still.contains("<title>Push-Up</title>"));
    assert_eq!(figure.steps().join(" "), Instructions::of("push-up").unwrap().en);
    assert!(figure.alt().starts_with("Push-Up. "));
    assert!(Figure::of("levitation").is_none());
}
