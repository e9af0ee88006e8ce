//! What the actions of one parse share.

use std::cell::{Cell, OnceCell, RefCell};

use pegasp_nodes::Cmpop;
use pegasp_runtime::{Span, State};
use pegasp_tokens::Token;

use crate::{Draft, FindingKind, P, Place, Stage, between, error, gate};

/// The options of a parse, what the tokenizer has learnt, and what the actions have.
#[derive(Debug, Default)]
pub struct Context {
    /// The minor version below which [`since`](crate::since) refuses syntax.
    pub feature_version: u8,
    /// The minor version that is the strict target.
    pub target_version: u8,
    /// The syntax that the target does not take. Backtracking can repeat a piece.
    pub unsupported: RefCell<Vec<Draft>>,
    /// The first backslash, with the blanks around it, that changes the indentation of a line.
    pub backslash_indentation: Option<Span>,
    /// Whether any name has a character outside ASCII.
    pub has_wide_names: bool,
    /// The starts, in order, of the pieces of raw f-strings and t-strings that hold a backslash.
    pub raw_pieces: Vec<u32>,
    /// The starts, in order, of the fields that are two format specs deep.
    pub deepest_fields: Vec<u32>,
    /// The line and the tag of each `# type: ignore` comment.
    pub type_ignores: Vec<(i32, String)>,
    /// The warnings so far. Backtracking can repeat one.
    pub warnings: RefCell<Vec<Warning>>,
    /// Whether [`warn_anew`] has been called.
    pub warns_anew: Cell<bool>,
    /// The end of the last token that had been read when `barry_as_FLUFL` was imported.
    pub barry_from: Cell<Option<u32>>,
    /// By token, the number of brackets that are open after it. Only hints need it.
    pub nesting: OnceCell<Vec<i32>>,
    /// By token from the last, the commas from it to the end of its brackets or its line.
    pub commas_ahead: OnceCell<Vec<u32>>,
}

/// Something that is valid but doubtful, and what decides when and where CPython warns of it.
#[derive(Clone, Debug)]
pub struct Warning {
    /// What is said.
    pub draft: Draft,
    /// Whether it is given in search of a hint, where it may come a second time.
    pub is_anew: bool,
    /// The index of the furthest token that has been read by then, which decides the order.
    pub moment: usize,
    /// CPython reports it as many lines too low as these bytes have line endings.
    pub displacement: Option<Span>,
}

impl State for Context {
    type Error = Draft<Place>;

    const LISTS_EXPECTED: bool = false;

    fn restart(&self) {
        self.barry_from.set(None);
    }
}

/// Records a warning. For `displacement`, see [`Warning`].
#[cold]
pub fn warn(p: P, kind: FindingKind, place: Span, message: String, displacement: Option<Span>) {
    if !p.is_stopped() && !p.is_second_pass() {
        let draft = Draft { kind, stage: Stage::Parser, message, place };
        let (is_anew, moment) = (p.state().warns_anew.get(), p.furthest_token().index);
        p.state().warnings.borrow_mut().push(Warning { draft, is_anew, moment, displacement });
    }
}

/// Lets warnings come a second time. CPython's do, where it reads valid strings again with the
/// `invalid_` rules off.
pub fn warn_anew(p: P) {
    p.state().warns_anew.set(true);
}

/// `!=`, which has to be spelt `<>` after `barry_as_FLUFL`. Only there is that one token.
#[inline]
pub fn not_equal(p: P, sign: Token) -> Option<Cmpop> {
    if p.state().barry_from.get().is_some() {
        if p.text(sign) == "!=" {
            return error(
                p,
                Place::Furthest,
                (FindingKind::InvalidOperator, "with Barry as BDFL, use '<>' instead of '!='"),
            );
        }
        gate(p, 12, "'<>' in the file that imports barry_as_FLUFL is", || Some(sign));
    }
    Some(Cmpop::NotEq)
}

/// The hint for `<>`.
pub fn misspelt_not_equal(p: P, less: Token, greater: Token) -> Option<()> {
    (less.span.end == greater.span.start).then_some(())?;
    error(
        p,
        between(less, greater),
        (FindingKind::InvalidOperator, "invalid syntax.  Maybe you meant '!=' instead of '<>'?"),
    )
}
