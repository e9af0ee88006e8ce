//! Notebooks. Whether a cell is valid is what IPython says when it runs it.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::{Project, Run, piped};

fn notebook(cells: &[&str]) -> Value {
    let cell = |source: &&str| json!({"cell_type": "code", "source": Vec::from_iter(source.split_inclusive('\n'))});
    json!({"cells": Vec::from_iter(cells.iter().map(cell)), "nbformat": 4})
}

fn check(flags: &str, notebook: impl ToString) -> Run {
    piped(&format!("check --stdin-filename a.ipynb --output-format {flags}"), notebook.to_string())
}

#[test]
fn what_jupyter_runs_is_valid() {
    let cells = [
        "",
        "await f()\nasync with a: pass",
        "%matplotlib inline\nfrom __future__ import annotations\na = 1\nglobal a",
        "!echo it's (\n%time '''\nx = 1",
        "!pip install \\\n    a 'b \\\n    c\nx = 1",
        "for a in b:\n    !rm {a}\n    %cd $a\nelse:\n\t?a",
        "x = !ls 'a\ny, z[f(a=1)] = %sx a b\nw: int = !!ls",
        "a?\na.b??\na[0]?\nnp.*load*?\n%magic?\n??a\n?",
        ",f a b\n;f a b\n/f a b",
        "%%bash\necho 'a\nfi",
        "\n  \n%%writefile a.txt\n$",
        "%%time?",
        "%%capture out\n%%time\n  !ls\n  a = 1",
        "pip install numpy\n",
        "def f():\n    # use ''' here\n    '''\n    >>> f()\n    '''\nclass A:\n    ...",
        "  if a:\n\n    b",
        ">>> if a:\n...     b",
        "In [1]: if a:\n   ...:     b",
        "def f():\n    '''\n    >>> a\n    '''\n    ...",
        "a = (1\n% 2\n!= 3)\nb = 1 \\\n% 2\n!ls",
        "a = '''\n!(\n'''\nb = 'c\\\n!d'\n!ls",
        "a = f'({b!r}='\nc = f'''{\nd\n!r}'''\n!ls",
        "a = 1  # why?\n# it's\n!ls",
        "# coding: latin-1\r\n!ls \\\r\n a\r\né = 1\r!ls",
    ];
    for cell in cells {
        let run = check("full", notebook(&[cell]));
        assert_eq!((run.status, &*run.stdout), (0, ""), "{cell}");
    }
}

#[test]
fn an_error_is_placed_in_its_cell() {
    for (cell, place) in [
        ("!ls \\\n a\né = $", "3:5"),
        ("%%time\n\n  é = $", "3:7"),
        ("\r\n    a\r\n    return", "3:5"),
        (">>> a\n>>> improt os", "2:5"),
        ("a\n  !ls", "2:3"),
        ("f(!ls)", "1:3"),
        ("a += !ls", "1:6"),
        ("a = b = !ls", "1:9"),
        ("f()?", "1:4"),
        ("def f():\n    await a", "2:5"),
        ("pip install a\npip install b", "1:5"),
        ("time = $", "1:8"),
        ("history += $", "1:12"),
        ("env : dict = $", "1:14"),
        ("config [0] = $", "1:14"),
        ("x = %\nfoo", "1:5"),
        ("a = 'b\n!it's", "1:5"),
        ("f(\n!ls", "1:2"),
    ] {
        let Run { status, stdout, .. } = check("concise", notebook(&["a", cell]));
        assert!(
            status == 1 && stdout.starts_with(&format!("a.ipynb:cell 2:{place}: ")),
            "{cell}: {stdout}"
        );
    }
}

#[test]
fn every_cell_is_reported_in_every_format() {
    let mut book = notebook(&["$", "  é is 1", "if a:\n $"]);
    book["cells"][0]["cell_type"] = "markdown".into();
    let Run { stdout, stderr, .. } = check("json", &book);
    assert_eq!(stderr, "Checked 1 file: 1 error, 1 warning.\n");
    let first: Value = serde_json::from_str(stdout.lines().next().unwrap()).unwrap();
    let found = json!([first["cell"], first["offset"], first["start"], first["end"]]);
    assert_eq!(found, json!([2, 3, {"line": 1, "column": 3}, {"line": 1, "column": 9}]));
    assert!(check("full", &book).stdout.contains(" 1 |   é is 1\n   |   ^^^^^^\n"));
    let annotation = "::warning file=a.ipynb,title=SyntaxWarning::cell 2:1:3: ";
    assert!(check("github", &book).stdout.starts_with(annotation));
}

#[test]
fn a_notebook_needs_what_its_newest_cell_does() {
    let book = notebook(&["await a", "!ls\na[*b]", "match a:\n case 1: pass"]);
    assert!(
        check("full --min-version", &book).stdout.starts_with("a.ipynb: 3.11 (cell 2, line 2: ")
    );
    assert!(check("full --target-version 3.9", &book).stderr.contains("2 errors"));
}

#[test]
fn other_languages_are_skipped() {
    let (mut r, mut sql) = (notebook(&["a <- $"]), notebook(&["select a b"]));
    r["metadata"] = json!({"kernelspec": {"name": "ir"}, "language_info": {"name": "R"}});
    sql["cells"][0]["metadata"] = json!({"vscode": {"languageId": "sql"}});
    let run =
        Project::new(&[("r.ipynb", &r.to_string()), ("s.ipynb", &sql.to_string())]).run("check");
    assert_eq!((run.status, &*run.stderr), (0, "Checked 1 file: 0 errors, 1 skipped notebook.\n"));
}

#[test]
fn a_notebook_is_read_however_it_was_saved() {
    let old = r#"{"worksheets": [{"cells": [{"cell_type": "code", "input": "$"}]}]}"#;
    let odd = r#"{"cells": [{"cell_type": "code", "source": "$", "outputs": ["\ud83d\"", NaN, -Infinity]}]}"#;
    let half = r#"{"cells": [{"cell_type": "code", "source": "$"}, {"cell_type": "raw", "source": "\ud83d \ud83d\ude00"}]}"#;
    let mut spark = notebook(&["$"]);
    spark["metadata"] =
        json!({"kernelspec": {"language": "pyspark"}, "language_info": {"name": "python"}});
    assert_eq!(Project::new(&[("A.IPYNB", old)]).run("check").status, 1);
    for text in [
        old.to_owned(),
        half.to_owned(),
        spark.to_string(),
        format!("\u{feff}{}", odd.replace(' ', "\r\n")),
    ] {
        assert!(check("concise", text).stdout.starts_with("a.ipynb:cell 1:1:1: "));
    }
}

#[test]
fn what_is_no_notebook_is_an_error() {
    for (text, place) in [
        ("", "1:1"),
        ("{}", "1:1"),
        (r#"{"nbformat": 2, "worksheets": []}"#, "1:1"),
        ("[4,[],null,{}]", "1:1"),
        (r#"{"cells": [{"cell_type": "code"}]}"#, "1:1"),
        (r#"{"cells": [{"cell_type": "Code", "source": ""}]}"#, "1:1"),
        ("import os", "1:1"),
        ("{\"cells\": [\n<<<<<<< HEAD", "2:1"),
        (r#"{"é": 1, "cells": [{"cell_type": "code", "source": 1}]}"#, "1:52"),
    ] {
        let Run { status, stdout, .. } = check("concise", text);
        let start = format!("a.ipynb:{place}: SyntaxError: not a notebook: ");
        assert!(status == 1 && stdout.starts_with(&start), "{text}: {stdout}");
    }
}
