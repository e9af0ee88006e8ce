//! Puts back the comments that were left out, each beside what it was beside.

use super::layout::{Bytes, Layout, indentation};
use super::output::Output;
use crate::TokenType;

/// In a map from the source to the output, a byte that has no place there.
const GONE: u32 = u32::MAX;

/// A line of the output after which a comment can stand. Strings and backslashes make it longer.
struct Line {
    start: usize,
    /// The offset of its line ending.
    end: usize,
    has_comment: bool,
}

/// The parts of the source that have not been copied in their place. Only a comment in one of them
/// may be lost, and only if the tokens beside it have gone too.
#[derive(Default)]
pub(super) struct Departures {
    /// Rows, and the rest of the line of a list's item.
    pub vacated: Vec<Bytes>,
    /// Children and items. One of which anything lives on keeps its comments.
    pub replaced: Vec<Bytes>,
    /// What has been printed afresh. It keeps its comments even if it is inside one of the others.
    pub reprinted: Vec<Bytes>,
}

/// The insertions to make, in order.
pub(super) fn restore(
    out: &Output<'_>,
    layout: &Layout<'_>,
    Departures { mut vacated, replaced, reprinted }: Departures,
) -> Vec<(Bytes, String)> {
    let source = layout.source;
    if !source.contains('#') {
        return Vec::new();
    }
    let mut places = vec![GONE; source.len() + 1];
    for copy in out.copies.iter().rev() {
        let bytes = places[copy.from..copy.from + copy.length].iter_mut();
        bytes.zip(copy.to as u32..).for_each(|(place, to)| *place = to);
    }
    for &(from, to) in &out.successors {
        places[from] = if places[from] == GONE { to as u32 } else { places[from] };
    }
    let mut starts: Vec<_> = out.copies.iter().map(|copy| copy.from).collect();
    starts.sort_unstable();
    vacated.extend(replaced.into_iter().filter(|bytes| {
        let next = starts.get(starts.partition_point(|&start| start < bytes.start));
        next.is_none_or(|start| !bytes.contains(start))
    }));
    let (mut is_vacated, mut is_reprinted) = (covered_by(vacated), covered_by(reprinted));
    let mut lost = Vec::new();
    for (comment, next) in layout.comments().filter(|it| places[it.0.start] == GONE) {
        let line = layout.line_start(comment.start);
        let is_trailing = next > 0 && layout.end(next - 1) > line;
        // A comma or a semicolon belongs to no item.
        let previous = (0..next).rev().take(2).find(|&it| !matches!(layout.word(it), "," | ";"));
        let previous = previous.map(|token| layout.end(token) - 1);
        let has_neighbour = previous.is_some_and(|at| places[at] != GONE)
            || !is_trailing && places[layout.start(next)] != GONE;
        if has_neighbour || !is_vacated(comment.start) || is_reprinted(comment.start) {
            lost.push((comment, previous.filter(|_| is_trailing)));
        }
    }
    if lost.is_empty() {
        return Vec::new();
    }
    let anchors = Anchors::new(source, &places);
    let Some(mut lines) = lines_of(&out.text) else { return Vec::new() };
    let mut amendments = Vec::new();
    for (comment, previous) in lost {
        let anchor = previous.and_then(|at| anchors.up_to(at));
        let place = anchor.or_else(|| anchors.from(comment.end)).unwrap_or(out.text.len());
        let index = lines.partition_point(|line| line.end < place).min(lines.len() - 1);
        let line = &mut lines[index];
        if anchor.is_some() && !std::mem::replace(&mut line.has_comment, true) {
            let start = source[..comment.start].trim_end_matches([' ', '\t']).len();
            amendments.push((line.end..line.end, source[start..comment.end].to_owned()));
        } else {
            let text = &out.text[line.start..];
            let indent = match text.trim_ascii_start().starts_with([')', ']', '}']) {
                true => layout.indentation(comment.start),
                false => indentation(text),
            };
            amendments.push((
                line.start..line.start,
                [indent, &source[comment], layout.newline].concat(),
            ));
        }
    }
    amendments.sort_by_key(|it| it.0.start);
    amendments
}

/// Tells of rising offsets whether each is in one of the ranges.
fn covered_by(mut ranges: Vec<Bytes>) -> impl FnMut(usize) -> bool {
    ranges.sort_by_key(|bytes| bytes.start);
    let (mut ranges, mut end) = (ranges.into_iter().peekable(), 0);
    move |offset| {
        while let Some(bytes) = ranges.next_if(|bytes| bytes.start <= offset) {
            end = end.max(bytes.end);
        }
        offset < end
    }
}

/// The bytes of the source that are in the output and are no blanks, with their offsets there.
struct Anchors(Vec<(u32, u32)>);

impl Anchors {
    fn new(source: &str, places: &[u32]) -> Anchors {
        let all = (0..).zip(source.bytes().zip(places));
        let kept = all.filter(|(_, (byte, place))| **place != GONE && !byte.is_ascii_whitespace());
        Anchors(kept.map(|(from, (_, &to))| (from, to)).collect())
    }

    fn up_to(&self, offset: usize) -> Option<usize> {
        let after = self.0.partition_point(|it| it.0 as usize <= offset);
        Some(self.0[after.checked_sub(1)?].1 as usize)
    }

    fn from(&self, offset: usize) -> Option<usize> {
        Some(self.0.get(self.0.partition_point(|it| (it.0 as usize) < offset))?.1 as usize)
    }
}

fn lines_of(text: &str) -> Option<Vec<Line>> {
    let (mut lines, mut start, mut has_comment, mut strings) = (Vec::new(), 0, false, 0);
    for token in &crate::tokenize(text).ok()? {
        match token.kind {
            TokenType::FstringStart | TokenType::TstringStart => strings += 1,
            TokenType::FstringEnd | TokenType::TstringEnd => strings -= 1,
            TokenType::Comment if strings == 0 => has_comment = true,
            TokenType::Newline | TokenType::Nl if strings == 0 => {
                lines.push(Line { start, end: token.span.start as usize, has_comment });
                (start, has_comment) = (token.span.end as usize, false);
            }
            _ => {}
        }
    }
    if text.is_empty() || text.ends_with(['\n', '\r']) {
        lines.push(Line { start: text.len(), end: text.len(), has_comment: true });
    }
    Some(lines).filter(|lines| !lines.is_empty())
}
