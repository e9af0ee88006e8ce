//! Writes `TokenKind`: the kinds, the tables that define them, and the two shortcuts to those.

mod scanner;
mod tables;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use tables::Tables;

use super::emit::{excuses, from_debug};
use super::{Options, Pass};
use crate::model::lexicon::{END, ERROR, Kind, Lexicon, NOTHING};

pub fn tokens(lexicon: &Lexicon, options: &Options) -> TokenStream {
    let (kinds, effects) = (&lexicon.kinds, lexicon.effects());
    let variants: Vec<_> = kinds.iter().map(|kind| format_ident!("{}", kind.variant)).collect();
    let shown: Vec<_> = kinds.iter().map(Kind::shown).collect();
    let docs = shown.iter().map(|name| format!(" `` {name} ``"));
    let labels = from_debug(kinds.iter().map(Kind::label).collect::<Vec<_>>());
    let is_any = |holds: &dyn Fn(usize) -> bool| {
        let chosen = (0..kinds.len()).filter(|&index| holds(index)).map(|index| &variants[index]);
        quote!(match self { #(Self::#chosen => true,)* _ => false })
    };
    let is_skipped = is_any(&|index| !kinds[index].token.reaches_parser());
    let is_layout = is_any(&|index| kinds[index].token.layout);
    let is_soft_keyword = is_any(&|index| kinds[index].is_soft_keyword());
    let has_effect = is_any(&|index| !effects[index].is_plain());
    let nesting = from_debug(lexicon.nesting());
    let [hard, soft] = [false, true].map(|is_soft| {
        let chosen = kinds.iter().filter(|it| it.is_word() && it.is_soft_keyword() == is_soft);
        let mut words: Vec<_> = chosen.filter_map(Kind::text).collect();
        words.sort_unstable();
        words
    });
    let [end, error, nothing] = [END, ERROR, NOTHING].map(|index| &variants[index]);
    let fast_path = options.runs(Pass::FastLexer).then(|| Tables::new(lexicon)).flatten();
    let fast_path = fast_path.map(|tables| self::fast_path(&tables, lexicon, &variants));
    let scanner = options.runs(Pass::Scanner).then(|| scanner::scanner(lexicon, &variants));
    let (keyword, patterns) = (keyword(lexicon, &variants), patterns(lexicon));
    let (count, is_contextual, excuses) = (kinds.len(), !lexicon.stand_ins.is_empty(), excuses());
    quote! {
        /// The kinds of token of the grammar.
        #excuses
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum TokenKind {
            #(#[doc = #docs] #variants,)*
        }

        /// A token of the grammar.
        #excuses
        pub type Token = ::pegasp_runtime::Token<TokenKind>;

        #excuses
        impl TokenKind {
            /// The reserved words, sorted.
            pub const KEYWORDS: &'static [&'static str] = &[#(#hard),*];
            /// The words that are keywords only where the grammar says so, sorted.
            pub const SOFT_KEYWORDS: &'static [&'static str] = &[#(#soft),*];

            #keyword
        }

        #excuses
        impl ::pegasp_runtime::TokenKind for TokenKind {
            const END: Self = Self::#end;
            const ERROR: Self = Self::#error;
            const NOTHING: Self = Self::#nothing;
            const ALL: &'static [Self] = &[#(Self::#variants),*];
            const IS_CONTEXTUAL: bool = #is_contextual;
            #fast_path
            #scanner

            #[inline]
            fn index(self) -> usize {
                self as usize
            }

            fn name(self) -> &'static str {
                static NAMES: [&str; #count] = [#(#shown),*];
                NAMES[self as usize]
            }

            fn label(self) -> Option<&'static str> {
                static LABELS: [Option<&str>; #count] = #labels;
                LABELS[self as usize]
            }

            #[inline]
            fn is_skipped(self) -> bool {
                #is_skipped
            }

            #[inline]
            fn is_layout(self) -> bool {
                #is_layout
            }

            fn is_soft_keyword(self) -> bool {
                #is_soft_keyword
            }

            #[inline]
            fn is_plain(self) -> bool {
                !#has_effect
            }

            #[inline]
            fn nesting(self) -> i32 {
                const NESTING: &[i8; #count] = &#nesting;
                NESTING[self as usize] as i32
            }

            fn keyword(word: &str) -> Option<Self> {
                Self::keyword_in_bytes(word.as_bytes())
            }

            #[inline]
            fn patterns() -> &'static ::pegasp_runtime::internal::patterns::Patterns<'static, Self> {
                #patterns
            }
        }
    }
}

/// The constant that [`tokens`] expects in scope. It names the hooks, so it goes where they are seen.
pub fn hooks(lexicon: &Lexicon) -> TokenStream {
    let hooks = lexicon.hooks().map(|path| path.text.parse::<TokenStream>().unwrap_or_default());
    quote!(const TOKEN_HOOKS: &[::pegasp_runtime::internal::patterns::Hook] = &[#(#hooks),*];)
}

fn keyword(lexicon: &Lexicon, variants: &[Ident]) -> TokenStream {
    let mut keywords: Vec<_> = lexicon.looked_up().collect();
    keywords.dedup_by(|a, b| a.0 == b.0);
    let longest = keywords.iter().map(|(word, _)| word.len()).max().unwrap_or(0);
    let arms = keywords.iter().map(|(word, kind)| {
        let (word, variant) = (Literal::byte_string(word.as_bytes()), &variants[*kind]);
        quote!(#word => Some(Self::#variant),)
    });
    let lower_case = lexicon.ignores_case.then(|| {
        quote! {
            let mut buffer = [0; #longest];
            let lower_case = buffer.get_mut(..word.len())?;
            lower_case.copy_from_slice(word);
            lower_case.make_ascii_lowercase();
            let word = &*lower_case;
        }
    });
    quote! {
        fn keyword_in_bytes(word: &[u8]) -> Option<Self> {
            #lower_case
            match word { #(#arms)* _ => None }
        }
    }
}

fn patterns(lexicon: &Lexicon) -> TokenStream {
    let automaton = lexicon.automaton.tables();
    let (ascii, wide) = (from_debug(automaton.ascii), from_debug(automaton.wide));
    let (edges, winners) = (from_debug(automaton.edges), from_debug(automaton.winners));
    let (effects, modes) = (from_debug(lexicon.effects()), from_debug(lexicon.mode_starts()));
    let (classes, first_mode, at_start) =
        (automaton.classes, lexicon.first_mode, lexicon.at_start());
    quote! {
        use ::pegasp_runtime::internal::automaton::Automaton;
        use ::pegasp_runtime::internal::patterns::{Closer, Effect, End::*, Patterns, Stands::*};
        static PATTERNS: Patterns<'static, TokenKind> = Patterns {
            automaton: Automaton { ascii: &#ascii, wide: &#wide, classes: #classes, edges: &#edges, winners: &#winners },
            kinds: <TokenKind as ::pegasp_runtime::TokenKind>::ALL,
            effects: &#effects,
            modes: &#modes,
            first_mode: #first_mode,
            at_start: #at_start,
            hooks: TOKEN_HOOKS,
            keyword: &<TokenKind as ::pegasp_runtime::TokenKind>::keyword,
        };
        &PATTERNS
    }
}

fn fast_path(tables: &Tables, lexicon: &Lexicon, variants: &[Ident]) -> TokenStream {
    let Tables { multiplier, more_in_names, blanks, .. } = tables;
    let slots = tables.keywords.iter().map(|slot| slot.unwrap_or((u64::MAX, NOTHING)));
    let (keys, by_slot): (Vec<_>, Vec<_>) = slots.unzip();
    let kinds = tables.kinds.iter().chain(&by_slot).map(|&kind| &variants[kind]);
    let nesting = lexicon.nesting();
    let nesting = from_debug(tables.kinds.map(|kind| nesting[kind]));
    let (classes, extends, keys) =
        (from_debug(tables.classes), from_debug(tables.extends), from_debug(keys));
    let has_unsure_keywords = tables.keywords.iter().flatten().any(|&(_, kind)| kind == NOTHING);
    let ignores_case = lexicon.ignores_case;
    quote! {
        const FAST_PATH: Option<&'static ::pegasp_runtime::internal::FastPath<Self>> =
            Some(&::pegasp_runtime::internal::FastPath {
                kinds: &[#(Self::#kinds),*],
                nesting: #nesting,
                classes: #classes,
                extends: #extends,
                keywords: &#keys,
                multiplier: #multiplier,
                has_unsure_keywords: #has_unsure_keywords,
                ignores_case: #ignores_case,
                more_in_names: &[#(#more_in_names),*],
                blanks: &[#(#blanks),*],
            });
    }
}
