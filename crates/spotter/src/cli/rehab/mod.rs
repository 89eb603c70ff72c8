//! `spotter rehab`.

mod care;
mod edit;
mod patients;
mod render;
mod visits;

use std::path::PathBuf;

use clap::{Args, Subcommand};
use spotter_core::ids::UserId;
use spotter_core::rehab::{Language, Proposal};
use spotter_formats::{Source, json};
use spotter_ops::Result;
use spotter_ops::model::ShowKneePrompts;
use spotter_ops::rehab::{
    KneeResult, LoadKneeForm, PrescribeKnee, ReviewKnee, ScoreKnee, ShowKneeForm,
};

use super::{Session, Verdict, model, output};
use patients::{Job, Patients};

#[derive(Subcommand)]
pub enum Command {
    /// Score the knee's questionnaire and a sit-to-stand test
    Score(Patients),
    /// Draft and review a care plan by the patient's protocol; exit 1 on a red flag
    Prescribe {
        #[command(flatten)]
        prescribe: Prescribe,
        /// Print what the language models would be sent, and send and save nothing
        #[arg(long)]
        show_prompt: bool,
    },
    /// Review four knee exercises of your own choosing
    Review {
        #[command(flatten)]
        prescribe: Prescribe,
        /// Four of the knee exercises, by id, number or name
        #[arg(long, required = true, value_delimiter = ',', value_name = "A,B,C,D")]
        exercises: Vec<String>,
    },
    /// List the knee exercises, less any that are hidden
    Exercises,
    /// Show the questionnaire's items, or load your clinic's licensed text for them
    Form {
        /// en or zh-Hant
        #[arg(long, default_value = "en")]
        lang: Language,
        /// Keep the wording in this JSON file in place of the short labels
        #[arg(long, value_name = "FILE", conflicts_with = "lang")]
        load: Option<PathBuf>,
    },
    #[command(flatten)]
    Saved(visits::Command),
    #[command(flatten)]
    Edit(edit::Command),
    #[command(flatten)]
    Care(care::Command),
}

#[derive(Args)]
#[group(skip)]
pub struct Prescribe {
    #[command(flatten)]
    patients: Patients,
    /// Save the visit for this athlete; its restrictions then hold in all their planning
    #[arg(long, value_name = "ID")]
    athlete: Option<UserId>,
    /// Add the athlete, who is not on record yet
    #[arg(long, requires = "athlete")]
    new: bool,
    #[command(flatten)]
    files: Files,
}

#[derive(Args)]
pub struct Files {
    /// Write a handout to print: one page, unless you have made the plan much longer
    #[arg(long, value_name = "FILE.html")]
    handout: Option<PathBuf>,
    /// The handout's language: en or zh-Hant
    #[arg(long, default_value = "en")]
    lang: Language,
    /// Write a FHIR R4 bundle
    #[arg(long, value_name = "FILE")]
    fhir: Option<PathBuf>,
}

impl Command {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        let context = &session.context;
        match self {
            Self::Score(patients) => {
                let norms = patients.norms;
                let job = Job {
                    run: async |patient| context.run(ScoreKnee { patient, norms }).await,
                    render: render::scores,
                    render_line: render::scores_line,
                    is_for_one: false,
                };
                patients.each(session, job).await
            }
            Self::Prescribe { prescribe, show_prompt: true } => {
                prescribe.show_prompts(session).await
            }
            Self::Prescribe { prescribe, .. } => prescribe.run(session, None).await,
            Self::Review { prescribe, exercises } => {
                Proposal::exactly(&exercises).map_err(|faults| faults.at("--exercises"))?;
                prescribe.run(session, Some(exercises)).await
            }
            Self::Exercises => {
                session.show(&context.knee_exercises().await?, |all| render::exercises(all))
            }
            Self::Form { lang, load: None } => {
                session.show(&context.run(ShowKneeForm { language: lang }).await?, render::form)
            }
            Self::Form { load: Some(path), .. } => {
                let source = Source::open(&path)?;
                let form = context.run(LoadKneeForm { text: json::read(&source)? }).await;
                session.show(&form.map_err(|error| error.in_file(source.name()))?, render::form)
            }
            Self::Saved(command) => command.run(session).await,
            Self::Edit(command) => command.run(session).await,
            Self::Care(command) => command.run(session).await,
        }
    }
}

impl Prescribe {
    async fn show_prompts(self, session: &Session) -> Result<Verdict> {
        let Self { patients, athlete, new, .. } = self;
        let (norms, render) = (patients.norms, model::render::prompts);
        let run = async |patient| {
            let athlete = athlete.clone();
            session.context.run(ShowKneePrompts { patient, norms, athlete, new }).await
        };
        let job = Job { run, render, render_line: render, is_for_one: athlete.is_some() };
        patients.each(session, job).await
    }

    /// Reviews `exercises`, or with none lets the rules recommend.
    async fn run(self, session: &Session, exercises: Option<Vec<String>>) -> Result<Verdict> {
        let Self { patients, athlete, new, files } = self;
        files.check()?;
        let (norms, handout, fhir) = (patients.norms, files.handout(), files.fhir.is_some());
        let run = async |patient| {
            let (context, athlete) = (&session.context, athlete.clone());
            let mut result = match exercises.clone() {
                Some(exercises) => {
                    let review = ReviewKnee {
                        patient,
                        exercises,
                        norms,
                        athlete,
                        new,
                        handout,
                        fhir,
                        model: None,
                    };
                    context.run(review).await?
                }
                None => {
                    let prescribe = PrescribeKnee {
                        patient,
                        norms,
                        athlete,
                        new,
                        handout,
                        fhir,
                        ..Default::default()
                    };
                    context.run(prescribe).await?
                }
            };
            files.write(&mut result)?;
            Ok(result)
        };
        let is_for_one = athlete.is_some() || handout.is_some() || fhir;
        let job = Job { run, render: render::result, render_line: render::result_line, is_for_one };
        patients.each(session, job).await
    }
}

impl Files {
    fn handout(&self) -> Option<Language> {
        self.handout.is_some().then_some(self.lang)
    }

    /// Finds a mistyped folder before the visit is saved, so that a second try isn't a second visit.
    fn check(&self) -> Result<()> {
        for path in self.handout.iter().chain(&self.fhir) {
            if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
                folder
                    .metadata()
                    .map_err(|e| output::unwritable(&path.display().to_string(), &e))?;
            }
        }
        Ok(())
    }

    /// Moves the documents out of `result` and into their files.
    fn write(&self, result: &mut KneeResult) -> Result<()> {
        let bundle = result.fhir.take().map(|bundle| output::to_json(&bundle)).transpose()?;
        for (path, contents) in [(&self.handout, result.handout.take()), (&self.fhir, bundle)] {
            if let (Some(path), Some(contents)) = (path, contents) {
                output::write_file(path, &contents)?;
                output::note(&format!("Wrote {}.", path.display()));
            }
        }
        Ok(())
    }
}
