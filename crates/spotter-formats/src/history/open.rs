//! Finding a log's header and its layout, even if no heading is known.

use spotter_core::caps::Cap;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::text;

use super::heading::Heading;
use super::layout::{self, Layout};
use super::{Choice, Options};
use crate::Source;
use crate::table::{Book, OtherSheet, Shape, Stream, date};

const KNOWN_HEADINGS: Shape = Shape {
    rows: Cap::new(1_000_000, "rows in a history file"),
    is_heading: layout::is_heading,
    is_its_header: layout::is_header,
    heads_names: |_| false,
};
/// The header is then the first row with the most words, as a set's row has numbers.
const ANY_HEADINGS: Shape =
    Shape { is_heading: |cell| !cell.starts_with(char::is_numeric), ..KNOWN_HEADINGS };
const CHOICES: Cap = Cap::new(500, "columns");

pub struct Opened<'a> {
    pub sheets: Vec<(Stream<'a>, Layout)>,
    pub others: Vec<OtherSheet>,
}

impl<'a> Opened<'a> {
    pub fn new(source: &'a Source, options: &Options<'_>) -> Result<Self, Fault> {
        CHOICES.check(options.columns.len())?;
        let open = |shape| Book::open(source, shape);
        // One known word may be a title's, or a cell's.
        let is_headed = |it: &Stream<'_>| {
            it.table.header.words().filter(|it| layout::is_heading(it)).count() > 1
        };
        let Book { streams, others } = match open(&KNOWN_HEADINGS) {
            Ok(book) if book.streams.iter().any(is_headed) => book,
            Err(fault) if fault.code != Code::NoHeader => return Err(fault),
            _ => open(&ANY_HEADINGS)?,
        };
        options.columns.iter().try_for_each(|choice| check_heading(choice, &streams))?;
        let sheets = streams.into_iter().map(|mut stream| {
            check_header(&stream)?;
            stream.check_rows()?;
            let layout = Layout::find(&stream, options);
            layout.format.mend_quotes.into_iter().for_each(|mend| stream.mend_quotes(mend));
            Ok((stream, layout))
        });
        Ok(Self { sheets: sheets.collect::<Result<_, Fault>>()?, others })
    }
}

/// A first row of data must not be lost as a header.
fn check_header(Stream { table, .. }: &Stream<'_>) -> Result<(), Fault> {
    if !table.header.words().any(date::is_written_date) || layout::is_header(&table.header) {
        return Ok(());
    }
    let message = "has a date where the headings should be; start with a row such as Date, Exercise, \
                   Sets, Reps, Weight, and give each day rows of its own";
    Err(table.fault_at(Fault::new(Code::NoHeader, message), &table.header, None))
}

fn check_heading(choice: &Choice, streams: &[Stream<'_>]) -> Result<(), Fault> {
    let headers = || streams.iter().map(|it| &it.table.header);
    if headers().any(|header| !choice.positions(header, &Heading::all(header)).is_empty()) {
        return Ok(());
    }
    let near = text::nearest(&choice.heading, headers().flat_map(|header| header.words()));
    let message = format!("has no column {}", text::quoted(&choice.heading));
    let fault = Fault::new(Code::UnknownColumn, message).suggesting(near);
    Err(streams.iter().fold(fault, |fault, stream| fault.in_file(&stream.table.file)))
}
