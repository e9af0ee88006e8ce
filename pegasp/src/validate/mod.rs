//! The checks that `compile()` makes on a tree that no parse made.
//!
//! Of several errors Python reports the first that it meets, so the order of the checks is its own.

mod compilable;
mod expression;
mod pattern;
mod position;
mod statement;

use std::fmt;

use crate::ast::{AnyNode, Mod, Node, Reflect, descend, iter_child_nodes};
use crate::{LineIndex, Span, holes};

/// Refuses a tree as Python's `compile()` would before it compiles: for a missing or impossible
/// position, a wrong context, an empty body, lists that do not match, or a bad pattern.
///
/// `lines` are those of the source that any of its nodes were parsed from, or `None`.
///
/// ```
/// use pegasp::ast::Make;
///
/// let arena = pegasp::Arena::new();
/// let make = Make(&arena);
/// let root = make.module(&[make.assign(&[make.name("x")], make.constant(1))]);
/// let root = pegasp::fix_missing_locations(&arena, root);
/// let error = pegasp::validate(root, None).unwrap_err();
/// assert_eq!(error.msg, "expression must have Store context but has Load instead");
/// ```
///
/// # Errors
///
/// The error that Python would report, with its message. A `ValueError` for a [hole](holes), which
/// Python would let through.
pub fn validate<'l>(
    root: Mod<'_>,
    lines: impl Into<Option<&'l LineIndex>>,
) -> Result<(), ValidationError> {
    position::all_present(root.into_any())?;
    let Some(node) = holes(root).next() else {
        return Validator { lines: lines.into() }.children(root);
    };
    let message = format_args!("{} has a hole: an identifier is empty", node.kind_name());
    within(node.span().unwrap_or(Span::NONE), value_error(message))
}

/// Why `compile()` would refuse a tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValidationError {
    /// What Python raises: `ValueError` or `TypeError`.
    pub class: &'static str,
    /// The message, in CPython's words.
    pub msg: String,
    /// The span of the innermost node around the error that has one, or else [`Span::NONE`].
    pub span: Span,
}

impl fmt::Display for ValidationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.class, self.msg)
    }
}

impl std::error::Error for ValidationError {}

type Checked = Result<(), ValidationError>;

fn value_error(msg: impl fmt::Display) -> Checked {
    Err(ValidationError { class: "ValueError", msg: msg.to_string(), span: Span::NONE })
}

fn type_error(msg: impl fmt::Display) -> Checked {
    Err(ValidationError { class: "TypeError", msg: msg.to_string(), span: Span::NONE })
}

fn require(condition: bool, msg: impl fmt::Display) -> Checked {
    if condition { Ok(()) } else { value_error(msg) }
}

fn identifier(name: &str) -> Checked {
    let is_constant = matches!(name, "None" | "True" | "False");
    require(!is_constant, format_args!("identifier field can't represent '{name}' constant"))
}

/// Gives an error the span of the node that was being checked, unless it has one already.
fn within(span: Span, checked: Checked) -> Checked {
    checked.map_err(|error| match error.span {
        Span::NONE => ValidationError { span, ..error },
        _ => error,
    })
}

struct Validator<'l> {
    lines: Option<&'l LineIndex>,
}

impl Validator<'_> {
    /// Checks a node's position, and then the rest of it.
    fn placed(&self, span: Span, rest: impl FnOnce() -> Checked) -> Checked {
        within(span, position::in_order(span, self.lines).and_then(|()| descend(rest)))
    }

    /// Checks nodes, of which the expressions are read.
    fn all<'a>(&self, nodes: &[impl Node<'a, Any = AnyNode<'a>>]) -> Checked {
        nodes.iter().try_for_each(|node| self.any(node.into_any()))
    }

    /// Checks the children of a node that has no rule of its own, in the order of its fields.
    fn children<'a>(&self, node: impl Node<'a, Any = AnyNode<'a>>) -> Checked {
        iter_child_nodes(node).try_for_each(|child| self.any(child))
    }

    /// Checks the children of a node that a dialect added. Their contexts are taken on trust.
    fn unknown<'a>(&self, node: impl Node<'a, Any = AnyNode<'a>>) -> Checked {
        iter_child_nodes(node).try_for_each(|child| match Node::from_any(child) {
            Some(child) => self.in_own_context(child),
            None => self.any(child),
        })
    }

    fn any(&self, node: AnyNode) -> Checked {
        match node {
            _ if let Some(node) = Node::from_any(node) => self.read(node),
            _ if let Some(node) = Node::from_any(node) => self.statement(node),
            _ if let Some(node) = Node::from_any(node) => self.pattern(node),
            _ if let Some(node) = Node::from_any(node) => self.type_parameter(node),
            AnyNode::Arguments(node) => self.parameters(node),
            AnyNode::Comprehension(node) => self.comprehension(node),
            AnyNode::ExceptHandler(node) => self.handler(node),
            AnyNode::Withitem(node) => self.with_item(node),
            AnyNode::MatchCase(node) => self.case(node),
            AnyNode::Arg(arg) => self.placed(arg.span, || self.children(arg)),
            AnyNode::Keyword(keyword) => self.children(keyword),
            _ if node.kind().plain => Ok(()),
            _ => descend(|| self.unknown(node)),
        }
    }
}
