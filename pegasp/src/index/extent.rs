//! The spans of nodes that have none, and what stands around a node and belongs to it.

use super::TreeIndex;
use crate::ast::{self, AnyNode, Node, Reflect, Spanned, iter_child_nodes};
use crate::{Span, TokenType};

impl<'t> TreeIndex<'t> {
    /// A node's own span, also for the kinds to which Python gives none.
    ///
    /// | Node | Spans |
    /// |---|---|
    /// | `arguments` | All between the parentheses, or between `lambda` and `:`, without the blanks and comments at its ends. With no parameters it is empty |
    /// | `withitem` | The expression and its target, with their parentheses |
    /// | `comprehension` | From `async` or `for` to the end of its last `if` |
    /// | `match_case` | From `case` to the end of its body |
    /// | The root | The whole source |
    pub fn span<'n>(&self, node: impl Node<'n>) -> Option<Span> {
        self.own_span(self.known(node)?)
    }

    /// Its [span](TreeIndex::span) with its decorators, and with all the parentheses that only group
    /// it. Those of a call, a class or a class pattern are not their only argument's.
    pub fn extent<'n>(&self, node: impl Node<'n>) -> Option<Span> {
        let node = self.known(node)?;
        let Some(parent) = self.parent(node) else { return self.span(node) };
        let is_piece = matches!(
            parent,
            AnyNode::JoinedStr(_) | AnyNode::TemplateStr(_) | AnyNode::MatchValue(_)
        );
        if is_piece || node.as_expr().is_none() && node.as_pattern().is_none() {
            return self.decorated(node);
        }
        let mut span = node.span()?;
        let after = self.table().after(span.end);
        for (index, (opener, closer)) in self.table().before(span.start).zip(after).enumerate() {
            let next = after.get(index + 1).map(|word| word.kind);
            let is_parents = match parent {
                AnyNode::Call(_) | AnyNode::MatchClass(_) => {
                    closer.span.end == Spanned::span(&parent).end
                }
                AnyNode::ClassDef(_) => next == Some(TokenType::Colon),
                AnyNode::FunctionType(_) => next == Some(TokenType::Rarrow),
                _ => false,
            };
            if is_parents || (opener.kind, closer.kind) != (TokenType::Lpar, TokenType::Rpar) {
                break;
            }
            span = opener.span.to(closer.span);
        }
        Some(span)
    }

    /// For a node of this tree.
    pub(super) fn decorated(&self, node: AnyNode<'t>) -> Option<Span> {
        let span = self.own_span(node)?;
        let decorators = match node {
            AnyNode::FunctionDef(node) => node.decorator_list,
            AnyNode::AsyncFunctionDef(node) => node.decorator_list,
            AnyNode::ClassDef(node) => node.decorator_list,
            _ => &[],
        };
        decorators.first().map_or(Some(span), |&first| Some(self.word_before(first, 0)?.to(span)))
    }

    fn own_span(&self, node: AnyNode<'t>) -> Option<Span> {
        match node {
            AnyNode::Arguments(arguments) => self.parameters(arguments),
            AnyNode::Withitem(item) => {
                let last = item.optional_vars.unwrap_or(item.context_expr);
                Some(self.extent(item.context_expr)?.to(self.extent(last)?))
            }
            AnyNode::Comprehension(clause) => {
                let first = self.word_before(clause.target, usize::from(clause.is_async != 0))?;
                Some(first.to(self.extent(*clause.ifs.last().unwrap_or(&clause.iter))?))
            }
            AnyNode::MatchCase(case) => {
                Some(self.word_before(case.pattern, 0)?.to(case.body.last()?.span()))
            }
            _ if node.as_mod().is_some() => Some(Span::new(0, self.tree.source().len())),
            _ => Reflect::span(node),
        }
    }

    /// The token before the extent of a node, once so many have been `skipped`.
    pub(super) fn word_before<'n>(&self, node: impl Node<'n>, skipped: usize) -> Option<Span> {
        Some(self.table().before(self.extent(node)?.start).nth(skipped)?.span)
    }

    fn parameters(&self, arguments: &'t ast::Arguments<'t>) -> Option<Span> {
        let (table, owner) = (self.table(), self.parent(arguments)?);
        let start = owner.span()?.start;
        let type_parameters = match owner {
            AnyNode::FunctionDef(node) => node.type_params,
            AnyNode::AsyncFunctionDef(node) => node.type_params,
            _ => &[],
        };
        let next = |kind, from| table.after(from).iter().find(|word| word.kind == kind);
        let (opener, closing) = match owner {
            AnyNode::Lambda(_) => (table.after(start).first()?, TokenType::Colon),
            _ => {
                let from = type_parameters.last().map_or(start, |last| last.span().end);
                (next(TokenType::Lpar, from)?, TokenType::Rpar)
            }
        };
        let ends = iter_child_nodes(arguments).filter_map(|child| Some(self.extent(child)?.end));
        let Some(end) = ends.max() else {
            return Some(Span { start: opener.span.end, ..opener.span });
        };
        let last = table.before(next(closing, end)?.span.start).next()?;
        Some(table.after(opener.span.end).first()?.span.to(last.span))
    }
}
