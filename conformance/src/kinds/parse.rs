//! What `ast.parse` gives.

use pegasp::DumpOptions;

use crate::{Case, Kind, describe};

/// The tree with its positions, or the error, and the warnings. It applies to every case.
pub const PARSE: Kind = Kind { name: "parse", oracle: "parse.tree_or_error", ours: tree_or_error };

pub const KINDS: &[Kind] = &[PARSE];

fn tree_or_error(case: &Case) -> String {
    match case.parse() {
        Ok(tree) => {
            let options = DumpOptions { include_attributes: true, ..DumpOptions::default() };
            describe(None, tree.warnings())
                + &pegasp::dump(tree.root(), &options, tree.lines())
                + "\n"
        }
        Err(error) => describe(Some(&error), error.warnings()),
    }
}
