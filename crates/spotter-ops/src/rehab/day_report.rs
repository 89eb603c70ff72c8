//! What a patient says of one day at home.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use spotter_core::care::{DayReport, Visit};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::history::{BlockType, SetDone, SetId};
use spotter_core::ids::UserId;
use spotter_core::programme::day_done;
use spotter_core::text;

use super::patient_file::PatientFile;
use super::{HomeReply, ShowHome};
use crate::plans::{LogSet, ShowWorksheet};
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// Records a day's pain, effort and morning, and any swelling, fall or red flag. A second report of
/// the day adds to the first. A red flag puts the patient on hold.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReportDay {
    /// May be left out when there is only one.
    pub athlete: Option<UserId>,
    /// May be left out when they are under only one.
    pub protocol: Option<String>,
    /// Today unless given.
    pub date: Option<Date>,
    pub report: DayReport,
    /// Also log each of the day's sets that isn't logged yet, as it is written.
    pub done: bool,
}

impl Operation for ReportDay {
    type Reply = HomeReply;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<HomeReply> {
        let day = day_done(self.date, None, context.today())?;
        let athlete = context.home_chart(self.athlete.as_ref()).await?.athlete;
        let mut file = PatientFile::open(context, &athlete).await?;
        let (protocol, id) = (self.visit_in(&file, day)?.protocol().to_owned(), &athlete.id);
        let mut earlier = file.writer.day_reports(std::slice::from_ref(id), day).await?.take(id);
        let earlier =
            earlier.remove(&protocol).and_then(|mut days| days.remove(&day)).unwrap_or_default();
        let report = self.report.clone().over(&earlier);
        file.writer.save_day_report(id, &protocol, day, &report).await?;
        if !self.report.red_flags.is_empty() {
            file.chart.athlete.limits.put_on_hold(&protocol, context.today(), &context.signature());
        }
        // What a clinician has dealt with can't include what they are only now told.
        let own = file.visits.iter().filter(|it| it.protocol() == protocol);
        let reopened: Vec<Visit> = own
            .filter(|it| report != earlier && it.followed_up >= Some(day))
            .map(|it| Visit { followed_up: day.yesterday().ok(), ..it.clone() })
            .collect();
        let is_on_hold = file.commit(reopened).await?.athlete.is_on_hold();
        let show = || ShowHome { athlete: Some(id.clone()), date: Some(day) };
        if self.done && !is_on_hold {
            log_as_written(context, &show().perform(context).await?, &protocol).await?;
        }
        show().perform(context).await
    }
}

impl ReportDay {
    /// The visit whose plan the report is about, if the report fits that plan.
    fn visit_in<'a>(&self, file: &'a PatientFile, day: Date) -> Result<&'a Visit> {
        let named =
            self.protocol.as_deref().map(|id| file.clinic.protocol(Some(id))).transpose()?;
        let mut plans = Visit::in_force(&file.visits);
        plans.retain(|(visit, _)| named.is_none_or(|protocol| protocol.id == visit.protocol()));
        let (visit, record) = match plans[..] {
            [only] => only,
            [] => {
                return Err(Error::new(
                    ErrorKind::NotFound,
                    Code::NoCarePlan,
                    "they have no signed plan to report on",
                ));
            }
            _ => {
                let ids = text::list(plans.iter().map(|(visit, _)| visit.protocol()), "or");
                return Err(Fault::new(Code::MissingField, format!("missing; give {ids}"))
                    .at("protocol")
                    .into());
            }
        };
        self.report.check(&record.report).map_err(|faults| faults.at("report"))?;
        let since = visit.first_day(&file.clinic.zone);
        if day < since {
            return Err(Fault::new(Code::OutOfRange, format!("their plan began on {since}"))
                .at("date")
                .into());
        }
        Ok(visit)
    }
}

/// Each set's id follows from its place, so that a second call adds nothing.
async fn log_as_written(context: &Context, home: &HomeReply, protocol: &str) -> Result<()> {
    let HomeReply { athlete, workout_id, plans, .. } = home;
    let own = plans.iter().filter(|it| it.protocol == protocol).flat_map(|it| &it.home.exercises);
    let own: Vec<_> = own.map(|work| &work.exercise_id).collect();
    if own.is_empty() {
        return Ok(());
    }
    let show = ShowWorksheet {
        athlete: Some(athlete.clone()),
        workout_id: workout_id.clone(),
        language: Default::default(),
    };
    let mut sets = Vec::new();
    for card in
        show.perform(context).await?.sheet.cards().filter(|card| own.contains(&&card.exercise_id))
    {
        for (at, line) in card.sets.iter().enumerate().filter(|(_, line)| line.done.is_none()) {
            let digest = Sha256::digest(format!("{workout_id} {} {at}", card.exercise_id));
            sets.extend(line.target.as_ref().map(|target| LogSet {
                athlete: athlete.clone(),
                workout_id: workout_id.clone(),
                set_id: SetId(digest[..6].iter().fold(1, |id, &byte| id << 8 | u64::from(byte))),
                exercise_id: card.exercise_id.clone(),
                set: SetDone::as_written(target),
                kind: None,
                block_type: Some(BlockType::Main),
                superset: None,
                date: None,
            }));
        }
    }
    for set in sets {
        set.perform(context).await?;
    }
    Ok(())
}
