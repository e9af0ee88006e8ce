//! Tells the code which version of Python it is built for.

use pyo3_build_config::{BuildFlag, PythonImplementation};

/// The minor versions on which `.ci/steps/70-python` tests the build with a GIL.
const TESTED: [u8; 2] = [11, 15];

fn main() {
    pyo3_build_config::use_pyo3_cfgs();

    let python = pyo3_build_config::get();
    let unusual = [BuildFlag::Py_GIL_DISABLED, BuildFlag::Py_DEBUG];
    let is_tested = python.implementation() == PythonImplementation::CPython
        && TESTED.contains(&python.version().minor)
        && !unusual.iter().any(|flag| python.build_flags().0.contains(flag))
        && std::env::var("CARGO_CFG_TARGET_POINTER_WIDTH").is_ok_and(|bits| bits == "64");
    println!("cargo::rustc-check-cfg=cfg(tested_dict_layout)");
    if is_tested {
        println!("cargo::rustc-cfg=tested_dict_layout");
    }
}
