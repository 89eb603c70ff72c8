//! Showing a person how each column of their file is read, so that they can put it right.

use schemars::JsonSchema;
use serde::Serialize;
use spotter_core::fault::Fault;
use spotter_core::vocab::Vocabulary;

use super::format::Column;
use super::layout::Layout;
use super::open::Opened;
use super::survey::Survey;
use super::{Holds, Options};
use crate::Source;
use crate::table::{Row, Stream};

const ROWS_SAMPLED: usize = 200;
const SAMPLES: usize = 3;
const SAMPLE_LENGTH: usize = 40;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ColumnReading {
    /// From 1.
    pub number: usize,
    pub heading: String,
    /// Its first few different cells.
    pub samples: Vec<String>,
    /// In words, such as `reps of set 2`. It is absent if the column isn't read.
    pub read_as: Option<String>,
    /// What a person has said that it holds, now or of an earlier file with the same headings.
    pub chosen: Option<Holds>,
}

/// The columns of the file's first sheet of training, whether or not the file can be read yet.
pub fn columns(source: &Source, options: Options<'_>) -> Result<Vec<ColumnReading>, Fault> {
    let Opened { mut sheets, others } = Opened::new(source, &options)?;
    sheets.truncate(1);
    // Its questions are the import's to ask. Here it only settles what the cells can show.
    let _ = Survey::of(&mut sheets, &others, source.is_workbook(), options);
    Ok(of_first(&sheets))
}

pub fn of_first(sheets: &[(Stream<'_>, Layout)]) -> Vec<ColumnReading> {
    let Some((stream, layout)) = sheets.first() else { return Vec::new() };
    let rows: Vec<Row> = stream.rows().map_while(Result::ok).take(ROWS_SAMPLED).collect();
    let short = |text: &str| text.chars().take(SAMPLE_LENGTH).collect::<String>();
    let column = |at: usize| {
        let mut samples = Vec::new();
        for text in rows.iter().map(|row| short(row.cell(at))).filter(|it| !it.is_empty()) {
            if samples.len() < SAMPLES && !samples.contains(&text) {
                samples.push(text);
            }
        }
        let slot = layout.all.iter().find(|it| it.at == at && it.column != Column::Unused);
        let read_as = slot.map(|slot| match (slot.nth, slot.column) {
            (_, Column::Packed) if layout.is_wide() => "sets of this exercise".to_owned(),
            (_, column) if layout.is_wide() && slot.block > 0 => {
                format!("{} of this exercise", column.label())
            }
            (0, column) => column.label(),
            (nth, Column::Packed) => format!("set {nth}"),
            (nth, column) => format!("{} of set {nth}", column.label()),
        });
        let chosen = layout.chosen.iter().find(|it| it.position == at).map(|it| it.holds);
        let heading = short(stream.table.header.cell(at));
        ColumnReading {
            number: at + 1,
            heading,
            samples,
            read_as,
            chosen: chosen.filter(|&it| it != Holds::Auto),
        }
    };
    (0..layout.width).map(column).collect()
}
