//! The coding comment, such as `# -*- coding: latin-1 -*-`.

use std::ops::Range;

use crate::Span;

/// A coding comment.
pub(super) struct Cookie<'s> {
    /// The encoding, as CPython's messages name it.
    pub name: &'s str,
    /// The line of the comment, without its ending.
    pub line: &'s [u8],
    pub lineno: usize,
    /// Where the name is in the source.
    range: Range<usize>,
}

impl<'s> Cookie<'s> {
    /// Looks in the first line, and in the second if the first has no code.
    pub fn find(source: &'s [u8]) -> Option<Cookie<'s>> {
        let mut start = 0;
        for lineno in 1..=2 {
            let rest = &source[start..];
            let first = rest.iter().find(|byte| !matches!(byte, b' ' | b'\t' | b'\x0c'))?;
            if !matches!(first, b'#' | b'\n' | b'\r') {
                return None;
            }
            let (line, after) =
                rest.split_at(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
            if let Some(name) = declared_name(line) {
                let range = start + name.start..start + name.end;
                let name = usual_spelling(str::from_utf8(&line[name]).ok()?);
                return Some(Cookie { name, line, lineno, range });
            }
            start += line.len() + if after.starts_with(b"\r\n") { 2 } else { after.len().min(1) };
        }
        None
    }

    /// The span of the name in `source` read as lossy UTF-8.
    pub fn span(&self, source: &[u8]) -> Span {
        let start = String::from_utf8_lossy(&source[..self.range.start]).len();
        Span::new(start, start + self.range.len())
    }
}

/// The first match of `coding[:=][ \t]*([-\w.]+)`.
fn declared_name(line: &[u8]) -> Option<Range<usize>> {
    let run = |from: usize, allowed: fn(&&u8) -> bool| {
        from..from + line[from..].iter().take_while(allowed).count()
    };
    memchr::memchr2_iter(b':', b'=', line)
        .filter(|&at| line[..at].ends_with(b"coding"))
        .map(|at| run(at + 1, |byte| matches!(byte, b' ' | b'\t')).end)
        .map(|at| run(at, |byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte)))
        .find(|name| !name.is_empty())
}

/// UTF-8 and Latin-1 are known in any case, with `_` for `-`, and with a suffix such as `-unix`.
fn usual_spelling(name: &str) -> &str {
    let folded =
        || name.bytes().map(|byte| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() });
    let is =
        |known: &str| folded().chain([b'-']).take(known.len() + 1).eq(known.bytes().chain([b'-']));
    if is("utf-8") {
        "utf-8"
    } else if is("latin-1") || is("iso-8859-1") || is("iso-latin-1") {
        "iso-8859-1"
    } else {
        name
    }
}
