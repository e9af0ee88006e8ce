//! What gets past CPython's validation, and yet cannot be compiled.

use super::{Checked, ValidationError, require, validate, within};
use crate::ast::{AnyNode, Expr, ExprContext, Mod, Node, Reflect, preorder};
use crate::{LineIndex, Span, ValidTree};

impl<'a> ValidTree<'a> {
    /// Admits a tree that was built, transformed or read from JSON.
    ///
    /// `lines` are those of the source that any of its nodes were parsed from, or `None`.
    ///
    /// ```
    /// use pegasp::{Arena, ValidTree, ast::Make, fix_missing_locations};
    ///
    /// let arena = Arena::new();
    /// let root = Make(&arena).module(&[Make(&arena).r#break()]);
    /// let tree = ValidTree::new(fix_missing_locations(&arena, root), None)?;
    /// assert_eq!(tree.check().unwrap_err().msg, "'break' outside loop");
    /// # Ok::<(), pegasp::ValidationError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`validate`]. A `ValueError` if parsed nodes come without `lines`, and where
    /// CPython's compiler fails with an internal error, as for a tuple before `+=`.
    pub fn new(
        root: Mod<'a>,
        lines: impl Into<Option<&'a LineIndex>>,
    ) -> Result<ValidTree<'a>, ValidationError> {
        let lines = lines.into();
        validate(root, lines)?;
        for node in preorder(root) {
            let Some(span) = node.span() else { continue };
            within(span, has_line(node, span, lines).and_then(|()| has_code(node)))?;
        }
        Ok(ValidTree::trusted(root, lines))
    }
}

fn has_line(node: AnyNode, span: Span, lines: Option<&LineIndex>) -> Checked {
    let is_offset = |end: u32| end as usize <= Span::MAX_SOURCE_LEN;
    require(
        lines.is_some() || !(is_offset(span.start) || is_offset(span.end)),
        format_args!("{} was parsed, and needs the lines of its source", node.kind_name()),
    )
}

fn has_code(node: AnyNode) -> Checked {
    let single = |target: Expr| {
        require(
            !matches!(target, Expr::Tuple(_) | Expr::List(_) | Expr::Starred(_)),
            format_args!("{} can't be the target of {}", target.kind_name(), node.kind_name()),
        )
    };
    let conversion = |code: i32| {
        require(
            code == -1 || u8::try_from(code).is_ok_and(|letter| b"sra".contains(&letter)),
            format_args!("Unrecognized conversion character {code}"),
        )
    };
    match node {
        AnyNode::AugAssign(node) => single(node.target),
        AnyNode::AnnAssign(node) => single(node.target),
        AnyNode::NamedExpr(node) => require(
            node.target.as_name().is_some_and(|name| name.ctx == ExprContext::Store),
            "NamedExpr target must have Store context",
        ),
        AnyNode::FormattedValue(node) => conversion(node.conversion),
        AnyNode::Interpolation(node) => conversion(node.conversion),
        AnyNode::TryStar(node) => require(
            node.handlers.iter().all(|handler| handler.r#type.is_some()),
            "TryStar has a handler with no type",
        ),
        _ => Ok(()),
    }
}
