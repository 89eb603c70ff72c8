use std::sync::Arc;

use spotter_core::catalog::Catalog;
use spotter_store::Admission;

use super::*;
use crate::{Actor, Context, testing};

fn zorb() -> AddExercise {
    AddExercise(Entry { name: "Zorb".into(), ..Entry::default() })
}

#[tokio::test]
async fn another_copy_sees_a_change_at_once_and_another_business_never() {
    let database = testing::database().await;
    let (here, there) =
        (Context::new(database.clone(), None), Context::new(database.clone(), None));
    here.run(HideExercises { exercises: vec!["burpee".into()], unhide: false }).await.unwrap();
    let cached = there.catalog().await.unwrap();
    assert!(Arc::ptr_eq(&cached, &there.catalog().await.unwrap()));
    here.run(zorb()).await.unwrap();
    assert!(there.catalog().await.unwrap().get("CUSTOM:Zorb").is_some());

    database.create_business("Ours").await.unwrap().commit().await.unwrap();
    let writer = database.create_business("Theirs").await.unwrap();
    let theirs = there.acting_as(writer.business().clone(), there.actor.clone());
    writer.commit().await.unwrap();
    assert!(Arc::ptr_eq(&theirs.catalog().await.unwrap(), Catalog::builtin()));
}

#[tokio::test]
async fn the_version_that_came_with_a_credential_serves_once_and_never_after_a_write() {
    let root = Context::new(testing::database().await, None);
    let (business, actor) = (root.business.clone(), root.actor.clone());
    let [reading, writing] = [(); 2].map(|()| {
        let (business, actor) = (business.clone(), actor.clone());
        root.admitting(Admission {
            is_by_link: false,
            is_by_care_link: false,
            business,
            actor,
            catalog_version: 0,
            time_zone: None,
        })
        .unwrap()
    });
    root.run(zorb()).await.unwrap();
    let sees =
        async |context: &Context| context.catalog().await.unwrap().get("CUSTOM:Zorb").is_some();

    assert_eq!([sees(&reading).await, sees(&reading).await], [false, true]);
    drop(writing.write().await.unwrap());
    assert!(sees(&writing).await);
}

#[tokio::test]
async fn an_assistant_adds_and_maps_but_changes_nothing_that_a_limit_rests_on() {
    let file = crate::history::Upload(spotter_formats::Source::new("a.json", "[]").unwrap());
    let person = Context::new(testing::database().await, None);
    let actor = Actor { is_assistant: true, ..person.actor.clone() };
    let assistant = person.acting_as(person.business.clone(), actor);
    let map = |to: Option<&str>| MapExercise {
        from: "Zorb".into(),
        to: to.map(String::from),
        ..Default::default()
    };
    let alias = |to: &str| AliasExercise { exercise: to.into(), alias: "zz".into(), remove: false };
    assistant.run(zorb()).await.unwrap();
    assistant.run(map(Some("burpee"))).await.unwrap();
    assistant.run(alias("burpee")).await.unwrap();
    let confirmed = Entry { name: "Blorp".into(), confirmed: Some(true), ..Entry::default() };
    let refusals = [
        assistant.run(zorb()).await.err(),
        assistant.run(AddExercise(confirmed)).await.err(),
        assistant.run(map(Some("goblet-squat"))).await.err(),
        assistant.run(map(None)).await.err(),
        assistant.run(alias("goblet-squat")).await.err(),
        assistant.run(HideExercises { exercises: vec![], unhide: true }).await.err(),
        assistant.run(ImportExercises { file, ignore_column: vec![] }).await.err(),
    ];
    assert_eq!(refusals.map(|error| error.map(|it| it.kind)), [Some(ErrorKind::Forbidden); 7]);
}

#[tokio::test]
async fn a_gap_closes_when_its_name_is_added() {
    let context = Context::new(testing::database().await, None);
    let mut writer = context.write().await.unwrap();
    writer.record_gaps(None, &["zorbs", "blorp"], context.today()).await.unwrap();
    writer.commit().await.unwrap();
    context.run(zorb()).await.unwrap();
    let Gaps { gaps } = context.run(ListGaps::default()).await.unwrap();
    assert_eq!(gaps.iter().map(|gap| gap.name.as_str()).collect::<Vec<_>>(), ["blorp"]);
}

#[tokio::test]
async fn an_assistants_labels_count_in_history_and_clear_nobody_until_staff_confirm_them() {
    use serde_json::{Value, json};
    use spotter_core::catalog::{Joint, Muscle};
    use spotter_core::limit::Days;
    use spotter_formats::json::decode;

    use crate::athletes::SaveAthlete;
    use crate::history::{ImportHistory, SummarizeHistory};

    const ID: &str = "CUSTOM:Zorblat";
    let staff = Context::new(testing::database().await, None);
    let assistant = staff.with_actor(Actor { is_assistant: true, ..staff.actor.clone() });
    let ana = json!({"id": "ana", "avoid_joints": ["knees"]});
    staff.run(SaveAthlete(decode(&ana).unwrap())).await.unwrap();
    let csv = format!("Date,Exercise Name,Set Order,Weight,Reps\n{},Zorblat,1,20,8", staff.today());
    let import = json!({"athlete": "ana", "unit": "kg", "file": {"text": csv}});
    staff.run(decode::<ImportHistory>(&import).unwrap()).await.unwrap();
    let label = async |who: &Context, mut labels: Value| {
        labels["name"] = json!("Zorblat");
        who.run(AddExercise(decode(&labels).unwrap())).await
    };
    let is_open_to_ana = async || {
        let ana = staff.athlete(None).await.unwrap();
        let catalog = staff.catalog_of(&ana.id).await.unwrap();
        let filter = ana.limits.filter(Days::ALWAYS, &catalog);
        filter.exclusion(&catalog, catalog.by_id(ID).unwrap()).is_none()
    };

    let row = json!({"primary_muscle": "lats", "movement_pattern": "horizontal_pull",
        "loaded_joints": ["elbows"], "demands": [], "provisional": false});
    assert!(!label(&assistant, row).await.unwrap().exercise.is_labelled());
    let summary = staff.run(SummarizeHistory::default()).await.unwrap();
    assert_eq!(summary.lately.muscle_sets[&Muscle::Lats].get(), 1.0);
    assert!(summary.lately.unlabelled.is_empty() && !is_open_to_ana().await);

    let again = label(&assistant, json!({"loaded_joints": ["wrists"]})).await.unwrap();
    assert_eq!(
        Vec::from_iter(again.proposed.unwrap().loaded_joints.iter()),
        [Joint::Elbows, Joint::Wrists]
    );
    for refused in [json!({"confirmed": true}), json!({"aliases": ["squat"]})] {
        assert_eq!(label(&assistant, refused).await.unwrap_err().code, Code::Forbidden);
    }
    assert!(!is_open_to_ana().await);

    let confirmed = label(&staff, json!({"confirmed": true})).await.unwrap();
    assert!(confirmed.exercise.heavy_joints().contains(Joint::Wrists) && is_open_to_ana().await);
    assert_eq!(label(&assistant, json!({"demands": []})).await.unwrap_err().code, Code::Forbidden);
}
