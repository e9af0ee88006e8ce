//! Warnings about literals that are compared by identity, called or indexed.

use super::checker::Checker;
use crate::FindingKind;
use crate::ast::{self, Cmpop, Expr, ExprContext, Spanned, Value};
use crate::constant::as_f_string;

const TEMPLATE: &str = "string.templatelib.Template";
const MISSED_COMMA: &str = "perhaps you missed a comma?";

impl<'a> Checker<'a> {
    /// The type of an expression's value, where its form shows that.
    #[inline]
    fn type_of(&self, node: Expr<'a>) -> Option<&'static str> {
        Some(match node {
            Expr::Name(name) if name.id == "__debug__" => "bool",
            Expr::Constant(constant) => constant.value.type_name(),
            Expr::Tuple(_) => "tuple",
            Expr::List(_) | Expr::ListComp(_) => "list",
            Expr::Dict(_) | Expr::DictComp(_) => "dict",
            Expr::Set(_) | Expr::SetComp(_) => "set",
            Expr::GeneratorExp(_) => "generator",
            Expr::Lambda(_) => "function",
            Expr::JoinedStr(_) | Expr::FormattedValue(_) => "str",
            Expr::TemplateStr(_) | Expr::Interpolation(_) => TEMPLATE,
            Expr::BinOp(node) if as_f_string(self.scratch, node).is_some() => "str",
            _ => return None,
        })
    }

    pub(super) fn check_identity(&mut self, node: &'a ast::Compare<'a>) {
        let literal = |node: Expr<'a>| match node {
            Expr::Tuple(tuple) if tuple.elts.iter().all(|&it| is_constant(it)) => Some("tuple"),
            Expr::Constant(constant) => match constant.value {
                Value::None | Value::Bool(_) | Value::Ellipsis => None,
                value => Some(value.type_name()),
            },
            _ => None,
        };
        let mut left = node.left;
        for (&op, &right) in node.ops.iter().zip(node.comparators) {
            if let Cmpop::Is | Cmpop::IsNot = op
                && let Some(kind) = literal(left).or_else(|| literal(right))
            {
                let (is, equals) = if op == Cmpop::Is { ("is", "==") } else { ("is not", "!=") };
                let message = format!(r#""{is}" with '{kind}' literal. Did you mean "{equals}"?"#);
                return self.warn(FindingKind::IsLiteral, node.span, message);
            }
            left = right;
        }
    }

    #[inline]
    pub(super) fn check_callee(&mut self, callee: Expr<'a>) {
        if let Some(kind) = self.type_of(callee).filter(|&kind| kind != "function") {
            self.warn(
                FindingKind::MisusedLiteral,
                callee.span(),
                format_args!("'{kind}' object is not callable; {MISSED_COMMA}"),
            );
        }
    }

    pub(super) fn check_subscript(&mut self, node: &'a ast::Subscript<'a>) {
        let (ExprContext::Load, Some(kind)) = (node.ctx, self.type_of(node.value)) else { return };
        let what = match (kind, self.type_of(node.slice)) {
            ("dict", _) | ("str" | "bytes" | "tuple" | "list", None | Some("int" | "bool")) => {
                return;
            }
            ("str" | "bytes" | "tuple" | "list", Some(index)) => {
                format!("{kind} indices must be integers or slices, not {index}")
            }
            _ => format!("'{kind}' object is not subscriptable"),
        };
        self.warn(
            FindingKind::MisusedLiteral,
            node.value.span(),
            format_args!("{what}; {MISSED_COMMA}"),
        );
    }
}

/// Whether an expression is a constant by the time that code is made for it.
pub(super) fn is_constant(node: Expr<'_>) -> bool {
    matches!(node, Expr::Constant(_) | Expr::Name(ast::Name { id: "__debug__", .. }))
}
