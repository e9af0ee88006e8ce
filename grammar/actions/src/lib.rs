//! The functions that the actions of `python.gram` call.
//!
//! Each takes `p`, the alternative that has matched. One that gives `None` fails the alternative,
//! and has perhaps raised an error. The grammar sees the names that are listed here.

mod calls;
mod context;
mod errors;
mod finding;
mod hints;
mod interpolation;
mod lists;
mod literals;
mod names;
mod parameters;
mod patterns;
mod statements;
mod targets;
mod versions;

pub use calls::{Argument, CallArguments, call_arguments, named_arguments};
pub use context::{Context, Warning, misspelt_not_equal, not_equal, warn, warn_anew};
pub use errors::{Place, across, between, error, from, next};
pub use finding::{Draft, FindingKind, Stage};
pub use hints::{
    AFTER_VAR_KEYWORD, BARE_CLASSES, BARE_NOT, BARE_TARGET, DEFAULT_ORDER, MEANT_COMPARISON,
    MIXED_HANDLERS, MIXED_STRINGS, STARRED_VALUE, UNPACKED_VALUE, UNWRAPPED_CONDITIONAL, bad_bound,
    bare_generator, has_few_items_after, is_print_or_exec, late_positional, meant_comparison,
    missing_block, missing_block_after_condition, missing_call_parentheses, missing_colon,
    missing_comma, noun,
};
pub use interpolation::{
    Piece, conversion, field, field_error, format_spec, fstring, spec_text, tstring,
};
pub use lists::{chain, join, prepend, unzip};
pub use literals::{concatenate, concatenate_templates, number, string};
pub use names::{dotted, id, variable};
pub use parameters::{StarEtc, commented, parameters, star_etc, with_positional_only};
pub use patterns::{class_pattern, imaginary_part, mapping_pattern, real_part};
pub use pegasp_literal::Value;
pub use pegasp_runtime::{Builder, Span, Spanned};
pub use statements::{
    Line, annotated_assignment, decorate, flatten, import_from, type_comment, type_ignores,
};
pub use targets::{as_annotated_target, as_single_target, as_target, bad_loop_target, bad_target};
pub use versions::{bare_walrus, gate, gate_fstring, since, since_at, starred};

/// The type of `p` in an action.
pub type P<'p, 'a> = pegasp_runtime::Action<'p, 'a, pegasp_tokens::TokenKind, Context>;
