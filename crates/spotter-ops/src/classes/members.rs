//! From a roster to the people whom the rules see.

use std::sync::Arc;

use spotter_core::catalog::Catalog;
use spotter_core::code::Code;
use spotter_core::fault::Faults;
use spotter_core::group::{Class, Size};
use spotter_core::limit::Days;
use spotter_core::select::{Client, Profile};
use spotter_core::session::Place;
use spotter_store::Depth;

use super::LoadedClass;
use crate::athletes::roster_warnings;
use crate::group::{Backgrounds, Stopwatch};
use crate::{Context, Error, ErrorKind, Result};

/// Athletes' ids, each with the id of an exercise that they dislike.
pub(super) type Dislikes = [(String, String)];

impl LoadedClass {
    /// The days whose limits the class is held to.
    pub fn days(&self) -> Days {
        Days::due(self.session.date, self.today)
    }

    /// The person in `place`, on this class's day. None for somebody on hold.
    pub fn profile(
        &self,
        Place { athlete, check_in, .. }: &Place,
        dislikes: &Dislikes,
        catalog: &Catalog,
    ) -> Option<Result<Profile, Faults>> {
        athlete.check_hold().ok()?;
        let today = check_in.as_ref().map(|said| said.as_client(catalog)).unwrap_or_default();
        let disliked = dislikes.iter().filter(|(who, exercise)| {
            who == athlete.id.as_str() && catalog.by_id(exercise).is_some()
        });
        // A dislike is no limit. It costs what a recent exercise does, and so loses ties.
        let recent = disliked.map(|(_, exercise)| exercise.clone()).collect();
        let profile = athlete.profile(Client { recent, ..today }, self.days(), catalog);
        let declined = check_in.iter().flat_map(|said| said.declined(catalog));
        Some(profile.map(|profile| profile.declining(declined, catalog)))
    }

    pub async fn backgrounds(
        &self,
        context: &Context,
        catalog: &Arc<Catalog>,
        depth: Depth,
    ) -> Result<Backgrounds> {
        let athletes: Vec<_> = self.roster.iter().map(|place| &place.athlete).collect();
        Backgrounds::read(
            context,
            &athletes,
            (self.session.date, Some(&self.session.id)),
            catalog,
            depth,
        )
        .await
    }

    /// Everyone on the roster, filtered and scored. Anyone on hold is left out, with a warning.
    pub fn class(
        &self,
        dislikes: &Dislikes,
        backgrounds: &Backgrounds,
        catalog: &Arc<Catalog>,
    ) -> Result<(Class, Stopwatch)> {
        let mut watch = Stopwatch::start();
        let (mut faults, mut profiles, mut notes) = (Faults::default(), Vec::new(), Vec::new());
        for place in &self.roster {
            notes.extend(roster_warnings(&place.athlete, &Client::default()));
            profiles.extend(self.profile(place, dislikes, catalog).and_then(|it| faults.keep(it)));
        }
        let (template, room) = (self.session.template.clone(), self.session.equipment.as_ref());
        Size::new(profiles.len(), &template, catalog).check()?;
        let reached = |stage| watch.reached(stage);
        let mut class = Class::of(
            template,
            room,
            &self.session.usage,
            faults.or(profiles)?,
            catalog.clone(),
            reached,
        );
        class.members.iter_mut().for_each(|member| member.on_record = Some(true));
        backgrounds.give_to(&mut class, dislikes);
        class.notes.splice(..0, notes);
        Ok((class, watch))
    }

    /// Refuses a class that has nobody to plan for.
    pub fn check_anybody_can_train(&self) -> Result<()> {
        if self.roster.is_empty() {
            return Err(super::refusal(Code::NoClients, "nobody is in this class yet"));
        }
        let holds = self.roster.iter().map(|place| place.athlete.check_hold().err());
        match holds.collect::<Option<Vec<_>>>() {
            Some(holds) => Err(Error::listing(ErrorKind::CheckFailed, Faults(holds))),
            None => Ok(()),
        }
    }
}
