//! What `compile()` finds in source that parses.
//!
//! CPython looks at a tree three times, and any error of one pass beats those of the next:
//! `finally.rs` only warns, then comes the symbol table, then `checker.rs`. For a target
//! version, the last two run again by the rules of that version.

mod blocks;
mod checker;
mod definitions;
mod finally;
mod literals;
mod patterns;
mod visit;

use crate::analysis::Draft;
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
    match unsupported((&tree).into(), target) {
        Some(error) => Err(ValidTree::from(&tree).error(error, warnings)),
        None => Ok(warnings),
    }
}

/// What an older compiler has against a tree that the latest one takes, and when that ended.
fn unsupported(tree: ValidTree, target: Version) -> Option<Draft> {
    let older = Version::ALL.into_iter().filter(|it| (target..Version::LATEST).contains(it));
    let mut outcomes = older.map(|version| (version, passes(tree, version, &mut Vec::new()).err()));
    let mut error = outcomes.next()?.1?;
    let is_same = |it: &Draft| (it.kind, it.place) == (error.kind, error.place);
    let cured = outcomes.find(|(_, it)| !it.as_ref().is_some_and(is_same));
    let since = cured.map_or(Version::LATEST, |(version, _)| version);
    error.kind = FindingKind::UnsupportedSyntax;
    error.message += &format!(" (only Python {since} and greater allow this)");
    Some(error)
}

fn passes(tree: ValidTree, version: Version, warnings: &mut Vec<Draft>) -> Result<(), Draft> {
    tree.for_each_part(|tree| {
        let generators = symtable::check(tree, version)?;
        checker::check(tree, version, &generators, warnings)
    })
}

impl Tree {
    /// Does what [`check`] does after it has parsed. The parser's warnings come first.
    pub fn check(&self) -> Result<Vec<Finding>, SyntaxError> {
        ValidTree::from(self).check()
    }
}

impl ValidTree<'_> {
    /// Finds the `SyntaxError` that Python's `compile()` raises for the tree, or else its warnings.
    pub fn check(self) -> Result<Vec<Finding>, SyntaxError> {
        self.require_known_features()?;
        let mut drafts = finally::warnings(self.root());
        let outcome = passes(self, Version::LATEST, &mut drafts);
        let mut warnings = self.warnings();
        warnings.extend(drafts.into_iter().map(|draft| self.warning(draft)));
        match outcome {
            Ok(()) => Ok(warnings),
            Err(error) => Err(self.error(error, warnings)),
        }
    }
}
