//! From the text between a literal's quotes to its value.

use bumpalo::collections::{String as ArenaString, Vec as ArenaVec};
use pegasp_runtime::Arena;

use crate::{Text, character_named};

/// An escape that Python keeps or wraps around, with a warning: `\d`, `\777`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadEscape {
    /// The offset of the backslash in the literal's body.
    pub offset: usize,
    /// The warning, in CPython's words.
    pub message: String,
}

impl BadEscape {
    /// The warning for a backslash at `offset` that is followed by `escape`, such as `d` or `777`.
    #[cold]
    pub fn new(offset: usize, escape: &str) -> BadEscape {
        let kind = if escape.len() == 3 { "octal escape" } else { "escape" };
        let message = format!(
            "\"\\{escape}\" is an invalid {kind} sequence. Such sequences will not work in the \
             future. Did you mean \"\\\\{escape}\"? A raw string is also an option."
        );
        BadEscape { offset, message }
    }
}

/// Decodes the body of a string, or a literal piece of an f-string, and gives its first bad escape.
///
/// CR and CRLF become LF. A body that needs no change is borrowed.
///
/// # Errors
///
/// CPython's message, if an escape is cut short or names no character.
#[inline]
pub fn string<'a>(
    body: &'a str,
    raw: bool,
    arena: &'a Arena,
) -> Result<(Text<'a>, Option<BadEscape>), String> {
    if is_verbatim(body.as_bytes(), raw) {
        return Ok((body.into(), None));
    }
    decode_string(body, raw, arena)
}

/// Decodes the body of a bytes literal, and gives its first bad escape.
///
/// CR and CRLF become LF. A body that needs no change is borrowed.
///
/// # Errors
///
/// CPython's message, if the body is not ASCII or a `\x` lacks its digits.
pub fn bytes<'a>(
    body: &'a str,
    raw: bool,
    arena: &'a Arena,
) -> Result<(&'a [u8], Option<BadEscape>), String> {
    if !body.is_ascii() {
        return Err("bytes can only contain ASCII literal characters".to_owned());
    }
    if is_verbatim(body.as_bytes(), raw) {
        return Ok((body.as_bytes(), None));
    }
    let mut output = ArenaVec::with_capacity_in(body.len(), arena);
    let warning = decode(body, raw, &mut output).map_err(|escape| {
        let position = reported_position(body, escape.start);
        format!("(value error) invalid \\x escape at position {position}")
    })?;
    output.shrink_to_fit();
    Ok((output.into_bump_slice(), warning))
}

#[inline(never)]
fn decode_string<'a>(
    body: &str,
    raw: bool,
    arena: &'a Arena,
) -> Result<(Text<'a>, Option<BadEscape>), String> {
    // No escape is shorter than what it stands for, so this never grows.
    let mut output = Utf8 { text: ArenaString::with_capacity_in(body.len(), arena), whole: true };
    let warning = decode(body, raw, &mut output).map_err(|escape| escape.message(body))?;
    if output.whole {
        output.text.shrink_to_fit();
        return Ok((output.text.into_bump_str().into(), warning));
    }
    drop(output);
    let mut codes = Vec::new();
    decode(body, raw, &mut codes).map_err(|escape| escape.message(body))?;
    let text = Text::from_code_points(arena, &codes).expect("escapes stop at U+10FFFF");
    Ok((text, warning))
}

/// The byte that starts an escape. A raw literal has none, so it looks for CR twice.
#[inline]
fn escape_byte(raw: bool) -> u8 {
    if raw { b'\r' } else { b'\\' }
}

/// Whether a body is its own value. Most are too short to be worth a call of `memchr`.
#[inline]
fn is_verbatim(body: &[u8], raw: bool) -> bool {
    let escape = escape_byte(raw);
    if body.len() > 16 {
        memchr::memchr2(escape, b'\r', body).is_none()
    } else if let (Some(&head), Some(&tail)) = (body.first_chunk(), body.last_chunk()) {
        stops(u64::from_le_bytes(head), escape) | stops(u64::from_le_bytes(tail), escape) == 0
    } else if let (Some(&head), Some(&tail)) = (body.first_chunk(), body.last_chunk()) {
        let word = u64::from(u32::from_le_bytes(head)) << 32 | u64::from(u32::from_le_bytes(tail));
        stops(word, escape) == 0
    } else if let (Some(&first), Some(&last)) = (body.first(), body.last()) {
        stops(u32::from_le_bytes([first, body[body.len() / 2], last, 0]).into(), escape) == 0
    } else {
        true
    }
}

/// A mask whose lowest set bit is in the first byte of `word` that is `escape` or CR.
#[inline]
fn stops(word: u64, escape: u8) -> u64 {
    const ONES: u64 = u64::MAX / 0xff;
    let zero_bytes = |word: u64| word.wrapping_sub(ONES) & !word & ONES << 7;
    zero_bytes(word ^ (ONES * u64::from(escape))) | zero_bytes(word ^ (ONES * u64::from(b'\r')))
}

/// Where decoded text goes.
trait Output {
    /// Whether `\u`, `\U` and `\N` are escapes.
    const UNICODE: bool = true;
    fn push_text(&mut self, text: &str);
    fn push_code(&mut self, code: u32);
}

/// Text that is `whole` until it meets a surrogate.
struct Utf8<'a> {
    text: ArenaString<'a>,
    whole: bool,
}

impl Output for Utf8<'_> {
    #[inline]
    fn push_text(&mut self, text: &str) {
        self.text.push_str(text);
    }

    #[inline]
    fn push_code(&mut self, code: u32) {
        match char::from_u32(code) {
            Some(c) => self.text.push(c),
            None => self.whole = false,
        }
    }
}

impl Output for Vec<u32> {
    fn push_text(&mut self, text: &str) {
        self.extend(text.chars().map(u32::from));
    }

    fn push_code(&mut self, code: u32) {
        self.push(code);
    }
}

impl Output for ArenaVec<'_, u8> {
    const UNICODE: bool = false;

    #[inline]
    fn push_text(&mut self, text: &str) {
        self.extend_from_slice_copy(text.as_bytes());
    }

    #[inline]
    fn push_code(&mut self, code: u32) {
        self.push(code as u8);
    }
}

fn decode<O: Output>(
    body: &str,
    raw: bool,
    output: &mut O,
) -> Result<Option<BadEscape>, Undecodable> {
    let (bytes, escape) = (body.as_bytes(), escape_byte(raw));
    let mut warning = None;
    let mut at = 0;
    loop {
        // Escapes often come in runs.
        if bytes.get(at) != Some(&escape) {
            let Some(length) = memchr::memchr2(escape, b'\r', &bytes[at..]) else { break };
            output.push_text(&body[at..at + length]);
            at += length;
        }
        at = match bytes[at..] {
            [b'\r', b'\n', ..] => at + 1,
            [b'\r', ..] => {
                output.push_code(b'\n'.into());
                at + 1
            }
            _ => decode_escape(body, at, output, &mut warning)?,
        };
    }
    output.push_text(&body[at..]);
    Ok(warning)
}

/// Decodes the escape whose backslash is at `start`, and gives the offset after it.
#[inline]
fn decode_escape<O: Output>(
    body: &str,
    start: usize,
    output: &mut O,
    warning: &mut Option<BadEscape>,
) -> Result<usize, Undecodable> {
    let simple = |byte: u8| (u32::from(byte), start + 2);
    let (code, end) = match body.as_bytes()[start + 1..] {
        [b'\r', b'\n', ..] => return Ok(start + 3),
        [b'\r' | b'\n', ..] => return Ok(start + 2),
        [byte @ (b'\\' | b'\'' | b'"'), ..] => simple(byte),
        [b'a', ..] => simple(0x07),
        [b'b', ..] => simple(0x08),
        [b't', ..] => simple(b'\t'),
        [b'n', ..] => simple(b'\n'),
        [b'v', ..] => simple(0x0b),
        [b'f', ..] => simple(0x0c),
        [b'r', ..] => simple(b'\r'),
        [b'0'..=b'7', ..] => {
            let (code, end) = digits(body, start + 1, 3, 8);
            if code > 0o377 {
                warning.get_or_insert_with(|| BadEscape::new(start, &body[start + 1..end]));
            }
            (code, end)
        }
        [b'x', ..] => hex_escape(body, start, 2, r"truncated \xXX escape")?,
        [b'u', ..] if O::UNICODE => hex_escape(body, start, 4, r"truncated \uXXXX escape")?,
        [b'U', ..] if O::UNICODE => hex_escape(body, start, 8, r"truncated \UXXXXXXXX escape")?,
        [b'N', ..] if O::UNICODE => named_escape(body, start)?,
        [0..=0x7f, ..] => {
            warning.get_or_insert_with(|| BadEscape::new(start, &body[start + 1..start + 2]));
            (b'\\'.into(), start + 1)
        }
        // CPython is silent before a non-ASCII character, and at the end of an f-string's piece.
        _ => (b'\\'.into(), start + 1),
    };
    output.push_code(code);
    Ok(end)
}

/// The value of up to `most` digits at `start`, and the offset after them.
#[inline]
fn digits(body: &str, start: usize, most: usize, radix: u32) -> (u32, usize) {
    let bytes = body.as_bytes()[start..].iter().take(most);
    let digits = bytes.map_while(|&byte| char::from(byte).to_digit(radix));
    digits.fold((0, start), |(value, end), digit| (value * radix + digit, end + 1))
}

#[inline]
fn hex_escape(
    body: &str,
    start: usize,
    count: usize,
    truncated: &'static str,
) -> Result<(u32, usize), Undecodable> {
    match digits(body, start + 2, count, 16) {
        (_, end) if end < start + 2 + count => Err(Undecodable { start, end, reason: truncated }),
        (0x11_0000.., end) => Err(Undecodable { start, end, reason: "illegal Unicode character" }),
        escape => Ok(escape),
    }
}

fn named_escape(body: &str, start: usize) -> Result<(u32, usize), Undecodable> {
    let malformed = |end| Err(Undecodable { start, end, reason: r"malformed \N character escape" });
    let Some(rest) = body[start + 2..].strip_prefix('{') else { return malformed(start + 2) };
    let name = match rest.split_once('}') {
        None => return malformed(body.len()),
        Some(("", _)) => return malformed(start + 3),
        Some((name, _)) => name,
    };
    let end = start + r"\N{}".len() + name.len();
    let unknown = Undecodable { start, end, reason: "unknown Unicode character name" };
    character_named(name).map(|c| (c.into(), end)).ok_or(unknown)
}

/// An escape that cannot be decoded, as offsets in the body.
struct Undecodable {
    start: usize,
    end: usize,
    reason: &'static str,
}

impl Undecodable {
    #[cold]
    fn message(&self, body: &str) -> String {
        format!(
            "(unicode error) 'unicodeescape' codec can't decode bytes in position {}-{}: {}",
            reported_position(body, self.start),
            reported_position(body, self.end) - 1,
            self.reason
        )
    }
}

/// CPython counts in an ASCII copy of the body. There a line ending is one byte, any other
/// character is `\UXXXXXXXX`, and a backslash with no ASCII after it is `\u005c`.
#[cold]
fn reported_position(body: &str, offset: usize) -> usize {
    let mut escaped = false;
    let width = |(at, c): (usize, char)| {
        let next = body.as_bytes().get(at + 1);
        escaped = c == '\\' && !escaped;
        match c {
            '\\' if escaped && !next.is_some_and(u8::is_ascii) => r"\u005c".len(),
            '\r' if next == Some(&b'\n') => 0,
            '\0'..='\x7f' => 1,
            _ => r"\UXXXXXXXX".len(),
        }
    };
    body[..offset].char_indices().map(width).sum()
}
