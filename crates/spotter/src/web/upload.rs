//! A form that sends a file.

use axum::extract::Multipart;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use spotter_core::caps::FILE_BYTES;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_formats::Source;

use super::Form;
use crate::server::Failure;

/// The file and the other fields. The file is newly chosen, or `carried` in base64 by a preview.
pub async fn receive(mut parts: Multipart) -> Result<(Source, Form), Failure> {
    let broken = || {
        let message = format!("the upload broke off, or is over {} MB", FILE_BYTES.most >> 20);
        Fault::new(Code::InvalidBody, message)
    };
    let (mut form, mut bytes) = (Form::default(), None);
    while let Some(part) = parts.next_field().await.map_err(|_| broken())? {
        let field = part.name().unwrap_or_default().to_owned();
        if let Some(name) = part.file_name() {
            form.push("file_name".into(), name.to_owned());
            bytes = Some(part.bytes().await.map_err(|_| broken())?.into());
        } else if field == "carried" {
            let text = part.bytes().await.map_err(|_| broken())?;
            bytes = Some(STANDARD.decode(text).map_err(|_| broken())?);
        } else {
            form.push(field, part.text().await.map_err(|_| broken())?);
        }
    }
    let bytes = bytes.ok_or_else(|| Fault::new(Code::MissingField, "choose a file"))?;
    Ok((Source::new(form.get("file_name"), bytes)?.with_sheets(form.all("sheet")), form))
}
