//! From a tree to JSON.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::TYPE;
use crate::LineIndex;
use crate::tree::{Field, NoConstant, Node, Reflect, descend, iter_fields};

/// A tree as one line of JSON. `lines` are those of its source: with `None`, the nodes that a
/// parse made are written without positions.
pub fn to_json<'a, 'l>(
    node: impl Node<'a, Any: Reflect<'a, Constant: Serialize>>,
    lines: impl Into<Option<&'l LineIndex>>,
) -> String {
    serde_json::to_string(&Json::new(node, lines)).expect("a tree is valid JSON")
}

/// Writes what [`to_json`] gives, in large pieces: the writer needs no buffer.
pub fn write_json<'a, 'l>(
    writer: impl Write,
    node: impl Node<'a, Any: Reflect<'a, Constant: Serialize>>,
    lines: impl Into<Option<&'l LineIndex>>,
) -> io::Result<()> {
    let mut writer = io::BufWriter::with_capacity(64 << 10, writer);
    serde_json::to_writer(&mut writer, &Json::new(node, lines))?;
    writer.flush()
}

/// A tree as a value that serde can write, in any format or as a part of a larger value.
#[derive(Clone, Copy)]
pub struct Json<'a, 'l, N: Reflect<'a>> {
    value: Field<'a, N>,
    lines: Option<&'l LineIndex>,
}

impl<'a, 'l, N: Reflect<'a>> Json<'a, 'l, N> {
    /// See [`to_json`] for `lines`.
    pub fn new(node: impl Node<'a, Any = N>, lines: impl Into<Option<&'l LineIndex>>) -> Self {
        Json { value: Field::Node(node.into_any()), lines: lines.into() }
    }

    fn node<S: Serializer>(&self, node: N, serializer: S) -> Result<S::Ok, S::Error>
    where
        N::Constant: Serialize,
    {
        let kind = node.kind();
        let numbers =
            node.span().map(|span| span.position(self.lines)).unwrap_or_default().numbers();
        let length = 1 + kind.fields.len() + numbers.iter().flatten().count();
        let mut map = serializer.serialize_map(Some(length))?;
        map.serialize_entry(TYPE, kind.name)?;
        for (name, value) in iter_fields(node) {
            map.serialize_entry(name, &Json { value, ..*self })?;
        }
        for (name, number) in N::POSITION_NAMES.into_iter().zip(numbers) {
            if let Some(number) = number {
                map.serialize_entry(name, &number)?;
            }
        }
        map.end()
    }
}

impl<'a, N: Reflect<'a, Constant: Serialize>> Serialize for Json<'a, '_, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.value {
            Field::None => serializer.serialize_none(),
            Field::Node(node) => descend(|| self.node(node, serializer)),
            Field::List(items) => {
                serializer.collect_seq(items.iter().map(|value| Json { value, ..*self }))
            }
            Field::Str(value) => serializer.serialize_str(value),
            Field::Int(value) => serializer.serialize_i32(value),
            Field::Float(value) if value.is_finite() => serializer.serialize_f64(value),
            Field::Float(value) => serializer.collect_str(&value),
            Field::Bool(value) => serializer.serialize_bool(value),
            Field::Constant(value) => value.serialize(serializer),
        }
    }
}

impl Serialize for NoConstant {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        match *self {}
    }
}
