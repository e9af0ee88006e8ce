//! `pegen doc`.

use std::path::Path;

use pretty_assertions::assert_eq;

use crate::{SUMS, output, pegen_in};

#[test]
fn ebnf_leaves_out_what_only_explains_errors() {
    let expected = r"sum ::= sum ('+' | '-') atom
      | atom

atom ::= NUMBER
       | '(' sum ')'
       | '[' sum (',' sum)* ']'

NUMBER ::= /* the regex [0-9]+ */
BLANK ::= /* the regex \s+ */ /* skipped */
";
    assert_eq!(expected, output("doc --format ebnf a.gram", &[("a.gram", SUMS)]));
    assert!(
        output("doc -f ebnf --invalid a.gram", &[("a.gram", SUMS)]).contains("invalid_atom ::=")
    );
}

#[test]
fn the_text_of_a_grammar_stays_text() {
    let grammar = "# <script>\nstart: !'*/' '</svg><script>' '\\'\"' TAG\nTAG: /<script>/";
    let page = output("doc a.gram", &[("a.gram", grammar)]);
    assert!(!page.contains("<script"));
    assert_eq!(page.matches("&lt;script&gt;").count(), 4);
    let ebnf = output("doc -f ebnf a.gram", &[("a.gram", grammar)]);
    let expected = r#"start ::= /* not followed by '*\/' */ '</svg><script>' ("'" #x22) TAG"#;
    assert_eq!(Some(expected), ebnf.lines().next());
}

#[test]
fn every_link_on_the_page_for_python_leads_to_a_place_on_it() {
    let page = pegen_in(Path::new(env!("CARGO_MANIFEST_DIR")), "doc ../grammar/python.gram").stdout;
    let targets: Vec<_> =
        page.split("href=\"").skip(1).filter_map(|it| it.split('"').next()).collect();
    assert!(targets.len() > 1000 && !page.contains("src="));
    let ids: Vec<_> = page.split(" id=\"").skip(1).filter_map(|it| it.split('"').next()).collect();
    for target in targets {
        assert!(target.strip_prefix('#').is_some_and(|id| ids.contains(&id)), "{target}");
    }
    assert!(ids.contains(&"if_stmt") && !ids.iter().any(|id| id.contains("invalid")));
}
