//! The items of lists that a parse has got past. They can be left out when it is tried again.

use std::ops::Range;

use super::text::{line_end, margin_before, next_line, width};
use super::{Care, Moment, Reading};

use crate::lines::bom_length;

/// The bytes between two tokens that are worth leaving out.
const LONG_GAP: usize = 128;

/// Gives the first tokens of the items of each list, up to `limit`, and whether the list is still
/// open where the parse is stuck. Those come last, innermost first.
fn each_list(reading: &Reading, care: Care, limit: usize, mut take: impl FnMut(&[usize], bool)) {
    let (mut items, mut lists) = (Vec::new(), Vec::new());
    let marks = reading.marks.iter().take_while(|mark| (mark.reach as usize) < reading.stuck);
    for mark in marks.filter(|mark| mark.recovers || care == Care::Thorough) {
        let pos = mark.pos as usize;
        match mark.moment {
            Moment::Open => lists.push(items.len()),
            Moment::Item => items.extend((pos <= limit).then_some(pos)),
            Moment::Close => {
                let first = lists.pop().unwrap_or(0);
                let matched = items[first..].partition_point(|&item| item < pos);
                take(&items[first..first + matched], false);
                items.truncate(first);
            }
        }
    }
    for first in lists.into_iter().rev() {
        take(&items[first..], true);
        items.truncate(first);
    }
}

/// The first token of the innermost `(recover)` item that the parse has begun and not left behind.
pub(super) fn anchor(reading: &Reading) -> usize {
    let mut anchor = None;
    each_list(reading, Care::Quick, reading.stuck.saturating_sub(1), |items, is_open| {
        anchor = anchor.or(items.last().copied().filter(|_| is_open));
    });
    anchor.unwrap_or(0)
}

/// The first tokens of the items that are indented less than the one before, last first. Their list may lack
/// its end.
pub(super) fn outdented(reading: &Reading, text: &str) -> Vec<usize> {
    let margin = |token: usize| margin_before(text, reading.spans[token].start as usize).map(width);
    let mut found = Vec::new();
    each_list(reading, Care::Quick, reading.stuck, |items, _| {
        let is_outdented =
            |pair: &&[usize]| margin(pair[1]).is_some_and(|it| Some(it) < margin(pair[0]));
        found.extend(items.windows(2).find(is_outdented).map(|pair| pair[1]));
    });
    found.sort_unstable_by_key(|&token| std::cmp::Reverse(token));
    found
}

/// The ranges of `text` to leave out, in order. Each list keeps its last item, and those that hold
/// one of the tokens `pins`, which are sorted.
pub(super) fn spare(
    reading: &Reading,
    text: &str,
    care: Care,
    pins: &[usize],
) -> Vec<Range<usize>> {
    // What is just before the error may be its cause.
    let limit = reading.stuck.saturating_sub(if care == Care::Quick { 2 } else { 24 });
    let mut ranges = Vec::new();
    let mut add = |first: usize, next: usize| {
        let [start, end] = [first, next].map(|token| reading.spans[token].start as usize);
        // A line keeps its own margin, which may yet be repaired.
        let margins = margin_before(text, start).zip(margin_before(text, end));
        let (before_start, before_end) = margins.map_or((0, 0), |(a, b)| (a.len(), b.len()));
        ranges.extend((first < next).then(|| start - before_start..end - before_end));
    };
    each_list(reading, care, limit, |items, _| {
        let [mut first, .., last] = *items else { return };
        for &pin in pins.iter().filter(|&&pin| (items[0]..last).contains(&pin)) {
            let next = items.partition_point(|&item| item <= pin);
            add(first, items[next - 1]);
            first = items[next];
        }
        add(first, last);
    });
    ranges.extend(comments(reading, text, limit));
    ranges.sort_by_key(|range| (range.start, std::cmp::Reverse(range.end)));
    // One that overlaps another is within it, or from an alternative that was given up.
    ranges.dedup_by(|later, earlier| later.start < earlier.end);
    ranges
}

/// The long runs of lines without a token, before the token `limit`.
fn comments(reading: &Reading, text: &str, limit: usize) -> impl Iterator<Item = Range<usize>> {
    let spans = &reading.spans[..limit];
    let ends = [bom_length(text)].into_iter().chain(spans.iter().map(|span| span.end as usize));
    let gaps = ends.zip(spans).map(|(end, next)| end..next.start as usize);
    gaps.filter(|gap| gap.len() > LONG_GAP).filter_map(move |gap| {
        // A comment that starts after a token may run on over the next lines.
        let is_at_top = gap.start == bom_length(text);
        let is_line_over = text[gap.start..line_end(text, gap.start)].trim().is_empty();
        let start =
            if is_at_top { gap.start } else { is_line_over.then(|| next_line(text, gap.start))? };
        Some(start..gap.end - margin_before(text, gap.end)?.len()).filter(|range| !range.is_empty())
    })
}
