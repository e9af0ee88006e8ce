//! The patterns of `match`.

use super::{Checked, Validator, identifier, require, value_error};
use crate::ast::{Expr, MatchClass, MatchMapping, Operator, Pattern, Spanned, Unaryop, Value};
use crate::constant::number::is_real;

impl Validator<'_> {
    pub(super) fn pattern(&self, pattern: Pattern) -> Checked {
        self.placed(pattern.span(), || match pattern {
            Pattern::MatchValue(node) => self.matched_value(node.value),
            Pattern::MatchSingleton(node) => require(
                is_singleton(node.value),
                "MatchSingleton can only contain True, False and None",
            ),
            Pattern::MatchSequence(node) => node.patterns.iter().try_for_each(|&item| match item {
                Pattern::MatchStar(star) => self.placed(star.span, || capture(star.name)),
                _ => self.pattern(item),
            }),
            Pattern::MatchMapping(node) => self.mapping_pattern(node),
            Pattern::MatchClass(node) => self.class_pattern(node),
            Pattern::MatchStar(_) => value_error("can't use MatchStar here"),
            Pattern::MatchAs(node) => {
                capture(node.name)?;
                require(
                    node.pattern.is_none() || node.name.is_some(),
                    "MatchAs must specify a target name if a pattern is given",
                )?;
                self.all(node.pattern.as_slice())
            }
            Pattern::MatchOr(node) => {
                require(node.patterns.len() >= 2, "MatchOr requires at least 2 patterns")?;
                self.all(node.patterns)
            }
            #[allow(unreachable_patterns, reason = "a dialect adds nodes")]
            _ => self.unknown(pattern),
        })
    }

    fn mapping_pattern(&self, node: &MatchMapping) -> Checked {
        require(
            node.keys.len() == node.patterns.len(),
            "MatchMapping doesn't have the same number of keys as patterns",
        )?;
        capture(node.rest)?;
        let mut values = node.keys.iter().filter(|&&key| !constant(key).is_some_and(is_singleton));
        values.try_for_each(|&key| self.matched_value(key))?;
        self.all(node.patterns)
    }

    fn class_pattern(&self, node: &MatchClass) -> Checked {
        require(
            node.kwd_attrs.len() == node.kwd_patterns.len(),
            "MatchClass doesn't have the same number of keyword attributes as patterns",
        )?;
        self.read(node.cls)?;
        let mut first = node.cls;
        while let Expr::Attribute(attribute) = first {
            first = attribute.value;
        }
        require(
            matches!(first, Expr::Name(_)),
            "MatchClass cls field can only contain Name or Attribute nodes.",
        )?;
        node.kwd_attrs.iter().try_for_each(|name| identifier(name))?;
        self.all(node.patterns)?;
        self.all(node.kwd_patterns)
    }

    fn matched_value(&self, value: Expr) -> Checked {
        self.read(value)?;
        let is_literal = match value {
            Expr::Constant(node) => {
                let is_text = matches!(node.value, Value::Str(_) | Value::Bytes(_));
                let is_literal = is_text || is_real(node.value) || is_complex(node.value);
                return require(is_literal, "unexpected constant inside of a literal pattern");
            }
            // A later stage refuses the strings.
            Expr::Attribute(_) | Expr::JoinedStr(_) | Expr::TemplateStr(_) => true,
            Expr::BinOp(node) => {
                matches!(node.op, Operator::Add | Operator::Sub)
                    && unsigned(node.left).is_some_and(is_real)
                    && constant(node.right).is_some_and(is_complex)
            }
            _ => unsigned(value).is_some_and(|number| is_real(number) || is_complex(number)),
        };
        require(is_literal, "patterns may only match literals and attribute lookups")
    }
}

fn capture(name: Option<&str>) -> Checked {
    require(name != Some("_"), "can't capture name '_' in patterns")?;
    name.map_or(Ok(()), identifier)
}

fn constant(node: Expr<'_>) -> Option<Value<'_>> {
    node.as_constant().map(|node| node.value)
}

/// The value of a constant, without the one sign that may stand before it.
fn unsigned(node: Expr<'_>) -> Option<Value<'_>> {
    match node {
        Expr::UnaryOp(it) if matches!(it.op, Unaryop::UAdd | Unaryop::USub) => constant(it.operand),
        _ => constant(node),
    }
}

fn is_singleton(value: Value) -> bool {
    matches!(value, Value::None | Value::Bool(_))
}

fn is_complex(value: Value) -> bool {
    matches!(value, Value::Complex { .. })
}
