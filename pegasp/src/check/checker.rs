//! The walk that finds what CPython finds while it makes code.
//!
//! The walk takes nodes in the order in which code is made for them, because the first error wins.

use std::fmt::Display;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::blocks::Block;
use crate::analysis::{Draft, Errors, Place, draft};
use crate::ast::{Expr, Visitor};
use crate::future::Future;
use crate::symtable::Generators;
use crate::{Arena, FindingKind, Span, Stage, ValidTree, Version};

pub(super) fn check(
    tree: ValidTree,
    version: Version,
    generators: &Generators,
    warnings: &mut Vec<Draft>,
    errors: &mut Errors,
) {
    let root = tree.root();
    let mut checker = Checker {
        tree,
        generators,
        warnings,
        scratch: &Arena::new(),
        future: Future::of(root, version).or_postponing(tree.postpones_annotations),
        version,
        errors,
        unit: Unit::default(),
        blocks: Vec::new(),
        finally_heights: Vec::new(),
        annotations: Vec::new(),
        quiet: false,
    };
    checker.body(|checker| checker.visit_mod(root));
}

/// What becomes one code object.
#[derive(Clone, Copy, Default)]
pub(super) struct Unit {
    pub is_function: bool,
    pub is_async: bool,
    /// Whether it is an `async def` that yields.
    pub is_async_generator: bool,
    /// In an annotation or a type expression of a class, where no comprehension is inlined.
    pub sees_class: bool,
    pub is_class: bool,
    /// How many of the open blocks belong to the units around it.
    pub outer_blocks: usize,
    /// The most blocks that it has had open at once.
    pub deepest: usize,
    /// Whether its outermost open block has been found to nest too deeply.
    pub is_too_deep: bool,
}

pub(super) struct Checker<'a> {
    pub tree: ValidTree<'a>,
    pub generators: &'a Generators,
    pub warnings: &'a mut Vec<Draft>,
    /// Holds the constants that CPython folds before it makes code.
    pub scratch: &'a Arena,
    pub future: Future<'a>,
    pub version: Version,
    pub errors: &'a mut Errors,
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
    pub fn fail(&mut self, kind: FindingKind, place: impl Into<Place>, message: impl Display) {
        self.errors.offer(kind, Stage::Compiler, place, message);
    }

    pub fn warn(&mut self, kind: FindingKind, span: Span, message: impl Display) {
        if !self.quiet && !self.errors.is_full() {
            self.warnings.push(draft(kind, Stage::Compiler, span, message));
        }
    }
}

/// The index of each use of a name after its first. Those of the earliest name come first.
pub(super) fn repetitions<T: Eq + Hash>(
    names: impl Iterator<Item = Option<T>> + Clone,
) -> Vec<usize> {
    const FEW: usize = 16;
    let names = names.enumerate().filter_map(|(index, name)| Some((index, name?)));
    if names.size_hint().1.is_some_and(|count| count <= FEW) {
        let mut rest = names.clone();
        loop {
            let Some((_, name)) = rest.next() else { return Vec::new() };
            if rest.clone().any(|(_, later)| later == name) {
                break;
            }
        }
    }
    let mut first_uses = FxHashMap::default();
    let uses = names.map(|(index, name)| (*first_uses.entry(name).or_insert(index), index));
    let mut repeated: Vec<_> = uses.filter(|(first, index)| first != index).collect();
    repeated.sort_unstable();
    repeated.into_iter().map(|(_, index)| index).collect()
}
