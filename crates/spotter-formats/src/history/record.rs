//! One row's cells as the values of a set.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::str::FromStr;

use jiff::civil::DateTime;
use spotter_core::fault::{Fault, Warning};
use spotter_core::history::{LoggedSet, LoggedWorkout, SetKind, Unit, Weight};
use spotter_core::ids::{self, ExerciseId};
use spotter_core::limits::Limit;
use spotter_core::text;

use super::format::{Column, RowKind};
use super::layout::{Layout, Slot};
use super::measure::{self, Length};
use super::{Mention, Options, UNIT_NEEDED, mend};
use crate::Source;
use crate::table::{Row, Table, cell, date};

const NOTE_LENGTH: Limit = Limit::new(10_000, "characters in a note");
const MOST_WARNINGS: usize = 20;

// Wide enough for a slip of the thumb that an app let through, and for steps counted as reps.
const WEIGHTS: RangeInclusive<f64> = -1_000.0..=100_000.0;
const COUNTS: RangeInclusive<f64> = 0.0..=1_000_000.0;
const RPES: RangeInclusive<f64> = 0.0..=10.0;
const SPANS: RangeInclusive<f64> = 0.0..=1e9;

/// What holds for every row of one file.
pub(super) struct Sheet<'a> {
    table: &'a Table,
    layout: &'a Layout,
    options: Options,
    /// Some number shows that `20,412` is a decimal here.
    has_decimal_commas: bool,
    /// A workbook leaves out the empty cells that end a row.
    has_short_rows: bool,
    warnings: RefCell<Vec<Warning>>,
}

impl<'a> Sheet<'a> {
    pub fn new(
        source: &Source,
        table: &'a Table,
        layout: &'a Layout,
        rows: &[Row],
        mut options: Options,
    ) -> Self {
        let cells =
            |column| layout.slots(column).flat_map(|slot| rows.iter().map(|row| row.cell(slot.at)));
        options.date_order = options.date_order.or_else(|| date::order_of(cells(Column::Start)));
        let mut numbers =
            [Column::Weight, Column::Reps, Column::Distance].into_iter().flat_map(cells);
        let is_decimal = |n: &str| n.contains(',') && !n.contains('.') && cell::number(n).is_ok();
        let has_decimal_commas = numbers.any(is_decimal);
        let has_short_rows = source.is_workbook();
        Self {
            table,
            layout,
            options,
            has_decimal_commas,
            has_short_rows,
            warnings: RefCell::default(),
        }
    }

    pub fn record(&self, mut row: Row) -> Result<Record<'_>, Fault> {
        let is_missing = |&column: &Column| {
            self.layout.slot(column).is_some_and(|slot| slot.at >= row.cells.len())
        };
        let checked = match Column::REQUIRED.into_iter().find(is_missing) {
            Some(column) if !self.has_short_rows => {
                Err(Fault::new("short_row", format!("ends before its {column}")))
            }
            _ => mend::rejoin(&mut row, self.layout, &self.table.header),
        };
        checked.map_err(|fault| self.table.fault_at(fault, &row, None))?;
        Ok(Record { sheet: self, row })
    }

    pub fn into_warnings(self) -> Vec<Warning> {
        self.warnings.into_inner()
    }
}

/// A row. Each fault that it gives names the line and column.
pub(super) struct Record<'a> {
    sheet: &'a Sheet<'a>,
    row: Row,
}

impl Record<'_> {
    pub fn kind(&self) -> Result<RowKind, Fault> {
        (self.sheet.layout.format.kind_of)(self)
    }

    /// The sums that someone put under their table.
    pub fn is_total(&self) -> bool {
        self.text(Column::Exercise).is_empty() && text::stem(self.row.cell(0)) == "total"
    }

    /// The workout that the row is in, without its sets.
    pub fn workout(&self) -> Result<LoggedWorkout, Fault> {
        let started = self.moment(Column::Start)?.ok_or_else(|| self.missing(Column::Start))?;
        let ended = self.moment(Column::End)?;
        let elapsed = ended.map(|ended| ended.duration_since(started).as_secs_f64());
        let seconds = self.span(Column::Duration)?.or(elapsed);
        Ok(LoggedWorkout {
            title: self.note(Column::Title)?,
            seconds: seconds.filter(|&seconds| seconds >= 1.0).map(|seconds| seconds as u32),
            goal: self.word(Column::Goal)?,
            notes: self.note(Column::WorkoutNotes)?,
            ..LoggedWorkout::new(started)
        })
    }

    pub fn mention(&self) -> Result<Mention, Fault> {
        let one_line = |cell: &str| {
            let words: Vec<&str> = cell::unguarded(cell).split_whitespace().collect();
            ids::checked(&words.join(" ")).map(str::to_owned)
        };
        let id = |column| self.read(column, |cell| cell::unguarded(cell).parse());
        let name = self.read(Column::Exercise, one_line)?;
        Ok(Mention {
            name: name.ok_or_else(|| self.missing(Column::Exercise))?,
            equipment: self.read(Column::Equipment, one_line)?,
            id: id(Column::ExerciseId)?,
            map_to: id(Column::MapTo)?,
            primary_muscle: self.word(Column::Muscle)?,
            movement_pattern: self.word(Column::Pattern)?,
        })
    }

    /// The set, once `identify` has said which exercise it is. Strong writes 0 for an empty cell.
    pub fn set(
        &self,
        kind: SetKind,
        identify: impl FnOnce(Mention) -> Result<ExerciseId, Fault>,
    ) -> Result<LoggedSet, Fault> {
        let mention = self.mention()?;
        let weight = self.weight()?;
        let in_reserve = self.number(Column::Rir, COUNTS)?.map(|reps| RPES.end() - reps);
        Ok(LoggedSet {
            name: mention.name.clone(),
            kind,
            weight,
            reps: self.count(Column::Reps)?.filter(|&reps| reps > 0 || weight.is_some()),
            rpe: self.number(Column::Rpe, RPES)?.or(in_reserve).filter(|&rpe| rpe > 0.0),
            seconds: self.span(Column::Seconds)?,
            distance_m: self.distance(weight)?,
            superset: self.count(Column::Superset)?,
            block_type: self.word(Column::BlockType)?,
            notes: self.note(Column::Notes)?,
            // Last, so that a bad row makes no exercise.
            exercise_id: identify(mention).map_err(|fault| self.fault(fault, Column::Exercise))?,
        })
    }

    fn weight(&self) -> Result<Option<Weight>, Fault> {
        let Some((slot, amount, stated)) = self.measure(Column::Weight, WEIGHTS)? else {
            return Ok(None);
        };
        let stated = stated.or(self.word(Column::WeightUnit)?).or(slot.unit);
        let unit =
            stated.or(self.sheet.options.unit).ok_or_else(|| self.unit_needed(slot.column))?;
        if amount < 0.0 {
            self.warn(
                "negative_weight",
                "negative weights are kept as assistance, and add no volume",
            );
        }
        Ok(Some(Weight::new(amount, unit)))
    }

    fn distance(&self, weight: Option<Weight>) -> Result<Option<f64>, Fault> {
        let Some((slot, amount, stated)) = self.measure(Column::Distance, SPANS)? else {
            return Ok(None);
        };
        // FitNotes fills the distance unit of some rows with the weight unit.
        let beside = match self.text(Column::DistanceUnit).parse::<Unit>() {
            Ok(_) => None,
            Err(_) => self.word(Column::DistanceUnit)?,
        };
        let length: Length = match stated.or(beside).or(slot.length) {
            Some(length) => length,
            None => {
                let of_file = self.sheet.layout.slot(Column::Weight).and_then(|slot| slot.unit);
                let unit = of_file.or(self.sheet.options.unit).or(weight.map(|weight| weight.unit));
                let length = Length::going_with(unit.ok_or_else(|| self.unit_needed(slot.column))?);
                self.warn("distance_unit", format!("distances with no unit are read as {length}"));
                length
            }
        };
        Ok(Some((amount * length.metres() * 1000.0).round() / 1000.0))
    }

    /// The first amount under `column` that isn't zero, and the unit written beside it.
    fn measure<U: FromStr<Err = Fault>>(
        &self,
        column: Column,
        range: RangeInclusive<f64>,
    ) -> Result<Option<(&Slot, f64, Option<U>)>, Fault> {
        for slot in self.sheet.layout.slots(column) {
            let read = self.read_at(slot.at, |cell| {
                let (amount, unit) = measure::split_unit(cell);
                let amount = self.within(amount, &range)?;
                Ok((slot, amount, (!unit.is_empty()).then(|| unit.parse()).transpose()?))
            })?;
            if read.as_ref().is_some_and(|&(_, amount, _)| amount != 0.0) {
                return Ok(read);
            }
        }
        Ok(None)
    }

    fn moment(&self, column: Column) -> Result<Option<DateTime>, Fault> {
        self.read(column, |cell| date::moment(cell, self.sheet.options.date_order)).map_err(
            |mut fault| {
                if fault.code == date::AMBIGUOUS {
                    fault.message +=
                        ", or give the date order (--date-order day-first or month-first)";
                }
                fault
            },
        )
    }

    fn span(&self, column: Column) -> Result<Option<f64>, Fault> {
        Ok(self.read(column, measure::seconds)?.filter(|&seconds| seconds > 0.0))
    }

    fn number(&self, column: Column, range: RangeInclusive<f64>) -> Result<Option<f64>, Fault> {
        self.read(column, |cell| self.within(cell, &range))
    }

    fn count(&self, column: Column) -> Result<Option<u32>, Fault> {
        self.read(column, |cell| match self.within(cell, &COUNTS)? {
            count if count.fract() == 0.0 => Ok(count as u32),
            _ => Err(invalid_number(cell, "is not a whole number")),
        })
    }

    fn within(&self, cell: &str, range: &RangeInclusive<f64>) -> Result<f64, Fault> {
        let number = cell::number(cell).or_else(|fault| match self.sheet.has_decimal_commas {
            true => cell::number(&cell.replace(',', ".")).map_err(|_| fault),
            false => Err(fault),
        })?;
        let outside = || format!("is not between {} and {}", range.start(), range.end());
        range.contains(&number).then_some(number).ok_or_else(|| invalid_number(cell, &outside()))
    }

    /// Free text, with the line breaks of any system and no other control characters.
    pub fn note(&self, column: Column) -> Result<Option<String>, Fault> {
        self.read(column, |cell| {
            NOTE_LENGTH.check(cell.chars().count())?;
            let is_noise = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
            Ok(cell::unguarded(cell).replace(is_noise, ""))
        })
    }

    pub fn word<T: FromStr<Err = Fault>>(&self, column: Column) -> Result<Option<T>, Fault> {
        self.read(column, |cell| cell::narrowed(cell).parse())
    }

    /// None if the cell is empty or the file has no such column.
    pub fn read<T>(
        &self,
        column: Column,
        parse: impl FnOnce(&str) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.sheet.layout.slot(column).map_or(Ok(None), |slot| self.read_at(slot.at, parse))
    }

    fn read_at<T>(
        &self,
        at: usize,
        parse: impl FnOnce(&str) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        let value = Some(self.row.cell(at)).filter(|cell| !cell.is_empty()).map(parse);
        value.transpose().map_err(|fault| self.sheet.table.fault_at(fault, &self.row, Some(at)))
    }

    pub fn text(&self, column: Column) -> &str {
        self.sheet.layout.slot(column).map_or("", |slot| self.row.cell(slot.at))
    }

    /// Empty or zero.
    pub fn is_nothing(&self, column: Column) -> bool {
        let (amount, _) = measure::split_unit(self.text(column));
        amount.is_empty() || cell::number(amount) == Ok(0.0)
    }

    pub fn fault(&self, fault: Fault, column: Column) -> Fault {
        let at = self.sheet.layout.slot(column).map(|slot| slot.at);
        self.sheet.table.fault_at(fault, &self.row, at)
    }

    fn missing(&self, column: Column) -> Fault {
        self.fault(Fault::new("missing_field", format!("the {column} is missing")), column)
    }

    fn unit_needed(&self, column: Column) -> Fault {
        let message = "the file doesn't say whether this athlete uses kg or lb; \
                       give the unit (--unit kg or --unit lb), or save it on the athlete";
        self.fault(Fault::new(UNIT_NEEDED, message), column)
    }

    /// Notes something about the whole file, once.
    pub fn warn(&self, code: &str, message: impl Into<String>) {
        let warning = Warning::new(code, message);
        let mut warnings = self.sheet.warnings.borrow_mut();
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
}

fn invalid_number(cell: &str, why: &str) -> Fault {
    Fault::new("invalid_number", format!("{} {why}", text::quoted(cell)))
}
