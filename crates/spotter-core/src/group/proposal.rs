//! A plan from outside: a file, a database or a coach's edit. Nothing in it is believed yet.

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Class, Draft, Origin, Pick, Plan, Violation, verify};
use crate::caps::{self, Cap};
use crate::code::Code;
use crate::fault::Fault;

const ASSIGNMENTS: Cap =
    Cap::new(caps::CLIENTS.most * caps::BLOCK_EXERCISES.most, "assignments in a block");

/// The choices in a plan's JSON. Its other fields follow from these and are worked out afresh.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Proposal {
    pub blocks: Vec<ProposedBlock>,
    #[serde(default)]
    pub warmup: Vec<ProposedDrill>,
    #[serde(default)]
    pub cooldown: Vec<ProposedDrill>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ProposedBlock {
    pub id: String,
    #[serde(default)]
    pub done: bool,
    pub assignments: Vec<ProposedPick>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ProposedPick {
    pub client: String,
    pub exercise: String,
    #[serde(default)]
    pub pinned: bool,
    #[serde(default)]
    pub start_station: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ProposedDrill {
    pub exercise: String,
    pub clients: Vec<String>,
}

impl Proposal {
    pub fn check_size(&self) -> Result<(), Fault> {
        caps::BLOCKS.check(self.blocks.len()).map_err(|fault| fault.at("blocks"))?;
        let rows = self.blocks.iter().flat_map(|block| &block.assignments);
        let in_drills = self.warmup.iter().chain(&self.cooldown).flat_map(|drill| &drill.clients);
        let clients: FxHashSet<&String> = rows.map(|row| &row.client).chain(in_drills).collect();
        caps::CLIENTS.check(clients.len()).map_err(|fault| fault.at("blocks"))?;
        let drills =
            self.warmup.iter().chain(&self.cooldown).map(|drill| drill.clients.len()).sum();
        let sizes = self.blocks.iter().map(|block| block.assignments.len()).chain([drills]);
        ASSIGNMENTS.check(sizes.max().unwrap_or_default()).map_err(|fault| fault.at("blocks"))
    }

    /// The plan, or every rule that the proposal breaks.
    pub fn verify(&self, class: &Class) -> Result<Plan, Vec<Violation>> {
        let (draft, mut violations) = self.draft(class);
        violations.extend(self.unsafe_drills(class));
        match verify(class, &draft) {
            Ok(plan) if violations.is_empty() => Ok(plan),
            result => Err(violations.into_iter().chain(result.err().unwrap_or_default()).collect()),
        }
    }

    /// The picks that name a known client, block and exercise, and a violation for each other one.
    pub fn draft(&self, class: &Class) -> (Draft, Vec<Violation>) {
        let mut draft = Draft { warmup: !self.warmup.is_empty(), ..Draft::empty(class) };
        let (mut strangers, mut clients) = (Vec::new(), FxHashMap::default());
        for proposed in &self.blocks {
            let block = class.template.block(&proposed.id);
            if let Ok(block) = block {
                draft.done[block] |= proposed.done;
            }
            for row in &proposed.assignments {
                let client =
                    clients.entry(&row.client).or_insert_with(|| class.client(&row.client));
                match block.clone().and_then(|block| row.settle(class, block, client.clone()?)) {
                    Ok(pick) => {
                        draft.picks.push(pick);
                        if let (Some(_), Some(station)) =
                            (class.template.circuit, row.start_station)
                        {
                            draft.starts[pick.client] =
                                (station % draft.done.len() + draft.done.len() - 1)
                                    % draft.done.len();
                        }
                    }
                    Err(fault) => {
                        strangers.push(violation(&fault, &proposed.id, &row.client, &row.exercise))
                    }
                }
            }
        }
        (draft, strangers)
    }

    fn unsafe_drills(&self, class: &Class) -> Vec<Violation> {
        let mut violations = Vec::new();
        for (part, drills) in [("warmup", &self.warmup), ("cooldown", &self.cooldown)] {
            for (drill, client) in drills.iter().flat_map(|d| d.clients.iter().map(move |c| (d, c)))
            {
                let fault = check_drill(class, client, &drill.exercise).err();
                violations
                    .extend(fault.map(|fault| violation(&fault, part, client, &drill.exercise)));
            }
        }
        violations
    }
}

impl From<&Plan> for Proposal {
    fn from(plan: &Plan) -> Self {
        let json = serde_json::to_value(plan).expect("a plan is plain data");
        serde_json::from_value(json).expect("a plan's JSON is a proposal")
    }
}

impl ProposedPick {
    fn settle(&self, class: &Class, block: usize, client: usize) -> Result<Pick, Fault> {
        let origin = if self.pinned { Origin::Pinned } else { Origin::Planner };
        Ok(Pick { block, client, exercise: exercise(class, &self.exercise)?, origin })
    }
}

/// A plan names exercises exactly: a guess here would verify something that it doesn't say.
fn exercise(class: &Class, id: &str) -> Result<crate::catalog::Ix, Fault> {
    class.catalog.exactly(id).ok_or_else(|| Fault::unknown(Code::UnknownExercise, id, []))
}

fn check_drill(class: &Class, client: &str, drill: &str) -> Result<(), Fault> {
    let (profile, ix) = (&class.members[class.client(client)?].profile, exercise(class, drill)?);
    profile.exclusion(&class.catalog, ix).map_or(Ok(()), |exclusion| {
        Err(Fault::new(exclusion.rule(), format!("{} {exclusion}", class.catalog[ix].name)))
    })
}

fn violation(fault: &Fault, block: &str, client: &str, exercise: &str) -> Violation {
    Violation {
        rule: fault.code,
        client: client.to_owned(),
        block: block.to_owned(),
        exercise: exercise.to_owned(),
        message: format!("{client}, {block}: {fault}"),
    }
}
