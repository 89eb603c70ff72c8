pub mod apps;
mod choices;
mod guesses;
mod misreads;
pub mod packing;
mod unit_rows;
mod wide;

use proptest::prelude::*;
use spotter_core::catalog::Catalog;
use spotter_core::code::Code;
use spotter_core::dose::Weight;
use spotter_core::history::{LoggedSet, SetKind, SetSource};

use super::*;

const STRONG: &str = "Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps,Distance,\
                      Seconds,Notes,Workout Notes,RPE\n";
const HEVY: &str = "title,start_time,end_time,description,exercise_title,superset_id,\
                    exercise_notes,set_index,set_type,weight_lbs,reps,distance_miles,\
                    duration_seconds,rpe\n";
const FITNOTES: &str =
    "Date,Exercise,Category,Weight,Weight Unit,Reps,Distance,Distance Unit,Time,Comment\n";
const UNTOLD: Options = Options::on(jiff::civil::date(2026, 6, 10));
const IN_KG: Options = Options { unit: Some(Unit::Kg), ..UNTOLD };

fn read_with(text: &str, options: Options<'_>) -> Result<Export, Faults> {
    let identify = |mention: &Mention, _| ExerciseId::new(&mention.name);
    read(&Source::new("log.csv", text).unwrap(), options, identify).map_err(|it| it.faults)
}

fn export(text: &str) -> Export {
    read_with(text, IN_KG).unwrap_or_else(|faults| panic!("{faults}\n{text}"))
}

fn sets(text: &str) -> Vec<LoggedSet> {
    export(text).workouts.into_iter().flat_map(|workout| workout.sets).collect()
}

fn refusal(text: &str) -> String {
    read_with(text, IN_KG).unwrap_err().to_string()
}

/// Each workout's start and then its sets, as `Squat 60 kg x5`.
fn outline(export: &Export) -> String {
    let set = |set: &LoggedSet| {
        let parts = [
            Some(set.name.clone()),
            (set.kind != SetKind::Normal).then(|| set.kind.to_string()),
            set.weight.map(|it| format!("{} {}", it.amount, it.unit)),
            set.reps.map(|it| format!("x{it}")),
            set.seconds.map(|it| format!("{it} s")),
            set.distance_m.map(|it| format!("{it} m")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    let workouts = export.workouts.iter().map(|workout| {
        let sets: Vec<_> = workout.sets.iter().map(set).collect();
        format!("{}: {}", workout.started.strftime("%F %R"), sets.join(", "))
    });
    workouts.collect::<Vec<_>>().join("\n")
}

#[test]
fn every_layout_gives_the_same_set() {
    let layouts = [
        (
            "strong",
            format!("{STRONG}2026-02-13 07:00:00,\"A\",35m,\"Squat\",1,62.5,5.0,0,0.0,\"\",\"\","),
        ),
        (
            "strong",
            "Date,Workout Name,Exercise Name,Set Order,kg,Reps,km,Seconds,Notes\n\
                    2026-02-13 07:00:00,A,Squat,0,62.5,5,0,0,"
                .into(),
        ),
        (
            "strong",
            "Date,Workout Name,Exercise Name,Set Order,Weight,Reps,Distance,Seconds\n\
                    2/13/26 7:00,A,Squat,1,62.5 kg,5,0,0"
                .into(),
        ),
        (
            "strong",
            "Workout #;Date;Workout Name;Duration (sec);Exercise Name;Set Order;\
                    Weight (kg);Reps;RPE;Distance (meters);Seconds;Notes;Workout Notes\n\
                    1;13.02.2026 07:00;A;2100;Squat;1;62,5;5;;;;;"
                .into(),
        ),
        (
            "strong",
            "Data,Nome do treino,Duração,Nome do exercício,Ordem da série,Peso,Reps\n\
                    2026-02-13 07:00:00,A,35min,Squat,1,\"62,5\",5"
                .into(),
        ),
        (
            "strong",
            "日付,名前,時間,種目,セット,重量,回数,距離,秒,メモ,全体メモ,RPE\n\
                    2026-02-13 07:00:00,A,35分,Squat,1,62.5,5,0,0,,,\n\
                    2026-02-13 07:00:00,A,35分,Squat,休憩タイマー,0,0,0,90,,,"
                .into(),
        ),
        (
            "hevy",
            "title,start_time,exercise_title,set_type,weight_kg,reps\n\
                  A,\"13 févr. 2026, 07:00\",Squat,normal,62.5,5"
                .into(),
        ),
        ("fitnotes", format!("{FITNOTES}02/13/2026,Squat,Legs,62.5,kgs,5,,,,")),
        (
            "fitnotes",
            "Date,Exercise,Category,Weight (kg),Weight (lbs),Reps,Time,Notes,Kind\n\
                      2026-02-13,Squat,Legs,62.5,137.79,5,,,wr"
                .into(),
        ),
        (
            "spreadsheet",
            "My log\n\nDATE\tEXERCISE\tWEIGHT (KGS)\tREPS\r\n\r\n\
                      2026-02-13\tSquat\t62.5\t5\r\nTotal\t\t62.5\t5"
                .into(),
        ),
    ];
    let expected = LoggedSet {
        weight: Some(Weight::from_kg(62.5)),
        reps: Some(5),
        ..LoggedSet::new(SetSource::Import, ExerciseId::new("Squat"), "Squat")
    };
    for (app, text) in layouts {
        let export = export(&text);
        assert_eq!((export.app, export.workouts[0].date().to_string()), (app, "2026-02-13".into()));
        assert_eq!(sets(&text), std::slice::from_ref(&expected), "{text}");
    }
}

#[test]
fn a_unit_is_never_guessed_and_never_overrides_the_file() {
    let text = format!("{STRONG}2026-02-03 07:00:00,A,35m,Squat,1,60.0,5.0,0,0.0,,,");
    let skipping = Options { skip_bad_rows: true, ..UNTOLD };
    assert_eq!(read_with(&text, skipping).unwrap_err().0[0].code, Code::UnitNeeded);
    let stated = sets(&format!("{FITNOTES}2026-02-03,Squat,Legs,60,lbs,5,,,,"));
    assert_eq!(stated[0].weight, Some(Weight::new(60.0, Unit::Lb)));
}

#[test]
fn dates_that_read_both_ways_are_a_question() {
    let text = format!("{FITNOTES}03/04/2026,Squat,Legs,60,kgs,5,,,,");
    assert!(refusal(&text).contains("--date-order"));
    let month_first = Options { date_order: Some(DateOrder::MonthFirst), ..IN_KG };
    assert_eq!(read_with(&text, month_first).unwrap().workouts[0].date().month(), 3);
}

#[test]
fn strong_keeps_set_types_and_notes_and_leaves_out_rests() {
    let rows = [
        "Note,0,0,0,0,\"belt \"on\"\"",
        "W,20,5,0,0,",
        "Ruhezeit,0,0,0,90,",
        "D,40,5,0,0,",
        "F,40,0,0,0,",
    ];
    let text = STRONG.to_owned()
        + &rows.map(|row| format!("2026-02-03 07:00,A,1h,Squat,{row},,\n")).concat();
    let Export { workouts, not_sets, .. } = export(&text);
    let kinds: Vec<_> = workouts[0].sets.iter().map(|set| set.kind).collect();
    assert_eq!(kinds, [SetKind::Warmup, SetKind::Drop, SetKind::Failure]);
    assert_eq!(workouts[0].sets[0].notes.as_deref(), Some("belt \"on\""));
    assert_eq!(not_sets, NotSets { rest_timers: 1, notes: 1, planned: 0 });
}

#[test]
fn an_accent_saved_as_two_characters_names_the_same_exercise() {
    let named = |name| sets(&format!("{FITNOTES}2026-02-03,{name},Chest,60,kgs,5,,,,"));
    assert_eq!(named("De\u{301}veloppe\u{301}"), named("Développé"));
}

#[test]
fn beside_decimal_commas_a_point_marks_thousands() {
    let row = |weight: &str| {
        let header = "Date;Exercise;Weight;Reps;Distance (m);Seconds";
        let set = sets(&format!("{header}\n2026-02-03;Ruck;{weight};;2.000;1.200")).remove(0);
        (set.distance_m, set.seconds)
    };
    assert_eq!(row("12,5"), (Some(2000.0), Some(1200.0)));
    assert_eq!(row("12.5"), (Some(2.0), Some(1.2)));
}

#[test]
fn hevy_keeps_supersets_distance_time_and_effort() {
    let text = format!(
        "{HEVY}B,\"4 Feb 2026, 07:00\",\"4 Feb 2026, 07:30\",Easy,Run,2,\"a\r\nb\",0,dropset,,,2,900,7.5\n\
         A,\"3 Feb 2026, 07:00\",,,Squat,,,0,warmup,45,5,,,"
    );
    let workouts = export(&text).workouts;
    let (workout, run) = (&workouts[1], &workouts[1].sets[0]);
    assert_eq!((workout.seconds, workout.notes.as_deref()), (Some(1800), Some("Easy")));
    assert_eq!((run.superset, run.distance_m), (Some(2), Some(3218.688)));
    assert_eq!(
        (run.seconds, run.rpe, run.notes.as_deref()),
        (Some(900.0), Some(7.5), Some("a\nb"))
    );
}

#[test]
fn a_planned_set_is_counted_and_a_failed_one_is_kept() {
    let text = "Name,StartTime,Exercise,Reps,Weight,Status,IsWarmup,RIR\n\
                A,2026-03-06T12:26:53.421Z,Squat,3,100,Failed,false,1\n\
                A,2026-03-06T12:26:53.421Z,Squat,5,100,NotStarted,false,";
    assert_eq!(export(text).not_sets.planned, 1);
    let kept: Vec<_> = sets(text).iter().map(|set| (set.kind, set.rpe)).collect();
    assert_eq!(kept, [(SetKind::Failure, Some(9.0))]);
}

#[test]
fn unquoted_commas_in_a_name_and_a_comment_are_put_back() {
    let set =
        &sets(&format!("{FITNOTES}2026-02-03,Row (Bar, Wide),Back,40.0,kgs,8,,,,ok, slow"))[0];
    assert_eq!((&*set.name, set.reps), ("Row (Bar, Wide)", Some(8)));
    assert_eq!(set.notes.as_deref(), Some("ok, slow"));
}

#[test]
fn a_cut_name_is_put_back_after_a_spreadsheet_and_a_bad_weight_is_not_taken_for_one() {
    let header = "Date;Exercise;Category;Weight (kgs);Reps;Time;\n";
    let set = &sets(&format!("{header}2026-02-03;Row (Bar; Wide);Back;40;8"))[0];
    assert_eq!((&*set.name, set.reps), ("Row (Bar, Wide)", Some(8)));
    assert!(refusal(&format!("{header}2026-02-03;Row;Back;heavy;8;;")).contains("not a number"));
}

#[test]
fn an_unquoted_decimal_comma_is_refused_rather_than_read_as_reps() {
    for text in [
        format!("{STRONG}2026-02-03 07:00,A,1h,Squat,1,62,5,8,0,0,,,"),
        "Date,Exercise,Category,Weight (kgs),Reps,Time\n2026-02-03,Squat,Legs,62,5,8,".into(),
    ] {
        assert!(refusal(&text).contains("line 2: has "), "{text}");
    }
}

#[test]
fn each_bad_row_names_its_line_and_column() {
    let text = format!(
        "{FITNOTES}2026-02-03,Squat,Legs,heavy,kgs,5,,,,\n2026-02-30,Squat,Legs,60,kgs,5,,,,\n\
         2026-02-03,,Legs,60,kgs,5,,,,\n2026-02-03,Squat,Legs,60,kgs,-5,,,,\n\
         2026-02-03,Squat,Legs,60,kgs,5,,,,\n2026-02-03,Squat,Legs,6"
    );
    insta::assert_snapshot!(refusal(&text), @r#"
    log.csv: line 2, column "Weight": "heavy" is not a number
    log.csv: line 3, column "Date": "2026-02-30" is not a date; write it as YYYY-MM-DD
    log.csv: line 4, column "Exercise": the exercise is missing
    log.csv: line 5, column "Reps": "-5" is not between 0 and 1000000
    log.csv: line 7: ends before its reps
    "#);
    let export = read_with(&text, Options { skip_bad_rows: true, ..IN_KG }).unwrap();
    assert_eq!((export.skipped.len(), export.workouts[0].sets.len()), (5, 1));
}

#[test]
fn another_kind_of_file_is_told_which_columns_are_wanted() {
    for (text, flags) in [
        ("a,b,c\n1,2,3", "--column date=HEADING --column exercise=HEADING --column reps=HEADING ("),
        (
            "date,weight_kg,fat_percent\n2026-02-03,80,15",
            "with --column exercise=HEADING --column reps=HEADING (",
        ),
    ] {
        assert!(refusal(text).contains(flags), "{}", refusal(text));
    }
    assert!(
        refusal("2026-02-03,Squat,60,5\n2026-02-05,Squat,60,5")
            .contains("has a date where the headings")
    );
}

#[test]
fn an_export_reads_back_the_same_and_holds_no_formula() {
    let text = format!(
        "{HEVY}=A1,2026-02-03 07:00,2026-02-03 08:00,\"+1; \"\"é\"\"\",@Row,0,\"-a,\nb\",0,failure,-45.5,5,1,30,9"
    );
    let workouts = export(&text).workouts;
    let csv = write(&workouts, Catalog::builtin());
    assert!(["'=A1", "'+1", "'@Row", "'-a"].iter().all(|guarded| csv.contains(guarded)), "{csv}");
    let again = read_with(&csv, UNTOLD).unwrap();
    assert_eq!((again.app, again.workouts), ("spotter", workouts));
}

proptest! {
    #[test]
    fn no_row_panics(header in 0..3_usize, rows in "(2026-02-03|[,,,\"\n:.é月-]|[0-9]{1,12}|kg|h|W){0,40}") {
        let text = [STRONG, HEVY, FITNOTES][header].to_owned() + &rows;
        if let Err(faults) = read_with(&text, IN_KG) {
            prop_assert!(faults.0.iter().all(|fault| fault.place.is_some()));
        }
    }
}
