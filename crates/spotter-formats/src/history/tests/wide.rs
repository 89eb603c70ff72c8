//! A sheet with a column for each exercise.

use super::*;

/// The days' sets, from headings and rows that lack their dates.
fn read_days(headings: &str, rows: &[&str], said: &[&str]) -> Result<String, String> {
    let rows = rows.iter().zip(1..).map(|(row, day)| format!("2026-02-0{day};{row}\n"));
    let text = format!("Date;{headings}\n{}", rows.collect::<String>());
    let columns: Vec<Choice> = said.iter().map(|it| it.parse().unwrap()).collect();
    let export = read_with(&text, Options { columns: &columns, ..IN_KG });
    let outline = outline(&export.map_err(|faults| faults.to_string())?);
    Ok(outline
        .lines()
        .map(|day| &day["2026-02-01 00:00: ".len()..])
        .collect::<Vec<_>>()
        .join(" / "))
}

#[test]
fn clear_cells_are_read() {
    for (headings, rows, sets) in [
        (
            "Squat;Curl",
            &["2x5 100;1x10 12", ";1x8 14"][..],
            "Squat 100 kg x5, Squat 100 kg x5, Curl 12 kg x10 / Curl 14 kg x8",
        ),
        (
            "Squat;Bench;Notes",
            &["100x5,4;-;ok", ";60x5;"],
            "Squat 100 kg x5, Squat 100 kg x4 / Bench 60 kg x5",
        ),
        ("Squat (lb);Dips", &["1x5 @ 225;2x8"], "Squat 225 lb x5, Dips x8, Dips x8"),
        (
            "Pull-ups (reps);Plank （s）;Run",
            &["8,6;45;5km 25:00"],
            "Pull-ups x8, Pull-ups x6, Plank 45 s, Run 1500 s 5000 m",
        ),
        ("Week;Body weight;Kniebeuge", &["1;80;100 kg x 5", "1;81;"], "Kniebeuge 100 kg x5"),
    ] {
        assert_eq!(read_days(headings, rows, &[]).as_deref(), Ok(sets), "{headings}");
    }
}

#[test]
fn what_is_unclear_is_asked_and_then_read_as_answered() {
    for (headings, row, column, answer, sets) in [
        ("Pull-ups", "12", "Pull-ups", "reps=#2", "Pull-ups x12"),
        ("Squat", "100", "Squat", "weight=Squat", "Squat 100 kg"),
        ("Squat", "100,5,4", "Squat", "weight_x_reps=Squat", "Squat 100 kg x5, Squat 100 kg x4"),
        ("Dips", "20x3", "Dips", "weight_x_reps=Dips", "Dips 20 kg x3"),
        ("Curl (kg)", "5x12", "Curl (kg)", "weight_x_reps=#2", "Curl 5 kg x12"),
        ("Curl", "10x12", "Curl", "weight_x_reps=Curl", "Curl 10 kg x12"),
        ("Squat;Dips", "100x5;1x8", "Dips", "sets_x_reps=Dips", "Squat 100 kg x5, Dips x8"),
        (
            "Squat;Zorb row",
            "100x5;40x8",
            "Zorb row",
            "weight_x_reps=#3",
            "Squat 100 kg x5, Zorb row 40 kg x8",
        ),
        ("Squat;Zorb row", "100x5;8", "Zorb row", "reps=#3", "Squat 100 kg x5, Zorb row x8"),
        ("Weight;Squat", "80;100x5", "Weight", "ignore=Weight", "Squat 100 kg x5"),
    ] {
        let question = read_days(headings, &[row], &[]).unwrap_err();
        assert!(question.contains(&format!("column \"{column}\"")), "{question}");
        assert!(question.contains("--column"), "{question}");
        assert_eq!(read_days(headings, &[row], &[answer]).as_deref(), Ok(sets), "{headings}");
    }
    assert!(read_days("Curl", &["2x10 8"], &[]).unwrap_err().contains("can't be read as sets"));
}

#[test]
fn another_kind_of_sheet_is_not_taken_for_one() {
    for (headings, row) in [
        ("Move;Scheme", "Squat;3x5"),
        ("Cycle;Move;Reps", "1;Squat;5"),
        ("Squat weight;Squat reps", "100;5"),
    ] {
        let refusal = read_days(headings, &[row], &[]).unwrap_err();
        assert!(refusal.contains("--column exercise=HEADING"), "{refusal}");
    }
}

#[test]
fn its_notes_are_the_workouts_and_its_totals_and_units_are_no_sets() {
    let text =
        "My log\nDate,Squat,Notes\n,lb,\n2026-02-03,225x5,easy\nDate,Squat,Notes\nTotal,1125,";
    let export = export(text);
    assert_eq!(outline(&export), "2026-02-03 00:00: Squat 225 lb x5");
    assert_eq!(export.workouts[0].notes.as_deref(), Some("easy"));
    assert_eq!(export.columns[1].read_as.as_deref(), Some("sets of this exercise"));
}

#[test]
fn a_heading_may_say_that_its_weights_are_for_one_side() {
    let refusal = read_days("Bench press (lb per side)", &["45x5"], &[]).unwrap_err();
    assert!(refusal.contains("the weight on one side"), "{refusal}");
    let read = read_days("Dumbbell Curl (lb/side)", &["25x8"], &[]);
    assert_eq!(read.as_deref(), Ok("Dumbbell Curl 25 lb x8"));
}
