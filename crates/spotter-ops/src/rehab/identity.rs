//! Making sure whose visit it is, before anything is saved or left unsaved.

use spotter_core::athlete::Athlete;
use spotter_core::care::{Known, Visit};
use spotter_core::ids::UserId;
use spotter_core::rehab::Intake;

use super::chart::Chart;
use crate::athletes::check_hold;
use crate::{Context, Result};

/// A name with more words than this is looked up only as it is written.
const NAME_WORDS: usize = 6;

impl Context {
    /// The athlete whom `patient` is to be saved for, who is not stored yet if they are new.
    pub(super) async fn athlete_for(
        &self,
        id: &UserId,
        is_new: bool,
        patient: &Intake,
    ) -> Result<Athlete> {
        self.check_may_assess()?;
        let stored = self.athlete_or_new(id, is_new).await?;
        let mut athlete = stored.unwrap_or_else(|| Athlete::new(id.clone()));
        let visits = self.read().care_visits(&athlete.id).await?;
        let mut others = self.possibly(patient, true).await?;
        others.retain(|(other, _)| other.id != athlete.id);
        let others: Vec<_> = others.iter().map(known).collect();
        Known { athlete: &athlete, visits: &visits }.check(patient, &others)?;
        // Only now, since a new record under the patient's name would vouch for it.
        if athlete.version == 0 {
            let name = patient.name.as_deref().map(spotter_core::ids::checked);
            athlete.name = name.and_then(Result::ok).map(str::to_owned);
        }
        Ok(athlete)
    }

    /// The chart that a visit of `patient` would be saved to, with the read in the audit log.
    pub(crate) async fn chart_for(
        &self,
        id: &UserId,
        is_new: bool,
        patient: &Intake,
    ) -> Result<Chart> {
        let athlete = self.athlete_for(id, is_new, patient).await?;
        check_hold(&athlete)?;
        if athlete.version > 0 {
            self.audit_read(&athlete.id, "visits").await?;
        }
        self.chart(athlete).await
    }

    /// The stored athletes whose id or name `patient` gives.
    pub(super) async fn athletes_named_by(
        &self,
        patient: &Intake,
        has_red_flag: bool,
    ) -> Result<Vec<Athlete>> {
        // Only a red flag is worth a search of every visit, as a sheet has thousands of rows.
        let is_thorough = has_red_flag && self.check_may_assess().is_ok();
        let mut found = self.possibly(patient, is_thorough).await?;
        found.retain(|each| known(each).is_named_by(patient));
        Ok(found.into_iter().map(|(athlete, _)| athlete).collect())
    }

    /// Whoever `patient` might be by their record or, if `by_visits`, by their visits too.
    async fn possibly(
        &self,
        patient: &Intake,
        by_visits: bool,
    ) -> Result<Vec<(Athlete, Vec<Visit>)>> {
        let mut reader = self.read();
        let name = patient.name.as_deref().and_then(|name| name.parse::<UserId>().ok());
        let mut words: Vec<UserId> = name.iter().flat_map(|it| other_forms(it.as_str())).collect();
        for given in patient.id.iter().chain(&name) {
            words.push(given.clone());
            if by_visits {
                words.extend(reader.patients_called(given.as_str()).await?);
            }
        }
        let mut found = Vec::new();
        for athlete in reader.athletes_called(&words).await? {
            if self.check_reach(&athlete.id).is_ok() {
                let visits =
                    if by_visits { reader.care_visits(&athlete.id).await? } else { vec![] };
                found.push((athlete, visits));
            }
        }
        found.sort_by(|a, b| a.0.id.cmp(&b.0.id));
        Ok(found)
    }
}

fn known((athlete, visits): &(Athlete, Vec<Visit>)) -> Known<'_> {
    Known { athlete, visits }
}

/// Each word of `name`, which may be an id, and the name turned round at each word.
fn other_forms(name: &str) -> Vec<UserId> {
    let words: Vec<&str> = name.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    if words.len() > NAME_WORDS {
        return Vec::new();
    }
    let turned = (1..words.len()).map(|at| [&words[at..], &words[..at]].concat().join(" "));
    words.iter().copied().map(UserId::new).chain(turned.map(UserId::new)).collect()
}
