//! A calculator: the example of docs/tutorial.md.

mod evaluate;

pub use evaluate::evaluate;

include!(concat!(env!("OUT_DIR"), "/calculator.rs"));
