//! Showing how an exercise is done: its figure, and the business's own link to a video.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::caps::LINK_LENGTH;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::{ExerciseId, UserId};
use url::Url;

use super::{Edit, ExerciseDetails, ShowExercise};
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

/// Draws an exercise. A twin, or one that is mapped, has the figure of the built-in exercise.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowFigure {
    /// An id or name.
    pub exercise: String,
    /// As this athlete has it, with their own mappings.
    pub athlete: Option<UserId>,
    /// Its poses side by side, for paper. Otherwise it moves.
    #[serde(default)]
    pub still: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Drawing {
    /// The built-in exercise that it shows.
    pub exercise: ExerciseId,
    /// The text alternative.
    pub alt: String,
    pub svg: String,
}

impl Operation for ShowFigure {
    type Reply = Drawing;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<Drawing> {
        let Self { exercise, athlete, still } = self;
        let ExerciseDetails { exercise, guide, .. } =
            ShowExercise { exercise, athlete }.perform(context).await?;
        let figure = guide.figure().ok_or_else(|| {
            let message = format!("{} ({}) has no figure", exercise.name, exercise.id);
            Error::new(ErrorKind::NotFound, Code::NoFigure, message)
        })?;
        let svg = if still { figure.still() } else { figure.moving() };
        Ok(Drawing { exercise: ExerciseId::new(figure.id()), alt: figure.alt(), svg })
    }
}

/// Gives an exercise, built in or the business's own, a link to a video. Spotter never opens it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetVideo {
    /// An id or name.
    pub exercise: String,
    /// An `https` or `http` address. It replaces any earlier one.
    pub url: Option<String>,
    /// Takes the link away instead.
    #[serde(default)]
    pub remove: bool,
}

impl Operation for SetVideo {
    type Reply = ExerciseDetails;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<ExerciseDetails> {
        let url = match (&self.url, self.remove) {
            (None, true) => Ok(None),
            (Some(url), false) => checked_link(url).map(Some),
            (None, false) => Err(Fault::new(Code::MissingField, "give the video's address")),
            (Some(_), true) => Err(Fault::new(Code::InvalidValue, "can't be given with `remove`")),
        };
        let url = url.map_err(|fault| fault.at("url"))?;
        let mut edit = Edit::begin(context).await?;
        let ix = edit.find(&self.exercise, "exercise")?;
        let id = edit.before[ix].id.clone();
        if !edit.writer.set_video(&id, url.as_deref()).await? && self.remove {
            let message = format!("{id} has no video link of its own");
            return Err(Error::new(ErrorKind::NotFound, Code::NoVideo, message));
        }
        edit.commit_showing(&id).await
    }
}

/// The address as a browser would read it.
fn checked_link(text: &str) -> Result<String, Fault> {
    let refusal = |message| Fault::new(Code::InvalidUrl, message);
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "https" | "http"));
    let url =
        url.ok_or_else(|| refusal("must be a web address that starts with https:// or http://"))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(refusal("must not hold a user name or a password, since members see it"));
    }
    LINK_LENGTH.check(url.as_str().len())?;
    Ok(url.into())
}
