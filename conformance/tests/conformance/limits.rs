//! No source overflows a small stack, in the parser or in any later use of its tree.
//!
//! The cases in `limits.jsonl` hold the parser to CPython's own limits and messages.

use std::thread;

use libtest_mimic::{Failed, Trial};
use pegasp::ast::{compare_with_positions, walk};
use pegasp_conformance::recovery::audit;
use pegasp_conformance::shapes::{self, FILLINGS, Growth, Shape};
use pegasp_conformance::{Case, Settings, kinds};

const STACK_BYTES: usize = 2 << 20;
/// Far more levels than the stack has room for.
const BOTTOMLESS: usize = 100_000;

pub fn trials() -> Vec<Trial> {
    let mut trials =
        vec![on_small_stack("small-stack/a-million-terms".to_owned(), a_million_terms)];
    for shape in shapes::all() {
        trials.push(on_small_stack(format!("small-stack/{}", shape.name), move || check(shape)));
    }
    trials
}

fn on_small_stack(name: String, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(test)?;
        thread.join().map_err(|_| Failed::without_message())
    })
}

fn check(shape: Shape) {
    // A list takes no stack, however long it is.
    let count = if shape.growth == Growth::Flat { 100 } else { shape.large_count() };
    let [(_, valid), mistakes @ ..] = FILLINGS;
    use_in_every_way(shape.source(count, valid));
    for (name, mistake) in mistakes {
        assert!(pegasp::parse(shape.source(count, mistake)).is_err(), "{name} is accepted");
    }
    let broken = shape.source(count.min(1000), "(x");
    assert_eq!(audit(broken.into(), &Default::default()), Ok(()));

    // Indentation makes the source grow with the square of its depth.
    let too_deep = match shape.growth {
        Growth::Flat | Growth::LeftDeep => return,
        Growth::RightDeep => BOTTOMLESS,
        Growth::Nested => 1000,
    };
    match pegasp::parse(shape.source(too_deep, valid)) {
        Ok(tree) => {
            assert!(shape.growth == Growth::RightDeep && walk(tree.root()).count() > too_deep)
        }
        Err(error) => assert!(error.msg.contains("too "), "the cause is unclear: {error}"),
    }
}

fn use_in_every_way(source: String) {
    let case = Case { name: String::new(), bytes: source.into(), settings: Settings::default() };
    let [tree, twin] = [(); 2].map(|()| case.parse().expect("the shape is valid"));
    assert!(compare_with_positions(tree.root(), tree.lines(), twin.root(), twin.lines()));
    assert!(walk(tree.root()).count() > 1);
    // The goldens judge the answers. Here each kind has only to return.
    // `dis` compiles the case, which `bytecode` would do three times more.
    let asked = kinds::all().filter(|kind| kind.name != "bytecode");
    asked.for_each(|kind| _ = (kind.ours)(&case));
}

fn a_million_terms() {
    let tree = pegasp::parse(shapes::expand("«1+»1", 999_999)).expect("a sum has no limit");
    // The module and its statement, the terms, and an operation and its operator between them.
    assert_eq!(walk(tree.root()).count(), 2 + 1_000_000 + 2 * 999_999);
}
