//! Which node of the source each node of the changed tree came from.
//!
//! A node comes from the one that has its kind and its position. That is only a guess, and a
//! wrong one costs layout but never meaning: any node can be written over any other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::nodes::{
    StringField, for_each_child, has_same_scalars, is_compound, is_same, named, string_parts,
};
use crate::ast::{AnyNode, Expr, Field, Node, NodeId, Reflect};
use crate::{Point, Span, Tree};

/// How many children of two nodes are compared to see whether they are related.
const COMPARED_CHILDREN: usize = 8;

/// The bytes of the source that a node says it has. A `case` goes by its pattern.
#[inline]
pub(super) fn hint(node: AnyNode<'_>, tree: &Tree) -> Option<Span> {
    let span = match node {
        AnyNode::MatchCase(case) => case.pattern.into_any().span()?,
        _ => node.span()?,
    };
    if span.is_in_source() {
        return Some(span);
    }
    let offset = |point: Option<Point>| {
        let Point { line, column } = point?;
        Some(tree.lines().line_start(line.try_into().ok()?)? + usize::try_from(column).ok()?)
    };
    let position = span.position(None);
    Some(Span::new(offset(position.start)?, offset(position.end)?))
}

struct Original<'a> {
    node: AnyNode<'a>,
    parent: AnyNode<'a>,
    /// The first node of the changed tree that says it came from this one.
    claimant: Option<AnyNode<'a>>,
}

pub(super) struct Origins<'a> {
    tree: &'a Tree,
    originals: FxHashMap<(usize, Span), Original<'a>>,
    /// The nodes that have copied the position of another, which has the better claim.
    forged: FxHashSet<NodeId>,
}

impl<'a> Origins<'a> {
    pub fn new(tree: &'a Tree, root: AnyNode<'a>) -> Origins<'a> {
        let mut originals = FxHashMap::default();
        originals.reserve(tree.source().len() / 16);
        walk(tree.root().into_any(), |node, parent| {
            let original = Original { node, parent, claimant: None };
            originals.extend(hint(node, tree).map(|span| ((node.kind_index(), span), original)));
        });
        let mut rivals: FxHashMap<_, Vec<_>> = FxHashMap::default();
        walk(root, |node, _| {
            let Some(key) = hint(node, tree).map(|span| (node.kind_index(), span)) else { return };
            match originals.get_mut(&key).map(|original| &mut original.claimant) {
                Some(Some(first)) => rivals.entry(key).or_insert_with(|| vec![*first]).push(node),
                Some(claimant) => *claimant = Some(node),
                None => {}
            }
        });
        let mut origins = Origins { tree, originals, forged: FxHashSet::default() };
        origins.forged = rivals.values().flat_map(|rivals| origins.losers(rivals)).collect();
        origins
    }

    /// Of nodes with one position, those that are less like the original than another and have
    /// none of its children. A changed copy is no loser.
    fn losers(&self, rivals: &[AnyNode<'a>]) -> Vec<NodeId> {
        let Some(original) = self.of(rivals[0]) else { return Vec::new() };
        let likeness = |&rival: &AnyNode<'a>| {
            let mut has_child = false;
            for_each_child(rival, &mut |child| {
                has_child |= self.find(child).is_some_and(|found| {
                    is_same(found.parent, original) && has_same_scalars(child, found.node)
                });
            });
            if has_child { 2 } else { u8::from(has_same_scalars(rival, original)) }
        };
        let scores: Vec<u8> = rivals.iter().map(likeness).collect();
        let best = scores.iter().max();
        let scored = rivals.iter().zip(&scores);
        scored.filter(|it| Some(it.1) < best).map(|it| it.0.node_id()).collect()
    }

    fn find(&self, node: AnyNode<'a>) -> Option<&Original<'a>> {
        self.originals.get(&(node.kind_index(), hint(node, self.tree)?))
    }

    pub fn is_forged(&self, new: AnyNode<'a>) -> bool {
        !self.forged.is_empty() && self.forged.contains(&new.node_id())
    }

    pub fn of(&self, new: AnyNode<'a>) -> Option<AnyNode<'a>> {
        self.find(new).filter(|_| !self.is_forged(new)).map(|original| original.node)
    }

    pub fn parent(&self, old: AnyNode<'a>) -> Option<AnyNode<'a>> {
        self.find(old).map(|original| original.parent)
    }

    /// Whether a node of the source lives on, somewhere in the changed tree.
    pub fn is_claimed(&self, old: AnyNode<'a>) -> bool {
        self.find(old).is_some_and(|original| original.claimant.is_some())
    }

    /// Whether a node with no origin is a new form of the one whose place it has taken.
    pub fn is_remake(&self, new: AnyNode<'a>, old: AnyNode<'a>) -> bool {
        let is_display =
            |node| matches!(node, AnyNode::List(_) | AnyNode::Tuple(_) | AnyNode::Set(_));
        let is_twin = new.kind_index() == old.kind_index();
        let is_kin = is_display(new) && is_display(old) || is_compound(new) && is_compound(old);
        if self.is_claimed(old) || !is_twin && !is_kin {
            return false;
        }
        let [new_children, old_children] = [new, old].map(|node| {
            let mut children = Vec::new();
            for_each_child(node, &mut |child| children.push(child));
            children
        });
        let is_adopted = |&child: &AnyNode<'a>| {
            self.of(child).and_then(|it| self.parent(it)).is_some_and(|it| is_same(it, old))
        };
        let is_copied = |child: &AnyNode<'a>| {
            self.of(*child).is_none()
                && old_children.iter().take(COMPARED_CHILDREN).any(|other| child == other)
        };
        let is_namesake = matches!(
            (named(new, "name"), named(old, "name")),
            (Some(Field::Str(a)), Some(Field::Str(b))) if a == b
        );
        is_namesake
            || is_twin && old_children.len() < 2 && new_children.len() < 2 && !is_compound(new)
            || new_children.iter().any(is_adopted)
            || new_children.iter().take(COMPARED_CHILDREN).any(is_copied)
    }
}

/// Gives each node whose text would mean the same elsewhere, and its parent. That leaves out the
/// parts of f-strings, but not the values in them.
fn walk<'a>(root: AnyNode<'a>, mut each: impl FnMut(AnyNode<'a>, AnyNode<'a>)) {
    let mut stack = vec![root];
    while let Some(parent) = stack.pop() {
        let mut found = |child, parent| {
            each(child, parent);
            if !matches!(child, AnyNode::Name(_) | AnyNode::Constant(_)) {
                stack.push(child);
            }
        };
        let Some(string @ (Expr::JoinedStr(_) | Expr::TemplateStr(_))) = Expr::from_any(parent)
        else {
            for_each_child(parent, &mut |child| found(child, parent));
            continue;
        };
        let mut parts = string_parts(&string).to_vec();
        while let Some(part) = parts.pop() {
            if let Some(field) = StringField::of(part) {
                found(field.value.into_any(), part.into_any());
                parts.extend(field.spec.iter().flat_map(string_parts));
            }
        }
    }
}
