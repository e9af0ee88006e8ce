//! A counter on the terminal, while the work is long.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner shows no counter.
const DELAY: Duration = Duration::from_millis(300);
const INTERVAL: Duration = Duration::from_millis(100);

/// It leaves no trace once it is dropped.
pub struct Progress {
    bar: ProgressBar,
    /// The thread that shows the counter after the delay, and ends when the sender is dropped.
    /// The ticker of `indicatif` has no delay, and panics if the system refuses it a thread.
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn new(is_shown: bool) -> Progress {
        let bar = ProgressBar::hidden().with_style(style("Finding files"));
        let ticker = is_shown.then(|| start_ticker(bar.clone())).flatten();
        Progress { bar, ticker }
    }

    pub fn set_total(&self, total: usize) {
        self.count("Checking", total);
    }

    pub fn count(&self, doing: &str, total: usize) {
        self.bar.set_length(total as u64);
        self.bar.set_style(style(&format!("{doing} {{pos}}/{{len}} files")));
    }

    pub fn advance(&self) {
        self.bar.inc(1);
    }

    /// Takes the counter off the screen while `print` writes there.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((working, thread)) = self.ticker.take() {
            drop(working);
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}

fn start_ticker(bar: ProgressBar) -> Option<(Sender<()>, JoinHandle<()>)> {
    let (working, ended) = mpsc::channel();
    let lasts = move |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    let thread = thread::Builder::new().spawn(move || {
        if lasts(DELAY) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.tick();
            while lasts(INTERVAL) {
                bar.tick();
            }
        }
    });
    Some((working, thread.ok()?))
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are well formed")
}
