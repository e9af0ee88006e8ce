//! Writes a sequence of rows over the old one, with the comments and empty lines between them.

use rustc_hash::FxHashMap;

use super::align::{Fit, align};
use super::layout::Bytes;
use super::nodes::{AnyField, is_same};
use super::rows::{Lines, Row};
use super::writer::{Context, Writer};
use crate::ast::{AnyNode, Node, Reflect};

/// A row of the source.
#[derive(Clone)]
pub(super) struct OldRow<'a> {
    pub row: Row<'a>,
    pub lines: Lines<'a>,
}

/// A new row, and what it takes from the source.
struct Entry<'a> {
    row: Row<'a>,
    /// The index of the old row whose place it takes.
    place: Option<usize>,
    /// The old row whose text and comments it has.
    old: Option<OldRow<'a>>,
    has_moved: bool,
}

impl<'a> Writer<'a> {
    /// Copies from `at` up to a block, writes it, and gives the offset after the old one.
    pub(super) fn changed_block(
        &mut self,
        new: AnyField<'a>,
        old: AnyField<'a>,
        owner: AnyNode<'a>,
        at: usize,
    ) -> usize {
        let layout = self.layout;
        if owner.kind().type_name != "mod" {
            let colon = layout.colon(old);
            self.copy_lines(at..layout.end(colon));
            let indent = self.shifted(layout.indentation(layout.start(layout.head(colon))));
            return self.block(new, Some(old), owner, indent).unwrap_or(at);
        }
        let old = self.old_rows(Row::of_block(old), 0);
        // What is at the top of the file stays there.
        let top = old.first().map_or(0..layout.source.len(), |it| 0..it.lines.detached.end);
        let end = old.last().map_or(top.end, |it| it.lines.tail.end);
        self.out.copy(top.clone());
        let (new, old) =
            (Row::of_block(new), self.old_rows(old.iter().map(|it| it.row).collect(), top.end));
        // The prompt takes one line.
        let is_one_line =
            matches!(owner, AnyNode::Interactive(_)) && new.iter().all(|row| row.is_simple());
        self.rows(&new, &old, "", is_one_line);
        // It would take blanks after a block for a line that is badly indented.
        let has_idle_end =
            matches!(owner, AnyNode::Interactive(_)) && layout.source.ends_with([' ', '\t']);
        if has_idle_end { layout.source.len() } else { end }
    }

    /// Writes what follows the colon of a header, and gives the offset after the old block.
    pub(super) fn block(
        &mut self,
        new: AnyField<'a>,
        old: Option<AnyField<'a>>,
        owner: AnyNode<'a>,
        outer: &'a str,
    ) -> Option<usize> {
        let layout = self.layout;
        let new = Row::of_block(new);
        if new.is_empty() {
            self.refuse(owner, "its body is empty; put a `Pass` in it");
        }
        let colon = old.map(|old| layout.colon(old));
        let header =
            colon.map(|colon| layout.end(colon)..layout.after_line(colon)).unwrap_or_default();
        let old = self.old_rows(old.map(Row::of_block).unwrap_or_default(), header.end);
        let mut indent = &*self.arena.alloc_str(&[outer, layout.step].concat());
        let mut is_one_line = false;
        match old.first().map(|first| &first.lines) {
            Some(first) if first.starts_line => {
                self.out.copy(header);
                if !self.afresh.is_all {
                    indent = self.shifted(first.indent);
                }
            }
            Some(first) if new.len() <= old.len() && new.iter().all(|row| row.is_simple()) => {
                self.copy_gap(header.start..first.text.start);
                is_one_line = true;
            }
            _ => {}
        }
        self.rows(&new, &old, indent, is_one_line);
        old.last().map(|last| last.lines.tail.end)
    }

    pub(super) fn old_rows(&self, rows: Vec<Row<'a>>, mut from: usize) -> Vec<OldRow<'a>> {
        let locate = |row| {
            let lines = self.layout.lines(row, Some(from));
            from = lines.tail.end;
            OldRow { row, lines }
        };
        rows.into_iter().map(locate).collect()
    }

    /// Writes whole lines, or with `is_one_line` the rest of this one.
    pub(super) fn rows(
        &mut self,
        new: &[Row<'a>],
        old: &[OldRow<'a>],
        indent: &'a str,
        is_one_line: bool,
    ) {
        let entries = self.entries(new, old);
        let mut unused = 0;
        // The empty lines above rows that have gone.
        let mut blank = 0..0;
        let mut is_first = true;
        for (at, entry) in entries.iter().enumerate() {
            let previous = at.checked_sub(1).map(|before| &entries[before]);
            let is_joined = is_one_line || previous.is_some_and(|it| shares_line(it, entry, old));
            if !is_joined {
                self.end_row(previous, indent);
            }
            for gone in &old[unused..entry.place.unwrap_or(unused)] {
                self.leave(gone, indent, &mut blank, &mut is_first);
            }
            unused = entry.place.map_or(unused, |place| place + 1);
            let place = entry.place.map(|place| &old[place]);
            if is_joined {
                match previous.and_then(|it| it.place).filter(|&it| Some(it + 1) == entry.place) {
                    Some(before) => {
                        self.copy_gap(old[before].lines.text.end..old[before + 1].lines.text.start)
                    }
                    None => self.out.push(if at > 0 { "; " } else { "" }),
                }
            } else {
                if let Some(place) = place {
                    blank = wider(blank, &place.lines, old, is_first);
                }
                self.above(entry, previous, place, std::mem::take(&mut blank), indent);
            }
            if let Some(place) = place.filter(|_| entry.has_moved || entry.old.is_none()) {
                self.vacate_row(place);
            }
            is_first = false;
            self.row(entry.row, entry.old.as_ref(), indent, is_joined);
        }
        self.end_row(entries.last(), indent);
        old[unused..].iter().for_each(|gone| self.leave(gone, indent, &mut blank, &mut is_first));
    }

    fn entries(&self, new: &[Row<'a>], old: &[OldRow<'a>]) -> Vec<Entry<'a>> {
        let nodes =
            old.iter().enumerate().filter_map(|(at, it)| Some((it.row.node()?.node_id(), at)));
        let indexes: FxHashMap<_, _> = nodes.collect();
        let origin = |row: Row<'a>| self.origins.of(row.node()?);
        let index = |&row: &Row<'a>| match row {
            Row::Head(..) => old.iter().position(|it| matches!(it.row, Row::Head(..))),
            Row::Clause(word, _) => {
                old.iter().position(|it| matches!(it.row, Row::Clause(it, _) if it == word))
            }
            _ => indexes.get(&origin(row)?.node_id()).copied(),
        };
        let origins: Vec<_> = new.iter().map(index).collect();
        let fit = |a: Row<'a>, b: Row<'a>| match (a, b) {
            (Row::Node(x, _), Row::Node(y, _)) | (Row::Decorator(x, _), Row::Decorator(y, _)) => {
                match x.kind().type_name == y.kind().type_name {
                    true if origin(a).is_some() || self.origins.is_claimed(y) => Fit::Possible,
                    true if x == y => Fit::Equal,
                    true if self.origins.is_remake(x, y) => Fit::Alike,
                    true => Fit::Possible,
                    false => Fit::None,
                }
            }
            _ => Fit::None,
        };
        let places = align(&origins, old.len(), |a, b| fit(new[a], old[b].row));
        let entry = |((&row, index), place): ((&Row<'a>, Option<usize>), Option<usize>)| {
            let own = index.map(|at| old[at].clone()).or_else(|| self.moved_row(row, origin(row)?));
            let has_moved = own.is_some() && (index.is_none() || index != place);
            // One line for another keeps its comments.
            let replaced = place.map(|at| &old[at]).filter(|it| {
                let is_line = |row: Row| row.is_simple() || matches!(row, Row::Decorator(..));
                let is_free = it.row.node().is_some_and(|node| !self.origins.is_claimed(node));
                is_free && (is_line(row) && is_line(it.row) || fit(row, it.row) != Fit::Possible)
            });
            Entry { row, place, old: own.or_else(|| replaced.cloned()), has_moved }
        };
        new.iter().zip(origins.iter().copied()).zip(places).map(entry).collect()
    }

    /// The row of another sequence that a new one came from.
    fn moved_row(&self, new: Row<'a>, origin: AnyNode<'a>) -> Option<OldRow<'a>> {
        let row = match new {
            Row::Decorator(..) => {
                let owner = self.origins.parent(origin)?;
                let is_origin = |row: &Row<'a>| row.node().is_some_and(|it| is_same(it, origin));
                Row::of_compound(owner, None, |_| false).into_iter().find(is_origin)?
            }
            _ => Row::Node(origin, None),
        };
        Some(OldRow { row, lines: self.layout.lines(row, None) })
    }

    /// Writes the empty lines and the comments above a row.
    fn above(
        &mut self,
        entry: &Entry<'a>,
        previous: Option<&Entry<'a>>,
        place: Option<&OldRow<'a>>,
        mut blank: Bytes,
        indent: &'a str,
    ) {
        let own = entry.old.as_ref().map(|old| &old.lines);
        let before = previous.and_then(|it| it.old.as_ref());
        // Rows that move together take along what is between them.
        let between = own.filter(|own| {
            place.is_none() && before.is_some_and(|it| it.lines.tail.end == own.blank.start)
        });
        blank = between.map_or(blank, |lines| lines.blank.clone());
        self.out.copy(blank.clone());
        let is_parted = previous.is_some_and(|previous| match (previous.place, entry.place) {
            (_, None) => {
                between.is_none() && (previous.row.is_definition() || entry.row.is_definition())
            }
            (None, _) => {
                previous.row.is_definition() || entry.row.is_definition() && blank.is_empty()
            }
            _ => false,
        });
        if is_parted {
            let wanted = if indent.is_empty() { 2 } else { 1 };
            (self.layout.lines_in(blank).count()..wanted)
                .for_each(|_| self.out.push(self.layout.newline));
        }
        if let Some(lines) = between.or(place.map(|it| &it.lines)) {
            self.comments(&lines.detached, lines, indent);
        }
        let is_gone =
            |old: &&OldRow<'a>| old.row.node().is_none_or(|it| !self.origins.is_claimed(it));
        for lines in place.filter(is_gone).map(|it| &it.lines).into_iter().chain(own) {
            self.comments(&lines.leading, lines, indent);
        }
    }

    /// Writes the comments that a row leaves behind.
    fn leave(
        &mut self,
        gone: &OldRow<'a>,
        indent: &'a str,
        blank: &mut Bytes,
        is_first: &mut bool,
    ) {
        let lines = &gone.lines;
        self.vacate_row(gone);
        if lines.blank.len() > blank.len() && !*is_first {
            *blank = lines.blank.clone();
        }
        let has_moved = gone.row.node().is_some_and(|node| self.origins.is_claimed(node));
        let all = [&lines.detached, &lines.leading, &lines.tail];
        for comments in &all[..if has_moved { 1 } else { 3 }] {
            if !comments.is_empty()
                && !self.taken.contains(&comments.start)
                && self.out.is_at_line_start()
            {
                self.out.copy(std::mem::take(blank));
                self.comments(comments, lines, indent);
                *is_first = false;
            }
        }
    }

    /// Lets the comments of a row go with it, unless it lives on elsewhere.
    fn vacate_row(&mut self, old: &OldRow<'a>) {
        if !old.row.node().is_some_and(|node| self.origins.is_claimed(node)) {
            self.departures.vacated.push(own_bytes(&old.lines));
        }
    }

    /// Copies lines of comments, unless they have been written elsewhere.
    fn comments(&mut self, bytes: &Bytes, of: &Lines<'a>, indent: &'a str) {
        if !bytes.is_empty() && self.taken.insert(bytes.start) {
            self.with(Context { shift: (of.indent, indent), ..self.context }, |w| {
                w.copy_lines(bytes.clone())
            });
            self.end_line();
        }
    }

    /// Ends the line of a simple statement, which is left open in case another follows on it.
    fn end_row(&mut self, entry: Option<&Entry<'a>>, indent: &'a str) {
        if let Some(Entry { row, old: Some(OldRow { lines, .. }), .. }) = entry
            && (row.is_simple() || matches!(row, Row::Decorator(..)))
        {
            self.out.copy(lines.trailing.clone());
            self.end_line();
            self.comments(&lines.tail, lines, indent);
        }
        self.end_line();
    }
}

/// Whether two rows stay on one line, with a semicolon.
fn shares_line(first: &Entry<'_>, second: &Entry<'_>, old: &[OldRow<'_>]) -> bool {
    let head = |entry: &Entry| Some(old[entry.place.filter(|_| entry.row.is_simple())?].lines.head);
    head(first).is_some() && head(first) == head(second)
}

/// The empty lines to put above a row: its own, or those of a row that has gone if they are more.
/// The first of a block has those of the old first.
fn wider(left: Bytes, own: &Lines<'_>, old: &[OldRow<'_>], is_first: bool) -> Bytes {
    match is_first {
        true => old[0].lines.blank.clone(),
        false if left.len() > own.blank.len() => left,
        false => own.blank.clone(),
    }
}

/// A row with the comment after it, unless it shares that with the rest of its line.
fn own_bytes(lines: &Lines<'_>) -> Bytes {
    lines.text.start..if lines.starts_line { lines.trailing.end } else { lines.text.end }
}
