//! Lexes what the patterns in the grammar cannot: long brackets, and strings with their escapes.

use pegasp_runtime::{Error, Lexer, Span, Tokens};

use crate::TokenKind;

/// The tokens, and what is wrong with the last one if that is an `ERRORTOKEN`.
pub fn lex(source: &str) -> (Tokens<TokenKind>, Option<Error>) {
    if source.len() > Span::MAX_SOURCE_LEN {
        return (pegasp_runtime::lex(source), None);
    }
    let mut lexer = Lexer::new(source);
    if source.starts_with('#') {
        lexer.at = source.find('\n').unwrap_or(source.len());
    }
    let flaw = take_all(&mut lexer).err();
    lexer.take(if flaw.is_some() { TokenKind::Errortoken } else { TokenKind::Endmarker }, lexer.at);
    (lexer.tokens, flaw)
}

fn take_all(lexer: &mut Lexer<'_, TokenKind>) -> Result<(), Error> {
    let source = lexer.source;
    let extends_number = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.';
    loop {
        lexer.take_simple_tokens();
        let start = lexer.at;
        match lexer.scan() {
            Some((TokenKind::Blank, end)) => lexer.at = end,
            Some((TokenKind::Comment, end)) => lexer.at = comment_end(source, end)?,
            Some((kind @ TokenKind::LongString, end)) => {
                lexer.take(kind, long_end(source, start, end)?)
            }
            Some((TokenKind::Number, end)) if source[end..].starts_with(extends_number) => {
                return Err(Error::new(Span::new(start, end + 1), "this number is malformed"));
            }
            Some((kind, end)) => lexer.take(kind, end),
            None => match source[start..].chars().next() {
                None => return Ok(()),
                Some('"' | '\'') => lexer.take(TokenKind::String, string_end(source, start)?),
                Some(stray) => {
                    let span = Span::new(start, start + stray.len_utf8());
                    return Err(Error::new(span, format!("{stray:?} starts no token")));
                }
            },
        }
    }
}

/// The end of the comment whose `--` ends at `start`.
fn comment_end(source: &str, start: usize) -> Result<usize, Error> {
    let rest = &source[start..];
    match rest.strip_prefix('[').and_then(|it| it.trim_start_matches('=').strip_prefix('[')) {
        Some(inside) => long_end(source, start, source.len() - inside.len()),
        None => Ok(start + rest.find(['\r', '\n']).unwrap_or(rest.len())),
    }
}

/// The end of the bracket that closes the long bracket at `start..end`.
fn long_end(source: &str, start: usize, end: usize) -> Result<usize, Error> {
    let closer = source[start..end].replace('[', "]");
    match source[end..].find(&closer) {
        Some(offset) => Ok(end + offset + closer.len()),
        None => Err(Error::new(Span::new(start, end), "this long bracket is never closed")),
    }
}

/// The end of the string whose quote stands at `start`.
fn string_end(source: &str, start: usize) -> Result<usize, Error> {
    let flaw = |at, message| Error::new(Span::new(at, at + 1), message);
    let bytes = source.as_bytes();
    let mut at = start + 1;
    loop {
        at += match bytes.get(at) {
            Some(&byte) if byte == bytes[start] => return Ok(at + 1),
            None | Some(b'\r' | b'\n') => return Err(flaw(start, "this string is never closed")),
            Some(b'\\') => {
                1 + escape_length(&bytes[at + 1..])
                    .ok_or_else(|| flaw(at, "this escape is not valid"))?
            }
            Some(_) => 1,
        };
    }
}

/// The length of the escape that follows a backslash.
fn escape_length(after: &[u8]) -> Option<usize> {
    let count =
        |bytes: &[u8], wanted: fn(&u8) -> bool| bytes.iter().take_while(|it| wanted(it)).count();
    let value = |digits, radix| u32::from_str_radix(str::from_utf8(digits).ok()?, radix).ok();
    match after {
        [b'\r', b'\n', ..] | [b'\n', b'\r', ..] => Some(2),
        [byte, ..] if b"abfnrtv\\\"'\r\n".contains(byte) => Some(1),
        [b'z', rest @ ..] => Some(1 + count(rest, |byte| matches!(byte, b' ' | b'\t'..=b'\r'))),
        [b'x', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => Some(3),
        [b'u', b'{', rest @ ..] => {
            let (digits, rest) = rest.split_at(count(rest, u8::is_ascii_hexdigit));
            (rest.starts_with(b"}") && value(digits, 16)? < 1 << 31).then_some(digits.len() + 3)
        }
        _ => {
            let digits = &after[..count(after, u8::is_ascii_digit).min(3)];
            (value(digits, 10)? <= 255).then_some(digits.len())
        }
    }
}
