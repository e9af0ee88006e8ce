//! From one source to its `.pyc` files.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{env, path};

use pegasp::{Arena, Finding, Reader};
use pegasp_bytecode::{CACHE_TAG, Compiler, Error, Options, Stamp};

use super::arguments::{Arguments, Invalidation};
use super::sources::Source;
use super::store;
use crate::input;
use crate::output::Palette;
use crate::report::{Format, Report, findings_of};

/// What is the same for all files.
pub struct Job<'a> {
    arguments: &'a Arguments,
    levels: Vec<u32>,
    invalidation: Invalidation,
    /// The folder that stands in for every `__pycache__`.
    prefix: Option<PathBuf>,
    palette: Palette,
}

#[derive(Default)]
pub struct Worker {
    reader: Reader,
    compiler: Compiler,
}

pub struct Done {
    pub is_valid: bool,
    pub report: String,
}

impl<'a> Job<'a> {
    pub fn new(arguments: &'a Arguments, palette: Palette) -> Result<Job<'a>, &'static str> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let usual_level =
            variable("PYTHONOPTIMIZE").map_or(0, |it| it.to_string_lossy().parse().unwrap_or(1));
        let mut levels: Vec<_> =
            arguments.levels.iter().map(|&it| u32::try_from(it).unwrap_or(usual_level)).collect();
        if levels.is_empty() {
            levels.push(usual_level);
        }
        levels.sort_unstable();
        levels.dedup();
        if arguments.hardlink_dupes && levels.len() < 2 {
            return Err("--hardlink-dupes needs more than one level, as in -o 0 -o 1");
        }
        let usual = variable("SOURCE_DATE_EPOCH")
            .map_or(Invalidation::Timestamp, |_| Invalidation::CheckedHash);
        let invalidation = arguments.invalidation_mode.unwrap_or(usual);
        Ok(Job {
            arguments,
            levels,
            invalidation,
            prefix: variable("PYTHONPYCACHEPREFIX").map(PathBuf::from),
            palette,
        })
    }

    /// Gives `None` if all was up to date.
    pub fn run(&self, worker: &mut Worker, source: &Source) -> Result<Option<Done>, String> {
        let path = &source.path;
        let unreadable = |error| input::unreadable(path, &error);
        // The time is taken before the text, so that a change in between leaves a stale file.
        let metadata = path.metadata().map_err(unreadable)?;
        let targets: io::Result<Vec<_>> =
            self.levels.iter().map(|&level| self.target(path, level)).collect();
        let targets = targets.map_err(unreadable)?;
        let is_current = |stamp: Stamp| {
            !self.arguments.force && targets.iter().all(|it| starts_with(it, stamp.header()))
        };
        if self.invalidation == Invalidation::Timestamp && is_current(time_stamp(&metadata)) {
            return Ok(None);
        }
        let bytes = worker.reader.read_file(path).map_err(unreadable)?;
        let stamp = match self.invalidation {
            Invalidation::Timestamp => time_stamp(&metadata),
            mode => Stamp::hash(bytes, mode == Invalidation::CheckedHash),
        };
        // A hash says nothing of the options that a file was made with, so all its bytes must agree.
        let mut is_unchanged = self.invalidation != Invalidation::Timestamp
            && !self.arguments.hardlink_dupes
            && is_current(stamp);
        let done = |is_valid, findings: &[Finding]| {
            Ok(Some(Done {
                is_valid,
                report: Report::of_file(path, bytes, findings).render(Format::Full, self.palette),
            }))
        };
        let tree = match pegasp::parse(bytes) {
            Ok(tree) => tree,
            Err(error) => return done(false, &findings_of(&error)),
        };
        let arena = Arena::new();
        let filename = input::python_name(&source.shown, &arena);
        let (mut warnings, mut previous) = (None, None::<(&PathBuf, Vec<u8>)>);
        for (&level, target) in self.levels.iter().zip(&targets) {
            let optimize = level.min(2) as u8;
            let compiled = worker
                .compiler
                .compile_tree(&tree, &Options { filename, optimize, ..Options::default() });
            let contents = match compiled.and_then(|module| {
                warnings.get_or_insert_with(|| module.warnings().to_vec());
                module.pyc(stamp)
            }) {
                Ok(contents) => contents,
                Err(Error::Syntax(error)) => return done(false, &findings_of(&error)),
                Err(error) => return Err(format!("cannot compile {}: {error}", input::name(path))),
            };
            is_unchanged = is_unchanged && fs::read(target).is_ok_and(|old| old == contents);
            if is_unchanged {
                continue;
            }
            match previous.filter(|(_, same)| self.arguments.hardlink_dupes && *same == contents) {
                Some((original, _)) => store::link(original, target),
                None => store::write(target, &contents, &metadata),
            }
            .map_err(|error| format!("cannot write {}: {error}", target.display()))?;
            previous = Some((target, contents));
        }
        if is_unchanged { Ok(None) } else { done(true, &warnings.unwrap_or_default()) }
    }

    /// Where Python looks for the bytecode of a source.
    fn target(&self, source: &Path, level: u32) -> io::Result<PathBuf> {
        if self.arguments.is_beside {
            return Ok(source.with_extension("pyc"));
        }
        let mut name = source.file_stem().unwrap_or_default().to_owned();
        name.push(match level {
            0 => format!(".{CACHE_TAG}.pyc"),
            _ => format!(".{CACHE_TAG}.opt-{level}.pyc"),
        });
        let Some(prefix) = &self.prefix else {
            return Ok(source.with_file_name("__pycache__").join(name));
        };
        let mut mirrored = PathBuf::new();
        for part in path::absolute(source)?.components() {
            match part {
                Component::Normal(part) => mirrored.push(part),
                Component::ParentDir => _ = mirrored.pop(),
                _ => {}
            }
        }
        Ok(prefix.join(mirrored).with_file_name(name))
    }
}

fn time_stamp(metadata: &Metadata) -> Stamp {
    let seconds = match metadata.modified().unwrap_or(UNIX_EPOCH).duration_since(UNIX_EPOCH) {
        Ok(after) => after.as_secs_f64() as u64,
        Err(before) => before.duration().as_secs().wrapping_neg(),
    };
    Stamp::Time { seconds: seconds as u32, size: metadata.len() as u32 }
}

fn starts_with(path: &Path, header: [u8; 16]) -> bool {
    let mut found = [0; 16];
    File::open(path).and_then(|mut file| file.read_exact(&mut found)).is_ok() && found == header
}
