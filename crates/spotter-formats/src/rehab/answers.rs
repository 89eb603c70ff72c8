//! The questionnaire's columns and cells as clinics and survey tools write them.

use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::rehab::{Item, Scale};
use spotter_core::text;
use spotter_core::vocab::Vocabulary;

use crate::table::cell;

/// After `koos`, a subscale may have its name in place of its letter.
const SUBSCALES: [(&str, &str); 6] =
    [("pain", "p"), ("symptoms", "s"), ("sym", "s"), ("adl", "a"), ("sport", "sp"), ("qol", "q")];
/// What statistics packages and spreadsheets write for a missing value.
const MISSING: [&str; 5] = [".", "#n/a", "nan", "null", "--"];

/// The item that `P1`, `koos_P1`, `KOOS Pain 01` or `P1. How often is it painful?` names.
pub(super) fn item(heading: &str) -> Option<Item> {
    let key = text::key(&text::narrowed(heading));
    let bare = key.strip_prefix("koos").or_else(|| key.strip_suffix("koos"));
    let code = bare.unwrap_or(&key);
    let (letters, rest) = code.split_at(code.find(|it: char| it.is_ascii_digit())?);
    let (number, wording) = rest.split_once('_').unwrap_or((rest, ""));
    // One or two words more, as in `p1_6_weeks`, may make it another visit's answer.
    if (1..=2).contains(&wording.split_terminator('_').count()) {
        return None;
    }
    let letters = letters.trim_matches('_');
    let named = SUBSCALES.iter().find(|(name, _)| bare.is_some() && *name == letters);
    let letters = named.map_or(letters, |(_, letter)| letter);
    Item::parse(&format!("{letters}{}", number.parse::<u8>().ok()?)).ok()
}

pub(super) fn is_unanswered(cell: &str) -> bool {
    cell::is_placeholder(cell) || MISSING.iter().any(|it| cell.eq_ignore_ascii_case(it))
}

/// Whether the cell is `Mild` or `1 - Mild`, and not only a number.
pub(super) fn is_in_words(cell: &str) -> bool {
    !is_unanswered(cell) && cell.contains(char::is_alphabetic) && cell::number(cell).is_err()
}

/// The number on `scale` of an answer in words. A number beside the words must agree with them.
pub(super) fn from_words(item: Item, cell: &str, scale: Option<Scale>) -> Result<i64, Fault> {
    let (digits, words): (String, String) = cell.chars().partition(char::is_ascii_digit);
    let steps = i64::from(item.answer_in_words(words.trim())?) - 1;
    let on = |scale: Scale| scale.range().start() + steps;
    let mut possible = Scale::ALL.iter().filter(|&&each| scale.is_none_or(|it| it == each));
    if !digits.is_empty() && !possible.any(|&each| digits.parse() == Ok(on(each))) {
        let message = format!("the number and the word in {} disagree", text::quoted(cell));
        return Err(Fault::new(Code::OffScale, message));
    }
    Ok(on(scale.unwrap_or(Scale::OneToFive)))
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;
    use spotter_core::fault::Faults;
    use spotter_core::rehab::{Assessment, Intake, Norms, Subscale};

    use super::*;
    use crate::Source;
    use crate::rehab::sheet::{Sheet, table};

    fn intake(text: &str, scale: Option<Scale>) -> Result<Intake, Faults> {
        let table = table(&Source::new("clinic.csv", text)?)?;
        Sheet::new(&table, None, date(2026, 6, 1))?.on_scale(scale).intake(&table.rows[0])
    }

    #[test]
    fn a_heading_names_its_own_item_or_none() {
        for heading in ["koos_P1", "KOOSP1", "p1_koos", "KOOS Pain 01", "P1. How often is it?"] {
            assert_eq!(item(heading), Some(Item::P1), "{heading}");
        }
        assert_eq!([item("koos_sp1"), item("koos_adl_17")], [Some(Item::Sp1), Some(Item::F17)]);
        for heading in ["koos_pain", "pain 1", "hoos_p1", "p1_6_weeks", "p10"] {
            assert_eq!(item(heading), None, "{heading}");
        }
        let refused = intake("id,p2,hoos_p1\na,1,1", None).unwrap_err();
        assert_eq!(refused.0[0].suggestions, ["p1"]);
    }

    #[test]
    fn a_mark_for_no_answer_is_no_answer() {
        for mark in ["NA", "n/a", "-", "#N/A", "."] {
            let text = format!(
                "age,stands,red_flags,koos_P1,koos_P2,koos_P3,koos_P4,koos_P5,koos_P6\n\
                 60,{mark},{mark},{mark},1,1,1,1,1"
            );
            let intake = intake(&text, Some(Scale::ZeroToFour)).unwrap();
            assert_eq!((&intake.red_flags, intake.sts_assessment.repetition_count), (&None, None));
            let assessed =
                Assessment::new(&intake, Norms::default(), Default::default(), date(2026, 6, 1));
            assert_eq!(assessed.unwrap().scores().koos[&Subscale::Pain], Some(75.0), "{mark}");
        }
    }

    #[test]
    fn a_cell_may_have_its_columns_unit_and_no_other() {
        let weight = |cell| {
            Ok::<_, Faults>(
                intake(&format!("id,weight_kg\na,{cell}"), None)?.demographics.weight_kg,
            )
        };
        assert_eq!(weight("70.5 KG"), Ok(Some(70.5)));
        assert!(weight("155 lb").is_err());
    }

    #[test]
    fn a_row_of_units_is_no_patient_and_another_unit_is_refused() {
        let read = |headings, units| intake(&format!("id,{headings}\n,{units}\na,60,70,9"), None);
        let plain = intake("id,age,weight_kg,stands\na,60,70,9", None).unwrap();
        assert_eq!(read("age,weight_kg,stands", "years,(kg),reps").unwrap(), plain);
        assert_eq!(read("Age,Weight,Stands", "-,kg,").unwrap(), plain);
        for units in ["months,kg,reps", "years,lb,reps", "years,kg,s"] {
            let faults = read("age,weight_kg,stands", units).unwrap_err();
            assert_eq!(faults.0[0].code, Code::UnknownUnit, "{units}");
        }
        assert!(read("age,weight,stands", "years,lb,reps").is_err());
    }

    #[test]
    fn a_column_can_be_ignored_unless_it_may_bear_on_safety() {
        let read = |heading: &str, ignored: &[&str]| {
            let source = Source::new("clinic.csv", format!("id,age,{heading}\na,60,yes")).unwrap();
            let table = table(&source.ignoring(ignored.iter().copied())).unwrap();
            let sheet = Sheet::new(&table, None, date(2026, 6, 1));
            sheet.and_then(|it| it.intake(&table.rows[0])).map_err(|it| it.to_string())
        };
        for heading in ["Phone", "Physio", "KOOS pain total"] {
            assert!(read(heading, &[]).unwrap_err().contains("--ignore-column"), "{heading}");
            assert_eq!(read(heading, &[heading]).unwrap(), intake("id,age\na,60", None).unwrap());
        }
        for heading in ["Red flags", "Red flgs", "Flags", "Conditons", "Medication", "Notes"] {
            let refusal = read(heading, &[heading]).unwrap_err();
            assert!(refusal.contains("can't be ignored") && !refusal.contains("--"), "{refusal}");
        }
    }

    #[test]
    fn a_word_is_the_same_answer_on_either_scale() {
        let text = "s1,s4,p1,p2,p3,q2\nAlways,Always,weekly,Mild,嚴重,Not at all";
        for scale in [None, Some(Scale::ZeroToFour), Some(Scale::OneToFive)] {
            let answers = intake(text, scale).unwrap().read_answers().unwrap();
            let items = [Item::S1, Item::S4, Item::P1, Item::P2, Item::P3, Item::Q2];
            assert_eq!(items.map(|it| answers.get(it).unwrap()), [5, 1, 3, 2, 4, 1]);
        }
        let paper = |cells| intake(&format!("scale,p2,p3\n0 to 4,{cells}"), None);
        assert!(paper("1 - Mild,1").unwrap().answers.into_values().eq([1, 1]));
        assert_eq!(paper("2 - Mild,1").unwrap_err().0[0].code, Code::OffScale);
        assert_eq!(paper("Always,1").unwrap_err().0[0].code, Code::InvalidValue);
        assert!(intake("p2,p3\nMild,1", None).unwrap().read_answers().is_err());
    }
}
