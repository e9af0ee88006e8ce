//! Writes items with commas between them, on the lines of the old list.
//!
//! Only the gaps between old neighbours are copied. The comments of the others are put back later,
//! beside the items that they were beside.

use rustc_hash::FxHashMap;

use super::align::{Fit, align};
use super::inline::Owners;
use super::layout::{Bytes, is_continued};
use super::parts::{List, Part};
use super::writer::{Context, Writer};
use crate::ast::{AnyNode, Node};

/// A new item, and the index of the old one that it came from.
type Item<'l, 't, 'a> = (&'l [Part<'t, 'a>], Option<usize>);

impl List<'_, '_> {
    fn item(&self, at: usize) -> Bytes {
        let parts = &self.items[at];
        parts[0].bytes.start..parts[parts.len() - 1].bytes.end
    }

    /// What is before an item, with its comma, or after the last.
    fn gap(&self, at: usize) -> Bytes {
        let start = at.checked_sub(1).map_or(self.inside.start, |before| self.item(before).end);
        start..if at == self.items.len() { self.inside.end } else { self.item(at).start }
    }
}

impl<'a> Writer<'a> {
    pub(super) fn list(
        &mut self,
        new: &List<'_, 'a>,
        old: Option<&List<'a, 'a>>,
        owners: Owners<'a>,
    ) {
        let brackets = match old {
            Some(old) if new.is_open && !old.is_open => Some(("(", ")")),
            Some(old) if new.is_open && (old.brackets.is_some() || !new.items.is_empty()) => {
                let is_star = matches!(owners.new, AnyNode::ImportFrom(it) if it.names.iter().any(|it| it.name == "*"));
                if is_star {
                    return self.list(new, None, owners);
                }
                old.brackets
            }
            _ => new.brackets,
        };
        let needs_comma = |node, list: &List, brackets| {
            let is_sequence = matches!(node, AnyNode::Tuple(_) | AnyNode::MatchSequence(_));
            is_sequence && list.items.len() == 1 && brackets != Some(("[", "]"))
        };
        let kept = old.filter(|old| old.brackets.is_some() && old.brackets == brackets);
        match kept {
            Some(old) => self.out.copy(old.inside.start - 1..old.inside.start),
            None => self.out.push(brackets.unwrap_or_default().0),
        }
        let is_enclosed = self.context.is_enclosed || brackets.is_some();
        self.with(Context { is_enclosed, ..self.context }, |w| {
            let has_comma = needs_comma(owners.new, new, brackets);
            match old {
                Some(old) if !old.items.is_empty() => {
                    let was_needed = needs_comma(owners.old, old, old.brackets);
                    let is_chosen =
                        old.has_last_comma && (!was_needed || w.layout.is_broken(&old.gap(1)));
                    w.items(new, old, has_comma || is_chosen && !new.items.is_empty(), owners);
                }
                _ => {
                    for (at, item) in new.items.iter().enumerate() {
                        w.out.push(if at > 0 { ", " } else { "" });
                        w.parts(item, &[], owners);
                    }
                    w.out.push(if has_comma { "," } else { "" });
                    old.iter().for_each(|old| w.copy_gap(old.gap(0)));
                }
            }
        });
        match kept {
            Some(old) => self.out.copy(old.inside.end..old.inside.end + 1),
            None => self.out.push(brackets.unwrap_or_default().1),
        }
    }

    fn items(
        &mut self,
        new: &List<'_, 'a>,
        old: &List<'a, 'a>,
        has_last_comma: bool,
        owners: Owners<'a>,
    ) {
        let (layout, count) = (self.layout, old.items.len());
        let items = self.with_origins(new, old);
        let origins: Vec<_> = items.iter().map(|item| item.1).collect();
        let places = align(&origins, count, |a, b| {
            let (a, b) = (items[a].0, &old.items[b]);
            let is_equal = |(a, b)| self.fit(a, b, owners.new) == Fit::Equal;
            if a.len() == b.len() && a.iter().zip(b).all(is_equal) {
                Fit::Equal
            } else {
                Fit::Possible
            }
        });
        let is_broken: Vec<bool> = (0..=count).map(|at| layout.is_broken(&old.gap(at))).collect();
        let is_exploded = is_broken[usize::from(count > 1)..count].iter().all(|&it| it);
        let has_moved = |at: usize| origins[at].is_some() && origins[at] != places[at];
        // The gap that new line breaks are modelled on.
        let mut model = is_broken[..count].iter().position(|&it| it).unwrap_or(0);
        let mut unused = 0;
        for (at, (&(item, origin), &place)) in items.iter().zip(&places).enumerate() {
            let next = place.unwrap_or(unused);
            (unused..next).for_each(|gone| self.vacate(old, gone, &is_broken));
            let is_adjacent = match at {
                0 => place == Some(0),
                _ => place.is_some() && places[at - 1].map(|it| it + 1) == place,
            };
            let is_shuffled = has_moved(at) || at > 0 && has_moved(at - 1);
            if is_adjacent && !(is_shuffled && layout.is_commented(&old.gap(next))) {
                self.copy_gap(old.gap(next));
            } else {
                let breaks = match place {
                    _ if at == 0 => is_broken[0],
                    Some(place) if place > 0 => is_broken[unused.max(1)..=place].contains(&true),
                    _ => is_exploded,
                };
                self.out.push(if at > 0 { "," } else { "" });
                match place.filter(|&place| place > 0 && is_broken[place]) {
                    Some(place) if breaks => self.later_lines(old.gap(place), !has_moved(at)),
                    _ if breaks => self.line_break(old.gap(model), false),
                    _ if at == 0 => self.copy_gap(old.gap(0)),
                    _ => self.out.push(" "),
                }
            }
            if let Some(place) = place {
                model = if is_broken[place] { place } else { model };
                unused = place + 1;
                if has_moved(at) {
                    self.vacate(old, place, &is_broken);
                }
            }
            self.parts(item, origin.or(place).map_or(&[], |at| &old.items[at]), owners);
        }
        (unused..count).for_each(|gone| self.vacate(old, gone, &is_broken));
        let gap = old.gap(count);
        let is_intact = places.last() == Some(&Some(count - 1))
            && !(has_moved(places.len() - 1) && layout.is_commented(&gap));
        if is_intact && has_last_comma == old.has_last_comma {
            return self.copy_gap(gap);
        }
        self.out.push(if has_last_comma { "," } else { "" });
        if is_broken[count] && old.brackets.is_some() && !items.is_empty() {
            self.later_lines(gap, true);
        }
    }

    /// Writes a gap from the end of its first line on, with the comments there if they `stay`.
    fn later_lines(&mut self, gap: Bytes, stay: bool) {
        let text = &self.layout.source[gap.clone()];
        let start = text.find(['\n', '\r']).unwrap_or_default();
        let has_comma = text[start..]
            .split(['\n', '\r'])
            .any(|line| line.split('#').next().is_some_and(|it| it.contains(',')));
        match stay && !has_comma && !is_continued(text) {
            true => self.copy_gap(gap.start + start..gap.end),
            false => self.line_break(gap, false),
        }
    }

    /// The comment after an item is its own only if the line is.
    fn vacate(&mut self, list: &List<'a, 'a>, at: usize, is_broken: &[bool]) {
        let Some(first) = list.items[at].iter().find(|part| part.child().is_some()) else { return };
        let end = list.item(at).end;
        self.departures.replaced.push(first.bytes.start..end);
        if (is_broken[at] || at == 0) && is_broken[at + 1] {
            self.departures.vacated.push(end..self.layout.next_line(end));
        }
    }

    fn with_origins<'l, 't>(
        &self,
        new: &'l List<'t, 'a>,
        old: &List<'a, 'a>,
    ) -> Vec<Item<'l, 't, 'a>> {
        let mut indexes = FxHashMap::default();
        for (at, item) in old.items.iter().enumerate() {
            indexes.extend(item.iter().filter_map(Part::child).map(|child| (child.node_id(), at)));
        }
        let origin = |item: &[Part<'t, 'a>]| {
            item.iter()
                .find_map(|part| indexes.get(&self.origin(part.child()?)?.node_id()).copied())
        };
        interleave(new.items.iter().map(|item| (&item[..], origin(item))).collect())
    }
}

/// A tree does not say that `f(a=1, *b)` has its keyword first, but the source does.
fn interleave<'l, 't, 'a>(mut items: Vec<Item<'l, 't, 'a>>) -> Vec<Item<'l, 't, 'a>> {
    let node = |item: &Item<'l, 't, 'a>| item.0[0].child();
    let is_named = |item: &Item<'l, 't, 'a>| matches!(node(item), Some(AnyNode::Keyword(it)) if it.arg.is_some());
    let Some(first) = items.iter().position(is_named) else { return items };
    let is_starred = |item: &&Item<'l, 't, 'a>| matches!(node(item), Some(AnyNode::Starred(_)));
    let starred = items[..first].iter().rev().take_while(is_starred).count();
    let named = items[first..].iter().take_while(|item| is_named(item) && item.1.is_some()).count();
    let (stars, keywords) = items[first - starred..first + named].split_at(starred);
    if stars.iter().all(|it| it.1.is_some())
        && [stars, keywords].iter().all(|run| run.is_sorted_by_key(|it| it.1))
    {
        items[first - starred..first + named].sort_by_key(|item| item.1);
    }
    items
}
