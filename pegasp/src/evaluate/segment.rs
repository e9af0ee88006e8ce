//! `ast.get_source_segment`

use std::borrow::Cow;
use std::ops::Range;

use crate::ast::{Node, Reflect};
use crate::{LineIndex, Point, Position, Span};

/// The text of a node in `source`, which is [`Tree::source`](crate::Tree::source) for a parsed
/// one. `None` if the node has no position, or one outside `source`.
///
/// With `padded`, a text of several lines starts with blanks up to the node's column.
///
/// ```
/// let tree = pegasp::parse("if x: y = f(1,\n            2)")?;
/// let call = pegasp::ast::walk(tree.root()).find(|&node| pegasp::ast::Node::kind_name(node) == "Call");
/// let text = pegasp::get_source_segment(tree.source(), call.unwrap(), true);
/// assert_eq!(text.unwrap(), "          f(1,\n            2)");
/// # Ok::<(), pegasp::SyntaxError>(())
/// ```
pub fn get_source_segment<'a, 's>(
    source: &'s str,
    node: impl Node<'a>,
    padded: bool,
) -> Option<Cow<'s, str>> {
    let range = byte_range(source, node.into_any().span()?)?;
    let text = source.get(range.clone())?;
    if !padded || !text.contains(['\n', '\r']) {
        return Some(text.into());
    }
    let before = source[..range.start].rsplit(['\n', '\r']).next().unwrap_or_default();
    let padding = before.chars().map(|c| if matches!(c, '\t' | '\x0c') { c } else { ' ' });
    Some(padding.chain(text.chars()).collect())
}

fn byte_range(source: &str, span: Span) -> Option<Range<usize>> {
    if span.is_in_source() {
        return Some(span.range());
    }
    let lines = LineIndex::new(source);
    let offset = |point: Point| {
        let line = usize::try_from(point.line).ok()?;
        let end = lines.line_start(line + 1).unwrap_or(source.len());
        Some(end.min(lines.line_start(line)? + usize::try_from(point.column).ok()?))
    };
    let Position { start, end } = span.position(&lines);
    Some(offset(start?)?..offset(end?)?)
}
