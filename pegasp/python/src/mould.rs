//! How each kind of node in the schema becomes an instance of its Python class.

use std::ops::Index;

use pegasp::ast::reflect::{Kind, Shape};
use pegasp::ast::{AnyNode, Reflect};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple, PyType};
use rustc_hash::FxHashMap;

use crate::slots::Template;

static MOULDS: PyOnceLock<Moulds> = PyOnceLock::new();
static ADDED: PyOnceLock<Py<PyDict>> = PyOnceLock::new();

/// What `_nodes.py` has prepared for one kind of node.
#[derive(FromPyObject)]
pub struct Mould {
    pub node_class: Py<PyType>,
    /// The one instance, if the kind is an operator or a context.
    pub shared: Option<Py<PyAny>>,
    /// The `__dict__` to copy, with `None` for each field and then each position.
    pub template: Template,
    /// The indexes of the fields that the host's class lacks.
    pub unknown: Vec<usize>,
    /// The `_fields` of a node that makes use of one of those.
    pub all_fields: Py<PyTuple>,
}

/// A mould for each of the schema's kinds, in its order.
pub struct Moulds {
    all: Vec<Mould>,
    /// The index of each, by the address of its class.
    kinds: FxHashMap<usize, usize>,
}

impl Moulds {
    /// The kind of a class of nodes.
    #[inline]
    pub fn exact_kind(&self, class: *mut pyo3::ffi::PyTypeObject) -> Option<usize> {
        self.kinds.get(&class.addr()).copied()
    }

    /// The kind of a class of nodes, or of a subclass of one.
    pub fn kind_of(&self, class: &Bound<'_, PyType>) -> Option<usize> {
        let kind = |class: &Bound<'_, PyAny>| self.kinds.get(&class.as_ptr().addr()).copied();
        kind(class).or_else(|| class.mro().iter().find_map(|base| kind(&base)))
    }
}

impl Index<usize> for Moulds {
    type Output = Mould;

    #[inline]
    fn index(&self, kind: usize) -> &Mould {
        &self.all[kind]
    }
}

pub fn moulds(py: Python<'_>) -> PyResult<&'static Moulds> {
    let moulds = MOULDS.get(py);
    moulds.ok_or_else(|| PyRuntimeError::new_err("the classes of the nodes are not installed"))
}

/// Takes the moulds, once.
#[pyfunction]
pub fn install(py: Python<'_>, moulds: Vec<Mould>) {
    let kinds = moulds.iter().map(|mould| mould.node_class.as_ptr().addr()).zip(0..).collect();
    MOULDS.get_or_init(py, || Moulds { all: moulds, kinds });
}

/// The dict of the classes that the host lacks. Like the moulds, it outlives a reload.
#[pyfunction]
pub fn added(py: Python<'_>) -> &'static Py<PyDict> {
    ADDED.get_or_init(py, || PyDict::new(py).unbind())
}

type Text = &'static str;
type Description = (Text, Text, bool, bool, Vec<(Text, Text, Text)>);

/// Each kind's name, type, whether it has a position, whether it is plain, and fields.
#[pyfunction]
pub fn schema() -> Vec<Description> {
    AnyNode::kinds().iter().map(describe).collect()
}

fn describe(kind: &Kind) -> Description {
    let suffix = |shape| match shape {
        Shape::One => "",
        Shape::Optional => "?",
        Shape::List => "*",
        Shape::ListOfOptional => "?*",
    };
    let fields = kind.fields.iter().map(|it| (it.name, it.type_name, suffix(it.shape)));
    (kind.name, kind.type_name, kind.positioned, kind.plain, fields.collect())
}
