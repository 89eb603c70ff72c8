//! The forms that add a limit: one for a joint, one for each condition, and one for the rest.

use maud::{Markup, html};
use spotter_core::catalog::{Condition, DateField, Demand};
use spotter_core::vocab::{Set, Vocabulary};

use crate::web::{Form, body_map, ui};

const SIDES: [(&str, &str); 3] = [("left", "Left"), ("right", "Right"), ("both", "Both")];
const PRIVATE: &str = "Never shown to other clients.";

/// `sent` is what one of them sent, if it was refused.
pub fn forms(sent: &Form, address: &str, conditions: &[Condition]) -> Markup {
    let blank = Form::default();
    let own = |kind: &str| if sent.get("_form") == kind { sent } else { &blank };
    html! {
        (joint(own("joint"), address))
        section #add-condition .card.stack.tight data-live {
            h2 { "A condition" }
            @for it in conditions { (condition(own(&it.id), address, it)) }
        }
        (other(own("other"), address))
    }
}

/// One tap on the figure chooses the joint and its side, and a second adds the limit.
fn joint(form: &Form, address: &str) -> Markup {
    let (figure, joints) = body_map::joints(Set::EMPTY);
    let joints = joints.into_iter().map(|it| (it, ui::capitalised(&it.label())));
    let form = form.clone().with("side", form.all("side").next().unwrap_or("both"));
    html! {
        form #add .card.stack method="post" action=(address) data-live data-inplace="Added" {
            (ui::hidden("_form", "joint"))
            h2 { "A sore joint" }
            div.body-map.sore { (figure) (form.chips("checkbox", "joints[]", "Where, seen from behind", joints)) }
            (form.chips("radio", "side", "Side", SIDES))
            (dates_and_note(&form))
            div.row {
                button.primary name="severity" value="avoid" { "Avoid it" }
                button.primary name="severity" value="light" { "Go light" }
            }
            small {
                "Avoid: nothing loads it. For one shoulder, elbow or wrist, the other arm still trains. "
                "Light: easy, mid-range work stays."
            }
        }
    }
}

fn condition(form: &Form, address: &str, condition: &Condition) -> Markup {
    html! {
        details open[!form.get("_form").is_empty()] {
            summary { (condition.name) }
            form.stack.tight method="post" action=(address) data-inplace="Added" aria-label=(condition.name) {
                (ui::hidden("_form", &condition.id)) (ui::hidden("condition", &condition.id))
                div.fields {
                    (details(form, condition))
                    @if let Some(weeks) = condition.weeks {
                        (form.field("date", "until", "Precautions end").hint(&format!("Blank: after {weeks} weeks")))
                    }
                }
                (form.field("text", "note", "Note").hint(PRIVATE))
                div.row { button.primary { "Add" span.unseen { " " (condition.name) } } }
            }
        }
    }
}

/// The date and the approach that `condition` asks for.
pub fn details(form: &Form, condition: &Condition) -> Markup {
    let approaches = condition.approaches.iter().map(|it| (it.as_str(), ui::capitalised(it)));
    html! {
        @match condition.needs {
            Some(DateField::Due) => (form.field("date", "due", "Due date").required()),
            Some(DateField::From) => (form.field("date", "from", "When was it?").required()),
            None => {}
        }
        @if !condition.approaches.is_empty() {
            (form.select("approach", "Approach", [("", "Not known".to_owned())].into_iter().chain(approaches)))
        }
    }
}

fn other(form: &Form, address: &str) -> Markup {
    let demands = Demand::ALL.iter().map(|it| (it, ui::capitalised(&it.in_words())));
    html! {
        form #add-other .card.stack method="post" action=(address) data-live data-inplace="Added" {
            (ui::hidden("_form", "other"))
            h2 { "A movement or an exercise" }
            (form.chips("checkbox", "demands[]", "Movements to leave out", demands))
            (form.field("text", "exercise", "An exercise to leave out"))
            (dates_and_note(form))
            div.row { button.primary { "Add limit" } }
        }
    }
}

fn dates_and_note(form: &Form) -> Markup {
    html! {
        div.fields {
            (form.field("date", "from", "First day").hint("Blank: from now"))
            (form.field("date", "until", "Last day").hint("Blank: until it is removed"))
        }
        (form.field("text", "note", "Note").hint(PRIVATE))
    }
}
