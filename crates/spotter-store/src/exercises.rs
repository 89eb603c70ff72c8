//! What a business has added to its catalogue, and the names that it looked for in vain.

use std::collections::BTreeMap;

use jiff::civil::Date;
use spotter_core::catalog::{Additions, Entry};
use spotter_core::ids::{self, ExerciseId};
use spotter_core::text;

use crate::value::{from_json, parse, to_json, values};
use crate::{Reader, Result, Writer};

/// A business keeps its most asked-for gaps, up to this many.
const GAPS_KEPT: usize = 1_000;

/// A name that was asked for and not found.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Gap {
    pub name: String,
    pub times: i64,
    pub last_asked: Date,
}

impl Reader {
    /// Zero until the business changes its catalogue, and higher after each change.
    pub async fn catalog_version(&mut self) -> Result<i64> {
        self.query("SELECT catalog_version FROM businesses WHERE id = $1").scalar().await
    }

    pub async fn additions(&mut self) -> Result<Additions> {
        // One statement, so that all four lists are from one moment.
        let sql = "SELECT 'entry', position, id, entry_json FROM custom_exercises WHERE business_id = $1
            UNION ALL SELECT 'alias', 0, exercise_id, alias FROM exercise_aliases WHERE business_id = $1
            UNION ALL SELECT 'mapping', 0, from_id, to_id FROM exercise_mappings WHERE business_id = $1
            UNION ALL SELECT 'hidden', 0, exercise_id, '' FROM hidden_exercises WHERE business_id = $1
            ORDER BY 2, 3, 4";
        let mut additions = Additions::default();
        for (kind, _, id, value) in self.query(sql).all::<(String, i64, String, String)>().await? {
            let id = ExerciseId::new(id);
            match kind.as_str() {
                "entry" => additions.entries.push(from_json(&value)?),
                "alias" => additions.aliases.push((id, value)),
                "mapping" => additions.mappings.push((id, ExerciseId::new(value))),
                _ => additions.hidden.push(id),
            }
        }
        Ok(additions)
    }

    /// The most asked-for first.
    pub async fn gaps(&mut self) -> Result<Vec<Gap>> {
        let sql = "SELECT name, times, last_asked FROM exercise_gaps WHERE business_id = $1
                   ORDER BY times DESC, last_asked DESC, name_key";
        let rows = self.query(sql).all::<(String, i64, String)>().await?;
        let gap =
            |(name, times, day): (_, _, String)| Ok(Gap { name, times, last_asked: parse(&day)? });
        rows.into_iter().map(gap).collect()
    }
}

impl Writer {
    /// Adds `entries`, whose ids must differ. One whose id is stored replaces it.
    pub async fn save_exercises(&mut self, entries: &[Entry]) -> Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        let last = "SELECT COALESCE(MAX(position), 0) FROM custom_exercises WHERE business_id = $1";
        let last: i64 = self.query(last).scalar().await?;
        let mut rows = Vec::with_capacity(entries.len());
        for (position, entry) in (last + 1..).zip(entries) {
            rows.push(values![entry.id(), position, to_json(entry)?]);
        }
        let replace =
            "ON CONFLICT (business_id, id) DO UPDATE SET entry_json = excluded.entry_json";
        self.insert("custom_exercises", ["id", "position", "entry_json"], replace, rows).await?;
        self.catalog_changed().await
    }

    /// An alias names one exercise, so saving it again moves it.
    pub async fn save_alias(&mut self, id: &ExerciseId, alias: &str) -> Result<()> {
        let sql = "INSERT INTO exercise_aliases (business_id, alias_key, alias, exercise_id)
                   VALUES ($1, $2, $3, $4) ON CONFLICT (business_id, alias_key)
                   DO UPDATE SET alias = $3, exercise_id = $4";
        self.query(sql).bind(text::stem(alias)).bind(alias).bind(id).execute().await?;
        self.catalog_changed().await
    }

    /// Tells whether there was such an alias.
    pub async fn remove_alias(&mut self, id: &ExerciseId, alias: &str) -> Result<bool> {
        let sql = "DELETE FROM exercise_aliases
                   WHERE business_id = $1 AND alias_key = $2 AND exercise_id = $3";
        let removed = self.query(sql).bind(text::stem(alias)).bind(id).execute().await?;
        self.catalog_changed().await?;
        Ok(removed > 0)
    }

    /// Maps `from` to `to`, or takes its mapping away.
    pub async fn set_mapping(&mut self, from: &ExerciseId, to: Option<&ExerciseId>) -> Result<()> {
        let clear = "DELETE FROM exercise_mappings WHERE business_id = $1 AND from_id = $2";
        self.query(clear).bind(from).execute().await?;
        let row = to.map(|to| values![from, to]);
        self.insert("exercise_mappings", ["from_id", "to_id"], "", row).await?;
        self.catalog_changed().await
    }

    pub async fn set_hidden(&mut self, id: &ExerciseId, hidden: bool) -> Result<()> {
        let sql = if hidden {
            "INSERT INTO hidden_exercises (business_id, exercise_id) VALUES ($1, $2)
             ON CONFLICT DO NOTHING"
        } else {
            "DELETE FROM hidden_exercises WHERE business_id = $1 AND exercise_id = $2"
        };
        self.query(sql).bind(id).execute().await?;
        self.catalog_changed().await
    }

    /// Counts each of `names` as asked for on `day`. Text that is no name is passed over.
    pub async fn record_gaps(&mut self, names: &[&str], day: Date) -> Result<()> {
        let mut counts: BTreeMap<String, (&str, i64)> = BTreeMap::new();
        for name in names.iter().filter_map(|name| ids::checked(name).ok()) {
            counts.entry(text::stem(name)).or_insert((name, 0)).1 += 1;
        }
        counts.remove("");
        let rows: Vec<_> =
            counts.iter().map(|(key, (name, times))| values![key, name, times, day]).collect();
        let add = "ON CONFLICT (business_id, name_key) DO UPDATE
                   SET times = exercise_gaps.times + excluded.times, last_asked = excluded.last_asked";
        self.insert("exercise_gaps", ["name_key", "name", "times", "last_asked"], add, rows)
            .await?;
        let trim = "DELETE FROM exercise_gaps WHERE business_id = $1 AND name_key NOT IN (
                        SELECT name_key FROM exercise_gaps WHERE business_id = $1
                        ORDER BY times DESC, last_asked DESC, name_key LIMIT $2)";
        self.query(trim).bind(GAPS_KEPT).execute().await.map(drop)
    }

    async fn catalog_changed(&mut self) -> Result<()> {
        let sql = "UPDATE businesses SET catalog_version = catalog_version + 1 WHERE id = $1";
        self.query(sql).execute().await.map(drop)
    }
}
