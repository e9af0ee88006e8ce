//! Tries the neatest edit first, and prints more afresh until the text parses to the tree.

use pegasp_tokenizer::{Settings, tokenize};
use pegasp_tokens::TokenKind;
use rustc_hash::FxHashSet;

use super::changes::{Afresh, renames};
use super::layout::{Bytes, Layout};
use super::normal::normalise;
use super::origins::Origins;
use super::output::Output;
use super::verify::differences;
use super::writer::{Context, Writer};
use super::{RewriteError, comments, type_comments};
use crate::ast::{AnyNode, Mod, Node, NodeId};
use crate::{Arena, Mode, Options, Tree};

/// How many statements are printed afresh one by one, before all are.
const MAX_RETRIES: usize = 16;

/// Words that are names in most places but not in all.
const SOFT_KEYWORDS: [&str; 5] = ["_", "case", "lazy", "match", "type"];

/// Why an attempt has failed, and in which statement.
struct Failure {
    error: RewriteError,
    statement: Option<NodeId>,
}

pub(super) fn write<'t>(
    tree: &'t Tree,
    root: Mod<'_>,
    can_encode: &dyn Fn(char) -> bool,
) -> Result<Output<'t>, RewriteError> {
    if !tree.repairs().is_empty() {
        return Err(RewriteError::Recovered);
    }
    if let Some(output) = only_renamed(tree, root) {
        return Ok(output);
    }
    if root.kind_name() != tree.root().kind_name() {
        let (found, expected) = (root.kind_name(), tree.root().kind_name());
        return Err(RewriteError::OtherRoot { expected, found });
    }
    let is_typed = [root, tree.root()].into_iter().any(type_comments::has_type_comments);
    let arena = Arena::new();
    let root = normalise(&arena, root).into_any();
    let (layout, origins) = (Layout::new(tree.source(), tree.lines()), Origins::new(tree, root));
    let mut afresh = Afresh::default();
    loop {
        let statement = root.node_id();
        let context = Context {
            shift: ("", ""),
            is_enclosed: false,
            quote: None,
            is_afresh: false,
            is_docstring: false,
            statement,
        };
        let mut writer = Writer {
            tree,
            arena: &arena,
            layout: &layout,
            origins: &origins,
            afresh: &afresh,
            can_encode,
            out: Output::new(tree.source()),
            context,
            taken: FxHashSet::default(),
            departures: comments::Departures::default(),
            suspects: Vec::new(),
            error: None,
        };
        writer.root(root);
        let Writer { mut out, departures, suspects, error, .. } = writer;
        if let Some(error) = error {
            return Err(error.into());
        }
        let restored = comments::restore(&out, &layout, departures);
        out.amend(&restored);
        let suspect = |offset: usize| {
            let unmoved = |at: usize, (place, text): &(Bytes, String)| {
                if place.start < at { at.saturating_sub(text.len()).max(place.start) } else { at }
            };
            let offset = restored.iter().fold(offset, unmoved);
            suspects[..suspects.partition_point(|it| it.0 <= offset)].last().map(|it| it.1)
        };
        let Err(failure) = verify(&mut out, root, is_typed, suspect) else {
            return Ok(out.of(tree.source()));
        };
        if afresh.is_all {
            return Err(failure.error);
        }
        let is_new = failure.statement.is_some_and(|it| afresh.statements.insert(it));
        afresh.is_all = !is_new || afresh.statements.len() > MAX_RETRIES;
    }
}

/// One plain name for another parses as the old did, so it needs no tokens and no proof.
fn only_renamed<'t>(tree: &'t Tree, root: Mod<'_>) -> Option<Output<'t>> {
    let (mut out, mut at) = (Output::new(tree.source()), 0);
    let mut plain = FxHashSet::default();
    for (span, name) in renames(tree, root.into_any())? {
        if plain.insert(name) && !is_plain_name(name) {
            return None;
        }
        out.copy(at..span.start as usize);
        out.push(name);
        at = span.end as usize;
    }
    out.copy(at..tree.source().len());
    Some(out)
}

fn is_plain_name(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !SOFT_KEYWORDS.contains(&name)
        && tokenize(name, Settings::default()).tokens.kinds().first() == Some(&TokenKind::Name)
}

/// `suspect` gives the statement that was being written at an offset.
fn verify(
    out: &mut Output<'_>,
    root: AnyNode<'_>,
    type_comments: bool,
    suspect: impl Fn(usize) -> Option<NodeId>,
) -> Result<(), Failure> {
    let mode = match root {
        AnyNode::Expression(_) => Mode::Eval,
        AnyNode::Interactive(_) => Mode::Single,
        AnyNode::FunctionType(_) => Mode::FuncType,
        _ => Mode::Exec,
    };
    let unwritable =
        |reason, statement| Failure { error: RewriteError::Unwritable(reason), statement };
    let options = Options { mode, type_comments, ..Options::default() };
    // One may have been left behind by its node. Those that are wanted are then put back below.
    if type_comments && crate::parse_with(&out.text, &options).is_err() {
        out.amend(&type_comments::removals(&out.text));
    }
    for is_amended in [false, true] {
        let parsed = crate::parse_with(&out.text, &options).map_err(|error| {
            let line = error.text.as_deref().unwrap_or_default();
            let reason = format!("{}, in `{}`", error.msg, excerpt(line));
            unwritable(reason, suspect(error.span.start as usize))
        })?;
        let found = differences(root, parsed.root().into_any());
        if let Some((wanted, other)) = found.node {
            let text = crate::ast::Reflect::span(other).and_then(|span| parsed.text(span));
            let reason = format!(
                "the text of a node `{}` means something else: `{}`",
                wanted.kind_name(),
                excerpt(text.unwrap_or(other.kind_name()))
            );
            return Err(unwritable(reason, found.statement.map(Node::node_id)));
        }
        if found.type_comments.is_empty() {
            return Ok(());
        }
        if !is_amended {
            out.amend(&type_comments::amendments(&parsed, &found.type_comments));
        }
    }
    Err(unwritable("a type comment has no place on the line of its node".to_owned(), None))
}

/// The start of the first line of a text, with no control characters.
fn excerpt(text: &str) -> String {
    let line = text.trim().lines().next().unwrap_or_default();
    line.chars().take(80).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
