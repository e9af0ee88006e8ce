//! The empty identifiers that stand for what a source lacks, or for text that was skipped.

use crate::ast::reflect::Holds;
use crate::ast::{AnyNode, Field, Node, Reflect, preorder};

/// The nodes at and below `node` that have a hole: an empty identifier, or a dotted name with an
/// empty part. They come in preorder.
///
/// ```
/// use pegasp::ast::{Make, Node};
///
/// let arena = pegasp::Arena::new();
/// let typed = Make(&arena).attribute(Make(&arena).name("obj"), "");
/// assert!(pegasp::holes(typed).map(Node::kind_name).eq(["Attribute"]));
/// ```
pub fn holes<'a>(node: impl Node<'a, Any = AnyNode<'a>>) -> impl Iterator<Item = AnyNode<'a>> {
    preorder(node).filter(|&node| has_hole(node))
}

pub(crate) fn has_hole(node: AnyNode) -> bool {
    match node {
        // Programs that build `from . import a` spell its module in this way too.
        AnyNode::ImportFrom(node) if node.module == Some("") => node.level.unwrap_or(0) <= 0,
        AnyNode::ImportFrom(node) => node.module.is_some_and(lacks_part),
        AnyNode::Alias(node) if lacks_part(node.name) => true,
        _ => {
            let fields = node.kind().fields.iter().enumerate();
            let names = fields.filter(|(_, field)| field.holds == Holds::Identifier);
            names.flat_map(|(at, _)| node.field(at).values()).any(|it| matches!(it, Field::Str("")))
        }
    }
}

/// Whether a dotted name has an empty part.
pub(crate) fn lacks_part(name: &str) -> bool {
    name.split('.').any(str::is_empty)
}
