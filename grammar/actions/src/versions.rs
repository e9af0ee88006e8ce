//! The gates that keep newer syntax from older versions of Python.
//!
//! `feature_version` stops the parse, as in CPython. A target version only has such syntax
//! noted, so that any other error in the file is reported ahead of it.

use std::mem::replace;

use pegasp_nodes::{Expr, FormattedValue};
use pegasp_runtime::{Builder, Span, Spanned};
use pegasp_tokens::Token;

use crate::{Context, Draft, FindingKind, P, Piece, Place, Stage, error};

impl Context {
    /// Notes syntax that came with Python 3.`minor`, if the target is older.
    #[inline]
    pub fn gate(&self, minor: u8, feature_is: &str, span: Span) {
        if self.target_version < minor {
            self.refuse(span, || only_since(minor, feature_is));
        }
    }

    #[cold]
    fn refuse(&self, span: Span, message: impl FnOnce() -> String) {
        let (kind, stage) = (FindingKind::UnsupportedSyntax, Stage::Parser);
        self.unsupported.borrow_mut().push(Draft { kind, stage, message: message(), place: span });
    }
}

#[cold]
fn only_since(minor: u8, feature_is: &str) -> String {
    format!("{feature_is} only supported in Python 3.{minor} and greater")
}

/// Keeps the alternative from a target older than Python 3.`minor`, and from a `feature_version`
/// that is.
#[inline]
pub fn since(p: P, minor: u8, feature_is: &str) -> Option<()> {
    since_at(p, minor, feature_is, || p.span())
}

/// The same as [`since`], where a target refuses only a part of the alternative.
#[inline]
pub fn since_at(p: P, minor: u8, feature_is: &str, part: impl FnOnce() -> Span) -> Option<()> {
    if p.state().feature_version < minor {
        return error(
            p,
            Place::Furthest,
            (FindingKind::UnsupportedSyntax, only_since(minor, feature_is)),
        );
    }
    if p.state().target_version < minor {
        p.state().gate(minor, feature_is, part());
    }
    Some(())
}

/// Keeps from an older target what CPython's `feature_version` lets through. `found` is the token
/// or node at fault, if the syntax is there.
#[inline]
pub fn gate<T: Spanned>(p: P, minor: u8, feature_is: &str, found: impl FnOnce() -> Option<T>) {
    if p.state().target_version < minor
        && let Some(place) = found()
    {
        p.state().gate(minor, feature_is, place.span());
    }
}

/// The first of `items` that has a star.
pub fn starred<'a>(items: &[Expr<'a>]) -> Option<Expr<'a>> {
    items.iter().copied().find(|item| matches!(item, Expr::Starred(_)))
}

/// The expression that is all of the alternative, if it is a `:=` with no brackets of its own.
pub fn bare_walrus<'a>(p: P, value: Expr<'a>) -> Option<Expr<'a>> {
    Some(value).filter(|it| matches!(it, Expr::NamedExpr(node) if node.span == p.span()))
}

/// Gates what an f-string may hold since Python 3.12. Before that, it was first read as a plain
/// string, and its fields were then cut out of the text.
#[inline]
pub fn gate_fstring(p: P, opener: Token, pieces: &[Piece], closer: Token) {
    if p.state().target_version <= 12 {
        gate_old_fstring(p, opener.span, pieces, closer.span);
    }
}

#[cold]
fn gate_old_fstring(p: P, opener: Span, pieces: &[Piece], closer: Span) {
    let (body, quotes) = (Span { start: opener.end, end: closer.start }, p.text(closer));
    let text = p.text(body).replace("\r\n", "\n");
    let (mut rest, mut has_quotes, mut has_break) = (text.as_bytes(), false, false);
    while let Some((&byte, after)) = rest.split_first() {
        if rest.starts_with(quotes.as_bytes()) && !replace(&mut has_quotes, true) {
            p.state().gate(12, "Reusing the quotes of an f-string inside it is", p.span());
        } else if matches!(byte, b'\n' | b'\r')
            && quotes.len() == 1
            && !replace(&mut has_break, true)
        {
            p.state().gate(12, "Line breaks in single-quoted f-strings are", p.span());
        }
        rest = if byte == b'\\' { after.get(1..).unwrap_or_default() } else { after };
    }
    let is_raw = p.text(opener).contains(['r', 'R']);
    for piece in pieces {
        if let Piece::Field { node, .. } = piece {
            gate_field(p, node, 1, is_raw);
        }
    }
}

fn gate_field(p: P, field: &FormattedValue, level: usize, is_raw: bool) {
    let end = field.format_spec.map_or(field.span.end - 1, |spec| spec.span().start);
    let head = p.text(Span { start: field.span.start + 1, end });
    let is_converted = field.conversion != -1 && !head.trim_end().ends_with('=');
    let feature_is = if level > 2 {
        Some("Fields nested three deep in an f-string are")
    } else if head.contains('\\') {
        Some("Backslashes in the expressions of f-strings are")
    } else if has_comment(head) {
        Some("Comments in the expressions of f-strings are")
    } else if matches!(field.value, Expr::Starred(_)) {
        // Only an annotation that is never evaluated gets this far.
        Some("A lone starred expression in an f-string is")
    } else if is_converted && !["!r", "!s", "!a"].iter().any(|it| head.ends_with(it)) {
        Some("Anything but a plain letter between an f-string's '!' and ':' or '}' is")
    } else {
        None
    };
    if let Some(feature_is) = feature_is {
        p.state().gate(12, feature_is, field.span);
    }
    let parts = match &field.format_spec {
        Some(Expr::JoinedStr(spec)) => spec.values,
        spec => spec.as_slice(),
    };
    for &part in parts {
        match part {
            Expr::FormattedValue(inner) => gate_field(p, inner, level + 1, is_raw),
            _ if is_raw && p.state().target_version == 12 => refuse_raw_spec(p, part.span()),
            _ => gate_doubled_brace(p, part.span()),
        }
    }
}

/// After a field in a format spec, `{{` is now text. It used to open a field that holds a set or a
/// dict, which then has to end in `}}`.
fn gate_doubled_brace(p: P, text: Span) {
    let rest = p.text(Span { start: text.start, end: p.span().end });
    if let Some(at) = p.text(text).find("{{")
        && rest[at..].split_once('}').is_none_or(|(_, after)| !after.starts_with('}'))
    {
        p.state().gate(12, "A doubled brace in a format spec is", text);
    }
}

/// Python 3.12 alone decodes the escapes in the format spec of a raw f-string.
fn refuse_raw_spec(p: P, text: Span) {
    if pegasp_literal::string(p.text(text), false, p.arena()).is_err() {
        let message = "Python 3.12 takes this for a bad escape, although the f-string is raw";
        p.state().refuse(text, || message.to_owned());
    }
}

/// Whether code without backslashes has a `#` outside its strings.
fn has_comment(mut code: &str) -> bool {
    while let Some(at) = code.find(['#', '"', '\'']) {
        code = &code[at..];
        let Some(quotes) = ["'''", "\"\"\"", "'", "\""].into_iter().find(|it| code.starts_with(it))
        else {
            return true;
        };
        code = code[quotes.len()..].split_once(quotes).map_or("", |(_, after)| after);
    }
    false
}
