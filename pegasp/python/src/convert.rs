//! From a tree to `ast` objects, for any schema: all that is known of a node is its reflection.

use std::ptr;

use pegasp::ast::{AnyNode, Field, Node, Reflect, Value};
use pegasp::{Arena, LineIndex, Tree};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use pyo3::{IntoPyObjectExt, ffi, intern};
use rustc_hash::FxHashMap;

use crate::constant::constant;
use crate::mould::{Mould, moulds};
use crate::positions::Cursor;

/// Nodes below this depth wait in a list. The stack cannot be grown instead, because Python checks
/// the stack pointer against the bounds of its thread.
const MAX_DEPTH: usize = 24;

/// Python has the integers up to this one ready made.
const LAST_SMALL_INT: i32 = 256;

type Object<'py> = Bound<'py, PyAny>;

/// The tree as Python objects, at a level of `ast.parse`'s `optimize`.
pub fn convert<'py>(py: Python<'py>, tree: &Tree, optimize: u8) -> PyResult<Object<'py>> {
    #[cfg(not(Py_GIL_DISABLED))]
    let _paused = Pause::new(py);
    let arena = Arena::new();
    let root = pegasp::optimize(&arena, tree.root(), optimize, tree.lines());
    let mut converter = Converter {
        py,
        moulds: moulds(py)?,
        lines: tree.lines(),
        cursor: Cursor::new(tree.lines()),
        names: FxHashMap::default(),
        numbers: Vec::new(),
        waiting: Vec::new(),
    };
    let root = converter.node(root.into_any(), 0)?;
    while let Some((object, node)) = converter.waiting.pop() {
        converter.fill(&object, node, 0)?;
    }
    Ok(root)
}

struct Converter<'py, 'a> {
    py: Python<'py>,
    moulds: &'static [Mould],
    lines: &'a LineIndex,
    cursor: Cursor<'a>,
    names: FxHashMap<&'a str, Object<'py>>,
    /// Each line or column number is one object, however many nodes have it.
    numbers: Vec<Option<Object<'py>>>,
    waiting: Vec<(Object<'py>, AnyNode<'a>)>,
}

impl<'py, 'a> Converter<'py, 'a> {
    #[inline]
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
            let [line, column] = self.cursor.locate(span.start);
            slots.set(count, self.number(line)?)?;
            slots.set(count + 1, self.number(column)?)?;
        }
        for slot in 0..count {
            match node.field(slot) {
                Field::None => {}
                field => slots.set(slot, self.value(field, depth)?)?,
            }
        }
        match span {
            Some(span) if span.is_in_source() => {
                let [line, column] = self.cursor.locate(span.end);
                slots.set(count + 2, self.number(line)?)?;
                slots.set(count + 3, self.number(column)?)?;
            }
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

    #[inline]
    fn value(&mut self, field: Field<'a, AnyNode<'a>>, depth: usize) -> PyResult<Object<'py>> {
        let py = self.py;
        match field {
            Field::Node(node) => self.node(node, depth),
            Field::Str(name) => {
                let intern = || PyString::intern(py, name).into_any();
                Ok(self.names.entry(name).or_insert_with(intern).clone())
            }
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

    #[inline]
    fn number(&mut self, number: i32) -> PyResult<Object<'py>> {
        if number <= LAST_SMALL_INT || number as usize > self.lines.line_count() {
            return number.into_bound_py_any(self.py);
        }
        if self.numbers.is_empty() {
            self.numbers.resize(self.lines.line_count() + 1, None);
        }
        Ok(match &mut self.numbers[number as usize] {
            Some(object) => object.clone(),
            empty => empty.insert(number.into_bound_py_any(self.py)?).clone(),
        })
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

/// Holds the collector back while a tree is built: none of it is garbage. Without a GIL, other
/// threads would notice.
#[cfg(not(Py_GIL_DISABLED))]
struct Pause<'py>(Option<Python<'py>>);

#[cfg(not(Py_GIL_DISABLED))]
impl<'py> Pause<'py> {
    fn new(py: Python<'py>) -> Self {
        // SAFETY: the GIL is held.
        Pause((unsafe { ffi::PyGC_Disable() } != 0).then_some(py))
    }
}

#[cfg(not(Py_GIL_DISABLED))]
impl Drop for Pause<'_> {
    fn drop(&mut self) {
        if self.0.is_some() {
            // SAFETY: the token shows that the GIL is held.
            unsafe { ffi::PyGC_Enable() };
        }
    }
}
