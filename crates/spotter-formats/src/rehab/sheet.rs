//! A clinic's spreadsheet: a patient to a row, with the item codes as columns.

use jiff::civil::Date;
use spotter_core::caps::Cap;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::rehab::{Intake, Item, Scale};
use spotter_core::text;
use spotter_core::vocab::Vocabulary;

use super::answers;
use crate::Source;
use crate::table::date::{self, DateOrder, Evidence};
use crate::table::unit::Label;
use crate::table::{Columns, Field, Row, Shape, Table, may_bear_on_safety};

const PATIENTS: Cap = Cap::new(50_000, "patients");

const BORN: &str = "demographics.date_of_birth";
const DAY: &str = "assessed_on";
const RED_FLAGS: &str = "red_flags";
/// What clinics write for "screened, and there are none". An empty cell is "not screened".
const NO_FLAGS: [&str; 6] = ["no", "n", "nil", "0", "無", "沒有"];

macro_rules! fields {
    ($($path:expr => $headings:expr),+; $($item:literal $(= $koos:literal)?),+ $(,)?) => {
        &[
            $(Field::new($path, &$headings),)+
            $(Field::new(concat!("answers.", $item), &[$($koos)?]),)+
        ]
    };
}

const FIELDS: &[Field] = fields![
    "id" => ["patient id", "patient", "user id"],
    "name" => ["patient name"],
    DAY => ["date", "visit date", "assessment date"],
    "demographics.age" => ["age years", "age in years"],
    BORN => ["dob", "birth date", "born"],
    "demographics.gender" => ["sex"],
    "demographics.height_cm" => [],
    "demographics.weight_kg" => [],
    "scale" => [],
    "side" => ["knee"],
    "notes" => ["comments", "remarks"],
    RED_FLAGS => [],
    "considered" => [],
    "pain" => ["pain rating"],
    "falls_last_year" => ["falls"],
    "can_get_to_floor" => [],
    "can_lie_flat" => [],
    "has_heart_or_lung_disease" => ["heart or lung disease"],
    "conditions" => [],
    "flexibility.toe_touch_test" => ["toe touch"],
    "sts_assessment.repetition_count" => ["stands", "sts", "sts reps", "sts count", "sit to stand"],
    "sts_assessment.trunk_sway" => [],
    "sts_assessment.hip_sway" => [],
    "sts_assessment.knee_alignment" => ["alignment"];
    "s1", "s2", "s3", "s4", "s5", "st1" = "s6", "st2" = "s7",
    "p1", "p2", "p3", "p4", "p5", "p6", "p7", "p8", "p9",
    "f1" = "a1", "f2" = "a2", "f3" = "a3", "f4" = "a4", "f5" = "a5", "f6" = "a6", "f7" = "a7",
    "f8" = "a8", "f9" = "a9", "f10" = "a10", "f11" = "a11", "f12" = "a12", "f13" = "a13",
    "f14" = "a14", "f15" = "a15", "f16" = "a16", "f17" = "a17",
    "sp1", "sp2", "sp3", "sp4", "sp5", "q1", "q2", "q3", "q4",
];

const SHAPE: Shape = Shape {
    rows: PATIENTS,
    is_heading: |cell| path_of(cell).is_some(),
    is_its_header: |header| header.words().filter_map(path_of).any(is_finding),
    heads_names: |cell| path_of(cell).is_some_and(|path| FREE_TEXT.contains(&path)),
};

/// What the screen for red flags, and the limits of a plan, are made from.
const SAFETY: [&str; 7] = [
    RED_FLAGS,
    "pain",
    "falls_last_year",
    "can_get_to_floor",
    "can_lie_flat",
    "has_heart_or_lung_disease",
    "conditions",
];

/// Here `NA` and `-` are text like any other.
const FREE_TEXT: [&str; 3] = ["id", "name", "notes"];

/// A cell may repeat the unit of its column.
const UNITS: [(&str, &str); 3] = [
    ("demographics.age", "years"),
    ("demographics.height_cm", "cm"),
    ("demographics.weight_kg", "kg"),
];

fn path_of(heading: &str) -> Option<&'static str> {
    let as_item = || Field::find(FIELDS, answers::item(heading)?.as_str());
    Field::find(FIELDS, heading).or_else(as_item).map(|field| field.path)
}

/// The field of a column, by its heading and any unit under that: `Weight` over `kg`.
fn path_at(table: &Table, column: usize, heading: &str) -> Result<&'static str, Fault> {
    let with_unit = || path_of(&format!("{heading} {}", table.units.as_ref()?.cell(column)));
    path_of(heading).or_else(with_unit).map_or_else(|| Ok(Field::named(FIELDS, heading)?.path), Ok)
}

fn is_for_safety(heading: &str) -> bool {
    let key = text::key(heading);
    // The questionnaire's totals, and the name of the clinician, only sound like it.
    let is_harmless = key.starts_with("koos") || key.starts_with("physio");
    // The notes are read for red flags too.
    key.contains("flag")
        || path_of(heading) == Some("notes")
        || !is_harmless && may_bear_on_safety(heading, FIELDS, &SAFETY)
}

/// Refuses a unit under the header that is not the one which its column is read in.
fn check_unit(table: &Table, column: usize, path: &str) -> Result<(), Fault> {
    let Some(label) = table.label(column) else { return Ok(()) };
    let unit = UNITS.iter().find(|(known, _)| *known == path).map(|&(_, unit)| unit);
    let why = match (unit, label) {
        (Some(unit), _) if Label::of(unit) == Some(label) => return Ok(()),
        (Some(unit), _) => format!("is not the unit of this column; give its values in {unit}"),
        (None, Label::Date | Label::Reps | Label::Count) => return Ok(()),
        (None, Label::Rating) if path == "pain" => return Ok(()),
        (None, _) => "is no unit of this column; take it out, or leave the column out".into(),
    };
    Err(table.wrong_unit(column, &why))
}

/// What only an assessment has, and no list of names or page of notes.
fn is_finding(path: &str) -> bool {
    path == RED_FLAGS || path.starts_with("answers.") || path.starts_with("sts_assessment.")
}

pub fn table(source: &Source) -> Result<Table, Fault> {
    let table = Table::read(source, &SHAPE)?;
    if table.header.words().filter_map(path_of).count() < 2 {
        let message = "is neither JSON, which starts with {, nor a spreadsheet of patients";
        return Err(source.fault(Code::NoHeader, message));
    }
    if table.rows.is_empty() {
        return Err(source.fault(Code::NoPatients, "has no patients under its header"));
    }
    Ok(table)
}

/// A table whose headings are all known. Each row is then read, or fails, on its own.
pub struct Sheet<'a> {
    table: &'a Table,
    columns: Columns<'a>,
    /// The column that says who a row is, for a row that can't be read.
    who: Option<usize>,
    red_flags: Option<usize>,
    items: Vec<(usize, Item)>,
    /// For a row that states none.
    scale: Option<Scale>,
    dates: Vec<usize>,
    date_orders: Vec<DateOrder>,
}

impl<'a> Sheet<'a> {
    /// Without an `order`, the dates must show theirs.
    pub fn new(table: &'a Table, order: Option<DateOrder>, today: Date) -> Result<Self, Faults> {
        let columns = table.columns_or_ignored(|at, it| path_at(table, at, it), is_for_safety)?;
        let wrong_unit = |at| check_unit(table, at, columns.path(at)?).err();
        Faults((0..table.header.cells.len()).filter_map(wrong_unit).collect()).or(())?;
        let column = |path: &str| columns.column(path);
        let item = |at| Some((at, columns.path(at)?.strip_prefix("answers.")?.parse().ok()?));
        let items = (0..table.header.cells.len()).filter_map(item).collect();
        let dates: Vec<usize> = [BORN, DAY].into_iter().filter_map(column).collect();
        let date_cells = table.rows.iter().flat_map(|row| dates.iter().map(|&at| row.cell(at)));
        let mut evidence = Evidence::new(order, date::ANY_ORDER, today);
        date_cells.for_each(|cell| evidence.add(cell));
        let date_orders = evidence.orders();
        let who = column("id").or_else(|| column("name"));
        let red_flags = column(RED_FLAGS);
        Ok(Self { table, columns, who, red_flags, items, scale: None, dates, date_orders })
    }

    /// Gives the scale of the rows that state none.
    #[must_use]
    pub fn on_scale(self, scale: Option<Scale>) -> Self {
        Self { scale, ..self }
    }

    /// Answers that are all in words need no scale.
    pub fn lacks_a_scale(&self) -> bool {
        let in_words = |row: &Row| self.answers(row).any(answers::is_in_words);
        let rows = || self.table.rows.iter();
        !self.columns.has("scale")
            && self.scale.is_none()
            && (rows().any(|row| self.has_numbers(row)) || !rows().any(in_words))
    }

    fn answers<'r>(&self, row: &'r Row) -> impl Iterator<Item = &'r str> {
        let cells = self.items.iter().map(|&(column, _)| row.cell(column));
        cells.filter(|cell| !cell.is_empty() && !answers::is_unanswered(cell))
    }

    fn has_numbers(&self, row: &Row) -> bool {
        !self.answers(row).all(answers::is_in_words)
    }

    /// The row's id, or else its name.
    pub fn who<'r>(&self, row: &'r Row) -> Option<&'r str> {
        self.who.map(|column| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    pub fn intake(&self, row: &Row) -> Result<Intake, Faults> {
        self.check_width(row)?;
        let mut respelled = std::borrow::Cow::Borrowed(row);
        let in_words = self.items.iter().filter(|(at, _)| answers::is_in_words(row.cell(*at)));
        let in_words: Vec<_> = in_words.collect();
        let is_missing = |&at: &usize| {
            answers::is_unanswered(row.cell(at))
                && self.columns.path(at).is_some_and(|path| !FREE_TEXT.contains(&path))
        };
        for column in (0..row.cells.len()).filter(is_missing).chain(in_words.iter().map(|it| it.0))
        {
            respelled.to_mut().cells[column].clear();
        }
        for &column in self.dates.iter().filter(|&at| !row.cell(*at).is_empty() && !is_missing(at))
        {
            let (cell, orders) = (row.cell(column), &self.date_orders);
            let day = date::day(cell, orders).map_err(|it| date::offer_orders(it, cell, orders));
            let day = day.map_err(|fault| self.table.fault_at(fault, row, Some(column)))?;
            respelled.to_mut().cells[column] = day.to_string();
        }
        for (path, unit) in UNITS {
            if let Some(column) = self.columns.column(path)
                && let Some(number) = row.cell(column).to_lowercase().strip_suffix(unit)
            {
                number.clone_into(&mut respelled.to_mut().cells[column]);
            }
        }
        let says_none =
            |&at: &usize| NO_FLAGS.iter().any(|no| row.cell(at).eq_ignore_ascii_case(no));
        if let Some(column) = self.red_flags.filter(says_none) {
            respelled.to_mut().cells[column] = "none".into();
        }
        let mut intake: Intake = self.columns.decode(&respelled)?;
        let (scale, mut faults) = (intake.scale.or(self.scale), Faults::default());
        for &&(column, item) in &in_words {
            let answer = answers::from_words(item, row.cell(column), scale);
            let answer =
                faults.keep(answer.map_err(|it| self.table.fault_at(it, row, Some(column))));
            intake.answers.extend(answer.map(|answer| (item.to_string(), answer)));
        }
        let is_all_words = !in_words.is_empty() && !self.has_numbers(row);
        intake.scale = scale.or(is_all_words.then_some(Scale::OneToFive));
        faults.or(intake)
    }

    /// Answers all look alike, so one lost separator would move the rest under the wrong items.
    fn check_width(&self, row: &Row) -> Result<(), Fault> {
        let headings = &self.table.header.cells;
        let width =
            headings.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |at| at + 1);
        let Some(written) = row.written.filter(|&written| written < width) else { return Ok(()) };
        let drops_empty_ends = written == row.cells.len();
        if drops_empty_ends && self.items.iter().all(|&(column, _)| column < written) {
            return Ok(());
        }
        let message = format!(
            "has {written} cells under {width} headings, so its answers may have slipped; \
             leave an empty cell for each missing one"
        );
        Err(self.table.fault_at(Fault::new(Code::ShortRow, message), row, None))
    }

    /// Moves a fault in a row's intake to its line and column.
    pub fn place(&self, fault: Fault, row: &Row) -> Fault {
        self.columns.place(fault, row)
    }
}
