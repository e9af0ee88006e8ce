//! Why there is no code.

use std::fmt;

use pegasp::SyntaxError;

/// How many nodes of one file may be compiled a further time, before [`Error::TooLarge`].
pub const MOST_REPEATS: u32 = 1_000_000;

/// CPython reads no objects that are nested deeper.
pub(crate) const MOST_DEPTH: usize = 2000;

/// Why there is no code.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Error {
    /// What [`pegasp::check`] finds.
    Syntax(SyntaxError),
    /// The tree has a node of this kind, which standard Python has no code for.
    Unsupported(&'static str),
    /// The bytecode would be far larger than the source: see [`MOST_REPEATS`].
    TooLarge,
    /// Code objects and constants are nested more than 2,000 deep, which `marshal` cannot hold.
    TooDeep,
}

impl From<SyntaxError> for Error {
    fn from(error: SyntaxError) -> Error {
        Error::Syntax(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Syntax(error) => error.fmt(f),
            Error::Unsupported(node) => {
                write!(f, "standard Python has no code for this {node} node")
            }
            Error::TooLarge => write!(
                f,
                "the bytecode would be too large: nested `finally` blocks, generator expressions \
                 or captures in a pattern repeat more than {MOST_REPEATS} nodes"
            ),
            Error::TooDeep => write!(f, "functions or constants are nested too deeply for marshal"),
        }
    }
}

impl std::error::Error for Error {}
