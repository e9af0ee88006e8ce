//! Tests of a token's kind against a set.

use pegasp_runtime::internal::TokenSet;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use crate::model::lexicon::Lexicon;

/// Writes patterns and tests, and the tables that they share.
pub struct Sets<'l> {
    lexicon: &'l Lexicon,
    variants: Vec<Ident>,
    tables: Vec<Vec<u32>>,
}

impl<'l> Sets<'l> {
    pub fn new(lexicon: &'l Lexicon) -> Self {
        let variants = lexicon.kinds.iter().map(|kind| format_ident!("{}", kind.variant)).collect();
        Sets { lexicon, variants, tables: Vec::new() }
    }

    fn members(&self, set: TokenSet) -> Vec<usize> {
        (0..self.lexicon.kinds.len()).filter(|&kind| set.contains(kind)).collect()
    }

    /// A pattern for the kinds of a set, unless it has none.
    pub fn pattern(&self, set: TokenSet) -> Option<TokenStream> {
        let variants: Vec<_> = self.members(set).iter().map(|&kind| &self.variants[kind]).collect();
        (!variants.is_empty()).then(|| quote!(#(K::#variants)|*))
    }

    /// Whether `kind` is in the set, with one branch at most.
    pub fn test(&mut self, kind: &TokenStream, set: TokenSet) -> TokenStream {
        let (members, outsiders) = (self.members(set), self.members(!set));
        let is_range = |kinds: &[usize]| kinds.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let is_simple = |kinds: &[usize]| kinds.len() <= 2 || is_range(kinds);
        match (self.pattern(set), self.pattern(!set)) {
            (None, _) => quote!({ #kind; false }),
            (_, None) => quote!({ #kind; true }),
            (Some(pattern), _) if members.len() <= outsiders.len() && is_simple(&members) => {
                quote!(matches!(#kind, #pattern))
            }
            (_, Some(pattern)) if is_simple(&outsiders) => quote!(!matches!(#kind, #pattern)),
            _ => {
                let entry = self.look_up(kind, |index| u32::from(set.contains(index)));
                quote!((#entry != 0))
            }
        }
    }

    /// The number that a table holds for `kind`.
    pub fn look_up(&mut self, kind: &TokenStream, entry: impl Fn(usize) -> u32) -> TokenStream {
        let table = (0..self.lexicon.kinds.len()).map(entry).collect();
        let name = format_ident!("TABLE_{}", intern(&mut self.tables, table));
        quote!((#name[#kind as usize] as u32))
    }

    pub fn definitions(&self) -> TokenStream {
        let count = Literal::usize_unsuffixed(self.lexicon.kinds.len());
        let tables = self.tables.iter().enumerate().map(|(index, table)| {
            let name = format_ident!("TABLE_{index}");
            match table.iter().map(|&entry| u8::try_from(entry)).collect::<Result<Vec<_>, _>>() {
                Ok(bytes) => {
                    let bytes = Literal::byte_string(&bytes);
                    quote!(const #name: &[u8; #count] = #bytes;)
                }
                Err(_) => {
                    let entries = table.iter().map(|&entry| Literal::u32_unsuffixed(entry));
                    quote!(const #name: &[u32; #count] = &[#(#entries),*];)
                }
            }
        });
        tables.collect()
    }
}

fn intern<T: PartialEq>(known: &mut Vec<T>, value: T) -> usize {
    known.iter().position(|it| *it == value).unwrap_or_else(|| {
        known.push(value);
        known.len() - 1
    })
}
