//! Statements that take more than a constructor.

use pegasp_nodes::{Alias, AsyncFunctionDef, Build, ClassDef, Expr, FunctionDef, Stmt, TypeIgnore};
use pegasp_runtime::Builder;
use pegasp_tokens::Token;

use crate::{FindingKind, P, error, since, warn};

/// The statements of one logical line.
#[derive(Clone, Copy)]
pub enum Line<'a> {
    /// One, with no semicolon.
    One(Stmt<'a>),
    /// Those between semicolons.
    Many(&'a [Stmt<'a>]),
}

impl<'a> Line<'a> {
    /// The line as a block.
    pub fn statements(self, p: P<'_, 'a>) -> &'a [Stmt<'a>] {
        flatten(p, &[self])
    }
}

/// The statements of several lines.
#[inline]
pub fn flatten<'a>(p: P<'_, 'a>, lines: &[Line<'a>]) -> &'a [Stmt<'a>] {
    let one_each = p.arena().alloc_slice_try_fill_with(lines.len(), |index| match lines[index] {
        Line::One(statement) => Ok(statement),
        Line::Many(_) => Err(()),
    });
    match one_each {
        Ok(statements) => statements,
        Err(()) => flatten_semicolons(p, lines),
    }
}

#[cold]
fn flatten_semicolons<'a>(p: P<'_, 'a>, lines: &[Line<'a>]) -> &'a [Stmt<'a>] {
    let all = lines.iter().flat_map(|line| match line {
        Line::One(statement) => std::slice::from_ref(statement),
        Line::Many(statements) => statements,
    });
    p.list(&all.copied().collect::<Vec<_>>())
}

/// The text of a `TYPE_COMMENT`.
#[inline(always)]
pub fn type_comment<'a>(p: P<'_, 'a>, comment: Option<Token>) -> Option<&'a str> {
    comment.map(|comment| p.text(comment))
}

/// The `# type: ignore` comments of the file.
pub fn type_ignores<'a>(p: P<'_, 'a>) -> &'a [&'a TypeIgnore<'a>] {
    let ignores = p.state().type_ignores.iter();
    let node = |(line, tag): &(i32, String)| p.TypeIgnore(*line, p.arena().alloc_str(tag));
    p.arena().alloc_slice_fill_iter(ignores.map(node))
}

/// `target: annotation = value`
pub fn annotated_assignment<'a>(
    p: P<'_, 'a>,
    target: Expr<'a>,
    annotation: Expr<'a>,
    value: Option<Expr<'a>>,
) -> Option<Stmt<'a>> {
    let simple = matches!(target, Expr::Name(name) if name.span == p.first_token().span);
    let feature =
        if simple { "Variable annotation syntax is" } else { "Variable annotations syntax is" };
    since(p, 6, feature)?;
    Some(p.AnnAssign(target, annotation, value, simple.into()))
}

/// A definition with its decorators, which are outside its span.
pub fn decorate<'a>(
    p: P<'_, 'a>,
    definition: Stmt<'a>,
    decorator_list: &'a [Expr<'a>],
) -> Stmt<'a> {
    let arena = p.arena();
    match definition {
        Stmt::FunctionDef(it) => {
            Stmt::FunctionDef(arena.alloc(FunctionDef { decorator_list, ..*it }))
        }
        Stmt::AsyncFunctionDef(it) => {
            Stmt::AsyncFunctionDef(arena.alloc(AsyncFunctionDef { decorator_list, ..*it }))
        }
        Stmt::ClassDef(it) => Stmt::ClassDef(arena.alloc(ClassDef { decorator_list, ..*it })),
        other => other,
    }
}

/// `lazy from ..module import names`
pub fn import_from<'a>(
    p: P<'_, 'a>,
    lazy: Option<Token>,
    dots: &[Token],
    module: Option<&'a str>,
    names: &'a [&'a Alias<'a>],
) -> Option<Stmt<'a>> {
    let level: usize = dots.iter().map(|dot| dot.span.range().len()).sum();
    match (lazy, dots.last(), module) {
        (Some(lazy), None, Some("__future__")) => {
            let message = "lazy from __future__ import is not allowed";
            return error(p, lazy, (FindingKind::MisplacedImport, message));
        }
        (None, None, Some("__future__")) if names.iter().any(|it| it.name == "barry_as_FLUFL") => {
            let from = &p.state().barry_from;
            from.set(from.get().or(Some(p.furthest_token().span.end)));
        }
        (None, Some(&dot), Some("lazy")) => warn_of_misplaced_lazy(p, dot, level),
        _ => {}
    }
    Some(p.ImportFrom(module, names, Some(level as i32), Some(lazy.is_some().into())))
}

fn warn_of_misplaced_lazy(p: P, last_dot: Token, level: usize) {
    let span = p.tokens().at(last_dot.index + 1).span;
    if span.start != last_dot.span.end {
        let dots = ".".repeat(level);
        let message = format!(
            "'from {dots} lazy import' is the same as 'from {dots}lazy import'; \
             did you mean 'lazy from {dots} import'?"
        );
        warn(p, FindingKind::MisplacedImport, span, message, None);
    }
}
