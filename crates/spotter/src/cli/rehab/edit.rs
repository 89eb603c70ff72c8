//! The `spotter rehab` commands that change, correct or end a saved visit.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde::Deserialize;
use spotter_core::care::{Dosing, PlanChange};
use spotter_core::limit::Side;
use spotter_formats::{Source, json};
use spotter_ops::Result;
use spotter_ops::rehab::{AmendVisit, ChangePlan, Discharge, VoidVisit};

use super::patients::blame;
use super::render;
use super::visits::{self, Which, Who};
use crate::cli::{Session, Verdict};

#[derive(Subcommand)]
pub enum Command {
    /// Add, remove or dose an exercise of a saved plan; exit 1 if the review rejects it
    Change(Box<Change>),
    /// Replace a saved visit's answers with corrected ones
    Amend {
        /// The whole patient as JSON
        #[arg(value_name = "PATIENT")]
        file: PathBuf,
        #[command(flatten)]
        which: Which,
        #[arg(long)]
        reason: String,
    },
    /// Mark a visit as saved in error; its plan and limits no longer count
    Void {
        #[command(flatten)]
        who: Who,
        #[arg(long, value_name = "N")]
        visit: u32,
        #[arg(long)]
        reason: String,
    },
    /// End a patient's plan
    Discharge {
        #[command(flatten)]
        which: Which,
        #[arg(long)]
        reason: String,
        /// Also lift the limits that its protocol set on their training
        #[arg(long)]
        lift_limits: bool,
    },
}

#[derive(Args)]
pub struct Change {
    /// Several changes as JSON, {"changes": [...]}, which are made all or none
    #[arg(conflicts_with_all = ["add", "remove", "dose", "sets", "reps", "hold_seconds", "load_kg", "side", "days_per_week", "cue", "most", "overrule"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    which: Which,
    /// Any exercise of the catalogue; with --remove, it takes that one's place
    #[arg(long, value_name = "EXERCISE")]
    add: Option<String>,
    #[arg(long, value_name = "EXERCISE")]
    remove: Option<String>,
    /// The exercise that the flags below are for, if it isn't the one added
    #[arg(long, value_name = "EXERCISE")]
    dose: Option<String>,
    #[arg(long, value_name = "N")]
    sets: Option<u32>,
    #[arg(long, value_name = "N")]
    reps: Option<u32>,
    #[arg(long, value_name = "N")]
    hold_seconds: Option<u32>,
    /// 0 for none
    #[arg(long, value_name = "KG")]
    load_kg: Option<f64>,
    /// left, right or both
    #[arg(long)]
    side: Option<Side>,
    #[arg(long, value_name = "N")]
    days_per_week: Option<u8>,
    /// For the patient
    #[arg(long)]
    cue: Option<String>,
    /// The most reps, or seconds, that the home programme may ask for
    #[arg(long, value_name = "N")]
    most: Option<u32>,
    /// Why the exercise is to be added though the review rejects it
    #[arg(long, value_name = "REASON")]
    overrule: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Changes {
    changes: Vec<PlanChange>,
}

impl Command {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        let context = &session.context;
        match self {
            Self::Change(change) => change.run(session).await,
            Self::Amend { file, which: Which { who: Who { athlete }, visit }, reason } => {
                let source = Source::open(&file)?;
                let amend = AmendVisit {
                    athlete,
                    visit,
                    patient: json::read(&source)?,
                    norms: None,
                    reason,
                };
                let amended = context.run(amend).await;
                let amended = amended.map_err(|error| blame(error, |f| f.in_file(source.name())));
                session.show(&amended?, render::result)
            }
            Self::Void { who: Who { athlete }, visit, reason } => session
                .show(&context.run(VoidVisit { athlete, visit, reason }).await?, visits::list),
            Self::Discharge {
                which: Which { who: Who { athlete }, visit },
                reason,
                lift_limits,
            } => session.show(
                &context.run(Discharge { athlete, visit, reason, lift_limits }).await?,
                visits::list,
            ),
        }
    }
}

impl Change {
    async fn run(self, session: &Session) -> Result<Verdict> {
        let Self {
            file,
            which,
            add,
            remove,
            dose,
            sets,
            reps,
            hold_seconds,
            load_kg,
            side,
            days_per_week,
            cue,
            most,
            overrule,
        } = self;
        let source = file.as_deref().map(Source::open).transpose()?;
        let set = Dosing {
            sets,
            reps,
            hold_seconds,
            load_kg,
            side,
            days_per_week,
            cue,
            most,
            ..Dosing::default()
        };
        let changes = match &source {
            Some(source) => json::read::<Changes>(source)?.changes,
            None => vec![PlanChange { add, remove, dose, set, overrule, ..PlanChange::default() }],
        };
        let changed = session
            .context
            .run(ChangePlan { athlete: which.who.athlete, visit: which.visit, changes })
            .await;
        let changed = changed.map_err(|error| match &source {
            Some(source) => blame(error, |fault| fault.in_file(source.name())),
            None => error,
        });
        session.show(&changed?, render::result)
    }
}
