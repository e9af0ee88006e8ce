//! Checking one file: a module, or the cells of a notebook.

use std::path::Path;

use pegasp::{Cell, Finding, FindingKind, Notebook, Options, Source, Version};

use super::minimum::Minimum;
use super::settings::Settings;
use crate::output::Palette;
use crate::report::limit::{DEFAULT_MAX_ERRORS, Limit};
use crate::report::{Format, Origin, Report, findings_of_recovery, in_reading_order};

/// What is asked of a file.
pub struct Job<'a> {
    /// What the output calls it.
    pub name: &'a Path,
    pub settings: &'a Settings,
    pub min_version: bool,
    pub format: Format,
    pub palette: Palette,
}

/// What came of it.
pub struct Checked {
    pub text: String,
    /// For standard error: that not all is shown.
    pub notice: String,
    limit: Limit,
    pub errors: usize,
    pub warnings: usize,
    /// Whether it is a notebook of another language.
    pub is_skipped: bool,
    /// For `--min-version`, if it has no error.
    pub min_version: Option<Version>,
}

impl Checked {
    fn new(limit: Limit) -> Checked {
        let (text, notice, errors, warnings, is_skipped, min_version) = Default::default();
        Checked { text, notice, limit, errors, warnings, is_skipped, min_version }
    }
}

/// What the library says of a module or a cell.
struct Verdict {
    /// Any number of errors and warnings, in the order in which they are shown.
    findings: Vec<Finding>,
    /// For `--min-version`: the oldest version, and what the one before it refuses.
    needs: Option<(Version, Option<Finding>)>,
}

impl Job<'_> {
    pub fn run(&self, bytes: &[u8]) -> Checked {
        let choices = &self.settings.choices;
        let options = Options {
            target_version: choices.target_version.filter(|_| !self.min_version),
            feature_version: choices.feature_version.filter(|_| !self.min_version),
            top_level_await: choices.top_level_await == Some(true),
            ..Options::default()
        };
        let limit = Limit::new(choices.max_errors.unwrap_or(DEFAULT_MAX_ERRORS));
        let (mut checked, mut minimum) = (Checked::new(limit), Minimum::default());
        let mut check = |origin: Origin, source: Source, options: &Options| {
            let Verdict { findings, needs } = self.verdict(source, options);
            self.report(origin, &findings, self.blames_target(&findings), &mut checked);
            needs.into_iter().for_each(|(version, cause)| minimum.raise(version, cause, origin));
        };
        if !Notebook::is_named_by(self.name) {
            check(Origin::File(bytes), bytes.into(), &options);
        } else {
            match Notebook::read(bytes) {
                Ok(notebook) => {
                    for cell in &notebook.cells {
                        check(Origin::Cell(cell), cell.code().into(), &Cell::options(&options));
                    }
                    checked.is_skipped = !notebook.is_python;
                }
                Err(error) => {
                    let findings = [Finding::clone(&error)];
                    self.report(Origin::Json(bytes), &findings, false, &mut checked);
                }
            }
        }
        checked.notice = checked.limit.notice(self.name);
        if self.min_version && checked.errors == 0 && !checked.is_skipped {
            checked.text += &minimum.render(self.name, self.format);
            checked.min_version = Some(minimum.version);
        }
        checked
    }

    /// The one place that gives source to the library.
    fn verdict(&self, source: Source, options: &Options) -> Verdict {
        let mut needs = None;
        let findings = if self.min_version {
            match pegasp::min_version_with(source.clone(), options) {
                Ok(requirement) => {
                    needs = Some((requirement.version, requirement.cause));
                    requirement.warnings
                }
                Err(_) => pegasp::check_all(source, options),
            }
        } else if self.settings.choices.parse_only == Some(true) {
            let (tree, errors) = pegasp::recover_with(source, options);
            findings_of_recovery(&tree, errors)
        } else {
            pegasp::check_all(source, options)
        };
        Verdict { findings: in_reading_order(findings), needs }
    }

    /// Whether the syntax that is refused as too new is so because of a target that nobody chose.
    fn blames_target(&self, findings: &[Finding]) -> bool {
        self.settings.inferred_target.is_some()
            && findings.iter().any(|finding| finding.kind == FindingKind::UnsupportedSyntax)
    }

    fn report(&self, origin: Origin, findings: &[Finding], blames_target: bool, to: &mut Checked) {
        let target_hint = self.settings.inferred_target.as_deref().filter(|_| blames_target);
        let report =
            Report { path: self.name, origin, findings: to.limit.admit(findings), target_hint };
        to.text += &report.render(self.format, self.palette);
        let warnings = findings.iter().filter(|finding| finding.class.is_warning()).count();
        to.warnings += warnings;
        to.errors += findings.len() - warnings;
    }
}
