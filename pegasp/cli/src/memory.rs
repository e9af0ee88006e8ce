//! Running out of memory: a message and a status, where Rust would abort.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::io::{self, Write};
use std::{panic, process};

use mimalloc::MiMalloc;

use crate::Status;

thread_local! {
    static IS_FAILURE_HANDLED: Cell<bool> = const { Cell::new(false) };
}

/// The command's allocator. If the system refuses memory, it ends the process with a message.
pub struct Allocator;

// SAFETY: each method passes its arguments to `MiMalloc` and returns what that does, or exits.
// None unwinds. Stable Rust has no other way to act on a failed allocation.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { MiMalloc.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { MiMalloc.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { MiMalloc.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() && !IS_FAILURE_HANDLED.get() {
        out_of_memory();
    }
    block
}

#[cold]
fn out_of_memory() -> ! {
    // Several threads may run out at once. The first keeps the lock, so one of them says so.
    let mut stderr = io::stderr().lock();
    let _ = stderr.write_all(b"error: out of memory\n");
    process::exit(Status::Trouble as i32)
}

/// Runs `work`, which must handle each allocation that fails, as `try_reserve` does.
pub(crate) fn fallibly<T>(work: impl FnOnce() -> T) -> T {
    IS_FAILURE_HANDLED.set(true);
    let result = work();
    IS_FAILURE_HANDLED.set(false);
    result
}

/// Stacks do not come from the allocator: `stacker` and `std` map them, and panic if they cannot.
/// This makes such a panic end the process as [`Allocator`] does.
pub fn report_refused_stacks() {
    let report_bug = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if io::Error::last_os_error().kind() == io::ErrorKind::OutOfMemory {
            out_of_memory();
        }
        report_bug(panic);
    }));
}

/// How many threads can work within `ulimit -v`. Each reserves far more addresses than it uses.
pub(crate) fn most_threads() -> usize {
    #[cfg(target_os = "linux")]
    if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        const FOR_EACH: u64 = 128 << 20;
        return usize::try_from(limit / FOR_EACH).unwrap_or(usize::MAX).max(1);
    }
    usize::MAX
}
