//! Months of training as an assistant sees them: trips, limits, breaks and what is said of them.

use spotter_core::attention::ConcernKind;
use spotter_core::code::Code;
use spotter_core::progress::Direction;
use spotter_core::warning::Warning;

use super::changes::{SQUAT, day};
use super::*;
use crate::athletes::ListLimits;
use crate::attention::ListAttention;
use crate::goals::{ChangeGoal, ListGoals, SetGoal};
use crate::history::{ShowExerciseHistory, SummarizeHistory};
use crate::journal::AddNote;

const BENCH: &str = "barbell-bench-press";
const DEADLIFT: &str = "barbell-deadlift";

impl Gym {
    /// On Monday, Tuesday, Thursday and Friday, in pounds.
    pub async fn of_a_lifter() -> Self {
        let gym = Self::new().await;
        gym.save(json!({"unit": "lb", "body_weight_kg": 82})).await;
        let maxes = json!({BENCH: 225, SQUAT: 315, DEADLIFT: 385, "barbell-overhead-press": 135});
        let programme = json!({"start": START, "builtin": "upper-lower-4", "maxes": maxes});
        gym.call::<CreateProgramme>(json!({"programme": programme})).await.unwrap();
        gym
    }

    /// The amount and the load of the exercise `id`, in the session of the day `offset`.
    pub async fn asks(&self, offset: i64, id: &str) -> (u32, f64) {
        let planned = self.session_on(offset).await;
        let mut working = planned.workout.exercises().filter(|(kind, _)| !kind.is_drill());
        let found = working.find(|(_, it)| it.exercise_id.as_str() == id);
        let dose = found
            .unwrap_or_else(|| panic!("no {id} in {:?}", changes::work(&planned.workout)))
            .1
            .dose;
        let amount = dose.reps.map(|it| it.min).or(dose.distance_m.map(|it| it.min as u32));
        (amount.unwrap(), dose.load.map_or(0.0, |load| load.amount))
    }

    pub async fn session_on(&self, offset: i64) -> PlannedWorkout {
        self.sessions().await.into_iter().find(|it| it.workout.date == day(offset)).unwrap()
    }

    pub async fn log_on(&mut self, offset: i64, sets: Value) -> Logged {
        self.go_to(day(offset));
        self.log(Some(&self.session_on(offset).await.id), json!({"sets": sets})).await
    }

    pub async fn concerns(&self, kind: ConcernKind) -> Vec<String> {
        let people = self.0.run(ListAttention {}).await.unwrap().athletes.into_iter();
        people
            .flat_map(|it| it.concerns)
            .filter(|it| it.kind == kind)
            .map(|it| it.message)
            .collect()
    }

    pub async fn go_light_on_an_elbow(&self, until: i64) {
        let limit = json!({"joint": "elbows", "severity": "light", "until": day(until)});
        self.save(json!({"limits": [limit]})).await;
    }
}

fn said(warnings: &[Warning], code: Code) -> Vec<&str> {
    warnings.iter().filter(|it| it.code == code).map(|it| it.message.as_str()).collect()
}

fn runs() -> Value {
    let run = |metres| json!({"slots": [{"exercise_id": "running", "distance_m": metres}]});
    json!({"start": START, "weekdays": ["wed", "sat"], "days": [run(5000), run(8000)],
        "phases": [{"type": "accumulation", "weeks": 12}]})
}

#[tokio::test]
async fn a_deload_follows_the_loads_that_put_a_light_start_right() {
    let mut gym = Gym::on(json!({})).await;
    let sets =
        json!([{"exercise_id": SQUAT, "load_kg": 100}, {"exercise_id": BENCH, "load_kg": 80}]);
    assert_eq!(gym.log_on(0, sets).await.warnings, []);
    gym.train_until(day(21)).await;
    assert_eq!([gym.asks(21, SQUAT).await.1, gym.asks(21, BENCH).await.1], [87.5, 67.5]);
}

#[tokio::test]
async fn runs_of_two_lengths_grow_apart_and_share_their_pain() {
    let mut gym = Gym::on(runs()).await;
    let mut lengths = Vec::new();
    for offset in [2, 5, 9, 12] {
        lengths.push(gym.asks(offset, "running").await.0);
    }
    assert_eq!(lengths, [5000, 8000, 5200, 8400]);
    gym.train_until(day(14)).await;
    gym.log_on(30, json!([])).await;
    assert_eq!([gym.asks(30, "running").await.0, gym.asks(33, "running").await.0], [4600, 7500]);
    gym.log_on(33, json!([])).await;
    gym.log_on(37, json!([{"exercise_id": "running", "pain": 7}])).await;
    assert_eq!(gym.asks(40, "running").await.0, 6000);
}

#[tokio::test]
async fn loads_come_back_in_steps_after_a_limit_and_a_break() {
    let mut gym = Gym::of_a_lifter().await;
    gym.change(json!([{"swap": {"out": "assisted pull up", "in": "pull-up"}}])).await.unwrap();
    gym.train_until(day(35)).await;
    gym.change(json!([{"swap": {"out": SQUAT, "in": "barbell-front-squat"}}])).await.unwrap();
    gym.go_light_on_an_elbow(46).await;
    gym.train_until(day(47)).await;
    let (pulldown, stand_in) =
        (gym.asks(35, "lat-pulldown").await.1, gym.asks(38, "machine-lat-pulldown").await.1);
    assert!((pulldown * 0.7..pulldown).contains(&stand_in), "{stand_in} beside {pulldown}");

    gym.go_to(day(63));
    gym.train_until(day(77)).await;
    for (id, full, light, back) in [(DEADLIFT, 32, 46, 67), ("barbell-bent-over-row", 28, 42, 63)] {
        let mut loads = Vec::new();
        for offset in [full, light, back, back + 7] {
            loads.push(gym.asks(offset, id).await.1);
        }
        let [full, light, back, next] = loads[..] else { panic!() };
        assert!(light <= back && (full * 0.75..=full * 0.9).contains(&back), "{id}: {loads:?}");
        assert!((back..=back * 1.21).contains(&next), "{id}: {loads:?}");
    }
    assert_eq!(gym.asks(67, DEADLIFT).await.0, 3, "no singles on the first day back");
    let (back, front) = (gym.asks(43, SQUAT).await.1, gym.asks(64, "barbell-front-squat").await.1);
    assert!((back * 0.6..back).contains(&front), "{front} after {back}");
    assert_eq!(gym.asks(66, "pull-up").await.1, 0.0);
}

#[tokio::test]
async fn a_fall_that_was_planned_is_no_decline() {
    for (last_reps, direction) in [(8, Direction::Lightened), (5, Direction::Declining)] {
        let mut gym = Gym::of_a_lifter().await;
        gym.train_until(day(14)).await;
        gym.go_light_on_an_elbow(60).await;
        gym.train_until(day(39)).await;
        gym.log_on(39, json!([{"exercise_id": DEADLIFT, "reps": last_reps}])).await;
        let history = gym.call::<ShowExerciseHistory>(json!({"exercise": DEADLIFT})).await.unwrap();
        assert_eq!(history.trend.unwrap().direction, direction);
    }
}

#[tokio::test]
async fn a_lift_whose_reps_keep_being_missed_is_not_improving() {
    let slots = json!([{"exercise_id": SQUAT, "sets": 3, "reps": 5, "start_load": 100}]);
    let phases = json!([{"type": "accumulation", "weeks": 10}]);
    let mut gym = Gym::on(json!({"days": [{"slots": slots}], "phases": phases})).await;
    gym.train_until(day(42)).await;
    for (offset, direction) in
        [(42, Direction::Improving), (49, Direction::Improving), (56, Direction::Level)]
    {
        gym.log_on(offset, json!([{"exercise_id": SQUAT, "reps": [5, 5, 4]}])).await;
        let history = gym.call::<ShowExerciseHistory>(json!({"exercise": SQUAT})).await.unwrap();
        assert_eq!(history.trend.unwrap().direction, direction, "{offset}");
    }
}

#[tokio::test]
async fn on_a_trip_the_reps_make_up_for_the_load() {
    let mut gym = Gym::of_a_lifter().await;
    gym.train_until(day(28)).await;
    let mut kit = json!({"available": ["dumbbells"], "until": day(34)});
    gym.change(json!([{"equipment": kit}])).await.unwrap();
    assert_eq!(gym.asks(29, "goblet-squat").await, (15, 65.0));
    assert_eq!(gym.asks(31, "push-up").await, (15, 0.0));
    assert_eq!(gym.asks(28, "dumbbell-floor-press").await.0, 12);
    kit["weights"] = json!({"unit": "lb", "dumbbells": [10, 20, 30, 40]});
    gym.change(json!([{"equipment": kit}])).await.unwrap();
    assert_eq!(gym.asks(29, "goblet-squat").await, (20, 40.0));
}

#[tokio::test]
async fn pain_that_is_severe_or_worse_is_told_to_stop() {
    for (pains, stops, is_worse) in
        [([4, 4], false, false), ([4, 5], true, true), ([4, 7], true, true), ([0, 7], true, false)]
    {
        let mut gym = Gym::on(json!({})).await;
        gym.log_on(0, json!([{"exercise_id": SQUAT, "pain": pains[0]}])).await;
        let logged = gym.log_on(7, json!([{"exercise_id": SQUAT, "pain": pains[1]}])).await;
        let briefing = gym.0.run(GetBriefing::default()).await.unwrap();
        let listed = gym.concerns(ConcernKind::Pain).await;
        let warned =
            [&logged.warnings, &briefing.warnings].map(|it| said(it, Code::PainReported)[0]);
        assert_eq!(warned[0].contains("limit"), stops);
        for message in [warned[0], warned[1], &listed[0]] {
            let found = (message.contains("see a clinician"), message.contains("worse than 4"));
            assert_eq!(found, (stops, is_worse), "{message}");
        }
    }
}

#[tokio::test]
async fn a_load_far_over_the_plan_is_queried_unless_it_is_confirmed_or_usual() {
    let mut gym = Gym::of_a_lifter().await;
    let bench =
        |lb: u32, confirmed| json!([{"exercise_id": BENCH, "load_lb": lb, "confirmed": confirmed}]);
    for (offset, lb, confirmed, queries) in
        [(0, 270, false, 1), (0, 185, false, 0), (0, 270, true, 0), (7, 270, false, 0)]
    {
        let warnings = gym.log_on(offset, bench(lb, confirmed)).await.warnings;
        assert_eq!(said(&warnings, Code::ImplausibleWeight).len(), queries, "{lb} on {offset}");
    }
}

#[tokio::test]
async fn a_log_takes_a_name_that_is_planned_or_beyond_doubt() {
    let mut gym = Gym::of_a_lifter().await;
    let sets = json!([{"exercise_id": "bench", "reps": 5}, {"exercise_id": "curls", "count": 0},
        {"exercise_id": "push ups", "reps": 20}]);
    let logged = gym.log_on(0, sets).await;
    let done = gym.0.run(GetBriefing::default()).await.unwrap().recent.remove(0).exercises;
    let sets_of =
        |id: &str| done.iter().find(|it| it.exercise_id.as_str() == id).map(|it| it.sets.as_str());
    assert_eq!(
        [BENCH, "dumbbell-curl", "push-up"].map(sets_of),
        [Some("4 × 5 at 165 lb"), None, Some("1 × 20")]
    );
    let vague =
        json!({"workout_id": logged.workout_id, "sets": [{"exercise_id": "dumbbell", "reps": 5}]});
    assert_eq!(
        gym.call::<LogWorkout>(vague).await.unwrap_err().details[0].code,
        Code::UnknownExercise
    );
}

#[tokio::test]
async fn the_briefing_tells_of_sessions_missed_in_a_row_until_a_pause_explains_them() {
    let mut gym = Gym::on(json!({})).await;
    gym.train_until(day(1)).await;
    let five = "5 sessions in a row were missed, from 2027-01-06; ask why. A `resume` or a `pause` makes them up";
    for (offset, expected) in [(3, None), (14, Some(five))] {
        gym.go_to(day(offset));
        let warnings = gym.0.run(GetBriefing::default()).await.unwrap().warnings;
        assert_eq!(said(&warnings, Code::MissedSessions), Vec::from_iter(expected));
    }
    gym.change(json!([{"pause": {"from": day(1), "until": day(13)}}])).await.unwrap();
    let warnings = gym.0.run(GetBriefing::default()).await.unwrap().warnings;
    assert!(said(&warnings, Code::MissedSessions).is_empty());
}

#[tokio::test]
async fn a_lay_off_is_named_and_pounds_are_labelled() {
    let mut gym = Gym::of_a_lifter().await;
    let logged = gym.log_on(0, json!([])).await;
    assert_eq!(logged.volume_lb, Some((logged.volume_kg / 0.453_592_37).round()));
    for (offset, days_off) in [(14, None), (17, Some(17))] {
        gym.go_to(day(offset));
        let warnings = gym.0.run(GetBriefing::default()).await.unwrap().warnings;
        let summary = gym.0.run(SummarizeHistory::default()).await.unwrap();
        assert_eq!(said(&warnings, Code::LayOff).len(), usize::from(days_off.is_some()));
        assert_eq!((summary.lately.days_off, summary.volume_lb), (days_off, logged.volume_lb));
        assert_eq!(json!(summary.lately.weekly_load)["volume_unit"], "lb");
    }
}

#[tokio::test]
async fn records_take_one_line_and_a_programme_that_has_run_out_is_told_of() {
    let mut gym = Gym::on(json!({"phases": [{"type": "accumulation", "weeks": 2}]})).await;
    gym.train_until(day(13)).await;
    let [records] = &gym.concerns(ConcernKind::Record).await[..] else { panic!() };
    assert!(records.starts_with("Records in ") && records.ends_with(" more"), "{records}");
    assert_eq!(gym.concerns(ConcernKind::RanOut).await, [""; 0]);
    gym.go_to(day(14));
    assert_eq!(gym.concerns(ConcernKind::Missed).await, [""; 0]);
    let ended = "Their programme ended on Sun 17 Jan, and nothing is planned";
    assert_eq!(gym.concerns(ConcernKind::RanOut).await, [ended]);
    gym.call::<CreateProgramme>(json!({"programme": {"start": day(28)}})).await.unwrap();
    assert_eq!(gym.concerns(ConcernKind::RanOut).await, [""; 0]);
}

#[tokio::test]
async fn a_long_run_of_missed_sessions_is_counted_whole() {
    let mut gym = Gym::on(json!({"builtin": "full-body-2"})).await;
    gym.log_on(0, json!([])).await;
    gym.go_to(day(70));
    assert_eq!(gym.concerns(ConcernKind::Missed).await, ["Missed all 19 sessions since Thu 7 Jan"]);
}

#[tokio::test]
async fn days_take_turns_over_any_weekdays_before_and_after_the_start() {
    let turns = async |gym: &Gym| -> Vec<String> {
        let turn = |it: PlannedWorkout| {
            format!(
                "{} {}",
                it.workout.date.strftime("%a"),
                it.workout.name.unwrap().chars().last().unwrap()
            )
        };
        gym.sessions().await.into_iter().take(4).map(turn).collect()
    };
    let mut gym = Gym::on(json!({"weekdays": ["tue", "sat"]})).await;
    assert_eq!(turns(&gym).await, ["Tue A", "Sat B", "Tue C", "Sat A"]);
    for (weekdays, expected) in [
        (json!(["mon", "tue", "thu", "fri"]), ["Mon A", "Tue B", "Thu C", "Fri A"]),
        (json!(["mon", "thu"]), ["Mon A", "Thu B", "Mon C", "Thu A"]),
    ] {
        gym.change(json!([{"weekdays": weekdays}])).await.unwrap();
        assert_eq!(turns(&gym).await, expected);
    }
    gym.train_until(day(7)).await;
    assert_eq!(gym.sessions().await.len(), 24);
    let before = turns(&gym).await;
    gym.change(json!([{"weekdays": ["tue", "thu", "sat"]}])).await.unwrap();
    assert_eq!(turns(&gym).await[..2], before[..2]);
    let sessions = gym.sessions().await;
    let names = sessions.iter().map(|it| it.workout.name.as_ref().unwrap().chars().last().unwrap());
    assert!("ABC".repeat(12).starts_with(&names.collect::<String>()));
    assert_eq!(sessions.last().unwrap().workout.date.strftime("%a").to_string(), "Sat");
    assert!(sessions.len() > 30, "{}", sessions.len());
}

#[tokio::test]
async fn a_chosen_load_is_the_next_one_and_the_log_goes_on_from_it() {
    let slot = json!({"exercise_id": SQUAT, "sets": 3, "reps": 5, "percent": 80});
    let description = json!({"unit": "kg", "maxes": {SQUAT: 100}, "days": [{"slots": [slot]}],
        "phases": [{"type": "accumulation", "weeks": 4}]});
    let mut gym = Gym::on(description).await;
    gym.train_until(day(1)).await;
    let loads = async |gym: &Gym| -> Vec<f64> {
        let last = |it: PlannedWorkout| it.workout.exercises().last().unwrap().1.dose.load.unwrap();
        gym.sessions().await.into_iter().map(|it| last(it).amount).collect()
    };
    gym.change(json!([{"dose": {"exercise": SQUAT, "load": 60}}])).await.unwrap();
    assert_eq!(loads(&gym).await, [80.0, 60.0, 62.5, 65.0]);
    gym.train_until(day(8)).await;
    assert_eq!(loads(&gym).await, [80.0, 60.0, 62.5, 65.0]);
    let reply = gym.change(json!([{"dose": {"exercise": SQUAT, "load_lb": 600}}])).await.unwrap();
    assert!(reply.warnings[0].message.contains("is 600 lb meant?"), "{:?}", reply.warnings);
    for (wrong, words) in [
        (json!({"exercise": SQUAT, "load": 0}), "out of range"),
        (json!({"exercise": SQUAT, "load": 60, "load_lb": 60}), "only one"),
    ] {
        let error = gym.change(json!([{"dose": wrong}])).await.unwrap_err();
        assert!(error.message.contains(words), "{error}");
    }
}

#[tokio::test]
async fn running_goes_beside_lifting_and_not_beside_itself() {
    let gym = Gym::of_a_lifter().await;
    for expected in [&[][..], &[Code::Overlap]] {
        let created = gym.call::<CreateProgramme>(json!({"programme": runs()})).await.unwrap();
        assert_eq!(Vec::from_iter(created.warnings.iter().map(|it| it.code)), expected);
    }
}

#[tokio::test]
async fn days_that_take_turns_over_more_than_a_week_still_progress() {
    let mut gym = Gym::on(json!({"builtin": "full-body-3", "weekdays": ["mon", "thu"]})).await;
    gym.train_until(day(14)).await;
    let squats = gym.sessions().await.into_iter().filter_map(|it| {
        let mut entries = it.workout.exercises();
        let squat = entries.find(|(kind, it)| !kind.is_drill() && it.exercise_id.as_str() == SQUAT);
        Some(squat?.1.dose.load?.amount)
    });
    let squats: Vec<f64> = squats.collect();
    assert!(squats[1] > squats[0], "{squats:?}");
}

#[tokio::test]
async fn a_run_takes_a_new_length_at_once_and_is_cut_to_the_time_that_there_is() {
    let mut gym = Gym::on(runs()).await;
    gym.train_until(day(14)).await;
    for metres in [3000, 10_000] {
        gym.change(json!([{"dose": {"exercise": "running", "distance_m": metres}}])).await.unwrap();
        let next = gym.sessions().await.into_iter().find(|it| it.status.is_to_come()).unwrap();
        let length = next.workout.exercises().next().unwrap().1.dose.distance_m.unwrap();
        assert_eq!(length.max, f64::from(metres));
    }
    let request = json!({"date": day(16), "minutes": 30});
    let suggested = json!(gym.call::<crate::plans::SuggestWorkout>(request).await.unwrap());
    assert!(suggested["minutes"].as_u64().is_some_and(|it| (28..=30).contains(&it)), "{suggested}");
}

#[tokio::test]
async fn a_pause_is_not_an_absence_and_a_run_of_misses_is_counted_from_the_last_log() {
    let mut gym = Gym::on(json!({"builtin": "full-body-3"})).await;
    gym.train_until(day(14)).await;
    gym.change(json!([{"pause": {"from": day(14), "until": day(34)}}])).await.unwrap();
    gym.go_to(day(35));
    assert_eq!(gym.concerns(ConcernKind::StoppedComing).await, [""; 0]);
    gym.log_on(37, json!([])).await;
    gym.go_to(day(63));
    assert_eq!(
        gym.concerns(ConcernKind::Missed).await,
        ["Missed all 10 sessions since Fri 12 Feb"]
    );
}

#[tokio::test]
async fn the_briefing_says_what_has_happened_since_a_pain() {
    let told = async |gym: &Gym| {
        let warnings = gym.0.run(GetBriefing::default()).await.unwrap().warnings;
        said(&warnings, Code::PainReported)[0].split_once("2027-01-04; ").unwrap().1.to_owned()
    };
    for (pain, advice) in [(4, "pain that comes back"), (8, "see a clinician if none has")] {
        let mut gym = Gym::on(json!({})).await;
        gym.log_on(0, json!([{"exercise_id": SQUAT, "pain": pain}])).await;
        let at_first = told(&gym).await;
        gym.go_to(day(2));
        gym.call::<AddNote>(json!({"text": "Knee pain is gone."})).await.unwrap();
        let noted = "their note of 2027-01-06 says that it is better";
        assert_eq!(told(&gym).await, format!("{noted}; {at_first}"));
        gym.log_on(7, json!([{"exercise_id": SQUAT, "pain": 2}])).await;
        let still = told(&gym).await;
        assert!(still.starts_with("it was last done on 2027-01-11, with pain of 2; "), "{still}");
        assert!(!still.contains("better"), "{still}");
        gym.log_on(14, json!([])).await;
        let free = "since then 1 session of it with no pain logged, the last on 2027-01-18";
        assert!(told(&gym).await.starts_with(&format!("{free}; {advice}")));
    }
}

#[tokio::test]
async fn a_limit_is_not_about_to_lapse_while_another_goes_on_barring_as_much() {
    for (side, severity, is_lapsing) in
        [("both", "light", false), ("both", "avoid", false), ("left", "avoid", true)]
    {
        let gym = Gym::new().await;
        gym.go_light_on_an_elbow(3).await;
        gym.save(json!({"limits": [{"joint": "elbows", "side": side, "severity": severity}]}))
            .await;
        let warnings = gym.0.run(GetBriefing::default()).await.unwrap().warnings;
        let told = [
            said(&warnings, Code::LimitLapsing).len(),
            gym.concerns(ConcernKind::LimitLapsing).await.len(),
            gym.call::<ListLimits>(json!({"lapsing": true})).await.unwrap().limits.len(),
        ];
        assert_eq!(told, [usize::from(is_lapsing); 3], "{side} {severity}");
    }
}

#[tokio::test]
async fn a_goal_keeps_its_id_and_all_that_a_change_leaves_out() {
    let mut gym = Gym::new().await;
    let goal = json!({"exercise": BENCH, "weight": 200, "unit": "lb", "reps": 3, "by": day(10)});
    let id = gym.call::<SetGoal>(goal).await.unwrap().id;
    gym.go_to(day(20));
    let change = async |mut fields: Value| {
        fields["goal_id"] = json!(id);
        let goal = gym.call::<ChangeGoal>(fields).await.map_err(|it| it.message)?;
        Ok::<_, String>(format!("{} by {}", goal.goal, goal.by))
    };
    assert!(change(json!({"weight": 190})).await.unwrap_err().contains("has gone"));
    assert!(change(json!({})).await.unwrap_err().contains("give a new day"));
    let moved = change(json!({"by": day(60)})).await;
    assert_eq!(moved.unwrap(), "Barbell Bench Press, 200 lb × 3 by 2027-03-05");
    let lighter = change(json!({"weight": 190})).await;
    assert_eq!(lighter.unwrap(), "Barbell Bench Press, 190 lb × 3 by 2027-03-05");
    let run = change(json!({"exercise": "running", "distance_m": 5000})).await.unwrap();
    assert!(run.starts_with("Running, ") && !run.contains("lb"), "{run}");
    let goals = gym.0.run(ListGoals::default()).await.unwrap().goals;
    assert_eq!(Vec::from_iter(goals.into_iter().map(|it| it.id)), [id]);
}
