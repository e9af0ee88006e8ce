//! From a checked grammar to Rust: lower, optimise, emit.

mod analysis;
mod emit;
pub(crate) mod graph;
mod ir;
pub(crate) mod lexicon;
mod lower;
mod passes;
pub(crate) mod token_set;
mod types;

pub use passes::Pass;
use proc_macro2::TokenStream;

use crate::Diagnostic;
use crate::syntax::Grammar;
use ir::Flavour;
use lexicon::Lexicon;

/// How a parser is generated.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The optimisations to leave out. The parser's results are the same without them.
    pub disabled: Vec<Pass>,
    /// Whether the parser records which alternatives have matched, in a module `coverage`.
    pub coverage: bool,
    /// Whether the parser reports the rules that it tries to `pegasp_runtime::trace`.
    pub trace: bool,
}

impl Options {
    fn runs(&self, pass: Pass) -> bool {
        // A trace shows the grammar's own rules and memo hits, which these two would hide.
        let hides_steps = self.trace && matches!(pass, Pass::Ladder | Pass::LazyMemo);
        !hides_steps && !self.disabled.contains(&pass)
    }
}

/// The Rust for a grammar. The three parts belong in one module, or `tokens` in one that it uses.
#[derive(Clone, Debug)]
pub struct Generated {
    /// `TokenKind`, the lexer, and the alias `Token`.
    pub tokens: TokenStream,
    /// For each file of the grammar, its headers, types and actions, each on the line and column
    /// that it has in that file, so that rustc's errors point there.
    pub actions: Vec<String>,
    /// A function `parse_RULE(Input)` for each start rule, and what those call.
    pub parser: TokenStream,
}

/// Generates the lexer and the parser of a grammar that has passed the checks.
pub fn generate(grammar: &Grammar, options: &Options) -> Result<Generated, Vec<Diagnostic>> {
    let lexicon = Lexicon::new(grammar)?;
    let program = lower::lower(grammar, &lexicon)?;
    let [quick, thorough] = [Flavour::Quick, Flavour::Thorough]
        .map(|flavour| passes::optimise(&program, flavour, options));
    Ok(Generated {
        tokens: emit::tokens(&lexicon, options),
        actions: emit::actions(grammar, &program),
        parser: emit::parser(&program, [&quick, &thorough], &lexicon, options),
    })
}

/// Generates [`Generated::tokens`] alone.
pub fn generate_tokens(
    grammar: &Grammar,
    options: &Options,
) -> Result<TokenStream, Vec<Diagnostic>> {
    Ok(emit::tokens(&Lexicon::new(grammar)?, options))
}
