//! Comprehensions and generator expressions.

use std::mem;

use pegasp::ast::{Comprehension, Expr, descend};
use pegasp::symtable::{Binding, Flags, Scope, ScopeKind};
use smallvec::SmallVec;

use super::Generator;
use super::unit::UnitKind;
use crate::instruction::{NOWHERE, Place};
use crate::opcode::Op::{self, *};
use crate::opcode::resume;
use crate::pool::Id;

/// All of a comprehension but its loops.
#[derive(Clone, Copy)]
struct Product<'a> {
    at: Place,
    /// The instruction that makes the collection, or `YIELD_VALUE`.
    build: Op,
    element: Expr<'a>,
    value: Option<Expr<'a>>,
}

type Loops<'a> = &'a [&'a Comprehension<'a>];

impl<'a> Generator<'a> {
    pub(super) fn comprehension(
        &mut self,
        at: Place,
        node: Expr<'a>,
        build: Op,
        loops: Loops<'a>,
        element: Expr<'a>,
        value: Option<Expr<'a>>,
    ) {
        let product = Product { at, build, element, value };
        let scope = self.inner_scope(node, ScopeKind::Function);
        if scope.is_inlined() {
            self.expression(loops[0].iter);
            return self.inlined(scope, product, loops);
        }
        self.enter(UnitKind::Comprehension, scope, scope.name(), at.line);
        self.unit.signature.positional = 1;
        let iterable_at = self.at(loops[0].iter);
        if build == YIELD_VALUE {
            // The iterator is made at once, so that an error shows where the expression is.
            self.emit(NOWHERE, RESUME, resume::BEFORE_GENERATOR_EXPRESSION);
            self.emit(iterable_at, LOAD_FAST, 0);
            self.get_iterator(loops[0]);
            self.guarding_stop_iteration(|this| this.iterate(product, loops, 0));
        } else {
            self.prologue();
            self.emit_all(at, &[(build, 0), (LOAD_FAST, 0)]);
            self.get_iterator(loops[0]);
            self.iterate(product, loops, 0);
            self.emit(at, RETURN_VALUE, 0);
        }
        self.return_none();
        self.leave_as_function(at, 0);
        self.expression(loops[0].iter);
        self.emit(at, CALL, 0);
        if scope.is_coroutine() && build != YIELD_VALUE {
            self.wait(at, 0);
        }
    }

    /// Runs the comprehension in the current frame, with the variables that it binds set aside.
    fn inlined(&mut self, scope: Scope<'a>, product: Product<'a>, loops: Loops<'a>) {
        let at = product.at;
        let in_class = self.unit.kind == UnitKind::Class && self.unit.innermost == self.unit.scope;
        let in_module = self.unit.kind == UnitKind::Module;
        let around = mem::replace(&mut self.unit.innermost, scope);
        let mut changed = SmallVec::<[(Id, Binding, bool, bool); 8]>::new();
        let mut saved = SmallVec::<[u32; 4]>::new();
        for symbol in scope.symbols().filter(|it| !it.flags().contains(Flags::PARAMETER)) {
            let (name, inner) = (self.pool.name(symbol.name()), symbol.binding());
            let outer = self.binding(name);
            let is_own = symbol.flags().contains(Flags::ASSIGNED)
                && !symbol.flags().contains(Flags::NONLOCAL);
            let is_hidden = is_own && !self.unit.is_function_like;
            let variable = self.variable(name);
            changed.push((name, outer, variable.is_hidden, variable.is_imported));
            if in_class
                || !matches!((inner, outer), (Binding::Free, _) | (Binding::Cell, Binding::Free))
            {
                variable.binding = Some(inner);
                // In a module, the comprehension's symbol then hides that of an import.
                variable.is_imported &= !in_module || inner == outer;
            }
            variable.is_hidden |= is_hidden;
            variable.was_hidden |= is_hidden;
            if is_own {
                let slot = self.local_slot(name);
                saved.push(slot);
                self.emit(at, LOAD_FAST_AND_CLEAR, slot);
                if inner == Binding::Cell {
                    let is_free = self.binding(name) == Binding::Free;
                    let cell = if is_free { self.free_slot(name) } else { self.cell_slot(name) };
                    self.emit(at, MAKE_CELL, cell);
                }
            }
        }
        let [raised, end] = self.labels();
        if !saved.is_empty() {
            self.emit(at, SWAP, saved.len() as u32 + 1);
            self.jump(at, SETUP_FINALLY, raised);
        }
        self.emit_all(at, &[(product.build, 0), (SWAP, 2)]);
        self.get_iterator(loops[0]);
        self.iterate(product, loops, 0);
        if !saved.is_empty() {
            let restore = |this: &mut Self| {
                this.emit(at, SWAP, saved.len() as u32 + 1);
                saved.iter().rev().for_each(|&slot| this.emit(at, STORE_FAST_MAYBE_NULL, slot));
            };
            self.emit(NOWHERE, POP_BLOCK, 0);
            self.jump(NOWHERE, JUMP_NO_INTERRUPT, end);
            self.mark(raised);
            self.emit_all(NOWHERE, &[(SWAP, 2), (POP_TOP, 0)]);
            restore(self);
            self.emit(NOWHERE, RERAISE, 0);
            self.mark(end);
            restore(self);
        }
        for (name, binding, is_hidden, is_imported) in changed {
            let variable = self.variable(name);
            (variable.binding, variable.is_hidden, variable.is_imported) =
                (Some(binding), is_hidden, is_imported);
        }
        self.unit.innermost = around;
    }

    fn get_iterator(&mut self, node: &Comprehension<'a>) {
        let at = self.at(node.iter);
        self.emit(at, if node.is_async == 0 { GET_ITER } else { GET_AITER }, 0);
    }

    /// The first of the loops, whose iterator is on the stack. `depth` counts the values between
    /// that and the collection.
    fn iterate(&mut self, product: Product<'a>, loops: Loops<'a>, depth: u32) {
        let [start, exhausted] = self.labels();
        self.mark(start);
        if loops[0].is_async == 0 {
            let at = self.at(loops[0].iter);
            self.jump(at, FOR_ITER, exhausted);
            let at = self.one_round(product, loops, depth + 2);
            self.jump(at, JUMP, start);
            self.end_for(exhausted);
        } else {
            let send = self.await_next(product.at, exhausted);
            let at = self.one_round(product, loops, depth + 1);
            self.jump(at, JUMP, start);
            self.mark(exhausted);
            self.jump(product.at, END_ASYNC_FOR, send);
        }
    }

    /// Binds an item of the first loop and goes on with it. Gives the place for the jump back.
    fn one_round(&mut self, product: Product<'a>, loops: Loops<'a>, depth: u32) -> Place {
        let (skipped, mut at) = (self.label(), self.at(product.element));
        self.expression(loops[0].target);
        loops[0].ifs.iter().for_each(|&condition| self.jump_if(condition, false, skipped));
        match loops.get(1) {
            None => at = self.produce(product, at, depth + 1),
            Some(next) => descend(|| match only_item(next) {
                // `for x in [y]` is an assignment.
                Some(item) => {
                    self.expression(item);
                    self.one_round(product, &loops[1..], depth);
                }
                None => {
                    self.expression(next.iter);
                    self.get_iterator(next);
                    self.iterate(product, &loops[1..], depth);
                }
            }),
        }
        self.mark(skipped);
        at
    }

    fn produce(&mut self, product: Product<'a>, mut at: Place, depth: u32) -> Place {
        let starred = product.element.as_starred();
        self.expression(starred.map_or(product.element, |it| it.value));
        match (product.build, starred.is_some(), product.value) {
            (BUILD_LIST, false, _) => self.emit(at, LIST_APPEND, depth),
            (BUILD_LIST, true, _) => self.emit(at, LIST_EXTEND, depth),
            (BUILD_SET, false, _) => self.emit(at, SET_ADD, depth),
            (BUILD_SET, true, _) => self.emit(at, SET_UPDATE, depth),
            (BUILD_MAP, _, None) => self.emit(at, DICT_UPDATE, depth),
            (BUILD_MAP, _, Some(value)) => {
                self.expression(value);
                at = Place { line: at.line, column: at.column, ..self.at(value) };
                self.emit(at, MAP_ADD, depth);
            }
            (_, false, _) => {
                self.suspend(at);
                self.emit(at, POP_TOP, 0);
            }
            (_, true, _) => {
                let [start, exhausted] = self.labels();
                self.emit(at, GET_ITER, 0);
                self.mark(start);
                self.jump(at, FOR_ITER, exhausted);
                self.suspend(at);
                self.emit(at, POP_TOP, 0);
                self.jump(NOWHERE, JUMP, start);
                self.end_for(exhausted);
            }
        }
        at
    }
}

fn only_item<'a>(node: &Comprehension<'a>) -> Option<Expr<'a>> {
    let items = node.iter.as_list().map(|it| it.elts).or(node.iter.as_tuple().map(|it| it.elts))?;
    match *items {
        [item] if node.is_async == 0 && item.as_starred().is_none() => Some(item),
        _ => None,
    }
}
