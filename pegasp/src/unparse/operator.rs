//! How operators are spelt, and how tightly they bind.

use crate::ast::{Boolop, Cmpop, Operator, Unaryop};

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Binding {
    Walrus,
    Tuple,
    Yield,
    /// What most places take: a conditional or a lambda.
    Conditional,
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
    Await,
    Atom,
}

impl Binding {
    /// One step tighter.
    pub fn tighter(self) -> Binding {
        use Binding::*;
        match self {
            Walrus => Tuple,
            Tuple => Yield,
            Yield => Conditional,
            Conditional => Or,
            Or => And,
            And => Not,
            Not => Comparison,
            Comparison => BitOr,
            BitOr => BitXor,
            BitXor => BitAnd,
            BitAnd => Shift,
            Shift => Sum,
            Sum => Product,
            Product => Sign,
            Sign => Power,
            Power => Await,
            Await | Atom => Atom,
        }
    }
}

pub(super) fn binary(op: Operator) -> Option<(&'static str, Binding)> {
    Some(match op {
        Operator::BitOr => (" | ", Binding::BitOr),
        Operator::BitXor => (" ^ ", Binding::BitXor),
        Operator::BitAnd => (" & ", Binding::BitAnd),
        Operator::LShift => (" << ", Binding::Shift),
        Operator::RShift => (" >> ", Binding::Shift),
        Operator::Add => (" + ", Binding::Sum),
        Operator::Sub => (" - ", Binding::Sum),
        Operator::Mult => (" * ", Binding::Product),
        Operator::MatMult => (" @ ", Binding::Product),
        Operator::Div => (" / ", Binding::Product),
        Operator::FloorDiv => (" // ", Binding::Product),
        Operator::Mod => (" % ", Binding::Product),
        Operator::Pow => (" ** ", Binding::Power),
        _ => return None,
    })
}

pub(super) fn unary(op: Unaryop) -> Option<(&'static str, Binding)> {
    Some(match op {
        Unaryop::Not => ("not ", Binding::Not),
        Unaryop::Invert => ("~", Binding::Sign),
        Unaryop::UAdd => ("+", Binding::Sign),
        Unaryop::USub => ("-", Binding::Sign),
        _ => return None,
    })
}

pub(super) fn boolean(op: Boolop) -> Option<(&'static str, Binding)> {
    Some(match op {
        Boolop::Or => (" or ", Binding::Or),
        Boolop::And => (" and ", Binding::And),
        _ => return None,
    })
}

/// The text of an operator, with its blanks. A dialect's has none.
pub fn comparison(op: Cmpop) -> Option<&'static str> {
    Some(match op {
        Cmpop::Eq => " == ",
        Cmpop::NotEq => " != ",
        Cmpop::Lt => " < ",
        Cmpop::LtE => " <= ",
        Cmpop::Gt => " > ",
        Cmpop::GtE => " >= ",
        Cmpop::Is => " is ",
        Cmpop::IsNot => " is not ",
        Cmpop::In => " in ",
        Cmpop::NotIn => " not in ",
        _ => return None,
    })
}
