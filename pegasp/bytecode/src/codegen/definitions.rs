//! Functions, lambdas, classes, type aliases and their type parameters.

use pegasp::Span;
use pegasp::ast::{self, AnyNode, Arguments, Expr, Node, Stmt, TypeParam, Value};
use pegasp::compiler_support::docstring;
use pegasp::symtable::{Scope, ScopeKind};

use super::Generator;
use super::unit::{Privacy, UnitKind};
use crate::flags::{self, attribute};
use crate::instruction::{NOWHERE, Place};
use crate::opcode::Op::*;
use crate::opcode::named;
use crate::pool::{Id, Signature};

/// A `def` or an `async def`.
#[derive(Clone, Copy)]
pub(super) struct Function<'a> {
    node: Stmt<'a>,
    span: Span,
    name: &'a str,
    args: &'a Arguments<'a>,
    body: &'a [Stmt<'a>],
    decorator_list: &'a [Expr<'a>],
    returns: Option<Expr<'a>>,
    type_params: &'a [TypeParam<'a>],
}

macro_rules! function {
    ($($node:ident),*) => {$(
        impl<'a> From<&'a ast::$node<'a>> for Function<'a> {
            fn from(node: &'a ast::$node<'a>) -> Self {
                let ast::$node { span, name, args, body, decorator_list, returns, type_params, .. } = *node;
                Function { node: node.into(), span, name, args, body, decorator_list, returns, type_params }
            }
        }
    )*};
}

function!(FunctionDef, AsyncFunctionDef);

impl<'a> Generator<'a> {
    pub(super) fn inner_scope(
        &self,
        node: impl Node<'a, Any = AnyNode<'a>>,
        kind: ScopeKind,
    ) -> Scope<'a> {
        self.unit.innermost.inner(node, kind).expect("the symbol table has walked the same tree")
    }

    /// Finishes the current code object and makes a function of it. `attributes` are those whose
    /// values are on the stack.
    pub(super) fn leave_as_function(&mut self, at: Place, attributes: u32) {
        let code = self.leave();
        self.make_function(at, code, attributes);
    }

    fn make_function(&mut self, at: Place, code: Id, mut attributes: u32) {
        let count = self.unit.lists.closure.len();
        if count > 0 {
            for index in 0..count {
                let slot = self.closure_slot(self.unit.lists.closure[index]);
                self.emit(at, LOAD_CLOSURE, slot);
            }
            self.emit(at, BUILD_TUPLE, count as u32);
            attributes |= attribute::CLOSURE;
        }
        self.load(at, code);
        self.emit(at, MAKE_FUNCTION, 0);
        for bit in [
            attribute::CLOSURE,
            attribute::ANNOTATE,
            attribute::KEYWORD_DEFAULTS,
            attribute::DEFAULTS,
        ] {
            if attributes & bit != 0 {
                self.emit(at, SET_FUNCTION_ATTRIBUTE, bit);
            }
        }
    }

    /// Pushes the decorators, and gives the first line of the definition.
    fn decorators(&mut self, at: Place, decorators: &'a [Expr<'a>]) -> i32 {
        let line = decorators.first().map_or(at.line, |&first| self.at(first).line);
        self.expressions(decorators);
        line
    }

    fn decorate_and_store(&mut self, at: Place, decorators: &'a [Expr<'a>], name: &str) {
        for &decorator in decorators.iter().rev() {
            let at = self.at(decorator);
            self.emit(at, CALL, 0);
        }
        self.store_name(at, name);
    }

    /// Pushes the defaults, and gives the attributes that they are.
    fn defaults(&mut self, at: Place, args: &'a Arguments<'a>) -> u32 {
        let (mut attributes, mut count) = (0, 0);
        if !args.defaults.is_empty() {
            self.expressions(args.defaults);
            self.emit(at, BUILD_TUPLE, args.defaults.len() as u32);
            attributes |= attribute::DEFAULTS;
        }
        for (parameter, default) in args.kwonlyargs.iter().zip(args.kw_defaults) {
            let Some(default) = *default else { continue };
            let name = self.mangled(parameter.arg);
            self.load_identifier(at, name);
            self.expression(default);
            count += 1;
        }
        if count > 0 {
            self.emit(at, BUILD_MAP, count);
            attributes |= attribute::KEYWORD_DEFAULTS;
        }
        attributes
    }

    fn enter_function(&mut self, scope: Scope<'a>, args: &Arguments, first_line: i32) {
        self.enter(UnitKind::Function, scope, scope.name(), first_line);
        self.unit.signature = Signature {
            positional: (args.posonlyargs.len() + args.args.len()) as u32,
            positional_only: args.posonlyargs.len() as u32,
            keyword_only: args.kwonlyargs.len() as u32,
        };
        self.unit.flags = args.vararg.map_or(0, |_| flags::VARARGS)
            | args.kwarg.map_or(0, |_| flags::VARKEYWORDS);
    }

    /// Starts a generator or a coroutine, in which a `StopIteration` becomes a `RuntimeError`.
    pub(super) fn guarding_stop_iteration(&mut self, body: impl FnOnce(&mut Self)) {
        let raised = self.label();
        self.return_generator();
        self.jump(NOWHERE, SETUP_CLEANUP, raised);
        self.resume();
        body(self);
        self.return_none();
        self.mark(raised);
        self.emit_all(NOWHERE, &[named!(INTRINSIC_1 "STOPITERATION_ERROR"), (RERAISE, 1)]);
    }

    pub(super) fn function(&mut self, node: Function<'a>) {
        let at = self.at(node.span);
        let first_line = self.decorators(at, node.decorator_list);
        let defaults = self.defaults(at, node.args);
        if node.type_params.is_empty() {
            self.plain_function(at, node, first_line, defaults);
        } else {
            // The defaults are arguments of the function that binds the type parameters.
            let count = defaults.count_ones();
            if count == 2 {
                self.emit(at, SWAP, 2);
            }
            self.enter_generic(node.name, node.type_params, first_line);
            self.unit.signature.positional = count;
            self.type_parameters(node.type_params);
            (0..count).for_each(|slot| self.emit(at, LOAD_FAST, slot));
            self.plain_function(at, node, first_line, defaults);
            self.emit_all(at, &[(SWAP, 2), named!(INTRINSIC_2 "SET_FUNCTION_TYPE_PARAMS")]);
            self.leave_generic(at, count);
        }
        self.decorate_and_store(at, node.decorator_list, node.name);
    }

    fn plain_function(&mut self, at: Place, node: Function<'a>, first_line: i32, defaults: u32) {
        let annotate = self.signature_annotations(at, node.name, node.args, node.returns);
        self.enter_function(
            self.inner_scope(node.node, ScopeKind::Function),
            node.args,
            first_line,
        );
        let mut body = self.without_docstring(node.body);
        if let Some((_, text)) = docstring(body) {
            let constant = self.docstring_constant(text);
            self.unit.lists.constants.push(constant);
            self.unit.flags |= flags::HAS_DOCSTRING;
            body = &body[1..];
        }
        if self.unit.is_resumable() {
            self.guarding_stop_iteration(|this| this.statements(body));
        } else {
            self.resume();
            self.statements(body);
        }
        self.return_none();
        self.leave_as_function(at, defaults | annotate);
    }

    pub(super) fn lambda(&mut self, at: Place, node: &'a ast::Lambda<'a>) {
        let defaults = self.defaults(at, node.args);
        self.enter_function(self.inner_scope(node, ScopeKind::Function), node.args, at.line);
        self.prologue();
        self.expression(node.body);
        if self.unit.is_resumable() {
            self.emit(NOWHERE, RETURN_VALUE, 0);
        } else {
            let at = self.at(node.body);
            self.emit(at, RETURN_VALUE, 0);
            self.return_none();
        }
        self.leave_as_function(at, defaults);
    }

    pub(super) fn class(&mut self, node: &'a ast::ClassDef<'a>) {
        let (at, class) = (self.at(node), node.name.trim_start_matches('_'));
        let first_line = self.decorators(at, node.decorator_list);
        let is_generic = !node.type_params.is_empty();
        if is_generic {
            self.enter_generic(node.name, node.type_params, first_line);
            self.unit.privacy = Privacy { class, only: Some(node.type_params) };
            self.type_parameters(node.type_params);
            self.store_name(at, ".type_params");
        }
        self.enter(
            UnitKind::Class,
            self.inner_scope(node, ScopeKind::Class),
            node.name,
            first_line,
        );
        self.unit.privacy = Privacy { class, only: None };
        self.class_body(node, Place::start_of(first_line));
        let code = self.leave();
        self.emit_all(at, &[(LOAD_BUILD_CLASS, 0), (PUSH_NULL, 0)]);
        self.make_function(at, code, 0);
        let name = self.pool.name(node.name);
        self.load_identifier(at, name);
        if is_generic {
            self.load_name(at, ".type_params");
            self.emit_all(at, &[named!(INTRINSIC_1 "SUBSCRIPT_GENERIC")]);
            self.store_name(at, ".generic_base");
        }
        self.arguments(at, node.bases, node.keywords, 2, is_generic.then_some(".generic_base"));
        if is_generic {
            self.leave_generic(at, 0);
        }
        self.decorate_and_store(at, node.decorator_list, node.name);
    }

    fn class_body(&mut self, node: &'a ast::ClassDef<'a>, at: Place) {
        self.resume();
        self.load_name(at, "__name__");
        self.store_name(at, "__module__");
        self.load_identifier(at, self.unit.qualified_name);
        self.store_name(at, "__qualname__");
        self.load_value(at, Value::from(at.line));
        self.store_name(at, "__firstlineno__");
        if !node.type_params.is_empty() {
            self.load_name(at, ".type_params");
            self.store_name(at, "__type_params__");
        }
        let namespace = self.class_cell("__classdict__");
        if let Some(cell) = namespace {
            self.emit_all(at, &[(LOAD_LOCALS, 0), (STORE_DEREF, cell)]);
        }
        if let Some(cell) = self.class_cell("__conditional_annotations__") {
            self.emit_all(at, &[(BUILD_SET, 0), (STORE_DEREF, cell)]);
        }
        self.namespace_body(at, self.without_docstring(node.body));

        let mut attributes = std::mem::take(&mut self.unit.static_attributes);
        attributes.sort_unstable();
        attributes.dedup();
        self.load_identifiers(NOWHERE, attributes.into_iter());
        self.store_name(NOWHERE, "__static_attributes__");
        if let Some(cell) = namespace {
            self.emit(NOWHERE, LOAD_CLOSURE, cell);
            self.store_name(NOWHERE, "__classdictcell__");
        }
        if let Some(cell) = self.class_cell("__class__") {
            self.emit_all(NOWHERE, &[(LOAD_CLOSURE, cell), (COPY, 1)]);
            self.store_name(NOWHERE, "__classcell__");
            self.emit(NOWHERE, RETURN_VALUE, 0);
        }
        self.return_none();
    }

    pub(super) fn type_alias(&mut self, node: &'a ast::TypeAlias<'a>) {
        let (at, name) = (self.at(node), node.name.as_name().map_or("", |name| name.id));
        let is_generic = !node.type_params.is_empty();
        if is_generic {
            self.enter_generic(name, node.type_params, at.line);
        }
        let constant = self.pool.name(name);
        self.load_identifier(at, constant);
        if is_generic {
            self.type_parameters(node.type_params)
        } else {
            self.load(at, Id::NONE)
        }
        self.load_default_format(at);
        self.enter_evaluator(at, self.inner_scope(node, ScopeKind::TypeAlias));
        self.expression(node.value);
        self.emit(at, RETURN_VALUE, 0);
        self.leave_as_function(at, attribute::DEFAULTS);
        self.emit_all(at, &[(BUILD_TUPLE, 3), named!(INTRINSIC_1 "TYPEALIAS")]);
        if is_generic {
            self.leave_generic(at, 0);
        }
        self.store_name(at, name);
    }

    fn enter_generic(&mut self, name: &str, parameters: &'a [TypeParam<'a>], first_line: i32) {
        let scope = self.inner_scope(parameters[0], ScopeKind::TypeParameters);
        self.enter(
            UnitKind::Annotations,
            scope,
            &format!("<generic parameters of {name}>"),
            first_line,
        );
        self.resume();
    }

    /// Calls the function of the type parameters, with the values below it on the stack.
    fn leave_generic(&mut self, at: Place, arguments: u32) {
        self.emit(NOWHERE, RETURN_VALUE, 0);
        self.leave_as_function(at, 0);
        match arguments {
            0 => self.emit_all(at, &[(PUSH_NULL, 0), (CALL, 0)]),
            _ => self.emit_all(at, &[(SWAP, arguments + 1), (CALL, arguments - 1)]),
        }
    }

    /// Binds each, and leaves a tuple of them.
    fn type_parameters(&mut self, parameters: &'a [TypeParam<'a>]) {
        for &parameter in parameters {
            let (name, bound, default, plain) = match parameter {
                TypeParam::TypeVar(it) => {
                    (it.name, it.bound, it.default_value, named!(INTRINSIC_1 "TYPEVAR"))
                }
                TypeParam::ParamSpec(it) => {
                    (it.name, None, it.default_value, named!(INTRINSIC_1 "PARAMSPEC"))
                }
                TypeParam::TypeVarTuple(it) => {
                    (it.name, None, it.default_value, named!(INTRINSIC_1 "TYPEVARTUPLE"))
                }
                other => return self.refuse(other),
            };
            let (at, constant) = (self.at(parameter), self.pool.name(name));
            self.load_identifier(at, constant);
            bound.into_iter().for_each(|bound| self.lazy_value(bound));
            let make = match bound {
                None => plain,
                Some(Expr::Tuple(_)) => named!(INTRINSIC_2 "TYPEVAR_WITH_CONSTRAINTS"),
                Some(_) => named!(INTRINSIC_2 "TYPEVAR_WITH_BOUND"),
            };
            self.emit_all(at, &[make]);
            if let Some(default) = default {
                self.lazy_value(default);
                self.emit_all(at, &[named!(INTRINSIC_2 "SET_TYPEPARAM_DEFAULT")]);
            }
            self.emit(at, COPY, 1);
            self.store_name(at, name);
        }
        let at = self.at(parameters[0]);
        self.emit(at, BUILD_TUPLE, parameters.len() as u32);
    }

    /// The function that evaluates a bound or a default.
    fn lazy_value(&mut self, node: Expr<'a>) {
        let at = self.at(node);
        self.load_default_format(at);
        self.enter_evaluator(at, self.inner_scope(node, ScopeKind::TypeVariable));
        self.possibly_starred(at, node);
        self.emit(at, RETURN_VALUE, 0);
        self.return_none();
        self.leave_as_function(at, attribute::DEFAULTS);
    }

    fn load_default_format(&mut self, at: Place) {
        self.load_value(at, Value::Tuple(&[Value::Int(1)]));
    }
}
