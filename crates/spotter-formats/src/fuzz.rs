//! Good files, damaged at random, go through each reader and the checks behind it. None may panic.
//!
//! The seeds are fixed. For a longer run, set `SPOTTER_FUZZ_CASES`.

use std::panic::{self, AssertUnwindSafe};

use jiff::civil::date;
use spotter_core::athlete::Athlete;
use spotter_core::catalog::resolver::DEFAULT_THRESHOLD;
use spotter_core::catalog::{Catalog, Trust};
use spotter_core::checkin;
use spotter_core::dose::Unit;
use spotter_core::fault::Faults;
use spotter_core::group::{Class, Room, Template};
use spotter_core::identity::match_members;
use spotter_core::ids::ExerciseId;
use spotter_core::programme::{Description, Workout};
use spotter_core::rehab::{Assessment, Intake, Norms};
use spotter_core::rng::Rng;

use crate::rehab::sheet::{self, Sheet};
use crate::table::{self, cell};
use crate::{Source, catalog, history, json, members, roster};

/// What readers trip over, a space between each.
const AWKWARD: &str = "\" ' , ; | \t \r \n \0 { } [ ] ( ) : - . / ``` \u{feff} \u{a0} \u{301} İ ß 深 ９ 💪 \
    0 -1 0.5 255 256 65536 4294967295 4294967296 18446744073709551615 1e308 NaN null \
    0000-00-00 9999-12-31 31/02/26 99:99:99";

fn example(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let awkward: Vec<&str> = AWKWARD.split(' ').collect();
    let awkward = awkward[rng.below(awkward.len())].as_bytes().to_vec();
    let at = rng.below(bytes.len());
    let span = at..bytes.len().min(at + rng.below(24));
    let digits = at + bytes[at..].iter().position(u8::is_ascii_digit).unwrap_or(0);
    let number = digits..digits + bytes[digits..].iter().take_while(|b| b.is_ascii_digit()).count();
    let (old, new) = match rng.below(8) {
        0 => (span, Vec::new()),
        1 => (at..at, bytes[span].to_vec()),
        2 => (at..bytes.len(), Vec::new()),
        3 => (at..at, vec![rng.next_u64() as u8]),
        4 | 5 => (at..at, awkward),
        _ => (number, awkward),
    };
    bytes.splice(old, new);
}

/// `read` must take the sample itself, so that the damaged copies get far into it.
fn survives(sample: impl Into<Vec<u8>>, read: impl Fn(&Source) -> Result<(), Faults>) {
    let sample = sample.into();
    read(&Source::new("sample", sample.clone()).unwrap()).unwrap();
    let cases = std::env::var("SPOTTER_FUZZ_CASES").map_or(200, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let (mut bytes, mut rng) = (sample.clone(), Rng::new(seed));
        for _ in 0..=rng.below(3) {
            damage(&mut bytes, &mut rng);
        }
        let source = Source::new("damaged", bytes).unwrap();
        let Ok(result) = panic::catch_unwind(AssertUnwindSafe(|| read(&source))) else {
            panic!("seed {seed} panics on {:?}", source.text());
        };
        assert!(!result.is_err_and(|faults| faults.is_empty()), "seed {seed} gives no reason");
    }
}

#[test]
fn classes() {
    for name in ["class.json", "roster.csv"] {
        survives(example(name), |source| {
            let mut request = roster::read(source)?.request;
            request.equipment.get_or_insert_default();
            Class::new(&request, Catalog::builtin().clone()).map(drop)
        });
    }
}

#[test]
fn member_lists_and_bookings() {
    let stored = ["Tom Okafor", "1002", "mei"].map(|id| Athlete::new(id.parse().unwrap()));
    let no_ids = "Nom;Prénom;姓名;E-Mail;Actif\nLee;Tom;;a@b.c;oui\nLee;Tom;;;non\n;;陳大文;;\n";
    for sample in [example("members.csv"), no_ids.into()] {
        survives(sample, |source| {
            let people = members::read(source, None, date(2026, 6, 1))?.people;
            for cell in people.iter().flat_map(|listed| &listed.on_file) {
                cell.limits(Catalog::builtin())?;
            }
            let members: Vec<_> = people.into_iter().map(|listed| listed.member).collect();
            assert_eq!(match_members(&members, &stored).len(), members.len());
            Ok(())
        });
    }
    let booked = "First Name,Last Name,Email,Status\nTom,Lee,a@b.c,Booked\nAnn,Li,,Late Cancel\n";
    survives(booked, |source| roster::read(source).map(drop));
}

#[test]
fn templates_and_rooms() {
    let template = serde_json::to_vec(&Template::builtin("full_body_bmf").unwrap()).unwrap();
    survives(template, |source| json::read::<Template>(source)?.checked().map(drop));
    survives("barbell=2; 3 benches, kettlebell 4\nbands", |source| {
        Ok(source.text().parse::<Room>().map(drop)?)
    });
}

#[test]
fn catalogues() {
    let sheet = example("own-exercises.csv");
    let read = |source: &Source| catalog::read(source, Trust::Checked);
    let entries = read(&Source::new("sheet", sheet.clone()).unwrap()).unwrap().entries;
    for sample in [sheet, serde_json::to_vec(&entries).unwrap()] {
        survives(sample, |source| read(source).map(drop));
    }
}

#[test]
fn patients() {
    let assess = |intake| {
        Assessment::new(&intake, Norms::default(), Default::default(), date(2026, 6, 1)).map(drop)
    };
    survives(example("knee-patient.json"), |source| assess(json::read::<Intake>(source)?));
    survives(example("knee-clinic.csv"), |source| {
        let table = sheet::table(source)?;
        let sheet = Sheet::new(&table, None, date(2026, 6, 1))?;
        table.rows.iter().try_for_each(|row| assess(sheet.intake(row)?))
    });
}

#[test]
fn plans() {
    survives(example("programme.json"), |source| json::read::<Description>(source).map(drop));
    survives(example("workouts.json"), |source| json::read::<Vec<Workout>>(source).map(drop));
}

fn read_history(source: &Source) -> Result<history::Export, Faults> {
    let options =
        history::Options { unit: Some(Unit::Kg), ..history::Options::on(date(2026, 6, 1)) };
    history::read(source, options, |mention, _| ExerciseId::custom(&mention.name))
        .map_err(|it| it.faults)
}

#[test]
fn histories() {
    let hevy = "title,start_time,end_time,exercise_title,superset_id,set_index,set_type,weight_lbs,\
                reps,distance_miles,duration_seconds,rpe\n\
                Legs,\"13 Feb 2026, 19:06\",\"13 Feb 2026, 20:00\",Squat,0,0,normal,135,5,1.5,60,8\n";
    let fitnotes = "Date,Exercise,Category,Weight (kgs),Reps,Distance,Distance Unit,Time,Comment\n\
                    2026-02-13,Squat,Legs,62.5,5,,,,deep\n2026-02-13,Run,Cardio,,,5,km,0:25:00,\n";
    let strong = Source::new("strong", example("strong.csv")).unwrap();
    let own = history::write(&read_history(&strong).unwrap().workouts, Catalog::builtin());
    for sample in [strong.bytes(), hevy.as_bytes(), fitnotes.as_bytes(), own.as_bytes()] {
        survives(sample, |source| read_history(source).map(drop));
    }
}

#[test]
fn other_apps_and_own_sheets() {
    for sample in history::tests::apps::SAMPLES.iter().chain(&history::tests::packing::SAMPLES) {
        survives(*sample, |source| {
            history::columns(source, history::Options::on(date(2026, 6, 1)))?;
            read_history(source).map(drop)
        });
    }
}

/// The sheet is damaged before it is packed, since a checksum would stop damage to the archive.
#[test]
fn workbooks() {
    let sheet = r#"<worksheet><dimension ref="A1:B2"/><sheetData>
        <row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="inlineStr"><is><t>id</t></is></c></row>
        <row r="2"><c r="A2"><v>7.5</v></c><c r="B2" s="1"><v>46066.5</v></c></row>
        </sheetData><mergeCells><mergeCell ref="A1:A2"/></mergeCells></worksheet>"#;
    survives(sheet, |sheet| {
        let bytes = crate::table::tests::workbook(&[(r#"name="a""#, sheet.bytes())]);
        roster::read(&Source::new("a.xlsx", bytes)?).map(drop)
    });
}

#[test]
fn cells_and_dates() {
    for sample in
        ["Friday, February 13th, 2026 at 7:06 pm", "2026年2月13日", "20260213", "46066.79"]
    {
        survives(sample, |source| {
            Ok(table::date::moment(&source.text(), table::date::ANY_ORDER).map(drop)?)
        });
    }
    survives("1.234,5", |source| Ok(cell::number(&source.text()).map(drop)?));
    survives("['Row (Band, Seated)', =Plank]", |source| {
        let text = source.text();
        assert!(cell::list(&text).iter().all(|item| !item.is_empty()));
        assert_eq!(cell::unguarded(&cell::guarded(&text)), text);
        Ok(())
    });
}

#[test]
fn names_and_check_ins() {
    let catalog = Catalog::builtin();
    survives("1-arm DB Bench Press (45° incline) 3x10", |source| {
        let resolution = catalog.resolver().resolve(&source.text(), DEFAULT_THRESHOLD);
        assert!(resolution.matches().all(|each| (0.0..=1.0).contains(&each.confidence)));
        Ok(())
    });
    survives("left knee's sore (3/10), no burpees; more glutes. shoulder is fine now", |source| {
        Ok(checkin::parse(&source.text(), catalog).map(drop)?)
    });
}
