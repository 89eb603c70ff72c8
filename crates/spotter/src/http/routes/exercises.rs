//! Finding exercises, and the business's own changes to the catalogue.

use spotter_formats::Source;
use spotter_ops::Result;
use spotter_ops::catalog::CheckCatalog;
use spotter_ops::checkin::ParseCheckIn;
use spotter_ops::history::Upload;
use spotter_ops::lookup::{ResolveExercises, SearchExercises};
use spotter_ops::own_exercises::{
    AliasExercise, CautionExercise, Drawing, ExportExercises, HideExercises, ImportExercises,
    ListGaps, ListMappings, MapExercise, SaveExercise, SetVideo, ShowExercise, ShowFigure,
};
use spotter_ops::safety::{CheckSafety, FindSubstitutes};
use spotter_ops::suggest::SuggestExercises;

use crate::http::files::{Downloaded, Uploaded, download, upload};
use crate::http::input::Address;
use crate::http::route::{Route, get, post};

pub fn routes() -> Vec<Route> {
    vec![
        get::<SearchExercises>("/exercises", "Search the catalogue"),
        post::<ResolveExercises>("/exercises/resolve", "Turn names into ids"),
        post::<SuggestExercises>("/exercises/suggest", "Suggest exercises for an athlete"),
        post::<FindSubstitutes>("/exercises/substitutes", "Find safe alternatives"),
        post::<CheckSafety>("/exercises/check", "Say whether exercises are safe for an athlete"),
        post::<ParseCheckIn>("/checkin/parse", "Read a client's words into preferences"),
        get::<ExportExercises>("/catalog", "Export the catalogue"),
        get::<CheckCatalog>("/catalog/check", "Report labels that look wrong"),
        get::<ListGaps>("/catalog/gaps", "List names that were not found"),
        get::<ShowExercise>("/catalog/exercises/{exercise}", "Read an exercise"),
        download::<ShowFigure>("/catalog/exercises/{exercise}/figure", "Draw an exercise"),
        post::<SaveExercise>("/catalog/exercises", "Add or relabel an exercise")
            .body_is("exercise")
            .created(),
        upload::<ImportExercises>("/catalog/import", "Import a catalogue file"),
        post::<MapExercise>("/catalog/map", "Say that one exercise is another"),
        get::<ListMappings>("/catalog/mappings", "List mappings, everyone's and each athlete's"),
        post::<CautionExercise>("/catalog/caution", "Add a joint or a demand to any exercise"),
        post::<AliasExercise>("/catalog/alias", "Save another name for an exercise"),
        post::<SetVideo>("/catalog/video", "Give any exercise a video link, or take it away"),
        post::<HideExercises>("/catalog/hide", "Stop or start offering exercises"),
    ]
}

impl Downloaded for ShowFigure {
    const MEDIA_TYPE: &'static str = "image/svg+xml";
    const FILE_NAME: &'static str = "figure.svg";

    fn contents(reply: Drawing) -> String {
        reply.svg
    }
}

impl Uploaded for ImportExercises {
    const FIELD: &'static str = "file";

    fn from_upload(mut address: Address, file: Source) -> Result<Self> {
        let ignore_column = address.take("ignore_column");
        address.refuse_query()?;
        Ok(Self { file: Upload(file), ignore_column })
    }
}
