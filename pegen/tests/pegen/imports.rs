//! A grammar that states only its differences from another.

use pretty_assertions::assert_eq;

use crate::output;

const BASE: &str = "start: 'a' | 'b' word | word\nword: NAME\nNAME: /[a-z]+/\n";

#[test]
fn changes_go_where_they_are_told_to() {
    let dialect = r#"
@import "base.gram"
start (first): '1'
start (last): '2'
start (before 'b'): '3'
start (after 'b' word): '4' | '5'
word (replace): NAME | NUMBER
NAME (replace): /[a-zA-Z]+/
NUMBER: /[6-9]+/
"#;
    let files = [("base.gram", dialect), ("library/base.gram", BASE)];
    let expected = "\
start ::= '1'
        | 'a'
        | '3'
        | 'b' word
        | '4'
        | '5'
        | word
        | '2'

word ::= NAME
       | NUMBER

NAME ::= /* the regex [a-zA-Z]+ */
NUMBER ::= /* the regex [6-9]+ */
";
    assert_eq!(expected, output("doc -f ebnf -I library base.gram", &files));
}

#[test]
fn a_file_that_is_imported_twice_is_read_once() {
    let files = [
        ("both.gram", "@import \"one.gram\"\n@import \"base.gram\"\n@start word\n"),
        ("one.gram", "@import \"base.gram\"\nword (last): '1'\n"),
        ("base.gram", BASE),
        ("input", "1"),
    ];
    assert_eq!("word\n  '1'\n", output("run both.gram input", &files));
}
