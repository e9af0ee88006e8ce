//! Which settings hold in a folder: the flags, then the nearest `pyproject.toml`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::choices::Choices;
use super::excluded::{self, Globs};
use super::pyproject::{self, Pyproject};
use super::trouble::Trouble;

#[derive(Clone, Default)]
pub struct Settings {
    pub choices: Choices,
    /// If nobody has chosen the target, a sentence on where it comes from.
    pub inferred_target: Option<String>,
    /// Those of the flags, and those of the file.
    excluded: [Globs; 2],
}

impl Settings {
    pub fn has_globs(&self) -> bool {
        !self.excluded.iter().all(Globs::is_empty)
    }

    /// Whether a path that is named outright is skipped. It is absolute.
    pub fn forces_out(&self, path: &Path) -> bool {
        self.choices.force_exclude == Some(true) && self.excluded.iter().any(|it| it.cover(path))
    }

    /// `path` is absolute.
    pub fn excludes(&self, path: &Path) -> bool {
        self.excluded.iter().any(|globs| globs.matches(path))
    }
}

/// Works out the settings of folders.
pub struct Resolver {
    flags: Arc<Settings>,
    current: PathBuf,
    is_isolated: bool,
    /// `--min-version` tries the versions itself.
    needs_target: bool,
    warnings: Mutex<BTreeSet<String>>,
}

impl Resolver {
    pub fn new(
        flags: &Choices,
        paths: &[PathBuf],
        is_isolated: bool,
        needs_target: bool,
    ) -> Result<Resolver, globset::Error> {
        let current = Path::new(".").canonicalize().unwrap_or_default();
        let lists = flags.exclude.iter().chain(&flags.extend_exclude).flatten();
        let globs = Vec::from_iter(lists.flat_map(|list| excluded::split(list)));
        let folders = paths.iter().filter(|path| !globs.is_empty() && path.is_dir());
        let folders = folders.filter_map(|path| path.canonicalize().ok());
        let outside = Vec::from_iter(folders.filter(|folder| !folder.starts_with(&current)));
        let excluded = [Globs::new(&globs, &current, &outside)?, Globs::default()];
        let flags = Arc::new(Settings { choices: flags.clone(), inferred_target: None, excluded });
        Ok(Resolver { flags, current, is_isolated, needs_target, warnings: Mutex::default() })
    }

    /// The settings in a folder, whose path is absolute.
    pub fn of(&self, folder: &Path) -> Result<Arc<Settings>, Trouble> {
        // Only the first `[tool.pegasp]` counts, and only the first `[project]`.
        let (mut chosen, mut project) = (None, None);
        for folder in folder.ancestors().filter(|_| !self.is_isolated) {
            let Some(file) = self.spare(folder, Pyproject::read(folder, &self.current))? else {
                continue;
            };
            if let (None, Some(choices)) = (&chosen, file.choices()) {
                chosen = Some(Arc::new(self.with(choices, folder, &file.path)?));
            }
            project = project.or(file.is_project().then_some((folder, file)));
            if chosen.is_some() && project.is_some() {
                break;
            }
        }
        let mut settings = chosen.unwrap_or_else(|| self.flags.clone());
        let Choices { target_version, feature_version, parse_only, .. } = settings.choices;
        if let Some((folder, project)) = project
            && self.needs_target
            && target_version.is_none()
            && feature_version.is_none()
            && parse_only != Some(true)
            && let Some((version, reason)) = self.spare(folder, project.target())?
        {
            let settings = Arc::make_mut(&mut settings);
            settings.choices.target_version = Some(version);
            settings.inferred_target = Some(reason);
        }
        Ok(settings)
    }

    /// A broken file that is neither for the current folder nor for us, such as a template or a
    /// fixture, is only worth a warning.
    fn spare<T>(
        &self,
        folder: &Path,
        read: Result<Option<T>, Trouble>,
    ) -> Result<Option<T>, Trouble> {
        read.or_else(|trouble| {
            let text = std::fs::read(folder.join(pyproject::NAME)).unwrap_or_default();
            if self.current.starts_with(folder) || String::from_utf8_lossy(&text).contains("pegasp")
            {
                return Err(trouble);
            }
            let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
            warnings.insert(format!("{trouble}; no target is taken from this file"));
            Ok(None)
        })
    }

    /// One for each broken file that was passed over.
    pub fn into_warnings(self) -> BTreeSet<String> {
        self.warnings.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn with(&self, chosen: &Choices, folder: &Path, file: &Path) -> Result<Settings, Trouble> {
        let mut settings = Settings::clone(&self.flags);
        let replaceable = chosen.exclude.iter().filter(|_| settings.choices.exclude.is_none());
        let globs = replaceable.chain(&chosen.extend_exclude).flatten().map(String::as_str);
        settings.excluded[1] = Globs::new(&Vec::from_iter(globs), folder, &[])
            .map_err(|error| Trouble::in_settings(file, "", 0..0, &error.to_string()))?;
        settings.choices = settings.choices.or(chosen);
        Ok(settings)
    }
}
