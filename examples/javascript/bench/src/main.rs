//! Times the JavaScript example beside oxc and tree-sitter, on the files that are named.
//!
//! They take turns on one thread and share an allocator. Each one's least CPU time counts, for
//! parsing into a new arena and freeing it.

use std::hint::black_box;
use std::{env, fs, io};

use cpu_time::ThreadTime;
use oxc_span::SourceType;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Tells whether the source is valid.
type Parser = fn(&str) -> bool;

/// Each with its number of rounds.
const PARSERS: [(&str, usize, Parser); 3] =
    [("Pegasp", ROUNDS, pegasp), ("oxc", ROUNDS, oxc), ("tree-sitter", 2, tree_sitter)];
const ROUNDS: usize = 40;

fn pegasp(source: &str) -> bool {
    black_box(javascript::parse(&javascript::Arena::with_capacity(source.len()), source)).is_ok()
}

fn oxc(source: &str) -> bool {
    let arena = oxc_allocator::Allocator::with_capacity(source.len());
    let parsed = oxc_parser::Parser::new(&arena, source, SourceType::unambiguous()).parse();
    black_box(&parsed).diagnostics.is_empty()
}

fn tree_sitter(source: &str) -> bool {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_javascript::LANGUAGE.into()).is_ok()
        && parser.parse(source, None).is_some()
}

fn main() -> io::Result<()> {
    let names: String = PARSERS.iter().map(|(name, ..)| format!("{name:>12}")).collect();
    println!("{:32}{:>6}{names}  Pegasp / oxc", "MB/s", "MB");
    for path in env::args().skip(1) {
        let source = fs::read_to_string(&path)?;
        let (size, mut speeds) = (source.len() as f64 / 1e6, [0.0; PARSERS.len()]);
        for round in 0..ROUNDS {
            for (speed, (name, _, parse)) in
                speeds.iter_mut().zip(PARSERS).filter(|it| round < it.1.1)
            {
                let start = ThreadTime::now();
                assert!(parse(black_box(&source)), "{name} refuses {path}");
                *speed = f64::max(*speed, size / start.elapsed().as_secs_f64());
            }
        }
        let columns: String = speeds.iter().map(|speed| format!("{speed:12.0}")).collect();
        let name = path.rsplit('/').next().unwrap_or_default();
        println!("{name:32}{size:6.1}{columns}{:14.2}", speeds[0] / speeds[1]);
    }
    Ok(())
}
