//! Which fields of a workout or a programme the editor shows. It leaves every other one alone.

use serde_json::{Map, Value};
use spotter_core::dose::Unit;
use spotter_core::history::BlockType;
use spotter_core::programme::PhaseKind;
use spotter_core::vocab::Vocabulary;

use crate::web::ui;

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Notes,
    Date,
    Number,
    /// A number, or words such as `8-12`.
    Reps,
    /// An id, shown and typed as a name.
    Exercise,
    Choice(fn() -> Vec<(&'static str, String)>),
}

#[derive(Clone, Copy)]
pub struct Column {
    pub key: &'static str,
    pub label: &'static str,
    pub kind: Kind,
}

/// A JSON object: the whole plan, or an item of one of its lists.
pub struct Shape {
    pub columns: &'static [Column],
    /// Folded away, unless one has a value.
    pub more: &'static [Column],
    pub lists: &'static [List],
}

pub struct List {
    pub key: &'static str,
    /// What one item is called.
    pub noun: &'static str,
    pub item: Shape,
}

const fn column(key: &'static str, label: &'static str, kind: Kind) -> Column {
    Column { key, label, kind }
}

fn choices<T: Vocabulary>() -> Vec<(&'static str, String)> {
    ui::options::<T>().collect()
}

fn units() -> Vec<(&'static str, String)> {
    let named = Unit::ALL.iter().map(|unit| (unit.as_str(), unit.to_string()));
    std::iter::once(("", "Their own unit".to_owned())).chain(named).collect()
}

pub const EXERCISE: Column = column("exercise_id", "Exercise", Kind::Exercise);
const NAME: Column = column("name", "Name", Kind::Text);
const NOTES: Column = column("notes", "Notes", Kind::Notes);
pub const PART: Column = column("type", "Part", Kind::Choice(choices::<BlockType>));
const REPS: Column = column("reps", "Reps", Kind::Reps);
const SECONDS: Column = column("seconds", "Seconds", Kind::Number);
const METRES: Column = column("distance_m", "Metres", Kind::Number);
const RPE: Column = column("rpe", "RPE", Kind::Number);
const REST: Column = column("rest_seconds", "Rest in seconds", Kind::Number);
const SUPERSET: Column = column("superset", "Superset letter", Kind::Text);
const LOAD_KG: Column = column("load_kg", "Load, kg", Kind::Number);
const LOAD_LB: Column = column("load_lb", "Load, lb", Kind::Number);

pub const PROGRAMME: Shape = Shape {
    columns: &[
        NAME,
        column("start", "First day", Kind::Date),
        column("unit", "Loads in", Kind::Choice(units)),
    ],
    more: &[],
    lists: &[
        List {
            key: "days",
            noun: "day",
            item: Shape { columns: &[NAME, NOTES], more: &[], lists: &[SLOTS] },
        },
        List { key: "phases", noun: "phase", item: PHASE },
    ],
};

const PHASE: Shape = Shape {
    columns: &[
        column("type", "Phase", Kind::Choice(choices::<PhaseKind>)),
        column("weeks", "Weeks", Kind::Number),
    ],
    more: &[],
    lists: &[],
};

const SLOTS: List = List {
    key: "slots",
    noun: "exercise",
    item: Shape {
        columns: &[EXERCISE, column("sets", "Sets", Kind::Number), REPS, PART],
        more: &[
            column("start_load", "First load", Kind::Number),
            column("percent", "Percent of max", Kind::Number),
            RPE,
            SECONDS,
            METRES,
            REST,
            SUPERSET,
            NOTES,
        ],
        lists: &[],
    },
};

pub const WORKOUT: Shape = Shape {
    columns: &[NAME, column("date", "Day", Kind::Date), NOTES],
    more: &[],
    lists: &[List {
        key: "blocks",
        noun: "block",
        item: Shape { columns: &[PART, NAME], more: &[], lists: &[SETS] },
    }],
};

const SETS: List = List {
    key: "sets",
    noun: "exercise",
    item: Shape {
        columns: &[EXERCISE, column("count", "Sets", Kind::Number), REPS, LOAD_KG],
        more: &[RPE, SECONDS, METRES, REST, SUPERSET, NOTES],
        lists: &[],
    },
};

impl Column {
    /// This column for one `item`. A load stays in the unit that it has, and a new one is in `unit`.
    pub fn of(self, item: &Map<String, Value>, unit: Unit) -> Self {
        let is_new_in_lb = unit == Unit::Lb && !item.contains_key(LOAD_KG.key);
        let is_in_lb = item.contains_key(LOAD_LB.key) || is_new_in_lb;
        if self.key == LOAD_KG.key && is_in_lb { LOAD_LB } else { self }
    }

    /// The keys that go when this one's value is changed, since they say the same thing.
    pub fn replaces(self) -> &'static [&'static str] {
        match self.key {
            "exercise_id" => &["patterns", "muscles", "rotate"],
            "load_lb" => &["load_kg"],
            "reps" => &["reps_max", "amrap"],
            "rpe" => &["rir"],
            _ => &[],
        }
    }
}

impl Shape {
    pub fn all_columns(&self) -> impl Iterator<Item = Column> {
        self.columns.iter().chain(self.more).copied()
    }

    pub fn is_exercise(&self) -> bool {
        self.columns.iter().any(|column| column.key == EXERCISE.key)
    }
}
