//! The versions of Python that source can be checked for.

use std::fmt;
use std::str::FromStr;

/// A version of Python to [target](crate::Options::target_version). It reads and displays as `3.11`.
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
