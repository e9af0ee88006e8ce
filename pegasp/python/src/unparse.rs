//! From `ast` objects to source.

use pegasp::Arena;
use pegasp::ast::{AnyNode, Node, preorder};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::read::{Positions, read};

/// The source of a node. Only `# type: ignore` comments need its positions.
#[pyfunction]
pub fn unparse(node: &Bound<'_, PyAny>, has_ignores: bool) -> PyResult<String> {
    let arena = Arena::new();
    let node = read(&arena, node, if has_ignores { Positions::Read } else { Positions::Skip })?;
    if let Some((node, reason)) = preorder(node).find_map(|it| Some((it, unpaired(it)?))) {
        let message = format!("cannot unparse {}: {reason}", node.kind_name());
        return Err(PyValueError::new_err(message));
    }
    pegasp::unparse(node).map_err(|error| PyValueError::new_err(error.to_string()))
}

/// Why a part of the node has no place in the text. `ast.unparse` leaves such a part out.
fn unpaired(node: AnyNode<'_>) -> Option<&'static str> {
    Some(match node {
        AnyNode::Dict(it) if it.keys.len() != it.values.len() => {
            "its keys and values differ in number"
        }
        AnyNode::Compare(it) if it.ops.len() != it.comparators.len() => {
            "its operators and comparators differ in number"
        }
        AnyNode::Arguments(it) if it.kwonlyargs.len() > it.kw_defaults.len() => {
            "`kw_defaults` needs an entry for each of `kwonlyargs`"
        }
        AnyNode::Arguments(it)
            if it.defaults.len() > it.posonlyargs.len() + it.args.len()
                || it.kw_defaults[it.kwonlyargs.len()..].iter().any(Option::is_some) =>
        {
            "it has more defaults than parameters"
        }
        AnyNode::MatchClass(it) if it.kwd_attrs.len() != it.kwd_patterns.len() => {
            "its keywords and their patterns differ in number"
        }
        AnyNode::MatchAs(it) if it.pattern.is_some() && it.name.is_none() => {
            "it has a pattern but no name"
        }
        _ => return None,
    })
}
