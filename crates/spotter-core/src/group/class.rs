//! A request with every client filtered and scored: the facts that any plan is held to.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::menu::Menu;
use super::{Meter, Request, Room, Size, Template, Training, Usage, Weights, size};
use crate::athlete::Athlete;
use crate::catalog::{Catalog, Ix, Trust};
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::ids::UserId;
use crate::limit::Days;
use crate::points::Points;
use crate::select::{Client, Profile, Scores};
use crate::warning::Warning;
use crate::{caps, text};

#[derive(Debug, Clone)]
pub struct Class {
    pub catalog: Arc<Catalog>,
    pub template: Template,
    /// In the request's order. A [`Pick`](super::Pick) names one by position.
    pub members: Vec<Member>,
    /// By position in the catalogue's kinds; none if the request sets no limit.
    stock: Option<Vec<u32>>,
    /// By the same: how many people may take turns on one item.
    turns: Vec<u32>,
    /// The most that the class may take.
    pub minutes: Option<u32>,
    /// The template's, as far as they count with this catalogue.
    pub(super) weights: Weights,
    /// How many blocks open the class with its main lifts.
    pub(super) main_blocks: usize,
    /// By block.
    pub(super) menus: Vec<Menu>,
    /// Written exercises that have a written variant. The coach means both.
    written_variants: FxHashSet<Ix>,
    /// What a coach should know about the room and the roster. Every plan repeats these.
    pub notes: Vec<Warning>,
    /// Counts the planner's work on this class, and can stop it.
    pub meter: Meter,
}

#[derive(Debug, Clone)]
pub struct Member {
    pub profile: Profile,
    pub scores: Scores,
    /// Whether a stored record was applied. None where the business keeps no records.
    pub on_record: Option<bool>,
    /// What they have done and are to do on other days. Empty until a caller gives it.
    pub training: Training,
    /// By block: whether they may have stand-ins there.
    pub(super) lacks: Vec<bool>,
}

/// A finished step of making a [`Class`], for a caller that has a clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Filtered,
    Scored,
}

impl Class {
    pub fn new(request: &Request, catalog: Arc<Catalog>) -> Result<Self, Faults> {
        Self::in_stages(request, &[], request.days(), catalog, |_| {})
    }

    /// `records` has the stored athlete, if any, for each client in turn.
    pub fn in_stages(
        request: &Request,
        records: &[Option<&Athlete>],
        days: Days,
        catalog: Arc<Catalog>,
        reached: impl FnMut(Stage),
    ) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let settled = |template: Template| template.settled(&catalog).map_err(|f| f.at("template"));
        let template = faults.keep(request.template().and_then(settled));
        let usage = faults.keep(request.usage().checked());
        let profiles = faults
            .keep(profiles(&request.clients, records, days, &catalog).map_err(|f| f.at("clients")));
        let (Some(template), Some(usage), Some(profiles)) = (template, usage, profiles) else {
            return Err(faults);
        };
        Size::new(profiles.len(), &template, &catalog).check().map_err(|f| f.at("clients"))?;
        Ok(Self::of(template, request.equipment.as_ref(), &usage, profiles, catalog, reached))
    }

    /// A class of people who are settled already. With no `room`, equipment is unlimited.
    pub fn of(
        template: Template,
        room: Option<&Room>,
        usage: &Usage,
        profiles: Vec<Profile>,
        catalog: Arc<Catalog>,
        mut reached: impl FnMut(Stage),
    ) -> Self {
        let allowed: Vec<Vec<Ix>> = profiles.iter().map(|each| each.allowed(&catalog)).collect();
        reached(Stage::Filtered);
        let scored = profiles.into_iter().zip(allowed).map(|(profile, allowed)| Member {
            scores: Scores::new(&profile, &catalog, &allowed),
            profile,
            on_record: None,
            training: Training::default(),
            lacks: Vec::new(),
        });
        let members = scored.collect();
        reached(Stage::Scored);
        let (stock, warnings) = room.map(|room| room.against(&catalog)).unzip();
        let share = usage.share.as_ref().filter(|_| template.circuit.is_none());
        let (turns, unknown) = share.cloned().unwrap_or_default().against(&catalog);
        let menu = |block| Menu::new(block, &catalog, room.is_some());
        let mut notes = warnings.unwrap_or_default();
        notes.extend(unknown.into_iter().chain(lost_exercises(&template, &catalog)));
        notes.dedup();
        let mut class = Self {
            weights: match catalog.trust() {
                Trust::Checked => template.weights,
                Trust::AsWritten => template.weights.uncoached(),
            },
            menus: template.blocks.iter().map(menu).collect(),
            written_variants: written_variants(&template, &catalog),
            minutes: usage.minutes,
            main_blocks: template.main_blocks(),
            catalog,
            template,
            members,
            stock,
            turns,
            notes,
            meter: Meter::default(),
        };
        for client in 0..class.members.len() {
            let lacks = (0..class.menus.len()).map(|block| class.lacks(client, block)).collect();
            class.members[client].lacks = lacks;
        }
        class
    }

    /// False where labels are trusted, and plans follow the scores alone.
    pub(super) fn is_coached(&self) -> bool {
        self.catalog.trust() == Trust::Checked
    }

    /// Whether each item of equipment stays at one station of a circuit.
    pub(super) fn keeps_kit_at_stations(&self) -> bool {
        self.template.circuit.is_some() && self.stock.is_some() && self.is_coached()
    }

    /// How many items of the catalogue's `kind` the room has.
    pub(super) fn stock(&self, kind: u16) -> usize {
        self.stock.as_ref().map_or(usize::MAX, |stock| stock[usize::from(kind)] as usize)
    }

    /// How many people may take turns on one of them.
    pub(super) fn turns(&self, kind: u16) -> usize {
        self.turns[usize::from(kind)].max(1) as usize
    }

    /// The position of the client with this id or name.
    pub fn client(&self, id: &str) -> Result<usize, Fault> {
        let profiles = || self.members.iter().map(|member| &member.profile);
        if let Some(position) = profiles().position(|profile| profile.id.as_str() == id) {
            return Ok(position);
        }
        let is_called = |each: &Profile| {
            [each.id.as_str(), &each.name].iter().any(|s| s.eq_ignore_ascii_case(id))
        };
        let mut called = profiles().enumerate().filter(|(_, profile)| is_called(profile));
        match (called.next(), called.next()) {
            (Some((position, _)), None) => Ok(position),
            _ => Err(Fault::unknown(
                Code::UnknownClient,
                id,
                profiles().map(|profile| profile.id.as_str()),
            )),
        }
    }

    /// The position of the client with this very id.
    pub fn position(&self, id: &UserId) -> Option<usize> {
        self.members.iter().position(|member| member.profile.id == *id)
    }

    /// Clients by id, so that no result depends on the order of the roster.
    pub(super) fn clients_by_id(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.members.len()).collect();
        order.sort_by_key(|&client| &self.members[client].profile.id);
        order
    }

    /// How many clients can hold the catalogue's `kind` at once.
    pub fn capacity(&self, kind: u16) -> usize {
        self.members.len().min(self.stock(kind).saturating_mul(self.turns(kind)))
    }

    /// Whether the room has at least one of everything that `ix` needs.
    pub fn has_equipment_for(&self, ix: Ix) -> bool {
        self.catalog.needs(ix).iter().all(|&kind| self.capacity(kind) > 0)
    }

    /// The score of `ix`, even if a limit added since it was done now rules it out.
    pub(super) fn score(&self, client: usize, ix: Ix) -> Points {
        let Member { profile, scores, .. } = &self.members[client];
        scores.get(ix).unwrap_or_else(|| profile.first_pass(&self.catalog, ix).total)
    }

    /// A number for what a client may do only once. A request is a family of its own.
    pub(super) fn family(&self, ix: Ix, is_requested: bool) -> usize {
        if is_requested || self.written_variants.contains(&ix) {
            self.catalog.len() + self.catalog.canonical(ix).index()
        } else {
            self.catalog.family(ix).index()
        }
    }
}

fn written_variants(template: &Template, catalog: &Catalog) -> FxHashSet<Ix> {
    let entries = template.blocks.iter().flat_map(|block| &block.exercises);
    let all: Vec<Ix> = entries.filter_map(|it| catalog.by_id(&it.exercise)).collect();
    let has_variant =
        |&ix: &Ix| all.iter().any(|&it| it != ix && catalog.family(it) == catalog.family(ix));
    all.iter().copied().filter(has_variant).collect()
}

/// A stored template may name an exercise that has since left the catalogue.
fn lost_exercises(template: &Template, catalog: &Catalog) -> Vec<Warning> {
    let entries = template.blocks.iter().flat_map(|block| &block.exercises);
    let warn = |id: &str| {
        let message =
            format!("{} is no longer in the catalogue, so it is left out.", text::quoted(id));
        Warning::new(Code::UnknownExercise, message)
    };
    entries
        .filter(|it| catalog.by_id(&it.exercise).is_none())
        .map(|it| warn(&it.exercise))
        .collect()
}

fn profiles(
    clients: &[Client],
    records: &[Option<&Athlete>],
    days: Days,
    catalog: &Catalog,
) -> Result<Vec<Profile>, Faults> {
    caps::CLIENTS.check(clients.len())?;
    if clients.is_empty() {
        return Err(Fault::new(Code::NoClients, "a class needs at least one client").into());
    }
    size::check_names(clients)?;
    let mut faults = Faults::default();
    let mut seen = FxHashSet::default();
    let mut profiles = Vec::with_capacity(clients.len());
    for (index, client) in clients.iter().enumerate() {
        let record = records.get(index).copied().flatten();
        let profile = match record {
            Some(athlete) => athlete.profile(client.clone(), days, catalog),
            None => Profile::on(days, client, catalog),
        };
        profiles.extend(faults.keep(profile.map_err(|f| f.at(format!("[{index}]")))));
        let id = record.map(|athlete| athlete.id.clone()).or_else(|| client.id());
        if let Some(id) = id.filter(|id| !seen.insert(id.clone())) {
            let message = format!(
                "{} is on the roster twice; each client needs an id of their own",
                text::quoted(id.as_str())
            );
            faults
                .push(Fault::new(Code::DuplicateClient, message).at(format!("[{index}].user_id")));
        }
        if faults.has_enough() {
            break;
        }
    }
    faults.or(profiles)
}
