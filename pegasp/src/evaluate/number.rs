//! The arithmetic that counts as part of a literal: `-1` and `1 + 2j`.

use crate::Arena;
use crate::ast::{Operator, Unaryop, Value};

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
