//! Finds the fields that a dialect adds to a standard node, which have no place in the text.

use std::sync::LazyLock;

use crate::ast::{AnyNode, Field, Reflect, preorder};

/// Each standard node, and then the fields that the writer knows.
const KNOWN: &str = "\
    Module body type_ignores
    Interactive body
    Expression body
    FunctionType argtypes returns
    FunctionDef name args body decorator_list returns type_comment type_params
    AsyncFunctionDef name args body decorator_list returns type_comment type_params
    ClassDef name bases keywords body decorator_list type_params
    Return value
    Delete targets
    Assign targets value type_comment
    TypeAlias name type_params value
    AugAssign target op value
    AnnAssign target annotation value simple
    For target iter body orelse type_comment
    AsyncFor target iter body orelse type_comment
    While test body orelse
    If test body orelse
    With items body type_comment
    AsyncWith items body type_comment
    Match subject cases
    Raise exc cause
    Try body handlers orelse finalbody
    TryStar body handlers orelse finalbody
    Assert test msg
    Import names is_lazy
    ImportFrom module names level is_lazy
    Global names
    Nonlocal names
    Expr value
    Pass
    Break
    Continue
    BoolOp op values
    NamedExpr target value
    BinOp left op right
    UnaryOp op operand
    Lambda args body
    IfExp test body orelse
    Dict keys values
    Set elts
    ListComp elt generators
    SetComp elt generators
    DictComp key value generators
    GeneratorExp elt generators
    Await value
    Yield value
    YieldFrom value
    Compare left ops comparators
    Call func args keywords
    FormattedValue value conversion format_spec
    Interpolation value str conversion format_spec
    JoinedStr values
    TemplateStr values
    Constant value kind
    Attribute value attr ctx
    Subscript value slice ctx
    Starred value ctx
    Name id ctx
    List elts ctx
    Tuple elts ctx
    Slice lower upper step
    comprehension target iter ifs is_async
    ExceptHandler type name body
    arguments posonlyargs args vararg kwonlyargs kw_defaults kwarg defaults
    arg arg annotation type_comment
    keyword arg value
    alias name asname
    withitem context_expr optional_vars
    match_case pattern guard body
    MatchValue value
    MatchSingleton value
    MatchSequence patterns
    MatchMapping keys patterns rest
    MatchClass cls patterns kwd_attrs kwd_patterns
    MatchStar name
    MatchAs pattern name
    MatchOr patterns
    TypeIgnore lineno tag
    TypeVar name bound default_value
    ParamSpec name default_value
    TypeVarTuple name default_value
";

pub(super) const UNWRITTEN: &str = "it uses a field that standard Python does not have";

static ADDED: LazyLock<Vec<(usize, usize)>> = LazyLock::new(|| added(KNOWN));

/// Whether the node itself has something in a field that the writer does not know.
pub(super) fn is_unwritten(node: AnyNode<'_>) -> bool {
    uses(&ADDED, node)
}

/// The first node that has something in a field that the writer does not know.
pub(super) fn first_unwritten(root: AnyNode<'_>) -> Option<AnyNode<'_>> {
    first_with(&ADDED, root)
}

/// The index of the kind and of the field, for each that a known node has beyond `known`.
fn added(known: &str) -> Vec<(usize, usize)> {
    let mut added = Vec::new();
    for row in known.lines() {
        let row: Vec<_> = row.split_ascii_whitespace().collect();
        let Some(index) = AnyNode::kinds().iter().position(|kind| kind.name == row[0]) else {
            continue;
        };
        let fields = AnyNode::kinds()[index].fields;
        let is_new = |&at: &usize| !row[1..].contains(&fields[at].name);
        added.extend((0..fields.len()).filter(is_new).map(|at| (index, at)));
    }
    added
}

fn first_with<'a>(fields: &[(usize, usize)], root: AnyNode<'a>) -> Option<AnyNode<'a>> {
    if fields.is_empty() {
        return None;
    }
    preorder(root).find(|&node| uses(fields, node))
}

fn uses(fields: &[(usize, usize)], node: AnyNode<'_>) -> bool {
    fields.iter().any(|&(kind, at)| kind == node.kind_index() && !is_unset(node.field(at)))
}

/// Whether a field is as standard syntax would leave it. Python's own flags are an `int`.
fn is_unset<'a>(field: Field<'a, AnyNode<'a>>) -> bool {
    match field {
        Field::None | Field::Int(0) | Field::Bool(false) => true,
        Field::List(items) => items.is_empty(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ast::Node;

    #[test]
    fn an_added_field_is_found_only_where_it_is_set() {
        let fields = added("While test body\nImport names\nReturn");
        let found = |source| {
            let tree = crate::parse(source).unwrap();
            first_with(&fields, tree.root().into_any()).map(Node::kind_name)
        };
        assert_eq!(found("import a\nwhile a: return\nif a: pass\nelse: pass"), None);
        assert_eq!(found("while a: pass\nelse: pass"), Some("While"));
        assert_eq!(found("lazy import a"), Some("Import"));
        assert_eq!(found("def f(): return 0"), Some("Return"));
    }
}
