//! A tree for the eye: an outline for a terminal, or a graph for Graphviz.
//!
//! Both show a node with its plain values, and a labelled branch to each child. Of the
//! [`DumpOptions`] they follow `include_attributes` and `show_empty`, and the outline `color`.

use std::fmt::Write as _;
use std::io;

use super::printer::{Printer, is_empty};
use super::{DumpOptions, Field, Node, Point, Position, Reflect, Style, iter_fields};
use crate::LineIndex;

/// Below this level an outline numbers its levels, since indenting them would take quadratic space.
const MAX_INDENTED: usize = 40;
/// The most characters of a line in a box of a graph.
const MAX_LABEL: usize = 48;

/// Writes a tree with a line for each node.
pub fn write_outline<'a, 'l>(
    mut writer: impl io::Write,
    node: impl Node<'a>,
    options: &DumpOptions,
    lines: impl Into<Option<&'l LineIndex>>,
) -> io::Result<()> {
    let lines = lines.into();
    let mut out = Printer::new(String::new(), Some(&mut writer), options.color);
    // For each level below the root, whether its node is the last child.
    let mut last_children: Vec<bool> = Vec::new();
    for branch in branches(node.into_any()) {
        if let Some(above) = branch.level.checked_sub(1) {
            last_children.truncate(above);
            for &last in last_children.iter().take(MAX_INDENTED - 1) {
                out.put(if last { "   " } else { "│  " });
            }
            out.put(if branch.is_last { "└─ " } else { "├─ " });
            last_children.push(branch.is_last);
            if branch.level > MAX_INDENTED {
                _ = write!(out, "(level {}) ", branch.level);
            }
            out.styled(Style::Field, |text| branch.write_label(text));
            out.put(": ");
        }
        summarize(&mut out, branch.node, " ", options, lines);
        out.put("\n");
        out.pass_on_if_full()?;
    }
    out.pass_on()
}

/// Writes a tree in Graphviz's DOT language. Long values are cut short.
pub fn write_dot<'a, 'l>(
    mut writer: impl io::Write,
    node: impl Node<'a>,
    options: &DumpOptions,
    lines: impl Into<Option<&'l LineIndex>>,
) -> io::Result<()> {
    let lines = lines.into();
    let mut out = Printer::new(String::new(), Some(&mut writer), false);
    out.put("digraph tree {\n  ordering=out;\n");
    out.put(
        "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#eef4fb\", \
        fontname=\"Helvetica\", fontsize=11];\n",
    );
    out.put("  edge [fontname=\"Helvetica\", fontsize=9, color=\"#666666\", arrowsize=0.6];\n");
    let mut ancestors: Vec<usize> = Vec::new();
    for (id, branch) in branches(node.into_any()).enumerate() {
        let mut summary = Printer::new(String::with_capacity(2 * MAX_LABEL), None, false);
        summarize(&mut summary, branch.node, "\n", options, lines);
        _ = write!(out, "  n{id} [label=\"");
        out.styled(None, |text| write_dot_label(text, &summary.into_text()));
        out.put("\"];\n");
        ancestors.truncate(branch.level);
        if let Some(parent) = ancestors.last() {
            _ = write!(out, "  n{parent} -> n{id} [label=\" ");
            out.styled(None, |text| branch.write_label(text));
            out.put(" \"];\n");
        }
        ancestors.push(id);
        out.pass_on_if_full()?;
    }
    out.put("}\n");
    out.pass_on()
}

fn write_dot_label(out: &mut String, label: &str) {
    for (at, line) in label.lines().enumerate() {
        *out += if at == 0 { "" } else { "\\n" };
        let mut chars = line.chars();
        for c in chars.by_ref().take(MAX_LABEL) {
            match c {
                '"' | '\\' => out.extend(['\\', c]),
                // Graphviz reads entities in every label.
                '&' => *out += "&amp;",
                _ => out.push(c),
            }
        }
        out.extend(chars.next().map(|_| '…'));
    }
}

/// Writes the name of a node, the fields that have no branches, and its position.
fn summarize<'a>(
    out: &mut Printer,
    node: impl Reflect<'a>,
    separator: &str,
    options: &DumpOptions,
    lines: Option<&LineIndex>,
) {
    out.word(Style::Node, node.kind().name);
    for (name, value) in iter_fields(node) {
        let hidden = matches!(value, Field::None) || !options.show_empty && is_empty(value);
        if !hidden && value.values().all(|item| branch_to(item).is_none()) {
            out.put(separator);
            out.word(Style::Field, name);
            out.put("=");
            out.value(value);
        }
    }
    let span = node.span().filter(|_| options.include_attributes);
    if let Some(Position { start: Some(start), end }) = span.map(|span| span.position(lines)) {
        out.put(separator);
        out.styled(Style::Position, |text| {
            _ = write!(text, "{}:{}", start.line, start.column);
            if let Some(Point { line, column }) = end {
                _ = write!(text, "-{line}:{column}");
            }
        });
    }
}

struct Branch<N> {
    node: N,
    level: usize,
    field: &'static str,
    /// Its place, if the field is a list.
    index: Option<usize>,
    is_last: bool,
}

impl<N> Branch<N> {
    fn write_label(&self, text: &mut String) {
        *text += self.field;
        if let Some(index) = self.index {
            _ = write!(text, "[{index}]");
        }
    }
}

fn branch_to<'a, N: Reflect<'a>>(value: Field<'a, N>) -> Option<N> {
    value.as_node().filter(|node| !node.kind().plain)
}

/// The root and every node that has a branch, each before its children.
fn branches<'a, N: Reflect<'a>>(root: N) -> impl Iterator<Item = Branch<N>> {
    let mut stack = vec![Branch { node: root, level: 0, field: "", index: None, is_last: true }];
    std::iter::from_fn(move || {
        let parent = stack.pop()?;
        let (level, height) = (parent.level + 1, stack.len());
        for (field, value) in iter_fields(parent.node).rev() {
            for (at, item) in value.values().enumerate().rev() {
                let Some(node) = branch_to(item) else { continue };
                let index = matches!(value, Field::List(_)).then_some(at);
                stack.push(Branch { node, level, field, index, is_last: stack.len() == height });
            }
        }
        Some(parent)
    })
}
