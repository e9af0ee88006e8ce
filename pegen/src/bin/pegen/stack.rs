//! Finds the stack for the Rust in a grammar. Reading, printing and dropping it all recurse, and
//! `syn` sets no limit.

use pegen::syntax::{Grammar, Place};
use pegen::{Diagnostic, Diagnostics};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::Failure;

/// What a command needs for all but deep Rust. A main thread may have only a megabyte.
pub const BASE: usize = 16 << 20;
/// The most that `syn` and `prettyplease` use for one level, with room to spare.
const PER_LEVEL: usize = if cfg!(debug_assertions) { 64 << 10 } else { 12 << 10 };
/// Past this, Rust is refused.
const MAX_LEVELS: usize = 20_000;

/// Runs `work` with at least `size` bytes of stack.
pub fn with<T>(size: usize, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    if stacker::remaining_stack().is_some_and(|left| left >= size) {
        return work();
    }
    // stacker panics if it gets no memory, so ask first.
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(size + BASE).map_err(|_| {
        Failure::trouble(format_args!("there is no memory for a stack of {} MB", size >> 20))
    })?;
    drop(std::hint::black_box(room));
    stacker::grow(size, work)
}

/// Runs `work`, which may parse the Rust of a grammar, on a stack that is deep enough.
pub fn for_rust<T>(
    grammar: &Grammar,
    work: impl FnOnce() -> Result<T, Failure>,
) -> Result<T, Failure> {
    let (mut deepest, mut errors) = (0, Vec::new());
    for (code, _) in grammar.code() {
        let levels = levels(code.text.parse().unwrap_or_default());
        deepest = deepest.max(levels);
        if levels > MAX_LEVELS {
            let message = format!("this Rust chains or nests more than {MAX_LEVELS} tokens");
            let start = Place { end: code.place.start, ..code.place };
            errors.push(Diagnostic::error(start, message).help("split it into statements"));
        }
    }
    if !errors.is_empty() {
        return Err(Diagnostics::new(&grammar.files, errors).into());
    }
    with(BASE / 2 + deepest * PER_LEVEL, work)
}

/// A bound on the depth of the syntax tree of some Rust: each level takes at least one token of a
/// run that nothing parts, and a group adds its own levels to those of the run around it.
fn levels(code: TokenStream) -> usize {
    let (mut deepest, mut pending) = (0, vec![(code, 0)]);
    while let Some((stream, above)) = pending.pop() {
        let tokens: Vec<_> = stream.into_iter().collect();
        // After `<` or `|`, a comma may stand within generics or the parameters of a closure.
        let mut in_list = false;
        let continues = |token: &TokenTree, next: &TokenTree| {
            let goes_on = match (token, next) {
                // The pattern of an arm is over, with any `|` in it.
                (TokenTree::Punct(one), TokenTree::Punct(other))
                    if (one.as_char(), other.as_char()) == ('=', '>') =>
                {
                    in_list = false;
                    true
                }
                (TokenTree::Punct(punct), _) => {
                    in_list |= matches!(punct.as_char(), '<' | '|');
                    punct.as_char() != ';' && (punct.as_char() != ',' || in_list)
                }
                (TokenTree::Group(block), TokenTree::Ident(word))
                    if block.delimiter() == Delimiter::Brace =>
                {
                    ["as", "else", "if", "in"].iter().any(|&joins| word == joins)
                }
                _ => true,
            };
            in_list &= goes_on;
            goes_on
        };
        for run in tokens.chunk_by(continues) {
            let level = above + run.len();
            deepest = deepest.max(level);
            pending.extend(run.iter().filter_map(|token| match token {
                TokenTree::Group(group) => Some((group.stream(), level)),
                _ => None,
            }));
        }
    }
    deepest
}
