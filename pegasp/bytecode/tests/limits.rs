//! Deep, long and explosive programs, on a small stack.

use pegasp::ast::{Make, Operator};
use pegasp::{Arena, ValidTree, fix_missing_locations};
use pegasp_bytecode::{Compiler, DisOptions, Error, Options, compile, compile_tree};

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

fn marshalled(source: &str) -> Result<Vec<u8>, Error> {
    let module = compile(source, &Options::default())?;
    assert!(module.code().dis(DisOptions::default()).contains("RESUME"));
    module.marshal()
}

#[test]
fn long_and_deep_sources_compile() {
    on_small_stack(|| {
        for (start, part, end) in [
            ("a", " + a", ""),
            ("a", ".b()", ""),
            ("", "not ", "a"),
            ("", "a if b else ", "c"),
            ("if a: b\n", "elif a: b\n", ""),
            ("[a ", "for a in b ", "]"),
            ("from __future__ import annotations\nx: a", " | a", ""),
        ] {
            let source = format!("{start}{}{end}", part.repeat(2000));
            assert!(marshalled(&source).is_ok_and(|bytes| bytes.len() > 50), "{part}");
        }
    });
}

#[test]
fn code_that_marshal_cannot_hold_is_refused() {
    on_small_stack(|| {
        assert!(marshalled(&format!("{}a", "lambda: ".repeat(900))).is_ok());
        assert!(matches!(
            marshalled(&format!("{}a", "lambda: ".repeat(1100))),
            Err(Error::TooDeep)
        ));
    });
}

#[test]
fn a_built_tree_may_be_deeper_than_any_source() {
    on_small_stack(|| {
        let arena = Arena::new();
        let make = Make(&arena);
        let sum = (0..50_000)
            .fold(make.constant(0), |sum, _| make.bin_op(make.constant(1), Operator::Add, sum));
        let root = fix_missing_locations(&arena, make.expression(sum));
        let module =
            compile_tree(ValidTree::new(root, None).unwrap(), &Options::default()).unwrap();
        assert_eq!(module.code().consts().last().unwrap().to_string(), "50000");
    });
}

#[test]
fn bytecode_that_explodes_is_refused() {
    let nested = |depth: usize| -> String {
        let level = |indent| format!("{0}try: a\n{0}finally:\n", " ".repeat(indent));
        (0..depth).map(level).collect::<String>() + &" ".repeat(depth) + "b"
    };
    assert!(marshalled(&nested(8)).is_ok());
    let generators = format!("{}a{}", "any(".repeat(30), " for a in b)".repeat(30));
    let mut compiler = Compiler::new();
    for source in [nested(20), generators] {
        assert!(matches!(compiler.compile(&*source, &Options::default()), Err(Error::TooLarge)));
    }
    let after = compiler.compile("import a\na.b()", &Options::default()).unwrap().marshal();
    assert_eq!(after.unwrap(), marshalled("import a\na.b()").unwrap());
}

#[test]
fn a_node_that_has_no_code_is_refused_by_name() {
    let arena = Arena::new();
    let make = Make(&arena);
    let root = fix_missing_locations(&arena, make.function_type(&[make.name("a")], make.name("b")));
    let error = compile_tree(ValidTree::new(root, None).unwrap(), &Options::default()).unwrap_err();
    assert_eq!(error.to_string(), "standard Python has no code for this FunctionType node");
}

#[test]
fn a_recovered_tree_is_refused_with_its_first_error() {
    for source in ["obj.", "f(a, ", "if a\n b", "f(a b)", "nonlocal a"] {
        let error = compile_tree(&pegasp::recover(source).0, &Options::default()).unwrap_err();
        assert_eq!(
            error.to_string(),
            compile(source, &Options::default()).unwrap_err().to_string()
        );
    }
    assert!(compile_tree(&pegasp::recover("obj.a").0, &Options::default()).is_ok());
}
