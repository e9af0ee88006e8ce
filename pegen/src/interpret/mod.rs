//! Parses by a grammar at once, by the plain meaning of the notation.
//!
//! It is behind `pegen run`, and it is what generated parsers are tested against. It reads the model,
//! and nothing of the backend.

mod lexer;
mod machine;
mod semantics;
mod tree;

use std::collections::HashSet;

use pegasp_runtime::recovery::recover_text;
use pegasp_runtime::{Error, Failure, Lexer, Parsed, Recovered, Tokens, indent};

pub use lexer::Kind;
pub use semantics::{Match, Semantics};
pub use tree::ParseTree;

use crate::model::entry::Lexing;
use crate::model::{self, Model, vocabulary};
use crate::syntax::{Grammar, Place};
use crate::{Diagnostic, Diagnostics};
use lexer::Kinds;
use machine::Machine;
use semantics::Nothing;
use tree::TreeBuilder;

/// A grammar that is ready to parse.
pub struct Interpreter {
    model: Model,
    kinds: Kinds,
    /// By rule, its name, which a trace wants to keep.
    names: Vec<&'static str>,
    /// Whether costly results are remembered in any rule. That changes only the time that it takes.
    pub remembers: bool,
}

/// What a generated parser would give, and the tokens that it would have read.
pub type Run<V> = (Result<Parsed<V>, Failure<Kind, Error>>, Tokens<Kind>);

impl Interpreter {
    /// Prepares a grammar that has passed the checks. The names in it are never freed.
    ///
    /// # Errors
    ///
    /// The grammar needs a lexer from outside.
    pub fn new(grammar: &Grammar) -> Result<Self, Diagnostics> {
        let fail = |errors| Diagnostics::new(&grammar.files, errors);
        let model = Model::new(grammar).map_err(fail)?;
        if let Lexing::Outside(index) = model.lexing {
            let name = &grammar.tokens[index].name;
            let message =
                format!("cannot run this grammar: `{}` needs an outside lexer", name.text);
            let help =
                "give the token a pattern, or build the parser with its lexer and trace that";
            return Err(fail(vec![Diagnostic::error(name.place, message).help(help)]));
        }
        let names =
            model.grammar.rules.iter().map(|rule| &*rule.traced_name().to_owned().leak()).collect();
        Ok(Interpreter { kinds: Kinds::new(&model), model, names, remembers: true })
    }

    /// The Rust that has a say in what matches, as errors for one who cannot run it.
    pub fn deciding_code(&self) -> Diagnostics {
        let model = &self.model;
        let mut code: Vec<(Place, &str)> =
            model.lexicon.hooks().map(|it| (it.place, "hook")).collect();
        for rule in (0..model.rules.len()).filter(|&rule| !model.explains(rule)) {
            let vetoes = model.choices(rule).flatten().filter(|alt| alt.may_veto);
            code.extend(vetoes.flat_map(|alt| &alt.action).map(|action| (action.place, "action")));
            let predicates = model
                .steps(rule)
                .into_iter()
                .filter(|it| matches!(it.kind, model::Kind::Predicate { .. }));
            code.extend(predicates.map(|step| (step.place, "predicate")));
        }
        let errors = code.into_iter().map(|(place, what)| {
            Diagnostic::error(
                place,
                format!("cannot run this grammar: this {what} decides what matches"),
            )
            .help("`--ignore-actions` takes every action and predicate to succeed")
        });
        Diagnostics::new(&model.grammar.files, errors.collect())
    }

    /// Each alternative that somebody wrote for valid input, once, with its place and its text.
    pub(crate) fn alternatives(&self) -> Vec<(Place, String)> {
        let model = &self.model;
        let can_match = |alt: &&model::Alt| {
            !alt.steps
                .iter()
                .any(|step| matches!(step.kind, model::Kind::Rule(id) if model.explains(id)))
        };
        let mut alternatives = Vec::new();
        for rule in (0..model.rules.len()).filter(|&rule| !model.explains(rule)) {
            let (mut alts, mut pending) = (Vec::from_iter(&model.rules[rule]), Vec::new());
            pending.extend(alts.iter().flat_map(|alt| &alt.steps));
            // A choice among tokens is one item, and a lookahead only tests.
            while let Some(step) = pending.pop() {
                match &step.kind {
                    _ if step.is_test() || step.as_tokens().is_some() => continue,
                    model::Kind::Group(inner) if inner.len() > 1 => alts.extend(inner),
                    _ => {}
                }
                pending.extend(step.parts());
            }
            let alts =
                alts.into_iter().filter(can_match).filter(|alt| !model.is_implied(rule, alt));
            alternatives.extend(alts.map(|alt| (alt.place, model.describe(rule, alt))));
        }
        alternatives.sort();
        alternatives.dedup_by_key(|(place, _)| *place);
        alternatives
    }

    /// Matches the rule of this index at the first token, and makes the second pass if that fails.
    ///
    /// # Errors
    ///
    /// Indentation that fits no block.
    pub fn run<S: Semantics>(
        &self,
        rule: usize,
        source: &str,
        semantics: &mut S,
    ) -> Result<Run<S::Value>, Error> {
        self.kinds.with_patterns(&self.model, |patterns| {
            let mut lexer = Lexer::by_tables(source, patterns);
            lexer.start();
            if let Some(layout) = self.kinds.layout {
                lexer.tokens = indent::insert(source, &lexer.tokens, layout)?;
            }
            let outcome = Machine::new(self, &mut lexer, semantics).run(rule, patterns);
            Ok((outcome, lexer.tokens))
        })
    }

    /// Parses all of `source` by the first start rule, into a tree of rules and tokens. It takes
    /// every action and predicate to succeed.
    ///
    /// # Errors
    ///
    /// The first syntax error.
    pub fn parse<'s>(&self, source: &'s str) -> Result<ParseTree<'s>, Error> {
        self.parse_reaching(source, &mut HashSet::new())
    }

    /// The same, but it goes on after each error.
    pub fn recover<'s>(&self, source: &'s str) -> Recovered<ParseTree<'s>> {
        let rule = self.whole_rule();
        self.kinds.with_patterns(&self.model, |patterns| {
            let probe = |text: &str, _| {
                let mut lexer = Lexer::by_tables(text, patterns);
                lexer.start_with(self.kinds.layout);
                let probe = Machine::new(self, &mut lexer, &mut Nothing).probe(rule);
                (lexer.into_lexed(), probe)
            };
            let parse = |tokens: &mut Tokens<Kind>| {
                let (mut lexer, mut builder) =
                    (Lexer::by_tables(source, patterns), TreeBuilder::default());
                lexer.tokens = tokens.clone();
                let root = Machine::new(self, &mut lexer, &mut builder).run(rule, patterns)?.value;
                Ok(builder.finish(root, source, lexer.tokens))
            };
            vocabulary::Tables::new(&self.model)
                .lend(|it| recover_text(source, it, probe, parse, || ()))
        })
    }

    fn whole_rule(&self) -> usize {
        self.model.entries.first().and_then(|entry| entry.whole).unwrap_or(0)
    }

    /// [Parses](Interpreter::parse), and adds the places of the alternatives that matched on the way.
    pub(crate) fn parse_reaching<'s>(
        &self,
        source: &'s str,
        reached: &mut HashSet<Place>,
    ) -> Result<ParseTree<'s>, Error> {
        let mut builder = TreeBuilder::default();
        let (outcome, tokens) = self.run(self.whole_rule(), source, &mut builder)?;
        reached.extend(&builder.reached);
        let root = outcome.map_err(|failure| failure.explain(source, &tokens))?.value;
        Ok(builder.finish(root, source, tokens))
    }
}
