//! From `ast` objects to a tree that shares with a fresh parse all that has not changed.
//!
//! That spares building most nodes, and the rewriter knows the shared ones at a glance.

use std::cell::Cell;

use pegasp::ast::reflect::{Holds, Part, Parts, Shape};
use pegasp::ast::{AnyNode, Field, Node, Reflect, Value};
use pegasp::{Arena, LineIndex, Span, Tree};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};

use crate::constant;
use crate::mould::{Moulds, moulds};
use crate::read::{Positions, read};

/// Below this many levels, `read` takes over, which needs no stack.
const MAX_DEPTH: usize = 100;

type Object<'py> = Bound<'py, PyAny>;
type Item<'a> = Field<'a, AnyNode<'a>>;

/// What [`read`] gives for objects that came from the source of `tree`.
pub fn reread<'a>(arena: &'a Arena, root: &Object<'_>, tree: &'a Tree) -> PyResult<AnyNode<'a>> {
    let reader =
        Rereader { arena, moulds: moulds(root.py())?, lines: tree.lines(), error: Cell::new(None) };
    match (reader.changed(root, tree.root().into_any(), 0), reader.error.take()) {
        (Some(root), _) => Ok(root),
        // Ctrl-C comes only once.
        (_, Some(error)) if !error.is_instance_of::<PyException>(root.py()) => Err(error),
        // Only this can tell the way from the root to a fault.
        _ => read(arena, root, Positions::Read),
    }
}

struct Rereader<'a> {
    arena: &'a Arena,
    moulds: &'static Moulds,
    lines: &'a LineIndex,
    error: Cell<Option<PyErr>>,
}

impl<'a> Rereader<'a> {
    /// The node for an object in the place of `old`, unless it has a fault.
    fn node(
        &self,
        object: &Object<'_>,
        old: Option<AnyNode<'a>>,
        depth: usize,
    ) -> Option<AnyNode<'a>> {
        match old.filter(|&old| depth < MAX_DEPTH && self.is_like(object, old)) {
            Some(old) if old.kind().plain => Some(old),
            Some(old) => self.changed(object, old, depth + 1),
            None => self.anew(object),
        }
    }

    fn anew(&self, object: &Object<'_>) -> Option<AnyNode<'a>> {
        read(self.arena, object, Positions::Read).map_err(|error| self.error.set(Some(error))).ok()
    }

    #[inline]
    fn is_like(&self, object: &Object<'_>, old: AnyNode<'a>) -> bool {
        object.get_type_ptr().cast() == self.moulds[old.kind_index()].node_class.as_ptr()
    }

    fn changed(&self, object: &Object<'_>, old: AnyNode<'a>, depth: usize) -> Option<AnyNode<'a>> {
        let (kind, span) = (old.kind_index(), Reflect::span(old));
        let (fields, template) = (old.kind().fields, &self.moulds[kind].template);
        let attributes = template.attributes(object);
        let offset = |at: usize| {
            let number = |at| attributes.get(at)?.cast_exact::<PyInt>().ok()?.extract::<u32>().ok();
            Some(self.lines.line_start(number(at)? as usize)? + number(at + 1)? as usize)
        };
        let is_at = |span: Span| {
            offset(fields.len()) == Some(span.start as usize)
                && offset(fields.len() + 2) == Some(span.end as usize)
        };
        if !self.is_like(object, old) || !span.is_none_or(is_at) {
            return self.anew(object);
        }
        // Empty until a field has changed.
        let mut parts = Vec::new();
        for (at, info) in fields.iter().enumerate() {
            let (value, field) = (attributes.get(at), old.field(at));
            let part = match (&value, field) {
                (Some(value), Field::List(_)) => {
                    self.list(value, field, info.holds, depth)?.map(Part::Items)
                }
                (Some(value), _) => self.item(value, field, info.holds, depth)?.map(Part::Field),
                // An older Python has no such field.
                (None, Field::None | Field::Int(0)) if info.shape != Shape::One => None,
                (None, Field::List(items)) if items.is_empty() => None,
                (None, _) => return None,
            };
            if part.is_some() || !parts.is_empty() {
                parts.extend((parts.len()..at).map(|at| Part::Field(old.field(at))));
                parts.push(part.unwrap_or(Part::Field(field)));
            }
        }
        if parts.is_empty() {
            return Some(old);
        }
        AnyNode::build(kind, span.unwrap_or(Span::NONE), Parts { arena: self.arena, parts: &parts })
            .ok()
    }

    /// The items of a list, if they are not the old ones.
    fn list(
        &self,
        list: &Object<'_>,
        old: Item<'a>,
        holds: Holds,
        depth: usize,
    ) -> Option<Option<Vec<Item<'a>>>> {
        let list = list.cast_exact::<PyList>().ok()?;
        let mut items = (list.len() != old.values().len()).then(Vec::new);
        let mut olds = old.values();
        for (at, object) in list.iter().enumerate() {
            let item = olds.next().unwrap_or(Field::None);
            let new = self.item(&object, item, holds, depth)?;
            if new.is_some() && items.is_none() {
                items = Some(old.values().take(at).collect());
            }
            if let Some(items) = &mut items {
                items.push(new.unwrap_or(item));
            }
        }
        Some(items)
    }

    /// The value of an object, if it is not the old one.
    #[inline]
    fn item(
        &self,
        object: &Object<'_>,
        old: Item<'a>,
        holds: Holds,
        depth: usize,
    ) -> Option<Option<Item<'a>>> {
        let text = || object.cast_exact::<PyString>().ok()?.to_str().ok();
        Some(match (holds, old) {
            (_, Field::Constant(Value::Str(old)))
                if old.as_str().is_some_and(|it| text() == Some(it)) =>
            {
                None
            }
            (Holds::Constant, _) => match (constant::read(self.arena, object).ok()?, old) {
                // The two zeros are equal.
                (new @ (Value::Float(_) | Value::Complex { .. }), _) => Some(Field::Constant(new)),
                (new, Field::Constant(old)) if new == old => None,
                (new, _) => Some(Field::Constant(new)),
            },
            (_, Field::None) if object.is_none() => None,
            _ if object.is_none() => Some(Field::None),
            (Holds::Node, _) => {
                let new = self.node(object, old.as_node(), depth)?;
                (old.as_node().map(Node::node_id) != Some(new.node_id()))
                    .then_some(Field::Node(new))
            }
            (_, Field::Str(old)) if text() == Some(old) => None,
            (Holds::Identifier | Holds::String, _) => {
                Some(Field::Str(self.arena.alloc_str(text()?)))
            }
            (Holds::Int, _) => match (object.extract().ok()?, old) {
                (new, Field::Int(old)) if new == old => None,
                (new, _) => Some(Field::Int(new)),
            },
            _ => return None,
        })
    }
}
