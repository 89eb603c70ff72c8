//! Reading the catalogue as the business sees it.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::catalog::{Catalog, Caution, Exercise, Guide, settle};
use spotter_core::code::Code;
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::warning::Warning;
use spotter_store::Reader;

use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

#[derive(Debug, Serialize, JsonSchema)]
pub struct ExerciseDetails {
    #[serde(flatten)]
    pub exercise: Exercise,
    pub hidden: bool,
    /// Its twins, and what it maps to or from. Avoiding one avoids them all.
    pub same_as: Vec<ExerciseId>,
    /// The athletes whose histories it came with. If there are any, only they and staff see it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub private_to: Vec<UserId>,
    /// The part of its labels that the business added.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caution: Option<Caution>,
    /// The joints, demands and levels that an assistant gave it, for staff to confirm.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposed: Option<Caution>,
    pub has_figure: bool,
    /// How to do it. They come with a figure.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
    /// The commonest one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistake: Option<String>,
    /// The business's link to a video of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub video: Option<String>,
    /// For a page.
    #[serde(skip)]
    pub guide: Guide,
    /// Labels that are missing or look wrong, and what follows from that.
    pub warnings: Vec<Warning>,
}

impl ExerciseDetails {
    /// `athlete` is the one whose catalogue this is, if it is one athlete's.
    pub(super) async fn read(
        reader: &mut Reader,
        catalog: &Catalog,
        name: &str,
        athlete: Option<&UserId>,
    ) -> Result<Self> {
        let ix = settle(catalog, name);
        let ix = ix.map_err(|fault| Error::listing(ErrorKind::NotFound, fault.into()))?;
        let is_same = |other| other != ix && catalog.canonical(other) == catalog.canonical(ix);
        let same_as =
            catalog.iter().filter(|&(other, _)| is_same(other)).map(|(_, it)| it.id.clone());
        let exercise = catalog[ix].clone();
        let shared = reader.additions().await?;
        let mut private_to = Vec::new();
        let mut stated: Vec<_> =
            shared.entries.iter().filter(|it| it.id() == exercise.id).cloned().collect();
        if exercise.id.is_custom() && stated.is_empty() {
            let mut all = reader.all_private_exercises().await?;
            all.retain(|(owner, it)| {
                it.id() == exercise.id && athlete.is_none_or(|it| it == owner)
            });
            (private_to, stated) = all.into_iter().unzip();
        }
        let guide = catalog.guide(exercise.id.as_str());
        let figure = guide.figure();
        Ok(Self {
            has_figure: figure.is_some(),
            steps: figure.map(|it| it.steps().to_vec()).unwrap_or_default(),
            mistake: figure.map(|it| it.mistake().to_owned()),
            video: guide.video.clone(),
            guide,
            hidden: exercise.hidden,
            same_as: same_as.collect(),
            private_to,
            caution: shared.caution(&exercise.id),
            proposed: stated.first().filter(|_| exercise.provisional).map(Caution::of),
            warnings: label_warnings(&exercise),
            exercise,
        })
    }
}

fn label_warnings(exercise: &Exercise) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut warn = |applies: bool, code, message: &str| {
        warnings.extend(applies.then(|| Warning::new(code, message)));
    };
    let no_joints = "Its joints are unknown, so it is kept from anyone who avoids a joint";
    warn(exercise.loaded_joints.is_none(), Code::UnknownLabel, no_joints);
    let no_demands = "Its demands are unknown, so it is kept from anyone who avoids a demand";
    warn(exercise.demands.is_none(), Code::UnknownLabel, no_demands);
    let older = "Its label_set is not 2, so it is kept from anyone who avoids a newer demand, such as supine";
    warn(
        exercise.demands.is_some() && !exercise.unknown_demands().is_empty(),
        Code::OlderLabels,
        older,
    );
    let heavy = exercise.suspected.heavy;
    let doubt = format!(
        "It is probably heavy on the {}; Spotter assumes so until its labels are confirmed",
        heavy.label()
    );
    warn(!heavy.is_empty(), Code::DoubtfulLabel, &doubt);
    let unlabelled = "It lacks a muscle or a movement pattern, so it is offered only on request";
    warn(!exercise.is_labelled() && !exercise.provisional, Code::Unlabelled, unlabelled);
    let provisional = "An assistant labelled it. That counts in history, and clears it for nobody until staff confirm it";
    warn(exercise.provisional, Code::Unlabelled, provisional);
    for missing in [exercise.suspected.joints.label(), exercise.suspected.demands.label()] {
        let doubt = format!(
            "Its labels probably lack {missing}; Spotter assumes so until they are confirmed"
        );
        warn(!missing.is_empty(), Code::DoubtfulLabel, &doubt);
    }
    warnings
}

/// Everything that the catalogue says about one exercise.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowExercise {
    /// An id or name.
    pub exercise: String,
    /// As this athlete has it, with their own mappings and labels.
    pub athlete: Option<UserId>,
}

impl Operation for ShowExercise {
    type Reply = ExerciseDetails;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<ExerciseDetails> {
        let (catalog, athlete) = if self.athlete.is_some() || context.actor.role == Role::Client {
            let athlete = context.athlete(self.athlete.as_ref()).await?.id;
            (context.catalog_of(&athlete).await?, Some(athlete))
        } else {
            (context.library().await?, None)
        };
        ExerciseDetails::read(&mut context.read(), &catalog, &self.exercise, athlete.as_ref()).await
    }
}

/// The exercises that the business offers, as a catalogue file.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ExportExercises {
    /// Only those that the business added, and those that came with its athletes' histories.
    pub own: bool,
    /// The hidden ones instead.
    pub hidden: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ExerciseList {
    pub exercises: Vec<Exercise>,
}

impl Operation for ExportExercises {
    type Reply = ExerciseList;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Reading);

    async fn perform(self, context: &Context) -> Result<ExerciseList> {
        let shared = context.catalog().await?;
        let catalog = if self.own { context.library().await? } else { shared.clone() };
        let built_in = if self.own { context.base_catalog().len() } else { 0 };
        let mut exercises = catalog.exercises()[built_in..].to_vec();
        exercises.retain(|it| it.hidden == self.hidden);
        // Those from histories first, since they are the ones that may wait for an answer.
        exercises.sort_by_key(|it| shared.by_id(it.id.as_str()).is_some());
        Ok(ExerciseList { exercises })
    }
}

/// Names that were asked for and that the catalogue still lacks, the most asked-for first.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListGaps {
    /// 50 unless given.
    pub limit: Option<usize>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Gaps {
    pub gaps: Vec<Gap>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Gap {
    pub name: String,
    pub times: i64,
    pub last_asked: Date,
}

impl Operation for ListGaps {
    type Reply = Gaps;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, context: &Context) -> Result<Gaps> {
        let (catalog, stored) = (context.catalog().await?, context.read().gaps().await?);
        let open = stored.into_iter().filter(|gap| catalog.named(&gap.name).is_empty());
        let gaps =
            open.map(|gap| Gap { name: gap.name, times: gap.times, last_asked: gap.last_asked });
        Ok(Gaps { gaps: gaps.take(self.limit.unwrap_or(50)).collect() })
    }
}
