//! A node's own text as words, children and lists: from its outline, or from the source.

use std::ops::Range;

use super::layout::{Bytes, Layout};
use super::nodes::for_each_child;
use crate::ast::{AnyNode, Reflect};
use crate::unparse::{Binding, Outline};

pub(super) struct Part<'t, 'a> {
    pub form: Form<'t, 'a>,
    /// Where an old part is in the source.
    pub bytes: Bytes,
    /// Whether a new part is printed after a blank.
    pub is_spaced: bool,
}

pub(super) enum Form<'t, 'a> {
    Word(&'t str),
    Child(AnyNode<'a>, Binding),
    List(List<'t, 'a>),
}

/// Items with commas between them. What else stands in brackets is a list of one.
pub(super) struct List<'t, 'a> {
    pub brackets: Option<(&'t str, &'t str)>,
    /// Whether the node means the same with other brackets or none, as a tuple does.
    pub is_open: bool,
    pub items: Vec<Vec<Part<'t, 'a>>>,
    pub has_last_comma: bool,
    /// Where the inside of an old list is in the source.
    pub inside: Bytes,
}

impl<'t, 'a> Part<'t, 'a> {
    pub fn word(&self) -> Option<&'t str> {
        if let Form::Word(word) = self.form { Some(word) } else { None }
    }

    pub fn child(&self) -> Option<AnyNode<'a>> {
        if let Form::Child(child, _) = self.form { Some(child) } else { None }
    }

    pub fn list(&self) -> Option<&List<'t, 'a>> {
        if let Form::List(list) = &self.form { Some(list) } else { None }
    }
}

pub(super) fn of_outline<'t, 'a>(outline: &'t Outline<'a>, node: AnyNode<'a>) -> Vec<Part<'t, 'a>> {
    let mut parts = Vec::new();
    let mut at = 0;
    let holes =
        outline.holes.iter().map(|&(end, child, asked)| (end, Some(Form::Child(child, asked))));
    for (end, child) in holes.chain([(outline.text.len(), None)]) {
        let mut rest = &outline.text[at..end];
        at = end;
        loop {
            let is_spaced = rest.starts_with(' ');
            rest = &rest[usize::from(is_spaced)..];
            if rest.is_empty() {
                parts.extend(child.map(|form| Part { form, bytes: 0..0, is_spaced }));
                break;
            }
            let (word, after) = rest.split_at(word_length(rest));
            parts.push(Part { form: Form::Word(word), bytes: 0..0, is_spaced });
            rest = after;
        }
    }
    nest(parts, node)
}

fn word_length(text: &str) -> usize {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii();
    let is_sign = |c: char| "+-*/%@&|^~<>=!".contains(c);
    let run = |of: &dyn Fn(char) -> bool| text.find(|c| !of(c)).unwrap_or(text.len());
    if text.starts_with(":=") { 2 } else { run(&is_name).max(run(&is_sign)).max(1) }
}

/// The parts of an old node from its `first` token to its `last`.
pub(super) fn of_source<'a>(
    layout: &Layout<'a>,
    node: AnyNode<'a>,
    (first, last): (usize, usize),
) -> Vec<Part<'a, 'a>> {
    let within = layout.start(first)..layout.end(last);
    let mut children = Vec::new();
    for_each_child(node, &mut |child| {
        if child.span().is_some_and(|span| within.contains(&(span.start as usize))) {
            children.push((layout.grouped_bounds(child, node), child));
        }
    });
    children.sort_by_key(|it| it.0);
    let mut children = children.into_iter().peekable();
    let (mut parts, mut at) = (Vec::new(), first);
    while at <= last {
        let (form, end) = match children.next_if(|((start, _), _)| *start <= at) {
            Some(((_, end), child)) => (Form::Child(child, Binding::Walrus), end),
            None => (Form::Word(layout.word(at)), at),
        };
        parts.push(Part { form, bytes: layout.start(at)..layout.end(end), is_spaced: false });
        at = end + 1;
    }
    nest(parts, node)
}

/// Gathers the lists.
fn nest<'t, 'a>(mut parts: Vec<Part<'t, 'a>>, node: AnyNode<'a>) -> Vec<Part<'t, 'a>> {
    if let Some(range) = open_list(&parts, node).filter(|range| !range.is_empty()) {
        let items = parts.drain(range.clone()).collect();
        parts.insert(range.start, list(items, true));
        return parts;
    }
    let mut open = None;
    let mut nested = Vec::with_capacity(parts.len());
    for part in parts {
        let word = part.word();
        nested.push(part);
        match word {
            Some("(" | "[" | "{") => open = Some(nested.len() - 1),
            Some(")" | "]" | "}") if let Some(start) = open.take() => {
                let items = nested.split_off(start);
                nested.push(list(items, false));
            }
            _ => {}
        }
    }
    nested
}

/// The parts of a list that needs no brackets.
fn open_list(parts: &[Part<'_, '_>], node: AnyNode<'_>) -> Option<Range<usize>> {
    let after = |word| Some(parts.iter().position(|part| part.word() == Some(word))? + 1);
    let colon = || parts.iter().rposition(|part| part.word() == Some(":"));
    Some(match node {
        AnyNode::Tuple(_) | AnyNode::MatchSequence(_) => 0..parts.len(),
        AnyNode::Delete(_) | AnyNode::Global(_) | AnyNode::Nonlocal(_) => 1..parts.len(),
        AnyNode::Import(_) | AnyNode::ImportFrom(_) => after("import")?..parts.len(),
        AnyNode::With(_) | AnyNode::AsyncWith(_) => after("with")?..colon()?,
        AnyNode::Lambda(_) => 1..colon()?,
        _ => return None,
    })
}

fn list<'t, 'a>(mut parts: Vec<Part<'t, 'a>>, is_open: bool) -> Part<'t, 'a> {
    let (first, last) = (&parts[0], &parts[parts.len() - 1]);
    let (bytes, is_spaced) = (first.bytes.start..last.bytes.end, first.is_spaced);
    let brackets =
        first.word().zip(last.word()).filter(|it| matches!(it, ("(" | "[" | "{", ")" | "]" | "}")));
    let inside = if brackets.is_some() { first.bytes.end..last.bytes.start } else { bytes.clone() };
    let skipped = usize::from(brackets.is_some());
    parts.truncate(parts.len() - skipped);
    let mut items = Vec::new();
    let mut item = Vec::new();
    for part in parts.into_iter().skip(skipped) {
        match part.word() {
            Some(",") if !item.is_empty() => items.push(std::mem::take(&mut item)),
            _ => item.push(part),
        }
    }
    let has_last_comma = item.is_empty() && !items.is_empty();
    items.extend((!item.is_empty()).then_some(item));
    Part {
        form: Form::List(List { brackets, is_open, items, has_last_comma, inside }),
        bytes,
        is_spaced,
    }
}
