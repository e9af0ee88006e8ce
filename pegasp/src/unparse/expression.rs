//! Expressions, and the parameters and arguments in them.

use std::iter::{once, repeat_n};

use pegasp_literal::integer_literal;

use super::Writer;
use super::operator::{self, Binding};
use crate::ast::{
    Arg, Arguments, BinOp, BoolOp, Compare, Comprehension, Constant, Expr, Keyword, Value, descend,
};

impl<'a> Writer<'a, '_> {
    /// Writes an expression in a place that takes any but a bare tuple, `yield` or `:=`.
    pub(super) fn expression(&mut self, node: Expr<'a>) {
        self.operand(node, Binding::Conditional);
    }

    /// Writes `before` and the expression, if there is one.
    #[inline(always)]
    pub(super) fn after(&mut self, before: &str, node: impl Into<Option<Expr<'a>>>) {
        if let Some(node) = node.into() {
            self.text(before);
            self.expression(node);
        }
    }

    /// Writes an expression in a place that takes only what binds as tightly as `asked`.
    pub(super) fn operand(&mut self, node: Expr<'a>, asked: Binding) {
        match node {
            _ if self.leaves_hole(node, asked) => {}
            Expr::Name(node) => self.name(node.id),
            Expr::Constant(node) => self.constant(node),
            _ => descend(|| self.compound(node, asked)),
        }
    }

    fn compound(&mut self, node: Expr<'a>, asked: Binding) {
        match node {
            Expr::Attribute(node) => {
                self.operand(node.value, Binding::Atom);
                // The blank keeps the dot from being read as a decimal point.
                if let Expr::Constant(constant) = node.value
                    && !self.is_outline()
                    && matches!(constant.value, Value::Int(_) | Value::BigInt(_) | Value::Bool(_))
                {
                    self.text(" ");
                }
                self.text(".");
                self.name(node.attr);
            }
            Expr::Call(node) => {
                self.operand(node.func, Binding::Atom);
                self.arguments(node.args, node.keywords);
            }
            Expr::Subscript(node) => {
                self.operand(node.value, Binding::Atom);
                self.enclosed("[", "]", |w| w.operand(node.slice, slice_binding(node.slice)));
            }
            Expr::Slice(node) => {
                self.after("", node.lower);
                self.text(":");
                self.after("", node.upper);
                self.after(":", node.step);
            }
            Expr::Starred(node) => {
                self.text("*");
                self.operand(node.value, Binding::BitOr);
            }

            Expr::BinOp(node) => self.binary(node, asked),
            Expr::BoolOp(node) => self.boolean(node, asked),
            Expr::Compare(node) => self.comparison(node, asked),
            Expr::UnaryOp(node) => match operator::unary(node.op) {
                Some((sign, own)) => self.prefixed(sign, node.operand, own, own, asked),
                None => self.unknown(node.op),
            },
            Expr::NamedExpr(node) => self.binding(Binding::Walrus, asked, |w| {
                w.operand(node.target, Binding::Atom);
                w.text(" := ");
                w.operand(node.value, w.loose_operand());
            }),
            Expr::IfExp(node) => self.binding(Binding::Conditional, asked, |w| {
                w.operand(node.body, Binding::Or);
                w.text(" if ");
                w.operand(node.test, Binding::Or);
                w.after(" else ", node.orelse);
            }),
            Expr::Lambda(node) => self.binding(Binding::Conditional, asked, |w| {
                w.text(if has_parameters(node.args) { "lambda " } else { "lambda" });
                w.parameters(node.args);
                w.after(": ", node.body);
            }),
            Expr::Await(node) => {
                self.prefixed("await ", node.value, Binding::Atom, Binding::Await, asked);
            }
            Expr::Yield(node) => match node.value {
                Some(value) => {
                    self.prefixed("yield ", value, self.loose_operand(), Binding::Yield, asked);
                }
                None => self.binding(Binding::Yield, asked, |w| w.text("yield")),
            },
            Expr::YieldFrom(node) => {
                let of = self.loose_operand();
                self.prefixed("yield from ", node.value, of, Binding::Yield, asked);
            }

            Expr::Tuple(node) => {
                self.grouped_if(node.elts.is_empty() || Binding::Tuple < asked, |w| {
                    w.tuple_items(node.elts, Self::expression);
                });
            }
            Expr::List(node) => self.enclosed("[", "]", |w| w.listed(node.elts, Self::expression)),
            // An empty set has no display, and the name `set` may be bound to something else.
            Expr::Set(node) if node.elts.is_empty() => self.text("{*()}"),
            Expr::Set(node) => self.enclosed("{", "}", |w| w.listed(node.elts, Self::expression)),
            Expr::Dict(node) if node.keys.len() != node.values.len() => {
                self.refuse("Dict", "its keys and values differ in number");
            }
            Expr::Dict(node) => self.enclosed("{", "}", |w| {
                w.continued(&mut false, node.keys.iter().zip(node.values), |w, (&key, &value)| {
                    w.after("", key);
                    w.text(if key.is_some() { ": " } else { "**" });
                    w.operand(value, key.map_or(Binding::BitOr, |_| Binding::Conditional));
                });
            }),
            Expr::ListComp(node) => self.generated("[", node.elt, None, node.generators, "]"),
            Expr::SetComp(node) => self.generated("{", node.elt, None, node.generators, "}"),
            Expr::GeneratorExp(node) => self.generated("(", node.elt, None, node.generators, ")"),
            Expr::DictComp(node) => {
                let open = if node.value.is_some() { "{" } else { "{**" };
                self.generated(open, node.key, node.value, node.generators, "}");
            }

            Expr::JoinedStr(node) => self.interpolated("f", node.values),
            Expr::TemplateStr(node) => self.interpolated("t", node.values),
            Expr::FormattedValue(_) | Expr::Interpolation(_) => self.string_part(node, false),
            other => self.unknown(other),
        }
    }

    fn prefixed(&mut self, sign: &str, value: Expr<'a>, of: Binding, own: Binding, asked: Binding) {
        self.binding(own, asked, |w| {
            w.text(sign);
            w.operand(value, of);
        });
    }

    fn binary(&mut self, node: &BinOp<'a>, asked: Binding) {
        let Some((sign, own)) = operator::binary(node.op) else { return self.unknown(node.op) };
        let (left, right) = match own {
            Binding::Power if self.is_outline() => (own.tighter(), Binding::Sign),
            Binding::Power => (own.tighter(), own),
            _ => (own, own.tighter()),
        };
        self.binding(own, asked, |w| {
            w.operand(node.left, left);
            w.text(sign);
            w.operand(node.right, right);
        });
    }

    fn boolean(&mut self, node: &BoolOp<'a>, asked: Binding) {
        let Some((word, own)) = operator::boolean(node.op) else { return self.unknown(node.op) };
        self.binding(own, asked, |w| {
            // Python asks more of each operand than of the one before, and so adds brackets.
            let mut needed = own;
            for (index, &value) in node.values.iter().enumerate() {
                w.text(if index > 0 { word } else { "" });
                needed = if w.is_outline() { own } else { needed }.tighter();
                w.operand(value, needed);
            }
        });
    }

    fn comparison(&mut self, node: &Compare<'a>, asked: Binding) {
        if node.ops.len() != node.comparators.len() {
            return self.refuse("Compare", "its operators and comparators differ in number");
        }
        self.binding(Binding::Comparison, asked, |w| {
            w.operand(node.left, Binding::BitOr);
            for (&op, &right) in node.ops.iter().zip(node.comparators) {
                let Some(sign) = operator::comparison(op) else { return w.unknown(op) };
                w.text(sign);
                w.operand(right, Binding::BitOr);
            }
        });
    }

    fn tuple_items<T: Copy>(&mut self, items: &[T], each: impl FnMut(&mut Self, T)) {
        self.listed(items, each);
        if items.len() == 1 {
            self.text(",");
        }
    }

    fn generated(
        &mut self,
        open: &str,
        item: Expr<'a>,
        value: Option<Expr<'a>>,
        clauses: &[&'a Comprehension<'a>],
        close: &str,
    ) {
        self.after(open, item);
        self.after(": ", value);
        clauses.iter().for_each(|clause| self.comprehension(clause));
        self.text(close);
    }

    pub(super) fn comprehension(&mut self, node: &Comprehension<'a>) {
        self.text(if node.is_async == 0 { " for " } else { " async for " });
        self.operand(node.target, Binding::Tuple);
        self.text(" in ");
        self.operand(node.iter, Binding::Or);
        for &condition in node.ifs {
            self.text(" if ");
            self.operand(condition, Binding::Or);
        }
    }

    /// Writes the brackets of a call or a class, and what is in them.
    pub(super) fn arguments(&mut self, positional: &[Expr<'a>], keywords: &[&'a Keyword<'a>]) {
        self.enclosed("(", ")", |w| {
            w.listed(positional, Self::expression);
            w.continued(&mut !positional.is_empty(), keywords.iter().copied(), Self::keyword);
        });
    }

    pub(super) fn keyword(&mut self, node: &'a Keyword<'a>) {
        if self.leaves_hole(node, Binding::Walrus) {
            return;
        }
        node.arg.into_iter().for_each(|name| self.name(name));
        self.after(if node.arg.is_some() { "=" } else { "**" }, node.value);
    }

    pub(super) fn parameters(&mut self, node: &Arguments<'a>) {
        let Some(spare) = node.kw_defaults.get(node.kwonlyargs.len()..) else {
            return self
                .refuse("arguments", "`kw_defaults` needs an entry for each of `kwonlyargs`");
        };
        let required = (node.posonlyargs.len() + node.args.len()).checked_sub(node.defaults.len());
        let Some(required) = required.filter(|_| spare.iter().all(Option::is_none)) else {
            return self.refuse("arguments", "it has more defaults than parameters");
        };
        let has_items = &mut false;
        let mut defaults = repeat_n(None, required).chain(node.defaults.iter().copied().map(Some));
        let mut positional =
            |w: &mut Self, arg: &&'a Arg<'a>| w.parameter(arg, defaults.next().flatten());
        self.continued(has_items, node.posonlyargs, &mut positional);
        if *has_items {
            self.text(", /");
        }
        self.continued(has_items, node.args, positional);

        if node.vararg.is_some() || !node.kwonlyargs.is_empty() {
            self.continued(has_items, once(node.vararg), |w, arg| w.collecting("*", arg));
        }
        let named = node.kwonlyargs.iter().zip(node.kw_defaults);
        self.continued(has_items, named, |w, (arg, &default)| w.parameter(arg, default));
        self.continued(has_items, node.kwarg, |w, arg| w.collecting("**", Some(arg)));
    }

    fn collecting(&mut self, stars: &str, node: Option<&'a Arg<'a>>) {
        self.text(stars);
        if let Some(node) = node {
            self.parameter(node, None);
        }
    }

    pub(super) fn parameter(&mut self, node: &'a Arg<'a>, default: Option<Expr<'a>>) {
        if !self.leaves_hole(node, Binding::Walrus) {
            self.name(node.arg);
            self.after(": ", node.annotation);
        }
        self.after(
            if self.is_outline() && node.annotation.is_some() { " = " } else { "=" },
            default,
        );
    }

    fn constant(&mut self, node: &Constant<'a>) {
        match node.value {
            Value::Ellipsis => self.text("..."),
            Value::Tuple(items) => self.enclosed("(", ")", |w| w.tuple_items(items, Self::value)),
            value => {
                self.kind_prefix(node);
                self.value(value);
            }
        }
    }

    pub(super) fn kind_prefix(&mut self, node: &Constant<'a>) {
        if node.kind == Some("u") {
            self.text("u");
        }
    }

    pub(super) fn value(&mut self, value: Value<'a>) {
        match value {
            Value::Float(number) if !number.is_finite() => self.overflowing(value),
            Value::Complex { .. } => self.overflowing(value),
            Value::BigInt(number) => self.text(&integer_literal(&number.to_bigint())),
            _ => value.write_repr(&mut self.out).expect("a String takes any text"),
        }
    }

    /// Infinity has no literal, so a number that is too large stands for it.
    fn overflowing(&mut self, number: Value<'a>) {
        self.text(&number.to_string().replace("inf", "1e309").replace("nan", "(1e309-1e309)"));
    }
}

/// Between square brackets a tuple needs none of its own, but a `yield` does.
fn slice_binding(slice: Expr) -> Binding {
    if matches!(slice, Expr::Tuple(_)) { Binding::Tuple } else { Binding::Conditional }
}

fn has_parameters(node: &Arguments) -> bool {
    [node.posonlyargs, node.args, node.kwonlyargs].iter().any(|list| !list.is_empty())
        || node.vararg.or(node.kwarg).is_some()
}
