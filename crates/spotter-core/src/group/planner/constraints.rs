//! The constraints of a linear programme, laid out flat.

pub type Variable = u32;

/// A constraint on the sum of some variables.
#[derive(Debug, Clone, Copy)]
pub enum Rule {
    AtMost(f32),
    /// At most this many times another variable.
    AtMostTimes(f32, Variable),
    /// Earns this bonus as the sum goes from 0 to 1.
    Reward(f32),
}

#[derive(Debug, Clone, Copy)]
pub struct Row {
    pub rule: Rule,
    pub label: Option<u32>,
}

#[derive(Debug, Clone, Default)]
pub struct Constraints {
    pub rows: Runs<Row>,
    /// In a star, no member is over the head. Each member pays its own price for that.
    pub stars: Runs<Variable>,
}

/// Owners, each with a run of variables.
#[derive(Debug, Clone)]
pub struct Runs<Owner> {
    owners: Vec<(Owner, u32)>,
    members: Vec<Variable>,
}

impl<Owner> Default for Runs<Owner> {
    fn default() -> Self {
        Self { owners: Vec::new(), members: Vec::new() }
    }
}

impl<Owner: Copy> Runs<Owner> {
    pub fn push(&mut self, owner: Owner, members: &[Variable]) {
        self.members.extend(members);
        self.owners.push((owner, members.len() as u32));
    }

    pub fn iter(&self) -> impl Iterator<Item = (Owner, &[Variable])> {
        let mut rest = &self.members[..];
        self.owners.iter().map(move |&(owner, count)| {
            let members;
            (members, rest) = rest.split_at(count as usize);
            (owner, members)
        })
    }
}
