//! What `ast.unparse`, `tokenize` and the optimiser give.

use crate::Kind;

pub const KINDS: &[Kind] = &[];
