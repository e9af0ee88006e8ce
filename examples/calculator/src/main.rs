//! Prints the value of the expression in the arguments.

use std::process::ExitCode;

use calculator::{Arena, evaluate, parse};

fn main() -> ExitCode {
    let words = std::env::args_os().skip(1).map(|word| word.display().to_string());
    let source = words.collect::<Vec<_>>().join(" ");
    match parse(&Arena::new(), &source).and_then(evaluate) {
        Ok(value) => {
            println!("{value}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{}", error.locate(&source));
            ExitCode::FAILURE
        }
    }
}
