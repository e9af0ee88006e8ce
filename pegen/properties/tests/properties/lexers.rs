//! Every lexer gives the tokens that the `regex` crate finds.

use fastrand::Rng;
use pegasp_runtime::{Span, TokenKind, Tokens, lex, lex_without_fast_path};
use pegen::interpret::Interpreter;
use pegen::syntax::{Grammar, ItemKind, Pattern};
use regex::Regex;

use crate::values::Actions;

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
fn the_shortcuts_agree_with_the_tables_at_every_alignment() {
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

/// The tokens by the notation's own words, with the `regex` crate to match them.
struct Reference {
    /// The literals, and then the regexes; each with its name, and whether it is skipped.
    patterns: Vec<(Matcher, String, bool)>,
}

/// A lazy regex matches what the crate finds. Any other takes the longest text that it matches whole.
struct Matcher {
    regex: Regex,
    is_lazy: bool,
}

impl Matcher {
    fn new(regex: &str) -> Matcher {
        let is_lazy = ["*?", "+?", "??", "}?"]
            .iter()
            .any(|it| regex.replace(r"\+", "").replace(r"\?", "").contains(it));
        Matcher {
            regex: Regex::new(&format!(r"\A(?:{regex}){}", if is_lazy { "" } else { r"\z" }))
                .unwrap(),
            is_lazy,
        }
    }

    fn length(&self, text: &str) -> Option<usize> {
        match self.is_lazy {
            true => self.regex.find(text).map(|found| found.end()),
            false => (1..=text.len())
                .rfind(|&end| text.get(..end).is_some_and(|it| self.regex.is_match(it))),
        }
    }
}

impl Reference {
    fn new(grammar: &Grammar) -> Reference {
        let flags = if grammar.metas.is_empty() { "" } else { "(?i)" };
        let literal = |text: &str, skip| {
            (
                Matcher::new(&(flags.to_owned() + &regex::escape(text))),
                format!("'{}'", text.escape_debug()),
                skip,
            )
        };
        let (mut literals, mut regexes) = (Vec::new(), Vec::new());
        for token in &grammar.tokens {
            match &token.pattern {
                Pattern::Literal(text) => literals.push(literal(&text.text, token.skip)),
                Pattern::Regex(text) => {
                    regexes.push((Matcher::new(&text.text), token.name.text.clone(), token.skip))
                }
                Pattern::External => {}
            }
        }
        for item in grammar.rules.iter().flat_map(|rule| rule.items()) {
            if let ItemKind::Literal(text) | ItemKind::SoftKeyword(text) = &item.kind {
                literals.push(literal(text, false));
            }
        }
        Reference { patterns: literals.into_iter().chain(regexes).collect() }
    }

    fn lex(&self, text: &str) -> Vec<(&str, Span)> {
        let (mut tokens, mut at) = (Vec::new(), 0);
        while let Some(next) = text[at..].chars().next() {
            let matches =
                self.patterns.iter().rev().filter_map(|it| Some((it.0.length(&text[at..])?, it)));
            let Some((length, (_, name, skip))) = matches.max_by_key(|it| it.0) else {
                tokens.push(("ERRORTOKEN", Span::new(at, at + next.len_utf8())));
                return tokens;
            };
            tokens.extend((!skip).then_some((name.as_str(), Span::new(at, at + length))));
            at += length;
        }
        tokens.push(("ENDMARKER", Span::new(at, at)));
        tokens
    }
}

fn interpreted(interpreter: &Interpreter, grammar: &Grammar, text: &str) -> Listed {
    listed(&interpreter.run(0, text, &mut Actions::new(grammar)).unwrap().1)
}

#[test]
fn the_tables_and_the_interpreter_agree_with_the_regex_crate() {
    let mut rng = Rng::with_seed(5);
    for case in CASES {
        let grammar = pegen::read("tokens.gram", case.grammar).unwrap();
        let (interpreter, reference) =
            (Interpreter::new(&grammar).unwrap(), Reference::new(&grammar));
        for text in
            std::iter::repeat_with(|| case.text(&mut rng)).filter(|it| it.len() < 80).take(15)
        {
            let meant = reference.lex(&text);
            assert_eq!((case.plain)(&text), meant, "{text:?}\n{}", case.grammar);
            assert_eq!(
                interpreted(&interpreter, &grammar, &text),
                meant,
                "{text:?}\n{}",
                case.grammar
            );
        }
    }
}

fn random_regex(rng: &mut Rng, depth: usize) -> String {
    let parts = (0..rng.usize(1..4)).map(|_| {
        let atom = match rng.usize(..if depth < 2 { 7 } else { 5 }) {
            5 => format!("({}|{})", random_regex(rng, depth + 1), random_regex(rng, depth + 1)),
            6 => format!("({})", random_regex(rng, depth + 1)),
            atom => ["a", "b", "é", ".", "[^a]"][atom].to_owned(),
        };
        atom + rng
            .choice(["", "", "", "*", "+", "?", "*?", "+?", "??", "{1,2}?", "{2,}?", "{0,2}"])
            .unwrap()
    });
    parts.collect()
}

#[test]
fn a_random_regex_matches_what_the_regex_crate_finds() {
    let mut rng = Rng::with_seed(6);
    let texts = std::iter::repeat_with(|| format!("T: /{}/\nall: T*", random_regex(&mut rng, 0)));
    let grammars: Vec<_> = texts
        .filter_map(|it| pegen::check("a.gram", &it, &Default::default()).ok())
        .take(300)
        .collect();
    for grammar in grammars.into_iter().map(|checked| checked.grammar) {
        let (interpreter, reference) =
            (Interpreter::new(&grammar).unwrap(), Reference::new(&grammar));
        for _ in 0..15 {
            let text: String = (0..rng.usize(1..9))
                .map(|_| rng.choice(['a', 'a', 'b', 'é', '𝄞']).unwrap())
                .collect();
            assert_eq!(
                interpreted(&interpreter, &grammar, &text),
                reference.lex(&text),
                "{text:?}\n{}",
                grammar.files[0].text
            );
        }
    }
}
