//! The values of literals, as Python objects.

use pegasp::ast::Value;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyComplex, PyFrozenSet, PyInt, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

pub fn constant<'py>(py: Python<'py>, value: Value<'_>) -> PyResult<Bound<'py, PyAny>> {
    let all = |items: &[Value<'_>]| -> PyResult<Vec<_>> {
        items.iter().map(|&item| constant(py, item)).collect()
    };
    Ok(match value {
        Value::None => py.None().into_bound(py),
        Value::Ellipsis => py.Ellipsis().into_bound(py),
        Value::Bool(value) => value.into_bound_py_any(py)?,
        Value::Int(value) => value.into_bound_py_any(py)?,
        Value::Float(value) => value.into_bound_py_any(py)?,
        Value::Complex { real, imag } => PyComplex::from_doubles(py, real, imag).into_any(),
        Value::Bytes(bytes) => PyBytes::new(py, bytes).into_any(),
        Value::BigInt(value) => py.get_type::<PyInt>().call_method(
            intern!(py, "from_bytes"),
            (value.signed_bytes_le(), "little"),
            Some(&[("signed", true)].into_py_dict(py)?),
        )?,
        Value::Str(text) => match text.as_str() {
            Some(text) => PyString::new(py, text).into_any(),
            None => {
                // Python needs no import for this codec, so none of its code runs here.
                let mark = [0xfeff].into_iter();
                let units: Vec<u8> =
                    mark.chain(text.code_points()).flat_map(u32::to_le_bytes).collect();
                PyBytes::new(py, &units).call_method1("decode", ("utf-32", "surrogatepass"))?
            }
        },
        Value::Tuple(items) => PyTuple::new(py, all(items)?)?.into_any(),
        Value::FrozenSet(items) => PyFrozenSet::new(py, all(items)?)?.into_any(),
    })
}
