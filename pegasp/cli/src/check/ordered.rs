//! Work in parallel, with results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Calls `work` on each item, on up to `jobs` threads that each have a `new_state()`, and passes
/// each result to `deliver` as soon as all before it have been. A break from `deliver` ends it all.
pub fn for_each<Item: Sync, State, Done: Send, Break: Send>(
    items: &[Item],
    jobs: usize,
    new_state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, &Item) -> Done + Sync,
    deliver: impl FnMut(Done) -> ControlFlow<Break> + Send,
) -> ControlFlow<Break> {
    let taken = AtomicUsize::new(0);
    let flow = ControlFlow::Continue(());
    let queue = Mutex::new(Queue { waiting: BTreeMap::new(), delivered: 0, deliver, flow });
    // Workers deliver in turn, so that no thread has to be woken for each item.
    let worker = || {
        let mut state = new_state();
        loop {
            let index = taken.fetch_add(1, Relaxed);
            let Some(item) = items.get(index) else { break };
            let done = work(&mut state, item);
            if !queue.lock().is_ok_and(|mut queue| queue.add(index, done)) {
                break;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs.min(items.len()) {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    queue.into_inner().expect("a worker's panic has ended the scope").flow
}

struct Queue<Done, Deliver, Break> {
    waiting: BTreeMap<usize, Done>,
    delivered: usize,
    deliver: Deliver,
    flow: ControlFlow<Break>,
}

impl<Done, Deliver: FnMut(Done) -> ControlFlow<Break>, Break> Queue<Done, Deliver, Break> {
    /// Takes the result for an item, and tells whether more are wanted.
    fn add(&mut self, index: usize, done: Done) -> bool {
        self.waiting.insert(index, done);
        while self.flow.is_continue()
            && let Some(next) = self.waiting.remove(&self.delivered)
        {
            self.delivered += 1;
            self.flow = (self.deliver)(next);
        }
        self.flow.is_continue()
    }
}
