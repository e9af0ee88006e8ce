//! From JSON to a tree.

use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Deserializer, Error};

use super::seed::DataSeed;
use super::{TYPE, text};
use crate::tree::{
    ConstantValue, Data, Field, Foreign, Holds, Kind, Node, Point, Position, Reflect, ToSpan,
    assemble,
};
use crate::{Arena, Span};

/// Why a text is not the JSON of a tree.
pub type JsonError = serde_json::Error;

/// Reads what [`to_json`](super::to_json) wrote, as a node of the type `T`.
///
/// Keys may come in any order. Optional fields, lists, implied constructors and positions may be
/// left out. The positions of the nodes need no `LineIndex`.
pub fn from_json<'a, T: Node<'a>>(
    arena: &'a Arena,
    json: impl AsRef<[u8]>,
) -> Result<T, JsonError> {
    let scratch = Arena::new();
    let data = text::parse(&scratch, json.as_ref()).map_err(JsonError::custom)?;
    build(arena, data).map_err(JsonError::custom)
}

/// Reads a node of the type `T` into an arena, from any self-describing format of serde.
pub struct NodeSeed<'a, T>(&'a Arena, PhantomData<T>);

impl<'a, T: Node<'a>> NodeSeed<'a, T> {
    /// The nodes are stored in `arena`.
    pub fn new(arena: &'a Arena) -> Self {
        NodeSeed(arena, PhantomData)
    }
}

impl<'de, 'a, T: Node<'a>> DeserializeSeed<'de> for NodeSeed<'a, T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        let scratch = Arena::new();
        let data = DataSeed(&scratch).deserialize(deserializer)?;
        build(self.0, data).map_err(D::Error::custom)
    }
}

fn build<'a, T: Node<'a>>(arena: &'a Arena, data: Data) -> Result<T, String> {
    let kinds = T::Any::kinds().iter().enumerate().map(|(at, kind)| (kind.name, at)).collect();
    let mut reader = Reader { arena, kinds, data: PhantomData };
    let root: T::Any = assemble(arena, &mut reader, data).map_err(|error| error.to_string())?;
    T::from_any(root).ok_or_else(|| format!("the root cannot be a `{}`", root.kind().name))
}

fn expected<T>(what: &str, found: impl fmt::Display) -> Result<T, String> {
    Err(format!("expected {what}, found {found}"))
}

type Entries<'d> = &'d [(&'d str, Data<'d>)];

fn entries(node: Data<'_>) -> Result<Entries<'_>, String> {
    if let Data::Map(entries) = node { Ok(entries) } else { expected("a node", node) }
}

fn entry<'d>(entries: Entries<'d>, key: &str) -> Option<Data<'d>> {
    entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
}

struct Reader<'a, 'd> {
    arena: &'a Arena,
    kinds: HashMap<&'static str, usize>,
    data: PhantomData<Data<'d>>,
}

impl<'a, 'd, N: Reflect<'a>> Foreign<'a, N> for Reader<'a, 'd> {
    type Value = Data<'d>;
    type Error = String;

    fn kind(&mut self, node: &Data<'d>) -> Result<usize, String> {
        let entries = entries(*node)?;
        let Some(Data::Str(name)) = entry(entries, TYPE) else {
            return Err(format!("a node needs the name of its kind under `{TYPE}`"));
        };
        let index = *self.kinds.get(name).ok_or_else(|| format!("no node is named {name:?}"))?;
        check_keys(&N::kinds()[index], N::POSITION_NAMES, entries).map(|()| index)
    }

    fn field(
        &mut self,
        node: &Data<'d>,
        kind: usize,
        field: usize,
    ) -> Result<Option<Data<'d>>, String> {
        Ok(entry(entries(*node)?, N::kinds()[kind].fields[field].name))
    }

    fn span(&mut self, node: &Data<'d>) -> Result<Span, String> {
        Ok(position(entries(*node)?, N::POSITION_NAMES)?.to_span(self.arena))
    }

    fn items(&mut self, list: Data<'d>) -> Result<Vec<Data<'d>>, String> {
        if let Data::List(items) = list { Ok(items.to_vec()) } else { expected("an array", list) }
    }

    fn is_none(&self, value: &Data<'d>) -> bool {
        matches!(value, Data::Null)
    }

    fn scalar(&mut self, holds: Holds, data: Data<'d>) -> Result<Field<'a, N>, String> {
        Ok(match (holds, data) {
            (Holds::Constant, _) => Field::Constant(N::Constant::from_data(data, self.arena)?),
            (Holds::Int, _) => Field::Int(int(data)?),
            (Holds::Float, _) => Field::Float(float(data)?),
            (Holds::Bool, Data::Bool(value)) => Field::Bool(value),
            (Holds::Bool, _) => return expected("true or false", data),
            (_, Data::Str(text)) => Field::Str(self.arena.alloc_str(text)),
            _ => return expected("a string", data),
        })
    }
}

fn check_keys(kind: &Kind, position_names: [&str; 4], entries: Entries) -> Result<(), String> {
    for (at, &(key, _)) in entries.iter().enumerate() {
        let known = key == TYPE
            || kind.fields.iter().any(|field| field.name == key)
            || kind.positioned && position_names.contains(&key);
        if !known {
            return Err(format!("`{}` has no field {key:?}", kind.name));
        }
        if entry(&entries[..at], key).is_some() {
            return Err(format!("`{key}` is given twice"));
        }
    }
    Ok(())
}

fn position(entries: Entries, names: [&str; 4]) -> Result<Position, String> {
    let number = |key| match entry(entries, key) {
        None | Some(Data::Null) => Ok(None),
        Some(data) => int(data).map(Some).map_err(|cause| format!("`{key}`: {cause}")),
    };
    let point = |line, column| match (number(line)?, number(column)?) {
        (Some(line), Some(column)) => Ok(Some(Point { line, column })),
        (None, None) => Ok(None),
        _ => Err(format!("give both `{line}` and `{column}`, or neither")),
    };
    let [line, column, end_line, end_column] = names;
    Ok(Position { start: point(line, column)?, end: point(end_line, end_column)? })
}

fn int(data: Data) -> Result<i32, String> {
    match data {
        Data::Int(value) if let Ok(value) = value.try_into() => Ok(value),
        _ => expected("an integer of 32 bits", data),
    }
}

fn float(data: Data) -> Result<f64, String> {
    match data {
        Data::Float(value) => Ok(value),
        Data::Int(value) => Ok(value as f64),
        Data::UInt(value) => Ok(value as f64),
        Data::Str(text) if let Ok(value) = text.parse() => Ok(value),
        _ => expected("a number", data),
    }
}
