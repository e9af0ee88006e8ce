//! Goes down both trees together for as long as they have one shape, and notes where they part.

use rustc_hash::FxHashSet;

use super::nodes::{
    AnyField, StringField, is_block, is_implied, is_inlined, is_row, is_same, is_same_scalar,
    is_type_comment, nodes_of, string_parts,
};
use super::origins::{Origins, hint};
use crate::ast::reflect::{FieldInfo, Holds};
use crate::ast::{AnyNode, Expr, Field, Node, NodeId, Reflect, Spanned, Value, descend};
use crate::unparse::{Binding, binding, is_printable};
use crate::{Span, Tree};

#[derive(Clone, Copy)]
pub(super) enum What<'a> {
    /// One name for another.
    Rename(Span, &'a str),
    /// A node whose own text changes, but not what its place must provide.
    Node { new: AnyNode<'a>, old: AnyNode<'a> },
    /// Another node in a place whose surroundings stay.
    Child { new: AnyNode<'a>, old: AnyNode<'a>, parent: AnyNode<'a>, asked: Binding },
    /// Other statements in a block.
    Block { new: AnyField<'a>, old: AnyField<'a>, owner: AnyNode<'a> },
}

#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    pub what: What<'a>,
    /// An offset within what it replaces.
    pub at: u32,
    /// The new statement that it is in.
    pub statement: NodeId,
}

/// The statements to print afresh, since a neater edit of them has failed.
#[derive(Default)]
pub(super) struct Afresh {
    pub statements: FxHashSet<NodeId>,
    pub is_all: bool,
}

impl Afresh {
    pub fn has(&self, node: AnyNode<'_>) -> bool {
        match self.is_all {
            true => is_row(node),
            false => !self.statements.is_empty() && self.statements.contains(&node.node_id()),
        }
    }
}

/// What the fields of two nodes hold, before it is known that all of them agree in shape.
#[derive(Clone, Copy)]
enum Finding<'a> {
    InPlace(AnyNode<'a>, AnyNode<'a>),
    Changed(What<'a>, u32),
}

pub(super) struct Comparer<'a, 'o> {
    tree: &'a Tree,
    /// Without these, only renames are looked for.
    origins: Option<(&'o Origins<'a>, &'o Afresh)>,
    findings: Vec<Finding<'a>>,
    changes: Vec<Change<'a>>,
    statement: NodeId,
    has_given_up: bool,
}

/// The names to replace, in order, if nothing else has changed.
pub(super) fn renames<'a>(tree: &'a Tree, root: AnyNode<'a>) -> Option<Vec<(Span, &'a str)>> {
    let changes = Comparer::new(tree, None, root.node_id()).within(root, tree.root().into_any())?;
    let rename = |change: Change<'a>| match change.what {
        What::Rename(span, name) => Some((span, name)),
        _ => None,
    };
    changes.into_iter().map(rename).collect()
}

impl<'a, 'o> Comparer<'a, 'o> {
    pub fn new(
        tree: &'a Tree,
        origins: Option<(&'o Origins<'a>, &'o Afresh)>,
        statement: NodeId,
    ) -> Self {
        let (findings, changes) = (Vec::new(), Vec::new());
        Comparer { tree, origins, findings, changes, statement, has_given_up: false }
    }

    /// The changes inside a node, in the order of the source, unless its own text must change.
    pub fn within(mut self, new: AnyNode<'a>, old: AnyNode<'a>) -> Option<Vec<Change<'a>>> {
        let is_kept = self.keeps(new, old) && !self.has_given_up;
        self.changes.sort_by_key(|change| change.at);
        is_kept.then_some(self.changes)
    }

    fn note(&mut self, what: What<'a>, at: u32) {
        self.has_given_up |= self.origins.is_none() && !matches!(what, What::Rename(..));
        self.changes.push(Change { what, at, statement: self.statement });
    }

    fn start(&self, old: AnyNode<'a>) -> u32 {
        hint(old, self.tree).map_or(0, |span| span.start)
    }

    fn node(&mut self, new: AnyNode<'a>, old: AnyNode<'a>) {
        let outer = self.statement;
        if self.origins.is_some() && is_row(new) {
            self.statement = new.node_id();
        }
        if !self.keeps(new, old) {
            self.note(What::Node { new, old }, self.start(old));
        }
        self.statement = outer;
    }

    /// Whether the old node's own text can stay. If so, the changes within it are noted.
    fn keeps(&mut self, new: AnyNode<'a>, old: AnyNode<'a>) -> bool {
        let afresh = self.origins.map(|it| it.1);
        if new.kind_index() != old.kind_index() || afresh.is_some_and(|it| it.has(new)) {
            return false;
        }
        if self.has_given_up || is_same(new, old) && !afresh.is_some_and(|it| it.is_all) {
            return true;
        }
        let noted = self.changes.len();
        let is_kept = match (new, old) {
            (AnyNode::Name(a), AnyNode::Name(b)) if a.id == b.id => true,
            (AnyNode::JoinedStr(a), AnyNode::JoinedStr(b)) => self.string(a.values, b.values),
            (AnyNode::TemplateStr(a), AnyNode::TemplateStr(b)) => self.string(a.values, b.values),
            _ => match [new, old].map(|node| Expr::from_any(node).and_then(StringField::of)) {
                [Some(a), Some(b)] => self.string_field(a, b, old),
                _ => self.children(new, old),
            },
        };
        if !is_kept {
            self.changes.truncate(noted);
        }
        is_kept
    }

    fn children(&mut self, new: AnyNode<'a>, old: AnyNode<'a>) -> bool {
        let first = self.findings.len();
        let is_replaced = |it: &Finding| matches!(it, Finding::Changed(What::Child { .. }, _));
        // Only its outline knows what a node asks of a new child. Without one, assume the worst.
        let is_kept = self.fields(new, old, old)
            && !(self.findings[first..].iter().any(is_replaced)
                && !is_inlined(new)
                && is_printable(new));
        for at in if is_kept { first..self.findings.len() } else { 0..0 } {
            match self.findings[at] {
                Finding::InPlace(new, old) => descend(|| self.node(new, old)),
                Finding::Changed(what, at) => self.note(what, at),
            }
        }
        self.findings.truncate(first);
        is_kept
    }

    /// Whether two nodes of one kind agree in shape. `parent` is the nearest with a text.
    fn fields(&mut self, new: AnyNode<'a>, old: AnyNode<'a>, parent: AnyNode<'a>) -> bool {
        new.kind().fields.iter().enumerate().all(|(at, info)| {
            let (a, b) = (new.field(at), old.field(at));
            match (info.holds, a, b) {
                (Holds::Node, ..) if is_implied(info) => true,
                (Holds::Node, Field::List(_), _) if is_block(info) => self.block(a, b, old),
                (Holds::Node, Field::List(x), Field::List(y)) => {
                    let mut pairs = x.iter().zip(y.iter());
                    x.len() == y.len() && pairs.all(|(a, b)| self.child(a, b, x.len() == 1, parent))
                }
                (Holds::Node, ..) => self.child(a, b, true, parent),
                _ if is_same_scalar(a, b) => true,
                (_, Field::Str(a), Field::Str(b)) if self.rename(a, b, old, info) => true,
                _ => is_type_comment(info) && self.origins.is_some(),
            }
        })
    }

    fn child(
        &mut self,
        a: AnyField<'a>,
        b: AnyField<'a>,
        alone: bool,
        parent: AnyNode<'a>,
    ) -> bool {
        let (new, old) = match (a, b) {
            (Field::Node(new), Field::Node(old)) => (new, old),
            _ => return matches!((a, b), (Field::None, Field::None)),
        };
        if is_same(new, old) {
            return true;
        }
        if is_inlined(new) {
            return new.kind_index() == old.kind_index() && self.fields(new, old, parent);
        }
        if self.is_in_place(new, old, alone) {
            self.findings.push(Finding::InPlace(new, old));
            return true;
        }
        let asked = if is_inlined(parent) { Binding::Conditional } else { Binding::Atom };
        self.findings
            .push(Finding::Changed(What::Child { new, old, parent, asked }, self.start(old)));
        !is_row(new)
    }

    fn block(&mut self, new: AnyField<'a>, old: AnyField<'a>, owner: AnyNode<'a>) -> bool {
        let (first, count) = (self.findings.len(), new.values().len());
        let is_paired = count == old.values().len()
            && !self.origins.is_some_and(|it| it.1.is_all)
            && nodes_of(new).zip(nodes_of(old)).all(|(new, old)| {
                let is_shared = is_same(new, old) && self.origins.is_none();
                if !is_shared {
                    self.findings.push(Finding::InPlace(new, old));
                }
                is_shared || self.is_in_place(new, old, false)
            });
        if is_paired {
            return true;
        }
        self.findings.truncate(first);
        let start = nodes_of(old).next().map(|first| self.start(first));
        self.findings.push(Finding::Changed(What::Block { new, old, owner }, start.unwrap_or(0)));
        let is_elif = |start: u32| {
            matches!(nodes_of(old).next(), Some(AnyNode::If(_)))
                && self.tree.source()[start as usize..].starts_with("elif")
        };
        owner.kind().type_name == "mod" || count > 0 && start.is_some_and(|it| !is_elif(it))
    }

    /// Whether a node is the old one of its place, and needs no other brackets than that did.
    fn is_in_place(&self, new: AnyNode<'a>, old: AnyNode<'a>, is_alone: bool) -> bool {
        if is_same(new, old) {
            return true;
        }
        if new.kind_index() != old.kind_index()
            || self.origins.is_some() && demands(new) != demands(old)
        {
            return false;
        }
        let place = hint(new, self.tree);
        match self.origins {
            None => place.is_none() || place == hint(old, self.tree),
            Some((origins, _)) if place == hint(old, self.tree) => !origins.is_forged(new),
            Some((origins, _)) => {
                let is_leaf = matches!(new, AnyNode::Name(_) | AnyNode::Constant(_));
                is_alone && is_leaf && origins.of(new).is_none() && !origins.is_claimed(old)
            }
        }
    }

    /// Notes a new name, if the old one can be found with no tokens.
    fn rename(&mut self, new: &'a str, name: &str, old: AnyNode<'a>, info: &FieldInfo) -> bool {
        let Some(span) = old.span().filter(|_| info.holds == Holds::Identifier) else {
            return false;
        };
        let range = span.range();
        let place = match old {
            AnyNode::Name(_) => return self.renamed(span, new),
            AnyNode::Arg(_) | AnyNode::Keyword(_) => range.start..range.start + name.len(),
            AnyNode::Attribute(_) => range.end.saturating_sub(name.len())..range.end,
            _ => return false,
        };
        // The tree has a name in its normal form, which only outside ASCII can be another.
        self.tree.source().get(place.clone()) == Some(name)
            && self.renamed(Span::new(place.start, place.end), new)
    }

    fn renamed(&mut self, span: Span, name: &'a str) -> bool {
        self.findings.push(Finding::Changed(What::Rename(span, name), span.start));
        true
    }

    fn string(&mut self, new: &[Expr<'a>], old: &[Expr<'a>]) -> bool {
        new.len() == old.len()
            && (0..new.len()).all(|at| match (new[at], old[at]) {
                (Expr::Constant(a), Expr::Constant(b)) => a.value == b.value,
                (a, b) => {
                    let noted = self.changes.len();
                    descend(|| self.keeps(a.into_any(), b.into_any()))
                        && !(self.changes.len() > noted && echoes(old, at))
                }
            })
    }

    fn string_field(
        &mut self,
        a: StringField<'a>,
        b: StringField<'a>,
        parent: AnyNode<'a>,
    ) -> bool {
        let is_kept = a.conversion == b.conversion
            && (a.code.is_none() || a.code == b.code)
            && match (&a.spec, &b.spec) {
                (Some(a), Some(b)) => self.string(string_parts(a), string_parts(b)),
                (a, b) => a.is_none() && b.is_none(),
            };
        let (new, old) = (a.value.into_any(), b.value.into_any());
        let is_bare_colon =
            binding(new) == Binding::Conditional && !is_same(new, old) && new != old;
        match is_kept {
            true if !is_bare_colon && self.is_in_place(new, old, true) => self.node(new, old),
            true => {
                self.note(What::Child { new, old, parent, asked: Binding::Or }, self.start(old))
            }
            false => {}
        }
        is_kept
    }
}

/// Whether the part of a parsed string is a field like `{x=}`. Its text is in the part before.
pub(super) fn echoes(parts: &[Expr<'_>], at: usize) -> bool {
    at > 0 && at < parts.len() && parts[at - 1].span().end > parts[at].span().start
}

/// All of a node that decides the brackets and blanks round it.
fn demands(node: AnyNode<'_>) -> (Binding, bool, bool) {
    let is_annotated = node.as_arg().is_some_and(|it| it.annotation.is_some());
    (binding(node), is_integer(node), is_annotated)
}

/// Before a dot, such a node needs brackets.
pub(super) fn is_integer(node: AnyNode<'_>) -> bool {
    matches!(node, AnyNode::Constant(it) if matches!(it.value, Value::Int(_) | Value::BigInt(_)))
}
