//! A plan as it is being written: its JSON, which the form carries from one tap to the next.
//!
//! Each field is named by its JSON pointer. Only one whose text differs from what was shown is
//! changed, so whatever the form doesn't show comes through as it was.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use spotter_core::caps::Cap;
use spotter_core::catalog::{Catalog, settle};
use spotter_core::code::Code;
use spotter_core::dose::Unit;
use spotter_core::fault::{Fault, Faults};

use super::shape::{Column, EXERCISE, Kind, List, PART, Shape};
use crate::web::Form;

pub type Object = Map<String, Value>;

/// The hidden field with the JSON.
pub const CARRIED: &str = "_draft";
/// The button that was tapped: `save`, or `add`, `remove` or `up` and a pointer.
pub const ACTION: &str = "_do";
/// Marks an exercise's row that the editor added. Left blank, it is dropped.
const ADDED: &str = "_added";
const ROWS: Cap = Cap::new(400, "rows in the editor");

pub struct Draft {
    pub shape: &'static Shape,
    pub json: Object,
    pub catalog: Arc<Catalog>,
    /// Of a new load in a workout.
    pub unit: Unit,
}

impl Shape {
    /// An item with one blank row in each of its lists.
    pub fn blank(&self) -> Object {
        let mut item = Object::new();
        for list in self.lists {
            item.insert(list.key.into(), json!([list.item.blank()]));
        }
        if self.all_columns().any(|column| column.key == PART.key && column.label == PART.label) {
            item.insert("type".into(), json!("main"));
        }
        if self.is_exercise() {
            item.insert(ADDED.into(), json!(true));
        }
        item
    }

    fn rows(&self, item: &Object) -> usize {
        let rows = |list: &List| {
            items(item, list.key).map(|(_, item)| 1 + list.item.rows(item)).sum::<usize>()
        };
        self.lists.iter().map(rows).sum()
    }
}

/// The objects in the list under `key`, each with its position.
pub fn items<'a>(
    item: &'a Object,
    key: &str,
) -> impl Iterator<Item = (usize, &'a Object)> + use<'a> {
    let list = item.get(key).and_then(Value::as_array).into_iter().flatten();
    list.enumerate().filter_map(|(at, item)| Some((at, item.as_object()?)))
}

fn items_mut<'a>(
    item: &'a mut Object,
    key: &str,
) -> impl Iterator<Item = (usize, &'a mut Object)> + use<'a> {
    let list = item.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten();
    list.enumerate().filter_map(|(at, item)| Some((at, item.as_object_mut()?)))
}

/// Takes every first load out of `json`, however deep it lies.
pub fn remove_start_loads(json: &mut Value) {
    match json {
        Value::Object(fields) => {
            fields.shift_remove("start_load");
            fields.values_mut().for_each(remove_start_loads);
        }
        Value::Array(all) => all.iter_mut().for_each(remove_start_loads),
        _ => {}
    }
}

impl Draft {
    /// Takes up the draft that `form` carried, with what was typed and tapped.
    pub fn take_up(&mut self, form: &Form) -> Result<(), Fault> {
        let garbled = || Fault::new(Code::InvalidForm, "the form could not be read");
        let mut json: Object = serde_json::from_str(form.get(CARRIED)).map_err(|_| garbled())?;
        ROWS.check(self.shape.rows(&json))?;
        self.read(self.shape, &mut json, "", form);
        if let Some((verb, pointer)) = form.get(ACTION).split_once(' ') {
            act(self.shape, &mut json, verb, pointer).ok_or_else(garbled)?;
        }
        self.json = json;
        Ok(())
    }

    /// The text of a field, or none if its value is more than a field can hold.
    pub fn text(&self, column: Column, item: &Object) -> Option<String> {
        Some(match (item.get(column.key), column.kind) {
            (None | Some(Value::Null), _) => String::new(),
            (Some(Value::String(id)), Kind::Exercise) => self.name_of(id).to_owned(),
            (Some(Value::String(text)), _) => text.clone(),
            (Some(Value::Number(number)), _) => number.as_f64()?.to_string(),
            _ => return None,
        })
    }

    pub fn name_of<'a>(&'a self, id: &'a str) -> &'a str {
        self.catalog.get(id).map_or(id, |exercise| &exercise.name)
    }

    fn read(&self, shape: &Shape, item: &mut Object, pointer: &str, form: &Form) {
        for column in shape.all_columns() {
            let column = column.of(item, self.unit);
            let typed = form.get(&format!("{pointer}/{}", column.key)).trim().replace("\r\n", "\n");
            if self.text(column, item).is_none_or(|shown| shown.trim() == typed) {
                continue;
            }
            // With its name gone, a slot is left to its patterns and muscles.
            if !typed.is_empty() || column.key != EXERCISE.key {
                item.retain(|key, _| !column.replaces().contains(&key.as_str()));
            }
            // The loads of sets that are listed one by one aren't shown, and were for the old lift.
            if column.key == EXERCISE.key {
                item.values_mut().for_each(remove_start_loads);
            }
            match typed.is_empty() {
                true => item.shift_remove(column.key),
                false => item.insert(column.key.into(), self.value(column, typed)),
            };
        }
        for list in shape.lists {
            for (at, inner) in items_mut(item, list.key) {
                self.read(&list.item, inner, &format!("{pointer}/{}/{at}", list.key), form);
            }
        }
    }

    /// What can't be read stays as it was typed, to be refused on saving.
    fn value(&self, column: Column, typed: String) -> Value {
        let read = match column.kind {
            Kind::Number | Kind::Reps => number(&typed),
            Kind::Exercise => {
                settle(&self.catalog, &typed).ok().map(|ix| json!(self.catalog[ix].id))
            }
            _ => None,
        };
        read.unwrap_or(Value::String(typed))
    }

    /// The plan as an operation takes it. Rows that were left blank are dropped first.
    pub fn finish<T: DeserializeOwned>(&mut self) -> Result<T, Faults> {
        drop_blank_rows(self.shape, &mut self.json);
        let mut json = self.json.clone();
        let mut faults = self.check(self.shape, &mut json);
        // A name that wasn't found has been reported in better words.
        let plan = spotter_formats::json::decode(&Value::Object(json)).map_err(|Faults(all)| {
            let is_new = |fault: &Fault| faults.0.iter().all(|known| known.place != fault.place);
            Faults(all.into_iter().filter(is_new).collect())
        });
        let plan = faults.keep(plan);
        plan.filter(|_| faults.is_empty()).ok_or(faults)
    }

    /// Finds the names that are no exercise, and takes out the editor's marks.
    fn check(&self, shape: &Shape, item: &mut Object) -> Faults {
        let mut faults = Faults::default();
        let is_added = item.shift_remove(ADDED).is_some();
        match item.get(EXERCISE.key).and_then(Value::as_str) {
            Some(name) if self.catalog.get(name).is_none() => {
                faults.keep(settle(&self.catalog, name).map_err(|fault| fault.at(EXERCISE.key)));
            }
            None if is_added => {
                faults.push(Fault::new(Code::MissingField, "give its name").at(EXERCISE.key))
            }
            _ => {}
        }
        for list in shape.lists {
            // With no days or no phases, a description would stand for a built-in one.
            let is_empty = item.get(list.key).and_then(Value::as_array).is_some_and(Vec::is_empty);
            if is_empty && !list.item.is_exercise() {
                let message = format!("add at least one {}", list.noun);
                faults.push(Fault::new(Code::InvalidValue, message).at(list.key));
            }
            for (at, inner) in items_mut(item, list.key) {
                faults.0.extend(self.check(&list.item, inner).at(format!("{}[{at}]", list.key)).0);
            }
        }
        faults
    }
}

/// A phone's keypad may have a comma for its decimal point.
pub fn number(typed: &str) -> Option<Value> {
    let decimal = || {
        let is_thousands = typed.split_once(',').is_some_and(|(_, rest)| rest.len() == 3);
        let number = typed.replace(',', if is_thousands { "" } else { "." }).parse().ok()?;
        serde_json::Number::from_f64(number).map(Value::Number)
    };
    typed.parse::<u64>().ok().map(Value::from).or_else(decimal)
}

/// Adds to the list at `pointer`, or removes or moves up the item there.
fn act(shape: &Shape, item: &mut Object, verb: &str, pointer: &str) -> Option<()> {
    let mut parts = pointer.strip_prefix('/')?.splitn(3, '/');
    let key = parts.next()?;
    let list = shape.lists.iter().find(|list| list.key == key)?;
    let rows = item.entry(key).or_insert_with(|| json!([])).as_array_mut()?;
    let Some(at) = parts.next() else {
        return (verb == "add").then(|| rows.push(list.item.blank().into()));
    };
    let at = at.parse().ok().filter(|&at: &usize| at < rows.len())?;
    match (parts.next(), verb) {
        (Some(rest), _) => act(&list.item, rows[at].as_object_mut()?, verb, &format!("/{rest}"))?,
        (None, "remove") => drop(rows.remove(at)),
        (None, "up") => rows.swap(at, at.checked_sub(1)?),
        (None, _) => return None,
    }
    Some(())
}

fn drop_blank_rows(shape: &Shape, item: &mut Object) {
    let is_blank = |row: &Object| {
        row.contains_key(ADDED) && row.keys().all(|key| key == ADDED || key == "type")
    };
    for list in shape.lists {
        if let Some(Value::Array(rows)) = item.get_mut(list.key) {
            rows.retain(|row| !row.as_object().is_some_and(is_blank));
        }
        items_mut(item, list.key).for_each(|(_, inner)| drop_blank_rows(&list.item, inner));
    }
}
