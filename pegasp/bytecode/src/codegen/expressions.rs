//! Expressions, but for calls, displays, strings and those with a scope.

use pegasp::ast::{self, Boolop, Cmpop, Expr, ExprContext, Operator, Unaryop, Value, descend};
use pegasp::compiler_support::as_f_string;

use super::unit::UnitKind;
use super::{Generator, Label};
use crate::instruction::{NOWHERE, Place};
use crate::opcode::Op::{self, *};
use crate::opcode::{COMPARISONS, OPERATORS, index, named, resume};
use crate::pool::Id;

/// The argument of `GET_ITER` for `yield from`, which refuses a coroutine.
const FOR_YIELD_FROM: u32 = 3;

/// `COMPARE_OP`, with a bit for each outcome that makes it true: 1 unordered, 2 less, 4 greater and
/// 8 equal.
macro_rules! comparison {
    ($symbol:literal, $outcomes:literal) => {
        (COMPARE_OP, const { index(&COMPARISONS, $symbol) << 5 | $outcomes })
    };
}

pub(super) fn comparison(op: Cmpop) -> Option<(Op, u32)> {
    Some(match op {
        Cmpop::Lt => comparison!("<", 2),
        Cmpop::LtE => comparison!("<=", 10),
        Cmpop::Eq => comparison!("==", 8),
        Cmpop::NotEq => comparison!("!=", 7),
        Cmpop::Gt => comparison!(">", 4),
        Cmpop::GtE => comparison!(">=", 12),
        Cmpop::Is => (IS_OP, 0),
        Cmpop::IsNot => (IS_OP, 1),
        Cmpop::In => (CONTAINS_OP, 0),
        Cmpop::NotIn => (CONTAINS_OP, 1),
        _ => return None,
    })
}

/// The arguments of `BINARY_OP` for an operator, and for it with `=`.
pub(super) fn operator_numbers(op: Operator) -> Option<[u32; 2]> {
    macro_rules! numbers {
        ($($name:ident $symbol:literal)*) => {
            match op {
                $(Operator::$name => Some(const {
                    [index(&OPERATORS, $symbol), index(&OPERATORS, concat!($symbol, "="))]
                }),)*
                _ => None,
            }
        };
    }
    numbers! {
        Add "+" Sub "-" Mult "*" MatMult "@" Div "/" Mod "%" Pow "**" LShift "<<" RShift ">>"
        BitOr "|" BitXor "^" BitAnd "&" FloorDiv "//"
    }
}

impl<'a> Generator<'a> {
    pub(super) fn expressions(&mut self, nodes: &[Expr<'a>]) {
        nodes.iter().for_each(|&node| self.expression(node));
    }

    /// The value of a literal, or of `__debug__`.
    #[inline]
    pub(super) fn constant_of(&self, node: Expr<'a>) -> Option<Value<'a>> {
        match node {
            Expr::Constant(node) => Some(node.value),
            Expr::Name(node) if node.id == "__debug__" => self.debug.map(Value::Bool),
            _ => None,
        }
    }

    pub(super) fn expression(&mut self, node: Expr<'a>) {
        self.repeats = self.repeats.saturating_add(self.repeating.min(1));
        let at = self.at(node);
        match (self.constant_of(node), node) {
            (Some(value), _) => self.load_value(at, value),
            (None, Expr::Name(node)) => self.access(at, node.id, node.ctx),
            _ => descend(|| self.compound_expression(at, node)),
        }
    }

    fn compound_expression(&mut self, at: Place, node: Expr<'a>) {
        match node {
            Expr::Attribute(node) => self.attribute(at, node),
            Expr::Call(node) => self.call(at, node),
            Expr::Subscript(node) => self.subscript(at, node),
            Expr::BinOp(node) => self.binary(at, node),
            Expr::UnaryOp(node) => {
                self.expression(node.operand);
                match node.op {
                    Unaryop::Not => self.emit_all(at, &[(TO_BOOL, 0), (UNARY_NOT, 0)]),
                    Unaryop::USub => self.emit(at, UNARY_NEGATIVE, 0),
                    Unaryop::Invert => self.emit(at, UNARY_INVERT, 0),
                    Unaryop::UAdd => self.emit_all(at, &[named!(INTRINSIC_1 "UNARY_POSITIVE")]),
                    other => self.refuse(other),
                }
            }
            Expr::BoolOp(node) => {
                let (end, op) =
                    (self.label(), if self.is_or(node.op) { JUMP_IF_TRUE } else { JUMP_IF_FALSE });
                for (index, &value) in node.values.iter().enumerate() {
                    if index > 0 {
                        self.jump(at, op, end);
                        self.emit(at, POP_TOP, 0);
                    }
                    self.expression(value);
                }
                self.mark(end);
            }
            Expr::Compare(node) => self.compare(at, node),
            Expr::IfExp(node) => self.choose(node, Self::expression),
            Expr::NamedExpr(node) => {
                self.expression(node.value);
                self.emit(at, COPY, 1);
                self.expression(node.target);
            }
            Expr::Tuple(node) => self.sequence(at, node.elts, node.ctx, BUILD_TUPLE),
            Expr::List(node) => self.sequence(at, node.elts, node.ctx, BUILD_LIST),
            Expr::Set(node) => self.display(at, node.elts, BUILD_SET, 0, None),
            Expr::Dict(node) => self.dict(at, node),
            Expr::Slice(node) => self.slice(at, node),
            Expr::JoinedStr(node) => self.f_string(at, node.values),
            Expr::FormattedValue(node) => self.formatted_value(at, node),
            Expr::TemplateStr(node) => self.t_string(at, node.values),
            Expr::Interpolation(node) => self.interpolation(at, node),
            Expr::Lambda(node) => self.lambda(at, node),
            Expr::ListComp(it) => {
                self.comprehension(at, node, BUILD_LIST, it.generators, it.elt, None)
            }
            Expr::SetComp(it) => {
                self.comprehension(at, node, BUILD_SET, it.generators, it.elt, None)
            }
            Expr::DictComp(it) => {
                self.comprehension(at, node, BUILD_MAP, it.generators, it.key, it.value)
            }
            Expr::GeneratorExp(it) => {
                self.comprehension(at, node, YIELD_VALUE, it.generators, it.elt, None)
            }
            Expr::Yield(node) => {
                self.expression_or_none(at, node.value);
                self.suspend(at);
            }
            Expr::YieldFrom(node) => {
                self.expression(node.value);
                self.emit(at, GET_ITER, FOR_YIELD_FROM);
                self.load(at, Id::NONE);
                self.delegate(at, false);
            }
            Expr::Await(node) => {
                self.expression(node.value);
                self.wait(at, 0);
            }
            other => self.refuse(other),
        }
    }

    fn is_or(&mut self, op: Boolop) -> bool {
        if !matches!(op, Boolop::And | Boolop::Or) {
            self.refuse(op);
        }
        op == Boolop::Or
    }

    fn expression_or_none(&mut self, at: Place, node: Option<Expr<'a>>) {
        match node {
            Some(node) => self.expression(node),
            None => self.load(at, Id::NONE),
        }
    }

    fn binary(&mut self, at: Place, node: &'a ast::BinOp<'a>) {
        if node.op == Operator::Mod
            && let Some(Expr::JoinedStr(string)) = as_f_string(self.arena, node)
        {
            return self.rewritten_format(at, string.values);
        }
        self.expression(node.left);
        self.expression(node.right);
        self.operator(at, node.op, false);
    }

    pub(super) fn operator(&mut self, at: Place, op: Operator, is_in_place: bool) {
        match operator_numbers(op) {
            Some(numbers) => self.emit(at, BINARY_OP, numbers[usize::from(is_in_place)]),
            None => self.refuse(op),
        }
    }

    pub(super) fn compare_by(&mut self, at: Place, op: Cmpop) {
        match comparison(op) {
            Some((op, arg)) => self.emit(at, op, arg),
            None => self.refuse(op),
        }
    }

    /// Each comparison of a chain. All but the last keep their right side, and end with `link`.
    fn chain(&mut self, at: Place, node: &'a ast::Compare<'a>, mut link: impl FnMut(&mut Self)) {
        self.expression(node.left);
        for (index, (&op, &right)) in node.ops.iter().zip(node.comparators).enumerate() {
            let is_last = index + 1 == node.ops.len();
            self.expression(right);
            if !is_last {
                self.emit_all(at, &[(SWAP, 2), (COPY, 2)]);
            }
            self.compare_by(at, op);
            if !is_last {
                link(self);
            }
        }
    }

    fn compare(&mut self, at: Place, node: &'a ast::Compare<'a>) {
        if node.ops.len() == 1 {
            return self.chain(at, node, |_| {});
        }
        let [failed, end] = self.labels();
        self.chain(at, node, |this| {
            this.emit(at, COPY, 1);
            this.test(at, false, failed);
            this.emit(at, POP_TOP, 0);
        });
        self.jump(NOWHERE, JUMP_NO_INTERRUPT, end);
        self.mark(failed);
        self.emit_all(at, &[(SWAP, 2), (POP_TOP, 0)]);
        self.mark(end);
    }

    fn choose(&mut self, node: &'a ast::IfExp<'a>, mut branch: impl FnMut(&mut Self, Expr<'a>)) {
        let [otherwise, end] = self.labels();
        self.jump_if(node.test, false, otherwise);
        branch(self, node.body);
        self.jump(NOWHERE, JUMP_NO_INTERRUPT, end);
        self.mark(otherwise);
        branch(self, node.orelse);
        self.mark(end);
    }

    /// Pops a value, and jumps if its truth is `outcome`.
    pub(super) fn test(&mut self, at: Place, outcome: bool, target: Label) {
        self.emit(at, TO_BOOL, 0);
        self.jump(at, if outcome { POP_JUMP_IF_TRUE } else { POP_JUMP_IF_FALSE }, target);
    }

    /// Jumps if the truth of an expression is `outcome`.
    pub(super) fn jump_if(&mut self, node: Expr<'a>, outcome: bool, target: Label) {
        match node {
            Expr::UnaryOp(not) if not.op == Unaryop::Not => {
                descend(|| self.jump_if(not.operand, !outcome, target))
            }
            Expr::BoolOp(ast::BoolOp { op, values: [rest @ .., last], .. }) => descend(|| {
                let (decisive, end) = (self.is_or(*op), self.label());
                let decided = if decisive == outcome { target } else { end };
                rest.iter().for_each(|&value| self.jump_if(value, decisive, decided));
                self.jump_if(*last, outcome, target);
                self.mark(end);
            }),
            Expr::IfExp(node) => {
                descend(|| self.choose(node, |this, it| this.jump_if(it, outcome, target)))
            }
            Expr::Compare(chain) if chain.ops.len() > 1 => {
                let (at, [failed, end]) = (self.at(node), self.labels());
                self.chain(at, chain, |this| this.test(at, false, failed));
                self.test(at, outcome, target);
                self.jump(NOWHERE, JUMP_NO_INTERRUPT, end);
                self.mark(failed);
                self.emit(at, POP_TOP, 0);
                if !outcome {
                    self.jump(NOWHERE, JUMP_NO_INTERRUPT, target);
                }
                self.mark(end);
            }
            _ => {
                let at = self.at(node);
                self.expression(node);
                self.test(at, outcome, target);
            }
        }
    }

    /// Where an attribute is on a later line than `at` starts, the place from its name on.
    #[inline]
    pub(super) fn at_attribute(&mut self, mut at: Place, node: &ast::Attribute) -> Place {
        if at.line == at.end_line {
            return at;
        }
        let attribute = self.at(node.span);
        if at.line != attribute.end_line {
            at.line = attribute.end_line;
            at.column = attribute.end_column.saturating_sub(node.attr.chars().count() as i32);
            if at.column < 0 {
                (at.column, at.end_column) = (-1, -1);
            }
            at.end_line = at.end_line.max(at.line);
            if at.line == at.end_line {
                at.end_column = at.end_column.max(at.column);
            }
        }
        at
    }

    fn attribute(&mut self, at: Place, node: &'a ast::Attribute<'a>) {
        if node.ctx == ExprContext::Load && self.super_attribute(at, node, false) {
            return;
        }
        if node.ctx == ExprContext::Store
            && node.value.as_name().is_some_and(|name| name.id == "self")
            && let Some(class) = self.around.iter_mut().rfind(|unit| unit.kind == UnitKind::Class)
        {
            class.static_attributes.push(node.attr);
        }
        self.expression(node.value);
        let (at, name) = (self.at_attribute(at, node), self.attribute_index(node.attr));
        match node.ctx {
            ExprContext::Store => self.emit(at, STORE_ATTR, name),
            ExprContext::Del => self.emit(at, DELETE_ATTR, name),
            _ => self.emit(at, LOAD_ATTR, name << 1),
        }
    }

    fn subscript(&mut self, at: Place, node: &'a ast::Subscript<'a>) {
        self.expression(node.value);
        if node.ctx == ExprContext::Del {
            self.expression(node.slice);
            return self.emit(at, DELETE_SUBSCR, 0);
        }
        let instruction = match (self.index_or_bounds(node.slice), node.ctx == ExprContext::Store) {
            (true, true) => (STORE_SLICE, 0),
            (true, false) => (BINARY_SLICE, 0),
            (false, true) => (STORE_SUBSCR, 0),
            (false, false) => named!(BINARY_OP "[]"),
        };
        self.emit(at, instruction.0, instruction.1);
    }

    /// Pushes an index, or else tells that it pushed the two bounds of a slice.
    pub(super) fn index_or_bounds(&mut self, index: Expr<'a>) -> bool {
        let slice =
            index.as_slice().filter(|it| it.step.is_none() && self.constant_slice(it).is_none());
        let Some(slice) = slice else {
            self.expression(index);
            return false;
        };
        let at = self.at(slice);
        [slice.lower, slice.upper].into_iter().for_each(|bound| self.expression_or_none(at, bound));
        true
    }

    fn constant_slice(&self, node: &ast::Slice<'a>) -> Option<[Value<'a>; 3]> {
        let part =
            |part: Option<Expr<'a>>| part.map_or(Some(Value::None), |it| self.constant_of(it));
        Some([part(node.lower)?, part(node.upper)?, part(node.step)?])
    }

    fn slice(&mut self, at: Place, node: &'a ast::Slice<'a>) {
        if let Some(parts) = self.constant_slice(node) {
            let slice = self.pool.slice(parts);
            return self.load(at, slice);
        }
        [node.lower, node.upper].into_iter().for_each(|bound| self.expression_or_none(at, bound));
        self.expressions(node.step.as_slice());
        self.emit(at, BUILD_SLICE, 2 + u32::from(node.step.is_some()));
    }

    /// Yields the value on the stack.
    pub(super) fn suspend(&mut self, at: Place) {
        if self.unit.scope.is_coroutine() {
            self.emit_all(at, &[named!(INTRINSIC_1 "ASYNC_GEN_WRAP")]);
        }
        self.emit_all(at, &[(YIELD_VALUE, 0), (RESUME, resume::AFTER_YIELD)]);
    }

    /// Awaits the value on the stack. `origin` is the argument of `GET_AWAITABLE`.
    pub(super) fn wait(&mut self, at: Place, origin: u32) {
        self.emit_all(at, &[(GET_AWAITABLE, origin), (PUSH_NULL, 0)]);
        self.load(at, Id::NONE);
        self.delegate(at, true);
    }

    /// Passes values to and from an iterator until it ends. Gives the label of the `SEND`.
    pub(super) fn delegate(&mut self, at: Place, is_await: bool) -> Label {
        let [send, thrown, end] = self.labels();
        self.mark(send);
        self.jump(at, SEND, end);
        self.jump(at, SETUP_FINALLY, thrown);
        self.emit(at, YIELD_VALUE, 1);
        self.emit(NOWHERE, POP_BLOCK, 0);
        self.emit(
            at,
            RESUME,
            if is_await { resume::AFTER_AWAIT } else { resume::AFTER_YIELD_FROM },
        );
        self.jump(at, JUMP_NO_INTERRUPT, send);
        self.mark(thrown);
        self.emit(at, CLEANUP_THROW, 0);
        self.mark(end);
        self.emit(at, END_SEND, 0);
        send
    }
}
