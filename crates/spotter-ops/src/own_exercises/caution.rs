//! Adding to an exercise's labels, built in or not, where the business is the more cautious.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::catalog::{Caution, Demand, Joint};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::ExerciseId;
use spotter_core::vocab::Set;

use super::{Edit, ExerciseDetails};
use crate::{Context, Lane, Operation, Result, Role};

/// Says that an exercise loads more joints, or demands more, than its labels say.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CautionExercise {
    /// An id or name.
    pub exercise: String,
    #[serde(default)]
    pub loaded_joints: Set<Joint>,
    /// Joints that it loads heavily, though its labels say lightly.
    #[serde(default)]
    pub heavy_joints: Set<Joint>,
    #[serde(default)]
    pub demands: Set<Demand>,
    /// First takes away all that was added before, here or by an import.
    #[serde(default)]
    pub remove: bool,
}

impl Operation for CautionExercise {
    type Reply = ExerciseDetails;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<ExerciseDetails> {
        let Self { exercise, loaded_joints, heavy_joints, demands, remove } = self;
        let given = Caution { loaded_joints, heavy_joints, demands, ..Caution::default() };
        if remove {
            context.check_in_person("take a caution off an exercise")?;
        } else if given.is_empty() {
            return Err(Fault::new(Code::MissingField, "name a joint or a demand to add").into());
        }
        let mut edit = Edit::begin(context).await?;
        let ix = edit.find(&exercise, "exercise")?;
        let id = edit.before[ix].id.clone();
        let kept = if remove { Caution::default() } else { edit.caution(&id) };
        edit.writer.set_caution(&id, kept.and(given)).await?;
        edit.commit_showing(&id).await
    }
}

impl Edit<'_> {
    /// What the business had added to the labels of `id`.
    pub(super) fn caution(&self, id: &ExerciseId) -> Caution {
        self.shared.caution(id).unwrap_or_default()
    }
}
