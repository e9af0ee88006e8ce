//! What a grammar means does not hang on its names or its order, and its errors tell the truth.

use fastrand::Rng;
use pegasp_runtime::{Cause, Failure, TokenKind};
use pegen::Imports;
use pegen::interpret::Interpreter;
use pegen::syntax::Grammar;

use crate::inputs::{WORDS, input};
use crate::parsers::describe;
use crate::random_grammar;
use crate::values::Actions;

fn grammars(seed: u64) -> impl Iterator<Item = (String, Grammar)> {
    let mut rng = Rng::with_seed(seed);
    let texts = std::iter::repeat_with(move || random_grammar::grammar(&mut rng));
    texts.filter_map(|text| {
        Some((text.clone(), pegen::check("a.gram", &text, &Imports::default()).ok()?.grammar))
    })
}

/// The same grammar with its rules in another order, and other names for them and for `NAME`.
fn disguised(text: &str, rng: &mut Rng) -> String {
    let rules = text.strip_suffix(random_grammar::TOKENS).unwrap().replace("\n    |", " |");
    let mut rules: Vec<_> = rules.lines().collect();
    rng.shuffle(&mut rules);
    let mut text = format!("@start r0\n{}{}", rules.join("\n"), random_grammar::TOKENS)
        .replace("NAME", "WORD");
    for rule in 0..7 {
        text = text.replace(&format!("r{rule}"), &format!("{}_{rule}", rng.lowercase()));
    }
    text
}

#[test]
fn renaming_and_reordering_change_no_result() {
    let mut rng = Rng::with_seed(7);
    for (text, grammar) in grammars(8).take(150) {
        let other_text = disguised(&text, &mut rng);
        let other =
            pegen::check("b.gram", &other_text, &Imports::default()).expect(&other_text).grammar;
        let start = other
            .rules
            .iter()
            .position(|rule| rule.name.text == other.start_rules()[0].text)
            .unwrap();
        let parsers = [(&grammar, 0), (&other, start)]
            .map(|(it, start)| (Interpreter::new(it).unwrap(), it, start));
        for source in std::iter::repeat_with(|| input(&grammar, &mut rng)).take(30) {
            let [one, two] = parsers.each_ref().map(|(interpreter, grammar, start)| {
                let mut outcome =
                    interpreter.run(*start, &source, &mut Actions::new(grammar)).unwrap().0;
                // The words for an error come from the names, and from their order.
                match &mut outcome {
                    Err(Failure { cause: Cause::NoMatch(expected), .. }) => {
                        expected.words.clear();
                        expected.kinds.sort_by_key(|kind| kind.name());
                    }
                    Err(Failure { cause: Cause::Missing { what, .. }, .. }) => *what = "",
                    _ => {}
                }
                describe(outcome).replace("WORD", "NAME")
            });
            assert_eq!(one, two, "on {source:?}\n{text}\n{other_text}");
        }
    }
}

/// With a token that is listed, the parse gets further. With any other it does not, where no
/// lookahead or `invalid_` rule makes it examine tokens that it has no use for.
#[test]
fn the_expected_tokens_are_those_that_get_the_parse_further() {
    let (mut rng, mut listed) = (Rng::with_seed(9), 0);
    for (text, grammar) in grammars(10).take(150) {
        let interpreter = Interpreter::new(&grammar).unwrap();
        let is_plain = !text.contains(" invalid_") && !text.contains(" !") && !text.contains("&&");
        let run = |source: &str| {
            let mut actions = Actions::new(&grammar);
            actions.are_lenient = true;
            interpreter.run(0, source, &mut actions).unwrap()
        };
        for source in std::iter::repeat_with(|| input(&grammar, &mut rng)).take(20) {
            let (Err(Failure { cause: Cause::NoMatch(expected), stuck, .. }), tokens) =
                run(&source)
            else {
                continue;
            };
            let before = &source[..tokens.at(stuck).span.start as usize];
            for word in WORDS.into_iter().filter(|&word| word != "?").chain([""]) {
                let (outcome, tokens) = run(&format!("{before}{word}"));
                // The word may have run into the one before it.
                let is_own = |it: &&_| {
                    tokens.spans()[stuck].start as usize == before.len() && it != &&TokenKind::ERROR
                };
                let Some(kind) = tokens.kinds().get(stuck).filter(is_own) else { continue };
                let gets_further = outcome
                    .err()
                    .is_none_or(|it| it.stuck > stuck || !matches!(it.cause, Cause::NoMatch(_)));
                let is_listed = expected.kinds.contains(kind);
                listed += usize::from(is_listed);
                assert!(
                    is_listed == gets_further || gets_further && !is_plain,
                    "{word:?} after {before:?}: {expected:?}\n{text}"
                );
            }
        }
    }
    assert!(listed > 1000, "{listed}");
}
