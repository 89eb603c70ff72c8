//! Whether a column headed `Set` or `Sets` numbers the sets or counts them. People use each
//! heading for both.

use std::collections::HashMap;

use crate::history::format::Column;

/// The numbers of one exercise on one day.
#[derive(Clone, Copy)]
struct Run {
    rows: u32,
    least: u32,
    most: u32,
}

#[derive(Default)]
pub struct Counting(HashMap<(String, String), Run>);

impl Counting {
    pub fn see(&mut self, day: &str, exercise: &str, number: u32) {
        let first = Run { rows: 0, least: number, most: number };
        let run = self.0.entry((day.to_owned(), exercise.to_owned())).or_insert(first);
        *run = Run { rows: run.rows + 1, least: run.least.min(number), most: run.most.max(number) };
    }

    /// `Sets` or `SetOrder`, or None if the rows and the heading leave it in doubt.
    pub fn column(&self, headed: Column) -> Option<Column> {
        let count = |is_it: fn(&Run) -> bool| self.0.values().filter(|run| is_it(run)).count();
        // An exercise that is done twice in a day is numbered from 1 twice.
        let numbered = count(|it| it.least <= 1 && it.most > it.least && it.most <= it.rows);
        let has_three =
            count(|it| it.least <= 1 && it.most - it.least >= 2 && it.most <= it.rows) > 0;
        // Three rows that each say 3 are three sets, or nine.
        let echoed = count(|it| it.rows > 1 && it.least == it.rows && it.most == it.rows);
        let counted = count(|it| it.least > 1) - echoed;
        match headed {
            _ if count(|it| it.most > 1) + numbered == 0 => Some(headed),
            Column::SetOrder if counted * 4 <= numbered || counted == 0 => Some(Column::SetOrder),
            Column::Sets if has_three && (counted + echoed) * 9 <= numbered => {
                Some(Column::SetOrder)
            }
            Column::Sets if numbered + echoed == 0 || counted >= 2 * (numbered + echoed) => {
                Some(Column::Sets)
            }
            _ => None,
        }
    }
}
