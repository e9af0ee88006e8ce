//! The value of a constant.

use std::fmt;

use num_bigint::BigInt;
use pegasp_runtime::Arena;

use crate::Text;

/// The value of a `Constant` node. It displays as Python's `repr`.
///
/// Values are equal if they have the same type and compare equal, so `1` is not `1.0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// `None`
    None,
    /// `True` or `False`
    Bool(bool),
    /// `...`
    Ellipsis,
    /// An `int` that fits in 64 bits.
    Int(i64),
    /// Any other `int`.
    BigInt(IntBytes<'a>),
    /// A `float`.
    Float(f64),
    /// A `complex`. In a literal, the real part is 0.
    Complex {
        /// The real part.
        real: f64,
        /// The imaginary part.
        imag: f64,
    },
    /// A `str`.
    Str(Text<'a>),
    /// A `bytes`.
    Bytes(&'a [u8]),
    /// A `tuple` of constants. No parse gives one.
    Tuple(&'a [Value<'a>]),
    /// A `frozenset` of constants. No parse gives one.
    FrozenSet(&'a [Value<'a>]),
}

const _: () = assert!(size_of::<Value>() <= 24);

impl<'a> Value<'a> {
    /// An `int` of any size: an [`Int`](Value::Int) if it fits, else a [`BigInt`](Value::BigInt).
    pub fn integer(value: &BigInt, arena: &'a Arena) -> Value<'a> {
        match i64::try_from(value) {
            Ok(small) => Value::Int(small),
            Err(_) => Value::BigInt(IntBytes(arena.alloc_slice_copy(&value.to_signed_bytes_le()))),
        }
    }

    /// The name of the value's type in Python.
    pub fn type_name(self) -> &'static str {
        match self {
            Value::None => "NoneType",
            Value::Bool(_) => "bool",
            Value::Ellipsis => "ellipsis",
            Value::Int(_) | Value::BigInt(_) => "int",
            Value::Float(_) => "float",
            Value::Complex { .. } => "complex",
            Value::Str(_) => "str",
            Value::Bytes(_) => "bytes",
            Value::Tuple(_) => "tuple",
            Value::FrozenSet(_) => "frozenset",
        }
    }

    /// A copy that lives in another arena.
    pub fn copy_into<'b>(self, arena: &'b Arena) -> Value<'b> {
        let copy_all = |items: &[Value]| -> &'b [Value<'b>] {
            arena.alloc_slice_fill_iter(items.iter().map(|item| item.copy_into(arena)))
        };
        match self {
            Value::None => Value::None,
            Value::Bool(value) => Value::Bool(value),
            Value::Ellipsis => Value::Ellipsis,
            Value::Int(value) => Value::Int(value),
            Value::BigInt(value) => Value::BigInt(IntBytes(arena.alloc_slice_copy(value.0))),
            Value::Float(value) => Value::Float(value),
            Value::Complex { real, imag } => Value::Complex { real, imag },
            Value::Str(text) => Value::Str(Text::concat(arena, &[text])),
            Value::Bytes(bytes) => Value::Bytes(arena.alloc_slice_copy(bytes)),
            Value::Tuple(items) => Value::Tuple(copy_all(items)),
            Value::FrozenSet(items) => Value::FrozenSet(copy_all(items)),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl<'a> From<$source> for Value<'a> {
            #[inline]
            fn from(value: $source) -> Value<'a> {
                Value::$variant(value.into())
            }
        }
    )*};
}

value_from!(
    bool => Bool, i32 => Int, i64 => Int, f64 => Float,
    &'a str => Str, Text<'a> => Str, &'a [u8] => Bytes
);

/// The bytes of a [`BigInt`] outside the range of `i64`, as they are stored in an arena. It displays in decimal.
///
/// [`Value::integer`] makes one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct IntBytes<'a>(&'a [u8]);

impl<'a> IntBytes<'a> {
    /// The shortest two's complement form, lowest byte first.
    pub fn signed_bytes_le(self) -> &'a [u8] {
        self.0
    }

    /// The same number in a type that does arithmetic.
    pub fn to_bigint(self) -> BigInt {
        BigInt::from_signed_bytes_le(self.0)
    }
}

impl fmt::Display for IntBytes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_bigint(), f)
    }
}

impl fmt::Debug for IntBytes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
