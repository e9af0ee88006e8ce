//! What `ast.parse` gives.

use pegasp::DumpOptions;

use crate::{Case, Kind, describe};

/// The tree with its positions, or the error, and the warnings. It applies to every case.
pub const PARSE: Kind = Kind { name: "parse", oracle: "parse.tree_or_error", ours: tree_or_error };

pub const KINDS: &[Kind] =
    &[PARSE, Kind { name: "error-text", oracle: "parse.error_text", ours: error_text }];

fn tree_or_error(case: &Case) -> String {
    match case.parse() {
        Ok(tree) => {
            let options = DumpOptions { include_attributes: true, ..DumpOptions::default() };
            describe(None, tree.warnings()) + &tree.dump(&options) + "\n"
        }
        Err(error) => describe(Some(&error), error.warnings()),
    }
}

/// The source line that an error carries, as JSON.
fn error_text(case: &Case) -> String {
    format!("{}\n", serde_json::json!(case.parse().err().and_then(|error| error.text.clone())))
}
