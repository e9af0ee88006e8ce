//! Which constants are the same key of a `dict`.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use super::Literal;

/// A hashable literal, in a form that is equal where Python's `==` is: `1`, `1.0` and `True` agree.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Key {
    None,
    Ellipsis,
    Integer(BigInt),
    /// The bits of the two parts of any other number.
    Number(u64, u64),
    Str(String),
    CodePoints(Vec<u32>),
    Bytes(Vec<u8>),
    Tuple(Vec<Key>),
    FrozenSet(BTreeSet<Key>),
}

impl Key {
    /// The error is the name of the type that cannot be hashed.
    pub fn of(literal: &Literal) -> Result<Key, &'static str> {
        Ok(match literal {
            Literal::None => Key::None,
            Literal::Ellipsis => Key::Ellipsis,
            &Literal::Bool(value) => Key::Integer(value.into()),
            &Literal::Int(number) => Key::Integer(number.into()),
            Literal::BigInt(number) => Key::Integer(number.clone()),
            &Literal::Float(number) => Key::number(number, 0.0),
            &Literal::Complex { real, imag } => Key::number(real, imag),
            Literal::Str(text) => Key::Str(text.clone()),
            Literal::CodePoints(codes) => Key::CodePoints(codes.clone()),
            Literal::Bytes(bytes) => Key::Bytes(bytes.clone()),
            Literal::Tuple(items) => {
                Key::Tuple(items.iter().map(Key::of).collect::<Result<_, _>>()?)
            }
            Literal::FrozenSet(items) => {
                Key::FrozenSet(items.iter().map(Key::of).collect::<Result<_, _>>()?)
            }
            Literal::List(_) => return Err("list"),
            Literal::Set(_) => return Err("set"),
            Literal::Dict(_) => return Err("dict"),
        })
    }

    fn number(real: f64, imag: f64) -> Key {
        let is_whole = real.fract() == 0.0 && imag == 0.0;
        match BigInt::from_f64(real) {
            Some(whole) if is_whole => Key::Integer(whole),
            // Adding zero turns -0.0 into 0.0, and changes nothing else.
            _ => Key::Number((real + 0.0).to_bits(), (imag + 0.0).to_bits()),
        }
    }
}
