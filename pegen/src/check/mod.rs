//! Finds the errors in a grammar, all at once.
//!
//! An error is reported only where it is certain. What could not be read or resolved is taken to
//! match anything, so that one error does not show as several.

mod hidden;
mod names;
mod recovery;
mod recursion;
pub mod rust;
mod settings;
mod tokens;
mod unused;

use crate::model::Model;
use crate::read::Reading;
use crate::syntax::Grammar;
use crate::{Diagnostics, Imports, Severity};

/// A grammar without errors.
#[derive(Clone, Debug)]
pub struct Checked {
    /// The grammar, with its imports merged in.
    pub grammar: Grammar,
    /// What is allowed, but probably not meant.
    pub warnings: Diagnostics,
}

/// Reads a grammar and checks it. `name` is its path, for messages and imports.
///
/// # Errors
///
/// Every error, and the warnings too.
pub fn check(name: &str, text: &str, imports: &Imports) -> Result<Checked, Diagnostics> {
    let Reading { grammar, errors: mut found, incomplete, .. } = Reading::new(name, text, imports);
    if !incomplete {
        let is_whole = found.is_empty();
        names::check(&grammar, is_whole, &mut found);
        settings::check(&grammar, &mut found);
        if let Some(model) = Model::despite_errors(&grammar, &mut found) {
            tokens::check(&model, is_whole, &mut found);
            recursion::check(&model, &mut found);
            hidden::check(&model, &mut found);
            // The text that could not be read may hold the uses.
            if is_whole {
                recovery::check(&grammar, &model, &mut found);
                unused::check(&grammar, &model, &mut found);
            }
        }
    }
    let found = Diagnostics::new(&grammar.files, found);
    match found.count(Severity::Error) {
        0 => Ok(Checked { grammar, warnings: found }),
        _ => Err(found),
    }
}
