//! What a client thought of an exercise.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::ids::{ExerciseId, UserId};
use spotter_core::session::SessionId;
use spotter_core::vocabulary;

use super::sets::known_name;
use super::{ClassWorkout, LoadedClass, ShowClassWorkout};
use crate::athletes::AthleteFields;
use crate::{Context, Lane, Operation, Result, Role};

vocabulary! {
    Rating as "rating" { Like = "like", Dislike = "dislike", Neutral = "neutral" }
}

/// A like puts an exercise in `favorites`. A dislike takes it out, and makes it lose ties.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RateExercise {
    pub session_id: SessionId,
    pub athlete: UserId,
    pub exercise: ExerciseId,
    pub rating: Rating,
}

impl Operation for RateExercise {
    type Reply = ClassWorkout;
    const ROLES: &'static [Role] = Role::ANYONE;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<ClassWorkout> {
        known_name(context, &self.exercise).await?;
        // Their other favourites may be exercises that are theirs alone.
        let catalog = context.catalog_of(&self.athlete).await?;
        let mut writer = context.write().await?;
        let stored = LoadedClass::read(context, &mut writer, &self.session_id).await?;
        let mut athlete = stored.place_for(context, &self.athlete)?.athlete.clone();
        let mut favorites = athlete.preferences.favorites.clone();
        favorites.retain(|id| id != self.exercise.as_str() && catalog.by_id(id).is_some());
        favorites.extend((self.rating == Rating::Like).then(|| self.exercise.to_string()));
        let fields = AthleteFields { favorites: Some(favorites), ..AthleteFields::default() };
        fields.apply(&mut athlete, &catalog)?;
        writer.save_athlete(&mut athlete).await?;
        writer.set_dislike(&athlete.id, &self.exercise, self.rating == Rating::Dislike).await?;
        writer.commit().await?;
        ShowClassWorkout { session_id: self.session_id, athlete: self.athlete }
            .perform(context)
            .await
    }
}
