use std::collections::BTreeSet;

use bp3::{Arena, parse, transpile};
use pegasp_runtime::tree::{Node, walk};

fn outcome(source: &str) -> String {
    transpile(source).unwrap_or_else(|error| error.to_string())
}

/// The items of the sequence that a right-hand side becomes.
fn items(right: &str) -> String {
    let code = transpile(&format!("ORD[1]\nS --> {right}")).unwrap();
    let first = code.lines().next().unwrap();
    first.strip_prefix(r"Pdef(\S, Pseq([").unwrap().strip_suffix("], 1));").unwrap().to_owned()
}

#[test]
fn notes_get_their_numbers() {
    let french =
        [("do4", 60), ("re4", 62), ("mib4", 63), ("fa#3", 54), ("sol9", 127), ("sib0", 22)];
    for (note, number) in
        [french, [("C#5", 73), ("A4", 69), ("la4", 69), ("Bb3", 58), ("B3", 59), ("Cb4", 59)]]
            .concat()
    {
        assert_eq!(items(note), format!(r"Pbind(\midinote, {number}, \dur, 0.25)"));
    }
}

#[test]
fn elements_become_patterns() {
    for (right, expected) in [
        ("-", "Event.silent(0.25)"),
        ("", "Event.silent(0)"),
        ("A' Thème A44", r"Pdef('A\''), Pdef('Thème'), Pdef(\A44)"),
        ("{2, A B C}", r"Pbindf(Pseq([Pdef(\A), Pdef(\B), Pdef(\C)], 1), \stretch, 2/3)"),
        (
            "{A, B C}",
            r"Ppar([Pseq([Pdef(\A)], 1), Pbindf(Pseq([Pdef(\B), Pdef(\C)], 1), \stretch, 1/2)])",
        ),
        ("A _transpose(3) B", r"Pdef(\A), Pbindf(Pseq([Pdef(\B)], 1), \ctranspose, 3)"),
        ("_transpose(3) _transpose(-5) A", r"Pbindf(Pseq([Pdef(\A)], 1), \ctranspose, -2)"),
    ] {
        assert_eq!(items(right), expected);
    }
}

#[test]
fn an_outer_change_combines_with_an_inner_one() {
    assert_eq!(
        items("{1, {3, A}}"),
        r"Pmul(\stretch, 1/3, Pseq([Pbindf(Pseq([Pdef(\A)], 1), \stretch, 3/1)], 1))",
    );
    assert_eq!(
        items("_transpose(1) A\nA --> B\nB --> _transpose(2) C A"),
        r"Padd(\ctranspose, 1, Pseq([Pdef(\A)], 1))",
    );
}

#[test]
fn rules_of_one_symbol_are_drawn_by_weight() {
    let choices = r"[Pseq([Pdef(\A)], 1), Pseq([Pdef(\B)], 1)]";
    assert_eq!(outcome("RND\nS --> A\nS --> B"), format!("Pdef(\\S, Prand({choices}, 1));\n"));
    assert_eq!(
        outcome("RND\n<50> S --> A\nS --> B"),
        format!("Pdef(\\S, Pwrand({choices}, [50, 127].normalizeSum, 1));\n"),
    );
}

#[test]
fn all_twelve_nodes_are_parsed() {
    let arena = Arena::new();
    let source = "ORD[1]\n<50-12> /Ideas/ S --> do4 - {2, A B} _transpose(3) (= |x|) /Ideas-1/";
    let names: BTreeSet<_> = walk(parse(&arena, source).unwrap()).map(Node::kind_name).collect();
    assert_eq!(
        Vec::from_iter(names).join(" "),
        "BPFile Flag GrammarBlock HomoApply NonTerminal Note Ord Polymetric Rest Rule SpecialFn \
         Variable Weight",
    );
}

#[test]
fn what_cannot_be_translated_is_located() {
    for (source, position, what) in [
        ("S --> A |x|", "1:9", "a variable"),
        ("S --> A\n\nA --> (= |x|)", "3:7", "a homomorphism"),
        ("S --> A /Ideas-1/", "1:9", "a flag"),
        ("<1> /Ideas/ S --> A", "1:5", "a flag"),
        ("<50-12> S --> A", "1:1", "a weight that changes"),
        ("<0> S --> A", "1:1", "S, whose rules all have the weight 0"),
        ("A B --> B A", "1:1", "a rule that has anything but one non-terminal on its left"),
        ("ORD\nS --> A\nS --> B", "3:1", "a second rule for S under ORD: use RND"),
        ("S --> A\nRND[2]\nS --> B", "3:1", "rules for S in more than one block"),
        ("SUB[1]\nS --> A", "1:1", "this mode: only ORD, RND and LIN"),
        ("ORD[1]\n_mm(88) _striated\nS --> A", "2:1", "the settings of a block"),
        ("S --> _vel(80) A", "1:7", "_vel: only _transpose"),
        ("S --> _transpose(0.5) A", "1:7", "this _transpose: it takes one whole number"),
        ("S --> la9", "1:7", "a note above G9, the highest in MIDI"),
        ("S --> do", "1:7", "do: a note has an octave, and a non-terminal a capital"),
        ("S --> {0, A}", "1:7", "a voice that has no length"),
        (
            &format!("S --> {}A{}", "{".repeat(999), "}".repeat(999)),
            "1:57",
            "more than 50 levels of braces",
        ),
    ] {
        assert_eq!(outcome(source), format!("{position}: cannot translate {what}"));
    }
}

#[test]
fn syntax_errors_are_located() {
    assert_eq!(outcome("ORD[1\nS --> A"), "1:6: expected ']', found NEWLINE");
    assert_eq!(outcome("<9999999999> S --> A"), "1:2: this number is too large");
}

#[test]
fn the_readme_shows_the_sample_however_it_is_saved() {
    let (readme, sample) = (include_str!("../README.md"), include_str!("../melody.bp3"));
    let patterns = transpile(sample).unwrap();
    assert!(readme.contains(sample) && readme.contains(&patterns), "{patterns}");
    for ending in ["\r\n", "\r", " \t\n\n"] {
        assert_eq!(
            outcome(&format!("\u{feff}{}", sample.trim_end().replace('\n', ending))),
            patterns
        );
    }
}
