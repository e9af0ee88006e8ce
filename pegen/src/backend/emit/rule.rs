//! A rule as a method: its body, and the depth guard and the memo around it.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::choice::{Exits, Site};
use super::{Emitter, memo_field, method, rust_type};
use crate::backend::ir::{Body, Choice, Level, Memo, Rule, RuleId};
use crate::backend::token_set::TokenSet;

fn guard_of(choice: &Choice) -> TokenSet {
    choice.alts.iter().fold(TokenSet::NONE, |set, alt| set | alt.guard)
}

/// A set of levels of a ladder, as a literal.
fn levels_where(count: usize, holds: impl Fn(usize) -> bool) -> Literal {
    Literal::u32_unsuffixed((0..count).filter(|&level| holds(level)).map(|level| 1 << level).sum())
}

impl Emitter<'_, '_> {
    pub fn rule(&mut self, rule: &Rule) -> TokenStream {
        self.names = 0;
        let fail = Exits::all(quote!(break 'rule None));
        let value = self.body(&rule.body, &fail);
        let mut result = quote!('rule: { Some({ #value }) });
        if rule.mutes_diagnostics() && !self.is_quick() {
            result = quote!({
                let diagnosing = ::core::mem::replace(&mut self.cursor.diagnosing, false);
                let result = #result;
                self.cursor.diagnosing = diagnosing;
                result
            });
        }
        result = self.remembered(rule, result);
        if self.trace {
            let name = &rule.name;
            let enter =
                self.report(quote!(enter(#name, self.cursor.action(start, true).first_token())));
            let span = quote!(::pegasp_runtime::Builder::span(&self.cursor.action(start, true)));
            let leave = self.report(quote!(leave(result.is_some().then(|| #span))));
            result = quote!({ #enter let result = #result; #leave result });
        }
        let mut checks = TokenStream::new();
        if rule.is_diagnostic() && !self.is_quick() {
            checks.extend(quote!(if !self.cursor.diagnosing {
                return None;
            }));
        }
        if rule.guarded && self.is_quick() {
            checks.extend(quote!(if !self.cursor.has_stack() {
                return None;
            }));
        } else if rule.guarded {
            checks.extend(quote!(if !self.cursor.descend() {
                return None;
            }));
            result = quote!({ let result = #result; self.cursor.ascend(); result });
        }
        let inline =
            rule.inline.then(|| quote!(#[cfg_attr(not(debug_assertions), inline(always))]));
        let levels = matches!(rule.body, Body::Ladder { .. }).then(|| quote!(mut levels: u32));
        let (name, ty) = (method(rule), rust_type(&rule.ty));
        quote! {
            #inline
            fn #name(&mut self, #levels) -> Option<#ty> {
                #checks
                let start = self.cursor.pos;
                #result
            }
        }
    }

    /// Wraps the code for a rule's result in its memo.
    fn remembered(&mut self, rule: &Rule, result: TokenStream) -> TokenStream {
        let memo = memo_field(rule);
        let report = self.report(quote!(recall()));
        let recall = quote! {
            if let Some((result, end)) = self.#memo.get(start) {
                #report
                self.cursor.resume(end);
                break 'memo result;
            }
        };
        match rule.memo {
            Memo::None => result,
            Memo::Last | Memo::Table => quote!('memo: {
                #recall
                let result = #result;
                self.#memo.set(start, result, self.cursor.pos);
                result
            }),
            Memo::Grow { keep } => {
                let forget = (!keep).then(|| quote!(self.#memo.clear(start);));
                let rewind = self.rewind(&quote::format_ident!("start"));
                quote!('memo: {
                    #recall
                    let (mut best, mut end) = (None, start);
                    loop {
                        self.#memo.set(start, best, end);
                        let result = #result;
                        let stop = self.cursor.pos;
                        #rewind
                        if result.is_none() || (best.is_some() && stop <= end) {
                            break;
                        }
                        (best, end) = (result, stop);
                    }
                    #forget
                    self.cursor.resume(end);
                    best
                })
            }
        }
    }

    fn body(&mut self, body: &Body, fail: &Exits) -> TokenStream {
        match body {
            Body::Choice(choice) => self.choice(choice, Site::START, fail),
            Body::Loop { seed, grow } => {
                let seed = self.choice(seed, Site::START, fail);
                let grow = self.tail(grow, TokenSet::ALL, quote!(continue 'grow;));
                quote!(let mut v0 = #seed; 'grow: loop { #grow break 'grow v0; })
            }
            Body::Ladder { levels, operand } => self.ladder(levels, *operand, fail),
            Body::Rung { ladder, level } => {
                let ladder = &self.parser.rules[*ladder];
                let (name, fail) = (method(ladder), &fail.dirty);
                let levels = Literal::u32_unsuffixed(u32::MAX << level);
                quote!(match self.#name(#levels) { Some(value) => value, None => #fail })
            }
        }
    }

    /// Statements that extend `v0` by a tail and then do `next`, or else leave all as it was.
    fn tail(&mut self, tail: &Choice, known: TokenSet, next: TokenStream) -> TokenStream {
        let (absent, undo, mark) = (self.label("absent"), self.label("undo"), self.fresh("mark"));
        let exits = Exits::new(quote!(break #absent), quote!(break #undo));
        let code = self.choice(tail, Site { known, variable: 1, wanted: true }, &exits);
        let rewind = self.rewind(&mark);
        quote! {
            let #mark = self.cursor.pos;
            #absent: { #undo: { v0 = #code; #next } #rewind }
        }
    }

    /// The precedence loop. `levels` has a bit for each level that may still apply.
    fn ladder(&mut self, levels: &[Level], operand: RuleId, fail: &Exits) -> TokenStream {
        let count = levels.len();
        let operand = self.step(&crate::backend::ir::Expr::Rule(operand), Site::START, fail);
        let (mut prefixes, mut tails) = (Vec::new(), Vec::new());
        let (mut expect_prefix, mut expect_tail) = (TokenStream::new(), TokenStream::new());
        let mut plain = TokenStream::new();
        for (index, level) in levels.iter().enumerate() {
            let bit = levels_where(count, |other| other == index);
            let looser = levels_where(count, |other| other < index);
            let known = guard_of(&level.prefix);
            if let Some(pattern) = self.sets.pattern(known) {
                let code = self.choice(&level.prefix, Site { known, ..Site::START }, fail);
                prefixes.push(quote!(#pattern => { levels &= #looser; #code }));
            }
            let known = guard_of(&level.tail);
            if let Some(pattern) = self.sets.pattern(known) {
                let open = levels_where(count, |other| other < index + usize::from(level.repeats));
                let used = self.coverage.then(|| quote!(plain &= !#bit | #open;));
                let next = quote!(#used levels &= #open; continue 'grow;);
                let code = self.tail(&level.tail, known, next);
                tails.push(quote!(#pattern => { #code levels &= #looser; }));
            }
            for (code, choice) in
                [(&mut expect_prefix, &level.prefix), (&mut expect_tail, &level.tail)]
            {
                let expected =
                    choice.alts.iter().fold(TokenSet::NONE, |set, alt| set | alt.expected);
                code.extend(self.expect(expected).map(|it| quote!(if levels & #bit != 0 { #it })));
            }
            plain.extend(self.reach(level.plain).map(|it| quote!(if plain & #bit != 0 { #it })));
        }
        let mut level_of_next = |part: fn(&Level) -> &Choice| {
            let guards: Vec<_> = levels.iter().map(|level| guard_of(part(level))).collect();
            let bit = |kind| guards.iter().position(|it| it.contains(kind)).map_or(0, |it| 1 << it);
            self.sets.look_up(&quote!(kind), bit)
        };
        let (prefix_level, tail_level) =
            (level_of_next(|it| &it.prefix), level_of_next(|it| &it.tail));
        let with_tails = levels_where(count, |level| !levels[level].tail.alts.is_empty());
        let first = match prefixes.is_empty() {
            true => operand,
            false => {
                let fail = &fail.clean;
                quote!({
                    #expect_prefix
                    let kind = self.cursor.peek();
                    if #prefix_level & levels == 0 { #operand } else { match kind { #(#prefixes)* _ => #fail } }
                })
            }
        };
        let track = self.coverage.then(|| quote!(let mut plain = levels;));
        quote! {
            let mut v0 = #first;
            #track
            levels &= #with_tails;
            'grow: while levels != 0 {
                #expect_tail
                let kind = self.cursor.peek();
                if #tail_level & levels == 0 {
                    break 'grow;
                }
                match kind { #(#tails)* _ => break 'grow }
            }
            #plain
            v0
        }
    }
}
