//! Times the JSON example beside rust-peg, pest and LALRPOP, on its own inputs or on the files
//! that are named.
//!
//! All four build the same tree in an arena, decode tokens with the same functions and share an
//! allocator. They take turns, and each one's least CPU time counts, for parsing and freeing.

mod inputs;
mod lists;
mod with_lalrpop;
mod with_peg;
mod with_pest;

use std::hint::black_box;
use std::{env, fs, io};

use cpu_time::ThreadTime;
use json::{Arena, Value};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Parser = for<'a> fn(&'a Arena, &'a str) -> Option<Value<'a>>;

const PARSERS: [(&str, Parser); 4] = [
    ("Pegasp", |arena, source| json::parse(arena, source).ok()),
    ("rust-peg", with_peg::parse),
    ("LALRPOP", with_lalrpop::parse),
    ("pest", with_pest::parse),
];
const ROUNDS: usize = 40;

fn main() -> io::Result<()> {
    let read = |path: String| fs::read_to_string(&path).map(|text| (path, text));
    let files = env::args().skip(1).map(read).collect::<io::Result<Vec<_>>>()?;
    let inputs = if files.is_empty() { inputs::all() } else { files };

    let names: String = PARSERS.iter().map(|(name, _)| format!("{name:>10}")).collect();
    println!("{:20}{names}  Pegasp / best peer", "MB/s");
    for (name, source) in &inputs {
        check_agreement(name, source);
        let speeds = speeds(source);
        let best_peer = speeds[1..].iter().copied().fold(0.0, f64::max);
        let columns: String = speeds.iter().map(|speed| format!("{speed:10.0}")).collect();
        println!("{name:20}{columns}{:20.2}", speeds[0] / best_peer);
    }
    Ok(())
}

fn check_agreement(input: &str, source: &str) {
    let trees = PARSERS.map(|(name, parse)| match parse(&Arena::new(), source) {
        Some(tree) => tree.to_string(),
        None => panic!("{name} refuses {input}"),
    });
    assert!(trees.iter().all(|tree| *tree == trees[0]), "the trees of {input} differ");
}

fn speeds(source: &str) -> [f64; PARSERS.len()] {
    let mut speeds = [0.0; PARSERS.len()];
    for _ in 0..ROUNDS {
        for (speed, (_, parse)) in speeds.iter_mut().zip(PARSERS) {
            let start = ThreadTime::now();
            black_box(parse(&Arena::new(), black_box(source)));
            *speed = f64::max(*speed, source.len() as f64 / 1e6 / start.elapsed().as_secs_f64());
        }
    }
    speeds
}
