//! Taking an exercise off the sheet once it has hurt too much.

use jiff::civil::Date;

use super::{Block, Card, Source};
use crate::catalog::Catalog;
use crate::history::{LoggedWorkout, between, stopping_pain};

/// Gives each card the pain that stops it on `today`.
pub(super) fn set_pain_limits(
    blocks: &mut [Block],
    source: Source<'_>,
    history: &[LoggedWorkout],
    catalog: &Catalog,
    today: Date,
) {
    for card in blocks.iter_mut().flat_map(|block| &mut block.exercises) {
        let mapped = catalog.get(card.exercise_id.as_str()).and_then(|it| it.map_to.as_ref());
        card.stop_at_pain = Some(match source {
            Source::Care { most_pain, .. } => most_pain + 1,
            _ => stopping_pain(history, catalog, mapped.unwrap_or(&card.exercise_id), today),
        });
    }
}

/// Stops what has reached its limit in any of the workouts of `today`. An exercise and its swaps
/// stop together, since they ask the same of the body.
pub(super) fn stop_what_hurt(
    blocks: &mut [Block],
    history: &[LoggedWorkout],
    catalog: &Catalog,
    today: Date,
) {
    let logged = || between(history, today, today).iter().flat_map(|workout| &workout.sets);
    let has_hurt = |card: &Card| {
        let own = logged().filter(|set| set.is_of(&card.exercise_id, catalog));
        own.filter_map(|set| set.pain)
            .any(|pain| card.stop_at_pain.is_some_and(|limit| pain >= limit))
    };
    let is_begun = |card: &Card| card.sets.iter().any(|line| line.done.is_some());
    for block in blocks {
        // A swap that hurt in another workout is only one choice fewer.
        block
            .exercises
            .retain(|card| card.instead_of.is_none() || is_begun(card) || !has_hurt(card));
        let places = block.exercises.chunk_by_mut(|_, next| next.instead_of.is_some());
        for card in places.filter(|choices| choices.iter().any(has_hurt)).flatten() {
            card.is_stopped = true;
            card.sets.retain(|line| line.done.is_some());
        }
        block
            .exercises
            .retain(|card| card.instead_of.is_none() || is_begun(card) || !card.is_stopped);
    }
}
