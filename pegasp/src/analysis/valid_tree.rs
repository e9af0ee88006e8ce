//! What the symbol table and the checker work on.

use std::fmt;

use super::{Draft, Errors, Place, draft};
use crate::ast::{Mod, Spanned};
use crate::damage::Damage;
use crate::future::unknown_features;
use crate::{Class, Finding, FindingKind, LineIndex, Location, Stage, SyntaxError, Tree};

/// A tree that can be [checked](ValidTree::check) and given a [symbol table](ValidTree::symtable):
/// its nodes fit together, and each has a position.
///
/// A parsed [`Tree`] is one, by `From`. [`ValidTree::new`] takes any other. Of a tree that was
/// [recovered](crate::recover) from errors, the check gives the first of those.
#[derive(Clone, Copy)]
pub struct ValidTree<'a> {
    root: Mod<'a>,
    origin: Origin<'a>,
    top_level_await: bool,
    pub(crate) postpones_annotations: bool,
}

#[derive(Clone, Copy)]
enum Origin<'a> {
    /// It finds its lines only when they are asked for.
    Parsed(&'a Tree),
    Built(Option<&'a LineIndex>),
}

impl<'a> From<&'a Tree> for ValidTree<'a> {
    fn from(tree: &'a Tree) -> ValidTree<'a> {
        let top_level_await = tree.has_top_level_await();
        ValidTree {
            root: tree.root(),
            origin: Origin::Parsed(tree),
            top_level_await,
            postpones_annotations: false,
        }
    }
}

impl<'a> ValidTree<'a> {
    /// For a tree that has been validated.
    pub(crate) fn trusted(root: Mod<'a>, lines: Option<&'a LineIndex>) -> ValidTree<'a> {
        ValidTree {
            root,
            origin: Origin::Built(lines),
            top_level_await: false,
            postpones_annotations: false,
        }
    }

    /// The same tree with [`top_level_await`](crate::Options::top_level_await) on or off.
    pub fn with_top_level_await(self, top_level_await: bool) -> ValidTree<'a> {
        ValidTree { top_level_await, ..self }
    }

    /// The same tree, as if it imported `annotations` from `__future__` or only if it does.
    pub fn with_postponed_annotations(self, postpones_annotations: bool) -> ValidTree<'a> {
        ValidTree { postpones_annotations, ..self }
    }

    /// Whether it may `await` outside functions.
    pub fn has_top_level_await(self) -> bool {
        self.top_level_await
    }

    /// The node that holds all the others.
    pub fn root(self) -> Mod<'a> {
        self.root
    }

    /// The lines and columns of a node or a span of this tree.
    pub fn location(self, place: impl Spanned) -> Location {
        Location::of(place.span().position(self.lines())).unwrap_or_default()
    }

    /// The lines of the source, unless no parse made the tree.
    pub fn lines(self) -> Option<&'a LineIndex> {
        match self.origin {
            Origin::Parsed(tree) => Some(tree.lines()),
            Origin::Built(lines) => lines,
        }
    }

    /// The tree of the parser, if nothing has changed it.
    pub(crate) fn parsed(self) -> Option<&'a Tree> {
        if let Origin::Parsed(tree) = self.origin { Some(tree) } else { None }
    }

    /// What rests on a repair, if there was one.
    pub(crate) fn damage(self) -> Option<&'a Damage> {
        self.parsed()?.damage()
    }

    /// Calls `compile` on what is compiled at once, which is the whole tree or else
    /// [each statement](crate::Options::separate_statements), while errors are wanted.
    pub(crate) fn for_each_part(
        self,
        errors: &mut Errors,
        mut compile: impl FnMut(ValidTree, &mut Errors),
    ) {
        let mut compile = |root: Mod| {
            for (span, message) in unknown_features(root) {
                errors.offer(FindingKind::UnknownFeature, Stage::Parser, span, message);
            }
            if !errors.is_full() {
                compile(ValidTree { root, ..self }, errors);
            }
        };
        match self.root {
            Mod::Module(module) if self.parsed().is_some_and(Tree::has_separate_statements) => {
                for body in module.body.chunks(1) {
                    let mut part = *module;
                    part.body = body;
                    compile(Mod::Module(&part));
                }
            }
            root => compile(root),
        }
    }

    /// The first error of a tree that was recovered from errors.
    pub(crate) fn require_no_syntax_error(self) -> Result<(), SyntaxError> {
        let first = self.parsed().and_then(|tree| tree.recovery()?.first_error.clone());
        first.map_or(Ok(()), |error| Err(error.into()))
    }

    /// The one error that the parser finds in a tree, for the trees that it has not seen.
    pub(crate) fn require_known_features(self) -> Result<(), SyntaxError> {
        let unknown = self.parsed().is_none().then(|| unknown_features(self.root).next()).flatten();
        let Some((span, message)) = unknown else { return Ok(()) };
        Err(self
            .error(draft(FindingKind::UnknownFeature, Stage::Parser, span, message), Vec::new()))
    }

    pub(crate) fn error(self, draft: Draft, warnings: Vec<Finding>) -> SyntaxError {
        SyntaxError::new(self.finding(draft), warnings)
    }

    pub(crate) fn warning(self, draft: Draft) -> Finding {
        Finding { class: Class::SyntaxWarning, ..self.finding(draft) }
    }

    /// Unlike the parser, the compiler counts columns in bytes and does not quote the line.
    pub(crate) fn finding(self, draft: Draft) -> Finding {
        let Place { span, is_known } = draft.place;
        let at = self.location(span);
        let [start, end] = [at.col_offset, at.end_col_offset].map(|it| it.saturating_add(1));
        let numbers =
            if is_known { [at.lineno, start, at.end_lineno, end] } else { [-1, 0, -1, 0] };
        let [lineno, offset, end_lineno, end_offset] = numbers.map(Some);
        Finding { lineno, offset, end_lineno, end_offset, ..Finding::unplaced(draft, span) }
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
