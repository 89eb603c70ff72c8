//! Whether a note tells of pain. Unlike a check-in it sets no limit, so tiredness doesn't count.

use super::Urgent;
use super::cue::{Cue, Part, State};
use super::health::{Health, Verdict};
use super::message::Message;
use super::piece;
use super::reading::Reading;
use crate::catalog::{Catalog, Exercise};

/// Said of a muscle, these are the usual day after training.
const AFTER_TRAINING: [&str; 4] = ["sore", "sorer", "soreness", "sore as"];
/// Of the words for an injury, those that need no part of the body. One can pull 405 or break a record.
const PLAIN_INJURIES: [&str; 6] =
    ["injured", "injury", "reinjured", "sprained", "sprain", "fractured"];

/// Whether `text` tells of pain that it doesn't deny, and the advice for any warning sign in it.
pub fn pain_in(text: &str, catalog: &Catalog) -> (bool, Option<Urgent>) {
    let message = Message::read(&piece::pieces(text), catalog);
    let health = Health::of(&message);
    let is_pain = |&(at, place): &(usize, Option<usize>)| {
        let is_one_of = |words: &[&str]| words.contains(&message.words[at].as_str());
        let Cue::State(state) = message.cues[at] else { return false };
        match (place.and_then(|it| message.cues[it].part()), state) {
            _ if place.is_some_and(|it| health.verdicts[it] == Some(Verdict::Well)) => false,
            (Some(part), State::Trouble) => part.joint.is_some(),
            (Some(part), _) => {
                part.joint.is_some() || part.muscles.is_empty() || !is_one_of(&AFTER_TRAINING)
            }
            (None, State::Injury) => is_one_of(&PLAIN_INJURIES),
            (None, _) => state != State::Trouble,
        }
    };
    (health.complaints.iter().any(is_pain), Reading::of(text, catalog).parsed().urgent)
}

/// Whether `text` says that a part which `exercise` loads is well, or names none and denies pain.
pub fn tells_of_relief(text: &str, exercise: &Exercise, catalog: &Catalog) -> bool {
    let message = Message::read(&piece::pieces(text), catalog);
    let health = Health::of(&message);
    let parts = message.cues.iter().zip(&health.verdicts);
    let parts = Vec::from_iter(parts.filter_map(|(cue, verdict)| cue.part().zip(*verdict)));
    let is_loaded = |part: Part| match part.joint {
        Some(joint) => exercise.loaded_joints.is_some_and(|it| it.contains(joint)),
        None => part.muscles.intersects(exercise.muscles()),
    };
    match parts.is_empty() {
        true => health.noted.iter().any(|&at| message.cues[at].is_pain()),
        false => parts.iter().any(|&(part, verdict)| verdict == Verdict::Well && is_loaded(part)),
    }
}
