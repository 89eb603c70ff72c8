//! A second log of a workout, merged into the first.

use super::{Done, Log, Trainee};
use crate::code::Code;
use crate::fault::Faults;
use crate::fields::Fields;
use crate::history::{LoggedSet, LoggedWorkout};
use crate::ids::ExerciseId;
use crate::text;
use crate::warning::Warning;

impl Log {
    /// `earlier` with this log's differences made and its notes added. Merging twice adds nothing.
    pub(super) fn merged(
        &self,
        earlier: &LoggedWorkout,
        planned: &[LoggedSet],
        trainee: Trainee,
    ) -> Result<LoggedWorkout, Faults> {
        let mut workout = earlier.clone();
        workout.notes = both_notes(earlier.notes.as_deref(), self.notes.as_deref());
        if self.sets.is_empty()
            || !LoggedSet::are_alike(&self.over(planned, trainee), &earlier.sets)
        {
            let (mut base, mut sets) = (earlier.sets.clone(), Vec::new());
            for done in &self.sets {
                let done = self.rebased(done, &earlier.sets, planned, &mut base);
                // An exercise that was left out before starts from the plan, unless all that is
                // said of it is a note, which is then the reason.
                if !base.iter().any(|set| done.replaces(set)) {
                    if let Some(reason) = done.note_alone(trainee) {
                        workout.notes = both_notes(workout.notes.as_deref(), Some(&reason));
                        continue;
                    }
                    base.extend(planned.iter().filter(|set| done.replaces(set)).cloned());
                }
                sets.push(done);
            }
            workout.sets = Log { sets, full: false, ..self.clone() }.over(&base, trainee);
        }
        let mut fields = Fields::default();
        fields.notes(workout.notes.as_deref().filter(|_| workout.notes != earlier.notes));
        fields.or(workout)
    }

    /// This log, with the note of each exercise that was left out among its own notes.
    pub(super) fn with_reasons(mut self, trainee: Trainee) -> Self {
        for done in self.sets.iter().filter(|done| done.count == Some(0)) {
            self.notes = both_notes(self.notes.as_deref(), done.named_note(trainee).as_deref());
        }
        self
    }

    /// A swap whose new exercise is `logged` already corrects those sets, and adds no more.
    fn rebased(
        &self,
        done: &Done,
        logged: &[LoggedSet],
        planned: &[LoggedSet],
        base: &mut Vec<LoggedSet>,
    ) -> Done {
        let has = |sets: &[LoggedSet], id: &ExerciseId| sets.iter().any(|it| it.exercise_id == *id);
        let (old, new) = (done.target(), &done.exercise_id);
        if old == new || !has(logged, new) || has(planned, new) && has(logged, old) {
            return done.clone();
        }
        if self.sets.iter().all(|other| other.exercise_id != *old) {
            base.retain(|set| !done.replaces(set));
        }
        Done { instead_of: None, ..done.clone() }
    }

    /// Says what stays in `workout` from before, though this log doesn't list it.
    pub(super) fn unmentioned(&self, workout: &LoggedWorkout) -> Option<Warning> {
        let is_listed =
            |set: &LoggedSet| self.sets.iter().any(|it| it.exercise_id == set.exercise_id);
        let kept = workout.sets.iter().filter(|set| !is_listed(set));
        let mut names: Vec<_> = kept.map(|set| set.name.as_str()).collect();
        names.dedup();
        (!names.is_empty()).then(|| {
            let message = format!(
                "the earlier log's {} stayed; to start over, add --replace (\"replace\": true)",
                text::list(names, "and")
            );
            Warning::new(Code::Merged, message)
        })
    }
}

impl Done {
    /// `Name: note`, if that is all that it says.
    fn note_alone(&self, trainee: Trainee) -> Option<String> {
        let Self {
            exercise_id: _,
            instead_of: None,
            count: None,
            reps: None,
            load_kg: None,
            load_lb: None,
            rpe: None,
            pain: None,
            heart_rate: None,
            confirmed: false,
            seconds: None,
            distance_m: None,
            notes: Some(_),
        } = self
        else {
            return None;
        };
        self.named_note(trainee)
    }

    fn named_note(&self, trainee: Trainee) -> Option<String> {
        let name = &trainee.catalog.get(self.exercise_id.as_str())?.name;
        Some(format!("{name}: {}", self.notes.as_ref()?))
    }
}

/// The earlier notes with the later on a new line, unless they are there already.
pub fn both_notes(earlier: Option<&str>, later: Option<&str>) -> Option<String> {
    match (earlier, later.filter(|later| !later.trim().is_empty())) {
        (Some(earlier), Some(later))
            if !format!("\n{earlier}\n").contains(&format!("\n{later}\n")) =>
        {
            Some(format!("{earlier}\n{later}"))
        }
        (earlier, later) => earlier.or(later).map(str::to_owned),
    }
}
