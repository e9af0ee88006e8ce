//! JSON before it has a meaning.
//!
//! An object's kind may be its last entry, so the whole is read before any node is built.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::Arena;
use crate::tree::descend;

/// A JSON value. It lives in an arena, so that dropping it takes no recursion.
#[derive(Clone, Copy)]
pub enum Data<'d> {
    /// `null`
    Null,
    /// `true` or `false`
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A whole number above `i64::MAX`.
    UInt(u64),
    /// Any other number.
    Float(f64),
    /// A string.
    Str(&'d str),
    /// An array.
    List(&'d [Data<'d>]),
    /// An object.
    Map(&'d [(&'d str, Data<'d>)]),
}

/// What it is, for a message: `a string`.
impl fmt::Display for Data<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Data::Null => f.write_str("null"),
            Data::Bool(value) => write!(f, "{value}"),
            Data::Int(value) => write!(f, "{value}"),
            Data::UInt(value) => write!(f, "{value}"),
            Data::Float(value) => write!(f, "{value:?}"),
            Data::Str(_) => f.write_str("a string"),
            Data::List(_) => f.write_str("an array"),
            Data::Map(_) => f.write_str("an object"),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct DataSeed<'d>(pub &'d Arena);

impl<'de, 'd> DeserializeSeed<'de> for DataSeed<'d> {
    type Value = Data<'d>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Data<'d>, D::Error> {
        descend(|| deserializer.deserialize_any(self))
    }
}

impl<'de, 'd> Visitor<'de> for DataSeed<'d> {
    type Value = Data<'d>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a part of a tree")
    }

    fn visit_unit<E>(self) -> Result<Data<'d>, E> {
        Ok(Data::Null)
    }

    fn visit_none<E>(self) -> Result<Data<'d>, E> {
        Ok(Data::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Data<'d>, E> {
        Ok(Data::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Data<'d>, E> {
        Ok(Data::Int(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Data<'d>, E> {
        Ok(value.try_into().map_or(Data::UInt(value), Data::Int))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Data<'d>, E> {
        Ok(Data::Float(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Data<'d>, E> {
        Ok(Data::Str(self.0.alloc_str(value)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Data<'d>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(self)? {
            items.push(item);
        }
        Ok(Data::List(self.0.alloc_slice_copy(&items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Data<'d>, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = access.next_entry_seed(self, self)? {
            let Data::Str(key) = key else {
                return Err(serde::de::Error::custom(format!("expected a key, found {key}")));
            };
            entries.push((key, value));
        }
        Ok(Data::Map(self.0.alloc_slice_copy(&entries)))
    }
}
