//! Writes one row: a statement, or a decorator, header or clause of one.

use super::blocks::OldRow;
use super::nodes::{AnyField, body, is_compound};
use super::rows::{Keyword, Row};
use super::writer::{Context, Vacancy, Writer};
use crate::ast::{AnyNode, Node, Reflect, descend};
use crate::unparse::Binding;

/// The parser stops at 100 levels, so a deeper tree is refused before its text grows large.
const MAX_INDENTATION: usize = 100;

impl<'a> Writer<'a> {
    /// Copies from `at` up to a compound statement, writes it, and gives the offset after the old.
    pub(super) fn changed_compound(
        &mut self,
        new: AnyNode<'a>,
        old: AnyNode<'a>,
        at: usize,
    ) -> usize {
        let lines = self.layout.lines(Row::Node(old, None), None);
        self.copy_lines(at..lines.leading.end);
        self.compound(new, self.layout.keyword(old), Some(old), self.shifted(lines.indent));
        lines.tail.end
    }

    /// Writes a row from the start of its line, unless it `is_joined` to what is there. The line
    /// of one that has no block is left open.
    pub(super) fn row(
        &mut self,
        new: Row<'a>,
        old: Option<&OldRow<'a>>,
        indent: &'a str,
        is_joined: bool,
    ) {
        let mut context = Context { is_enclosed: false, ..self.context };
        if let Some(old) = old.filter(|_| !is_joined) {
            context.shift = (old.lines.indent, indent);
        }
        if let Row::Node(node, _) = new {
            context.statement = node.node_id();
            context.is_docstring =
                matches!(node, AnyNode::ExprStmt(it) if it.value.as_constant().is_some());
        }
        self.with(context, |w| {
            w.suspect();
            if let Row::Node(node, keyword) = new
                && is_compound(node)
            {
                return descend(|| w.compound_row(node, keyword, old, indent));
            }
            if !is_joined {
                w.indent(old, indent);
            }
            let start = w.out.text.len();
            w.plain_row(new, old, indent);
            if let Some(old) = old {
                w.out.succeed(&old.lines.text, start);
            }
        });
    }

    fn plain_row(&mut self, new: Row<'a>, old: Option<&OldRow<'a>>, indent: &'a str) {
        let (layout, old_row) = (self.layout, old.map(|old| old.row));
        match new {
            Row::Node(node, _) => {
                let twin =
                    old_row.and_then(Row::node).filter(|it| it.kind_index() == node.kind_index());
                self.node(node, twin);
            }
            Row::Decorator(node, owner) => {
                let vacancy = match old_row {
                    Some(Row::Decorator(node, parent)) => Some(Vacancy { node, parent }),
                    _ => None,
                };
                match vacancy.map(|it| layout.grouped_bounds(it.node, it.parent).0) {
                    Some(first) => self.copy_gap(layout.start(first - 1)..layout.start(first)),
                    None => self.out.push("@"),
                }
                let is_afresh = self.afresh.has(owner);
                self.with(Context { is_afresh, ..self.context }, |w| {
                    w.child(node, Binding::Conditional, owner, vacancy.filter(|_| !is_afresh));
                });
            }
            Row::Head(node, keyword) => {
                let twin = if let Some(Row::Head(old, _)) = old_row { Some(old) } else { None };
                let header = twin.map(|old| (old, (layout.bounds(old).0, layout.colon(body(old)))));
                let is_afresh = self.afresh.has(node);
                let reprinted = header.filter(|_| is_afresh).map(|it| it.1);
                self.departures
                    .reprinted
                    .extend(reprinted.map(|it| layout.start(it.0)..layout.end(it.1)));
                self.with(Context { is_afresh, ..self.context }, |w| {
                    w.inline(node, header.filter(|_| !is_afresh), keyword);
                });
                self.clause_block(body(node), twin.map(body), old, node, indent);
            }
            Row::Clause(word, block) => {
                let twin = if let Some(Row::Clause(_, old)) = old_row { Some(old) } else { None };
                match twin.map(|old| layout.colon(old)) {
                    Some(colon) => self.copy_lines(layout.start(colon - 1)..layout.end(colon)),
                    None => self.out.push(&format!("{word}:")),
                }
                self.clause_block(block, twin, old, self.tree.root().into_any(), indent);
            }
        }
    }

    fn clause_block(
        &mut self,
        new: AnyField<'a>,
        old: Option<AnyField<'a>>,
        row: Option<&OldRow<'a>>,
        owner: AnyNode<'a>,
        indent: &'a str,
    ) {
        if let Some((end, row)) = self.block(new, old, owner, indent).zip(row) {
            self.copy_lines(end..row.lines.tail.end);
            self.end_line();
        }
    }

    fn indent(&mut self, old: Option<&OldRow<'a>>, indent: &'a str) {
        match old.map(|old| &old.lines).filter(|it| it.starts_line && it.indent == indent) {
            Some(lines) => self.out.copy(lines.leading.end..lines.text.start),
            None => self.out.push(indent),
        }
    }

    fn compound_row(
        &mut self,
        new: AnyNode<'a>,
        keyword: Keyword,
        old: Option<&OldRow<'a>>,
        indent: &'a str,
    ) {
        let node = old.and_then(|old| old.row.node());
        let twin = node.filter(|&node| self.layout.keyword(node) == keyword);
        match twin.and_then(|twin| self.changes(new, twin)).zip(old) {
            Some((changes, old)) => {
                self.indent(Some(old), indent);
                self.apply(&changes, old.lines.text.start..old.lines.tail.end);
                self.end_line();
            }
            None => self.compound(new, keyword, node, indent),
        }
    }

    fn compound(
        &mut self,
        new: AnyNode<'a>,
        keyword: Keyword,
        old: Option<AnyNode<'a>>,
        indent: &'a str,
    ) {
        let layout = self.layout;
        if indent.len() > MAX_INDENTATION * layout.step.len().max(8) {
            return self.refuse(new, "it is inside too many blocks");
        }
        let old_rows = old.map(|old| {
            let rows = Row::of_compound(old, None, |inner| layout.keyword(inner).is_some());
            self.old_rows(rows, layout.line_start(layout.start(layout.first_token(old))))
        });
        let old_rows = old_rows.unwrap_or_default();
        let has_else = old_rows.iter().any(|old| matches!(old.row, Row::Clause("else", _)));
        let was_elif =
            |inner| self.origins.of(inner).is_some_and(|it| layout.keyword(it).is_some());
        let new_rows = Row::of_compound(new, keyword, |inner| !has_else || was_elif(inner));
        self.rows(&new_rows, &old_rows, indent, false);
    }
}
