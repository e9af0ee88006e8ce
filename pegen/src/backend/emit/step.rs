//! The steps of an alternative: tokens, calls, options, repetitions and lookaheads.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::choice::{Exits, Site};
use super::{Emitter, method};
use crate::backend::ir::{Choice, Expr};
use crate::backend::token_set::TokenSet;

/// The list that a variable borrows. Its alternative declares it, so that it is never moved.
pub fn lent_list(variable: usize) -> Ident {
    format_ident!("list{variable}")
}

impl Emitter<'_, '_> {
    pub fn step(&mut self, step: &Expr, site: Site, exits: &Exits) -> TokenStream {
        let Exits { clean, dirty, .. } = exits;
        match step {
            Expr::Token(set) => {
                let take = if site.wanted { quote!(take) } else { quote!(skip) };
                if set.covers(site.known) {
                    return quote!(self.cursor.#take());
                }
                let (expect, test) = (self.expect(*set), self.next_is(*set));
                quote!({ #expect if !#test { #clean; } self.cursor.#take() })
            }
            Expr::Rule(id) => {
                let method = method(&self.parser.rules[*id]);
                quote!(match self.#method() { Some(value) => value, None => #dirty })
            }
            Expr::Group(choice) => self.group(choice, site, exits),
            Expr::Optional(choice) => self.optional(choice, site),
            Expr::Repeat { element, separator, at_least_one, lent } => {
                let lent = *lent && site.wanted;
                let items = if lent { lent_list(site.variable) } else { format_ident!("items") };
                let start = if site.wanted { quote!(runtime::List::new()) } else { quote!(false) };
                let start = (!lent).then(|| quote!(let mut items = #start;));
                let code = self.repeat(element, separator.as_ref(), &items, site.wanted);
                let empty = if site.wanted { quote!(#items.is_empty()) } else { quote!(!items) };
                let check = at_least_one.then(|| quote!(if #empty { #clean; }));
                let value = match (site.wanted, lent) {
                    (false, _) => None,
                    (true, true) => Some(quote!(&*#items)),
                    (true, false) => Some(quote!(items.store(self.cursor.arena()))),
                };
                quote!({ #start #code #check #value })
            }
            Expr::Look { positive, choice } => {
                let found = self.look(choice, site, *positive);
                if *positive {
                    quote!(if !#found { #clean; })
                } else {
                    quote!(if #found { #clean; })
                }
            }
            Expr::Forced { choice, text } => {
                let mark = self.fresh("mark");
                let fail = Exits::all(quote!({ self.cursor.demand(#mark, #text); #dirty }));
                let code = self.group(choice, site, &fail);
                quote!({ let #mark = self.cursor.pos; #code })
            }
            Expr::Cut => quote!(()),
        }
    }

    fn next_is(&mut self, set: TokenSet) -> TokenStream {
        self.sets.test(&quote!(self.cursor.peek()), set)
    }

    fn optional(&mut self, choice: &Choice, site: Site) -> TokenStream {
        let (done, absent, undo) = (self.label("done"), self.label("absent"), self.label("undo"));
        let mark = self.fresh("mark");
        let code =
            self.group(choice, site, &Exits::new(quote!(break #absent), quote!(break #undo)));
        let rewind = self.rewind(&mark);
        // Code that always fails would leave the type of an unused option open.
        let some = if site.wanted { quote!(Some(#code)) } else { quote!({ #code; Some(()) }) };
        quote!(#done: {
            let #mark = self.cursor.pos;
            #absent: { #undo: { break #done (#some); } #rewind }
            None
        })
    }

    /// Statements that leave in `items` the list, or else whether it has any.
    fn repeat(
        &mut self,
        element: &Choice,
        separator: Option<&Choice>,
        items: &Ident,
        wanted: bool,
    ) -> TokenStream {
        let (all, undo, mark) = (self.label("all"), self.label("undo"), self.fresh("mark"));
        let exits = Exits::new(quote!(break #all), quote!(break #undo));
        // An element that is missing after a separator gives the separator back.
        let element_exits = separator.map_or(exits.clone(), |_| Exits::all(exits.dirty.clone()));
        let element = self.group(element, Site { wanted, ..Site::START }, &element_exits);
        let separator =
            separator.map(|it| self.group(it, Site { wanted: false, ..Site::START }, &exits));
        let add = if wanted { quote!(#items.push(item)) } else { quote!(#items = true) };
        let rewind = self.rewind(&mark);
        quote! {
            let mut #mark = self.cursor.pos;
            #all: {
                #undo: loop {
                    let item = #element;
                    #add;
                    #mark = self.cursor.pos;
                    #separator;
                }
                #rewind
            }
        }
    }

    /// Whether a choice matches here, without consuming it.
    fn look(&mut self, choice: &Choice, site: Site, positive: bool) -> TokenStream {
        if let Some(set) = choice.as_token() {
            let (expect, test) = (positive.then(|| self.expect(set)).flatten(), self.next_is(set));
            return quote!(({ #expect #test }));
        }
        if let Some([first, second]) = choice.as_token_pair().filter(|_| self.is_quick()) {
            let second = self.sets.test(&quote!(self.cursor.peek_second()), second);
            let first = self.next_is(first);
            return quote!((#first && #second));
        }
        let (found, mark) = (self.label("found"), self.fresh("mark"));
        let exits = Exits::all(quote!(break #found false));
        let code = self.group(choice, Site { wanted: false, ..site }, &exits);
        let rewind = self.rewind(&mark);
        let (mute, unmute) = (!positive && !self.is_quick())
            .then(|| (quote!(self.cursor.negated += 1;), quote!(self.cursor.negated -= 1;)))
            .unzip();
        quote!(({
            let #mark = self.cursor.pos;
            #mute
            let found = #found: { #code; true };
            #unmute
            #rewind
            found
        }))
    }
}
