//! What stops the tokenizer.

use pegasp_actions::{Draft, FindingKind, Stage};
use pegasp_runtime::Span;

/// Where the tokenizer has stopped, in the ways that CPython places its errors.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    /// At the character before an offset, with no width.
    After(usize),
    /// Over a range.
    Over(Span),
    /// At the end of the text, inside brackets or after a backslash.
    End,
    /// At the character at this offset, which follows a backslash.
    Continuation(usize),
    /// At the end of the line whose indentation ends at this offset.
    LineEnd(usize),
    /// At the start of such a line.
    LineStart(usize),
}

/// The box keeps the result of each step in a register.
pub(crate) type Step<T = ()> = Result<T, Box<Draft<Stop>>>;

#[cold]
pub(crate) fn stop<T>(kind: FindingKind, place: Stop, message: impl Into<String>) -> Step<T> {
    Err(Box::new(Draft { kind, stage: Stage::Tokenizer, message: message.into(), place }))
}

/// Stops at the character before an offset, as most errors do.
#[cold]
pub(crate) fn fail<T>(kind: FindingKind, offset: usize, message: impl Into<String>) -> Step<T> {
    stop(kind, Stop::After(offset), message)
}

#[cold]
pub(crate) fn unexpected_end<T>() -> Step<T> {
    stop(FindingKind::UnexpectedEnd, Stop::End, "unexpected EOF while parsing")
}
