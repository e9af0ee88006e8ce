//! CPython's error for each mistake, as if it were the only one.

use pegasp_runtime::LineIndex;
use pegasp_runtime::recovery::{Excerpt, Mended, Mistake};

use super::extent::Extents;
use super::read::Reader;
use crate::error::Draft;
use crate::tokens::Buffer;
use crate::{Finding, FindingKind, Span, Stage};

/// The most errors on one line. Each has a copy of the line.
const MOST_ON_A_LINE: usize = 10;

/// The kinds whose messages may hold the number of a line.
const NAME_A_LINE: [FindingKind; 7] = {
    use FindingKind::*;
    [
        MissingBlock,
        UnmatchedBracket,
        InvalidField,
        UnterminatedString,
        UnterminatedTripleString,
        UnterminatedFstring,
        UnterminatedTripleFstring,
    ]
};

/// `first`, and then an error for each other mistake, and the `later` ones on sound lines.
pub(super) fn all(
    first: Finding,
    later: Vec<Finding>,
    mended: &Mended,
    tokens: &Buffer,
    reader: &Reader,
    source: &str,
    lines: &LineIndex,
) -> Vec<Finding> {
    let extents = Extents::new(tokens, source);
    let mut mistakes: Vec<_> = mended.mistakes().iter().collect();
    mistakes.sort_by_key(|mistake| mistake.extent.start);
    let line = |offset: u32| lines.line_and_column(offset).0;
    // CPython may report any mistake first: one of the tokenizer's beats an earlier one.
    let is_near = |it: &Mistake| {
        (line(it.extent.start)..=line(it.extent.end)).contains(&line(first.span.start))
    };
    let is_only_near =
        is_a_mistake(&first) && mistakes.iter().filter(|it| is_near(it)).count() == 1;
    let is_first = |it: &Mistake| match first.kind {
        FindingKind::UndecodableBytes | FindingKind::NullByte => {
            it.stuck.start <= first.span.start && first.span.start < it.stuck.end
        }
        _ => is_only_near && is_near(it),
    };
    let (mut errors, mut run) = (Vec::new(), (0, 0));
    for &mistake in mistakes.iter().filter(|it| !is_first(it)) {
        let own = line(mistake.stuck.start);
        run = (own, if run.0 == own { run.1 + 1 } else { 0 });
        if run.1 < MOST_ON_A_LINE {
            errors.push((mistake, alone(mistake, mended, &extents, reader, source, lines)));
        }
    }
    if is_a_mistake(&first) && !is_only_near {
        // It is the same error, or the nearest, or else what an earlier mistake has led to.
        let distance = |(mistake, error): &(&Mistake, Finding)| {
            let (Span { start, end }, span) = (mistake.extent, first.span);
            let is_other = (error.lineno, error.offset) != (first.lineno, first.offset);
            (
                is_other,
                !is_near(mistake),
                start > span.end,
                span.start.saturating_sub(end) + start.saturating_sub(span.end),
            )
        };
        if let Some(own) = (0..errors.len()).min_by_key(|&index| distance(&errors[index])) {
            errors.remove(own);
        }
    }
    let is_sound = |it: &Finding| {
        let next =
            mistakes.partition_point(|mistake| line(mistake.extent.start) <= line(it.span.start));
        mistakes[..next].last().is_none_or(|last| line(last.extent.end) < line(it.span.start))
    };
    let place = |it: &Finding| (it.lineno, it.offset);
    let mut others: Vec<_> = errors
        .into_iter()
        .map(|it| it.1)
        .chain(later.into_iter().filter(is_sound))
        .filter(|it| place(it) != place(&first))
        .collect();
    others.sort_by_key(place);
    others.dedup_by_key(|it| place(it));
    others.extend(mended.surrender().map(|error| Finding {
        kind: FindingKind::TooManyErrors,
        msg: error.message,
        ..plain(error.span, source, lines)
    }));
    others.sort_by_key(place);
    others.insert(0, first);
    others
}

/// Whether an error is one that a repair answers.
fn is_a_mistake(error: &Finding) -> bool {
    use FindingKind::*;
    match error.kind {
        UnsupportedSyntax | UnknownFeature | MultipleStatements => false,
        _ => error.stage != Stage::Decoding,
    }
}

fn alone(
    mistake: &Mistake,
    mended: &Mended,
    extents: &Extents,
    reader: &Reader,
    source: &str,
    lines: &LineIndex,
) -> Finding {
    let (end, closers) = extents.after(mistake.extent.end);
    let excerpt = mended.alone(mistake, end);
    let error = reader.error_in(&[excerpt.text(), &closers].concat());
    let error =
        error.filter(|it| (it.span.start as usize) < excerpt.text().len() || end == source.len());
    error
        .map_or_else(|| plain(mistake.stuck, source, lines), |error| placed(error, &excerpt, lines))
}

/// `invalid syntax`, for a mistake that shows only among others.
fn plain(span: Span, source: &str, lines: &LineIndex) -> Finding {
    let (line, column) = lines.line_and_column(span.start);
    let text = lines.line(source, line);
    let offset = |bytes: usize| text[..text.floor_char_boundary(bytes)].chars().count() as i32 + 1;
    let draft = Draft {
        kind: FindingKind::InvalidSyntax,
        stage: Stage::Parser,
        message: "invalid syntax".to_owned(),
        place: span,
    };
    Finding {
        lineno: Some(line as i32),
        offset: Some(offset(column)),
        end_lineno: Some(line as i32),
        end_offset: Some(offset(column + span.range().len())),
        text: Some(format!("{text}\n")),
        ..Finding::unplaced(draft, span)
    }
}

/// An error in an excerpt, with its place in the source.
fn placed(mut error: Finding, excerpt: &Excerpt, lines: &LineIndex) -> Finding {
    let (own_lines, source) = (LineIndex::new(excerpt.text()), excerpt.source());
    // A column may be 0, -1 or past the end of its line, and then stays so.
    let moved = |lineno: Option<i32>, offset: Option<i32>| {
        let (lineno, offset) = (usize::try_from(lineno?).ok()?, offset.unwrap_or(0));
        let (start, text) = (own_lines.line_start(lineno)?, own_lines.line(excerpt.text(), lineno));
        let skipped =
            if offset > 0 { offset as usize - 1 } else { text.len() - text.trim_start().len() };
        let within = text.char_indices().nth(skipped).map_or(text.len(), |it| it.0);
        let origin = excerpt.origin(start + within);
        let (line, column) = lines.line_and_column(origin as u32);
        let shift = source[origin - column..origin].chars().count() as i32
            - text[..within].chars().count() as i32;
        Some((line as i32, if offset > 0 { (offset + shift).max(1) } else { offset }))
    };
    if let Some((line, offset)) = moved(error.lineno, error.offset) {
        (error.lineno, error.offset) = (Some(line), error.offset.and(Some(offset)));
        let ending =
            if error.text.as_ref().is_some_and(|it| it.ends_with('\n')) { "\n" } else { "" };
        error.text = error.text.map(|_| [lines.line(source, line as usize), ending].concat());
    }
    if let Some((line, offset)) = moved(error.end_lineno, error.end_offset) {
        (error.end_lineno, error.end_offset) = (Some(line), error.end_offset.and(Some(offset)));
    }
    if NAME_A_LINE.contains(&error.kind)
        && let Some((before, after)) = error.msg.rsplit_once(" line ")
        && let digits = after.len() - after.trim_start_matches(|c: char| c.is_ascii_digit()).len()
        && let Some((line, _)) = moved(after[..digits].parse().ok(), None)
    {
        error.msg = format!("{before} line {line}{}", &after[digits..]);
    }
    let end = excerpt.text().len() as u32;
    Finding {
        span: excerpt
            .origin_of(Span { start: error.span.start.min(end), end: error.span.end.min(end) }),
        ..error
    }
}
