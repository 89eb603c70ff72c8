use proptest::prelude::*;

use super::*;
use crate::catalog::{Additions, Entry, Equipment, Level, Muscle, Trust};
use crate::ids::ExerciseId;
use crate::vocab::Set;

/// The name of the answer, `?` for a question, or `!` for not found.
fn outcome(resolver: &Resolver, name: &str) -> String {
    match resolver.resolve(name, DEFAULT_THRESHOLD) {
        Resolution::Resolved(resolved) => resolved.best.name,
        Resolution::Unsure(_) => "?".to_owned(),
        Resolution::NotFound(_) => "!".to_owned(),
    }
}

#[track_caller]
fn check(resolver: &Resolver, cases: &[(&str, &str)]) {
    for &(name, expected) in cases {
        assert_eq!(outcome(resolver, name), expected, "{name}");
    }
}

fn entry(name: &str) -> Entry {
    Entry { name: name.to_owned(), ..Entry::default() }
}

/// Names alone: no aliases and no labels.
fn bare_catalog(names: &[&str]) -> Catalog {
    Catalog::new(names.iter().copied().map(entry).collect(), Trust::AsWritten).unwrap()
}

fn search(words: &str, filter: &Filter) -> Vec<String> {
    let found = Catalog::builtin().resolver().search(words, filter, 5);
    found.into_iter().map(|each| each.name).collect()
}

#[test]
fn names_are_understood_as_people_write_them() {
    check(
        &Catalog::builtin().resolver(),
        &[
            ("kb swings", "Kettlebell Swing"),
            ("db rdl 3x10", "Dumbbell Romanian Deadlift"),
            ("Lat Pulldown - Wide Grip (Cable)", "Wide-Grip Lat Pulldown"),
            ("Row, seated, with cable", "Seated Cable Row"),
            ("B2. goblet squat e/s", "Goblet Squat"),
            ("sled pushing", "Sled Push"),
            ("seated rowing machine", "Machine Row"),
            ("rowing machine", "Rowing Machine"),
            ("dbbenchpress", "Dumbbell Bench Press"),
            ("romainian deadlfit", "Barbell Romanian Deadlift"),
            ("rear foot elevated split squat", "Bulgarian Split Squat"),
            ("bulgarians", "Bulgarian Split Squat"),
            ("高腳杯深蹲", "Goblet Squat"),
            ("哑铃上斜卧推", "Incline Dumbbell Bench Press"),
            ("goblet-squat", "Goblet Squat"),
            ("press", "?"),
            ("Zorblat Raise", "!"),
            ("protein shake", "!"),
            ("", "!"),
        ],
    );
}

#[test]
fn each_language_is_read_by_its_own_grammar() {
    check(
        &Catalog::builtin().resolver(),
        &[
            ("Kurzhantelschrägbankdrücken", "Incline Dumbbell Bench Press"),
            ("Bankdruecken (Langhantel)", "Barbell Bench Press"),
            ("Aussenrotation mit Theraband", "Band External Rotation"),
            ("Konzentrationscurls", "Dumbbell Concentration Curl"),
            ("Elevaciones laterales en polea", "Cable Lateral Raise"),
            ("sentadila frontal", "Barbell Front Squat"),
            ("Rowing à l'élastique assis", "Seated Band Row"),
            ("Affondi all'indietro", "Reverse Lunge"),
            ("Panca Piana con Manubri", "Dumbbell Bench Press"),
            ("Flexões declinadas", "Decline Push-Up"),
            ("杠铃深蹲｜杠铃｜双边", "Barbell Back Squat"),
            ("俯卧撑｜自重｜双边", "Push-Up"),
            ("坐姿腿後勾", "Seated Leg Curl"),
        ],
    );
}

#[test]
fn one_language_does_not_harm_another() {
    let resolver = Catalog::builtin().resolver();
    check(
        &resolver,
        &[
            ("Supino inclinado", "Incline Barbell Bench Press"),
            ("Jalón supino", "Underhand Lat Pulldown"),
            ("Rowing barre", "Barbell Bent-Over Row"),
            ("rowing", "Rowing Machine"),
            ("Flexão de punho com barra", "Barbell Wrist Curl"),
            ("Remada alta com barra", "Barbell Upright Row"),
            ("Marche", "Walking"),
            ("Respiración diafragmática", "Diaphragmatic Breathing"),
            ("front lever", "?"),
            ("salt", "!"),
            ("pasta con tonno", "!"),
        ],
    );
    assert_eq!(translation::english("pull-up no band"), ["pull", "up", "no", "band"]);
}

/// Their names are indexed untranslated, so a query must leave the same words alone.
#[test]
fn no_builtin_english_name_looks_foreign() {
    let names = Catalog::builtin().exercises().iter().flat_map(|exercise| exercise.names());
    let is_changed = |name: &&str| translation::english(name) != crate::spelling::words(name);
    assert_eq!(
        names.filter(|name| name.is_ascii()).filter(is_changed).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn a_catalogue_in_another_language_is_understood() {
    let catalog = bare_catalog(&["Sentadilla frontal", "Kreuzheben", "啞鈴臥推"]);
    let cases = [
        ("front squats", "Sentadilla frontal"),
        ("stacco da terra", "Kreuzheben"),
        ("db bench", "啞鈴臥推"),
    ];
    check(&catalog.resolver(), &cases);
}

#[test]
fn a_gyms_words_mean_the_machine_and_a_clinics_the_drill() {
    check(
        &Catalog::builtin().resolver(),
        &[
            ("Standing Leg Curls", "Machine Standing Leg Curl"),
            ("hamstring curls, standing", "Standing Hamstring Curl"),
            ("leg extensions, seated", "Leg Extension"),
            ("calf raises, seated", "Seated Calf Raise"),
            ("Hammer shoulder press", "Iso-Lateral Shoulder Press"),
            ("Chest Press (loaded)", "Machine Chest Press"),
            ("thoracic extensions", "Seated Thoracic Extension"),
            ("Boxing", "Shadow Boxing"),
        ],
    );
    let catalog = bare_catalog(&["Chair Boxing", "Back Extension"]);
    check(&catalog.resolver(), &[("Boxing", "?"), ("thoracic extensions", "?")]);
}

#[test]
fn an_exercise_that_cannot_take_the_logged_load_is_not_the_answer() {
    let answer = |catalog: &Catalog, name, kg| match catalog.resolver().resolve_logged(
        name,
        Some(kg),
        DEFAULT_THRESHOLD,
    ) {
        Resolution::Resolved(resolved) => resolved.best.name,
        _ => "?".to_owned(),
    };
    for (name, kg, expected) in [
        ("Standing Hamstring Curl", 2.0, "Standing Hamstring Curl"),
        ("Standing Hamstring Curl", 35.0, "Machine Standing Leg Curl"),
        ("standing-hamstring-curl", 35.0, "Standing Hamstring Curl"),
        ("Lateral Raise", 12.0, "Dumbbell Lateral Raise"),
        ("Dumbbell Lateral Raise", 120.0, "?"),
        ("Glute Bridge", 80.0, "Barbell Glute Bridge"),
        ("Standing Calf Raise", 80.0, "Machine Standing Calf Raise"),
        ("Push-Up", 10.0, "Push-Up"),
    ] {
        assert_eq!(answer(Catalog::builtin(), name, kg), expected, "{name} at {kg}");
    }
    assert_eq!(answer(&bare_catalog(&["Zorb Lift"]), "Zorb Lift", 200.0), "Zorb Lift");
}

#[test]
fn the_vocabulary_needs_no_aliases() {
    let names =
        ["Standing Military Press", "Lying Triceps Press", "Butterfly", "Romanian Deadlift"];
    let queries = ["OHP", "skullcrushers", "Chest Fly (Machine)", "RDLs"];
    let cases: Vec<_> = queries.into_iter().zip(names).collect();
    check(&bare_catalog(&names).resolver(), &cases);
}

#[test]
fn a_modifier_that_the_catalogue_lacks_is_a_question() {
    let catalog = bare_catalog(&["Barbell Bench Press"]);
    let resolver = catalog.resolver();
    assert_eq!(outcome(&resolver, "flat bb bench"), "Barbell Bench Press");
    for other in ["incline dumbbell", "dumbbell", "decline", "close grip", "one arm", "underhand"] {
        assert_eq!(outcome(&resolver, &format!("{other} bench press")), "?", "{other}");
    }
}

#[test]
fn a_label_counts_unless_it_leads_the_query() {
    let catalog = bare_catalog(&["Zorb Complex A1"]);
    let cases = [("Zorb Complex A2", "?"), ("B2. zorb complex a1", "Zorb Complex A1")];
    check(&catalog.resolver(), &cases);
}

#[test]
fn a_vague_name_asks_about_staples() {
    let catalog = Catalog::builtin();
    let answer = catalog.resolver().resolve("press", DEFAULT_THRESHOLD);
    assert_eq!(answer.matches().filter(|each| catalog[each.ix].staple).count(), SHOWN);
}

#[test]
fn a_bare_name_is_the_version_that_the_athlete_does() {
    let catalog = Catalog::builtin();
    let done = ["dumbbell-bench-press", "incline-push-up", "barbell-sumo-deadlift"];
    check(
        &catalog.resolver().with_usage(done.map(|id| (catalog.by_id(id).unwrap(), 20))),
        &[
            ("bench press", "Dumbbell Bench Press"),
            ("bb bench", "Barbell Bench Press"),
            ("push-ups", "Push-Up"),
            ("deadlift", "Barbell Deadlift"),
        ],
    );
}

#[test]
fn twins_are_one_answer_and_custom_exercises_are_found() {
    let from_elsewhere = |id: &str, name| Entry { id: Some(ExerciseId::new(id)), ..entry(name) };
    let entries = vec![
        from_elsewhere("EXERCISE:Goblet_Squat", "Goblet Squat"),
        from_elsewhere("CUSTOM:Zorblat_Raise", "Zorblat Raise"),
    ];
    let catalog = Catalog::builtin().with(Additions { entries, ..Additions::default() }).unwrap();
    let all = catalog
        .resolver()
        .resolve_all(&["squat, goblet", "zorblatt raises", "blorp", "blorp"], 0.9);
    let goblet = &all.resolved["squat, goblet"];
    assert_eq!(goblet.best.id.as_str(), "goblet-squat");
    assert!(goblet.alternatives.iter().all(|other| other.name != "Goblet Squat"));
    assert_eq!(all.resolved["zorblatt raises"].best.name, "Zorblat Raise");
    assert_eq!(all.not_found.len(), 1);
}

#[test]
fn a_hidden_exercise_is_never_mentioned() {
    let hidden = vec![ExerciseId::new("kettlebell-swing")];
    let catalog = Catalog::builtin().with(Additions { hidden, ..Additions::default() }).unwrap();
    let resolver = catalog.resolver();
    for name in ["kettlebell-swing", "Kettlebell Swing", "kb swings"] {
        let (answer, found) =
            (resolver.resolve(name, 0.5), resolver.search(name, &Filter::default(), 9));
        assert!(
            answer.matches().chain(&found).all(|each| each.name != "Kettlebell Swing"),
            "{name}"
        );
    }
    assert_eq!(outcome(&resolver.with_hidden(), "kb swings"), "Kettlebell Swing");
}

/// With the words in another order the exact lookup can't help.
#[test]
fn every_builtin_name_is_understood_in_app_style() {
    let catalog = Catalog::builtin();
    let resolver = catalog.resolver();
    let misread = catalog.exercises().iter().filter_map(|exercise| {
        let (implement, rest) = exercise.name.split_once(' ')?;
        let is_implement =
            ["Barbell", "Dumbbell", "Kettlebell", "Cable", "Band"].contains(&implement);
        let answer = is_implement.then(|| outcome(&resolver, &format!("{rest} ({implement})")))?;
        (answer != exercise.name).then(|| format!("{}: {answer}", exercise.name))
    });
    assert_eq!(misread.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn search_puts_the_plain_version_first_and_obeys_filters() {
    let any = Filter::default();
    assert_eq!(search("deadlift", &any)[0], "Barbell Deadlift");
    assert_eq!(search("gob sq", &any)[0], "Goblet Squat");
    assert!(search("press", &any).iter().all(|name| name.ends_with("Press")));
    assert!(search("protein shake", &any).is_empty());

    let filter = Filter {
        muscles: Set::of(&[Muscle::Quads]),
        equipment: vec![Equipment::new("bodyweight")],
        level: Some(Level::VeryLow),
        ..any
    };
    let found = search("squat", &filter);
    assert!(found.len() >= 2);
    for exercise in found.iter().map(|name| &Catalog::builtin()[Catalog::builtin().named(name)[0]])
    {
        assert!(exercise.equipment.is_empty() && exercise.strength_level == Level::VeryLow);
    }
}

proptest! {
    #[test]
    fn any_text_gets_an_answer_in_order_of_confidence(name in "(\\PC{0,12}|db|curl|press| )*") {
        let resolver = Catalog::builtin().resolver();
        let chances: Vec<f64> = resolver.resolve(&name, 0.5).matches().map(|m| m.confidence).collect();
        prop_assert!(chances.is_sorted_by(|a, b| a >= b));
        prop_assert!(chances.iter().all(|chance| (0.0..=1.0).contains(chance)));
    }
}
