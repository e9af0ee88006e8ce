//! From a tree to `ast` objects, for any schema: all that is known of a node is its reflection.

use std::ptr;

use pegasp::LineIndex;
use pegasp::ast::{AnyNode, Field, Mod, Node, Reflect, Value};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pyo3::{IntoPyObjectExt, ffi, intern};

use crate::constant::constant;
use crate::mould::{Moulds, moulds};
use crate::positions::Cursor;
use crate::recent::Recent;
use crate::slots::Slots;

/// Nodes below this depth wait in a list. The stack cannot be grown instead, because Python checks
/// the stack pointer against the bounds of its thread.
const MAX_DEPTH: usize = 24;

type Object<'py> = Bound<'py, PyAny>;

/// The tree as Python objects.
pub fn convert<'py>(py: Python<'py>, root: Mod<'_>, lines: &LineIndex) -> PyResult<Object<'py>> {
    let mut converter = Converter {
        py,
        moulds: moulds(py)?,
        lines,
        cursor: Cursor::new(lines),
        recent: Recent::take(),
        waiting: Vec::new(),
    };
    let root = converter.node(root.into_any(), 0)?;
    while let Some((object, node)) = converter.waiting.pop() {
        converter.fill(&object, node, 0)?;
    }
    converter.recent.put_back();
    Ok(root)
}

struct Converter<'py, 'a> {
    py: Python<'py>,
    moulds: &'static Moulds,
    lines: &'a LineIndex,
    cursor: Cursor<'a>,
    recent: Recent,
    waiting: Vec<(Object<'py>, AnyNode<'a>)>,
}

impl<'py, 'a> Converter<'py, 'a> {
    #[inline(always)]
    fn node(&mut self, node: AnyNode<'a>, depth: usize) -> PyResult<Object<'py>> {
        let mould = &self.moulds[node.kind_index()];
        if let Some(shared) = &mould.shared {
            return Ok(shared.bind(self.py).clone());
        }
        // SAFETY: the class is alive. This is all that `ast.AST.__new__` does.
        let object = unsafe {
            let object = ffi::PyType_GenericAlloc(mould.node_class.as_ptr().cast(), 0);
            Bound::from_owned_ptr_or_err(self.py, object)?
        };
        if depth < MAX_DEPTH {
            self.fill(&object, node, depth + 1)?;
        } else {
            self.waiting.push((object.clone(), node));
        }
        Ok(object)
    }

    fn fill(&mut self, object: &Object<'py>, node: AnyNode<'a>, depth: usize) -> PyResult<()> {
        let (py, index) = (self.py, node.kind_index());
        let (mould, count) = (&self.moulds[index], AnyNode::kinds()[index].fields.len());
        let slots = mould.template.copy(py)?;

        // With the start before the fields and the end after them, the cursor seldom goes back.
        let span = node.span();
        if let Some(span) = span.filter(|span| span.is_in_source()) {
            self.place(&slots, count, span.start)?;
        }
        for slot in 0..count {
            match node.field(slot) {
                Field::None => {}
                field => slots.set(slot, self.value(field, depth)?)?,
            }
        }
        match span {
            Some(span) if span.is_in_source() => self.place(&slots, count + 2, span.end)?,
            Some(span) => {
                for (slot, number) in (count..).zip(span.position(self.lines).numbers()) {
                    slots.set(slot, number.into_bound_py_any(py)?)?;
                }
            }
            None => {}
        }
        let dict = slots.into_dict();
        if mould.unknown.iter().any(|&slot| is_used(node.field(slot))) {
            dict.set_item(intern!(py, "_fields"), &mould.all_fields)?;
        }
        adopt(object, &dict)
    }

    #[inline(always)]
    fn value(&mut self, field: Field<'a, AnyNode<'a>>, depth: usize) -> PyResult<Object<'py>> {
        let py = self.py;
        match field {
            Field::Node(node) => self.node(node, depth),
            Field::Str(name) => Ok(self.recent.name(py, name).into_any()),
            Field::List(items) => {
                let items = items.iter().map(|item| Made(self.value(item, depth)));
                Ok(PyList::new(py, items)?.into_any())
            }
            Field::Constant(value) => constant(py, value),
            Field::None => Ok(py.None().into_bound(py)),
            Field::Int(value) => value.into_bound_py_any(py),
            Field::Float(value) => value.into_bound_py_any(py),
            Field::Bool(value) => value.into_bound_py_any(py),
        }
    }

    /// Sets a line and a column.
    #[inline(always)]
    fn place(&mut self, slots: &Slots<'_, 'py>, first: usize, offset: u32) -> PyResult<()> {
        let [line, column] = self.cursor.locate(offset);
        slots.set(first, self.recent.number(self.py, line).into_any())?;
        slots.set(first + 1, self.recent.number(self.py, column).into_any())
    }
}

/// Whether a field says more than its absence would.
fn is_used<'a>(field: Field<'a, AnyNode<'a>>) -> bool {
    match field {
        Field::None | Field::Int(0) | Field::Bool(false) | Field::Constant(Value::None) => false,
        Field::List(items) => !items.is_empty(),
        _ => true,
    }
}

/// Makes `dict` the `__dict__` of a node.
#[inline]
fn adopt(object: &Object<'_>, dict: &Bound<'_, PyDict>) -> PyResult<()> {
    // SAFETY: both objects are alive, and the call checks their types.
    match unsafe { ffi::PyObject_GenericSetDict(object.as_ptr(), dict.as_ptr(), ptr::null_mut()) } {
        0 => Ok(()),
        _ => Err(PyErr::fetch(object.py())),
    }
}

/// Lets a list be filled in place from conversions that can fail.
struct Made<'py>(PyResult<Object<'py>>);

impl<'py> IntoPyObject<'py> for Made<'py> {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, _: Python<'py>) -> PyResult<Object<'py>> {
        self.0
    }
}
