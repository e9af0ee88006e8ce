//! Annotations, and the bodies of modules and classes, which collect theirs.

use pegasp::ast::{self, Arguments, Cmpop, Expr, Stmt};
use pegasp::compiler_support::docstring;
use pegasp::symtable::{Scope, ScopeKind};

use super::unit::UnitKind;
use super::{Generator, annotation_text};
use crate::Error;
use crate::flags::attribute;
use crate::instruction::{NONE, NOWHERE, Place};
use crate::opcode::Op::*;
use crate::opcode::named;

/// The set of the numbers of the annotations that were reached.
const REACHED: &str = "__conditional_annotations__";

/// The last of `annotationlib`'s formats that compiled code answers to.
const LAST_FORMAT: usize = 2;

impl<'a> Generator<'a> {
    /// The statements of a module or a class, with their docstring and annotations.
    pub(super) fn namespace_body(&mut self, at: Place, mut body: &'a [Stmt<'a>]) {
        let (start, is_module) = (self.unit.lists.code.len(), self.unit.kind == UnitKind::Module);
        let annotations = self.unit.scope.annotations();
        if is_module && self.unit.scope.has_conditional_annotations() {
            self.emit(at, BUILD_SET, 0);
            self.emit_with_name(at, STORE_NAME, REACHED);
        }
        if annotations.is_some() && self.has_future_annotations() {
            self.emit(at, SETUP_ANNOTATIONS, 0);
        }
        if let Some((node, text)) = docstring(body).filter(|_| !(is_module && self.is_interactive))
        {
            let (at, constant) = (self.at(node), self.docstring_constant(text));
            self.load(at, constant);
            self.store_name(NOWHERE, "__doc__");
            body = &body[1..];
        }
        self.statements(body);
        let Some(scope) = annotations.filter(|_| !self.unit.annotations.is_empty()) else { return };
        let end = self.unit.lists.code.len();
        self.variable_annotations(at, scope);
        if is_module {
            self.move_back(start, end);
        }
    }

    /// Moves the instructions from `end` on, which have no jumps, to `start`.
    fn move_back(&mut self, start: usize, end: usize) {
        let lists = &mut self.unit.lists;
        let count = lists.code.len() - end;
        lists.code[start..].rotate_right(count);
        for index in lists.labels.iter_mut().chain(&mut lists.references).filter(|it| **it != NONE)
        {
            *index += count as u32;
        }
    }

    /// Starts a function that evaluates annotations or a type, and takes the format to do it in.
    pub(super) fn enter_evaluator(&mut self, at: Place, scope: Scope<'a>) {
        self.enter(UnitKind::Annotations, scope, scope.name(), at.line);
        (self.unit.signature.positional, self.unit.signature.positional_only) = (1, 1);
        self.resume();
        let known = self.label();
        self.emit(at, LOAD_FAST, 0);
        self.load_count(at, LAST_FORMAT);
        self.compare_by(at, Cmpop::Gt);
        self.jump(at, POP_JUMP_IF_FALSE, known);
        self.emit_all(at, &[named!(COMMON "NotImplementedError"), (RAISE_VARARGS, 1)]);
        self.mark(known);
    }

    fn variable_annotations(&mut self, at: Place, scope: Scope<'a>) {
        let in_class = self.unit.kind == UnitKind::Class;
        let annotations = std::mem::take(&mut self.unit.annotations);
        self.enter_evaluator(at, scope);
        self.emit(at, BUILD_MAP, 0);
        for (node, number) in annotations {
            let (own_at, skipped) = (self.at(node), self.label());
            if let Some(number) = number {
                self.load_count(own_at, number);
                if in_class {
                    self.load_free(own_at, REACHED);
                } else {
                    let name = self.attribute_index(REACHED);
                    self.emit(own_at, LOAD_GLOBAL, name << 1);
                }
                self.emit(own_at, CONTAINS_OP, 0);
                self.jump(own_at, POP_JUMP_IF_FALSE, skipped);
            }
            self.expression(node.annotation);
            self.emit(own_at, COPY, 2);
            self.load_key(own_at, node.target.as_name().map_or("", |name| name.id));
            self.emit(at, STORE_SUBSCR, 0);
            self.mark(skipped);
        }
        self.emit(at, RETURN_VALUE, 0);
        self.leave_as_function(at, 0);
        self.store_name(at, if in_class { "__annotate_func__" } else { "__annotate__" });
    }

    fn load_key(&mut self, at: Place, name: &str) {
        let name = self.mangled(name);
        self.load_identifier(at, name);
    }

    /// Pushes the function that evaluates a signature's annotations, if it has any. Gives the
    /// attribute that this is.
    pub(super) fn signature_annotations(
        &mut self,
        at: Place,
        function: &str,
        args: &'a Arguments<'a>,
        returns: Option<Expr<'a>>,
    ) -> u32 {
        let parameters = args
            .posonlyargs
            .iter()
            .chain(args.args)
            .chain(&args.vararg)
            .chain(args.kwonlyargs)
            .chain(&args.kwarg);
        let annotations = parameters.filter_map(|it| Some((it.arg, it.annotation?)));
        let mut annotations = annotations.chain(returns.map(|it| ("return", it))).peekable();
        if annotations.peek().is_none() {
            return 0;
        }
        // That of a generic function at the top level leaves the function out.
        let is_bare = self.unit.kind == UnitKind::Annotations && self.around.len() == 1;
        let name = if is_bare { "__annotate__" } else { &[function, ".__annotate__"].concat() };
        let qualified_name = self.qualify(UnitKind::Annotations, name);
        self.enter_evaluator(at, self.inner_scope(args, ScopeKind::Annotation));
        self.unit.qualified_name = qualified_name;
        let mut count = 0;
        for (name, annotation) in annotations {
            self.load_key(at, name);
            if self.has_future_annotations() {
                self.postponed(annotation)
            } else {
                self.possibly_starred(at, annotation)
            }
            count += 1;
        }
        self.emit_all(at, &[(BUILD_MAP, count), (RETURN_VALUE, 0)]);
        self.leave_as_function(at, 0);
        attribute::ANNOTATE
    }

    /// A type, where `*Ts` stands for the one item of `Ts`.
    pub(super) fn possibly_starred(&mut self, at: Place, node: Expr<'a>) {
        let Expr::Starred(starred) = node else { return self.expression(node) };
        self.expression(starred.value);
        self.emit(at, UNPACK_SEQUENCE, 1);
    }

    fn postponed(&mut self, annotation: Expr<'a>) {
        let at = self.at(annotation);
        match annotation_text::of(annotation) {
            Ok(text) => self.load_value(at, text.as_str().into()),
            Err(node) => _ = self.error.get_or_insert(Error::Unsupported(node)),
        }
    }

    pub(super) fn annotated_assignment(&mut self, node: &'a ast::AnnAssign<'a>) {
        if let Some(value) = node.value {
            self.expression(value);
            self.expression(node.target);
        }
        match node.target {
            Expr::Name(name) if node.simple != 0 && !self.unit.is_function_like => {
                self.note_annotation(node, name.id)
            }
            Expr::Attribute(target) if node.value.is_none() => self.evaluate_and_drop(target.value),
            Expr::Subscript(target) if node.value.is_none() => {
                self.evaluate_and_drop(target.value);
                self.evaluate_parts(target.slice);
            }
            _ => {}
        }
    }

    fn note_annotation(&mut self, node: &'a ast::AnnAssign<'a>, name: &str) {
        let at = self.at(node);
        if self.has_future_annotations() {
            self.postponed(node.annotation);
            self.emit_with_name(at, LOAD_NAME, "__annotations__");
            self.load_key(at, name);
            return self.emit(at, STORE_SUBSCR, 0);
        }
        let in_class = self.unit.kind == UnitKind::Class;
        let number = (!in_class || self.unit.conditional_depth > 0)
            .then_some(self.unit.conditional_annotations);
        self.unit.annotations.push((node, number));
        let Some(number) = number else { return };
        self.unit.conditional_annotations += 1;
        match self.class_cell(REACHED).filter(|_| in_class) {
            Some(cell) => self.emit(at, LOAD_DEREF, cell),
            None => self.emit_with_name(at, LOAD_NAME, REACHED),
        }
        self.load_count(at, number);
        self.emit_all(at, &[(SET_ADD, 1), (POP_TOP, 0)]);
    }

    fn evaluate_and_drop(&mut self, node: Expr<'a>) {
        let at = self.at(node);
        self.expression(node);
        self.emit(at, POP_TOP, 0);
    }

    fn evaluate_parts(&mut self, index: Expr<'a>) {
        match index {
            Expr::Slice(it) => [it.lower, it.upper, it.step]
                .into_iter()
                .flatten()
                .for_each(|part| self.evaluate_and_drop(part)),
            Expr::Tuple(it) => {
                ast::descend(|| it.elts.iter().for_each(|&item| self.evaluate_parts(item)))
            }
            _ => self.evaluate_and_drop(index),
        }
    }
}
