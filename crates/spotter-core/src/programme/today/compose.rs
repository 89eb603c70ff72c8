//! Making a workout from nothing: it spares what was just trained hard, and leads with what has
//! had least work.

use jiff::ToSpan;
use serde_json::json;

use super::Today;
use crate::assigned::AssignedWorkout;
use crate::catalog::{Exercise, Muscle, Pattern};
use crate::fault::Faults;
use crate::history::BlockType;
use crate::ids::ExerciseId;
use crate::load::MIDDLING;
use crate::programme::unfold::Coach;
use crate::programme::{Day, Description, NumberOr, Programme, Slot, Trainee};
use crate::select::Goal;
use crate::text;
use crate::vocab::{Set, Vocabulary};

/// This many working sets for the legs, of pushing or of pulling take more than a day to get over.
const HARD_SETS: usize = 3;
const RECENT_DAYS: i32 = 28;
/// The most lifts, and those of them that come first and heaviest.
const LIFTS: (usize, usize) = (5, 2);
const EASY_CARDIO_SECONDS: u32 = 1_200;

/// The main patterns with the muscles that each leans on, in the order of a usual workout.
const PATTERNS: [(Pattern, &[Muscle]); 7] = {
    use Muscle::*;
    [
        (Pattern::Squat, &[Quads, Glutes, Adductors]),
        (Pattern::HorizontalPush, &[Chest, Triceps]),
        (Pattern::HorizontalPull, &[UpperBack, Lats, Biceps]),
        (Pattern::Hinge, &[Hamstrings, Glutes, LowerBack]),
        (Pattern::VerticalPull, &[Lats, Biceps]),
        (Pattern::VerticalPush, &[Shoulders, Triceps]),
        (Pattern::Lunge, &[Quads, Glutes, Adductors]),
    ]
};

fn open(pattern: Pattern, kind: BlockType) -> Slot {
    Slot { patterns: Set::of(&[pattern]), ..Slot::of(kind) }
}

fn drill(id: &str, kind: BlockType) -> Slot {
    Slot { exercise_id: Some(ExerciseId::new(id)), ..open(Pattern::Mobility, kind) }
}

impl Today<'_> {
    /// Their working sets of `patterns` in the last `days`, and on the day itself.
    fn sets_of(&self, patterns: Set<Pattern>, days: i32, trainee: Trainee) -> usize {
        let from = self.date.saturating_sub(days.days());
        let workouts = trainee.history.iter().rev().take_while(|it| it.date() >= from);
        let sets = workouts.filter(|it| it.date() <= self.date).flat_map(|it| &it.sets);
        let catalog = trainee.catalog;
        let done = sets.filter(|set| set.is_working()).filter_map(|set| set.find_in(catalog));
        let is_one = |it: &Exercise| it.movement_pattern.is_some_and(|it| patterns.contains(it));
        done.filter(|&ix| is_one(&catalog[catalog.canonical(ix)])).count()
    }

    /// The patterns to train, in order. It adds to what is `said` why those.
    fn patterns(&self, trainee: Trainee, said: &mut Vec<String>) -> Vec<Pattern> {
        let groups = Pattern::main_groups();
        let tired = groups.iter().filter(|(it, _)| self.sets_of(*it, 1, trainee) >= HARD_SETS);
        let (tired, names): (Vec<Set<Pattern>>, Vec<&str>) = tired.copied().unzip();
        if !names.is_empty() {
            let names = text::list(names, "or");
            said.push(format!("No {names} work, which was trained hard yesterday or today."));
        }
        let is_sore = |muscles: &[Muscle]| self.sore.intersects(Set::of(muscles));
        if PATTERNS.iter().any(|(_, muscles)| is_sore(muscles)) {
            said.push(format!("No lifts for the {}, as they are sore.", self.sore.label()));
        }
        let allowed = trainee.profile.allowed(trainee.catalog);
        let is_possible = |pattern| {
            let mut all = allowed.iter().filter(|&&ix| trainee.lacks(ix).is_none());
            all.any(|&ix| {
                let exercise = &trainee.catalog[ix];
                exercise.movement_pattern == Some(pattern) && exercise.is_main_lift()
            })
        };
        let fresh = PATTERNS.iter().filter(|&&(pattern, muscles)| {
            !is_sore(muscles)
                && !tired.iter().any(|it| it.contains(pattern))
                && is_possible(pattern)
        });
        let mut fresh: Vec<Pattern> = fresh.map(|&(pattern, _)| pattern).collect();
        let work = |pattern| {
            let knees = Set::of(&[Pattern::Squat, Pattern::Lunge]);
            let like = if knees.contains(pattern) { knees } else { Set::of(&[pattern]) };
            self.sets_of(like, RECENT_DAYS, trainee)
        };
        // A lunge is the second lift for the legs, and never the first.
        fresh.sort_by_cached_key(|&pattern| (pattern == Pattern::Lunge, work(pattern)));
        let most = PATTERNS.iter().map(|&(pattern, _)| work(pattern)).max().unwrap_or_default();
        if let Some(&least) = fresh.first().filter(|&&least| work(least) * 2 < most) {
            let pattern = least.label();
            said.push(format!("It leads with the {pattern}, which had least work in four weeks."));
        }
        // One lift for each of legs, push and pull comes before a second for any.
        let group = |pattern| groups.iter().position(|(group, _)| group.contains(pattern));
        let turn =
            |at: usize| fresh[..at].iter().filter(|&&it| group(it) == group(fresh[at])).count();
        let mut order: Vec<usize> = (0..fresh.len()).collect();
        order.sort_by_key(|&at| turn(at));
        order.into_iter().take(LIFTS.0).map(|at| fresh[at]).collect()
    }

    pub(super) fn compose(
        &self,
        trainee: Trainee,
        said: &mut Vec<String>,
    ) -> Result<AssignedWorkout, Faults> {
        let patterns = self.patterns(trainee, said);
        let cardio = |kind, seconds| Slot {
            exercise_id: Some(ExerciseId::new("stationary-bike")),
            seconds: Some(seconds),
            ..open(Pattern::Conditioning, kind)
        };
        let has_legs = patterns.iter().any(|&it| Pattern::main_groups()[0].0.contains(it));
        let (loosener, stretch) = match has_legs || patterns.is_empty() {
            true => ("worlds-greatest-stretch", "standing-hip-flexor-stretch"),
            false => ("arm-circle", "doorway-chest-stretch"),
        };
        let mut slots = Vec::from_iter(patterns.first().map(|_| cardio(BlockType::Warmup, 180)));
        slots.push(drill(loosener, BlockType::Warmup));
        let goal = trainee.profile.goal;
        for (at, &pattern) in patterns.iter().enumerate() {
            let is_main = at < LIFTS.1;
            // With no reps given, a barbell lift goes in fives and any other in a middling range.
            let is_heavy = is_main && !goal.reshapes();
            let slot = open(pattern, if is_main { BlockType::Main } else { BlockType::Accessory });
            slots.push(Slot { reps: (!is_heavy).then_some(MIDDLING), ..slot });
        }
        if patterns.is_empty() {
            said.push("So this is an easy day: keep to a pace at which you can talk.".to_owned());
        }
        if patterns.len() <= LIFTS.1 || goal == Goal::BurnFat {
            let seconds = EASY_CARDIO_SECONDS / if patterns.is_empty() { 1 } else { 2 };
            slots.push(cardio(BlockType::Finisher, seconds));
        }
        if !self.sore.intersects(Set::of(&[Muscle::Core, Muscle::Obliques])) {
            let core = open(Pattern::Core, BlockType::Accessory);
            let at = slots.iter().position(|it| it.kind == BlockType::Finisher);
            slots.insert(
                at.unwrap_or(slots.len()),
                Slot { sets: Some(NumberOr::Number(2)), ..core },
            );
        }
        slots.push(drill(stretch, BlockType::Cooldown));
        let name = if patterns.is_empty() { "Easy day" } else { "Suggested workout" };
        let day = Day { name: Some(name.to_owned()), notes: None, slots, blocks: Vec::new() };
        let week = json!({"start": self.date, "phases": [{"type": "accumulation", "weeks": 1}]});
        let week: Description = serde_json::from_value(week).expect("it is a description");
        let programme = Programme::load(Description { days: vec![day], ..week })?;
        let week = programme.phased_weeks().next().expect("it has a week");
        let mut workout = Coach::new(&programme, trainee).write(week, 0, self.date)?.workout;
        self.ease_back_in(&mut workout, trainee);
        Ok(workout)
    }
}
