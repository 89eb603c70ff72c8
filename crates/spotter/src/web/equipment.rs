//! Equipment in forms: counting a room's, and ticking what a programme may use.

use maud::{Markup, html};
use spotter_core::catalog::Equipment;
use spotter_core::fault::Fault;
use spotter_core::group::{Room, Usage};
use spotter_core::text::counted;
use spotter_ops::classes::ShowSettings;

use super::{Form, Viewer, ui};

/// Most rooms have some of these, so they are shown before the rest.
const USUAL: [&str; 8] =
    ["dumbbells", "barbell", "bench", "kettlebell", "bands", "cable_machine", "box", "pull_up_bar"];

const TAKEN_IN_TURN: [&str; 6] =
    ["barbell", "trap_bar", "bench", "cable_machine", "pull_up_bar", "sled"];

/// The field of [`kit_fields`], and its value for no equipment.
const KIT: &str = "_kit";
const BODY_WEIGHT: &str = "-";

/// A count for each of `kinds`. No `room` means that nothing is counted.
pub fn fields(kinds: &[Equipment], room: Option<&Room>, a_blank_is: &str) -> Markup {
    let counted = || room.into_iter().flat_map(Room::iter);
    // A room with nothing in it shows zeros, since all blanks would stop it being counted.
    let is_bare = room.is_some_and(|room| room.iter().next().is_none());
    let count = |kind: &Equipment| {
        let stated = counted().find(|(known, _)| *known == kind).map(|(_, n)| n);
        stated.or((is_bare && USUAL.contains(&kind.as_str())).then_some(0))
    };
    let others = counted().map(|(kind, _)| kind).filter(|kind| !kinds.contains(kind));
    let (shown, folded): (Vec<_>, Vec<_>) = (kinds.iter().chain(others)).partition(|kind| {
        USUAL.contains(&kind.as_str()) || count(kind).is_some_and(|it| it < Room::PLENTY)
    });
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
            "How many the room has of each. Count dumbbells in pairs. A blank is " (a_blank_is) ". With all blank, nothing is counted."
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

/// The class's length, and how many take turns on each kind that is usually shared.
pub fn usage_fields(usage: &Usage) -> Markup {
    let shared = || usage.share.iter().flat_map(Room::iter);
    let others =
        shared().map(|(kind, _)| kind.as_str()).filter(|kind| !TAKEN_IN_TURN.contains(kind));
    let form = shared()
        .fold(Form::default(), |form, (kind, people)| form.with(&format!("_share.{kind}"), people));
    let form = form.with_all("minutes", usage.minutes);
    html! {
        (form.field("number", "minutes", "Length in minutes").hint("With warm-up and change-overs. Left blank, there is no limit."))
        details open[shared().next().is_some()] {
            summary { "Taking turns" }
            p.muted { "How many people may take turns on one item. A blank is one." }
            div.fields.level {
                @for kind in TAKEN_IN_TURN.into_iter().chain(others) {
                    (form.field("number", &format!("_share.{kind}"), &format!("People to a {}", kind.replace('_', " "))))
                }
            }
        }
    }
}

/// The sharing that [`usage_fields`] sent.
pub fn read_share(form: &Form) -> Result<Room, Fault> {
    let counts: Vec<_> = form.under("_share.").map(|(kind, n)| format!("{kind}={n}")).collect();
    counts.join(";").parse()
}

/// The kinds that the gym has, if it has counted them and the viewer may see that.
pub async fn gyms_kit(viewer: &Viewer) -> super::Result<Option<Vec<Equipment>>> {
    if !viewer.may::<ShowSettings>() {
        return Ok(None);
    }
    let room = viewer.run(ShowSettings {}).await?.equipment;
    // A room may have things that no exercise uses, which a programme would refuse as misspelt.
    let catalog = viewer.context.catalog().await?;
    Ok(room.map(|room| {
        let present = room.iter().filter(|&(_, count)| count > 0).map(|(kind, _)| kind.clone());
        present.filter(|kind| catalog.kinds().contains(kind)).collect()
    }))
}

/// A box for each of `kinds`, with those of `kit` ticked. With no `kit`, the programme states none.
pub fn kit_fields(kinds: &[Equipment], kit: Option<&[Equipment]>) -> Markup {
    let (ticked, summary) = match kit {
        None => (Vec::new(), "their usual, or a full gym".to_owned()),
        Some([]) => (vec![BODY_WEIGHT], "body weight only".to_owned()),
        Some(kit) => (kit.iter().map(Equipment::as_str).collect(), counted(kit.len(), "kind")),
    };
    let own = kit.unwrap_or_default();
    // Anybody has the outdoors unless they say not, so a tick would change nothing.
    let others = kinds.iter().filter(|kind| !own.contains(kind) && !kind.is_among(Some(&[])));
    let options =
        own.iter().chain(others).map(|kind| (kind.as_str(), ui::capitalised(&kind.label())));
    let options = std::iter::once((BODY_WEIGHT, "Body weight".to_owned())).chain(options);
    html! {
        details {
            summary { "Equipment: " (summary) }
            (Form::default().with_all(KIT, ticked).chips("checkbox", KIT, "What may the programme use? With none ticked, their usual equipment or a full gym.", options))
        }
    }
}

/// What [`kit_fields`] sent.
pub fn read_kit(form: &Form) -> Result<Option<Vec<Equipment>>, Fault> {
    let kinds = form.all(KIT).filter(|&kind| kind != BODY_WEIGHT).map(str::parse);
    form.all(KIT).next().map(|_| kinds.collect()).transpose()
}
