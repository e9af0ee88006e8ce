//! Each row of each table in `docs/recipes.md` is true, of the compiled parser and of `pegen run`.

use pegasp_runtime::{Error, Repair};
use pegen::Imports;
use pegen::interpret::Interpreter;

include!(concat!(env!("OUT_DIR"), "/recipes.rs"));

mod readme {
    include!(concat!(env!("OUT_DIR"), "/readme.rs"));
}

struct Recipe {
    grammar: &'static str,
    /// What follows the grammar on the page.
    text: &'static str,
    /// Gives the comments of valid input.
    parse: fn(&str) -> Result<Vec<String>, Error>,
    recover: fn(&str) -> Recovered,
}

/// Whether there is a tree, the errors and the repairs.
type Recovered = (bool, Vec<Error>, Vec<Repair>);

/// The inputs in the table of a recipe, each with its result.
fn rows(text: &str) -> impl Iterator<Item = (&str, &str)> + Clone {
    text.lines().filter_map(|line| line.strip_prefix("| `")?.strip_suffix(" |")?.split_once("` | "))
}

fn shown<T>(outcome: Result<T, Error>) -> String {
    outcome.map_or_else(|error| error.to_string(), |_| "valid".to_owned())
}

#[test]
fn each_input_gives_its_result_however_it_is_saved() {
    for Recipe { grammar, text, parse, .. } in RECIPES {
        let checked = pegen::check("recipe.gram", grammar, &Imports::default()).unwrap();
        assert_eq!(checked.warnings.to_string(), "");
        let interpreter = Interpreter::new(&checked.grammar).unwrap();
        let rows = rows(text);
        assert!(rows.clone().count() >= 2, "{grammar}");
        for (input, result) in rows {
            // With the blanks, the fast path and the scanner have room to work.
            let padded = format!("{input}{}", " ".repeat(100));
            for source in
                [input.replace('⏎', "\n"), format!("\u{feff}{}", padded.replace('⏎', "\r\n"))]
            {
                assert_eq!(shown(parse(&source)), result, "{source}");
                if interpreter.deciding_code().list().is_empty() {
                    assert_eq!(shown(interpreter.parse(&source)), result, "{source}");
                }
            }
        }
    }
}

#[test]
fn a_nested_comment_is_kept_as_one_span() {
    let recipe = RECIPES.iter().find(|recipe| recipe.grammar.contains("push comment")).unwrap();
    assert_eq!(
        (recipe.parse)("\u{feff}/**/ a /* b /* c */ d */ e").unwrap(),
        ["/**/", "/* b /* c */ d */"]
    );
}

#[test]
fn both_recover_alike_from_any_character_that_is_lost() {
    for Recipe { grammar, text, parse, recover } in RECIPES {
        let checked = pegen::check("recipe.gram", grammar, &Imports::default()).unwrap();
        let interpreter = Interpreter::new(&checked.grammar).unwrap();
        let input =
            rows(text).map(|row| row.0).max_by_key(|it| it.len()).unwrap().replace('⏎', "\n");
        for (at, lost) in input.char_indices() {
            let source = [&input[..at], &input[at + lost.len_utf8()..]].concat();
            // A token with a closer is never made up.
            let found = recover(&source);
            assert!(
                (found.0 || grammar.contains("until"))
                    && found.1.is_empty() == parse(&source).is_ok(),
                "{source:?} in {grammar}"
            );
            if interpreter.deciding_code().list().is_empty() {
                let run = interpreter.recover(&source);
                assert_eq!((run.value.is_some(), run.errors, run.repairs), found, "{source:?}");
            }
        }
    }
}
