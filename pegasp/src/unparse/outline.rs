//! One node's own text, with holes for its children: what the rewriter prints from.
//!
//! An outline need not be Python's text, so it asks for no brackets that can be spared.

use super::operator::{self, Binding};
use super::{UnparseError, Writer, fields};
use crate::ast::{AnyNode, Expr, Node, Pattern, Reflect};

/// The text of a node without its children, its decorators, its type comment and the brackets
/// that group it. That of a compound statement ends with its first colon.
pub(crate) struct Outline<'a> {
    pub text: String,
    /// For each child, in order: its offset in the text, and how tightly it must bind there.
    pub holes: Vec<(usize, AnyNode<'a>, Binding)>,
}

#[derive(Default)]
pub(super) struct Holes<'a> {
    found: Vec<(usize, AnyNode<'a>, Binding)>,
    /// Whether the next node that could be a hole is the outlined one.
    awaits_root: bool,
    /// The length of the text and the number of holes where the first block starts.
    header: Option<(usize, usize)>,
}

impl Holes<'_> {
    pub fn end_header(&mut self, length: usize) {
        self.header.get_or_insert((length, self.found.len()));
    }
}

pub(crate) fn outline(node: AnyNode<'_>) -> Result<Outline<'_>, UnparseError> {
    let awaits_root =
        !matches!(node.kind().type_name, "mod" | "stmt" | "excepthandler" | "match_case");
    let mut writer =
        Writer { holes: Some(Holes { awaits_root, ..Holes::default() }), ..Writer::default() };
    match Expr::from_any(node) {
        Some(node) => writer.operand(node, Binding::Walrus),
        None => writer.any(node),
    }
    if fields::is_unwritten(node) {
        writer.refuse(node.kind_name(), fields::UNWRITTEN);
    }
    let Holes { found: mut holes, header, .. } = writer.holes.unwrap_or_default();
    if let Some((length, count)) = header {
        writer.out.truncate(length);
        holes.truncate(count);
    }
    for (_, child, asked) in &mut holes {
        *asked = stricter_than_python(node, *child).unwrap_or(*asked);
    }
    writer.error.map_or(Ok(Outline { text: writer.out, holes }), Err)
}

/// Whether the node has an outline.
pub(crate) fn is_printable(node: AnyNode<'_>) -> bool {
    outline(node).is_ok()
}

/// The places where `ast.unparse` leaves out brackets that are needed.
fn stricter_than_python(parent: AnyNode<'_>, child: AnyNode<'_>) -> Option<Binding> {
    match parent {
        AnyNode::DictComp(node)
            if node.value.is_none() && node.key.node_id() == child.node_id() =>
        {
            Some(Binding::BitOr)
        }
        _ => None,
    }
}

/// How tightly the outline of a node binds.
pub(crate) fn binding(node: AnyNode<'_>) -> Binding {
    let known = |operator: Option<(&str, Binding)>| operator.map_or(Binding::Walrus, |it| it.1);
    if let Some(pattern) = Pattern::from_any(node) {
        return match pattern {
            Pattern::MatchAs(node) if node.pattern.is_some() => Binding::Conditional,
            Pattern::MatchOr(_) => Binding::BitOr,
            _ => Binding::Atom,
        };
    }
    let Some(node) = Expr::from_any(node) else { return Binding::Atom };
    match node {
        Expr::Tuple(node) if !node.elts.is_empty() => Binding::Tuple,
        Expr::Yield(_) | Expr::YieldFrom(_) => Binding::Yield,
        Expr::IfExp(_) | Expr::Lambda(_) => Binding::Conditional,
        Expr::BoolOp(node) => known(operator::boolean(node.op)),
        Expr::BinOp(node) => known(operator::binary(node.op)),
        Expr::UnaryOp(node) => known(operator::unary(node.op)),
        Expr::Compare(_) => Binding::Comparison,
        Expr::Await(_) => Binding::Await,
        Expr::Name(_)
        | Expr::Constant(_)
        | Expr::Attribute(_)
        | Expr::Call(_)
        | Expr::Subscript(_)
        | Expr::Slice(_)
        | Expr::Starred(_)
        | Expr::Tuple(_)
        | Expr::List(_)
        | Expr::Set(_)
        | Expr::Dict(_)
        | Expr::ListComp(_)
        | Expr::SetComp(_)
        | Expr::DictComp(_)
        | Expr::GeneratorExp(_)
        | Expr::JoinedStr(_)
        | Expr::TemplateStr(_) => Binding::Atom,
        // `:=`, and what a dialect adds.
        _ => Binding::Walrus,
    }
}

impl<'a> Writer<'a, '_> {
    #[inline(always)]
    pub(super) fn is_outline(&self) -> bool {
        self.holes.is_some()
    }

    /// In an outline, notes a child in place of writing it.
    #[inline(always)]
    pub(super) fn leaves_hole(
        &mut self,
        node: impl Node<'a, Any = AnyNode<'a>>,
        asked: Binding,
    ) -> bool {
        let Some(holes) = &mut self.holes else { return false };
        if std::mem::take(&mut holes.awaits_root) {
            return false;
        }
        holes.found.push((self.out.len(), node.into_any(), asked));
        true
    }

    /// What `yield` and `:=` ask of their value.
    pub(super) fn loose_operand(&self) -> Binding {
        if self.is_outline() { Binding::Conditional } else { Binding::Atom }
    }
}
