//! What the `invalid_` rules say.

use pegasp_literal::Value;
use pegasp_nodes::{Comprehension, Expr};
use pegasp_runtime::{LineIndex, Spanned, TokenKind};
use pegasp_tokens::{Token, TokenKind as Kind};

use crate::errors::Message;
use crate::{CallArguments, FindingKind, P, Place, between, error, from};

pub const AFTER_VAR_KEYWORD: (FindingKind, &str) =
    (FindingKind::InvalidParameters, "parameters cannot follow var-keyword parameter");
pub const BARE_CLASSES: (FindingKind, &str) = (
    FindingKind::MissingParentheses,
    "multiple exception types must be parenthesized when using 'as'",
);
pub const BARE_NOT: (FindingKind, &str) =
    (FindingKind::MissingParentheses, "'not' after an operator must be parenthesized");
pub const BARE_TARGET: (FindingKind, &str) = (
    FindingKind::MissingParentheses,
    "did you forget parentheses around the comprehension target?",
);
pub const DEFAULT_ORDER: (FindingKind, &str) = (
    FindingKind::InvalidParameters,
    "parameter without a default follows parameter with a default",
);
pub const MEANT_COMPARISON: (FindingKind, &str) =
    (FindingKind::MeantComparison, "invalid syntax. Maybe you meant '==' or ':=' instead of '='?");
pub const MIXED_HANDLERS: (FindingKind, &str) =
    (FindingKind::MisplacedClause, "cannot have both 'except' and 'except*' on the same 'try'");
pub const MIXED_STRINGS: (FindingKind, &str) =
    (FindingKind::InvalidLiteral, "cannot mix t-string literals with string or bytes literals");
pub const STARRED_VALUE: (FindingKind, &str) =
    (FindingKind::MisplacedStar, "cannot use a starred expression in a dictionary value");
pub const UNPACKED_VALUE: (FindingKind, &str) =
    (FindingKind::MisplacedStar, "cannot use dict unpacking in a dictionary value");
pub const UNWRAPPED_CONDITIONAL: &str =
    "Did you forget to wrap the conditional expression in parentheses?";

/// What messages call an expression.
pub fn noun(expression: Expr) -> &'static str {
    match expression {
        Expr::Attribute(_) => "attribute",
        Expr::Await(_) => "await expression",
        Expr::Call(_) => "function call",
        Expr::Compare(_) => "comparison",
        Expr::Constant(constant) => match constant.value {
            Value::None => "None",
            Value::Bool(true) => "True",
            Value::Bool(false) => "False",
            Value::Ellipsis => "ellipsis",
            _ => "literal",
        },
        Expr::Dict(_) => "dict literal",
        Expr::DictComp(_) => "dict comprehension",
        Expr::GeneratorExp(_) => "generator expression",
        Expr::IfExp(_) => "conditional expression",
        Expr::JoinedStr(_) => "f-string expression",
        Expr::Lambda(_) => "lambda",
        Expr::List(_) => "list",
        Expr::ListComp(_) => "list comprehension",
        Expr::Name(_) => "name",
        Expr::NamedExpr(_) => "named expression",
        Expr::Set(_) => "set display",
        Expr::SetComp(_) => "set comprehension",
        Expr::Starred(_) => "starred",
        Expr::Subscript(_) => "subscript",
        Expr::TemplateStr(_) => "t-string expression",
        Expr::Tuple(_) => "tuple",
        Expr::Yield(_) | Expr::YieldFrom(_) => "yield expression",
        _ => "expression",
    }
}

/// The message for `=` after what cannot be assigned to there.
pub fn meant_comparison(target: Expr) -> impl Message {
    let noun = noun(target);
    let message = format!("cannot assign to {noun} here. Maybe you meant '==' instead of '='?");
    (FindingKind::MeantComparison, message)
}

/// A header that ends without its colon.
pub fn missing_colon(p: P) -> Option<()> {
    error(p, Place::Furthest, (FindingKind::MissingToken, "expected ':'"))
}

/// A header with no block. It is named by its keyword and what messages call it.
#[cold]
pub fn missing_block<T>(p: P, header: Option<(Token, &str)>) -> Option<T> {
    let after = header.map(|(keyword, what)| {
        let line = LineIndex::new(&p.source()[..keyword.span.start as usize]).line_count();
        format!(" after {what} on line {line}")
    });
    let message = format!("expected an indented block{}", after.unwrap_or_default());
    error(p, Place::Furthest, (FindingKind::MissingBlock, message))
}

/// The same for an alternative that starts just after the keyword.
pub fn missing_block_after_condition(p: P) -> Option<()> {
    let keyword = p.tokens().at(p.first_token().index.checked_sub(1)?);
    missing_block(p, Some((keyword, &format!("'{}' statement", p.text(keyword)))))
}

/// `*Ts: bound` or `**P: bound`
pub fn bad_bound(p: P, colon: Token, bound: Expr, kind: &str) -> Option<()> {
    let what = if matches!(bound, Expr::Tuple(_)) { "constraints" } else { "bound" };
    error(
        p,
        from(colon),
        (FindingKind::InvalidTypeParameters, format!("cannot use {what} with {kind}")),
    )
}

/// Whether a name was a statement in Python 2.
#[inline]
pub fn is_print_or_exec(name: &str) -> bool {
    matches!(name, "print" | "exec")
}

/// `print x`
pub fn missing_call_parentheses(p: P, name: Token, rest: Expr) -> Option<()> {
    let text = p.text(name);
    let message = format!("Missing parentheses in call to '{text}'. Did you mean {text}(...)?");
    error(p, between(name, rest), (FindingKind::MissingCallParentheses, message))
}

/// Two expressions side by side, if they are inside brackets.
pub fn missing_comma(p: P, first: Expr, second: Expr) -> Option<()> {
    let nesting = p.state().nesting.get_or_init(|| {
        let add = |open: &mut i32, kind: &Kind| {
            *open += kind.nesting();
            Some(*open)
        };
        p.tokens().kinds().iter().scan(0, add).collect()
    });
    let is_statement = matches!(first, Expr::Name(name) if is_print_or_exec(name.id));
    if is_statement || nesting[p.next_token().index - 1] == 0 {
        return None;
    }
    let place = match p.text(first).contains(['\n', '\r']) {
        true => Place::LastLine(first.span()),
        false => between(first, second).into(),
    };
    error(p, place, (FindingKind::MissingComma, "invalid syntax. Perhaps you forgot a comma?"))
}

/// Whether the brackets or the line that hold a comma end within as many items as CPython has the
/// stack to read on through.
pub fn has_few_items_after(p: P, comma: Token) -> bool {
    const MOST_ITEMS: u32 = 1000;
    let commas_ahead = p.state().commas_ahead.get_or_init(|| {
        let (mut count, mut outer) = (0, Vec::new());
        let add = |&kind: &Kind| {
            count = match (kind, kind.nesting()) {
                (Kind::Comma, _) => count + 1,
                (Kind::Newline, _) => 0,
                (_, 0) => count,
                (_, 1) => outer.pop().unwrap_or(0),
                _ => {
                    outer.push(count);
                    0
                }
            };
            count
        };
        p.tokens().kinds().iter().rev().map(add).collect()
    });
    commas_ahead[commas_ahead.len() - 1 - comma.index] <= MOST_ITEMS
}

/// A generator expression that shares its parentheses with other arguments.
pub fn bare_generator(p: P, element: Expr, clauses: &[&Comprehension]) -> Option<()> {
    let clause = clauses.last()?;
    let span = between(element, clause.ifs.last().unwrap_or(&clause.iter));
    error(p, span, (FindingKind::MissingParentheses, "Generator expression must be parenthesized"))
}

/// A positional argument after those that are `given`.
pub fn late_positional(p: P, given: CallArguments) -> Option<()> {
    let unpacks = given.keywords.iter().any(|keyword| keyword.arg.is_none());
    let unpacking = if unpacks { " unpacking" } else { "" };
    let message = format!("positional argument follows keyword argument{unpacking}");
    error(p, Place::Furthest, (FindingKind::ArgumentOrder, message))
}
