//! From any self-describing format of serde to [`Data`].

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::Arena;
use crate::tree::{Data, descend};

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
