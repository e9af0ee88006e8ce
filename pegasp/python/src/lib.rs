//! The native half of the Python package: `pegasp._native`. The other half is in `python/`.

mod collector;
mod constant;
mod convert;
mod job;
mod mould;
mod pool;
mod positions;
mod recent;
mod slots;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::job::{Settings, run};
    #[pymodule_export]
    use crate::mould::{install, schema};
    #[pymodule_export]
    use crate::pool::{Pool, Ticket, cores};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `pegasp` command and gives its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| pegasp_cli::run(args))
    }
}
