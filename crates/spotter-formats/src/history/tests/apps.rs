//! The apps whose row is not simply one set of one workout.

use super::*;

const FITBOD: &str = "\
Date,Exercise,Reps,Weight(kg),Duration(s),Distance(m),Incline,Resistance,isWarmup,Note,multiplier
2026-03-02 23:00:09 +0000,Dumbbell Row, 8,20.0,0.0,0.0,0.0,0.0,true,, 2.0
2026-03-02 23:00:09 +0000,Rowing, 0,0.0,120.0,500.0,0.0,4.0,false,, 0.0
";
const GYMRUN: &str = "\
Date;Time;Routine;Exercise;Set;Weight;Reps;Duration;Distance;Para6;Para7;Para8;Para9;Para10;Note;Type;Book;Version1
02.03.2026;18:09:00;A;Plank;1;;;60;;;;;;;;1;7;1
02.03.2026;18:02:00;A;Row;1;40.0;8.0;;;90;91;;;;;1;1;1
02.03.2026;19:30:00;;Crosstrainer;;;;13;;;;;;;;1;2;1
";
const GYMBOOK: &str = "\
Datum;Training;Zeit;Übung;Bereich;Muskeln;Weitere Muskeln;Satz / Aufwärmsatz / Abkühlungssatz;\
Wiederholungen / Zeit;Gewicht / Strecke;Notizen;Ausgelassen
13.03.26;Zug;18:02;Rudern;Rücken;;;Aufwärmsatz;12 Wiederholungen;17,50\u{202f}kg;;Nein
13.03.26;Zug;18:05;Rudern;Rücken;;;Satz;8 Wiederholungen;40,00 kg;;Ja
13.03.26;Zug;19:20;Laufband;Beine;;;Satz;6 Minuten;0,55 km;;Nein
";
const OLD_STRONGLIFTS: &str = "\
Date,Note,Workout,Body Weight,Exercise 1,Weight (KG),Weight (LB),Set 1,Set 2,Set 3,\
Exercise 2,Weight (KG),Weight (LB),Set 1,Set 2,Set 3
13/03/26,,A,180lb,Squat,25,55,5,0,,Planks,0,0,30,,
15/03/26,,B,81.5kg,Squat,60,135,5,,,Deadlift,60,135,,,
";
const STRONGLIFTS: &str = "\
Date (yyyy/mm/dd),Workout,Workout Name,Body Weight (KG),Exercise,Sets×Reps,Sets×Time,Top Set (Reps×LB),Reps,\
Volume (LB),Duration (hours),Start Time (h:mm),Set 1 (Reps),Set 1 (LB),Set 2 (Reps),Set 2 (LB),Set 3 (Reps),Set 3 (LB)
2026/03/02,4,A,80,Squat,5/0/-,,5×135,5,675,0.5,6:15 PM,5,135,0,145,0,145
2026/03/02,4,A,80,Wall Sit,,1×40s,,,0,0.5,6:15 PM,40,0,,,,
";
const WODIFY: &str = "\
Date,Component Name,Performance Result Type,Rep Scheme,Fully Formatted Result,Comment
03/13/2026,Back Squat,Weight,3x5,3 x 5 @ 185 lbs,
03/13/2026,Fran,Time,,4:58,
03/13/2026,Cindy,AMRAP - Rounds and Reps,,15 + 12,hard
03/13/2026,CrossFit Total,Total,,300 kg,
";
pub const SAMPLES: [&str; 6] = [FITBOD, GYMRUN, GYMBOOK, OLD_STRONGLIFTS, STRONGLIFTS, WODIFY];

#[test]
fn each_app_is_known_and_read_without_a_question() {
    let read = SAMPLES.map(|text| {
        let export = export(text);
        assert_eq!(export.warnings, [], "{text}");
        format!("{}, {} not done\n{}", export.app, export.not_sets.planned, outline(&export))
    });
    insta::assert_snapshot!(read.join("\n\n"), @"
    fitbod, 0 not done
    2026-03-02 23:00: Dumbbell Row warmup 20 kg x8, Rowing 120 s 500 m

    gymrun, 0 not done
    2026-03-02 18:02: Plank 60 s, Row 40 kg x8
    2026-03-02 19:30: Crosstrainer 780 s

    gymbook, 1 not done
    2026-03-13 18:02: Rudern warmup 17.5 kg x12, Laufband 360 s 550 m

    stronglifts, 1 not done
    2026-03-13 00:00: Squat 55 lb x5, Squat 55 lb x0, Planks 30 s
    2026-03-15 00:00: Squat 60 kg x5

    stronglifts, 1 not done
    2026-03-02 18:15: Squat 135 lb x5, Squat 145 lb x0, Wall Sit 40 s

    wodify, 0 not done
    2026-03-13 00:00: Back Squat 185 lb x5, Back Squat 185 lb x5, Back Squat 185 lb x5, Fran 298 s, Cindy, CrossFit Total
    ");
}

#[test]
fn fitbod_names_an_instant_and_a_score_is_kept_as_a_note() {
    assert_eq!(export(FITBOD).workouts[0].instant, "2026-03-02T23:00:09Z".parse().ok());
    assert_eq!(sets(WODIFY)[4].notes.as_deref(), Some("15 + 12\nhard"));
}

#[test]
fn stronglifts_with_both_units_and_no_body_weight_asks() {
    let text = OLD_STRONGLIFTS.replace("180lb", "");
    assert_eq!(read_with(&text, UNTOLD).unwrap_err().0[0].code, Code::UnitNeeded);
}

#[test]
fn a_name_is_identified_once_with_its_usual_load() {
    let text =
        "Date,Exercise,Weight (kg),Reps\n2026-02-03,Curl,\"[35,350,30]\",8\n2026-02-03,Dip,,8";
    let mut asked = Vec::new();
    let identify = |mention: &Mention, kg| {
        asked.push((mention.name.clone(), kg));
        ExerciseId::new(&mention.name)
    };
    read(&Source::new("log.csv", text).unwrap(), UNTOLD, identify).unwrap();
    assert_eq!(asked, [("Curl".into(), Some(35.0)), ("Dip".into(), None)]);
}
