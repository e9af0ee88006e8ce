//! Writes the Rust.

mod actions;
mod choice;
mod rule;
mod sets;
mod step;

use std::fmt::Debug;

pub use actions::{Actions, actions};
use pegasp_runtime::internal::{TokenSet, Word};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use sets::Sets;

use super::Options;
use super::ir::{Body, Flavour, Memo, Parser, Program, Rule};
use super::types::Type;
use crate::model::{Model, outline, vocabulary};

/// Writes the rules of one parser.
struct Emitter<'e, 'l> {
    parser: &'e Parser,
    sets: &'e mut Sets<'l>,
    /// The kinds after which the lexer waits for the parser.
    waiting: TokenSet,
    coverage: bool,
    trace: bool,
    /// The number of labels and marks so far in this rule.
    names: usize,
}

/// The lints that generated code is excused from, since any grammar must compile cleanly.
pub fn excuses() -> TokenStream {
    quote!(#[allow(unused, non_snake_case, non_camel_case_types, clippy::all, clippy::pedantic)])
}

fn rust_type(ty: &Type) -> TokenStream {
    ty.rust().parse().unwrap_or_default()
}

/// The Rust for plain data, whose types must be in scope.
pub fn from_debug(data: impl Debug) -> TokenStream {
    format!("{data:?}").parse().unwrap_or_default()
}

fn method(rule: &Rule) -> Ident {
    match rule.body {
        Body::Ladder { .. } => format_ident!("ladder_{}", rule.ident),
        _ => format_ident!("rule_{}", rule.ident),
    }
}

fn memo_field(rule: &Rule) -> Ident {
    format_ident!("memo_{}", rule.ident)
}

fn seeds_field(rule: &Rule) -> Ident {
    format_ident!("seeds_{}", rule.ident)
}

fn start_function(rule: usize) -> Ident {
    format_ident!("start_{rule}")
}

/// The runtime's `StartRule` for a rule that the model's entries name.
pub fn start_rule(rule: usize) -> TokenStream {
    let name = start_function(rule);
    quote!(rules::#name())
}

/// The start rules' functions, and the quick and the thorough parser behind them.
pub fn parser(
    model: &Model,
    program: &Program,
    parsers: [&Parser; 2],
    options: &Options,
) -> TokenStream {
    let mut sets = Sets::new(&model.lexicon);
    let Options { coverage, trace, .. } = *options;
    let [quick, thorough] = parsers.map(|parser| {
        let waiting = model.lexicon.waiting;
        Emitter { parser, sets: &mut sets, waiting, coverage, trace, names: 0 }.module(program)
    });
    let sets = sets.definitions();
    let state = rust_type(&program.state);
    let start_rules = program.starts.iter().map(|&id| {
        let (name, ty) = (start_function(id), rust_type(&program.rules[id].ty));
        quote! {
            #[inline(always)]
            pub fn #name<'a>() -> runtime::StartRule<'a, #ty, K, #state> {
                runtime::StartRule { quick: quick::#name, thorough: thorough::#name, outline: &outline::OUTLINE, rule: #id }
            }
        }
    });
    // Contextual tokens cannot be lexed ahead of the parse.
    let entries = model.entries.iter().filter(|_| model.lexicon.stand_ins.is_empty()).map(|entry| {
        let (rule, start) = (&program.rules[entry.rule], start_rule(entry.rule));
        let (name, ty) = (format_ident!("parse_{}", rule.name), rust_type(&rule.ty));
        let doc = format!(" Parses tokens by the rule `{}`.", rule.name);
        let mut run = quote!(#start.parse(input));
        if trace {
            run = quote!(::pegasp_runtime::trace::report::parse(input.source, || #run));
        }
        quote! {
            #[doc = #doc]
            #[inline]
            #[allow(dead_code, non_snake_case, clippy::type_complexity)]
            pub fn #name<'a>(
                input: ::pegasp_runtime::Input<'a, '_, TokenKind, #state>,
            ) -> ::core::result::Result<
                ::pegasp_runtime::Parsed<#ty>,
                ::pegasp_runtime::Failure<TokenKind, <#state as ::pegasp_runtime::State>::Error>,
            > {
                #run
            }
        }
    });
    let coverage = coverage.then(|| self::coverage(&program.alternatives));
    let (outline, recovery, excuses) = (outline(model), recovery(model, &state), excuses());
    quote! {
        #(#entries)*

        /// What recovery needs of the grammar, for a lexer from outside.
        #excuses
        pub mod generated_probes { #recovery }

        #excuses
        type ActionContext<'p, 'a> = ::pegasp_runtime::Action<'p, 'a, TokenKind, #state>;

        #excuses
        mod rules {
            use super::*;
            use super::TokenKind as K;
            use ::core::option::Option::{self, None, Some};
            use ::pegasp_runtime::internal as runtime;

            #sets
            #(#start_rules)*

            /// The first pass, for as long as it stays within its budgets.
            mod quick { #quick }

            /// The first pass with memo tables, and the second pass.
            mod thorough { #thorough }

            /// What the runtime finds the expected tokens by.
            mod outline { #outline }
        }

        #coverage
    }
}

fn outline(model: &Model) -> TokenStream {
    let tables = outline::Tables::new(model);
    let outline = tables.outline();
    let (rules, alts, steps) =
        (from_debug(outline.rules), from_debug(outline.alts), from_debug(outline.steps));
    let (sets, brackets, passes_agree) =
        (from_debug(outline.sets), from_debug(outline.brackets), outline.passes_agree);
    quote! {
        use ::pegasp_runtime::internal::outline::{Alt, Name::*, Outline, Rule, Step::*};
        use ::pegasp_runtime::internal::{Gap::*, TokenSet};

        pub static OUTLINE: Outline<'static> = Outline {
            rules: &#rules,
            alts: &#alts,
            steps: &#steps,
            sets: &#sets,
            brackets: &#brackets,
            passes_agree: #passes_agree,
        };
    }
}

/// The vocabulary, and for a lexer from outside the functions that recovery reads texts with.
fn recovery(model: &Model, state: &TokenStream) -> TokenStream {
    let (words, follows, brackets, layout) = vocabulary::Tables::new(model).lend(|it| {
        let words = it.words.iter().map(|Word { kind, text, role, awaits }| {
            let role = from_debug(role);
            quote!(Word { kind: #kind, text: #text, role: #role, awaits: &[#(#awaits),*] })
        });
        (
            quote!([#(#words),*]),
            from_debug(it.follows),
            from_debug(it.brackets),
            from_debug(it.layout),
        )
    });
    let probes = model.entries.iter().filter(|entry| entry.whole.is_none()).map(|entry| {
        let (rule, start) = (model.name(entry.rule), start_rule(entry.rule));
        let (name, doc) = (
            format_ident!("probe_{rule}"),
            format!(" Tells how far tokens parse by the rule `{rule}`."),
        );
        quote! {
            #[doc = #doc]
            pub fn #name<'a>(
                input: ::pegasp_runtime::Input<'a, '_, TokenKind, #state>,
                care: ::pegasp_runtime::recovery::Care,
            ) -> ::pegasp_runtime::recovery::Probe<<#state as ::pegasp_runtime::State>::Error> {
                #start.probe(input, care)
            }
        }
    });
    quote! {
        use super::*;

        /// The tokens that recovery can insert.
        pub static VOCABULARY: ::pegasp_runtime::recovery::Vocabulary<'static> = {
            use ::pegasp_runtime::internal::{Role::{Hole, Needed, Optional, Sample, Twin}, TokenSet, Word};

            ::pegasp_runtime::recovery::Vocabulary { words: &#words, follows: &#follows, brackets: &#brackets, layout: #layout }
        };

        #(#probes)*
    }
}

fn coverage(alternatives: &[String]) -> TokenStream {
    let count = alternatives.len();
    quote! {
        /// Which alternatives of the grammar have matched in this process.
        pub mod coverage {
            use ::std::sync::atomic::{AtomicBool, Ordering};

            static ALTERNATIVES: [&str; #count] = [#(#alternatives),*];
            static REACHED: [AtomicBool; #count] = [const { AtomicBool::new(false) }; #count];

            pub(super) fn reach(alternative: usize) {
                REACHED[alternative].store(true, Ordering::Relaxed);
            }

            /// The place and the text of each alternative that no parse has matched.
            pub fn unreached() -> Vec<&'static str> {
                let all = ALTERNATIVES.iter().zip(&REACHED);
                all.filter(|(_, hit)| !hit.load(Ordering::Relaxed)).map(|(text, _)| *text).collect()
            }
        }
    }
}

impl Emitter<'_, '_> {
    fn is_quick(&self) -> bool {
        self.parser.flavour == Flavour::Quick
    }

    fn module(&mut self, program: &Program) -> TokenStream {
        let parser = self.parser;
        let used = || parser.rules.iter().zip(&parser.used).filter(|it| *it.1).map(|it| it.0);
        let state = rust_type(&program.state);
        let cursor = quote!(runtime::Cursor<'a, 't, K, #state>);
        let field = |rule: &Rule| {
            let ty = rust_type(&rule.ty);
            let memo = match rule.memo {
                Memo::None => None,
                Memo::Last => Some(quote!(LastMatch)),
                Memo::Table => Some(quote!(Memo)),
                Memo::Costly => Some(quote!(Costly)),
            };
            let seeds = rule
                .left_cycle
                .get(parser.flavour.pass())
                .map(|_| (seeds_field(rule), quote!(Seeds)));
            let fields = memo.map(|memo| (memo_field(rule), memo)).into_iter().chain(seeds);
            fields.map(move |(name, holder)| (name, quote!(runtime::#holder<#ty>)))
        };
        let (fields, field_types): (Vec<_>, Vec<_>) = used().flat_map(field).unzip();
        let entries = program.starts.iter().map(|&id| {
            let rule = &parser.rules[id];
            let (name, ty) = (start_function(id), rust_type(&rule.ty));
            let method = method(rule);
            quote! {
                pub fn #name<'a, 't>(
                    cursor: #cursor,
                ) -> runtime::Attempt<#ty, K, <#state as ::pegasp_runtime::State>::Error> {
                    let mut parser = RuleParser::new(cursor);
                    let value = parser.#method();
                    parser.cursor.finish(value)
                }
            }
        });
        let methods: Vec<_> = used().map(|rule| self.rule(rule)).collect();
        quote! {
            use super::*;

            #(#entries)*

            struct RuleParser<'a, 't> {
                cursor: #cursor,
                #(#fields: #field_types,)*
            }

            impl<'a, 't> RuleParser<'a, 't> {
                #[inline(always)]
                fn new(cursor: #cursor) -> Self {
                    RuleParser { cursor, #(#fields: ::core::default::Default::default(),)* }
                }

                #(#methods)*
            }
        }
    }

    /// A name that is new in this rule.
    fn fresh(&mut self, stem: &str) -> Ident {
        self.names += 1;
        format_ident!("{stem}{}", self.names)
    }

    fn label(&mut self, stem: &str) -> syn::Lifetime {
        syn::Lifetime { apostrophe: proc_macro2::Span::call_site(), ident: self.fresh(stem) }
    }

    /// Backtracks to a mark.
    fn rewind(&self, mark: &Ident) -> TokenStream {
        let method = if self.is_quick() { quote!(rewind) } else { quote!(reset) };
        let report = self.report(quote! {
            backtrack(self.cursor.pos.saturating_sub(#mark), self.cursor.action(#mark, false).first_token())
        });
        quote!(#report self.cursor.#method(#mark);)
    }

    /// Tells the trace, if there is one, what the parser does.
    fn report(&self, call: TokenStream) -> Option<TokenStream> {
        self.trace.then(|| quote!(::pegasp_runtime::trace::report::#call;))
    }

    /// Records, for coverage, that an alternative has matched.
    fn reach(&self, counter: Option<usize>) -> Option<TokenStream> {
        counter.filter(|_| self.coverage).map(|counter| quote!(coverage::reach(#counter);))
    }
}
