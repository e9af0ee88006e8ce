use pegasp_runtime::{Error, Span};

use crate::ast::{Binary, Expr, Negative, Number, Operator, Visitor};

/// The value of an expression, or an error at the first part of it that has no finite value.
pub fn evaluate(expr: Expr<'_>) -> Result<f64, Error> {
    let mut evaluator = Evaluator::default();
    evaluator.visit(expr);
    match evaluator.undefined {
        None => Ok(evaluator.pop()),
        Some(span) => Err(Error::new(span, "this has no finite value")),
    }
}

/// Each node that it visits replaces the values of its operands with its own.
#[derive(Default)]
struct Evaluator {
    values: Vec<f64>,
    undefined: Option<Span>,
}

impl Evaluator {
    fn push(&mut self, value: f64, span: Span) {
        if !value.is_finite() {
            self.undefined.get_or_insert(span);
        }
        self.values.push(value);
    }

    fn pop(&mut self) -> f64 {
        self.values.pop().expect("every expression leaves a value")
    }
}

impl<'a> Visitor<'a> for Evaluator {
    fn visit_number(&mut self, node: &'a Number) {
        self.push(node.value, node.span);
    }

    fn visit_negative(&mut self, node: &'a Negative<'a>) {
        node.walk(self);
        let operand = self.pop();
        self.push(-operand, node.span);
    }

    fn visit_binary(&mut self, node: &'a Binary<'a>) {
        node.walk(self);
        let (right, left) = (self.pop(), self.pop());
        let value = match node.op {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            Operator::Divide => left / right,
            Operator::Power => left.powf(right),
        };
        self.push(value, node.span);
    }
}
