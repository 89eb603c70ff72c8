//! Files in which a sheet, a unit, a date or a column could be taken for another.

use super::*;
use crate::table::tests::workbook_of;
use spotter_core::code::Code;

pub(super) const USUALLY_KG: Options = Options { usual_unit: Some(Unit::Kg), ..UNTOLD };

/// The first set, or the first fault's code.
pub(super) fn first_set(text: &str, options: Options<'_>) -> Result<LoggedSet, Code> {
    let export = read_with(text, options).map_err(|faults| faults.0[0].code)?;
    Ok(export.workouts[0].sets[0].clone())
}

/// A sheet of somebody's own: a squat with these further headings and cells.
pub(super) fn squat(headings: &str, cells: &str) -> String {
    format!("Date,Exercise,Reps,{headings}\n2026-02-03,Squat,5,{cells}\n")
}

fn read_sheets(source: &Source) -> Result<Export, Faults> {
    read(source, IN_KG, |mention, _| ExerciseId::new(&mention.name)).map_err(|it| it.faults)
}

#[test]
fn a_history_reads_all_its_like_sheets_and_names_them() {
    let source = workbook_of(&[
        ("2025", "Date,Exercise,Weight,Reps\n13/02/2025,Squat,60,5"),
        ("Records", "Exercise,Weight,Reps\nSquat,70,5"),
        ("Body", "Date,Weight\n13/02/2025,80"),
        ("2026", "Date,Exercise,Weight,Reps,RPE\n03/02/2026,Squat,70,5,8"),
    ]);
    let export = read_sheets(&source).unwrap();
    assert_eq!(export.sheets, ["2025", "2026"]);
    assert_eq!(export.workouts[1].date().to_string(), "2026-02-03");
    assert_eq!(read_sheets(&source.with_sheets(["2025"])).unwrap().workouts.len(), 1);
}

#[test]
fn sheets_that_overlap_or_are_unlike_are_a_question() {
    let log = "Date,Exercise,Weight,Reps\n2026-02-03,Squat,60,5";
    let strong = "Date,Workout Name,Exercise Name,Set Order,Weight,Reps\n2026-02-05,A,Squat,1,60,5";
    for other in [log, strong] {
        let source = workbook_of(&[("Log", log), ("Log 2", other)]);
        assert_eq!(read_sheets(&source).unwrap_err().0[0].code, Code::SeveralSheets);
        let both = read_sheets(&source.with_sheets(["Log", "Log 2"])).unwrap();
        assert_eq!(both.workouts.iter().flat_map(|workout| &workout.sets).count(), 2);
    }
    let slipped = workbook_of(&[("Log", log), ("Log 2", &log.replace("60", "heavy"))]);
    assert!(read_sheets(&slipped).unwrap_err().to_string().contains(r#"sheet "Log 2", line 2"#));
}

#[test]
fn a_column_of_units_is_read() {
    for heading in ["Units", "Weight Units", "unit", "Einheit"] {
        let text = squat(&format!("Weight,{heading}"), "225,lbs");
        for options in [USUALLY_KG, IN_KG] {
            let weight = first_set(&text, options).unwrap().weight;
            assert_eq!(weight, Some(Weight::new(225.0, Unit::Lb)), "{heading}");
        }
    }
    let ruck = first_set(&squat("Distance,Unit,Weight,Unit", "2,mi,45,lb"), USUALLY_KG).unwrap();
    assert_eq!((ruck.distance_m, ruck.weight.unwrap().unit), (Some(3218.688), Unit::Lb));
}

#[test]
fn no_unit_is_assumed_while_the_file_names_another() {
    for (text, code) in [
        (squat("Weight,Gym,Plates", "225,Home,lbs"), Code::UnitNeeded),
        (squat("Weight,Volume (lbs)", "225,1125"), Code::UnitNeeded),
        (format!("Aiming for 300 pounds\n{}", squat("Weight", "225")), Code::UnitNeeded),
        (squat("Weight,Units", "225,") + "2026-02-03,Squat,5,235,lbs", Code::UnitNeeded),
        (squat("Weight,Units", "16,stone"), Code::UnknownUnit),
        (squat("Weight (kg),Units", "225,lbs"), Code::InvalidValue),
    ] {
        assert_eq!(first_set(&text, USUALLY_KG), Err(code), "{text}");
    }
    assert!(read_with(&squat("Weight", "100"), USUALLY_KG).unwrap().assumed.weight);
    assert!(!read_with(&squat("Weight", "100"), IN_KG).unwrap().assumed.weight);
}

#[test]
fn dates_that_could_be_year_first_are_a_question() {
    let rows = ["26/03/02", "26/03/04", "26/03/09"].map(|day| format!("{day},Squat,,60,kg,5\n"));
    let text = FITNOTES.to_owned() + &rows.concat();
    assert!(refusal(&text).contains("could be day first or year first"));
    let year_first = Options { date_order: Some(DateOrder::YearFirst), ..IN_KG };
    assert_eq!(read_with(&text, year_first).unwrap().workouts[2].date().to_string(), "2026-03-09");
}

#[test]
fn a_set_in_the_future_is_a_bad_row() {
    let on = |day| first_set(&format!("{FITNOTES}{day},Squat,,60,kg,5"), IN_KG).map(drop);
    assert_eq!((on("2026-06-11"), on("2062-02-03")), (Ok(()), Err(Code::FutureDate)));
}

#[test]
fn a_bare_distance_takes_the_one_possible_unit_or_is_a_question() {
    let metres = |(exercise, amount, seconds): (&str, u32, u32), options| {
        let row = format!("2026-02-03 07:00,A,1h,{exercise},1,0,0,{amount},{seconds},,,");
        first_set(&(STRONG.to_owned() + &row), options).map(|set| set.distance_m.unwrap())
    };
    let (row, carry, run) = (("Rowing", 2000, 450), ("Farmer's Carry", 40, 0), ("Run", 5, 1500));
    let told = |unit| Options { distance_unit: Some(unit), ..IN_KG };
    let usual = |unit| Options { usual_distance_unit: Some(unit), ..IN_KG };
    for options in [IN_KG, told(Length::Kilometre), usual(Length::Mile)] {
        assert_eq!((metres(row, options), metres(carry, options)), (Ok(2000.0), Ok(40.0)));
    }
    for options in [IN_KG, usual(Length::Metre)] {
        assert_eq!(metres(run, options), Err(Code::DistanceUnitNeeded));
    }
    assert_eq!(metres(run, told(Length::Kilometre)), Ok(5000.0));
    assert_eq!(metres(run, usual(Length::Mile)), Ok(8046.72));
}

#[test]
fn an_unread_column_that_could_change_the_numbers_is_a_question() {
    let skipping = Options { skip_unread_columns: true, ..IN_KG };
    for text in [
        squat("Weight,Set,Total Sets", "60,1,3"),
        squat("Weight,Sets", "60,2") + "2026-02-03,Squat,5,60,2",
        squat("Weight,Sets", "60,1") + "2026-02-03,Squat,5,50,2",
        squat("Weight,Set", "60,3"),
        squat("Weight,Durchgänge", "60,3"),
        squat("Weight,Added weight", "60,10"),
        squat("Weight,Time", "60,18:30"),
        squat("Weight,Time", ",12:00:00"),
        "Time,Date,Exercise,Weight,Reps\n04:30,2026-02-03,Squat,60,5".into(),
        "Date,Exercise,Weight,Reps,Time\n2026-02-03,Cycling,10,5,\n2026-02-03,Cycling,,,30".into(),
        "Date,Exercise,Weight,Reps,Tempo\n2026-02-03,Squat,60,5,\n2026-02-03,Plank,,,30".into(),
        "Date,Exercise,Weight,Reps,Distance (km),Time\n2026-02-03,Run,,,5,30".into(),
        "Date,Exercise,Weight,Reps,Duration\n2026-02-03,Run,,,30".into(),
    ] {
        assert_eq!(first_set(&text, IN_KG), Err(Code::UnreadColumn), "{text}");
        let workouts = read_with(&text, skipping).unwrap().workouts;
        assert!(workouts.iter().flat_map(|it| &it.sets).all(|set| set.seconds.is_none()), "{text}");
    }
}

#[test]
fn an_unread_column_that_changes_nothing_is_only_named() {
    for text in [
        squat("Weight,Week", "60,3"),
        squat("Weight,Duration", "60,50"),
        squat("Weight,Gym", "60,Home"),
        squat("Weight,Category,Locker", "60,Legs,12"),
    ] {
        assert_eq!(export(&text).warnings[0].code, Code::UnknownColumn, "{text}");
    }
}

#[test]
fn a_sets_own_time_is_kept_under_any_usual_heading() {
    for (heading, cell) in
        [("Seconds", "90"), ("Time (min)", "1.5"), ("Duration(s)", "90"), ("Duration", "1:30")]
    {
        let text = format!(
            "Date,Exercise,Weight,Reps,{heading}\n2026-02-03,Plank,,,{cell}\n2026-02-03,Squat,60,5,"
        );
        assert_eq!(sets(&text)[0].seconds, Some(90.0), "{heading}");
    }
}

#[test]
fn unknown_headings_are_read_in_strongs_order_only_if_the_rows_are_strongs() {
    let header = "日付,名前,時間,種目,組,回,重,距離,秒,RPE\n";
    let with = |row: &str| first_set(&format!("{header}{row}"), IN_KG).map(|set| set.reps);
    assert_eq!(with("2026-02-03 07:00:00,A,35分,Squat,1,60,5,0,0,"), Ok(Some(5)));
    for row in ["2026-02-03 07:00:00,A,35分,Squat,3,5,60,0,0,", "2026-02-03,A,35分,Squat,1,5,60,,,"]
    {
        assert_eq!(with(row), Err(Code::UnreadColumn), "{row}");
    }
}
