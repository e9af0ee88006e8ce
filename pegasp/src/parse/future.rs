//! The check of the `__future__` imports that a module starts with.

use pegasp_literal::Value;
use pegasp_nodes::{Constant, Expr, ExprStmt, Mod, Stmt};
use pegasp_runtime::Span;

pub(crate) const FEATURES: [&str; 10] = [
    "absolute_import",
    "annotations",
    "barry_as_FLUFL",
    "division",
    "generator_stop",
    "generators",
    "nested_scopes",
    "print_function",
    "unicode_literals",
    "with_statement",
];

/// The first feature that Python does not have, and the message for it.
#[inline]
pub(super) fn unknown_feature(root: Mod) -> Option<(Span, String)> {
    let mut body = match root {
        Mod::Module(module) => module.body,
        Mod::Interactive(input) => input.body,
        _ => return None,
    };
    if let [Stmt::Expr(ExprStmt { value: Expr::Constant(first), .. }), rest @ ..] = body
        && let Constant { value: Value::Str(_), .. } = first
    {
        body = rest;
    }
    let imports = body.iter().map_while(|statement| match statement {
        Stmt::ImportFrom(it) if it.level == Some(0) && it.module == Some("__future__") => {
            Some(it.names)
        }
        _ => None,
    });
    let alias = imports.flatten().find(|alias| !FEATURES.contains(&alias.name))?;
    let message = match alias.name {
        "braces" => "not a chance".to_owned(),
        name => format!("future feature {} is not defined", &name[..name.floor_char_boundary(100)]),
    };
    Some((alias.span, message))
}
