//! The time to resolve one name, and to read a catalogue's names in the first place.

use divan::Bencher;
use spotter_core::catalog::resolver::DEFAULT_THRESHOLD;
use spotter_core::catalog::{Catalog, Entry, Trust};

const SIZES: [usize; 2] = [900, 50_000];

/// Shorthand, app style, typos, vague names and nonsense. None is an exact name or alias.
const NAMES: [&str; 12] = [
    "kb swings",
    "Bench Press (Barbell)",
    "Lat Pulldown - Wide Grip (Cable)",
    "seated db ohp",
    "Rear Delt Reverse Fly (Machine)",
    "romainian deadlfit",
    "dbbenchpress",
    "Single Leg Press (Machine)",
    "Squats on Multipress",
    "press",
    "Zorblat Raise",
    "protein shake",
];

const FOREIGN_NAMES: [&str; 7] = [
    "Kurzhantelschrägbankdrücken",
    "Elevaciones laterales en polea",
    "Soulevé de terre roumain haltères",
    "Rematore con manubrio su panca",
    "Rosca direta barra W",
    "坐姿哑铃推肩",
    "滑輪三頭下壓",
];

/// The built-in exercises, then variations of them that pile up on the same movements.
fn catalog(size: usize) -> Catalog {
    let grips = ["", "Wide-Grip", "Close-Grip", "Neutral-Grip", "Underhand"];
    let sides = ["", "Single-Arm", "Alternating", "Single-Leg"];
    let manners = ["", "Paused", "Tempo", "Kneeling", "Deficit"];
    let prefixes = manners.iter().flat_map(|manner| {
        sides.iter().flat_map(move |side| grips.map(|grip| format!("{manner} {side} {grip}")))
    });
    let named = prefixes.flat_map(|prefix| {
        let exercises = Catalog::builtin().exercises().iter();
        exercises.map(move |exercise| (format!("{prefix} {}", exercise.name), exercise))
    });
    let entries = named.take(size).enumerate().map(|(number, (name, exercise))| Entry {
        id: format!("exercise-{number}").parse().ok(),
        name,
        primary_muscle: exercise.primary_muscle,
        movement_pattern: exercise.movement_pattern,
        equipment: Some(exercise.equipment.clone()),
        ..Entry::default()
    });
    let catalog = Catalog::new(entries.collect(), Trust::AsWritten).unwrap();
    assert_eq!(catalog.len(), size);
    catalog
}

/// Each sample goes once through the names, so its time is their mean.
#[divan::bench(args = SIZES, sample_size = NAMES.len() as u32)]
fn resolve_a_name(bencher: Bencher, exercises: usize) {
    let catalog = catalog(exercises);
    let resolver = catalog.resolver();
    let mut names = NAMES.iter().cycle();
    bencher.bench_local(|| resolver.resolve(names.next().unwrap(), DEFAULT_THRESHOLD));
}

#[divan::bench(sample_size = FOREIGN_NAMES.len() as u32)]
fn resolve_a_foreign_name(bencher: Bencher) {
    let resolver = Catalog::builtin().resolver();
    let mut names = FOREIGN_NAMES.iter().cycle();
    bencher.bench_local(|| resolver.resolve(names.next().unwrap(), DEFAULT_THRESHOLD));
}

#[divan::bench(args = SIZES, sample_count = 3, sample_size = 1)]
fn read_the_catalogue(bencher: Bencher, exercises: usize) {
    bencher.with_inputs(|| catalog(exercises)).bench_local_refs(|catalog| drop(catalog.resolver()));
}

fn main() {
    divan::main();
}
