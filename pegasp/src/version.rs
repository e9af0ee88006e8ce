//! The versions of Python that source can be checked for.

use std::fmt;
use std::str::FromStr;

use crate::{Finding, Options, Source, SyntaxError, check_with};

/// A version of Python to [target](Options::target_version). It reads and displays as `3.11`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Version {
    /// Python 3.9
    V3_9 = 9,
    /// Python 3.10
    V3_10,
    /// Python 3.11
    V3_11,
    /// Python 3.12
    V3_12,
    /// Python 3.13
    V3_13,
    /// Python 3.14
    V3_14,
    /// Python 3.15
    V3_15,
}

impl Version {
    /// Every version, the oldest first.
    pub const ALL: [Version; 7] = {
        use Version::*;
        [V3_9, V3_10, V3_11, V3_12, V3_13, V3_14, V3_15]
    };

    /// The version whose syntax the parser reads.
    pub const LATEST: Version = Version::V3_15;

    /// Python 3.`minor`, if it can be a target.
    pub fn new(minor: u8) -> Option<Version> {
        Version::ALL.into_iter().find(|version| version.minor() == minor)
    }

    /// The number after `3.`
    pub fn minor(self) -> u8 {
        self as u8
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "3.{}", self.minor())
    }
}

impl FromStr for Version {
    type Err = UnknownVersion;

    fn from_str(text: &str) -> Result<Version, UnknownVersion> {
        Version::ALL.into_iter().find(|version| version.to_string() == text).ok_or(UnknownVersion)
    }
}

/// The error for text that names no [`Version`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownVersion;

impl fmt::Display for UnknownVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected a version from {} to {}", Version::ALL[0], Version::LATEST)
    }
}

impl std::error::Error for UnknownVersion {}

/// The oldest version that takes a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    /// That version.
    pub version: Version,
    /// Why the version before it does not. It is `None` for the oldest one that Pegasp knows.
    pub cause: Option<Finding>,
    /// What [`check`](crate::check) warns of.
    pub warnings: Vec<Finding>,
}

/// Finds the oldest version whose `compile()` takes a module.
///
/// ```
/// let needs = pegasp::min_version("match x:\n    case 1: y[*z]")?;
/// assert_eq!(needs.version, pegasp::Version::V3_11);
/// assert_eq!(needs.cause.unwrap().lineno, Some(2));
/// # Ok::<(), pegasp::SyntaxError>(())
/// ```
///
/// # Errors
///
/// The error of [`check`](crate::check), if no version takes it.
pub fn min_version<'s>(source: impl Into<Source<'s>>) -> Result<Requirement, SyntaxError> {
    let source = source.into();
    let (mut version, mut cause) = (Version::ALL[0], None);
    loop {
        let options = Options { target_version: Some(version), ..Options::default() };
        let error = match check_with(source.clone(), &options) {
            Ok(warnings) => return Ok(Requirement { version, cause, warnings }),
            Err(error) => error,
        };
        cause = Some(Finding::clone(&error));
        version = Version::new(version.minor() + 1).ok_or(error)?;
    }
}
