//! A live programme bends to life.

use super::*;

pub const SQUAT: &str = "barbell-back-squat";

pub fn day(offset: i64) -> Date {
    START + offset.days()
}

impl Gym {
    pub async fn on(mut description: Value) -> Self {
        let gym = Self::new().await;
        (description["start"], description["unit"]) = (json!(START), json!("kg"));
        gym.call::<CreateProgramme>(json!({"programme": description})).await.unwrap();
        gym
    }

    pub async fn change(&self, changes: Value) -> Result<ProgrammeChanges> {
        self.call::<ChangeProgramme>(json!({"changes": changes})).await
    }

    pub async fn summary(&self) -> ProgrammeSummary {
        self.0.run(ShowProgramme::default()).await.unwrap().summary
    }

    pub async fn sessions(&self) -> Vec<PlannedWorkout> {
        self.weeks().await.into_iter().flat_map(|week| week.workouts).collect()
    }

    pub async fn days(&self, count: usize) -> Vec<i32> {
        let sessions = self.sessions().await.into_iter().take(count);
        sessions.map(|it| (it.workout.date - START).get_days()).collect()
    }

    /// Does every session before `end` as written, on its day.
    pub async fn train_until(&mut self, end: Date) {
        for planned in self.sessions().await {
            if planned.status.is_to_come() && planned.workout.date < end {
                self.go_to(planned.workout.date);
                self.call::<LogWorkout>(json!({"workout_id": planned.id})).await.unwrap();
            }
        }
        self.go_to(end);
    }
}

/// `barbell-back-squat 3 × 5 at 60 kg`, for each working entry.
pub fn work(workout: &AssignedWorkout) -> Vec<String> {
    let working = workout.exercises().filter(|(kind, _)| !kind.is_drill());
    working.map(|(_, it)| format!("{} {}", it.exercise_id, it.dose)).collect()
}

fn kg(planned: &PlannedWorkout) -> f64 {
    main_work(&planned.workout).last().unwrap().dose.load.unwrap().amount
}

pub fn ids(planned: &PlannedWorkout) -> Vec<String> {
    work(&planned.workout).iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

#[tokio::test]
async fn a_session_moves_with_its_id_and_a_second_tap_does_nothing() {
    let gym = Gym::on(json!({})).await;
    let wednesday = gym.sessions().await[1].id.clone();
    let to_thursday = json!([{"move": {"from": day(2), "to": day(3)}}]);
    let [moved] = &gym.change(to_thursday.clone()).await.unwrap().sessions[..] else { panic!() };
    assert_eq!((&moved.id, moved.date, moved.moved_from), (&wednesday, day(3), Some(day(2))));
    assert!(gym.change(to_thursday).await.unwrap().sessions.is_empty());
    let onto_friday = gym.change(json!([{"move": {"from": day(3), "to": day(4)}}])).await.unwrap();
    assert!(onto_friday.warnings[0].message.contains("also has Full body C"));
    gym.change(json!([{"move": {"from": day(4), "to": day(2)}}])).await.unwrap();
    assert_eq!((gym.days(4).await, &gym.sessions().await[2].id), (vec![0, 2, 4, 7], &wednesday));
}

#[tokio::test]
async fn new_days_or_a_move_that_put_a_main_lift_on_days_in_a_row_say_so() {
    let lift = |id| json!({"slots": [{"exercise_id": id, "sets": 3, "reps": 5}]});
    let days = [SQUAT, "barbell-deadlift", SQUAT].map(lift);
    let told = "two days in a row now have Barbell Back Squat: 2027-01-08 and the day before";
    let to_sunday = "two days in a row now have Barbell Back Squat: 2027-01-11 and the day before";
    for (change, expected) in [
        (json!({"weekdays": ["mon", "tue", "thu", "fri"]}), Some(told)),
        (json!({"move": {"from": day(4), "to": day(6)}}), Some(to_sunday)),
        (json!({"move": {"from": day(2), "to": day(3)}}), None),
        (json!({"weekdays": ["tue", "thu", "sat"]}), None),
    ] {
        let gym = Gym::on(json!({"days": days, "weekdays": ["mon", "wed", "fri"]})).await;
        let warnings = gym.change(json!([change])).await.unwrap().warnings;
        let first = warnings.first().and_then(|it| it.message.split([',', ';']).next());
        assert_eq!(first, expected, "{change}");
    }
}

#[tokio::test]
async fn a_pause_shifts_the_rest_by_whole_weeks_and_can_be_called_off() {
    let mut gym = Gym::on(json!({})).await;
    gym.train_until(day(1)).await;
    let pause = |from, until| json!([{"pause": {"from": day(from), "until": day(until)}}]);
    assert!(gym.change(pause(5, 6)).await.unwrap().sessions.is_empty());
    gym.change(pause(21, 27)).await.unwrap();
    let paused = gym.change(pause(3, 12)).await.unwrap();
    assert_eq!(gym.days(7).await, [0, 2, 18, 28, 30, 32, 35]);
    assert_eq!((gym.sessions().await.len(), paused.programme.end), (36, day(83 + 21)));
    gym.change(json!([{"resume": {"on": day(3)}}])).await.unwrap();
    assert_eq!(gym.days(11).await, [0, 2, 4, 7, 9, 11, 14, 16, 18, 28, 30]);
}

#[tokio::test]
async fn a_hotel_week_is_whole_with_loads_that_carry_over_and_then_the_usual_lifts_return() {
    let maxes = json!({SQUAT: 140, "barbell-bench-press": 110, "barbell-deadlift": 170});
    let mut gym = Gym::on(json!({"maxes": maxes})).await;
    gym.train_until(day(6)).await;
    let before = gym.sessions().await;
    let kit = json!({"available": ["dumbbells", "bench"], "from": day(7), "until": day(13)});
    gym.change(json!([{"equipment": kit}])).await.unwrap();
    gym.train_until(day(14)).await;
    let (after, catalog) = (gym.sessions().await, gym.0.catalog().await.unwrap());
    for at in 3..6 {
        assert_eq!(ids(&after[at]).len(), ids(&before[at]).len());
        for (_, entry) in after[at].workout.exercises() {
            let mut needs = catalog.get(entry.exercise_id.as_str()).unwrap().equipment.iter();
            assert!(needs.all(|it| ["dumbbells", "bench"].contains(&it.as_str())), "{entry:?}");
        }
        assert_eq!(ids(&after[at + 3])[..3], ids(&before[at])[..3]);
    }
    let press = &main_work(&after[3].workout)[1];
    assert_eq!(press.reason.as_deref(), Some("A cautious estimate from Barbell Bench Press."));
    assert_eq!(work(&after[6].workout)[0], work(&after[0].workout)[0]);
}

#[tokio::test]
async fn a_swap_keeps_the_heavy_sets_and_ends_on_its_day() {
    let mut gym = Gym::on(json!({"maxes": {SQUAT: 140}})).await;
    let swap =
        json!([{"swap": {"out": "back squats", "in": "barbell front squat", "until": day(8)}}]);
    assert_eq!(gym.change(swap.clone()).await.unwrap().sessions.len(), 2);
    assert!(gym.change(swap).await.unwrap().sessions.is_empty());
    gym.train_until(day(14)).await;
    let sessions = gym.sessions().await;
    assert_eq!(work(&sessions[0].workout)[0], "barbell-front-squat 3 × 5 at 77.5 kg");
    assert_eq!(ids(&sessions[6])[0], SQUAT);
}

#[tokio::test]
async fn slots_come_and_go_and_the_other_lifts_go_on_rising() {
    let mut gym = Gym::on(json!({})).await;
    gym.train_until(day(6)).await;
    let before = gym.sessions().await;
    let changes = json!([
        {"remove": {"exercise": SQUAT}},
        {"add": {"exercise": "dumbbell curl", "day": "full body a", "sets": 2, "reps": "10-12"}},
        {"dose": {"exercise": "deadlift", "sets": 4, "reps": 3}},
    ]);
    gym.change(changes).await.unwrap();
    let after = gym.sessions().await;
    assert_eq!(after[..3], before[..3]);
    assert_eq!(work(&after[3].workout)[..4], work(&before[3].workout)[1..]);
    assert!(work(&after[3].workout)[4].starts_with("dumbbell-curl 2 × 10"));
    for at in [4, 25] {
        assert!(work(&after[at].workout)[0].starts_with("barbell-deadlift 4 × 3 at"));
    }
}

#[tokio::test]
async fn an_add_to_a_day_that_there_is_not_says_what_makes_one() {
    let add = json!([{"add": {"exercise": "barbell curl", "day": "Arms", "sets": 3, "reps": 10}}]);
    let refused = Gym::on(json!({})).await.change(add).await.unwrap_err();
    assert!(refused.message.contains("create_workout_plan"), "{refused}");
    assert_eq!(refused.details[0].place.as_deref(), Some("changes[0].add.day"));
}

#[tokio::test]
async fn a_cycle_is_counted_in_weeks_of_training_and_not_of_the_calendar() {
    let description = json!({"builtin": "531", "maxes": {"barbell-overhead-press": 60}});
    let presses =
        async |gym: &Gym| gym.sessions().await.iter().step_by(4).map(kg).collect::<Vec<_>>();
    let (paused, repeated) = (Gym::on(description.clone()).await, Gym::on(description).await);
    let mut usual = presses(&paused).await;
    paused.change(json!([{"pause": {"from": day(7), "until": day(13)}}])).await.unwrap();
    assert_eq!(presses(&paused).await, usual);
    for _ in 0..2 {
        repeated.change(json!([{"repeat": {"week": 2}}])).await.unwrap();
    }
    usual.insert(1, usual[1]);
    assert_eq!(presses(&repeated).await, usual);
}

#[tokio::test]
async fn other_weekdays_begin_with_the_next_week() {
    let mut gym = Gym::on(json!({})).await;
    gym.train_until(day(3)).await;
    gym.change(json!([{"weekdays": ["tue", "thu", "sat"]}])).await.unwrap();
    assert_eq!(gym.days(6).await, [0, 2, 4, 8, 10, 12]);
}

#[tokio::test]
async fn a_built_in_name_follows_the_number_of_days_and_an_own_name_stays() {
    for (description, first, then) in [
        (json!({}), "Full body, 3 days", "Full body, 2 days"),
        (json!({"weekdays": ["mon"]}), "Full body, 1 day", "Full body, 2 days"),
        (json!({"builtin": "upper-lower-4"}), "Upper and lower, 4 days", "Upper and lower, 2 days"),
        (json!({"name": "Hotel, 5 days"}), "Hotel, 5 days", "Hotel, 5 days"),
    ] {
        let gym = Gym::on(description).await;
        assert_eq!(gym.summary().await.name, first);
        gym.change(json!([{"weekdays": ["tue", "sat"]}])).await.unwrap();
        assert_eq!(gym.summary().await.name, then);
    }
}

#[tokio::test]
async fn after_seventeen_days_missed_the_work_resumes_lighter() {
    let mut gym = Gym::on(json!({"maxes": {SQUAT: 140}})).await;
    gym.train_until(day(5)).await;
    gym.go_to(day(21));
    let sessions = gym.sessions().await;
    let (first, back) = (&sessions[0], &sessions[9]);
    assert!(back.workout.notes.as_ref().unwrap().contains("resumes the work"));
    assert!(work(&back.workout)[0].starts_with("barbell-back-squat 3 × 5"));
    let squat = |it: &PlannedWorkout| main_work(&it.workout)[0].dose.load.unwrap().amount;
    assert!(squat(back) < squat(first) && squat(&sessions[12]) > squat(back));
    assert!(sessions[21].workout.notes.as_ref().unwrap().contains("Deload"));
}

#[tokio::test]
async fn a_refusal_names_the_change_and_stores_none() {
    let mut gym = Gym::on(json!({})).await;
    gym.save(json!({"avoid_demands": ["impact"]})).await;
    gym.go_to(day(3));
    let before = gym.sessions().await;
    for (wrong, place, words) in [
        (json!({"move": {"from": day(2), "to": day(11)}}), "move.to", "over a week from today"),
        (json!({"move": {"from": day(0), "to": day(1)}}), "move.to", "is past"),
        (json!({"resume": {"on": "9999-01-01"}}), "resume.on", "over a year"),
        (json!({"dose": {"exercise": SQUAT, "on": day(0), "sets": 2}}), "dose.on", "was missed"),
        (
            json!({"dose": {"exercise": SQUAT, "on": day(7), "sets": 99}}),
            "dose.sets",
            "out of range",
        ),
        (json!({"dose": {"exercise": SQUAT, "on": day(9), "sets": 2}}), "dose.exercise", "no one"),
        (
            json!({"remove": {"exercise": SQUAT, "on": day(7), "until": day(9)}}),
            "remove.on",
            "not both",
        ),
        (json!({"add": {"exercise": "jump-squat", "on": day(7)}}), "add.exercise", "is not for"),
        (json!({"add": {"exercise": SQUAT, "on": day(7)}}), "add.exercise", "already"),
        (json!({"add": {"exercise": "push-up", "on": day(8)}}), "add.on", "no session"),
        (json!({"move": {"from": day(6), "to": day(5)}}), "move.from", "no session"),
        (json!({"move": {"from": day(7), "to": day(20)}}), "move.to", "for longer, pause"),
        (json!({"pause": {"from": day(9), "until": day(8)}}), "pause.until", "before the first"),
        (json!({"pause": {"from": day(9), "until": "9999-01-01"}}), "pause.until", "over a year"),
        (json!({"swap": {"out": SQUAT, "in": "jump-squat"}}), "swap.in", "is not for"),
        (json!({"swap": {"out": "row", "in": "push-up"}}), "swap.out", "no one exercise"),
        (json!({"equipment": {"available": ["dumbels"]}}), "equipment.available[0]", "unknown"),
        (json!({"dose": {"exercise": SQUAT, "sets": 99}}), "dose.sets", "out of range"),
        (json!({"add": {"exercise": "push-up"}}), "add.day", "missing"),
    ] {
        let fine = json!({"move": {"from": day(4), "to": day(5)}});
        let error = gym.change(json!([fine, wrong])).await.unwrap_err();
        assert_eq!(error.details[0].place.as_deref(), Some(&*format!("changes[1].{place}")));
        assert!(error.message.contains(words), "{error}");
    }
    assert_eq!(gym.sessions().await, before);
}

#[tokio::test]
async fn a_member_says_when_and_where_but_not_what() {
    let mut gym = Gym::on(json!({})).await;
    gym.0.actor = Actor { id: UserId::new("ana"), role: Role::Client, is_assistant: false };
    gym.change(json!([{"pause": {"from": day(0), "until": day(6)}}])).await.unwrap();
    let refused = gym.change(json!([{"remove": {"exercise": SQUAT}}])).await.unwrap_err();
    assert_eq!(refused.kind, ErrorKind::Forbidden);
}

#[tokio::test]
async fn a_built_in_programme_follows_its_goal() {
    let mut firsts = Vec::new();
    for goal in ["strength", "hypertrophy", "burn_fat", "mobility"] {
        let sessions = Gym::on(json!({"goal": goal})).await.sessions().await;
        firsts.push(work(&sessions[0].workout)[0].split(" at ").next().unwrap().to_owned());
    }
    let barbell = ["3 × 5", "3 × 6", "3 × 8"].map(|sets| format!("{SQUAT} {sets}"));
    assert_eq!((&firsts[..3], &*firsts[3]), (&barbell[..], "goblet-squat 2 × 8"));
}

#[tokio::test]
async fn a_stalled_lift_steps_back_and_the_programme_says_so() {
    let gym = Gym::new().await;
    for week in 1..10 {
        let sets = json!([{"exercise_id": SQUAT, "count": 3, "reps": 5, "load_kg": 100}]);
        gym.call::<LogWorkout>(json!({"date": day(-7 * week), "sets": sets})).await.unwrap();
    }
    let created =
        gym.call::<CreateProgramme>(json!({"programme": {"start": START}})).await.unwrap();
    assert!(
        created.warnings.iter().any(|it| it.message.ends_with("past it: first 3 × 5 at 90 kg"))
    );
    assert_eq!(work(&gym.sessions().await[3].workout)[0], "barbell-back-squat 3 × 5 at 92.5 kg");
}

#[tokio::test]
async fn a_run_grows_by_at_most_a_tenth_a_week() {
    for (field, length) in [("seconds", 1_800.0), ("distance_m", 1_000.0), ("seconds", 300.0)] {
        let days = vec![json!({"slots": [{"exercise_id": "running", field: length as u32}]}); 3];
        let gym = Gym::on(json!({"days": days, "phases": [{"type": "base", "weeks": 12}]})).await;
        let amount = |it: &PlannedWorkout| {
            let dose = main_work(&it.workout)[0].dose;
            dose.distance_m.map_or_else(|| dose.seconds.unwrap().min.into(), |it| it.min)
        };
        let weeks: Vec<f64> =
            gym.weeks().await.iter().map(|it| it.workouts.iter().map(amount).sum()).collect();
        assert!(
            weeks.windows(2).all(|it| it[0] <= it[1] && it[1] <= it[0] * 1.1 + 1e-6),
            "{weeks:?}"
        );
        assert!(weeks[0] == 3.0 * length && (4.0 * length..=4.5 * length).contains(&weeks[11]));
    }
}
