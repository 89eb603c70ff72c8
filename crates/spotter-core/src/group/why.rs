//! Why an exercise was or wasn't chosen for a client.

use schemars::JsonSchema;
use serde::Serialize;

use super::merit::Judge;
use super::{Assignment, Class, Draft, Ledger, Objective, Origin, Pick, PickReason, Plan, Terms};
use crate::catalog::{Ix, Muscle, Pattern};
use crate::code::Code;
use crate::ids::{ExerciseId, UserId};
use crate::points::Points;
use crate::select::{Intensity, ScoreBreakdown, closest_safe};
use crate::text;
use crate::vocab::{Set, Vocabulary};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Why {
    pub client: UserId,
    pub exercise: ExerciseId,
    pub name: String,
    pub chosen: bool,
    /// The block that it is in, if it was chosen.
    pub block: Option<String>,
    /// The rule that kept it out, or `outscored`.
    pub rule: Option<Code>,
    /// Missing if the client's filter rules it out.
    pub score_breakdown: Option<ScoreBreakdown>,
    /// The verdict, then the details, a sentence each.
    pub explanation: Vec<String>,
}

/// What spoke for a pick. It names nobody else, so it can be kept with the client's own rows.
#[derive(Debug, Clone, PartialEq)]
pub struct Grounds {
    pub score: Points,
    /// Missing if the client's filter rules the exercise out.
    pub breakdown: Option<ScoreBreakdown>,
    pub reasons: Vec<PickReason>,
    /// Those of the client's target muscles that it works.
    pub targets: Set<Muscle>,
    pub intensity: Intensity,
    pub pattern: Option<Pattern>,
}

impl Grounds {
    /// `row` gives `ix` to `client`.
    pub(crate) fn of(class: &Class, client: usize, ix: Ix, row: &Assignment) -> Self {
        let (member, exercise) = (&class.members[client], &class.catalog[ix]);
        Self {
            score: row.score,
            breakdown: member.scores.breakdown(&member.profile, &class.catalog, ix),
            reasons: row.reasons.clone(),
            targets: exercise.muscles() & member.profile.targets,
            intensity: member.profile.intensity,
            pattern: exercise.movement_pattern,
        }
    }

    /// The verdict and then a sentence for each reason. `others` do the exercise with the client.
    pub(crate) fn explain(
        &self,
        [client, exercise, block]: [&str; 3],
        others: &[&str],
    ) -> Vec<String> {
        let pattern = self.pattern.map(Vocabulary::label).unwrap_or_default();
        let sentence = |reason: &PickReason| {
            Some(match reason {
                PickReason::Requested => "They asked for it.".into(),
                PickReason::Pinned => "The coach chose it.".into(),
                PickReason::Model => "A model proposed it, and it passed the rules.".into(),
                PickReason::Target => {
                    format!("It works the {} that they want to.", self.targets.label())
                }
                PickReason::Favorite => "It is one of their favourites.".into(),
                PickReason::Intensity => format!("It suits a {} intensity.", self.intensity),
                PickReason::Shared if others.is_empty() => return None,
                PickReason::Shared => {
                    format!("They do its movement with {}.", text::list(others, "and"))
                }
                PickReason::Balance => format!("It gives their workout {pattern} work."),
                PickReason::Favoured => "It is work that their limits call for.".into(),
                PickReason::Written => "The coach wrote it.".into(),
                PickReason::StandIn => {
                    "It is the nearest to what the block asks for that they can do here.".into()
                }
                PickReason::Due => "Their programme has it today.".into(),
                PickReason::Held => format!("It is their main {pattern} lift for these weeks."),
                PickReason::Familiar => "They have done it lately, so it can go up.".into(),
                PickReason::Staple => "It is a staple lift.".into(),
                PickReason::FitsBlock => "It fits the block, their level and their limits.".into(),
            })
        };
        let verdict = format!("{client} does {exercise} in {block}.");
        std::iter::once(verdict).chain(self.reasons.iter().filter_map(sentence)).collect()
    }
}

/// `plan` is what `draft` verified to.
pub fn why(class: &Class, draft: &Draft, plan: &Plan, client: usize, ix: Ix) -> Why {
    let (member, exercise) = (&class.members[client], &class.catalog[ix]);
    let pick = draft.picks.iter().find(|pick| (pick.client, pick.exercise) == (client, ix));
    let (rule, explanation) = match pick {
        Some(&pick) => (None, why_chosen(class, plan, pick)),
        None => {
            let (rule, explanation) = why_not(class, draft, client, ix);
            (Some(rule), explanation)
        }
    };
    Why {
        client: member.profile.id.clone(),
        exercise: exercise.id.clone(),
        name: exercise.name.clone(),
        chosen: pick.is_some(),
        block: pick.map(|pick| class.template.blocks[pick.block].id.clone()),
        rule,
        score_breakdown: member.scores.breakdown(&member.profile, &class.catalog, ix),
        explanation,
    }
}

fn why_chosen(class: &Class, plan: &Plan, pick: Pick) -> Vec<String> {
    let (profile, exercise) = (&class.members[pick.client].profile, &class.catalog[pick.exercise]);
    let block = &plan.blocks[pick.block];
    let is_it = |row: &&Assignment| row.client == profile.id && row.exercise == exercise.id;
    let explain = |row: &Assignment| {
        let others = plan.clients.iter().filter(|other| row.shared_with.contains(&other.user_id));
        let others: Vec<&str> = others.map(|other| other.name.as_str()).collect();
        let grounds = Grounds::of(class, pick.client, pick.exercise, row);
        let mut lines = grounds.explain([&profile.name, &exercise.name, &block.name], &others);
        lines.extend(row.particulars.reason.iter().chain(&row.load_reason).cloned());
        lines.push(format!(
            "The planner looks for the plan with the most points, and gives this {}.",
            Judge::new(class, pick.client).pick(pick.block, pick.exercise).in_words()
        ));
        lines
    };
    block.assignments.iter().find(is_it).map(explain).unwrap_or_default()
}

fn why_not(class: &Class, draft: &Draft, client: usize, ix: Ix) -> (Code, Vec<String>) {
    let (profile, catalog) = (&class.members[client].profile, &class.catalog);
    let verdict =
        |cause: &str| format!("{} doesn't do {}: {cause}.", profile.name, catalog[ix].name);
    if let Some(exclusion) = profile.exclusion(catalog, ix) {
        let closest = closest_safe(profile, catalog, ix, |other| class.has_equipment_for(other));
        let offer = closest
            .first()
            .map(|&other| format!("The closest safe exercise is {}.", catalog[other].name));
        return (
            exclusion.rule(),
            [verdict(&format!("it {exclusion}"))].into_iter().chain(offer).collect(),
        );
    }
    let open = (0..draft.done.len()).filter(|&block| {
        !draft.done[block]
            && (profile.requested(ix)
                || class.suits(block, ix)
                || class.is_offered(client, block, ix))
    });
    let trials: Vec<_> = open
        .filter_map(|block| {
            trial(class, draft, Pick { block, client, exercise: ix, origin: Origin::Planner })
        })
        .collect();
    let (rule, cause) = if trials.is_empty() {
        (Code::BlockFilter, "no block of this template takes it")
    } else if trials.iter().any(|(rule, _)| rule.is_none()) {
        (Code::Outscored, "it is safe for them, but other choices did at least as well")
    } else if trials.iter().any(|(rule, _)| *rule == Some(Code::Equipment)) {
        (Code::Equipment, "its equipment isn't free")
    } else {
        (Code::Repeat, "they already do a variant of it")
    };
    (rule, [verdict(cause)].into_iter().chain(trials.into_iter().map(|(_, line)| line)).collect())
}

/// The best way to put `pick` in its block: the rule that stops it, if any, and a sentence.
fn trial(class: &Class, draft: &Draft, pick: Pick) -> Option<(Option<Code>, String)> {
    let block = &class.template.blocks[pick.block];
    // Other clients' other blocks bear on neither the rules nor the difference, but in a circuit.
    let bears = |it: &Pick| {
        it.client == pick.client || it.block == pick.block || class.template.circuit.is_some()
    };
    let picks = draft.picks.iter().copied().filter(bears).collect();
    let draft = &Draft {
        picks,
        doses: Vec::new(),
        done: draft.done.clone(),
        starts: draft.starts.clone(),
        ..*draft
    };
    let own =
        draft.picks.iter().copied().filter(|p| (p.client, p.block) == (pick.client, pick.block));
    let mut ways: Vec<Option<Pick>> = own.map(Some).collect();
    if ways.len() < block.max_exercises {
        ways = vec![None];
    }
    let outcome = |out: Option<Pick>| {
        Ledger::without(class, draft, out).check(pick).map(|()| {
            let picks =
                draft.picks.iter().copied().filter(|&p| Some(p) != out).chain([pick]).collect();
            let other = Draft { picks, ..draft.clone() };
            (Objective::of(class, &other), out, other)
        })
    };
    let now = Objective::of(class, draft);
    Some(
        match ways
            .into_iter()
            .map(outcome)
            .max_by_key(|outcome| outcome.as_ref().ok().map(|o| o.0))?
        {
            Err(violation) => (Some(violation.rule), format!("{}.", violation.message)),
            Ok((objective, out, other)) => {
                let terms = Terms::of_draft(class, &other);
                let out = out.map_or("a free place", |out| &class.catalog[out.exercise].name);
                let effect = match now.value - objective.value {
                    _ if objective.requests < now.requests => "would drop a request".into(),
                    Points::ZERO => "would do just as well".into(),
                    loss if loss > Points::ZERO => format!("would cost the plan {loss} points"),
                    loss => format!("would add {} points", -loss),
                };
                let terms = Some(terms.less(Terms::of_draft(class, draft)).in_words())
                    .filter(|it| !it.is_empty());
                let terms = terms.map(|terms| format!(" ({terms})")).unwrap_or_default();
                (None, format!("In {}, in place of {out}, it {effect}{terms}.", block.name))
            }
        },
    )
}
