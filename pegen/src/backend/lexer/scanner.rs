//! Writes the scanner: the automaton of the main mode as nested `match`es.
//!
//! Strings, comments and numbers spend their time in loops of one state, which it passes 16 bytes at
//! a time. It never goes back: where a match ends before the last byte read, the tables take over.

use pegasp_runtime::internal::automaton::{DEAD, StateId};
use pegasp_runtime::internal::patterns::Effect;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use syn::Lifetime;

use crate::model::lexicon::{Lexicon, NOTHING};

/// A state is written once for each path to it. Past so many for one first byte, or for all, a token
/// is left to the tables.
const MAX_COPIES: usize = 100;
const MAX_COPIES_IN_ALL: usize = 1000;

/// The constant `TokenKind::SCANNER`.
pub fn scanner(lexicon: &Lexicon, variants: &[Ident]) -> TokenStream {
    let effects = lexicon.effects();
    let mut writer = Writer { lexicon, effects, variants, path: Vec::new(), copies: 0, limit: 0 };
    // Tokens of one byte share a table, so that no branch depends on which it is.
    let nothing = &variants[NOTHING];
    let (mut singles, mut arms) = ([nothing; 256], Vec::new());
    for (edge, mut bytes) in writer.by_edge(lexicon.mode_starts()[0]) {
        bytes.retain(u8::is_ascii);
        let Some(state) = edge.filter(|&state| state != DEAD && !bytes.is_empty()) else {
            continue;
        };
        let is_last = lexicon.automaton.edges(state).iter().all(|&next| next == DEAD);
        match lexicon.automaton.winner(state) {
            Some(kind) if is_last && !writer.effects[kind].has_keywords => {
                bytes.iter().for_each(|&byte| singles[usize::from(byte)] = &variants[kind]);
            }
            _ => {
                writer.limit = (writer.copies + MAX_COPIES).min(MAX_COPIES_IN_ALL);
                let (pattern, code) = (pattern(&bytes), writer.go_to(state));
                arms.push(quote!(#pattern => #code));
            }
        }
    }
    quote! {
        const SCANNER: Option<::pegasp_runtime::internal::Scanner<Self>> = {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn scan(text: &[u8]) -> Option<(TokenKind, &[u8])> {
                static SINGLES: [TokenKind; 256] = [#(TokenKind::#singles),*];
                let (mut rest, byte) = (text, *text.first()?);
                if SINGLES[byte as usize] != TokenKind::#nothing {
                    return Some((SINGLES[byte as usize], &rest[1..]));
                }
                match byte { #(#arms,)* _ => None }
            }
            Some(scan)
        };
    }
}

struct Writer<'w> {
    lexicon: &'w Lexicon,
    effects: Vec<Effect<'w>>,
    variants: &'w [Ident],
    /// The states whose code is being written, each inside the one before.
    path: Vec<StateId>,
    copies: usize,
    limit: usize,
}

impl Writer<'_> {
    /// Code that takes a byte and goes on in a state.
    fn go_to(&mut self, state: StateId) -> TokenStream {
        let label = Lifetime::new(&format!("'state{state}"), Span::call_site());
        if self.path.contains(&state) {
            return quote!(continue #label);
        } else if self.copies >= self.limit {
            return quote!(return None);
        }
        self.copies += 1;
        self.path.push(state);
        let winner = self.lexicon.automaton.winner(state);
        let (mut run, mut arms) = (TokenStream::new(), Vec::new());
        for (edge, bytes) in self.by_edge(state) {
            let pattern = pattern(&bytes);
            match edge {
                Some(DEAD) => {}
                Some(next) if next == state => {
                    let stops: Vec<_> = (0..=u8::MAX).filter(|it| !bytes.contains(it)).collect();
                    let ranges = ranges(&stops).map(|(low, high)| quote!((#low, #high)));
                    run = quote!(rest = ::pegasp_runtime::internal::after_run(rest, &[#(#ranges),*])?;);
                    // Most blanks are one space, for which a branch is quicker than the search.
                    if bytes.contains(&b' ') && bytes.len() < 8 {
                        run = quote!(if let Some(#pattern) = rest.first() { #run });
                    }
                }
                Some(next) => {
                    let code = self.go_to(next);
                    arms.push(quote!(Some(#pattern) => #code));
                }
                None => arms.push(quote!(Some(#pattern) => return None)),
            }
        }
        self.path.pop();
        let token = match winner.map(|kind| (&self.variants[kind], self.effects[kind].has_keywords))
        {
            Some((variant, false)) => quote!(Some((TokenKind::#variant, rest))),
            Some((variant, true)) => quote!({
                let keyword = TokenKind::keyword_in_bytes(&text[..text.len() - rest.len()]);
                Some((keyword.unwrap_or(TokenKind::#variant), rest))
            }),
            None => quote!(None),
        };
        quote!(#label: loop {
            rest = &rest[1..];
            #run
            match rest.first() { #(#arms,)* _ => return #token }
        })
    }

    /// The states that follow one, each with its bytes in order. Only a run can take a character of
    /// several bytes; elsewhere that leads to no state, and is left to the tables.
    fn by_edge(&self, state: StateId) -> Vec<(Option<StateId>, Vec<u8>)> {
        let automaton = &self.lexicon.automaton;
        let wide = match Vec::from_iter(automaton.after_wide(state))[..] {
            [next] if next == DEAD || next == state => Some(next),
            _ => None,
        };
        let mut groups: Vec<(_, Vec<u8>)> = Vec::new();
        for byte in 0..=u8::MAX {
            let edge =
                if byte.is_ascii() { Some(automaton.next(state, byte.into())) } else { wide };
            match groups.iter_mut().find(|group| group.0 == edge) {
                Some((_, bytes)) => bytes.push(byte),
                None => groups.push((edge, vec![byte])),
            }
        }
        groups
    }
}

fn ranges(bytes: &[u8]) -> impl Iterator<Item = (Literal, Literal)> {
    let runs = bytes.chunk_by(|&byte, &next| byte.checked_add(1) == Some(next));
    runs.map(|run| (Literal::byte_character(run[0]), Literal::byte_character(run[run.len() - 1])))
}

fn pattern(bytes: &[u8]) -> TokenStream {
    let ranges = ranges(bytes).map(|(low, high)| quote!(#low..=#high));
    quote!(#(#ranges)|*)
}
