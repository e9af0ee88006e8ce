//! F-strings, t-strings and docstrings.

use pegasp::ast::{self, Expr, Stmt, Text, Value};
use pegasp::compiler_support::without_docstring;

use super::Generator;
use crate::instruction::{NOWHERE, Place};
use crate::opcode::MOST_ON_STACK;
use crate::opcode::Op::*;
use crate::pool::{Id, characters, with_utf8};

/// The number that instructions have for `!s`, `!r` or `!a`, or 0.
fn conversion(letter: i32) -> u32 {
    b"sra".iter().position(|&it| i32::from(it) == letter).map_or(0, |index| index as u32 + 1)
}

impl<'a> Generator<'a> {
    pub(super) fn f_string(&mut self, at: Place, parts: &'a [Expr<'a>]) {
        self.join(at, parts, Self::expression);
    }

    /// The f-string that stands for `template % (...)`.
    pub(super) fn rewritten_format(&mut self, at: Place, parts: &'a [Expr<'a>]) {
        self.join(at, parts, |this, part| match this.constant_of(part) {
            // What is left of `%%` is not the interpreter's own `%`.
            Some(Value::Str(text)) if text == "%" => {
                let percent = this.pool.new_string(b"%");
                this.load(NOWHERE, percent);
            }
            _ => this.expression(part),
        });
    }

    fn join(
        &mut self,
        at: Place,
        parts: &'a [Expr<'a>],
        mut push: impl FnMut(&mut Self, Expr<'a>),
    ) {
        if parts.len() > MOST_ON_STACK {
            self.load_value(at, "".into());
            let join = self.attribute_index("join");
            self.emit_all(at, &[(LOAD_ATTR, join << 1 | 1), (BUILD_LIST, 0)]);
            for &part in parts {
                push(self, part);
                self.emit(at, LIST_APPEND, 1);
            }
            return self.emit(at, CALL, 1);
        }
        parts.iter().for_each(|&part| push(self, part));
        match parts.len() {
            0 => self.load_value(at, "".into()),
            1 => {}
            count => self.emit(at, BUILD_STRING, count as u32),
        }
    }

    pub(super) fn formatted_value(&mut self, at: Place, node: &'a ast::FormattedValue<'a>) {
        self.expression(node.value);
        if node.conversion != -1 {
            self.emit(at, CONVERT_VALUE, conversion(node.conversion));
        }
        self.expressions(node.format_spec.as_slice());
        self.emit(at, if node.format_spec.is_some() { FORMAT_WITH_SPEC } else { FORMAT_SIMPLE }, 0);
    }

    /// A template has a string before, between and after its interpolations.
    pub(super) fn t_string(&mut self, at: Place, parts: &'a [Expr<'a>]) {
        let is_field = |part: &Expr| matches!(part, Expr::Interpolation(_));
        let (mut strings, mut needs_string) = (0, true);
        for part in parts.iter().map(Some).chain([None]) {
            match part.filter(|part| !is_field(part)) {
                Some(&text) => self.expression(text),
                None if needs_string => self.load_value(at, "".into()),
                None => strings -= 1,
            }
            (strings, needs_string) = (strings + 1, part.is_none_or(is_field));
        }
        self.emit(at, BUILD_TUPLE, strings as u32);
        let fields = || parts.iter().copied().filter(is_field);
        fields().for_each(|field| self.expression(field));
        self.emit_all(at, &[(BUILD_TUPLE, fields().count() as u32), (BUILD_TEMPLATE, 0)]);
    }

    pub(super) fn interpolation(&mut self, at: Place, node: &'a ast::Interpolation<'a>) {
        self.expression(node.value);
        self.load_value(at, node.str);
        self.expressions(node.format_spec.as_slice());
        let operands = 2 + u32::from(node.format_spec.is_some());
        self.emit(at, BUILD_INTERPOLATION, conversion(node.conversion) << 2 | operands);
    }

    /// A body as the level of optimisation leaves it.
    pub(super) fn without_docstring(&self, body: &'a [Stmt<'a>]) -> &'a [Stmt<'a>] {
        if self.level < 2 { body } else { without_docstring(self.arena, body, self.lines) }
    }

    pub(super) fn docstring_constant(&mut self, text: Text) -> Id {
        with_utf8(text, |text| match memchr::memchr(b'\t', text) {
            Some(_) => self.pool.string(&dedented(&without_tabs(text))),
            None => self.pool.string(&dedented(text)),
        })
    }
}

fn without_tabs(text: &[u8]) -> Vec<u8> {
    let (mut expanded, mut column) = (Vec::with_capacity(text.len()), 0);
    for character in characters(text) {
        let (shown, count) =
            if character == b"\t" { (&b" "[..], 8 - column % 8) } else { (character, 1) };
        (0..count).for_each(|_| expanded.extend(shown));
        column = if matches!(character, b"\n" | b"\r") { 0 } else { column + count };
    }
    expanded
}

/// Takes the spaces off the first line, and from the others as many as all those with text have.
fn dedented(text: &[u8]) -> Vec<u8> {
    let indent = |from: usize| text[from..].iter().take_while(|&&byte| byte == b' ').count();
    let starts = || memchr::memchr_iter(b'\n', text).map(|end| end + 1);
    let with_text = starts()
        .map(|start| (start, indent(start)))
        .filter(|(start, indent)| text.get(start + indent).is_some_and(|&byte| byte != b'\n'));
    let margin = with_text.map(|(_, indent)| indent).min().unwrap_or(0);
    let (mut result, mut from) = (Vec::with_capacity(text.len()), indent(0));
    for start in starts() {
        result.extend_from_slice(&text[from..start]);
        from = start + indent(start).min(margin);
    }
    result.extend_from_slice(&text[from..]);
    result
}
