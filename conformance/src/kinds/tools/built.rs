//! Trees that no parse gives. A case writes one as the calls that `ast.dump` prints.

use pegasp::ast::reflect::{FieldInfo, Holds, Part, Parts, Shape};
use pegasp::ast::{AnyNode, Expr, ExprContext, Field, Mod, Node, Reflect, Unaryop, Value};
use pegasp::{Arena, Point, Position, ToSpan, Tree, ValidTree};

use crate::{Case, describe};

/// What `validate`, the checker and `unparse` make of the tree. Missing positions are filled in,
/// unless the case is named as `unplaced`.
pub fn validated_and_unparsed(case: &Case, calls: &Tree) -> String {
    let arena = Arena::new();
    let root = calls.root().as_expression().and_then(|root| node(&arena, root.body));
    let Some(mut root) = root.and_then(Mod::from_any) else { return "not a tree\n".to_owned() };
    if !case.name.contains("unplaced") {
        root = pegasp::fix_missing_locations(&arena, root);
    }
    let verdict = match ValidTree::new(root, None).map(ValidTree::check) {
        Ok(Ok(warnings)) => format!("valid\n{}", describe(None, &warnings)),
        Ok(Err(error)) => format!("valid\n{}", describe(Some(&error), error.warnings())),
        Err(_) if pegasp::validate(root, None).is_ok() => "valid\n(no code)\n".to_owned(),
        Err(error) => format!("{error}\n"),
    };
    format!("{verdict}{}\n", pegasp::unparse(root).as_deref().unwrap_or("(no source)"))
}

fn node<'a>(arena: &'a Arena, call: Expr<'a>) -> Option<AnyNode<'a>> {
    let call = call.as_call()?;
    let name = call.func.as_name()?.id;
    let kind = AnyNode::kinds().iter().position(|kind| kind.name == name)?;
    let named = |name| call.keywords.iter().find(|it| it.arg == Some(name)).map(|it| it.value);
    let fields = AnyNode::kinds()[kind].fields.iter().enumerate();
    let parts =
        fields.map(|(at, it)| part(arena, it, call.args.get(at).copied().or(named(it.name))));
    let parts: Vec<_> = parts.collect::<Option<_>>()?;

    let [line, column, end_line, end_column] =
        AnyNode::POSITION_NAMES.map(|name| integer(named(name)?));
    let point = |(line, column)| Point { line, column };
    let [start, end] = [line.zip(column), end_line.zip(end_column)].map(|it| it.map(point));
    AnyNode::build(kind, Position { start, end }.to_span(arena), Parts { arena, parts: &parts })
        .ok()
}

fn part<'a>(
    arena: &'a Arena,
    info: &FieldInfo,
    given: Option<Expr<'a>>,
) -> Option<Part<'a, AnyNode<'a>>> {
    let field = |item: Expr<'a>| match (info.holds, constant(arena, item)) {
        (Holds::Constant, value) => value.map(Field::Constant),
        (_, Some(Value::None)) => Some(Field::None),
        (Holds::Node, _) => node(arena, item).map(Field::Node),
        (_, Some(Value::Str(text))) => text.as_str().map(Field::Str),
        _ => integer(item).map(Field::Int),
    };
    Some(match (info.shape, given) {
        (Shape::One | Shape::Optional, Some(item)) => Part::Field(field(item)?),
        (Shape::One, None) => Part::Field(Field::Node(ExprContext::Load.into())),
        (Shape::Optional, None) => Part::Field(Field::None),
        (_, None) => Part::Items(Vec::new()),
        (_, Some(list)) => {
            Part::Items(list.as_list()?.elts.iter().copied().map(field).collect::<Option<_>>()?)
        }
    })
}

fn integer(node: Expr) -> Option<i32> {
    pegasp::literal_eval_node(node, None).ok()?.to_string().parse().ok()
}

fn constant<'a>(arena: &'a Arena, node: Expr<'a>) -> Option<Value<'a>> {
    match node {
        Expr::Constant(node) => Some(node.value),
        Expr::Name(name) if name.id == "nan" => Some(Value::Float(f64::NAN)),
        Expr::UnaryOp(it) if it.op == Unaryop::USub => integer(node).map(Value::from),
        Expr::Tuple(tuple) => {
            let items: Option<Vec<_>> = tuple.elts.iter().map(|&it| constant(arena, it)).collect();
            Some(Value::Tuple(arena.alloc_slice_copy(&items?)))
        }
        _ => None,
    }
}
