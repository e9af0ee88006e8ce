//! Stored answers. A file holds those of one folder or bundle of cases, each under a
//! heading with the case's name and, for the reader, the start of its source.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::{Case, Kind, home};

const HEADING: &str = "=== ";
/// A longer answer is stored as its start, its length and its checksum.
const LONGEST: usize = 12_000;

/// Cases, and the place of their answers.
pub struct Suite {
    pub cases: Vec<Case>,
    answers: PathBuf,
}

impl Suite {
    /// The cases that CPython judges.
    pub fn standard() -> Result<Suite> {
        let cases = Case::read_suite(&home().join("cases"))?;
        Ok(Suite { cases, answers: home().join("goldens") })
    }

    /// The cases of syntax that CPython does not have, whose answers are Pegasp's own.
    pub fn extensions() -> Result<Suite> {
        let folder = home().join("extensions");
        Ok(Suite { cases: Case::read_suite(&folder)?, answers: folder.join("snapshots") })
    }

    /// The stored answers of a kind, by the name of their case.
    pub fn answers(&self, kind: &Kind) -> Result<HashMap<String, String>> {
        let mut answers = HashMap::new();
        for (path, text) in read_files(&self.answers.join(kind.name))? {
            let mut answer = None;
            for line in text.split_inclusive('\n') {
                match line.strip_prefix(HEADING) {
                    Some(heading) => {
                        let name = heading.split('\t').next().unwrap_or(heading);
                        answer = Some(answers.entry(name.to_owned()).or_default());
                    }
                    None => {
                        let no_heading = || format!("{} starts with no heading", path.display());
                        String::push_str(answer.as_mut().with_context(no_heading)?, line);
                    }
                }
            }
        }
        Ok(answers)
    }

    /// The files that must change for `answers`, one for each case, to be the stored ones.
    pub fn changes(&self, kind: &Kind, answers: &[Option<String>]) -> Result<Vec<Change>> {
        let folder = self.answers.join(kind.name);
        let mut wanted = BTreeMap::<PathBuf, String>::new();
        for (case, answer) in self.cases.iter().zip(answers) {
            let Some(answer) = answer.as_deref().map(stored_form) else { continue };
            let has_heading = answer.lines().any(|line| line.starts_with(HEADING));
            ensure!(!has_heading, "the answer to {} has a line like a heading", case.name);
            let group = case.name.rsplit_once('/').map_or("cases", |(group, _)| group);
            let text = wanted.entry(folder.join(format!("{group}.txt"))).or_default();
            let source = case.bytes[..case.bytes.len().min(120)].escape_ascii();
            *text += &format!("{HEADING}{}\t{source}\n{answer}", case.name);
        }
        let present = read_files(&folder)?;
        let stale = present.keys().filter(|path| !wanted.contains_key(*path));
        let mut changes: Vec<_> =
            stale.map(|path| Change { path: path.clone(), text: None }).collect();
        wanted.retain(|path, text| present.get(path) != Some(text));
        changes.extend(wanted.into_iter().map(|(path, text)| Change { path, text: Some(text) }));
        Ok(changes)
    }
}

/// A file to write, or without a text to remove.
pub struct Change {
    pub path: PathBuf,
    text: Option<String>,
}

impl Change {
    pub fn apply(&self) -> Result<()> {
        let Some(text) = &self.text else { return Ok(fs::remove_file(&self.path)?) };
        fs::create_dir_all(self.path.parent().context("a file has a folder")?)?;
        Ok(fs::write(&self.path, text)?)
    }
}

/// An answer as a golden has it: it ends a line, is of bounded length, and has short positions.
pub fn stored_form(answer: &str) -> String {
    if answer.len() > LONGEST {
        let start = shorten_positions(&answer[..answer.floor_char_boundary(400)]);
        let checksum = crc32fast::hash(answer.as_bytes());
        return format!("{start}\n[{} bytes in all, CRC-32 {checksum:08x}]\n", answer.len());
    }
    let ending = if answer.ends_with('\n') { "" } else { "\n\\ no newline at the end\n" };
    shorten_positions(answer) + ending
}

/// Writes `lineno=1, col_offset=0, end_lineno=2, end_col_offset=5` as `1:0-2:5`.
fn shorten_positions(dump: &str) -> String {
    let marks = [(", end_col_offset=", ":"), (", end_lineno=", "-"), (", col_offset=", ":")];
    let text = marks.iter().fold(dump.to_owned(), |text, (field, mark)| text.replace(field, mark));
    text.replace("lineno=", "@")
}

fn read_files(folder: &Path) -> Result<BTreeMap<PathBuf, String>> {
    let mut files = BTreeMap::new();
    if folder.exists() {
        for entry in WalkDir::new(folder) {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "txt") {
                let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
                files.insert(path, text);
            }
        }
    }
    Ok(files)
}
