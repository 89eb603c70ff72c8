//! Telling a file's name from a person's id, where one argument may be either.

use std::path::Path;

const EXTENSIONS: [&str; 14] = [
    "csv", "tsv", "txt", "xlsx", "xls", "xlsm", "ods", "numbers", "json", "jsonl", "xml", "pdf",
    "zip", "docx",
];

/// An id may have a dot or a slash, as `tom.lee` and `K/101` do. The file need not exist.
pub fn looks_like_a_file(word: &str) -> bool {
    let path = Path::new(word);
    // `cvs` and `xslx` are slips.
    let letters = |word: &str| {
        let mut letters = word.to_ascii_lowercase().into_bytes();
        letters.sort_unstable();
        letters
    };
    let extension = path.extension().map(|end| letters(&end.to_string_lossy()));
    word == "-"
        || extension.is_some_and(|end| EXTENSIONS.iter().any(|known| letters(known) == end))
        || ["/", "./", "../", "~/"].iter().any(|start| word.starts_with(start))
        || word.contains('\\')
        || path.parent().is_some_and(Path::is_dir)
}
