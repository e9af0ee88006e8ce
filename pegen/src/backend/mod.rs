//! From a checked grammar to Rust: lower, optimise, emit.

mod emit;
mod ir;
mod lexer;
mod lower;
mod passes;
mod types;

pub use emit::Actions;
pub(crate) use emit::start_rule;
pub use passes::Pass;
use proc_macro2::TokenStream;

use crate::Diagnostic;
use crate::model::Model;
use ir::Flavour;

/// How a parser is generated.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The optimisations to leave out. The parser's results are the same without them.
    pub disabled: Vec<Pass>,
    /// Whether the parser records which alternatives have matched, in a module `coverage`.
    pub coverage: bool,
    /// Whether the parser reports the rules that it tries to `pegasp_runtime::trace`.
    pub trace: bool,
    /// Whether to leave out `OwnedTree`, which needs a start rule whose type is covariant in `'a`.
    pub no_owned_tree: bool,
    /// The schema whose types the grammar may name, and whose nodes its actions build.
    pub schema: Option<asdl::Schema>,
}

impl Options {
    fn runs(&self, pass: Pass) -> bool {
        // A trace shows the grammar's own rules and memo hits, which these two would hide.
        let hides_steps = self.trace && matches!(pass, Pass::Ladder | Pass::LazyMemo);
        !hides_steps && !self.disabled.contains(&pass)
    }
}

/// The Rust for a grammar. The parts belong in one module, or `tokens` and `hooks` in one that it uses.
#[derive(Clone, Debug)]
pub struct Generated {
    /// `TokenKind`, the lexer, and the alias `Token`.
    pub tokens: TokenStream,
    /// The constant `TOKEN_HOOKS`, which `tokens` needs.
    pub hooks: TokenStream,
    /// The Rust that the grammar itself holds.
    pub actions: Actions,
    /// A function `parse_RULE(Input)` for each start rule, and what those call.
    pub parser: TokenStream,
}

/// The tokens, with their hooks.
pub(crate) fn tokens(model: &Model, options: &Options) -> TokenStream {
    TokenStream::from_iter([lexer::hooks(&model.lexicon), lexer::tokens(&model.lexicon, options)])
}

pub(crate) fn generate(model: &Model, options: &Options) -> Result<Generated, Vec<Diagnostic>> {
    let program = lower::lower(model, options.schema.as_ref())?;
    let [quick, thorough] = [Flavour::Quick, Flavour::Thorough]
        .map(|flavour| passes::optimise(&program, flavour, options));
    Ok(Generated {
        tokens: lexer::tokens(&model.lexicon, options),
        hooks: lexer::hooks(&model.lexicon),
        actions: emit::actions(&model.grammar, &program),
        parser: emit::parser(model, &program, [&quick, &thorough], options),
    })
}
