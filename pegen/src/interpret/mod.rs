//! Parses by a grammar at once, by the plain meaning of the notation.
//!
//! It is behind `pegen run`, and it is what generated parsers are tested against.

mod lexer;
mod machine;
mod tree;

use std::ops::Range;

use pegasp_runtime::{Error, Failure, Parsed, Tokens};

pub use lexer::Kind;
pub use tree::ParseTree;

use crate::backend::lexicon::Lexicon;
use crate::entry::Lexing;
use crate::model::Model;
use crate::syntax::{Grammar, Place, Rule};
use crate::{Diagnostic, Diagnostics};
use lexer::Lexer;
use machine::Machine;
use tree::TreeBuilder;

/// Stands in for a grammar's actions.
pub trait Semantics {
    /// What is made of a match.
    type Value: Clone;

    /// The value of the token of this index.
    fn token(&mut self, index: usize) -> Self::Value;

    /// The value of a repetition or an option, and the empty one of a lookahead or a cut.
    fn list(&mut self, items: Vec<Self::Value>, separators: Vec<Self::Value>) -> Self::Value;

    /// The value of an alternative, or `None` to fail it.
    ///
    /// # Errors
    ///
    /// One that ends the parse.
    fn alternative(&mut self, found: Match<Self::Value>) -> Result<Option<Self::Value>, Error>;
}

/// An alternative whose items have all matched.
pub struct Match<'g, V> {
    /// Its rule, unless it is in a group.
    pub rule: Option<&'g Rule>,
    /// Where the alternative stands in the grammar.
    pub place: Place,
    /// The value of each item.
    pub items: Vec<V>,
    /// The indexes of the tokens that it consumed.
    pub tokens: Range<usize>,
}

/// A grammar that is ready to parse.
pub struct Interpreter<'g> {
    model: Model<'g>,
    lexer: Lexer,
    /// By rule, its name, which a trace wants to keep.
    names: Vec<&'static str>,
    /// By pass and by rule, how its results are remembered.
    memos: [Vec<Memo>; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Memo {
    /// It is part of a left recursion, and its result changes as the seed grows.
    Never,
    /// Only to save time.
    Optional,
    Declared,
    /// It leads a left recursion, alone or with other rules.
    Grow {
        alone: bool,
    },
}

fn memos(model: &Model, in_second_pass: bool) -> Vec<Memo> {
    let declared = |rule: &Rule| if rule.memo { Memo::Declared } else { Memo::Optional };
    let mut memos: Vec<_> = model.grammar.rules.iter().map(declared).collect();
    let calls = model.left_calls(in_second_pass);
    for mut cycle in calls.cycles() {
        cycle.sort_by_key(|&id| model.name(id));
        let leaders = calls.leaders(&cycle);
        let grow = Memo::Grow { alone: leaders.len() == 1 };
        for id in cycle {
            memos[id] = if leaders.contains(&id) { grow } else { Memo::Never };
        }
    }
    memos
}

impl<'g> Interpreter<'g> {
    /// Prepares a grammar that has passed the checks. The names in it are never freed.
    ///
    /// # Errors
    ///
    /// The grammar needs a lexer from outside.
    pub fn new(grammar: &'g Grammar) -> Result<Self, Diagnostics> {
        let fail = |errors| Diagnostics::new(&grammar.files, errors);
        let lexing = Lexing::of(grammar);
        if let Lexing::Outside(index) = lexing {
            let name = &grammar.tokens[index].name;
            let message =
                format!("cannot run this grammar: `{}` needs an outside lexer", name.text);
            let help =
                "give the token a pattern, or build the parser with its lexer and trace that";
            return Err(fail(vec![Diagnostic::error(name.place, message).help(help)]));
        }
        let model = Model::new(grammar, Lexicon::new(grammar).map_err(fail)?);
        let lexer = Lexer::new(&model.lexicon, lexing == Lexing::Indented).ok_or_else(|| {
            let error = Diagnostic::error(Place::default(), "the token patterns are too large");
            fail(vec![error.help("make the regexes simpler")])
        })?;
        let memos = [false, true].map(|in_second_pass| memos(&model, in_second_pass));
        let names = grammar.rules.iter().map(|rule| &*rule.name.text.clone().leak()).collect();
        Ok(Interpreter { model, lexer, names, memos })
    }

    /// The actions that have a say in what matches, as errors for one who cannot run them.
    pub fn deciding_actions(&self) -> Diagnostics {
        let model = &self.model;
        let rules = (0..model.rules.len()).filter(|&rule| !model.explains(rule));
        let actions = rules.flat_map(|rule| model.choices(rule).flatten()).filter_map(|it| it.veto);
        let errors = actions.map(|place| {
            Diagnostic::error(place, "cannot run this grammar: this action decides what matches")
                .help("`--ignore-actions` takes every action to succeed")
        });
        Diagnostics::new(&model.grammar.files, errors.collect())
    }

    /// The tokens of a text.
    ///
    /// # Errors
    ///
    /// Indentation that fits no block.
    pub fn lex(&mut self, source: &str) -> Result<Tokens<Kind>, Error> {
        self.lexer.lex(source)
    }

    /// Matches the rule of this index at the first token, and makes the second pass if that fails.
    ///
    /// With `packrat`, every rule is remembered. That changes only the time that it takes.
    ///
    /// # Errors
    ///
    /// What a generated parser would give.
    pub fn run<S: Semantics>(
        &self,
        rule: usize,
        tokens: &Tokens<Kind>,
        semantics: &mut S,
        packrat: bool,
    ) -> Result<Parsed<S::Value>, Failure<Kind, Error>> {
        Machine::run(self, rule, tokens, semantics, packrat)
    }
}

/// Parses all of `source` by the first start rule, into a tree of rules and tokens.
///
/// # Errors
///
/// The outer one if the grammar cannot be run, and the inner one for a mistake in the source.
pub fn parse<'s>(
    grammar: &Grammar,
    source: &'s str,
    settings: Settings,
) -> Result<Result<ParseTree<'s>, Error>, Diagnostics> {
    let mut whole = grammar.clone();
    let entry = crate::entry::add_entries(&mut whole).first().map_or(0, |entry| entry.rule);
    let mut interpreter = Interpreter::new(&whole)?;
    let deciding = interpreter.deciding_actions();
    if !settings.ignore_actions && !deciding.list().is_empty() {
        return Err(deciding);
    }
    Ok(interpreter.lex(source).and_then(|tokens| {
        let mut builder = TreeBuilder::default();
        let result = interpreter.run(entry, &tokens, &mut builder, settings.packrat);
        let root = result.map_err(|failure| failure.explain(source, &tokens))?.value;
        Ok(builder.finish(root, entry >= grammar.rules.len(), source, tokens))
    }))
}

/// How [`parse`] goes about it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// Whether actions that may fail are taken to succeed, instead of being refused.
    pub ignore_actions: bool,
    /// See [`Interpreter::run`].
    pub packrat: bool,
}
