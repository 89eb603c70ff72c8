//! Which app wrote a file, and what each of its columns holds.

use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::text;
use spotter_core::vocab::Vocabulary;

use super::choice::{self, Holds, Remembered};
use super::format::{Column, Format};
use super::heading::{Heading, Slot};
use super::sheet::{Habits, wide};
use super::{APPS, Options, SHEET};
use crate::among;
use crate::table::{Row, Stream, Table};

/// How many rows must bear out an order of columns whose headings aren't known.
const ROWS_TRIED: usize = 50;

pub struct Layout {
    pub format: &'static Format,
    /// In the order of the file.
    pub all: Vec<Slot>,
    /// The number of columns up to the last one with a heading.
    pub width: usize,
    /// What a person has said of these headings, now or before.
    pub chosen: Vec<Remembered>,
    pub habits: Habits,
    /// In a sheet with a column for each exercise, the name of each block from 1.
    pub exercises: Vec<String>,
}

impl Layout {
    /// The app that left its mark on the headings or the rows, or else a person's own sheet.
    pub fn find(stream: &Stream<'_>, options: &Options<'_>) -> Self {
        let (header, headings) = (&stream.table.header, Heading::all(&stream.table.header));
        let chosen = chosen(header, &headings, options);
        let with = |format, known: &dyn Fn(usize) -> Option<Slot>| {
            let slot = |at| {
                let choice = chosen.iter().rfind(|it| it.position == at);
                let slot = choice.and_then(|it| it.holds.slot(&headings[at])).or_else(|| known(at));
                Some(slot?.under(stream.table.label(at)))
            };
            Self { chosen: chosen.clone(), ..Self::new(format, &headings, slot) }
        };
        let mut own = with(&SHEET, &|at| headings[at].in_a_sheet());
        let marked = APPS.iter().filter_map(|app| {
            let known: Vec<_> = headings.iter().filter_map(|it| it.known_to(app)).collect();
            let has = |&column: &Column| known.iter().any(|slot| slot.column == column);
            app.marks.iter().find(|marks| marks.iter().all(has))?;
            let added = |at: usize| {
                headings[at].in_a_sheet().filter(|slot| {
                    may_be_added(slot, app)
                        && (slot.column == Column::Units || !has(&slot.column) || slot.nth > 0)
                })
            };
            let layout = with(app, &|at| headings[at].known_to(app).or_else(|| added(at)));
            layout.could_be_export(&own).then_some((known.len(), layout))
        });
        if let Some((_, layout)) = marked.rev().max_by_key(|(known, _)| *known) {
            return layout;
        }
        let rows: Vec<Row> = stream.rows().map_while(Result::ok).take(ROWS_TRIED).collect();
        let translated = APPS.iter().find_map(|app| {
            let order = app.translated.filter(|_| !rows.is_empty())?(header, &headings, &rows)?;
            Some(with(app, &|at| Some(headings[at].slot(order[at]))))
        });
        translated.unwrap_or_else(|| {
            wide::find_exercises(&mut own, &stream.table);
            own
        })
    }

    fn new(
        format: &'static Format,
        headings: &[Heading],
        slot: impl FnMut(usize) -> Option<Slot>,
    ) -> Self {
        let mut found: Vec<Slot> = (0..headings.len()).filter_map(slot).collect();
        into_blocks(&mut found, headings);
        let has_units = found.iter().any(|slot| slot.column == Column::Units);
        let is_read = |slot: &&Slot| {
            let sureness = |it: &Slot| (!it.is_chosen, it.rank);
            let gives_way =
                |other: &Slot| are_rivals(slot, other) && sureness(other) < sureness(slot);
            !found.iter().any(gives_way) && (slot.column != Column::Amount || has_units)
        };
        // A second heading for one thing is looked into, unless an app wrote it or it was overruled.
        let is_overruled =
            |slot: &Slot| found.iter().any(|it| it.is_chosen && are_rivals(slot, it));
        let settled = |slot| match is_read(&slot) {
            true => Some(*slot),
            false => (format.app != SHEET.app || is_overruled(slot))
                .then_some(Slot { column: Column::Unused, ..*slot }),
        };
        let all = found.iter().filter_map(settled).collect();
        let (chosen, habits, exercises) = Default::default();
        Self { format, all, width: headings.len(), chosen, habits, exercises }
    }

    /// A sheet that only borrows an app's headings lacks its numbers, or counts its sets.
    fn could_be_export(&self, as_own_sheet: &Self) -> bool {
        let is_whole = Column::ESSENTIAL.iter().all(|&column| self.has(column));
        let is_one_set_a_row = self.has(Column::SetOrder) || !as_own_sheet.packs_sets();
        self.packs_sets() && self.missing().is_empty() || is_whole && is_one_set_a_row
    }

    fn packs_sets(&self) -> bool {
        self.all.iter().any(|it| it.nth > 0 || matches!(it.column, Column::Sets | Column::Packed))
    }

    fn missing(&self) -> Vec<Column> {
        if self.is_wide() {
            return Vec::new();
        }
        let counts = |slot: &Slot| {
            slot.column == Column::Sets || slot.column.is_measure() && slot.column != Column::Weight
        };
        let lacking = [Column::Start, Column::Exercise].into_iter().filter(|&it| !self.has(it));
        lacking.chain((!self.all.iter().any(counts)).then_some(Column::Reps)).collect()
    }

    pub fn check(&self, table: &Table) -> Result<(), Faults> {
        let at_header = |fault, column| table.fault_at(fault, &table.header, column);
        let missing = self.missing();
        if !missing.is_empty() {
            let flags: Vec<_> = missing.iter().map(|it| format!("--column {it}=HEADING")).collect();
            let message = format!(
                "no heading is one that is known for the {}; a log needs columns for the date, the \
                 exercise and the reps, and may have one for the weight: name them with {} (column \
                 in the API)",
                text::list(&missing, "or"),
                flags.join(" ")
            );
            return Err(at_header(Fault::new(Code::MissingColumn, message), None).into());
        }
        let is_repeat = |slot: &&Slot| {
            self.all.iter().any(|other| other.at < slot.at && are_rivals(slot, other))
        };
        let twice = |slot: &Slot| {
            let message = format!(
                "this is a second column for the {}; leave one out with --column ignore=#{} \
                 (column in the API)",
                slot.column.label(),
                slot.at + 1
            );
            at_header(Fault::new(Code::DuplicateField, message), Some(slot.at))
        };
        let wrong_unit = |slot: &Slot| {
            table.label(slot.at).filter(|&label| !slot.agrees_with(label))?;
            let why = format!(
                "doesn't fit the {} as this column is read; mend it, or say what the column holds \
                 with --column (column in the API)",
                slot.column.label()
            );
            Some(table.wrong_unit(slot.at, &why))
        };
        let repeats = self.all.iter().filter(is_repeat).map(twice);
        Faults(repeats.chain(self.all.iter().filter_map(wrong_unit)).collect()).or(())
    }

    /// It has a column for each exercise.
    pub fn is_wide(&self) -> bool {
        !self.exercises.is_empty()
    }

    /// Whether `row` is no part of the log: the header again, or a total.
    pub fn is_furniture(&self, row: &Row, header: &Row) -> bool {
        use Column::*;
        const TOTALS: &str = "total totals total: sum";
        let (name, is_dated) = (self.cell(row, Exercise), !self.cell(row, Start).is_empty());
        if !name.is_empty() {
            return name == self.cell(header, Exercise) || !self.is_export() && among(TOTALS, name);
        }
        // A note may say anything, and a workout may be called Total.
        let is_free_text = |at| {
            let is_it = |it: &Slot| {
                matches!(it.column, Notes | WorkoutNotes) || it.column == Title && is_dated
            };
            self.all.iter().any(|slot| slot.at == at && is_it(slot))
        };
        is_dated && self.cell(row, Start) == self.cell(header, Start)
            || (0..row.cells.len()).any(|at| among(TOTALS, row.cell(at)) && !is_free_text(at))
    }

    /// Those of the row as a whole, and of its first exercise. There may be two for the weight,
    /// one in each unit.
    pub fn slots(&self, column: Column) -> impl Iterator<Item = &Slot> {
        self.all.iter().filter(move |it| it.column == column && it.nth == 0 && it.block == 0)
    }

    pub fn slot(&self, column: Column) -> Option<&Slot> {
        self.slots(column).next()
    }

    pub fn has(&self, column: Column) -> bool {
        self.all.iter().any(|slot| slot.column == column)
    }

    /// Empty if there is no such column.
    pub fn cell<'r>(&self, row: &'r Row, column: Column) -> &'r str {
        self.slot(column).map_or("", |slot| row.cell(slot.at))
    }

    /// An app wrote the file, and not a person.
    pub fn is_export(&self) -> bool {
        self.format.app != SHEET.app
    }

    /// The positions of the columns that have no slot.
    pub fn unread(&self) -> impl Iterator<Item = usize> {
        (0..self.width).filter(|&at| self.all.iter().all(|slot| slot.at != at))
    }

    pub fn follows_a_measure(&self, at: usize) -> bool {
        self.slots(Column::Weight).chain(self.slots(Column::Distance)).any(|it| it.at + 1 == at)
    }

    /// Reads what is `at` that position as `column`.
    pub fn assign(&mut self, at: usize, column: Column) {
        match self.all.iter_mut().find(|slot| slot.at == at) {
            Some(slot) => slot.column = column,
            None => self.all.push(Slot::new(at, column)),
        }
    }

    /// Leaves what is `at` that position unread.
    pub fn forget(&mut self, at: usize) {
        self.all.retain(|slot| slot.at != at);
    }
}

/// What is said of this file takes the place of all that was said of another like it.
fn chosen(header: &Row, headings: &[Heading], options: &Options<'_>) -> Vec<Remembered> {
    let digest = choice::digest(headings);
    if options.columns.is_empty() {
        return options.remembered.iter().filter(|it| it.headings == digest).cloned().collect();
    }
    let mut holds: Vec<Option<Holds>> = vec![None; headings.len()];
    for choice in options.columns {
        choice
            .positions(header, headings)
            .into_iter()
            .for_each(|at| holds[at] = Some(choice.holds));
    }
    let chosen = holds.into_iter().enumerate().filter_map(|(position, holds)| {
        Some(Remembered { headings: digest.clone(), position, holds: holds? })
    });
    chosen.collect()
}

/// Whether people add such a column to an app's file, or the app itself numbers it.
fn may_be_added(slot: &Slot, app: &Format) -> bool {
    use Column::*;
    let is_usual = matches!(
        slot.column,
        Units
            | WeightUnit
            | DistanceUnit
            | Distance
            | Seconds
            | Duration
            | Rpe
            | Notes
            | WorkoutNotes
    );
    match slot.nth {
        0 => !app.has_idle_columns && (is_usual || Column::ESSENTIAL.contains(&slot.column)),
        _ => app.numbers_its_sets,
    }
}

/// Whether only one of the two can be read.
fn are_rivals(a: &Slot, b: &Slot) -> bool {
    let may_repeat = match a.column {
        Column::Unused | Column::Units | Column::BodyWeight => true,
        Column::Weight => a.unit.zip(b.unit).is_some_and(|(a, b)| a != b),
        _ => false,
    };
    (a.column, a.nth, a.block) == (b.column, b.nth, b.block) && a.at != b.at && !may_repeat
}

/// Gives `Exercise 1`, `Exercise 2` and so on each the columns that follow it.
fn into_blocks(slots: &mut [Slot], headings: &[Heading]) {
    let mut open: Option<(u16, u8)> = None;
    for slot in slots.iter_mut().filter(|it| it.column.is_of_a_set() && it.column != Column::Notes)
    {
        if slot.column == Column::Exercise && slot.nth > 0 {
            open = Some((open.map_or(0, |(block, _)| block + 1), slot.nth));
        }
        if let Some((block, number)) = open {
            slot.block = block;
            slot.nth = if headings[slot.at].is_of_exercise(number) { 0 } else { slot.nth };
        }
    }
}

pub fn is_heading(cell: &str) -> bool {
    let heading = Heading::new(0, cell);
    heading.in_a_sheet().is_some() || APPS.iter().any(|app| heading.known_to(app).is_some())
}

/// A date and two things about a set, as no list of records or of body weights has.
pub fn is_header(header: &Row) -> bool {
    let column = |heading: &Heading| {
        let known =
            heading.in_a_sheet().or_else(|| APPS.iter().find_map(|it| heading.known_to(it)));
        Some(known?.column)
    };
    let mut columns: Vec<Column> = Heading::all(header).iter().filter_map(column).collect();
    columns.sort();
    columns.dedup();
    let of_a_set = columns.iter().filter(|it| it.is_measure() || **it == Column::Exercise);
    columns.contains(&Column::Start) && of_a_set.count() >= 2
}
