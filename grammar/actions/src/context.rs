//! What the actions of one parse share.

use std::cell::{Cell, OnceCell, RefCell};

use pegasp_literal::BadEscape;
use pegasp_nodes::Cmpop;
use pegasp_runtime::{Span, State};
use pegasp_tokens::Token;

use crate::{Mistake, P, Place, Refusal, between, error};

/// The options of a parse, what the tokenizer has learnt, and what the actions have.
#[derive(Debug, Default)]
pub struct Context {
    /// The minor version below which [`since`](crate::since) refuses syntax.
    pub feature_version: u8,
    /// The minor version that is the strict target.
    pub target_version: u8,
    /// The first syntax that the target does not take.
    pub refusal: RefCell<Option<Refusal>>,
    /// The first backslash, with the blanks around it, that changes the indentation of a line.
    pub backslash_indentation: Option<Span>,
    /// Whether any name has a character outside ASCII.
    pub has_wide_names: bool,
    /// The starts, in order, of the pieces of raw f-strings and t-strings that hold a backslash.
    pub raw_pieces: Vec<u32>,
    /// The line and the tag of each `# type: ignore` comment.
    pub type_ignores: Vec<(i32, String)>,
    /// The warnings so far. Backtracking can repeat one.
    pub warnings: RefCell<Vec<Warning>>,
    /// Whether `barry_as_FLUFL` has been imported.
    pub is_barry: Cell<bool>,
    /// By token, the number of brackets that are open after it. Only hints need it.
    pub nesting: OnceCell<Vec<i32>>,
}

/// Something that is valid, but probably a mistake.
#[derive(Clone, Debug)]
pub struct Warning {
    /// What it is about.
    pub span: Span,
    /// CPython's words.
    pub message: String,
    /// Whether it is about an escape, which older versions only call deprecated.
    pub is_escape: bool,
    /// CPython reports it as many lines too low as these bytes have line endings.
    pub displacement: Option<Span>,
}

impl Warning {
    /// A warning on its own line, and not about an escape.
    pub fn new(span: Span, message: String) -> Warning {
        Warning { span, message, is_escape: false, displacement: None }
    }

    /// The warning for an escape in a body that starts at `body`.
    pub fn of_escape(escape: BadEscape, body: usize) -> Warning {
        let span = Span::new(body + escape.offset, body + escape.offset + 2);
        Warning { is_escape: true, ..Warning::new(span, escape.message) }
    }
}

impl State for Context {
    type Error = Mistake;

    const LISTS_EXPECTED: bool = false;

    fn restart(&self) {
        self.is_barry.set(false);
    }
}

/// Records a warning.
#[cold]
pub fn warn(p: P, warning: Warning) {
    if !p.is_stopped() && !p.is_second_pass() {
        p.state().warnings.borrow_mut().push(warning);
    }
}

/// `!=`, which `barry_as_FLUFL` forbids.
#[inline]
pub fn not_equal(p: P) -> Option<Cmpop> {
    if p.state().is_barry.get() {
        return error(p, Place::Furthest, "with Barry as BDFL, use '<>' instead of '!='");
    }
    Some(Cmpop::NotEq)
}

/// `<>`, which only `barry_as_FLUFL` allows.
pub fn diamond(p: P, less: Token, greater: Token) -> Option<Cmpop> {
    (p.state().is_barry.get() && less.span.end == greater.span.start).then_some(Cmpop::NotEq)
}

/// The hint for `<>`.
pub fn misspelt_not_equal(p: P, less: Token, greater: Token) -> Option<()> {
    (less.span.end == greater.span.start).then_some(())?;
    error(p, between(less, greater), "invalid syntax.  Maybe you meant '!=' instead of '<>'?")
}
