//! Makes the `# type:` comments of the new text those of the changed tree.

use super::layout::{Bytes, Layout};
use super::nodes::{body, is_compound, named};
use crate::ast::{AnyNode, Arg, Expr, Field, Mod, Node, Stmt, Visitor};
use crate::{LineIndex, Tree};

/// The amendments, in order, that give nodes of `tree` other type comments.
pub(super) fn amendments<'a>(
    tree: &'a Tree,
    changes: &[(AnyNode<'a>, Option<&'a str>)],
) -> Vec<(Bytes, String)> {
    let layout = Layout::new(tree.source(), tree.lines());
    let comments: Vec<Bytes> = layout.comments().map(|it| it.0).collect();
    let amend = |&(node, wanted): &(AnyNode<'a>, Option<&'a str>)| {
        let last = if is_compound(node) { layout.colon(body(node)) } else { layout.bounds(node).1 };
        let (end, next_line) = (layout.end(last), layout.after_line(last));
        let later = &comments[comments.partition_point(|comment| comment.start < end)..];
        let text = wanted.map(|wanted| format!("# type: {wanted}"));
        if let Some(Field::Str(old)) = named(node, "type_comment") {
            let is_it = |comment: &&Bytes| layout.source[(*comment).clone()].ends_with(old);
            let comment = later.iter().find(is_it)?.clone();
            return Some(
                text.map_or_else(|| removal(&layout, &comment), |text| (comment.clone(), text)),
            );
        }
        // It must have the line's end to itself, so a comment that is there goes below.
        let (at, text) = match later.first().filter(|comment| comment.start < next_line) {
            Some(other) => {
                (other.start, [&text?, layout.newline, layout.indentation(end)].concat())
            }
            None => (
                layout.source[..next_line].trim_end_matches(['\n', '\r']).len(),
                format!("  {}", text?),
            ),
        };
        Some((at..at, text))
    };
    let mut amendments: Vec<_> = changes.iter().filter_map(amend).collect();
    amendments.sort_by_key(|it| it.0.start);
    amendments
}

/// The amendments that take all type comments out of a text, but for `# type: ignore`.
pub(super) fn removals(text: &str) -> Vec<(Bytes, String)> {
    let lines = LineIndex::new(text);
    let layout = Layout::new(text, &lines);
    let is_typed = |comment: &Bytes| {
        let words = text[comment.start + 1..comment.end].trim_start().strip_prefix("type:");
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || !c.is_ascii();
        let tag = words.map(|words| words.trim_start().strip_prefix("ignore"));
        tag.is_some_and(|tag| tag.is_none_or(|tag| tag.starts_with(is_in_word)))
    };
    layout.comments().map(|it| it.0).filter(is_typed).map(|it| removal(&layout, &it)).collect()
}

fn removal(layout: &Layout<'_>, comment: &Bytes) -> (Bytes, String) {
    let before = layout.source[..comment.start].trim_end_matches([' ', '\t']);
    let is_alone = before.is_empty() || before.ends_with(['\n', '\r']);
    (
        before.len()..if is_alone { layout.next_line(comment.end) } else { comment.end },
        String::new(),
    )
}

/// Whether a tree has a type comment, and so needs a source that was parsed with them.
pub fn has_type_comments(root: Mod<'_>) -> bool {
    let mut finder = Finder(false);
    finder.visit(root);
    finder.0
}

struct Finder(bool);

impl<'a> Visitor<'a> for Finder {
    fn visit_stmt(&mut self, node: Stmt<'a>) {
        self.0 |= matches!(named(node.into_any(), "type_comment"), Some(Field::Str(_)));
        node.walk(self);
    }

    fn visit_arg(&mut self, node: &'a Arg<'a>) {
        self.0 |= node.type_comment.is_some();
    }

    fn visit_expr(&mut self, _: Expr<'a>) {}
}
