//! What can be chosen both by a flag and by a key of `[tool.pegasp]`.

use std::fmt::Display;

use clap::Args;
use pegasp::{UnknownVersion, Version};
use serde::{Deserialize, Deserializer, de};

use crate::parse::minor_version;
use crate::report::Format;

/// A field is a flag and a key of the same name. It needs a line in [`Choices::or`] too.
#[derive(Args, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
pub struct Choices {
    /// Skip the files and folders that match, in place of the settings' `exclude`
    #[arg(long, value_name = "GLOB")]
    #[serde(deserialize_with = "globs")]
    pub exclude: Option<Vec<String>>,

    /// Skip the files and folders that match, beside those that `exclude` skips
    #[arg(long, value_name = "GLOB")]
    #[serde(deserialize_with = "globs")]
    pub extend_exclude: Option<Vec<String>>,

    /// Skip what is excluded even if it is named, as a hook or an editor needs
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    pub force_exclude: Option<bool>,

    /// Report only what `ast.parse` would
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    pub parse_only: Option<bool>,

    /// Refuse all that this version of Python does not take, from 3.9 to 3.15
    /// [default: the lower bound of `requires-python`]
    #[arg(long, value_name = "VERSION", value_parser = version)]
    #[serde(deserialize_with = "target")]
    pub target_version: Option<Version>,

    /// Refuse only what `ast.parse` does for this version, which lets much newer syntax through
    #[arg(long, value_name = "VERSION", value_parser = minor_version)]
    #[serde(deserialize_with = "feature")]
    pub feature_version: Option<u8>,

    /// Take `await` outside functions in every file, as in a notebook
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    pub top_level_await: Option<bool>,

    /// Exit with status 1 if there is a warning
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    pub deny_warnings: Option<bool>,

    /// Show at most this many errors of each file, or all for 0 [default: 20]
    #[arg(long, value_name = "N")]
    pub max_errors: Option<usize>,

    /// How to print errors and warnings [default: full]
    #[arg(long, value_name = "FORMAT")]
    pub output_format: Option<Format>,
}

impl Choices {
    /// These, and those of `other` where these say nothing.
    pub fn or(&self, other: &Choices) -> Choices {
        Choices {
            exclude: self.exclude.as_ref().or(other.exclude.as_ref()).cloned(),
            extend_exclude: self.extend_exclude.as_ref().or(other.extend_exclude.as_ref()).cloned(),
            force_exclude: self.force_exclude.or(other.force_exclude),
            parse_only: self.parse_only.or(other.parse_only),
            target_version: self.target_version.or(other.target_version),
            feature_version: self.feature_version.or(other.feature_version),
            top_level_await: self.top_level_await.or(other.top_level_await),
            deny_warnings: self.deny_warnings.or(other.deny_warnings),
            max_errors: self.max_errors.or(other.max_errors),
            output_format: self.output_format.or(other.output_format),
        }
    }
}

/// `3.11`, or `py311` as other tools spell it.
fn version(text: &str) -> Result<Version, UnknownVersion> {
    text.strip_prefix("py3").map_or_else(|| text.parse(), |minor| format!("3.{minor}").parse())
}

fn target<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Version>, D::Error> {
    parsed(value, version)
}

fn feature<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u8>, D::Error> {
    parsed(value, minor_version)
}

fn globs<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<String>>, D::Error> {
    let globs = Vec::<String>::deserialize(value)?;
    if let Some(glob) = globs.iter().find(|glob| glob.is_empty() || glob.starts_with('!')) {
        return Err(de::Error::custom(format!("{glob:?}: a glob cannot be empty or negated")));
    }
    match globs.iter().find_map(|glob| globset::Glob::new(glob).err()) {
        Some(error) => Err(de::Error::custom(error)),
        None => Ok(Some(globs)),
    }
}

fn parsed<'de, D: Deserializer<'de>, T, E: Display>(
    value: D,
    parse: fn(&str) -> Result<T, E>,
) -> Result<Option<T>, D::Error> {
    parse(&String::deserialize(value)?).map(Some).map_err(de::Error::custom)
}
