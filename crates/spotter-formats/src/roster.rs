//! A class from a file: a whole request as JSON, or a spreadsheet with a client to a row.

use std::collections::HashMap;

use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::group::Request;
use spotter_core::warning::Warning;
use spotter_core::{caps, text};

use crate::people::{self, Names, Role, Roles, Topic};
use crate::table::{Field, OtherSheet, Row, Shape, Table, how_to_ignore, which_sheet};
use crate::{Source, json};

pub(crate) const FIELDS: &[Field] = &[
    Field::new("user_id", &["id", "client id"]),
    Field::new("name", &["client", "client name"]),
    Field::new("strength_capacity", &["strength", "strength level"]),
    Field::new("skill_capacity", &["skill", "skill level"]),
    Field::new("primary_goal", &["goal"]),
    Field::new("intensity", &[]),
    Field::new("muscle_target", &["target", "target muscles"]),
    Field::new("muscle_lessen", &["lessen", "lessen muscles"]),
    Field::new(
        "exercise_requests.include",
        &["requests", "exercise requests", "include exercises"],
    ),
    Field::new("exercise_requests.avoid", &["avoid exercises"]),
    Field::new("avoid_joints", &["joints", "injuries", "injury", "sore joints"]),
    Field::new("avoid_demands", &["demands"]),
    Field::new("favorites", &["favourites"]),
    Field::new("recent", &[]),
    Field::new("guest", &["new"]),
];

/// What somebody must not do.
const LIMITS: [&str; 3] = ["avoid_joints", "avoid_demands", "exercise_requests.avoid"];

const SHAPE: Shape = Shape {
    rows: caps::CLIENTS,
    is_heading: |cell| {
        Field::find(FIELDS, cell).is_some() || Role::of(cell).is_some_and(Role::marks_a_header)
    },
    is_its_header: |header| {
        header.words().any(people::heads_names)
            || Field::among(FIELDS, header).any(|path| LIMITS.contains(&path))
    },
    heads_names: people::heads_names,
};

/// A request, and where in its file each part came from.
pub struct RosterFile {
    pub request: Request,
    pub places: Places,
    /// The columns and the people that were left out.
    pub warnings: Vec<Warning>,
}

pub struct Places {
    file: String,
    /// With the field that each column fills.
    sheet: Option<(Table, Vec<Option<&'static str>>)>,
}

pub fn read(source: &Source) -> Result<RosterFile, Faults> {
    let file = source.name().to_owned();
    if source.is_json() {
        let places = Places { file, sheet: None };
        return Ok(RosterFile { request: json::read(source)?, places, warnings: Vec::new() });
    }
    let (mut sheet, others) = Table::read_with_others(source, &SHAPE)?;
    let roles = Roles::of(&sheet.header, &sheet.ignored);
    let absent = take_out_the_absent(&mut sheet, &roles);
    let columns = sheet.columns_by(|column, _| field_of(&sheet, column, &roles))?;
    let request = Request { clients: columns.decode_all()?, ..Request::default() };
    if let Some((other, client)) = naming_a_client(&others, &request)
        && source.sheets().is_empty()
    {
        let why = format!(
            "names {} on the sheet {} too, which isn't read; copy any limits from there to the roster",
            text::quoted(client),
            text::quoted(&other.name)
        );
        return Err(which_sheet(&why, sheet.sheet.as_deref()).in_file(&file).into());
    }
    let paths: Vec<_> = (0..sheet.header.cells.len()).map(|at| columns.path(at)).collect();
    let is_unread = |&at: &usize| {
        paths[at].is_none()
            && !sheet.header.cell(at).is_empty()
            && !roles.at(at).is_some_and(Role::is_of_the_name)
    };
    let unread = (0..paths.len()).filter(is_unread).map(|at| sheet.header.cell(at).to_owned());
    let left_out = [
        (Code::UnreadColumn, "Columns left out", unread.collect()),
        (Code::LeftOut, "Not coming, so left out", absent),
    ];
    let warnings = left_out.into_iter().filter(|(.., items)| !items.is_empty());
    let warnings = warnings.map(|(code, what, items)| {
        Warning::new(code, format!("{what}: {}.", text::list(items, "and")))
    });
    let warnings = warnings.collect();
    Ok(RosterFile { request, places: Places { file, sheet: Some((sheet, paths)) }, warnings })
}

/// Leaves the rows of those who are coming, each with its whole name in one cell. Names the rest.
fn take_out_the_absent(sheet: &mut Table, roles: &Roles) -> Vec<String> {
    let (names, header, mut absent) = (Names::of(roles), &sheet.header, Vec::new());
    sheet.rows.retain_mut(|row| {
        if people::is_furniture(row, header) {
            return false;
        }
        let name = names.as_ref().map(|names| (names.column(), names.read(row)));
        if let Some(status) = roles.absence(header, row) {
            let who = name.map_or_else(|| format!("line {}", row.line), |(_, name)| name);
            absent.push(format!("{who} ({status})"));
            return false;
        }
        if let Some((column, name)) = name {
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = name;
        }
        true
    });
    absent
}

/// The field that a column fills, or none if nothing is lost by leaving it out.
fn field_of(sheet: &Table, column: usize, roles: &Roles) -> Result<Option<&'static str>, Fault> {
    let (heading, cells) =
        (sheet.header.cell(column), || sheet.rows.iter().map(|it| it.cell(column)));
    let (field, topic) = (Field::named(FIELDS, heading), Topic::of(heading));
    let (is_ignored, is_empty) = (sheet.ignored.contains(&column), cells().all(str::is_empty));
    let refuse = |advice: String| {
        let fault = field.as_ref().err().cloned();
        let suggestions = fault.map(|fault| fault.suggestions).unwrap_or_default();
        Err(Fault::new(Code::UnknownColumn, advice).suggesting(suggestions))
    };
    let quoted = text::quoted(heading);
    let to_ignore = how_to_ignore(heading);
    match (roles.at(column), &field, topic) {
        (Some(role), ..) if role.is_of_the_name() => {
            Ok(Names::of(roles).filter(|names| names.column() == column).map(|_| "name"))
        }
        (Some(Role::Id), ..) => Ok((roles.column(Role::Id) == Some(column)).then_some("user_id")),
        (_, Ok(field), _) if !is_ignored => Ok(Some(field.path)),
        (_, Err(_), Topic::Health | Topic::Remarks) if is_empty => Ok(None),
        (_, Ok(_), Topic::Health) => refuse("holds limits, so it can't be ignored".into()),
        (.., Topic::Health) => refuse(format!(
            "unknown column {quoted}, which may hold limits and so can't be ignored; put them \
             under Avoid joints, Avoid demands or Avoid, and take this column out"
        )),
        _ if is_ignored => Ok(None),
        (.., Topic::Office) => match cells().find(|cell| people::mentions_health(cell)) {
            None => Ok(None),
            Some(cell) => refuse(format!(
                "isn't read, but has {}; put any limit under Avoid joints, then {to_ignore}",
                text::quoted(cell)
            )),
        },
        (_, Err(fault), _) if topic == Topic::Unknown => {
            refuse(format!("{}; to leave it out, {to_ignore}", fault.message))
        }
        _ => refuse(format!("unknown column {quoted}; if it holds no limits, {to_ignore}")),
    }
}

/// A sheet that may say what somebody must not do, and who that is.
fn naming_a_client<'a>(
    others: &'a [OtherSheet],
    request: &'a Request,
) -> Option<(&'a OtherSheet, &'a str)> {
    let mut clients = HashMap::new();
    for client in &request.clients {
        let id = client.user_id.as_ref().map(|id| id.as_str());
        for called in client.name.as_deref().into_iter().chain(id) {
            let given = called.rsplit(',').next().and_then(|it| it.split_whitespace().next());
            let keys = given.into_iter().chain([called]).map(text::person_key);
            // A letter or a small number could be anything.
            let is_telling = |key: &String| key.len() > 1 && key.parse::<u8>().is_err();
            clients.extend(keys.filter(is_telling).map(|key| (key, called)));
        }
    }
    let named_in = |cell: &str| {
        // Within a sentence, `Will` is a name and `will` is not.
        let words = cell.split(|letter: char| !letter.is_alphanumeric()).enumerate();
        let words = words.filter(|(nth, word)| *nth == 0 || !word.starts_with(char::is_lowercase));
        let mut names = words.map(|(_, word)| word).chain([cell]);
        names.find_map(|name| clients.get(&text::person_key(name)).copied())
    };
    others
        .iter()
        .find_map(|other| Some((other, other.rows.iter().flat_map(Row::words).find_map(named_in)?)))
}

impl Places {
    /// Moves a fault that was found in the request to its place in the file.
    pub fn locate(&self, fault: Fault) -> Fault {
        let sheet = self.sheet.as_ref();
        match sheet.and_then(|(sheet, paths)| sheet.columns_by(|at, _| Ok(paths[at])).ok()) {
            Some(columns) => columns.place_item(fault, "clients"),
            None => fault.in_file(&self.file),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clients(text: &str) -> Result<serde_json::Value, Faults> {
        let file = read(&Source::new("class", text).unwrap())?;
        Ok(serde_json::to_value(file.request.clients).unwrap())
    }

    #[test]
    fn a_class_reads_the_same_however_it_was_typed() {
        let clean = clients("name,skill,joints\nZoë,low,knees; hips\n").unwrap();
        for text in [
            "name,skill,joints\nZoe\u{308},low,knees; hips\n",
            "name,ｓｋｉｌｌ,joints\nZoë,ｌｏｗ,knees、hips\n",
            "name,skill,joints,,\n,,,,\nZoë,low,knees; hips,,\n",
            "```csv\nname,skill,joints\nZoë,low,knees; hips\n```\n",
            "```json\n{\"clients\": [{\"name\": \"Zoë\", \"skill_capacity\": \"low\", \
             \"avoid_joints\": [\"knees\", \"hips\"]}]}\n```",
        ] {
            assert_eq!(clients(text).as_ref(), Ok(&clean), "{text}");
        }
    }

    #[test]
    fn the_shortest_roster_is_read_in_the_encoding_that_it_was_saved_in() {
        for (encoding, name) in [
            (encoding_rs::BIG5, "陳大文"),
            (encoding_rs::GBK, "陳大文"),
            (encoding_rs::GBK, "陈大文"),
            (encoding_rs::SHIFT_JIS, "山田太郎"),
            (encoding_rs::WINDOWS_1250, "Dvořák"),
            (encoding_rs::WINDOWS_1251, "Мария"),
            (encoding_rs::WINDOWS_1252, "José"),
            (encoding_rs::WINDOWS_1252, "Müller"),
        ] {
            let text = format!("Name\n{name}\n");
            let utf16 =
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [encoding.encode(&text).0.into_owned(), utf16] {
                let clients = read(&Source::new("class", bytes).unwrap()).unwrap().request.clients;
                assert_eq!(clients[0].name.as_deref(), Some(name), "{}", encoding.name());
            }
        }
    }

    #[test]
    fn a_booking_systems_roster_is_read_and_says_what_was_left_out() {
        let text = "Last Name,First Name,Client ID,Email,Class Date,Status,Membership Status,Injuries\n\
                    Okafor,Tom,1042,tom@example.com,2026-06-01,Booked,Cancelled,knee\n\
                    Lee,Ann,1043,ann@example.com,2026-06-01,Late Cancel,Active,\n\
                    陳,大文,1044,,2026-06-01,Signed in,Active,\n\
                    Total: 3\n";
        let file = read(&Source::new("class", text).unwrap()).unwrap();
        let same = clients("id,name,joints\n1042,Tom Okafor,knees\n1044,陳大文,").unwrap();
        assert_eq!(serde_json::to_value(&file.request.clients).unwrap(), same);
        assert_eq!(
            file.warnings.iter().map(|it| &it.message).collect::<Vec<_>>(),
            [
                "Columns left out: Email, Class Date, Status and Membership Status.",
                "Not coming, so left out: Ann Lee (late cancel)."
            ]
        );
        let fault = file.places.locate(Fault::new(Code::InvalidValue, "bad").at("clients[1]"));
        assert_eq!(fault.place.as_deref(), Some("line 4"));
    }

    #[test]
    fn a_column_can_be_ignored_unless_it_may_hold_limits() {
        let read = |heading: &str, cell, ignored: &[&str]| {
            let source = Source::new("class", format!("Name,{heading}\nAnn,{cell}")).unwrap();
            read(&source.ignoring(ignored.iter().copied())).map(drop).map_err(|it| it.to_string())
        };
        for (heading, cell) in [("Remarks", "late"), ("Shoe size", "9"), ("Tags", "knee injury")] {
            let advice = format!(r#"--ignore-column "{heading}""#);
            assert!(read(heading, cell, &[]).unwrap_err().contains(&advice), "{heading}");
            assert_eq!(read(heading, cell, &[&heading.to_lowercase()]), Ok(()));
        }
        for heading in ["Avoid jionts", "Avod", "Injury notes", "Medical", "Injuries", "Demands"] {
            let refusal = read(heading, "knee", &[heading]).unwrap_err();
            assert!(refusal.contains("can't be ignored") && !refusal.contains("--"), "{refusal}");
        }
        assert!(read("Remarks", "late", &["Remark"]).unwrap_err().contains("no column"));
    }

    #[test]
    fn json_under_a_comment_is_not_taken_for_a_sheet() {
        assert_eq!(clients("// Monday\n{}").unwrap_err().0[0].code, Code::InvalidJson);
    }
}
