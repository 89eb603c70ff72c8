//! Sheets in which a limit could go missing without a word.

use std::io::{Cursor, Write};

use spotter_core::catalog::Joint;
use spotter_core::code::Code;

use crate::rehab::sheet::{self, Sheet};
use crate::{Source, roster};

/// A workbook of sheets, each given as its attributes and its XML.
pub fn workbook(sheets: &[(&str, &[u8])]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: usize, kind: &str, to: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{KINDS}/{kind}" Target="{to}"/>"#)
    };
    let (mut links, mut listed, mut parts) = (String::new(), String::new(), Vec::new());
    for (id, (attributes, xml)) in sheets.iter().enumerate() {
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
        listed += &format!(r#"<sheet {attributes} r:id="r{id}"/>"#);
        parts.push((format!("xl/worksheets/{id}.xml"), xml.to_vec()));
    }
    let root = link(0, "officeDocument", "xl/workbook.xml");
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0&quot; lb&quot;"/>
        <numFmt numFmtId="165" formatCode="0&quot; lb/side&quot;"/></numFmts><cellXfs><xf/>
        <xf numFmtId="22"/><xf numFmtId="164"/><xf numFmtId="9"/><xf numFmtId="165"/>
        </cellXfs></styleSheet>"#;
    let fixed = [
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
        ("xl/workbook.xml", format!("<workbook><sheets>{listed}</sheets></workbook>")),
        ("xl/styles.xml", styles.into()),
        ("xl/sharedStrings.xml", "<sst><si><t>name</t></si></sst>".into()),
    ];
    parts.extend(fixed.map(|(name, xml)| (name.to_owned(), xml.into_bytes())));
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let unpacked =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, part) in parts {
        archive.start_file(name, unpacked).unwrap();
        archive.write_all(&part).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook of sheets, each given as its name and its rows in unquoted CSV.
pub fn workbook_of(sheets: &[(&str, &str)]) -> Source {
    let parts = sheets.iter().map(|(name, rows)| {
        let row =
            |row: &str| format!("<row>{}</row>", row.split(',').map(text).collect::<String>());
        let rows: String = rows.lines().map(row).collect();
        (
            format!(r#"name="{name}""#),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        )
    });
    let parts: Vec<_> = parts.collect();
    let parts: Vec<_> = parts.iter().map(|(name, xml)| (name.as_str(), xml.as_bytes())).collect();
    Source::new("a.xlsx", workbook(&parts)).unwrap()
}

/// Ann and Bob with these cells for their injuries.
fn roster_sheet(injuries: [&str; 2], merges: &str) -> Vec<u8> {
    let rows =
        [("name", text("avoid joints")), ("Ann", injuries[0].into()), ("Bob", injuries[1].into())];
    let rows = rows
        .iter()
        .zip(1..)
        .map(|((name, injury), line)| format!(r#"<row r="{line}">{}{injury}</row>"#, text(name)));
    let rows: String = rows.collect();
    format!("<worksheet><sheetData>{rows}</sheetData>{merges}</worksheet>").into_bytes()
}

pub fn text(words: &str) -> String {
    format!(r#"<c t="inlineStr"><is><t>{words}</t></is></c>"#)
}

/// Whether each client avoids the knees, or the first fault's message.
fn knees(sheets: &[(&str, &[u8])]) -> Result<Vec<bool>, String> {
    let source = Source::new("a.xlsx", workbook(sheets)).unwrap();
    let clients =
        roster::read(&source).map_err(|faults| faults.0[0].message.clone())?.request.clients;
    Ok(clients.iter().map(|client| client.avoid_joints.contains(Joint::Knees)).collect())
}

#[test]
fn of_two_like_sheets_a_hidden_one_is_passed_over_and_a_shown_one_is_an_error() {
    let (old, new) = (roster_sheet(["", ""], ""), roster_sheet([&text("knee"), ""], ""));
    let with = |first| knees(&[(first, &old), (r#"name="Today""#, &new)]);
    assert_eq!(with(r#"name="Old" state="hidden""#), Ok(vec![true, false]));
    assert!(with(r#"name="Old""#).unwrap_err().contains("--sheet"));
}

const LAST_WEEK: (&str, &str) = ("Last week", "name,strength,skill\nBen,low,low");

#[test]
fn a_narrower_or_wider_sheet_could_be_meant_too() {
    for today in ["name,injuries\nBen,knee", "name,strength,skill,injuries\nBen,low,low,knee"] {
        let source = workbook_of(&[LAST_WEEK, ("Today", today)]);
        let question = roster::read(&source).err().unwrap().0.remove(0);
        assert_eq!(question.code, Code::SeveralSheets);
        assert_eq!(question.suggestions, ["Last week", "Today"]);
        let clients = roster::read(&source.clone().with_sheets(["today"])).unwrap().request.clients;
        assert!(clients[0].avoid_joints.contains(Joint::Knees));
        let stray = roster::read(&source.with_sheets(["Monday"])).err().unwrap();
        assert_eq!(stray.0[0].code, Code::UnknownSheet);
    }
}

#[test]
fn a_sheet_of_notes_is_no_question() {
    for notes in [
        "Bring towels\nDoors open at six",
        "Goal,Have fun\nMusic,Loud",
        "Column,Meaning\nname,who it is\nstrength,low or high\ninjuries,what hurts",
        "name,strength,skill,injuries",
    ] {
        let read = roster::read(&workbook_of(&[("Notes", notes), LAST_WEEK]));
        assert_eq!(read.unwrap().request.clients.len(), 1, "{notes}");
    }
    let clinic = [("Notes", "date,notes,name\n2026-02-03,closed,Li"), ("Knees", "id,p1\na,2")];
    assert_eq!(sheet::table(&workbook_of(&clinic)).unwrap().sheet.as_deref(), Some("Knees"));
}

#[test]
fn an_unread_sheet_that_names_a_client_is_a_question() {
    let roster = ("Roster", "name,strength\nBen Ode,low\nWill,low");
    for other in ["Who,Problem\nben ode,sore knee", "Mind that Ben's knee is sore"] {
        let source = workbook_of(&[roster, ("Injuries", other)]);
        let question = roster::read(&source).err().unwrap().0.remove(0);
        assert_eq!(question.code, Code::SeveralSheets);
        assert!(question.message.contains(r#""Ben Ode" on the sheet "Injuries""#), "{question}");
        assert!(roster::read(&source.with_sheets(["Roster"])).is_ok());
    }
    assert!(roster::read(&workbook_of(&[roster, ("Notes", "Doors will open at six")])).is_ok());
}

#[test]
fn a_catalogue_and_a_clinic_ask_for_their_sheet_too() {
    let exercises = workbook_of(&[("Old", "name,muscle\nRow,lats"), ("New", "name\nPlank")]);
    let faults = crate::catalog::read(&exercises, Default::default()).err().unwrap();
    assert_eq!(faults.0[0].code, Code::SeveralSheets);
    let patients = workbook_of(&[("May", "id,p1,p2\na,1,1"), ("June", "id,p1\na,4")]);
    assert_eq!(sheet::table(&patients).unwrap_err().code, Code::SeveralSheets);
}

#[test]
fn a_merged_cell_is_true_of_each_row_and_an_unworked_formula_is_an_error() {
    let merges = r#"<mergeCells><mergeCell ref="B2:B3"/></mergeCells>"#;
    let merged = roster_sheet([&text("knee"), ""], merges);
    assert_eq!(knees(&[(r#"name="a""#, &merged)]), Ok(vec![true, true]));
    let unworked = roster_sheet([&text("knee"), "<c><f>B2</f></c>"], "");
    let blank = roster_sheet([&text("knee"), r#"<c t="str"><f>""</f><v></v></c>"#], "");
    assert_eq!(knees(&[(r#"name="a""#, &blank)]), Ok(vec![true, false]));
    assert!(knees(&[(r#"name="a""#, &unworked)]).unwrap_err().contains("no saved value"));
}

#[test]
fn a_patient_row_that_has_slipped_is_refused_and_a_dash_is_no_screening() {
    let rows = "id,red_flags,s1,s2,notes\na,-,1,2\nb,none,2,\nc,none,2\n";
    let table = sheet::table(&Source::new("a.csv", rows).unwrap()).unwrap();
    let sheet = Sheet::new(&table, None, jiff::civil::date(2026, 6, 1)).unwrap();
    assert_eq!(sheet.intake(&table.rows[0]).unwrap().red_flags, None);
    for row in &table.rows[1..] {
        assert_eq!(sheet.intake(row).unwrap_err().0[0].code, Code::ShortRow);
    }
}

#[test]
fn a_row_of_units_is_nobody_and_a_name_like_a_unit_is_somebody() {
    let today = jiff::civil::date(2026, 6, 1);
    let members = |source: &Source| {
        let people = crate::members::read(source, None, today).unwrap().people;
        people.into_iter().map(|it| it.member.name).collect::<Vec<_>>()
    };
    for (under, names) in
        [(",,years", &["Ann"][..]), ("-,-,(yrs)", &["Ann"]), ("Min,m,", &["Min", "Ann"])]
    {
        let text = format!("Name,Sex,Age\n{under}\nAnn,f,40");
        assert_eq!(members(&Source::new("a.csv", text.as_str()).unwrap()), names);
        assert_eq!(members(&workbook_of(&[("All", &text)])), names);
        let roster = roster::read(&Source::new("a.csv", text).unwrap()).unwrap();
        assert_eq!(roster.request.clients.len(), names.len());
    }
    let catalogue = Source::new("a.csv", "name,worth\n,points\nKeg Toss,").unwrap();
    assert_eq!(crate::catalog::read(&catalogue, Default::default()).unwrap().entries.len(), 1);
}
