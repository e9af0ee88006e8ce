//! The patterns of `match`.

use pegasp_literal::Value;
use pegasp_nodes::{Build, Expr, Pattern};

use crate::{FindingKind, P, error, unzip};

/// `{key: pattern, **rest}`
pub fn mapping_pattern<'a>(
    p: P<'_, 'a>,
    items: &[(Expr<'a>, Pattern<'a>)],
    rest: Option<&'a str>,
) -> Pattern<'a> {
    let (keys, patterns) = unzip(p, items);
    p.MatchMapping(keys, patterns, rest)
}

/// `class(positional, name=pattern)`
pub fn class_pattern<'a>(
    p: P<'_, 'a>,
    class: Expr<'a>,
    positional: &'a [Pattern<'a>],
    named: &[(&'a str, Pattern<'a>)],
) -> Pattern<'a> {
    let (names, patterns) = unzip(p, named);
    p.MatchClass(class, positional, names, patterns)
}

fn is_imaginary(number: Expr) -> bool {
    matches!(number, Expr::Constant(constant) if matches!(constant.value, Value::Complex { .. }))
}

/// The first number of `1 + 2j`.
pub fn real_part<'a>(p: P<'_, 'a>, part: Expr<'a>) -> Option<Expr<'a>> {
    if is_imaginary(part) {
        return error(
            p,
            part,
            (FindingKind::InvalidPattern, "real number required in complex literal"),
        );
    }
    Some(part)
}

/// The second number of `1 + 2j`.
pub fn imaginary_part<'a>(p: P<'_, 'a>, part: Expr<'a>) -> Option<Expr<'a>> {
    if !is_imaginary(part) {
        return error(
            p,
            part,
            (FindingKind::InvalidPattern, "imaginary number required in complex literal"),
        );
    }
    Some(part)
}
