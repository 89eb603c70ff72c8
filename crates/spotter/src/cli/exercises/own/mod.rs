//! The `spotter exercises` commands that read and change the business's own catalogue.

mod labels;
mod render;

use std::path::PathBuf;

use clap::{Args, Subcommand};
use spotter_core::catalog::{Demand, Joint};
use spotter_core::ids::UserId;
use spotter_core::vocab::Set;
use spotter_ops::Result;
use spotter_ops::history::Upload;
use spotter_ops::own_exercises::{
    AliasExercise, CautionExercise, ExportExercises, HideExercises, ImportExercises, ListGaps,
    ListMappings, MapExercise, SaveExercise, SetVideo, ShowExercise, ShowFigure,
};

use crate::cli::{Session, Verdict, output};

#[derive(Subcommand)]
pub enum Command {
    /// Show an exercise's labels, and how to do it
    Show {
        /// An id or name
        exercise: String,
        /// As this athlete has it, with their own mappings and labels
        #[arg(long, value_name = "ID")]
        athlete: Option<UserId>,
    },
    /// Print an exercise's figure as SVG. Exits 2 if it has none
    Figure {
        /// An id or name
        exercise: String,
        /// As this athlete has it, with their own mappings
        #[arg(long, value_name = "ID")]
        athlete: Option<UserId>,
        /// Its poses side by side, for paper [default: it moves]
        #[arg(long)]
        still: bool,
    },
    /// Give any exercise a link to a video
    Video {
        /// An id or name
        exercise: String,
        /// An https or http address
        #[arg(required_unless_present = "remove")]
        url: Option<String>,
        /// Take the link away
        #[arg(long, conflicts_with = "url")]
        remove: bool,
    },
    /// Add an exercise, or change the labels of one of your own
    Add {
        #[command(flatten)]
        labels: Box<labels::Labels>,
        #[command(flatten)]
        whose: Whose,
        /// Refuse to change an exercise that you have already
        #[arg(long)]
        new: bool,
    },
    /// Say that any exercise loads more joints, or demands more, than its labels say
    Caution {
        /// An id or name
        exercise: String,
        #[arg(long, value_delimiter = ',')]
        joints: Vec<Joint>,
        /// Joints that it loads heavily, though its labels say lightly
        #[arg(long, value_delimiter = ',')]
        heavy_joints: Vec<Joint>,
        #[arg(long, value_delimiter = ',')]
        demands: Vec<Demand>,
        /// Take away what was added before, here or by an import
        #[arg(long)]
        remove: bool,
    },
    /// Add the exercises of free-exercise-db, the Functional Fitness sheet or a catalogue file
    Import {
        /// JSON, CSV or XLSX
        file: PathBuf,
        /// A column of a sheet not to read, unless it may bear on safety; repeat for more
        #[arg(long, value_name = "HEADING")]
        ignore_column: Vec<String>,
    },
    /// Print the catalogue in use, as JSON
    Export {
        /// Only the exercises that you added
        #[arg(long)]
        own: bool,
        /// The hidden exercises instead
        #[arg(long)]
        hidden: bool,
    },
    /// Say that one exercise is another, so that its history and limits count for both
    Map {
        from: String,
        #[arg(required_unless_present = "remove")]
        to: Option<String>,
        /// Take the mapping away
        #[arg(long, conflicts_with = "to")]
        remove: bool,
        #[command(flatten)]
        whose: Whose,
    },
    /// List the mappings: everyone's, and each athlete's own
    Mappings {
        /// Leave out other athletes'
        #[arg(long, value_name = "ID")]
        athlete: Option<UserId>,
    },
    /// Save another name for an exercise
    Alias {
        /// An id or name
        exercise: String,
        alias: String,
        /// Take the alias away
        #[arg(long)]
        remove: bool,
    },
    /// Stop offering exercises; history keeps them
    Hide {
        #[arg(required = true)]
        exercises: Vec<String>,
    },
    /// Offer hidden exercises again
    Unhide {
        #[arg(required = true)]
        exercises: Vec<String>,
    },
    /// List the names that were asked for and not found, the most frequent first
    Gaps {
        /// [default: 50]
        #[arg(long)]
        limit: Option<usize>,
    },
}

#[derive(Args)]
pub struct Whose {
    /// For this athlete alone [default: the one whose history has the exercise]
    #[arg(long, value_name = "ID")]
    athlete: Option<UserId>,
    /// Make an exercise from an athlete's history the business's, for everyone to see
    #[arg(long)]
    everyone: bool,
}

impl Command {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        let context = &session.context;
        let details = match self {
            Self::Show { exercise, athlete } => {
                context.run(ShowExercise { exercise, athlete }).await?
            }
            Self::Figure { exercise, athlete, still } => {
                let drawing = context.run(ShowFigure { exercise, athlete, still }).await?;
                return session.show(&drawing, |drawing| drawing.svg.clone());
            }
            Self::Video { exercise, url, remove } => {
                context.run(SetVideo { exercise, url, remove }).await?
            }
            Self::Add { labels, whose: Whose { athlete, everyone }, new } => {
                context
                    .run(SaveExercise {
                        exercise: labels.entry()?,
                        athlete,
                        everyone,
                        new,
                        clear: Vec::new(),
                    })
                    .await?
            }
            Self::Caution { exercise, joints, heavy_joints, demands, remove } => {
                let (loaded_joints, demands) = (Set::of(&joints), Set::of(&demands));
                let heavy_joints = Set::of(&heavy_joints);
                context
                    .run(CautionExercise { exercise, loaded_joints, heavy_joints, demands, remove })
                    .await?
            }
            Self::Map { from, to, whose: Whose { athlete, everyone }, .. } => {
                context.run(MapExercise { from, to, athlete, everyone }).await?
            }
            Self::Mappings { athlete } => {
                return session
                    .show(&context.run(ListMappings { athlete }).await?, render::mappings);
            }
            Self::Alias { exercise, alias, remove } => {
                context.run(AliasExercise { exercise, alias, remove }).await?
            }
            Self::Import { file, ignore_column } => {
                let import =
                    ImportExercises { file: Upload(session.globals.open(&file)?), ignore_column };
                return session.show(&context.run(import).await?, render::imported);
            }
            Self::Export { own, hidden } => {
                let catalog = context.run(ExportExercises { own, hidden }).await?;
                return output::print(&output::to_json(&catalog)?).map(|()| Verdict::Done);
            }
            Self::Hide { exercises } => return hide(session, exercises, false).await,
            Self::Unhide { exercises } => return hide(session, exercises, true).await,
            Self::Gaps { limit } => {
                return session.show(&context.run(ListGaps { limit }).await?, render::gaps);
            }
        };
        session.show(&details, render::details)
    }
}

async fn hide(session: &Session, exercises: Vec<String>, unhide: bool) -> Result<Verdict> {
    let changed = session.context.run(HideExercises { exercises, unhide }).await?;
    let state = if unhide { "is offered again" } else { "is hidden" };
    session.show(&changed, |changed| {
        changed.exercises.iter().map(|it| format!("{} ({}) {state}.\n", it.name, it.id)).collect()
    })
}
