//! What each client could do in each block, before anything is chosen.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::objective::can_share;
use super::template::Strategy;
use super::{Class, Member, Size, taste, warnings};
use crate::catalog::Ix;
use crate::code::Code;
use crate::fault::Fault;
use crate::ids::{ExerciseId, UserId};
use crate::points::Points;
use crate::select::ScoreBreakdown;
use crate::warning::Warning;

const SHARED_PERCENT: usize = 40;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Blueprint {
    pub template: String,
    pub clients: Vec<ClientPool>,
    pub blocks: Vec<BlockPool>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ClientPool {
    pub user_id: UserId,
    pub name: String,
    /// Best first.
    pub scored: Vec<Scored>,
    pub excluded: Vec<Excluded>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Scored {
    pub id: ExerciseId,
    pub name: String,
    pub score: Points,
    pub score_breakdown: ScoreBreakdown,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Excluded {
    pub id: ExerciseId,
    pub name: String,
    pub rule: Code,
    pub detail: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct BlockPool {
    pub id: String,
    pub name: String,
    pub slots: Slots,
    /// By how many clients share each, then by their mean score.
    pub shared_candidates: Vec<SharedCandidate>,
    pub individual_candidates: BTreeMap<UserId, Candidates>,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
pub struct Slots {
    pub total: usize,
    pub target_shared: usize,
    pub actual_shared: usize,
    pub individual_per_client: usize,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SharedCandidate {
    pub id: ExerciseId,
    pub name: String,
    pub group_score: f64,
    pub clients: Vec<UserId>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Candidates {
    /// The top of `all_filtered_exercises`.
    pub exercises: Vec<Candidate>,
    pub all_filtered_exercises: Vec<Candidate>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Candidate {
    pub id: ExerciseId,
    pub name: String,
    pub score: Points,
    /// The room lacks its equipment.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unavailable: bool,
}

impl Blueprint {
    pub fn of(class: &Class) -> Result<Self, Fault> {
        Size::of(class).check_for_blueprint()?;
        let mut taken = vec![Vec::new(); class.members.len()];
        let blocks = 0..class.template.blocks.len();
        Ok(Self {
            template: class.template.id.clone(),
            clients: class.members.iter().map(|member| client_pool(class, member)).collect(),
            blocks: blocks.map(|block| block_pool(class, block, &mut taken)).collect(),
            warnings: warnings::of_class(class),
        })
    }
}

/// A client's offers in a block, best first. Equal scores go as a coach would order them.
pub fn ranked(class: &Class, client: usize, block: usize) -> Vec<(Ix, Points)> {
    let profile = &class.members[client].profile;
    let mut offers: Vec<_> = class.offers(client, block).collect();
    offers.sort_by_cached_key(|&(ix, score)| {
        let exercise = &class.catalog[ix];
        Reverse((
            score,
            class.has_equipment_for(ix),
            exercise.staple,
            taste::liking(profile, exercise),
        ))
    });
    offers
}

fn client_pool(class: &Class, Member { profile, scores, .. }: &Member) -> ClientPool {
    let (mut scored, mut excluded) = (Vec::new(), Vec::new());
    for (ix, exercise) in class.catalog.iter() {
        let (id, name) = (exercise.id.clone(), exercise.name.clone());
        if let Some(score_breakdown) = scores.breakdown(profile, &class.catalog, ix) {
            scored.push(Scored { id, name, score: score_breakdown.total, score_breakdown });
        } else if let Some(exclusion) = profile.exclusion(&class.catalog, ix) {
            excluded.push(Excluded {
                id,
                name,
                rule: exclusion.rule(),
                detail: exclusion.detail(),
            });
        }
    }
    scored.sort_by_key(|each| Reverse(each.score));
    ClientPool { user_id: profile.id.clone(), name: profile.name.clone(), scored, excluded }
}

/// `taken` holds what earlier deterministic blocks took from each client.
fn block_pool(class: &Class, block: usize, taken: &mut [Vec<Ix>]) -> BlockPool {
    let shape = &class.template.blocks[block];
    let shown = shape.candidates_shown();
    let mut sharers: BTreeMap<Ix, Vec<(usize, Points)>> = BTreeMap::new();
    let mut individual_candidates = BTreeMap::new();
    for (client, member) in class.members.iter().enumerate() {
        let mut offers = ranked(class, client, block);
        offers.retain(|(ix, _)| !taken[client].contains(ix));
        for &(ix, score) in offers.iter().filter(|&&(_, score)| can_share(score)) {
            sharers.entry(ix).or_default().push((client, score));
        }
        if shape.selection_strategy == Some(Strategy::Deterministic) {
            taken[client].extend(offers.iter().take(shape.max_exercises).map(|&(ix, _)| ix));
        }
        let all: Vec<Candidate> =
            offers.iter().map(|&(ix, score)| candidate(class, ix, score)).collect();
        let candidates = Candidates {
            exercises: all.iter().take(shown).cloned().collect(),
            all_filtered_exercises: all,
        };
        individual_candidates.insert(member.profile.id.clone(), candidates);
    }
    let shared_candidates = shared(class, sharers);
    let target_shared = shape.max_exercises * SHARED_PERCENT / 100;
    let actual_shared = target_shared.min(shared_candidates.len());
    let total = shape.max_exercises;
    BlockPool {
        id: shape.id.clone(),
        name: shape.name.clone(),
        slots: Slots {
            total,
            target_shared,
            actual_shared,
            individual_per_client: total - actual_shared,
        },
        shared_candidates,
        individual_candidates,
    }
}

fn candidate(class: &Class, ix: Ix, score: Points) -> Candidate {
    let exercise = &class.catalog[ix];
    Candidate {
        id: exercise.id.clone(),
        name: exercise.name.clone(),
        score,
        unavailable: !class.has_equipment_for(ix),
    }
}

fn shared(class: &Class, sharers: BTreeMap<Ix, Vec<(usize, Points)>>) -> Vec<SharedCandidate> {
    let total = |scores: &[(usize, Points)]| scores.iter().map(|&(_, score)| score).sum::<Points>();
    let mut groups: Vec<_> = sharers.into_iter().filter(|(_, scores)| scores.len() >= 2).collect();
    groups.sort_by_cached_key(|(_, scores)| Reverse((scores.len(), total(scores))));
    let describe = |(ix, scores): (Ix, Vec<(usize, Points)>)| SharedCandidate {
        id: class.catalog[ix].id.clone(),
        name: class.catalog[ix].name.clone(),
        group_score: total(&scores).as_f64() / scores.len() as f64,
        clients: scores
            .iter()
            .map(|&(client, _)| class.members[client].profile.id.clone())
            .collect(),
    };
    groups.into_iter().map(describe).collect()
}
