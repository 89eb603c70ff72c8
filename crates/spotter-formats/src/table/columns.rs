//! Reading a table's rows as the same types that JSON is read as.

use serde_json::{Map, Value};
use spotter_core::caps::NAME_LENGTH;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::text;

use super::{Row, Table, cell};

/// Lists where an empty one vouches for safety, which `n/a` doesn't.
const UNKNOWN_IS_NOT_NONE: [&str; 3] = ["loaded_joints", "demands", "red_flags"];

/// A heading is suggested for one that is at least this like it, from 0 to 1.
const ALIKE: f64 = 0.7;
/// With no more fields than this, a heading that is like none is answered with them all.
const LISTED: usize = 40;

impl Table {
    /// `path_of` gives the field for a column and its heading, or none to pass the column over.
    /// A field that is given twice is a fault.
    pub fn columns_by(
        &self,
        path_of: impl Fn(usize, &str) -> Result<Option<&'static str>, Fault>,
    ) -> Result<Columns<'_>, Faults> {
        let mut faults = Faults::default();
        let mut paths = Vec::new();
        for column in 0..self.header.cells.len() {
            let path = match self.header.cell(column) {
                "" => Ok(None),
                heading => path_of(column, heading),
            };
            let path = path.and_then(|path| match path.is_some() && paths.contains(&path) {
                true => Err(Fault::new(Code::DuplicateField, "this column is given twice")),
                false => Ok(path),
            });
            let path = path.map_err(|fault| self.fault_at(fault, &self.header, Some(column)));
            paths.push(faults.keep(path).flatten());
        }
        faults.or(Columns { table: self, paths })
    }

    /// The fault of a cell that has no heading.
    pub(crate) fn stray_cell(&self, row: &Row, column: usize) -> Fault {
        let stray = text::quoted(row.cell(column));
        let message = format!("{stray} is under no heading; quote a cell that holds the separator");
        self.fault_at(Fault::new(Code::StrayCell, message), row, Some(column))
    }
}

/// A column that a sheet may have: where it goes in the JSON form, and its other headings.
#[derive(Debug)]
pub struct Field {
    /// Such as `name` or `exercise_requests.avoid`.
    pub path: &'static str,
    pub headings: &'static [&'static str],
}

impl Field {
    pub const fn new(path: &'static str, headings: &'static [&'static str]) -> Self {
        Self { path, headings }
    }

    /// The field that `heading` names, in any case, spacing or number.
    pub fn find<'a>(fields: &'a [Field], heading: &str) -> Option<&'a Field> {
        let stem = |words: &str| text::stem(&text::key(words));
        let heading = stem(&text::narrowed(heading));
        // The search for a header asks this of thousands of cells, and a stem keeps its initial.
        let is_it = |known: &&str| {
            let initial = known.bytes().next().filter(u8::is_ascii_alphanumeric);
            initial.is_none_or(|it| heading.starts_with(char::from(it.to_ascii_lowercase())))
                && stem(known) == heading
        };
        fields
            .iter()
            .find(|field| [field.path, field.name()].iter().chain(field.headings).any(is_it))
    }

    /// The same, or a fault that suggests a field if the heading has it for a word or mistypes it.
    pub fn named<'a>(fields: &'a [Field], heading: &str) -> Result<&'a Field, Fault> {
        Self::find(fields, heading).ok_or_else(|| {
            let key = text::key(&heading[..heading.floor_char_boundary(NAME_LENGTH.most)]);
            let likeness = |known: &str| {
                let known = text::key(known);
                let spelling = strsim::normalized_damerau_levenshtein(&key, &known);
                let is_inside = format!("_{key}_").contains(&format!("_{known}_"));
                if is_inside { spelling.max(ALIKE) } else { spelling }
            };
            let scored = fields.iter().rev().flat_map(|field| {
                let known = field.headings.iter().copied().chain([field.name()]);
                known.map(move |known| (likeness(known), field.name()))
            });
            let best = scored.filter(|it| it.0 >= ALIKE).max_by(|a, b| a.0.total_cmp(&b.0));
            let mut message = format!("unknown column {}", text::quoted(heading));
            if best.is_none() && fields.len() <= LISTED {
                let names: Vec<_> = fields.iter().map(Field::name).collect();
                message += &format!("; use one of {}", names.join(", "));
            }
            Fault::new(Code::UnknownColumn, message).suggesting(best.map(|(_, name)| name))
        })
    }

    /// The paths of the fields that `header` has.
    pub fn among(fields: &[Field], header: &Row) -> impl Iterator<Item = &'static str> {
        header.words().filter_map(|heading| Some(Self::find(fields, heading)?.path))
    }

    fn name(&self) -> &'static str {
        self.path.rsplit('.').next().unwrap_or(self.path)
    }
}

/// A table whose headings are all known, so that its rows can be read like JSON.
pub struct Columns<'a> {
    table: &'a Table,
    paths: Vec<Option<&'static str>>,
}

impl Columns<'_> {
    pub fn has(&self, path: &str) -> bool {
        self.paths.contains(&Some(path))
    }

    pub fn column(&self, path: &str) -> Option<usize> {
        self.paths.iter().position(|known| *known == Some(path))
    }

    /// The field that `column` fills.
    pub fn path(&self, column: usize) -> Option<&'static str> {
        self.paths.get(column).copied().flatten()
    }

    /// The row as a `T`. An empty cell is a missing field.
    pub fn decode<T: serde::de::DeserializeOwned>(&self, row: &Row) -> Result<T, Faults> {
        let mut object = Value::Object(Map::new());
        for column in (0..row.cells.len()).filter(|&column| !row.cell(column).is_empty()) {
            let Some(path) = self.path(column) else {
                if self.table.header.cell(column).is_empty() {
                    return Err(self.table.stray_cell(row, column).into());
                }
                continue;
            };
            if UNKNOWN_IS_NOT_NONE.contains(&path) && cell::is_placeholder(row.cell(column)) {
                continue;
            }
            let slot = path.split('.').fold(&mut object, |value, key| &mut value[key]);
            let text = cell::composed(cell::unguarded(row.cell(column)));
            *slot = if path == "name" { cell::one_line(&text) } else { text }.into();
        }
        crate::json::decode_cells(&object).map_err(|faults| faults.map(|f| self.place(f, row)))
    }

    /// Moves a fault that has a JSON path within `row` to its line and column.
    pub fn place(&self, mut fault: Fault, row: &Row) -> Fault {
        let place = fault.place.take().unwrap_or_default();
        let path = place.split('[').next().unwrap_or_default();
        let column = self.column(path);
        if column.is_none() && !path.is_empty() {
            fault.message = format!("{path}: {}", fault.message);
        }
        self.table.fault_at(fault, row, column)
    }

    /// Moves a fault whose place starts with `list[3].` to that row's line and column.
    pub fn place_item(&self, mut fault: Fault, list: &str) -> Fault {
        let place = fault.place.as_deref().and_then(|place| place.strip_prefix(list));
        let parts = place.and_then(|place| place.strip_prefix('[')?.split_once(']'));
        let item = parts.and_then(|(index, rest)| {
            Some((self.table.rows.get(index.parse::<usize>().ok()?)?, rest.trim_start_matches('.')))
        });
        let Some((row, rest)) = item else {
            return fault.in_file(&self.table.file);
        };
        fault.place = Some(rest.into());
        self.place(fault, row)
    }

    /// Every row as a `T`, or the faults of all of them.
    pub fn decode_all<T: serde::de::DeserializeOwned>(&self) -> Result<Vec<T>, Faults> {
        let mut faults = Faults::default();
        let mut items = Vec::with_capacity(self.table.rows.len());
        for row in &self.table.rows {
            items.extend(faults.keep(self.decode(row)));
            if faults.has_enough() {
                break;
            }
        }
        faults.or(items)
    }
}
