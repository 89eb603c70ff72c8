//! Holding a model's picks for a class to the rules, and listing each one that is overruled.

use spotter_core::catalog::Ix;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::group::planner::{self, MOST_STEPS, Options};
use spotter_core::group::{Class, Draft, Ledger, Origin, Pick};
use spotter_core::text::counted;
use spotter_llm::group::{Named, Question};

use super::{ModelReport, Repair};

/// A client's or a block's position, or the model's word if that names none.
type Place = Result<usize, String>;

pub struct Referee<'a> {
    pub class: &'a Class,
    /// The planner's own plan. The model's may not leave anybody with less.
    pub planned: &'a Draft,
    pub report: ModelReport,
}

impl Referee<'_> {
    /// The fixed picks, and each of the model's that keeps the hard rules.
    pub fn admit(&mut self, question: &Question<'_>, named: &[Named]) -> Draft {
        let mut legal = question.fixed.clone();
        let mut ledger = Ledger::without(self.class, &question.fixed, None);
        for named in named {
            match self.judge(&mut ledger, named) {
                Ok(pick) => legal.picks.push(pick),
                Err(fault) => self.overrule(named, fault),
            }
        }
        self.report.proposed = named.len();
        for menu in question.menus.iter().filter(|_| !named.is_empty()) {
            let is_here = |it: &&Named| it.client == Ok(menu.client) && it.block == Ok(menu.block);
            let given = named.iter().filter(is_here).count();
            if given < menu.count {
                let cause = format!("{} of {}", counted(given, "pick"), menu.count);
                self.repair(
                    &Ok(menu.client),
                    &Ok(menu.block),
                    None,
                    Fault::new(Code::TooFew, cause),
                );
            }
        }
        legal
    }

    fn judge(&self, ledger: &mut Ledger<'_>, named: &Named) -> Result<Pick, Fault> {
        let unknown = |code: Code| move |word: String| Fault::unknown(code, &word, []);
        let pick = Pick {
            client: named.client.clone().map_err(unknown(Code::UnknownClient))?,
            block: named.block.clone().map_err(unknown(Code::UnknownBlock))?,
            exercise: named.exercise.clone().map_err(unknown(Code::UnknownExercise))?,
            origin: Origin::Model,
        };
        let Class { template, catalog, .. } = self.class;
        let name = &catalog[pick.exercise].name;
        if !template.model_blocks.contains(&template.blocks[pick.block].id) {
            return Err(Fault::new(Code::FixedBlock, "this block is the planner's"));
        }
        ledger.check(pick).map_err(|violation| Fault::from(*violation))?;
        if !self.class.offers(pick.client, pick.block).any(|(ix, _)| ix == pick.exercise) {
            return Err(Fault::new(
                Code::NotOffered,
                format!("{name} is no working set for this room"),
            ));
        }
        ledger.admit(pick).map_err(|violation| Fault::from(*violation))?;
        Ok(pick)
    }

    /// A whole plan around `legal`, less any pick that would leave a gap in it.
    /// None if no pick of the model's is left, or if finding out takes half a plan's steps.
    pub fn complete(&mut self, mut legal: Draft, options: Options) -> Option<Draft> {
        let meter = self.class.meter.up_to(self.class.meter.steps() + MOST_STEPS / 2);
        while legal.picks.iter().any(|pick| pick.origin == Origin::Model) && !meter.has_stopped() {
            let draft = planner::complete_within(self.class, &legal, options, MOST_STEPS / 4).draft;
            if draft.picks.len() >= self.planned.picks.len() {
                self.report.kept =
                    legal.picks.iter().filter(|it| it.origin == Origin::Model).count();
                return Some(draft);
            }
            let before = legal.picks.len();
            for gap in gaps(self.planned, &draft) {
                if let Some(at) =
                    legal.picks.iter().rposition(|&pick| self.is_in_the_way(pick, gap))
                {
                    self.take_back(legal.picks.remove(at));
                }
            }
            // With nothing plainly to blame, the last pick goes, so that this always ends.
            if legal.picks.len() == before {
                self.take_back(legal.picks.pop()?);
            }
        }
        None
    }

    /// Whether the model's `pick` may be what keeps the planner's `wanted` out.
    fn is_in_the_way(&self, pick: Pick, wanted: Pick) -> bool {
        let catalog = &self.class.catalog;
        let slot = |pick: Pick| self.planned.time_slot(pick.client, pick.block);
        let is_rival = if pick.client == wanted.client {
            catalog.family(pick.exercise) == catalog.family(wanted.exercise)
        } else {
            let is_wanted = |kind| catalog.needs(wanted.exercise).contains(kind);
            slot(pick) == slot(wanted) && catalog.needs(pick.exercise).iter().any(is_wanted)
        };
        let was_planned = self.planned.picks.iter().any(|planned| planned.same_as(pick));
        pick.origin == Origin::Model && is_rival && !was_planned
    }

    fn take_back(&mut self, Pick { client, block, exercise, .. }: Pick) {
        let name = &self.class.catalog[exercise].name;
        let cause = format!("{name} would leave somebody an exercise short");
        let named = Named { client: Ok(client), block: Ok(block), exercise: Ok(exercise) };
        self.overrule(&named, Fault::new(Code::LeavesGap, cause));
    }

    fn overrule(&mut self, named: &Named, fault: Fault) {
        let id = |ix: Ix| self.class.catalog[ix].id.to_string();
        let proposed = named.exercise.clone().map_or_else(|word| word, id);
        self.repair(&named.client, &named.block, Some(proposed), fault);
    }

    fn repair(&mut self, client: &Place, block: &Place, proposed: Option<String>, fault: Fault) {
        let profile = |at: usize| &self.class.members[at].profile;
        let block_at = |at: usize| &self.class.template.blocks[at];
        let shown = |place: &Place, name: &dyn Fn(usize) -> String| {
            place.as_ref().map_or_else(String::clone, |&at| name(at))
        };
        let who = shown(client, &|at| profile(at).name.clone());
        let place = format!("{who}, {}: ", shown(block, &|at| block_at(at).name.clone()));
        self.report.repairs.push(Repair {
            client: Some(shown(client, &|at| profile(at).id.to_string())),
            block: shown(block, &|at| block_at(at).id.clone()),
            proposed,
            // A violation's message names its place already.
            message: format!("{place}{}", fault.message.trim_start_matches(&place)),
            rule: fault.code,
        });
    }
}

/// The planner's picks that `draft` lacks, wherever it gives a client fewer in a block.
fn gaps(planned: &Draft, draft: &Draft) -> Vec<Pick> {
    let count = |draft: &Draft, at: &Pick| {
        draft.picks.iter().filter(|it| (it.client, it.block) == (at.client, at.block)).count()
    };
    let is_lost = |pick: &&Pick| {
        count(draft, pick) < count(planned, pick)
            && !draft.picks.iter().any(|it| it.same_as(**pick))
    };
    planned.picks.iter().filter(is_lost).copied().collect()
}
