//! The source, cut where the innermost node changes.

use crate::Span;
use crate::ast::AnyNode;

/// Where each stretch starts, and its node. Of several that start together, the last counts.
pub struct Stretches<'t>(Vec<(u32, Option<AnyNode<'t>>)>);

impl<'t> Stretches<'t> {
    /// Each of `nodes` comes before its children.
    pub fn new(mut nodes: Vec<(Span, AnyNode<'t>)>) -> Stretches<'t> {
        nodes.sort_by_key(|(span, _)| span.start);
        let (mut stretches, mut open) =
            (Stretches(Vec::with_capacity(2 * nodes.len())), Vec::new());
        for (span, node) in nodes {
            stretches.close(&mut open, span.start);
            stretches.0.push((span.start, Some(node)));
            open.push((span.end, node));
        }
        stretches.close(&mut open, u32::MAX);
        stretches
    }

    /// Passes the ends of the `open` nodes up to `offset`.
    fn close(&mut self, open: &mut Vec<(u32, AnyNode<'t>)>, offset: u32) {
        // In `f"a{b=}"` the text overlaps the field, so a node can end before one above it does.
        let mut reached = 0;
        while let Some((end, _)) = open.pop_if(|(end, _)| *end <= offset) {
            reached = end.max(reached);
            self.0.push((reached, open.last().map(|&(_, node)| node)));
        }
    }

    pub fn at(&self, offset: u32) -> Option<AnyNode<'t>> {
        self.0[..self.0.partition_point(|&(start, _)| start <= offset)].last()?.1
    }
}
