//! `spotter exercises search`.

use clap::Args;
use spotter_core::catalog::{Equipment, Level};
use spotter_core::vocab::{Set, Vocabulary};
use spotter_ops::Result;
use spotter_ops::lookup::{SearchExercises, SearchResults};

use crate::cli::{Session, Verdict, output};

#[derive(Args)]
pub struct Search {
    /// A name, part of one, a muscle or a movement; leave it out to list by the filters alone
    query: Vec<String>,
    /// The most results to show [default: 10]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Only these movement patterns, such as squat or horizontal_pull
    #[arg(long, value_delimiter = ',')]
    pattern: Vec<String>,
    /// Only exercises that work one of these muscles
    #[arg(long, value_delimiter = ',')]
    muscle: Vec<String>,
    /// Only exercises that use one of these; bodyweight stands for no equipment
    #[arg(long, value_delimiter = ',')]
    equipment: Vec<Equipment>,
    /// Only exercises up to this level: very_low, low, moderate or high
    #[arg(long)]
    level: Option<Level>,
}

impl Search {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        let request = SearchExercises {
            query: self.query.join(" "),
            limit: self.limit,
            patterns: Set::parse(&self.pattern)?,
            muscles: Set::parse(&self.muscle)?,
            equipment: self.equipment,
            level: self.level,
        };
        session.show(&session.context.run(request).await?, render)
    }
}

fn render(found: &SearchResults) -> String {
    if found.results.is_empty() {
        return "No exercise fits.".to_owned();
    }
    let mut table = output::table(&["Exercise", "Id", "Pattern", "Muscle", "Equipment"]);
    for result in &found.results {
        let equipment: Vec<String> = result.equipment.iter().map(Equipment::label).collect();
        table.add_row([
            result.exercise.name.clone(),
            result.exercise.id.to_string(),
            result.movement_pattern.map(Vocabulary::label).unwrap_or_default(),
            result.primary_muscle.map(Vocabulary::label).unwrap_or_default(),
            equipment.join(", "),
        ]);
    }
    table.trim_fmt()
}
