//! The functions that the actions of `python.gram` call.
//!
//! Each takes `p`, the alternative that has matched. One that gives `None` fails the alternative,
//! and has perhaps raised an error.

mod calls;
mod context;
mod hints;
mod interpolation;
mod lists;
mod literals;
mod mistake;
mod names;
mod parameters;
mod patterns;
mod statements;
mod targets;
mod versions;

pub use calls::*;
pub use context::*;
pub use hints::*;
pub use interpolation::*;
pub use lists::*;
pub use literals::*;
pub use mistake::*;
pub use names::*;
pub use parameters::*;
pub use patterns::*;
pub use pegasp_literal::Value;
pub use pegasp_runtime::{Builder, Span, Spanned};
pub use statements::*;
pub use targets::*;
pub use versions::*;

/// The type of `p` in an action.
pub type P<'p, 'a> = pegasp_runtime::Action<'p, 'a, pegasp_tokens::TokenKind, Context>;
