//! From a tree back to source, as `ast.unparse` writes it.

// The wildcard arms are for the nodes that a dialect adds.
#![allow(unreachable_patterns)]

mod expression;
mod fields;
mod operator;
mod outline;
mod pattern;
mod statement;
mod string;

use std::fmt;

use rustc_hash::FxHashMap;

use crate::LineIndex;
use crate::ast::{AnyNode, Mod, Node, Spanned};
use crate::hole::{holes, lacks_part};
pub(crate) use operator::Binding;
pub use operator::comparison;
pub(crate) use outline::{Outline, binding, is_printable, outline};

/// Source code for any node, as Python's `ast.unparse` gives it, with no line ending after it.
///
/// ```
/// let tree = pegasp::parse("x = ( 1+2 ) * 0x10  # sixteen")?;
/// assert_eq!(pegasp::unparse(tree.root())?, "x = (1 + 2) * 16");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The `# type: ignore` comments of a parse are tied to their statements by line. To keep them,
/// use [`unparse_with_lines`].
///
/// # Errors
///
/// If the tree holds a node or a field that a dialect added, or a node that Python refuses too.
/// Where Python leaves a part out, such as a key that has no value, that is an error too. So is a
/// [hole](holes).
pub fn unparse<'a>(node: impl Node<'a, Any = AnyNode<'a>>) -> Result<String, UnparseError> {
    Writer::default().finish(node.into_any())
}

/// [`unparse`] for a tree that was parsed with type comments. `lines` are those of its source.
///
/// # Errors
///
/// As for [`unparse`].
pub fn unparse_with_lines<'a>(
    node: impl Node<'a, Any = AnyNode<'a>>,
    lines: &LineIndex,
) -> Result<String, UnparseError> {
    Writer { lines: Some(lines), ..Writer::default() }.finish(node.into_any())
}

/// Why a tree has no source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnparseError {
    /// The kind of the node at fault, such as `Raise`.
    pub node: &'static str,
    /// What is wrong with it.
    pub reason: &'static str,
}

impl fmt::Display for UnparseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot unparse {}: {}", self.node, self.reason)
    }
}

impl std::error::Error for UnparseError {}

#[derive(Default)]
struct Writer<'a, 'l> {
    out: String,
    /// The first error. Writing goes on after it, so that no method has a result to pass up.
    error: Option<UnparseError>,
    /// Whether to search for a hole at the end. Most trees are spared that walk.
    may_have_hole: bool,
    /// How many blocks are open.
    level: usize,
    /// How many f-strings and t-strings are open.
    open_strings: usize,
    /// Whether a statement has been begun.
    has_begun: bool,
    /// Whether simple statements outside any block share a line.
    is_interactive: bool,
    /// The tag of each line's `# type: ignore`.
    ignores: FxHashMap<i32, &'a str>,
    lines: Option<&'l LineIndex>,
    /// Set if only one node's own text is wanted.
    holes: Option<outline::Holes<'a>>,
}

impl<'a> Writer<'a, '_> {
    fn finish(mut self, node: AnyNode<'a>) -> Result<String, UnparseError> {
        self.any(node);
        if let Some(node) = fields::first_unwritten(node) {
            self.refuse(node.kind_name(), fields::UNWRITTEN);
        }
        if self.may_have_hole
            && let Some(node) = holes(node).next()
        {
            self.refuse(node.kind_name(), "it has a hole: an identifier is empty");
        }
        self.error.map_or(Ok(self.out), Err)
    }

    fn any(&mut self, node: AnyNode<'a>) {
        match node {
            AnyNode::Comprehension(node) => self.comprehension(node),
            AnyNode::ExceptHandler(node) => self.handler("except", node),
            AnyNode::Arguments(node) => self.parameters(node),
            AnyNode::Arg(node) => self.parameter(node, None),
            AnyNode::Keyword(node) => self.keyword(node),
            AnyNode::Alias(node) => self.alias(node),
            AnyNode::Withitem(node) => self.with_item(node),
            AnyNode::MatchCase(node) => self.case(node),
            _ if let Some(node) = Node::from_any(node) => self.root(node),
            _ if let Some(node) = Node::from_any(node) => self.statement(node),
            _ if let Some(node) = Node::from_any(node) => self.expression(node),
            _ if let Some(node) = Node::from_any(node) => self.pattern(node),
            _ if let Some(node) = Node::from_any(node) => self.type_parameter(node),
            // Python gives these no text of their own.
            AnyNode::ExprContext(_)
            | AnyNode::Boolop(_)
            | AnyNode::Operator(_)
            | AnyNode::Unaryop(_)
            | AnyNode::Cmpop(_)
            | AnyNode::TypeIgnore(_) => {}
            other => self.unknown(other),
        }
    }

    fn root(&mut self, root: Mod<'a>) {
        match root {
            Mod::Module(node) => {
                self.ignores = node.type_ignores.iter().map(|it| (it.lineno, it.tag)).collect();
                // The new text is seldom longer than the old.
                let last = node.body.last().map(Spanned::span).filter(|span| span.is_in_source());
                self.out.reserve(last.map_or(0, |span| span.end as usize).min(1 << 20));
                self.documented(node.body);
            }
            Mod::Interactive(node) => {
                self.is_interactive = true;
                self.statements(node.body);
            }
            Mod::Expression(node) => self.expression(node.body),
            Mod::FunctionType(node) => {
                self.enclosed("(", ")", |w| w.listed(node.argtypes, Self::expression));
                self.after(" -> ", node.returns);
            }
            other => self.unknown(other),
        }
    }

    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    #[inline(always)]
    fn name(&mut self, name: &str) {
        self.may_have_hole |= name.is_empty();
        self.text(name);
    }

    fn dotted_name(&mut self, name: &str) {
        self.may_have_hole |= lacks_part(name);
        self.text(name);
    }

    #[inline(always)]
    fn enclosed(&mut self, open: &str, close: &str, inside: impl FnOnce(&mut Self)) {
        self.text(open);
        inside(self);
        self.text(close);
    }

    #[inline(always)]
    fn grouped_if(&mut self, is_needed: bool, inside: impl FnOnce(&mut Self)) {
        if is_needed {
            self.text("(");
        }
        inside(self);
        if is_needed {
            self.text(")");
        }
    }

    /// Writes a form that binds as `own`, in brackets if its place asks for more.
    #[inline(always)]
    fn binding(&mut self, own: Binding, asked: Binding, inside: impl FnOnce(&mut Self)) {
        self.grouped_if(own < asked, inside);
    }

    /// Writes items with commas between them.
    #[inline(always)]
    fn listed<T: Copy>(&mut self, items: &[T], each: impl FnMut(&mut Self, T)) {
        self.continued(&mut false, items.iter().copied(), each);
    }

    /// Adds items to a list, which has some already if `has_items`.
    #[inline(always)]
    fn continued<T>(
        &mut self,
        has_items: &mut bool,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T),
    ) {
        for item in items {
            if std::mem::replace(has_items, true) {
                self.text(", ");
            }
            each(self, item);
        }
    }

    #[cold]
    fn unknown(&mut self, node: impl Node<'a>) {
        self.refuse(node.kind_name(), "it is not a node of standard Python");
    }

    #[cold]
    fn refuse(&mut self, node: &'static str, reason: &'static str) {
        self.error.get_or_insert(UnparseError { node, reason });
    }
}
