//! Left recursion: a rule is run again on its own last result, for as long as that gets longer.
//!
//! The rule by which a cycle is entered grows, and so does any other rule of the cycle that comes
//! to call itself. At one position a seed only ever gets longer, and a rule's result stands until
//! some seed has grown. That keeps the time polynomial however the rules call each other.

/// A value and the position after it, or no match.
pub type Outcome<T> = Option<(T, usize)>;

/// The cycles that are being grown, innermost last.
#[derive(Default)]
pub struct Cycles {
    open: Vec<Visit>,
    visits: usize,
}

/// One visit of a cycle.
#[derive(Clone, Copy)]
struct Visit {
    cycle: usize,
    start: usize,
    number: usize,
    /// How often a seed has grown.
    growths: usize,
}

/// What one rule has matched, in each of the open visits.
pub struct Seeds<T>(Vec<Seed<T>>);

impl<T> Default for Seeds<T> {
    #[inline]
    fn default() -> Self {
        Seeds(Vec::new())
    }
}

struct Seed<T> {
    visit: usize,
    outcome: Outcome<T>,
    is_running: bool,
    /// Whether the rule has called itself.
    is_recursive: bool,
    /// The visit's `growths` when the rule last returned.
    settled_at: Option<usize>,
}

impl<T> Seed<T> {
    fn new(visit: usize) -> Self {
        Seed { visit, outcome: None, is_running: false, is_recursive: false, settled_at: None }
    }
}

impl Cycles {
    /// Whether a call is part of a visit, so that its result depends on the seeds.
    #[inline]
    pub fn is_growing(&self, cycle: usize, start: usize) -> bool {
        self.open.last().is_some_and(|visit| visit.cycle == cycle && visit.start == start)
    }

    pub(crate) fn is_growing_at(&self, start: usize) -> bool {
        self.open.last().is_some_and(|visit| visit.start == start)
    }
}

/// Calls a rule of a cycle at `start`. `attempt` runs its alternatives once, from there.
pub fn grow<P, T: Clone>(
    parser: &mut P,
    cycle: usize,
    start: usize,
    parts: impl Fn(&mut P) -> (&mut Cycles, &mut Seeds<T>),
    mut attempt: impl FnMut(&mut P) -> Outcome<T>,
) -> Outcome<T> {
    let (cycles, Seeds(seeds)) = parts(parser);
    let enters = !cycles.is_growing(cycle, start);
    if enters {
        cycles.visits += 1;
        cycles.open.push(Visit { cycle, start, number: cycles.visits, growths: 0 });
    }
    let depth = cycles.open.len() - 1;
    let visit = cycles.open[depth];
    if seeds.len() <= depth {
        seeds.resize_with(depth + 1, || Seed::new(0));
    }
    let seed = &mut seeds[depth];
    if seed.visit != visit.number {
        *seed = Seed::new(visit.number);
    } else if seed.is_running || seed.settled_at == Some(visit.growths) {
        seed.is_recursive |= seed.is_running;
        return seed.outcome.clone();
    } else if !seed.is_recursive {
        seed.outcome = None;
    }
    seed.is_running = true;
    loop {
        let outcome = attempt(parser);
        let (cycles, Seeds(seeds)) = parts(parser);
        let (visit, seed) = (&mut cycles.open[depth], &mut seeds[depth]);
        let end = |outcome: &Outcome<T>| outcome.as_ref().map(|it| it.1);
        let is_longer = end(&outcome) > end(&seed.outcome);
        if is_longer {
            seed.outcome = outcome;
        }
        if is_longer && seed.is_recursive {
            visit.growths += 1;
            continue;
        }
        (seed.is_running, seed.settled_at) = (false, Some(visit.growths));
        if enters {
            cycles.open.pop();
        }
        return seed.outcome.clone();
    }
}
