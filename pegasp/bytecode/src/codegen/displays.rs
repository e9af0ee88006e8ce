//! Tuples, lists, sets and dicts, and unpacking into targets.

use pegasp::ast::{self, Expr, ExprContext};

use super::Generator;
use crate::instruction::Place;
use crate::opcode::Op::{self, *};
use crate::opcode::{MOST_ON_STACK, named};

pub(super) fn is_starred(node: &Expr) -> bool {
    matches!(node, Expr::Starred(_))
}

impl<'a> Generator<'a> {
    pub(super) fn sequence(
        &mut self,
        at: Place,
        items: &'a [Expr<'a>],
        context: ExprContext,
        build: Op,
    ) {
        match context {
            ExprContext::Store => {
                self.unpack(at, items.len(), items.iter().position(is_starred));
                items.iter().for_each(|&item| {
                    self.expression(item.as_starred().map_or(item, |it| it.value))
                });
            }
            ExprContext::Del => self.expressions(items),
            _ => self.display(at, items, build, 0, None),
        }
    }

    /// Spreads a value over `count` targets, of which one may have a star.
    pub(super) fn unpack(&mut self, at: Place, count: usize, star: Option<usize>) {
        match star {
            Some(before) => self.emit(at, UNPACK_EX, (before + ((count - before - 1) << 8)) as u32),
            None => self.emit(at, UNPACK_SEQUENCE, count as u32),
        }
    }

    /// Builds a tuple, a list or a set: of `pushed` values that are on the stack already, then the
    /// items, and then the variable `last`.
    pub(super) fn display(
        &mut self,
        at: Place,
        items: &'a [Expr<'a>],
        build: Op,
        pushed: usize,
        last: Option<&str>,
    ) {
        let count = pushed + items.len() + usize::from(last.is_some());
        let star = if count > MOST_ON_STACK { Some(0) } else { items.iter().position(is_starred) };
        let (first, rest) = items.split_at(star.unwrap_or(items.len()));
        self.expressions(first);
        if star.is_none() {
            last.into_iter().for_each(|name| self.load_name(at, name));
            return self.emit(at, build, count as u32);
        }
        let (start, add, extend) = if build == BUILD_SET {
            (BUILD_SET, SET_ADD, SET_UPDATE)
        } else {
            (BUILD_LIST, LIST_APPEND, LIST_EXTEND)
        };
        self.emit(at, start, (pushed + first.len()) as u32);
        for &item in rest {
            let starred = item.as_starred();
            self.expression(starred.map_or(item, |it| it.value));
            self.emit(at, if starred.is_some() { extend } else { add }, 1);
        }
        if let Some(name) = last {
            self.load_name(at, name);
            self.emit(at, add, 1);
        }
        if build == BUILD_TUPLE {
            self.emit_all(at, &[named!(INTRINSIC_1 "LIST_TO_TUPLE")]);
        }
    }

    /// Builds a dict of `count` pairs that `pair` pushes. If that is done pair by pair, the
    /// instructions have the place `long_at`.
    pub(super) fn pairs(
        &mut self,
        at: Place,
        long_at: Place,
        count: usize,
        mut pair: impl FnMut(&mut Self, usize),
    ) {
        if 2 * count <= MOST_ON_STACK {
            (0..count).for_each(|index| pair(self, index));
            return self.emit(at, BUILD_MAP, count as u32);
        }
        self.emit(long_at, BUILD_MAP, 0);
        for index in 0..count {
            pair(self, index);
            self.emit(long_at, MAP_ADD, 1);
        }
    }

    pub(super) fn dict(&mut self, at: Place, node: &'a ast::Dict<'a>) {
        const LONGEST_RUN: usize = MOST_ON_STACK / 2 + 2;
        if node.keys.first().is_none_or(Option::is_none) {
            self.emit(at, BUILD_MAP, 0);
        }
        let mut start = 0;
        while start < node.keys.len() {
            let run =
                node.keys[start..].iter().take(LONGEST_RUN).take_while(|key| key.is_some()).count();
            if run == 0 {
                self.expression(node.values[start]);
            } else {
                self.pairs(at, at, run, |this, index| {
                    this.expressions(node.keys[start + index].as_slice());
                    this.expression(node.values[start + index]);
                });
            }
            if start > 0 || run == 0 {
                self.emit(at, DICT_UPDATE, 1);
            }
            start += run.max(1);
        }
    }
}
