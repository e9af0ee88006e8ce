//! All the Rust for a language as one module: nodes, lexer, parser, and functions that take text.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::backend::{self, Actions, Generated};
use crate::model::entry::{Entry, Lexing};
use crate::model::{Model, types};
use crate::syntax::{Grammar, Text};
use crate::{Diagnostic, Diagnostics, Options, check};

/// Generates the lexer and the parser of a grammar that has passed the checks.
///
/// # Errors
///
/// The types and the nodes that are wrong, and the values whose type the generator cannot tell.
pub fn generate(grammar: &Grammar, options: &Options) -> Result<Generated, Vec<Diagnostic>> {
    generate_from(&Model::new(grammar)?, options)
}

/// Generates [`Generated::tokens`] and its hooks alone.
///
/// # Errors
///
/// None, if the grammar has passed the checks.
pub fn generate_tokens(
    grammar: &Grammar,
    options: &Options,
) -> Result<TokenStream, Vec<Diagnostic>> {
    Ok(backend::tokens(&Model::new(grammar)?, options))
}

fn generate_from(model: &Model, options: &Options) -> Result<Generated, Vec<Diagnostic>> {
    let errors = check::rust::check(model, options.schema.as_ref());
    match backend::generate(model, options) {
        Ok(generated) if errors.is_empty() => Ok(generated),
        result => Err([errors, result.err().unwrap_or_default()].concat()),
    }
}

/// The items of the module.
#[derive(Clone, Debug)]
pub struct Module {
    /// The Rust that the grammar itself holds.
    pub actions: Actions,
    before_actions: TokenStream,
    after_actions: TokenStream,
}

impl Module {
    /// Generates the module for a grammar that has passed the checks, with the nodes of the schema.
    ///
    /// # Errors
    ///
    /// Those of [`generate`].
    pub fn new(grammar: &Grammar, options: &Options) -> Result<Module, Diagnostics> {
        let fail = |errors| Diagnostics::new(&grammar.files, errors);
        let model = Model::new(grammar).map_err(fail)?;
        let Generated { tokens, hooks, actions, parser } =
            generate_from(&model, options).map_err(fail)?;
        let nodes = options.schema.as_ref().map(asdl::emit).map(|nodes| {
            quote! {
                /// The nodes of the schema.
                #[allow(dead_code)]
                pub mod ast { #nodes }
                #[allow(unused_imports)]
                use self::ast::*;
            }
        });
        // Globs, so that whatever the grammar's header or the module around it names comes first.
        let before_actions = quote! {
            #nodes

            #hooks
            mod generated_tokens { use super::TOKEN_HOOKS; #tokens }
            #[allow(unused_imports)]
            mod generated_prelude {
                pub use ::pegasp_runtime::{Arena, Builder as _, Never, Span, Spanned as _};
            }
            #[allow(unused_imports)]
            pub use self::{generated_prelude::*, generated_tokens::*};
        };
        let functions = Functions { model: &model, options }.all();
        Ok(Module { actions, before_actions, after_actions: quote!(#functions #parser) })
    }

    /// The items, given the code that stands for [`actions`](Module::actions).
    pub fn with_actions(&self, actions: &TokenStream) -> TokenStream {
        let Module { before_actions, after_actions, .. } = self;
        quote!(#before_actions #actions #after_actions)
    }
}

/// Writes what takes a whole text.
struct Functions<'f> {
    model: &'f Model,
    options: &'f Options,
}

/// The parts of a function that parses a text by one start rule.
struct Parts {
    ty: TokenStream,
    /// The parameter for the state, if the grammar has one.
    parameter: Option<TokenStream>,
    error: TokenStream,
    bound: Option<TokenStream>,
    /// Gives the value and the tokens, from `arena` and `source`.
    parse: TokenStream,
    /// Gives what recovery makes of the same.
    recover: TokenStream,
}

impl Functions<'_> {
    /// `parse` and `recover`, the same for each start rule, and `OwnedTree`.
    fn all(&self) -> TokenStream {
        let entries = self.model.entries.iter().filter_map(|it| Some((it, self.parts(it)?)));
        let (mut code, mut recoveries) = (TokenStream::new(), TokenStream::new());
        for (index, (entry, parts)) in entries.enumerate() {
            let name = self.model.name(entry.rule);
            code.extend(function(&format!("parse_{name}_str"), name, &parts));
            recoveries.extend(recovery(&format!("recover_{name}_str"), name, &parts));
            if index == 0 {
                recoveries.extend(recovery("recover", name, &parts));
                code.extend(function("parse", name, &parts));
                code.extend((!self.options.no_owned_tree).then(|| owned(&parts)));
            }
        }
        quote! {
            #code
            #[allow(unused, non_snake_case, clippy::all, clippy::pedantic)]
            mod generated_recovery {
                use super::*;
                #recoveries
            }
            #[allow(unused_imports)]
            pub use self::generated_recovery::*;
        }
    }

    fn parts(&self, entry: &Entry) -> Option<Parts> {
        let Model { grammar, lexing, .. } = self.model;
        let rust = |ty: &Text| {
            types::to_rust(&ty.text, grammar, self.options.schema.as_ref())
                .parse::<TokenStream>()
                .unwrap_or_default()
        };
        let state =
            grammar.metas.iter().rfind(|meta| meta.name.text == "state").map(|it| rust(&it.value));
        let error = match &state {
            Some(state) => quote!(<#state as ::pegasp_runtime::State>::Error),
            None => quote!(::pegasp_runtime::Error),
        };
        let layout = match lexing {
            Lexing::Indented => {
                quote!(::core::option::Option::Some(::pegasp_runtime::indent::Layout {
                    newline: TokenKind::Newline,
                    indent: TokenKind::Indent,
                    dedent: TokenKind::Dedent,
                }))
            }
            _ => quote!(::core::option::Option::None),
        };
        let argument = if state.is_some() { quote!(state) } else { quote!(&()) };
        let start = backend::start_rule(entry.whole?);
        let mut parse = quote!(#start.parse_text(arena, source, #argument, #layout));
        // A state that borrows from the text needs that of each trial for as long as the source.
        let scratch = match state.as_ref().is_some_and(|it| it.to_string().contains("'a")) {
            true => quote!(let (scratch, text) = (arena, &*arena.alloc_str(text));),
            false => quote!(scratch.reset();),
        };
        let recover = quote!({
            let (mut scratch, state) = (::pegasp_runtime::Arena::new(), #argument);
            ::pegasp_runtime::recovery::recover_text(
                source,
                &generated_probes::VOCABULARY,
                |text, care| {
                    #scratch
                    #start.probe_text(&scratch, text, state, #layout, care)
                },
                |tokens| #start.parse_settled(arena, source, state, tokens).map(|it| it.value),
                || ::pegasp_runtime::State::restart(state),
            )
        });
        if self.options.trace {
            parse = quote!(::pegasp_runtime::trace::report::parse(source, || #parse));
        }
        let rule = &grammar.rules[entry.rule];
        Some(Parts {
            ty: if rule.never_matches() { quote!(::pegasp_runtime::Never) } else { rule.ty.as_ref().map_or_else(|| quote!(()), rust) },
            // `for<'any>` lets the function exist, unusable, for an error type that holds no syntax error.
            bound: state.as_ref().map(|_| quote!(where for<'any> #error: ::core::convert::From<::pegasp_runtime::Error> + 'static)),
            parameter: state.map(|state| quote!(state: &#state)),
            error,
            parse,
            recover,
        })
    }
}

fn function(
    name: &str,
    rule: &str,
    Parts { ty, parameter, error, bound, parse, .. }: &Parts,
) -> TokenStream {
    let (name, doc) =
        (format_ident!("{name}"), format!(" Parses all of `source` by the rule `{rule}`."));
    quote! {
        #[doc = #doc]
        ///
        /// Spans count in `source`. A byte order mark is skipped.
        ///
        /// # Errors
        ///
        /// The first syntax error, with its line and column.
        #[allow(dead_code, non_snake_case, clippy::all)]
        pub fn #name<'a>(
            arena: &'a ::pegasp_runtime::Arena,
            source: &'a str,
            #parameter
        ) -> ::core::result::Result<#ty, #error> #bound {
            #parse.map(|(value, _)| value)
        }
    }
}

fn recovery(name: &str, rule: &str, parts: &Parts) -> TokenStream {
    let Parts { ty, parameter, error, bound, recover, .. } = parts;
    let doc =
        format!(" Parses all of `source` by the rule `{rule}`, and goes on after each error.");
    let name = format_ident!("{name}");
    quote! {
        #[doc = #doc]
        #[inline]
        pub fn #name<'a>(
            arena: &'a ::pegasp_runtime::Arena,
            source: &'a str,
            #parameter
        ) -> ::pegasp_runtime::Recovered<#ty, #error> #bound {
            #recover
        }
    }
}

fn owned(Parts { ty, parameter, error, bound, parse, .. }: &Parts) -> TokenStream {
    quote! {
        #[allow(unused, clippy::all, clippy::pedantic)]
        mod generated_tree {
            use super::*;

            type OwnedRoot<'a> = #ty;
            type OwnedStorage = ::pegasp_runtime::internal::Storage;

            ::pegasp_runtime::internal::self_cell!(
                struct OwnedCell {
                    owner: OwnedStorage,
                    #[covariant]
                    dependent: OwnedRoot,
                }
            );

            /// What the first start rule makes of a text, together with that text and the nodes.
            pub struct OwnedTree {
                cell: OwnedCell,
                comments: ::std::vec::Vec<::pegasp_runtime::Span>,
            }

            impl OwnedTree {
                /// Parses a text.
                ///
                /// # Errors
                ///
                /// The first syntax error, with its line and column.
                pub fn parse<'a>(
                    text: impl ::core::convert::Into<::std::string::String>,
                    #parameter
                ) -> ::core::result::Result<Self, #error> #bound {
                    let mut comments = ::std::vec::Vec::new();
                    let cell = OwnedCell::try_new(OwnedStorage::new(text.into()), |storage| {
                        let (arena, source) = (&storage.arena, &*storage.text);
                        #parse.map(|(root, tokens)| {
                            comments = tokens.into_comments();
                            root
                        })
                    })?;
                    ::core::result::Result::Ok(Self { cell, comments })
                }

                /// The value of the start rule.
                pub fn root<'a>(&'a self) -> #ty {
                    *self.cell.borrow_dependent()
                }

                /// The text that was parsed.
                pub fn source(&self) -> &str {
                    &self.cell.borrow_owner().text
                }

                /// The text of a node or a span, if that lies in the source.
                pub fn text(&self, place: impl ::pegasp_runtime::Spanned) -> ::core::option::Option<&str> {
                    self.source().get(::pegasp_runtime::Spanned::span(&place).range())
                }

                /// The span of each token that is declared `(comment)`, in order.
                pub fn comments(&self) -> &[::pegasp_runtime::Span] {
                    &self.comments
                }
            }
        }
        #[allow(unused_imports)]
        pub use self::generated_tree::*;
    }
}
