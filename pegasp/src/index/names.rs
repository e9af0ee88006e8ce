//! Where the names stand that nodes hold as plain strings.

use super::TreeIndex;
use crate::ast::{AnyNode, Node, Spanned};
use crate::{Span, TokenType};

/// A name in a field of a node, and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identifier<'t> {
    /// The field: `attr`, `asname`.
    pub field: &'static str,
    /// What the field holds. Unlike the source, it is normalised. That of a module may have dots.
    pub name: &'t str,
    /// Its bytes in the source.
    pub span: Span,
}

impl Spanned for Identifier<'_> {
    fn span(&self) -> Span {
        self.span
    }
}

impl<'t> TreeIndex<'t> {
    /// The names in a node's own fields, in the order of the source.
    pub fn names<'n>(&self, node: impl Node<'n>) -> impl Iterator<Item = Identifier<'t>> {
        let node = self.known(node);
        (0..).map_while(move |index| self.name(node?, index))
    }

    /// The span of the first of its [names](TreeIndex::names), or for `a as b` that of `b`.
    pub fn name_span<'n>(&self, node: impl Node<'n>) -> Option<Span> {
        let node = self.known(node)?;
        let is_renamed = node.as_alias().is_some_and(|alias| alias.asname.is_some());
        Some(self.name(node, usize::from(is_renamed))?.span)
    }

    /// One of its names, by its place among them.
    pub(crate) fn name(&self, node: AnyNode<'_>, index: usize) -> Option<Identifier<'t>> {
        let node = self.known(node)?;
        let span = node.span()?;
        let words = || self.table().after(span.start);
        let nth = |number: usize| Some(words().get(number)?.span);
        let last =
            || Some(self.table().before(span.end).find(|it| it.kind == TokenType::Name)?.span);
        let dotted = |first: usize, name: &str| {
            Some(nth(first)?.to(nth(first + 2 * name.matches('.').count())?))
        };
        let (field, name, span) = match (node, index) {
            (AnyNode::Global(node), _) => ("names", *node.names.get(index)?, nth(1 + 2 * index)?),
            (AnyNode::Nonlocal(node), _) => ("names", *node.names.get(index)?, nth(1 + 2 * index)?),
            (AnyNode::MatchClass(node), _) => {
                let name = *node.kwd_attrs.get(index)?;
                ("kwd_attrs", name, self.word_before(*node.kwd_patterns.get(index)?, 1)?)
            }
            (AnyNode::Alias(node), 1) => ("asname", node.asname?, last()?),
            (_, 1..) => return None,
            (AnyNode::Alias(node), _) => ("name", node.name, dotted(0, node.name)?),
            (AnyNode::ImportFrom(node), _) => {
                let keywords = 1 + usize::from(node.is_lazy.is_some_and(|flag| flag != 0));
                let dots = words()[keywords..].iter().position(|it| it.kind == TokenType::Name)?;
                ("module", node.module?, dotted(keywords + dots, node.module?)?)
            }
            (AnyNode::ExceptHandler(node), _) => (
                "name",
                node.name?,
                self.table().after(self.extent(node.r#type?)?.end).get(1)?.span,
            ),
            (AnyNode::Name(node), _) => ("id", node.id, span),
            (AnyNode::Attribute(node), _) => ("attr", node.attr, last()?),
            (AnyNode::Arg(node), _) => ("arg", node.arg, nth(0)?),
            (AnyNode::Keyword(node), _) => ("arg", node.arg?, nth(0)?),
            (AnyNode::FunctionDef(node), _) => ("name", node.name, nth(1)?),
            (AnyNode::AsyncFunctionDef(node), _) => ("name", node.name, nth(2)?),
            (AnyNode::ClassDef(node), _) => ("name", node.name, nth(1)?),
            (AnyNode::TypeVar(node), _) => ("name", node.name, nth(0)?),
            (AnyNode::ParamSpec(node), _) => ("name", node.name, nth(1)?),
            (AnyNode::TypeVarTuple(node), _) => ("name", node.name, nth(1)?),
            (AnyNode::MatchAs(node), _) => ("name", node.name?, last()?),
            (AnyNode::MatchStar(node), _) => ("name", node.name?, last()?),
            (AnyNode::MatchMapping(node), _) => ("rest", node.rest?, last()?),
            _ => return None,
        };
        Some(Identifier { field, name, span })
    }
}
