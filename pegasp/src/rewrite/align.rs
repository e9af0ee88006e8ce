//! Which place of an old sequence each item of a new one takes.

use std::ops::Range;

/// How many items of each side are weighed against each other at once. It keeps the cost linear.
const WINDOW: usize = 32;

/// How well an item suits a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    None = 0,
    Possible = 1,
    Alike = 3,
    Equal = 7,
}

/// For each new item, the old one whose place it takes. These rise. `origins` has the old item
/// that each came from, if it is known.
pub(super) fn align(
    origins: &[Option<usize>],
    old_count: usize,
    fit: impl Fn(usize, usize) -> Fit,
) -> Vec<Option<usize>> {
    let known = origins.iter().enumerate().filter_map(|(new, &old)| Some((new, old?)));
    let known: Vec<_> = known.collect();
    let anchors = longest_rise(&known, |it| it.1..it.1 + 1);
    // Where two have changed places, all that is between them stays.
    let unmoved = known.iter().filter(|(new, old)| new == old).count();
    if origins.len() == old_count
        && unmoved < known.len()
        && unmoved + 1 >= anchors.len()
        && known.iter().all(|&(_, old)| origins[old].is_some())
        && (0..old_count).all(|at| origins[at] == Some(at) || fit(at, at) != Fit::None)
    {
        return (0..old_count).map(Some).collect();
    }
    let mut places = vec![None; origins.len()];
    let mut from = (0, 0);
    for (new, old) in anchors.into_iter().chain([(origins.len(), old_count)]) {
        pair(from.0..new, from.1..old, &fit, &mut places);
        if let Some(place) = places.get_mut(new) {
            *place = Some(old);
        }
        from = (new + 1, old + 1);
    }
    places
}

/// The most items, in their order, whose ranges follow one another.
pub(super) fn longest_rise<T: Copy>(items: &[T], range: impl Fn(&T) -> Range<usize>) -> Vec<T> {
    // For each length, the last item of the rise that ends lowest.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = Vec::with_capacity(items.len());
    for (at, item) in items.iter().enumerate() {
        let own = range(item);
        let is_lower = |&end: &usize| range(&items[end]).end <= own.start;
        let length = if ends.last().is_none_or(is_lower) {
            ends.len()
        } else {
            ends.partition_point(is_lower)
        };
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) if own.end < range(&items[*end]).end => *end = at,
            Some(_) => {}
            None => ends.push(at),
        }
    }
    let indexes = std::iter::successors(ends.last().copied(), |&at| before[at]);
    let mut rise: Vec<T> = indexes.map(|at| items[at]).collect();
    rise.reverse();
    rise
}

/// Pairs the items between two anchors.
fn pair(
    mut new: Range<usize>,
    mut old: Range<usize>,
    fit: &impl Fn(usize, usize) -> Fit,
    places: &mut [Option<usize>],
) {
    while !new.is_empty() && !old.is_empty() {
        if fit(new.start, old.start) == Fit::Equal {
            places[new.start] = Some(old.start);
            (new.start, old.start) = (new.start + 1, old.start + 1);
            continue;
        }
        let (rows, columns) = (new.len().min(WINDOW), old.len().min(WINDOW));
        let cell = |row: usize, column: usize| row * (columns + 1) + column;
        // The best sum of fits from each cell on.
        let mut best = vec![0; cell(rows, columns) + 1];
        for (row, column) in (0..rows).rev().flat_map(|r| (0..columns).rev().map(move |c| (r, c))) {
            let paired = fit(new.start + row, old.start + column) as u32;
            let skipped = best[cell(row + 1, column)].max(best[cell(row, column + 1)]);
            best[cell(row, column)] = skipped.max(paired + best[cell(row + 1, column + 1)]);
        }
        // Near the edge of the window, what lies beyond it might have changed the choice.
        let reach = |seen: usize, all: usize| if seen == all { seen } else { seen / 2 };
        let (mut row, mut column) = (0, 0);
        while row < reach(rows, new.len()) && column < reach(columns, old.len()) {
            let paired = fit(new.start + row, old.start + column) as u32;
            if paired > 0 && best[cell(row, column)] == paired + best[cell(row + 1, column + 1)] {
                places[new.start + row] = Some(old.start + column);
                (row, column) = (row + 1, column + 1);
            } else if best[cell(row, column)] == best[cell(row + 1, column)] {
                row += 1;
            } else {
                column += 1;
            }
        }
        (new.start, old.start) = (new.start + row, old.start + column);
    }
}
