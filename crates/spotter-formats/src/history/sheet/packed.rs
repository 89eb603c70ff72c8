//! Whole sets in one cell: `3x5`, `5x5x60lb`, `3 x 5 @ 185 lbs`, `100x5, 105x3`.

use spotter_core::text;

use super::term::{Term, after_body_weight};
use crate::history::format::Column::{self, Distance, Reps, Rpe, Seconds, Sets, Weight};
use crate::history::measure;
use crate::table::cell;

/// What the first, second and third numbers are.
pub type Order = [Column; 3];

pub const SETS_FIRST: Order = [Sets, Reps, Weight];
pub const WEIGHT_FIRST: Order = [Weight, Reps, Sets];
pub const REPS_FIRST: Order = [Reps, Weight, Sets];

const SIGNS: [char; 4] = ['x', '×', '*', '@'];
/// A number past this is more likely a weight than a count of reps.
pub const MANY_REPS: f64 = 50.0;
/// The same for a count of sets.
const MANY_SETS: f64 = 12.0;

/// Up to this, a number that comes first is a count of sets and no light dumbbell.
const FEW_SETS: f64 = 6.0;

/// The order of a heading that names these two or three.
pub fn order_starting(named: &[Column]) -> Option<Order> {
    let rest = SETS_FIRST.iter().filter(|it| !named.contains(it));
    let all: Vec<Column> = named.iter().chain(rest).copied().collect();
    all.try_into().ok().filter(|_| named.len() > 1)
}

/// Why a cell can't be read.
pub enum Doubt {
    Garbled,
    /// It could be, if somebody said which of its numbers is which.
    WhichIsWhich,
}

/// Amounts joined by `x` or `@`: one set, or several that are alike.
pub type Chain = Vec<Term>;

pub fn is_packed(cell: &str) -> bool {
    let cell = cell.to_lowercase().replace(" of ", "x");
    let mut signs = cell.match_indices(SIGNS).filter(|&(at, _)| at > 0);
    signs.any(|(at, sign)| starts_term(cell[at + sign.len()..].trim_start()))
}

fn starts_term(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    unsigned.starts_with(|letter: char| letter.is_ascii_digit())
        || after_body_weight(text).is_some()
}

/// Whether it has a weight with no unit or `@` beside its sets, as `3x5 100` has.
pub fn has_loose_weight(cell: &str) -> bool {
    let count = |heavy| chains(cell, heavy).map(|it| it.len());
    cell.contains(' ') && count(Some(MANY_REPS)) != count(None)
}

/// None if any part of it isn't understood.
///
/// A number that only a space parts from `3x5` is their weight if it is over `heavy`.
pub fn chains(cell: &str, heavy: Option<f64>) -> Option<Vec<Chain>> {
    let cell = text::narrowed(cell).to_lowercase().replace(" of ", "x").replace(" at ", "@");
    let mut rest = cell.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
    let (mut chains, mut joint): (Vec<Chain>, _) = (Vec::new(), ';');
    while !rest.is_empty() {
        let (written, next_joint, after) = next_term(rest, joint);
        let mut term = Term::read(written)?;
        let has_weight = |chain: &Chain| chain.iter().any(|it| it.column == Some(Weight));
        let is_load = |term: &Term| heavy.is_some_and(|heavy| is_heavy(term, heavy));
        match (chains.last_mut(), joint) {
            (Some(chain), '@') => {
                let is_effort = term.bare().is_some_and(|it| it <= 10.0)
                    && (has_weight(chain) || chain.len() > 2 || is_heavy_first(chain));
                term.column = term.column.or(Some(if is_effort { Rpe } else { Weight }));
                chain.push(term);
            }
            (Some(chain), 'x') => chain.push(term),
            // `3x5 60kg`, and `60kg 3x5`.
            (Some(chain), ' ')
                if term.column == Some(Weight) && next_joint != 'x' && !has_weight(chain) =>
            {
                chain.push(term);
            }
            (Some(chain), ' ') if chain.len() == 1 && has_weight(chain) => chain.push(term),
            // `3x5 100`, and `100 3x5`.
            (Some(chain), ' ')
                if are_sets(chain) && is_load(&term) && !SIGNS.contains(&next_joint) =>
            {
                chain.push(Term { column: Some(Weight), ..term });
            }
            (Some(chain), ' ')
                if chain.len() == 1
                    && next_joint == 'x'
                    && heavy.is_some()
                    && is_heavy(&chain[0], MANY_REPS) =>
            {
                chain[0].column = Some(Weight);
                chain.push(term);
            }
            // `5km 25:00`.
            (Some(chain), ' ')
                if chain.len() == 1
                    && chain[0].column == Some(Distance)
                    && term.column == Some(Seconds) =>
            {
                chain.push(term);
            }
            _ => chains.push(vec![term]),
        }
        (rest, joint) = (after, next_joint);
    }
    Some(chains)
}

/// Beside a `weight` in a cell of its own, the 8 of `3x5 @ 8` is how hard they were.
pub fn mark_efforts(chains: &mut [Chain], weight: &str) {
    if !weight.starts_with(char::is_numeric) || measure::is_nothing(weight) {
        return;
    }
    let stated = cell::number(measure::split_unit(weight).0).ok();
    for term in chains.iter_mut().filter_map(|chain| chain.last_mut()) {
        let is_effort = |it: f64| (1.0..=10.0).contains(&it) && Some(it) != stated;
        if term.column == Some(Weight)
            && !term.text.starts_with('+')
            && cell::number(&term.text).is_ok_and(is_effort)
        {
            term.column = Some(Rpe);
        }
    }
}

/// The first amount, what joins it to the next (`x`, `@`, a space or `;`), and the text from there.
fn next_term(text: &str, joint_before: char) -> (&str, char, &str) {
    let start = after_body_weight(text).map_or(text, |it| it.trim_start_matches([' ', '+', '-']));
    let start = if start.starts_with(['+', '-']) { &start[1..] } else { start };
    let is_digit = |letter: char| letter.is_ascii_digit() || letter == '.' || letter == ':';
    let mut words = start.trim_start_matches(is_digit);
    if has_decimal_comma(words, joint_before) {
        words = words[1..].trim_start_matches(is_digit);
    }
    let next = words.char_indices().map(|(at, _)| at).find(|&at| starts_term(&words[at..]));
    let (words, rest) = words.split_at(next.unwrap_or(words.len()));
    let is_joint = |letter: char| SIGNS.contains(&letter) || " ,;/|\r\n、".contains(letter);
    let joints = &words[words.trim_end_matches(is_joint).len()..];
    let joint = match joints.trim_matches(' ') {
        "" if !joints.is_empty() => ' ',
        "@" => '@',
        "x" | "×" | "*" => 'x',
        // A sign with nothing before it, as in `8-12` and `1+1`, is no part of a set.
        "" if !rest.is_empty() => return (text, ';', ""),
        _ => ';',
    };
    (&text[..text.len() - rest.len() - joints.len()], joint, rest)
}

/// Whether the comma that starts `after_digits` is inside a weight, and not between two sets.
fn has_decimal_comma(after_digits: &str, joint_before: char) -> bool {
    let Some(fraction) = after_digits.strip_prefix(',') else { return false };
    let after = fraction.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_usual =
        ["5", "25", "75", "50", "00"].contains(&&fraction[..fraction.len() - after.len()]);
    let has_unit = after.trim_start().starts_with(['k', 'l']);
    let goes_on = after.trim_start_matches(|it: char| "kglbs ".contains(it)).starts_with(SIGNS);
    is_usual
        && match joint_before {
            'x' => has_unit && !goes_on,
            '@' => !goes_on,
            _ => has_unit || goes_on,
        }
}

fn is_heavy(term: &Term, many: f64) -> bool {
    term.bare().is_some_and(|it| it > many || it.fract() != 0.0)
}

/// Whether it is two bare numbers that could be sets and reps.
fn are_sets(chain: &Chain) -> bool {
    let is_count = |term: &Term, many| term.bare().is_some() && !is_heavy(term, many);
    matches!(&chain[..], [sets, reps] if is_count(sets, MANY_SETS) && is_count(reps, MANY_REPS))
}

/// Whether it is two plain numbers, one of which is few enough to be the sets.
pub fn may_count_sets(chain: &Chain) -> bool {
    let is_count = |it: &Term| it.bare().is_some() && !it.text.starts_with(['0', '+', '-']);
    chain.len() == 2 && chain.iter().all(is_count) && chain.iter().any(|it| !is_heavy(it, FEW_SETS))
}

fn is_heavy_first(chain: &Chain) -> bool {
    chain.len() > 1 && is_heavy(&chain[0], MANY_SETS)
}

/// Gives each amount of `chain` its column. `order` is that of the cell's column, if it is known.
pub fn label(chain: &mut Chain, order: Option<Order>) -> Result<(), Doubt> {
    let has = |chain: &Chain, column| chain.iter().any(|it| it.column == Some(column));
    let is_counted = [Reps, Seconds, Distance].into_iter().any(|it| has(chain, it));
    let bare = chain.iter().filter(|it| it.column.is_none()).count();
    let ends_in_weight =
        chain.iter().rfind(|it| it.column != Some(Rpe)).is_some_and(|it| it.column == Some(Weight));
    let order = match order {
        _ if bare == 0 => SETS_FIRST,
        _ if bare == 1
            && !is_counted
            && [Weight, Sets, Rpe].into_iter().any(|it| has(chain, it)) =>
        {
            REPS_FIRST
        }
        Some(order) if !has(chain, Weight) || order[0] == Sets || !ends_in_weight => order,
        _ if ends_in_weight || is_counted && !is_heavy_first(chain) => SETS_FIRST,
        _ => return Err(Doubt::WhichIsWhich),
    };
    let is_open = |&it: &Column| !(has(chain, it) || it == Reps && is_counted);
    let mut open = order.into_iter().filter(is_open).collect::<Vec<_>>().into_iter();
    for term in chain.iter_mut().filter(|it| it.column.is_none()) {
        term.column = Some(open.next().ok_or(Doubt::Garbled)?);
    }
    let is_twice = |at: usize| chain[..at].iter().any(|it| it.column == chain[at].column);
    let lacks_count = chain.len() > 1 && !is_counted && !has(chain, Reps);
    if (0..chain.len()).any(is_twice) || lacks_count { Err(Doubt::Garbled) } else { Ok(()) }
}

/// Which way round a sheet writes its `100x5`, judged by where the big numbers stand.
#[derive(Default)]
pub struct Leaning {
    seen: usize,
    heavy_first: usize,
    heavy_second: usize,
    triples: usize,
    /// Of two numbers and no weight: with few enough first to be sets, and the rest.
    few_first: usize,
    many_first: usize,
    /// Those of the rest whose first is too many for sets, and more than their second.
    falling: usize,
}

impl Leaning {
    pub fn see(&mut self, cell: &str) {
        for chain in chains(cell, Some(MANY_REPS)).unwrap_or_default() {
            let bare: Vec<&Term> = chain.iter().filter(|it| it.column.is_none()).collect();
            if bare.len() > 1 {
                self.seen += 1;
                self.heavy_first +=
                    usize::from(is_heavy(bare[0], MANY_SETS) || chain[0].column == Some(Weight));
                self.heavy_second += usize::from(is_heavy(bare[1], MANY_REPS));
                self.triples += usize::from(chain.len() > 2);
                if chain.len() == 2 {
                    let is_few = !is_heavy(bare[0], FEW_SETS);
                    self.few_first += usize::from(is_few);
                    self.many_first += usize::from(!is_few);
                    self.falling += usize::from(
                        is_heavy(bare[0], MANY_SETS) && bare[0].bare() > bare[1].bare(),
                    );
                }
            }
        }
    }

    /// That of one exercise's column in the whole `sheet`. People write `100x5` for a lift and
    /// `3x8` for pull-ups side by side, so one column's habit is no proof of another's.
    /// Under a heading that `has_unit` of weight, `5x12` may well have a weight in it.
    pub fn order_among(&self, sheet: &Self, has_unit: bool) -> Option<Order> {
        let is_weight_first = self.falling > 0 && self.falling == self.seen;
        let may_be_light =
            self.many_first > 0 || self.few_first > 0 && (has_unit || sheet.many_first > 0);
        let sets_first = self.order(false).filter(|&it| it == SETS_FIRST && !may_be_light);
        is_weight_first.then_some(WEIGHT_FIRST).or(sets_first)
    }

    /// `is_of_one_set` if each cell is under a heading such as `Set 1`.
    pub fn order(&self, is_of_one_set: bool) -> Option<Order> {
        let (is_most, is_rare) = (|it| it * 2 > self.seen, |it| it * 10 <= self.seen);
        if self.triples > 0 {
            return (self.heavy_first == 0).then_some(SETS_FIRST);
        }
        if is_most(self.heavy_second) && is_rare(self.heavy_first.saturating_sub(self.heavy_second))
        {
            // `3x60` may be three planks, so only a set's own column settles it.
            return is_of_one_set.then_some(REPS_FIRST);
        }
        if is_most(self.heavy_first) && self.heavy_second == 0 {
            return Some(WEIGHT_FIRST);
        }
        (self.seen > 0 && self.heavy_first == 0 && !is_of_one_set).then_some(SETS_FIRST)
    }
}
