//! Turning one row into the plain sets that it stands for.

use std::borrow::Cow;

use spotter_core::caps::Cap;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::text;

use super::lists::{self, Hints};
use super::packed::{self, Doubt};
use super::term::{self, Term};
use crate::history::format::Column::{self, *};
use crate::history::heading::Slot;
use crate::history::log_row::LogRow;
use crate::history::measure;
use crate::table::cell;

const SETS: Cap = Cap::new(100, "sets of an exercise in one row");

/// One set's share of a cell. Its slot says where that is, and what the share measures.
#[derive(Clone)]
pub struct Cell<'r> {
    pub slot: Slot,
    pub text: Cow<'r, str>,
}

impl<'r> Cell<'r> {
    pub fn of(slot: &Slot, column: Column, text: impl Into<Cow<'r, str>>) -> Self {
        Self { slot: Slot { column, ..*slot }, text: text.into() }
    }

    /// Under the column that the unit of `term` shows, or else the `usual` one.
    fn of_term(slot: &Slot, usual: Column, term: Term) -> Self {
        let slot = Slot { share: term.share.or(slot.share), ..*slot };
        Self::of(&slot, term.column.unwrap_or(usual), term.text)
    }
}

type Set<'r> = Vec<Cell<'r>>;
/// What one cell says of each set. If it has one item, that is true of them all.
type Spread<'r> = (Slot, Vec<Set<'r>>);

#[derive(Default)]
pub struct Unpacked<'r> {
    pub sets: Vec<Set<'r>>,
    /// Planned, and marked as missed or with no reps.
    pub not_done: usize,
}

/// A 0 under `Set 4` is a set that wasn't done.
pub fn unpack<'r>(row: &LogRow<'r>) -> Result<Unpacked<'r>, Fault> {
    unpack_with_failures(row, &|_| false)
}

/// A 0 under `Set 4` is a set that was failed, if that set `was_tried`.
pub fn unpack_with_failures<'r>(
    row: &LogRow<'r>,
    was_tried: &dyn Fn(u8) -> bool,
) -> Result<Unpacked<'r>, Fault> {
    let layout = row.sheet.layout;
    let has_blocks = layout.all.iter().any(|slot| slot.block > 0);
    let mut filled: Vec<&Slot> =
        layout.all.iter().filter(|it| !term::is_blank(row.at(it.at))).collect();
    filled.sort_by_key(|slot| slot.block);
    let mut unpacked = Unpacked::default();
    for filled in filled.chunk_by(|a, b| a.block == b.block) {
        let block = filled[0].block;
        let has_numbers =
            |it: &&Slot| it.column.is_measure() && !measure::is_nothing(row.at(it.at));
        let name = filled.iter().find(|slot| slot.column == Exercise);
        if has_blocks && name.is_none() && !filled.iter().any(has_numbers) {
            continue;
        }
        let first = unpacked.sets.len();
        let is_numbered = layout.all.iter().any(|it| it.block == block && it.nth > 0);
        Block { row, filled, was_tried }.add_to(&mut unpacked, is_numbered)?;
        let heading = block.checked_sub(1).and_then(|at| layout.exercises.get(usize::from(at)));
        let name = (name.map(|slot| Cell::of(slot, Exercise, row.at(slot.at))))
            .or(heading.map(|name| Cell::of(filled[0], Exercise, name.as_str())));
        unpacked.sets[first..].iter_mut().for_each(|set| set.extend(name.clone()));
    }
    let note = row.slot(Notes).map(|slot| Cell::of(slot, Notes, row.at(slot.at)));
    unpacked.sets.first_mut().into_iter().for_each(|set| set.extend(note.clone()));
    Ok(unpacked)
}

/// The cells of one exercise.
struct Block<'a, 'r> {
    row: &'a LogRow<'r>,
    filled: &'a [&'a Slot],
    was_tried: &'a dyn Fn(u8) -> bool,
}

impl<'r> Block<'_, 'r> {
    fn add_to(&self, unpacked: &mut Unpacked<'r>, is_numbered: bool) -> Result<(), Fault> {
        let count = self.count()?;
        if !is_numbered {
            let sets = self.zipped(self.spreads(0, count)?, count)?;
            unpacked.not_done += usize::from(sets.is_empty());
            unpacked.sets.extend(sets);
            return Ok(());
        }
        let shared = self.spreads(0, None)?;
        let mut numbers: Vec<u8> =
            self.filled.iter().map(|it| it.nth).filter(|&it| it > 0).collect();
        numbers.sort_unstable();
        numbers.dedup();
        unpacked.not_done += usize::from(numbers.is_empty());
        for nth in numbers {
            let mut spreads = self.spreads(nth, None)?;
            for (slot, each) in &shared {
                let own = each.get(usize::from(nth) - 1).filter(|_| each.len() > 1);
                let own = own.or(each.first().filter(|_| each.len() == 1));
                spreads.push((
                    *slot,
                    vec![own.ok_or_else(|| self.too_few(slot, each, nth.into()))?.clone()],
                ));
            }
            for set in self.zipped(spreads, None)? {
                let counts = |it: &&Cell<'_>| matches!(it.slot.column, Reps | Seconds | Distance);
                let is_something = |it: &Cell<'_>| !measure::is_nothing(&it.text);
                let was_failed = (self.was_tried)(nth) && set.iter().any(is_something);
                match set.iter().filter(counts).any(|it| is_something(it) || was_failed) {
                    true => unpacked.sets.push(set),
                    false => unpacked.not_done += 1,
                }
            }
        }
        Ok(())
    }

    /// What the `Sets` column says, unless that is more than a number.
    fn count(&self) -> Result<Option<usize>, Fault> {
        let is_count = |it: &&&Slot| it.column == Sets && !packed::is_packed(self.row.at(it.at));
        let Some(slot) = self.filled.iter().find(is_count) else { return Ok(None) };
        self.row.read_cell((slot, self.row.at(slot.at)), |text| {
            let term = Term::read(text).filter(|it| it.column.is_none_or(|it| it == Sets));
            sets_in(term.as_ref().map_or(text, |it| &it.text))
        })
    }

    /// The cells of set `nth`. The reps go first, since a list of them says how many sets there were.
    fn spreads(&self, nth: u8, mut sets: Option<usize>) -> Result<Vec<Spread<'r>>, Fault> {
        let mut spreads = Vec::new();
        for column in [Packed, Sets, Reps, Weight, Amount, Seconds, Distance, Rpe] {
            for slot in self.filled.iter().filter(|it| it.column == column && it.nth == nth) {
                let text = self.row.at(slot.at);
                if column == Sets && !packed::is_packed(text) {
                    continue;
                }
                let each = self.spread(slot, text, sets);
                let each = each.map_err(|fault| self.row.fault_at(fault, slot.at))?;
                sets = sets.or(Some(each.len()).filter(|&it| it > 1));
                spreads.push((**slot, each));
            }
        }
        Ok(spreads)
    }

    fn spread(
        &self,
        slot: &Slot,
        text: &'r str,
        sets: Option<usize>,
    ) -> Result<Vec<Set<'r>>, Fault> {
        let column = slot.column;
        if term::is_plain_number(text) && !matches!(column, Packed | Amount) {
            return Ok(vec![vec![Cell::of(slot, column, text)]]);
        }
        if column == Packed || matches!(column, Sets | Reps | Weight) && packed::is_packed(text) {
            return self.packed(slot, text);
        }
        let has_decimal_commas = self.row.sheet.layout.habits.has_decimal_commas;
        let items = lists::items(text, Hints { column, sets, has_decimal_commas });
        let items = items.map_err(|why| refusal(Code::InvalidNumber, text, why))?;
        SETS.check(items.len())?;
        items.into_iter().map(|item| Ok(vec![self.item(slot, item)?])).collect()
    }

    /// One amount, under the column that its unit shows. What isn't understood stays as it is,
    /// for the reader of a plain cell to refuse.
    fn item(&self, slot: &Slot, text: &'r str) -> Result<Cell<'r>, Fault> {
        if slot.column == Amount {
            let amount = text.parse::<f64>().map_or(text.to_owned(), |it| it.to_string());
            let text = format!("{amount} {}", self.row.text(Units));
            let term = Term::read(&text).filter(|it| it.column != Some(Sets));
            let why = "is not a weight, a distance, a time or a number of reps";
            return Ok(Cell::of_term(
                slot,
                Weight,
                term.ok_or_else(|| refusal(Code::UnknownUnit, &text, why))?,
            ));
        }
        let may_be_other = matches!(slot.column, Reps | Weight);
        let term = Term::read(text).filter(|term| match term.column {
            Some(column) => column == slot.column || may_be_other && column != Sets,
            None => true,
        });
        // Under the reps, `20 kg` is a slip and not a set with no reps.
        let term = term.filter(|it| slot.column != Reps || it.column != Some(Weight));
        Ok(term.map_or(Cell::of(slot, slot.column, text), |term| {
            Cell::of_term(slot, slot.column, term)
        }))
    }

    fn packed(&self, slot: &Slot, text: &str) -> Result<Vec<Set<'r>>, Fault> {
        let refuse = |doubt| match doubt {
            Doubt::Garbled => refusal(Code::InvalidValue, text, GARBLED),
            Doubt::WhichIsWhich => {
                let at = slot.at + 1;
                let why = format!(
                    "doesn't show which number is which; say so with --column sets_x_reps=#{at}, \
                     weight_x_reps=#{at}, reps_x_weight=#{at}, reps=#{at} or weight=#{at} (column in the API)"
                );
                refusal(Code::UnreadColumn, text, &why)
            }
        };
        // Beside the reps, `2x20` is a pair of dumbbells as often as it is two sets.
        if slot.column == Weight && self.filled.iter().any(|it| it.column == Reps) {
            return Err(refusal(Code::InvalidNumber, text, "is not one weight"));
        }
        let mut sets: Vec<Set<'r>> = Vec::new();
        if cell::number(text) == Ok(0.0) {
            return Ok(vec![vec![Cell::of(slot, Reps, "0")]]);
        }
        let mut chains = self.chains(slot, text).ok_or_else(|| refuse(Doubt::Garbled))?;
        let shared = shared_weight(&mut chains);
        for mut chain in chains {
            let is_alone = chain.len() == 1 && chain[0].column.is_none();
            // In `100x5,5,4` the weight goes on.
            let last =
                sets.last().and_then(|set| set.first()).filter(|it| it.slot.column == Weight);
            let carried = last.filter(|_| is_alone).cloned();
            let is_reps =
                |number| carried.is_some() || shared.is_some() || self.is_of_reps(slot, number);
            if is_alone && chain[0].bare().is_some_and(is_reps) {
                chain[0].column = Some(Reps);
            } else if is_alone {
                return Err(refuse(if sets.is_empty() {
                    Doubt::WhichIsWhich
                } else {
                    Doubt::Garbled
                }));
            }
            chain.extend(shared.clone());
            let layout = self.row.sheet.layout;
            if packed::may_count_sets(&chain)
                && layout.habits.doubts_order(slot, self.row.row, layout)
            {
                return Err(refuse(Doubt::WhichIsWhich));
            }
            packed::label(&mut chain, slot.order).map_err(refuse)?;
            let count = chain.iter().find(|it| it.column == Some(Sets)).map(|it| sets_in(&it.text));
            let cells = chain.into_iter().filter(|it| it.column != Some(Sets));
            let set: Set<'r> =
                carried.into_iter().chain(cells.map(|it| Cell::of_term(slot, Reps, it))).collect();
            sets.extend(vec![set; count.transpose()?.unwrap_or(1)]);
            SETS.check(sets.len())?;
        }
        Ok(sets)
    }

    fn chains(&self, slot: &Slot, text: &str) -> Option<Vec<packed::Chain>> {
        let habits = &self.row.sheet.layout.habits;
        let is_weighed = |it: &&Slot| it.column == Weight && it.at != slot.at;
        let is_habit = habits.ends_sets_in_weight && slot.order == Some(packed::SETS_FIRST);
        let heavy = (slot.column != Reps && !self.filled.iter().any(is_weighed))
            .then_some(if is_habit { 0.0 } else { packed::MANY_REPS });
        let mut chains = packed::chains(text, heavy)?;
        if let Some(weight) = self.filled.iter().copied().find(is_weighed) {
            packed::mark_efforts(&mut chains, self.row.at(weight.at));
        }
        // `100,5,5` is `100x5,5`, once somebody has said that the weight comes first.
        let is_told = slot.is_chosen && slot.order == Some(packed::WEIGHT_FIRST);
        if is_told
            && habits.has_lists_of_numbers
            && chains.len() > 1
            && chains.iter().all(|it| it.len() == 1)
        {
            let reps = chains.remove(1);
            chains[0].extend(reps);
        }
        Some(chains)
    }

    /// Whether a lone `number` in this column can only be reps.
    fn is_of_reps(&self, slot: &Slot, number: f64) -> bool {
        let has = |column| self.row.sheet.layout.has(column);
        slot.column == Reps
            || slot.nth > 0
                && !has(Reps)
                && (has(Weight) || slot.order.is_some() && number <= packed::MANY_REPS)
    }

    /// One set for each item of the longest list, or as many as `count` says.
    fn zipped(
        &self,
        spreads: Vec<Spread<'r>>,
        count: Option<usize>,
    ) -> Result<Vec<Set<'r>>, Fault> {
        if count == Some(0) || spreads.iter().any(|(_, each)| each.is_empty()) {
            return Ok(Vec::new());
        }
        let longest = spreads.iter().map(|(_, each)| each.len()).max();
        let count = count.or(longest).unwrap_or(1);
        let mut sets = vec![Set::new(); count];
        for (slot, each) in spreads {
            if each.len() != 1 && each.len() != count {
                return Err(self.too_few(&slot, &each, count));
            }
            sets.iter_mut()
                .zip(each.iter().cycle())
                .for_each(|(set, own)| set.extend_from_slice(own));
        }
        Ok(sets)
    }

    fn too_few(&self, slot: &Slot, each: &[Set<'r>], count: usize) -> Fault {
        let why =
            format!("gives {}, and the rest of the row {count}", text::counted(each.len(), "set"));
        self.row.fault_at(refusal(Code::InvalidValue, self.row.at(slot.at), &why), slot.at)
    }
}

const GARBLED: &str = "can't be read as sets; write them as 3x5, 3x5 @ 60 kg or 60 kg x 5";

/// Takes the weight off the end of `10, 10, 8 @ 50`, where it is true of every set.
fn shared_weight(chains: &mut [packed::Chain]) -> Option<Term> {
    let (last, others) = chains.split_last_mut()?;
    let are_reps =
        !others.is_empty() && others.iter().all(|it| it.len() == 1 && it[0].column.is_none());
    let is_pair = last.len() == 2;
    last.pop_if(|it| are_reps && is_pair && it.column == Some(Weight))
}

fn sets_in(text: &str) -> Result<usize, Fault> {
    let count = cell::number(text).ok().filter(|it| it.fract() == 0.0 && *it >= 0.0);
    let count = count
        .ok_or_else(|| refusal(Code::InvalidNumber, text, "is not a number of sets"))?
        as usize;
    SETS.check(count).map(|()| count)
}

fn refusal(code: Code, text: &str, why: &str) -> Fault {
    Fault::new(code, format!("{} {why}", text::quoted(text)))
}
