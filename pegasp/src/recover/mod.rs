//! A tree for any source, and all its syntax errors.
//!
//! The generator's runtime finds the repairs. This gives it Python's tokenizer, and words the errors.

mod errors;
mod extent;
mod marks;
mod read;

use std::borrow::Cow;

use pegasp_nodes::{Build, Mod};
use pegasp_parser::generated_probes::VOCABULARY;
use pegasp_runtime::recovery::{Mended, mend};
use pegasp_runtime::{Arena, LineIndex};

use crate::parse::{BYTES_PER_TOKEN, Places, errors_after_parsing, run_parser};
use crate::tree::{Parsed, Storage};
use crate::{
    Finding, FindingKind, Mode, Options, Repair, Source, Span, Tree, Version, parse_with, tokens,
};
use read::Reader;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/recovery.md")]
struct Manual;

/// Parses a module that may have errors, and gives a tree of all that is sound in it.
///
/// The first error is the one that [`parse`](crate::parse) gives. The others follow in the order of
/// the source, each in the words that CPython would use if it were the only one.
///
/// ```
/// let (tree, errors) = pegasp::recover("def f(a, b)\n    return a +\nprint(f(1, 2))\n");
/// let found: Vec<_> = errors.iter().map(|error| (error.lineno, error.msg.as_str())).collect();
/// assert_eq!(found, [(Some(1), "expected ':'"), (Some(2), "invalid syntax")]);
/// assert_eq!(tree.repairs()[0].inserted, ":");
/// ```
pub fn recover<'s>(source: impl Into<Source<'s>>) -> (Tree, Vec<Finding>) {
    recover_with(source, &Options::default())
}

/// The same as [`recover`], with options.
pub fn recover_with<'s>(source: impl Into<Source<'s>>, options: &Options) -> (Tree, Vec<Finding>) {
    let source = source.into();
    let lent = match &source {
        Source::Text(text) => Source::Text(Cow::Borrowed(&**text)),
        Source::Bytes(bytes) => Source::Bytes(Cow::Borrowed(&**bytes)),
    };
    let first = match parse_with(lent, options) {
        Ok(tree) => return (tree.recovered(&[]), Vec::new()),
        Err(error) => error.into_finding(),
    };
    let text = match first.kind {
        FindingKind::SourceTooLong => String::new(),
        _ => source.to_string_lossy().into_owned(),
    };
    let text = if text.len() > Span::MAX_SOURCE_LEN { String::new() } else { text };
    let (mut errors, arena) =
        (Vec::new(), Arena::with_capacity(text.len() / 4 * BYTES_PER_TOKEN / 2));
    let tree = Tree::build(Storage { text, arena }, |Storage { text, arena }| {
        let parsed;
        (parsed, errors) = repair(text, arena, first, options);
        Ok::<_, std::convert::Infallible>(parsed)
    });
    let Ok(tree) = tree;
    (tree.recovered(&errors), errors)
}

fn repair<'a>(
    source: &'a str,
    arena: &'a Arena,
    first: Finding,
    options: &Options,
) -> (Parsed<'a>, Vec<Finding>) {
    // The tokenizer takes a NUL for the end. This is no token either, and is as long.
    let readable = match first.kind {
        FindingKind::NullByte => Cow::Owned(source.replace('\0', "?")),
        _ => Cow::Borrowed(source),
    };
    // What the prompt refuses as a second statement is sound all the same.
    let mode = if options.mode == Mode::Single { Mode::Exec } else { options.mode };
    let plain = Options { mode, type_comments: options.type_comments, ..Options::default() };
    let reader = Reader::new(&plain);
    let build = |mended: &Mended| {
        let mut tokenized = reader.restored(mended.whole());
        tokenized.context.target_version = options.target_version.map_or(u8::MAX, Version::minor);
        let parsed = run_parser(source, &tokenized, arena, mode)
            .map_err(|it| it.offset(&tokenized.tokens))?;
        Ok((parsed.value, tokenized))
    };
    let start = first.span.start as usize;
    let (built, mended) =
        mend(&readable, start, &VOCABULARY, &mut |text, care| reader.read(text, care), build);

    let mut later = Vec::new();
    let (root, warnings, tokens, repairs) = match built {
        Some((root, tokenized)) => {
            let repairs = mended.repairs();
            later.extend(errors_after_parsing(source, root, &tokenized, options));
            let root = marks::mark(arena, root, &repairs, &tokenized.tokens);
            (root, tokenized.context.warnings.take(), tokenized.tokens, repairs)
        }
        None => {
            let all = Repair { span: Span::new(0, source.len()), inserted: String::new() };
            (marks::alone(arena, mode, all.span), Vec::new(), tokens::Buffer::default(), vec![all])
        }
    };
    let root = match (root, options.mode) {
        (Mod::Module(module), Mode::Single) => {
            marks::at(arena, Span::NONE).Interactive(module.body)
        }
        _ => root,
    };
    let lines = LineIndex::new(source);
    let errors = errors::all(first, later, &mended, &tokens, &reader, source, &lines);
    let warnings = match warnings.is_empty() {
        true => Vec::new(),
        false => Places::new(source, options).warnings(warnings),
    };
    (
        Parsed {
            tokens: Some(Box::new(tokens)),
            repairs,
            ..Parsed::new(root, source, warnings, options)
        },
        errors,
    )
}
