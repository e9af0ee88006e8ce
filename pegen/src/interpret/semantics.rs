//! What stands in for a grammar's actions.

use pegasp_runtime::{Error, Span, Token};

use super::Kind;
use crate::syntax::{Place, Rule};

/// Stands in for a grammar's actions.
pub trait Semantics {
    /// What is made of a match.
    type Value: Clone;

    /// The value of a token.
    fn token(&mut self, token: Token<Kind>) -> Self::Value;

    /// The value of a repetition or an option, and the empty one of a lookahead or a cut.
    fn list(&mut self, items: Vec<Self::Value>, separators: Vec<Self::Value>) -> Self::Value;

    /// The value of an alternative, or `None` to fail it.
    ///
    /// # Errors
    ///
    /// One that ends the parse.
    fn alternative(&mut self, found: Match<Self::Value>) -> Result<Option<Self::Value>, Error>;

    /// The value of the predicate at a place, after the items of a span. `None` lets it pass.
    fn predicate(&mut self, _place: Place, _span: Span) -> Option<bool> {
        None
    }
}

/// An alternative whose items have all matched.
pub struct Match<'g, V> {
    /// Its rule, unless it is in a group.
    pub rule: Option<&'g Rule>,
    /// Where the alternative stands in the grammar.
    pub place: Place,
    /// Whether nobody wrote it. Its first item is then the rule that it leads to.
    pub is_implied: bool,
    /// The value of each item.
    pub items: Vec<V>,
    /// What it consumed, less the layout tokens at the end.
    pub span: Span,
}

/// Makes nothing of what matches.
pub(super) struct Nothing;

impl Semantics for Nothing {
    type Value = ();

    fn token(&mut self, _: Token<Kind>) {}

    fn list(&mut self, _: Vec<()>, _: Vec<()>) {}

    fn alternative(&mut self, _: Match<()>) -> Result<Option<()>, Error> {
        Ok(Some(()))
    }
}
