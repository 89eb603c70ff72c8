//! A look through the whole file before any row is read, since any row may show how the others
//! are written.

use std::collections::HashSet;

use jiff::civil::Date;
use spotter_core::code::Code;
use spotter_core::fault::{Fault, Faults};
use spotter_core::text;
use spotter_core::warning::Warning;

use super::format::Column;
use super::heading::Slot;
use super::layout::Layout;
use super::people::{People, PersonColumn};
use super::sheet::{self, Watcher};
use super::times::Times;
use super::unit_words::Mentioned;
use super::units::Units;
use super::unread::Unread;
use super::{NAMES, Options, SETS, measure, mend};
use crate::table::cell::Decimals;
use crate::table::date::{ANY_ORDER, DateOrder, Evidence};
use crate::table::{OtherSheet, Row, Stream, Table};

/// What holds for every row of one file.
pub struct Survey {
    pub today: Date,
    pub date_orders: Vec<DateOrder>,
    pub units: Units,
    pub decimals: Decimals,
    /// A workbook leaves out the empty cells that end a row, and takes `1:30` for hours.
    pub is_workbook: bool,
    pub drops_part_reps: bool,
    pub warnings: Vec<Warning>,
}

impl Survey {
    /// Also settles each layout's columns whose meaning only their cells can show.
    pub fn of(
        sheets: &mut [(Stream<'_>, Layout)],
        others: &[OtherSheet],
        is_workbook: bool,
        options: Options<'_>,
    ) -> Result<Self, Faults> {
        let orders = sheets.first().map_or(ANY_ORDER, |(_, layout)| layout.format.date_orders);
        let mut seen = Seen {
            dates: Evidence::new(options.date_order, orders, options.today),
            mentioned: Mentioned::default(),
            decimals: Decimals::default(),
            people: People::default(),
            names: HashSet::new(),
        };
        let asides = others.iter().flat_map(|sheet| &sheet.rows).flat_map(Row::words);
        asides.for_each(|text| seen.mentioned.add_aside(text));
        let (mut questions, mut warnings) = (Faults::default(), Vec::new());
        for (stream, layout) in sheets {
            let table = &stream.table;
            for (at, doubt) in seen.look_through(stream, layout)? {
                let heading = table.header.cell(at);
                let warning = Warning::new(
                    Code::UnknownColumn,
                    format!("the column {} was not read", text::quoted(heading)),
                );
                match doubt {
                    Some(why) if !options.skip_unread_columns => {
                        questions.push(ask(table, at, &why))
                    }
                    _ if heading.is_empty()
                        || layout.format.has_idle_columns
                        || layout.unread().all(|it| it != at)
                        || warnings.contains(&warning) => {}
                    _ => warnings.push(warning),
                }
            }
        }
        let Seen { dates, mentioned, decimals, .. } = seen;
        let (date_orders, units) = (dates.orders(), Units::new(options, mentioned));
        questions.or(Self {
            today: options.today,
            date_orders,
            units,
            decimals,
            is_workbook,
            drops_part_reps: options.whole_reps,
            warnings,
        })
    }
}

fn ask(table: &Table, at: usize, why: &str) -> Fault {
    let message = format!(
        "{why}, or leave the column out with --skip-unread-columns (column or \
         skip_unread_columns in the API)"
    );
    table.fault_at(Fault::new(Code::UnreadColumn, message), &table.header, Some(at))
}

const MAY_CHANGE_NUMBERS: &str = "this is not read, and could change the numbers; say what it \
    holds, as in --column reps=HEADING";
const MAY_BE_AN_EXERCISE: &str = "this holds sets, under a heading that is no known exercise; if \
    it is one, say how they are written with --column sets_x_reps=HEADING or weight_x_reps=HEADING";
const MAY_BE_ANY_TIME: &str = "this could be a time of day, or how long a set or a workout took; \
    say which with --column time_of_day=HEADING, seconds=HEADING or minutes=HEADING";

fn several_people(names: [&str; 2]) -> String {
    let names = text::list(names.map(text::quoted), "and");
    format!(
        "{names} may be different people, and every row would be stored as this athlete's; give a \
         file with only this athlete's rows"
    )
}

struct Seen {
    dates: Evidence,
    mentioned: Mentioned,
    decimals: Decimals,
    people: People,
    names: HashSet<String>,
}

impl Seen {
    /// Gives each column that is left unread, and why that is in doubt if it is.
    fn look_through(
        &mut self,
        stream: &Stream<'_>,
        layout: &mut Layout,
    ) -> Result<Vec<(usize, Option<String>)>, Fault> {
        let header = &stream.table.header;
        let mut unread: Vec<_> =
            layout.unread().map(|at| Unread::new(at, header.cell(at))).collect();
        let tells_unit = |it: &&Slot| {
            matches!(it.column, Column::Weight | Column::BodyWeight | Column::Packed)
                || it.is_chosen
        };
        let weights = layout.all.iter().filter(tells_unit).map(|slot| slot.at);
        let headings = weights.chain(layout.unread()).map(|at| header.cell(at));
        let titles = stream.titles.iter().flat_map(Row::words).chain(stream.table.sheet.as_deref());
        let units = stream.table.units.iter().flat_map(Row::words);
        titles.chain(headings).chain(units).for_each(|text| self.mentioned.add_words(text));
        let (mut times, mut last_date) = (Times::default(), String::new());
        let (mut persons, mut left) = (PersonColumn::all(header, layout), Vec::new());
        let remarks = [Column::Exercise, Column::Title, Column::Notes, Column::WorkoutNotes];
        let mut remarks = remarks.map(|column| (column, String::new()));
        let mut watcher = layout.format.unpack.map(|_| Watcher::default());
        for row in stream.rows() {
            let mut row = row?;
            if layout.is_furniture(&row, header) || mend::rejoin(&mut row, layout, header).is_err()
            {
                continue;
            }
            let [date, exercise] =
                [Column::Start, Column::Exercise].map(|it| layout.cell(&row, it));
            if let Some(watcher) = &mut watcher {
                watcher.see(&row, layout);
                SETS.check(watcher.sets).map_err(|fault| fault.in_file(&stream.table.file))?;
            }
            let is_new_workout = !date.is_empty() && date != last_date;
            if is_new_workout {
                self.dates.add(date);
                date.clone_into(&mut last_date);
            }
            let is_measured = sheet::has_numbers(&row, layout);
            if exercise.is_empty() && (layout.is_export() || !is_measured) {
                continue;
            }
            if !self.names.contains(exercise) {
                self.names.insert(exercise.to_owned());
                NAMES.check(self.names.len()).map_err(|fault| fault.in_file(&stream.table.file))?;
            }
            for (column, last) in &mut remarks {
                let remark = layout.cell(&row, *column);
                if remark != last {
                    self.mentioned.add_remark(remark);
                    remark.clone_into(last);
                }
            }
            persons.retain(|column| {
                let name = row.cell(column.at);
                let Some(first) = self.people.other_than(column, name) else { return true };
                left.push((column.at, Some(several_people([first, name]))));
                false
            });
            self.see_measures(&row, layout);
            times.see(&row, layout, is_new_workout);
            for column in &mut unread {
                column.see(row.cell(column.at), is_measured, &mut self.mentioned);
            }
        }
        unread.retain(|column| left.iter().all(|(at, _)| *at != column.at));
        let time = times.settle(layout);
        left.extend(time.map(|(at, doubt)| (at, doubt.then(|| MAY_BE_ANY_TIME.into()))));
        let doubts = watcher.map(|watcher| watcher.settle(layout)).unwrap_or_default();
        left.extend(doubts.into_iter().map(|(at, why)| (at, Some(why.into()))));
        for column in unread {
            if column.holds_units() && layout.follows_a_measure(column.at) {
                layout.assign(column.at, Column::Units);
            } else if layout.is_wide() && column.holds_sets {
                left.push((column.at, Some(MAY_BE_AN_EXERCISE.into())));
            } else {
                let is_doubted =
                    !layout.format.has_idle_columns && column.could_change_numbers(layout);
                left.push((column.at, is_doubted.then(|| MAY_CHANGE_NUMBERS.into())));
            }
        }
        Ok(left)
    }

    fn see_measures(&mut self, row: &Row, layout: &Layout) {
        for slot in &layout.all {
            let text = row.cell(slot.at);
            let (amount, unit) = measure::split_unit(text);
            match slot.column {
                Column::WeightUnit | Column::Units => self.mentioned.add_unit(text),
                Column::Weight
                | Column::BodyWeight
                | Column::Amount
                | Column::Distance
                | Column::Rpe => {
                    self.decimals.see(amount);
                    self.mentioned.add_unit(unit);
                }
                Column::Reps if layout.is_export() => self.decimals.see(amount),
                Column::Packed | Column::Sets | Column::Reps => self.mentioned.add_remark(text),
                _ => {}
            }
        }
    }
}
