//! `pegen run` and `pegen trace`.

use pretty_assertions::assert_eq;

use crate::{Outcome, SUMS, output, pegen};

fn run(arguments: &str, grammar: &str, input: &str) -> Outcome {
    pegen(&format!("{arguments} a.gram input"), &[("a.gram", grammar), ("input", input)])
}

#[test]
fn prints_the_parse_tree() {
    let expected = r#"sum
  sum
    atom
      NUMBER "1"
  '-'
  atom
    '['
    sum
      atom
        NUMBER "2"
    ','
    sum
      atom
        NUMBER "3"
    ']'
"#;
    assert_eq!(expected, run("run", SUMS, "\u{feff}1 - [2,\r\n3]").stdout);
    assert_eq!("atom\n  NUMBER \"1\"\n", run("run --start atom", SUMS, "1").stdout);
}

#[test]
fn an_error_says_where_what_was_found_and_what_was_expected() {
    let expected = r#"error: expected '+', '-' or end of input, found NUMBER "3"
 --> input:2:3
  |
2 | 2 3
  |   ^
"#;
    let found = run("run", SUMS, "1 +\n2 3");
    assert_eq!((1, "", expected), (found.status, &*found.stdout, &*found.stderr));
    for (input, message) in [
        ("", "expected NUMBER, '(' or '[', found end of input"),
        ("(é", "expected NUMBER, '(' or '[', found character \"é\", which starts no token"),
    ] {
        assert!(run("run", SUMS, input).stderr.starts_with(&format!("error: {message}\n")));
    }
}

#[test]
fn the_start_rule_may_or_may_not_take_the_end_of_the_input() {
    let grammar = "lines: line+\nline: 'a' (';' | ENDMARKER)";
    assert_eq!([0, 0], ["a;a", "a;a;"].map(|input| run("run", grammar, input).status));
    let error = run("run", grammar, "a;;").stderr;
    assert!(error.starts_with("error: expected 'a' or end of input, found ';'"), "{error}");
}

#[test]
fn refuses_a_grammar_that_needs_its_actions_or_a_lexer() {
    let grammar = "start[u8]: n=NUMBER { p.text(n).parse().ok()? }\nNUMBER: /[0-9]+/";
    let found = run("run", grammar, "1");
    assert_eq!(2, found.status);
    assert!(found.stderr.starts_with("error: cannot run this grammar: this action decides what"));
    assert_eq!(0, run("run --ignore-actions", grammar, "1").status);

    let found = run("run", "start: NUMBER\nNUMBER: external", "1");
    assert_eq!(2, found.status);
    assert!(found.stderr.starts_with("error: cannot run this grammar: `NUMBER` needs an outside"));
}

#[test]
fn deep_input_is_printed_or_refused() {
    let chain = run("run", SUMS, &format!("1{}", "+1".repeat(20_000)));
    assert!(chain.stdout.contains("[20002] NUMBER \"1\"\n"));
    let nested = run("run", SUMS, &"(".repeat(200_000));
    assert!(nested.stderr.starts_with("error: too deeply nested"), "{}", nested.stderr);
}

#[test]
fn needs_no_memo_to_end() {
    let grammar = "a: b '+' | b '-' | b\nb: 'x' | '(' a ')'";
    let input = format!("{}x{}", "(".repeat(100), ")".repeat(100));
    assert_eq!(0, run("run", grammar, &input).status);
}

#[test]
fn traces_rules_backtracking_and_memo_hits() {
    let grammar = "start: (call | name) $\ncall: name '(' ')'\nname (memo): 'x'";
    let expected = r#"1:1     start matches "x"
1:1       call fails at "x"
1:1         name matches "x"
1:1         back 1 token
1:1       name matches "x" (memo)

    tried    matched  memo hits  tokens back  rule
        2          2          1            0  name
        1          0          0            1  call
        1          1          0            0  start
"#;
    assert_eq!(expected, output("trace a.gram input", &[("a.gram", grammar), ("input", "x")]));
    let failed = run("trace --counts", grammar, "x(");
    assert!(failed.status == 1 && failed.stdout.starts_with("    tried"));
}

#[test]
fn a_precedence_table_groups_its_operators() {
    let grammar = "e: %left e '-' e %prefix '~' e %right e '^' e %postfix e '!' %operand 'a'";
    // Each `e` of the tree is a dot, at its depth.
    let shape = |input| {
        run("run", grammar, input)
            .stdout
            .replace("  ", ".")
            .replace(['e', '\''], "")
            .replace('\n', " ")
    };
    assert_eq!(" . .. ...a ..- .. ...a .- . ..a ", shape("a-a-a"));
    assert_eq!(" . ..a .^ . .. ...a ..^ .. ...a ", shape("a^a^a"));
    assert_eq!(" .~ . .. ...a ..^ .. ...~ ... .... .....a ....! ", shape("~a^~a!"));
}

#[test]
fn a_lexer_can_start_in_another_mode() {
    let grammar = "@mode text\nTEXT (in text): /[^{]+/\nOPEN (in text, push main): '{{'\n\
        CLOSE (pop): '}}'\nNAME: /[a-z]+/\npage: (TEXT | '{{' NAME '}}')*";
    assert_eq!(
        "page\n  TEXT \"a \"\n  '{{'\n  NAME \"b\"\n  '}}'\n",
        run("run", grammar, "a {{b}}").stdout
    );
}

#[test]
fn test_compares_with_the_stored_results() {
    let mut files = vec![
        ("a.gram", "a: 'x' | 'y'"),
        ("in/1", "x"),
        ("in/1.tree", "a\r\n  'x'\r\n"),
        ("in/.hidden", ""),
    ];
    assert_eq!(
        "not reached: a.gram:1: a: 'y'\n1 passed, 0 failed\n",
        output("test a.gram in", &files)
    );
    files.extend([("in/2", "z"), ("in/2.tree", "a\n"), ("in/3", "y"), ("in/4.error", "")]);
    let found = pegen("test a.gram in", &files);
    let expected = "\
in/2 differs from in/2.tree:
@@ -1 +1 @@
-a
+1:1: expected 'x' or 'y', found character \"z\", which starts no token
in/3.tree is missing
in/4.error has no input
1 passed, 3 failed
";
    assert_eq!((1, expected), (found.status, &*found.stdout.replace('\\', "/")));
    assert_eq!(2, pegen("test a.gram in", &[files[0], files[3]]).status);
}

#[test]
fn a_field_in_a_string_is_a_bracket_to_indentation() {
    let grammar = "NAME: /[a-z]+/\nBLANK (skip): /\\s+/\nNEWLINE: external\nINDENT: external\nDEDENT: external\n\
        line: '${' NAME '}' '(' NAME NAME ')' NEWLINE [INDENT DEDENT]";
    assert_eq!(0, run("run", grammar, "${a} (b\n c)").status);
}

#[test]
fn keywords_are_words_and_go_wherever_their_token_does() {
    let grammar = "NAME: /[a-z]+/\nINT: /[0-9]+/\nstart: NAME '.' KEYWORD | 'if' '0'";
    assert_eq!([0, 1], ["a.if", "a.0"].map(|input| run("run", grammar, input).status));
    for word in ["[a-z]+", "[a-z]{1,9}"] {
        let grammar = format!(
            "NAME (in main m): /{word}/\nIN (push m): '<'\nOUT (in m, pop): '>'\nstart: '<' 'if' '>' | NAME"
        );
        assert_eq!(0, run("run", &grammar, "<if>").status);
    }
}

#[test]
fn recovery_leaves_valid_input_alone_though_its_first_item_matters() {
    let grammar = "NAME: /[a-z]+/\nNUMBER: /[0-9]+/\nBLANK (skip): /\\s+/\n\
        file: &(NAME '=' NUMBER) setting*\nsetting (recover): NAME '=' (NAME | NUMBER) ';'\n";
    let found = run("run --recover", grammar, &format!("a = 1;\n{}", "b = c;\n".repeat(600)));
    assert_eq!((0, ""), (found.status, &*found.stderr));
}
