//! The constraints of a linear program. Every coefficient on the left is 1, so a constraint is
//! stored as a list of variables, its *members*.

pub type Variable = u32;

/// What a row says of the sum of its members.
#[derive(Debug, Clone, Copy)]
pub enum Constraint {
    /// `sum ≤ n`.
    AtMost(f32),
    /// `sum ≤ n × indicator`, where the indicator is another variable.
    AtMostTimes(f32, Variable),
    /// A soft covering constraint: the objective gains `bonus × min(sum, 1)`.
    Cover(f32),
}

#[derive(Debug, Clone, Copy)]
pub struct Row {
    pub constraint: Constraint,
    /// The caller's number for a row whose price it will read back.
    pub label: Option<u32>,
}

#[derive(Debug, Clone, Default)]
pub struct Constraints {
    pub rows: SparseRows<Row>,
    /// Variable upper bounds, grouped by indicator: `member ≤ indicator` for each member. In
    /// facility location, these say that only an open facility serves anyone.
    pub upper_bounds: SparseRows<Variable>,
    /// How many Newton steps price a group of upper bounds. Too few leave its level oscillating.
    pub filling_steps: usize,
}

/// Lists of variables, each under a header, stored end to end as in a compressed sparse matrix.
#[derive(Debug, Clone)]
pub struct SparseRows<Header> {
    /// Each with its number of members.
    headers: Vec<(Header, u32)>,
    members: Vec<Variable>,
}

impl<Header> Default for SparseRows<Header> {
    fn default() -> Self {
        Self { headers: Vec::new(), members: Vec::new() }
    }
}

impl<Header: Copy> SparseRows<Header> {
    pub fn push(&mut self, header: Header, members: &[Variable]) {
        self.members.extend(members);
        self.headers.push((header, members.len() as u32));
    }

    /// The headers and members together.
    pub fn size(&self) -> usize {
        self.headers.len() + self.members.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Header, &[Variable])> {
        let mut rest = &self.members[..];
        self.headers.iter().map(move |&(header, count)| {
            let members;
            (members, rest) = rest.split_at(count as usize);
            (header, members)
        })
    }
}
