//! Logging a workout again, correcting it and deleting it.

use spotter_core::code::Code;
use spotter_core::history::{LogKey, LoggedSet, LoggedWorkout, SetId, SetSource};
use spotter_core::ids::ExerciseId;

use super::*;
use crate::classes::{CreateClass, LogClassSets};

pub(super) const SQUAT: &str = "barbell-back-squat";
pub(super) const ROW: &str = "seated-cable-row";

impl Gym {
    /// Plans 3 × 5 squats at 100 kg and 2 × 10 rows at 40 kg, and gives the id.
    pub(super) async fn plan(&self, date: Date) -> String {
        let sets = json!([
            {"exercise_id": SQUAT, "count": 3, "reps": 5, "load_kg": 100},
            {"exercise_id": ROW, "count": 2, "reps": 10, "load_kg": 40},
        ]);
        let request = json!({"workouts": [{"date": date, "blocks": [{"sets": sets}]}]});
        self.call::<CreateWorkouts>(request).await.unwrap().workouts.remove(0).id
    }

    /// Sends the log twice, as a double tap does.
    pub(super) async fn log(&self, id: Option<&str>, mut log: Value) -> Logged {
        log["workout_id"] = json!(id);
        let first = self.call::<LogWorkout>(log.clone()).await.unwrap();
        let once = self.history().await;
        let second = self.call::<LogWorkout>(log).await.unwrap();
        assert_eq!((&second.workout_id, self.history().await), (&first.workout_id, once));
        first
    }

    pub(super) async fn history(&self) -> Vec<LoggedWorkout> {
        self.0.read().history(&UserId::new("ana"), None).await.unwrap().workouts().to_vec()
    }

    async fn done(&self, id: &str) -> (Vec<String>, Option<String>) {
        let shown = self.call::<ShowWorkout>(json!({"workout_id": id})).await.unwrap();
        (shown.logged.into_iter().map(|each| each.sets).collect(), shown.logged_notes)
    }
}

#[tokio::test]
async fn a_second_log_merges_into_the_first_and_replace_starts_over() {
    let gym = Gym::new().await;
    let id = &gym.plan(START).await;
    let squats = json!([{"exercise_id": SQUAT, "reps": [3, 2, 1], "load_kg": 80}]);
    gym.log(Some(id), json!({"sets": squats, "notes": "Knee sore"})).await;
    gym.log(Some(id), json!({"notes": "Slept badly"})).await;
    gym.log(Some(id), json!({"sets": [{"exercise_id": SQUAT, "rpe": 9}]})).await;
    gym.log(Some(id), json!({"sets": [{"exercise_id": "push-up", "reps": 9}], "full": true})).await;
    let swap = json!([{"exercise_id": "lat-pulldown", "instead_of": ROW, "load_kg": 35}]);
    gym.log(Some(id), json!({"sets": swap})).await;
    let (sets, notes) = gym.done(id).await;
    let squats = "1 × 3 at 80 kg, RPE 9, 1 × 2 at 80 kg, RPE 9, 1 × 1 at 80 kg, RPE 9";
    assert_eq!(sets, [squats, "2 × 10 at 35 kg", "1 × 9"]);
    assert_eq!(notes.as_deref(), Some("Knee sore\nSlept badly"));

    gym.log(Some(id), json!({"replace": true})).await;
    let as_planned = ["3 × 5 at 100 kg", "2 × 10 at 40 kg"].map(String::from);
    assert_eq!(gym.done(id).await, (as_planned.into(), None));
}

#[tokio::test]
async fn an_exercise_left_out_stays_out_until_it_is_logged() {
    let gym = Gym::new().await;
    let id = &gym.plan(START).await;
    gym.log(Some(id), json!({"sets": [{"exercise_id": ROW, "count": 0}]})).await;
    assert_eq!(gym.log(Some(id), json!({"notes": "Short of time"})).await.sets, 3);
    gym.log(Some(id), json!({"sets": [{"exercise_id": ROW, "reps": 8}]})).await;
    assert_eq!(gym.done(id).await.0[1], "2 × 8 at 40 kg");
}

#[tokio::test]
async fn an_unplanned_log_is_corrected_and_deleted_by_its_id() {
    let gym = Gym::new().await;
    let squats = |kg| json!([{"exercise_id": SQUAT, "count": 3, "reps": 5, "load_kg": kg}]);
    let id = &gym.log(None, json!({"sets": squats(160)})).await.workout_id;
    gym.log(Some(id), json!({"sets": [{"exercise_id": SQUAT, "load_kg": 60}]})).await;
    assert_eq!(gym.done(id).await.0, ["3 × 5 at 60 kg"]);

    let other = gym.log(None, json!({"sets": squats(70)})).await;
    assert!(other.warnings[0].message.contains(id.as_str()));
    gym.call::<DeleteWorkout>(json!({"workout_id": id})).await.unwrap();
    let replaced = gym.log(None, json!({"sets": squats(75), "replace": true})).await;
    assert_eq!((replaced.workout_id, gym.history().await.len()), (other.workout_id, 1));
}

#[tokio::test]
async fn a_log_stored_under_its_contents_is_listed_and_deleted_for_one_athlete() {
    let gym = Gym::new().await;
    let (id, mut log) = ("ab".repeat(32), LoggedWorkout::new(START.into()));
    let set = LoggedSet::new(SetSource::Workout, ExerciseId::new(SQUAT), "Squat");
    log.sets.push(LoggedSet { id: Some(SetId(1)), ..set });
    let mut writer = gym.0.write().await.unwrap();
    for athlete in ["ana", "bo"].map(UserId::new) {
        writer.ensure_athlete(&athlete).await.unwrap();
        writer
            .save_logged_workouts(&athlete, &[(LogKey::of_workout(&id), log.clone())])
            .await
            .unwrap();
    }
    writer.commit().await.unwrap();
    let list = gym.call::<ListWorkouts>(json!({"athlete": "ana"})).await.unwrap();
    assert_eq!(list.unplanned[0].workout_id, Some(id.clone()));
    let error = gym.call::<DeleteWorkout>(json!({"workout_id": id})).await.unwrap_err();
    assert_eq!(error.details[0].suggestions, ["ana", "bo"]);
    gym.call::<DeleteWorkout>(json!({"workout_id": id, "athlete": "bo"})).await.unwrap();
    assert_eq!(gym.history().await, [log]);
}

#[tokio::test]
async fn a_session_shares_the_log_that_counted_for_it_and_reopens_without_it() {
    let gym = Gym::new().await;
    let days = json!([{"slots": [{"exercise_id": SQUAT}]}]);
    let programme = json!({"start": START, "days": days, "weekdays": ["monday"]});
    gym.call::<CreateProgramme>(json!({"programme": programme})).await.unwrap();
    let squat = json!([{"exercise_id": SQUAT, "reps": 2, "load_kg": 50}]);
    let log = gym.log(None, json!({"sets": squat})).await.workout_id;
    let session = gym.workouts().await.remove(0);
    assert_eq!(session.status, Status::Done);
    assert_eq!(gym.log(Some(&session.id), json!({"notes": "Heavy"})).await.sets, 1);
    assert_eq!(gym.history().await.len(), 1);
    gym.call::<DeleteWorkout>(json!({"workout_id": log})).await.unwrap();
    assert_eq!(gym.workouts().await[0].status, Status::Planned);
}

#[tokio::test]
async fn only_a_request_to_do_so_removes_a_planned_workouts_log() {
    let gym = Gym::new().await;
    let id = &gym.plan(START).await;
    gym.log(Some(id), json!({})).await;
    let skip = json!({"workout_id": id, "skipped": true});
    assert_eq!(gym.call::<LogWorkout>(skip).await.unwrap_err().code, Code::AlreadyDone);
    assert!(gym.call::<DeleteWorkout>(json!({"workout_id": id})).await.unwrap().plan_kept);
    assert_eq!((gym.workouts().await[0].status, gym.history().await), (Status::Planned, vec![]));
    let left = gym.0.read().personal_data(&UserId::new("ana")).await.unwrap();
    assert!(!left.contains_key("logged_sets"));

    gym.log(Some(id), json!({})).await;
    gym.log(Some(id), json!({"skipped": true, "replace": true, "notes": "Flu"})).await;
    assert_eq!(gym.workouts().await[0].workout.notes.as_deref(), Some("Skipped: Flu"));
    assert_eq!(gym.history().await, []);
}

#[tokio::test]
async fn nothing_is_done_in_the_future_and_a_plan_months_back_is_queried() {
    let gym = Gym::new().await;
    let next_month = START + 1.month();
    let id = &gym.plan(next_month).await;
    let dated = json!({"workout_id": id, "date": START + 2.days()});
    let error = gym.call::<LogWorkout>(dated).await.unwrap_err();
    assert_eq!((error.kind, error.code.as_str()), (ErrorKind::BadInput, "future_date"));
    assert_eq!(gym.log(None, json!({"date": next_month, "skipped": true})).await.date, next_month);
    assert_eq!(gym.log(Some(id), json!({})).await.date, START);
    let tomorrow = START + 1.day();
    assert_eq!(gym.log(Some(id), json!({"date": tomorrow})).await.date, tomorrow);

    let last_year = json!({"programme": {"start": "2026-01-11"}});
    let query = gym.call::<CreateProgramme>(last_year).await.unwrap().warnings.remove(0);
    assert!(query.code == Code::PastDate && query.message.ends_with("2027?"), "{query:?}");
}

#[tokio::test]
async fn sets_in_a_class_that_is_days_away_are_dated_today_and_keep_their_order() {
    let gym = Gym::new().await;
    let class = json!({"date": START + 1.month(), "roster": ["ana"]});
    let id = json!(gym.call::<CreateClass>(class).await.unwrap())["session_id"].clone();
    for (exercise, reps) in [(SQUAT, 5), (ROW, 10), (SQUAT, 4)] {
        let sets = json!([{"reps": reps}]);
        let log = json!({"session_id": id, "athlete": "ana", "exercise": exercise, "sets": sets});
        gym.call::<LogClassSets>(log).await.unwrap();
    }
    let done = gym.history().await.remove(0);
    let reps: Vec<_> = done.sets.iter().filter_map(|set| set.reps).collect();
    assert_eq!((done.date(), reps), (START, vec![4, 10]));
}

#[tokio::test]
async fn a_note_alone_invents_no_sets() {
    let gym = Gym::new().await;
    let id = &gym.plan(START).await;
    gym.log(Some(id), json!({"skipped": true})).await;
    let noted = gym.log(Some(id), json!({"notes": "Had flu"})).await;
    assert_eq!(
        (noted.status, gym.history().await),
        (spotter_core::programme::Status::Skipped, vec![])
    );

    gym.log(Some(id), json!({"sets": [{"exercise_id": SQUAT, "count": 0}]})).await;
    gym.log(Some(id), json!({"sets": [{"exercise_id": SQUAT, "notes": "knee hurt"}]})).await;
    let (sets, notes) = gym.done(id).await;
    assert_eq!(sets, ["2 × 10 at 40 kg"]);
    assert_eq!(notes.as_deref(), Some("Barbell Back Squat: knee hurt"));

    let gym = Gym::new().await;
    let id = &gym.plan(START).await;
    let squats = json!([{"exercise_id": SQUAT, "count": 1, "reps": 3, "load_kg": 80}]);
    gym.log(None, json!({"date": START, "sets": squats})).await;
    gym.log(Some(id), json!({"notes": "Sore"})).await;
    assert_eq!(gym.done(id).await, (vec!["1 × 3 at 80 kg".to_owned()], Some("Sore".to_owned())));
    assert_eq!(gym.history().await.len(), 1);
}

#[tokio::test]
async fn a_briefing_shows_the_same_work_and_pain_with_or_without_a_plan() {
    let mut gym = Gym::new().await;
    for days_ago in [200, 29, 28, 4, 3, 2, 1] {
        let pain = (days_ago > 4).then_some(6);
        let sets = json!([{"exercise_id": ROW, "reps": 8, "load_kg": 40, "pain": pain}]);
        let log = json!({"date": START - days_ago.days(), "sets": sets});
        gym.call::<LogWorkout>(log).await.unwrap();
    }
    for has_plan in [false, true] {
        if has_plan {
            gym.plan(START).await;
        }
        for (today, pains) in [(START + 300.days(), 0), (START, 1)] {
            gym.go_to(today);
            let briefing = gym.0.run(GetBriefing::default()).await.unwrap();
            let dates: Vec<_> = briefing.recent.iter().map(|log| log.date).collect();
            assert_eq!(dates, [1, 2, 3, 4].map(|days_ago| START - days_ago.days()));
            let told = briefing.warnings.iter().filter(|it| it.code == Code::PainReported);
            assert_eq!(told.count(), pains);
        }
    }
}

#[tokio::test]
async fn an_exercise_left_out_keeps_its_pain_and_its_note() {
    let gym = Gym::new().await;
    let id = &gym.plan(START).await;
    let sets = json!([{"exercise_id": SQUAT, "count": 0, "pain": 8, "notes": "knee gave way"}]);
    let logged = gym.log(Some(id), json!({"sets": sets})).await;
    assert!(logged.warnings.iter().any(|it| it.code == Code::PainReported));
    let (sets, notes) = gym.done(id).await;
    assert_eq!(sets, ["2 × 10 at 40 kg"]);
    assert_eq!(notes.as_deref(), Some("Barbell Back Squat: knee gave way"));
    assert_eq!(gym.history().await[0].sets[0].pain, Some(8));
}

#[tokio::test]
async fn a_swap_with_its_own_amount_takes_none_from_the_plan() {
    let gym = Gym::new().await;
    let id = &gym.plan(START).await;
    let sets = json!([{"exercise_id": "plank", "instead_of": ROW, "seconds": 30}]);
    gym.log(Some(id), json!({"sets": sets})).await;
    let plank = gym.history().await.remove(0).sets.remove(4);
    assert_eq!((plank.reps, plank.seconds), (None, Some(30.0)));
}

#[tokio::test]
async fn skipping_a_session_keeps_the_import_that_counted_for_it() {
    let gym = Gym::on(json!({"days": [{"slots": [{"exercise_id": SQUAT}]}]})).await;
    let mut log = LoggedWorkout::new(START.into());
    let set = LoggedSet::new(SetSource::Import, ExerciseId::new(SQUAT), "Squat");
    log.sets.push(LoggedSet { id: Some(SetId(1)), reps: Some(5), ..set });
    let logs = [(LogKey::of_import("b", 0), log.clone())];
    let mut writer = gym.0.write().await.unwrap();
    writer.save_logged_workouts(&UserId::new("ana"), &logs).await.unwrap();
    writer.commit().await.unwrap();
    let session = gym.workouts().await.remove(0);
    assert_eq!(session.status, Status::Done);
    gym.log(Some(&session.id), json!({"skipped": true, "replace": true})).await;
    assert_eq!((gym.workouts().await[0].status, gym.history().await), (Status::Skipped, vec![log]));
}

#[tokio::test]
async fn a_missed_workout_is_checked_against_a_limit_that_began_after_it() {
    let gym = Gym::new().await;
    let id = gym.plan(START - 2.days()).await;
    gym.save(json!({"limits": [{"joint": "knees", "from": START}]})).await;
    let shown = gym.call::<ShowWorkout>(json!({"workout_id": id})).await.unwrap();
    assert_eq!(shown.warnings[0].code, Code::Outdated);
}

#[tokio::test]
async fn a_mistyped_weight_lets_no_load_rise_on_a_light_joint() {
    let gym = Gym::new().await;
    for (days_ago, count, kg) in [(3, 3, 40), (2, 1, 400)] {
        let sets = json!([{"exercise_id": ROW, "count": count, "reps": 10, "load_kg": kg}]);
        gym.log(None, json!({"date": START - days_ago.days(), "sets": sets})).await;
    }
    gym.save(json!({"limits": [{"joint": "shoulders", "severity": "light"}]})).await;
    let sets = json!([{"exercise_id": ROW, "reps": 10, "load_kg": 70}]);
    let request = json!({"workouts": [{"date": START, "blocks": [{"sets": sets}]}]});
    gym.call::<CreateWorkouts>(request).await.unwrap();
    assert_eq!(main_work(&gym.workouts().await[0].workout)[0].dose.load.unwrap().amount, 40.0);
}

#[tokio::test]
async fn a_session_skipped_weeks_ahead_holds_no_change_of_days_back() {
    let gym = Gym::on(json!({})).await;
    gym.log(None, json!({"date": START + 7.weeks(), "skipped": true})).await;
    gym.change(json!([{"weekdays": ["tue", "thu", "sat"]}])).await.unwrap();
    assert_eq!(gym.days(3).await, [1, 3, 5]);
    assert_eq!(gym.sessions().await[21].status, Status::Skipped);
}

#[tokio::test]
async fn skips_weeks_ahead_go_by_their_dates_when_the_number_of_days_changes() {
    let gym = Gym::on(json!({})).await;
    let [wednesday, friday] = [51, 53].map(|offset| START + offset.days());
    for date in [wednesday, friday] {
        gym.log(None, json!({"date": date, "skipped": true})).await;
    }
    let changed = gym.change(json!([{"weekdays": ["tue", "fri"]}])).await.unwrap();
    assert!(changed.warnings.iter().any(|it| it.message.starts_with(&wednesday.to_string())));
    assert_eq!(gym.days(3).await, [1, 4, 8]);
    gym.change(json!([{"repeat": {"week": 1}}])).await.unwrap();
    let sessions = gym.sessions().await;
    let skipped = sessions.iter().filter(|it| it.status == Status::Skipped);
    let skipped = Vec::from_iter(skipped.map(|it| it.workout.date));
    assert_eq!((sessions.len(), skipped), (26, vec![friday]));
}

#[tokio::test]
async fn a_briefing_tells_of_each_exercise_that_hurt_once_and_of_the_worst_first() {
    let gym = Gym::new().await;
    let hurt = |id: &str, pain: u8| json!({"exercise_id": id, "reps": 8, "pain": pain});
    let circuit: Vec<_> = [SQUAT, "push-up"].repeat(3).into_iter().map(|id| hurt(id, 4)).collect();
    for (days_ago, sets) in [(3, vec![hurt(ROW, 9)]), (2, circuit), (1, vec![hurt(SQUAT, 4)])] {
        let log = json!({"date": START - days_ago.days(), "sets": sets, "full": true});
        gym.call::<LogWorkout>(log).await.unwrap();
    }
    let warnings = gym.0.run(GetBriefing::default()).await.unwrap().warnings;
    let told = warnings.iter().filter(|it| it.code == Code::PainReported);
    let told = Vec::from_iter(told.filter_map(|it| it.message.split(';').next()));
    let expected = [
        "pain of 9 out of 10 in Seated Cable Row on 2027-01-01",
        "pain of 4 out of 10 in Barbell Back Squat on 2027-01-03",
        "pain of 4 out of 10 in Push-Up on 2027-01-02",
    ];
    assert_eq!(told, expected);
}
