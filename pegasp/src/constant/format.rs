//! Turns `'%s and %r' % (a, b)` into `f'{a!s} and {b!r}'`.

use std::iter::Peekable;

use pegasp_literal::CodePoints;

use crate::ast::{BinOp, Build, Builder, Expr, Operator, Spanned, Text, Value};
use crate::{Arena, Location, Span};

/// Python leaves a width or a precision of more digits alone.
const MAX_DIGITS: usize = 2;

/// The f-string, if the left side is a string with only `%s`, `%r` and `%a`, and the right side a
/// tuple with just one value for each.
pub fn as_f_string<'a>(arena: &'a Arena, node: &BinOp<'a>) -> Option<Expr<'a>> {
    let (Operator::Mod, Value::Str(template)) = (node.op, node.left.as_constant()?.value) else {
        return None;
    };
    let mut values = node.right.as_tuple()?.elts.iter().copied();
    let nowhere = Location { lineno: -1, col_offset: -1, end_lineno: -1, end_col_offset: -1 };
    let nowhere = arena.at(Span::from(nowhere));
    let mut template = Template(template.code_points().peekable());
    let mut parts = Vec::new();
    loop {
        let (text, is_last) = template.text();
        if !text.is_empty() {
            parts.push(nowhere.Constant(Text::from_code_points(arena, &text)?.into(), None));
        }
        if is_last {
            break;
        }
        let value = values.next().filter(|value| !matches!(value, Expr::Starred(_)))?;
        let (spec, conversion) = template.unit()?;
        let spec = (!spec.is_empty())
            .then(|| nowhere.Constant(Value::from(&*arena.alloc_str(&spec)), None));
        parts.push(arena.at(value.span()).FormattedValue(value, conversion as i32, spec));
    }
    values.next().is_none().then(|| arena.at(node.span).JoinedStr(arena.list(&parts)))
}

struct Template<'a>(Peekable<CodePoints<'a>>);

impl Template<'_> {
    /// Takes the next character if it is one of `wanted`.
    fn take(&mut self, wanted: &str) -> Option<char> {
        let is_wanted = |&code: &u32| char::from_u32(code).is_some_and(|c| wanted.contains(c));
        self.0.next_if(is_wanted).and_then(char::from_u32)
    }

    /// The text up to and without the `%` of the next unit, and whether there is no such unit.
    fn text(&mut self) -> (Vec<u32>, bool) {
        let mut text = Vec::new();
        while let Some(code) = self.0.next() {
            if code == u32::from('%') && self.take("%").is_none() {
                return (text, false);
            }
            text.push(code);
        }
        (text, true)
    }

    /// What follows a `%`, as the format spec and the conversion of an f-string's field.
    fn unit(&mut self) -> Option<(String, char)> {
        let flags = self.run("-+ #0");
        let width = self.digits()?;
        let alignment = if width.is_empty() || flags.contains('-') { "" } else { ">" };
        let mut spec = format!("{alignment}{width}");
        if self.take(".").is_some() {
            spec += &format!(".{}", self.digits()?.parse::<u8>().unwrap_or(0));
        }
        Some((spec, self.take("sra")?))
    }

    fn digits(&mut self) -> Option<String> {
        Some(self.run("0123456789")).filter(|digits| digits.len() <= MAX_DIGITS)
    }

    fn run(&mut self, wanted: &str) -> String {
        std::iter::from_fn(|| self.take(wanted)).collect()
    }
}
