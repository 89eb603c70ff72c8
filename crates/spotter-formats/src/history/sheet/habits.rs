//! How a person keeps their sheet, as far as all its rows together show.

use std::collections::{HashMap, HashSet};

use jiff::SignedDuration;
use jiff::civil::Time;
use spotter_core::catalog::Catalog;

use super::counting::Counting;
use super::packed::{self, Leaning, SETS_FIRST, WEIGHT_FIRST};
use super::term;
use crate::history::format::Column::{self, *};
use crate::history::heading::Slot;
use crate::history::layout::Layout;
use crate::history::measure;
use crate::table::{Row, date};

/// Two times that are closer than this are of one workout.
const SAME_WORKOUT: SignedDuration = SignedDuration::from_mins(45);

const MAY_COUNT_SETS: &str = "this could count the sets or number them; say which with --column \
    sets=HEADING or set_number=HEADING";
const MAY_BE_A_SET: &str = "this could be the first set's, or a target or a total of the numbered \
    columns; give it a number too";

#[derive(Default)]
pub struct Habits {
    /// Written only on the first of the rows that they are true of.
    written_once: Vec<Column>,
    /// The time on a row is its set's or its exercise's, so that a workout is a day and a title.
    pub clocks_each_set: bool,
    pub has_decimal_commas: bool,
    /// Some cell is like `3x5 100`, so the last number of `3x10 12` is a weight too.
    pub ends_sets_in_weight: bool,
    /// Some cell is like `100,5,5`, so the comma of `130,5` is no decimal mark.
    pub has_lists_of_numbers: bool,
    /// Each exercise that needs no weight, in a column that only seems to have the weight first.
    unloaded: HashSet<(usize, String)>,
}

impl Habits {
    /// Whether the `20x3` under `slot` may be sets and reps, whatever the other cells are.
    pub fn doubts_order(&self, slot: &Slot, row: &Row, layout: &Layout) -> bool {
        self.unloaded.contains(&(slot.at, exercise_of(slot, row, layout).to_owned()))
    }

    /// Copies into `row` what only the rows `above` say, and keeps what it says for those below.
    pub fn fill_down(&self, row: &mut Row, above: &mut Vec<String>, layout: &Layout) {
        if self.written_once.is_empty() {
            return;
        }
        above.resize(layout.width, String::new());
        row.cells.resize(row.cells.len().max(layout.width), String::new());
        let is_new_day = !layout.cell(row, Start).is_empty();
        let is_set = has_numbers(row, layout);
        for slot in self.written_once.iter().filter_map(|&column| layout.slot(column)) {
            let goes_on = match slot.column {
                Exercise => is_set && !(is_new_day && self.written_once.contains(&Start)),
                _ => !is_new_day,
            };
            if row.cell(slot.at).is_empty() && goes_on {
                row.cells[slot.at].clone_from(&above[slot.at]);
            } else {
                above[slot.at].clone_from(&row.cells[slot.at]);
            }
        }
    }
}

fn exercise_of<'a>(slot: &Slot, row: &'a Row, layout: &'a Layout) -> &'a str {
    let heading = slot.block.checked_sub(1).and_then(|at| layout.exercises.get(usize::from(at)));
    let name = layout.all.iter().find(|it| it.column == Exercise && it.block == slot.block);
    heading.map(String::as_str).or(name.map(|it| row.cell(it.at))).unwrap_or_default()
}

fn needs_no_weight(exercise: &str) -> bool {
    let catalog = Catalog::builtin();
    let found = catalog.resolver().resolve(exercise, super::SURE);
    let loading = found.best().map(|best| catalog[best.ix].loading);
    loading.is_some_and(|it| !it.is_implement()) && !exercise.to_lowercase().contains("weighted")
}

pub fn has_numbers(row: &Row, layout: &Layout) -> bool {
    let is_number = |it: &Slot| it.column.is_measure() || it.column == Sets;
    layout.all.iter().any(|slot| is_number(slot) && !term::is_blank(row.cell(slot.at)))
}

/// How often a column is empty on a row with numbers, and whether it ever repeats the row above.
#[derive(Default)]
struct Gaps {
    last: String,
    empty: usize,
    repeats: usize,
}

impl Gaps {
    /// Says whether the cell is new.
    fn see(&mut self, text: &str, is_set: bool) -> bool {
        let is_new = !text.is_empty() && text != self.last;
        self.empty += usize::from(is_set && text.is_empty());
        self.repeats += usize::from(is_set && !text.is_empty() && !is_new);
        if is_new {
            text.clone_into(&mut self.last);
        }
        is_new
    }

    /// A gap here and there is a slip, and must not take the row above's.
    fn is_habit(&self, sets: usize) -> bool {
        self.empty > 0 && self.empty * 4 >= sets && self.repeats < self.empty
    }
}

/// Looks at each row of a sheet, and then settles its [`Habits`].
#[derive(Default)]
pub struct Watcher {
    rows: usize,
    /// How many sets the `Sets` column and the packed cells add up to.
    pub sets: usize,
    dates: Gaps,
    exercises: Gaps,
    clocks: Gaps,
    day: String,
    time: Option<Time>,
    counting: Counting,
    leaning: Leaning,
    /// That of each column, in a sheet with one for each exercise.
    leanings: HashMap<usize, Leaning>,
    /// Each exercise with packed sets, by a column whose heading says nothing of their order.
    unordered: HashSet<(usize, String)>,
    habits: Habits,
    has_ticks: bool,
}

impl Watcher {
    pub fn see(&mut self, row: &Row, layout: &Layout) {
        let is_set = has_numbers(row, layout);
        let of = |column| layout.cell(row, column);
        self.rows += usize::from(is_set);
        self.exercises.see(of(Exercise), is_set);
        // A column headed `Time` may yet turn out to be the clock.
        let beside_date =
            layout.slot(Seconds).zip(layout.slot(Start)).filter(|(a, b)| a.at == b.at + 1);
        let clock =
            if beside_date.is_some() && !layout.has(Clock) { of(Seconds) } else { of(Clock) };
        if self.dates.see(of(Start), is_set) | self.clocks.see(clock, is_set) {
            self.see_time();
        }
        if !is_set {
            return;
        }
        self.has_ticks |= !of(Done).is_empty();
        let numbering = layout.slot(Sets).or(layout.slot(SetOrder));
        if let Some(number) = numbering.and_then(|slot| row.cell(slot.at).parse::<f64>().ok()) {
            self.counting.see(&self.day, &self.exercises.last, number as u32);
            self.sets += if layout.has(Sets) { number.min(100.0) as usize } else { 0 };
        }
        for slot in layout.all.iter().filter(|it| it.column.is_measure() || it.column == Sets) {
            let text = row.cell(slot.at);
            if term::is_plain_number(text) {
                continue;
            }
            if packed::is_packed(text) {
                let habits = &mut self.habits;
                habits.ends_sets_in_weight =
                    habits.ends_sets_in_weight || packed::has_loose_weight(text);
                if slot.order.is_none() || layout.is_wide() {
                    self.leaning.see(text);
                }
                if slot.order.is_none()
                    && slot.unit.is_none()
                    && slot.nth == 0
                    && slot.column != Weight
                {
                    let name = exercise_of(slot, row, layout);
                    let name = if name.is_empty() { self.exercises.last.as_str() } else { name };
                    self.unordered.insert((slot.at, name.to_owned()));
                }
                if layout.is_wide() {
                    self.leanings.entry(slot.at).or_default().see(text);
                }
            } else if slot.column == Packed {
                self.habits.has_lists_of_numbers |= text.matches(',').count() > 1;
            }
            // Only a count that the heading or the column vouches for: `100x5` may be one set.
            let counts_first =
                slot.order.map_or(slot.column == Reps && layout.has(Sets), |it| it[0] == Sets);
            let count = text
                .split_once(['x', '×'])
                .and_then(|(count, _)| count.trim().parse::<usize>().ok());
            self.sets += count.filter(|_| counts_first).map_or(0, |it| it.min(100));
            let fraction = measure::split_unit(text).0.split_once(',').map(|(_, it)| it);
            self.habits.has_decimal_commas |=
                slot.column != Reps && fraction.is_some_and(|it| ["5", "0", "00"].contains(&it));
        }
    }

    fn see_time(&mut self) {
        let (day, in_date) = date::day_and_time(&self.dates.last);
        let time = if self.clocks.last.is_empty() {
            in_date
        } else {
            date::time_of_day(&self.clocks.last)
        };
        let gap = time.zip(self.time).map(|(now, before)| now.duration_since(before).abs());
        self.habits.clocks_each_set |= day == self.day && gap.is_some_and(|it| it < SAME_WORKOUT);
        (self.day, self.time) = (day, time);
    }

    /// Gives each column that can't be read until somebody says what it holds, and why.
    pub fn settle(self, layout: &mut Layout) -> Vec<(usize, &'static str)> {
        let mut habits = self.habits;
        if self.dates.is_habit(self.rows) {
            habits.written_once.extend([Start, Clock, Title, Duration]);
        }
        if self.exercises.is_habit(self.rows) && layout.all.iter().all(|it| it.block == 0) {
            habits.written_once.push(Exercise);
        }
        habits.clocks_each_set |= layout.has(Clock) && self.clocks.empty > 0;
        if layout.is_export() {
            habits = Habits { has_decimal_commas: habits.has_decimal_commas, ..Habits::default() };
        }
        layout.habits = habits;
        let (has_weights, is_wide) = (layout.has(Weight), layout.is_wide());
        for slot in layout.all.iter_mut().filter(|it| it.order.is_none()) {
            if is_wide {
                let (own, has_unit) = (self.leanings.get(&slot.at), slot.unit.is_some());
                slot.order = own.and_then(|it| it.order_among(&self.leaning, has_unit));
                continue;
            }
            let is_beside_weights = has_weights && slot.column != Weight && slot.nth == 0;
            let order = self.leaning.order(slot.nth > 0 || slot.column == Weight);
            slot.order = order.or(Some(SETS_FIRST).filter(|_| is_beside_weights));
        }
        let mut unloaded = self.unordered;
        unloaded.retain(|(at, exercise)| {
            !layout.is_export()
                && layout.all.iter().any(|it| it.at == *at && it.order == Some(WEIGHT_FIRST))
                && needs_no_weight(exercise)
        });
        layout.habits.unloaded = unloaded;
        if let Some(at) = layout.slot(Done).filter(|_| !self.has_ticks).map(|it| it.at) {
            layout.forget(at);
        }
        let mut doubts = Vec::new();
        let is_outnumbered = |it: &&Slot| {
            it.nth == 0 && layout.all.iter().any(|own| own.nth > 0 && own.column == it.column)
        };
        let unsure = layout.all.iter().filter(|it| !it.is_chosen && !layout.is_export());
        doubts.extend(unsure.filter(is_outnumbered).map(|slot| (slot.at, MAY_BE_A_SET)));
        let numbering = layout.slot(Sets).or(layout.slot(SetOrder)).copied();
        if let Some(slot) = numbering.filter(|it| !it.is_chosen && !layout.is_export()) {
            let is_in_question =
                slot.column == Sets && layout.has(SetOrder) && self.sets > self.rows;
            match self.counting.column(slot.column).filter(|_| !is_in_question) {
                Some(column) => layout.assign(slot.at, column),
                None => doubts.push((slot.at, MAY_COUNT_SETS)),
            }
        }
        doubts.iter().for_each(|&(at, _)| layout.forget(at));
        doubts
    }
}
