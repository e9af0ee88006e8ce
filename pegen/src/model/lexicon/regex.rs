//! From the pattern of a token to a regex that a lexer can be made of.

use regex_syntax::hir::{Hir, HirKind};

use crate::Diagnostic;
use crate::syntax::{Pattern, Place, Text, TokenDef, is_token_name};

/// The most characters and classes that a regex may have once its counted repeats are written out.
const MAX_SIZE: usize = 2000;
/// The most bytes of a regex with its fragments written out.
const MAX_LENGTH: usize = 50_000;

/// The regex of a token, with the patterns of the tokens that it names as `{NAME}`.
pub fn parse(token: &TokenDef, written: &Text, tokens: &[TokenDef]) -> Result<Hir, Diagnostic> {
    let text = with_fragments(written, tokens, &mut vec![&*token.name.text])?;
    let place = written.place;
    let regex = regex_syntax::parse(&text).map_err(|error| {
        let (cause, span) = match &error {
            regex_syntax::Error::Parse(error) => (error.kind().to_string(), Some(error.span())),
            regex_syntax::Error::Translate(error) => (error.kind().to_string(), Some(error.span())),
            other => (other.to_string(), None),
        };
        let place = span.filter(|_| text == written.text).map_or(place, |span| Place {
            start: place.start + span.start.offset,
            end: place.start + span.end.offset,
            ..place
        });
        Diagnostic::error(place, format!("invalid regex: {cause}"))
            .help("the syntax is the `regex` crate's; `\\` before a symbol matches that symbol")
    })?;
    let (cause, help) = if regex.properties().minimum_len() == Some(0) && !token.fragment {
        (
            "this token can match empty text",
            "make it take a character, as `+` does and `*` does not",
        )
    } else if !regex.properties().look_set().is_empty() {
        (
            "a token cannot look at the text around it",
            "remove `^`, `$` and `\\b`: the longest match wins",
        )
    } else if size(&regex) > MAX_SIZE {
        return Err(too_large(place));
    } else {
        return Ok(regex);
    };
    Err(Diagnostic::error(place, cause).help(help))
}

pub fn too_large(place: Place) -> Diagnostic {
    Diagnostic::error(place, "this regex is too large")
        .help("repeat with `+`, and check the length in an action")
}

/// `open` has the names of the tokens whose patterns are being written out.
fn with_fragments<'t>(
    regex: &Text,
    tokens: &'t [TokenDef],
    open: &mut Vec<&'t str>,
) -> Result<String, Diagnostic> {
    let (mut result, mut rest, mut classes) = (String::new(), &*regex.text, 0_usize);
    while let Some(next) = rest.chars().next() {
        let braced = |from: usize| rest.find('}').map_or(from, |end| end + 1);
        let length = match rest.as_bytes() {
            [b'\\', b'p' | b'P' | b'x' | b'u' | b'U' | b'b', b'{', ..] => braced(3),
            [b'\\', ..] => rest.chars().take(2).map(char::len_utf8).sum(),
            [b'[', b'^', b']', ..] => 3,
            [b'[', b']', ..] => 2,
            [b'{', ..]
                if classes == 0
                    && rest[1..].starts_with(|c: char| c == '_' || c.is_alphabetic()) =>
            {
                braced(1)
            }
            _ => next.len_utf8(),
        };
        classes = (classes + usize::from(next == '[')).saturating_sub(usize::from(next == ']'));
        let start = regex.place.end - rest.len();
        let piece;
        (piece, rest) = rest.split_at(length);
        match piece
            .strip_prefix('{')
            .and_then(|it| it.strip_suffix('}'))
            .filter(|it| is_token_name(it))
        {
            None => result += piece,
            Some(name) => {
                let place = Place { start, end: start + length, ..regex.place };
                result += &format!("(?:{})", fragment(name, place, tokens, open)?);
            }
        }
        if result.len() > MAX_LENGTH {
            return Err(too_large(regex.place));
        }
    }
    Ok(result)
}

fn fragment<'t>(
    name: &str,
    place: Place,
    tokens: &'t [TokenDef],
    open: &mut Vec<&'t str>,
) -> Result<String, Diagnostic> {
    let token = tokens.iter().find(|token| token.name.text == name);
    match token.map(|token| (token, &token.pattern)) {
        Some((_, Pattern::Literal(text))) => Ok(regex_syntax::escape(&text.text)),
        Some((token, Pattern::Regex(regex))) if !open.contains(&name) && open.len() < 32 => {
            open.push(&token.name.text);
            let text = with_fragments(regex, tokens, open);
            open.pop();
            text
        }
        Some((_, Pattern::Regex(_))) => {
            Err(Diagnostic::error(place, format!("`{name}` is part of itself"))
                .help("a regex cannot nest; enter a mode with `(push MODE)` for that"))
        }
        _ => Err(Diagnostic::error(place, format!("there is no pattern `{name}`"))
            .help(format!(
                "declare it, as in `{name} (fragment): /regex/`, or write `\\{{` for the brace"
            ))
            .suggest(name, &tokens.iter().map(|token| &*token.name.text).collect())),
    }
}

/// The number of characters and classes in a regex, with its counted repeats written out.
pub fn size(regex: &Hir) -> usize {
    let copies = match regex.kind() {
        HirKind::Repetition(repeat) => repeat.max.unwrap_or(repeat.min).max(1) as usize,
        _ => 1,
    };
    regex
        .kind()
        .subs()
        .iter()
        .map(size)
        .fold(0, usize::saturating_add)
        .max(1)
        .saturating_mul(copies)
}

/// A regex that matches exactly `text`, or it in either case.
pub fn literal(text: &str, ignores_case: bool) -> Hir {
    let folded = || regex_syntax::parse(&format!("(?i){}", regex_syntax::escape(text))).ok();
    ignores_case.then(folded).flatten().unwrap_or_else(|| Hir::literal(text.as_bytes()))
}

/// What is before the one group of a regex that is not within another or repeated, it, and the rest.
pub fn around_group(regex: &Hir) -> Option<[Hir; 3]> {
    let parts = match regex.kind() {
        HirKind::Concat(parts) => parts,
        _ => std::slice::from_ref(regex),
    };
    let is_group = |part: &Hir| matches!(part.kind(), HirKind::Capture(_));
    let at = parts.iter().position(is_group).filter(|&at| !parts[at + 1..].iter().any(is_group))?;
    Some([&parts[..at], &parts[at..=at], &parts[at + 1..]].map(|parts| Hir::concat(parts.to_vec())))
}
