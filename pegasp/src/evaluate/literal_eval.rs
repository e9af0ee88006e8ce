//! `ast.literal_eval`

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::ast::{
    AnyNode, BinOp, Dict, Expr, Field, Node, Operator, Reflect, Value, descend, iter_fields,
};
use crate::constant::{Key, Literal, number};
use crate::{Arena, LineIndex, Mode, Options, SyntaxError};

/// A [`Literal`] is cloned and dropped by recursion. Source stops at 200 brackets.
const MAX_DEPTH: usize = 256;

/// The value of text that holds only literals, as Python's `ast.literal_eval` gives it. Nothing is
/// run, so the text need not be trusted.
///
/// ```
/// use pegasp::{Literal, literal_eval};
///
/// assert_eq!(literal_eval("[-1, 'a']")?, Literal::List(vec![Literal::Int(-1), Literal::Str("a".into())]));
/// assert_eq!(literal_eval("{1: 'a', 1.0: 'b'}")?.to_string(), "{1: 'b'}");
/// assert!(literal_eval("open('secret')").is_err());
/// # Ok::<(), pegasp::LiteralError>(())
/// ```
///
/// # Errors
///
/// If the text is not an expression, or not a literal.
pub fn literal_eval(source: &str) -> Result<Literal, LiteralError> {
    let options = Options { mode: Mode::Eval, ..Options::default() };
    let tree = crate::parse_with(source.trim_start_matches([' ', '\t']), &options)?;
    literal_eval_node(tree.root(), tree.lines())
}

/// [`literal_eval`] for an expression, or for the root of a parse in [`Mode::Eval`]. With the
/// `lines` of its source, an error names the line.
///
/// # Errors
///
/// If the node is not a literal.
pub fn literal_eval_node<'a, 'l>(
    node: impl Node<'a, Any = AnyNode<'a>>,
    lines: impl Into<Option<&'l LineIndex>>,
) -> Result<Literal, LiteralError> {
    let evaluator = Evaluator { lines: lines.into(), arena: &Arena::new() };
    match node.into_any() {
        AnyNode::Expression(root) => evaluator.value(root.body, 0),
        node => evaluator.value(Expr::from_any(node).ok_or_else(|| evaluator.malformed(node))?, 0),
    }
}

/// Why there is no value. Each variant is one of Python's exceptions, and has its message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LiteralError {
    /// The text is not an expression.
    Syntax(SyntaxError),
    /// `ValueError`: the expression is not a literal, or is nested too deeply.
    Malformed(String),
    /// `TypeError`: a list, set or dict is used as a key or in a set.
    Unhashable(String),
    /// `OverflowError`: the real part of a complex number is too large.
    Overflow,
}

impl From<SyntaxError> for LiteralError {
    fn from(error: SyntaxError) -> LiteralError {
        LiteralError::Syntax(error)
    }
}

impl fmt::Display for LiteralError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LiteralError::Syntax(error) => error.fmt(f),
            LiteralError::Malformed(message) | LiteralError::Unhashable(message) => message.fmt(f),
            LiteralError::Overflow => f.write_str("int too large to convert to float"),
        }
    }
}

impl std::error::Error for LiteralError {}

struct Evaluator<'a, 'l> {
    lines: Option<&'l LineIndex>,
    /// For negated big integers.
    arena: &'a Arena,
}

impl<'a> Evaluator<'a, '_> {
    fn value(&self, node: Expr<'a>, depth: usize) -> Result<Literal, LiteralError> {
        if depth > MAX_DEPTH {
            return Err(LiteralError::Malformed("the literal is nested too deeply".to_owned()));
        }
        let all = |items: &[Expr<'a>]| -> Result<Vec<_>, _> {
            items.iter().map(|&item| self.value(item, depth + 1)).collect()
        };
        descend(|| match node {
            Expr::Tuple(tuple) => all(tuple.elts).map(Literal::Tuple),
            Expr::List(list) => all(list.elts).map(Literal::List),
            Expr::Set(set) => self.set(set.elts, depth + 1),
            Expr::Dict(dict) if dict.keys.len() == dict.values.len() => self.dict(dict, depth + 1),
            Expr::Call(call)
                if call.func.as_name().is_some_and(|name| name.id == "set")
                    && call.args.is_empty()
                    && call.keywords.is_empty() =>
            {
                Ok(Literal::Set(Vec::new()))
            }
            Expr::BinOp(sum) => self.complex(sum),
            _ => self.scalar(node).map(Literal::from),
        })
    }

    fn scalar(&self, node: Expr<'a>) -> Result<Value<'a>, LiteralError> {
        let value = match node {
            Expr::Constant(constant) => Some(constant.value),
            Expr::UnaryOp(unary) => (unary.operand.as_constant())
                .and_then(|operand| number::signed(unary.op, operand.value, self.arena)),
            _ => None,
        };
        value.ok_or_else(|| self.malformed(node))
    }

    fn complex(&self, node: &'a BinOp<'a>) -> Result<Literal, LiteralError> {
        if let (Expr::Constant(_) | Expr::UnaryOp(_), Expr::Constant(right)) =
            (node.left, node.right)
            && matches!(node.op, Operator::Add | Operator::Sub)
            && let left = self.scalar(node.left)?
            && number::is_real(left)
            && matches!(right.value, Value::Complex { .. })
        {
            let sum = number::complex(left, node.op, right.value);
            return sum.map(Literal::from).ok_or(LiteralError::Overflow);
        }
        Err(self.malformed(Expr::BinOp(node)))
    }

    fn set(&self, nodes: &[Expr<'a>], depth: usize) -> Result<Literal, LiteralError> {
        let (mut items, mut seen) = (Vec::new(), HashSet::new());
        for &node in nodes {
            let item = self.value(node, depth)?;
            if seen.insert(key(&item, "a set element")?) {
                items.push(item);
            }
        }
        Ok(Literal::Set(items))
    }

    /// Of equal keys the first stays, with the value of the last.
    fn dict(&self, node: &Dict<'a>, depth: usize) -> Result<Literal, LiteralError> {
        let (mut entries, mut places) = (Vec::new(), HashMap::new());
        for (&name, &value) in node.keys.iter().zip(node.values) {
            let name = name.ok_or_else(|| LiteralError::Malformed(format!("{MALFORMED}: None")))?;
            let (name, value) = (self.value(name, depth)?, self.value(value, depth)?);
            let place = *places.entry(key(&name, "a dict key")?).or_insert(entries.len());
            match entries.get_mut(place) {
                Some((_, earlier)) => *earlier = value,
                None => entries.push((name, value)),
            }
        }
        Ok(Literal::Dict(entries))
    }

    #[cold]
    fn malformed(&self, node: impl Node<'a, Any = AnyNode<'a>>) -> LiteralError {
        let node = node.into_any();
        let start = Reflect::span(node).and_then(|span| span.position(self.lines).start);
        let line = start.filter(|start| start.line != 0).map(|it| format!(" on line {}", it.line));
        let shown = summary(Field::Node(node), 3);
        LiteralError::Malformed(format!("{MALFORMED}{}: {shown}", line.unwrap_or_default()))
    }
}

const MALFORMED: &str = "malformed node or string";

fn key(literal: &Literal, role: &str) -> Result<Key, LiteralError> {
    Key::of(literal).map_err(|inner| {
        let outer = if matches!(literal, Literal::Tuple(_)) { "tuple" } else { inner };
        LiteralError::Unhashable(format!(
            "cannot use '{outer}' as {role} (unhashable type: '{inner}')"
        ))
    })
}

/// Python's `repr` of a node: only `levels` deep, and only the two ends of each list.
fn summary<'a>(field: Field<'a, AnyNode<'a>>, levels: usize) -> String {
    match field {
        Field::Node(node) if levels == 0 => format!("{}(...)", node.kind_name()),
        Field::Node(node) => {
            let show = |(name, field)| format!("{name}={}", summary(field, levels - 1));
            let fields: Vec<String> = iter_fields(node).map(show).collect();
            format!("{}({})", node.kind_name(), fields.join(", "))
        }
        Field::List(items) => {
            let mut items = items.iter().map(|item| summary(item, levels));
            let (first, last) = (items.next(), items.next_back());
            let gap = (items.len() > 0).then(|| "...".to_owned());
            format!("[{}]", [first, gap, last].into_iter().flatten().collect::<Vec<_>>().join(", "))
        }
        Field::None => Value::None.to_string(),
        Field::Str(text) => Value::from(text).to_string(),
        Field::Int(number) => number.to_string(),
        Field::Float(number) => Value::Float(number).to_string(),
        Field::Bool(value) => Value::Bool(value).to_string(),
        // Such a number would take long to print, and Python refuses to.
        Field::Constant(Value::BigInt(number)) if number.signed_bytes_le().len() > 2000 => {
            "...".to_owned()
        }
        Field::Constant(value) => value.to_string(),
    }
}
