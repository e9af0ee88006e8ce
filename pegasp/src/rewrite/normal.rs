//! Gives nodes that no parse makes the form that their text parses to.

use num_bigint::BigInt;

use crate::Arena;
use crate::ast::{
    AnnAssign, Constant, Expr, JoinedStr, Make, Mod, Operator, Set, Stmt, TemplateStr, Text,
    Transformer, Unaryop, Value, descend,
};

pub(super) fn normalise<'a>(arena: &'a Arena, root: Mod<'a>) -> Mod<'a> {
    Normaliser(arena).transform_mod(root)
}

struct Normaliser<'a>(&'a Arena);

impl<'a> Normaliser<'a> {
    /// The expression for a value that has no literal.
    fn spelt(&self, value: Value<'a>) -> Option<Expr<'a>> {
        let make = Make(self.0);
        let negated = |value| make.unary_op(Unaryop::USub, self.any(value));
        let imaginary = |imag| Value::Complex { real: 0.0, imag };
        Some(match value {
            Value::Int(number) if number < 0 => {
                negated(Value::integer(&-BigInt::from(number), self.0))
            }
            Value::BigInt(number) if number.to_bigint() < BigInt::ZERO => {
                negated(Value::integer(&-number.to_bigint(), self.0))
            }
            Value::Float(number) if number.is_nan() => make.bin_op(
                make.constant(f64::INFINITY),
                Operator::Sub,
                make.constant(f64::INFINITY),
            ),
            Value::Float(number) if number.is_sign_negative() => negated(Value::Float(-number)),
            Value::Complex { real, imag } if real.to_bits() != 0 || imag.is_sign_negative() => {
                let sign = if imag.is_sign_negative() { Operator::Sub } else { Operator::Add };
                match real == 0.0 && real.is_sign_negative() && imag.is_sign_negative() {
                    true => negated(imaginary(-imag)),
                    false => make.bin_op(
                        self.any(Value::Float(real)),
                        sign,
                        make.constant(imaginary(imag.abs())),
                    ),
                }
            }
            Value::Tuple(items) => {
                make.tuple(&items.iter().map(|&it| self.any(it)).collect::<Vec<_>>())
            }
            _ => return None,
        })
    }

    fn any(&self, value: Value<'a>) -> Expr<'a> {
        descend(|| self.spelt(value)).unwrap_or_else(|| Make(self.0).constant(value))
    }

    /// The parts of a string with no string among them, no empty text, and no two texts in a row.
    fn flat(&self, parts: &'a [Expr<'a>]) -> Option<&'a [Expr<'a>]> {
        let text = |part: &Expr<'a>| match part.as_constant()?.value {
            Value::Str(text) => Some(text),
            _ => None,
        };
        let are_texts = |a: &Expr<'a>, b: &Expr<'a>| text(a).and(text(b)).is_some();
        let is_spare = |part: &Expr<'a>| text(part).is_some_and(Text::is_empty);
        if !parts.iter().any(|it| is_spare(it) || it.as_joined_str().is_some())
            && !parts.windows(2).any(|pair| are_texts(&pair[0], &pair[1]))
        {
            return None;
        }
        let inner = parts
            .iter()
            .flat_map(|it| it.as_joined_str().map_or(std::slice::from_ref(it), |it| it.values));
        let inner: Vec<_> = inner.copied().filter(|it| !is_spare(it)).collect();
        let merged = inner.chunk_by(are_texts).map(|run| match run {
            [only] => *only,
            _ => Make(self.0)
                .constant(Text::concat(self.0, &run.iter().filter_map(text).collect::<Vec<_>>())),
        });
        Some(self.0.alloc_slice_copy(&merged.collect::<Vec<_>>()))
    }
}

impl<'a> Transformer<'a> for Normaliser<'a> {
    fn arena(&self) -> &'a Arena {
        self.0
    }

    fn transform_constant(&mut self, node: &'a Constant<'a>) -> Expr<'a> {
        let has_idle_kind =
            node.kind.is_some_and(|it| it != "u" || !matches!(node.value, Value::Str(_)));
        match self.spelt(node.value) {
            Some(spelt) => spelt,
            None if has_idle_kind => Expr::Constant(self.0.alloc(Constant { kind: None, ..*node })),
            None => node.into(),
        }
    }

    /// An empty set has no display, and the name `set` may be bound to something else.
    fn transform_set(&mut self, node: &'a Set<'a>) -> Expr<'a> {
        let make = Make(self.0);
        if node.elts.is_empty() {
            make.set(&[make.starred(make.tuple(&[]))])
        } else {
            node.fold(self).into()
        }
    }

    fn transform_joined_str(&mut self, node: &'a JoinedStr<'a>) -> Expr<'a> {
        let node = node.fold(self);
        self.flat(node.values)
            .map_or(node, |values| self.0.alloc(JoinedStr { values, ..*node }))
            .into()
    }

    fn transform_template_str(&mut self, node: &'a TemplateStr<'a>) -> Expr<'a> {
        let node = node.fold(self);
        self.flat(node.values)
            .map_or(node, |values| self.0.alloc(TemplateStr { values, ..*node }))
            .into()
    }

    /// Only a name can be `simple`.
    fn transform_ann_assign(&mut self, node: &'a AnnAssign<'a>) -> Stmt<'a> {
        let node = node.fold(self);
        let simple = i32::from(node.simple != 0 && node.target.as_name().is_some());
        if simple == node.simple { node } else { self.0.alloc(AnnAssign { simple, ..*node }) }
            .into()
    }
}
