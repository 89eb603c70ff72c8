use serde_json::{Value, json};
use spotter_core::catalog::Joint;
use spotter_core::code::Code;
use spotter_core::vocab::Set;

use super::Outcome::*;
use super::*;
use crate::athletes::{AddAthlete, UpdateAthlete};
use crate::{ErrorKind, testing};

async fn gym(athletes: Value) -> Context {
    let context = Context::new(testing::database().await, None);
    for fields in spotter_formats::json::decode::<Vec<_>>(&athletes).unwrap() {
        context.run(AddAthlete(fields)).await.unwrap();
    }
    context
}

async fn import(gym: &Context, text: &str, mut options: Value) -> Result<MemberImport> {
    options["file"] = json!({"text": text});
    gym.run(spotter_formats::json::decode::<ImportMembers>(&options).unwrap()).await
}

async fn outcomes(gym: &Context, text: &str, options: Value) -> Vec<Outcome> {
    import(gym, text, options).await.unwrap().members.iter().map(|it| it.outcome).collect()
}

async fn all(gym: &Context) -> Vec<Athlete> {
    everybody(&mut gym.read()).await.unwrap()
}

/// Imports a list, and then again with and without its answers, which must change nothing.
async fn import_for_good(gym: &Context, text: &str, answers: Value) -> Vec<Outcome> {
    let first = outcomes(gym, text, answers.clone()).await;
    let stored = all(gym).await;
    for options in [answers, json!({})] {
        assert_eq!(import(gym, text, options).await.unwrap().added, 0);
        assert_eq!(all(gym).await, stored);
    }
    first
}

#[tokio::test]
async fn a_list_is_imported_once_without_the_columns_that_are_not_kept() {
    let (gym, list) = (gym(json!([])).await, include_str!("../../../../../examples/members.csv"));
    let preview = import(&gym, list, json!({"dry_run": true})).await.unwrap();
    assert_eq!(preview.columns_left_out, ["Email", "Mobile Phone", "Status"]);
    assert_eq!(preview.members[4].reason.as_deref(), Some("cancelled"));
    assert!(all(&gym).await.is_empty());
    assert_eq!(import_for_good(&gym, list, json!({})).await, [New, New, New, New, LeftOut]);
    let stored = format!("{:?}", all(&gym).await);
    assert_eq!(preview.members[3].health, ["Medical Notes: Asthma"]);
    assert!(!stored.contains("Asthma") && !stored.contains("Sore left"));
    assert!(!stored.contains("example.com") && !stored.contains("555"));
    assert_eq!(outcomes(&gym, list, json!({"include_inactive": true})).await[4], New);
}

#[tokio::test]
async fn one_person_in_doubt_stops_it_all_until_they_are_settled() {
    let stored = json!([{"id": "tom", "name": "Tom Okafor"}, {"id": "7", "name": "Bo Chan"},
        {"name": "Robert Hall"}]);
    let (gym, list) = (gym(stored).await, "Id,Name\n5,Ann Li\n6,Tom Okafor\n7,Cy Diaz\n8,Bob Hall");
    assert_eq!(
        outcomes(&gym, list, json!({"dry_run": true})).await,
        [New, InDoubt, InDoubt, InDoubt]
    );
    let refused = import(&gym, list, json!({"same_names": true})).await.unwrap_err();
    assert_eq!((refused.kind, refused.details.len()), (ErrorKind::Conflict, 2));
    assert_eq!(all(&gym).await.len(), 3);
    let answers = json!({"same_person": ["3", "5=robert hall"], "new_person": [4]});
    assert_eq!(import_for_good(&gym, list, answers).await, [New, Matched, New, Matched]);
    let named = async |id: &str| gym.athlete(Some(&id.parse().unwrap())).await.unwrap().name;
    for (id, name) in [("6", "Tom Okafor"), ("7", "Bo Chan"), ("8", "Robert Hall")] {
        assert_eq!(named(id).await.unwrap(), name);
    }
    for bad in [json!({"leave_out": [9]}), json!({"leave_out": [2], "new_person": [2]})] {
        assert_eq!(import(&gym, list, bad).await.unwrap_err().code, Code::InvalidValue);
    }
}

#[tokio::test]
async fn namesakes_with_no_ids_stay_two_in_any_order_and_from_list_to_list() {
    let gym = gym(json!([])).await;
    let list = |rows: &[&str]| format!("Name,Email,Injuries\n{}", rows.join("\n"));
    let [a, b, c] =
        ["Tom Lee,a@example.com,knee", "Tom Lee,b@example.com,", "Tom Lee,c@example.com,"];
    assert_eq!(import_for_good(&gym, &list(&[a]), json!({})).await, [New]);
    assert_eq!(outcomes(&gym, &list(&[b]), json!({"dry_run": true})).await, [InDoubt]);
    assert_eq!(import_for_good(&gym, &list(&[b, a]), json!({})).await, [New, Matched]);
    assert_eq!(import_for_good(&gym, &list(&[a, c, b]), json!({})).await, [Matched, New, Matched]);
    let limited: Vec<_> = all(&gym).await.iter().map(Athlete::has_limits).collect();
    assert_eq!(limited, [true, false, false]);
}

#[tokio::test]
async fn a_bare_name_that_is_given_twice_is_asked_about() {
    let list = "Name\nTom Lee\nTom Lee";
    for (answers, count) in [(json!({"new_person": [3]}), 2), (json!({"same_person": ["3"]}), 1)] {
        let gym = gym(json!([])).await;
        assert_eq!(outcomes(&gym, list, json!({"dry_run": true})).await, [New, InDoubt]);
        import_for_good(&gym, list, answers).await;
        assert_eq!(all(&gym).await.len(), count);
    }
}

#[tokio::test]
async fn a_birthday_or_another_id_speaks_for_or_against_a_namesake() {
    let gym = gym(json!([{"name": "Ann Li", "date_of_birth": "1980-01-20"},
        {"name": "Bo Chan", "date_of_birth": "1980-01-20"}, {"id": "900", "name": "Cy Diaz"}]))
    .await;
    let list = "Id,Name,DOB\n1,Ann Li,1980-01-20\n2,Bo Chan,2005-06-20\n3,Cy Diaz,";
    let options = json!({"dry_run": true, "same_names": true});
    assert_eq!(outcomes(&gym, list, options).await, [Matched, InDoubt, InDoubt]);
}

#[tokio::test]
async fn health_is_shared_on_request_and_a_lifted_limit_stays_lifted() {
    let gym = gym(json!([{"name": "Ann", "notes": "Works shifts"}])).await;
    let list = "Name,Injuries,Shoulder injury,Medical clearance,Notes\n\
                Ann,bad left knee,Yes,No,Owes for a towel\nBo,none,No,,\"lower back pain\"";
    let report = import(&gym, list, json!({})).await.unwrap();
    assert_eq!(all(&gym).await[0].personal.notes.as_deref(), Some("Works shifts"));
    import_for_good(&gym, list, json!({"share_health_notes": true})).await;
    assert_eq!(report.members[0].remarks, ["Notes: Owes for a towel"]);
    let [ann, bo] = <[Athlete; 2]>::try_from(all(&gym).await).unwrap();
    let notes =
        "Works shifts\nInjuries: bad left knee\nShoulder injury: Yes\nMedical clearance: No";
    assert_eq!(ann.personal.notes.unwrap(), notes);
    assert_eq!(ann.limits.undated().avoid_joints, Set::of(&[Joint::Knees, Joint::Shoulders]));
    assert_eq!(bo.limits.undated().avoid_joints, Set::of(&[Joint::LowerBack]));
    let lift = json!({"id": "Bo", "lift": {"joints": ["lower_back"]}});
    gym.run(spotter_formats::json::decode::<UpdateAthlete>(&lift).unwrap()).await.unwrap();
    import(&gym, list, json!({})).await.unwrap();
    assert!(!all(&gym).await[1].has_limits());
}

#[tokio::test]
async fn a_condition_is_a_question_until_staff_confirm_it() {
    let gym = gym(json!([])).await;
    let list = "Name,Medical notes,Pregnant?\nAnn,high blood pressure,No\nBo,asthma,20 weeks\n\
                Cy,not pregnant,";
    let asked = async || {
        let members = import(&gym, list, json!({})).await.unwrap().members.into_iter();
        let asked = members.flat_map(|it| it.conditions.into_iter().map(move |q| (it.line, q)));
        asked.map(|(line, it)| format!("{line}={}", it.condition)).collect::<Vec<_>>()
    };
    assert_eq!(asked().await, ["2=hypertension", "3=pregnancy"]);
    assert!(!all(&gym).await.iter().any(Athlete::has_limits));
    for bad in ["3=pregnancy", "9=hypertension", "2=zorb"] {
        assert!(import(&gym, list, json!({"has_condition": [bad]})).await.is_err(), "{bad}");
    }
    let due = format!("3=pregnancy:{}", gym.today() + jiff::Span::new().weeks(20));
    import_for_good(&gym, list, json!({"has_condition": ["2=hypertension", due]})).await;
    assert!(all(&gym).await.iter().map(Athlete::has_limits).eq([true, true, false]));
    assert!(asked().await.is_empty());
}

#[tokio::test]
async fn two_imports_at_once_add_each_person_once() {
    let gym = gym(json!([{"name": "Tom Lee"}])).await;
    let once = || import(&gym, "Name\nTom Lee\nAnn Li", json!({"new_person": [2]}));
    let (one, other) = tokio::join!(once(), once());
    assert_eq!(one.unwrap().added + other.unwrap().added, 2);
    assert_eq!(all(&gym).await.len(), 3);
}
