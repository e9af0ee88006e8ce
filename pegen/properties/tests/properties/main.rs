//! Seeded property tests of the generator. The build script makes the parsers and the lexers.

mod checks;
mod indented;
mod inputs;
mod lexers;
mod meaning;
mod parsers;
mod random_grammar;
mod recipes;
mod traced;
mod values;
mod written;
