//! People's own sheets, which say in many ways whose they are and what their numbers mean.

use super::guesses::{USUALLY_KG, first_set, squat};
use super::*;
use crate::table::tests::{text, workbook, workbook_of};
use spotter_core::code::Code;

const LOG: &str = "Date,Exercise,Weight,Reps\n2026-02-03,Squat,225,5";
const LATER: &str = "Date,Exercise,Weight,Reps\n2026-03-03,Squat,110,5";

fn read_book(source: &Source) -> Result<Export, Code> {
    let export = read(source, USUALLY_KG, |mention, _| ExerciseId::new(&mention.name));
    export.map_err(|refusal| refusal.faults.0[0].code)
}

/// The unit of each workout's first set.
fn units(source: &Source) -> Result<Vec<Unit>, Code> {
    Ok(read_book(source)?.workouts.iter().map(|it| it.sets[0].weight.unwrap().unit).collect())
}

#[test]
fn a_column_that_names_several_people_is_a_question() {
    let log = |heading, [first, second]: [&str; 2]| {
        squat(&format!("Weight,{heading}"), &format!("60,{first}"))
            + &format!("2026-02-04,Squat,5,180,{second}")
    };
    for heading in ["Athlete", "Name", "Client name", "Member ID", "Who", "First Name", "姓名"] {
        let text = log(heading, ["Ana", "Ben"]);
        assert!(refusal(&text).contains(r#""Ana" and "Ben" may be different people"#), "{heading}");
        assert!(read_with(&text, Options { skip_unread_columns: true, ..IN_KG }).is_ok());
        assert_eq!(sets(&log(heading, ["Ana", "ana"])).len(), 2);
    }
    assert_eq!(sets(&log("Name", ["Push", "Leg day"])).len(), 2);
    assert_eq!(sets(&log("Client notes", ["easy", "hard"])).len(), 2);
}

#[test]
fn sheets_are_read_together_only_if_they_are_parts_of_one_log() {
    let count = |[a, b]: [&str; 2]| Ok(units(&workbook_of(&[(a, LOG), (b, LATER)]))?.len());
    for names in [["Ana", "Ben"], ["Log", "Goals"], ["Maria", "Julia"], ["Client 1", "Client 2"]] {
        assert_eq!(count(names), Err::<_, Code>(Code::SeveralSheets), "{names:?}");
    }
    for names in
        [["Sheet1", "Sheet2"], ["Ana Feb", "Ana March"], ["Block A", "Q2"], ["Push", "Legs"]]
    {
        assert_eq!(count(names), Ok(2), "{names:?}");
    }
    let (ana, ben) = (format!("Athlete: Ana\n{LOG}"), format!("Athlete: Ben\n{LATER}"));
    assert_eq!(units(&workbook_of(&[("1", &ana), ("2", &ben)])), Err(Code::SeveralSheets));
}

#[test]
fn a_sheet_that_is_not_read_is_asked_about_or_named() {
    for rows in ["2026-03-03,Squat,110,5", "When,What,Heavy,Times\n03/03/2026,Squat,110,5"] {
        let source = workbook_of(&[("2025", LOG), ("2026", rows)]);
        assert_eq!(units(&source), Err(Code::SeveralSheets));
        assert_eq!(units(&source.with_sheets(["2025"])), Ok(vec![Unit::Kg]));
    }
    let export = read_book(&workbook_of(&[("Log", LOG), ("Tips", "Sleep well"), ("Empty", "")]));
    let warnings: Vec<_> = export.unwrap().warnings.into_iter().map(|it| it.message).collect();
    assert_eq!(warnings, [r#"the sheet "Tips" was not read"#]);
}

#[test]
fn pounds_are_read_or_asked_for_however_the_file_says_them() {
    let unit = |text: &str, options| first_set(text, options).map(|set| set.weight.unwrap().unit);
    for text in [
        squat("Weight (#)", "225"),
        squat("Weight,Notes", "225,lbs"),
        squat("Weight,Notes", "225,in lbs"),
        squat("Weight,單位", "225,磅"),
        squat("Weight,Unidad", "225,libras"),
        squat("Weight,System", "225,imperial"),
        LOG.replace("Squat", "Back Squat (lbs)"),
        format!("All weights in pounds\n{LOG}"),
    ] {
        assert_eq!(unit(&text, USUALLY_KG), Ok(Unit::Lb), "{text}");
    }
    for text in [
        squat("Weight,Notes", "225,used the 45 lb bar"),
        squat("Weight,Remarks", "225,my first 225#"),
        format!("Pound Gym\n{LOG}"),
        format!("Bodyweight (lbs)\n{LOG}"),
    ] {
        assert_eq!(unit(&text, USUALLY_KG), Err(Code::UnitNeeded), "{text}");
        assert_eq!(unit(&text, IN_KG), Ok(Unit::Kg), "{text}");
    }
    for text in [squat("Weight (kg),Notes", "100,lbs"), LOG.replace("Squat", "Agachamento Livre")] {
        assert_eq!(unit(&text, USUALLY_KG), Ok(Unit::Kg), "{text}");
    }
}

#[test]
fn a_workbook_gives_its_units_in_names_formats_and_other_sheets() {
    let years = workbook_of(&[("2025 (lbs)", LOG), ("2026 (kg)", LATER)]);
    assert_eq!(units(&years), Ok(vec![Unit::Lb, Unit::Kg]));
    let explained = workbook_of(&[("Log", LOG), ("Read me", "All weights are in lbs")]);
    assert_eq!(units(&explained), Err(Code::UnitNeeded));
    assert_eq!(units(&explained.with_sheets(["Log"])), Err(Code::UnitNeeded));

    let header = ["Date", "Exercise", "Weight", "Reps"].map(text).concat();
    let row =
        ["2026-02-03", "Squat"].map(text).concat() + r#"<c s="2"><v>225</v></c><c><v>5</v></c>"#;
    let xml = format!(
        "<worksheet><sheetData><row>{header}</row><row>{row}</row></sheetData></worksheet>"
    );
    let formatted = Source::new("a.xlsx", workbook(&[(r#"name="a""#, xml.as_bytes())])).unwrap();
    assert_eq!(units(&formatted), Ok(vec![Unit::Lb]));
}

#[test]
fn yards_are_not_taken_for_metres() {
    let metres = |title: &str| {
        let text =
            format!("{title}\nDate,Exercise,Weight,Reps,Distance\n2026-02-03,Yoke Carry,,,40");
        first_set(&text, IN_KG).map(|set| set.distance_m.unwrap())
    };
    assert_eq!(metres("Distances in yards"), Ok(36.576));
    assert_eq!(metres("Our turf is 40 yards long"), Err(Code::DistanceUnitNeeded));
    assert_eq!(metres("Distances in km"), Ok(40.0));
}

fn timed(row: &str) -> String {
    format!("Date,Weight,Reps,Exercise,Distance,Time\n2026-02-03,,,{row}")
}

#[test]
fn a_time_is_given_the_one_reading_that_suits_the_set() {
    for (row, seconds) in [
        ("Running,10 km,1:05", 3900.0),
        ("Running,400 m,1:05", 65.0),
        ("Running,5 km,25:30", 1530.0),
        ("Running,,30:00", 1800.0),
        ("Plank,,1:30", 90.0),
        ("Burpee,,0:45", 45.0),
    ] {
        assert_eq!(sets(&timed(row))[0].seconds, Some(seconds), "{row}");
    }
    assert!(refusal(&timed("Running,10,1:05")).contains("--distance-unit km or mi"));
    assert!(refusal(&timed("Hike,,1:05")).ends_with("write it as 1min 5s or as 1h 5min"));
    assert!(refusal(&timed("Running,10 km,0:01:05")).contains("too short for the distance"));
}

#[test]
fn minutes_that_a_spreadsheet_took_for_hours_are_put_right() {
    let seconds = |row| {
        read_book(&workbook_of(&[("Log", &timed(row))])).map(|it| it.workouts[0].sets[0].seconds)
    };
    assert_eq!(seconds("Plank,,1:30:00"), Ok(Some(90.0)));
    assert_eq!(seconds("Plank,,0:02:00"), Ok(Some(120.0)));
    assert_eq!(seconds("Rowing,2000 m,7:30:00"), Ok(Some(450.0)));
    assert_eq!(seconds("Cycling,,1:30:00"), Ok(Some(5400.0)));
    assert_eq!(seconds("Burpee,,0:45:00"), Err(Code::InvalidValue));
}

#[test]
fn messages_fit_the_file() {
    assert!(export(LOG).is_own_sheet);
    assert!(!export(&format!("{FITNOTES}2026-02-03,Squat,Legs,60,kgs,5,,,,")).is_own_sheet);
    let question = refusal(&LOG.replace("2026-02-03", "03/04/2026"));
    assert!(question.ends_with("--date-order day-first or month-first (date_order in the API)"));
}

#[test]
fn a_workbooks_percentage_or_weight_for_one_side_is_no_load() {
    for (style, number, shown) in [(3, "0.75", "75%"), (4, "45", "45 lb/side")] {
        let header = ["Date", "Exercise", "Load", "Reps"].map(text).concat();
        let start = ["2026-02-03", "Squat"].map(text).concat();
        let row = format!(r#"{start}<c s="{style}"><v>{number}</v></c><c><v>5</v></c>"#);
        let xml = format!(
            "<worksheet><sheetData><row>{header}</row><row>{row}</row></sheetData></worksheet>"
        );
        let source = Source::new("a.xlsx", workbook(&[(r#"name="a""#, xml.as_bytes())])).unwrap();
        let identify = |mention: &Mention, _| ExerciseId::new(&mention.name);
        let faults = read(&source, IN_KG, identify).map_err(|it| it.faults).unwrap_err();
        assert!(faults.to_string().contains(shown), "{faults}");
    }
}
