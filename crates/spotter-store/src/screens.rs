//! Paired screens, the codes of those that wait to be paired, and what the floor may show.

use jiff::Timestamp;
use spotter_core::access::{Actor, Role, Screen, ScreenId};
use spotter_core::ids::{BusinessId, UserId};

use crate::query::Query;
use crate::value::{parse, values};
use crate::{Admission, Reader, Result, Visitors, Writer};

impl Visitors {
    /// The paired screen that holds this secret.
    pub async fn screen(&mut self, secret_hash: &str) -> Result<Option<Admission>> {
        let sql = "SELECT b.id, s.id, b.catalog_version, b.time_zone
                   FROM screens s JOIN businesses b ON b.id = s.business_id
                   WHERE s.secret_hash = $1";
        let row: Option<(String, String, i64, Option<String>)> =
            self.query(sql).bind(secret_hash).optional().await?;
        Ok(row.map(|(business, id, catalog_version, time_zone)| Admission {
            business: BusinessId::new(business),
            actor: Actor { id: UserId::new(id), role: Role::Screen, is_assistant: false },
            is_by_link: false,
            is_by_care_link: false,
            catalog_version,
            time_zone,
        }))
    }

    /// The code of the screen that waits with this secret, unless it has expired.
    pub async fn screen_code(
        &mut self,
        secret_hash: &str,
        now: Timestamp,
    ) -> Result<Option<String>> {
        let sql = "SELECT code FROM screen_codes WHERE secret_hash = $1 AND expires > $2";
        self.query(sql).bind(secret_hash).bind(now).scalar().await
    }
}

fn screen((id, name, paired): (String, String, String)) -> Result<Screen> {
    Ok(Screen { id: ScreenId::new(id), name, paired: parse(&paired)? })
}

impl Reader {
    /// In order of name.
    pub async fn screens(&mut self) -> Result<Vec<Screen>> {
        let sql = "SELECT id, name, paired FROM screens WHERE business_id = $1 ORDER BY name, id";
        self.query(sql).all().await?.into_iter().map(screen).collect()
    }

    /// The screen that `code` paired after the moment `since`.
    pub async fn screen_paired_by(
        &mut self,
        code: &str,
        since: Timestamp,
    ) -> Result<Option<Screen>> {
        let sql = "SELECT id, name, paired FROM screens
                   WHERE business_id = $1 AND code = $2 AND paired > $3";
        self.query(sql).bind(code).bind(since).optional().await?.map(screen).transpose()
    }

    pub async fn floor_shows_loads(&mut self) -> Result<bool> {
        let sql = "SELECT floor_shows_loads FROM businesses WHERE id = $1";
        Ok(self.query(sql).scalar::<Option<i64>>().await?.is_some_and(|flag| flag != 0))
    }
}

impl Writer {
    /// For a writer of the first business. False if another screen is showing that code.
    ///
    /// It forgets the codes that have expired, and all but the newest `kept` of the others.
    pub async fn add_screen_code(
        &mut self,
        code: &str,
        secret_hash: &str,
        [now, expires]: [Timestamp; 2],
        kept: usize,
    ) -> Result<bool> {
        let sql =
            "DELETE FROM screen_codes WHERE business_id = $1 AND (expires <= $2 OR code NOT IN
                   (SELECT code FROM screen_codes WHERE business_id = $1
                    ORDER BY expires DESC LIMIT $3))";
        self.query(sql).bind(now).bind(kept).execute().await?;
        let sql = "INSERT INTO screen_codes (business_id, code, secret_hash, expires)
                   VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
        Ok(self.query(sql).bind_all(values![code, secret_hash, expires]).execute().await? > 0)
    }

    /// Makes the screen that shows `code` this business's. False if none does.
    pub async fn pair_screen(&mut self, code: &str, screen: &Screen) -> Result<bool> {
        let sql = "DELETE FROM screen_codes WHERE code = $1 AND expires > $2 RETURNING secret_hash";
        let taken = Query::unscoped(&mut self.link, sql).bind(code).bind(screen.paired);
        let Some((secret_hash,)) = taken.all::<(String,)>().await?.pop() else { return Ok(false) };
        let row = values![screen.id.as_str(), screen.name, secret_hash, code, screen.paired];
        self.insert("screens", ["id", "name", "secret_hash", "code", "paired"], "", [row]).await?;
        Ok(true)
    }

    /// False if there was none.
    pub async fn remove_screen(&mut self, id: &ScreenId) -> Result<bool> {
        let sql = "DELETE FROM screens WHERE business_id = $1 AND id = $2";
        Ok(self.query(sql).bind(id.as_str()).execute().await? > 0)
    }

    /// It changes the pulse of each unfinished class, so that their screens follow at once.
    pub async fn save_floor_shows_loads(&mut self, shows_loads: bool) -> Result<()> {
        let sql = "UPDATE businesses SET floor_shows_loads = $2 WHERE id = $1";
        self.query(sql).bind(shows_loads).execute().await?;
        let sql =
            "UPDATE classes SET revision = revision + 1 WHERE business_id = $1 AND is_finished = 0";
        self.query(sql).execute().await.map(drop)
    }
}
