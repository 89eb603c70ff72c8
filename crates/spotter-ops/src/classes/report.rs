//! Who comes, and what coaches keep swapping out.

use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::ids::{ExerciseId, UserId};

use crate::{Context, Operation, Result, Role};

const USUAL_DAYS: i32 = 90;
const LISTED: usize = 20;

/// Reads the attendance of finished classes, and the exercises most often swapped out.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShowClassReport {
    /// 90 days ago, unless given.
    pub since: Option<Date>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ClassReport {
    pub since: Date,
    /// Each day that had a finished class, oldest first.
    pub days: Vec<DayAttendance>,
    /// The 20 who came most.
    pub regulars: Vec<Regular>,
    /// The 20 swapped out most.
    pub most_swapped: Vec<Swapped>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct DayAttendance {
    pub date: Date,
    pub classes: i64,
    pub visits: i64,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Regular {
    pub id: UserId,
    pub name: String,
    pub visits: i64,
    pub last: Date,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Swapped {
    pub id: ExerciseId,
    pub name: String,
    pub swaps: i64,
}

impl Operation for ShowClassReport {
    type Reply = ClassReport;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<ClassReport> {
        let since = self.since.unwrap_or_else(|| context.today().saturating_sub(USUAL_DAYS.days()));
        let (mut reader, catalog) = (context.read(), context.catalog().await?);
        let regulars = reader.regulars(since, LISTED).await?;
        let ids: Vec<UserId> = regulars.iter().map(|(id, ..)| id.clone()).collect();
        let athletes = reader.athletes_called(&ids).await?;
        let regular = |(id, visits, last): (UserId, i64, Date)| {
            let name = athletes.iter().find(|athlete| athlete.id == id)?.distinct_name();
            Some(Regular { id, name, visits, last })
        };
        let swapped = |(id, swaps): (String, i64)| {
            let name = catalog.get(&id).map_or(&id, |exercise| &exercise.name).clone();
            Swapped { id: ExerciseId::new(id), name, swaps }
        };
        let day = |(date, classes, visits)| DayAttendance { date, classes, visits };
        Ok(ClassReport {
            since,
            days: reader.attendance_by_day(since).await?.into_iter().map(day).collect(),
            regulars: regulars.into_iter().filter_map(regular).collect(),
            most_swapped: reader
                .most_swapped(since, LISTED)
                .await?
                .into_iter()
                .map(swapped)
                .collect(),
        })
    }
}
