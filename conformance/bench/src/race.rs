//! Timing that holds up on a noisy machine: contenders take turns, and each keeps its best time.

use std::hint::black_box;

use anyhow::Result;
use cpu_time::ThreadTime;

/// Does one batch of work, and gives the seconds that the part to be measured took.
type Run<'a, Batch> = Box<dyn FnMut(&Batch) -> Result<f64> + 'a>;

/// One way of doing the work.
pub struct Contender<'a, Batch> {
    rounds: usize,
    run: Run<'a, Batch>,
}

impl<'a, Batch> Contender<'a, Batch> {
    /// A contender that is timed from start to end.
    pub fn new(rounds: usize, mut work: impl FnMut(&Batch) + 'a) -> Self {
        Contender::self_timed(rounds, move |batch| Ok(seconds(|| work(batch))))
    }

    /// A contender that reports its own seconds, to leave its preparations out.
    pub fn self_timed(rounds: usize, run: impl FnMut(&Batch) -> Result<f64> + 'a) -> Self {
        Contender { rounds, run: Box::new(run) }
    }
}

/// The processor seconds that `work` takes, dropping its result included. Waiting for a core that
/// another program holds does not count.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = ThreadTime::now();
    drop(black_box(work()));
    start.elapsed().as_secs_f64()
}

/// For each contender, the sum over the batches of its best time on that batch.
pub fn race<Batch>(batches: &[Batch], contenders: &mut [Contender<Batch>]) -> Result<Vec<f64>> {
    let count = contenders.len();
    let mut best = vec![vec![f64::INFINITY; batches.len()]; count];
    let rounds = contenders.iter().map(|contender| contender.rounds).max().unwrap_or(0);
    for round in 0..rounds {
        for (place, batch) in batches.iter().enumerate() {
            // The first to touch a batch warms the cache for the rest, so the order rotates.
            for turn in (0..count).map(|turn| (turn + round) % count) {
                if round < contenders[turn].rounds {
                    best[turn][place] = best[turn][place].min((contenders[turn].run)(batch)?);
                }
            }
        }
    }
    Ok(best.iter().map(|times| times.iter().sum()).collect())
}

/// Millions of bytes a second.
pub fn throughput(bytes: usize, seconds: f64) -> f64 {
    bytes as f64 / 1e6 / seconds
}
