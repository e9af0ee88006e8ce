//! Writes the parts of an expression, a simple statement or a header over those of the old one.
//!
//! The words are always the new node's. The old one gives only what is between them.

use rustc_hash::FxHashMap;

use super::align::{Fit, align};
use super::layout::{Bytes, is_continued};
use super::nodes::is_same;
use super::parts::{self, Form, List, Part};
use super::writer::{Vacancy, Writer};
use crate::ast::{AnyNode, Expr, Node};
use crate::unparse::outline;

/// The node that is being written, and the one that it is written over.
#[derive(Clone, Copy)]
pub(super) struct Owners<'a> {
    pub new: AnyNode<'a>,
    pub old: AnyNode<'a>,
}

impl<'a> Writer<'a> {
    /// `old` comes with its first and last token. A `keyword` takes the place of the first word.
    pub(super) fn inline(
        &mut self,
        new: AnyNode<'a>,
        old: Option<(AnyNode<'a>, (usize, usize))>,
        keyword: Option<&str>,
    ) {
        let mut outline = match outline(new) {
            Ok(outline) => outline,
            Err(error) => return self.error = self.error.take().or(Some(error)),
        };
        if let Some(keyword) = keyword {
            let length = outline.text.find([' ', ':']).unwrap_or_default();
            outline.text.replace_range(..length, keyword);
            outline.holes.iter_mut().for_each(|hole| hole.0 = hole.0 + keyword.len() - length);
        }
        let mut new_parts = parts::of_outline(&outline, new);
        let old_parts = old.map(|(old, bounds)| parts::of_source(self.layout, old, bounds));
        let old_parts = old_parts.unwrap_or_default();
        follow_spelling(new, &mut new_parts, &old_parts);
        self.parts(&new_parts, &old_parts, Owners { new, old: old.map_or(new, |it| it.0) });
    }

    pub(super) fn parts(&mut self, new: &[Part<'_, 'a>], old: &[Part<'a, 'a>], owners: Owners<'a>) {
        let places = match old {
            [] => vec![None; new.len()],
            _ => {
                let children =
                    old.iter().enumerate().filter_map(|(at, it)| Some((it.child()?.node_id(), at)));
                let indexes: FxHashMap<_, _> = children.collect();
                let origin = |part: &Part<'_, 'a>| {
                    indexes.get(&self.origin(part.child()?)?.node_id()).copied()
                };
                let origins: Vec<_> = new.iter().map(origin).collect();
                align(&origins, old.len(), |a, b| self.fit(&new[a], &old[b], owners.new))
            }
        };
        // `a=1` has blanks once `a` has an annotation.
        let is_annotated =
            |part: Option<&Part<'_, 'a>>| Some(part?.child()?.as_arg()?.annotation.is_some());
        let is_restyled = is_annotated(new.first()) != is_annotated(old.first());
        let mut unused = 0;
        for (at, (part, &place)) in new.iter().zip(&places).enumerate() {
            match place {
                _ if at == 0 => {}
                Some(place) if place > 0 => {
                    let gap = old[place - 1].bytes.end..old[place].bytes.start;
                    let sides = [(&new[at - 1], &old[place - 1]), (part, &old[place])];
                    let is_adjacent = places[at - 1] == Some(place - 1);
                    let is_intact =
                        is_adjacent && !sides.iter().any(|it| self.has_moved_in(it.0, it.1));
                    let is_alike =
                        is_adjacent && !sides.iter().any(|it| needs_other_blanks(it.0, it.1));
                    if self.layout.is_broken(&gap) {
                        self.line_break(gap, is_intact);
                    } else if is_alike && !is_restyled || part.is_spaced && !gap.is_empty() {
                        self.copy_gap(gap);
                    } else {
                        self.space(part);
                    }
                }
                _ => self.space(part),
            }
            if let Some(place) = place {
                self.drop_children(&old[unused..place]);
                unused = place + 1;
            }
            self.part(part, place.map(|place| &old[place]), owners);
        }
        self.drop_children(&old[unused..]);
    }

    fn part(&mut self, new: &Part<'_, 'a>, old: Option<&Part<'a, 'a>>, owners: Owners<'a>) {
        self.out.end_token();
        let start = self.out.text.len();
        match (&new.form, old) {
            (Form::Word(word), Some(old)) if old.word() == Some(word) => {
                return self.out.copy(old.bytes.clone());
            }
            (Form::Word(word), _) => self.out.push(word),
            (&Form::Child(child, asked), _) => {
                let vacancy =
                    old.and_then(Part::child).map(|node| Vacancy { node, parent: owners.old });
                self.child(child, asked, owners.new, vacancy);
            }
            (Form::List(list), _) => self.list(list, old.and_then(Part::list), owners),
        }
        if let Some(old) = old {
            self.out.succeed(&old.bytes, start);
        }
    }

    fn drop_children(&mut self, old: &[Part<'a, 'a>]) {
        let children = old.iter().filter(|part| part.child().is_some());
        self.departures.replaced.extend(children.map(|part| part.bytes.clone()));
    }

    fn space(&mut self, part: &Part<'_, 'a>) {
        self.out.push(if part.is_spaced { " " } else { "" });
    }

    pub(super) fn fit(&self, new: &Part<'_, 'a>, old: &Part<'a, 'a>, owner: AnyNode<'a>) -> Fit {
        match (&new.form, &old.form) {
            (Form::Word(a), Form::Word(b)) if a == b => Fit::Equal,
            (Form::Word(_), Form::Word(_)) => Fit::Possible,
            (&Form::Child(a, _), &Form::Child(b, _)) => match self.origin(a) {
                None if !self.origins.is_claimed(b) && a == b => Fit::Equal,
                _ => Fit::Alike,
            },
            (Form::List(a), Form::List(b)) => match (a.is_open, b.is_open) {
                (true, true) => Fit::Equal,
                (false, false) if a.brackets == b.brackets => Fit::Equal,
                (false, true) if b.brackets.is_some() => Fit::Possible,
                (_, false) if is_display(owner) => Fit::Possible,
                _ => Fit::None,
            },
            _ => Fit::None,
        }
    }

    /// Whether a part has come from elsewhere to the place of an old one.
    fn has_moved_in(&self, new: &Part<'_, 'a>, old: &Part<'a, 'a>) -> bool {
        let origin = new.child().and_then(|child| self.origin(child));
        origin.zip(old.child()).is_some_and(|(origin, old)| !is_same(origin, old))
    }

    /// Breaks the line as a gap of the source does. Unless its neighbours are `intact`, its comments
    /// are left out, to be put where those have gone.
    pub(super) fn line_break(&mut self, gap: Bytes, is_intact: bool) {
        if is_intact {
            return self.copy_gap(gap);
        }
        if is_continued(&self.layout.source[gap.clone()]) {
            self.out.push(" \\");
        }
        self.out.push(self.layout.newline);
        self.out.push(self.shifted(self.layout.indentation(gap.end)));
    }
}

fn is_display(node: AnyNode<'_>) -> bool {
    matches!(node, AnyNode::List(_) | AnyNode::Tuple(_) | AnyNode::Set(_))
}

/// Whether a word has become a sign, or a sign a word.
fn needs_other_blanks(new: &Part<'_, '_>, old: &Part<'_, '_>) -> bool {
    let is_sign = |word: &str| word.starts_with(|c: char| c.is_ascii_punctuation() && c != '_');
    new.word().map(is_sign) != old.word().map(is_sign)
}

/// Adds or removes the brackets that mean nothing, so that they are as the old node has them.
fn follow_spelling<'a>(node: AnyNode<'a>, new: &mut Vec<Part<'_, 'a>>, old: &[Part<'a, 'a>]) {
    let is_round = |list: &&List| matches!(list.brackets, Some(("(", _)));
    let old_list = old.iter().filter_map(Part::list).find(is_round);
    match node {
        AnyNode::Call(call) if old_list.is_none() && call.keywords.is_empty() => {
            if let [Expr::GeneratorExp(_)] = call.args
                && let Some(Part { form: Form::List(mut list), .. }) = new.pop()
            {
                new.append(&mut list.items[0]);
            }
        }
        AnyNode::ClassDef(class)
            if class.bases.is_empty()
                && class.keywords.is_empty()
                && old_list.is_some_and(|list| list.items.is_empty()) =>
        {
            let (brackets, items) = (Some(("(", ")")), Vec::new());
            let list =
                List { brackets, is_open: false, items, has_last_comma: false, inside: 0..0 };
            new.insert(
                new.len() - 1,
                Part { form: Form::List(list), bytes: 0..0, is_spaced: false },
            );
        }
        _ => {}
    }
}
