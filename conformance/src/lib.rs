//! Compares Pegasp with CPython: on committed cases through goldens, and live on any source.
//!
//! A [`Case`] is a source with its options. A [`Kind`] is a question that both sides answer with
//! text: Pegasp in this process, and CPython in an [`Oracle`].

mod answer;
mod case;
pub mod golden;
pub mod kinds;
pub mod mutants;
mod oracle;
pub mod recovery;
pub mod shapes;

use std::path::Path;

pub use answer::{Agreement, agreement, describe, difference};
pub use case::{Case, Settings};
pub use kinds::Kind;
pub use oracle::{Oracle, ask_each};

/// The folder of this crate.
pub fn home() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}
