//! What `compile()` finds in source that parses.
//!
//! CPython looks at a tree three times, and any error of one pass beats those of the next:
//! `finally.rs` only warns, then comes the symbol table, then `codegen/`.

mod codegen;
mod fault;
mod finally;
mod future;
pub(crate) mod shape;

pub(crate) use self::fault::{Fault, FirstFault};
pub(crate) use self::future::{Future, is_future_import};
use crate::{Finding, Options, Source, SyntaxError, Tree, parse_with, symtable};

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
    parse_with(source, options)?.check()
}

impl Tree {
    /// Does what [`check`] does after it has parsed. The parser's warnings come first.
    pub fn check(&self) -> Result<Vec<Finding>, SyntaxError> {
        let mut faults = finally::warnings(self.root());
        let outcome = symtable::check(self.root())
            .and_then(|generators| codegen::check(self, &generators, &mut faults));
        let mut warnings = self.warnings().to_vec();
        warnings.extend(faults.into_iter().map(|fault| fault.warn(self)));
        match outcome {
            Ok(()) => Ok(warnings),
            Err(fault) => Err(fault.raise(self, warnings)),
        }
    }
}
