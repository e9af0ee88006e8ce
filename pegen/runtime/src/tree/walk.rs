//! Iterators over fields and nodes. The constructors of plain enums count as nodes.

use std::collections::VecDeque;
use std::iter::from_fn;

use super::{Field, Holds, Node, Reflect};

/// The name and the value of each field, in the order of the schema.
pub fn iter_fields<'a, T: Node<'a>>(
    node: T,
) -> impl DoubleEndedIterator<Item = (&'static str, Field<'a, T::Any>)> + ExactSizeIterator {
    let node = node.into_any();
    node.kind().fields.iter().enumerate().map(move |(at, field)| (field.name, node.field(at)))
}

/// The nodes that the fields of a node hold, alone or in lists.
pub fn iter_child_nodes<'a, T: Node<'a>>(node: T) -> impl DoubleEndedIterator<Item = T::Any> {
    let node = node.into_any();
    let fields = node.kind().fields.iter().enumerate();
    let of_nodes = fields.filter(|(_, field)| field.holds == Holds::Node);
    of_nodes.flat_map(move |(at, _)| node.field(at).values()).filter_map(Field::as_node)
}

/// A node and all below it, breadth first.
pub fn walk<'a, T: Node<'a>>(node: T) -> impl Iterator<Item = T::Any> {
    let mut queue = VecDeque::from([node.into_any()]);
    from_fn(move || {
        let node = queue.pop_front()?;
        iter_child_nodes(node).for_each(|child| queue.push_back(child));
        Some(node)
    })
}

/// A node and all below it, depth first, each before its children.
pub fn preorder<'a, T: Node<'a>>(node: T) -> impl Iterator<Item = T::Any> {
    let mut stack = vec![node.into_any()];
    from_fn(move || {
        let node = stack.pop()?;
        iter_child_nodes(node).rev().for_each(|child| stack.push(child));
        Some(node)
    })
}

/// A node and all below it, depth first, each after its children.
pub fn postorder<'a, T: Node<'a>>(node: T) -> impl Iterator<Item = T::Any> {
    let mut stack = vec![(node.into_any(), false)];
    from_fn(move || {
        loop {
            let (node, children_done) = stack.pop()?;
            if children_done {
                return Some(node);
            }
            stack.push((node, true));
            iter_child_nodes(node).rev().for_each(|child| stack.push((child, false)));
        }
    })
}
