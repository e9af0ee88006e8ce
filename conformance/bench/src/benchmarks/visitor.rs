//! A visitor that goes through every node and counts the expressions, over our tree and Ruff's.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use pegasp::ast::{Expr, Visitor};
use pegasp_bench::corpus::File;
use pegasp_bench::race::{Contender, race};
use ruff_python_ast::visitor as ruff;

use crate::setting::Setting;
use crate::table::{heading, ratio, row, speed};

struct Count(usize);

impl<'a> Visitor<'a> for Count {
    fn visit_expr(&mut self, expr: Expr<'a>) {
        self.0 += 1;
        expr.walk(self);
    }
}

impl<'a> ruff::Visitor<'a> for Count {
    fn visit_expr(&mut self, expr: &'a ruff_python_ast::Expr) {
        self.0 += 1;
        ruff::walk_expr(self, expr);
    }
}

/// Each gives the seconds of a visit to a tree that has just been parsed, as a linter makes it.
const VISITS: [fn(&str) -> Result<f64>; 2] = [
    |source| {
        let (tree, mut count) = (pegasp::parse(source)?, Count(0));
        Ok(seconds(|| black_box(&mut count).visit(tree.root())))
    },
    |source| {
        let (tree, mut count) = (ruff_python_parser::parse_module(source)?, Count(0));
        Ok(seconds(|| ruff::walk_body(black_box(&mut count), tree.suite())))
    },
];

/// By the wall clock, as a visit can be shorter than a reading of the processor's.
fn seconds(visit: impl FnOnce()) -> f64 {
    let start = Instant::now();
    visit();
    start.elapsed().as_secs_f64()
}

pub fn run(setting: &Setting) -> Result<()> {
    let corpus = setting.first_corpus()?;
    let mut contenders = VISITS.map(|visit| {
        Contender::self_timed(setting.rounds(), move |batch: &&[File]| {
            batch.iter().map(|file| visit(&file.text)).sum()
        })
    });
    let times = race(&corpus.batches(), &mut contenders)?;
    heading("Visiting every node, MB/s of source", &["Corpus", "Pegasp / Ruff", "Pegasp", "Ruff"]);
    let [ours, theirs] = [times[0], times[1]].map(|time| speed(corpus.bytes(), time));
    row(&corpus.name, &[ratio(times[1] / times[0]), ours, theirs]);
    Ok(())
}
