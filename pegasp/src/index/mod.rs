//! What a linter asks of a parsed tree, and nodes do not hold: parents, tokens and finer spans.

mod extent;
mod family;
mod names;
mod stretches;
mod tokens;

use std::fmt;
use std::iter::successors;
use std::sync::OnceLock;

use family::Family;
pub use names::Identifier;
use stretches::Stretches;
use tokens::TokenTable;

use crate::ast::{AnyNode, Node, Reflect, Spanned};
use crate::{Token, Tree};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/linting.md")]
struct Manual;

/// Answers questions about the places of a tree's nodes. [`Tree::index`] makes one.
///
/// Each of its tables is built by the first question that needs it. It has no answers for the
/// nodes of another tree, nor for operators and contexts, which have no identity.
///
/// ```
/// let tree = pegasp::parse("total = (price).amount  # net")?;
/// let index = tree.index();
/// let price = index.node_at(10).unwrap();
/// assert_eq!(tree.text(index.extent(price).unwrap()), Some("(price)"));
/// let attribute = index.parent(price).unwrap();
/// assert_eq!(tree.text(index.name_span(attribute).unwrap()), Some("amount"));
/// # Ok::<(), pegasp::SyntaxError>(())
/// ```
pub struct TreeIndex<'t> {
    tree: &'t Tree,
    family: OnceLock<Family<'t>>,
    tokens: OnceLock<TokenTable<'t>>,
    stretches: OnceLock<Stretches<'t>>,
}

impl Tree {
    /// An index of the tree, which costs nothing until it is asked. Keep it for all your questions.
    pub fn index(&self) -> TreeIndex<'_> {
        TreeIndex {
            tree: self,
            family: OnceLock::new(),
            tokens: OnceLock::new(),
            stretches: OnceLock::new(),
        }
    }
}

impl<'t> TreeIndex<'t> {
    /// The tree that it is about.
    pub fn tree(&self) -> &'t Tree {
        self.tree
    }

    /// The node that holds this one.
    pub fn parent<'n>(&self, node: impl Node<'n>) -> Option<AnyNode<'t>> {
        self.family().find(node.into_any().address())?.1
    }

    /// Its parent, the parent of that, and so on up to the root.
    pub fn ancestors<'n>(&self, node: impl Node<'n>) -> impl Iterator<Item = AnyNode<'t>> {
        successors(self.parent(node), |&node| self.parent(node))
    }

    /// The innermost node whose [span](TreeIndex::span) or decorators hold the byte at `offset`.
    /// Between statements that is the root.
    pub fn node_at(&self, offset: u32) -> Option<AnyNode<'t>> {
        let placed = |node| Some((self.decorated(node)?, node));
        let build = || Stretches::new(self.family().nodes().filter_map(placed).collect());
        self.stretches.get_or_init(build).at(offset)
    }

    /// The token or comment that holds the byte at `offset`. Blanks between tokens have none.
    pub fn token_at(&self, offset: u32) -> Option<Token<'t>> {
        self.table().at(offset)
    }

    /// The tokens that lie within a node or a span, comments and line endings included.
    pub fn tokens(&self, place: impl Spanned) -> &[Token<'t>] {
        self.table().within(place.span())
    }

    /// The comments that lie within a node or a span.
    pub fn comments(&self, place: impl Spanned) -> &[Token<'t>] {
        self.table().comments_within(place.span())
    }

    /// The comment at the end of a line, counted from 1.
    pub fn comment_on_line(&self, line: u32) -> Option<Token<'t>> {
        self.table().comment_on_line(line)
    }

    /// The same node, if it is of this tree, for as long as the tree lives.
    fn known<'n>(&self, node: impl Node<'n>) -> Option<AnyNode<'t>> {
        Some(self.family().find(node.into_any().address())?.0)
    }

    fn family(&self) -> &Family<'t> {
        self.family.get_or_init(|| Family::of(self.tree.root().into()))
    }

    fn table(&self) -> &TokenTable<'t> {
        self.tokens.get_or_init(|| TokenTable::new(self.tree.tokens()))
    }
}

impl fmt::Debug for TreeIndex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeIndex").finish_non_exhaustive()
    }
}
