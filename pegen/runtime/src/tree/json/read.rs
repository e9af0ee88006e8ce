//! From JSON to a tree.

use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Deserializer, Error};

use super::TYPE;
use super::data::{Data, DataSeed};
use crate::tree::{
    ConstantValue, Field, FieldInfo, Holds, Kind, Node, Part, Parts, Point, Position, Reflect,
    Shape, descend,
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
    let json = json.as_ref();
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    // On a slice, serde_json counts lines from the start at each level that an error passes.
    let mut deserializer = serde_json::Deserializer::from_reader(json);
    deserializer.disable_recursion_limit();
    let node = NodeSeed::new(arena).deserialize(&mut deserializer)?;
    deserializer.end().map(|()| node)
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
        let kinds = T::Any::kinds().iter().enumerate().map(|(at, kind)| (kind.name, at)).collect();
        let reader = Reader { arena: self.0, kinds };
        let root: T::Any = reader.node(data, None).map_err(D::Error::custom)?;
        let name = root.kind().name;
        T::from_any(root).ok_or_else(|| D::Error::custom(format!("the root cannot be a `{name}`")))
    }
}

/// A cause, and the way to its place.
struct Fault {
    cause: String,
    /// The steps, from the last one back.
    path: Vec<String>,
}

impl Fault {
    const MAX_STEPS: usize = 16;

    fn within(mut self, step: impl fmt::Display) -> Fault {
        if self.path.len() < Fault::MAX_STEPS {
            self.path.push(step.to_string());
        } else if self.path.len() == Fault::MAX_STEPS {
            self.path.push("[...]".to_owned());
        }
        self
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Fault {
        Fault { cause, path: Vec::new() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.iter().rev().try_for_each(|step| f.write_str(step))?;
        write!(f, "{}{}", if self.path.is_empty() { "" } else { ": " }, self.cause)
    }
}

fn expected<T>(what: impl fmt::Display, found: impl fmt::Display) -> Result<T, Fault> {
    Err(format!("expected {what}, found {found}").into())
}

type Entries<'d> = &'d [(&'d str, Data<'d>)];

fn entry<'d>(entries: Entries<'d>, key: &str) -> Option<Data<'d>> {
    entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
}

struct Reader<'a> {
    arena: &'a Arena,
    kinds: HashMap<&'static str, usize>,
}

impl<'a> Reader<'a> {
    fn node<N: Reflect<'a>>(&self, data: Data, type_name: Option<&str>) -> Result<N, Fault> {
        let Data::Map(entries) = data else { return expected("a node", data) };
        let Some(Data::Str(name)) = entry(entries, TYPE) else {
            return Err(format!("a node needs the name of its kind under `{TYPE}`").into());
        };
        let index = *self.kinds.get(name).ok_or_else(|| format!("no node is named {name:?}"))?;
        let kind = &N::kinds()[index];
        if let Some(wanted) = type_name.filter(|&wanted| wanted != kind.type_name) {
            return expected(format!("a node of the type `{wanted}`"), format!("`{name}`"));
        }
        check_keys(kind, entries)?;
        let mut parts = Vec::with_capacity(kind.fields.len());
        for info in kind.fields {
            parts.push(match entry(entries, info.name) {
                Some(data) => self
                    .part(info, data)
                    .map_err(|fault| fault.within(format_args!(".{}", info.name)))?,
                None => self
                    .omitted(info)
                    .ok_or_else(|| format!("`{name}` lacks its field `{}`", info.name))?,
            });
        }
        let span = if kind.positioned { position(entries)?.into() } else { Span::NONE };
        let node = N::build(index, span, Parts { arena: self.arena, parts: &parts });
        Ok(node.expect("each part has been read as its field's type"))
    }

    fn omitted<N: Reflect<'a>>(&self, info: &FieldInfo) -> Option<Part<'a, N>> {
        match info.shape {
            Shape::Optional => Some(Part::Field(Field::None)),
            Shape::List | Shape::ListOfOptional => Some(Part::Items(Vec::new())),
            Shape::One => {
                let implied = |kind: &Kind| kind.implied && kind.type_name == info.type_name;
                let index = N::kinds().iter().position(implied)?;
                let node = N::build(index, Span::NONE, Parts { arena: self.arena, parts: &[] });
                Some(Part::Field(Field::Node(node.ok()?)))
            }
        }
    }

    fn part<N: Reflect<'a>>(&self, info: &FieldInfo, data: Data) -> Result<Part<'a, N>, Fault> {
        match (info.shape, data) {
            (Shape::One | Shape::Optional, _) => self.value(info, data).map(Part::Field),
            (_, Data::List(items)) => {
                let item = |(at, &item)| {
                    self.value(info, item).map_err(|fault| fault.within(format_args!("[{at}]")))
                };
                items.iter().enumerate().map(item).collect::<Result<_, _>>().map(Part::Items)
            }
            _ => expected("an array", data),
        }
    }

    fn value<N: Reflect<'a>>(&self, info: &FieldInfo, data: Data) -> Result<Field<'a, N>, Fault> {
        let optional = matches!(info.shape, Shape::Optional | Shape::ListOfOptional);
        Ok(match (info.holds, data) {
            (_, Data::Null) if optional => Field::None,
            (Holds::Node, _) => Field::Node(descend(|| self.node(data, Some(info.type_name)))?),
            (Holds::Constant, _) => Field::Constant(N::Constant::from_data(data, self.arena)?),
            (Holds::Identifier | Holds::String, Data::Str(text)) => {
                Field::Str(self.arena.alloc_str(text))
            }
            (Holds::Identifier | Holds::String, _) => return expected("a string", data),
            (Holds::Int, _) => Field::Int(int(data)?),
            (Holds::Float, _) => Field::Float(float(data)?),
            (Holds::Bool, Data::Bool(value)) => Field::Bool(value),
            (Holds::Bool, _) => return expected("true or false", data),
        })
    }
}

fn check_keys(kind: &Kind, entries: Entries) -> Result<(), String> {
    for (at, &(key, _)) in entries.iter().enumerate() {
        let known = key == TYPE
            || kind.fields.iter().any(|field| field.name == key)
            || kind.positioned && Position::NAMES.contains(&key);
        if !known {
            return Err(format!("`{}` has no field {key:?}", kind.name));
        }
        if entry(&entries[..at], key).is_some() {
            return Err(format!("`{key}` is given twice"));
        }
    }
    Ok(())
}

fn position(entries: Entries) -> Result<Position, Fault> {
    let number = |key| match entry(entries, key) {
        None | Some(Data::Null) => Ok(None),
        Some(data) => int(data).map(Some).map_err(|fault| fault.within(format_args!(".{key}"))),
    };
    let point = |line, column| match (number(line)?, number(column)?) {
        (Some(line), Some(column)) => Ok(Some(Point { line, column })),
        (None, None) => Ok(None),
        _ => Err(Fault::from(format!("give both `{line}` and `{column}`, or neither"))),
    };
    let [line, column, end_line, end_column] = Position::NAMES;
    Ok(Position { start: point(line, column)?, end: point(end_line, end_column)? })
}

fn int(data: Data) -> Result<i32, Fault> {
    match data {
        Data::Int(value) if let Ok(value) = value.try_into() => Ok(value),
        _ => expected("an integer of 32 bits", data),
    }
}

fn float(data: Data) -> Result<f64, Fault> {
    match data {
        Data::Float(value) => Ok(value),
        Data::Int(value) => Ok(value as f64),
        Data::UInt(value) => Ok(value as f64),
        Data::Str(text) if let Ok(value) = text.parse() => Ok(value),
        _ => expected("a number", data),
    }
}
