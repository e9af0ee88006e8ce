//! `dump`, `tokenize` and `unparse`.

use pretty_assertions::assert_eq;

use crate::{Project, Run, piped};

fn printed(arguments: &str, input: &str) -> String {
    let Run { status, stdout, stderr } = piped(arguments, input);
    assert_eq!((status, &*stderr), (0, ""), "{arguments}");
    stdout
}

#[test]
fn dump_takes_the_flags_of_python() {
    let name = "Name(id='x', lineno=1, col_offset=0, end_lineno=1, end_col_offset=1)";
    for (arguments, input, expected) in [
        ("", "x", "Module(\n   body=[\n      Expr(\n         value=Name(id='x'))])"),
        ("-i 1 -m single", "pass", "Interactive(\n body=[\n  Pass()])"),
        ("-i -1 --mode eval -", "x", "Expression(\nbody=Name(id='x'))"),
        ("--compact -am eval", "x", &format!("Expression(body={name})")),
        ("--compact -m func_type", "() -> x", "FunctionType(returns=Name(id='x'))"),
        ("--show-empty", "", "Module(body=[], type_ignores=[])"),
        ("--compact -O 2", "'a'", "Module(body=[Pass()])"),
        ("--compact -O1 -m eval", "__debug__", "Expression(body=Constant(value=False))"),
        ("--compact -O -1 -m eval", "__debug__", "Expression(body=Name(id='__debug__'))"),
    ] {
        assert_eq!(printed(&format!("dump {arguments}"), input), format!("{expected}\n"));
    }
}

#[test]
fn type_comments_are_off_and_the_last_flag_wins() {
    for (flags, is_on) in [
        ("", false),
        ("--type-comments", true),
        ("--type-comments --no-type-comments", false),
        ("--no-type-comments --type-comments", true),
    ] {
        let source = "a = 1 # type: ignore";
        assert_eq!(printed(&format!("dump {flags}"), source).contains("TypeIgnore"), is_on);
        assert_eq!(printed(&format!("unparse {flags}"), source).contains('#'), is_on);
    }
}

#[test]
fn a_feature_version_refuses_later_syntax() {
    assert_eq!(piped("dump --feature-version 3.12", "type A = b").status, 0);
    let run = piped("dump --feature-version 3.11", "type A = b");
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("only supported in Python 3.12 and greater"), "{run:?}");
}

#[test]
fn json_reads_back_as_the_same_tree() {
    let source = "x = b'\\xff', '\\ud800', 1e999";
    let (tree, arena) = (pegasp::parse(source).unwrap(), pegasp::Arena::new());
    let json = printed("dump --format json", source);
    assert_eq!(pegasp::from_json::<pegasp::ast::Mod>(&arena, &json).unwrap(), tree.root());
    assert!(json.contains("\"lineno\":1") && json.ends_with("}\n"), "{json}");
}

#[test]
fn a_graph_is_never_coloured_by_escapes() {
    let graph = printed("dump --format dot --color always", "x");
    assert!(graph.starts_with("digraph ") && !graph.contains('\x1b'), "{graph}");
}

#[test]
fn the_tokens_of_a_file_start_with_its_encoding() {
    let project = Project::new(&[]);
    project.write("a.py", b"#coding:latin-1\n\xe9+");
    let expected = [
        "0,0-0,0:            ENCODING       'iso-8859-1'   ",
        "1,0-1,15:           COMMENT        '#coding:latin-1'",
        "1,15-1,16:          NL             '\\n'           ",
        "2,0-2,1:            NAME           'é'            ",
        "2,1-2,2:            PLUS           '+'            ",
        "2,2-2,3:            NEWLINE        ''             ",
        "3,0-3,0:            ENDMARKER      ''             ",
    ];
    assert_eq!(Vec::from_iter(project.run("tokenize -e a.py").stdout.lines()), expected);
    assert!(printed("tokenize", "+").starts_with("1,0-1,1:            OP             '+'  "));
}

#[test]
fn tokens_are_coloured_as_python_does() {
    let place = "\x1b[90m1\x1b[0m,\x1b[90m0\x1b[0m-\x1b[90m1\x1b[0m,\x1b[90m1\x1b[0m:            ";
    let first = format!("{place}\x1b[33mNUMBER         \x1b[0m'7'            \n");
    assert!(printed("tokenize --color always", "7").starts_with(&first));
}

#[test]
fn bad_source_gives_an_error_and_no_output() {
    for subcommand in ["dump", "tokenize", "unparse"] {
        let stderr = "<stdin>:2:5: SyntaxError: unterminated string literal (detected at line 2)\n \
                      2 | b = 'c\n   |     ^\n";
        let expected = Run { status: 1, stdout: String::new(), stderr: stderr.to_owned() };
        assert_eq!(piped(subcommand, "a\nb = 'c"), expected);
    }
}

#[test]
fn warnings_stay_out_of_the_output() {
    let run = piped("unparse", r"x = '\d'");
    assert_eq!((run.status, &*run.stdout), (0, "x = '\\\\d'\n"));
    assert!(run.stderr.starts_with("<stdin>:1:6: SyntaxWarning: "), "{run:?}");
}

#[test]
fn bad_usage_and_unreadable_files_end_with_2() {
    let project = Project::new(&[("a.py", "")]);
    for arguments in [
        "",
        "check --jobs 0",
        "dump -O 3 a.py",
        "dump --feature-version 2.7 a.py",
        "dump --format xml a.py",
        "dump missing.py",
        "tokenize missing.py",
        "unparse .",
    ] {
        let run = project.run(arguments);
        assert!(run.status == 2 && run.stdout.is_empty() && !run.stderr.is_empty(), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let project = Project::new(&[("a.py", &"x = 1if a else b\n".repeat(5000))]);
    project.write("b.py", "x = a\n".repeat(50_000));
    for arguments in
        ["dump b.py", "dump --format json b.py", "tokenize b.py", "unparse b.py", "check a.py"]
    {
        let mut child = project.command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        let run = Run::from(child.wait_with_output().unwrap());
        assert_eq!((run.status, &*run.stderr), (0, ""), "{arguments}");
    }
}
