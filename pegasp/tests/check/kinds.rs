//! The kinds and the stages of findings, as the manual lists them.

use pegasp::{Finding, FindingKind, Mode, Options, Source, Stage, Version};

/// The name, the stages and the examples of each row in the manual's table.
fn rows() -> Vec<[&'static str; 3]> {
    let lines = include_str!("../../../docs/parsing.md").lines();
    let table = lines.skip_while(|line| !line.starts_with("| Kind |")).skip(2);
    let row = |line: &'static str| {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        [cells[1].trim_matches('`'), cells[2], cells[3]]
    };
    table.take_while(|line| !line.is_empty()).map(row).collect()
}

/// The error, or else the last warning.
fn finding<'s>(source: impl Into<Source<'s>>, options: &Options) -> Finding {
    match pegasp::check_with(source, options) {
        Ok(mut warnings) => warnings.pop().expect("a finding"),
        Err(error) => Finding::clone(&error),
    }
}

fn identity<'s>(source: impl Into<Source<'s>>, options: &Options) -> (FindingKind, Stage) {
    let finding = finding(source, options);
    (finding.kind, finding.stage)
}

#[test]
fn the_manual_lists_every_kind() {
    let names: Vec<_> = FindingKind::ALL.iter().map(|kind| kind.name()).collect();
    assert_eq!(Vec::from_iter(rows().iter().map(|row| row[0])), names);
}

#[test]
fn the_examples_of_the_manual_have_their_kinds_and_stages() {
    for [name, stages, examples] in rows() {
        // The others describe their sources, which the next test has.
        if !examples.starts_with('`') && !examples.starts_with("A warning") {
            continue;
        }
        let (mut met, mut is_warning) = (Vec::new(), false);
        let parts: Vec<_> = examples.split('`').collect();
        for [before, example] in parts.as_chunks().0 {
            is_warning |= before.contains("warning");
            let source = example.replace('⏎', "\n").replace('·', " ").replace('→', "\t");
            let found = finding(source.as_bytes(), &Options::default());
            assert_eq!(
                (found.kind.name(), found.class.is_warning()),
                (name, is_warning),
                "{example}"
            );
            met.push(found.stage.name());
        }
        met.dedup();
        assert_eq!(met.join(", "), stages, "{name}");
    }
}

#[test]
fn what_is_too_long_or_odd_for_the_manual() {
    let of = |source: &str| identity(source.as_bytes(), &Options::default());
    let nested = |header: &str, count| {
        let lines = (0..count).map(|depth| format!("{}{header}\n", " ".repeat(depth)));
        lines.collect::<String>() + &" ".repeat(count) + "pass"
    };
    assert_eq!(of("a\0"), (FindingKind::NullByte, Stage::Decoding));
    assert_eq!(
        of("\u{feff}# coding: latin-1"),
        (FindingKind::ConflictingEncoding, Stage::Decoding)
    );
    assert_eq!(of(&nested("if a:", 100)), (FindingKind::TooManyIndents, Stage::Tokenizer));
    assert_eq!(of(&"(".repeat(201)), (FindingKind::TooDeep, Stage::Tokenizer));
    assert_eq!(of(&("-".repeat(30_000) + "a")), (FindingKind::TooDeep, Stage::Parser));
    assert_eq!(of(&nested("while a:", 22)), (FindingKind::TooDeep, Stage::Compiler));

    let single = Options { mode: Mode::Single, ..Options::default() };
    assert_eq!(identity("a\nb", &single), (FindingKind::MultipleStatements, Stage::Parser));

    let typed = Options { type_comments: true, ..Options::default() };
    let misplaced = (FindingKind::MisplacedTypeComment, Stage::Parser);
    assert_eq!(identity("def f(*, # type: int\n a): pass", &typed), misplaced);

    let unsupported = |stage| (FindingKind::UnsupportedSyntax, stage);
    let feature = Options { feature_version: Some(7), ..Options::default() };
    assert_eq!(identity("(a := 1)", &feature), unsupported(Stage::Parser));
    let target = Options { target_version: Some(Version::V3_10), ..Options::default() };
    assert_eq!(identity("a[*b]", &target), unsupported(Stage::Parser));
    assert_eq!(identity("[(a := 1) for a.b in c]", &target), unsupported(Stage::SymbolTable));
    assert_eq!(identity(nested("while a:", 21), &target), unsupported(Stage::Compiler));
}

#[test]
fn a_hint_goes_by_the_kind_and_not_by_the_words() {
    let mut error = finding("improt os", &Options::default());
    error.msg = "ungültige Syntax".into();
    assert_eq!(
        pegasp::keyword_hint("improt os", &error).unwrap().kind,
        FindingKind::MisspeltKeyword
    );
}

#[test]
fn tokenize_has_its_own_words_for_the_same_kinds() {
    let [lexed, parsed] =
        [pegasp::tokenize("'''a").unwrap_err(), pegasp::parse("'''a").unwrap_err()];
    assert_ne!(lexed.msg, parsed.msg);
    assert_eq!((lexed.kind, lexed.stage), (parsed.kind, parsed.stage));
}
