//! The values of literals, to and from Python objects.

use num_bigint::BigInt;
use pegasp::Arena;
use pegasp::ast::{Text, Value};
use pyo3::prelude::*;
use pyo3::types::{
    IntoPyDict, PyBool, PyBytes, PyComplex, PyFloat, PyFrozenSet, PyInt, PyString, PyTuple,
};
use pyo3::{IntoPyObjectExt, PyTypeInfo, intern};

use crate::read::Unreadable;

/// As deep as brackets can be nested in source.
const MAX_NESTING: usize = 200;
/// A tuple that holds another twice, and so on, is exponentially long.
const MAX_ITEMS: usize = 10_000_000;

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

/// The value that an object is, if `compile()` would take it as a constant.
pub fn read<'a>(arena: &'a Arena, object: &Bound<'_, PyAny>) -> Result<Value<'a>, Unreadable> {
    nested(arena, object, 0, &mut 0)
}

fn nested<'a>(
    arena: &'a Arena,
    object: &Bound<'_, PyAny>,
    nesting: usize,
    items: &mut usize,
) -> Result<Value<'a>, Unreadable> {
    let mut all = |inner: Vec<Bound<'_, PyAny>>| {
        *items += inner.len();
        if nesting == MAX_NESTING || *items > MAX_ITEMS {
            let limits = format!("{MAX_NESTING} levels or {MAX_ITEMS} items");
            return Err(Unreadable::Value(format!("a constant has more than {limits}")));
        }
        let values = inner.iter().map(|item| nested(arena, item, nesting + 1, items));
        Ok(&*arena.alloc_slice_copy(&values.collect::<Result<Vec<_>, _>>()?))
    };
    Ok(if let Some(text) = plain::<PyString>(object) {
        Value::Str(read_text(arena, text)?)
    } else if object.is_none() {
        Value::None
    } else if let Ok(value) = object.cast::<PyBool>() {
        Value::Bool(value.is_true())
    } else if let Some(number) = plain::<PyInt>(object) {
        number.extract().map(Value::Int).or_else(|_: PyErr| read_big(arena, number))?
    } else if let Some(number) = plain::<PyFloat>(object) {
        Value::Float(number.value())
    } else if let Some(bytes) = plain::<PyBytes>(object) {
        Value::Bytes(arena.alloc_slice_copy(bytes.as_bytes()))
    } else if object.is(object.py().Ellipsis()) {
        Value::Ellipsis
    } else if let Some(number) = plain::<PyComplex>(object) {
        Value::Complex { real: number.real(), imag: number.imag() }
    } else if let Some(tuple) = plain::<PyTuple>(object) {
        Value::Tuple(all(tuple.iter().collect())?)
    } else if let Ok(set) = object.cast_exact::<PyFrozenSet>() {
        Value::FrozenSet(all(set.iter().collect())?)
    } else {
        return Err(Unreadable::expected("a constant", object));
    })
}

/// The object as a `T`, unless it is of a subclass that prints otherwise, such as an enum.
fn plain<'o, 'py, T: PyTypeInfo>(object: &'o Bound<'py, PyAny>) -> Option<&'o Bound<'py, T>> {
    let (py, typed) = (object.py(), object.cast::<T>().ok()?);
    let repr = |class: Bound<'py, _>| class.into_any().getattr(intern!(py, "__repr__")).ok();
    let is_plain = object.is_exact_instance_of::<T>()
        || repr(object.get_type())?.is(repr(py.get_type::<T>())?);
    is_plain.then_some(typed)
}

pub fn read_text<'a>(arena: &'a Arena, text: &Bound<'_, PyString>) -> PyResult<Text<'a>> {
    if let Ok(text) = text.to_str() {
        return Ok(Text::from(&*arena.alloc_str(text)));
    }
    let class = text.py().get_type::<PyString>();
    let bytes = class.call_method1("encode", (text, "utf-32-le", "surrogatepass"))?;
    let (units, _) = bytes.cast::<PyBytes>()?.as_bytes().as_chunks();
    let code_points: Vec<u32> = units.iter().copied().map(u32::from_le_bytes).collect();
    Ok(Text::from_code_points(arena, &code_points).expect("a str holds only code points"))
}

fn read_big<'a>(arena: &'a Arena, number: &Bound<'_, PyInt>) -> PyResult<Value<'a>> {
    let py = number.py();
    let class = py.get_type::<PyInt>();
    let bits: usize = class.call_method1("bit_length", (number,))?.extract()?;
    let signed = [("signed", true)].into_py_dict(py)?;
    let bytes = class.call_method("to_bytes", (number, bits / 8 + 1, "little"), Some(&signed))?;
    Ok(Value::integer(&BigInt::from_signed_bytes_le(bytes.cast::<PyBytes>()?.as_bytes()), arena))
}
