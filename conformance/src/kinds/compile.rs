//! What `symtable` and `compile()` give.

use crate::Kind;

pub const KINDS: &[Kind] = &[];
