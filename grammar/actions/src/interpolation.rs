//! F-strings and t-strings.

use pegasp_literal::{BadEscape, Text, Value};
use pegasp_nodes::{Build, Expr, FormattedValue};
use pegasp_runtime::{Builder, Span, Spanned};
use pegasp_tokens::{Token, TokenKind};

use crate::literals::{Parts, checked, fold, merge, text_of};
use crate::{FindingKind, P, Place, between, error, id};

/// A part of an f-string, of a t-string or of a format spec.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    /// Text that is not decoded yet: CPython reports a bad escape at the closing quote.
    Text(Span),
    /// Text in a format spec, which CPython decodes at once.
    Decoded(Expr<'a>),
    /// `{value=!r:spec}`
    Field {
        /// The field as an f-string has it.
        node: &'a FormattedValue<'a>,
        /// The offset of the `!`, the `:` or the `}` after the value.
        text_end: u32,
        /// Whether `=` follows the value.
        echoes: bool,
    },
}

/// `!r`
pub fn conversion(p: P, bang: Token, letter: Token) -> Option<(Token, Token)> {
    if bang.span.end != letter.span.start {
        let message = "conversion type must come right after the exclamation mark";
        return field_error(p, between(bang, letter), message);
    }
    match id(p, letter) {
        "s" | "r" | "a" => Some((bang, letter)),
        other => {
            let message =
                format!("invalid conversion character '{other}': expected 's', 'r', or 'a'");
            field_error(p, letter, &message)
        }
    }
}

/// `{value=!r:spec}`
#[inline]
pub fn field<'a>(
    p: P<'_, 'a>,
    value: Expr<'a>,
    echo: Option<Token>,
    conversion: Option<(Token, Token)>,
    spec: Option<Expr<'a>>,
    closer: Token,
) -> Option<Piece<'a>> {
    // CPython fails with a ValueError on this.
    if let Some(sign) = echo
        && p.state().deepest_fields.binary_search(&p.span().start).is_ok()
    {
        return field_error(p, sign, "expressions with '=' nested too deeply");
    }
    let letter = match conversion {
        Some((_, letter)) => i32::from(*id(p, letter).as_bytes().first()?),
        None if echo.is_some() && spec.is_none() => i32::from(b'r'),
        None => -1,
    };
    let after_echo = conversion.map(|it| it.0.span).or(spec.map(|it| it.span()));
    let text_end = after_echo.unwrap_or(closer.span).start;
    let node = FormattedValue { span: p.span(), value, conversion: letter, format_spec: spec };
    Some(Piece::Field { node: p.arena().alloc(node), text_end, echoes: echo.is_some() })
}

/// `f"..."`
pub fn fstring<'a>(p: P<'_, 'a>, pieces: &[Piece<'a>]) -> Option<Expr<'a>> {
    with_parts(p, pieces, false, |parts| p.JoinedStr(fold(p, parts)))
}

/// `t"..."`
pub fn tstring<'a>(p: P<'_, 'a>, pieces: &[Piece<'a>]) -> Option<Expr<'a>> {
    with_parts(p, pieces, true, |parts| p.TemplateStr(fold(p, parts)))
}

/// Text in a format spec.
pub fn spec_text<'a>(p: P<'_, 'a>, token: Token) -> Option<Piece<'a>> {
    Some(Piece::Decoded(p.Constant(Value::Str(decode(p, token.span, None)?), None)))
}

/// `:spec`. In CPython, one of several texts and no field is a bare constant.
pub fn format_spec<'a>(p: P<'_, 'a>, pieces: &[Piece<'a>]) -> Option<Expr<'a>> {
    with_parts(p, pieces, false, |parts| {
        let is_bare = parts.len() > 1 && parts.iter().all(|part| text_of(part).is_some());
        match is_bare.then(|| text_of(&merge(p, parts))).flatten() {
            Some(text) => p.Constant(Value::Str(text), None),
            None => p.JoinedStr(fold(p, parts)),
        }
    })
}

/// Lends the nodes for the pieces to `build`. Returning them would copy the whole list.
#[inline(always)]
fn with_parts<'a>(
    p: P<'_, 'a>,
    pieces: &[Piece<'a>],
    is_template: bool,
    build: impl FnOnce(&[Expr<'a>]) -> Expr<'a>,
) -> Option<Expr<'a>> {
    let mut parts = Parts::new();
    for piece in pieces {
        match *piece {
            Piece::Text(span) => {
                // CPython counts the lines of a warning from the closing quote.
                let text = decode(p, span, Some(span.to(p.span())))?;
                if !text.is_empty() {
                    parts.push(p.at(span).Constant(Value::Str(text), None));
                }
            }
            Piece::Decoded(text) => {
                parts.extend(text_of(&text).is_some_and(|it| !it.is_empty()).then_some(text));
            }
            Piece::Field { node, text_end, echoes } => {
                let span = Span { start: node.span.start + 1, end: text_end };
                let text = if echoes || is_template { without_comments(p, span) } else { "" };
                if echoes {
                    parts.push(p.at(span).Constant(text.into(), None));
                }
                parts.push(if is_template {
                    let before_blanks = text.trim_end_matches([' ', '\t', '\n', '\x0c', '\\']);
                    let text = before_blanks.strip_suffix('=').unwrap_or(text).into();
                    p.at(node.span).Interpolation(
                        node.value,
                        text,
                        node.conversion,
                        node.format_spec,
                    )
                } else {
                    Expr::FormattedValue(node)
                });
            }
        }
    }
    Some(build(&parts))
}

/// A doubled brace ends the token that holds it.
#[inline]
fn decode<'a>(p: P<'_, 'a>, span: Span, displacement: Option<Span>) -> Option<Text<'a>> {
    let mut text = p.text(span);
    if text.ends_with("{{") || text.ends_with("}}") {
        text = &text[..text.len() - 1];
    }
    let is_raw = p.state().raw_pieces.binary_search(&span.start).is_ok();
    // The tokenizer has warned of a backslash before a brace.
    let is_new = |escape: &BadEscape| !text[escape.offset + 1..].starts_with(['{', '}']);
    let decoded = pegasp_literal::string(text, is_raw, p.arena());
    let decoded = decoded.map(|(value, escape)| (value, escape.filter(is_new)));
    checked(p, decoded, span.start as usize, displacement)
}

/// The source of an expression. Like CPython, this does not know triple quotes.
fn without_comments<'a>(p: P<'_, 'a>, span: Span) -> &'a str {
    let source = p.text(span);
    if memchr::memchr2(b'#', b'\r', source.as_bytes()).is_none() {
        return source;
    }
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let (mut kept, mut open_quote) = (String::new(), None);
    let mut characters = source.chars();
    while let Some(character) = characters.next() {
        match character {
            '#' if open_quote.is_none() => {
                kept.extend(characters.find(|&it| it == '\n'));
                continue;
            }
            '"' | '\'' if open_quote.is_none() => open_quote = Some(character),
            _ if open_quote == Some(character) => open_quote = None,
            _ => {}
        }
        kept.push(character);
        if character == '\\' {
            kept.extend(characters.next());
        }
    }
    p.arena().alloc_str(&kept)
}

/// Raises an error whose message starts with the kind of string that the alternative is in.
#[cold]
pub fn field_error<T>(p: P, place: impl Into<Place>, message: &str) -> Option<T> {
    let mut closed = 0;
    let before = &p.tokens().kinds()[..p.first_token().index];
    let opener = before.iter().rev().find(|kind| {
        match kind {
            TokenKind::FstringEnd | TokenKind::TstringEnd => closed += 1,
            TokenKind::FstringStart | TokenKind::TstringStart => closed -= 1,
            _ => {}
        }
        closed < 0
    });
    let letter = if opener == Some(&TokenKind::TstringStart) { 't' } else { 'f' };
    error(p, place, (FindingKind::InvalidField, format!("{letter}-string: {message}")))
}
