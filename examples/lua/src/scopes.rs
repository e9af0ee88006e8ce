//! The rules that a grammar cannot state: about jumps, constants and `...`.

use std::collections::HashMap;
use std::mem;

use pegasp_runtime::{Error, Span};

use crate::ast::*;

/// The first error that a walk through the tree finds.
pub fn check<'a>(chunk: &'a Block<'a>) -> Result<(), Error> {
    let mut scopes = Scopes::default();
    scopes.function(&Body { parameters: &[], has_varargs: true, block: chunk }, None);
    scopes.error.map_or(Ok(()), Err)
}

#[derive(Default)]
struct Scopes<'a> {
    /// The names of the local variables in scope, innermost last.
    locals: Vec<&'a str>,
    /// By name, whether each of those is read-only.
    read_only: HashMap<&'a str, Vec<bool>>,
    frame: Frame<'a>,
    error: Option<Error>,
}

/// What does not reach from one function into another.
#[derive(Default)]
struct Frame<'a> {
    has_varargs: bool,
    in_loop: bool,
    /// The labels of the open blocks, those further down too.
    targets: HashMap<&'a str, Vec<Target>>,
}

#[derive(Clone, Copy)]
struct Target {
    start: u32,
    /// Where the last local variable of its block is declared that is in scope at the label.
    last_local: Option<u32>,
}

impl<'a> Scopes<'a> {
    fn report(&mut self, span: Span, message: impl Into<String>) {
        self.error.get_or_insert(Error::new(span, message));
    }

    fn declare(&mut self, name: &'a str, read_only: bool) {
        self.locals.push(name);
        self.read_only.entry(name).or_default().push(read_only);
    }

    fn assign(&mut self, target: Expr<'a>) {
        if let Expr::Name(&Name { name, span }) = target
            && self.read_only.get(name).and_then(|all| all.last()) == Some(&true)
        {
            self.report(span, format!("'{name}' is constant"));
        }
    }

    fn function(&mut self, body: &Body<'a>, method: Option<&str>) {
        let inner = Frame { has_varargs: body.has_varargs, ..Frame::default() };
        let outer = mem::replace(&mut self.frame, inner);
        let receiver = method.map(|_| "self");
        self.block(&[receiver.as_slice(), body.parameters].concat(), body.block, None);
        self.frame = outer;
    }

    fn looping(&mut self, names: &[&'a str], block: &Block<'a>, until: Option<Expr<'a>>) {
        let outer = mem::replace(&mut self.frame.in_loop, true);
        self.block(names, block, until);
        self.frame.in_loop = outer;
    }

    /// Visits a block that starts with the variables `names`, and whose variables `until` sees.
    fn block(&mut self, names: &[&'a str], block: &Block<'a>, until: Option<Expr<'a>>) {
        let outer_locals = self.locals.len();
        names.iter().for_each(|name| self.declare(name, false));
        self.add_targets(block.statements, until.is_some());
        block.walk(self);
        until.into_iter().for_each(|test| self.visit_expr(test));
        for label in block.statements.iter().filter_map(|statement| statement.as_label()) {
            self.frame.targets.entry(label.name).or_default().pop();
        }
        for name in self.locals.split_off(outer_locals) {
            self.read_only.entry(name).or_default().pop();
        }
    }

    fn add_targets(&mut self, statements: &[Statement<'a>], has_until: bool) {
        // The scope of a variable ends at the last statement that is no label.
        let last_acting = statements.iter().rposition(|it| it.as_label().is_none());
        let mut last_local = None;
        for (index, statement) in statements.iter().enumerate() {
            match *statement {
                Statement::Local(&Local { span, .. })
                | Statement::LocalFunction(&LocalFunction { span, .. }) => {
                    last_local = Some(span.start)
                }
                Statement::Label(&Label { name, span }) => {
                    let last_local = last_local.filter(|_| has_until || Some(index) < last_acting);
                    let targets = self.frame.targets.entry(name).or_default();
                    let is_repeated = targets.last().is_some_and(|other| other.start < span.start);
                    targets.push(Target { start: span.start, last_local });
                    if is_repeated {
                        self.report(span, format!("the label '{name}' is already defined"));
                    }
                }
                _ => {}
            }
        }
    }
}

impl<'a> Visitor<'a> for Scopes<'a> {
    fn visit_block(&mut self, node: &'a Block<'a>) {
        self.block(&[], node, None);
    }

    fn visit_body(&mut self, node: &'a Body<'a>) {
        self.function(node, None);
    }

    fn visit_local(&mut self, node: &'a Local<'a>) {
        node.walk(self);
        let mut closed = node.variables.iter().filter(|it| it.attribute == Some(Attribute::Close));
        if let Some(second) = closed.nth(1) {
            self.report(second.span, "only one variable of a list can be <close>");
        }
        node.variables.iter().for_each(|it| self.declare(it.name, it.attribute.is_some()));
    }

    fn visit_local_function(&mut self, node: &'a LocalFunction<'a>) {
        self.declare(node.name, false);
        node.walk(self);
    }

    fn visit_define_function(&mut self, node: &'a DefineFunction<'a>) {
        if node.method.is_none() {
            self.assign(node.target);
        }
        self.function(node.body, node.method);
    }

    fn visit_assign(&mut self, node: &'a Assign<'a>) {
        node.targets.iter().for_each(|&target| self.assign(target));
        node.walk(self);
    }

    fn visit_while(&mut self, node: &'a While<'a>) {
        self.visit_expr(node.test);
        self.looping(&[], node.block, None);
    }

    fn visit_repeat(&mut self, node: &'a Repeat<'a>) {
        self.looping(&[], node.block, Some(node.until));
    }

    fn visit_for(&mut self, node: &'a For<'a>) {
        [node.first, node.last].into_iter().chain(node.step).for_each(|it| self.visit_expr(it));
        self.looping(&[node.name], node.block, None);
    }

    fn visit_for_in(&mut self, node: &'a ForIn<'a>) {
        node.values.iter().for_each(|&value| self.visit_expr(value));
        self.looping(node.names, node.block, None);
    }

    fn visit_break(&mut self, node: &'a Break) {
        if !self.frame.in_loop {
            self.report(node.span, "'break' is outside a loop");
        }
    }

    fn visit_goto(&mut self, &Goto { label, span }: &'a Goto<'a>) {
        match self.frame.targets.get(label).and_then(|all| all.last()) {
            None => self.report(span, format!("no label '{label}' is visible here")),
            Some(target) if target.last_local > Some(span.start) => {
                self.report(span, "this jumps into the scope of a local variable");
            }
            Some(_) => {}
        }
    }

    fn visit_varargs(&mut self, node: &'a Varargs) {
        if !self.frame.has_varargs {
            self.report(node.span, "'...' is outside a function that takes it");
        }
    }
}
