//! Runs a generated parser for recovery.

use std::mem;

use super::driver::{Outcome, first_plan, with_enough_stack};
use super::state::{Input, Plan, State, Stop};
use super::{Care, Cause, Cursor, Probe, StartRule};
use crate::indent::Layout;
use crate::lexer::Lexed;
use crate::{Arena, Lexer, TokenKind, Tokens};

impl<'a, T, K: TokenKind, S: State> StartRule<'a, T, K, S> {
    /// Makes the first pass alone.
    pub fn probe(&self, input: Input<'a, '_, K, S>, care: Care) -> Probe<S::Error> {
        self.probe_by(input, input.tokens.kinds().len(), None, care)
    }

    /// Lexes a text, and makes the first pass alone.
    pub fn probe_text(
        &self,
        arena: &'a Arena,
        source: &'a str,
        state: &S,
        layout: Option<Layout<K>>,
        care: Care,
    ) -> (Lexed<K>, Probe<S::Error>) {
        let mut lexer = Lexer::new(source);
        lexer.start_with(layout);
        let probe = if K::IS_CONTEXTUAL {
            let input = Input { source, tokens: &Tokens::default(), arena, state };
            self.probe_by(input, source.len() / 2, Some(&mut lexer), care)
        } else {
            self.probe(Input { source, tokens: &lexer.tokens, arena, state }, care)
        };
        (lexer.into_lexed(), probe)
    }

    /// Parses tokens that are all lexed, even if some are contextual.
    pub fn parse_settled(
        &self,
        arena: &'a Arena,
        source: &'a str,
        state: &S,
        tokens: &mut Tokens<K>,
    ) -> Outcome<T, K, S> {
        if !K::IS_CONTEXTUAL {
            return self.parse(Input { source, tokens, arena, state });
        }
        let (mut lexer, size) = (Lexer::new(""), tokens.kinds().len());
        lexer.tokens = mem::take(tokens);
        let outcome = self.run(Input { source, tokens, arena, state }, size, Some(&mut lexer));
        *tokens = lexer.tokens;
        outcome
    }

    fn probe_by(
        &self,
        input: Input<'a, '_, K, S>,
        size: usize,
        mut lexer: Option<&mut Lexer<'a, K>>,
        care: Care,
    ) -> Probe<S::Error> {
        let (plan, mut marks) = (first_plan(size), Vec::with_capacity(size / 4));
        let mut attempt = |care, plan| {
            let parser = if care == Care::Quick { self.quick } else { self.thorough };
            parser(Cursor::new(input, lexer.as_deref_mut(), plan).marking(&mut marks))
        };
        let mut first = attempt(care, plan);
        let was_slow = matches!(first.outcome, Err(Stop::NeedsMemo | Stop::NeedsStack));
        if was_slow {
            first =
                with_enough_stack(Plan { patience: 0, ..plan }, |it| attempt(Care::Thorough, it));
        }
        let stuck = first.outcome.is_err().then_some(first.furthest);
        let raised = match first.outcome {
            Err(Stop::Failed(Cause::Raised(error))) => Some(error),
            _ => None,
        };
        Probe { stuck, raised, was_slow, marks }
    }
}
