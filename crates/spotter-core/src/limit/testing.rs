//! Limits for tests, written as a request would write them.

use jiff::Timestamp;
use jiff::civil::{Date, date};
use serde_json::{Value, json};

use super::{Author, Limits, Stated, WrittenLimit};
use crate::access::{Actor, Role};
use crate::catalog::{Catalog, Demand};
use crate::dose::{Dose, Sides};
use crate::fault::Faults;
use crate::ids::UserId;
use crate::vocab::Set;

pub const TODAY: Date = date(2027, 1, 4);

pub fn actor(role: Role, is_assistant: bool) -> Actor {
    Actor { id: UserId::new(role.to_string()), role, is_assistant }
}

pub fn author(role: Role, is_assistant: bool) -> Author {
    Author::new(&actor(role, is_assistant), Timestamp::UNIX_EPOCH, TODAY)
}

pub fn add(limits: &mut Limits, author: &Author, written: Value) -> Result<(), Faults> {
    let written: Vec<WrittenLimit> = serde_json::from_value(written).unwrap();
    limits
        .add(Stated { limits: &written, ..Stated::default() }, author, Catalog::builtin())
        .map(drop)
}

/// Each condition, a light shoulder, a light knee and one sore wrist, with the demands that the
/// manual rules out for it, and its cap on effort.
pub fn typical_cases() -> Vec<(Value, Set<Demand>, Option<f64>)> {
    use Demand::*;
    let condition = |id| json!({"condition": id});
    let since = |id| json!({"condition": id, "from": TODAY});
    let bones = Set::of(&[SpinalFlexion, Rotation, Ballistic, FallRisk]);
    let pregnancy = [FallRisk, Ballistic, Straining, Prone, Supine, Impact, SpinalFlexion];
    vec![
        (json!({"condition": "pregnancy", "due": "2027-05-01"}), Set::of(&pregnancy), Some(7.0)),
        (since("postpartum"), Set::of(&[Impact, Straining]), Some(7.0)),
        (condition("osteoporosis"), bones, Some(7.0)),
        (condition("osteoporosis_with_fracture"), bones | Set::of(&[Impact]), Some(7.0)),
        (condition("hypertension"), Set::of(&[Straining, HeadDown]), Some(7.0)),
        (since("hip_replacement"), Set::of(&[DeepHipFlexion, HipCrossing, Impact]), None),
        (condition("tennis_elbow"), Set::of(&[HardGrip]), None),
        (condition("falls_risk"), Set::of(&[FallRisk, Impact]), None),
        (json!({"joint": "shoulders", "severity": "light", "side": "left"}), Set::EMPTY, None),
        (json!({"joint": "knees", "severity": "light"}), Set::EMPTY, None),
        (json!({"joint": "wrists", "side": "left"}), Set::EMPTY, None),
    ]
}

/// Panics unless `dose` of the exercise `id` suits one of the [`typical_cases`].
#[track_caller]
pub fn assert_suits(
    (limit, barred, cap): &(Value, Set<Demand>, Option<f64>),
    id: &str,
    dose: &Dose,
    is_drill: bool,
) {
    let exercise = Catalog::builtin().get(id).unwrap();
    assert!(!exercise.demands.unwrap().intersects(*barred), "{limit}: {id}");
    let mut cap = *cap;
    let joint = limit["joint"].as_str().map(|joint| joint.parse().unwrap());
    match joint.filter(|&joint| exercise.loaded_joints.unwrap().contains(joint)) {
        Some(joint) if limit["severity"] == "light" => {
            assert!(exercise.light_joints.contains(joint), "{limit}: {id}");
            cap = Some(6.0);
        }
        Some(_) => assert!(exercise.one_arm && dose.sides == Sides::RightOnly, "{limit}: {id}"),
        None => {}
    }
    if let Some(cap) = cap.filter(|_| !is_drill) {
        assert!(dose.rpe.is_some_and(|rpe| rpe <= cap), "{limit}: {id}");
    }
}

/// As a coach added them.
pub fn limits(written: Value) -> Limits {
    let mut limits = Limits::default();
    add(&mut limits, &author(Role::Coach, false), written).unwrap();
    limits
}
