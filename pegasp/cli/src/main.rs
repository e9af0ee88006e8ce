//! The `pegasp` binary.

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: pegasp_cli::Allocator = pegasp_cli::Allocator;

fn main() -> ExitCode {
    pegasp_cli::report_refused_stacks();
    pegasp_cli::run(std::env::args_os()).into()
}
