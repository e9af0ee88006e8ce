//! The parent of each node.

use rustc_hash::FxHashMap;

use crate::ast::{AnyNode, Reflect, iter_child_nodes};

pub struct Family<'t> {
    /// Each node before its children, with the place of its parent. The root is the first.
    nodes: Vec<(AnyNode<'t>, usize)>,
    /// By address, which no two nodes of a parsed tree share.
    places: FxHashMap<usize, usize>,
}

impl<'t> Family<'t> {
    pub fn of(root: AnyNode<'t>) -> Family<'t> {
        let (mut nodes, mut stack) = (Vec::new(), vec![(root, 0)]);
        while let Some((node, parent)) = stack.pop() {
            let children = iter_child_nodes(node).rev().filter(|child| !child.kind().plain);
            children.for_each(|child| stack.push((child, nodes.len())));
            nodes.push((node, parent));
        }
        let places =
            nodes.iter().enumerate().map(|(place, (node, _))| (node.address(), place)).collect();
        Family { nodes, places }
    }

    pub fn nodes(&self) -> impl Iterator<Item = AnyNode<'t>> {
        self.nodes.iter().map(|&(node, _)| node)
    }

    /// The node at an address, and its parent.
    pub fn find(&self, address: usize) -> Option<(AnyNode<'t>, Option<AnyNode<'t>>)> {
        let &place = self.places.get(&address)?;
        let (node, parent) = self.nodes[place];
        Some((node, (place > 0).then(|| self.nodes[parent].0)))
    }
}
