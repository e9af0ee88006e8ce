//! All the Rust for a language as one module: nodes, lexer, parser, and functions that take text.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::entry::{self, Entry, Lexing};
use crate::syntax::{Grammar, Text};
use crate::{Diagnostics, Options};

/// The items of the module.
#[derive(Clone, Debug)]
pub struct Module {
    /// The Rust that each file of the grammar holds; see [`Generated`](crate::Generated).
    pub actions: Vec<String>,
    before_actions: TokenStream,
    after_actions: TokenStream,
}

impl Module {
    /// Generates the module for a grammar that has passed the checks.
    ///
    /// # Errors
    ///
    /// The values whose type the generator cannot tell.
    pub fn new(
        grammar: &Grammar,
        schema: Option<&asdl::Schema>,
        options: &Options,
    ) -> Result<Module, Diagnostics> {
        let mut grammar = grammar.clone();
        let lexing = Lexing::of(&grammar);
        let entries = match lexing {
            Lexing::Outside(_) => Vec::new(),
            _ => entry::add_entries(&mut grammar),
        };
        let crate::Generated { tokens, actions, parser } = crate::generate(&grammar, options)
            .map_err(|errors| Diagnostics::new(&grammar.files, errors))?;
        let nodes = schema.map(asdl::emit).map(|nodes| {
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

            mod generated_tokens { #tokens }
            #[allow(unused_imports)]
            mod generated_prelude {
                pub use ::pegasp_runtime::{Arena, Builder as _, Never, Span, Spanned as _};
            }
            #[allow(unused_imports)]
            pub use self::{generated_prelude::*, generated_tokens::*};
        };
        let functions = text_functions(&grammar, &entries, &lexing);
        Ok(Module { actions, before_actions, after_actions: quote!(#functions #parser) })
    }

    /// The items, given the code that stands for [`actions`](Module::actions).
    pub fn with_actions(&self, actions: &TokenStream) -> TokenStream {
        let Module { before_actions, after_actions, .. } = self;
        quote!(#before_actions #actions #after_actions)
    }
}

/// `parse`, and `parse_RULE_str` for each start rule.
fn text_functions(grammar: &Grammar, entries: &[Entry], lexing: &Lexing) -> TokenStream {
    let rust = |text: &Text| text.text.parse::<TokenStream>().unwrap_or_default();
    let state = grammar.metas.iter().rfind(|meta| meta.name.text == "state");
    let state = state.map(|meta| rust(&meta.value));
    let parameter = state.as_ref().map(|state| quote!(state: &#state));
    let argument = if state.is_some() { quote!(state) } else { quote!(&()) };
    // `for<'any>` lets the function exist, unusable, for a state with an error type of its own.
    let bound = state.as_ref().map(|state| {
        quote!(where for<'any> #state: ::pegasp_runtime::State<Error = ::pegasp_runtime::Error>)
    });
    let layout = (*lexing == Lexing::Indented).then(|| {
        quote! {
            let layout = ::pegasp_runtime::indent::Layout {
                newline: TokenKind::Newline,
                indent: TokenKind::Indent,
                dedent: TokenKind::Dedent,
            };
            let tokens = ::pegasp_runtime::indent::insert(source, &tokens, layout)?;
        }
    });
    let function = |name: &str, entry: &Entry| {
        let rule = &grammar.rules[entry.rule];
        let (name, parse) = (format_ident!("{name}"), format_ident!("parse_{}", rule.name.text));
        let ty = rule.ty.as_ref().map_or_else(|| quote!(()), rust);
        let doc = format!(" Parses all of `source` by the rule `{}`.", entry.name);
        quote! {
            #[doc = #doc]
            ///
            /// A byte order mark is dropped first: spans count from the byte after it.
            ///
            /// # Errors
            ///
            /// The first syntax error, with its line and column.
            #[allow(dead_code, non_snake_case, clippy::all)]
            pub fn #name<'a>(
                arena: &'a ::pegasp_runtime::Arena,
                source: &'a str,
                #parameter
            ) -> ::core::result::Result<#ty, ::pegasp_runtime::Error> #bound {
                let source = source.strip_prefix('\u{feff}').unwrap_or(source);
                let tokens = ::pegasp_runtime::lex::<TokenKind>(source);
                #layout
                let input = ::pegasp_runtime::Input { source, tokens: &tokens, arena, state: #argument };
                #parse(input).map(|parsed| parsed.value).map_err(|failure| failure.explain(source, &tokens))
            }
        }
    };
    let first = entries.first().map(|entry| function("parse", entry));
    let each = entries.iter().map(|entry| function(&format!("parse_{}_str", entry.name), entry));
    quote!(#first #(#each)*)
}
