//! Every error and warning of a source, where CPython stops at one.

use rustc_hash::FxHashSet;

use super::{as_unsupported, check_with, finally, passes, unsupported};
use crate::analysis::{Wanted, identity};
use crate::{Finding, Options, Source, ValidTree, Version, recover_with};

/// Finds all that is wrong with a source. The error of [`check_with`] comes first, and the other
/// errors and the warnings follow in the order of the text.
///
/// It goes on after a syntax error as [`recover`](crate::recover) does. Nothing is reported that
/// may only follow from a repair, such as a `return` under a broken `def`.
///
/// ```
/// let findings = pegasp::check_all("def f(a, a): pass\nreturn 1\nbreak", &Default::default());
/// let lines: Vec<_> = findings.iter().map(|finding| finding.lineno).collect();
/// assert_eq!(lines, [Some(1), Some(2), Some(3)]);
/// assert_eq!(findings[2].msg, "'break' outside loop");
/// ```
pub fn check_all<'s>(source: impl Into<Source<'s>>, options: &Options) -> Vec<Finding> {
    let source = source.into();
    let (first, mut findings) = match check_with(source.clone(), options) {
        Ok(warnings) => (None, warnings),
        Err(error) => (Some(Finding::clone(&error)), every_finding(source, options)),
    };
    findings.sort_by_key(|finding| finding.span.start);
    let Some(first) = first else { return findings };
    let key = |it: &Finding| (it.class.is_warning(), identity(it.kind, it.span, &it.msg));
    let mut seen = FxHashSet::default();
    findings.insert(0, first);
    findings.retain(|finding| seen.insert(key(finding)));
    findings
}

fn every_finding(source: Source, options: &Options) -> Vec<Finding> {
    let (tree, mut findings) = recover_with(source, options);
    let mut later = compiler_findings((&tree).into(), options.target_version);
    if let Some(damage) = tree.damage() {
        later.retain(|finding| !damage.explains(finding.kind, finding.span));
    }
    findings.append(&mut later);
    findings
}

fn compiler_findings(tree: ValidTree, target: Option<Version>) -> Vec<Finding> {
    let mut warnings = finally::warnings(tree.root());
    let mut errors = passes(tree, Version::LATEST, Wanted::All, &mut warnings).into_distinct();
    if let Some(target) = target {
        let always: FxHashSet<_> = errors.iter().map(|it| (it.kind, it.place.span)).collect();
        let older = unsupported(tree, target, Wanted::All).into_iter();
        let older = older.filter(|(it, _)| !always.contains(&(it.kind, it.place.span)));
        errors.extend(older.map(|(error, since)| as_unsupported(error, since)));
    }
    let mut findings = tree.warnings();
    findings.extend(warnings.into_iter().map(|draft| tree.warning(draft)));
    findings.extend(errors.into_iter().map(|draft| tree.finding(draft)));
    findings
}
