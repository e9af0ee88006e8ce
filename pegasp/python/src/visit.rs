//! The loop of `NodeVisitor.generic_visit` and `NodeTransformer.generic_visit`.
//!
//! It looks at all that the standard loop does, at the same moment, so a visitor or a tree
//! may change during the walk. It saves the calls of the two methods where they are not overridden.

use std::cell::Cell;

use pegasp::ast::{AnyNode, Reflect};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PySlice, PyString, PyTuple, PyType};
use pyo3::{ffi, intern};
use smallvec::SmallVec;

use crate::mould::{Moulds, moulds};

/// Below this many levels Python's own loop takes over, which needs no native stack.
const MAX_DEPTH: usize = 200;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

type Object<'py> = Bound<'py, PyAny>;

/// Walks for one of the two classes.
#[pyclass(frozen, module = "pegasp._native")]
pub struct Walker {
    /// The functions that the class has for `visit` and `generic_visit`.
    visit: Py<PyAny>,
    generic_visit: Py<PyAny>,
    transforms: bool,
    /// The classes whose `_fields` may be out of date, and the function that corrects them.
    refresh: Option<(Py<PyTuple>, Py<PyAny>)>,
    node_class: Py<PyAny>,
    method_class: Py<PyType>,
    /// `visit_Name` and the like, for each kind.
    method_names: Vec<Py<PyString>>,
    /// The `_fields` of each kind's class, if they are the schema's.
    schema_fields: Vec<Option<Py<PyAny>>>,
    moulds: &'static Moulds,
}

#[pymethods]
impl Walker {
    #[new]
    fn new(
        py: Python<'_>,
        visit: Py<PyAny>,
        generic_visit: Py<PyAny>,
        transforms: bool,
        refresh: Option<(Py<PyTuple>, Py<PyAny>)>,
    ) -> PyResult<Walker> {
        let name = |name: &str| PyString::intern(py, &format!("visit_{name}")).unbind();
        let moulds = moulds(py)?;
        let schema_fields = AnyNode::kinds().iter().enumerate().map(|(at, kind)| {
            let names = moulds[at].node_class.getattr(py, "_fields").ok()?;
            let own: Vec<String> = names.cast_bound::<PyTuple>(py).ok()?.extract().ok()?;
            own.iter().eq(kind.fields.iter().map(|field| field.name)).then_some(names)
        });
        Ok(Walker {
            schema_fields: schema_fields.collect(),
            visit,
            generic_visit,
            transforms,
            refresh,
            node_class: py.import("ast")?.getattr("AST")?.unbind(),
            method_class: py.import("types")?.getattr("MethodType")?.cast_into()?.unbind(),
            method_names: AnyNode::kinds().iter().map(|kind| name(kind.name)).collect(),
            moulds,
        })
    }

    /// Does what `generic_visit` does, or gives false if Python must.
    fn walk(&self, visitor: &Object<'_>, node: &Object<'_>) -> PyResult<bool> {
        let depth = DEPTH.get();
        if depth >= MAX_DEPTH {
            return Ok(false);
        }
        DEPTH.set(depth + 1);
        let walked = self.fields(visitor, node);
        DEPTH.set(depth);
        walked.map(|()| true)
    }
}

impl Walker {
    fn fields<'py>(&self, visitor: &Object<'py>, node: &Object<'py>) -> PyResult<()> {
        let py = node.py();
        if let Some((classes, refresh)) = &self.refresh
            && node.is_instance(classes.bind(py))?
        {
            refresh.call1(py, (node,))?;
        }
        if let Some(kind) = self.kind(node) {
            let (template, attributes) =
                (&self.moulds[kind].template, self.moulds[kind].template.attributes(node));
            let names = self.schema_fields[kind].as_ref().map(Py::as_ptr);
            if attributes.are_all()
                && names.is_some()
                && of_class(node, intern!(py, "_fields")) == names
            {
                return (0..AnyNode::kinds()[kind].fields.len()).try_for_each(|at| {
                    self.field(visitor, node, template.key(at).bind(py), || attributes.direct(at))
                });
            }
        }
        let names = node.getattr(intern!(py, "_fields"))?;
        match names.cast_exact::<PyTuple>() {
            Ok(names) => {
                names.iter_borrowed().try_for_each(|name| self.field(visitor, node, &name, || None))
            }
            Err(_) => {
                names.try_iter()?.try_for_each(|name| self.field(visitor, node, &name?, || None))
            }
        }
    }

    /// `direct` gives the field's value if it can with no lookup.
    #[inline]
    fn field<'py>(
        &self,
        visitor: &Object<'py>,
        node: &Object<'py>,
        name: &Object<'py>,
        direct: impl Fn() -> Option<Object<'py>>,
    ) -> PyResult<()> {
        let name = name.cast::<PyString>()?;
        let Some(value) = direct().map_or_else(|| node.getattr_opt(name), |it| Ok(Some(it)))?
        else {
            return Ok(());
        };
        if is_plain(&value) {
            return Ok(());
        }
        if value.is_exact_instance_of::<PyList>() {
            return self.list(visitor, &value);
        }
        if self.kind(&value).is_none() {
            if value.is_instance(&node.py().get_type::<PyList>())? {
                return self.list(visitor, &value);
            }
            if !self.is_node(&value)? {
                return Ok(());
            }
        }
        match self.visit(visitor, &value)? {
            _ if !self.transforms => Ok(()),
            new if new.is_none() => node.delattr(name),
            new if direct().is_some_and(|now| now.is(&new)) => Ok(()),
            new => node.setattr(name, new),
        }
    }

    fn list<'py>(&self, visitor: &Object<'py>, list: &Object<'py>) -> PyResult<()> {
        let (py, exact) = (list.py(), list.cast_exact::<PyList>().ok());
        if exact.is_some_and(|list| list.is_empty()) {
            return Ok(());
        }
        // Nothing else lets Ctrl-C in, if no method of the visitor is called.
        py.check_signals()?;
        let mut new = SmallVec::<[Object<'py>; 8]>::new();
        let (mut indexes, mut others) =
            (0.., exact.is_none().then(|| list.try_iter()).transpose()?);
        let mut next = || match exact {
            Some(list) => indexes.next().filter(|&at| at < list.len()).map(|at| list.get_item(at)),
            None => others.as_mut()?.next(),
        };
        while let Some(item) = next() {
            let item = item?;
            if !self.is_node(&item)? {
                new.extend(self.transforms.then_some(item));
                continue;
            }
            match self.visit(visitor, &item)? {
                result if !self.transforms || result.is_none() => {}
                result if self.is_node(&result)? => new.push(result),
                result => result.try_iter()?.try_for_each(|it| it.map(|it| new.push(it)))?,
            }
        }
        let is_as_it_was = |list: &Bound<'py, PyList>| {
            list.len() == new.len() && list.iter().zip(&new).all(|(old, new)| old.is(new))
        };
        if self.transforms && !exact.is_some_and(is_as_it_was) {
            list.set_item(PySlice::full(py), PyList::new(py, new)?)?;
        }
        Ok(())
    }

    /// `visitor.visit(node)`
    fn visit<'py>(&self, visitor: &Object<'py>, node: &Object<'py>) -> PyResult<Object<'py>> {
        let py = node.py();
        let kind = self.kind(node);
        let done = || if self.transforms { node.clone() } else { py.None().into_bound(py) };
        if let Some(name) = kind.map(|kind| self.method_names[kind].bind(py))
            && self.has_usual_methods(visitor, name)
        {
            if of_class(visitor, name).is_some() {
                return visitor.call_method1(name, (node,));
            }
            if self.walk(visitor, node)? {
                return Ok(done());
            }
        }
        let visit = visitor.getattr(intern!(py, "visit"))?;
        let Some(kind) = kind.filter(|_| self.is_bound(&visit, &self.visit, visitor)) else {
            return visit.call1((node,));
        };
        let generic = visitor.getattr(intern!(py, "generic_visit"))?;
        let method = visitor.getattr_opt(&self.method_names[kind])?.unwrap_or(generic);
        if self.is_bound(&method, &self.generic_visit, visitor) && self.walk(visitor, node)? {
            return Ok(done());
        }
        method.call1((node,))
    }

    /// Whether the visitor's class alone says what `visit`, `generic_visit` and `name` are, and
    /// the first two are not overridden.
    #[inline]
    fn has_usual_methods(&self, visitor: &Object<'_>, name: &Bound<'_, PyString>) -> bool {
        let py = visitor.py();
        let [visit, generic] = [intern!(py, "visit"), intern!(py, "generic_visit")];
        if of_class(visitor, visit) != Some(self.visit.as_ptr())
            || of_class(visitor, generic) != Some(self.generic_visit.as_ptr())
        {
            return false;
        }
        // SAFETY: the objects are alive. What is not a plain function, such as a property, is left
        // to the usual lookup.
        unsafe {
            let usual: ffi::getattrofunc = ffi::PyObject_GenericGetAttr;
            let is_usual = (*visitor.get_type_ptr())
                .tp_getattro
                .is_some_and(|it| std::ptr::fn_addr_eq(it, usual));
            if !is_usual || of_class(visitor, name).is_some_and(|it| ffi::PyFunction_Check(it) == 0)
            {
                return false;
            }
            let own = Bound::from_owned_ptr_or_err(
                py,
                ffi::PyObject_GenericGetDict(visitor.as_ptr(), std::ptr::null_mut()),
            );
            let Ok(Ok(own)) = own.map(Bound::cast_into::<PyDict>) else { return false };
            own.is_empty()
                || [visit, generic, name].iter().all(|&it| matches!(own.contains(it), Ok(false)))
        }
    }

    /// Whether `method` is `function`, as a method of `visitor`.
    #[inline]
    fn is_bound(&self, method: &Object<'_>, function: &Py<PyAny>, visitor: &Object<'_>) -> bool {
        let py = method.py();
        let has = |name, value: *mut ffi::PyObject| {
            method.getattr(name).is_ok_and(|it| it.as_ptr() == value)
        };
        method.get_type_ptr().cast() == self.method_class.as_ptr()
            && has(intern!(py, "__func__"), function.as_ptr())
            && has(intern!(py, "__self__"), visitor.as_ptr())
    }

    /// The kind of an instance of one of the schema's own classes.
    #[inline]
    fn kind(&self, value: &Object<'_>) -> Option<usize> {
        self.moulds.exact_kind(value.get_type_ptr())
    }

    #[inline]
    fn is_node(&self, value: &Object<'_>) -> PyResult<bool> {
        Ok(self.kind(value).is_some()
            || !is_plain(value) && value.is_instance(self.node_class.bind(value.py()))?)
    }
}

/// The address of what an object's class has under a name, where there is a quick way to ask.
#[inline]
fn of_class(object: &Object<'_>, name: &Bound<'_, PyString>) -> Option<*mut ffi::PyObject> {
    #[cfg(all(tested_dict_layout, unix))]
    {
        unsafe extern "C" {
            fn _PyType_Lookup(
                class: *mut ffi::PyTypeObject,
                name: *mut ffi::PyObject,
            ) -> *mut ffi::PyObject;
        }
        // SAFETY: the versions that are tested export this, and it neither raises nor runs code.
        Some(unsafe { _PyType_Lookup(object.get_type_ptr(), name.as_ptr()) })
            .filter(|it| !it.is_null())
    }
    #[cfg(not(all(tested_dict_layout, unix)))]
    {
        _ = (object, name);
        None
    }
}

/// The commonest values that are neither a node nor a list.
#[inline]
fn is_plain(value: &Object<'_>) -> bool {
    value.is_none()
        || value.is_exact_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyInt>()
}
