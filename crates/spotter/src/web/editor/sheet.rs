//! A draft drawn as a form. Every button posts it, so it needs no script.

use maud::{Markup, html};
use serde_json::Value;
use spotter_core::fault::Fault;
use spotter_core::text;

use super::draft::{ACTION, CARRIED, Draft, Object, items};
use super::shape::{Column, Kind, List, Shape};
use crate::server::Failure;
use crate::web::icons::Icon;
use crate::web::ui;

const EXERCISE_NAMES: &str = "exercise-names";

pub struct Sheet<'a> {
    pub draft: &'a Draft,
    /// Where it posts.
    pub action: &'a str,
    pub failure: Option<&'a Failure>,
}

/// An element's id for the row or the list at `pointer`.
fn anchor(pointer: &str) -> String {
    format!("at{}", pointer.replace('/', "-"))
}

/// The pointer of a fault's place, without the request's own field.
fn pointer_of(fault: &Fault) -> String {
    let place = fault.place.as_deref().unwrap_or_default();
    let within =
        ["programme.", "workouts[0].", "workout."].iter().find_map(|it| place.strip_prefix(it));
    format!("/{}", within.unwrap_or(place).replace(['.', '['], "/").replace(']', ""))
}

impl Sheet<'_> {
    /// The whole form. `above` joins its first card, and `below` stands before the last button.
    pub fn form(&self, above: Markup, below: Markup, save: &str, back: &str) -> Markup {
        let Draft { shape, json, catalog, .. } = self.draft;
        let offered = catalog.iter().filter(|&(ix, it)| !it.hidden && catalog.canonical(ix) == ix);
        html! {
            form.stack.editor method="post" action=(self.action) novalidate {
                // Enter presses a form's first button, which must not be one that removes a row.
                button.unseen tabindex="-1" aria-hidden="true" { "Look up names" }
                (self.faults())
                (ui::hidden(CARRIED, Value::Object(json.clone())))
                section.card.stack {
                    div.fields { @for &column in shape.columns { (self.field(column, json, "", None)) } }
                    (above)
                }
                @for list in shape.lists {
                    @if list.item.lists.is_empty() {
                        section.card.stack.tight {
                            h2 { (ui::capitalised(list.key)) }
                            (self.rows(list, json, ""))
                        }
                    } @else {
                        (self.cards(list, json))
                    }
                }
                (below)
                div.row.save {
                    button.primary.large name=(ACTION) value="save" { (save) }
                    a.button.quiet href=(back) { "Cancel" }
                }
                datalist id=(EXERCISE_NAMES) { @for (_, exercise) in offered { option { (exercise.name) } } }
            }
        }
    }

    /// A card for each day or block, with its exercises.
    fn cards(&self, list: &List, parent: &Object) -> Markup {
        let all = format!("/{}", list.key);
        html! {
            @for (at, item) in items(parent, list.key) {
                @let pointer = format!("{all}/{at}");
                section.card.stack.tight {
                    div.row.spread {
                        h2 { (ui::capitalised(list.noun)) " " (at + 1) }
                        (self.tools(list, &all, at))
                    }
                    div.fields.named { (self.columns(list.item.columns, item, &pointer)) }
                    @for inner in list.item.lists { (self.rows(inner, item, &pointer)) }
                    @if item.contains_key("blocks") { small { "Its timed blocks follow these, and stay as they are." } }
                }
            }
            (self.add(list, &all, items(parent, list.key).count()))
        }
    }

    fn rows(&self, list: &List, parent: &Object, parents: &str) -> Markup {
        let (all, shape) = (format!("{parents}/{}", list.key), &list.item);
        html! {
            @for (at, item) in items(parent, list.key) {
                @let pointer = format!("{all}/{at}");
                div.line.lift[shape.is_exercise()] role="group" aria-label={ (ui::capitalised(list.noun)) " " (at + 1) } {
                    (self.columns(shape.columns, item, &pointer))
                    (self.tools(list, &all, at))
                    @if !shape.more.is_empty() { (self.more(shape, item, &pointer)) }
                }
            }
            (self.add(list, &all, items(parent, list.key).count()))
        }
    }

    fn more(&self, shape: &Shape, item: &Object, pointer: &str) -> Markup {
        let is_set = |column: &&Column| item.contains_key(column.key);
        let set: Vec<_> = shape
            .more
            .iter()
            .filter(is_set)
            .map(|it| match (it.kind, self.draft.text(*it, item)) {
                (Kind::Notes, _) | (_, None) => it.label.to_owned(),
                (_, Some(text)) => format!("{}: {text}", it.label),
            })
            .collect();
        html! {
            details open[shape.more.iter().any(|it| self.is_wrong(&format!("{pointer}/{}", it.key)))] {
                summary { @if set.is_empty() { "More" } @else { (set.join(" · ")) } }
                div.fields { @for &column in shape.more { (self.field(column, item, pointer, None)) } }
            }
        }
    }

    /// The first is where the page opens after its row is added or moved.
    fn columns(&self, columns: &[Column], item: &Object, pointer: &str) -> Markup {
        html! {
            @for (at, &column) in columns.iter().enumerate() {
                (self.field(column, item, pointer, (at == 0).then(|| anchor(pointer))))
            }
        }
    }

    fn field(&self, column: Column, item: &Object, pointer: &str, id: Option<String>) -> Markup {
        let column = column.of(item, self.draft.unit);
        let name = format!("{pointer}/{}", column.key);
        let wrong = self.is_wrong(&name).then_some("true");
        html! {
            label.field {
                span { (column.label) }
                @match (self.draft.text(column, item), column.kind) {
                    (None, _) => input value="Varies" disabled;,
                    (Some(text), Kind::Notes) => textarea name=(name) rows="1" aria-invalid=[wrong] { (text) },
                    (Some(text), Kind::Choice(choices)) => select id=[id] name=(name) aria-invalid=[wrong] {
                        @for (value, label) in choices() { option value=(value) selected[value == text] { (label) } }
                    },
                    (Some(text), Kind::Exercise) => {
                        @let filler = filler(item);
                        input id=[id] name=(name) value=(text) list=(EXERCISE_NAMES) autocomplete="off" aria-invalid=[wrong]
                            placeholder=(filler.as_ref().map_or("Find by name".to_owned(), |it| format!("Any {it} exercise")));
                        @if let Some(filler) = filler.filter(|_| !text.is_empty()) {
                            small { "Or another " (filler) " exercise that suits them" }
                        }
                    },
                    (Some(text), kind) => input id=[id] name=(name) value=(text) aria-invalid=[wrong]
                        placeholder=[(is_spelt_out(item) && ["sets", "reps"].contains(&column.key)).then_some("Varies")]
                        type=[matches!(kind, Kind::Date).then_some("date")]
                        inputmode=[matches!(kind, Kind::Number).then_some("decimal")];,
                }
            }
        }
    }

    fn tools(&self, list: &List, all: &str, at: usize) -> Markup {
        let which = format!("{} {}", list.noun, at + 1);
        html! {
            div.tools {
                @if let Some(above) = at.checked_sub(1) {
                    button.quiet.up name=(ACTION) value={ "up " (all) "/" (at) } aria-label={ "Move " (which) " up" }
                        formaction={ (self.action) "#" (anchor(&format!("{all}/{above}"))) } { (Icon::BACK) }
                }
                button.quiet name=(ACTION) value={ "remove " (all) "/" (at) } aria-label={ "Remove " (which) }
                    formaction={ (self.action) "#" (anchor(all)) } { (Icon::CLOSE) }
            }
        }
    }

    fn add(&self, list: &List, all: &str, count: usize) -> Markup {
        html! {
            button.add id=(anchor(all)) name=(ACTION) value={ "add " (all) }
                formaction={ (self.action) "#" (anchor(&format!("{all}/{count}"))) } { "Add " (list.noun) }
        }
    }

    fn is_wrong(&self, name: &str) -> bool {
        self.failure
            .is_some_and(|it| it.error.details.iter().any(|fault| pointer_of(fault) == name))
    }

    /// Each fault with its row and its field as the form labels them, and exercises by name.
    fn faults(&self) -> Markup {
        let Some(Failure { status, error }) = self.failure else { return html! {} };
        let in_words = |fault: &Fault| {
            let place = Some(self.place(&pointer_of(fault))).filter(|it| !it.is_empty());
            let names = fault.suggestions.iter().map(|it| self.draft.name_of(it).to_owned());
            let message =
                place.map_or(fault.message.clone(), |it| format!("{it}: {}", fault.message));
            Fault::new(fault.code, message).suggesting(names)
        };
        let details = error.details.iter().map(in_words).collect();
        ui::error(Some(&Failure {
            status: *status,
            error: spotter_ops::Error { details, ..error.clone() },
        }))
    }

    /// Such as `day 1, exercise 3, reps`.
    fn place(&self, pointer: &str) -> String {
        let (mut shape, mut words) = (self.draft.shape, Vec::new());
        let mut parts = pointer.split('/').filter(|part| !part.is_empty());
        while let Some(key) = parts.next() {
            let Some(list) = shape.lists.iter().find(|list| list.key == key) else {
                match shape.all_columns().find(|column| column.key == key) {
                    Some(Column { kind: Kind::Exercise, .. }) => {}
                    Some(column) => words.push(column.label.to_lowercase()),
                    None => words.push(key.replace('_', " ")),
                }
                break;
            };
            let position = parts.next().and_then(|at| at.parse::<u16>().ok());
            words.extend(position.map(|at| format!("{} {}", list.noun, u32::from(at) + 1)));
            shape = &list.item;
        }
        words.join(", ")
    }
}

/// The patterns and muscles from which Spotter fills a slot, in words.
fn filler(slot: &Object) -> Option<String> {
    let lists = ["patterns", "muscles"].iter().filter_map(|&key| slot.get(key)?.as_array());
    let words = lists.flatten().filter_map(Value::as_str).map(|word| word.replace('_', " "));
    Some(text::list(words, "or")).filter(|words| !words.is_empty())
}

/// Whether a slot lists its sets by week, by stage or one by one.
fn is_spelt_out(slot: &Object) -> bool {
    ["sets", "weeks", "stages"].iter().any(|&key| slot.get(key).is_some_and(Value::is_array))
}
