//! Strong writes a quote inside a note without doubling it, which would run cells and rows together.

/// How far past a stray quote the end of its cell is looked for, in quotes.
const STRAY_QUOTES: usize = 64;

/// The text with those quotes doubled, if it has any.
pub fn mend(text: &str, separator: char) -> Option<String> {
    let (mut mended, mut copied, mut from) = (String::new(), 0, 0);
    while let Some(quote) = text[from..].find('"').map(|at| from + at) {
        from = quote + 1;
        if quote > 0 && !text[..quote].ends_with([separator, '\n']) {
            continue;
        }
        let inside = &text[from..];
        let ends_cell = |&at: &usize| {
            let after = inside[at + 1..].trim_start_matches([' ', '\r']);
            after.is_empty() || after.starts_with([separator, '\n'])
        };
        if let Some(end) = closing_quote(inside).filter(ends_cell) {
            from += end + 1;
            continue;
        }
        // Before the next cell opens, the first quote that ends a cell and leaves the quotes inside
        // it in pairs; or, as after `24"`, the first that ends a cell at all.
        let quotes = inside.match_indices('"').map(|(at, _)| at).take(STRAY_QUOTES);
        let own = quotes.take_while(|&at| !inside[..at].ends_with([separator, '\n']));
        let ends = own.enumerate().filter(|(_, at)| ends_cell(at));
        if let Some((_, end)) = ends.min_by_key(|&(quotes_before, _)| quotes_before % 2) {
            mended += &text[copied..from];
            mended += &inside[..end].replace('"', "\"\"");
            (copied, from) = (from + end, from + end + 1);
        }
    }
    (copied > 0).then(|| mended + &text[copied..])
}

/// The first quote that isn't doubled.
fn closing_quote(inside: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + inside[from..].find('"')?;
        if !inside[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stray_quotes_are_doubled_and_a_sound_file_is_left_alone() {
        let with = |note: &str| format!("1,\"{note}\",\"\"\n\"2\",\"x\",\"\"");
        for note in [r#"keep "form""#, r#"24""#, r#"said "go", then left"#, "a \"b\" c\nd"] {
            let sound = with(&note.replace('"', "\"\""));
            assert_eq!(mend(&with(note), ',').as_ref(), Some(&sound));
            assert_eq!(mend(&sound, ','), None);
        }
    }
}
