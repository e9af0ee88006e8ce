//! A grammar without its values, as data. Its parts refer to each other by index.

use std::ops::Range;

use crate::lexer::Gap;
use crate::token_set::TokenSet;

/// The rules as the first pass sees them.
#[derive(Debug)]
pub struct Outline<'t> {
    pub rules: &'t [Rule<'t>],
    pub alts: &'t [Alt],
    pub steps: &'t [Step],
    pub sets: &'t [TokenSet],
    /// By kind, a number for the sort of bracket that it opens, its negative for a closer, or 0.
    pub brackets: &'t [i8],
    /// Whether no `invalid_` rule can match, so that the second pass goes the way of the first.
    pub passes_agree: bool,
}

#[derive(Debug)]
pub struct Rule<'t> {
    pub name: Name<'t>,
    pub alts: Range<u32>,
    /// What may follow a match any number of times: direct left recursion, less its first step.
    pub tails: Range<u32>,
    /// The cycle of any other left recursion that it is part of.
    pub cycle: Option<u32>,
}

/// What a message can call a rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Name<'t> {
    Nameless,
    /// Its name stands for its tokens where a message would be too long.
    Named(&'t str),
    /// Its label always does.
    Labelled(&'t str),
}

#[derive(Debug)]
pub struct Alt {
    /// What a [`Veto`] knows it by.
    pub id: u32,
    /// The set of the next tokens on which it does more than fail.
    pub guard: u32,
    pub steps: Range<u32>,
}

#[derive(Debug)]
pub enum Step {
    Token(u32),
    Call(u32),
    Group(Range<u32>),
    Optional(u32),
    Repeat { id: u32, element: u32, separator: Option<u32>, at_least_one: bool, trailing: bool },
    Look { positive: bool, inner: u32 },
    Forced(u32),
    Between(Gap),
    Predicate(u32),
    Cut,
    Fail,
}

/// The action or the predicate `id` failed on these tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Veto {
    pub id: u32,
    pub start: usize,
    pub end: usize,
}

/// The repetition `id`, begun at `start`, matches an element that ends at `end`, before any token
/// as far as the error is examined.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub id: u32,
    pub start: usize,
    pub end: usize,
}
