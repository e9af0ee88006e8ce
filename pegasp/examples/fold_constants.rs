//! Works out the arithmetic on small integers and the joining of strings in a program.
//!
//!     cargo run --example fold_constants -- program.py

use std::error::Error;
use std::{env, fs};

use pegasp::Arena;
use pegasp::ast::{BinOp, Expr, ExprStmt, Make, Operator, Stmt, Text, Transformer, Unaryop, Value};

/// A longer string would make the program larger rather than faster.
const MAX_TEXT: usize = 4096;

struct Folder<'a>(&'a Arena);

impl<'a> Transformer<'a> for Folder<'a> {
    fn arena(&self) -> &'a Arena {
        self.0
    }

    fn transform_bin_op(&mut self, node: &'a BinOp<'a>) -> Expr<'a> {
        let (make, node) = (Make(self.0), node.fold(self));
        if let (Some(left), Operator::Add, Some(right)) =
            (text(node.left), node.op, text(node.right))
            && left.code_points().chain(right.code_points()).count() <= MAX_TEXT
        {
            return make.constant(Text::concat(self.0, &[left, right]));
        }
        match arithmetic(node) {
            // A negative constant would be printed without the brackets that `(-2) ** x` needs.
            Some(number @ -0x7fff_ffff_ffff_ffff..0) => {
                make.unary_op(Unaryop::USub, make.constant(-number))
            }
            Some(number @ 0..) => make.constant(number),
            _ => Expr::BinOp(node),
        }
    }

    /// A statement that became a plain string could be taken for a docstring.
    fn transform_expr_stmt(&mut self, node: &'a ExprStmt<'a>) -> Stmt<'a> {
        let folded = node.fold(self);
        Stmt::Expr(if text(folded.value).is_some() { node } else { folded })
    }
}

fn text(node: Expr<'_>) -> Option<Text<'_>> {
    if let Value::Str(text) = node.as_constant()?.value { Some(text) } else { None }
}

fn integer(node: Expr) -> Option<i64> {
    let (sign, digits) = match node {
        Expr::UnaryOp(unary) if unary.op == Unaryop::USub => (-1, unary.operand),
        _ => (1, node),
    };
    if let Value::Int(number) = digits.as_constant()?.value { Some(sign * number) } else { None }
}

/// `None` where the result is no small integer, or where Python would raise.
fn arithmetic(node: &BinOp) -> Option<i64> {
    let (left, right) = (integer(node.left)?, integer(node.right)?);
    match node.op {
        Operator::Add => left.checked_add(right),
        Operator::Sub => left.checked_sub(right),
        Operator::Mult => left.checked_mul(right),
        Operator::Pow => left.checked_pow(right.try_into().ok()?),
        // For a positive divisor, Python's division is Euclid's.
        Operator::FloorDiv if right > 0 => Some(left.div_euclid(right)),
        Operator::Mod if right > 0 => Some(left.rem_euclid(right)),
        _ => None,
    }
}

pub fn fold_constants(source: &[u8]) -> Result<String, Box<dyn Error>> {
    let (tree, arena) = (pegasp::parse(source)?, Arena::new());
    Ok(pegasp::unparse(Folder(&arena).transform_mod(tree.root()))?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: fold_constants FILE")?;
    println!("{}", fold_constants(&fs::read(path)?)?);
    Ok(())
}
