//! The checks of a `match` statement.

use rustc_hash::FxHashSet;

use super::checker::{Checker, repetitions};
use crate::analysis::shape::VisitAll;
use crate::ast::{self, Expr, Pattern, Spanned, Value, Visitor, descend};
use crate::constant::Key;
use crate::constant::number::fold_number;
use crate::{FindingKind, Span};

/// The targets before a star are counted in one byte.
pub(super) const MAX_BEFORE_STAR: usize = 255;

impl<'a> Checker<'a> {
    pub(super) fn cases(&mut self, cases: &[&'a ast::MatchCase<'a>]) {
        for (index, case) in cases.iter().enumerate() {
            let may_match_all = case.guard.is_some() || index + 1 == cases.len();
            Patterns { checker: self, may_match_all, captures: Captures::default() }
                .visit_pattern(case.pattern);
            self.optional(case.guard);
            self.stmts(case.body);
        }
    }
}

/// The names that a pattern binds.
#[derive(Default)]
struct Captures<'a> {
    in_order: Vec<&'a str>,
    set: FxHashSet<&'a str>,
}

struct Patterns<'c, 'a> {
    checker: &'c mut Checker<'a>,
    /// Whether nothing becomes unreachable if the pattern always matches.
    may_match_all: bool,
    captures: Captures<'a>,
}

impl<'a> Patterns<'_, 'a> {
    fn capture(&mut self, name: Option<&'a str>, span: Span) {
        let Some(name) = name else { return };
        if self.captures.set.insert(name) {
            self.captures.in_order.push(name);
        } else {
            let name = Value::from(name);
            self.checker.fail(
                FindingKind::InvalidPattern,
                span,
                format_args!("multiple assignments to name {name} in pattern"),
            );
        }
    }

    fn parts(&mut self, patterns: &[Pattern<'a>]) {
        let around = std::mem::replace(&mut self.may_match_all, true);
        descend(|| patterns.iter().for_each(|&pattern| self.visit_pattern(pattern)));
        self.may_match_all = around;
    }
}

impl<'a> Visitor<'a> for Patterns<'_, 'a> {
    fn visit_expr(&mut self, node: Expr<'a>) {
        self.checker.visit_expr(node);
    }

    fn visit_match_value(&mut self, node: &'a ast::MatchValue<'a>) {
        let value = fold_number(self.checker.scratch, node.value);
        if !matches!(value, Expr::Constant(_) | Expr::Attribute(_)) {
            self.checker.fail(
                FindingKind::InvalidPattern,
                node.span,
                "patterns may only match literals and attribute lookups",
            );
        }
        self.visit_expr(value);
    }

    fn visit_match_as(&mut self, node: &'a ast::MatchAs<'a>) {
        const HIDES: &str = "makes remaining patterns unreachable";
        match (node.pattern, node.name.map(Value::from)) {
            (Some(_), _) => node.walk(self),
            _ if self.may_match_all => {}
            (_, Some(name)) => self.checker.fail(
                FindingKind::UnreachablePattern,
                node.span,
                format_args!("name capture {name} {HIDES}"),
            ),
            (_, None) => self.checker.fail(
                FindingKind::UnreachablePattern,
                node.span,
                format_args!("wildcard {HIDES}"),
            ),
        }
        self.capture(node.name, node.span);
    }

    fn visit_match_star(&mut self, node: &'a ast::MatchStar<'a>) {
        self.capture(node.name, node.span);
    }

    fn visit_match_sequence(&mut self, node: &'a ast::MatchSequence<'a>) {
        let items = node.patterns.iter().enumerate();
        let mut stars = items.filter_map(|(index, item)| Some((index, item.as_match_star()?)));
        match (stars.next(), stars.next()) {
            (_, Some(_)) => self.checker.fail(
                FindingKind::InvalidPattern,
                node.span,
                "multiple starred names in sequence pattern",
            ),
            (Some((index, star)), _) if index > MAX_BEFORE_STAR && star.name.is_some() => {
                let message = "too many expressions in star-unpacking sequence pattern";
                self.checker.fail(FindingKind::InvalidPattern, node.span, message);
            }
            _ => {}
        }
        self.parts(node.patterns);
    }

    fn visit_match_mapping(&mut self, node: &'a ast::MatchMapping<'a>) {
        let mut seen = FxHashSet::default();
        for &key in node.keys {
            match fold_number(self.checker.scratch, key) {
                Expr::Constant(&ast::Constant { value, .. })
                    if Key::of(&value.into()).is_ok_and(|key| !seen.insert(key)) =>
                {
                    // An integer that is too long to print has no `repr`.
                    let mut key = String::new();
                    let key = value.write_repr(&mut key).map_or("...", |()| &key);
                    let message = format_args!("mapping pattern checks duplicate key ({key})");
                    self.checker.fail(FindingKind::InvalidPattern, node.span, message);
                }
                Expr::Constant(_) => {}
                Expr::Attribute(_) => self.visit_expr(key),
                _ => {
                    let only = "may only match literals and attribute lookups";
                    self.checker.fail(
                        FindingKind::InvalidPattern,
                        node.span,
                        format_args!("mapping pattern keys {only}"),
                    );
                }
            }
        }
        self.parts(node.patterns);
        self.capture(node.rest, node.span);
    }

    fn visit_match_class(&mut self, node: &'a ast::MatchClass<'a>) {
        for index in repetitions(node.kwd_attrs.iter().map(Some)) {
            let (name, span) = (node.kwd_attrs[index], node.kwd_patterns[index].span());
            self.checker.fail(
                FindingKind::InvalidPattern,
                span,
                format_args!("attribute name repeated in class pattern: {name}"),
            );
        }
        self.parts(node.patterns);
        self.parts(node.kwd_patterns);
    }

    fn visit_match_or(&mut self, node: &'a ast::MatchOr<'a>) {
        let (mut first, errors) = (None::<Captures>, self.checker.errors.count());
        for (index, &alternative) in node.patterns.iter().enumerate() {
            let may_match_all = self.may_match_all && index + 1 == node.patterns.len();
            let mut inner =
                Patterns { checker: self.checker, may_match_all, captures: Captures::default() };
            descend(|| inner.visit_pattern(alternative));
            let captures = inner.captures;
            match &first {
                None => first = Some(captures),
                // In `a | 1`, the one mistake is that `a` is a capture.
                Some(first)
                    if first.set == captures.set || self.checker.errors.count() > errors => {}
                Some(_) => self.checker.fail(
                    FindingKind::InvalidPattern,
                    node.span,
                    "alternative patterns bind different names",
                ),
            }
        }
        for name in first.unwrap_or_default().in_order {
            self.capture(Some(name), node.span);
        }
    }
}
