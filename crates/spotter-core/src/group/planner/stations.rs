//! Dealing a circuit's equipment out to its stations, so that nothing is carried between them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Wishes;
use crate::group::{Class, Draft, Pick};

pub struct Stations {
    /// By station, then by the catalogue's kinds.
    pub counts: Vec<Vec<usize>>,
    /// The most clients who are at one station at once.
    pub crowd: usize,
}

impl Stations {
    /// Each item goes where `wanted`, a plan that moves things about, has the most use for it.
    ///
    /// What the `fixed` picks need comes first, then requests, then what is to be kept.
    pub fn deal(class: &Class, wanted: &Draft, fixed: &Draft, wishes: &Wishes) -> Self {
        let [fixed, kept] = [&fixed.picks, &wishes.kept]
            .map(|picks| picks.iter().map(|pick| pick.key()).collect::<BTreeSet<_>>());
        let claim = |pick: Pick| {
            let is_requested = class.members[pick.client].profile.requested(pick.exercise);
            [fixed.contains(&pick.key()), is_requested, kept.contains(&pick.key()), true]
                .map(usize::from)
        };
        let mut holders = BTreeMap::<_, Vec<[usize; 4]>>::new();
        for &pick in &wanted.picks {
            for &kind in class.catalog.needs(pick.exercise) {
                let slot = wanted.time_slot(pick.client, pick.block);
                holders.entry((kind, pick.block, slot)).or_default().push(claim(pick));
            }
        }
        // By kind, station and item: the claims of all who would use that item in turn.
        let mut items = BTreeMap::<_, [usize; 4]>::new();
        for ((kind, station, _), mut claims) in holders {
            claims.sort_unstable_by_key(|&claim| Reverse(claim));
            for (item, claim) in claims.into_iter().enumerate() {
                let sum = items.entry((kind, station, item)).or_default();
                *sum = std::array::from_fn(|at| sum[at] + claim[at]);
            }
        }
        let mut items: Vec<_> = items.into_iter().collect();
        items.sort_by_key(|&(_, claims)| Reverse(claims));
        let (stations, kinds) = (wanted.done.len(), class.catalog.kinds().len());
        let mut counts = vec![vec![0; kinds]; stations];
        let mut left: Vec<usize> = (0..kinds).map(|kind| class.stock(kind as u16)).collect();
        let asked = items.into_iter().map(|((kind, station, _), _)| (usize::from(kind), station));
        let crowd = |start| wanted.starts.iter().filter(|&&it| it == start).count();
        let crowd = (0..stations).map(crowd).max().unwrap_or_default();
        let everywhere = (0..kinds).flat_map(|kind| (0..stations).map(move |at| (kind, at)));
        for (kind, station) in asked.chain((0..crowd).flat_map(|_| everywhere.clone())) {
            if left[kind] > 0 && counts[station][kind] < crowd {
                left[kind] -= 1;
                counts[station][kind] += 1;
            }
        }
        Self { counts, crowd }
    }
}
