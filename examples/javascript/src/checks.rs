//! What the actions call. Most of it raises the errors that need a look at a node.
//!
//! An error that is raised ends the parse, so these functions can give their argument back as it is.
//! For the same reason they are called only where no other reading of the input is left.

use pegasp_runtime::{Action, Builder, Span, Spanned};

use crate::ast::{Build, Case, DeclarationKind, Declarator, Expr, Function, Infix, Member, Stmt};
use crate::{Token, TokenKind};

type P<'p, 'a> = Action<'p, 'a, TokenKind, ()>;

#[inline]
fn demand(p: P, holds: bool, place: impl Spanned, message: &str) {
    if !holds {
        p.error::<()>(place, message);
    }
}

#[inline]
pub fn assignable<'a>(p: P, target: Expr<'a>) -> Expr<'a> {
    let mut inner = target;
    while let Expr::Parenthesized(it) = inner {
        inner = it.inner;
    }
    let fits = match inner {
        Expr::Dot(_) | Expr::Index(_) => !is_optional(inner),
        _ => matches!(inner, Expr::Name(_)),
    };
    demand(p, fits, target, "this cannot be assigned to");
    target
}

/// The same for each target within a pattern.
pub fn destructurable<'a>(p: P, pattern: Expr<'a>) -> Expr<'a> {
    let mut pending = vec![pattern];
    while let Some(part) = pending.pop() {
        match part {
            Expr::ArrayPattern(it) => pending.extend(it.items.iter().rev().flatten()),
            Expr::ObjectPattern(it) => {
                pending.extend(it.members.iter().rev().filter_map(|member| match member {
                    Member::Property(it) => Some(it.value),
                    Member::Others(it) => Some(it.value),
                    _ => None,
                }))
            }
            Expr::Fallback(it) => pending.push(it.target),
            Expr::Spread(it) => pending.push(it.value),
            _ => _ = assignable(p, part),
        }
    }
    pattern
}

pub fn loop_target<'a>(p: P, target: Stmt<'a>) -> Stmt<'a> {
    if let Stmt::Expression(it) = target {
        destructurable(p, it.value);
    }
    target
}

/// Whether a chain has a `?.`.
fn is_optional(mut chain: Expr) -> bool {
    loop {
        chain = match chain {
            Expr::Dot(it) if !it.is_optional => it.object,
            Expr::Index(it) if !it.is_optional => it.object,
            Expr::Call(it) if !it.is_optional => it.callee,
            other => return matches!(other, Expr::Dot(_) | Expr::Index(_) | Expr::Call(_)),
        };
    }
}

pub fn no_logic<'a>(p: P, operand: Expr<'a>) -> Expr<'a> {
    let is_logic = matches!(operand, Expr::Binary(it) if matches!(it.op, Infix::And | Infix::Or));
    demand(p, !is_logic, operand, "beside '??', this needs parentheses");
    operand
}

pub fn no_unary<'a>(p: P, base: Expr<'a>) -> Expr<'a> {
    demand(
        p,
        !matches!(base, Expr::Unary(_) | Expr::Await(_)),
        base,
        "before '**', this needs parentheses",
    );
    base
}

pub fn no_generator<'a>(p: P, function: &'a Function<'a>) -> &'a Function<'a> {
    demand(p, !function.is_generator, function, "a generator cannot be declared here");
    function
}

#[inline]
pub fn initialised<'a>(
    p: P,
    kind: DeclarationKind,
    all: &'a [&'a Declarator<'a>],
) -> &'a [&'a Declarator<'a>] {
    let may_be_bare = matches!(kind, DeclarationKind::Var | DeclarationKind::Let);
    for Declarator { target, .. } in all.iter().filter(|it| it.value.is_none()) {
        demand(p, may_be_bare && matches!(target, Expr::Name(_)), target, "this needs a value");
    }
    all
}

pub fn one_default<'a>(p: P, cases: &'a [&'a Case<'a>]) -> &'a [&'a Case<'a>] {
    let defaults = cases.iter().filter(|case| case.test.is_none()).count();
    demand(p, defaults < 2, p.first_token(), "this switch has more than one 'default'");
    cases
}

pub fn accessor<'a>(p: P, function: &'a Function<'a>, parameters: usize) -> &'a Function<'a> {
    let fits = function.parameters.len() == parameters
        && !matches!(function.parameters, [Expr::Spread(_)]);
    demand(p, fits, function, "a getter takes no parameter, and a setter one");
    function
}

pub fn marked<'a>(
    p: P<'_, 'a>,
    it: &Function<'a>,
    is_async: bool,
    is_generator: bool,
) -> &'a Function<'a> {
    p.at(it.span).function(is_async, is_generator, None, it.parameters, it.body)
}

pub fn template<'a>(
    p: P<'_, 'a>,
    tag: Option<Expr<'a>>,
    (fields, last): (&[(Token, Expr<'a>)], Token),
) -> Expr<'a> {
    demand(p, !tag.is_some_and(is_optional), p.span(), "a chain with '?.' cannot tag a template");
    // A piece's token ends with the `${` or the backquote after it.
    let piece =
        |token: Token, ending: u32| p.text(Span { end: token.span.end - ending, ..token.span });
    let pieces = p.arena().alloc_slice_fill_with(fields.len() + 1, |index| {
        fields.get(index).map_or_else(|| piece(last, 1), |field| piece(field.0, 2))
    });
    p.Template(tag, pieces, p.arena().alloc_slice_fill_iter(fields.iter().map(|field| field.1)))
}

pub fn prepend<'a, T: Copy>(p: P<'_, 'a>, first: T, others: &[T]) -> &'a [T] {
    p.list(&[&[first], others].concat())
}

pub fn append<'a, T: Copy>(p: P<'_, 'a>, leading: &'a [T], last: Option<T>) -> &'a [T] {
    last.map_or(leading, |last| p.list(&[leading, &[last]].concat()))
}
