//! Names, as Python knows them.

use pegasp_literal::normalize_identifier;
use pegasp_nodes::{Build, Expr, ExprContext};
use pegasp_runtime::Builder;
use pegasp_tokens::Token;

use crate::{FindingKind, P, across, error};

/// The text of a `NAME`, in its normal form.
#[inline(always)]
pub fn id<'a>(p: P<'_, 'a>, name: Token) -> &'a str {
    if p.state().has_wide_names { normalized(p, name) } else { p.text(name) }
}

#[inline(never)]
fn normalized<'a>(p: P<'_, 'a>, name: Token) -> &'a str {
    let text = normalize_identifier(p.text(name), p.arena());
    if matches!(text, "None" | "True" | "False") {
        let message = format!("identifier field can't represent '{text}' constant");
        error::<()>(p, name, (FindingKind::ReservedName, message));
    }
    text
}

/// A `Name` node for a `NAME`.
#[inline(always)]
pub fn variable<'a>(p: P<'_, 'a>, name: Token, ctx: ExprContext) -> Expr<'a> {
    p.at(name.span).Name(id(p, name), ctx)
}

/// Names with dots between them, and nothing else.
pub fn dotted<'a>(p: P<'_, 'a>, parts: &[Token]) -> &'a str {
    let is_tight = parts.windows(2).all(|pair| pair[0].span.end + 1 == pair[1].span.start);
    let has_hole = || parts.iter().any(|&part| p.is_repaired(part));
    match across(parts) {
        Some(span) if is_tight && !p.state().has_wide_names && !has_hole() => p.text(span),
        _ => {
            let parts: Vec<_> = parts.iter().map(|&part| id(p, part)).collect();
            p.arena().alloc_str(&parts.join("."))
        }
    }
}
