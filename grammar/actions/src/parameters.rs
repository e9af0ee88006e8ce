//! The parameters of functions and lambdas.

use pegasp_nodes::{Arg, Arguments, Build, Expr};
use pegasp_runtime::Builder;
use pegasp_tokens::Token;

use crate::{P, join, since, type_comment, unzip};

/// The parameters from `*` or `**` on.
#[derive(Clone, Copy, Default)]
pub struct StarEtc<'a> {
    vararg: Option<&'a Arg<'a>>,
    kwonlyargs: &'a [&'a Arg<'a>],
    kw_defaults: &'a [Option<Expr<'a>>],
    kwarg: Option<&'a Arg<'a>>,
}

/// `*vararg, named, **kwarg`
#[inline]
pub fn star_etc<'a>(
    p: P<'_, 'a>,
    vararg: Option<&'a Arg<'a>>,
    named: &[(&'a Arg<'a>, Option<Expr<'a>>)],
    kwarg: Option<&'a Arg<'a>>,
) -> StarEtc<'a> {
    let (kwonlyargs, kw_defaults) = unzip(p, named);
    StarEtc { vararg, kwonlyargs, kw_defaults, kwarg }
}

/// `plain, defaulted=value, *rest`
#[inline]
pub fn parameters<'a>(
    p: P<'_, 'a>,
    plain: &[&'a Arg<'a>],
    defaulted: &[(&'a Arg<'a>, Expr<'a>)],
    rest: Option<StarEtc<'a>>,
) -> &'a Arguments<'a> {
    let StarEtc { vararg, kwonlyargs, kw_defaults, kwarg } = rest.unwrap_or_default();
    let (optional, defaults) = unzip(p, defaulted);
    let args = if optional.is_empty() { p.list(plain) } else { join(p, plain, optional) };
    p.arguments(&[], args, vararg, kwonlyargs, kw_defaults, kwarg, defaults)
}

/// `only, /, others`
pub fn with_positional_only<'a>(
    p: P<'_, 'a>,
    only: &'a Arguments<'a>,
    others: &'a Arguments<'a>,
) -> Option<&'a Arguments<'a>> {
    since(p, 8, "Positional-only parameters are")?;
    let defaults = join(p, only.defaults, others.defaults);
    Some(p.arena().alloc(Arguments { posonlyargs: only.args, defaults, ..*others }))
}

/// A parameter with the type comment that follows it, which is outside its span.
#[inline(always)]
pub fn commented<'a>(p: P<'_, 'a>, arg: &'a Arg<'a>, comment: Option<Token>) -> &'a Arg<'a> {
    match comment {
        None => arg,
        Some(_) => p.at(arg.span).arg(arg.arg, arg.annotation, type_comment(p, comment)),
    }
}
