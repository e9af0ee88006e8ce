//! The index and the uses of every valid case, held against the parser and the symbol table.
//!
//! With `PEGASP_CORPUS` set to a folder, its files are taken in place of the cases.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use pegasp::ast::reflect::Holds;
use pegasp::ast::{AnyNode, Field, Node, Reflect, iter_child_nodes, iter_fields, preorder};
use pegasp::symtable::{Flags, Role, ScopeKind, Symbol, Use};
use pegasp::{Options, Span, TokenType, Tree, TreeIndex};
use pegasp_conformance::{Case, home};

/// How many extents of a source are tried by parsing it again.
const MOST_TRIALS: usize = 12;

const KEYWORDS: &str = "False None True _ and as assert async await break case class continue def \
    del elif else except finally for from global if import in is lambda lazy match nonlocal not or \
    pass raise return try type while with yield";

/// Calls `check` on each source that parses, and expects it to count at least `least` things.
fn for_each_tree(least: usize, mut check: impl FnMut(&str, &Tree, &Options) -> usize) {
    let corpus = std::env::var_os("PEGASP_CORPUS");
    let cases = match &corpus {
        Some(folder) => Case::read_any(Path::new(folder)),
        None => Case::read_suite(&home().join("cases")),
    };
    let mut count = 0;
    for case in cases.unwrap().iter().filter(|it| corpus.is_some() || it.bytes.len() < 20_000) {
        count += case.parse().map_or(0, |tree| check(&case.name, &tree, &case.options()));
    }
    println!("{count} checked");
    assert!(count >= least, "only {count} were checked");
}

fn nodes(tree: &Tree) -> impl Iterator<Item = AnyNode<'_>> {
    preorder(tree.root()).filter(|node| !node.kind().plain)
}

fn kinds(node: AnyNode) -> Vec<&'static str> {
    preorder(node).filter(|it| !it.kind().plain).map(Node::kind_name).collect()
}

fn holds(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

#[test]
fn every_name_has_its_own_tokens_and_every_such_token_a_name() {
    for_each_tree(5000, |case, tree, _| {
        let (index, mut named) = (tree.index(), HashSet::new());
        for node in nodes(tree) {
            let fields = iter_fields(node).zip(node.kind().fields);
            let of_names = fields.filter(|(_, info)| info.holds == Holds::Identifier);
            let held =
                of_names.flat_map(|((field, value), _)| value.values().map(move |it| (field, it)));
            let held = held.filter(|(_, value)| !matches!(value, Field::None)).map(|it| it.0);
            assert!(index.names(node).map(|name| name.field).eq(held), "{case}: {node:?}");
            for name in index.names(node) {
                let tokens = index.tokens(name);
                let text = String::from_iter(tokens.iter().map(|token| token.string));
                assert!(text == name.name || !text.is_ascii(), "{case}: {text} for {name:?}");
                assert!(tokens.iter().all(|token| named.insert(token.span)), "{case}: {name:?}");
                assert_eq!(index.token_at(name.span.end - 1), tokens.last().copied(), "{case}");
                let found = index.node_at(name.span.start).map(Node::node_id);
                assert_eq!(found, Some(node.node_id()), "{case}: {name:?}");
            }
        }
        let mut last = "";
        for token in tree.tokens() {
            let is_name = token.kind == TokenType::Name && last != "!";
            let is_keyword = || KEYWORDS.split(' ').any(|word| word == token.string);
            assert!(!is_name || named.contains(&token.span) || is_keyword(), "{case}: {token:?}");
            last = token.string;
        }
        named.len()
    });
}

#[test]
fn children_lie_within_their_parents_and_have_their_tokens() {
    for_each_tree(20_000, |case, tree, _| {
        let (index, tokens) = (tree.index(), Vec::from_iter(tree.tokens()));
        assert!(index.parent(tree.root()).is_none());
        let placed = || nodes(tree).filter(|node| node.as_type_ignore().is_none());
        for (number, node) in placed().enumerate().skip(1) {
            let (span, extent) = (index.span(node).unwrap(), index.extent(node).unwrap());
            let parent = index.parent(node).unwrap();
            assert!(holds(extent, span) && holds(index.extent(parent).unwrap(), extent), "{case}");
            if number < 200 {
                assert!(
                    iter_child_nodes(parent).any(|it| it.node_id() == node.node_id()),
                    "{case}"
                );
                let inside =
                    tokens.iter().filter(|it| holds(span, it.span) && !it.string.is_empty());
                let found = index.tokens(span).iter().filter(|it| !it.string.is_empty());
                assert!(found.eq(inside.clone()), "{case}: {node:?}");
                let comments = inside.filter(|it| it.kind == TokenType::Comment);
                assert!(index.comments(span).iter().eq(comments), "{case}");
            }
        }
        placed().count()
    });
}

#[test]
fn the_node_at_an_offset_holds_it_and_no_child_does() {
    for_each_tree(50_000, |case, tree, _| {
        let (index, length) = (tree.index(), tree.source().len() as u32);
        for offset in 0..length.min(1000) {
            let has =
                |span: Option<Span>| span.is_some_and(|it| (it.start..it.end).contains(&offset));
            let node = index.node_at(offset).unwrap();
            assert!(
                has(if node.as_stmt().is_some() { index.extent(node) } else { index.span(node) }),
                "{case}"
            );
            assert!(
                !iter_child_nodes(node).take(50).any(|it| has(index.span(it))),
                "{case}: {offset}"
            );
        }
        assert!(index.node_at(length).is_none(), "{case}");
        length.min(1000) as usize
    });
}

#[test]
fn the_text_of_a_node_without_a_position_parses_as_that_node() {
    for_each_tree(1000, |case, tree, _| {
        let index = tree.index();
        let check = |node: AnyNode| {
            let text = tree.text(index.extent(node)?)?;
            let source = match node {
                AnyNode::Arguments(_) => format!("def f({text}): pass"),
                AnyNode::Withitem(_) => format!("with ({text},): pass"),
                AnyNode::Comprehension(_) => format!("[_ {text}]"),
                AnyNode::MatchCase(_) => {
                    assert!(text.starts_with("case"), "{case}");
                    return Some(());
                }
                AnyNode::FunctionDef(_) | AnyNode::AsyncFunctionDef(_) | AnyNode::ClassDef(_) => {
                    let before = index.tokens(Span::new(0, index.extent(node)?.start as usize));
                    let starts_line = before.last().is_none_or(|it| it.string.trim().is_empty());
                    let decorators = iter_fields(node).find(|it| it.0 == "decorator_list")?.1;
                    let is_decorated = decorators.values().next().is_some();
                    assert!(starts_line && text.starts_with('@') == is_decorated, "{case}");
                    return Some(());
                }
                _ => return None,
            };
            let again = pegasp::parse(&source).unwrap_or_else(|_| panic!("{case}: {source}"));
            let found = nodes(&again).find(|it| it.kind_index() == node.kind_index()).unwrap();
            assert!(kinds(found) == kinds(node) && text == text.trim(), "{case}: {source}");
            Some(())
        };
        nodes(tree).filter_map(check).count()
    });
}

/// Whether a name can stand in the place of the node.
fn is_replaceable<'t>(node: AnyNode<'t>, index: &TreeIndex<'t>) -> bool {
    let is_in_string = |it: AnyNode| it.as_joined_str().is_some() || it.as_template_str().is_some();
    let ends_call = |it: AnyNode| {
        it.as_call().is_some_and(|call| Some(call.span.end) == node.span().map(|it| it.end))
    };
    match node.as_expr() {
        Some(_)
            if index
                .ancestors(node)
                .take(8)
                .any(|it| is_in_string(it) || it.as_pattern().is_some()) =>
        {
            false
        }
        Some(_) => !index.parent(node).is_some_and(ends_call),
        None => node.as_pattern().is_some(),
    }
}

#[test]
fn an_extent_has_all_the_parentheses_that_can_go_with_the_node_and_no_others() {
    for_each_tree(300, |case, tree, options| {
        let (index, source) = (tree.index(), tree.source());
        let opener = |span: Span| {
            let before = index.tokens(Span::new(0, span.start as usize)).iter().rev();
            before
                .clone()
                .find(|it| !matches!(it.kind, TokenType::Nl | TokenType::Comment))
                .filter(|it| it.string == "(")
        };
        let closer = |span: Span| {
            let after = index.tokens(Span::new(span.end as usize, source.len())).iter();
            after
                .clone()
                .find(|it| !matches!(it.kind, TokenType::Nl | TokenType::Comment))
                .filter(|it| it.string == ")")
        };
        let around = |span| Some(opener(span)?.span.to(closer(span)?.span));
        let all = Vec::from_iter(nodes(tree));
        let is_tried = |node: &AnyNode| node.span().and_then(around).is_some();
        let tried =
            all.iter().enumerate().filter(|(_, it)| is_tried(it) && is_replaceable(**it, &index));
        let mut tried = Vec::from_iter(tried);
        fastrand::Rng::with_seed(0).shuffle(&mut tried);
        tried.truncate(MOST_TRIALS);
        for &(place, &node) in &tried {
            let mut expected = Vec::from_iter(all.iter().map(|it| it.kind_name()));
            let name = if node.as_expr().is_some() { "Name" } else { "MatchAs" };
            expected.splice(place..place + kinds(node).len(), [name]);
            let can_go = |span: Span| {
                let (before, after) =
                    (&source[..span.start as usize], &source[span.end as usize..]);
                let gap = if before.ends_with(char::is_alphanumeric) { " " } else { "" };
                let changed = pegasp::parse_with(format!("{before}{gap}x {after}"), options);
                changed.is_ok_and(|it| kinds(it.root().into()) == expected)
            };
            let extent = index.extent(node).unwrap();
            assert!(
                can_go(extent) && !around(extent).is_some_and(can_go),
                "{case}: {:?}",
                tree.text(extent)
            );
        }
        tried.len()
    });
}

/// Under names that no two variables share, no use can be mistaken. So if each use is of the same
/// variable and has the same binding as before, it was listed under the right one.
#[test]
fn each_variable_can_be_given_a_name_of_its_own() {
    for_each_tree(5000, |case, tree, options| {
        let Ok(table) = pegasp::symtable(tree) else { return 0 };
        let (index, uses) = (tree.index(), table.uses());
        let mut numbers = HashMap::new();
        let (mut renamed, mut done) = (String::new(), 0);
        for found in uses.all() {
            let span = found.span(&index).unwrap();
            assert_eq!(uses.at(span.start, &index).unwrap().span(&index), Some(span), "{case}");
            let Some(definition) = found.definitions().next() else { continue };
            let count = numbers.len();
            let number = *numbers.entry(definition).or_insert_with(|| {
                is_free_to_rename(definition, uses.of(definition)).then_some(count)
            });
            let listed = uses.of(definition);
            assert!(
                listed.len() > 500
                    || listed.iter().any(|it| it.node.node_id() == found.node.node_id()),
                "{case}"
            );
            if let Some(number) = number {
                renamed += &format!("{}v{number}_", &tree.source()[done..span.start as usize]);
                done = span.end as usize;
            }
        }
        let again = pegasp::parse_with(renamed + &tree.source()[done..], options).expect(case);
        let table_again = pegasp::symtable(&again).expect(case);
        let uses_again = table_again.uses();
        assert_eq!(uses.all().len(), uses_again.all().len(), "{case}");
        for (before, after) in uses.all().iter().zip(uses_again.all()) {
            assert_eq!(standing(before), standing(after), "{case}: {before:?}");
        }
        uses.all().len()
    });
}

/// The name of a class mangles others, a class can read two variables by one name, and some names
/// mean something to the compiler, such as those that `__future__` has. A type parameter can be
/// `nonlocal` only behind a class's variable of the same name.
fn is_free_to_rename(variable: Symbol, uses: &[Use]) -> bool {
    let is_safe = |it: &Use| it.definitions().count() == 1 && it.node.as_class_def().is_none();
    let is_import = |it: &Use| it.node.as_alias().is_some_and(|alias| alias.asname.is_none());
    variable.scope().kind() != ScopeKind::Class
        && !variable.name().ends_with("__")
        && variable.name() != "super"
        && !(variable.flags().contains(Flags::TYPE_PARAMETER)
            && uses.iter().any(|it| it.role == Role::Declare))
        && uses
            .iter()
            .all(|it| is_safe(it) && !(it.symbol.scope().parent().is_none() && is_import(it)))
}

/// What a use does, what its scope does with the name, and how deep the defining scopes are.
fn standing(found: &Use) -> (Role, Flags, bool, Vec<usize>) {
    use pegasp::symtable::Binding::{GlobalExplicit, GlobalImplicit};
    let depth =
        |it: Symbol| std::iter::successors(Some(it.scope()), |it| it.parent()).take(50).count();
    let own = found.symbol.flags() - Flags::COMPREHENSION_CELL - Flags::FREE_IN_CLASS;
    let is_global = matches!(found.symbol.binding(), GlobalExplicit | GlobalImplicit);
    let is_in_class = found.symbol.scope().kind() == ScopeKind::Class;
    let depths = found.definitions().take(if is_in_class { 1 } else { 2 }).map(depth).collect();
    (found.role, own, is_global, depths)
}
