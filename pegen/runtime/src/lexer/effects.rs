//! What a match leads to: closers, modes, comments, errors, and waiting for the parser.

use super::patterns::{End, MAIN};
use super::{Lexer, TokenKind};
use crate::{Error, Span};

/// A mode that the lexer is in.
pub(super) struct Entered {
    pub mode: u16,
    /// The token that entered it.
    opener: Span,
    /// Whether that is part of a comment.
    is_comment: bool,
}

impl<K: TokenKind> Lexer<'_, K> {
    /// Whether the lexer is in the main mode, with no other to go back to.
    pub(super) fn is_in_main(&self) -> bool {
        self.entered.is_empty() && self.patterns.first_mode == MAIN
    }

    /// Deals with a match at the current position, and tells whether lexing goes on.
    pub(super) fn accept(&mut self, kind: K, end: usize) -> bool {
        let effect = &self.patterns.effects[kind.index()];
        let end = match self.end_of_token(effect.end, Span::new(self.at, end)) {
            Ok(end) => end,
            Err(error) => {
                self.lacks_closer = !matches!(effect.end, End::Refused(_));
                self.refuse(end, error);
                return false;
            }
        };
        let span = Span::new(self.at, end);
        if kind.is_skipped() {
            // The pieces of a comment that has a mode of its own make one span.
            match self.tokens.comments.last_mut() {
                Some(comment) if self.entered.last().is_some_and(|it| it.is_comment) => {
                    comment.end = span.end;
                }
                _ if effect.is_comment => self.tokens.comments.push(span),
                _ => {}
            }
            self.at = end;
        } else {
            self.take(kind, end);
            self.is_waiting = effect.waits;
        }
        if !self.is_waiting {
            self.change_mode(kind, span);
        }
        !self.is_waiting
    }

    fn end_of_token(&self, end: End, opener: Span) -> Result<usize, Error> {
        match end {
            End::Match => Ok(opener.end as usize),
            End::Until(closer) => closer
                .find(&self.patterns.automaton, self.source, opener)
                .ok_or_else(|| Error::never_closed(self.source, opener)),
            End::Hooked(hook) => {
                let end = self.patterns.hooks[hook](self.source, opener)?;
                if end > opener.start as usize && self.source.is_char_boundary(end) {
                    return Ok(end);
                }
                Err(Error::new(opener, format!("the hook of this token ends it at byte {end}")))
            }
            End::Refused(message) => Err(Error::new(opener, message)),
        }
    }

    fn change_mode(&mut self, kind: K, opener: Span) {
        let effect = &self.patterns.effects[kind.index()];
        let in_comment = self.entered.last().is_some_and(|it| it.is_comment);
        if effect.pop {
            self.entered.pop();
        }
        // From main to main and back is no change, so the fast path need not know of it.
        if let Some(mode) = effect.push.filter(|&mode| mode != MAIN || !self.is_in_main()) {
            let is_comment = effect.is_comment || in_comment && kind.is_skipped();
            self.entered.push(Entered { mode, opener, is_comment });
        }
    }

    /// Adds the last token, where no pattern matches.
    pub(super) fn finish(&mut self) {
        match (self.source[self.at..].chars().next(), self.entered.last()) {
            (None, None) => self.take(K::END, self.at),
            (None, Some(mode)) => {
                self.refuse(self.at, Error::never_closed(self.source, mode.opener))
            }
            (Some(stray), _) => {
                self.take(K::ERROR, self.at + stray.len_utf8());
                self.is_waiting = true;
            }
        }
    }

    /// Ends the tokens with an `ERRORTOKEN` that has its own error.
    pub(super) fn refuse(&mut self, end: usize, error: Error) {
        self.take(K::ERROR, end);
        self.tokens.error = Some(Box::new(error));
        self.is_waiting = true;
    }

    fn waits_at(&self, index: usize) -> bool {
        self.is_waiting && index + 1 == self.tokens.len
    }

    /// Reads the text at a token as the contextual `kind`, unless that place is settled.
    #[doc(hidden)]
    pub fn reread(&mut self, index: usize, kind: K) {
        if !self.waits_at(index) || self.source.len() > Span::MAX_SOURCE_LEN {
            return;
        }
        let start = self.tokens.spans[index].start as usize;
        let own_start = self.patterns.effects[kind.index()].own_start;
        if let Some((_, end)) = self.scan_tables(own_start, start) {
            self.tokens.truncate(index);
            (self.tokens.error, self.at, self.is_waiting) = (None, start, false);
            if self.accept(kind, end) {
                self.lex_on();
            }
        }
    }

    /// Leaves a token that waits as it is, and lexes on. Tells whether there was more to lex.
    #[doc(hidden)]
    pub fn settle(&mut self, index: usize) -> bool {
        if !self.waits_at(index) {
            return false;
        }
        self.is_waiting = false;
        let token = self.tokens.at(index);
        token.kind != K::ERROR && {
            self.change_mode(token.kind, token.span);
            self.lex_on();
            true
        }
    }
}
