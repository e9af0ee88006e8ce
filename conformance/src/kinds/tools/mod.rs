//! What the other functions of `ast` give, and `tokenize`, and the hints of `traceback`.

mod built;

use std::fmt::Write;

use pegasp::ast::{Value, walk};
use pegasp::{Arena, Class, DumpOptions, LiteralError, Options, Token, TokenType, Tree};

use crate::{Case, Kind, describe};

pub const KINDS: &[Kind] = &[
    Kind { name: "unparse", oracle: "tools.unparsed", ours: |case| of_tree(case, unparsed) },
    Kind { name: "optimize", oracle: "tools.optimized", ours: |case| of_tree(case, optimized) },
    Kind { name: "literal", oracle: "tools.literal", ours: |case| of_tree(case, literal) },
    Kind { name: "excerpts", oracle: "tools.excerpts", ours: |case| of_tree(case, excerpts) },
    Kind { name: "tokens", oracle: "tools.tokens", ours: tokens },
    Kind { name: "hint", oracle: "tools.hint", ours: hint },
    Kind {
        name: "built",
        oracle: "tools.built",
        ours: |case| of_tree(case, |calls| built::validated_and_unparsed(case, calls)),
    },
];

/// How many nodes of a tree have their source segment compared.
const SEGMENTS: usize = 12;

fn of_tree(case: &Case, answer: impl Fn(&Tree) -> String) -> String {
    case.parse().map_or_else(|error| describe(Some(&error), &[]), |tree| answer(&tree))
}

/// The source, and whether it parses to an equal tree: for a few trees Python's does not.
fn unparsed(tree: &Tree) -> String {
    let source = match pegasp::unparse_with_lines(tree.root(), tree.lines()) {
        Ok(source) => source,
        Err(error) => return error.to_string(),
    };
    let is_same = pegasp::parse(&source).is_ok_and(|again| again.root() == tree.root());
    let is_told = is_same || tree.root().as_module().is_none();
    format!("{source}\n{}", if is_told { "" } else { "(parses to another tree)\n" })
}

fn optimized(tree: &Tree) -> String {
    let arena = Arena::new();
    let options = DumpOptions { include_attributes: true, ..DumpOptions::default() };
    let [plain, first, second] = [0, 1, 2].map(|level| {
        let root = pegasp::optimize(&arena, tree.root(), level, tree.lines());
        pegasp::dump(root, &options, tree.lines())
    });
    let change = |old: &str, new: &str| if old == new { "same".into() } else { new.to_owned() };
    format!("1: {}\n2: {}\n", change(&plain, &first), change(&first, &second))
}

fn literal(tree: &Tree) -> String {
    match pegasp::literal_eval_node(tree.root(), tree.lines()) {
        Ok(value) => format!("{value}\n"),
        Err(error @ LiteralError::Unhashable(_)) => format!("TypeError {error}\n"),
        Err(error @ LiteralError::Overflow) => format!("OverflowError {error}\n"),
        Err(error) => format!("ValueError {error}\n"),
    }
}

fn excerpts(tree: &Tree) -> String {
    let docstrings = walk(tree.root()).filter_map(|node| pegasp::get_docstring(node, true));
    let segments =
        walk(tree.root()).filter_map(|node| pegasp::get_source_segment(tree.source(), node, true));
    let texts = docstrings.chain(segments.take(SEGMENTS));
    texts.map(|text| Value::from(&*text).to_string() + "\n").collect()
}

fn tokens(case: &Case) -> String {
    let (tokens, error) = match pegasp::tokenize_partial(case.source()) {
        Ok(lexed) => lexed,
        Err(error) => return describe(Some(&error), &[]),
    };
    if let Some(error) = error {
        let class =
            if error.class == Class::SyntaxError { "TokenError" } else { error.class.name() };
        let [line, column] = [error.lineno, error.offset].map(Option::unwrap_or_default);
        return format!("{class} {line}:{column} {}\n", error.msg);
    }
    let mut text = String::new();
    for Token { exact_kind, string, start, end, .. } in &tokens {
        let string = Value::from(string);
        _ = write!(text, "{exact_kind} {string} {},{}-{},{}", start.0, start.1, end.0, end.1);
        text.push(if exact_kind == TokenType::Newline { '\n' } else { ' ' });
    }
    let of_text = tokens.iter().filter(|token| token.kind != TokenType::Encoding);
    let kept = pegasp::parse_with(case.source(), &Options { keep_tokens: true, ..case.options() });
    if case.settings.mode == "exec" && kept.as_ref().is_ok_and(|tree| !tree.tokens().eq(of_text)) {
        text += "(the parse keeps other tokens)";
    }
    text.trim_end().to_owned() + "\n"
}

fn hint(case: &Case) -> String {
    let source = case.source();
    let source = source.to_string_lossy();
    match case.parse().err().and_then(|error| pegasp::keyword_hint(&source, &error)) {
        Some(hinted) => format!("{}: {}\n", &source[hinted.span.range()], hinted.msg),
        None => "no hint\n".to_owned(),
    }
}
