//! Why a tree cannot be written back.

use std::fmt;

use crate::UnparseError;

/// Why a changed tree has no source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RewriteError {
    /// A node that must be printed has no text, such as an `If` with an empty body.
    Unprintable(UnparseError),
    /// No text parses to the tree, as if it had a name with a blank in it. This says what went
    /// wrong with the plainest.
    Unwritable(String),
    /// The file's encoding lacks a character, in a place where no escape can stand for it.
    Unencodable(char),
    /// The bytes would be read in another encoding, since a comment that names one has come up
    /// into the first two lines.
    OtherEncoding,
    /// The bytes are not those that the tree was parsed from.
    OtherSource,
    /// The source has syntax errors, so its tree has holes.
    Recovered,
    /// The root is of another kind than the parse gave.
    OtherRoot {
        /// The kind of the parsed root, such as `Module`.
        expected: &'static str,
        /// The kind of the new one.
        found: &'static str,
    },
}

impl fmt::Display for RewriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unprintable(UnparseError { node, reason }) => {
                write!(f, "cannot write {node}: {reason}")
            }
            Self::Unwritable(reason) => write!(f, "no source parses to this tree: {reason}"),
            Self::Unencodable(character) => {
                write!(
                    f,
                    "the file's encoding has no U+{:04X}, and only a string can escape it",
                    u32::from(*character)
                )
            }
            Self::OtherEncoding => f.write_str(
                "a comment that names another encoding would come to the top of the file",
            ),
            Self::Recovered => f.write_str("the source has syntax errors, so its tree has holes"),
            Self::OtherSource => f.write_str("the tree was not parsed from these bytes"),
            Self::OtherRoot { expected, found } => {
                write!(f, "expected a root `{expected}`, found `{found}`")
            }
        }
    }
}

impl std::error::Error for RewriteError {}

impl From<UnparseError> for RewriteError {
    fn from(error: UnparseError) -> RewriteError {
        RewriteError::Unprintable(error)
    }
}
