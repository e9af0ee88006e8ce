//! The lexer's fast path gives the tokens that logos gives, and so does the interpreter.

use fastrand::Rng;
use pegasp_runtime::{Span, TokenKind, Tokens, lex, lex_without_fast_path};
use pegen::interpret::Interpreter;

include!(concat!(env!("OUT_DIR"), "/lexers.rs"));

type Listed = Vec<(&'static str, Span)>;

pub struct Case {
    grammar: &'static str,
    has_fast_path: bool,
    fast: fn(&str) -> Listed,
    plain: fn(&str) -> Listed,
}

impl Case {
    const fn of<K: TokenKind>(grammar: &'static str) -> Case {
        Case {
            grammar,
            has_fast_path: K::FAST_PATH.is_some(),
            fast: |text| listed(&lex::<K>(text)),
            plain: |text| listed(&lex_without_fast_path::<K>(text)),
        }
    }

    /// Pieces that suit the tokens, with and without blanks, and now and then any character.
    fn text(&self, rng: &mut Rng) -> String {
        let pieces: Vec<_> = self.grammar.lines().next().unwrap().split(' ').skip(1).collect();
        let mut text = String::new();
        for _ in 0..rng.usize(1..40) {
            let before = text.len();
            match rng.usize(..20) {
                0 => text.push(rng.char('\0'..='\u{ff}')),
                1 => text.push(rng.choice(['\t', '\n']).unwrap()),
                2 => text += &rng.choice([" ", "a"]).unwrap().repeat(rng.usize(..70)),
                3..=8 => text.push(' '),
                _ => text += rng.choice(&pieces).unwrap(),
            }
            // The lexer stops at the first error, which would leave the rest untested.
            let is_stuck = (self.plain)(&text).last().is_some_and(|last| last.0 == "ERRORTOKEN");
            if is_stuck && rng.usize(..10) > 0 {
                text.truncate(before);
            }
        }
        text
    }
}

fn listed<K: TokenKind>(tokens: &Tokens<K>) -> Listed {
    tokens.iter().map(|token| (token.kind.name(), token.span)).collect()
}

#[test]
fn the_fast_path_agrees_with_logos_at_every_alignment() {
    let mut rng = Rng::with_seed(4);
    assert!(CASES.iter().filter(|case| case.has_fast_path).count() > CASES.len() / 2);
    for case in CASES {
        for _ in 0..60 {
            let (text, padding) = (case.text(&mut rng), rng.choice([" ", " ", "a"]).unwrap());
            for text in (0..=72).map(|offset| padding.repeat(offset) + &text) {
                assert_eq!((case.fast)(&text), (case.plain)(&text), "{text:?}\n{}", case.grammar);
            }
        }
    }
}

#[test]
fn the_interpreter_agrees_with_logos() {
    let mut rng = Rng::with_seed(5);
    for case in CASES {
        let grammar = pegen::read("tokens.gram", case.grammar).unwrap();
        let mut interpreter = Interpreter::new(&grammar).unwrap();
        for text in std::iter::repeat_with(|| case.text(&mut rng)).take(200) {
            let found = listed(&interpreter.lex(&text).unwrap());
            assert_eq!(found, (case.plain)(&text), "{text:?}\n{}", case.grammar);
        }
    }
}
