//! The questions that are put to both sides. Each module has its twin in `oracle/`.

mod bytecode;
mod compile;
mod parse;
mod tools;
mod trees;

use anyhow::{Context, Result};
pub use parse::PARSE;

use crate::Case;

/// A question about a case, which both sides answer with the same text.
pub struct Kind {
    /// Names its tests and its folder of goldens.
    pub name: &'static str,
    /// The function in `oracle/` that gives CPython's answer, as `module.function`. Where that
    /// gives `None`, the kind does not apply to the case.
    pub oracle: &'static str,
    /// Pegasp's answer.
    pub ours: fn(&Case) -> String,
}

pub fn all() -> impl Iterator<Item = &'static Kind> {
    [parse::KINDS, trees::KINDS, tools::KINDS, compile::KINDS, bytecode::KINDS]
        .into_iter()
        .flatten()
}

pub fn named(name: &str) -> Result<&'static Kind> {
    all().find(|kind| kind.name == name).with_context(|| {
        let names: Vec<&str> = all().map(|kind| kind.name).collect();
        format!("the kinds are {}", names.join(", "))
    })
}
