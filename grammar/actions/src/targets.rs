//! From an expression that was read to one that is assigned to or deleted.

use pegasp_nodes::ExprContext::{self, Del, Store};
use pegasp_nodes::{Build, Cmpop, Expr};
use pegasp_runtime::{Builder, Spanned};

use crate::{FindingKind, P, error, noun};

/// The expression with another context, if it can have one.
#[inline]
pub fn as_target<'a>(p: P<'_, 'a>, target: Expr<'a>, ctx: ExprContext) -> Option<Expr<'a>> {
    let at = p.at(target.span());
    match target {
        Expr::Name(name) => Some(at.Name(name.id, ctx)),
        Expr::Attribute(attribute) => Some(at.Attribute(attribute.value, attribute.attr, ctx)),
        _ => as_other_target(p, target, ctx),
    }
}

/// The limit on open brackets bounds the recursion.
fn as_other_target<'a>(p: P<'_, 'a>, target: Expr<'a>, ctx: ExprContext) -> Option<Expr<'a>> {
    let at = p.at(target.span());
    let each = |items: &[Expr<'a>]| {
        let convert = |index: usize| as_target(p, items[index], ctx).ok_or(());
        p.arena().alloc_slice_try_fill_with(items.len(), convert).ok()
    };
    match target {
        Expr::Subscript(subscript) => Some(at.Subscript(subscript.value, subscript.slice, ctx)),
        Expr::Tuple(tuple) => Some(at.Tuple(each(tuple.elts)?, ctx)),
        Expr::List(list) => Some(at.List(each(list.elts)?, ctx)),
        Expr::Starred(starred) if ctx != Del => {
            Some(at.Starred(as_target(p, starred.value, ctx)?, ctx))
        }
        _ => None,
    }
}

fn is_single(target: Expr) -> bool {
    matches!(target, Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_))
}

/// The target of `+=` and the like.
pub fn as_single_target<'a>(p: P<'_, 'a>, target: Expr<'a>) -> Option<Expr<'a>> {
    is_single(target).then(|| as_target(p, target, Store))?
}

/// The target of an annotation. CPython takes `(a)` for all of it, so `(a).b` is none.
pub fn as_annotated_target<'a>(p: P<'_, 'a>, target: Expr<'a>) -> Option<Expr<'a>> {
    let start = p.first_token().span.start;
    let mut leftmost = target;
    while leftmost.span().start == start {
        leftmost = match leftmost {
            Expr::Attribute(attribute) => attribute.value,
            Expr::Subscript(subscript) => subscript.value,
            Expr::Call(call) => call.func,
            _ => break,
        };
        if leftmost.span().start != start && is_single(leftmost) {
            return None;
        }
    }
    as_single_target(p, target)
}

/// Blames the part of an expression that keeps it from being a target, if there is one.
pub fn bad_target(p: P, target: Expr, ctx: ExprContext) -> Option<()> {
    blame(p, culprit(target, ctx, false)?, ctx)
}

/// The same after `for`, where the expression runs on through `in`.
pub fn bad_loop_target(p: P, target: Expr) -> Option<()> {
    blame(p, culprit(target, Store, true)?, Store)
}

fn blame(p: P, culprit: Expr, ctx: ExprContext) -> Option<()> {
    let verb = if ctx == Del { "delete" } else { "assign to" };
    error(p, culprit, (FindingKind::InvalidTarget, format!("cannot {verb} {}", noun(culprit))))
}

fn culprit(target: Expr<'_>, ctx: ExprContext, in_loop: bool) -> Option<Expr<'_>> {
    let within = |part| culprit(part, ctx, in_loop);
    match target {
        Expr::List(list) => list.elts.iter().copied().find_map(within),
        Expr::Tuple(tuple) => tuple.elts.iter().copied().find_map(within),
        Expr::Starred(starred) if ctx != Del => within(starred.value),
        Expr::Compare(compare) if in_loop => {
            (compare.ops.first() == Some(&Cmpop::In)).then(|| within(compare.left))?
        }
        _ => (!is_single(target)).then_some(target),
    }
}
