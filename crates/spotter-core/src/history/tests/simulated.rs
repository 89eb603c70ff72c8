//! Seeded lifters whose truth is known, each read on every day of half a year.

use super::*;
use crate::catalog::Pattern;
use crate::limit::Filter;
use crate::rng::Rng;

const WEEKS: usize = 26;
const LIFTERS: u64 = 25;
const LIFTS: [(&str, Pattern); 6] = [
    (SQUAT, Pattern::Squat),
    ("barbell-bench-press", Pattern::HorizontalPush),
    ("barbell-deadlift", Pattern::Hinge),
    ("barbell-overhead-press", Pattern::VerticalPush),
    ("barbell-bent-over-row", Pattern::HorizontalPull),
    ("lat-pulldown", Pattern::VerticalPull),
];

/// The load above the start, and the reps, in a week. None is a week off.
type Plan = fn(usize) -> Option<(f64, usize)>;

const GAINING: [(&str, Plan); 7] = [
    ("linear", |week| Some((week as f64 * 2.5, 5))),
    ("a kilogram a month", |week| Some(((week / 4) as f64, 5))),
    ("reps, then load", |week| Some(((week / 5) as f64 * 2.5, 8 + week % 5))),
    ("each fourth week light", |week| Some((if week % 4 == 3 { -30.0 } else { week as f64 }, 5))),
    ("5/3/1", |week| {
        let (kg, reps) = [(-10.0, 5), (-5.0, 3), (0.0, 1), (-35.0, 5)][week % 4];
        Some((kg + (week / 4) as f64 * 2.5, reps))
    }),
    ("blocks", |week| {
        let (kg, reps) = [(-20.0, 10), (-5.0, 5), (5.0, 3)][week / 4 % 3];
        Some((kg + (week % 4) as f64 * 2.5 + (week / 12) as f64 * 5.0, reps))
    }),
    ("a comeback", |week| match week {
        0..8 => Some((week as f64 * 2.5, 5)),
        8..13 => None,
        _ => Some((week as f64 * 1.25 - 40.0, 5)),
    }),
];

/// Trains one lift once or twice a week, with a curl that never changes. Now and then a day is
/// missed, or its last set falls short.
fn lifter(seed: u64, plan: impl Fn(usize) -> Option<(f64, usize)>) -> Vec<LoggedWorkout> {
    let rng = &mut Rng::new(seed);
    let (id, start_kg) = (LIFTS[rng.below(LIFTS.len())].0, 60.0 + rng.below(30) as f64 * 2.5);
    let days = [&[0][..], &[0, 3]][rng.below(2)];
    let mut history = Vec::new();
    for week in 0..WEEKS {
        let Some((kg, reps)) = plan(week).map(|(kg, reps)| (start_kg + kg, reps)) else { continue };
        for &day in days.iter().filter(|&&day| day == 0 || rng.below(5) > 0).collect::<Vec<_>>() {
            let last = reps - usize::from(reps > 1 && rng.below(4) == 0);
            let sets = format!("{id} {kg}x{reps}, {id} {kg}x{reps}, {id} {kg}x{last}");
            history.push(on(week * 7 + day, &format!("{id} 40x8, {sets}, dumbbell-curl 12x12")));
        }
    }
    history
}

fn stalls_on(history: &[LoggedWorkout], day: usize) -> Vec<Stall> {
    stalls(history, Catalog::builtin(), START + (day as i64).days(), &[])
}

#[test]
fn nobody_who_gains_is_ever_called_stalled() {
    for (seed, (name, plan)) in (0..LIFTERS).flat_map(|seed| GAINING.map(|it| (seed, it))) {
        let history = lifter(seed, plan);
        for day in (0..WEEKS * 7).step_by(2) {
            assert_eq!(stalls_on(&history, day), [], "{name}, seed {seed}, day {day}");
        }
    }
}

#[test]
fn a_plateau_is_named_after_six_weeks_and_dated_to_its_start() {
    for seed in 0..LIFTERS * 4 {
        let peak = 4 + Rng::new(seed).below(7);
        let history = lifter(seed, |week| Some((week.min(peak) as f64 * 2.5, 5)));
        assert_eq!(stalls_on(&history, (peak + 6) * 7 - 1), [], "seed {seed}");
        // The last set may take a week or three to fill, which is still a gain.
        let is_full = |it: &&LoggedWorkout| it.sets[3].reps == Some(5);
        let plateau = between(&history, START + (peak as i64).weeks(), Date::MAX);
        let since = plateau.iter().find(is_full).unwrap().date();
        for day in (since - START).get_days() as usize + 42..WEEKS * 7 {
            let found: Vec<_> = stalls_on(&history, day).into_iter().map(|it| it.since).collect();
            assert_eq!(found, [since], "seed {seed}, day {day}");
        }
    }
}

#[test]
fn just_the_patterns_that_a_lifter_dropped_are_neglected() {
    for seed in 0..LIFTERS * 4 {
        let (rng, mut lifts) = (&mut Rng::new(seed), LIFTS.to_vec());
        lifts.extend([("dumbbell-lunge", Pattern::Lunge), ("cable-crunch", Pattern::Core)]);
        rng.shuffle(&mut lifts);
        let dropped = rng.below(4);
        let mut history = Vec::new();
        for (week, day) in (0..10).flat_map(|week| [(week, 0), (week, 1), (week, 2)]) {
            let kept = lifts.iter().skip(if week < 5 { 0 } else { dropped });
            let todays = kept.skip(day).step_by(3).flat_map(|it| vec![format!("{} 60x5", it.0); 3]);
            history.push(on(week * 7 + day * 2, &todays.collect::<Vec<_>>().join(",")));
        }
        let in_week = |week: i32| {
            let today = START + week.weeks();
            neglected_patterns(&history, Catalog::builtin(), &Filter::default(), today)
        };
        assert!((0..=7).all(|week| in_week(week).is_empty()), "seed {seed}");
        // A lunge is a squat too.
        let has_lunges = lifts[dropped..].iter().any(|it| it.1 == Pattern::Lunge);
        let gone = lifts[..dropped].iter().map(|it| it.1);
        let gone = gone.filter(|&it| it != Pattern::Squat || !has_lunges);
        assert_eq!(in_week(9), gone.collect(), "seed {seed}");
    }
}
