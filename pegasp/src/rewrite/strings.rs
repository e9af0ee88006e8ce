//! Writes literals in the file's own quotes and encoding, and changes f-strings piece by piece.

use std::fmt::Write;
use std::ops::Range;

use super::changes::echoes;
use super::layout::quote_of;
use super::nodes::{StringField, string_parts};
use super::verify::means;
use super::writer::{Context, Writer};
use crate::ast::{AnyNode, Constant, Expr, Node, Spanned, Text, Value, descend};
use crate::unparse::{Binding, outline};

/// What a text stands between.
#[derive(Clone, Copy)]
struct Literal {
    quote: &'static str,
    is_raw: bool,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Str,
    Bytes,
    Interpolated,
    FormatSpec,
}

impl Literal {
    fn like(opener: &str, kind: Kind) -> Literal {
        let prefix = opener.split(['\'', '"']).next().unwrap_or_default();
        Literal { quote: quote_of(opener), is_raw: prefix.contains(['r', 'R']), kind }
    }
}

impl<'a> Writer<'a> {
    pub(super) fn constant(&mut self, node: &'a Constant<'a>, old: Option<AnyNode<'a>>) {
        let (codes, kind, prefix): (Vec<u32>, _, _) = match node.value {
            Value::Str(text) => {
                (text.code_points().collect(), Kind::Str, node.kind.unwrap_or_default())
            }
            Value::Bytes(bytes) => (bytes.iter().map(|&it| it.into()).collect(), Kind::Bytes, "b"),
            Value::FrozenSet(_) => {
                return self.refuse(node.into_any(), "a frozenset has no literal");
            }
            _ => {
                return self
                    .out
                    .push(&outline(node.into_any()).map(|it| it.text).unwrap_or_default());
            }
        };
        let layout = self.layout;
        let Some((first, last)) = old.map(|old| layout.bounds(old)) else {
            return self.literal(&codes, kind, prefix, None);
        };
        // Of literals in a row, those at either end that still hold stay.
        let (mut from, mut to, mut rest) = (first, last, &codes[..]);
        let own = |token| codes_of(layout.word(token), kind).filter(|_| prefix != "u");
        while from < to
            && let Some(after) = own(from).and_then(|it| rest.strip_prefix(&it[..]))
        {
            (from, rest) = (from + 1, after);
        }
        while from < to
            && let Some(before) = own(to).and_then(|it| rest.strip_suffix(&it[..]))
        {
            (to, rest) = (to - 1, before);
        }
        let is_spare = rest.is_empty() && (from, to) != (first, last);
        if is_spare && from > first {
            self.copy_lines(layout.start(first)..layout.end(from - 1));
        } else {
            self.copy_gap(layout.start(first)..layout.start(from));
        }
        if !is_spare {
            self.literal(rest, kind, prefix, Some(layout.word(from)));
        }
        let resumes = if is_spare && from == first { layout.start(to + 1) } else { layout.end(to) };
        self.copy_lines(resumes..layout.end(last));
    }

    /// Writes one literal, in the manner of the `opener` of an old one.
    fn literal(&mut self, codes: &[u32], kind: Kind, prefix: &str, opener: Option<&str>) {
        let like = opener.filter(|it| it.ends_with(['\'', '"'])).map(|it| Literal::like(it, kind));
        let quote = match like {
            None if self.context.is_docstring => "\"\"\"",
            _ => self.quote_for(like.map(|it| it.quote), codes),
        };
        let plain = Literal { quote, is_raw: false, kind };
        let text = self.escaped(codes, plain);
        // A raw string stays one if its backslashes are all that would be escaped.
        let raw = self.escaped(codes, Literal { is_raw: true, ..plain });
        let is_raw = like.is_some_and(|it| it.is_raw)
            && prefix != "u"
            && !raw.ends_with('\\')
            && raw.matches('\\').count()
                == codes.iter().filter(|&&it| it == u32::from('\\')).count();
        let (marker, text) = if is_raw { ("r", raw) } else { ("", text) };
        self.out.push(&[marker, prefix, quote, &text, quote].concat());
    }

    /// The quote that is liked here, unless the other would spare backslashes.
    fn quote_for(&self, liked: Option<&'static str>, codes: &[u32]) -> &'static str {
        let other = |quote: &str| if quote.starts_with('"') { "'" } else { "\"" };
        let holds = |quote: &str| codes.contains(&quote.as_bytes()[0].into());
        match liked.unwrap_or(if self.layout.quote == '"' { "\"" } else { "'" }) {
            _ if let Some(outer) = self.context.quote => other(outer),
            quote if quote.len() == 1 && holds(quote) && !holds(other(quote)) => other(quote),
            quote => quote,
        }
    }

    fn escaped(&self, codes: &[u32], literal: Literal) -> String {
        let (quote, is_long) = (u32::from(literal.quote.as_bytes()[0]), literal.quote.len() == 3);
        let mut text = String::with_capacity(codes.len());
        for (at, &code) in codes.iter().enumerate() {
            let ends_run = codes.get(at + 1).is_some_and(|&next| next != quote);
            match char::from_u32(code) {
                Some(c) if code == quote && !(is_long && ends_run) => text.extend(['\\', c]),
                Some('\\') if !literal.is_raw => text.push_str("\\\\"),
                Some('\n') if is_long => text.push_str(self.layout.newline),
                Some('\t') if is_long => text.push('\t'),
                Some('\n') => text.push_str("\\n"),
                Some('\t') => text.push_str("\\t"),
                Some('\r') => text.push_str("\\r"),
                Some(c @ ('{' | '}')) if literal.kind == Kind::Interpolated => text.extend([c, c]),
                Some(c) if self.is_plain(c, literal.kind) => text.push(c),
                _ => match code {
                    0..=0xff => write!(text, "\\x{code:02x}"),
                    0x100..=0xffff => write!(text, "\\u{code:04x}"),
                    _ => write!(text, "\\U{code:08x}"),
                }
                .expect("a String takes any text"),
            }
        }
        text
    }

    /// Whether a character can stand for itself.
    fn is_plain(&self, character: char, kind: Kind) -> bool {
        match character {
            '{' | '}' => kind != Kind::FormatSpec,
            ' '..='~' => true,
            _ if character.is_ascii() || kind == Kind::Bytes => false,
            _ => {
                let repr = Value::from(&*character.encode_utf8(&mut [0; 4])).to_string();
                !repr.contains('\\') && (self.can_encode)(character)
            }
        }
    }

    /// Writes an f-string or a t-string.
    pub(super) fn interpolated(
        &mut self,
        prefix: char,
        parts: &[Expr<'a>],
        old: Option<AnyNode<'a>>,
    ) {
        let old = old.and_then(Expr::from_any);
        if old.is_some_and(|old| self.amend_string(parts, old)) {
            return;
        }
        let liked = old.map(|old| quote_of(self.layout.word(self.layout.bounds(old.into_any()).0)));
        let codes: Vec<u32> =
            parts.iter().filter_map(|&it| text_of(it)).flat_map(Text::code_points).collect();
        let quote = self.quote_for(liked, &codes);
        self.out.push(&format!("{prefix}{quote}"));
        self.string_parts(parts, Literal { quote, is_raw: false, kind: Kind::Interpolated });
        self.out.push(quote);
    }

    /// Replaces only the parts that have changed, if each run of them is within one literal.
    fn amend_string(&mut self, new: &[Expr<'a>], string: Expr<'a>) -> bool {
        let (layout, old) = (self.layout, string_parts(&string));
        let first = layout.token_at(string.span().start as usize);
        let locate = |(new, old_run): (Range<usize>, Range<usize>)| {
            let run = old.get(old_run.clone()).filter(|run| !run.is_empty())?;
            let start = run.iter().map(|part| part.span().start as usize).min()?;
            let bytes = start..run[run.len() - 1].span().end as usize;
            let [a, b] = [layout.token_at(bytes.start), layout.token_before(bytes.end)];
            let opener = layout.tokens[a]
                .string
                .filter(|&it| it as usize >= first && layout.tokens[b].string == Some(it))?;
            Some((
                new,
                old_run,
                bytes,
                Literal::like(layout.word(opener as usize), Kind::Interpolated),
            ))
        };
        let Some(runs) = changed_runs(new, old).into_iter().map(locate).collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        let mut at = string.span().start as usize;
        for (new_run, old_run, bytes, literal) in runs {
            self.copy_lines(at..bytes.start);
            at = bytes.end;
            let context =
                Context { quote: Some(literal.quote), is_enclosed: false, ..self.context };
            match (&new[new_run], &old[old_run.clone()]) {
                // The text of `{x=}` stays as the tree has it, though the value is another.
                (parts, [field]) if echoes(old, old_run.start) => {
                    let echo =
                        field.span().start as usize + 1..old[old_run.start - 1].span().end as usize;
                    let echo = layout.source[echo].replace("\r\n", "\n");
                    self.out.push(
                        &self.escaped(&echo.chars().map(u32::from).collect::<Vec<_>>(), literal),
                    );
                    self.string_parts(parts, literal);
                }
                (&[a], &[b])
                    if text_of(a).is_none()
                        && self.with(context, |w| w.patch(a.into_any(), b.into_any(), bytes)) => {}
                (&[text, field], [_, _])
                    if echoes(old, old_run.end - 1) && self.echo(text, field, literal) => {}
                (parts, _) => self.string_parts(parts, literal),
            }
        }
        self.copy_lines(at..string.span().end as usize);
        true
    }

    /// Writes a text and a field as `{name=}`, if that is what they come to.
    fn echo(&mut self, text: Expr<'a>, field: Expr<'a>, literal: Literal) -> bool {
        let Some(field) =
            StringField::of(field).filter(|it| it.conversion == 'r' as i32 && it.spec.is_none())
        else {
            return false;
        };
        let Some(name) = field.value.as_name() else { return false };
        let before =
            text_of(text).and_then(|it| it.as_str()?.strip_suffix('=')?.strip_suffix(name.id));
        let Some(before) = before else { return false };
        self.out.push(&self.escaped(&before.chars().map(u32::from).collect::<Vec<_>>(), literal));
        self.out.push(&format!("{{{}=}}", name.id));
        true
    }

    fn string_parts(&mut self, parts: &[Expr<'a>], literal: Literal) {
        for &part in parts {
            match (text_of(part), StringField::of(part)) {
                (Some(text), _) => {
                    self.out.push(&self.escaped(&text.code_points().collect::<Vec<_>>(), literal))
                }
                (_, Some(field)) => descend(|| self.string_field(part, field, literal)),
                _ => self.refuse(part.into_any(), "it cannot be a part of an f-string or t-string"),
            }
        }
    }

    fn string_field(&mut self, node: Expr<'a>, field: StringField<'a>, literal: Literal) {
        self.out.push("{");
        let start = self.out.text.len();
        let context = Context { quote: Some(literal.quote), is_enclosed: false, ..self.context };
        self.with(context, |w| {
            match field.code.filter(|code| spells(code, field.value)) {
                Some(code) => w.out.push(code),
                None => w.child(field.value.into_any(), Binding::Or, node.into_any(), None),
            }
            w.keep_braces_apart(start);
        });
        match u8::try_from(field.conversion) {
            Ok(letter @ (b's' | b'r' | b'a')) => self.out.push(&format!("!{}", char::from(letter))),
            _ if field.conversion == -1 => {}
            _ => self.refuse(node.into_any(), "its conversion is none of `s`, `r` and `a`"),
        }
        if let Some(spec) = &field.spec {
            self.out.push(":");
            self.string_parts(string_parts(spec), Literal { kind: Kind::FormatSpec, ..literal });
        }
        self.out.push("}");
    }
}

/// The characters or the bytes of a literal, if it is of that kind.
fn codes_of(literal: &str, kind: Kind) -> Option<Vec<u32>> {
    let tree = crate::parse(literal).ok()?;
    let node = tree.root().as_module()?.body.first()?.as_expr()?.value.as_constant()?;
    match (node.value, kind) {
        (Value::Str(text), Kind::Str) if node.kind.is_none() => Some(text.code_points().collect()),
        (Value::Bytes(bytes), Kind::Bytes) => Some(bytes.iter().map(|&it| it.into()).collect()),
        _ => None,
    }
}

fn text_of(part: Expr<'_>) -> Option<Text<'_>> {
    if let Value::Str(text) = part.as_constant()?.value { Some(text) } else { None }
}

/// Whether the code that a field of a t-string keeps is still that of its value.
fn spells(code: &str, value: Expr<'_>) -> bool {
    let Ok(tree) = crate::parse(format!("t'''{{{code}}}'''")) else { return false };
    let string =
        tree.root().as_module().and_then(|it| it.body.first()?.as_expr()?.value.as_template_str());
    matches!(string.map(|it| it.values), Some([Expr::Interpolation(it)]) if means(value.into_any(), it.value.into_any()))
}

/// The runs of new parts, each with the old ones that it replaces.
fn changed_runs<'a>(new: &[Expr<'a>], old: &[Expr<'a>]) -> Vec<(Range<usize>, Range<usize>)> {
    let is_kept = |(a, b): &(&Expr<'a>, &Expr<'a>)| a == b;
    if new.len() == old.len() && new.iter().zip(old).all(|(a, b)| a.kind_name() == b.kind_name()) {
        let mut runs: Vec<(Range<usize>, _)> = Vec::new();
        for at in (0..new.len()).filter(|&at| new[at] != old[at]) {
            if runs.last().is_none_or(|run| run.0.end <= at) {
                let run = at..at + 1 + usize::from(echoes(old, at + 1));
                runs.push((run.clone(), run));
            }
        }
        return runs;
    }
    let mut before = new.iter().zip(old).take_while(is_kept).count();
    let mut after =
        new[before..].iter().rev().zip(old[before..].iter().rev()).take_while(is_kept).count();
    // A run needs an old part to be found by, and cannot part a field from its echo.
    if before + after == old.len() {
        if before > 0 { before -= 1 } else { after = after.saturating_sub(1) }
    }
    before -= usize::from(echoes(old, before));
    after -= usize::from(echoes(old, old.len() - after));
    vec![(before..new.len() - after, before..old.len() - after)]
}
