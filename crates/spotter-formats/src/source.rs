//! A file's bytes and the name to blame in an error.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use spotter_core::caps::FILE_BYTES;
use spotter_core::code::Code;
use spotter_core::fault::Fault;

/// A clone shares the bytes.
#[derive(Debug, Clone)]
pub struct Source {
    name: String,
    bytes: Arc<Vec<u8>>,
    encoding: OnceLock<&'static Encoding>,
    sheets: Vec<String>,
    ignored_columns: Vec<String>,
}

impl Source {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<Self, Fault> {
        let (name, bytes) = (name.into(), Arc::new(bytes.into()));
        let (encoding, sheets, ignored_columns) = Default::default();
        let source = Self { name, bytes, encoding, sheets, ignored_columns };
        FILE_BYTES.check(source.bytes.len()).map_err(|fault| fault.in_file(&source.name))?;
        Ok(source)
    }

    /// Reads the file at `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Fault> {
        if path == Path::new("-") {
            return Self::read("standard input", io::stdin().lock());
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let size = usize::try_from(size).unwrap_or(usize::MAX);
        FILE_BYTES.check(size).map_err(|fault| fault.in_file(&name))?;
        Self::read(&name, file)
    }

    fn read(name: &str, input: impl Read) -> Result<Self, Fault> {
        let mut bytes = Vec::new();
        let mut bounded = input.take(FILE_BYTES.most as u64 + 1);
        bounded.read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
        Self::new(name, bytes)
    }

    /// Says which sheets are meant, if this is a workbook. With none, its reader looks.
    #[must_use]
    pub fn with_sheets(self, sheets: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { sheets: sheets.into_iter().map(Into::into).collect(), ..self }
    }

    pub fn sheets(&self) -> &[String] {
        &self.sheets
    }

    /// Says which columns of a sheet not to read, by their headings.
    #[must_use]
    pub fn ignoring(mut self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.ignored_columns.extend(columns.into_iter().map(Into::into));
        self
    }

    pub fn ignored_columns(&self) -> &[String] {
        &self.ignored_columns
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The text without its BOM, in whichever encoding it was saved.
    ///
    /// The Markdown fence around an assistant's answer is left out too.
    pub fn text(&self) -> Cow<'_, str> {
        let text = self.encoding.get_or_init(|| encoding_of(&self.bytes)).decode(&self.bytes).0;
        inside_fence(&text).map(str::to_owned).map_or(text, Cow::Owned)
    }

    /// Judged by the content, since standard input and uploads have no useful name.
    pub fn is_json(&self) -> bool {
        const JUDGED_BYTES: usize = 256 * 1024;
        if self.is_workbook() {
            return false;
        }
        let text = self.text();
        let mut lines = text[..text.floor_char_boundary(JUDGED_BYTES)].lines().map(str::trim_start);
        let first = lines.find(|line| !line.is_empty() && !line.starts_with("//"));
        first.is_some_and(|line| line.starts_with(['{', '[']))
    }

    /// An XLSX file, which is a ZIP archive.
    pub fn is_workbook(&self) -> bool {
        self.bytes.starts_with(b"PK\x03\x04")
    }

    /// A fault in this file.
    pub fn fault(&self, code: Code, message: impl Into<String>) -> Fault {
        Fault::new(code, message).in_file(&self.name)
    }
}

/// A BOM overrules this when the bytes are decoded.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // The detector says the same of valid UTF-8, but only after scoring every other encoding.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// It starts with the fence's line end, so that lines keep their numbers.
fn inside_fence(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
    Some(&inside[inside.find('\n')?..])
}

fn unreadable(name: &str, error: &io::Error) -> Fault {
    Fault::new(Code::UnreadableFile, format!("can't be read: {error}")).in_file(name)
}
