//! Lifts whose maxes go together, for a first load where the lift itself has no record.

use std::sync::LazyLock;

struct Related {
    id: &'static str,
    share: f64,
    is_telling: bool,
}

static GROUPS: LazyLock<Vec<Vec<Related>>> = LazyLock::new(|| {
    let related = |entry: &'static str| {
        let (id, share) = entry.split_once(' ').expect("built-in data parses");
        let share = share.parse().expect("built-in data parses");
        Related { id: id.trim_start_matches('*'), share, is_telling: id.starts_with('*') }
    };
    let lines = include_str!("../../data/related_lifts.txt").lines();
    let groups = lines.filter(|line| !line.starts_with('#'));
    groups.map(|line| line.split(", ").map(related).collect()).collect()
});

/// The lifts that a max for `id` can be estimated from, best first, each with the usual ratio.
pub fn sources(id: &str) -> impl Iterator<Item = (&'static str, f64)> {
    GROUPS.iter().flat_map(move |group| {
        let own = group.iter().find(|lift| lift.id == id).map(|lift| lift.share);
        let others = group.iter().filter(move |lift| lift.is_telling && lift.id != id);
        others.filter_map(move |lift| Some((lift.id, own? / lift.share)))
    })
}

#[cfg(test)]
mod tests {
    use crate::catalog::{Catalog, Pattern};

    #[test]
    fn each_is_a_built_in_lift_with_an_implement() {
        for lift in super::GROUPS.iter().flatten() {
            let exercise = Catalog::builtin().get(lift.id);
            assert!(exercise.is_some_and(|it| it.loading.is_implement()), "{}", lift.id);
        }
    }

    /// Any of these may stand in for a barbell lift. Lifts that go by speed or skill are left out.
    #[test]
    fn each_main_lift_with_a_weight_has_one_to_go_by() {
        let skilled = [
            "clean",
            "snatch",
            "jerk",
            "swing",
            "thruster",
            "high-pull",
            "jump",
            "overhead",
            "stone",
            "to-shoulder",
        ];
        let lifts = Catalog::builtin().iter().map(|(_, it)| it).filter(|it| {
            let mut groups = Pattern::main_groups().into_iter();
            groups.any(|(group, _)| it.movement_pattern.is_some_and(|own| group.contains(own)))
                && it.is_main_lift()
                && it.loading.is_implement()
                && !skilled.iter().any(|word| it.id.as_str().contains(word))
        });
        let ids = lifts.map(|it| it.id.as_str());
        let lone = Vec::from_iter(ids.filter(|id| super::sources(id).next().is_none()));
        assert_eq!(lone, [""; 0]);
    }
}
