//! The ends of lines, comments, and indentation.

use pegasp_runtime::{Span, TokenKind};

use super::{FindingKind, Kind, Mode, Step, Stop, Tokenizer, search, stop, unexpected_end};

/// The most blocks that can enclose a line.
const MAX_INDENTS: usize = 99;

/// The width of a line's indentation with a tab as 8 columns, and as 1. The two must agree.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Indentation {
    wide: usize,
    narrow: usize,
}

impl Tokenizer<'_> {
    /// The offset after the line ending at `at`.
    #[inline(always)]
    pub(super) fn after_line_ending(&self, at: usize) -> usize {
        at + 1 + usize::from(self.byte(at) == b'\r' && self.byte(at + 1) == b'\n')
    }

    /// Ends the line at `ending`. Its `NEWLINE` starts at `start`.
    #[inline(always)]
    pub(super) fn end_line(&mut self, start: usize, ending: usize) -> Step {
        self.lexer.at = self.after_line_ending(ending).min(self.bytes.len());
        if self.settings.lax {
            self.recount_brackets();
        }
        if self.lexer.nesting > 0 {
            self.lexer.at = search::skip(self.bytes, self.lexer.at, b' ');
            return Ok(());
        }
        self.lexer.tokens.push(Kind::Newline, Span::new(start, ending));
        self.start_line()
    }

    /// Python's `tokenize` takes a closer with no opener, and does not count it.
    #[cold]
    fn recount_brackets(&mut self) {
        let (counted, open) = self.counted_brackets;
        let kinds = self.lexer.tokens.kinds();
        let recent = kinds.iter().skip(counted);
        self.lexer.nesting = recent.fold(open, |open, kind| (open + kind.nesting()).max(0));
        self.counted_brackets = (kinds.len(), self.lexer.nesting);
    }

    /// Whether a line that ends at an offset has a line ending. A module's last line always has.
    pub(super) fn has_ending(&self, offset: usize) -> bool {
        offset < self.bytes.len() || self.settings.mode == Mode::Exec
    }

    /// Skips blank lines, and takes the indentation of the next one.
    #[inline(always)]
    pub(super) fn start_line(&mut self) -> Step {
        loop {
            let start = self.lexer.at;
            let mut at = search::skip(self.bytes, start, b' ');
            let mut indentation = Indentation { wide: at - start, narrow: at - start };
            self.lexer.at = at;
            let byte = self.byte(at);
            if byte > b'#' && byte != b'\\' || byte == b'"' {
                return if indentation == self.indentation {
                    Ok(())
                } else {
                    self.indent(indentation)
                };
            }
            if byte == b'\n' {
                self.lexer.at += 1;
                continue;
            }
            if byte != b'#' {
                (indentation, at) = self.indentation_slowly(start)?;
                self.lexer.at = at;
            }
            let ending = match self.byte(at) {
                b'\n' | b'\r' => at,
                b'#' => {
                    let ending = search::find(self.bytes, at, *b"\n\r");
                    if self.settings.type_comments && self.type_comment(ending, true) {
                        return Ok(());
                    }
                    ending
                }
                0 if self.settings.mode == Mode::Exec => {
                    return self.indent(Indentation::default());
                }
                _ => return self.indent(indentation),
            };
            if !self.has_ending(ending) {
                self.lexer.at = ending;
                return Ok(());
            }
            self.lexer.at = self.after_line_ending(ending).min(self.bytes.len());
        }
    }

    /// [`Self::measure_slowly`] at the start of a statement, where versions differ.
    #[inline(never)]
    fn indentation_slowly(&mut self, start: usize) -> Step<(Indentation, usize)> {
        let (indentation, end) = self.measure_slowly(start)?;
        if indentation != self.indentation && self.bytes[start..end].contains(&b'\\') {
            self.context.backslash_indentation.get_or_insert(Span::new(start, end));
            if self.settings.backslash_keeps_indentation {
                return Ok((self.indentation, end));
            }
        }
        Ok((indentation, end))
    }

    /// The indentation at `at` and the offset after it, where it has more than spaces.
    #[inline(never)]
    fn measure_slowly(&mut self, mut at: usize) -> Step<(Indentation, usize)> {
        let (mut wide, mut narrow, mut before_backslash) = (0, 0, 0);
        loop {
            match self.byte(at) {
                b' ' => (wide, narrow) = (wide + 1, narrow + 1),
                b'\t' => (wide, narrow) = (wide / 8 * 8 + 8, narrow + 1),
                b'\x0c' => (wide, narrow) = (0, 0),
                b'\\' => {
                    before_backslash = if before_backslash == 0 { wide } else { before_backslash };
                    at = self.continuation(at)? - 1;
                }
                _ if before_backslash == 0 => return Ok((Indentation { wide, narrow }, at)),
                _ => {
                    return Ok((
                        Indentation { wide: before_backslash, narrow: before_backslash },
                        at,
                    ));
                }
            }
            at += 1;
        }
    }

    /// Opens a block, or closes those that are indented further.
    #[inline(always)]
    fn indent(&mut self, new: Indentation) -> Step {
        let at = self.lexer.at;
        if new.wide > self.indentation.wide {
            if self.outer_indentations.len() == MAX_INDENTS {
                return too_many_indents(at);
            }
            if new.narrow <= self.indentation.narrow {
                return inconsistent_tabs(at);
            }
            self.outer_indentations.push(std::mem::replace(&mut self.indentation, new));
            self.lexer.tokens.push(Kind::Indent, Span::new(at, at));
            return Ok(());
        }
        let count = self.lexer.tokens.kinds().len();
        while new.wide < self.indentation.wide {
            self.indentation = self.outer_indentations.pop().unwrap_or_default();
            self.lexer.tokens.push(Kind::Dedent, Span::new(at, at));
        }
        if new != self.indentation {
            self.lexer.tokens.truncate(count);
            let is_level = new.wide == self.indentation.wide;
            return if is_level { inconsistent_tabs(at) } else { unmatched_unindent(at) };
        }
        Ok(())
    }

    /// The offset after a backslash and its line ending.
    pub(super) fn continuation(&self, backslash: usize) -> Step<usize> {
        let ending = backslash + 1;
        if !matches!(self.byte(ending), b'\n' | b'\r' | 0) || !self.has_ending(ending) {
            let message = "unexpected character after line continuation character";
            return stop(FindingKind::StrayBackslash, Stop::Continuation(ending), message);
        }
        let next = self.after_line_ending(ending);
        if next < self.bytes.len() { Ok(next) } else { unexpected_end() }
    }

    /// Takes a comment that follows a token, or stands inside brackets.
    #[inline(never)]
    pub(super) fn comment(&mut self) -> Step {
        let mut start = self.lexer.at;
        let ending = search::find(self.bytes, start, *b"\n\r");
        if self.settings.type_comments {
            let before = self.bytes[..start].iter().rev().find(|byte| !b" \t\x0c".contains(byte));
            let is_alone = self.lexer.nesting > 0 && matches!(before, Some(b'\n' | b'\r'));
            self.type_comment(ending, is_alone);
            start = self.lexer.at;
        }
        self.lexer.at = ending;
        if self.has_ending(ending) { self.end_line(start, ending) } else { Ok(()) }
    }

    /// Takes the comment here if it is about types, and tells whether it gave a token.
    fn type_comment(&mut self, ending: usize, is_alone: bool) -> bool {
        let comment = &self.lexer.source[self.lexer.at + 1..ending];
        let Some(text) = comment.trim_start_matches([' ', '\t']).strip_prefix("type:") else {
            return false;
        };
        if text.is_empty() && !self.has_ending(ending) {
            return false;
        }
        let text = text.trim_start_matches([' ', '\t']);
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || !c.is_ascii();
        let tag = text.strip_prefix("ignore").filter(|tag| !tag.starts_with(is_in_word));
        match tag {
            Some(tag) => {
                let newline = if is_alone && self.has_ending(ending) { "\n" } else { "" };
                let line = self.line_number(ending) as i32;
                self.context.type_ignores.push((line, format!("{tag}{newline}")));
            }
            None => {
                self.lexer.tokens.push(Kind::TypeComment, Span::new(ending - text.len(), ending))
            }
        }
        self.lexer.at = ending;
        tag.is_none()
    }

    /// Adds the tokens at the end of the text.
    pub(super) fn finish(&mut self) -> Step {
        let end = self.bytes.len();
        let last = self.lexer.tokens.kinds().last();
        let is_in_line = !matches!(last, None | Some(Kind::Newline | Kind::Dedent));
        if is_in_line && self.settings.mode == Mode::Exec {
            self.end_line(end, end)?;
        } else if self.settings.lax {
            self.recount_brackets();
        }
        if self.lexer.nesting > 0 {
            return unexpected_end();
        }
        // At the prompt, the end of input ends the line, and then the blocks that are open.
        if self.settings.mode == Mode::Single && !self.lexer.tokens.kinds().is_empty() {
            self.lexer.take(Kind::Newline, end);
            if !self.outer_indentations.is_empty() {
                self.indent(Indentation::default())?;
                self.lexer.take(Kind::Newline, end);
            }
        }
        self.lexer.take(Kind::Endmarker, end);
        Ok(())
    }
}

#[cold]
fn too_many_indents(at: usize) -> Step {
    stop(FindingKind::TooManyIndents, Stop::LineStart(at), "too many levels of indentation")
}

#[cold]
fn inconsistent_tabs(at: usize) -> Step {
    let message = "inconsistent use of tabs and spaces in indentation";
    stop(FindingKind::InconsistentTabs, Stop::LineStart(at), message)
}

#[cold]
fn unmatched_unindent(at: usize) -> Step {
    let message = "unindent does not match any outer indentation level";
    stop(FindingKind::UnmatchedUnindent, Stop::LineEnd(at), message)
}
