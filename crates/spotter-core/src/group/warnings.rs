//! What a coach should know about a class and its plan.

use std::cell::OnceCell;

use super::merit::needs_time;
use super::rules::Breach;
use super::warmup::Drill;
use super::{Class, Draft, Ledger, Origin, Pick, dosage};
use crate::catalog::{Function, Ix, Pattern};
use crate::code::Code;
use crate::limit::Exclusion;
use crate::select::{Profile, closest_safe};
use crate::text::{counted, list};
use crate::vocab::Set;
use crate::warning::Warning;

/// To find the closest safe exercise reads the whole catalogue. A class reads at most this many
/// exercises for that, so a client with very many requests is offered one for the first only.
const MOST_READ_FOR_OFFERS: usize = 5_000_000;

/// What is known before planning: the room, dropped requests, and labels not believed.
pub(super) fn of_class(class: &Class) -> Vec<Warning> {
    let mut warnings = class.notes.clone();
    for (client, member) in class.members.iter().enumerate() {
        let requests = member.profile.requests.iter().filter_map(|&ix| request(class, client, ix));
        let all = requests.chain(distrusted_labels(class, client));
        warnings.extend(all.map(|warning| warning.about(&member.profile.id)));
    }
    warnings
}

/// What one client's picks leave wanting. `sets` is their total, where sets are dealt.
///
/// `cut` is from [`cut_blocks`].
pub(super) fn of_workout(
    ledger: &Ledger<'_>,
    class: &Class,
    draft: &Draft,
    client: usize,
    picks: &[Pick],
    sets: Option<u32>,
    cut: &[bool],
) -> Vec<Warning> {
    let member = &class.members[client];
    let name = &member.profile.name;
    let mut warnings = Vec::new();
    let causes = vec![OnceCell::new(); cut.len()];
    let cause =
        |block: usize| causes[block].get_or_init(|| why_unfilled(ledger, class, client, block));
    for (block, shape) in class.template.blocks.iter().enumerate() {
        let filled = ledger.filled(client, block);
        if filled < shape.max_exercises && !draft.done[block] && !cut[block] {
            let has = if filled == 0 {
                "nothing".into()
            } else {
                format!("only {filled} of {}", shape.max_exercises)
            };
            warnings.push(Warning::new(
                Code::BlockUnfilled,
                format!("{name} has {has} in {}: {}.", shape.name, cause(block)),
            ));
        }
    }
    for pick in picks.iter().filter(|&&pick| is_stand_in(class, pick) && !draft.done[pick.block]) {
        let message = format!(
            "{name} has {} in {}, as the nearest safe work: {}.",
            class.catalog[pick.exercise].name,
            class.template.blocks[pick.block].name,
            cause(pick.block)
        );
        warnings.push(Warning::new(Code::StandIn, message));
    }
    let allowed = member.profile.requests.iter().filter(|&&ix| member.scores.get(ix).is_some());
    for &ix in allowed.filter(|&&ix| picks.iter().all(|pick| pick.exercise != ix)) {
        let asked = format!("{name} asked for {}", class.catalog[ix].name);
        let message = match room_for(ledger, class, draft, picks, ix) {
            Some(Pick { block, exercise, .. }) => format!(
                "{asked}, which isn't in the plan. It would fit in {}, in place of {}: refit the plan, or swap it in.",
                class.template.blocks[block].name, class.catalog[exercise].name
            ),
            None => format!("{asked}, but {}.{}", why_unmet(class, ix), offer(class, client, ix)),
        };
        warnings.push(Warning::new(Code::RequestUnmet, message));
    }
    for pick in picks
        .iter()
        .filter(|pick| member.profile.filter().only_as_prescribed(&class.catalog, pick.exercise))
    {
        let exercise = &class.catalog[pick.exercise].name;
        let message = format!(
            "{name} may do {exercise} only as their handout says, with its modifications and dose."
        );
        warnings.push(Warning::new(Code::AsPrescribed, message));
    }
    warnings.extend(missing_work(class, client, picks));
    let is_held_back =
        picks.iter().any(|it| dosage::is_held_back(&member.profile, &class.catalog[it.exercise]));
    let wanted = *dosage::total_sets(&member.profile).start();
    if let Some(sets) = sets.filter(|&sets| sets < wanted && !is_held_back && !cut.contains(&true))
    {
        let message = format!("{name} has {sets} sets, under the {wanted} that suit them today.");
        warnings.push(Warning::new(Code::LowVolume, message));
    }
    warnings.into_iter().map(|warning| warning.about(&member.profile.id)).collect()
}

/// Whether `pick` fills a block that had too little of its own kind for the client.
pub(super) fn is_stand_in(class: &Class, Pick { block, client, exercise, origin }: Pick) -> bool {
    let member = &class.members[client];
    member.lacks[block]
        && !class.suits(block, exercise)
        && (origin == Origin::Planner || !class.takes(block, exercise))
        && !member.profile.requested(exercise)
        && !member.training.is_due(exercise)
}

/// Why `pick` stands in for the exercise that the coach has `written`.
pub(super) fn why_instead(class: &Class, pick: Pick, written: Ix) -> String {
    let (catalog, profile) = (&class.catalog, &class.members[pick.client].profile);
    let kinds = |is_short: &dyn Fn(u16) -> bool| -> Vec<String> {
        let short = catalog.needs(written).iter().filter(|&&kind| is_short(kind));
        short.map(|&kind| catalog.kinds()[usize::from(kind)].label()).collect()
    };
    let (absent, scarce) =
        (kinds(&|it| class.stock(it) == 0), kinds(&|it| class.stock(it) < class.members.len()));
    let cause = match profile.exclusion(catalog, written) {
        Some(exclusion) => exclusion.to_string(),
        None if pick.origin == Origin::Pinned => "was swapped by the coach".into(),
        None if !absent.is_empty() => {
            format!("needs {}, and the room has none", list(absent, "and"))
        }
        None if !scarce.is_empty() => {
            format!("needs {}, which others are using", list(scarce, "and"))
        }
        None => "gives way to their other work".into(),
    };
    format!("{} {cause}.", catalog[written].name)
}

/// What to tell a client for the whole class.
pub(super) fn advice(class: &Class, profile: &Profile) -> Vec<String> {
    let pace = "Go at your own pace, not the clock's. Take your time between stations, and skip one rather than rush.";
    let pace = (class.template.circuit.is_some() && needs_time(profile)).then(|| pace.to_owned());
    profile.filter().cues().iter().cloned().chain(pace).collect()
}

/// By block: whether a time limit has left it with fewer places, so that the planner's picks fill
/// it for no client.
pub(super) fn cut_blocks(class: &Class, draft: &Draft) -> Vec<bool> {
    if class.minutes.is_none() || class.template.circuit.is_some() {
        return vec![false; draft.done.len()];
    }
    // By block and client: their picks, and whether all are the planner's.
    let mut tallies = vec![vec![(0, true); class.members.len()]; draft.done.len()];
    for pick in &draft.picks {
        let (count, are_planned) = &mut tallies[pick.block][pick.client];
        *count += 1;
        *are_planned &= pick.origin == Origin::Planner;
    }
    let is_cut = |block: usize| {
        let (most, clients) = (class.template.blocks[block].max_exercises, &tallies[block]);
        !draft.done[block]
            && clients.iter().any(|&(count, _)| count < most)
            && !clients.iter().any(|&(count, are_planned)| count >= most && are_planned)
    };
    (0..draft.done.len()).map(is_cut).collect()
}

pub(super) fn of_places_cut(class: &Class, cut: &[bool]) -> Option<Warning> {
    let cut = (0..cut.len()).filter(|&block| cut[block]);
    let names: Vec<&String> = cut.map(|block| &class.template.blocks[block].name).collect();
    let minutes = class.minutes.filter(|_| !names.is_empty())?;
    let message =
        format!("To fit {minutes} minutes, there are fewer exercises in {}.", list(names, "and"));
    Some(Warning::new(Code::CutForTime, message))
}

/// Says so where a client has no push, pull or leg work, and their limits bar most of it.
fn missing_work(class: &Class, client: usize, picks: &[Pick]) -> Option<Warning> {
    let (profile, catalog) = (&class.members[client].profile, &class.catalog);
    if !profile.filter().reads_labels() {
        return None;
    }
    let is_missing = |(patterns, _): &(Set<Pattern>, &str)| {
        let is_of = |ix: Ix| catalog[ix].movement_pattern.is_some_and(|it| patterns.contains(it));
        let is_usual = |&ix: &Ix| {
            is_of(ix)
                && profile.above_level(catalog, ix).is_none()
                && (0..class.template.blocks.len()).any(|block| class.suits(block, ix))
        };
        !picks.iter().any(|pick| is_of(pick.exercise)) && {
            let usual = catalog.iter().map(|(ix, _)| ix).filter(is_usual);
            let (barred, open): (Vec<Ix>, Vec<Ix>) =
                usual.partition(|&ix| profile.restriction(catalog, ix).is_some());
            barred.len() > open.len()
        }
    };
    let missing = Pattern::main_groups().into_iter().filter(is_missing).map(|(_, what)| what);
    let missing = Some(list(missing, "or")).filter(|missing| !missing.is_empty())?;
    let message =
        format!("{} has no {missing} work, as their limits bar most of it.", profile.name);
    Some(Warning::new(Code::MissingWork, message))
}

/// What is wanting in the `drills` for `part`, a warm-up or a cool-down.
pub(super) fn of_drills(class: &Class, part: Function, drills: &[Drill]) -> Vec<Warning> {
    let Some(last) = drills.last() else {
        let message = format!("The catalogue has no safe {part} exercise that needs no equipment.");
        return vec![Warning::new(Code::BlockUnfilled, message)];
    };
    let is_tagged = |ix: Ix| class.catalog[ix].function_tags.contains(part);
    let stand_in = class.catalog.by_id(last.exercise.as_str()).filter(|&ix| !is_tagged(ix));
    let untagged = stand_in.map(|_| {
        let message = format!(
            "The catalogue has no exercise tagged {part} that needs no equipment, so its lightest ones stand in."
        );
        Warning::new(Code::WarmupUntagged, message)
    });
    let profiles = class.members.iter().map(|member| &member.profile);
    let idle = profiles.filter(|each| drills.iter().all(|drill| !drill.clients.contains(&each.id)));
    let idle = idle.map(|profile| {
        let message = format!(
            "{} has no {part} drill: none that needs no equipment suits their level and limits.",
            profile.name
        );
        Warning::new(Code::BlockUnfilled, message).about(&profile.id)
    });
    untagged.into_iter().chain(idle).collect()
}

fn request(class: &Class, client: usize, ix: Ix) -> Option<Warning> {
    let (profile, catalog) = (&class.members[client].profile, &class.catalog);
    let asked = |why| format!("{} asked for {}, which {why}", profile.name, catalog[ix].name);
    let Some(exclusion) = profile.exclusion(catalog, ix) else {
        let level = profile.above_level(catalog, ix)?;
        return Some(Warning::new(
            Code::AboveLevel,
            format!("{}. Watch their form.", asked(level)),
        ));
    };
    let code = match exclusion {
        Exclusion::Avoided => Code::RequestAvoided,
        Exclusion::Hidden => Code::RequestUnmet,
        _ => Code::RequestUnsafe,
    };
    Some(Warning::new(
        code,
        format!("{}, so it is left out.{}", asked(exclusion), offer(class, client, ix)),
    ))
}

fn offer(class: &Class, client: usize, wanted: Ix) -> String {
    let profile = &class.members[client].profile;
    let most = MOST_READ_FOR_OFFERS / (class.members.len() * class.catalog.len());
    if !profile.requests.iter().take(most.max(1)).any(|&ix| ix == wanted) {
        return String::new();
    }
    match closest_safe(profile, &class.catalog, wanted, |ix| class.has_equipment_for(ix)).first() {
        Some(&closest) => format!(" The closest safe exercise is {}.", class.catalog[closest].name),
        None => " Nothing like it is safe and at hand.".into(),
    }
}

fn distrusted_labels(class: &Class, client: usize) -> Vec<Warning> {
    const NAMED: usize = 3;
    let (profile, catalog) = (&class.members[client].profile, &class.catalog);
    if !profile.filter().reads_labels() {
        return Vec::new();
    }
    let (mut unknown, mut doubtful) = (Vec::new(), Vec::new());
    for (ix, exercise) in catalog.iter().filter(|(_, each)| each.is_labelled() && !each.hidden) {
        match profile.restriction(catalog, ix) {
            Some(Exclusion::UnknownJoints | Exclusion::UnknownDemands) => {
                unknown.push(&exercise.name)
            }
            Some(Exclusion::DoubtfulJoint(_) | Exclusion::DoubtfulDemand(_)) => {
                doubtful.push(&exercise.name)
            }
            _ => {}
        }
    }
    let kinds =
        [(Code::UnknownLabel, "missing", unknown), (Code::DoubtfulLabel, "doubtful", doubtful)];
    let warn = |(code, kind, names): (Code, &str, Vec<&String>)| {
        let (count, some) =
            (counted(names.len(), "exercise"), list(names.iter().take(NAMED), "and"));
        let such_as = if names.len() > NAMED { "such as " } else { "" };
        let name = &profile.name;
        Warning::new(
            code,
            format!(
                "Left out for {name}: {count} with {kind} safety labels ({such_as}{some}). See `spotter catalog check`."
            ),
        )
    };
    kinds.into_iter().filter(|(.., names)| !names.is_empty()).map(warn).collect()
}

/// One of a client's `picks` that nobody chose or asked for, and whose place `wanted` could take.
fn room_for(
    ledger: &Ledger<'_>,
    class: &Class,
    draft: &Draft,
    picks: &[Pick],
    wanted: Ix,
) -> Option<Pick> {
    let is_free = |pick: &Pick| {
        pick.origin != Origin::Pinned
            && !draft.done[pick.block]
            && !class.members[pick.client].profile.requested(pick.exercise)
    };
    picks.iter().copied().filter(is_free).find(|&pick| ledger.allows_swap(pick, wanted))
}

fn why_unmet(class: &Class, ix: Ix) -> String {
    let needs = class.catalog.needs(ix).iter().copied();
    let label = |kind: u16| class.catalog.kinds()[usize::from(kind)].label();
    let absent: Vec<_> =
        needs.clone().filter(|&kind| class.capacity(kind) == 0).map(label).collect();
    let scarce: Vec<_> =
        needs.filter(|&kind| class.capacity(kind) < class.members.len()).map(label).collect();
    if !absent.is_empty() {
        format!("the room has no {}", list(absent, "or"))
    } else if !scarce.is_empty() {
        format!("no block has both a free place and a free {}", list(scarce, "and"))
    } else {
        "their blocks are full".into()
    }
}

/// Follows the block's exercises through each rule, and names the one that took the last.
fn why_unfilled(ledger: &Ledger<'_>, class: &Class, client: usize, block: usize) -> String {
    let (profile, catalog) = (&class.members[client].profile, &class.catalog);
    let mut left: Vec<Ix> =
        catalog.iter().map(|(ix, _)| ix).filter(|&ix| class.suits(block, ix)).collect();
    if left.is_empty() {
        return "the catalogue has no exercise that the block takes".into();
    }
    let mut restrictions = Vec::new();
    left.retain(|&ix| {
        let restriction = profile.restriction(catalog, ix);
        restrictions.extend(restriction.filter(|it| !restrictions.contains(it)));
        restriction.is_none()
    });
    let mut limits: Vec<String> = restrictions.into_iter().flat_map(limit_words).collect();
    limits.sort();
    limits.dedup();
    let safe_for =
        if limits.is_empty() { String::new() } else { format!(" ({})", limits.join(", ")) };
    if left.is_empty() {
        return format!("every exercise that the block takes breaks their limits{safe_for}");
    }
    left.retain(|&ix| profile.exclusion(catalog, ix).is_none());
    if left.is_empty() {
        return format!("every exercise within their limits{safe_for} is above their level");
    }
    let mut lacks_equipment = false;
    for exercise in left {
        match ledger.breach(Pick { block, client, exercise, origin: Origin::Planner }) {
            None => return "nothing was chosen".into(),
            Some(Breach::NoneFree(_) | Breach::AtOtherStations(_)) => lacks_equipment = true,
            Some(_) => {}
        }
    }
    if lacks_equipment {
        format!(
            "what else suits their level and limits{safe_for} needs equipment that is missing or in use"
        )
    } else {
        format!("all that suits their level and limits{safe_for} is already in their workout")
    }
}

fn limit_words(exclusion: Exclusion) -> Vec<String> {
    use crate::vocab::Vocabulary;
    match exclusion {
        Exclusion::Joint(joints)
        | Exclusion::HeavyJoint(joints)
        | Exclusion::DoubtfulJoint(joints) => joints.iter().map(Vocabulary::label).collect(),
        Exclusion::Demand(demands) | Exclusion::DoubtfulDemand(demands) => {
            demands.iter().map(Vocabulary::label).collect()
        }
        Exclusion::Avoided => vec!["avoid list".into()],
        Exclusion::Precaution => vec!["precautions".into()],
        _ => vec!["missing labels".into()],
    }
}
