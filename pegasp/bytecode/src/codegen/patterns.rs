//! `match`.
//!
//! A pattern takes its subject off the stack. What it captures goes below all that is still being
//! matched, and is stored only when the whole case has matched.

use std::mem;

use pegasp::ast::{self, Cmpop, Expr, Pattern, descend};
use pegasp::compiler_support::fold_number;

use super::{Generator, Label};
use crate::instruction::{AS_NEXT, NOWHERE, Place};
use crate::opcode::Op::{self, *};
use crate::opcode::named;
use crate::pool::Id;

#[derive(Default)]
struct Matching<'a> {
    /// The names whose values are on the stack, from the top down.
    captures: Vec<&'a str>,
    /// How many values above the captures are still needed.
    held: usize,
    /// Where to go on failure, by how many values are then to be popped.
    failures: Vec<Label>,
}

fn is_wildcard(pattern: Pattern) -> bool {
    matches!(pattern, Pattern::MatchAs(it) if it.name.is_none())
}

fn is_star(pattern: &Pattern) -> bool {
    matches!(pattern, Pattern::MatchStar(_))
}

fn is_ignored(pattern: Pattern) -> bool {
    is_wildcard(pattern) || matches!(pattern, Pattern::MatchStar(it) if it.name.is_none())
}

impl<'a> Generator<'a> {
    pub(super) fn match_statement(&mut self, node: &'a ast::Match<'a>) {
        let (cases, default) = match node.cases {
            [cases @ .., last] if !cases.is_empty() && is_wildcard(last.pattern) => {
                (cases, Some(last))
            }
            cases => (cases, None),
        };
        let end = self.label();
        self.expression(node.subject);
        for (index, case) in cases.iter().enumerate() {
            let (at, keeps_subject) = (self.at(case.pattern), index + 1 < cases.len());
            let mut state = Matching::default();
            if keeps_subject {
                self.emit(at, COPY, 1);
            }
            self.pattern(case.pattern, &mut state);
            mem::take(&mut state.captures).into_iter().for_each(|name| self.store_name(at, name));
            if let Some(guard) = case.guard {
                let failed = self.failure(&mut state);
                self.jump_if(guard, false, failed);
            }
            if keeps_subject {
                self.emit(AS_NEXT, POP_TOP, 0);
            }
            self.statements(case.body);
            self.jump(NOWHERE, JUMP, end);
            self.pop_after_failure(at, &state);
        }
        if let Some(case) = default {
            let at = self.at(case.pattern);
            self.emit(at, NOP, 0);
            case.guard.into_iter().for_each(|guard| self.jump_if(guard, false, end));
            self.statements(case.body);
        }
        self.mark(end);
    }

    fn failure(&mut self, state: &mut Matching) -> Label {
        let count = state.held + state.captures.len();
        while state.failures.len() <= count {
            state.failures.push(self.label());
        }
        state.failures[count]
    }

    fn fail_by(&mut self, at: Place, jump: Op, state: &mut Matching) {
        let failed = self.failure(state);
        self.jump(at, jump, failed);
    }

    fn pop_after_failure(&mut self, at: Place, state: &Matching) {
        for (count, &label) in state.failures.iter().enumerate().rev() {
            self.mark(label);
            if count > 0 {
                self.emit(at, POP_TOP, 0);
            }
        }
    }

    /// Moves the top value down, to be the last of `count`.
    fn sink(&mut self, at: Place, count: usize) {
        if self.count_repeats(count) {
            (2..=count as u32).rev().for_each(|depth| self.emit(at, SWAP, depth));
        }
    }

    fn capture(&mut self, at: Place, name: Option<&'a str>, state: &mut Matching<'a>) {
        let Some(name) = name else { return self.emit(at, POP_TOP, 0) };
        state.captures.push(name);
        self.sink(at, state.held + state.captures.len());
    }

    fn pattern(&mut self, pattern: Pattern<'a>, state: &mut Matching<'a>) {
        let at = self.at(pattern);
        descend(|| match pattern {
            Pattern::MatchValue(node) => {
                self.pattern_value(node.value);
                self.compare_by(at, Cmpop::Eq);
                self.emit(at, TO_BOOL, 0);
                self.fail_by(at, POP_JUMP_IF_FALSE, state);
            }
            Pattern::MatchSingleton(node) => {
                self.load_value(at, node.value);
                self.compare_by(at, Cmpop::Is);
                self.fail_by(at, POP_JUMP_IF_FALSE, state);
            }
            Pattern::MatchStar(node) => self.capture(at, node.name, state),
            Pattern::MatchAs(node) => {
                if let Some(inner) = node.pattern {
                    self.emit(at, COPY, 1);
                    state.held += 1;
                    self.pattern(inner, state);
                    state.held -= 1;
                }
                self.capture(at, node.name, state);
            }
            Pattern::MatchSequence(node) => self.sequence_pattern(at, node.patterns, state),
            Pattern::MatchMapping(node) => self.mapping_pattern(at, node, state),
            Pattern::MatchClass(node) => self.class_pattern(at, node, state),
            Pattern::MatchOr(node) => self.alternatives(at, node.patterns, state),
            other => self.refuse(other),
        });
    }

    /// A literal or a dotted name, in which `__debug__` is a name like any other.
    fn pattern_value(&mut self, node: Expr<'a>) {
        self.debug = None;
        self.expression(fold_number(self.arena, node));
        self.debug = Some(self.level == 0);
    }

    fn require_length(&mut self, at: Place, op: Cmpop, length: usize, state: &mut Matching) {
        self.emit(at, GET_LEN, 0);
        self.load_count(at, length);
        self.compare_by(at, op);
        self.fail_by(at, POP_JUMP_IF_FALSE, state);
    }

    /// Fails if the top value is `None`, or else unpacks it and holds the items in its place.
    fn unpack_unless_none(&mut self, at: Place, count: usize, state: &mut Matching) {
        self.emit(at, COPY, 1);
        self.load(at, Id::NONE);
        self.compare_by(at, Cmpop::IsNot);
        state.held += 1;
        self.fail_by(at, POP_JUMP_IF_FALSE, state);
        self.unpack(at, count, None);
        state.held = state.held + count - 1;
    }

    /// Matches values that are held, from the top down.
    fn each_held(&mut self, patterns: &'a [Pattern<'a>], state: &mut Matching<'a>) {
        for &pattern in patterns {
            state.held -= 1;
            self.pattern(pattern, state);
        }
    }

    fn sequence_pattern(&mut self, at: Place, items: &'a [Pattern<'a>], state: &mut Matching<'a>) {
        let star = items.iter().position(is_star);
        state.held += 1;
        self.emit(at, MATCH_SEQUENCE, 0);
        self.fail_by(at, POP_JUMP_IF_FALSE, state);
        match star {
            None => self.require_length(at, Cmpop::Eq, items.len(), state),
            Some(_) if items.len() > 1 => {
                self.require_length(at, Cmpop::GtE, items.len() - 1, state)
            }
            Some(_) => {}
        }
        if !items.iter().all(|&item| is_ignored(item))
            && star.is_none_or(|star| !is_ignored(items[star]))
        {
            self.unpack(at, items.len(), star);
            state.held += items.len() - 1;
            return self.each_held(items, state);
        }
        // With `*_`, indexing spares a list of what it skips.
        for (index, &item) in items.iter().enumerate().filter(|(_, item)| !is_ignored(**item)) {
            self.emit(at, COPY, 1);
            if Some(index) < star {
                self.load_count(at, index);
            } else {
                self.emit(at, GET_LEN, 0);
                self.load_count(at, items.len() - index);
                self.emit_all(at, &[named!(BINARY_OP "-")]);
            }
            self.emit_all(at, &[named!(BINARY_OP "[]")]);
            self.pattern(item, state);
        }
        state.held -= 1;
        self.emit(at, POP_TOP, 0);
    }

    fn mapping_pattern(
        &mut self,
        at: Place,
        node: &'a ast::MatchMapping<'a>,
        state: &mut Matching<'a>,
    ) {
        let count = node.keys.len();
        state.held += 1;
        self.emit(at, MATCH_MAPPING, 0);
        self.fail_by(at, POP_JUMP_IF_FALSE, state);
        if count > 0 {
            self.require_length(at, Cmpop::GtE, count, state);
        } else if node.rest.is_none() {
            state.held -= 1;
            return self.emit(at, POP_TOP, 0);
        }
        node.keys.iter().for_each(|&key| self.pattern_value(key));
        self.emit_all(at, &[(BUILD_TUPLE, count as u32), (MATCH_KEYS, 0)]);
        state.held += 1;
        self.unpack_unless_none(at, count, state);
        self.each_held(node.patterns, state);
        state.held -= 2;
        if node.rest.is_none() {
            return self.emit_all(at, &[(POP_TOP, 0), (POP_TOP, 0)]);
        }
        // The rest is a copy of the subject, less the keys.
        self.emit_all(
            at,
            &[(BUILD_MAP, 0), (SWAP, 3), (DICT_UPDATE, 2), (UNPACK_SEQUENCE, count as u32)],
        );
        for left in (1..=count as u32).rev() {
            self.emit_all(at, &[(COPY, left + 1), (SWAP, 2), (DELETE_SUBSCR, 0)]);
        }
        self.capture(at, node.rest, state);
    }

    fn class_pattern(
        &mut self,
        at: Place,
        node: &'a ast::MatchClass<'a>,
        state: &mut Matching<'a>,
    ) {
        self.expression(node.cls);
        self.load_identifiers(at, node.kwd_attrs.iter().copied());
        self.emit(at, MATCH_CLASS, node.patterns.len() as u32);
        self.unpack_unless_none(at, node.patterns.len() + node.kwd_patterns.len(), state);
        for &pattern in node.patterns.iter().chain(node.kwd_patterns) {
            state.held -= 1;
            if is_wildcard(pattern) {
                self.emit(at, POP_TOP, 0)
            } else {
                self.pattern(pattern, state)
            }
        }
    }

    fn alternatives(&mut self, at: Place, patterns: &'a [Pattern<'a>], state: &mut Matching<'a>) {
        let (end, mut order) = (self.label(), None::<Vec<&'a str>>);
        for &pattern in patterns {
            let (own_at, mut own) = (self.at(pattern), Matching::default());
            self.emit(own_at, COPY, 1);
            self.pattern(pattern, &mut own);
            // Each must leave its captures in the order of the first.
            let order = order.get_or_insert_with(|| own.captures.clone());
            for (wanted, name) in order.iter().enumerate().rev() {
                let found = own.captures.iter().take(wanted + 1).rposition(|it| it == name);
                if let Some(found) = found.filter(|&found| found != wanted && self.error.is_none())
                {
                    own.captures[..=wanted].rotate_left(found + 1);
                    (0..=found).for_each(|_| self.sink(own_at, wanted + 1));
                }
            }
            self.jump(own_at, JUMP, end);
            self.pop_after_failure(own_at, &own);
        }
        self.emit(at, POP_TOP, 0);
        self.fail_by(at, JUMP, state);
        self.mark(end);
        let order = order.unwrap_or_default();
        let depth = order.len() + 1 + state.held + state.captures.len();
        for name in order {
            self.sink(at, depth);
            state.captures.push(name);
        }
        self.emit(at, POP_TOP, 0);
    }
}
