//! The steps of an alternative: tokens, calls, options, repetitions and lookaheads.

use pegasp_runtime::internal::TokenSet;
use pegasp_runtime::recovery::Moment;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::choice::{Exits, Site, run_or_give_up};
use super::{Emitter, from_debug, method};
use crate::backend::ir::{Choice, Expr, RepeatId};

/// The list that a variable borrows. Its alternative declares it, so that it is never moved.
pub fn lent_list(variable: usize) -> Ident {
    format_ident!("list{variable}")
}

impl Emitter<'_, '_> {
    pub fn step(&mut self, step: &Expr, site: Site, exits: &Exits) -> TokenStream {
        let Exits { clean, dirty, .. } = exits;
        match step {
            Expr::Token(set) => self.token(*set, site, clean),
            Expr::Contextual(kind) => {
                let set = TokenSet::of(*kind);
                let take = self.token(set, Site { known: TokenSet::ALL, ..site }, clean);
                let kind = self.sets.pattern(set);
                quote!({ self.cursor.reread(#kind); #take })
            }
            Expr::Between(gap) => {
                let gap = from_debug(gap);
                quote!(if !self.cursor.has_gap(runtime::Gap::#gap) { #clean; })
            }
            Expr::Predicate { positive, call } => {
                let (call, give_up) = run_or_give_up(call, clean);
                quote!(if #call != Some(#positive) #give_up)
            }
            Expr::Rule(id) => {
                let method = method(&self.parser.rules[*id]);
                quote!(match self.#method() { Some(value) => value, None => #dirty })
            }
            Expr::Group(choice) => self.group(choice, site, exits),
            Expr::Optional { choice, or_empty } => {
                let option = self.optional(choice, site);
                if *or_empty && site.wanted { quote!((#option).unwrap_or(&[])) } else { option }
            }
            Expr::Repeat { id, recovers, element, separator, at_least_one, trailing, lent } => {
                let lent = *lent && site.wanted;
                let items = if lent { lent_list(site.variable) } else { format_ident!("items") };
                let start = if site.wanted { quote!(runtime::List::new()) } else { quote!(false) };
                let start = (!lent).then(|| quote!(let mut items = #start;));
                let code = self.repeat(
                    (*id, *recovers),
                    element,
                    separator.as_ref().map(|it| (it, *trailing)),
                    &items,
                    site.wanted,
                );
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
                let found = self.look(choice, site);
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

    fn token(&mut self, set: TokenSet, site: Site, fail: &TokenStream) -> TokenStream {
        let mut take =
            if site.wanted { quote!(self.cursor.take()) } else { quote!(self.cursor.skip()) };
        if (set & site.known).overlaps(self.waiting) {
            take = quote!({ let token = #take; self.cursor.settle(); token });
        }
        if set.covers(site.known) {
            return take;
        }
        let test = self.next_is(set);
        quote!({ if !#test { #fail; } #take })
    }

    pub fn next_is(&mut self, set: TokenSet) -> TokenStream {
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

    /// Statements that leave in `items` the list, or else whether it has any. With the separator
    /// comes whether it may end the list.
    fn repeat(
        &mut self,
        (RepeatId(id), recovers): (RepeatId, bool),
        element: &Choice,
        separator: Option<(&Choice, bool)>,
        items: &Ident,
        wanted: bool,
    ) -> TokenStream {
        let (all, undo, mark) = (self.label("all"), self.label("undo"), self.fresh("mark"));
        let exits = Exits::new(quote!(break #all), quote!(break #undo));
        // An element that is missing after a separator gives the separator back.
        let gives_back = separator.is_some_and(|(_, trailing)| !trailing);
        let element_exits =
            if gives_back { Exits::all(exits.dirty.clone()) } else { exits.clone() };
        let element = self.group(element, Site { wanted, ..Site::START }, &element_exits);
        let separator = separator.map(|(separator, trailing)| {
            let code = self.group(separator, Site { wanted: false, ..Site::START }, &exits);
            let keep = trailing.then(|| quote!(#mark = self.cursor.pos;));
            quote!(#code; #keep)
        });
        let add = if wanted { quote!(#items.push(item)) } else { quote!(#items = true) };
        let rewind = self.rewind(&mark);
        let [before, each, after] = match self.is_quick() {
            true => Default::default(),
            false => [
                quote!(let (from, mut sure) = (#mark, #mark);),
                quote!(self.cursor.count_work(); if self.cursor.is_before_error() { sure = #mark; }),
                quote!(self.cursor.note_progress(#id, from, sure);),
            ],
        };
        let [open, item, close] = [Moment::Open, Moment::Item, Moment::Close].map(|moment| {
            let moment = from_debug(moment);
            let code =
                quote!(self.cursor.mark(::pegasp_runtime::recovery::Moment::#moment, #recovers););
            (recovers || !self.is_quick()).then_some(code)
        });
        quote! {
            let mut #mark = self.cursor.pos;
            #before
            #open
            #all: {
                #undo: loop {
                    #item
                    let item = #element;
                    #add;
                    #mark = self.cursor.pos;
                    #each
                    #separator
                }
                #rewind
            }
            #close
            #after
        }
    }

    /// Whether a choice matches here, without consuming it.
    fn look(&mut self, choice: &Choice, site: Site) -> TokenStream {
        // A token that the lexer waits at has to be consumed, which settles it.
        let is_settled = |set: &TokenSet| !set.overlaps(self.waiting);
        let pair = choice.as_token_pair().filter(|pair| pair.iter().all(is_settled));
        if let Some(set) = choice.as_token().filter(is_settled) {
            let test = self.next_is(set);
            return quote!((#test));
        } else if let Some([first, second]) = pair {
            let second = self.sets.test(&quote!(self.cursor.peek_second()), second);
            let first = self.next_is(first);
            return quote!((#first && #second));
        }
        let (found, mark) = (self.label("found"), self.fresh("mark"));
        let exits = Exits::all(quote!(break #found false));
        let code = self.group(choice, Site { wanted: false, ..site }, &exits);
        let rewind = self.rewind(&mark);
        quote!(({
            let #mark = self.cursor.pos;
            let found = #found: { #code; true };
            #rewind
            found
        }))
    }
}
