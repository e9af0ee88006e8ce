//! Which settings hold in a folder: the flags, then the nearest `pyproject.toml`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::choices::Choices;
use super::excluded::Globs;
use super::pyproject::Pyproject;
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
}

impl Resolver {
    pub fn new(
        flags: &Choices,
        also_excluded: &[String],
        is_isolated: bool,
        needs_target: bool,
    ) -> Result<Resolver, globset::Error> {
        let current = Path::new(".").canonicalize().unwrap_or_default();
        let lists = flags.exclude.iter().flatten().chain(also_excluded);
        // A comma parts two globs, but in `{a,b}`.
        let globs = lists.flat_map(|list| list.split(|c| c == ',' && !list.contains('{')));
        let excluded = [Globs::new(&Vec::from_iter(globs), &current)?, Globs::default()];
        let flags = Arc::new(Settings { choices: flags.clone(), inferred_target: None, excluded });
        Ok(Resolver { flags, current, is_isolated, needs_target })
    }

    /// The settings in a folder, whose path is absolute.
    pub fn of(&self, folder: &Path) -> Result<Arc<Settings>, Trouble> {
        // No file above the first `[tool.pegasp]` is read, and only the first `[project]` counts.
        let (mut settings, mut project) = (self.flags.clone(), None);
        for folder in folder.ancestors().filter(|_| !self.is_isolated) {
            let Some(file) = Pyproject::read(folder, &self.current)? else { continue };
            let chosen = file.choices().map(|choices| self.with(choices, folder, &file.path));
            project = project.or(Some(file).filter(Pyproject::is_project));
            if let Some(chosen) = chosen {
                settings = Arc::new(chosen?);
                break;
            }
        }
        if let Some(project) = project
            && self.needs_target
            && settings.choices.target_version.is_none()
            && let Some((version, reason)) = project.target()?
        {
            let settings = Arc::make_mut(&mut settings);
            settings.choices.target_version = Some(version);
            settings.inferred_target = Some(reason);
        }
        Ok(settings)
    }

    fn with(&self, chosen: &Choices, folder: &Path, file: &Path) -> Result<Settings, Trouble> {
        let mut settings = Settings::clone(&self.flags);
        if let (None, Some(globs)) = (&settings.choices.exclude, &chosen.exclude) {
            settings.excluded[1] = Globs::new(globs, folder)
                .map_err(|error| Trouble::in_settings(file, "", 0..0, &error.to_string()))?;
        }
        settings.choices = settings.choices.or(chosen);
        Ok(settings)
    }
}
