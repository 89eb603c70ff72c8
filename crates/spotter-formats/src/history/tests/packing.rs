//! The ways that people put several sets into a row of their own sheet.

use super::*;

pub const SAMPLES: [&str; 6] = [
    "Date,Squat,Bench Press,Plank (s)\n2026-02-03,3x5 100,\"60x5,5,4\",45\n",
    "Date,Exercise,Weight,Reps,Time\n,,(lb),reps,min\n2026-02-03,Dumbbell Row,45/side,5,\n",
    "Date,Exercise,Sets,Reps,Weight (lbs),Time\n2026-02-03,Squat,3,\"[12,10,8]\",50/45/35,\n\
     2026-02-03,Plank,2,,BW+10,45s\n",
    "Date,Exercise,Sets x Reps x Weight\n2026-02-03,Squat,\"2x5x60lb;1x3 @ 62,5 kg\"\n,Dip,2x6xBW\n",
    "Fecha,Ejercicio,Set 1,Set 2\n13/02/2026,Sentadilla,100x5,\"102,5x3\"\n",
    "date,exercise,value,unit,sets,reps\n2026-02-03,Squat,60,kg,2,5\n2026-02-03,Run,20,min,,\n",
];

/// The sets of one squat, without its name, or the first fault's code.
fn read_row(headings: &str, cells: &str) -> Result<String, Code> {
    let text = format!("Date\tExercise\t{headings}\n2026-02-03\tSquat\t{cells}\n");
    let export = read_with(&text.replace(" | ", "\t"), IN_KG).map_err(|faults| faults.0[0].code)?;
    assert_eq!(export.app, "spreadsheet");
    Ok(outline(&export).replace("2026-02-03 00:00: ", "").replace("Squat ", ""))
}

#[test]
fn two_like_sets_read_the_same_however_they_are_written() {
    for (headings, cells) in [
        ("Sets | Reps | Weight", "2 | 5 | 62.5"),
        ("Sets | Reps | Weight", "2 sets | 5 reps | 62,5 kg"),
        ("Sets | Reps | Weight", "2 | 5,5 | 62.5"),
        ("Sets | Reps | Weight", "2 | [5,5] | [62.5,62.5]"),
        ("Sets | Reps | Weight", "2.0 | 5 each side | 62.5 / 62.5"),
        ("Séries | Répétitions | Charge (kg)", "2 | 5 | 62,5"),
        ("組數 | 次數 | 重量", "2 | 5 | ６２.５"),
        ("Reps | Weight in kg", "5, 5 | 62.5"),
        ("Reps | Weight", "2x5 | 62.5"),
        ("Sets | Weight", "2x5 | 62.5"),
        ("Sets x Reps | Weight", "2 × 5 | 62.5"),
        ("Reps x Sets | Weight", "5x2 | 62.5"),
        ("Sets x Reps x Weight", "2x5x62.5"),
        ("Sets x Reps x Weight", "5x62.5kg; 1x5x62.5kg"),
        ("Weight x Reps", "62.5x5, 62.5x5"),
        ("Weight x Reps", "62,5x5,5"),
        ("Weight x Reps x Sets", "62.5x5x2"),
        ("Result", "2 x 5 @ 62.5 kg"),
        ("Result", "2 sets of 5 at 62.5"),
        ("Result", "2x5 62.5kg"),
        ("Result", "2x5 62.5"),
        ("Result", "5, 5 @ 62.5"),
        ("Result", "62.5x5 62.5x5"),
        ("Weight | Set 1 | Set 2 | Set 3", "62.5 | 5 | 5 | 0"),
        ("Set 1 | Set 2", "62.5x5 | 62.5 x 5"),
        ("Set 1 | Set 2", "5x62.5 | 5x62.5"),
        ("Weight 1 | Reps 1 | Weight 2 | Reps 2", "62.5 | 5 | 62.5 | 5"),
        ("Reps | Set 1 (kg) | Set 2 (kg)", "5 | 62.5 | 62.5"),
        ("Value | Unit | Sets | Reps", "62.5 | kg | 2 | 5"),
    ] {
        let read = read_row(headings, cells);
        assert_eq!(read.as_deref(), Ok("62.5 kg x5, 62.5 kg x5"), "{headings}: {cells}");
    }
}

#[test]
fn a_cell_says_what_it_measures() {
    for (cells, sets) in [
        ("1 | 30s | BW", "30 s"),
        ("1 | 1:30 | -", "90 s"),
        ("1 | 40m | 24kg", "24 kg 40 m"),
        ("1 | 8 | BW+10", "10 kg x8"),
        ("1 | 8 | bw - 20 lbs", "-20 lb x8"),
        (" | 2x45s | ", "45 s, 45 s"),
        ("3 | 12-10-8 | 50;55;60", "50 kg x12, 55 kg x10, 60 kg x8"),
    ] {
        assert_eq!(read_row("Sets | Reps | Weight", cells).as_deref(), Ok(sets), "{cells}");
    }
}

#[test]
fn what_could_be_read_in_two_ways_is_refused_or_asked() {
    for (headings, cells, code) in [
        ("Sets | Reps | Weight", "3 | 10,8 | 60", Code::PartRep),
        ("Sets | Reps | Weight", "3 | 10/8 | 60", Code::InvalidValue),
        ("Sets | Reps | Weight", "2 | 8-12 | 60", Code::InvalidNumber),
        ("Sets | Reps | Weight", "2 | 5 | 60,65", Code::InvalidNumber),
        ("Sets | Reps | Weight", "3 | 5 | 2x20", Code::InvalidNumber),
        ("Sets | Reps | Weight", "3 | 1+1 | 60", Code::InvalidNumber),
        ("Sets | Reps | Weight", "3 | AMRAP | 60", Code::InvalidNumber),
        ("Sets | Reps | Weight", "3 | 2008-12-10 | 60", Code::InvalidNumber),
        ("Sets | Reps | Weight", "2.5 | 5 | 60", Code::InvalidNumber),
        ("Sets | Reps | Weight", "101 | 5 | 60", Code::OverLimit),
        ("Result", "100x5x3", Code::UnreadColumn),
        ("Result", "100kg x 5 x 3", Code::UnreadColumn),
        ("Result", "3x60", Code::UnreadColumn),
        ("Result", "3x8-12", Code::InvalidNumber),
        ("Set 1 | Set 2", "10x8 | 10x8", Code::UnreadColumn),
        ("Set 1 | Set 2", "60 | 65", Code::UnreadColumn),
        ("Reps | Set 1 | Set 2", "5 | 60 | 65", Code::UnreadColumn),
        ("Reps | Reps.1 | Weight", "5 | 4 | 60", Code::UnreadColumn),
        ("Value | Unit | Reps", "20 | cal | 1", Code::UnknownUnit),
    ] {
        assert_eq!(read_row(headings, cells), Err(code), "{headings}: {cells}");
    }
}

#[test]
fn a_weight_for_one_side_is_a_bad_row_unless_it_is_one_dumbbells() {
    let weight = |exercise: &str, headings: &str, cells: &str| {
        let text = format!("Date,Exercise,{headings}\n2026-02-03,{exercise},{cells}");
        let export = read_with(&text, IN_KG).map_err(|faults| faults.0[0].code)?;
        Ok(export.workouts[0].sets[0].weight.unwrap().amount)
    };
    for exercise in ["Back Squat", "Leg Press", "Curl", "Zorblat"] {
        for cell in
            ["45lb/side", "45 kg per side", "45 each side", "45 on each side", "45 pro Seite"]
        {
            assert_eq!(
                weight(exercise, "Reps,Weight", &format!("5,{cell}")),
                Err(Code::WeightPerSide)
            );
        }
        assert_eq!(weight(exercise, "Result", "1x10x45lb/side"), Err(Code::WeightPerSide));
        assert_eq!(weight(exercise, "Reps,Weight", "5 each side,45"), Ok(45.0));
        assert_eq!(weight(exercise, "Reps,Weight", "5,45 kg per hand"), Ok(45.0));
    }
    assert_eq!(weight("DB Row", "Reps,Weight", "5,20 each side"), Ok(20.0));
    assert_eq!(weight("Hammer Curl", "Reps,Weight", "5,20 each"), Ok(20.0));
    assert_eq!(weight("Deadlift", "Reps,Weight", "5,20 each"), Err(Code::WeightPerSide));
    let columns = &["weight=#4".parse().unwrap()];
    let text = "Date,Exercise,Reps,Weight per side\n2026-02-03,Squat,5,20";
    let faults = read_with(text, Options { columns, ..IN_KG }).unwrap_err();
    assert_eq!(faults.0[0].code, Code::WeightPerSide);
}

#[test]
fn a_total_is_no_set_wherever_it_is_named() {
    for total in
        ["Total,,,500,20,", ",,Total,500,20,", "2026-02-03,,SUM,500,20,", ",Totals,,500,20,"]
    {
        let text = format!(
            "Date,Workout,Exercise,Weight,Reps,Notes\n2026-02-03,Total,Squat,60,5,total\n{total}"
        );
        assert_eq!(outline(&export(&text)), "2026-02-03 00:00: Squat 60 kg x5", "{total}");
    }
}

#[test]
fn a_column_headed_sets_may_number_them() {
    let rows = |numbers: [u32; 3]| {
        let rows = numbers.map(|it| format!("2026-02-03,Squat,{it},5,60\n")).concat();
        sets(&format!("Date,Exercise,Sets,Reps,Weight\n{rows}")).len()
    };
    assert_eq!([rows([1, 2, 3]), rows([3, 2, 1]), rows([2, 4, 2]), rows([1, 1, 1])], [3, 3, 8, 3]);
}

#[test]
fn a_date_or_a_name_that_is_written_once_goes_on_below_and_a_slip_does_not() {
    let text = "Date,Workout,Exercise,Weight,Reps\n2026-02-03,Legs,Squat,60,5\n,,,65,3\n,,Lunge,20,8\n\
                ,,Total,,\n2026-02-04,,,,\nDate,Workout,Exercise,Weight,Reps\n2026-02-05,Pull,,,\n,,Row,40,8\n,,,40,7\n";
    insta::assert_snapshot!(outline(&export(text)), @"
    2026-02-03 00:00: Squat 60 kg x5, Squat 65 kg x3, Lunge 20 kg x8
    2026-02-05 00:00: Row 40 kg x8, Row 40 kg x7
    ");
    let slip =
        format!("Date,Exercise,Weight,Reps\n{},Row,40,8", "2026-02-03,Squat,60,5\n".repeat(2));
    assert!(refusal(&slip).contains("line 4, column \"Date\": the date is missing"));
}

#[test]
fn a_clock_on_each_set_makes_one_workout_and_a_clock_on_each_workout_two() {
    let workouts = |header: &str, gap: &str, times: [&str; 3]| {
        let rows = times.map(|time| format!("2026-02-03{gap}{time},Squat,60,5\n")).concat();
        let export = export(&format!("{header},Exercise,Weight,Reps\n{rows}"));
        export.workouts.iter().map(|it| it.started.strftime("%R").to_string()).collect::<Vec<_>>()
    };
    for (header, gap) in [("Date", " "), ("Date,Time", ",")] {
        assert_eq!(workouts(header, gap, ["07:06", "07:03", "07:00"]), ["07:00"]);
        assert_eq!(workouts(header, gap, ["07:00", "07:00", "18:00"]), ["07:00", "18:00"]);
    }
}

#[test]
fn rows_that_were_not_done_are_counted_and_left_out() {
    let text = "Date,Exercise,Sets,Reps,Done\n2026-02-03,Dip,1,8,x\n2026-02-03,Row,2,8,\n\
                2026-02-03,Curl,0,8,yes\n2026-02-04,Rest day,,,yes\n";
    assert_eq!(outline(&export(text)), "2026-02-03 00:00: Dip x8");
    assert_eq!(export(text).not_sets.planned, 4);
}

#[test]
fn half_a_rep_is_dropped_only_if_the_person_says_so() {
    let text = "Date,Exercise,Reps\n2026-02-03,Dip,9.5";
    assert!(refusal(text).contains("--whole-reps"));
    let export = read_with(text, Options { whole_reps: true, ..IN_KG }).unwrap();
    assert_eq!(outline(&export), "2026-02-03 00:00: Dip x9");
}

#[test]
fn a_row_with_only_a_note_is_kept() {
    let export =
        export("Date,Exercise,Reps,Notes\n2026-02-03,Run,,5k easy\n2026-02-03,Dip,,elbow hurt");
    assert_eq!(outline(&export), "2026-02-03 00:00: Run");
    assert_eq!(export.workouts[0].notes.as_deref(), Some("Dip: elbow hurt"));
}

#[test]
fn a_row_may_hold_several_exercises() {
    let text = "Date,Exercise 1,Sets 1,Reps 1,Exercise 2,Sets 2,Reps 2\n2026-02-03,Dip,2,8,Row,1,6\n2026-02-04,Dip,1,9,,,";
    assert_eq!(
        outline(&export(text)),
        "2026-02-03 00:00: Dip x8, Dip x8, Row x6\n2026-02-04 00:00: Dip x9"
    );
}

#[test]
fn too_many_sets_are_refused_before_they_are_made() {
    let text = format!("Date,Exercise,Sets,Reps\n{}", "2026-02-03,Dip,100,8\n".repeat(10_001));
    assert_eq!(refusal(&text), "log.csv: past the limit of 1000000 sets in a history file");
}

#[test]
fn an_effort_after_the_reps_does_not_replace_the_weight_beside_them() {
    for (headings, cells, read) in [
        ("Sets x Reps | Weight", "2x5 @8 | 100", "100 kg x5, 100 kg x5"),
        ("Reps | Weight", "5@8 | 100", "100 kg x5"),
        ("Sets x Reps | Weight", "1x5 @ 8 | ", "8 kg x5"),
    ] {
        assert_eq!(read_row(headings, cells).as_deref(), Ok(read), "{cells}");
    }
    assert_eq!(sets("Date,Exercise,Reps,Weight\n2026-02-03,Squat,5@8,100")[0].rpe, Some(8.0));
}

#[test]
fn the_lifts_of_a_sheet_give_its_pull_ups_no_weight() {
    let log = |cell: &str| {
        let lifts = "2026-02-03,Squat,100x5\n".repeat(2);
        format!("Date,Exercise,Result\n{lifts}2026-02-03,Pull-ups,{cell}")
    };
    assert!(refusal(&log("3x8")).contains("line 4"));
    assert_eq!(sets(&log("20kg x 3"))[2].reps, Some(3));
}
