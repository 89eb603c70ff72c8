//! Counting a room's equipment in a form.

use maud::{Markup, html};
use spotter_core::catalog::Equipment;
use spotter_core::fault::Fault;
use spotter_core::group::Room;

use super::{Form, ui};

/// Most rooms have some of these, so they are shown before the rest.
const USUAL: [&str; 8] =
    ["dumbbells", "barbell", "bench", "kettlebell", "bands", "cable_machine", "box", "pull_up_bar"];

/// A count for each of `kinds`. No `room` means that nothing is counted.
pub fn fields(kinds: &[Equipment], room: Option<&Room>) -> Markup {
    let counted = || room.into_iter().flat_map(Room::iter);
    let count = |kind: &Equipment| counted().find(|(known, _)| *known == kind).map(|(_, n)| n);
    let others = counted().map(|(kind, _)| kind).filter(|kind| !kinds.contains(kind));
    let (shown, folded): (Vec<_>, Vec<_>) = (kinds.iter().chain(others))
        .partition(|kind| USUAL.contains(&kind.as_str()) || count(kind).is_some());
    let inputs = |kinds: Vec<&Equipment>| {
        html! {
            div.fields {
                @for kind in kinds {
                    label.field {
                        span { (ui::capitalised(&kind.label())) }
                        input type="number" min="0" max="999" name={ "_count." (kind) } value=[count(kind)];
                    }
                }
            }
        }
    };
    html! {
        p.muted {
            "How many people can use each at once. A blank is none. With all blank, nothing is counted."
        }
        (inputs(shown))
        details { summary { "More equipment" } (inputs(folded)) }
    }
}

/// The room that [`fields`] sent, or none if nothing is counted.
pub fn read(form: &Form) -> Result<Option<Room>, Fault> {
    let counts: Vec<_> = form.under("_count.").map(|(kind, n)| format!("{kind}={n}")).collect();
    (!counts.is_empty()).then(|| counts.join(";").parse()).transpose()
}
