//! Holding the garbage collector back while a tree is built, as none of it is garbage.

use pyo3::ffi;
use pyo3::prelude::*;

/// Runs `build` with the collector off. Without a GIL other threads would notice, so it stays on.
pub fn paused<T>(py: Python<'_>, build: impl FnOnce() -> T) -> T {
    // SAFETY: the thread is attached.
    let was_on = !cfg!(Py_GIL_DISABLED) && unsafe { ffi::PyGC_Disable() } != 0;
    let _resume = was_on.then(|| Resume { _attached: py });
    build()
}

struct Resume<'py> {
    _attached: Python<'py>,
}

impl Drop for Resume<'_> {
    fn drop(&mut self) {
        // SAFETY: the thread is attached.
        unsafe { ffi::PyGC_Enable() };
    }
}
