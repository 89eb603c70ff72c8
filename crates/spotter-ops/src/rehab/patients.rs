//! Who the clinic is seeing.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::ids::UserId;

use super::access::CLINICIANS;
use crate::{Context, Operation, Result, Role};

const LISTED: usize = 60;

/// Lists up to 60 patients: those with a questionnaire under way, then the most lately seen.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListPatients {}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PatientList {
    pub patients: Vec<ListedPatient>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ListedPatient {
    pub athlete: UserId,
    pub name: String,
    pub visits: i64,
    pub last_visit: Option<Date>,
    pub has_draft: bool,
    pub is_on_hold: bool,
}

impl Operation for ListPatients {
    type Reply = PatientList;
    const ROLES: &'static [Role] = CLINICIANS;

    async fn perform(self, context: &Context) -> Result<PatientList> {
        let mut reader = context.read();
        let rows = reader.knee_patients(LISTED).await?;
        let ids: Vec<_> = rows.iter().map(|(id, ..)| UserId::new(id)).collect();
        let athletes = reader.athletes_called(&ids).await?;
        let patients = rows.into_iter().filter_map(|(id, drafts, visits, last_day)| {
            let athlete = athletes.iter().find(|athlete| athlete.id.as_str() == id)?;
            Some(ListedPatient {
                athlete: athlete.id.clone(),
                name: athlete.distinct_name(),
                visits,
                last_visit: last_day.parse().ok(),
                has_draft: drafts > 0,
                is_on_hold: athlete.is_on_hold(),
            })
        });
        Ok(PatientList { patients: patients.collect() })
    }
}
