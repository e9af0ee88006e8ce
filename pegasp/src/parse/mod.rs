//! From source to a tree, or to the error that CPython would raise.

mod error;
mod options;
mod places;
mod target;

use std::borrow::Cow;
use std::cell::LazyCell;

pub use options::Options;
use pegasp_actions::{Draft, Place};
use pegasp_nodes::Mod;
use pegasp_runtime::{Arena, Failure, Input};
pub use pegasp_tokenizer::Mode;
use pegasp_tokenizer::{Settings, Tokenized, tokenize};
use pegasp_tokens::TokenKind;

use crate::tree::{Parsed, Storage};
use crate::{Finding, FindingKind, Source, SyntaxError, Tree, Version, future};
pub(crate) use error::explain;
pub(crate) use places::Places;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/parsing.md")]
#[doc = include_str!("../../../README.md")]
struct Manual;

/// About the most bytes of nodes that a token brings in ordinary code.
pub(crate) const BYTES_PER_TOKEN: usize = 32;

/// Parses a module, as `ast.parse` does. The source is text, or the bytes of a file.
///
/// ```
/// use pegasp::ast::{Mod, Stmt};
///
/// let tree = pegasp::parse("import os")?;
/// let Mod::Module(module) = tree.root() else { unreachable!() };
/// assert!(matches!(module.body, [Stmt::Import(import)] if import.names[0].name == "os"));
///
/// let error = pegasp::parse("print 'hello'").unwrap_err();
/// assert_eq!(error.msg, "Missing parentheses in call to 'print'. Did you mean print(...)?");
/// # Ok::<(), pegasp::SyntaxError>(())
/// ```
///
/// # Errors
///
/// The error that CPython raises.
#[inline]
pub fn parse<'s>(source: impl Into<Source<'s>>) -> Result<Tree, SyntaxError> {
    parse_source(source.into(), &Options::default())
}

/// The same as [`parse`], with options.
///
/// # Errors
///
/// The error that CPython raises.
#[inline]
pub fn parse_with<'s>(
    source: impl Into<Source<'s>>,
    options: &Options,
) -> Result<Tree, SyntaxError> {
    parse_source(source.into(), options)
}

fn parse_source(source: Source, options: &Options) -> Result<Tree, SyntaxError> {
    let text = source.decode_for_mode(options.mode == Mode::Exec)?;
    let mut tokenized = tokenize_for(&text, options.into(), options);

    // Borrowed text is copied into the arena, which saves an allocation.
    let (owned, borrowed) = match text {
        Cow::Owned(text) => (text, ""),
        Cow::Borrowed(text) => (String::new(), text),
    };
    let capacity = borrowed.len() + BYTES_PER_TOKEN * (tokenized.tokens.kinds().len() + 4);
    Tree::build(Storage { text: owned, arena: Arena::with_capacity(capacity) }, |storage| {
        let arena = &storage.arena;
        let source = if borrowed.is_empty() { &storage.text } else { &*arena.alloc_str(borrowed) };
        let (root, warnings) = parse_tokens(source, &mut tokenized, arena, options)?;
        // Python's `tokenize` does not know `<>`.
        let keeps = options.keep_tokens && tokenized.context.barry_from.get().is_none();
        let tokens = keeps.then(|| Box::new(tokenized.tokens));
        Ok(Parsed { tokens, ..Parsed::new(root, source, warnings, options) })
    })
}

impl<'a> Parsed<'a> {
    #[inline]
    pub fn new(root: Mod<'a>, source: &'a str, warnings: Vec<Finding>, options: &Options) -> Self {
        let Options { top_level_await, separate_statements, .. } = *options;
        let (tokens, repairs) = (None, Vec::new());
        Parsed { root, source, warnings, tokens, top_level_await, separate_statements, repairs }
    }
}

#[inline]
pub(crate) fn tokenize_for(text: &str, settings: Settings, options: &Options) -> Tokenized {
    let mut tokenized = tokenize(text, settings);
    tokenized.context.feature_version = options.feature_version.unwrap_or(u8::MAX);
    tokenized.context.target_version = options.target_version.map_or(u8::MAX, Version::minor);
    tokenized
}

#[inline]
fn parse_tokens<'a>(
    source: &'a str,
    tokenized: &mut Tokenized,
    arena: &'a Arena,
    options: &Options,
) -> Result<(Mod<'a>, Vec<Finding>), SyntaxError> {
    let mut outcome = run_parser(source, tokenized, arena, options.mode);
    // Only the parser can tell where `barry_as_FLUFL` changes the tokens.
    if let (Err(_), diamonds_from @ Some(_)) = (&outcome, tokenized.context.barry_from.get()) {
        *tokenized = tokenize_for(source, Settings { diamonds_from, ..options.into() }, options);
        outcome = run_parser(source, tokenized, arena, options.mode);
    }
    let parsed = match outcome {
        Ok(parsed) => parsed,
        Err(failure) => return Err(error::explain(source, tokenized, failure, options)),
    };
    if options.mode == Mode::Single {
        error::check_single(source, tokenized, parsed.furthest, options)?;
    }
    let error = errors_after_parsing(source, parsed.value, tokenized, options).next();
    let warnings = match tokenized.context.warnings.take() {
        none if none.is_empty() => Vec::new(),
        warnings => Places::new(source, options).warnings(warnings),
    };
    match error {
        Some(error) => Err(SyntaxError::new(error, warnings)),
        None => Ok((parsed.value, warnings)),
    }
}

/// What is refused in source that the grammar takes.
#[inline]
pub(crate) fn errors_after_parsing<'s>(
    source: &'s str,
    root: Mod<'s>,
    tokenized: &'s Tokenized,
    options: &'s Options,
) -> impl Iterator<Item = Finding> {
    let places = LazyCell::new(|| Places::new(source, options));
    let unknown = future::unknown_features(root).map(move |(span, message)| {
        places.in_bytes(Draft::of_parser(FindingKind::UnknownFeature, span, message), span)
    });
    let targets = options.target_version.into_iter();
    unknown.chain(targets.flat_map(move |_| target::unsupported(source, tokenized, options)))
}

#[inline]
pub(crate) fn run_parser<'a>(
    source: &'a str,
    tokenized: &Tokenized,
    arena: &'a Arena,
    mode: Mode,
) -> Result<pegasp_runtime::Parsed<Mod<'a>>, Failure<TokenKind, Draft<Place>>> {
    let input = Input { source, tokens: &tokenized.tokens, arena, state: &tokenized.context };
    match mode {
        Mode::Exec => pegasp_parser::parse_file(input),
        Mode::Eval => pegasp_parser::parse_eval(input),
        Mode::Single => pegasp_parser::parse_interactive(input),
        Mode::FuncType => pegasp_parser::parse_func_type(input),
    }
}
