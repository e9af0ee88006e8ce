//! Calls, and the shortcuts for methods, `super()` and builtins that take a generator.

use pegasp::ast::{self, Expr, ExprContext, Keyword};
use pegasp::symtable::{Binding, ScopeKind};

use super::displays::is_starred;
use super::unit::UnitKind;
use super::{Generator, Label};
use crate::instruction::{NOWHERE, Place};
use crate::opcode::Op::*;
use crate::opcode::{MOST_ON_STACK, named};
use crate::pool::Id;

/// A further code object costs about as much as so many nodes.
const NODES_IN_GENERATOR: usize = 50;

fn has_stars(args: &[Expr], keywords: &[&Keyword]) -> bool {
    args.iter().any(is_starred) || keywords.iter().any(|keyword| keyword.arg.is_none())
}

impl<'a> Generator<'a> {
    pub(super) fn call(&mut self, at: Place, node: &'a ast::Call<'a>) {
        let (args, keywords) = (node.args, node.keywords);
        if let Expr::Attribute(method) = node.func
            && method.ctx == ExprContext::Load
            && args.len() + keywords.len() + usize::from(!keywords.is_empty()) < MOST_ON_STACK
            && !has_stars(args, keywords)
            // What a module holds is no method.
            && !method.value.as_name().is_some_and(|name| self.is_imported(name.id))
        {
            return self.method_call(at, node, method);
        }
        let function_at = self.at(node.func);
        self.expression(node.func);
        let end = self.inline_builtin(function_at, node);
        self.emit(function_at, PUSH_NULL, 0);
        self.arguments(at, args, keywords, 0, None);
        end.into_iter().for_each(|end| self.mark(end));
    }

    fn method_call(&mut self, at: Place, node: &'a ast::Call<'a>, method: &'a ast::Attribute<'a>) {
        let method_at = self.at(method);
        let name_at = self.at_attribute(method_at, method);
        if !self.super_attribute(method_at, method, true) {
            self.expression(method.value);
            let name = self.attribute_index(method.attr);
            self.emit(name_at, LOAD_ATTR, name << 1 | 1);
        }
        self.expressions(node.args);
        let at = self.at_attribute(at, method);
        self.keywords_and_call(at, name_at, node.args.len(), node.keywords);
    }

    fn keywords_and_call(
        &mut self,
        at: Place,
        names_at: Place,
        positional: usize,
        keywords: &'a [&'a Keyword<'a>],
    ) {
        if keywords.is_empty() {
            return self.emit(at, CALL, positional as u32);
        }
        keywords.iter().for_each(|keyword| self.expression(keyword.value));
        self.load_identifiers(names_at, keywords.iter().filter_map(|keyword| keyword.arg));
        self.emit(at, CALL_KW, (positional + keywords.len()) as u32);
    }

    /// Calls what is on the stack: with `pushed` values that are there too, then the arguments,
    /// then the variable `last`, and the keywords.
    pub(super) fn arguments(
        &mut self,
        at: Place,
        args: &'a [Expr<'a>],
        keywords: &'a [&'a Keyword<'a>],
        pushed: usize,
        last: Option<&str>,
    ) {
        if args.len() + 2 * keywords.len() <= MOST_ON_STACK && !has_stars(args, keywords) {
            self.expressions(args);
            last.into_iter().for_each(|name| self.load_name(at, name));
            return self.keywords_and_call(
                at,
                at,
                pushed + args.len() + usize::from(last.is_some()),
                keywords,
            );
        }
        match args {
            [Expr::Starred(only)] if pushed == 0 => self.expression(only.value),
            _ => self.display(at, args, BUILD_TUPLE, pushed, last),
        }
        match keywords.first().map(|first| first.arg) {
            None => self.emit(at, PUSH_NULL, 0),
            Some(None) => self.emit(at, BUILD_MAP, 0),
            Some(Some(_)) => {}
        }
        for (index, run) in keywords.chunk_by(|a, b| a.arg.is_some() && b.arg.is_some()).enumerate()
        {
            if run[0].arg.is_none() {
                self.expression(run[0].value);
            } else {
                self.pairs(at, NOWHERE, run.len(), |this, index| {
                    let name = this.pool.name(run[index].arg.unwrap_or_default());
                    this.load_identifier(at, name);
                    this.expression(run[index].value);
                });
            }
            if index > 0 || run[0].arg.is_none() {
                self.emit(at, DICT_MERGE, 1);
            }
        }
        self.emit(at, CALL_FUNCTION_EX, 0);
    }

    /// Loads `super().name` with no `super` object, and tells whether that is what the node is.
    #[inline]
    pub(super) fn super_attribute(
        &mut self,
        at: Place,
        node: &'a ast::Attribute<'a>,
        is_method: bool,
    ) -> bool {
        let Expr::Call(call) = node.value else { return false };
        if call.func.as_name().is_none_or(|name| name.id != "super")
            || !self.is_plain_super(call)
            || node.attr == "__class__"
        {
            return false;
        }
        self.expression(call.func);
        self.expressions(call.args);
        if call.args.is_empty() {
            let (call_at, first) =
                (self.at(call), self.pool.text(self.unit.lists.locals[0]).to_owned());
            self.load_name(call_at, "__class__");
            self.load_name(call_at, &first);
        }
        let name = self.attribute_index(node.attr);
        self.emit(
            at,
            LOAD_SUPER_ATTR,
            name << 2 | u32::from(!call.args.is_empty()) << 1 | u32::from(is_method),
        );
        let at = self.at_attribute(at, node);
        self.emit(at, NOP, 0);
        true
    }

    fn is_plain_super(&mut self, call: &ast::Call) -> bool {
        let [name, class] = ["super", "__class__"].map(|name| self.pool.name(name));
        if !call.keywords.is_empty()
            || self.binding(name) != Binding::GlobalImplicit
            || self.top.lookup("super").is_some()
        {
            return false;
        }
        match call.args {
            [] => {
                self.unit.signature.positional > 0
                    && self.unit.kind != UnitKind::Class
                    && self.binding(class) == Binding::Free
            }
            [_, _] => !call.args.iter().any(is_starred),
            _ => false,
        }
    }

    /// For `any(x for ...)` and the like, a loop that stands in for the call while the name means
    /// the builtin. Gives the label that is to follow the call.
    fn inline_builtin(&mut self, at: Place, node: &'a ast::Call<'a>) -> Option<Label> {
        let (Expr::Name(function), &[generator @ Expr::GeneratorExp(_)], []) =
            (node.func, node.args, node.keywords)
        else {
            return None;
        };
        let (builtin, collection) = match function.id {
            "all" => (named!(COMMON "<built-in function all>"), None),
            "any" => (named!(COMMON "<built-in function any>"), None),
            "tuple" => (named!(COMMON "tuple"), Some((BUILD_LIST, LIST_APPEND))),
            "list" => (named!(COMMON "list"), Some((BUILD_LIST, LIST_APPEND))),
            "set" => (named!(COMMON "set"), Some((BUILD_SET, SET_ADD))),
            _ => return None,
        };
        if self.inner_scope(generator, ScopeKind::Function).is_coroutine() {
            return None;
        }
        let [rebound, start, exhausted, end] = self.labels();
        self.emit_all(at, &[(COPY, 1), builtin, (IS_OP, 0)]);
        self.jump(at, POP_JUMP_IF_FALSE, rebound);
        self.emit(at, POP_TOP, 0);
        if let Some((build, _)) = collection {
            self.emit(at, build, 0);
        }
        // The call compiles the generator once more, which doubles with each level of nesting.
        self.repeating += 1;
        if self.count_repeats(if self.repeating > 1 { NODES_IN_GENERATOR } else { 1 }) {
            self.expression(generator);
        }
        self.repeating -= 1;
        self.emit(at, PUSH_NULL, 0);
        self.mark(start);
        self.jump(at, FOR_ITER, exhausted);
        let is_all = function.id == "all";
        match collection {
            Some((_, add)) => {
                self.emit(at, add, 3);
                self.jump(at, JUMP, start);
            }
            None => self.test(at, is_all, start),
        }
        self.emit(NOWHERE, POP_ITER, 0);
        if collection.is_none() {
            self.load(at, Id::of_bool(!is_all));
        }
        self.jump(at, JUMP, end);
        self.end_for(exhausted);
        match function.id {
            "all" | "any" => self.load(at, Id::of_bool(is_all)),
            "tuple" => self.emit_all(at, &[named!(INTRINSIC_1 "LIST_TO_TUPLE")]),
            _ => {}
        }
        self.jump(at, JUMP, end);
        self.mark(rebound);
        Some(end)
    }
}
