//! Statements, and the lines and blocks that hold them.

use super::Writer;
use super::operator::{self, Binding};
use crate::Span;
use crate::ast::{
    Alias, Arguments, ExceptHandler, Expr, If, MatchCase, Stmt, TypeParam, Withitem, descend,
};
use crate::docstring::docstring;

/// Indentation grows with the square of the depth. The parser stops at 100.
const MAX_OPEN_BLOCKS: usize = 1000;

/// Calls a method with the fields that a statement and its `async` or starred twin both have.
macro_rules! twin {
    ($writer:ident.function($keyword:literal, $node:ident)) => {{
        $writer.definition($keyword, $node.name, $node.decorator_list, $node.type_params);
        $writer.signature($node.args, $node.returns);
        $writer.commented_block($node.span, $node.type_comment, |w| w.documented($node.body));
    }};
    ($writer:ident.for_loop($keyword:literal, $node:ident)) => {{
        $writer.line($keyword);
        $writer.operand($node.target, Binding::Tuple);
        $writer.after(" in ", $node.iter);
        $writer.commented_block($node.span, $node.type_comment, |w| w.statements($node.body));
        $writer.clause("else", $node.orelse);
    }};
    ($writer:ident.with($keyword:literal, $node:ident)) => {{
        $writer.line($keyword);
        $writer.listed($node.items, Self::with_item);
        $writer.commented_block($node.span, $node.type_comment, |w| w.statements($node.body));
    }};
    ($writer:ident.attempt($keyword:literal, $node:ident)) => {{
        $writer.line("try");
        $writer.block($node.body);
        $node.handlers.iter().for_each(|handler| $writer.handler($keyword, handler));
        $writer.clause("else", $node.orelse);
        $writer.clause("finally", $node.finalbody);
    }};
}

impl<'a> Writer<'a, '_> {
    pub(super) fn statements(&mut self, body: &[Stmt<'a>]) {
        descend(|| body.iter().for_each(|&statement| self.statement(statement)));
    }

    /// Writes a body whose first statement may be a docstring.
    pub(super) fn documented(&mut self, body: &[Stmt<'a>]) {
        let Some((node, text)) = docstring(body) else { return self.statements(body) };
        self.line("");
        self.kind_prefix(node);
        self.docstring(text);
        self.statements(&body[1..]);
    }

    pub(super) fn statement(&mut self, node: Stmt<'a>) {
        match node {
            Stmt::Expr(node) => {
                self.simple("");
                self.operand(node.value, Binding::Yield);
            }
            Stmt::Assign(node) => {
                self.simple("");
                for &target in node.targets {
                    self.operand(target, Binding::Tuple);
                    self.text(" = ");
                }
                self.expression(node.value);
                self.type_comment(node.span, node.type_comment);
            }
            Stmt::AugAssign(node) => {
                let Some((sign, _)) = operator::binary(node.op) else {
                    return self.unknown(node.op);
                };
                self.simple("");
                self.expression(node.target);
                self.text(sign.trim_ascii_end());
                self.after("= ", node.value);
            }
            Stmt::AnnAssign(node) => {
                self.simple("");
                let is_grouped = node.simple == 0 && matches!(node.target, Expr::Name(_));
                self.grouped_if(is_grouped, |w| w.expression(node.target));
                self.after(": ", node.annotation);
                self.after(" = ", node.value);
            }
            Stmt::TypeAlias(node) => {
                self.simple("type ");
                self.expression(node.name);
                self.type_parameters(node.type_params);
                self.after(" = ", node.value);
            }
            Stmt::Return(node) => {
                self.simple("return");
                self.after(" ", node.value);
            }
            Stmt::Raise(node) if node.exc.is_none() && node.cause.is_some() => {
                self.refuse("Raise", "it has a cause but no exception");
            }
            Stmt::Raise(node) => {
                self.simple("raise");
                self.after(" ", node.exc);
                self.after(" from ", node.cause);
            }
            Stmt::Assert(node) => {
                self.simple("assert");
                self.after(" ", node.test);
                self.after(", ", node.msg);
            }
            Stmt::Delete(node) => self.simple_list("del ", node.targets, Self::expression),
            Stmt::Global(node) => self.simple_list("global ", node.names, Self::name),
            Stmt::Nonlocal(node) => self.simple_list("nonlocal ", node.names, Self::name),
            Stmt::Pass(_) => self.simple("pass"),
            Stmt::Break(_) => self.simple("break"),
            Stmt::Continue(_) => self.simple("continue"),
            Stmt::Import(node) => {
                self.simple(laziness(node.is_lazy));
                self.text("import ");
                self.listed(node.names, Self::alias);
            }
            Stmt::ImportFrom(node) => {
                self.simple(laziness(node.is_lazy));
                self.text("from ");
                (0..node.level.unwrap_or(0)).for_each(|_| self.text("."));
                node.module.into_iter().for_each(|name| self.dotted_name(name));
                self.text(" import ");
                self.listed(node.names, Self::alias);
            }

            Stmt::If(node) => self.conditional(node),
            Stmt::While(node) => {
                self.headed("while ", node.test, node.body);
                self.clause("else", node.orelse);
            }
            Stmt::Match(node) => {
                self.line("match ");
                self.expression(node.subject);
                self.text(":");
                self.indented(|w| node.cases.iter().for_each(|case| w.case(case)));
            }
            Stmt::ClassDef(node) => {
                self.definition("class ", node.name, node.decorator_list, node.type_params);
                if !node.bases.is_empty() || !node.keywords.is_empty() {
                    self.arguments(node.bases, node.keywords);
                }
                self.text(":");
                self.indented(|w| w.documented(node.body));
            }
            Stmt::FunctionDef(node) => twin!(self.function("def ", node)),
            Stmt::AsyncFunctionDef(node) => twin!(self.function("async def ", node)),
            Stmt::For(node) => twin!(self.for_loop("for ", node)),
            Stmt::AsyncFor(node) => twin!(self.for_loop("async for ", node)),
            Stmt::With(node) => twin!(self.with("with ", node)),
            Stmt::AsyncWith(node) => twin!(self.with("async with ", node)),
            Stmt::Try(node) => twin!(self.attempt("except", node)),
            Stmt::TryStar(node) => twin!(self.attempt("except*", node)),
            other => self.unknown(other),
        }
    }

    fn conditional(&mut self, mut node: &'a If<'a>) {
        self.headed("if ", node.test, node.body);
        while let [Stmt::If(next)] = node.orelse
            && !self.is_outline()
        {
            node = next;
            self.headed("elif ", node.test, node.body);
        }
        self.clause("else", node.orelse);
    }

    /// Writes a `def` or a `class` up to its round bracket, after an empty line.
    fn definition(
        &mut self,
        keyword: &str,
        name: &str,
        decorators: &[Expr<'a>],
        type_parameters: &[TypeParam<'a>],
    ) {
        if self.has_begun {
            self.text("\n");
        }
        for &decorator in if self.is_outline() { &[] } else { decorators } {
            self.line("@");
            self.expression(decorator);
        }
        self.line(keyword);
        self.name(name);
        self.type_parameters(type_parameters);
    }

    fn signature(&mut self, parameters: &Arguments<'a>, returns: Option<Expr<'a>>) {
        self.enclosed("(", ")", |w| w.parameters(parameters));
        self.after(" -> ", returns);
    }

    fn type_parameters(&mut self, nodes: &[TypeParam<'a>]) {
        if !nodes.is_empty() {
            self.enclosed("[", "]", |w| w.listed(nodes, Self::type_parameter));
        }
    }

    pub(super) fn type_parameter(&mut self, node: TypeParam<'a>) {
        let (stars, name, bound, default) = match node {
            _ if self.leaves_hole(node, Binding::Walrus) => return,
            TypeParam::TypeVar(node) => ("", node.name, node.bound, node.default_value),
            TypeParam::TypeVarTuple(node) => ("*", node.name, None, node.default_value),
            TypeParam::ParamSpec(node) => ("**", node.name, None, node.default_value),
            other => return self.unknown(other),
        };
        self.text(stars);
        self.name(name);
        self.after(": ", bound);
        self.after(" = ", default);
    }

    pub(super) fn handler(&mut self, keyword: &str, node: &ExceptHandler<'a>) {
        self.line(keyword);
        self.after(" ", node.r#type);
        self.renamed(node.name);
        self.block(node.body);
    }

    pub(super) fn case(&mut self, node: &MatchCase<'a>) {
        self.line("case ");
        self.pattern(node.pattern);
        self.after(" if ", node.guard);
        self.block(node.body);
    }

    pub(super) fn with_item(&mut self, node: &Withitem<'a>) {
        self.expression(node.context_expr);
        self.after(" as ", node.optional_vars);
    }

    pub(super) fn alias(&mut self, node: &'a Alias<'a>) {
        if !self.leaves_hole(node, Binding::Walrus) {
            self.dotted_name(node.name);
            self.renamed(node.asname);
        }
    }

    fn renamed(&mut self, name: Option<&str>) {
        if let Some(name) = name {
            self.text(" as ");
            self.name(name);
        }
    }

    /// An `ignore` on the statement's first line takes the place of its own comment.
    fn type_comment(&mut self, span: Span, own: Option<&str>) {
        let start = (!self.ignores.is_empty()).then(|| span.position(self.lines).start).flatten();
        let ignored = start.and_then(|start| self.ignores.get(&start.line).copied());
        if let Some(comment) = ignored.or(own).filter(|_| !self.is_outline()) {
            self.text(if ignored.is_some() { " # type: ignore" } else { " # type: " });
            self.text(comment);
        }
    }

    /// Begins a line with `text`.
    #[inline]
    fn line(&mut self, text: &str) {
        if std::mem::replace(&mut self.has_begun, true) {
            self.text("\n");
        }
        (0..self.level).for_each(|_| self.text("    "));
        self.text(text);
    }

    /// Begins a statement that has no block.
    #[inline]
    fn simple(&mut self, text: &str) {
        if self.is_interactive && self.level == 0 && self.has_begun {
            self.text("; ");
            self.text(text);
        } else {
            self.line(text);
        }
    }

    fn simple_list<T: Copy>(&mut self, keyword: &str, items: &[T], each: impl Fn(&mut Self, T)) {
        self.simple(keyword);
        self.listed(items, each);
    }

    fn headed(&mut self, keyword: &str, test: Expr<'a>, body: &[Stmt<'a>]) {
        self.line(keyword);
        self.expression(test);
        self.block(body);
    }

    /// Writes an `else` or a `finally`, unless it is empty.
    fn clause(&mut self, keyword: &str, body: &[Stmt<'a>]) {
        if !body.is_empty() {
            self.line(keyword);
            self.block(body);
        }
    }

    fn block(&mut self, body: &[Stmt<'a>]) {
        self.text(":");
        self.indented(|w| w.statements(body));
    }

    fn commented_block(&mut self, span: Span, comment: Option<&str>, body: impl FnOnce(&mut Self)) {
        self.text(":");
        self.type_comment(span, comment);
        self.indented(body);
    }

    fn indented(&mut self, inside: impl FnOnce(&mut Self)) {
        if let Some(holes) = &mut self.holes {
            return holes.end_header(self.out.len());
        }
        if self.level == MAX_OPEN_BLOCKS {
            return self.refuse("stmt", "it is inside too many blocks");
        }
        self.level += 1;
        inside(self);
        self.level -= 1;
    }
}

fn laziness(is_lazy: Option<i32>) -> &'static str {
    if is_lazy.unwrap_or(0) == 0 { "" } else { "lazy " }
}
