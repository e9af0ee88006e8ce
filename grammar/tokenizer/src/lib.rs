//! From text to the parser's tokens.
//!
//! The generated lexer takes names, keywords and operators. This crate adds what no pattern can
//! say: lines and indentation, strings and the fields in them, and CPython's errors.

mod brackets;
mod error;
mod interpolation;
mod lines;
mod numbers;
mod search;
mod strings;

pub use brackets::Brackets;
pub use error::Stop;
use error::{Step, fail, stop, unexpected_end};
use pegasp_actions::{Context, Draft, FindingKind, Stage, Warning};
use pegasp_literal::{is_identifier_continue, is_identifier_start, is_printable};
use pegasp_runtime::{Lexer, Span, Tokens};
use pegasp_tokens::TokenKind as Kind;
use smallvec::SmallVec;

/// What the source is expected to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// A file. The root is a `Module`.
    #[default]
    Exec,
    /// An expression. The root is an `Expression`.
    Eval,
    /// One input at the prompt. The root is an `Interactive`.
    Single,
    /// A signature as a type comment writes it. The root is a `FunctionType`.
    FuncType,
}

/// How a text is tokenized.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    /// What the text is expected to be.
    pub mode: Mode,
    /// Whether `# type:` comments are tokens.
    pub type_comments: bool,
    /// Leaves out the checks that Python's `tokenize` does not make.
    pub lax: bool,
    /// As in Python 3.9, a line that starts with a backslash is indented like the one before.
    pub backslash_keeps_indentation: bool,
    /// The offset from which `<>` is one token, a spelling of `!=`.
    pub diamonds_from: Option<u32>,
}

/// The tokens of a text, up to its first error.
///
/// A `NEWLINE` runs from the comment before it, if any, up to the line ending. `INDENT`, `DEDENT`
/// and `ENDMARKER` are empty. `$`, `?` and the backquote are `ERRORTOKEN`s, but do not end the tokens.
pub struct Tokenized {
    /// What the parser reads.
    pub tokens: Tokens<Kind>,
    /// Why the last token is an `ERRORTOKEN`.
    pub error: Option<Box<Draft<Stop>>>,
    /// What the actions need to know of the text.
    pub context: Context,
}

struct Tokenizer<'s> {
    lexer: Lexer<'s, Kind>,
    bytes: &'s [u8],
    settings: Settings,
    context: Context,
    /// The indentation of the current block, and of those around it.
    indentation: lines::Indentation,
    outer_indentations: SmallVec<[lines::Indentation; 16]>,
    /// The number of f-strings and t-strings that are open, and the innermost.
    open_strings: usize,
    open_string: Option<interpolation::OpenString>,
    /// An offset, and the number of its line.
    counted_lines: (usize, usize),
    /// The number of tokens, and of open brackets, when `lax` last counted those.
    counted_brackets: (usize, i32),
}

/// Tokenizes `text`, which has no NUL and is no longer than [`Span::MAX_SOURCE_LEN`].
///
/// Brackets are left to the parser to match, unless there may be too many. After it fails,
/// [`Tokenized::check_brackets`] finds the error that CPython would have.
pub fn tokenize(text: &str, settings: Settings) -> Tokenized {
    let mut tokenizer = Tokenizer {
        lexer: Lexer::new(text),
        bytes: text.as_bytes(),
        settings,
        context: Context::default(),
        indentation: lines::Indentation::default(),
        outer_indentations: SmallVec::new(),
        open_strings: 0,
        open_string: None,
        counted_lines: (0, 1),
        counted_brackets: (0, 0),
    };
    let mut error = tokenizer.run().err();
    // After a stray closer, a field may be open where no bracket is.
    if settings.lax
        && tokenizer.lexer.at == text.len()
        && tokenizer.open_strings > 0
        && error.as_ref().is_some_and(|it| it.kind == FindingKind::UnexpectedEnd)
    {
        error = tokenizer.finish().err();
    }
    let Tokenizer { mut lexer, context, .. } = tokenizer;
    if error.is_some() {
        lexer.tokens.push(Kind::Errortoken, Span::new(lexer.at, lexer.at));
    }
    let mut tokenized = Tokenized { tokens: lexer.tokens, error, context };
    if lexer.nesting_bound > brackets::MAX_OPEN as i32 {
        tokenized.check_brackets(text, settings.lax);
    }
    tokenized
}

impl Tokenizer<'_> {
    fn run(&mut self) -> Step {
        self.start_line()?;
        if self.settings.diamonds_from.is_some() {
            return self.run_slowly();
        }
        loop {
            self.lexer.take_simple_tokens();
            if self.lexer.at == self.bytes.len() {
                return self.finish();
            }
            self.token()?;
        }
    }

    /// The fast path knows only the tokens that the grammar declares.
    #[cold]
    fn run_slowly(&mut self) -> Step {
        while self.lexer.at < self.bytes.len() {
            self.token()?;
        }
        self.finish()
    }

    /// The byte at an offset, or 0 past the end.
    #[inline(always)]
    fn byte(&self, offset: usize) -> u8 {
        self.bytes.get(offset).copied().unwrap_or(0)
    }

    /// Takes one token, or skips what is none. There must be a byte left.
    #[inline(always)]
    fn token(&mut self) -> Step {
        let at = self.lexer.at;
        let byte = self.byte(at);
        // Few enough cases that they are no jump table, which would predict worse.
        match byte {
            b'\n' => self.end_line(at, at),
            b'"' | b'\'' => self.string(),
            _ => self.other_token(byte),
        }
    }

    #[inline(never)]
    fn other_token(&mut self, byte: u8) -> Step {
        let at = self.lexer.at;
        match byte {
            b'0'..=b'9' => self.number()?,
            b'#' => self.comment()?,
            b'\r' => self.end_line(at, at)?,
            b'\\' => self.lexer.at = self.continuation(at)?,
            b' ' | b'\t' | b'\x0c' => self.lexer.at += 1,
            b'<' if self.is_diamond(at) => self.lexer.take(Kind::BangEqual, at + 2),
            _ => match self.lexer.scan() {
                Some((kind, end)) if pegasp_runtime::TokenKind::is_skipped(kind) => {
                    self.lexer.at = end
                }
                Some((kind, end)) => {
                    if kind == Kind::Name && !self.bytes[at..end].is_ascii() {
                        self.check_wide_name(at, end)?;
                    }
                    self.lexer.take(kind, end);
                }
                None if byte.is_ascii_graphic() => self.lexer.take(Kind::Errortoken, at + 1),
                None => return invalid_character(at, byte.into()),
            },
        }
        Ok(())
    }

    fn is_diamond(&self, at: usize) -> bool {
        self.byte(at + 1) == b'>' && self.settings.diamonds_from.is_some_and(|it| it as usize <= at)
    }

    fn check_wide_name(&mut self, start: usize, end: usize) -> Step {
        self.context.has_wide_names = true;
        let is_invalid = |&(offset, c): &(usize, char)| match offset {
            0 => !is_identifier_start(c),
            _ => !is_identifier_continue(c),
        };
        match self.lexer.source[start..end].char_indices().find(is_invalid) {
            Some((offset, c)) if !self.settings.lax => invalid_character(start + offset, c),
            _ => Ok(()),
        }
    }

    /// Removes the last token if it is of a kind and ends just here, and gives its start.
    #[inline(always)]
    fn take_back(&mut self, kind: Kind, accepts: impl FnOnce(&[u8]) -> bool) -> Option<usize> {
        let tokens = &mut self.lexer.tokens;
        let last = tokens.at(tokens.kinds().len().checked_sub(1)?);
        let fits = last.kind == kind && last.span.end as usize == self.lexer.at;
        (fits && accepts(&self.bytes[last.span.range()])).then(|| {
            tokens.truncate(last.index);
            self.lexer.at = last.span.start as usize;
            self.lexer.at
        })
    }

    /// The number of the line at an offset. Rising offsets take linear time in all.
    fn line_number(&mut self, offset: usize) -> usize {
        let (from, line) = if offset < self.counted_lines.0 { (0, 1) } else { self.counted_lines };
        let is_ending = |&at: &usize| self.bytes[at] == b'\n' || self.byte(at + 1) != b'\n';
        let breaks = memchr::memchr2_iter(b'\n', b'\r', &self.bytes[from..offset]);
        self.counted_lines = (offset, line + breaks.map(|at| from + at).filter(is_ending).count());
        self.counted_lines.1
    }

    #[cold]
    fn warn(&mut self, kind: FindingKind, place: Span, message: String) {
        let draft = Draft { kind, stage: Stage::Tokenizer, message, place };
        let moment = self.lexer.tokens.kinds().len();
        let warning = Warning { draft, is_anew: false, moment, displacement: None };
        self.context.warnings.get_mut().push(warning);
    }
}

#[cold]
fn invalid_character(at: usize, c: char) -> Step {
    let code = u32::from(c);
    let message = match is_printable(c) {
        true => format!("invalid character '{c}' (U+{code:04X})"),
        false => format!("invalid non-printable character U+{code:04X}"),
    };
    fail(FindingKind::InvalidCharacter, at + c.len_utf8(), message)
}
