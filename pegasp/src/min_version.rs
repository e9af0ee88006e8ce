//! The search for the oldest version of Python that takes a source.

use crate::{Finding, Options, Source, SyntaxError, Version, check_with};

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
    min_version_with(source, &Options::default())
}

/// [`min_version`] with options, of which `target_version` has no effect.
pub fn min_version_with<'s>(
    source: impl Into<Source<'s>>,
    options: &Options,
) -> Result<Requirement, SyntaxError> {
    let source = source.into();
    let (mut version, mut cause) = (Version::ALL[0], None);
    loop {
        let options = Options { target_version: Some(version), ..options.clone() };
        let error = match check_with(source.clone(), &options) {
            Ok(warnings) => return Ok(Requirement { version, cause, warnings }),
            Err(error) => error,
        };
        cause = Some(Finding::clone(&error));
        version = Version::new(version.minor() + 1).ok_or(error)?;
    }
}
