//! One athlete's history, with all that is needed to judge it.

use std::sync::Arc;

use jiff::civil::Date;
use spotter_core::athlete::Athlete;
use spotter_core::attention::deload_weeks;
use spotter_core::catalog::Catalog;
use spotter_core::history::{History, Length, Review, between, usual_unit};
use spotter_core::programme::Programme;
use spotter_store::{Dossier, ProgrammeRow, Wanted};

use crate::{Context, Result};

/// What a [`Past`] is made from. The programmes say which weeks were deloads.
pub(crate) const REVIEWED: Wanted = Wanted { programmes: true, ..Wanted::HISTORY };

pub(crate) struct Past {
    pub athlete: Athlete,
    pub catalog: Arc<Catalog>,
    pub history: History,
    deloads: Vec<Date>,
}

impl Past {
    pub async fn of(context: &Context, dossier: Dossier) -> Result<Self> {
        let Dossier { athlete, history, programmes, .. } = dossier;
        let catalog = context.catalog_of(&athlete.id).await?;
        Ok(Self { athlete, catalog, history, deloads: deloads_of(programmes)? })
    }

    pub fn review(&self, today: Date) -> Review<'_> {
        let Self { athlete, catalog, deloads, .. } = self;
        let history = between(self.history.workouts(), Date::MIN, today);
        let unit = usual_unit(athlete.unit, history);
        let length = Length::of_the_road(athlete.distance_unit, unit);
        Review { history, catalog, today, deloads, unit, length }
    }
}

/// The first day of each week in which one of `programmes` planned a deload.
pub(crate) fn deloads_of(programmes: Vec<ProgrammeRow>) -> Result<Vec<Date>> {
    let mut weeks = Vec::new();
    for row in programmes {
        weeks
            .extend(deload_weeks(&Programme::load(row.description)?.bent(row.bends), row.ended_on));
    }
    Ok(weeks)
}
