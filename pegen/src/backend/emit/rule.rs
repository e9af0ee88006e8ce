//! A rule as a method: its body, and the depth guard and the memo around it.

use pegasp_runtime::internal::TokenSet;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::choice::{Exits, Site};
use super::{Emitter, memo_field, method, rust_type, seeds_field};
use crate::backend::ir::{Body, Choice, Level, Memo, Rule, RuleId};
use crate::model::Pass;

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
        if rule.mutes_invalid_rules && !self.is_quick() {
            result = quote!({
                let diagnosing = ::core::mem::replace(&mut self.cursor.diagnosing, false);
                let result = #result;
                self.cursor.diagnosing = diagnosing;
                result
            });
        }
        let (name, ty) = (method(rule), rust_type(&rule.ty));
        let cycle = self.left_cycle(rule);
        let attempt = cycle.as_ref().map(|cycle| {
            let attempt = format_ident!("attempt_{}", rule.ident);
            let body = std::mem::replace(&mut result, self.grown(rule, cycle, &attempt));
            quote!(fn #attempt(&mut self, start: usize) -> Option<#ty> { #body })
        });
        result = self.remembered(rule, cycle, result);
        if self.trace {
            let name = &rule.name;
            let enter =
                self.report(quote!(enter(#name, self.cursor.action(start, true).first_token())));
            let span = quote!(::pegasp_runtime::Builder::span(&self.cursor.action(start, true)));
            let leave = self.report(quote!(leave(result.is_some().then(|| #span))));
            result = quote!({ #enter let result = #result; #leave result });
        }
        let mut checks = TokenStream::new();
        if rule.is_invalid && !self.is_quick() {
            checks.extend(quote!(if !self.cursor.diagnosing {
                return None;
            }));
        }
        if rule.charged {
            checks.extend(quote!(if !self.cursor.has_slack() {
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
        quote! {
            #attempt
            #inline
            fn #name(&mut self, #levels) -> Option<#ty> {
                #checks
                let start = self.cursor.pos;
                #result
            }
        }
    }

    /// The number of the cycle of left recursion that a rule grows in, in the current pass.
    fn left_cycle(&self, rule: &Rule) -> Option<TokenStream> {
        let last = rule.left_cycle.get(self.parser.flavour.pass())?;
        // A rule that is on no cycle in the first pass is alone there.
        let alone = || self.parser.rules.iter().position(|it| it.ident == rule.ident).unwrap_or(0);
        Some(match rule.left_cycle.get(Pass::First).unwrap_or_else(alone) {
            first if first == last => quote!(#last),
            first => quote!((if self.cursor.is_second_pass() { #last } else { #first })),
        })
    }

    /// The code for the result of a left-recursive rule, whose alternatives `attempt` tries once.
    fn grown(&self, rule: &Rule, cycle: &TokenStream, attempt: &proc_macro2::Ident) -> TokenStream {
        let seeds = seeds_field(rule);
        let rewind = if self.is_quick() { quote!(rewind) } else { quote!(reset) };
        quote!({
            let cycle = #cycle;
            let grown = runtime::grow(self, cycle, start, |it| (&mut it.cursor.cycles, &mut it.#seeds), |it| {
                let result = it.#attempt(start).map(|value| (value, it.cursor.pos));
                it.cursor.#rewind(start);
                result
            });
            grown.map(|(value, end)| {
                self.cursor.resume(end);
                value
            })
        })
    }

    /// Wraps the code for a rule's result in its memo.
    fn remembered(
        &mut self,
        rule: &Rule,
        cycle: Option<TokenStream>,
        result: TokenStream,
    ) -> TokenStream {
        let memo = memo_field(rule);
        let (count, key, is_worth_it) = match rule.memo {
            Memo::None => return result,
            Memo::Last | Memo::Table => (None, quote!(start), quote!(true)),
            Memo::Costly => (
                Some(quote!(let work = self.cursor.count_work();)),
                quote!(start, self.cursor.diagnosing),
                quote!(self.cursor.was_costly(work)),
            ),
        };
        // While a seed grows, the rules of its cycle have no one result.
        let is_final = cycle
            .map_or(quote!(true), |cycle| quote!(!self.cursor.cycles.is_growing(#cycle, start)));
        let report = self.report(quote!(recall()));
        quote!('memo: {
            #count
            let is_final = #is_final;
            if is_final {
                if let Some((result, end)) = self.#memo.get(#key) {
                    #report
                    self.cursor.resume(end);
                    break 'memo result;
                }
            }
            let result = #result;
            if is_final && #is_worth_it {
                self.#memo.set(#key, result, self.cursor.pos);
            }
            result
        })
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
