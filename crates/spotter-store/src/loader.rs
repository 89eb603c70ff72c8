//! The one loader: the limits, history and planned work of several people.
//!
//! However athletes are found, by id, by name or on a roster, they come with their limits. The
//! loader adds the rest that a job wants, in one query for each part whatever their number.

use jiff::civil::Date;
use spotter_core::athlete::Athlete;
use spotter_core::history::History;
use spotter_core::ids::UserId;

use crate::{PlannedRow, ProgrammeRow, Reader, Result};

/// What a job needs beside the athletes and their limits.
#[derive(Debug, Clone, Copy, Default)]
pub struct Wanted {
    pub history: bool,
    /// The first day of the history. With none it is whole.
    pub since: Option<Date>,
    pub programmes: bool,
    /// Leaves out the programmes that were over before this day.
    pub programmes_since: Option<Date>,
    pub planned: bool,
    /// The first and last day of the planned workouts. With none they are all read.
    pub planned_days: Option<(Date, Date)>,
}

impl Wanted {
    pub const HISTORY: Self = Self {
        history: true,
        since: None,
        programmes: false,
        programmes_since: None,
        planned: false,
        planned_days: None,
    };
    pub const ALL: Self = Self { programmes: true, planned: true, ..Self::HISTORY };
}

/// What is stored about one person's training. A part that wasn't wanted is empty.
#[derive(Debug)]
pub struct Dossier {
    pub athlete: Athlete,
    pub history: History,
    /// Oldest first.
    pub programmes: Vec<ProgrammeRow>,
    pub planned: Vec<PlannedRow>,
}

impl Reader {
    /// A dossier for each of `athletes`, in their order.
    pub async fn load(&mut self, athletes: Vec<Athlete>, wanted: Wanted) -> Result<Vec<Dossier>> {
        let ids: Vec<UserId> = athletes.iter().map(|athlete| athlete.id.clone()).collect();
        let whose = |is_wanted: bool| if is_wanted { &ids[..] } else { &[] };
        let mut histories = self.histories(whose(wanted.history), wanted.since).await?;
        let mut programmes =
            self.programmes(whose(wanted.programmes), wanted.programmes_since).await?;
        let mut planned = self.planned_workouts(whose(wanted.planned), wanted.planned_days).await?;
        let dossier = |athlete: Athlete| Dossier {
            history: histories.take(&athlete.id),
            programmes: programmes.take(&athlete.id),
            planned: planned.take(&athlete.id),
            athlete,
        };
        Ok(athletes.into_iter().map(dossier).collect())
    }

    /// The same for one.
    pub async fn load_one(&mut self, athlete: Athlete, wanted: Wanted) -> Result<Dossier> {
        Ok(self.load(vec![athlete], wanted).await?.remove(0))
    }
}
