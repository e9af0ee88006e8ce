//! What the checks and the interpreter claim of a grammar is so.

use fastrand::Rng;
use pegen::interpret::Interpreter;
use pegen::{Imports, Severity};

use crate::inputs::input;
use crate::random_grammar;
use crate::values::Actions;

#[test]
fn an_alternative_that_is_reported_as_hidden_never_matches() {
    let mut rng = Rng::with_seed(3);
    let mut reported = 0;
    while reported < 300 {
        let text = random_grammar::grammar(&mut rng);
        let Err(found) = pegen::check("random.gram", &text, &Imports::default()) else { continue };
        let errors = &found.list()[..found.count(Severity::Error)];
        if errors.iter().any(|error| error.message != "this alternative can never match") {
            continue;
        }
        reported += errors.len();
        let grammar = pegen::read("random.gram", &text).unwrap();
        let interpreter = Interpreter::new(&grammar).unwrap();
        for source in std::iter::repeat_with(|| input(&grammar, &mut rng)).take(40) {
            let mut actions = Actions::new(&grammar);
            _ = interpreter.run(0, &source, &mut actions);
            let matched = errors.iter().find(|error| actions.matched.contains(&error.place));
            let matched = matched.map(|error| &text[error.place.start..error.place.end]);
            assert_eq!(matched, None, "on {source:?}\n{text}");
        }
    }
}
