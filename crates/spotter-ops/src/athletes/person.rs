//! One athlete, ready to be planned for.

use std::sync::Arc;

use jiff::civil::Date;
use spotter_core::athlete::Athlete;
use spotter_core::catalog::Catalog;
use spotter_core::dose::Unit;
use spotter_core::history::{SetDone, usual_unit};
use spotter_core::ids::UserId;
use spotter_core::limit::Days;
use spotter_core::load::Weights;
use spotter_core::select::{Client, Profile, Timeline};
use spotter_core::warning::Warning;

use spotter_store::{Dossier, Wanted};

use crate::{Context, Error, ErrorKind, Result};

/// An athlete who may be planned for.
#[derive(Debug, Clone)]
pub struct Person {
    pub athlete: Athlete,
    /// Under the limits that are in force today, settled against `catalog`.
    pub profile: Profile,
    /// The same on other days.
    pub timeline: Timeline,
    pub catalog: Arc<Catalog>,
    /// Their own, or else the business's. [`Context::person`] reads them.
    pub weights: Option<Weights>,
    /// What was assumed about them. Show these with any result.
    pub warnings: Vec<Warning>,
}

impl Person {
    /// Refuses an athlete who is on hold.
    pub fn new(athlete: Athlete, catalog: Arc<Catalog>, today: Date) -> Result<Self> {
        check_hold(&athlete)?;
        Self::even_on_hold(athlete, catalog, today)
    }

    fn even_on_hold(athlete: Athlete, catalog: Arc<Catalog>, today: Date) -> Result<Self> {
        let profile = athlete.profile(Client::default(), Days::only(today), &catalog)?;
        let warnings = athlete.assumption(&Client::default()).into_iter().collect();
        Ok(Self {
            timeline: Timeline::of(&athlete.limits, &catalog),
            athlete,
            profile,
            catalog,
            weights: None,
            warnings,
        })
    }
}

/// A hold is a failed check, and not bad input.
pub(crate) fn check_hold(athlete: &Athlete) -> Result<()> {
    athlete.check_hold().map_err(|fault| Error::listing(ErrorKind::CheckFailed, fault.into()))
}

impl Context {
    /// What every job for one person starts from. [`Context::athlete`] says whom `id` means.
    pub async fn dossier(&self, id: Option<&UserId>, wanted: Wanted) -> Result<Dossier> {
        let athlete = self.athlete(id).await?;
        Ok(self.read().load_one(athlete, wanted).await?)
    }

    /// `athlete` with their own catalogue, for anything that offers or plans an exercise.
    pub async fn person(&self, athlete: Athlete) -> Result<Person> {
        let catalog = self.catalog_of(&athlete.id).await?;
        let weights = self.read().weights_for(&athlete.id).await?;
        Ok(Person { weights, ..Person::new(athlete, catalog, self.today())? })
    }

    /// The same for showing what they have done. Under a hold, their filter passes nothing.
    pub(crate) async fn person_even_on_hold(&self, athlete: Athlete) -> Result<Person> {
        let catalog = self.catalog_of(&athlete.id).await?;
        Person::even_on_hold(athlete, catalog, self.today())
    }

    /// The unit that the weight of `set` is in.
    pub(crate) async fn unit_for(&self, athlete: &Athlete, set: &SetDone) -> Result<Unit> {
        match set.unit {
            Some(unit) => Ok(unit),
            None => self.unit_of(athlete).await,
        }
    }

    /// The unit that they chose, or else the one that they log in.
    pub async fn unit_of(&self, athlete: &Athlete) -> Result<Unit> {
        if let Some(unit) = athlete.unit {
            return Ok(unit);
        }
        let history = self.read().recalled_history(&athlete.id, self.today(), 0, false).await?;
        Ok(usual_unit(None, history.workouts()))
    }
}
