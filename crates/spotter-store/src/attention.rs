//! What the list of who needs attention reads beside the loader's dossiers, a query for each part.

use std::ops::{Range, RangeInclusive};

use jiff::civil::{Date, Time};
use spotter_core::attention::Asked;
use spotter_core::dose::{Unit, Weight};
use spotter_core::history::{LogKey, LoggedSet, LoggedWorkout, SetSource};
use spotter_core::ids::{ExerciseId, UserId};
use sqlx::AssertSqlSafe;

use crate::query::placeholders;
use crate::stored::Document;
use crate::stored::share::StoredRound;
use crate::value::{Param, parse, values};
use crate::{ByAthlete, Reader, Result};

const LIFTS_A_PASS: usize = 8;

/// One athlete's sets of one exercise.
pub struct Sought<'a> {
    pub athlete: &'a UserId,
    pub exercise: &'a ExerciseId,
    /// Lighter sets are left out.
    pub least_kg: Option<f64>,
}

impl Reader {
    /// In order of id, those with a log, a class or a note of pain from the day `since` on, a
    /// workout planned from the day `planned_since` on, or a limit that ends on one of `last_days`.
    pub async fn active_athletes(
        &mut self,
        since: Date,
        planned_since: Date,
        last_days: RangeInclusive<Date>,
    ) -> Result<Vec<UserId>> {
        let sql = "SELECT DISTINCT athlete_id FROM (
              SELECT athlete_id FROM logged_workouts
                WHERE business_id = $1 AND SUBSTR(started, 1, 10) >= $2
              UNION ALL SELECT p.athlete_id FROM classes c CROSS JOIN class_places p
                WHERE c.business_id = $1 AND c.position >= $2
                AND p.business_id = $1 AND p.class_id = c.id
              UNION ALL SELECT athlete_id FROM journal_notes
                WHERE business_id = $1 AND day >= $2 AND mentions_pain = 1
              UNION ALL SELECT athlete_id FROM planned_workouts WHERE business_id = $1 AND day >= $3
              UNION ALL SELECT athlete_id FROM limits
                WHERE business_id = $1 AND until_day BETWEEN $4 AND $5) AS active";
        let days = values![since, planned_since, last_days.start(), last_days.end()];
        let mut rows = self.query(sql).bind_all(days).all::<(String,)>().await?;
        // Asked for this order, SQLite would go through the whole business's rows to get it.
        rows.sort_unstable();
        Ok(rows.into_iter().map(|(id,)| UserId::new(id)).collect())
    }

    /// What each of `athletes` was given in the finished rounds of the classes that they logged
    /// sets in, from the day `since` on.
    pub async fn asked_in_classes(
        &mut self,
        athletes: &[UserId],
        since: Date,
    ) -> Result<ByAthlete<Asked>> {
        let mut all = ByAthlete::<Asked>::default();
        if athletes.is_empty() {
            return Ok(all);
        }
        let sql = format!(
            "SELECT r.athlete_id, r.class_id, r.round_json
             FROM logged_workouts w CROSS JOIN class_rounds r
             WHERE w.business_id = $1 AND w.started >= $2 AND w.athlete_id IN ({})
             AND r.business_id = $1 AND r.class_id = SUBSTR(w.id, LENGTH($3) + 1)
             AND r.athlete_id = w.athlete_id AND w.id = $3 || r.class_id",
            placeholders(4, athletes.len())
        );
        let query = self.query(AssertSqlSafe(sql)).bind(since).bind(LogKey::of_class("").as_str());
        let add = |(athlete, class, json): (String, String, String)| {
            let round = StoredRound::read(&json)?.of(UserId::new(&athlete));
            let work = round.items.iter().filter(|item| item.slot.block().is_some());
            let asked = all.of(athlete).entry(LogKey::of_class(&class)).or_default();
            asked.extend(work.map(|item| item.exercise.clone()));
            Ok(())
        };
        query.bind_all(athletes.iter().map(Param::value)).for_each(add).await?;
        Ok(all)
    }

    /// The days from `since` to `until` on which each of `athletes` was in a class.
    ///
    /// A regular is on the roster whether or not they come, so it takes a check-in or a logged
    /// set. In a finished class where nobody has either, the roster is all that there is to go by.
    pub async fn class_days(
        &mut self,
        athletes: &[UserId],
        since: Date,
        until: Date,
    ) -> Result<ByAthlete<Vec<Date>>> {
        let mut all = ByAthlete::<Vec<Date>>::default();
        if athletes.is_empty() {
            return Ok(all);
        }
        let sql = format!(
            "WITH places AS (
               SELECT c.id, c.day, c.is_finished, p.athlete_id,
                 CASE WHEN p.check_in_json IS NOT NULL OR EXISTS (SELECT 1 FROM logged_workouts w
                   WHERE w.business_id = $1 AND w.athlete_id = p.athlete_id AND w.id = $4 || c.id)
                 THEN 1 ELSE 0 END AS was_seen
               FROM classes c CROSS JOIN class_places p
               WHERE c.business_id = $1 AND c.position >= $2 AND c.day <= $3
               AND p.business_id = $1 AND p.class_id = c.id),
             registers AS (
               SELECT places.*, MAX(was_seen) OVER (PARTITION BY id) AS any_seen FROM places)
             SELECT athlete_id, day FROM registers
             WHERE (was_seen = 1 OR (any_seen = 0 AND is_finished = 1)) AND athlete_id IN ({})",
            placeholders(5, athletes.len())
        );
        let query = self.query(AssertSqlSafe(sql)).bind(since).bind(until);
        let query = query.bind(LogKey::of_class("").as_str());
        let add = |(athlete, day): (String, String)| {
            all.of(athlete).push(parse(&day)?);
            Ok(())
        };
        query.bind_all(athletes.iter().map(Param::value)).for_each(add).await?;
        Ok(all)
    }

    /// On `days`, the working set with the most reps at each weight, for each of the athletes'
    /// `lifts`. Each is added to `all` as a workout of its own, on the last day at that weight.
    pub async fn add_best_sets(
        &mut self,
        all: &mut ByAthlete<Vec<LoggedWorkout>>,
        lifts: &[Sought<'_>],
        days: Range<Date>,
    ) -> Result<()> {
        // One pass through a person's sets costs less than a seek for each day of each lift. So a
        // row names several of their lifts, and repeats them to fill its places.
        let passes = lifts.chunk_by(|a, b| a.athlete == b.athlete);
        let passes = Vec::from_iter(passes.flat_map(|own| own.chunks(LIFTS_A_PASS)));
        if passes.is_empty() {
            return Ok(());
        }
        let (width, mut arguments) = (1 + 2 * LIFTS_A_PASS, Vec::new());
        for pass in &passes {
            arguments.push(pass[0].athlete.value());
            let places = pass.iter().cycle().take(LIFTS_A_PASS);
            arguments.extend(
                places.flat_map(|it| values![it.exercise, it.least_kg.unwrap_or(f64::MIN)]),
            );
        }
        let rows = (0..passes.len()).map(|at| format!("({})", placeholders(4 + width * at, width)));
        let each = |text: fn(usize) -> String| String::from_iter((0..LIFTS_A_PASS).map(text));
        let sql = format!(
            "WITH lifts (athlete{}) AS (VALUES {})
             SELECT athlete, s.exercise_id, s.weight, s.unit, MAX(s.reps), MAX(s.day), MAX(s.confirmed)
             FROM lifts CROSS JOIN logged_workouts w CROSS JOIN logged_sets s
             WHERE w.business_id = $1 AND w.athlete_id = athlete AND w.started >= $2 AND w.started < $3
             AND s.business_id = $1 AND s.athlete_id = athlete AND s.workout_id = w.id
             AND COALESCE(s.weight, 0) * CASE s.unit WHEN 'lb' THEN {} ELSE 1 END >= CASE s.exercise_id{} END
             AND s.reps > 0 AND s.kind <> 'warmup' AND COALESCE(s.block_type, '') <> 'warmup'
             GROUP BY athlete, s.exercise_id, s.weight, s.unit",
            each(|at| format!(", lift{at}, least{at}")),
            Vec::from_iter(rows).join(", "),
            Unit::Lb.kg(),
            each(|at| format!(" WHEN lift{at} THEN least{at}")),
        );
        type Row = (String, String, Option<f64>, Option<String>, i64, String, Option<i64>);
        let add = |(athlete, id, amount, unit, reps, day, confirmed): Row| {
            let unit = unit.as_deref().map(parse).transpose()?;
            let set = LoggedSet {
                weight: amount.zip(unit).map(|(amount, unit)| Weight::new(amount, unit)),
                reps: u32::try_from(reps).ok(),
                confirmed: confirmed.is_some_and(|it| it != 0),
                ..LoggedSet::new(SetSource::Workout, ExerciseId::new(&id), &id)
            };
            let started = parse::<Date>(&day)?.to_datetime(Time::midnight());
            all.of(athlete).push(LoggedWorkout { sets: vec![set], ..LoggedWorkout::new(started) });
            Ok(())
        };
        let query = self.query(AssertSqlSafe(sql)).bind(days.start).bind(days.end);
        query.bind_all(arguments).for_each(add).await
    }
}
