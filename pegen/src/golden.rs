//! Tests a grammar on a folder of inputs, each with its tree or its error beside it.
//!
//! The input `a.txt` must give the text of `a.txt.tree`, or the error in `a.txt.error`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use similar::TextDiff;

use crate::interpret::Interpreter;
use crate::syntax::SourceFile;
use crate::{Imports, check};

const EXTENSIONS: [&str; 2] = ["tree", "error"];

/// What a parser makes of a text: a tree, or an error.
pub type Outcome = Result<String, String>;

/// What came of a folder of inputs. It displays as `pegen test` prints it.
#[derive(Debug, Default)]
pub struct Report {
    /// The number of inputs whose file had their outcome already.
    pub passed: usize,
    /// The number of files that were written.
    pub written: usize,
    /// Each difference, in words.
    pub failures: Vec<String>,
    /// The place and the text of each alternative that no input has matched.
    pub unreached: Vec<String>,
}

/// `pegen test` for a crate's tests. While `PEGEN_WRITE` is set, it writes the trees and the errors.
///
/// ```no_run
/// pegen::golden::test("src/calc.gram", "tests/cases");
/// ```
///
/// # Panics
///
/// On any difference.
#[track_caller]
pub fn test(grammar: impl AsRef<Path>, folder: impl AsRef<Path>) -> Report {
    assert_passes(grammar.as_ref(), folder.as_ref(), None)
}

/// The same for the compiled parser, with its actions: `parse` gives the text of a tree or an error.
///
/// # Panics
///
/// On any difference.
#[track_caller]
pub fn test_with(
    grammar: impl AsRef<Path>,
    folder: impl AsRef<Path>,
    parse: impl Fn(&str) -> Outcome,
) -> Report {
    assert_passes(grammar.as_ref(), folder.as_ref(), Some(&parse))
}

#[track_caller]
fn assert_passes(grammar: &Path, folder: &Path, parse: Option<&dyn Fn(&str) -> Outcome>) -> Report {
    let report = SourceFile::read(grammar).and_then(|SourceFile { name, text }| {
        let checked = check(&name, &text, &Imports::default()).map_err(|it| it.to_string())?;
        let interpreter = Interpreter::new(&checked.grammar).map_err(|it| it.to_string())?;
        let deciding = interpreter.deciding_code();
        if parse.is_none() && !deciding.list().is_empty() {
            return Err(format!("{deciding}\n\n`test_with` tests the compiled parser"));
        }
        run(
            &interpreter,
            folder,
            parse,
            env::var_os("PEGEN_WRITE").is_some_and(|it| !it.is_empty()),
        )
    });
    let report = report.unwrap_or_else(|cause| panic!("{cause}"));
    assert!(
        report.failures.is_empty(),
        "{report}\n`PEGEN_WRITE=1` writes the trees and the errors"
    );
    println!("{report}");
    report
}

/// Parses each input in a folder, with `parse` or else with the interpreter.
///
/// # Errors
///
/// A file that cannot be read or written, or a folder with no input.
pub fn run(
    interpreter: &Interpreter,
    folder: &Path,
    parse: Option<&dyn Fn(&str) -> Outcome>,
    writes: bool,
) -> Result<Report, String> {
    let is_golden = |path: &PathBuf| {
        path.extension().is_some_and(|it| EXTENSIONS.iter().any(|known| it == *known))
    };
    let (goldens, inputs): (Vec<_>, Vec<_>) = files(folder)?.into_iter().partition(is_golden);
    if inputs.is_empty() {
        return Err(format!("there is no input in {}", folder.display()));
    }
    let (mut report, mut reached) = (Report::default(), HashSet::new());
    for path in &inputs {
        let SourceFile { name, text } = SourceFile::read(path)?;
        let tree = interpreter.parse_reaching(&text, &mut reached);
        let outcome = match (parse, &tree) {
            (Some(parse), _) => parse(&text),
            (None, Ok(tree)) => Ok(tree.to_string()),
            (None, Err(error)) => Err(error.to_string()),
        };
        report
            .compare(path, &outcome, writes)
            .map_err(|cause| format!("cannot test {name}: {cause}"))?;
    }
    let orphans =
        goldens.iter().filter(|golden| inputs.binary_search(&golden.with_extension("")).is_err());
    report.failures.extend(orphans.map(|golden| format!("{} has no input", golden.display())));
    let alternatives = interpreter.alternatives().into_iter();
    report.unreached =
        alternatives.filter(|(place, _)| !reached.contains(place)).map(|it| it.1).collect();
    Ok(report)
}

/// The files below a folder, in order, less those whose names start with a dot.
fn files(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries =
        walkdir::WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown);
    let entries: Vec<_> = entries.collect::<Result<_, _>>().map_err(|cause| cause.to_string())?;
    let mut paths: Vec<_> = entries
        .into_iter()
        .filter(|it| it.file_type().is_file())
        .map(|it| it.into_path())
        .collect();
    paths.sort();
    Ok(paths)
}

impl Report {
    fn compare(&mut self, input: &Path, outcome: &Outcome, writes: bool) -> io::Result<()> {
        let [tree, error] = EXTENSIONS.map(|extension| input.with_added_extension(extension));
        let (found, own, other) = match outcome {
            Ok(text) => (text, tree, error),
            Err(text) => (text, error, tree),
        };
        // An editor or git may have changed how the lines end.
        let plain = |text: &str| {
            text.trim_start_matches('\u{feff}').trim_end().replace("\r\n", "\n") + "\n"
        };
        let stored = [&other, &own].into_iter().find(|path| path.exists());
        let (found, expected) =
            (plain(found), stored.map(fs::read_to_string).transpose()?.map(|it| plain(&it)));
        if stored == Some(&own) && expected.as_ref() == Some(&found) {
            self.passed += 1;
        } else if writes {
            fs::write(&own, found)?;
            if other.exists() {
                fs::remove_file(&other)?;
            }
            self.written += 1;
        } else if let Some((stored, expected)) = stored.zip(expected) {
            let diff = TextDiff::configure()
                .timeout(std::time::Duration::from_secs(1))
                .diff_lines(&expected, &found);
            self.failures.push(format!(
                "{} differs from {}:\n{}",
                input.display(),
                stored.display(),
                diff.unified_diff()
            ));
        } else {
            self.failures.push(format!("{} is missing", own.display()));
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.failures.iter().try_for_each(|failure| writeln!(f, "{}", failure.trim_end()))?;
        self.unreached
            .iter()
            .try_for_each(|alternative| writeln!(f, "not reached: {alternative}"))?;
        write!(f, "{} passed, {} failed", self.passed, self.failures.len())?;
        if self.written > 0 {
            write!(f, ", {} written", self.written)?;
        }
        Ok(())
    }
}
