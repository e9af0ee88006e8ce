//! From bytes through the parser, recovery and the checker, and from the tree to a dump, source and JSON.
//! The last byte chooses the options, so a Python file is a good seed.

#![no_main]

#[path = "../src/recovery.rs"]
mod recovery;

use libfuzzer_sys::fuzz_target;
use pegasp::ast::{Mod, compare_with_positions};
use pegasp::{Arena, DumpOptions, Finding, Mode, Options, Source, SyntaxError, Tree, Version};

fuzz_target!(|data: &[u8]| {
    let Some((&last, bytes)) = data.split_last() else { return };
    let options = options(last);
    let text = Source::from(bytes).to_string_lossy().into_owned();
    let tree = pegasp::parse_with(bytes, &options);
    assert_placed_in(&text, tree.as_ref().map(Tree::warnings));
    let Ok(tree) = tree else {
        return assert_eq!(recovery::audit(bytes.into(), &options), Ok(()));
    };

    // For an older target, the checker goes by the latest rules first and then by the target's.
    let target_version = Some(Version::ALL[bytes.len() % Version::ALL.len()]);
    let findings = pegasp::check_with(bytes, &Options { target_version, ..options });
    assert_placed_in(&text, findings.as_deref());

    tree.dump(&DumpOptions { include_attributes: true, ..DumpOptions::default() });

    // Python's own text does not always parse back to its tree, so ours need not.
    pegasp::unparse_with_lines(tree.root(), tree.lines()).expect("a parsed tree has a source");

    let arena = Arena::new();
    let json = pegasp::to_json(tree.root(), tree.lines());
    let copy = pegasp::from_json::<Mod>(&arena, &json).expect("our own JSON can be read");
    assert!(compare_with_positions(copy, None, tree.root(), tree.lines()), "{json} differs");
});

fn options(byte: u8) -> Options {
    // A newline stands for the defaults.
    let bits = byte ^ b'\n';
    Options {
        mode: [Mode::Exec, Mode::Eval, Mode::Single, Mode::FuncType][usize::from(bits & 3)],
        type_comments: bits & 4 != 0,
        keep_tokens: bits & 8 != 0,
        feature_version: (bits >= 16).then_some(bits >> 4),
        ..Options::default()
    }
}

fn assert_placed_in(text: &str, outcome: Result<&[Finding], &SyntaxError>) {
    let error = outcome.err().map(|error| &**error);
    for finding in outcome.unwrap_or_else(SyntaxError::warnings).iter().chain(error) {
        assert!(text.get(finding.span.range()).is_some(), "{finding:?} is not in the source");
    }
}
