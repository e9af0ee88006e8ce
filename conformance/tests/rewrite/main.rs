//! Random edits of each valid case and its twins must come back from `rewrite` as they were made.
//!
//! `PEGASP_REWRITE` names another folder of sources, and `PEGASP_ROUNDS` the edits of each.

mod edits;
mod twins;

use std::collections::HashMap;
use std::path::Path;

use fastrand::Rng;
use pegasp::ast::{AnyNode, Expr, Interpolation, Mod, Node, Transformer, Value};
use pegasp::rewrite::{edits, rewrite_bytes};
use pegasp::{Arena, Options, RewriteError, Source, Span, Tree};
use pegasp_conformance::{Case, home};

/// The longer cases are the deep shapes, which the tests of limits take.
const MAX_BYTES: usize = 2_000;

#[test]
fn random_edits_come_back() {
    let folder = std::env::var_os("PEGASP_REWRITE").map_or(home().join("cases"), Into::into);
    let rounds = std::env::var("PEGASP_ROUNDS").map_or(1, |it| it.parse().unwrap());
    let (mut written, mut faults) = (0, Vec::new());
    for case in Case::read_any(Path::new(&folder)).unwrap() {
        let options = Options { feature_version: None, ..case.options() };
        let Some(tree) = case.parse().ok().filter(|_| case.bytes.len() < MAX_BYTES) else {
            continue;
        };
        for (twin, bytes) in twins::of(&case, &tree) {
            let Ok(tree) = pegasp::parse_with(&bytes, &options) else { continue };
            // The seed must not depend on where the checkout is.
            let own = case.name.strip_prefix(&*folder.to_string_lossy()).unwrap_or(&case.name);
            let name = format!("{} ({twin})", own.replace('\\', "/"));
            let mut rng = Rng::with_seed(crc32fast::hash(name.as_bytes()).into());
            let arena = Arena::new();
            for root in [tree.root(), edits::without_positions(&arena, tree.root())] {
                if rewrite_bytes(&bytes, &tree, root).as_ref() != Ok(&bytes) {
                    faults.push((
                        bytes.len(),
                        format!(
                            "{name} has changed with no edit:\n{}\n{:?}",
                            tree.source(),
                            pegasp::rewrite(&tree, root)
                        ),
                    ));
                }
            }
            for _ in 0..rounds {
                let edited = edits::random(&arena, &tree, &mut rng);
                match check(&bytes, &tree, &edited, &options) {
                    Ok(is_written) => written += usize::from(is_written),
                    Err(fault) => {
                        let wanted = pegasp::unparse(edited.root).unwrap_or_default();
                        let report = format!(
                            "{name}, {:?}:\n{}\n--- wanted\n{wanted}\n--- {fault}",
                            edited.names,
                            tree.source()
                        );
                        faults.push((report.len(), report));
                    }
                }
            }
        }
    }
    faults.sort();
    let shortest: Vec<_> = faults.iter().take(12).map(|it| it.1.as_str()).collect();
    assert!(
        faults.is_empty(),
        "{} faults in {written}:\n\n{}",
        faults.len(),
        shortest.join("\n\n=====\n")
    );
    assert!(written > 1000, "only {written} edited trees had a text");
}

/// Whether the tree has a text. `unparse` is the witness that it has.
fn check(
    bytes: &[u8],
    tree: &Tree,
    edited: &edits::Edited<'_>,
    options: &Options,
) -> Result<bool, String> {
    let result = rewrite_bytes(bytes, tree, edited.root);
    let witness = pegasp::unparse(edited.root).ok();
    let witness = witness.and_then(|text| pegasp::parse_with(text + "\n", options).ok());
    if !witness.is_some_and(|witness| is_equal(witness.root(), edited.root)) {
        return Ok(false);
    }
    // The edits have one name outside ASCII, which not every encoding can hold.
    let has_all_names = matches!(Source::from(bytes).encoding(), Some("utf-8" | "iso-8859-1"));
    if !has_all_names && result == Err(RewriteError::Unencodable('é')) {
        return Ok(false);
    }
    let new = result.map_err(|error| error.to_string())?;
    let parsed = pegasp::parse_with(&new, options).map_err(|error| error.to_string())?;
    let (old, text) = (tree.source(), parsed.source());
    let fault = |what: &str| Err(format!("{what}:\n{text}"));
    if !is_equal(parsed.root(), edited.root) {
        return fault("another tree");
    }
    let has_bare_newline = |text: &str| text.replace("\r\n", "").contains('\n');
    if old.contains("\r\n") && !has_bare_newline(old) && has_bare_newline(text) {
        return fault("another line ending");
    }
    let mut kept: HashMap<_, i32> = HashMap::new();
    parsed.comments().for_each(|comment| *kept.entry(comment.string).or_default() += 1);
    let line = |offset| tree.lines().line_and_column(offset).0;
    let is_deleted = |at: Span| {
        edited.deleted.iter().any(|it| (line(it.start)..=line(it.end)).contains(&line(at.start)))
    };
    let is_in_tree = |text: &str| options.type_comments && text.contains("type:");
    for comment in tree.comments().filter(|it| !is_deleted(it.span) && !is_in_tree(it.string)) {
        let count = kept.entry(comment.string).or_default();
        *count -= 1;
        if *count < 0 {
            return fault(&format!("lost {}", comment.string));
        }
    }
    let mut patched = old.to_owned();
    for edit in edits(tree, edited.root).unwrap().iter().rev() {
        patched.replace_range(edit.span.range(), &edit.text);
    }
    if patched == pegasp::rewrite(tree, edited.root).unwrap() {
        Ok(true)
    } else {
        fault("other edits")
    }
}

/// Equality but for what follows from the layout: a t-string's code, and the lines of ignores.
fn is_equal(a: Mod<'_>, b: Mod<'_>) -> bool {
    struct Plain<'a>(&'a Arena);

    impl<'a> Transformer<'a> for Plain<'a> {
        fn arena(&self) -> &'a Arena {
            self.0
        }

        fn transform_interpolation(&mut self, node: &'a Interpolation<'a>) -> Expr<'a> {
            Expr::Interpolation(
                self.0.alloc(Interpolation { str: Value::None, ..*node.fold(self) }),
            )
        }
    }

    let arena = Arena::new();
    match [a, b].map(|root| Plain(&arena).transform_mod(root).into_any()) {
        [AnyNode::Module(a), AnyNode::Module(b)] => a.body == b.body,
        [a, b] => a == b,
    }
}
