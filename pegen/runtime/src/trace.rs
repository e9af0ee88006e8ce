//! A record of the rules that a parser tried, of its backtracking and of its memo hits.
//!
//! Only a parser that was generated with tracing on reports here. Its parses are printed to
//! standard error while the variable `PEGEN_TRACE` is set, and [`record`] collects them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io::{BufWriter, Write};

use crate::lines::bom_length;
use crate::{LineIndex, Span, Token};

/// The most steps that are kept. The counts go on after that.
const MAX_STEPS: usize = 1_000_000;
/// The deepest level that is shown by indentation alone.
const MAX_INDENT: usize = 60;
/// The most bytes of source that a step shows.
const MAX_EXCERPT: usize = 40;

thread_local! {
    static RECORDING: RefCell<Option<Trace>> = const { RefCell::new(None) };
}

/// What happened in the parses of one text.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    steps: Vec<Step>,
    dropped: usize,
    counts: BTreeMap<&'static str, Counts>,
    /// The rules that are being tried, each with the index of its step.
    open: Vec<(&'static str, usize)>,
}

/// What happened in one rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// How often it was called.
    pub tried: u64,
    /// How often it matched.
    pub matched: u64,
    /// How often its result was remembered.
    pub memo_hits: u64,
    /// How many tokens it gave back to try something else.
    pub backtracked: u64,
}

#[derive(Clone, Debug)]
struct Step {
    depth: usize,
    /// What a rule matched, or else the token at which the step was taken.
    span: Span,
    event: Event,
}

#[derive(Clone, Debug)]
enum Event {
    Call { rule: &'static str, matched: bool, remembered: bool },
    Backtrack { tokens: usize },
}

/// Runs `parse`, and gives what the parsers on this thread reported meanwhile.
pub fn record<T>(parse: impl FnOnce() -> T) -> (T, Trace) {
    let outer = RECORDING.replace(Some(Trace::default()));
    let result = parse();
    (result, RECORDING.replace(outer).unwrap_or_default())
}

impl Trace {
    /// The counts of a rule.
    pub fn counts(&self, rule: &str) -> Counts {
        self.counts.get(rule).copied().unwrap_or_default()
    }

    /// A line for each step, indented by the depth of the calls. A second pass follows the first.
    pub fn steps<'t>(&'t self, source: &'t str) -> impl Display + 't {
        fmt::from_fn(move |f| {
            let lines = LineIndex::new(source);
            for Step { depth, span, event } in &self.steps {
                let (line, column) = lines.line_and_column(span.start);
                let text = source.get(span.range()).unwrap_or_default();
                let shown = &text[..text.floor_char_boundary(MAX_EXCERPT)];
                let more = if shown.len() < text.len() { "..." } else { "" };
                let bom = if line == 1 { bom_length(source) } else { 0 };
                let place = format!("{line}:{}", column.saturating_sub(bom) + 1);
                write!(f, "{place:<8}{:1$}", "", 2 * MAX_INDENT.min(*depth))?;
                if *depth > MAX_INDENT {
                    write!(f, "[{depth}] ")?;
                }
                match *event {
                    Event::Backtrack { tokens: 1 } => writeln!(f, "back 1 token")?,
                    Event::Backtrack { tokens } => writeln!(f, "back {tokens} tokens")?,
                    Event::Call { rule, matched, remembered } => {
                        let outcome = if matched { "matches" } else { "fails at" };
                        let memo = if remembered { " (memo)" } else { "" };
                        writeln!(f, "{rule} {outcome} {shown:?}{more}{memo}")?;
                    }
                }
            }
            match self.dropped {
                0 => Ok(()),
                dropped => writeln!(f, "... and {dropped} more steps"),
            }
        })
    }

    /// A table of the counts, with the rule that was tried most at the top.
    pub fn table(&self) -> impl Display + '_ {
        fmt::from_fn(|f| {
            let mut rows: Vec<_> = self.counts.iter().collect();
            rows.sort_by_key(|(_, counts)| std::cmp::Reverse(counts.tried));
            writeln!(f, "    tried    matched  memo hits  tokens back  rule")?;
            rows.into_iter().try_for_each(|(rule, counts)| {
                let Counts { tried, matched, memo_hits, backtracked } = counts;
                writeln!(f, "{tried:>9}  {matched:>9}  {memo_hits:>9}  {backtracked:>11}  {rule}")
            })
        })
    }

    fn add(&mut self, span: Span, event: Event) {
        if self.steps.len() < MAX_STEPS {
            self.steps.push(Step { depth: self.open.len(), span, event });
        } else {
            self.dropped += 1;
        }
    }

    /// The counts and the step of the rule that is being tried.
    fn current(&mut self) -> Option<(&mut Counts, Option<&mut Step>)> {
        let &(rule, step) = self.open.last()?;
        Some((self.counts.entry(rule).or_default(), self.steps.get_mut(step)))
    }
}

/// What a parser calls. It can change in any release.
#[doc(hidden)]
pub mod report {
    use super::{BufWriter, Event, RECORDING, Span, Step, Token, Trace, Write, record};

    fn with(change: impl FnOnce(&mut Trace) -> Option<()>) {
        RECORDING.with_borrow_mut(|trace| trace.as_mut().and_then(change));
    }

    /// Runs a parse, and prints its trace if `PEGEN_TRACE` asks for that.
    pub fn parse<T>(source: &str, parse: impl FnOnce() -> T) -> T {
        let setting = std::env::var_os("PEGEN_TRACE").unwrap_or_default();
        if setting.is_empty() || RECORDING.with_borrow(Option::is_some) {
            return parse();
        }
        let (result, trace) = record(parse);
        let mut out = BufWriter::new(std::io::stderr().lock());
        // A parse does not fail because nobody reads its trace.
        if setting != "counts" {
            _ = writeln!(out, "{}", trace.steps(source));
        }
        _ = write!(out, "{}", trace.table());
        result
    }

    /// A rule is called where `next` stands.
    pub fn enter<K>(rule: &'static str, next: Token<K>) {
        with(|trace| {
            let step = trace.steps.len();
            trace.add(next.span, Event::Call { rule, matched: false, remembered: false });
            trace.open.push((rule, step));
            trace.current().map(|(counts, _)| counts.tried += 1)
        });
    }

    /// Its result is remembered.
    pub fn recall() {
        with(|trace| {
            let (counts, step) = trace.current()?;
            counts.memo_hits += 1;
            if let Event::Call { remembered, .. } = &mut step?.event {
                *remembered = true;
            }
            Some(())
        });
    }

    /// It gives back tokens, the first of which is `next`.
    pub fn backtrack<K>(tokens: usize, next: Token<K>) {
        with(|trace| {
            trace.current().filter(|_| tokens > 0)?.0.backtracked += tokens as u64;
            trace.add(next.span, Event::Backtrack { tokens });
            Some(())
        });
    }

    /// It returns, with the span of what it matched if it did.
    pub fn leave(found: Option<Span>) {
        with(|trace| {
            if let Some((found, (counts, step))) = found.zip(trace.current()) {
                counts.matched += 1;
                if let Some(Step { span, event: Event::Call { matched, .. }, .. }) = step {
                    (*span, *matched) = (found, true);
                }
            }
            trace.open.pop().map(drop)
        });
    }
}
