//! What holds of `pegasp::recover`, whatever the source. The fuzz target includes this file too.

use pegasp::ast::{AnyNode, Node, Reflect, compare_with_positions, iter_child_nodes, preorder};
use pegasp::{Finding, Options, Source, Span, Tree};

/// Recovers from the errors of a source, and tells the first promise that is broken.
pub fn audit(source: Source, options: &Options) -> Result<(), String> {
    let (tree, errors) = pegasp::recover_with(source.clone(), options);
    let first = match pegasp::parse_with(source, options) {
        Err(first) => first,
        Ok(valid) => {
            let is_same =
                compare_with_positions(tree.root(), tree.lines(), valid.root(), valid.lines());
            return demand(
                is_same && errors.is_empty() && tree.repairs().is_empty(),
                "valid source is repaired",
            );
        }
    };
    demand(errors.first() == Some(&*first), "the first error is not that of `parse`")?;
    demand(
        errors[1..].is_sorted_by_key(|it| (it.lineno, it.offset)),
        "the errors are out of order",
    )?;
    let is_placed = |it: &Finding| tree.text(it.span).is_some();
    demand(errors.iter().chain(tree.warnings()).all(is_placed), "a finding is not in the source")?;
    demand(are_in_order(tree.repairs().iter().map(|it| it.span)), "the repairs are out of order")?;
    if !tree.repairs().is_empty() {
        demand(pegasp::unparse(tree.root()).is_err(), "the tree has no hole")?;
    }
    let is_text = |token: pegasp::Token| tree.text(token.span) == Some(token.string);
    demand(tree.tokens().all(is_text), "a token is not in the source")?;
    preorder(tree.root()).try_for_each(|node| spans(&tree, node))
}

fn demand(holds: bool, complaint: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(complaint.to_owned()) }
}

fn are_in_order(spans: impl Iterator<Item = Span>) -> bool {
    spans.flat_map(|span| [span.start, span.end]).is_sorted()
}

/// A node holds its children, and a list has them in order, as far as that is so in CPython's trees.
fn spans(tree: &Tree, node: AnyNode) -> Result<(), String> {
    let complain = |holds, what: &str| demand(holds, &format!("{} {what}", node.kind_name()));
    let own = Reflect::span(node);
    complain(own.is_none_or(|span| tree.text(span).is_some()), "is not in the source")?;
    if matches!(node, AnyNode::JoinedStr(_) | AnyNode::TemplateStr(_)) {
        return Ok(());
    }
    for (index, field) in node.kind().fields.iter().enumerate() {
        let items = node.field(index).values().filter_map(|value| match value {
            pegasp::ast::Field::Node(child) => Reflect::span(child),
            _ => None,
        });
        complain(are_in_order(items), &format!("has its {} out of order", field.name))?;
    }
    let has_decorators = matches!(
        node,
        AnyNode::FunctionDef(_) | AnyNode::AsyncFunctionDef(_) | AnyNode::ClassDef(_)
    );
    let holds = |span: Span| {
        own.is_none_or(|own| span.end <= own.end && (own.start <= span.start || has_decorators))
    };
    complain(
        iter_child_nodes(node).filter_map(Reflect::span).all(holds),
        "does not hold its children",
    )
}
