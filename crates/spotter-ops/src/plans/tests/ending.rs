//! A programme that is to stop on a later day runs until then.

use spotter_core::attention::ConcernKind;
use spotter_core::code::Code;

use super::changes::day;
use super::*;

impl Gym {
    async fn end_after(&self, until: Option<i64>) -> Result<ProgrammeSummary> {
        let request = json!({"programme_id": self.summary().await.id, "until": until.map(day)});
        Ok(self.call::<EndProgramme>(request).await?.programme)
    }
}

#[tokio::test]
async fn it_runs_until_its_last_day_and_that_can_be_changed_until_then() {
    let mut gym = Gym::on(json!({})).await;
    let summary = gym.end_after(Some(9)).await.unwrap();
    assert_eq!(
        (summary.end, summary.ended, gym.days(9).await),
        (day(9), false, vec![0, 2, 4, 7, 9])
    );
    gym.go_to(day(1));
    assert_eq!(gym.concerns(ConcernKind::Missed).await, ["Missed the session on Mon 4 Jan"]);
    assert!(gym.end_after(Some(0)).await.unwrap_err().message.contains("is past"));
    gym.change(json!([{"move": {"from": day(2), "to": day(3)}}])).await.unwrap();
    let late = gym.change(json!([{"move": {"from": day(9), "to": day(10)}}])).await.unwrap_err();
    assert!(late.message.contains("stops after 2027-01-13"), "{late}");
    let paused = gym.change(json!([{"pause": {"from": day(7), "until": day(8)}}])).await.unwrap();
    assert_eq!(paused.warnings[0].code, Code::LeftOut);

    gym.end_after(Some(16)).await.unwrap();
    assert_eq!(gym.days(9).await, [0, 3, 4, 14, 16]);
    gym.go_to(day(17));
    assert!(gym.summary().await.ended);
    assert_eq!(gym.concerns(ConcernKind::RanOut).await, [""; 0]);
    assert_eq!(gym.end_after(Some(30)).await.unwrap_err().kind, ErrorKind::Conflict);
    let resumed = gym.change(json!([{"resume": {"on": day(17)}}])).await;
    assert_eq!(resumed.unwrap_err().kind, ErrorKind::Conflict);
    assert_eq!(gym.end_after(None).await.unwrap().end, day(16));
}

#[tokio::test]
async fn it_can_still_be_stopped_at_once() {
    let mut gym = Gym::on(json!({})).await;
    gym.end_after(Some(20)).await.unwrap();
    gym.go_to(day(3));
    assert!(gym.end_after(None).await.unwrap().ended);
    assert_eq!(gym.days(9).await, [0, 2]);
}

#[tokio::test]
async fn it_is_the_current_one_until_the_next_takes_over() {
    let mut gym = Gym::on(json!({})).await;
    let first = gym.end_after(Some(13)).await.unwrap();
    let next = json!({"programme": {"start": day(14), "builtin": "full-body-2"}});
    let created = gym.call::<CreateProgramme>(next).await.unwrap();
    assert!(created.warnings.iter().all(|it| it.code != Code::Overlap));
    let briefed = gym.0.run(GetBriefing::default()).await.unwrap().programme;
    assert_eq!(briefed.unwrap().id, first.id);
    gym.go_to(day(14));
    assert_eq!(gym.summary().await.id, created.programme.unwrap().id);
}
