//! The text that an annotation becomes under `from __future__ import annotations`.
//!
//! CPython's compiler has an unparser of its own for this, which differs from `ast.unparse` in its
//! brackets, its spaces and its strings.

use pegasp::Arena;
use pegasp::ast::{self, Boolop, Expr, Node, Operator, Text, Unaryop, Value, descend};
use pegasp::compiler_support::comparison;

use super::expressions::operator_numbers;
use crate::opcode::OPERATORS;

/// How tightly an expression binds.
type Level = u8;

const TUPLE: Level = 0;
const TEST: Level = 1;
const OR: Level = 2;
const AND: Level = 3;
const NOT: Level = 4;
const COMPARISON: Level = 5;
const BIT_OR: Level = 6;
const TERM: Level = 11;
const FACTOR: Level = 12;
const POWER: Level = 13;
const AWAIT: Level = 14;
const ATOM: Level = 15;

/// The text, or the name of a node that has none.
pub(super) fn of(node: Expr) -> Result<String, &'static str> {
    let mut writer = Writer { text: String::new(), unknown: None };
    writer.write(node, TEST);
    writer.unknown.map_or(Ok(writer.text), Err)
}

struct Writer {
    text: String,
    unknown: Option<&'static str>,
}

fn level_of(node: Expr) -> Level {
    match node {
        Expr::Tuple(it) if !it.elts.is_empty() => TUPLE,
        Expr::NamedExpr(_) => TUPLE,
        Expr::Lambda(_) | Expr::IfExp(_) => TEST,
        Expr::BoolOp(it) if it.op == Boolop::Or => OR,
        Expr::BoolOp(_) => AND,
        Expr::UnaryOp(it) if it.op == Unaryop::Not => NOT,
        Expr::UnaryOp(_) => FACTOR,
        Expr::Compare(_) => COMPARISON,
        Expr::BinOp(it) => match it.op {
            Operator::BitOr => BIT_OR,
            Operator::BitXor => BIT_OR + 1,
            Operator::BitAnd => BIT_OR + 2,
            Operator::LShift | Operator::RShift => BIT_OR + 3,
            Operator::Add | Operator::Sub => BIT_OR + 4,
            Operator::Pow => POWER,
            _ => TERM,
        },
        Expr::Await(_) => AWAIT,
        _ => ATOM,
    }
}

impl Writer {
    fn write(&mut self, node: Expr, asked: Level) {
        if let Expr::Name(name) = node {
            return self.text += name.id;
        }
        let own = level_of(node);
        let (open, close) = if own < asked { ("(", ")") } else { ("", "") };
        self.between(open, close, |this| descend(|| this.bare(node, own)));
    }

    fn after(&mut self, text: &str, node: Expr, asked: Level) {
        self.text += text;
        self.write(node, asked);
    }

    fn between(&mut self, open: &str, close: &str, inside: impl FnOnce(&mut Self)) {
        self.text += open;
        inside(self);
        self.text += close;
    }

    fn joined(&mut self, separator: &str, nodes: &[Expr], asked: Level) {
        for (index, &node) in nodes.iter().enumerate() {
            self.after(if index > 0 { separator } else { "" }, node, asked);
        }
    }

    /// A comma, unless nothing was written since `start`.
    fn comma(&mut self, start: usize) {
        if self.text.len() > start {
            self.text += ", ";
        }
    }

    fn bare(&mut self, node: Expr, own: Level) {
        match node {
            Expr::Constant(it) => {
                self.text += it.kind.unwrap_or_default();
                self.constant(it.value);
            }
            Expr::Attribute(it) => {
                self.write(it.value, ATOM);
                let is_int = it.value.as_constant().is_some_and(|it| it.value.type_name() == "int");
                self.text.extend([if is_int { " ." } else { "." }, it.attr]);
            }
            Expr::Subscript(it) => {
                self.write(it.value, ATOM);
                self.between("[", "]", |this| this.write(it.slice, TUPLE));
            }
            Expr::Slice(it) => {
                it.lower.into_iter().for_each(|lower| self.write(lower, TEST));
                self.text += ":";
                it.upper.into_iter().for_each(|upper| self.write(upper, TEST));
                it.step.into_iter().for_each(|step| self.after(":", step, TEST));
            }
            Expr::Tuple(it) => {
                self.joined(", ", it.elts, TEST);
                self.text += ["()", ","].get(it.elts.len()).unwrap_or(&"");
            }
            Expr::List(it) => self.between("[", "]", |this| this.joined(", ", it.elts, TEST)),
            Expr::Set(it) if it.elts.is_empty() => self.text += "{*()}",
            Expr::Set(it) => self.between("{", "}", |this| this.joined(", ", it.elts, TEST)),
            Expr::Dict(it) => self.between("{", "}", |this| {
                let start = this.text.len();
                for (&key, &value) in it.keys.iter().zip(it.values) {
                    this.comma(start);
                    this.item(key, value);
                }
            }),
            Expr::BinOp(it) => {
                let Some([number, _]) = operator_numbers(it.op) else {
                    return self.unknown = Some(it.op.kind_name());
                };
                self.write(it.left, own + Level::from(own == POWER));
                self.text.extend([" ", OPERATORS[number as usize]]);
                self.after(" ", it.right, own + Level::from(own != POWER));
            }
            Expr::BoolOp(it) => {
                self.joined(if own == OR { " or " } else { " and " }, it.values, own + 1)
            }
            Expr::UnaryOp(it) => match it.op {
                Unaryop::Not => self.after("not ", it.operand, own),
                Unaryop::Invert => self.after("~", it.operand, own),
                Unaryop::UAdd => self.after("+", it.operand, own),
                Unaryop::USub => self.after("-", it.operand, own),
                other => self.unknown = Some(other.kind_name()),
            },
            Expr::Compare(it) => self.comparison(it),
            Expr::IfExp(it) => {
                self.write(it.body, OR);
                self.after(" if ", it.test, OR);
                self.after(" else ", it.orelse, TEST);
            }
            Expr::NamedExpr(it) => self.joined(" := ", &[it.target, it.value], ATOM),
            Expr::Lambda(it) => self.lambda(it),
            Expr::Call(it) => self.call(it),
            Expr::Starred(it) => self.after("*", it.value, BIT_OR),
            Expr::ListComp(it) => {
                self.comprehension(["[", "]"], it.generators, |this| this.write(it.elt, TEST))
            }
            Expr::SetComp(it) => {
                self.comprehension(["{", "}"], it.generators, |this| this.write(it.elt, TEST))
            }
            Expr::GeneratorExp(it) => {
                self.comprehension(["(", ")"], it.generators, |this| this.write(it.elt, TEST))
            }
            Expr::DictComp(it) => {
                self.comprehension(["{", "}"], it.generators, |this| match it.value {
                    Some(value) => this.item(Some(it.key), value),
                    None => this.after("**", it.key, TEST),
                })
            }
            Expr::Await(it) => self.after("await ", it.value, ATOM),
            Expr::Yield(it) => self.between("(yield", ")", |this| {
                it.value.into_iter().for_each(|it| this.after(" ", it, TEST))
            }),
            Expr::YieldFrom(it) => {
                self.between("(yield from ", ")", |this| this.write(it.value, TEST))
            }
            Expr::JoinedStr(it) => self.quoted("f", it.values),
            Expr::TemplateStr(it) => self.quoted("t", it.values),
            Expr::FormattedValue(_) | Expr::Interpolation(_) => self.string_part(node),
            other => self.unknown = Some(other.kind_name()),
        }
    }

    fn constant(&mut self, value: Value) {
        match value {
            Value::Ellipsis => self.text += "...",
            Value::Float(_) | Value::Complex { .. } => {
                self.text += &value.to_string().replace("inf", "1e309")
            }
            Value::Tuple(items) => {
                self.between("(", if items.len() == 1 { ",)" } else { ")" }, |this| {
                    let start = this.text.len();
                    for &item in items {
                        this.comma(start);
                        descend(|| this.constant(item));
                    }
                })
            }
            _ => self.text += &value.to_string(),
        }
    }

    fn item(&mut self, key: Option<Expr>, value: Expr) {
        match key {
            Some(key) => self.joined(": ", &[key, value], TEST),
            None => self.after("**", value, BIT_OR),
        }
    }

    fn comparison(&mut self, node: &ast::Compare) {
        self.write(node.left, BIT_OR);
        for (&op, &right) in node.ops.iter().zip(node.comparators) {
            let Some(symbol) = comparison(op) else { return self.unknown = Some(op.kind_name()) };
            self.after(symbol, right, BIT_OR);
        }
    }

    fn call(&mut self, node: &ast::Call) {
        self.write(node.func, ATOM);
        if let (&[only @ Expr::GeneratorExp(_)], []) = (node.args, node.keywords) {
            return self.write(only, TEST);
        }
        self.between("(", ")", |this| {
            let start = this.text.len();
            this.joined(", ", node.args, TEST);
            for keyword in node.keywords {
                this.comma(start);
                this.text += keyword.arg.unwrap_or_default();
                this.after(if keyword.arg.is_some() { "=" } else { "**" }, keyword.value, TEST);
            }
        });
    }

    fn lambda(&mut self, node: &ast::Lambda) {
        let args = node.args;
        let positional = args.posonlyargs.len() + args.args.len();
        self.text += if positional > 0 { "lambda " } else { "lambda" };
        let start = self.text.len();
        let parameter = |this: &mut Self, stars: &str, name: &str, default: Option<Expr>| {
            this.comma(start);
            this.text.extend([stars, name]);
            default.into_iter().for_each(|default| this.after("=", default, TEST));
        };
        for (index, it) in args.posonlyargs.iter().chain(args.args).enumerate() {
            let default = (index + args.defaults.len())
                .checked_sub(positional)
                .map(|index| args.defaults[index]);
            parameter(self, "", it.arg, default);
            if index + 1 == args.posonlyargs.len() {
                self.text += ", /";
            }
        }
        if args.vararg.is_some() || !args.kwonlyargs.is_empty() {
            parameter(self, "*", args.vararg.map_or("", |it| it.arg), None);
        }
        args.kwonlyargs
            .iter()
            .zip(args.kw_defaults)
            .for_each(|(it, &default)| parameter(self, "", it.arg, default));
        args.kwarg.into_iter().for_each(|it| parameter(self, "**", it.arg, None));
        self.after(": ", node.body, TEST);
    }

    fn comprehension(
        &mut self,
        [open, close]: [&str; 2],
        loops: &[&ast::Comprehension],
        element: impl FnOnce(&mut Self),
    ) {
        self.between(open, close, |this| {
            element(this);
            for it in loops {
                this.after(
                    if it.is_async == 0 { " for " } else { " async for " },
                    it.target,
                    TUPLE,
                );
                this.after(" in ", it.iter, OR);
                it.ifs.iter().for_each(|&condition| this.after(" if ", condition, OR));
            }
        });
    }

    fn quoted(&mut self, prefix: &str, parts: &[Expr]) {
        let start = self.text.len();
        parts.iter().for_each(|&part| self.string_part(part));
        let inside = self.text.split_off(start);
        let (mut rest, arena) = (inside.chars(), Arena::new());
        let codes = std::iter::from_fn(|| match rest.next()? {
            ESCAPE => rest.next().map(|shifted| u32::from(shifted) & 0xffff),
            plain => Some(plain.into()),
        });
        let text = Text::from_code_points(&arena, &codes.collect::<Vec<_>>()).unwrap_or_default();
        self.text.extend([prefix, &Value::Str(text).to_string()]);
    }

    /// Adds to what [`Writer::quoted`] will read.
    fn code_point(&mut self, code: u32) {
        match char::from_u32(code).filter(|&it| it != ESCAPE) {
            Some(plain) => self.text.push(plain),
            None => self.text.extend([ESCAPE].into_iter().chain(char::from_u32(0x10000 | code))),
        }
    }

    fn string_part(&mut self, part: Expr) {
        let start = self.text.len() + 1;
        let (conversion, spec) = match part {
            Expr::Constant(ast::Constant { value: Value::Str(text), .. }) => {
                for code in text.code_points() {
                    match char::from_u32(code) {
                        Some(brace @ ('{' | '}')) => self.text.extend([brace, brace]),
                        _ => self.code_point(code),
                    }
                }
                return;
            }
            Expr::JoinedStr(it) => {
                return descend(|| it.values.iter().for_each(|&part| self.string_part(part)));
            }
            Expr::FormattedValue(it) => {
                self.after("{", it.value, OR);
                (it.conversion, it.format_spec)
            }
            Expr::Interpolation(ast::Interpolation {
                str: Value::Str(text),
                conversion,
                format_spec,
                ..
            }) => {
                self.text += "{";
                text.code_points().for_each(|code| self.code_point(code));
                (*conversion, *format_spec)
            }
            other => return self.unknown = Some(other.kind_name()),
        };
        if self.text[start..].starts_with('{') {
            self.text.insert(start, ' ');
        }
        if let Ok(letter) = u8::try_from(conversion) {
            self.text.extend(['!', letter.into()]);
        }
        if let Some(spec) = spec {
            self.text += ":";
            descend(|| self.string_part(spec));
        }
        self.text += "}";
    }
}

/// A `String` holds a surrogate, and this itself, as this and then the same place in the next plane.
const ESCAPE: char = '\u{fdd0}';
