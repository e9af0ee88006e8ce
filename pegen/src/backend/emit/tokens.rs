//! `TokenKind`: the logos lexer, the keywords and the tables of the fast path.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::scanner::scanner;
use crate::backend::lexicon::{FastPath, Kind, Lexicon, Spelling};
use crate::backend::{Options, Pass};

pub fn tokens(lexicon: &Lexicon, options: &Options) -> TokenStream {
    let kinds = &lexicon.kinds;
    let variants: Vec<_> = kinds.iter().map(|kind| format_ident!("{}", kind.variant)).collect();
    let shown: Vec<_> = kinds.iter().map(Kind::shown).collect();
    let docs = shown.iter().map(|name| format!(" `` {name} ``"));
    let is_any = |holds: fn(&Kind) -> bool| {
        let chosen = kinds.iter().zip(&variants).filter(|(kind, _)| holds(kind)).map(|it| it.1);
        quote!(match self { #(Self::#chosen => true,)* _ => false })
    };
    let (is_skipped, is_layout) = (is_any(|kind| kind.skip), is_any(|kind| kind.layout));
    let is_soft_keyword = is_any(Kind::is_soft_keyword);
    let nesting = kinds.iter().map(|kind| Literal::i8_unsuffixed(kind.nesting()));
    let (mut keywords, mut hard, mut soft) = (Vec::new(), Vec::new(), Vec::new());
    for (kind, variant) in kinds.iter().zip(&variants) {
        if let Spelling::Keyword { word, soft: is_soft } = &kind.spelling {
            keywords.push(quote!(#word => Some(Self::#variant),));
            if *is_soft { soft.push(word) } else { hard.push(word) }
        }
    }
    hard.sort();
    soft.sort();
    let variant_of = |name| lexicon.declared(name).map(|index| &variants[index]);
    let (end, error) = (variant_of("ENDMARKER"), variant_of("ERRORTOKEN"));
    let nothing = &variants[lexicon.nothing()];
    let fast_path = options.runs(Pass::FastLexer).then(|| FastPath::new(lexicon)).flatten();
    let fast_path = match fast_path {
        Some(tables) => self::fast_path(&tables, kinds, &variants),
        None => quote!(None),
    };
    let scanner = options.runs(Pass::FastLexer).then(|| scanner(lexicon, &variants));
    let scanner = scanner.flatten().into_iter();
    let (attributes, derive, scan) = logos(lexicon, variant_of("NAME"));
    let (count, excuses) = (kinds.len(), super::excuses());
    quote! {
        /// The kinds of token of the grammar.
        #excuses
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #derive
        pub enum TokenKind {
            #(#[doc = #docs] #attributes #variants,)*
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
        }

        #excuses
        impl ::pegasp_runtime::TokenKind for TokenKind {
            const END: Self = Self::#end;
            const ERROR: Self = Self::#error;
            const NOTHING: Self = Self::#nothing;
            const ALL: &'static [Self] = &[#(Self::#variants),*];
            const FAST_PATH: Option<&'static ::pegasp_runtime::internal::FastPath<Self>> = #fast_path;
            #(const SCANNER: Option<::pegasp_runtime::internal::Scanner<Self>> = Some(#scanner);)*

            #[inline]
            fn index(self) -> usize {
                self as usize
            }

            fn name(self) -> &'static str {
                static NAMES: [&str; #count] = [#(#shown),*];
                NAMES[self as usize]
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
            fn nesting(self) -> i32 {
                const NESTING: &[i8; #count] = &[#(#nesting),*];
                NESTING[self as usize] as i32
            }

            fn keyword(word: &str) -> Option<Self> {
                match word { #(#keywords)* _ => None }
            }

            fn scan(text: &str) -> Option<(Self, usize)> {
                #scan
            }
        }
    }
}

/// The attribute of each variant, those of the enum, and the body of `scan`.
fn logos(lexicon: &Lexicon, name: Option<&Ident>) -> (Vec<TokenStream>, TokenStream, TokenStream) {
    let mut attributes = vec![TokenStream::new(); lexicon.kinds.len()];
    let by_priority = lexicon.by_priority();
    if by_priority.is_empty() {
        return (attributes, TokenStream::new(), quote!(None));
    }
    for (priority, &index) in by_priority.iter().rev().enumerate() {
        let priority = Literal::usize_unsuffixed(priority + 1);
        attributes[index] = match &lexicon.kinds[index].spelling {
            Spelling::Regex(regex) => {
                quote!(#[regex(#regex, priority = #priority, allow_greedy = true)])
            }
            Spelling::Literal(text) => quote!(#[token(#text, priority = #priority)]),
            _ => continue,
        };
    }
    let derive = quote! {
        #[derive(::pegasp_runtime::internal::logos::Logos)]
        #[logos(crate = ::pegasp_runtime::internal::logos)]
    };
    // Keywords are looked up after the match: as patterns they would slow every name.
    let keyword = name.map(|name| {
        quote! {
            if kind == Self::#name {
                return Some((Self::keyword(lexer.slice()).unwrap_or(kind), lexer.span().end));
            }
        }
    });
    let scan = quote! {
        let mut lexer = <Self as ::pegasp_runtime::internal::logos::Logos>::lexer(text);
        let kind = lexer.next()?.ok()?;
        #keyword
        Some((kind, lexer.span().end))
    };
    (attributes, derive, scan)
}

fn fast_path(tables: &FastPath, kinds: &[Kind], variants: &[Ident]) -> TokenStream {
    let FastPath { multiplier, skips_spaces, skips_tabs, .. } = tables;
    let longest_name = tables.longest_name.min(usize::from(u16::MAX));
    let by_byte = tables.kinds.map(|kind| &variants[kind]);
    let nesting = tables.kinds.map(|kind| Literal::i8_unsuffixed(kinds[kind].nesting()));
    let classes = tables.classes.map(Literal::u16_unsuffixed);
    let extends = tables.extends.map(Literal::u16_unsuffixed);
    let (mut words, mut by_slot) = ([u64::MAX; 256], by_byte);
    for &(slot, word, kind) in &tables.keywords {
        (words[slot], by_slot[slot]) = (word, &variants[kind]);
    }
    quote! {
        Some(&::pegasp_runtime::internal::FastPath {
            kinds: [#(Self::#by_byte,)* #(Self::#by_slot),*],
            nesting: [#(#nesting),*],
            classes: [#(#classes),*],
            extends: [#(#extends),*],
            keywords: [#(#words),*],
            multiplier: #multiplier,
            longest_name: #longest_name,
            skips_spaces: #skips_spaces,
            skips_tabs: #skips_tabs,
        })
    }
}
