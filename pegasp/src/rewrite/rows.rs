//! What stands on lines of its own, and which lines and comments of the source are whose.

use super::layout::{Bytes, Layout, indentation};
use super::nodes::{AnyField, body, is_compound, named, nodes_of};
use crate::ast::{AnyNode, Node, Stmt};

/// The first word of a statement, where its parent decides it.
pub(super) type Keyword = Option<&'static str>;

/// A block is a sequence of rows, and so is a compound statement.
#[derive(Clone, Copy)]
pub(super) enum Row<'a> {
    /// A statement, an `elif`, an `except` or a `case`.
    Node(AnyNode<'a>, Keyword),
    Decorator(AnyNode<'a>, AnyNode<'a>),
    /// The header of a compound statement, with its first block.
    Head(AnyNode<'a>, Keyword),
    /// `else` or `finally`, with its block.
    Clause(&'static str, AnyField<'a>),
}

impl<'a> Row<'a> {
    /// The node that it moves with.
    pub fn node(self) -> Option<AnyNode<'a>> {
        match self {
            Row::Node(node, _) | Row::Decorator(node, _) => Some(node),
            _ => None,
        }
    }

    pub fn is_simple(self) -> bool {
        matches!(self, Row::Node(node, _) if !is_compound(node))
    }

    pub fn is_definition(self) -> bool {
        matches!(self, Row::Node(node, _) if named(node, "decorator_list").is_some())
    }

    pub fn of_block(block: AnyField<'a>) -> Vec<Row<'a>> {
        nodes_of(block).map(|node| Row::Node(node, None)).collect()
    }

    /// The rows of a compound statement. A lone `if` in an `else` is an `elif` if that `is_elif`.
    pub fn of_compound(
        node: AnyNode<'a>,
        keyword: Keyword,
        is_elif: impl Fn(AnyNode<'a>) -> bool,
    ) -> Vec<Row<'a>> {
        let all = |name| named(node, name).into_iter().flat_map(nodes_of);
        let mut rows: Vec<_> = all("decorator_list").map(|it| Row::Decorator(it, node)).collect();
        rows.push(Row::Head(node, keyword));
        let except = matches!(node, AnyNode::TryStar(_)).then_some("except*");
        rows.extend(all("handlers").map(|handler| Row::Node(handler, except)));
        if let AnyNode::If(node) = node
            && let [inner @ Stmt::If(_)] = node.orelse
            && is_elif(inner.into_any())
        {
            rows.push(Row::Node(inner.into_any(), Some("elif")));
            return rows;
        }
        for (name, word) in [("orelse", "else"), ("finalbody", "finally")] {
            let block = named(node, name).filter(|&block| nodes_of(block).next().is_some());
            rows.extend(block.map(|block| Row::Clause(word, block)));
        }
        rows
    }
}

/// Where a row is in the source, from the end of the one before it.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    pub blank: Bytes,
    /// The comments that an empty line parts from it. They stay if it moves.
    pub detached: Bytes,
    /// The comments right above it.
    pub leading: Bytes,
    /// From its first token to its last.
    pub text: Bytes,
    /// The rest of its last line, unless another statement is there.
    pub trailing: Bytes,
    /// The comments after it that are indented further.
    pub tail: Bytes,
    pub indent: &'a str,
    pub starts_line: bool,
    /// The first token of its logical line.
    pub head: usize,
}

impl<'a> Layout<'a> {
    pub fn keyword(&self, old: AnyNode<'a>) -> Keyword {
        let first = self.bounds(old).0;
        match (old, self.word(first), self.word(first + 1)) {
            (AnyNode::If(_), "elif", _) => Some("elif"),
            (AnyNode::ExceptHandler(_), _, "*") => Some("except*"),
            _ => None,
        }
    }

    /// The token before a block.
    pub fn colon(&self, block: AnyField<'a>) -> usize {
        nodes_of(block).next().map_or(0, |first| self.first_token(first).saturating_sub(1))
    }

    fn row_bounds(&self, row: Row<'a>) -> (usize, usize) {
        let last_of = |block| nodes_of(block).next_back().map_or(0, |last| self.bounds(last).1);
        match row {
            Row::Node(node, _) => (self.first_token(node), self.bounds(node).1),
            Row::Decorator(node, owner) => {
                let (first, last) = self.grouped_bounds(node, owner);
                (first - 1, last)
            }
            Row::Head(node, _) => (self.bounds(node).0, last_of(body(node))),
            Row::Clause(_, block) => (self.colon(block) - 1, last_of(block)),
        }
    }

    /// The start of the line after the logical one that a token ends.
    pub fn after_line(&self, token: usize) -> usize {
        let mut at = self.end(token);
        loop {
            let next = self.next_line(at);
            if next == self.source.len() || !self.source[at..next].trim_start().starts_with('\\') {
                return next;
            }
            at = next;
        }
    }

    /// Where the logical line of its first token starts, and how it is indented. Lines that have
    /// only a backslash count as its start, and the first that is indented decides.
    fn margin(&self, head: usize) -> (usize, &'a str) {
        let mut line = self.line_start(self.start(head));
        let mut indent = indentation(&self.source[line..]);
        let after_token = self.gap_before(head).start;
        while let Some(above) = line.checked_sub(1).map(|end| self.line_start(end))
            && above >= after_token
            && self.source[above..line].trim_ascii() == "\\"
        {
            line = above;
            indent = Some(indentation(&self.source[line..]))
                .filter(|it| !it.is_empty())
                .unwrap_or(indent);
        }
        (line, indent)
    }

    /// The lines of a row. `from` is where the one before it ends, if that is known.
    pub fn lines(&self, row: Row<'a>, from: Option<usize>) -> Lines<'a> {
        let (first, last) = self.row_bounds(row);
        let (head, text) = (self.head(first), self.start(first)..self.end(last));
        let (starts_line, (line, indent)) = (head == first, self.margin(head));
        let line = if starts_line { line } else { text.start };
        let from = match from {
            _ if !starts_line => line,
            Some(from) => from.min(line),
            None if first == 0 => 0,
            None if self.word(first - 1) == ":" => self.after_line(first - 1),
            None => self.tail_end(self.after_line(first - 1), indent),
        };
        let comments =
            self.lines_in(from..line).find(|it| !self.is_blank(it)).map_or(line, |it| it.start);
        let header_end = if first == 0 { self.header_end(row) } else { 0 };
        let is_header = |it: &Bytes| it.end <= header_end;
        let last_parting =
            self.lines_in(comments..line).filter(|it| self.is_blank(it) || is_header(it)).last();
        let leading = last_parting.map_or(comments, |it| it.end);

        let last = last + usize::from(self.word(last + 1) == ";");
        let ends_line = self.head(last + 1) == last + 1;
        let end = if ends_line { self.after_line(last) } else { text.end };
        let tail = end..if ends_line && starts_line { self.tail_end(end, indent) } else { end };
        let (blank, detached, leading) = (from..comments, comments..leading, leading..line);
        Lines {
            blank,
            detached,
            leading,
            trailing: text.end..end,
            text,
            tail,
            indent,
            starts_line,
            head,
        }
    }

    /// The end of the comments at the top that are about the file, and not its first statement:
    /// `#!`, the encoding, and all of a first paragraph that stands above imports or a docstring.
    fn header_end(&self, first: Row<'a>) -> usize {
        let is_preamble = match first.node() {
            Some(AnyNode::Import(_) | AnyNode::ImportFrom(_)) => true,
            Some(AnyNode::ExprStmt(statement)) => statement.value.as_constant().is_some(),
            _ => false,
        };
        let is_special = |line: &Bytes| {
            ["#!", "coding:", "coding="].iter().any(|it| self.source[line.clone()].contains(it))
        };
        let top = || self.lines_in(0..self.line_start(self.start(0)));
        let paragraph = top().take_while(|line| is_preamble && !self.is_blank(line));
        paragraph.chain(top().take(2).filter(is_special)).map(|line| line.end).max().unwrap_or(0)
    }

    fn is_blank(&self, line: &Bytes) -> bool {
        self.source[line.clone()].trim_ascii().is_empty()
    }

    pub fn lines_in(&self, bytes: Bytes) -> impl Iterator<Item = Bytes> {
        let line = move |start: usize| {
            (start < bytes.end).then(|| start..self.next_line(start).min(bytes.end))
        };
        std::iter::successors(line(bytes.start), move |previous| line(previous.end))
    }

    /// The end of the comments from `start` on that are indented further than `indent`.
    fn tail_end(&self, start: usize, indent: &str) -> usize {
        let is_deeper = |line: &Bytes| {
            let text = &self.source[line.clone()];
            indentation(text).len() > indent.len() && text.trim_ascii_start().starts_with('#')
        };
        let lines = self.lines_in(start..self.source.len()).filter(|line| !self.is_blank(line));
        lines.take_while(is_deeper).last().map_or(start, |line| line.end)
    }
}
