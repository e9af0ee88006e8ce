//! The arguments of calls and of class definitions.

use pegasp_nodes::{Expr, Keyword};
use pegasp_runtime::Builder;

use crate::{P, join};

/// What stands between the parentheses of a call.
#[derive(Clone, Copy, Default)]
pub struct CallArguments<'a> {
    /// The positional arguments, starred ones among them.
    pub args: &'a [Expr<'a>],
    /// `name=value` and `**value`.
    pub keywords: &'a [&'a Keyword<'a>],
}

/// An argument after the first keyword.
#[derive(Clone, Copy)]
pub enum Argument<'a> {
    /// `name=value`
    Keyword(&'a Keyword<'a>),
    /// `*value`
    Starred(Expr<'a>),
}

/// The positional arguments, and those from the first keyword on.
#[inline(always)]
pub fn call_arguments<'a>(
    p: P<'_, 'a>,
    positional: &[Expr<'a>],
    named: Option<CallArguments<'a>>,
) -> CallArguments<'a> {
    let CallArguments { args, keywords } = named.unwrap_or_default();
    let args = if args.is_empty() { p.list(positional) } else { join(p, positional, args) };
    CallArguments { args, keywords }
}

/// The arguments from the first keyword on: those before the first `**`, and the rest.
#[inline]
pub fn named_arguments<'a>(
    p: P<'_, 'a>,
    early: &[Argument<'a>],
    late: &[&'a Keyword<'a>],
) -> CallArguments<'a> {
    let keyword = |argument: &Argument<'a>| match *argument {
        Argument::Keyword(keyword) => Some(keyword),
        Argument::Starred(_) => None,
    };
    let starred = |argument: &Argument<'a>| match *argument {
        Argument::Starred(starred) => Some(starred),
        Argument::Keyword(_) => None,
    };
    let all_keywords = p.arena().alloc_slice_try_fill_with(early.len() + late.len(), |index| {
        early.get(index).map_or_else(|| Ok(late[index - early.len()]), |it| keyword(it).ok_or(()))
    });
    match all_keywords {
        Ok(keywords) => CallArguments { args: &[], keywords },
        Err(()) => CallArguments {
            args: p.list(&early.iter().filter_map(starred).collect::<Vec<_>>()),
            keywords: join(p, &early.iter().filter_map(keyword).collect::<Vec<_>>(), late),
        },
    }
}
