//! Cases, and the files and bundles that hold them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use pegasp::{Mode, Options, Source, SyntaxError, Tree};
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use crate::shapes;

/// A source, and how it is parsed.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its path without the extension, then for a case in a bundle its name there.
    pub name: String,
    pub bytes: Vec<u8>,
    pub settings: Settings,
}

/// The arguments of `ast.parse`. A case has them at the end of its name, each after a dot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// `exec`, `eval`, `single` or `func_type`.
    pub mode: &'static str,
    /// `type-comments`.
    pub type_comments: bool,
    /// `feature-11` for `feature_version=11`.
    pub feature_version: Option<u8>,
    /// `text`: the source is passed as a `str`, not as the bytes of a file.
    pub is_text: bool,
}

const MODES: [(&str, Mode); 4] = [
    ("exec", Mode::Exec),
    ("eval", Mode::Eval),
    ("single", Mode::Single),
    ("func_type", Mode::FuncType),
];

impl Default for Settings {
    fn default() -> Settings {
        Settings { mode: "exec", type_comments: false, feature_version: None, is_text: false }
    }
}

impl Settings {
    /// Reads words such as `eval` and `feature-11`.
    pub fn read<'w>(words: impl IntoIterator<Item = &'w str>) -> Result<Settings> {
        let mut settings = Settings::default();
        for word in words {
            let version = word.strip_prefix("feature-").and_then(|minor| minor.parse().ok());
            match (word, MODES.iter().find(|(name, _)| *name == word)) {
                (_, Some((mode, _))) => settings.mode = mode,
                ("type-comments", _) => settings.type_comments = true,
                ("text", _) => settings.is_text = true,
                _ if version.is_some() => settings.feature_version = version,
                _ => bail!("`{word}` is not a mode, `type-comments`, `feature-N` or `text`"),
            }
        }
        Ok(settings)
    }

    fn of_name(name: &str) -> Result<Settings> {
        Settings::read(name.rsplit('/').next().unwrap_or(name).split('.').skip(1))
    }
}

impl Case {
    /// The source, as the library takes it.
    pub fn source(&self) -> Source<'_> {
        match self.settings.is_text {
            true => Source::Text(String::from_utf8_lossy(&self.bytes)),
            false => Source::Bytes(self.bytes.as_slice().into()),
        }
    }

    /// The settings, as the library takes them.
    pub fn options(&self) -> Options {
        let Settings { mode, type_comments, feature_version, .. } = self.settings;
        let (_, mode) = MODES.into_iter().find(|(name, _)| *name == mode).expect("a known mode");
        Options { mode, type_comments, feature_version, ..Options::default() }
    }

    pub fn parse(&self) -> Result<Tree, SyntaxError> {
        pegasp::parse_with(self.source(), &self.options())
    }

    /// The cases of the suite in `folder`, named from there, each with the settings in its name.
    pub fn read_suite(folder: &Path) -> Result<Vec<Case>> {
        let cases = read_all(folder, folder)?;
        for case in &cases {
            Settings::of_name(&case.name).with_context(|| format!("in the name {}", case.name))?;
        }
        let mut names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            bail!("two cases are named {}", pair[0]);
        }
        Ok(cases)
    }

    /// The cases in any file, bundle or folder, but for a library's `site-packages`.
    pub fn read_any(path: &Path) -> Result<Vec<Case>> {
        read_all(path, Path::new(""))
    }

    fn new(name: String, bytes: Vec<u8>) -> Case {
        Case { settings: Settings::of_name(&name).unwrap_or_default(), name, bytes }
    }
}

fn read_all(start: &Path, base: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || entry.file_name() != "site-packages";
    for entry in WalkDir::new(start).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let entry = entry?;
        let path = entry.path();
        let name = path.strip_prefix(base)?.with_extension("").to_string_lossy().replace('\\', "/");
        let context = || format!("reading {}", path.display());
        match path.extension().and_then(|extension| extension.to_str()) {
            _ if !path.is_file() => {}
            Some("py" | "pyi") => {
                cases.push(Case::new(name, fs::read(path).with_context(context)?))
            }
            Some("jsonl") => {
                let text = fs::read_to_string(path).with_context(context)?;
                let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
                for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
                    let place = || format!("at {}:{number}", path.display());
                    cases.push(bundled_case(&name, line).with_context(place)?);
                }
            }
            _ => {}
        }
    }
    Ok(cases)
}

/// Reads `{"name", "source"}`. With `"bytes"` for `"source"`, each character stands for one byte.
/// With `"repeat": N`, the source is a template for [`shapes::expand`].
fn bundled_case(bundle: &str, line: &str) -> Result<Case> {
    let record: Value = serde_json::from_str(line)?;
    let name = record["name"].as_str().context("the case has no \"name\"")?;
    let bytes = match (record["source"].as_str(), record["bytes"].as_str()) {
        (Some(source), None) => match record["repeat"].as_u64() {
            Some(count) => shapes::expand(source, count.try_into()?).into_bytes(),
            None => source.as_bytes().to_vec(),
        },
        (None, Some(bytes)) => {
            ensure!(bytes.chars().all(|c| c <= '\u{ff}'), "\"bytes\" goes beyond U+00FF");
            bytes.chars().map(|c| c as u8).collect()
        }
        _ => bail!("a case has either \"source\" or \"bytes\""),
    };
    Ok(Case::new(format!("{bundle}/{name}"), bytes))
}
