//! Reading a `pyproject.toml`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use pegasp::Version;
use pep440_rs::{Operator, VersionSpecifier, VersionSpecifiers};
use serde::Deserialize;
use toml::Spanned;

use super::choices::Choices;
use super::trouble::Trouble;
use crate::input;

pub const NAME: &str = "pyproject.toml";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tables {
    project: Option<Project>,
    tool: Tools,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", expecting = "a table")]
struct Project {
    requires_python: Option<Spanned<toml::Value>>,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "a table")]
struct Tools {
    pegasp: Option<Choices>,
}

pub struct Pyproject {
    /// As messages name it.
    pub path: PathBuf,
    text: String,
    tables: Tables,
}

impl Pyproject {
    /// The file of a folder, if it has one. Messages name it from the `current` folder.
    pub fn read(folder: &Path, current: &Path) -> Result<Option<Pyproject>, Trouble> {
        let real = folder.join(NAME);
        // To open a pipe would block.
        if !real.is_file() {
            return Ok(None);
        }
        let path = real.strip_prefix(current).unwrap_or(&real).to_owned();
        let text = std::fs::read_to_string(&real).map_err(|it| Trouble::unreadable(&path, &it))?;
        let text = text.trim_start_matches('\u{feff}').to_owned();
        let mut file = Pyproject { path, text, tables: Tables::default() };
        let document = toml::Deserializer::parse(&file.text)
            .map_err(|error| file.invalid(error.span(), error.message()))?;
        file.tables = serde_path_to_error::deserialize(document).map_err(|error| {
            file.invalid(
                error.inner().span(),
                &format!("{}: {}", error.path(), error.inner().message()),
            )
        })?;
        Ok(Some(file))
    }

    /// Its `[tool.pegasp]`.
    pub fn choices(&self) -> Option<&Choices> {
        self.tables.tool.pegasp.as_ref()
    }

    /// Whether it has a `[project]`.
    pub fn is_project(&self) -> bool {
        self.tables.project.is_some()
    }

    /// The target that `requires-python` stands for, and a sentence that says so.
    pub fn target(&self) -> Result<Option<(Version, String)>, Trouble> {
        let project = self.tables.project.as_ref();
        let Some(value) = project.and_then(|it| it.requires_python.as_ref()) else {
            return Ok(None);
        };
        let text = value.get_ref().as_str();
        let Some((text, Some(specifiers))) = text.map(|text| (text, specifiers(text))) else {
            let message = r#"project.requires-python: expected specifiers such as ">=3.10""#;
            return Err(self.invalid(Some(value.span()), message));
        };
        Ok(oldest(&specifiers).map(|version| {
            let name = input::name(&self.path);
            (
                version,
                format!("The target is {version}, from requires-python = \"{text}\" in {name}"),
            )
        }))
    }

    fn invalid(&self, bytes: Option<Range<usize>>, message: &str) -> Trouble {
        Trouble::in_settings(&self.path, &self.text, bytes.unwrap_or_default(), message)
    }
}

/// Takes an empty clause, as in `>=3.7,`, since pip does.
fn specifiers(text: &str) -> Option<VersionSpecifiers> {
    text.split(',')
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .map(|it| it.parse::<VersionSpecifier>().ok())
        .collect()
}

/// The known version that is nearest to the lower bound, if there is one.
fn oldest(specifiers: &VersionSpecifiers) -> Option<Version> {
    let minor = |release: &[u64]| (release[0], release.get(1).copied().unwrap_or(0));
    let bounds = specifiers.iter().filter(|it| {
        use Operator::*;
        !matches!(it.operator(), LessThan | LessThanEqual | NotEqual | NotEqualStar)
    });
    let bound = bounds.map(|it| minor(it.version().release())).max()?;
    let is_allowed = |version: &Version| {
        let number = u64::from(version.minor());
        let mut gaps = specifiers.iter().filter(|it| *it.operator() == Operator::NotEqualStar);
        (3, number) >= bound && gaps.all(|gap| *gap.version().release() != [3, number])
    };
    Some(Version::ALL.into_iter().find(is_allowed).unwrap_or(Version::LATEST))
}
