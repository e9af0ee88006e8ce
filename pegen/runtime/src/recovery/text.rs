//! Lines and margins of a text.

/// How far a search for the end of a line goes. Minified code has no other limit.
const LONGEST_LINE: usize = 1024;

pub(super) const QUOTES: [char; 3] = ['"', '\'', '`'];

pub(super) const BLANKS: [char; 3] = [' ', '\t', '\x0c'];

fn is_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub(super) fn has_break(text: &str) -> bool {
    text.as_bytes().iter().any(is_break)
}

/// The offset of the ending of the line at `from`, or of some place far along it.
pub(super) fn line_end(text: &str, from: usize) -> usize {
    let limit = text.floor_char_boundary(from + LONGEST_LINE);
    let rest = text.as_bytes().get(from..limit).unwrap_or_default();
    memchr::memchr2(b'\n', b'\r', rest).map_or(limit, |length| from + length)
}

/// The offset after that ending.
pub(super) fn next_line(text: &str, from: usize) -> usize {
    let end = line_end(text, from);
    match text.as_bytes()[end..] {
        [b'\r', b'\n', ..] => end + 2,
        [b'\r' | b'\n', ..] => end + 1,
        _ => end,
    }
}

pub(super) fn line_start(text: &str, at: usize) -> usize {
    let limit = text.ceil_char_boundary(at.saturating_sub(LONGEST_LINE));
    text.as_bytes()[limit..at].iter().rposition(is_break).map_or(limit, |last| limit + last + 1)
}

/// The blanks before an offset, if nothing else is before it on its line.
pub(super) fn margin_before(text: &str, at: usize) -> Option<&str> {
    let before = text[..at].trim_end_matches(BLANKS);
    before.as_bytes().last().is_none_or(is_break).then(|| &text[before.len()..at])
}

/// The blanks that a line starts with, unless it has nothing else.
pub(super) fn margin_of(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(BLANKS);
    rest.as_bytes()
        .first()
        .is_some_and(|it| !is_break(it))
        .then(|| &line[..line.len() - rest.len()])
}

pub(super) fn width(margin: &str) -> usize {
    margin.bytes().fold(0, |width, byte| match byte {
        b'\t' => width / 8 * 8 + 8,
        b'\x0c' => 0,
        _ => width + 1,
    })
}

/// Whether two characters side by side could be read as parts of one token.
pub(super) fn may_join(left: Option<char>, right: Option<char>) -> bool {
    let is_apart = |c: char| c.is_whitespace() || "()[]{},;".contains(c);
    let is_wordy = |c: char| !c.is_ascii_punctuation() || "_$".contains(c) || QUOTES.contains(&c);
    match (left, right) {
        (Some(left), Some(right)) if !is_apart(left) && !is_apart(right) => {
            let (is_dot, is_digit) = (|c| c == '.', |c: char| c.is_ascii_digit());
            is_wordy(left) == is_wordy(right)
                || is_dot(left) && is_digit(right)
                || is_digit(left) && is_dot(right)
        }
        _ => false,
    }
}
