//! What the benchmarks run on.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use pegasp_bench::corpus::Corpus;

use crate::parsers::{PEGASP, RUFF};

const STANDARD_LIBRARY: &str = ".cache/python3.15/lib/python3.15";
const PACKAGES: [&str; 3] = ["django", "sympy", "transformers"];

#[derive(clap::Args)]
pub struct Setting {
    /// Folders or files of Python [default: the standard library, Django, SymPy and transformers,
    /// from `conformance/tools/install corpora`]
    paths: Vec<PathBuf>,
    /// The best of how many rounds counts.
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// CPython 3.15.
    #[arg(long, env = "PEGASP_PYTHON", default_value_os_t = root().join(".cache/python3.15/bin/python"))]
    pub python: PathBuf,
    /// A built `pegasp` command [default: build it]
    #[arg(long)]
    command: Option<PathBuf>,
    /// Where `parse` writes its figures as an SVG chart.
    #[arg(long, value_name = "FILE")]
    pub chart: Option<PathBuf>,
}

impl Setting {
    pub fn rounds(&self) -> usize {
        self.rounds.into()
    }

    pub fn corpora(&self) -> Result<Vec<Corpus>> {
        self.paths().iter().map(|path| read(path)).collect()
    }

    pub fn first_corpus(&self) -> Result<Corpus> {
        read(&self.paths()[0])
    }

    fn paths(&self) -> Vec<PathBuf> {
        if !self.paths.is_empty() {
            return self.paths.clone();
        }
        let packages = PACKAGES.map(|name| root().join(".cache/corpora").join(name));
        [root().join(STANDARD_LIBRARY)].into_iter().chain(packages).collect()
    }

    /// The `pegasp` command, as a plain release build makes it.
    pub fn command(&self) -> Result<PathBuf> {
        if let Some(command) = &self.command {
            return Ok(command.clone());
        }
        let target = root().join("target");
        output(cargo(root(), &target).args(["build", "--release", "--package", "pegasp-cli"]))?;
        Ok(target.join("release/pegasp"))
    }
}

/// A corpus, without the files that Pegasp or Ruff rejects.
fn read(path: &Path) -> Result<Corpus> {
    let corpus = Corpus::read(path, |text| PEGASP.accepts(text) && RUFF.accepts(text));
    corpus.context("name a folder of Python, or run `conformance/tools/install corpora`")
}

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("it is conformance/bench")
}

/// A folder beside this program that lasts from run to run, so that builds in it stay warm.
pub fn scratch(name: &str) -> Result<PathBuf> {
    let folder = env::current_exe()?.with_file_name("scratch").join(name);
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

pub fn cargo(folder: &Path, target: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.arg("--quiet").current_dir(folder).env("CARGO_TARGET_DIR", target);
    command
}

/// Runs a command that must succeed, and gives what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::piped()).output();
    let output = output.with_context(|| format!("starting {command:?}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{complaint}");
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
