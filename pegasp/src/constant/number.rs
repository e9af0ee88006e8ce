//! The arithmetic that counts as part of a literal: `-1` and `1 + 2j`.

use crate::Arena;
use crate::ast::{BinOp, Build, Builder, Expr, Operator, Spanned, Unaryop, Value, descend};

/// `+value` or `-value`. `None` for another operator, or a value that is no number.
pub(crate) fn signed<'a>(op: Unaryop, value: Value<'a>, arena: &'a Arena) -> Option<Value<'a>> {
    let negative = match value {
        Value::Int(number) => match number.checked_neg() {
            Some(negative) => Value::Int(negative),
            None => Value::integer(&-num_bigint::BigInt::from(number), arena),
        },
        Value::BigInt(number) => Value::integer(&-number.to_bigint(), arena),
        Value::Float(number) => Value::Float(-number),
        Value::Complex { real, imag } => Value::Complex { real: -real, imag: -imag },
        _ => return None,
    };
    match op {
        Unaryop::UAdd => Some(value),
        Unaryop::USub => Some(negative),
        _ => None,
    }
}

/// Whether it is an `int` or a `float`.
pub(crate) fn is_real(value: Value) -> bool {
    matches!(value, Value::Int(_) | Value::BigInt(_) | Value::Float(_))
}

/// A real number plus or minus a complex one. `None` for anything else, and for an `int` that is
/// too large for a `float`.
pub(crate) fn complex(left: Value, op: Operator, right: Value) -> Option<Value<'static>> {
    let left = match left {
        Value::Int(number) => number as f64,
        Value::BigInt(number) if number.to_bigint().bits() <= f64::MAX_EXP as u64 => {
            number.to_string().parse().ok().filter(|it: &f64| it.is_finite())?
        }
        Value::Float(number) => number,
        _ => return None,
    };
    match (op, right) {
        (Operator::Add, Value::Complex { real, imag }) => {
            Some(Value::Complex { real: left + real, imag })
        }
        (Operator::Sub, Value::Complex { real, imag }) => {
            Some(Value::Complex { real: left - real, imag: -imag })
        }
        _ => None,
    }
}

/// Folds the sign or the sum of a number in a pattern.
pub fn fold_number<'a>(arena: &'a Arena, node: Expr<'a>) -> Expr<'a> {
    let value = |node: Expr<'a>| node.as_constant().map(|constant| constant.value);
    let folded = |value| arena.at(node.span()).Constant(value, None);
    match node {
        Expr::UnaryOp(unary) => value(unary.operand)
            .and_then(|operand| signed(unary.op, operand, arena))
            .map_or(node, folded),
        Expr::BinOp(sum) => {
            let left = descend(|| fold_number(arena, sum.left));
            let operands = value(left).zip(value(sum.right));
            match operands.and_then(|(left, right)| complex(left, sum.op, right)) {
                Some(value) => folded(value),
                None => Expr::BinOp(arena.alloc(BinOp { left, ..*sum })),
            }
        }
        _ => node,
    }
}
