//! Values in JSON, and in the other formats of serde.
//!
//! What JSON has no form for is an object with one key, the name of the type:
//! `{"bytes": "abc"}`.

use num_bigint::{BigInt, BigUint, Sign};
use pegasp_runtime::Arena;
use pegasp_runtime::tree::Data;
#[cfg(feature = "json")]
use serde::{Serialize, Serializer};

use crate::number::MAX_DECIMAL_DIGITS;
use crate::{Text, Value};

/// As deep as brackets can be nested in source.
const MAX_NESTING: usize = 200;

#[cfg(feature = "json")]
impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tag = self.type_name();
        match *self {
            Value::None => serializer.serialize_none(),
            Value::Bool(value) => serializer.serialize_bool(value),
            Value::Ellipsis => serializer.collect_map([(tag, ())]),
            Value::Int(value) => serializer.serialize_i64(value),
            Value::BigInt(value) => {
                serializer.collect_map([(tag, crate::integer_literal(&value.to_bigint()))])
            }
            Value::Float(value) if value.is_finite() => serializer.serialize_f64(value),
            Value::Float(_) => serializer.collect_map([(tag, self.to_string())]),
            Value::Complex { real, imag } => {
                serializer.collect_map([(tag, [Value::Float(real), Value::Float(imag)])])
            }
            Value::Str(text) => match text.as_str() {
                Some(text) => serializer.serialize_str(text),
                None => serializer.collect_map([(tag, text.code_points().collect::<Vec<_>>())]),
            },
            Value::Bytes(bytes) => {
                let latin_1: String = bytes.iter().copied().map(char::from).collect();
                serializer.collect_map([(tag, latin_1)])
            }
            Value::Tuple(items) | Value::FrozenSet(items) => serializer.collect_map([(tag, items)]),
        }
    }
}

pub(crate) fn read<'a>(data: Data, arena: &'a Arena, nesting: usize) -> Result<Value<'a>, String> {
    Ok(match data {
        Data::Null => Value::None,
        Data::Bool(value) => Value::Bool(value),
        Data::Int(value) => Value::Int(value),
        Data::UInt(value) => Value::integer(&value.into(), arena),
        Data::Float(value) => Value::Float(value),
        Data::Str(text) => Value::from(&*arena.alloc_str(text)),
        Data::Map(&[(tag @ ("tuple" | "frozenset"), Data::List(items))]) => {
            if nesting == MAX_NESTING {
                return Err(format!("a constant is nested more than {MAX_NESTING} levels deep"));
            }
            let items = items.iter().map(|&item| read(item, arena, nesting + 1));
            let items = arena.alloc_slice_copy(&items.collect::<Result<Vec<_>, _>>()?);
            if tag == "tuple" { Value::Tuple(items) } else { Value::FrozenSet(items) }
        }
        Data::Map(&[(tag, content)]) => read_tagged(tag, content, arena)
            .ok_or_else(|| format!("expected a constant, found {content} under {tag:?}"))?,
        _ => return Err(format!("expected a constant, found {data}")),
    })
}

fn read_tagged<'a>(tag: &str, content: Data, arena: &'a Arena) -> Option<Value<'a>> {
    Some(match (tag, content) {
        ("ellipsis", Data::Null) => Value::Ellipsis,
        ("int", Data::Str(text)) => Value::integer(&read_integer(text)?, arena),
        ("float", Data::Str(text)) => Value::Float(text.parse().ok()?),
        ("complex", Data::List(&[real, imag])) => {
            Value::Complex { real: read_float(real)?, imag: read_float(imag)? }
        }
        ("str", Data::List(items)) => {
            let code = |item: &Data| match *item {
                Data::Int(code) => code.try_into().ok(),
                _ => None,
            };
            let codes: Vec<u32> = items.iter().map(code).collect::<Option<_>>()?;
            Value::Str(Text::from_code_points(arena, &codes)?)
        }
        ("bytes", Data::Str(text)) => {
            let bytes: Vec<u8> = text.chars().map(|c| c.try_into().ok()).collect::<Option<_>>()?;
            Value::Bytes(arena.alloc_slice_copy(&bytes))
        }
        _ => return None,
    })
}

fn read_integer(text: &str) -> Option<BigInt> {
    let (sign, text) =
        text.strip_prefix('-').map_or((Sign::Plus, text), |rest| (Sign::Minus, rest));
    let magnitude = match text.strip_prefix("0x") {
        Some(digits) => BigUint::parse_bytes(digits.as_bytes(), 16)?,
        None if text.len() <= MAX_DECIMAL_DIGITS => text.parse().ok()?,
        None => return None,
    };
    Some(BigInt::from_biguint(sign, magnitude))
}

fn read_float(data: Data) -> Option<f64> {
    match data {
        Data::Int(value) => Some(value as f64),
        Data::Float(value) => Some(value),
        Data::Map(&[("float", Data::Str(text))]) => text.parse().ok(),
        _ => None,
    }
}
