//! `spotter goals`.

use clap::{Args, Subcommand};
use jiff::civil::Date;
use spotter_core::dose::Unit;
use spotter_core::progress::{GoalId, GoalProgress};
use spotter_ops::Result;
use spotter_ops::goals::{ChangeGoal, DeleteGoal, Goals, ListGoals, SetGoal};

use super::plans::Whose;
use super::{Session, Verdict};

#[derive(Subcommand)]
pub enum Command {
    /// Set a goal: a weight, reps, a distance or a time, by a day
    Add {
        /// An id or a loose name
        exercise: String,
        #[command(flatten)]
        whose: Whose,
        #[arg(long, value_name = "YYYY-MM-DD")]
        by: Date,
        #[command(flatten)]
        aim: Aim,
    },
    /// Change a goal's day, aim or exercise; what is left out stays
    Change {
        /// The goal's id, from `goals list`
        id: GoalId,
        #[command(flatten)]
        whose: Whose,
        /// An id or a loose name
        #[arg(long)]
        exercise: Option<String>,
        #[arg(long, value_name = "YYYY-MM-DD")]
        by: Option<Date>,
        #[command(flatten)]
        aim: Aim,
    },
    /// List goals, each with where it stands and the pace that it needs
    List {
        #[command(flatten)]
        whose: Whose,
    },
    /// Delete a goal
    Delete {
        /// The goal's id, from `goals list`
        id: GoalId,
        #[command(flatten)]
        whose: Whose,
    },
}

#[derive(Args)]
pub struct Aim {
    /// For --reps, or for one
    #[arg(long)]
    weight: Option<f64>,
    /// kg or lb [default: the goal's, or the athlete's]
    #[arg(long)]
    unit: Option<Unit>,
    #[arg(long)]
    reps: Option<u32>,
    #[arg(long, value_name = "METRES")]
    distance_m: Option<f64>,
    /// With a distance, the time to beat. Alone, the time to last
    #[arg(long)]
    seconds: Option<f64>,
}

impl Command {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        let context = &session.context;
        match self {
            Self::Add { exercise, whose, by, aim } => {
                let (athlete, Aim { weight, unit, reps, distance_m, seconds }) =
                    (whose.athlete, aim);
                let request =
                    SetGoal { athlete, exercise, by, weight, unit, reps, distance_m, seconds };
                session.show(&context.run(request).await?, goal)
            }
            Self::Change { id: goal_id, whose, exercise, by, aim } => {
                let (athlete, Aim { weight, unit, reps, distance_m, seconds }) =
                    (whose.athlete, aim);
                let request = ChangeGoal {
                    athlete,
                    goal_id,
                    exercise,
                    by,
                    weight,
                    unit,
                    reps,
                    distance_m,
                    seconds,
                };
                session.show(&context.run(request).await?, goal)
            }
            Self::List { whose } => {
                session.show(&context.run(ListGoals { athlete: whose.athlete }).await?, list)
            }
            Self::Delete { id, whose } => {
                let gone = context.run(DeleteGoal { athlete: whose.athlete, goal_id: id }).await?;
                session.show(&gone, |gone| format!("Deleted the goal {}.", gone.id))
            }
        }
    }
}

fn goal(it: &GoalProgress) -> String {
    format!("{} by {}  {}\n  {}. {}", it.goal, it.by, it.id, it.status.in_words(), it.in_words())
}

fn list(Goals { athlete, goals }: &Goals) -> String {
    match goals.as_slice() {
        [] => format!("No goals for {athlete}."),
        goals => goals.iter().map(goal).collect::<Vec<_>>().join("\n"),
    }
}
