//! Seeded property tests of the generator. The build script makes the parsers and the lexers.

mod checks;
mod indented;
mod inputs;
mod lexers;
mod parsers;
mod random_grammar;
mod traced;
mod values;
