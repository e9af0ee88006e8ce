//! Hints beyond CPython's, which are given only on stronger evidence.

use super::{hinted, may_be_typo, similar};
use crate::{Finding, TokenType, tokenize_partial};

/// Each trial checks the whole source.
const MAX_TRIALS: usize = 8;

/// A hint like that of [`keyword_hint`](super::keyword_hint), which does not give up on long code.
/// It is given if just one keyword, put in the place of a name on the error's line that is one slip
/// away from it, makes the whole of `source` compile. A name that is called, or that the source
/// uses elsewhere, is taken to be meant: `seen add(x)` lacks a dot, not an `and`.
///
/// ```
/// let source = format!("def f():\n{}    retrun x", "    x = 1\n".repeat(200));
/// let error = pegasp::parse(&source).unwrap_err();
/// assert!(pegasp::keyword_hint(&source, &error).is_none());
/// let hinted = pegasp::keyword_cure(&source, &error).unwrap();
/// assert_eq!(hinted.msg, "invalid syntax. Did you mean 'return'?");
/// ```
pub fn keyword_cure(source: &str, error: &Finding) -> Option<Finding> {
    let line = u32::try_from(error.lineno?).ok().filter(|_| may_be_typo(error))?;
    let (tokens, _) = tokenize_partial(source).ok()?;
    let names = tokens.iter().take_while(|token| token.start.0 <= line).filter(|token| {
        token.start.0 == line && token.kind == TokenType::Name && !similar::is_keyword(token.string)
    });
    let trials =
        names.flat_map(|name| similar::one_slip_from(name.string).map(move |it| (name, it)));
    let trials: Vec<_> = trials.take(MAX_TRIALS + 1).collect();
    if trials.len() > MAX_TRIALS {
        return None;
    }
    let mut cures = trials.into_iter().filter(|(name, keyword)| {
        let (start, end) = (name.span.start as usize, name.span.end as usize);
        !source[end..].starts_with('(')
            && tokens.iter().filter(|token| token.string == name.string).count() == 1
            && crate::check([&source[..start], keyword, &source[end..]].concat()).is_ok()
    });
    let (name, keyword) = cures.next().filter(|_| cures.next().is_none())?;
    Some(hinted(error, keyword, name.string, name.span.start as usize, name.start.1 as usize))
}
