//! The walk that finds what CPython finds while it makes code.
//!
//! The walk takes nodes in the order in which code is made for them, because the first error wins.

use std::fmt::Display;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::blocks::Block;
use crate::analysis::{Draft, FirstError, draft};
use crate::ast::{Expr, NodeId, Visitor};
use crate::future::Future;
use crate::{Arena, FindingKind, Span, Stage, ValidTree, Version};

/// `generators` are the functions that yield.
pub(super) fn check(
    tree: ValidTree,
    version: Version,
    generators: &FxHashSet<NodeId>,
    warnings: &mut Vec<Draft>,
) -> Result<(), Draft> {
    let root = tree.root();
    let mut checker = Checker {
        tree,
        generators,
        warnings,
        scratch: &Arena::new(),
        future: Future::of(root, version),
        version,
        error: FirstError::of(Stage::Compiler),
        unit: Unit::default(),
        blocks: Vec::new(),
        finally_heights: Vec::new(),
        annotations: Vec::new(),
        quiet: false,
    };
    checker.body(|checker| checker.visit_mod(root));
    checker.error.into_result()
}

/// What becomes one code object.
#[derive(Clone, Copy, Default)]
pub(super) struct Unit {
    pub is_function: bool,
    pub is_async: bool,
    pub is_generator: bool,
    /// In an annotation or a type expression of a class, where no comprehension is inlined.
    pub sees_class: bool,
    pub is_class: bool,
    /// How many of the open blocks belong to the units around it.
    pub outer_blocks: usize,
    /// The most blocks that it has had open at once.
    pub deepest: usize,
}

pub(super) struct Checker<'a> {
    pub tree: ValidTree<'a>,
    pub generators: &'a FxHashSet<NodeId>,
    pub warnings: &'a mut Vec<Draft>,
    /// Holds the constants that CPython folds before it makes code.
    pub scratch: &'a Arena,
    pub future: Future<'a>,
    pub version: Version,
    pub error: FirstError,
    pub unit: Unit,
    pub blocks: Vec<Block<'a>>,
    /// For each `finally` that the walk has met, the blocks that it needs, once it has been checked.
    pub finally_heights: Vec<Option<usize>>,
    /// The annotations of variables, which are compiled at the end of their module or class.
    pub annotations: Vec<Expr<'a>>,
    /// In code that has been checked before, whose warnings have been given.
    pub quiet: bool,
}

impl Checker<'_> {
    pub fn fail(&mut self, kind: FindingKind, span: Span, message: impl Display) {
        self.error.offer(kind, span, message);
    }

    pub fn warn(&mut self, kind: FindingKind, span: Span, message: impl Display) {
        if !self.quiet && !self.error.is_found() {
            self.warnings.push(draft(kind, Stage::Compiler, span, message));
        }
    }
}

/// The index of the second use of the earliest name that is used twice.
pub(super) fn repetition<T: Eq + Hash>(
    names: impl Iterator<Item = Option<T>> + Clone,
) -> Option<usize> {
    const FEW: usize = 16;
    let mut names = names.enumerate().filter_map(|(index, name)| Some((index, name?)));
    if names.size_hint().1.is_some_and(|count| count <= FEW) {
        return loop {
            let (_, name) = names.next()?;
            if let Some((index, _)) = names.clone().find(|(_, later)| *later == name) {
                break Some(index);
            }
        };
    }
    let mut first_uses = FxHashMap::default();
    let uses = names.map(|(index, name)| (*first_uses.entry(name).or_insert(index), index));
    uses.filter(|(first, index)| first != index).min().map(|(_, index)| index)
}
