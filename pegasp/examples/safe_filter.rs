//! Admits only filters made of names, literals, comparisons and `and`, `or` and `not`.
//!
//!     cargo run --example safe_filter -- "age >= 18 and country in ['NZ', 'AU']"

use std::env;
use std::process::ExitCode;

use pegasp::ast::{Expr, Node, Unaryop, preorder};
use pegasp::{Mode, Options};

/// Whatever is not listed is refused, so new syntax is too.
fn is_allowed(node: Expr) -> bool {
    match node {
        Expr::BoolOp(_) | Expr::Compare(_) | Expr::Constant(_) => true,
        Expr::List(_) | Expr::Set(_) | Expr::Tuple(_) => true,
        Expr::Name(name) => !name.id.starts_with('_'),
        Expr::UnaryOp(unary) => {
            unary.op == Unaryop::Not || pegasp::literal_eval_node(node, None).is_ok()
        }
        _ => false,
    }
}

/// The error says what is wrong, and where.
pub fn check_filter(filter: &str) -> Result<(), String> {
    let options = Options { mode: Mode::Eval, ..Options::default() };
    let tree = pegasp::parse_with(filter, &options).map_err(|error| error.to_string())?;
    match preorder(tree.root()).filter_map(Expr::from_any).find(|&node| !is_allowed(node)) {
        None => Ok(()),
        Some(node) => {
            let text = pegasp::get_source_segment(filter, node, false).unwrap_or_default();
            Err(format!("{} is not allowed: {text}", node.kind_name()))
        }
    }
}

fn main() -> ExitCode {
    let filter = env::args().nth(1).ok_or("usage: safe_filter EXPRESSION".to_owned());
    match filter.and_then(|filter| check_filter(&filter)) {
        Ok(()) => {
            println!("safe");
            ExitCode::SUCCESS
        }
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}
