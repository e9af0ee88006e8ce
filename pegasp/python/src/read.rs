//! From `ast` objects to a tree, for any schema: all that is known of a node is its reflection.

use pegasp::ast::reflect::{AssemblyError, Foreign, Holds, Misfit, Shape, assemble};
use pegasp::ast::{AnyNode, Field, Reflect};
use pegasp::{Arena, Point, Position, Span, ToSpan};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::constant;
use crate::mould::{Moulds, moulds};

/// How many nodes are read between two looks for Ctrl-C.
const PATIENCE: usize = 1 << 14;

/// The fields that `ast.unparse` never iterates or looks at if they are `None`.
const MAY_BE_NONE: [&str; 4] = ["ctx", "finalbody", "orelse", "type_params"];

type Object<'py> = Bound<'py, PyAny>;

/// Whether the nodes get their lines and columns, which takes as long as all the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Positions {
    Read,
    Skip,
}

/// The nodes that an object and those below it stand for. Their positions need no `LineIndex`.
pub fn read<'a>(
    arena: &'a Arena,
    root: &Object<'_>,
    positions: Positions,
) -> PyResult<AnyNode<'a>> {
    let py = root.py();
    let mut reader = Reader { arena, moulds: moulds(py)?, positions, met: Vec::new() };
    assemble(arena, &mut reader, root.clone()).map_err(|error| exception(root, error))
}

/// Why an object cannot be read.
pub enum Unreadable {
    /// A `TypeError`, which is yet to be told its place.
    Type(String),
    /// A `ValueError`, likewise.
    Value(String),
    /// What the object's own code has raised, or a signal.
    Raised(PyErr),
}

impl Unreadable {
    pub fn expected(what: &str, found: &Object<'_>) -> Unreadable {
        match found.get_type().name() {
            Ok(name) => Unreadable::Type(format!("expected {what}, found `{name}`")),
            Err(error) => error.into(),
        }
    }
}

impl From<PyErr> for Unreadable {
    fn from(error: PyErr) -> Unreadable {
        Unreadable::Raised(error)
    }
}

impl std::fmt::Display for Unreadable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Unreadable::Type(cause) | Unreadable::Value(cause) => f.write_str(cause),
            Unreadable::Raised(error) => error.fmt(f),
        }
    }
}

fn exception(root: &Object<'_>, error: AssemblyError<Unreadable>) -> PyErr {
    let new = match error.cause {
        Misfit::Foreign(Unreadable::Raised(error)) => return error,
        Misfit::Cycle | Misfit::TooManyCopies | Misfit::Foreign(Unreadable::Value(_)) => {
            PyValueError::new_err
        }
        _ => PyTypeError::new_err,
    };
    match root.get_type().name() {
        Ok(name) if !error.path.is_empty() => new(format!("{name}{error}")),
        _ => new(error.to_string()),
    }
}

struct Reader<'a, 'py> {
    arena: &'a Arena,
    moulds: &'static Moulds,
    positions: Positions,
    /// Kept alive, so that no other object gets the address of one.
    met: Vec<Object<'py>>,
}

impl<'a, 'py> Foreign<'a, AnyNode<'a>> for Reader<'a, 'py> {
    type Value = Object<'py>;
    type Error = Unreadable;

    fn kind(&mut self, node: &Object<'py>) -> Result<usize, Unreadable> {
        if self.met.len() % PATIENCE == PATIENCE - 1 {
            node.py().check_signals()?;
        }
        self.moulds.kind_of(&node.get_type()).ok_or_else(|| Unreadable::expected("a node", node))
    }

    fn field(
        &mut self,
        node: &Object<'py>,
        kind: usize,
        field: usize,
    ) -> Result<Option<Object<'py>>, Unreadable> {
        let info = &AnyNode::kinds()[kind].fields[field];
        let value = node.getattr_opt(self.moulds[kind].template.key(field))?;
        let is_left_out = |value: &Object<'_>| {
            value.is_none() && info.shape != Shape::Optional && MAY_BE_NONE.contains(&info.name)
        };
        Ok(value.filter(|value| !is_left_out(value)))
    }

    fn span(&mut self, node: &Object<'py>) -> Result<Span, Unreadable> {
        if self.positions == Positions::Skip {
            return Ok(Span::NONE);
        }
        let py = node.py();
        let start = point(node, intern!(py, "lineno"), intern!(py, "col_offset"))?;
        let end = point(node, intern!(py, "end_lineno"), intern!(py, "end_col_offset"))?;
        Ok(Position { start, end }.to_span(self.arena))
    }

    fn items(&mut self, list: Object<'py>) -> Result<Vec<Object<'py>>, Unreadable> {
        match (list.cast::<PyList>(), list.cast::<PyTuple>()) {
            (Ok(items), _) => Ok(items.iter().collect()),
            (_, Ok(items)) => Ok(items.iter().collect()),
            _ => Err(Unreadable::expected("a list", &list)),
        }
    }

    fn is_none(&self, value: &Object<'py>) -> bool {
        value.is_none()
    }

    fn scalar(
        &mut self,
        holds: Holds,
        value: Object<'py>,
    ) -> Result<Field<'a, AnyNode<'a>>, Unreadable> {
        let expected = |what| Unreadable::expected(what, &value);
        Ok(match holds {
            Holds::Constant => Field::Constant(constant::read(self.arena, &value)?),
            Holds::Int => Field::Int(int(&value)?),
            Holds::Float => Field::Float(value.extract().map_err(|_| expected("a float"))?),
            Holds::Bool => Field::Bool(value.extract().map_err(|_| expected("a bool"))?),
            _ => {
                let text = value.cast::<PyString>().map_err(|_| expected("a str"))?.to_str();
                let has_surrogate =
                    |_| Unreadable::Value("only a constant can hold a surrogate".into());
                Field::Str(self.arena.alloc_str(text.map_err(has_surrogate)?))
            }
        })
    }

    fn identity(&mut self, node: &Object<'py>) -> Option<usize> {
        self.met.push(node.clone());
        Some(node.as_ptr().addr())
    }
}

/// A line with no column, as people give it for `ast.unparse`, stands for the start of that line.
fn point(
    node: &Object<'_>,
    line: &Bound<'_, PyString>,
    column: &Bound<'_, PyString>,
) -> Result<Option<Point>, Unreadable> {
    let number = |name| {
        let value = node.getattr_opt(name)?.filter(|value| !value.is_none());
        value.as_ref().map(int).transpose().map_err(|error| match error {
            Unreadable::Type(cause) => Unreadable::Type(format!("`{name}`: {cause}")),
            other => other,
        })
    };
    let (line, column) = (number(line)?, number(column)?.unwrap_or(0));
    Ok(line.map(|line| Point { line, column }))
}

fn int(value: &Object<'_>) -> Result<i32, Unreadable> {
    value.extract().map_err(|error: PyErr| {
        match error.is_instance_of::<PyOverflowError>(value.py()) {
            true => Unreadable::Value("expected an int of at most 32 bits".into()),
            false => Unreadable::expected("an int", value),
        }
    })
}
