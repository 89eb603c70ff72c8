//! Most rows repeat the workout and exercise of the row above, which need not be read again.

/// What was last read from some cells.
pub struct LastRead<T, const CELLS: usize>(Option<([String; CELLS], T)>);

impl<T: Copy, const CELLS: usize> LastRead<T, CELLS> {
    pub const NOTHING: Self = Self(None);

    /// The same again, if `cells` are the same.
    pub fn get(&self, cells: [&str; CELLS]) -> Option<T> {
        self.0.as_ref().filter(|(last, _)| *last == cells).map(|&(_, value)| value)
    }

    pub fn keep(&mut self, cells: [&str; CELLS], value: T) -> T {
        self.0 = Some((cells.map(str::to_owned), value));
        value
    }
}
