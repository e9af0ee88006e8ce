//! The value of a literal.

use std::fmt;

use num_bigint::BigInt;

use crate::Arena;
use crate::ast::{Text, Value};

/// What [`literal_eval`](crate::literal_eval) gives. It displays as Python's `repr`.
///
/// Sets and dicts keep the order of the source, and hold no two keys that are equal in Python.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// `None`
    None,
    /// `...`
    Ellipsis,
    /// `True` or `False`
    Bool(bool),
    /// An `int` that fits in 64 bits.
    Int(i64),
    /// Any other `int`.
    BigInt(BigInt),
    /// A `float`.
    Float(f64),
    /// A `complex`.
    Complex {
        /// The real part.
        real: f64,
        /// The imaginary part.
        imag: f64,
    },
    /// A `str` without surrogates.
    Str(String),
    /// The code points of a `str` with a lone surrogate, which a `String` cannot hold.
    CodePoints(Vec<u32>),
    /// A `bytes`.
    Bytes(Vec<u8>),
    /// A `tuple`.
    Tuple(Vec<Literal>),
    /// A `list`.
    List(Vec<Literal>),
    /// A `set`.
    Set(Vec<Literal>),
    /// A `frozenset`. Only a `Constant` that was built by hand gives one.
    FrozenSet(Vec<Literal>),
    /// A `dict`.
    Dict(Vec<(Literal, Literal)>),
}

impl From<Value<'_>> for Literal {
    fn from(value: Value) -> Literal {
        let all = |items: &[Value]| items.iter().map(|&item| item.into()).collect();
        match value {
            Value::None => Literal::None,
            Value::Ellipsis => Literal::Ellipsis,
            Value::Bool(value) => Literal::Bool(value),
            Value::Int(number) => Literal::Int(number),
            Value::BigInt(number) => Literal::BigInt(number.to_bigint()),
            Value::Float(number) => Literal::Float(number),
            Value::Complex { real, imag } => Literal::Complex { real, imag },
            Value::Str(text) => match text.as_str() {
                Some(text) => Literal::Str(text.to_owned()),
                None => Literal::CodePoints(text.code_points().collect()),
            },
            Value::Bytes(bytes) => Literal::Bytes(bytes.to_owned()),
            Value::Tuple(items) => Literal::Tuple(all(items)),
            Value::FrozenSet(items) => Literal::FrozenSet(all(items)),
        }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Literal::None => Value::None.fmt(f),
            Literal::Ellipsis => Value::Ellipsis.fmt(f),
            &Literal::Bool(value) => Value::Bool(value).fmt(f),
            Literal::Int(number) => write!(f, "{number}"),
            Literal::BigInt(number) => write!(f, "{number}"),
            &Literal::Float(number) => Value::Float(number).fmt(f),
            &Literal::Complex { real, imag } => Value::Complex { real, imag }.fmt(f),
            Literal::Str(text) => Value::from(text.as_str()).fmt(f),
            Literal::CodePoints(codes) => {
                let arena = Arena::new();
                let codes: Vec<u32> =
                    codes.iter().map(|&code| code.min(char::MAX.into())).collect();
                Value::Str(Text::from_code_points(&arena, &codes).unwrap_or_default()).fmt(f)
            }
            Literal::Bytes(bytes) => Value::Bytes(bytes).fmt(f),
            Literal::Tuple(items) if items.len() == 1 => write!(f, "({},)", items[0]),
            Literal::Tuple(items) => write_items(f, "(", items, ")"),
            Literal::List(items) => write_items(f, "[", items, "]"),
            Literal::Set(items) if items.is_empty() => f.write_str("set()"),
            Literal::Set(items) => write_items(f, "{", items, "}"),
            Literal::FrozenSet(items) if items.is_empty() => f.write_str("frozenset()"),
            Literal::FrozenSet(items) => write_items(f, "frozenset({", items, "})"),
            Literal::Dict(entries) => {
                let entries = entries
                    .iter()
                    .map(|(key, value)| fmt::from_fn(move |f| write!(f, "{key}: {value}")));
                write_items(f, "{", entries, "}")
            }
        }
    }
}

fn write_items(
    f: &mut fmt::Formatter<'_>,
    open: &str,
    items: impl IntoIterator<Item: fmt::Display>,
    close: &str,
) -> fmt::Result {
    f.write_str(open)?;
    for (index, item) in items.into_iter().enumerate() {
        write!(f, "{}{item}", if index > 0 { ", " } else { "" })?;
    }
    f.write_str(close)
}
