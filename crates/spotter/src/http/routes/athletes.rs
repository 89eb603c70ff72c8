//! Athletes' records.

use serde_json::{Map, json};
use spotter_formats::Source;
use spotter_ops::Result;
use spotter_ops::athletes::{
    AddAthlete, EraseAthlete, ExportAthlete, ImportMembers, ListAthletes, ListLimits,
    SearchAthletes, ShowAthlete, UpdateAthlete,
};
use spotter_ops::conditions::{ListConditions, RemoveCondition, SaveCondition, ShowCondition};
use spotter_ops::history::Upload;

use crate::http::files::{Uploaded, upload};
use crate::http::input::Address;
use crate::http::route::{Route, delete, get, patch, post};

pub fn routes() -> Vec<Route> {
    vec![
        get::<ListAthletes>("/athletes", "List athletes"),
        get::<SearchAthletes>("/search/athletes", "Find athletes by name"),
        get::<ListLimits>("/limits", "List limits, or those about to lapse"),
        post::<AddAthlete>("/athletes", "Add an athlete").created(),
        upload::<ImportMembers>("/member-list", "Import a booking system's member list"),
        get::<ShowAthlete>("/athletes/{id}", "Read an athlete").id_is("athlete"),
        patch::<UpdateAthlete>("/athletes/{id}", "Change an athlete").id_is("user_id"),
        get::<ExportAthlete>("/athletes/{id}/export", "Export a person's data").id_is("athlete"),
        delete::<EraseAthlete>("/athletes/{id}", "Erase a person's data").id_is("athlete"),
        get::<ListConditions>("/conditions", "List the conditions that a limit can name"),
        post::<SaveCondition>("/conditions", "Add or replace a condition").body_is("condition"),
        get::<ShowCondition>("/conditions/{id}", "Read a condition"),
        delete::<RemoveCondition>("/conditions/{id}", "Remove a condition of the business's own"),
    ]
}

impl Uploaded for ImportMembers {
    const FIELD: &'static str = "file";

    fn from_upload(mut address: Address, file: Source) -> Result<Self> {
        // A heading or an id may have a comma, at which one value in a query would be split.
        let whole = ["ignore_column", "same_person", "has_condition"]
            .map(|name| (name, json!(address.take(name))));
        let fields = whole.into_iter().chain([(Self::FIELD, json!({"text": ""}))]);
        let fields = Map::from_iter(fields.map(|(name, value)| (name.to_owned(), value)));
        Ok(Self { file: Upload(file), ..address.decode_with(fields)? })
    }
}
