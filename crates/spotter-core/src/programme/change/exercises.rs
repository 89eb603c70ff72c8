//! Changes to the kit that sessions are made from, and swaps of one exercise for another.

use jiff::civil::Date;

use super::{Kit, Rework, Swap, invalid, no_session_to_come};
use crate::catalog::Ix;
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::history::BlockType;
use crate::limit::Days;
use crate::load::Weights;
use crate::programme::strict::{StrictIds, check_kit, has_the_words};
use crate::programme::{Session, Swapped, Trip};
use crate::text;

impl Rework<'_> {
    pub(super) fn travel(&mut self, kit: &Kit) -> Result<(), Faults> {
        let (_, days) = self.days(kit.from, kit.until)?;
        let catalog = self.trainee.catalog;
        check_kit(&kit.available, catalog).map_err(|faults| faults.at("available"))?;
        let unit = Some(self.now.programme.fits(self.trainee).unit());
        let weights = kit.weights.clone().map(|it| Weights { unit: it.unit.or(unit), ..it });
        if let Some(weights) = &weights {
            weights.check(catalog).map_err(|faults| faults.at("weights"))?;
        }
        if self.sessions_in(days).next().is_none() {
            return Err(no_session_to_come().into());
        }
        let trips = &mut self.now.programme.bends.trips;
        trips.retain(|earlier| !days.includes(earlier.days));
        trips.push(Trip { days, available: kit.available.clone(), weights });
        Ok(())
    }

    pub(super) fn swap(&mut self, swap: &Swap) -> Result<(), Fault> {
        let (first, days) = self.days(swap.from, swap.until)?;
        let by = self.exercise(&swap.by).map_err(|fault| fault.at("in"))?;
        let id = |ix: Ix| self.trainee.catalog[ix].id.clone();
        let is_made = |out| {
            let mut swaps = self.now.programme.bends.swaps.iter();
            swaps.any(|it| it.days.includes(days) && (&it.out, &it.by) == (&id(out), &id(by)))
        };
        let out = match self.planned(&swap.out, days) {
            Err(_) if self.exercise(&swap.out).is_ok_and(is_made) => return Ok(()),
            found => found.map_err(|fault| fault.at("out"))?,
        };
        let (name, changing) = (&self.trainee.catalog[by].name, self.sessions_in(days));
        let changing: Vec<_> = changing.filter(|it| self.has(it, out)).collect();
        if let Some(both) = changing.iter().find(|it| self.has(it, by)) {
            return Err(invalid(format!("{} has {name} already", both.workout.date)).at("in"));
        }
        let swapped = Swapped { days, out: id(out), by: id(by) };
        self.admit(by, changing.first().map_or(first, |it| it.workout.date))
            .map_err(|fault| fault.at("in"))?;
        self.now.programme.bends.swaps.push(swapped);
        Ok(())
    }

    /// Refuses an exercise that they can't do on `day`, and warns of one above their level.
    pub(super) fn admit(&mut self, ix: Ix, day: Date) -> Result<(), Fault> {
        let trainee = self.now.programme.fits_on(self.trainee, day);
        let exercise = &trainee.catalog[ix];
        StrictIds::new(trainee).permitted(&exercise.id)?;
        if let Some(kind) = trainee.lacks(ix) {
            let message =
                format!("{} needs {}, which they lack on {day}", exercise.name, kind.label());
            let others = trainee.substitutes(ix).into_iter().take(3);
            let ids = others.map(|ix| trainee.catalog[ix].id.as_str());
            return Err(Fault::new(Code::MissingEquipment, message).suggesting(ids));
        }
        let doubts: Vec<_> = trainee.doubts(ix).collect();
        self.now.warnings.extend(doubts);
        Ok(())
    }

    pub(super) fn has(&self, session: &Session, ix: Ix) -> bool {
        session.workout.exercises().any(|(_, it)| it.exercise_id == self.trainee.catalog[ix].id)
    }

    /// The exercise of the sessions on `days` that `name` stands for. Among those few, a word such
    /// as `row` is enough if only one has it.
    pub(super) fn planned(&self, name: &str, days: Days) -> Result<Ix, Fault> {
        let catalog = self.trainee.catalog;
        let entries = self.sessions_in(days).flat_map(|it| it.workout.exercises());
        let mut all: Vec<_> = entries
            .filter_map(|(kind, it)| Some((catalog.by_id(it.exercise_id.as_str())?, kind)))
            .collect();
        all.sort_by_key(|&(ix, kind)| (ix, kind == BlockType::Warmup));
        all.dedup_by_key(|(ix, _)| *ix);
        let meant = self.exercise(name);
        if let Some(ix) = meant.as_ref().ok().filter(|&ix| all.iter().any(|(it, _)| it == ix)) {
            return Ok(*ix);
        }
        let planned = all.iter().map(|&(ix, _)| ix);
        let mut like: Vec<Ix> =
            planned.clone().filter(|&ix| has_the_words(&catalog[ix], name)).collect();
        match (&like[..], &meant) {
            (&[only], _) if catalog.by_id(name).is_none() => return Ok(only),
            ([], &Ok(meant)) => {
                let pattern = catalog[meant].movement_pattern;
                like.extend(planned.filter(|&ix| catalog[ix].movement_pattern == pattern));
            }
            _ => {}
        }
        let message = format!("{} is no one exercise of those sessions", text::quoted(name));
        let ids = like.iter().take(4).map(|&ix| catalog[ix].id.as_str());
        Err(Fault::new(Code::NotPlanned, message).suggesting(ids))
    }
}
