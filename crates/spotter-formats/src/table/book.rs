//! All of a file: the tables that are meant, and the sheets that were passed over.

use spotter_core::fault::Fault;

use super::delimited::Delimited;
use super::stream::AllRows;
use super::{Row, Shape, Stream, Table, which_sheet, workbook};
use crate::Source;

pub struct Book<'a> {
    /// The file's one table, or one for each sheet of a workbook that is or could be meant.
    pub streams: Vec<Stream<'a>>,
    pub others: Vec<OtherSheet>,
}

/// A visible sheet that isn't empty, and isn't read.
pub struct OtherSheet {
    pub name: String,
    /// Only the first few, if the person named the sheets to read.
    pub rows: Vec<Row>,
}

impl<'a> Book<'a> {
    pub fn open(source: &'a Source, shape: &Shape) -> Result<Self, Fault> {
        let book = if source.is_workbook() {
            workbook::read(source, shape).and_then(|(meant, others)| {
                let open =
                    |(name, rows)| Stream::open(source, name, AllRows::Workbook(rows), shape);
                Ok(Self { streams: meant.into_iter().map(open).collect::<Result<_, _>>()?, others })
            })
        } else {
            Delimited::new(source, shape).and_then(|text| {
                let stream = Stream::open(source, None, AllRows::Delimited(text), shape)?;
                Ok(Self { streams: vec![stream], others: Vec::new() })
            })
        };
        book.map_err(|fault| fault.in_file(source.name()))
    }
}

impl Table {
    /// All the rows of a file at once. Of a workbook, only one sheet may be meant.
    pub fn read(source: &Source, shape: &Shape) -> Result<Self, Fault> {
        Ok(Self::read_with_others(source, shape)?.0)
    }

    /// The same, with the sheets that were passed over.
    pub fn read_with_others(
        source: &Source,
        shape: &Shape,
    ) -> Result<(Self, Vec<OtherSheet>), Fault> {
        let Book { streams, others } = Book::open(source, shape)?;
        match <[Stream<'_>; 1]>::try_from(streams) {
            Ok([only]) => Ok((only.into_table()?, others)),
            Err(several) => {
                let names = several.iter().filter_map(|each| each.table.sheet.as_deref());
                let question = which_sheet("has several sheets that could be meant", names);
                Err(question.in_file(source.name()))
            }
        }
    }
}
