//! Shapes on which a simple checker would be quadratic or exponential, or run out of stack.

use pegasp::{check, parse, symtable};

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn a_repetition_is_found_at_the_end_of_a_long_list() {
    let keywords = numbered(50_000, |n| format!("k{n}=_, "));
    let sources = [
        (format!("f({keywords}k7=1)"), "keyword argument repeated: k7"),
        (format!("def f({keywords}k7=1): pass"), "duplicate parameter 'k7' in function definition"),
        (
            format!("match a:\n case K({keywords}k7=1): pass"),
            "attribute name repeated in class pattern: k7",
        ),
    ];
    for (source, message) in sources {
        assert_eq!(check(source).unwrap_err().msg, message);
    }
}

#[test]
fn nested_finally_blocks_are_walked_once() {
    let nest = |depth| {
        let level = |n| format!("{0} try:\n{0}  return a\n{0} finally:\n", " ".repeat(n));
        format!("def f():\n{}{} 1()", numbered(depth, level), " ".repeat(depth))
    };
    let warnings = check(nest(21)).unwrap();
    assert_eq!(warnings.iter().filter(|it| it.msg.contains("not callable")).count(), 1);
    assert_eq!(check(nest(90)).unwrap_err().msg, "too many statically nested blocks");
}

#[test]
fn checking_does_not_pass_free_variables_through_scopes() {
    let lambdas = numbered(4_000, |n| format!("lambda a{n}: "));
    let uses = numbered(4_000, |n| format!("a{n}, "));
    assert!(check(format!("global g\n{lambdas}({uses})")).unwrap().is_empty());
}

#[test]
fn deep_trees_need_no_more_than_a_small_stack() {
    let sources = [
        format!("a{}", "+a".repeat(100_000)),
        format!("a{}", "(k=1)[0].b".repeat(30_000)),
        format!("{}a", "lambda: ".repeat(5_000)),
        format!("{}a{}", "lambda a=".repeat(1_000), ": a".repeat(1_000)),
        format!("if a: pass\n{}", "elif a: pass\n".repeat(5_000)),
    ];
    let run = move || {
        for source in sources {
            let tree = parse(source).unwrap();
            assert!(tree.check().unwrap().is_empty());
            let table = symtable(&tree).unwrap();
            assert_eq!(table.scope_of(tree.root()), Some(table.top()));
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}
