use std::sync::Arc;

use jiff::civil::date;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use spotter_core::catalog::{Catalog, Demand, Joint, Level, Trust};
use spotter_core::code::Code;
use spotter_core::group::Class;
use spotter_core::record::Signature;
use spotter_core::vocab::{Set, Vocabulary};

use super::*;
use crate::classes::{CreateClass, LogClassSets, RateExercise, RepeatClass, ShowTimetable};
use crate::history::ImportHistory;
use crate::plans::LogSet;
use crate::{Actor, ErrorKind, testing};

fn read<T: DeserializeOwned>(value: Value) -> T {
    spotter_formats::json::decode(&value).unwrap()
}

async fn gym(athletes: Value) -> Context {
    let context = Context::new(testing::database().await, None);
    for fields in read::<Vec<AthleteFields>>(athletes) {
        context.run(AddAthlete(fields)).await.unwrap();
    }
    context
}

fn acting(context: &Context, id: &str, role: Role, is_assistant: bool) -> Context {
    context.acting_as(context.business.clone(), Actor { id: UserId::new(id), role, is_assistant })
}

async fn change(context: &Context, id: &str, edit: impl FnOnce(&mut Athlete)) {
    let mut writer = context.write().await.unwrap();
    let mut athlete = writer.ensure_athlete(&UserId::new(id)).await.unwrap();
    edit(&mut athlete);
    writer.save_athlete(&mut athlete).await.unwrap();
    writer.commit().await.unwrap();
}

fn signature() -> Signature {
    Signature { by: UserId::new("cleo"), at: jiff::Timestamp::UNIX_EPOCH }
}

/// The class of these clients, and the joints that each must spare.
async fn class(context: &Context, clients: Value) -> Result<(Class, Vec<String>)> {
    let (class, _) = context.class(read(json!({"clients": clients}))).await?;
    let spared = class.members.iter().map(|member| {
        let joints = [Joint::Knees, Joint::Wrists, Joint::Neck].into_iter();
        joints
            .filter(|&joint| member.profile.filter().spares(joint))
            .collect::<Set<_>>()
            .to_string()
    });
    let spared = spared.collect();
    Ok((class, spared))
}

async fn only_person(context: &Context) -> Result<Person> {
    context.person(context.athlete(None).await?).await
}

/// The rule that keeps exercise `id` from the only athlete.
async fn rule(context: &Context, id: &str) -> Option<&'static str> {
    let Person { profile, catalog, .. } = only_person(context).await.unwrap();
    profile.restriction(&catalog, catalog.by_id(id).unwrap()).map(|broken| broken.rule().as_str())
}

#[tokio::test]
async fn writers_at_once_lose_nothing_and_a_stale_version_is_refused() {
    let context = gym(json!([{"id": "sam"}])).await;
    let mut writers = tokio::task::JoinSet::new();
    for joint in Joint::ALL {
        let (context, update) = (context.clone(), read(json!({"avoid_joints": [joint]})));
        writers.spawn(async move { context.run(UpdateAthlete(update)).await.unwrap() });
    }
    writers.join_all().await;
    assert_eq!(
        context.athlete(None).await.unwrap().limits.undated().avoid_joints,
        Set::of(Joint::ALL)
    );
    let stale = context.run(UpdateAthlete(read(json!({"version": 1, "name": "Sam"})))).await;
    assert_eq!(stale.unwrap_err().kind, ErrorKind::Conflict);
}

#[tokio::test]
async fn an_assistant_or_a_client_adds_limits_and_lifts_none() {
    let context = gym(json!([{"id": "sam", "avoid_joints": ["knees"]}])).await;
    for (role, is_assistant) in [(Role::Owner, true), (Role::Client, false)] {
        let them = acting(&context, "sam", role, is_assistant);
        let saved =
            them.run(SaveAthlete(read(json!({"id": "sam", "avoid_joints": ["neck"]})))).await;
        assert_eq!(
            saved.unwrap().athlete.limits.undated().avoid_joints,
            Set::of(&[Joint::Knees, Joint::Neck])
        );
        let lifted = them.run(SaveAthlete(read(json!({"lift": {"joints": ["knees"]}})))).await;
        assert_eq!(lifted.unwrap_err().kind, ErrorKind::Forbidden);
        let erased = them.run(EraseAthlete { athlete: UserId::new("sam") }).await;
        assert_eq!(erased.unwrap_err().kind, ErrorKind::Forbidden);
    }
}

#[tokio::test]
async fn a_client_reaches_and_learns_of_nobody_else() {
    let context = gym(json!([{"id": "sam"}, {"id": "samira", "avoid_joints": ["hips"]}])).await;
    let sam = acting(&context, "sam", Role::Client, false);
    assert_eq!(sam.run(ShowAthlete::default()).await.unwrap().athlete.id.as_str(), "sam");
    for id in ["samira", "samirah"] {
        let refusals = [
            sam.run(ShowAthlete { athlete: Some(UserId::new(id)) }).await.unwrap_err(),
            sam.run(ExportAthlete { athlete: Some(UserId::new(id)) }).await.unwrap_err(),
            sam.run(SaveAthlete(read(json!({"id": id})))).await.unwrap_err(),
        ];
        assert!(refusals.iter().all(|error| error.message == format!("unknown athlete {id:?}")));
    }
}

#[tokio::test]
async fn the_clinic_bars_all_but_what_it_prescribed_and_own_limits_bar_that_too() {
    let context = gym(json!([])).await;
    let (demands, exercises) =
        (Set::of(&[Demand::Impact]), Vec::from_iter(Catalog::builtin().get("burpee")));
    let plan = spotter_core::limit::Prescribing { demands, exercises, rejected: Vec::new() };
    change(&context, "sam", |sam| sam.limits.prescribe("knee", &plan, None, &signature())).await;
    assert_eq!(rule(&context, "box-jump").await, Some("demand"));
    assert_eq!(rule(&context, "burpee").await, None);
    let lift = UpdateAthlete(read(json!({"lift": {"demands": ["impact"]}})));
    assert_eq!(context.run(lift).await.unwrap_err().kind, ErrorKind::BadInput);
    context.run(UpdateAthlete(read(json!({"avoid_demands": ["impact"]})))).await.unwrap();
    assert_eq!(rule(&context, "burpee").await, Some("demand"));
}

#[tokio::test]
async fn a_hold_stops_planning_and_leaves_the_record_readable() {
    let context = gym(json!([])).await;
    change(&context, "sam", |sam| sam.limits.put_on_hold("knee", date(2027, 1, 4), &signature()))
        .await;
    let guest = json!({"id": "guest", "strength_capacity": "low", "skill_capacity": "low"});
    let (planned, _) = class(&context, json!([guest, {"id": "sam"}])).await.unwrap();
    assert_eq!(Vec::from_iter(planned.members.iter().map(|it| &it.profile.name)), ["guest"]);
    let alone = only_person(&context).await.unwrap_err();
    let in_class = class(&context, json!([{"id": "sam"}])).await.unwrap_err();
    for error in [alone, in_class] {
        assert_eq!((error.kind, error.code.as_str()), (ErrorKind::CheckFailed, "red_flag_hold"));
    }
    assert_eq!(
        context.run(ShowAthlete::default()).await.unwrap().warnings[0].code,
        Code::RedFlagHold
    );
}

#[tokio::test]
async fn a_roster_takes_stored_limits_by_id_or_by_name() {
    let context = gym(json!([
        {"id": "1", "name": "Sam Lee", "avoid_joints": ["knees"], "strength_capacity": "high"},
        {"id": "2", "name": "Ana McKay", "avoid_joints": ["wrists"]},
        {"id": "3", "name": "Jo"}, {"id": "4", "name": "JO"},
    ]))
    .await;
    let roster = json!([
        {"user_id": 1, "avoid_joints": [], "skill_capacity": "high"},
        {"name": "ANA MCKAY", "avoid_joints": ["neck"]},
        {"user_id": "guest", "name": "Sam Lee", "guest": true, "strength_capacity": "low", "skill_capacity": "low"},
    ]);
    let (planned, joints) = class(&context, roster).await.unwrap();
    assert_eq!(joints, ["knees", "wrists, neck", ""]);
    assert_eq!(planned.members[1].profile.strength, Level::Low);
    let warned: Vec<_> = planned.notes.iter().map(|warning| warning.code.as_str()).collect();
    assert_eq!(warned, ["assumed_capacity", "not_on_record"]);

    let error = class(&context, json!([{"name": "Jo"}])).await.unwrap_err();
    assert_eq!(error.details[0].suggestions, ["3", "4"]);
}

#[tokio::test]
async fn a_stored_avoid_is_found_by_name_in_another_catalogue_or_is_an_error() {
    let database = testing::database().await;
    let with = |entries: Value| {
        let catalog = Catalog::new(read(entries), Trust::AsWritten).unwrap();
        Context::new(database.clone(), Some(Arc::new(catalog)))
    };
    let first = with(json!([{"id": "1", "name": "Zorb"}, {"id": "2", "name": "Blorp"}]));
    let sam =
        json!({"id": "sam", "exercise_requests": {"avoid": ["Zorb"]}, "favorites": ["Blorp"]});
    first.run(AddAthlete(read(sam))).await.unwrap();

    let renumbered = with(json!([{"id": "1", "name": "Arble"}, {"id": "9", "name": "Zorbs"}]));
    assert_eq!((rule(&renumbered, "1").await, rule(&renumbered, "9").await), (None, Some("avoid")));
    let error = only_person(&with(json!([{"name": "Arble"}]))).await.unwrap_err();
    assert!(error.message.starts_with(r#"sam avoids "Zorb", which this catalogue lacks"#));
}

#[tokio::test]
async fn pages_follow_each_other_in_one_order_on_either_engine() {
    let context = gym(json!([{"id": "b"}, {"id": "Z"}, {"id": "a"}])).await;
    let first = context.run(ListAthletes { after: None, limit: Some(2) }).await.unwrap();
    let second = context.run(ListAthletes { after: first.next, limit: Some(2) }).await.unwrap();
    let ids: Vec<_> = first.athletes.iter().chain(&second.athletes).map(Athlete::name).collect();
    assert_eq!((ids, second.next), (vec!["Z", "a", "b"], None));
}

#[tokio::test]
async fn one_person_has_one_record_however_their_name_is_written() {
    let context =
        gym(json!([{"id": "jose", "name": "José O'Neil", "avoid_joints": ["knees"]}])).await;
    for written in [json!({"id": "Jose"}), json!({"name": "JOSE"}), json!({"name": "O'Neil, Jose"})]
    {
        assert_eq!(class(&context, json!([written])).await.unwrap().1, ["knees"], "{written}");
    }
    for id in ["Jose", "Jose O'Neil"] {
        let second = context.run(AddAthlete(read(json!({"id": id})))).await;
        assert_eq!(second.unwrap_err().kind, ErrorKind::Conflict);
    }
}

#[tokio::test]
async fn a_movement_is_avoided_and_lifted_whole() {
    let context = gym(json!([{"id": "sam", "exercise_requests": {"avoid": ["squats"]}}])).await;
    assert_eq!(rule(&context, "goblet-squat").await, Some("avoid"));
    context.run(UpdateAthlete(read(json!({"lift": {"exercises": ["squats"]}})))).await.unwrap();
    assert_eq!(rule(&context, "goblet-squat").await, None);
}

#[tokio::test]
async fn a_limit_sent_again_with_an_earlier_last_day_adds_none_and_the_first_is_said_to_hold() {
    let sam = |until: &str| json!({"id": "sam", "limits": [{"joint": "shoulders", "severity": "light", "until": until}]});
    let assistant = acting(&gym(json!([sam("2099-03-14")])).await, "owner", Role::Owner, true);
    for until in ["2020-03-04", "2099-03-07"] {
        let saved = assistant.run(SaveAthlete(read(sam(until)))).await.unwrap();
        let kept = saved.warnings.iter().find(|it| it.code == Code::LimitKept).unwrap();
        assert!(kept.message.contains("until 2099-03-14) still holds"), "{}", kept.message);
        assert_eq!(saved.athlete.limits.all().len(), 1);
    }
}

#[tokio::test]
async fn an_assistant_is_told_what_stays_and_what_an_athlete_cannot_do() {
    let sam = json!({"id": "sam", "avoid_joints": ["knees"], "equipment": ["dumbbells"]});
    let assistant = acting(&gym(json!([sam])).await, "owner", Role::Owner, true);
    let saved = assistant.run(SaveAthlete(read(json!({"id": "sam", "avoid_joints": []})))).await;
    assert!(saved.unwrap().warnings.iter().any(|warning| warning.code == Code::LimitKept));
    let names = json!({"athlete": "sam", "names": ["goblet squat", "barbell curl", "dead bug"]});
    let answers = assistant.run(read::<crate::lookup::ResolveExercises>(names)).await.unwrap();
    let caution = |name| answers.resolved[name].caution.clone().unwrap_or_default();
    assert!(caution("goblet squat").contains("loads the knees"));
    assert!(caution("barbell curl").contains("needs barbell"));
    assert_eq!(caution("dead bug"), "");
}

#[tokio::test]
async fn an_assistants_slip_in_an_id_puts_no_limit_on_a_stranger() {
    let gym = gym(json!([{"id": "mei", "name": "Mei Chan"}])).await;
    let assistant = acting(&gym, "owner", Role::Owner, true);
    let save = async |fields: Value| assistant.run(SaveAthlete(read(fields))).await;
    for slip in [
        json!({"id": "mie", "avoid_joints": ["knees"]}),
        json!({"id": "1042", "name": "Mei Chan"}),
        json!({"id": "mei", "name": "Bea Novak"}),
    ] {
        assert_eq!(save(slip).await.unwrap_err().kind, ErrorKind::Conflict);
    }
    assert_eq!(save(json!({"id": "MEI"})).await.unwrap().athlete.id.as_str(), "mei");
    save(json!({"id": "mie", "new": true})).await.unwrap();
    save(json!({"id": "tom", "name": "Tom Okafor"})).await.unwrap();
    let link = save(json!({"id": "tom", "linked_ids": ["7"]})).await;
    assert_eq!(link.unwrap_err().kind, ErrorKind::Forbidden);
}

#[tokio::test]
async fn no_answer_about_a_name_is_for_somebody_on_hold_to_do() {
    let context = gym(json!([])).await;
    change(&context, "sam", |sam| sam.limits.put_on_hold("knee", date(2027, 1, 4), &signature()))
        .await;
    let names =
        read::<crate::lookup::ResolveExercises>(json!({"athlete": "sam", "names": ["rdl"]}));
    let answers = context.run(names).await.unwrap();
    assert!(answers.resolved["rdl"].caution.as_ref().unwrap().contains("on hold"));
}

#[tokio::test]
async fn a_brand_or_a_piece_of_furniture_is_equipment_too() {
    let context = gym(json!([{"id": "sam", "equipment": ["airdyne", "chair"]}])).await;
    let names = json!({"athlete": "sam", "names": ["air bike"]});
    let answers = context.run(read::<crate::lookup::ResolveExercises>(names)).await.unwrap();
    assert_eq!(answers.resolved["air bike"].caution, None);
}

/// Ana, and a class of hers that is named after her.
async fn one_to_one() -> (Context, Value) {
    let context = gym(json!([{"id": "ana", "name": "Ana Silva"}])).await;
    let class: CreateClass = read(json!({"name": "PT with Ana Silva", "roster": ["ana"]}));
    let class = json!(context.run(class).await.unwrap().heading.session_id);
    (context, class)
}

#[tokio::test]
async fn erasing_takes_their_name_off_the_later_dates_of_a_series() {
    let (context, class) = one_to_one().await;
    context.run(read::<RepeatClass>(json!({"session_id": class}))).await.unwrap();
    context.run(EraseAthlete { athlete: UserId::new("ana") }).await.unwrap();
    let entries = context.run(ShowTimetable::default()).await.unwrap().entries;
    assert!(entries.len() > 1);
    assert!(entries.iter().all(|entry| entry.name == entry.template_name));
}

#[tokio::test]
async fn a_rating_keeps_a_favourite_that_is_theirs_alone() {
    let (context, class) = one_to_one().await;
    let text = "date,exercise,reps,weight_kg\n2024-12-01,Zorblat Heave,5,20\n";
    let import: ImportHistory = read(json!({"athlete": "ana", "file": {"text": text}}));
    context.run(import).await.unwrap();
    context.run(UpdateAthlete(read(json!({"favorites": ["Zorblat Heave"]})))).await.unwrap();
    let like = json!({"session_id": class, "athlete": "ana", "exercise": "goblet-squat", "rating": "like"});
    context.run(read::<RateExercise>(like)).await.unwrap();
    let favorites = context.athlete(None).await.unwrap().preferences.favorites;
    assert_eq!(favorites, ["CUSTOM:Zorblat_Heave", "goblet-squat"]);
}

#[tokio::test]
async fn a_classs_working_sets_leave_its_warm_up_sets_alone() {
    let (context, class) = one_to_one().await;
    let ramp_up = json!({
        "athlete": "ana",
        "workout_id": format!("class-{}", class.as_str().unwrap()),
        "set_id": 5,
        "exercise_id": "goblet-squat",
        "kind": "warmup",
        "set": {"weight": 8, "reps": 8},
    });
    context.run(read::<LogSet>(ramp_up)).await.unwrap();
    let sets = json!([{"weight": 24, "reps": 5}]);
    let work =
        json!({"session_id": class, "athlete": "ana", "exercise": "goblet-squat", "sets": sets});
    context.run(read::<LogClassSets>(work)).await.unwrap();
    let history = context.dossier(None, crate::Wanted::HISTORY).await.unwrap().history;
    let sets = history.workouts()[0].sets.iter().map(|set| (set.is_working(), set.reps));
    assert_eq!(Vec::from_iter(sets), [(false, Some(8)), (true, Some(5))]);
}
