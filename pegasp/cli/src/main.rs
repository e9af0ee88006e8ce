//! The `pegasp` binary.

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    pegasp_cli::exit_when_out_of_memory();
    pegasp_cli::run(std::env::args_os()).into()
}
