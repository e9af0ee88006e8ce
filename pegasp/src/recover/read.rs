//! Tokenizes and parses the texts that recovery tries.

use std::cell::{Cell, RefCell};

use pegasp_actions::{Draft, Place};
use pegasp_parser::generated_probes::{VOCABULARY, probe_eval, probe_file, probe_func_type};
use pegasp_runtime::recovery::{Care, Excerpt, Lexed, Probe, Reading};
use pegasp_runtime::{Arena, Input, Span};
use pegasp_tokenizer::{Settings, Stop, Tokenized};

use crate::parse::{explain, run_parser, tokenize_for};
use crate::{Finding, FindingKind, Mode, Options};

pub(super) struct Reader<'o> {
    options: &'o Options,
    scratch: RefCell<Arena>,
    /// Whether `barry_as_FLUFL` is imported, which a sketch may no longer show.
    is_barry: Cell<bool>,
}

impl<'o> Reader<'o> {
    pub fn new(options: &'o Options) -> Self {
        Reader {
            options,
            scratch: RefCell::new(Arena::with_capacity(16 << 10)),
            is_barry: Cell::new(false),
        }
    }

    fn tokenize(&self, text: &str) -> Tokenized {
        let diamonds_from = self.is_barry.get().then_some(0);
        let tokenized =
            tokenize_for(text, Settings { diamonds_from, ..self.options.into() }, self.options);
        tokenized.context.barry_from.set(diamonds_from);
        tokenized
    }

    pub fn read(&self, text: &str, care: Care) -> Reading {
        let Tokenized { tokens, error, context } = self.tokenize(text);
        let mut arena = self.scratch.borrow_mut();
        arena.reset();
        let input = Input { source: text, tokens: &tokens, arena: &arena, state: &context };
        let probe: Probe<Draft<Place>> = match self.options.mode {
            Mode::Exec | Mode::Single => probe_file(input, care),
            Mode::Eval => probe_eval(input, care),
            Mode::FuncType => probe_func_type(input, care),
        };
        if context.barry_from.get().is_some() && !self.is_barry.replace(true) {
            drop(arena);
            return self.read(text, care);
        }
        let last = tokens.spans().last().map_or(0, |span| span.start as usize);
        let ran_out = error.is_some_and(|error| ran_out(&error, &text[last..]));
        let stuck = probe.stuck.and_then(|stuck| tokens.spans().get(stuck).copied());
        let blame = |error: Draft<Place>| match error.place {
            Place::Range(span) | Place::Line(span) => Some(span),
            // A bad literal is noticed at its own token, or at the one after it.
            _ if error.kind == FindingKind::InvalidLiteral => stuck,
            _ => None,
        };
        Reading::new(Lexed { tokens, ran_out, is_in_doubt: false }, probe, blame)
    }

    /// The tokens of a repaired text, and what is known of them, with their places in the source.
    pub fn restored(&self, whole: &Excerpt) -> Tokenized {
        let mut tokenized = self.tokenize(whole.text());
        whole.restore(&mut tokenized.tokens, &VOCABULARY);
        let context = &mut tokenized.context;
        for offset in context.raw_pieces.iter_mut().chain(&mut context.deepest_fields) {
            *offset = whole.origin(*offset as usize) as u32;
        }
        context.backslash_indentation = None;
        for warning in context.warnings.get_mut() {
            warning.draft.place = whole.origin_of(warning.draft.place);
        }
        if !context.type_ignores.is_empty() {
            let [own, original] =
                [whole.text(), whole.source()].map(pegasp_runtime::LineIndex::new);
            for (line, _) in &mut context.type_ignores {
                let end =
                    own.line_start(*line as usize + 1).map_or(whole.text().len(), |next| next - 1);
                *line = original.line_and_column(whole.origin_of(Span::new(0, end)).end).0 as i32;
            }
        }
        tokenized
    }

    /// The error that CPython raises for a text.
    pub fn error_in(&self, text: &str) -> Option<Finding> {
        let (mut tokenized, mut arena) = (self.tokenize(text), self.scratch.borrow_mut());
        arena.reset();
        let failure = run_parser(text, &tokenized, &arena, self.options.mode).err()?;
        Some(explain(text, &mut tokenized, failure, self.options).into_finding())
    }
}

/// Whether more text could cure the tokenizer's error. `rest` is what it has not taken.
fn ran_out(error: &Draft<Stop>, rest: &str) -> bool {
    use FindingKind::*;
    match error.kind {
        UnexpectedEnd | UnterminatedTripleString | UnterminatedTripleFstring => true,
        UnterminatedString | UnterminatedFstring | InvalidField => {
            let mut lines = rest.split_terminator('\n').map(|line| line.trim_end_matches('\r'));
            !rest.contains(['\n', '\r']) || lines.all(|line| line.ends_with('\\'))
        }
        _ => rest.len() < 64 && !rest.contains(['\n', '\r']),
    }
}
