//! Running out of memory: a message and a status, where Rust would abort or panic.

use std::io::{self, Write};
use std::{panic, process};

use crate::Status;

/// Has the process exit with the status for trouble if the system refuses it memory.
pub fn exit_when_out_of_memory() {
    // Rust says that an allocation failed, and aborts. Stable Rust has no hook but the signal.
    #[cfg(unix)]
    let _ = signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGABRT,
        Status::Trouble as i32,
        std::sync::Arc::new(true.into()),
    );

    // An arena or a stack that cannot grow panics instead.
    let report_bug = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if io::Error::last_os_error().kind() == io::ErrorKind::OutOfMemory {
            // Several threads may run out at once. The first keeps the lock, so one of them says so.
            let mut stderr = io::stderr().lock();
            let _ = stderr.write_all(b"error: out of memory\n");
            process::exit(Status::Trouble as i32);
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
