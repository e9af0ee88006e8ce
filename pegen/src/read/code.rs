//! Finds the end of an action or a type without understanding it.

/// The language of a grammar's actions, as far as strings and comments go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Rust,
    /// Python or C, in a grammar written for Python's pegen.
    Other,
}

/// The characters of `code` outside strings and comments, with their offsets.
pub(crate) fn significant(code: &str, language: Language) -> impl Iterator<Item = (usize, char)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = &code[at..];
            let next = rest.chars().next()?;
            let opaque = match language {
                Language::Rust => rust_string_or_comment(rest),
                Language::Other => other_string_or_comment(rest),
            };
            at += opaque.unwrap_or(next.len_utf8());
            if opaque.is_none() {
                return Some((at - next.len_utf8(), next));
            }
        }
    })
}

/// The offset of the bracket that closes the one that `code` starts with.
pub(super) fn closer(code: &str, [open, close]: [char; 2], language: Language) -> Option<usize> {
    let mut depth = 0_usize;
    significant(code, language).find_map(|(at, next)| {
        depth += usize::from(next == open);
        depth -= usize::from(next == close);
        (depth == 0).then_some(at)
    })
}

/// The length of the text in `quote`s that `text` starts with, the quotes included.
pub(super) fn quoted(text: &str, quote: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = quote.len();
    while !bytes.get(at..)?.starts_with(quote.as_bytes()) {
        at += if *bytes.get(at)? == b'\\' { 2 } else { 1 };
    }
    Some(at + quote.len())
}

/// The Python-style quote that `text` starts with.
pub(super) fn opening_quote(text: &str) -> Option<&'static str> {
    ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| text.starts_with(quote))
}

/// `text` up to its first line break.
pub(super) fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or_default()
}

fn rust_string_or_comment(rest: &str) -> Option<usize> {
    match rest.as_bytes() {
        [b'/', b'/', ..] => Some(first_line(rest).len()),
        [b'/', b'*', ..] => Some(nested_comment(rest.as_bytes())),
        [b'"', ..] => Some(quoted(rest, "\"").unwrap_or(rest.len())),
        [b'\'', b'\\', ..] => quoted(rest, "'"),
        [b'\'', ..] => {
            // Without a quote after one character, it is a lifetime or a label.
            let end = 1 + rest[1..].chars().next()?.len_utf8();
            rest[end..].starts_with('\'').then_some(end + 1)
        }
        [b'r', b'"' | b'#', ..] => {
            let body = rest[1..].trim_start_matches('#');
            let end = format!("\"{}", &rest[1..rest.len() - body.len()]);
            let body = body.strip_prefix('"')?;
            Some(body.find(&end).map_or(rest.len(), |at| rest.len() - body.len() + at + end.len()))
        }
        _ => None,
    }
}

fn nested_comment(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < bytes.len() {
        (at, depth) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

fn other_string_or_comment(rest: &str) -> Option<usize> {
    if rest.starts_with('#') {
        return Some(first_line(rest).len());
    }
    quoted(rest, opening_quote(rest)?)
}
