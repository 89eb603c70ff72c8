//! Saying what a column holds.

use super::*;

const UNKNOWN: &str = "My log\na;b;c;d\n2026-02-03;Squat;5;60\n";

fn told(text: &str, choices: &[&str]) -> Result<Export, Faults> {
    let columns: Vec<Choice> = choices.iter().map(|it| it.parse().unwrap()).collect();
    read_with(text, Options { columns: &columns, ..IN_KG })
}

#[test]
fn any_heading_can_be_mapped_by_its_name_or_its_number() {
    let export = told(UNKNOWN, &["date=a", "Exercise = B", "reps=#3", "weight=d"]).unwrap();
    assert_eq!(outline(&export), "2026-02-03 00:00: Squat 60 kg x5");
    let without_weight = told(UNKNOWN, &["date=a", "exercise=b", "reps=c"]).unwrap_err();
    assert_eq!(without_weight.0[0].code, Code::UnreadColumn);
    assert!(told(UNKNOWN, &["date=a", "exercise=b", "reps=c", "ignore=d"]).is_ok());
}

#[test]
fn a_choice_is_remembered_for_the_same_headings_alone() {
    let chosen = told(UNKNOWN, &["date=a", "exercise=b", "reps=c", "weight=d"]).unwrap().chosen;
    let again = |text: &str| read_with(text, Options { remembered: &chosen, ..IN_KG });
    assert_eq!(
        outline(&again("A,B,C,D\n2026-02-05,Row,8,40").unwrap()),
        "2026-02-05 00:00: Row 40 kg x8"
    );
    assert_eq!(again("a,b,d,c\n2026-02-05,Row,40,8").unwrap_err().0[0].code, Code::MissingColumn);
}

#[test]
fn a_choice_overrules_a_heading_and_settles_each_doubt() {
    for (text, choice, sets) in [
        ("Reps,Weight,Real\n5,60,4", "reps=Real", "Squat 60 kg x4"),
        ("Reps,Set\n5,2", "sets=Set", "Squat x5, Squat x5"),
        ("Reps,Set 1,Set 2\n5,60,65", "weight=Set 1", "Squat 60 kg x5, Squat 65 kg x5"),
        ("Result\n10x8", "weight_x_reps=Result", "Squat 10 kg x8"),
        ("Reps,Duration\n,2", "minutes=Duration", "Squat 120 s"),
    ] {
        let text = "Date,Exercise,".to_owned() + &text.replace('\n', "\n2026-02-03,Squat,");
        let export = told(&text, &[choice]).unwrap_or_else(|faults| panic!("{choice}: {faults}"));
        assert_eq!(outline(&export), format!("2026-02-03 00:00: {sets}"));
    }
}

#[test]
fn a_renamed_export_needs_only_its_unknown_heading() {
    let text = "date,workout_name,menu,set_order,weight,reps,distance,sec,workout_note\n\
                2026/2/3 7:10,A,Plank,1,0,0,0,45,";
    assert!(refusal(text).contains("with --column exercise=HEADING ("));
    let export = told(text, &["exercise=menu"]).unwrap();
    assert_eq!((export.app, outline(&export).as_str()), ("strong", "2026-02-03 07:10: Plank 45 s"));
}

#[test]
fn a_mistyped_choice_is_an_error() {
    let refusal = told("Date,Menu,Reps\n2026-02-03,Squat,5", &["exercise=meun"]).unwrap_err();
    assert_eq!(refusal.to_string(), r#"log.csv: has no column "meun"; did you mean "Menu"?"#);
    assert_eq!("exersize=menu".parse::<Choice>().unwrap_err().suggestions, ["exercise"]);
    assert_eq!("menu".parse::<Choice>().unwrap_err().code, Code::InvalidValue);
}

#[test]
fn the_columns_of_a_file_that_cannot_be_read_yet_are_shown() {
    let source =
        Source::new("log.csv", "Date,What,Set 2 (kg)\n2026-02-03,Squat,60\n2026-02-03,Row,60")
            .unwrap();
    let columns = columns(&source, UNTOLD).unwrap();
    let read: Vec<_> =
        columns.iter().map(|it| (it.read_as.as_deref(), it.samples.join(" "))).collect();
    assert_eq!(
        read,
        [
            (Some("date"), "2026-02-03".into()),
            (None, "Squat Row".into()),
            (Some("weight of set 2"), "60".into())
        ]
    );
}
