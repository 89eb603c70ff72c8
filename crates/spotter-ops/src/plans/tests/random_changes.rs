//! Random changes, logs and limits on a live programme.

use std::collections::{BTreeMap, BTreeSet};

use spotter_core::rng::Rng;

use super::changes::{SQUAT, day};
use super::*;

const SEEDS: u64 = 12;
const STEPS: usize = 25;
const EXERCISES: [&str; 8] = [
    SQUAT,
    "barbell-front-squat",
    "barbell-bench-press",
    "push-up",
    "lat-pulldown",
    "pull-up",
    "dumbbell-curl",
    "barbell-deadlift",
];

fn any_change(rng: &mut Rng, today: i64, sessions: &[PlannedWorkout]) -> Value {
    let [out, by] = [(); 2].map(|()| EXERCISES[rng.below(EXERCISES.len())]);
    let first = today + rng.below(21) as i64 - 2;
    let (from, until) = (day(first), day(first + rng.below(16) as i64));
    let near = sessions.iter().filter(|it| it.workout.date >= day(today - 2)).nth(rng.below(6));
    let (session, name) =
        near.map_or((from, None), |it| (it.workout.date, it.workout.name.clone()));
    let missed = sessions.iter().filter(|it| it.status == Status::Missed).nth_back(rng.below(3));
    let soon = day(today + rng.below(9) as i64);
    let lift = near.and_then(|it| it.workout.exercises().find(|(kind, _)| !kind.is_drill()));
    let exercise = lift.map_or(out, |(_, work)| work.exercise_id.as_str());
    match rng.below(25) {
        19 => json!({"add": {"exercise": by, "on": session, "sets": 2}}),
        20 => json!({"add": {"exercise": by, "from": from, "until": until}}),
        21 => json!({"remove": {"exercise": exercise, "on": session}}),
        22 => {
            json!({"remove": {"exercise": exercise, "from": session, "until": until.max(session)}})
        }
        23 | 24 => {
            let first = missed.map_or(day(today - 5), |it| it.workout.date);
            json!({"pause": {"from": first, "until": first + (rng.below(6) as i64).days()}})
        }
        13 | 14 => json!({"move": {"from": missed.map_or(from, |it| it.workout.date), "to": soon}}),
        15 | 16 => json!({"resume": {"on": soon}}),
        17 | 18 => {
            let (reps, load) = (1 + rng.below(12), (first % 2 == 0).then_some(10 + rng.below(60)));
            json!({"dose": {"exercise": exercise, "on": session, "reps": reps, "load": load}})
        }
        0..=2 => {
            json!({"move": {"from": session, "to": session + (rng.below(11) as i64 - 5).days()}})
        }
        3 | 4 => json!({"pause": {"from": from, "until": until}}),
        5 => json!({"resume": {"on": from}}),
        6 => json!({"repeat": {"week": 1 + rng.below(8)}}),
        7 => {
            json!({"weekdays": (if first % 2 == 0 { ["tue", "thu", "sun"] } else { ["mon", "tue", "fri"] })})
        }
        8 => json!({"equipment": {"available": ["dumbbells"], "from": from, "until": until}}),
        9 => {
            json!({"swap": {"out": out, "in": by, "from": from, "until": (first % 2 == 0).then_some(until)}})
        }
        10 => json!({"add": {"exercise": by, "day": name}}),
        11 => json!({"remove": {"exercise": out}}),
        _ => json!({"dose": {"exercise": out, "sets": 1 + rng.below(5), "reps": 3 + rng.below(9)}}),
    }
}

/// An exercise that is added or dropped for some dates comes or goes on those, and on no other.
fn check_its_sessions_alone_changed(
    change: &Value,
    before: &[PlannedWorkout],
    after: &[PlannedWorkout],
    case: &Value,
) {
    let (it, is_added) = change.get("add").map_or((&change["remove"], false), |it| (it, true));
    let ends = ["from", "until"].map(|end| it["on"].as_str().or(it[end].as_str()));
    let [Some(first), Some(last)] = ends else { return };
    let has = |planned: &PlannedWorkout| {
        planned.workout.exercises().any(|(_, work)| it["exercise"] == work.exercise_id.as_str())
    };
    for (old, new) in before.iter().zip(after) {
        let is_meant = (first..=last).contains(&old.workout.date.to_string().as_str());
        let expected = if is_meant && old.status.is_to_come() { is_added } else { has(old) };
        assert_eq!(has(new), expected, "{case} {}", old.id);
    }
}

/// Ends the programme on a later day, and calls that off again.
async fn end_later(gym: &Gym, until: Date, case: &Value) {
    let (before, id) = (gym.sessions().await, gym.summary().await.id);
    let end = async |until: Date| {
        let summary = gym.call::<EndProgramme>(json!({"programme_id": id, "until": until})).await;
        assert!(!summary.unwrap().programme.ended, "{case}");
        gym.sessions().await
    };
    let stays = |it: &&PlannedWorkout| {
        it.workout.date <= until || matches!(it.status, Status::Done | Status::Skipped)
    };
    assert_eq!(end(until).await, Vec::from_iter(before.iter().filter(stays).cloned()), "{case}");
    let places = |all: &[PlannedWorkout]| {
        Vec::from_iter(all.iter().map(|it| (it.id.clone(), it.workout.date)))
    };
    assert_eq!(places(&end(day(3_000)).await), places(&before), "{case}");
}

#[tokio::test]
async fn the_past_stays_no_session_is_lost_and_every_limit_holds() {
    let (mut made, mut refused, mut new_kinds) = (0, 0, BTreeMap::<_, u32>::new());
    for seed in 0..SEEDS {
        let builtin = ["full-body-3", "gzclp", "novice-ab"][seed as usize % 3];
        let (mut gym, mut rng) = (Gym::on(json!({"builtin": builtin})).await, Rng::new(seed));
        let (catalog, mut today, mut avoided) = (gym.0.catalog().await.unwrap(), 0, None);
        for step in 0..STEPS {
            let before = gym.sessions().await;
            let changes: Vec<_> =
                (0..=rng.below(2)).map(|_| any_change(&mut rng, today, &before)).collect();
            let logs = gym.0.run(GetBriefing::default()).await.unwrap().recent;
            let (outcome, case) = (gym.change(json!(changes)).await, json!([seed, step, changes]));
            let shown = gym.0.run(ShowProgramme::default()).await.unwrap();
            let after: Vec<_> = shown.weeks.into_iter().flat_map(|week| week.workouts).collect();
            let has = |kind: &str| changes.iter().any(|it| it.pointer(kind).is_some());
            match outcome {
                Ok(_) => {
                    made += 1;
                    for kind in ["/dose/on", "/add/on", "/add/from", "/remove/on", "/remove/from"] {
                        *new_kinds.entry(kind).or_default() += u32::from(has(kind));
                    }
                    if let [only] = &changes[..] {
                        check_its_sessions_alone_changed(only, &before, &after, &case);
                    }
                }
                Err(error) => {
                    refused += 1;
                    assert_eq!(after, before, "{case}");
                    let is_over = shown.summary.end < day(today);
                    let place = || error.details[0].place.as_ref().unwrap();
                    assert!(is_over || place().starts_with("changes["), "{error}");
                }
            }
            let past = |all: &[PlannedWorkout]| -> Vec<PlannedWorkout> {
                all.iter().filter(|it| !it.status.is_to_come()).cloned().collect()
            };
            // Only a missed session comes back, and only if it is moved, paused or resumed.
            for gone in past(&before).into_iter().filter(|it| !after.contains(it)) {
                let from = json!(gone.workout.date);
                let is_moved = changes.iter().any(|it| it["move"]["from"] == from);
                let began = changes.iter().filter_map(|it| it["pause"]["from"].as_str());
                let is_paused = began.min().is_some_and(|first| Some(first) <= from.as_str());
                assert!(
                    gone.status == Status::Missed && (is_moved || is_paused || has("/resume")),
                    "{case}"
                );
                assert!(
                    after.iter().any(|it| it.id == gone.id && it.status.is_to_come()),
                    "{case}"
                );
                *new_kinds
                    .entry(if is_moved {
                        "made up"
                    } else if is_paused {
                        "paused"
                    } else {
                        "resumed"
                    })
                    .or_default() += 1;
            }
            let recent = gym.0.run(GetBriefing::default()).await.unwrap().recent;
            assert_eq!(json!(recent), json!(logs), "{case}");
            let ids: BTreeSet<_> = after.iter().map(|it| &it.id).collect();
            assert_eq!([after.len(); 2], [ids.len(), shown.summary.week_count * 3], "{case}");
            assert!(before.iter().all(|it| ids.contains(&it.id)), "{case}");
            for planned in after.iter().filter(|it| it.status.is_to_come()) {
                let date = planned.workout.date;
                assert!((day(today)..=shown.summary.end).contains(&date), "{case}");
                assert!(shown.summary.pauses.iter().all(|pause| !pause.covers(date)), "{case}");
                for (_, work) in planned.workout.exercises() {
                    let joints = catalog.get(work.exercise_id.as_str()).unwrap().heavy_joints();
                    assert!(avoided.is_none_or(|joint| !joints.contains(joint)), "{case}");
                }
            }

            if step % 12 == 5 {
                end_later(&gym, day(today + rng.below(30) as i64), &case).await;
            }
            if step == 10 {
                avoided = Some([Joint::Knees, Joint::Shoulders][seed as usize % 2]);
                gym.save(json!({"avoid_joints": [avoided]})).await;
            }
            let next =
                after.iter().filter(|it| it.status.is_to_come()).min_by_key(|it| it.workout.date);
            if let Some(next) =
                next.filter(|it| it.workout.date <= day(today + 2) && rng.below(4) > 0)
            {
                let log = json!({"workout_id": next.id, "skipped": rng.below(6) == 0});
                gym.call::<LogWorkout>(log).await.unwrap();
            }
            today += if step % 9 == 8 { 7 + rng.below(10) } else { rng.below(4) } as i64;
            gym.go_to(day(today));
            let later = gym.sessions().await;
            let records = past(&after).into_iter().filter(|it| it.status != Status::Missed);
            for record in records {
                assert_eq!(later.iter().find(|it| it.id == record.id), Some(&record), "{case}");
            }
        }
    }
    assert!(made > 50 && refused > 50, "{made} made and {refused} refused");
    assert!(new_kinds.len() == 8 && new_kinds.values().all(|&it| it > 4), "{new_kinds:?}");
}
