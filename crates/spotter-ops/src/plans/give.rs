//! Giving one programme to many people.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use spotter_core::caps::Cap;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::ids::{self, UserId};
use spotter_core::programme::{Description, Programme};
use spotter_core::warning::Warning;

use super::Created;
use super::amend::Amendment;
use super::create::{fingerprint, key_taken};
use super::diary::Diary;
use super::proposal::Verified;
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

const ATHLETES: Cap = Cap::new(200, "athletes given a programme in one call");

/// Gives one programme to several athletes, all or none. Each has their own limits and loads.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GiveProgramme {
    #[schemars(length(min = 1, max = 200))]
    pub athletes: Vec<UserId>,
    pub programme: Description,
    /// A repeat of a call with the same key stores nothing twice.
    pub idempotency_key: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Given {
    /// One for each athlete, in the order asked.
    pub given: Vec<Created>,
    /// About the programme. Those about one athlete are in `given`.
    pub warnings: Vec<Warning>,
}

impl Operation for GiveProgramme {
    type Reply = Given;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<Given> {
        let key = self.idempotency_key.as_deref();
        key.map(ids::checked).transpose().map_err(|fault| fault.at("idempotency_key"))?;
        let athletes = self.identify(context).await?;
        // Loaded for nobody, so that a load with no unit can't be kilos to one and pounds to another.
        let shared = Programme::load(self.programme.clone()).map_err(|it| it.at("programme"))?;
        let fingerprint = fingerprint(&json!({"programme": self.programme}));

        let give = |diary: &Diary| self.give_to(diary);
        let (mut writer, amendments) = context.amend_each(&athletes, give).await?;
        let mut given = Vec::new();
        for (athlete, (amendment, created)) in athletes.iter().zip(amendments) {
            if let Some(key) = key {
                match writer.receipt(athlete, key).await? {
                    Some((earlier, _)) if earlier != fingerprint => return Err(key_taken()),
                    Some((_, receipt)) => {
                        given.push(Created::replay(receipt));
                        continue;
                    }
                    None => {
                        writer.save_receipt(athlete, key, &fingerprint, &created.receipt()).await?
                    }
                }
            }
            amendment.save(context, &mut writer, athlete).await?;
            given.push(created);
        }
        writer.commit().await?;
        let warnings = same_loads(shared.description()).filter(|_| athletes.len() > 1);
        Ok(Given { given, warnings: warnings.into_iter().collect() })
    }
}

impl GiveProgramme {
    pub const MOST_ATHLETES: usize = ATHLETES.most;

    /// Each athlete's id on record, once.
    async fn identify(&self, context: &Context) -> Result<Vec<UserId>> {
        ATHLETES.check(self.athletes.len()).map_err(|fault| fault.at("athletes"))?;
        if self.athletes.is_empty() {
            return Err(Fault::new(Code::MissingField, "choose at least one")
                .at("athletes")
                .into());
        }
        let (mut found, mut unknown, mut holds) =
            (Vec::new(), Faults::default(), Faults::default());
        for (at, id) in self.athletes.iter().enumerate() {
            let place = |fault: Fault| fault.at(format!("athletes[{at}]"));
            match context.athlete(Some(id)).await {
                Ok(athlete) if found.contains(&athlete.id) => {}
                Ok(athlete) => {
                    holds.keep(athlete.check_hold().map_err(place));
                    found.push(athlete.id);
                }
                Err(error) if error.kind == ErrorKind::NotFound => {
                    unknown.0.extend(error.details.into_iter().map(place));
                }
                Err(error) => return Err(error),
            }
        }
        unknown.or(()).map_err(|faults| Error::listing(ErrorKind::NotFound, faults))?;
        holds.or(found).map_err(|faults| Error::listing(ErrorKind::CheckFailed, faults))
    }

    /// Somebody who is on this very programme already keeps the one that they have.
    fn give_to(&self, diary: &Diary) -> Result<(Amendment, Created)> {
        let verified = Programme::verify_shared(self.programme.clone(), diary.trainee());
        let (programme, doubts) = verified.map_err(|faults| faults.at("programme"))?;
        let athlete = &diary.person.athlete.id;
        // A description with no unit is stored with the athlete's, which may have changed since.
        let is_it = |other: &Description| {
            let unit = self.programme.unit.or(other.unit);
            *other == Description { unit, ..programme.description().clone() }
        };
        let mut running = diary.programmes.iter().filter(|it| !it.has_stopped(diary.today));
        let (amendment, mut created) = match running.find(|it| is_it(it.programme.description())) {
            Some(same) => (
                Amendment::default(),
                Created {
                    athlete: athlete.clone(),
                    workouts: Vec::new(),
                    programme: Some(same.summary(diary.today)),
                    replayed: true,
                    warnings: doubts,
                },
            ),
            None => Verified::Programme(Box::new(programme)).add_to(diary, doubts)?,
        };
        created.warnings = created.warnings.into_iter().map(|it| it.about(athlete)).collect();
        Ok((amendment, created))
    }
}

fn same_loads(description: &Description) -> Option<Warning> {
    let message = "everybody starts from the same maxes and loads; \
                   leave them out, and each starts from their own logs";
    description.states_loads().then(|| Warning::new(Code::SharedLoads, message))
}
