//! The arguments that say what to parse, and how.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use pegasp::ast::Mod;
use pegasp::{Arena, LineIndex, Options, Tree};

use crate::output::Output;
use crate::{Status, input};

#[derive(Args)]
pub struct Source {
    /// The file to parse, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// What kind of source it is
    #[arg(short, long, default_value = "exec")]
    mode: Mode,

    /// Parse `# type:` comments, and refuse misplaced ones
    #[arg(long, overrides_with = "no_type_comments")]
    type_comments: bool,

    /// Take `# type:` comments as ordinary ones (the default)
    #[arg(long, overrides_with = "type_comments")]
    no_type_comments: bool,

    /// Refuse what `ast.parse` does for this version of Python, such as 3.10
    #[arg(long, value_name = "VERSION", value_parser = minor_version)]
    feature_version: Option<u8>,

    /// Optimize the tree: 1 folds `__debug__` and `%` formats, and 2 also drops docstrings
    #[arg(short = 'O', long, value_name = "LEVEL", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i8).range(-1..=2))]
    optimize: Option<i8>,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Mode {
    Exec,
    Single,
    Eval,
    FuncType,
}

pub fn minor_version(version: &str) -> Result<u8, &'static str> {
    let minor = version.strip_prefix("3.").and_then(|minor| minor.parse().ok());
    minor.ok_or("expected the form 3.x, such as 3.10")
}

impl Source {
    /// Parses the input, and lets `show` print its tree. An error is reported instead.
    pub fn with_tree(
        &self,
        output: Output,
        show: impl FnOnce(Mod, &LineIndex) -> Status,
    ) -> Status {
        match input::parse(&self.file, &self.options(), output) {
            Ok(tree) => self.optimized(&tree, show),
            Err(status) => status,
        }
    }

    /// The same as [`Source::with_tree`], but the tree is printed after errors too.
    pub fn with_recovered_tree(
        &self,
        output: Output,
        show: impl FnOnce(Mod, &LineIndex) -> Status,
    ) -> Status {
        match input::recover(&self.file, &self.options(), output) {
            Ok((tree, status)) => match self.optimized(&tree, show) {
                Status::Clean => status,
                trouble => trouble,
            },
            Err(status) => status,
        }
    }

    fn optimized(&self, tree: &Tree, show: impl FnOnce(Mod, &LineIndex) -> Status) -> Status {
        let level = self.optimize.unwrap_or(0).max(0) as u8;
        show(pegasp::optimize(&Arena::new(), tree.root(), level, tree.lines()), tree.lines())
    }

    fn options(&self) -> Options {
        let mode = match self.mode {
            Mode::Exec => pegasp::Mode::Exec,
            Mode::Single => pegasp::Mode::Single,
            Mode::Eval => pegasp::Mode::Eval,
            Mode::FuncType => pegasp::Mode::FuncType,
        };
        let Source { type_comments, feature_version, .. } = *self;
        Options { mode, type_comments, feature_version, ..Options::default() }
    }
}
