//! Importing a member list. The file is chosen once, and the preview carries it until it is stored.

mod preview;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Multipart};
use axum::routing::get;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{Markup, html};
use spotter_core::caps::FILE_BYTES;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_formats::Source;
use spotter_formats::table::date::DateOrder;
use spotter_ops::ErrorKind;
use spotter_ops::athletes::{ImportMembers, SamePerson};

use crate::server::{Failure, Server, body};
use crate::web::upload::receive;
use crate::web::{Form, Result, Section, Viewer, ui};

pub const PATH: &str = "/member-list";
/// The field of each answer is this and a line. Its value is one of these, or `SAME` and an id.
const LINE: &str = "line.";
const NEW: &str = "new";
const LEAVE_OUT: &str = "out";
const SAME: &str = "=";
/// The box of a condition has the value `LINE=CONDITION`, and its date's field is `DATE` and that.
const HAS_CONDITION: &str = "has_condition";
const DATE: &str = "date.";

pub fn routes() -> Router<Server> {
    // A file grows by a third on its way through the preview.
    let route = get(show).post(upload).layer(DefaultBodyLimit::max(2 * FILE_BYTES.most));
    Router::new().route(PATH, route)
}

async fn show(viewer: Viewer) -> Result {
    viewer.context.permit::<ImportMembers>()?;
    page(&viewer, chooser(None), None)
}

async fn upload(viewer: Viewer, parts: Multipart) -> Result {
    viewer.context.permit::<ImportMembers>()?;
    let (file, form) = match body::in_time(receive(parts)).await {
        Ok(received) => received,
        Err(failure) => return page(&viewer, chooser(Some(&failure)), Some(&failure)),
    };
    let run = async |dry_run, form: Form| {
        viewer.run(ImportMembers { dry_run, ..request(&file, &form)? }).await
    };
    let mut refusal = None;
    if !form.get("import").is_empty() {
        match run(false, form.clone()).await {
            Ok(report) => return page(&viewer, preview::done(&report), None),
            Err(failure) => refusal = Some(failure),
        }
    }
    let previewed = match run(true, form.clone()).await {
        // A condition's missing date is mended on the preview, which must not be lost for it.
        Err(failure) if !form.get(HAS_CONDITION).is_empty() => {
            refusal = Some(failure);
            run(true, form.clone().without(HAS_CONDITION)).await
        }
        previewed => previewed,
    };
    match previewed {
        Ok(report) => {
            // The preview shows who is in doubt better than the refusal does.
            let error = refusal.as_ref().filter(|it| it.error.kind != ErrorKind::Conflict);
            let fields = html! { (ui::error(error)) (preview::fields(&report, &form)) };
            page(&viewer, carrying(&file, &form, fields), refusal.as_ref())
        }
        Err(failure) => {
            let body = match question(&failure, &form) {
                Some(fields) => carrying(&file, &form, fields),
                None => chooser(Some(&failure)),
            };
            page(&viewer, body, Some(&failure))
        }
    }
}

fn request(file: &Source, form: &Form) -> Result<ImportMembers, Failure> {
    let mut request = ImportMembers {
        same_names: !form.get("same_names").is_empty(),
        include_inactive: !form.get("include_inactive").is_empty(),
        share_health_notes: !form.get("share_health_notes").is_empty(),
        ignore_column: form.all("ignore_column").map(str::to_owned).collect(),
        date_order: form.all("date_order").next().map(str::parse).transpose()?,
        ..ImportMembers::new(file.clone())
    };
    for ticked in form.all(HAS_CONDITION) {
        let date_field = format!("{DATE}{ticked}");
        request.has_condition.push(format!("{ticked}:{}", form.get(&date_field)).parse()?);
    }
    for (line, answer) in form.under(LINE) {
        let garbled = || Fault::new(Code::InvalidForm, "the form could not be read");
        let line = line.parse().map_err(|_| garbled())?;
        match answer {
            NEW => request.new_person.push(line),
            LEAVE_OUT => request.leave_out.push(line),
            _ => {
                let id = answer.strip_prefix(SAME).ok_or_else(garbled)?;
                let athlete = (!id.is_empty()).then(|| UserId::new(id));
                request.same_person.push(SamePerson { line, athlete });
            }
        }
    }
    Ok(request)
}

fn page(viewer: &Viewer, body: Markup, failure: Option<&Failure>) -> Result {
    const TITLE: &str = "Import members";
    let back = html! { a.button href="/athletes" { "Athletes" } };
    let content = html! { (ui::heading(TITLE, "From your booking system's list.", back)) (body) };
    viewer.page(Section::Athletes, TITLE, content).with("records.css").after(failure).ok()
}

fn chooser(failure: Option<&Failure>) -> Markup {
    html! {
        form.card.stack method="post" enctype="multipart/form-data" action=(PATH) {
            (ui::error(failure))
            label.field {
                span { "Member list, as CSV or XLSX" }
                input type="file" name="file" required;
                small { "You see who would be added before anything is stored. Phones, addresses and payments are never kept." }
            }
            button.primary { "Preview" }
        }
    }
}

/// A form that sends the file again, with what has been said about reading it.
fn carrying(file: &Source, form: &Form, fields: Markup) -> Markup {
    html! {
        form.stack method="post" enctype="multipart/form-data" action=(PATH) {
            (fields)
            (ui::hidden("file_name", file.name()))
            @for name in ["sheet", "date_order"] { @for value in form.all(name).take(1) { (ui::hidden(name, value)) } }
            (ui::hidden("carried", STANDARD.encode(file.bytes())))
        }
    }
}

/// The question that the file raised, if it is one that a tap answers.
fn question(Failure { error, .. }: &Failure, form: &Form) -> Option<Markup> {
    let fault = error.details.first()?;
    // What follows the cause is how to answer at the command line.
    let cause = fault.message.split("; ").next().unwrap_or_default();
    let (said, choices) = match fault.code {
        Code::SeveralSheets => {
            let sheets = fault.suggestions.iter().map(|name| (name, name));
            (format!("This file {cause}."), form.chips("radio", "sheet", "Sheet to read", sheets))
        }
        Code::AmbiguousDate if form.get("date_order").is_empty() => {
            let orders = ui::options::<DateOrder>();
            (format!("The birthday {cause}."), form.chips("radio", "date_order", "Dates", orders))
        }
        _ => return None,
    };
    Some(html! {
        div.card.stack { p.notice.warn role="alert" { (said) } (choices) button.primary { "Preview" } }
    })
}
