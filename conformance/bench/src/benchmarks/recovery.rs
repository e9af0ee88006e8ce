//! How often recovery from three slips in a file is right, and what it costs, beside Ruff's.

use std::hint::black_box;

use anyhow::Result;
use fastrand::Rng;
use pegasp::TokenType;
use pegasp::ast::{Spanned, Stmt, Visitor};
use pegasp_bench::race::{Contender, race, seconds};
use pegasp_bench::slips::{Damaged, Reading, Score, damage};
use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_text_size::Ranged;

use crate::setting::Setting;
use crate::table::{duration, heading, ratio, row};

const FILES: usize = 1000;
const SIZES: std::ops::Range<usize> = 1000..20_000;
const SPARES: &str = "False None and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda not or pass raise return try while with yield \
    ( ) [ ] { } , : ; . = == -> * + @ ' \" $ x 1 's'";

/// Lines with a mistake, and what stands around many of them.
const CROWDS: [(&str, &str, &str, &str); 6] = [
    ("An extra token", "", "total = = price + 1\n", ""),
    ("An open bracket", "", "total = add(price, 1\n", ""),
    ("An open string", "def f():\n", "    name = 'text\n", ""),
    ("Headers without a colon", "", "if price\n    pass\n", ""),
    ("Items of one list", "x = [\n", "    (price 1),\n", "]\n"),
    ("Prose", "", "This is no code, but some words.\n", ""),
];

pub fn run(setting: &Setting) -> Result<()> {
    let columns = [
        "Source",
        "Perfect",
        "Counted",
        "Whole",
        "Worded",
        "Ruff: perfect",
        "Time, against Ruff's",
    ];
    heading("Recovery from three slips in a file", &columns);
    for corpus in setting.corpora()? {
        let texts: Vec<_> = corpus
            .files
            .iter()
            .map(|file| &*file.text)
            .filter(|it| SIZES.contains(&it.len()))
            .collect();
        let mut rng = Rng::with_seed(1);
        let tries = (0..20 * FILES).filter_map(|_| with_slips(rng.choice(&texts)?, &mut rng));
        let files: Vec<_> = tries.take(FILES).collect();
        let [mut ours, mut theirs] = [Score::default(); 2];
        for file in &files {
            ours.add(file, by_pegasp);
            theirs.add(file, by_ruff);
        }
        let each = |work: fn(&str)| {
            Contender::new(setting.rounds(), move |batch: &&[Damaged]| {
                batch.iter().for_each(|it| work(&it.broken))
            })
        };
        let recover = each(|text| _ = black_box(pegasp::recover(text)));
        let times = race(
            &files.chunks(100).collect::<Vec<_>>(),
            &mut [recover, each(|text| _ = black_box(ruff(text)))],
        )?;
        let [perfect, ..] = theirs.percentages();
        row(
            &corpus.name,
            &[&ours.percentages()[..], &[perfect, ratio(times[0] / times[1])]].concat(),
        );
    }
    crowds();
    Ok(())
}

fn crowds() {
    heading("A mistake on every line", &["Mistake", "10,000", "100,000", "Ratio", "Errors"]);
    for (name, before, line, after) in CROWDS {
        let mut errors = 0;
        let [small, large] = [10_000, 100_000].map(|count| {
            let source = [before, &line.repeat(count), after].concat();
            seconds(|| errors = pegasp::recover(&source).1.len())
        });
        row(name, &[duration(small), duration(large), ratio(large / small), errors.to_string()]);
    }
}

fn with_slips(source: &str, rng: &mut Rng) -> Option<Damaged> {
    let tokens = pegasp::tokenize(source).ok()?;
    let is_code = |it: &pegasp::Token| {
        it.kind != TokenType::Comment
            && !it.string.trim().is_empty()
            && !it.string.ends_with("\"\"\"")
    };
    let spans: Vec<_> = tokens.iter().filter(is_code).map(|token| token.span.range()).collect();
    let first_error = |text: &str| {
        pegasp::parse(text).err().map(|error| (start_of_line(text, &error), error.msg.clone()))
    };
    damage(source, &spans, &SPARES.split(' ').collect::<Vec<_>>(), (by_pegasp, first_error), 3, rng)
}

fn start_of_line(text: &str, error: &pegasp::Finding) -> usize {
    let line = error.lineno.map_or(0, |line| line as usize);
    pegasp::LineIndex::new(text).line_start(line).unwrap_or(0)
}

fn by_pegasp(source: &str) -> Reading {
    struct Collect(Reading);

    impl<'a> Visitor<'a> for Collect {
        fn visit_stmt(&mut self, statement: Stmt<'a>) {
            let is_scope = matches!(
                statement,
                Stmt::FunctionDef(_) | Stmt::AsyncFunctionDef(_) | Stmt::ClassDef(_)
            );
            self.0.scopes.extend(is_scope.then(|| statement.span().range()));
            self.0.statements.push(statement.span().range());
            statement.walk(self);
        }
    }

    let (tree, errors) = pegasp::recover(source);
    let errors =
        errors.into_iter().map(|error| (start_of_line(source, &error), error.msg)).collect();
    let mut collect = Collect(Reading { errors, ..Reading::default() });
    collect.visit(tree.root());
    collect.0
}

fn ruff(source: &str) -> ruff_python_parser::Parsed<ruff_python_ast::ModModule> {
    ruff_python_parser::parse_unchecked_source(source, ruff_python_ast::PySourceType::Python)
}

fn by_ruff(source: &str) -> Reading {
    struct Collect(Reading);

    impl<'a> StatementVisitor<'a> for Collect {
        fn visit_stmt(&mut self, statement: &'a ruff_python_ast::Stmt) {
            // A definition's range has its decorators.
            let name = match statement {
                ruff_python_ast::Stmt::FunctionDef(it) => Some(it.name.start()),
                ruff_python_ast::Stmt::ClassDef(it) => Some(it.name.start()),
                _ => None,
            };
            let range = name.unwrap_or(statement.start()).to_usize()..statement.end().to_usize();
            self.0.scopes.extend(name.map(|_| range.clone()));
            self.0.statements.push(range);
            walk_stmt(self, statement);
        }
    }

    let parsed = ruff(source);
    let errors =
        parsed.errors().iter().map(|it| (it.location.start().to_usize(), it.error.to_string()));
    let mut collect = Collect(Reading { errors: errors.collect(), ..Reading::default() });
    collect.visit_body(parsed.suite());
    collect.0
}
