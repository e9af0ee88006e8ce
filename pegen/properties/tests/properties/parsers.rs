//! A generated parser does what its grammar plainly means, whichever passes have run.

use fastrand::Rng;
use pegasp_runtime::{Arena, Cause, Error, Failure, Input, Parsed, TokenKind, lex};
use pegen::Pass;
use pegen::interpret::Interpreter;

use crate::inputs::input;
use crate::values::Actions;

mod generated {
    use pegasp_runtime::Builder;

    use super::Case;
    use crate::values::{act, is_odd, try_act};

    include!(concat!(env!("OUT_DIR"), "/parsers.rs"));
}

type Outcome<T, K> = Result<Parsed<T>, Failure<K, Error>>;
type Kind = generated::TokenKind;

pub struct Case {
    grammar: &'static str,
    disabled: &'static [&'static str],
    parse: for<'a> fn(Input<'a, '_, Kind, ()>) -> Outcome<&'a str, Kind>,
}

const INPUTS: usize = 200;

pub fn describe<T: AsRef<str>, K: TokenKind>(outcome: Outcome<T, K>) -> String {
    match outcome {
        Ok(Parsed { value, consumed, furthest }) => {
            format!("{}, consumed {consumed}, furthest {furthest}", value.as_ref())
        }
        Err(Failure { cause: Cause::NoMatch(expected), stuck, furthest }) => {
            let kinds: Vec<_> = expected.kinds.iter().map(|kind| kind.name()).collect();
            format!(
                "expected {kinds:?} as {:?}, stuck {stuck}, furthest {furthest}",
                expected.words
            )
        }
        Err(Failure { cause, stuck, furthest }) => {
            format!("{cause:?}, stuck {stuck}, furthest {furthest}")
        }
    }
}

/// How many inputs match, or else the shortest one on which the parser is wrong.
fn compare(case: &Case, rng: &mut Rng) -> Result<usize, String> {
    let grammar = pegen::read("random.gram", case.grammar).unwrap();
    let mut interpreter = Interpreter::new(&grammar).unwrap();
    interpreter.remembers = false;
    let mut sources: Vec<_> = (0..INPUTS).map(|_| input(&grammar, rng)).collect();
    sources.sort_by_key(String::len);
    let mut matches = 0;
    for source in &sources {
        let mut actions = Actions::new(&grammar);
        let (meant, _) = interpreter.run(0, source, &mut actions).unwrap();
        if actions.gave_up() {
            break;
        }
        matches += usize::from(meant.is_ok());
        let meant = describe(meant);
        let (tokens, arena) = (lex(source), Arena::new());
        let parse =
            || describe((case.parse)(Input { source, tokens: &tokens, arena: &arena, state: &() }));
        // With little stack to spare, the thorough parser makes the first pass too.
        for (parser, found) in [("quick", parse()), ("thorough", stacker::grow(100 << 10, parse))] {
            if found != meant {
                let Case { grammar, disabled, .. } = case;
                return Err(format!(
                    "{grammar}\nwithout {disabled:?}, {parser}, on {source:?}\n found: {found}\n meant: {meant}"
                ));
            }
        }
    }
    Ok(matches)
}

#[test]
fn generated_parsers_agree_with_the_interpreter() {
    let mut rng = Rng::with_seed(2);
    let (mut matches, mut failures) = (0, Vec::new());
    for case in generated::CASES {
        match compare(case, &mut rng) {
            Ok(count) => matches += count,
            Err(failure) => failures.push(failure),
        }
    }
    assert!(failures.is_empty(), "{} parsers differ:\n\n{}", failures.len(), failures.join("\n\n"));
    let share = 100 * matches / (INPUTS * generated::CASES.len());
    assert!((20..=80).contains(&share), "{share}% of the inputs match, which tests too little");
}

#[test]
fn each_pass_is_turned_off_where_it_matters() {
    for pass in
        Pass::ALL.into_iter().filter(|pass| ![Pass::FastLexer, Pass::Scanner].contains(pass))
    {
        assert!(generated::CASES.iter().any(|case| case.disabled == [pass.name()]), "{pass:?}");
    }
}
