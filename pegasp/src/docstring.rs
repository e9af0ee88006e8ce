//! The string that a module, class or function starts with.

use std::borrow::Cow;

use crate::ast::{AnyNode, Constant, Node, Stmt, Text, Value};

/// The docstring of a module, class or function. Any other node has none.
///
/// With `clean`, tabs are expanded, the common indentation is removed, and so are empty lines at
/// both ends. A lone surrogate becomes U+FFFD.
///
/// ```
/// let tree = pegasp::parse("'''Adds.\n\n    Nothing else.\n    '''")?;
/// assert_eq!(pegasp::get_docstring(tree.root(), true).unwrap(), "Adds.\n\nNothing else.");
/// # Ok::<(), pegasp::SyntaxError>(())
/// ```
pub fn get_docstring<'a>(
    node: impl Node<'a, Any = AnyNode<'a>>,
    clean: bool,
) -> Option<Cow<'a, str>> {
    let body = match node.into_any() {
        AnyNode::Module(node) => node.body,
        AnyNode::ClassDef(node) => node.body,
        AnyNode::FunctionDef(node) => node.body,
        AnyNode::AsyncFunctionDef(node) => node.body,
        _ => return None,
    };
    let text = docstring(body)?.1.to_string_lossy();
    Some(if clean { cleaned(&text).into() } else { text })
}

/// The string that a body starts with.
pub fn docstring<'a>(body: &[Stmt<'a>]) -> Option<(&'a Constant<'a>, Text<'a>)> {
    let node = body.first()?.as_expr()?.value.as_constant()?;
    if let Value::Str(text) = node.value { Some((node, text)) } else { None }
}

fn cleaned(text: &str) -> String {
    let text = without_tabs(text);
    let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
    let margin = rest.split('\n').filter_map(|line| line.find(|c| c != ' ')).min().unwrap_or(0);
    let mut lines = vec![first.trim_start_matches(' ')];
    lines.extend(rest.split('\n').map(|line| line.get(margin..).unwrap_or_default()));
    lines.join("\n").trim_matches('\n').to_owned()
}

fn without_tabs(text: &str) -> String {
    let (mut expanded, mut column) = (String::with_capacity(text.len()), 0);
    for c in text.chars() {
        let (shown, count) = if c == '\t' { (' ', 8 - column % 8) } else { (c, 1) };
        expanded.extend(std::iter::repeat_n(shown, count));
        column = if matches!(c, '\n' | '\r') { 0 } else { column + count };
    }
    expanded
}
