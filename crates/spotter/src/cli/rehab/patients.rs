//! Running one job on a patient's file, or on each row of a clinic's spreadsheet.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::rehab::{Intake, Norms, Scale};
use spotter_core::text::{counted, key};
use spotter_formats::json;
use spotter_formats::rehab::sheet::{self, Sheet};
use spotter_formats::table::Row;
use spotter_formats::table::date::DateOrder;
use spotter_ops::{Error, ErrorKind, Result};

use crate::cli::{Session, Verdict, output};

#[derive(Args)]
pub struct Patients {
    /// A patient as JSON, or a spreadsheet (CSV or XLSX) with a patient to a row
    #[arg(value_name = "PATIENT")]
    file: PathBuf,
    /// Where the file doesn't say: one that `rehab protocols` lists [default: knee]
    #[arg(long, value_name = "ID")]
    protocol: Option<String>,
    /// The sit-to-stand norms: hk or us
    #[arg(long, default_value = "hk")]
    pub norms: Norms,
    /// The answers' scale, where the file doesn't say: 1-5, or 0-4 for the paper form
    #[arg(long)]
    scale: Option<Scale>,
    /// How to read a spreadsheet's dates such as 03/04/26, if none of them settles it
    #[arg(long, value_name = "day-first|month-first|year-first")]
    date_order: Option<DateOrder>,
    /// A column of a sheet not to read, unless it may bear on safety; repeat for more
    #[arg(long, value_name = "HEADING")]
    ignore_column: Vec<String>,
}

pub struct Job<F, T> {
    pub run: F,
    pub render: fn(&T) -> String,
    /// The same for one row of many.
    pub render_line: fn(&T) -> String,
    /// It saves a visit or writes a file, which makes no sense for many patients.
    pub is_for_one: bool,
}

#[derive(Default)]
struct Tally {
    done: usize,
    red_flags: usize,
    bad_rows: usize,
}

#[derive(Serialize)]
struct RowReply<'a, T> {
    line: usize,
    id: Option<&'a str>,
    #[serde(flatten)]
    result: Option<&'a T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a Error>,
}

impl Patients {
    pub async fn each<T: Serialize>(
        &self,
        session: &Session,
        job: Job<impl AsyncFn(Intake) -> Result<T>, T>,
    ) -> Result<Verdict> {
        let source = session.globals.open(&self.file)?.ignoring(&self.ignore_column);
        let run = async |patient| (job.run)(self.with_flags(patient)?).await;
        if source.is_json() {
            let result = run(json::read(&source)?).await;
            let result =
                result.map_err(|error| blame(error, |fault| fault.in_file(source.name())))?;
            return session.show(&result, job.render);
        }
        let table = sheet::table(&source)?;
        let today = session.context.in_its_zone().await?.today();
        let sheet = Sheet::new(&table, self.date_order, today)?;
        let sheet = sheet.on_scale(self.scale);
        if sheet.lacks_a_scale() {
            let message = "has no scale column; add one, or give --scale 1-5 or --scale 0-4";
            return Err(source.fault(Code::MissingField, message).into());
        }
        let run_row = async |row: &Row| {
            run(sheet.intake(row)?).await.map_err(|error| blame(error, |f| sheet.place(f, row)))
        };
        if job.is_for_one {
            let [row] = table.rows.as_slice() else {
                let message =
                    "has several patients, but --athlete, --handout and --fhir are for one";
                return Err(source.fault(Code::Usage, message).into());
            };
            return session.show(&run_row(row).await?, job.render);
        }
        // Each row is printed as it is done: holding thousands of results costs more than making them.
        let as_json = session.globals.json;
        if as_json {
            output::print(r#"{"patients": ["#)?;
        }
        let mut tally = Tally::default();
        for (index, row) in table.rows.iter().enumerate() {
            let outcome = run_row(row).await;
            let (result, error) = (outcome.as_ref().ok(), outcome.as_ref().err());
            tally.count(error);
            let reply = RowReply { line: row.line, id: sheet.who(row), result, error };
            let is_last = index + 1 == table.rows.len();
            output::print(&if as_json {
                reply.json(is_last)?
            } else {
                reply.text(job.render_line)
            })?;
        }
        output::print(&tally.ending(as_json))?;
        Ok(tally.verdict())
    }

    fn with_flags(&self, mut patient: Intake) -> Result<Intake, Fault> {
        match (&patient.protocol, &self.protocol) {
            (Some(stated), Some(flag)) if key(stated) != key(flag) => {
                let message = format!("is {stated}, but --protocol says {flag}");
                return Err(Fault::new(Code::InvalidValue, message).at("protocol"));
            }
            (stated, flag) => patient.protocol = stated.clone().or(flag.clone()),
        }
        match (patient.scale, self.scale) {
            (Some(stated), Some(flag)) if stated != flag => {
                let message = format!("is {stated}, but --scale says {flag}");
                return Err(Fault::new(Code::InvalidValue, message).at("scale"));
            }
            (stated, flag) => patient.scale = stated.or(flag),
        }
        Ok(patient)
    }
}

/// Only bad input is the file's fault.
pub fn blame(error: Error, place: impl FnMut(Fault) -> Fault) -> Error {
    if error.kind == ErrorKind::BadInput { error.map_faults(place) } else { error }
}

impl<T: Serialize> RowReply<'_, T> {
    /// One line of the `patients` list.
    fn json(&self, is_last: bool) -> Result<String> {
        let line = serde_json::to_string(self);
        let line = line
            .map_err(|error| Error::new(ErrorKind::Internal, Code::Internal, error.to_string()))?;
        Ok(if is_last { line } else { line + "," })
    }

    fn text(&self, render: fn(&T) -> String) -> String {
        let who = self.id.map_or_else(|| format!("line {}", self.line), str::to_owned);
        let body = self.result.map(render).or(self.error.map(|error| format!("! {error}")));
        output::plain(&format!("{who}\n  {}", body.unwrap_or_default()))
    }
}

impl Tally {
    fn count(&mut self, error: Option<&Error>) {
        match error.map(|error| error.code) {
            None => self.done += 1,
            Some(Code::RedFlag | Code::RedFlagHold) => self.red_flags += 1,
            Some(_) => self.bad_rows += 1,
        }
    }

    fn ending(&self, as_json: bool) -> String {
        let Self { done, red_flags, bad_rows } = *self;
        if as_json {
            return format!(
                r#"], "done": {done}, "red_flags": {red_flags}, "bad_rows": {bad_rows}}}"#
            );
        }
        let (done, bad_rows) = (counted(done, "patient"), counted(bad_rows, "bad row"));
        format!("\n{done} done, {red_flags} stopped by a red flag, {bad_rows}.")
    }

    fn verdict(&self) -> Verdict {
        if self.bad_rows > 0 { Verdict::BadInput } else { Verdict::passed_if(self.red_flags == 0) }
    }
}
