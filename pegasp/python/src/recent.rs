//! The names and numbers that a thread has made lately. Most of a tree's are in the last one too.

use std::cell::Cell;
use std::hash::BuildHasher;

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};
use rustc_hash::FxBuildHasher;

const NAMES: usize = 4096;
const LONGEST_NAME: usize = 100;
const NUMBERS: usize = 1 << 14;

thread_local! {
    static IDLE: Cell<Option<Recent>> = const { Cell::new(None) };
}

/// Its size is bounded: a name replaces any other that has the same place.
pub struct Recent {
    names: Vec<Option<(u64, Py<PyString>)>>,
    numbers: Vec<Py<PyInt>>,
}

impl Recent {
    /// This thread's, until it is put back.
    pub fn take() -> Recent {
        let new = || Recent { names: (0..NAMES).map(|_| None).collect(), numbers: Vec::new() };
        IDLE.take().unwrap_or_else(new)
    }

    pub fn put_back(self) {
        IDLE.set(Some(self));
    }

    /// The name as an interned string.
    #[inline]
    pub fn name<'py>(&mut self, py: Python<'py>, name: &str) -> Bound<'py, PyString> {
        let hash = FxBuildHasher.hash_one(name.as_bytes());
        let place = &mut self.names[hash as usize % NAMES];
        match place {
            Some((known, object)) if *known == hash && object.bind(py) == name => {
                object.bind(py).clone()
            }
            _ => {
                let object = PyString::intern(py, name);
                if name.len() <= LONGEST_NAME {
                    *place = Some((hash, object.clone().unbind()));
                }
                object
            }
        }
    }

    #[inline]
    pub fn number<'py>(&mut self, py: Python<'py>, number: usize) -> Bound<'py, PyInt> {
        match self.numbers.get(number) {
            Some(object) => object.bind(py).clone(),
            None => self.new_number(py, number),
        }
    }

    #[cold]
    fn new_number<'py>(&mut self, py: Python<'py>, number: usize) -> Bound<'py, PyInt> {
        let missing = self.numbers.len()..NUMBERS.min(number + 1);
        self.numbers.extend(missing.map(|number| PyInt::new(py, number).unbind()));
        PyInt::new(py, number)
    }
}
