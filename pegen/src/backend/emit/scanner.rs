//! The direct scanner: its automaton as nested `match`es.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use syn::Lifetime;

use crate::backend::lexicon::Lexicon;
use crate::backend::lexicon::scanner::{self, Edge, State};

/// A state is written once for each path to it. Past this many, a token is left to logos.
const MAX_COPIES: usize = 100;

/// The value of `TokenKind::SCANNER`, if the grammar suits one.
pub fn scanner(lexicon: &Lexicon, variants: &[Ident]) -> Option<TokenStream> {
    let states = scanner::states(lexicon)?;
    let mut writer = Writer { lexicon, states: &states, variants, path: Vec::new(), copies: 0 };
    // Tokens of one byte share a table, so that no branch depends on which it is.
    let nothing = &variants[lexicon.nothing()];
    let (mut singles, mut arms) = ([nothing; 256], Vec::new());
    for (edge, bytes) in by_edge(&states[0]) {
        let Edge::To(index) = edge else { continue };
        match states[index].kind {
            _ if bytes.contains(&0x80) => {}
            Some(kind) if states[index].edges.iter().all(|&it| it == Edge::End) => {
                bytes.iter().for_each(|&byte| singles[usize::from(byte)] = &variants[kind]);
            }
            _ => {
                writer.copies = 0;
                let (pattern, code) = (pattern(&bytes), writer.go_to(index));
                arms.push(quote!(#pattern => #code));
            }
        }
    }
    Some(quote! {{
        #[inline(always)]
        fn scan(mut rest: &[u8]) -> Option<(TokenKind, &[u8])> {
            static SINGLES: [TokenKind; 256] = [#(TokenKind::#singles),*];
            let byte = *rest.first()?;
            if SINGLES[byte as usize] != TokenKind::#nothing {
                return Some((SINGLES[byte as usize], &rest[1..]));
            }
            match byte { #(#arms,)* _ => None }
        }
        scan
    }})
}

struct Writer<'w> {
    lexicon: &'w Lexicon,
    states: &'w [State],
    variants: &'w [Ident],
    /// The states whose code is being written, each inside the one before.
    path: Vec<usize>,
    copies: usize,
}

impl Writer<'_> {
    /// Code that takes a byte and goes on in a state.
    fn go_to(&mut self, index: usize) -> TokenStream {
        let label = Lifetime::new(&format!("'state{index}"), Span::call_site());
        if self.path.contains(&index) {
            return quote!(continue #label);
        }
        self.copies += 1;
        if self.copies > MAX_COPIES {
            return quote!(return None);
        }
        self.path.push(index);
        let (mut run, mut arms) = (TokenStream::new(), Vec::new());
        for (edge, bytes) in by_edge(&self.states[index]) {
            let pattern = pattern(&bytes);
            match edge {
                Edge::End => {}
                Edge::To(next) if next == index => {
                    let stops: Vec<_> = (0..=u8::MAX).filter(|it| !bytes.contains(it)).collect();
                    let ranges = ranges(&stops).map(|(low, high)| quote!((#low, #high)));
                    let after_run = quote!(::pegasp_runtime::internal::after_run);
                    run = quote!(rest = #after_run(rest, &[#(#ranges),*])?;);
                    // Most blanks are one space, for which a branch is quicker than the search.
                    if self.states[index].kind.is_some_and(|kind| self.lexicon.kinds[kind].skip) {
                        run = quote!(if let Some(#pattern) = rest.first() { #run });
                    }
                }
                Edge::To(next) => {
                    // Only a run can take a character of several bytes.
                    arms.extend(bytes.contains(&0x80).then(|| quote!(Some(0x80..) => return None)));
                    let code = self.go_to(next);
                    arms.push(quote!(Some(#pattern) => #code));
                }
                Edge::Unknown => arms.push(quote!(Some(#pattern) => return None)),
            }
        }
        self.path.pop();
        let token = match self.states[index].kind.map(|kind| &self.variants[kind]) {
            Some(variant) => quote!(Some((TokenKind::#variant, rest))),
            None => quote!(None),
        };
        quote!(#label: loop {
            rest = &rest[1..];
            #run
            match rest.first() { #(#arms,)* _ => return #token }
        })
    }
}

/// Each edge of a state, with its bytes in order.
fn by_edge(state: &State) -> Vec<(Edge, Vec<u8>)> {
    let mut groups: Vec<(Edge, Vec<u8>)> = Vec::new();
    for byte in 0..=u8::MAX {
        let edge = state.edges[usize::from(byte.min(0x80))];
        match groups.iter_mut().find(|group| group.0 == edge) {
            Some((_, bytes)) => bytes.push(byte),
            None => groups.push((edge, vec![byte])),
        }
    }
    groups
}

fn ranges(bytes: &[u8]) -> impl Iterator<Item = (Literal, Literal)> {
    let runs = bytes.chunk_by(|&byte, &next| byte.checked_add(1) == Some(next));
    runs.map(|run| (Literal::byte_character(run[0]), Literal::byte_character(run[run.len() - 1])))
}

fn pattern(bytes: &[u8]) -> TokenStream {
    let ranges = ranges(bytes).map(|(low, high)| quote!(#low..=#high));
    quote!(#(#ranges)|*)
}
