//! Filling and reading a copy of a key-sharing dict by index, which saves a lookup for each field of each node.
//!
//! The layout of a dict is private to CPython. On a version or build that CI does not test (see
//! `build.rs`), nothing here looks inside one.

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

/// The pointers' worth of header that comes before the values of a key-sharing dict.
const HEADER: usize = if cfg!(Py_3_13) { 1 } else { 0 };

/// A dict whose copies become the `__dict__` of nodes.
pub struct Template {
    dict: Py<PyDict>,
    keys: Vec<Py<PyString>>,
    /// Whether this interpreter was seen to keep the values where `Slots` would write them.
    is_direct: bool,
}

impl<'py> FromPyObject<'_, 'py> for Template {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Template> {
        let dict = object.cast::<PyDict>()?.copy()?;
        let keys: Vec<Py<PyString>> = dict.keys().extract()?;
        let probe = dict.copy()?;
        keys.iter().try_for_each(|key| probe.set_item(key, key))?;
        let is_direct = values(&probe).is_some_and(|values| {
            // SAFETY: the array has a place for each key.
            keys.iter().enumerate().all(|(at, key)| unsafe { *values.add(at) } == key.as_ptr())
        });
        Ok(Template { dict: dict.unbind(), keys, is_direct })
    }
}

impl Template {
    /// The name of the field with that index.
    pub fn key(&self, index: usize) -> &Py<PyString> {
        &self.keys[index]
    }

    #[inline]
    pub fn copy<'t, 'py>(&'t self, py: Python<'py>) -> PyResult<Slots<'t, 'py>> {
        let dict = self.dict.bind(py).copy()?;
        // Until 3.14, a dict is hidden from the collector until it sees a container put into it.
        // SAFETY: the dict is alive and whole.
        #[cfg(all(tested_dict_layout, not(Py_3_14)))]
        unsafe {
            if ffi::PyObject_GC_IsTracked(dict.as_ptr()) == 0 {
                ffi::PyObject_GC_Track(dict.as_ptr().cast());
            }
        }
        Ok(Slots { values: values(&dict).filter(|_| self.is_direct), keys: &self.keys, dict })
    }
}

/// A new copy of a template, which nothing else refers to.
pub struct Slots<'t, 'py> {
    dict: Bound<'py, PyDict>,
    keys: &'t [Py<PyString>],
    values: Option<*mut *mut ffi::PyObject>,
}

impl<'py> Slots<'_, 'py> {
    /// Sets the value of the key with that index.
    #[inline]
    pub fn set(&self, index: usize, value: Bound<'py, PyAny>) -> PyResult<()> {
        let key = &self.keys[index];
        let Some(values) = self.values else { return self.dict.set_item(key, value) };
        // SAFETY: the index is a key's, and the probe found that key's value at this place. No key
        // has been added or removed, so the array has not moved and the place owns a reference.
        unsafe { ffi::Py_DECREF(values.add(index).replace(value.into_ptr())) };
        Ok(())
    }

    #[inline]
    pub fn into_dict(self) -> Bound<'py, PyDict> {
        self.dict
    }
}

/// The array of values, if the dict shares its keys and its layout is known.
#[inline]
fn values(dict: &Bound<'_, PyDict>) -> Option<*mut *mut ffi::PyObject> {
    if !cfg!(tested_dict_layout) {
        return None;
    }
    // SAFETY: every dict is a `PyDictObject`, and no other thread has this one.
    let values = unsafe { (*dict.as_ptr().cast::<ffi::PyDictObject>()).ma_values };
    (!values.is_null()).then(|| values.cast::<*mut ffi::PyObject>().wrapping_add(HEADER))
}

/// Reads the attributes that a template has keys for, from a node of that template's class.
pub struct Attributes<'t, 'py> {
    template: &'t Template,
    node: &'t Bound<'py, PyAny>,
}

impl Template {
    #[inline]
    pub fn attributes<'t, 'py>(&'t self, node: &'t Bound<'py, PyAny>) -> Attributes<'t, 'py> {
        Attributes { template: self, node }
    }
}

impl<'py> Attributes<'_, 'py> {
    /// The attribute with that index, unless the node lacks it.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Bound<'py, PyAny>> {
        self.direct(index).or_else(|| self.node.getattr_opt(&self.template.keys[index]).ok()?)
    }

    /// The same with no lookup, if the node's dict is a copy of the template and has it.
    #[inline]
    pub fn direct(&self, index: usize) -> Option<Bound<'py, PyAny>> {
        let (_, values) = self.copy().filter(|_| index < self.template.keys.len())?;
        // SAFETY: a dict with the template's keys has a place for each, which is null or an object.
        unsafe { Bound::from_borrowed_ptr_or_opt(self.node.py(), *values.add(index)) }
    }

    /// Whether the node has the template's attributes and no others.
    #[inline]
    pub fn are_all(&self) -> bool {
        let count = self.template.keys.len();
        // SAFETY: as for `direct`.
        let are_set = |values: *mut *mut ffi::PyObject| {
            (0..count).all(|at| unsafe { !(*values.add(at)).is_null() })
        };
        self.copy().is_some_and(|(used, values)| used == count && are_set(values))
    }

    /// The size and the values of the node's dict, if that shares the template's keys.
    #[inline]
    fn copy(&self) -> Option<(usize, *mut *mut ffi::PyObject)> {
        if !cfg!(tested_dict_layout) || !self.template.is_direct {
            return None;
        }
        // SAFETY: the builds that are tested have a GIL. An object has its dict, or null, at its
        // class's offset for that, if the offset is positive.
        unsafe {
            let offset = usize::try_from((*self.node.get_type_ptr()).tp_dictoffset)
                .ok()
                .filter(|&it| it > 0)?;
            let dict = *self.node.as_ptr().byte_add(offset).cast::<*mut ffi::PyDictObject>();
            let template = self.template.dict.as_ptr().cast::<ffi::PyDictObject>();
            let is_copy = !dict.is_null()
                && (*dict).ma_keys == (*template).ma_keys
                && !(*dict).ma_values.is_null();
            is_copy.then(|| {
                (
                    (*dict).ma_used as usize,
                    (*dict).ma_values.cast::<*mut ffi::PyObject>().add(HEADER),
                )
            })
        }
    }
}
