//! Numbers, strings, and strings that stand side by side.

use pegasp_literal::{BadEscape, Text, Value};
use pegasp_nodes::{Build, Constant, Expr};
use pegasp_runtime::{Builder, Span};
use pegasp_tokens::Token;
use smallvec::SmallVec;

use crate::{FindingKind, P, Place, error, since, warn};

/// The parts of a string while they are gathered.
pub(crate) type Parts<'a> = SmallVec<[Expr<'a>; 8]>;

/// The constant for a `NUMBER`.
#[inline(always)]
pub fn number<'a>(p: P<'_, 'a>, token: Token) -> Option<Expr<'a>> {
    match p.text(token).as_bytes() {
        [digit] => Some(p.Constant(Value::Int(i64::from(digit - b'0')), None)),
        _ => longer_number(p, token),
    }
}

fn longer_number<'a>(p: P<'_, 'a>, token: Token) -> Option<Expr<'a>> {
    let text = p.text(token);
    if p.state().feature_version < 6 && text.contains('_') {
        since(p, 6, "Underscores in numeric literals are")?;
    }
    match pegasp_literal::number(text, p.arena()) {
        // The tokenizer lets `09` through before `else`, and CPython then reads it as a float.
        Ok(Value::Int(value @ 1..))
            if matches!(text.as_bytes(), [b'0', b'0'..=b'9' | b'_', ..]) =>
        {
            Some(p.Constant(Value::Float(value as f64), None))
        }
        Ok(value) => Some(p.Constant(value, None)),
        Err(message) => error(p, Place::Line(token.span), (FindingKind::InvalidLiteral, message)),
    }
}

/// The constant for a `STRING`.
#[inline]
pub fn string<'a>(p: P<'_, 'a>, token: Token) -> Option<Expr<'a>> {
    let text = p.text(token);
    let prefix = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (letters, quoted) = text.as_bytes().split_at(prefix);
    let quotes = if matches!(quoted, [a, b, _, ..] if a == b) { 3 } else { 1 };
    let body = text.get(prefix + quotes..text.len() - quotes)?;
    let has = |letter: u8| letters.iter().any(|it| it | 0x20 == letter);
    let decoded = if has(b'b') {
        pegasp_literal::bytes(body, has(b'r'), p.arena()).map(|it| (Value::Bytes(it.0), it.1))
    } else {
        pegasp_literal::string(body, has(b'r'), p.arena()).map(|it| (Value::Str(it.0), it.1))
    };
    let value = checked(p, decoded, token.span.start as usize + prefix + quotes, None)?;
    Some(p.Constant(value, (letters == b"u").then_some("u")))
}

/// Reports what was wrong with a body that starts at `offset`, and gives its value.
#[inline(always)]
pub(crate) fn checked<T>(
    p: P,
    decoded: Result<(T, Option<BadEscape>), String>,
    offset: usize,
    displacement: Option<Span>,
) -> Option<T> {
    match decoded {
        Ok((value, None)) => Some(value),
        Ok((value, Some(escape))) => {
            let span = Span::new(offset + escape.offset, offset + escape.offset + 2);
            warn(p, FindingKind::InvalidEscape, span, escape.message, displacement);
            Some(value)
        }
        Err(message) => error(p, Place::Furthest, (FindingKind::InvalidLiteral, message)),
    }
}

/// Strings, bytes or f-strings that stand side by side, as one.
#[inline(always)]
pub fn concatenate<'a>(p: P<'_, 'a>, parts: &[Expr<'a>]) -> Option<Expr<'a>> {
    match *parts {
        [only] => Some(only),
        _ => concatenate_several(p, parts),
    }
}

fn concatenate_several<'a>(p: P<'_, 'a>, parts: &[Expr<'a>]) -> Option<Expr<'a>> {
    let bytes_of = |part: &Expr<'a>| match part {
        Expr::Constant(Constant { value: Value::Bytes(bytes), .. }) => Some(*bytes),
        _ => None,
    };
    if parts.iter().all(|part| text_of(part).is_some()) {
        return Some(merge(p, parts));
    }
    if !parts.iter().any(|part| bytes_of(part).is_some()) {
        return Some(p.JoinedStr(fold(p, &splice(parts))));
    }
    match parts.iter().map(bytes_of).collect::<Option<Vec<_>>>() {
        Some(all) => Some(p.Constant(Value::Bytes(p.list(&all.concat())), None)),
        None => error(
            p,
            Place::Furthest,
            (FindingKind::InvalidLiteral, "cannot mix bytes and nonbytes literals"),
        ),
    }
}

/// T-strings that stand side by side, as one.
pub fn concatenate_templates<'a>(p: P<'_, 'a>, parts: &[Expr<'a>]) -> Expr<'a> {
    p.TemplateStr(fold(p, &splice(parts)))
}

/// The parts, with those of each f-string or t-string in its place.
fn splice<'a>(parts: &[Expr<'a>]) -> Parts<'a> {
    let inside = parts.iter().flat_map(|part| match part {
        Expr::JoinedStr(joined) => joined.values,
        Expr::TemplateStr(template) => template.values,
        _ => std::slice::from_ref(part),
    });
    inside.copied().collect()
}

pub(crate) fn text_of<'a>(part: &Expr<'a>) -> Option<Text<'a>> {
    match part {
        Expr::Constant(Constant { value: Value::Str(text), .. }) => Some(*text),
        _ => None,
    }
}

/// Merges each run of text, and drops the text that is empty.
pub(crate) fn fold<'a>(p: P<'_, 'a>, parts: &[Expr<'a>]) -> &'a [Expr<'a>] {
    let mut folded = Parts::new();
    for run in parts.chunk_by(|a, b| text_of(a).is_some() && text_of(b).is_some()) {
        let part = if let [only] = *run { only } else { merge(p, run) };
        if !text_of(&part).is_some_and(Text::is_empty) {
            folded.push(part);
        }
    }
    p.list(&folded)
}

/// One constant for a run of text, which must not be empty. It has the kind of the first.
pub(crate) fn merge<'a>(p: P<'_, 'a>, run: &[Expr<'a>]) -> Expr<'a> {
    let [Expr::Constant(first), .., Expr::Constant(last)] = run else { return run[0] };
    let texts: SmallVec<[Text; 8]> = run.iter().filter_map(text_of).collect();
    p.at(first.span.to(last.span)).Constant(Value::Str(Text::concat(p.arena(), &texts)), first.kind)
}
