//! Positions that are missing or impossible.

use super::{Checked, require, type_error, within};
use crate::ast::{AnyNode, Reflect, descend, iter_child_nodes};
use crate::{LineIndex, Location, Span};

/// Python finds a missing position as it reads the tree in, before it checks anything else.
pub(super) fn all_present(node: AnyNode) -> Checked {
    let children = || descend(|| iter_child_nodes(node).try_for_each(all_present));
    let Some(span) = node.span() else { return children() };
    let own = || {
        let needs_end = matches!(node.kind().type_name, "pattern" | "type_param");
        let field = match span {
            _ if span.start == Span::NONE.start => "lineno",
            _ if span.end == Span::NONE.end && needs_end => "end_lineno",
            _ => return Ok(()),
        };
        type_error(format_args!(
            "required field \"{field}\" missing from {}",
            node.kind().type_name
        ))
    };
    // The position of a product is read after its fields, and that of a sum before them.
    let is_product = node.kind().name == node.kind().type_name;
    within(span, if is_product { children().and(own()) } else { own().and_then(|()| children()) })
}

pub(super) fn in_order(span: Span, lines: Option<&LineIndex>) -> Checked {
    if span.is_in_source() && span.start <= span.end {
        return Ok(());
    }
    let Some(location) = Location::of(span.position(lines)) else { return Ok(()) };
    let Location { lineno: line, col_offset: column, end_lineno: end_line, end_col_offset: end } =
        location;
    require(
        line <= end_line,
        format_args!("AST node line range ({line}, {end_line}) is not valid"),
    )?;
    require(
        (line >= 0 || line == end_line) && (column >= 0 || column == end),
        format_args!(
            "AST node column range ({column}, {end}) for line range ({line}, {end_line}) is not valid"
        ),
    )?;
    require(
        line != end_line || column <= end,
        format_args!("line {line}, column {column}-{end} is not a valid range"),
    )
}
