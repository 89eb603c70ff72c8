//! Logged training.

use serde_json::{Map, json};
use spotter_formats::Source;
use spotter_ops::Result;
use spotter_ops::history::{
    ExportHistory, HistoryCsv, ImportHistory, ListColumns, ListImports, ListUnsettledNames,
    ShowExerciseHistory, SummarizeHistory, UndoImport, Upload,
};
use spotter_ops::plans::{CorrectSet, DeleteSet, ListLogs, LogSet, ShowAgenda, ShowWorksheet};

use crate::http::files::{Downloaded, Uploaded, download, upload};
use crate::http::input::Address;
use crate::http::route::{Route, delete, get, patch, post};

pub fn routes() -> Vec<Route> {
    vec![
        upload::<ImportHistory>("/athletes/{athlete}/history", "Import a training log"),
        upload::<ListColumns>(
            "/athletes/{athlete}/history/columns",
            "See how a log's columns read",
        ),
        download::<ExportHistory>("/athletes/{athlete}/history", "Export history as CSV"),
        get::<ListUnsettledNames>("/athletes/{athlete}/history/names", "List names to settle"),
        get::<SummarizeHistory>("/athletes/{athlete}/history/summary", "Add up history"),
        get::<ShowExerciseHistory>(
            "/athletes/{athlete}/history/exercises/{exercise}",
            "Read one exercise's trend",
        ),
        get::<ListImports>("/athletes/{athlete}/imports", "List imports"),
        delete::<UndoImport>("/athletes/{athlete}/imports/{import_id}", "Undo an import"),
        get::<ShowAgenda>("/athletes/{athlete}/today", "Read what there is to do today"),
        get::<ListLogs>("/athletes/{athlete}/logs", "List logged workouts"),
        get::<ShowWorksheet>("/athletes/{athlete}/logs/{workout_id}", "Read a workout set by set"),
        post::<LogSet>("/athletes/{athlete}/logs/{workout_id}/sets", "Log one set"),
        patch::<CorrectSet>("/athletes/{athlete}/sets/{set_id}", "Correct or confirm a set"),
        delete::<DeleteSet>("/athletes/{athlete}/sets/{set_id}", "Delete a set"),
    ]
}

impl Uploaded for ImportHistory {
    const FIELD: &'static str = "file";

    fn from_upload(address: Address, file: Source) -> Result<Self> {
        Ok(Self { file: Upload(file), ..around_a_file(address)? })
    }
}

impl Uploaded for ListColumns {
    const FIELD: &'static str = "file";

    fn from_upload(address: Address, file: Source) -> Result<Self> {
        Ok(Self { file: Upload(file), ..around_a_file(address)? })
    }
}

/// The options are read around an empty file, since JSON can't hold the real one's bytes.
fn around_a_file<O: Uploaded>(address: Address) -> Result<O> {
    Ok(address.decode_with(Map::from_iter([(O::FIELD.to_owned(), json!({"text": ""}))]))?)
}

impl Downloaded for ExportHistory {
    const MEDIA_TYPE: &'static str = "text/csv";
    const FILE_NAME: &'static str = "history.csv";

    fn contents(reply: HistoryCsv) -> String {
        reply.csv
    }
}
