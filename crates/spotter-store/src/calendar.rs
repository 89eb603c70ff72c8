//! What a calendar needs beside the plans: how often each has changed, and the address of a feed.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use spotter_core::ids::{BusinessId, UserId};

use crate::value::{parse, values};
use crate::{Reader, Result, Visitors, Writer};

#[derive(Debug, Clone, Copy)]
pub struct Revision {
    pub day: Date,
    /// Rises whenever the workout is moved, skipped, removed or brought back.
    pub number: u32,
}

impl Visitors {
    /// The business and the athlete whose feed this is.
    pub async fn feed_holder(&mut self, secret_hash: &str) -> Result<Option<(BusinessId, UserId)>> {
        let sql = "SELECT business_id, athlete_id FROM calendar_feeds WHERE secret_hash = $1";
        let row = self.query(sql).bind(secret_hash).optional::<(String, String)>().await?;
        Ok(row.map(|(business, athlete)| (BusinessId::new(business), UserId::new(athlete))))
    }
}

impl Reader {
    /// By id, for each workout that is or ever was planned for the athlete. Those that still are
    /// planned, for before the day `since`, are left out.
    pub async fn revisions(
        &mut self,
        athlete: &UserId,
        since: Date,
    ) -> Result<BTreeMap<String, Revision>> {
        let sql = "SELECT 0, id, day, revision FROM cancelled_workouts
                   WHERE business_id = $1 AND athlete_id = $2
                   UNION ALL SELECT 1, id, day, revision FROM planned_workouts
                   WHERE business_id = $1 AND athlete_id = $2 AND day >= $3 ORDER BY 1";
        let mut all = BTreeMap::<String, Revision>::new();
        for (_, id, day, own) in
            self.query(sql).bind(athlete).bind(since).all::<(i32, String, String, i64)>().await?
        {
            // One that was brought back counts on from its cancellation.
            let number = own as u32 + all.get(&id).map_or(0, |cancelled| cancelled.number + 1);
            all.insert(id, Revision { day: parse(&day)?, number });
        }
        Ok(all)
    }

    /// When the athlete's feed was made, if they have one.
    pub async fn calendar_feed(&mut self, athlete: &UserId) -> Result<Option<Timestamp>> {
        let sql = "SELECT created FROM calendar_feeds WHERE business_id = $1 AND athlete_id = $2";
        let created: Option<String> = self.query(sql).bind(athlete).scalar().await?;
        created.as_deref().map(parse).transpose()
    }
}

impl Writer {
    /// Call it just before the planned workout is deleted.
    pub(crate) async fn note_cancelled(&mut self, id: &str) -> Result<()> {
        let sql = "INSERT INTO cancelled_workouts (business_id, id, athlete_id, day, revision)
                   SELECT business_id, id, athlete_id, day, revision + 1 FROM planned_workouts
                   WHERE business_id = $1 AND id = $2
                   ON CONFLICT (business_id, id) DO UPDATE SET day = excluded.day,
                   revision = cancelled_workouts.revision + 1 + excluded.revision";
        self.query(sql).bind(id).execute().await.map(drop)
    }

    /// Revokes any feed that the athlete had.
    pub async fn save_calendar_feed(
        &mut self,
        athlete: &UserId,
        secret_hash: &str,
        created: Timestamp,
    ) -> Result<()> {
        self.revoke_calendar_feed(athlete).await?;
        let columns = ["athlete_id", "secret_hash", "created"];
        let row = values![athlete, secret_hash, created];
        self.insert("calendar_feeds", columns, "", [row]).await.map(drop)
    }

    pub async fn revoke_calendar_feed(&mut self, athlete: &UserId) -> Result<()> {
        let sql = "DELETE FROM calendar_feeds WHERE business_id = $1 AND athlete_id = $2";
        self.query(sql).bind(athlete).execute().await.map(drop)
    }
}
