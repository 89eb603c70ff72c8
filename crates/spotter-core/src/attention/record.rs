//! A main lift's best set ever, while that is news.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;

use super::{Concern, ConcernKind, Recent, day};
use crate::catalog::{Ix, Loading};
use crate::dose::Weight;
use crate::history::{SAME_KG, Slips};
use crate::text;

/// A record is news for this long.
const NEWS_DAYS: i32 = 7;
/// Of several records, this many are named.
const MOST_NAMED: usize = 2;

#[derive(Clone, Copy)]
struct Best {
    date: Date,
    /// Help is negative, so more is always harder.
    load: Option<Weight>,
    reps: u32,
    /// The lift was done on an earlier day too.
    has_rival: bool,
}

impl Best {
    fn in_words(self) -> String {
        let reps = self.reps;
        match self.load.filter(|load| load.amount != 0.0) {
            Some(help) if help.amount < 0.0 => {
                format!("{reps} with {} of help", Weight { amount: -help.amount, ..help })
            }
            Some(load) => format!("{load} × {reps}"),
            None => text::counted(reps as usize, "rep"),
        }
    }

    /// Heavier, or as heavy for more reps.
    fn beats(self, other: Self) -> bool {
        let gain = self.load.map_or(0.0, Weight::kg) - other.load.map_or(0.0, Weight::kg);
        gain > SAME_KG || (gain > -SAME_KG && self.reps > other.reps)
    }
}

impl Recent<'_> {
    /// The lifts, by canonical exercise, for which only an older set could stand against a record.
    /// Each comes with the least weight in kg that such a set has, unless any set could matter.
    pub fn possible_records(&self) -> impl Iterator<Item = (Ix, Option<f64>)> {
        new_bests(self).map(|(ix, best)| {
            let kg = best.load.map(Weight::kg).filter(|&kg| kg > SAME_KG && best.has_rival);
            (ix, kg.map(|kg| kg - SAME_KG))
        })
    }
}

/// All of them in one line, the heaviest first.
pub(super) fn records(recent: &Recent) -> Option<Concern> {
    let is_news = |best: &Best| best.has_rival && Some(best.date) >= recent.records_from;
    let mut all: Vec<_> = new_bests(recent).filter(|(_, best)| is_news(best)).collect();
    let kg = |best: &Best| best.load.map_or(0.0, Weight::kg);
    all.sort_by(|a, b| kg(&b.1).total_cmp(&kg(&a.1)));
    let date = all.iter().map(|(_, best)| best.date).max()?;
    if let [(ix, best)] = all[..] {
        let exercise = &recent.catalog[ix];
        let message =
            format!("A record in {}: {}, on {}", exercise.name, best.in_words(), day(date));
        return Some(Concern::new(ConcernKind::Record, date, message).about(&exercise.id));
    }
    let named =
        |&(ix, best): &(Ix, Best)| format!("{} ({})", recent.catalog[ix].name, best.in_words());
    let more = (all.len() > MOST_NAMED).then(|| format!("{} more", all.len() - MOST_NAMED));
    let lifts = text::list(all.iter().take(MOST_NAMED).map(named).chain(more), "and");
    Some(Concern::new(ConcernKind::Record, date, format!("Records in {lifts}")))
}

fn new_bests(recent: &Recent) -> impl Iterator<Item = (Ix, Best)> + use<> {
    let catalog = recent.catalog;
    let workouts = || recent.earlier_bests.iter().chain(recent.history.workouts());
    let (slips, mut bests) = (Slips::among(workouts(), catalog), BTreeMap::<Ix, Best>::new());
    for workout in workouts() {
        for sets in workout.runs() {
            let lift = sets[0].canonical(catalog).filter(|&ix| catalog[ix].is_main_lift());
            let Some(ix) = lift else { continue };
            let (loading, date) = (catalog[ix].loading, workout.date());
            for set in sets.iter().filter(|set| slips.believes(set)) {
                let Some(reps) = set.reps.filter(|&reps| reps > 0) else { continue };
                // Where the weight was left out, the set says nothing of it.
                let needs_weight =
                    !matches!(loading, Loading::None | Loading::Band | Loading::BodyWeight);
                if needs_weight && set.weight.is_none() {
                    continue;
                }
                let new = Best { date, load: set.load(loading), reps, has_rival: false };
                let held = bests.entry(ix).or_insert(new);
                if new.beats(*held) {
                    *held = Best { has_rival: held.has_rival || held.date < date, ..new };
                }
            }
        }
    }
    let since = recent.today.saturating_sub(NEWS_DAYS.days());
    bests.into_iter().filter(move |(_, best)| best.date > since)
}
