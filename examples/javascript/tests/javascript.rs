//! The parser on the cases here, and on outside files that `.ci/run javascript` installs.

use std::fs;
use std::path::{Path, PathBuf};

use javascript::{Arena, parse};

#[test]
fn cases() {
    pegen::golden::test_with("src/javascript.gram", "tests/cases", |source| {
        let arena = Arena::new();
        let program = parse(&arena, source).map_err(|error| error.to_string())?;
        Ok(program.body.iter().map(|statement| format!("{statement:?}\n")).collect())
    });
}

#[test]
fn deep_input_neither_crashes_nor_hangs() {
    let nested =
        |open: &str, close: &str, depth| format!("{}a{}", open.repeat(depth), close.repeat(depth));
    for (open, close) in
        [("(a = ", ") => b"), ("[", "] = b"), ("async (", ")"), ("`${", "}`"), ("a = {b: ", "}")]
    {
        assert!(parse(&Arena::new(), &nested(open, close, 300)).is_ok(), "{open}");
        assert!(parse(&Arena::new(), &nested(open, "", 300)).is_err(), "{open}");
    }
    let error = parse(&Arena::new(), &nested("(", ")", 100_000)).unwrap_err();
    assert!(error.message.starts_with("too deeply nested"));
}

/// The JavaScript files below a folder of the installed packages.
fn installed(folder: &str) -> Vec<PathBuf> {
    let mut pending = vec![Path::new("../../.cache/javascript").join(folder)];
    let mut files = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path
            .extension()
            .is_some_and(|it| ["js", "mjs", "cjs"].iter().any(|known| it == *known))
        {
            files.push(path);
        }
    }
    assert!(!files.is_empty(), "{folder} is not installed");
    files
}

fn is_accepted(path: &Path) -> bool {
    parse(&Arena::new(), &fs::read_to_string(path).unwrap()).is_ok()
}

#[test]
#[ignore = "needs the packages that `.ci/run javascript` installs"]
fn every_file_of_the_packages_is_accepted() {
    let packages =
        include_str!("packages.txt").lines().filter_map(|line| Some(line.split_once('@')?.0));
    let files: Vec<_> =
        packages.filter(|name| !name.starts_with("test262")).flat_map(installed).collect();
    let refused: Vec<_> = files.iter().filter(|path| !is_accepted(path)).collect();
    println!("{} files, {} refused", files.len(), refused.len());
    assert_eq!(refused, Vec::<&PathBuf>::new());
}

#[test]
#[ignore = "needs the packages that `.ci/run javascript` installs"]
fn the_verdicts_are_mostly_those_of_test262() {
    for (folder, is_valid, least) in [("pass", true, 100.0), ("fail", false, 84.0)] {
        let files = installed(&format!("test262-parser-tests/{folder}"));
        let right = files.iter().filter(|path| is_accepted(path) == is_valid).count();
        println!("{folder}: {right} of {}", files.len());
        assert!(100.0 * right as f64 >= least * files.len() as f64);
    }
}

#[test]
fn each_mistake_is_repaired_where_it_is() {
    for expected in [
        "function f(a) {\n  if (a) {\n    g(/x/«,» 1);«}»\n  return a;\n}\nf(1«)»;\n",
        "class A {\n  m() {\n    a;«}»\n  n() {\n    b.«x»;\n  }\n}\n",
        "function f() {\n  while (a)«{»\n    b();\n    c();\n  }\n  d();\n}\ne();\n",
        "const s = 'abc«'»;\nconst t = `a${b +«x»}`;\n",
    ] {
        let mut source: String = expected.split(['«', '»']).step_by(2).collect();
        let (arena, text) = (Arena::new(), source.clone());
        let found = javascript::recover(&arena, &text);
        for repair in found.repairs.iter().rev() {
            source.replace_range(repair.span.range(), &format!("«{}»", repair.inserted));
        }
        assert_eq!((&*source, found.errors.len()), (expected, expected.matches('«').count()));
    }
}
