//! A plan as cards with empty lines: one card for each exercise, and one for each of its swaps.

use std::cmp::Reverse;

use jiff::civil::Date;

use super::{Block, Card, Line, Source};
use crate::assigned::{AssignedExercise, AssignedWorkout};
use crate::catalog::{Guide, Loading};
use crate::dose::Dose;
use crate::history::{BlockType, SetKind};
use crate::ids::ExerciseId;
use crate::programme::Trainee;

/// The most swaps that are offered for one exercise.
const SWAPS: usize = 3;
/// Between the rounds of a care plan, as its handout says.
const CARE_REST_SECONDS: u32 = 60;

pub(super) fn lay_out(source: Source<'_>, trainee: Trainee<'_>, today: Date) -> Vec<Block> {
    let (plan, day) = match source {
        Source::Workout(plan) => (plan.clone(), today),
        Source::Class(plan) => (trainee.loaded(plan.clone()), plan.date.max(today)),
        // A load from the gym could be outside the range that was signed.
        Source::Care { plan, .. } => (plan.clone(), plan.date.max(today)),
        Source::Log => return Vec::new(),
    };
    let mut layout = Layout {
        source,
        trainee: trainee.on(day),
        day,
        offered: plan.exercises().map(|(_, work)| work.exercise_id.clone()).collect(),
        supersets: Vec::new(),
        ramps: plan.exercises().filter(|&entry| is_ramp(entry, &plan)).map(|it| it.1).collect(),
    };
    let blocks = plan.blocks.iter().enumerate().map(|(at, block)| {
        let runs = block.runs();
        let runs = runs.filter(|run| !is_ramp((block.kind, &run[0]), &plan));
        Block {
            name: block.name.clone(),
            kind: Some(block.kind),
            timing: block.timing.as_ref().map(ToString::to_string),
            exercises: runs.flat_map(|run| layout.cards(run, at, block.kind)).collect(),
        }
    });
    let mut blocks: Vec<_> = blocks.filter(|block| !block.exercises.is_empty()).collect();
    // Ramp-up sets stood between these.
    blocks.dedup_by(|next, block| {
        let is_plain = |it: &Block| it.name.is_none() && it.timing.is_none();
        let is_same = is_plain(block) && is_plain(next) && block.kind == next.kind;
        block.exercises.extend(next.exercises.extract_if(.., |_| is_same));
        is_same
    });
    blocks
}

/// Whether it is a lighter set of an exercise that is worked later.
fn is_ramp((kind, work): (BlockType, &AssignedExercise), plan: &AssignedWorkout) -> bool {
    let is_worked = |(kind, other): (BlockType, &AssignedExercise)| {
        kind != BlockType::Warmup && other.exercise_id == work.exercise_id
    };
    kind == BlockType::Warmup && plan.exercises().any(is_worked)
}

struct Layout<'a> {
    source: Source<'a>,
    trainee: Trainee<'a>,
    day: Date,
    /// A swap is offered in one place only, so that its sets tell what it replaced.
    offered: Vec<ExerciseId>,
    /// The block and the label of each superset so far.
    supersets: Vec<(usize, &'a str)>,
    /// Those that are yet to go on the card of their exercise.
    ramps: Vec<&'a AssignedExercise>,
}

impl<'a> Layout<'a> {
    /// The card of a `run` of entries for one exercise, and then its swaps.
    fn cards(&mut self, run: &'a [AssignedExercise], block: usize, kind: BlockType) -> Vec<Card> {
        let (first, Trainee { catalog, profile, .. }) = (&run[0], self.trainee);
        let is_checked = matches!(self.source, Source::Workout(_));
        let mut card = Card {
            superset: first.superset.as_deref().map(|label| self.superset(block, label)),
            is_withheld: is_checked && run.iter().any(|it| it.clash(profile, catalog).is_some()),
            ..self.card(run, kind)
        };
        let is_its = |ramp: &mut &AssignedExercise| ramp.exercise_id == first.exercise_id;
        let ramps: Vec<_> = self.ramps.extract_if(.., is_its).collect();
        let ramps =
            ramps.into_iter().flat_map(|it| self.lines(it, SetKind::Warmup, BlockType::Warmup));
        card.sets.splice(..0, ramps);
        let (instead_of, superset) = (Some(first.exercise_id.clone()), card.superset);
        let swaps = self.swaps(run, kind);
        let swaps = swaps.chunks(1).map(|swap| Card {
            instead_of: instead_of.clone(),
            superset,
            ..self.card(swap, kind)
        });
        std::iter::once(card).chain(swaps).collect()
    }

    fn card(&self, run: &[AssignedExercise], kind: BlockType) -> Card {
        let first = &run[0];
        let exercise = self.trainee.catalog.get(first.exercise_id.as_str());
        let is_signed = matches!(self.source, Source::Care { .. });
        let cue = exercise.and_then(|it| it.cue.clone()).filter(|_| !is_signed);
        let mut notes: Vec<_> = run.iter().filter_map(|it| it.notes.clone()).chain(cue).collect();
        notes.dedup();
        let blank = Card::blank(&first.exercise_id, &first.name, exercise.map(|it| it.loading));
        Card {
            needs_weight: blank.needs_weight && !is_signed,
            reason: run.iter().find_map(|work| work.reason.clone()),
            notes,
            advice: first.advice.clone(),
            sets: run.iter().flat_map(|work| self.lines(work, SetKind::Normal, kind)).collect(),
            ..blank
        }
    }

    fn lines(&self, work: &AssignedExercise, kind: SetKind, block: BlockType) -> Vec<Line> {
        let loaded = self.trainee.catalog.by_id(work.exercise_id.as_str()).zip(work.dose.load);
        let plates = loaded.and_then(|(ix, load)| self.trainee.plates(ix, load));
        let usual_rest = matches!(self.source, Source::Care { .. }).then_some(CARE_REST_SECONDS);
        let line = Line {
            kind,
            block_type: Some(block),
            target: Some(Dose {
                sets: 1,
                rest_seconds: work.dose.rest_seconds.or(usual_rest),
                ..work.dose
            }),
            plates: plates.map(|plates| plates.to_string()),
            done: None,
            is_doubted: false,
        };
        vec![line; work.dose.sets as usize]
    }

    /// Each has as many sets as the whole `run`, like those of its longest entry.
    fn swaps(&mut self, run: &[AssignedExercise], kind: BlockType) -> Vec<AssignedExercise> {
        let is_swapped = !matches!(self.source, Source::Care { .. })
            && !matches!(kind, BlockType::Warmup | BlockType::Cooldown);
        let longest = run.iter().min_by_key(|work| Reverse(work.dose.sets));
        let Some(mut like) = longest.filter(|_| is_swapped).cloned() else { return Vec::new() };
        like.dose.sets = run.iter().map(|work| work.dose.sets).sum();
        let mut swaps = self.trainee.stand_ins(&like, kind, self.day);
        swaps.retain(|swap| !self.offered.contains(&swap.exercise_id));
        swaps.truncate(SWAPS);
        self.offered.extend(swaps.iter().map(|swap| swap.exercise_id.clone()));
        swaps
    }

    fn superset(&mut self, block: usize, label: &'a str) -> u32 {
        let known = self.supersets.iter().position(|&each| each == (block, label));
        let number = known.unwrap_or(self.supersets.len());
        self.supersets.extend(known.is_none().then_some((block, label)));
        number as u32
    }
}

impl Card {
    /// With no sets, and nothing from a plan.
    pub(super) fn blank(id: &ExerciseId, name: &str, loading: Option<Loading>) -> Self {
        Self {
            exercise_id: id.clone(),
            name: name.to_owned(),
            instead_of: None,
            is_assisted: loading == Some(Loading::Assisted),
            needs_weight: loading.is_some_and(|it| {
                !matches!(it, Loading::BodyWeight | Loading::Band | Loading::None)
            }),
            superset: None,
            reason: None,
            notes: Vec::new(),
            advice: None,
            is_withheld: false,
            stop_at_pain: None,
            is_stopped: false,
            last_time: None,
            sets: Vec::new(),
            guide: Guide::default(),
        }
    }
}
