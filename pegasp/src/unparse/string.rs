//! Docstrings, f-strings and t-strings, whose quotes are chosen to spare backslashes.

use smallvec::SmallVec;

use super::Writer;
use super::operator::Binding;
use crate::ast::{Expr, Node, Text, Value, descend};

/// A string is copied once for each that it is inside of. The parser stops at 149.
const MAX_OPEN_STRINGS: usize = 1000;

/// The quotes that can still enclose a literal, the best first.
#[derive(Clone)]
struct Quotes(SmallVec<[&'static str; 4]>);

impl Quotes {
    const ALL: [&str; 4] = ["'", "\"", "\"\"\"", "'''"];

    fn of(quotes: &[&'static str]) -> Quotes {
        Quotes(SmallVec::from_slice(quotes))
    }

    /// Keeps those that are `wanted`, unless that leaves none. Tells whether it did.
    fn narrow(&mut self, wanted: impl Fn(&str) -> bool) -> bool {
        let left: SmallVec<_> = self.0.iter().copied().filter(|quote| wanted(quote)).collect();
        let is_any_left = !left.is_empty();
        if is_any_left {
            self.0 = left;
        }
        is_any_left
    }

    /// Narrows them for source code that cannot be escaped.
    fn fit_code(&mut self, code: &str) {
        if code.contains('\n') {
            self.narrow(|quote| quote.len() == 3);
        }
        self.narrow(|quote| !holds(code, quote));
    }

    /// Narrows them for the text with this `repr`, and gives that text as it stands between them.
    /// `None` if it takes a quote that is no longer among them.
    fn fit_text(&mut self, repr: &str, raw: &[u8]) -> Option<String> {
        let mut text = between_quotes(repr, raw);
        if !self.narrow(|quote| !holds(&text, quote)) {
            self.0 = [*self.0.iter().find(|quote| quote[..1] == repr[..1])?][..].into();
            return Some(between_quotes(repr, b""));
        }
        let touches = |quote: &str| text.ends_with(&quote[..1]);
        self.0.sort_by_key(|quote| touches(quote));
        if touches(self.0[0]) {
            text.insert(text.len() - 1, '\\');
        }
        Some(text)
    }
}

fn holds(text: &str, quote: &str) -> bool {
    let mut starts = memchr::memchr_iter(quote.as_bytes()[0], text.as_bytes());
    starts.any(|at| text[at..].starts_with(quote))
}

/// What is between the quotes of a `repr`, with the escapes `\'`, `\n` and `\t` undone if their
/// second character is in `raw`.
fn between_quotes(repr: &str, raw: &[u8]) -> String {
    let mut rest = &repr[1..repr.len() - 1];
    let mut text = String::with_capacity(rest.len());
    while let Some(at) = memchr::memchr(b'\\', rest.as_bytes()) {
        text.push_str(&rest[..at]);
        text.push_str(match rest.as_bytes()[at + 1] {
            letter if !raw.contains(&letter) => &rest[at..at + 2],
            b'n' => "\n",
            b't' => "\t",
            _ => "'",
        });
        rest = &rest[at + 2..];
    }
    text + rest
}

fn repr(text: Text) -> String {
    let mut repr = String::with_capacity(text.as_str().map_or(0, |text| text.len() * 9 / 8 + 8));
    Value::Str(text).write_repr(&mut repr).expect("a String takes any text");
    repr
}

/// A piece of an f-string or a t-string.
enum Piece {
    /// The `repr` of literal text, with its braces doubled.
    Text(String),
    /// A field, as it will stand.
    Code(String),
}

impl Piece {
    fn fit(&self, quotes: &mut Quotes) -> Option<String> {
        match self {
            Piece::Text(repr) => quotes.fit_text(repr, b"'"),
            Piece::Code(code) => {
                quotes.fit_code(code);
                Some(code.clone())
            }
        }
    }

    /// The last resort, which stands between `'''` whatever it holds.
    fn escaped(&self) -> String {
        match self {
            Piece::Text(repr) => between_quotes(repr, b"'").replace('\'', "\\'"),
            Piece::Code(code) => code.clone(),
        }
    }
}

impl<'a> Writer<'a, '_> {
    pub(super) fn docstring(&mut self, text: Text<'a>) {
        let mut quotes = Quotes::of(&Quotes::ALL[2..]);
        let text = quotes.fit_text(&repr(text), b"'nt").expect("both kinds of quote are on offer");
        self.enclosed(quotes.0[0], quotes.0[0], |w| w.text(&text));
    }

    pub(super) fn interpolated(&mut self, prefix: &str, parts: &[Expr<'a>]) {
        if self.open_strings == MAX_OPEN_STRINGS {
            return self.refuse("JoinedStr", "it is inside too many other f-strings or t-strings");
        }
        self.open_strings += 1;
        let pieces: Vec<Piece> = parts.iter().map(|&part| self.piece(part)).collect();
        self.open_strings -= 1;

        let mut quotes = Quotes::of(&Quotes::ALL);
        let fitted: Option<String> = pieces.iter().map(|piece| piece.fit(&mut quotes)).collect();
        let (quote, inside) = match fitted {
            Some(inside) => (quotes.0[0], inside),
            None => ("'''", pieces.iter().map(Piece::escaped).collect()),
        };
        self.text(prefix);
        self.enclosed(quote, quote, |w| w.text(&inside));
    }

    fn piece(&mut self, part: Expr<'a>) -> Piece {
        if let Expr::Constant(node) = part
            && let Value::Str(text) = node.value
        {
            let repr = repr(text);
            let has_braces = memchr::memchr2(b'{', b'}', repr.as_bytes()).is_some();
            return Piece::Text(match has_braces {
                true => repr.replace('{', "{{").replace('}', "}}"),
                false => repr,
            });
        }
        let start = self.out.len();
        self.string_part(part, false);
        Piece::Code(self.out.split_off(start))
    }

    /// Writes a field, or what is inside the format spec of one.
    pub(super) fn string_part(&mut self, part: Expr<'a>, in_spec: bool) {
        descend(|| match part {
            Expr::JoinedStr(node) => {
                node.values.iter().for_each(|&it| self.string_part(it, in_spec))
            }
            Expr::Constant(node) => match node.value {
                Value::Str(text) => self.unquoted(text, in_spec),
                _ => self.refuse("Constant", "only a str can be a part of an f-string or t-string"),
            },
            Expr::FormattedValue(node) => {
                self.field(part, node.conversion, node.format_spec, |w| {
                    w.operand(node.value, Binding::Or);
                });
            }
            Expr::Interpolation(node) => {
                // Its text is written, and not its value.
                self.may_have_hole = true;
                self.field(part, node.conversion, node.format_spec, |w| match node.str {
                    Value::None => w.operand(node.value, Binding::Or),
                    Value::Str(code) => w.text(&code.to_string_lossy()),
                    _ => w.refuse("Interpolation", "its `str` is neither a str nor None"),
                });
            }
            _ => self.refuse(part.kind_name(), "it cannot be a part of an f-string or t-string"),
        });
    }

    fn field(
        &mut self,
        node: Expr<'a>,
        conversion: i32,
        spec: Option<Expr<'a>>,
        value: impl FnOnce(&mut Self),
    ) {
        self.text("{");
        let start = self.out.len();
        value(self);
        // Two braces in a row would be an escape.
        if self.out[start..].starts_with('{') {
            self.out.insert(start, ' ');
        }
        match char::from_u32(conversion as u32) {
            Some(letter) => self.out.extend(['!', letter]),
            None if conversion == -1 => {}
            None => self.refuse(node.kind_name(), "its conversion is not a character"),
        }
        if let Some(spec) = spec {
            self.text(":");
            self.string_part(spec, true);
        }
        self.text("}");
    }

    /// Writes text inside a field, where Python escapes only a few characters.
    fn unquoted(&mut self, text: Text<'a>, in_spec: bool) {
        for code in text.code_points() {
            match char::from_u32(code) {
                Some(brace @ ('{' | '}')) => self.out.extend([brace, brace]),
                Some(c @ ('\\' | '\'' | '"')) if in_spec => self.out.extend(['\\', c]),
                Some('\n') if in_spec => self.text("\\n"),
                Some(c) => self.out.push(c),
                None => self.text(&format!("\\u{code:04x}")),
            }
        }
    }
}
