//! What `compile()` finds in source that parses.
//!
//! CPython looks at a tree three times, and any error of one pass beats those of the next:
//! `finally.rs` only warns, then comes the symbol table, then `checker.rs`. For a target
//! version, the last two run again by the rules of that version.

mod all;
mod blocks;
mod checker;
mod definitions;
mod finally;
mod literals;
mod patterns;
mod visit;

pub use all::check_all;
use rustc_hash::FxHashSet;

use crate::analysis::{Draft, Errors, Wanted};
use crate::{
    Finding, FindingKind, Options, Source, SyntaxError, Tree, ValidTree, Version, parse_with,
    symtable,
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/checking.md")]
struct Manual;

/// Finds what Python's `compile(source, "<unknown>", "exec")` raises, or else its warnings.
///
/// ```
/// let error = pegasp::check("for x in y: pass\nelse: break").unwrap_err();
/// assert_eq!((error.msg.as_str(), error.lineno), ("'break' outside loop", Some(2)));
///
/// let warnings = pegasp::check("assert (x, 'why')")?;
/// assert_eq!(warnings[0].msg, "assertion is always true, perhaps remove parentheses?");
/// # Ok::<(), pegasp::SyntaxError>(())
/// ```
pub fn check<'s>(source: impl Into<Source<'s>>) -> Result<Vec<Finding>, SyntaxError> {
    check_with(source, &Options::default())
}

/// [`check`] in another mode, or for another version of Python.
pub fn check_with<'s>(
    source: impl Into<Source<'s>>,
    options: &Options,
) -> Result<Vec<Finding>, SyntaxError> {
    let source = source.into();
    let Some(target) = options.target_version else { return parse_with(source, options)?.check() };
    let tree = parse_with(source.clone(), options).or_else(|error| {
        // An error in every version matters more than syntax that is too new.
        check_with(source, &Options { target_version: None, ..options.clone() }).and(Err(error))
    })?;
    let warnings = tree.check()?;
    let tree = ValidTree::from(&tree);
    match unsupported(tree, target, Wanted::First).into_iter().next() {
        Some((error, since)) => Err(tree.error(as_unsupported(error, since), warnings)),
        None => Ok(warnings),
    }
}

/// What the compiler of an older version has against a tree, each with the version that ended it.
fn unsupported(tree: ValidTree, target: Version, wanted: Wanted) -> Vec<(Draft, Version)> {
    let errors = |version| passes(tree, version, wanted, &mut Vec::new()).into_distinct();
    let mut older = Version::ALL.into_iter().filter(|it| (target..Version::LATEST).contains(it));
    let refused = older.next().map(errors).unwrap_or_default();
    let mut refused: Vec<_> = refused.into_iter().map(|it| (it, Version::LATEST)).collect();
    for version in older {
        let mut open = refused.iter_mut().filter(|it| it.1 == Version::LATEST).peekable();
        if open.peek().is_none() {
            break;
        }
        let left: FxHashSet<_> =
            errors(version).iter().map(|it| (it.kind, it.place.span)).collect();
        open.filter(|(it, _)| !left.contains(&(it.kind, it.place.span)))
            .for_each(|it| it.1 = version);
    }
    refused
}

fn as_unsupported(mut error: Draft, since: Version) -> Draft {
    error.kind = FindingKind::UnsupportedSyntax;
    error.message += &format!(" (only Python {since} and greater allow this)");
    error
}

fn passes(tree: ValidTree, version: Version, wanted: Wanted, warnings: &mut Vec<Draft>) -> Errors {
    let mut errors = Errors::new(wanted);
    tree.for_each_part(&mut errors, |tree, errors| {
        let generators = symtable::check(tree, version, errors);
        if !errors.is_full() {
            checker::check(tree, version, &generators, warnings, errors);
        }
    });
    errors
}

impl Tree {
    /// Does what [`check`] does after it has parsed. The parser's warnings come first.
    ///
    /// A tree that was [recovered](crate::recover) from errors gives the first of them.
    pub fn check(&self) -> Result<Vec<Finding>, SyntaxError> {
        ValidTree::from(self).check()
    }
}

impl ValidTree<'_> {
    /// Finds the `SyntaxError` that Python's `compile()` raises for the tree, or else its warnings.
    pub fn check(self) -> Result<Vec<Finding>, SyntaxError> {
        self.require_no_syntax_error()?;
        self.require_known_features()?;
        let mut drafts = finally::warnings(self.root());
        let outcome = passes(self, Version::LATEST, Wanted::First, &mut drafts).into_first();
        let mut warnings = self.warnings();
        warnings.extend(drafts.into_iter().map(|draft| self.warning(draft)));
        match outcome {
            Ok(()) => Ok(warnings),
            Err(error) => Err(self.error(error, warnings)),
        }
    }
}

/// What [`ValidTree::check`] gives and the symbol table, for one walk less than the two would take.
pub fn check_with_symtable(
    tree: ValidTree<'_>,
) -> Result<(Vec<Finding>, symtable::SymbolTable<'_>), SyntaxError> {
    tree.require_no_syntax_error()?;
    tree.require_known_features()?;
    let (mut drafts, mut errors) = (finally::warnings(tree.root()), Errors::new(Wanted::First));
    let (generators, table) = symtable::check_and_build(tree, &mut errors);
    tree.for_each_part(&mut errors, |tree, errors| {
        if !errors.is_full() {
            checker::check(tree, Version::LATEST, &generators, &mut drafts, errors);
        }
    });
    let mut warnings = tree.warnings();
    warnings.extend(drafts.into_iter().map(|draft| tree.warning(draft)));
    match errors.into_first() {
        Ok(()) => Ok((warnings, table)),
        Err(error) => Err(tree.check().err().unwrap_or_else(|| tree.error(error, warnings))),
    }
}
