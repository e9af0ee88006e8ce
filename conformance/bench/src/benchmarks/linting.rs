//! Every question of the index and of the uses, against the parse, and at ten times the size.

use std::hint::black_box;

use anyhow::Result;
use pegasp::Tree;
use pegasp::ast::preorder;
use pegasp_bench::race::seconds;

use crate::setting::Setting;
use crate::table::{heading, ratio, row};

/// What comes first, what is repeated, and what comes last.
const SHAPES: [[&str; 3]; 5] = [
    ["a", ".b()", ""],
    ["a", " + (a)", ""],
    ["global a", ", a", ""],
    ["f(", "k=(a),  # c\n", ")"],
    ["", "@a\ndef f(b, /):\n    with (b) as c: return [a for a in c]\n", ""],
];

fn ask_index(tree: &Tree) {
    let index = tree.index();
    for node in preorder(tree.root()) {
        black_box((index.parent(node), index.extent(node), index.tokens(node)));
        for name in index.names(node) {
            black_box(index.node_at(name.span.start));
        }
    }
}

fn ask_uses(tree: &Tree) {
    let Ok(table) = pegasp::symtable(tree) else { return };
    let uses = table.uses();
    for found in uses.all() {
        black_box(uses.of(found.symbol));
    }
}

/// The best seconds of the parse, of the index and of the uses.
fn times(source: &str, rounds: usize) -> Result<[f64; 3]> {
    let tree = pegasp::parse(source)?;
    let works: [&dyn Fn(); 3] =
        [&|| drop(black_box(pegasp::parse(source))), &|| ask_index(&tree), &|| ask_uses(&tree)];
    Ok(works.map(|work| (0..rounds).map(|_| seconds(work)).fold(f64::INFINITY, f64::min)))
}

pub fn run(setting: &Setting) -> Result<()> {
    let (corpus, mut sums) = (setting.first_corpus()?, [0.0; 3]);
    for file in &corpus.files {
        sums.iter_mut().zip(times(&file.text, setting.rounds())?).for_each(|(sum, it)| *sum += it);
    }
    heading("Every question about every node, against the parse", &["Corpus", "Index", "Uses"]);
    row(&corpus.name, &[ratio(sums[1] / sums[0]), ratio(sums[2] / sums[0])]);

    heading("Time at ten times the size", &["Repeated", "Parse", "Index", "Uses"]);
    for [first, repeated, last] in SHAPES {
        let at = |count| times(&[first, &repeated.repeat(count), last].concat(), setting.rounds());
        let (small, large) = (at(5_000)?, at(50_000)?);
        row(
            &format!("`{}`", repeated.escape_debug()),
            &[0, 1, 2].map(|it| ratio(large[it] / small[it])),
        );
    }
    Ok(())
}
