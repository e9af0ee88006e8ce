//! What grammars and schemas have in common: files that import one another, places in them, and
//! diagnostics about those places.
//!
//! `pegasp-pegen` and `pegasp-asdl` export what their users need of this crate.

#![forbid(unsafe_code)]

mod cargo;
mod diagnostic;
mod file;
mod imports;
mod names;
mod sources;

pub use cargo::watch;
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use file::{Place, SourceFile, Text};
pub use imports::{Imports, Loader, load_from_disk};
pub use names::{Names, nearest};
pub use sources::{Parsed, Sources};
