//! Operations on constants, with Python's results. `None` means that CPython leaves the operation
//! for run time: it raises, or its result could be large.

mod complex;
mod number;
mod sequence;

use num_bigint::BigInt;
use num_traits::FromPrimitive;
use pegasp::ast::descend;
use rustc_hash::FxHashSet;

use crate::opcode::{OPERATORS, Op};
use crate::pool::{Id, Object, Pool};
use number::Number;

pub(crate) fn is_true(pool: &Pool, id: Id) -> bool {
    match pool.get(id) {
        Object::None | Object::Bool(false) | Object::Int(0) => false,
        Object::Float(bits) => f64::from_bits(bits) != 0.0,
        Object::Complex(real, imag) => f64::from_bits(real) != 0.0 || f64::from_bits(imag) != 0.0,
        Object::Str(run) | Object::Bytes(run) => !pool.bytes(run).is_empty(),
        Object::Tuple(run) | Object::FrozenSet(run) => !pool.items(run).is_empty(),
        _ => true,
    }
}

/// `op` is one of the `UNARY_` instructions, or else stands for `+`.
pub(crate) fn unary(pool: &mut Pool, op: Op, operand: Id) -> Option<Id> {
    let result = match (op, pool.get(operand)) {
        (Op::UNARY_NOT, _) => return Some(Id::of_bool(!is_true(pool, operand))),
        (Op::UNARY_NEGATIVE, Object::Int(value)) if value != i64::MIN => {
            return Some(pool.int(-value));
        }
        // It warns.
        (Op::UNARY_INVERT, Object::Bool(_)) => return None,
        (Op::UNARY_INVERT, _) => match Number::of(pool, operand)? {
            Number::Int(value) => Number::Int(!value),
            _ => return None,
        },
        (Op::UNARY_NEGATIVE, _) => Number::of(pool, operand)?.negated(),
        (_, Object::Float(_) | Object::Complex(..)) => return Some(operand),
        _ => Number::of(pool, operand)?,
    };
    Some(result.store(pool))
}

/// `operator` is an argument of `BINARY_OP`.
pub(crate) fn binary(pool: &mut Pool, operator: u32, left: Id, right: Id) -> Option<Id> {
    let operator = OPERATORS[operator as usize];
    match (operator, pool.get(left), pool.get(right)) {
        ("[]", ..) => sequence::subscript(pool, left, right),
        ("&", Object::Bool(a), Object::Bool(b)) => Some(Id::of_bool(a & b)),
        ("|", Object::Bool(a), Object::Bool(b)) => Some(Id::of_bool(a | b)),
        ("^", Object::Bool(a), Object::Bool(b)) => Some(Id::of_bool(a ^ b)),
        (_, Object::FrozenSet(_), Object::FrozenSet(_)) => {
            combine_sets(pool, operator, left, right)
        }
        _ => match (operator, Number::of(pool, left), Number::of(pool, right)) {
            (_, Some(a), Some(b)) => Some(number::binary(operator, a, b)?.store(pool)),
            ("+", None, None) => sequence::concatenate(pool, left, right),
            ("*", Some(Number::Int(count)), None) => sequence::repeat(pool, right, &count),
            ("*", None, Some(Number::Int(count))) => sequence::repeat(pool, left, &count),
            _ => None,
        },
    }
}

/// The set of some items. Of those that are equal, the first stays.
pub(crate) fn frozenset(pool: &mut Pool, items: &[Id]) -> Id {
    let mut seen = FxHashSet::default();
    let distinct: Vec<Id> =
        items.iter().copied().filter(|&id| seen.insert(Key::of(pool, id))).collect();
    pool.frozenset(&distinct)
}

/// Only a tree that was built can have a set as an operand.
fn combine_sets(pool: &mut Pool, operator: &str, left: Id, right: Id) -> Option<Id> {
    let (left, right) = (pool.items_of(left), pool.items_of(right));
    let those = |items: &[Id], are_in: bool, other: &[Id]| -> Vec<Id> {
        let keys: FxHashSet<Key> = other.iter().map(|&id| Key::of(pool, id)).collect();
        items.iter().copied().filter(|&id| keys.contains(&Key::of(pool, id)) == are_in).collect()
    };
    let items = match operator {
        "|" => [left, right].concat(),
        "&" if right.len() > left.len() => those(left, true, right),
        "&" => those(right, true, left),
        "-" => those(left, false, right),
        "^" => [those(left, false, right), those(right, false, left)].concat(),
        _ => return None,
    };
    Some(frozenset(pool, &items))
}

/// Equal for constants that are equal in Python, such as 1, 1.0 and `True`.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Key {
    Whole(BigInt),
    Number(u64, u64),
    Items(bool, Vec<Key>),
    Itself(Id),
}

impl Key {
    fn of(pool: &Pool, id: Id) -> Key {
        let keys = || {
            descend(|| pool.items_of(id).iter().map(|&it| Key::of(pool, it)).collect::<Vec<_>>())
        };
        let (real, imag) = match (Number::of(pool, id), pool.get(id)) {
            (Some(Number::Int(value)), _) => return Key::Whole(value),
            (Some(Number::Float(real)), _) => (real, 0.0),
            (Some(Number::Complex(value)), _) => (value.real, value.imag),
            (None, Object::Tuple(_)) => return Key::Items(false, keys()),
            (None, Object::FrozenSet(_)) => {
                let mut keys = keys();
                keys.sort();
                return Key::Items(true, keys);
            }
            (None, _) => return Key::Itself(id),
        };
        match BigInt::from_f64(real) {
            _ if real.is_nan() || imag.is_nan() => Key::Itself(id),
            Some(whole) if imag == 0.0 && real.fract() == 0.0 => Key::Whole(whole),
            // Adding zero drops the sign of a zero.
            _ => Key::Number((real + 0.0).to_bits(), (imag + 0.0).to_bits()),
        }
    }
}
