//! What the symbol table and the checker work on.

use std::fmt;

use super::Fault;
use crate::ast::{Mod, Spanned};
use crate::future::unknown_feature;
use crate::{Finding, LineIndex, Location, SyntaxError, Tree};

/// A tree that can be [checked](ValidTree::check) and given a [symbol table](ValidTree::symtable):
/// its nodes fit together, and each has a position.
///
/// A parsed [`Tree`] is one, by `From`. [`ValidTree::new`] takes any other.
#[derive(Clone, Copy)]
pub struct ValidTree<'a> {
    root: Mod<'a>,
    origin: Origin<'a>,
}

#[derive(Clone, Copy)]
enum Origin<'a> {
    /// It finds its lines only when they are asked for.
    Parsed(&'a Tree),
    Built(Option<&'a LineIndex>),
}

impl<'a> From<&'a Tree> for ValidTree<'a> {
    fn from(tree: &'a Tree) -> ValidTree<'a> {
        ValidTree { root: tree.root(), origin: Origin::Parsed(tree) }
    }
}

impl<'a> ValidTree<'a> {
    /// For a tree that has been validated.
    pub(crate) fn trusted(root: Mod<'a>, lines: Option<&'a LineIndex>) -> ValidTree<'a> {
        ValidTree { root, origin: Origin::Built(lines) }
    }

    /// The node that holds all the others.
    pub fn root(self) -> Mod<'a> {
        self.root
    }

    /// The lines and columns of a node or a span of this tree.
    pub fn location(self, place: impl Spanned) -> Location {
        let lines = match self.origin {
            Origin::Parsed(tree) => Some(tree.lines()),
            Origin::Built(lines) => lines,
        };
        Location::of(place.span().position(lines)).unwrap_or_default()
    }

    /// The tree of the parser, if nothing has changed it.
    pub(crate) fn parsed(self) -> Option<&'a Tree> {
        if let Origin::Parsed(tree) = self.origin { Some(tree) } else { None }
    }

    /// The one error that the parser finds in a tree, for the trees that it has not seen.
    pub(crate) fn require_known_features(self) -> Result<(), SyntaxError> {
        let unknown = self.parsed().is_none().then(|| unknown_feature(self.root)).flatten();
        let Some((span, message)) = unknown else { return Ok(()) };
        Err(Fault::new(span, message).raise(self, Vec::new()))
    }

    /// The warnings of the parser.
    pub(crate) fn warnings(self) -> Vec<Finding> {
        self.parsed().map_or_else(Vec::new, |tree| tree.warnings().to_vec())
    }
}

impl fmt::Debug for ValidTree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root.fmt(f)
    }
}
