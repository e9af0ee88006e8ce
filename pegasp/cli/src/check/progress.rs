//! A counter on the terminal, while the work is long.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

/// Work that ends sooner shows no counter.
const DELAY: Duration = Duration::from_millis(300);
const INTERVAL: Duration = Duration::from_millis(100);
const CLEAR_LINE: &str = "\r\x1b[K";

#[derive(Default)]
pub struct Progress {
    done: AtomicUsize,
    total: OnceLock<usize>,
    /// Whether the counter is on the screen. Its holder has the terminal to itself.
    is_drawn: Mutex<bool>,
}

impl Progress {
    /// Runs `work`, under a counter if `shown`, and leaves no trace of that.
    pub fn during<T>(shown: bool, work: impl FnOnce(&Progress) -> T) -> T {
        let progress = &Progress::default();
        let result = thread::scope(|scope| {
            let (_working, ended) = mpsc::channel::<()>();
            if shown {
                scope.spawn(move || {
                    let mut wait = DELAY;
                    while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                        progress.draw();
                        wait = INTERVAL;
                    }
                });
            }
            work(progress)
        });
        progress.aside(|| result)
    }

    pub fn set_total(&self, total: usize) {
        self.total.get_or_init(|| total);
    }

    pub fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    /// Takes the counter off the screen while `print` writes there.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut is_drawn = self.terminal();
        if std::mem::take(&mut *is_drawn) {
            let _ = io::stderr().write_all(CLEAR_LINE.as_bytes());
        }
        print()
    }

    fn draw(&self) {
        let mut is_drawn = self.terminal();
        let line = match self.total.get() {
            Some(total) => {
                format!("{CLEAR_LINE}Checking {}/{total} files", self.done.load(Relaxed))
            }
            None => format!("{CLEAR_LINE}Finding files"),
        };
        *is_drawn = io::stderr().write_all(line.as_bytes()).is_ok();
    }

    fn terminal(&self) -> MutexGuard<'_, bool> {
        self.is_drawn.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
