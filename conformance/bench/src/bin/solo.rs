//! Runs Pegasp and nothing else, for a profiler. It links in a fraction of the benchmark's time.

use std::hint::black_box;
use std::path::Path;

use anyhow::Result;
use clap::Parser;
use pegasp_bench::corpus::{Corpus, File};
use pegasp_bench::race::{Contender, race, throughput};
use pegasp_bench::shapes;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Parses and drops sources again and again, and prints the best MB/s of each input.
#[derive(Parser)]
struct Arguments {
    /// Folders, files, or the names of generated shapes such as `f-strings`.
    #[arg(required = true)]
    inputs: Vec<String>,
    /// How often to parse each source.
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    for input in arguments.inputs {
        let corpus = match shapes::ALL.iter().find(|shape| shape.name == input) {
            Some(shape) => {
                let file = File { path: shape.name.into(), text: (shape.make)(shape.bytes) };
                Corpus { name: input, path: file.path.clone(), files: vec![file], dropped: 0 }
            }
            None => Corpus::read(Path::new(&input), |text| pegasp::parse(text).is_ok())?,
        };
        let pegasp = Contender::new(arguments.rounds.into(), |batch: &&[File]| {
            batch.iter().for_each(|file| drop(black_box(pegasp::parse(file.text.as_str()))));
        });
        let seconds = race(&corpus.batches(), &mut [pegasp])?[0];
        println!("{:.1} MB/s {}", throughput(corpus.bytes(), seconds), corpus.name);
    }
    Ok(())
}
