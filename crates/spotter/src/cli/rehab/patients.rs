//! Running one job on a patient's file, or on each row of a clinic's spreadsheet.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use spotter_core::fault::Fault;
use spotter_core::rehab::{Intake, Norms, Scale};
use spotter_core::text::counted;
use spotter_formats::rehab::sheet::{self, Sheet};
use spotter_formats::table::Row;
use spotter_formats::{Source, json};
use spotter_ops::{Error, ErrorKind, Result};

use crate::cli::{Session, Verdict};

#[derive(Args)]
pub struct Patients {
    /// A patient as JSON, or a spreadsheet (CSV or XLSX) with a patient to a row
    #[arg(value_name = "PATIENT")]
    file: PathBuf,
    /// The sit-to-stand norms: hk or us
    #[arg(long, default_value = "hk")]
    pub norms: Norms,
    /// The answers' scale, where the file doesn't say: 1-5, or 0-4 for the paper form
    #[arg(long)]
    scale: Option<Scale>,
}

pub struct Job<F, T> {
    pub run: F,
    pub render: fn(&T) -> String,
    /// The same for one row of many.
    pub render_line: fn(&T) -> String,
    /// It saves a visit or writes a file, which makes no sense for many patients.
    pub is_for_one: bool,
}

#[derive(Serialize)]
struct SheetReply<'a, T> {
    patients: Vec<RowReply<'a, T>>,
    done: usize,
    red_flags: usize,
    bad_rows: usize,
}

#[derive(Serialize)]
struct RowReply<'a, T> {
    line: usize,
    id: Option<&'a str>,
    #[serde(flatten)]
    result: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Error>,
}

impl Patients {
    pub async fn each<T: Serialize>(
        &self,
        session: &Session,
        job: Job<impl AsyncFn(Intake) -> Result<T>, T>,
    ) -> Result<Verdict> {
        let source = Source::open(&self.file)?;
        let run = async |patient| (job.run)(self.with_scale(patient)?).await;
        if source.is_json() {
            let result = run(json::read(&source)?).await;
            let result =
                result.map_err(|error| blame(error, |fault| fault.in_file(source.name())))?;
            return session.show(&result, job.render);
        }
        let table = sheet::table(&source)?;
        let sheet = Sheet::new(&table)?;
        if !sheet.has_scale() && self.scale.is_none() {
            let message = "has no scale column; add one, or give --scale 1-5 or --scale 0-4";
            return Err(source.fault("missing_field", message).into());
        }
        let run_row = async |row: &Row| {
            run(sheet.intake(row)?).await.map_err(|error| blame(error, |f| sheet.place(f, row)))
        };
        if job.is_for_one {
            let [row] = table.rows.as_slice() else {
                let message =
                    "has several patients, but --athlete, --handout and --fhir are for one";
                return Err(source.fault("usage", message).into());
            };
            return session.show(&run_row(row).await?, job.render);
        }
        let mut patients = Vec::with_capacity(table.rows.len());
        for row in &table.rows {
            let outcome = run_row(row).await;
            let error = outcome.as_ref().err().cloned();
            patients.push(RowReply {
                line: row.line,
                id: sheet.who(row),
                result: outcome.ok(),
                error,
            });
        }
        let reply = SheetReply::new(patients);
        session.show(&reply, |reply| reply.render(job.render_line))?;
        Ok(if reply.bad_rows > 0 {
            Verdict::BadInput
        } else {
            Verdict::passed_if(reply.red_flags == 0)
        })
    }

    fn with_scale(&self, mut patient: Intake) -> Result<Intake, Fault> {
        match (patient.scale, self.scale) {
            (Some(stated), Some(flag)) if stated != flag => {
                let message = format!("is {stated}, but --scale says {flag}");
                return Err(Fault::new("invalid_value", message).at("scale"));
            }
            (stated, flag) => patient.scale = stated.or(flag),
        }
        Ok(patient)
    }
}

/// Only bad input is the file's fault.
fn blame(error: Error, place: impl FnMut(Fault) -> Fault) -> Error {
    if error.kind == ErrorKind::BadInput { error.map_faults(place) } else { error }
}

impl<'a, T> SheetReply<'a, T> {
    fn new(patients: Vec<RowReply<'a, T>>) -> Self {
        let errors = || patients.iter().filter_map(|row| row.error.as_ref());
        let red_flags = errors().filter(|error| error.kind == ErrorKind::CheckFailed).count();
        let (done, bad_rows) = (patients.len() - errors().count(), errors().count() - red_flags);
        Self { patients, done, red_flags, bad_rows }
    }

    fn render(&self, line: fn(&T) -> String) -> String {
        let rows = self.patients.iter().map(|row| {
            let who = row.id.map_or_else(|| format!("line {}", row.line), str::to_owned);
            let error = row.error.as_ref().map(|error| format!("! {error}"));
            format!("{who}\n  {}\n", row.result.as_ref().map(line).or(error).unwrap_or_default())
        });
        let (flags, bad) = (self.red_flags, counted(self.bad_rows, "bad row"));
        let done = counted(self.done, "patient");
        format!("{}\n{done} done, {flags} stopped by a red flag, {bad}.", rows.collect::<String>())
    }
}
