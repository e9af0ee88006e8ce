//! The passes, in the order in which they run.
//!
//! None may change what the parser accepts, the values it builds, or the furthest token that it
//! examines, since errors are reported there.

mod budget;
mod depth;
mod dispatch;
mod factor;
mod first_pass;
mod inline;
mod ladder;
mod left_recursion;

use std::str::FromStr;

use super::Options;
use super::ir::{Flavour, Parser, Program};
use crate::model::graph::Graph;

/// An optimisation that can be turned off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Direct left recursion becomes a loop.
    Loops,
    /// Alternatives that start alike parse their common start once.
    Factor,
    /// A ladder of operator rules becomes one precedence loop.
    Ladder,
    /// The next token picks the alternatives to try.
    Dispatch,
    /// The first pass remembers one match of a `(memo)` rule, and keeps tables only on need.
    LazyMemo,
    /// Small rules are inlined.
    Inline,
    /// Names, keywords and one-byte operators are lexed by bit masks, 64 bytes at a time.
    FastLexer,
    /// The lexer's automaton becomes code, which passes the inside of a long token in strides.
    Scanner,
}

impl Pass {
    /// Every pass.
    pub const ALL: [Pass; 8] = [
        Pass::Loops,
        Pass::Factor,
        Pass::Ladder,
        Pass::Dispatch,
        Pass::LazyMemo,
        Pass::Inline,
        Pass::FastLexer,
        Pass::Scanner,
    ];

    /// The name by which it is turned off.
    pub fn name(self) -> &'static str {
        match self {
            Pass::Loops => "loops",
            Pass::Factor => "factor",
            Pass::Ladder => "ladder",
            Pass::Dispatch => "dispatch",
            Pass::LazyMemo => "lazy-memo",
            Pass::Inline => "inline",
            Pass::FastLexer => "fast-lexer",
            Pass::Scanner => "scanner",
        }
    }

    /// Reads names with commas between them, or `all`.
    pub fn parse_list(names: &str) -> Result<Vec<Pass>, String> {
        match names.trim() {
            "all" => Ok(Pass::ALL.to_vec()),
            "" => Ok(Vec::new()),
            names => names.split(',').map(|name| name.trim().parse()).collect(),
        }
    }
}

impl FromStr for Pass {
    type Err = String;

    fn from_str(name: &str) -> Result<Pass, String> {
        Pass::ALL.into_iter().find(|pass| pass.name() == name).ok_or_else(|| {
            let names = Pass::ALL.map(Pass::name).join(", ");
            format!("there is no pass `{name}`; the passes are {names}")
        })
    }
}

/// Makes one of the two parsers of a program.
pub fn optimise(program: &Program, flavour: Flavour, options: &Options) -> Parser {
    let mut rules = program.rules.clone();
    let is_quick = flavour == Flavour::Quick;
    if is_quick {
        first_pass::drop_diagnostics(&mut rules);
        if options.runs(Pass::LazyMemo) {
            first_pass::drop_memo_tables(&mut rules);
        }
    }
    let pass = flavour.pass();
    if options.runs(Pass::Loops) {
        left_recursion::make_loops(&mut rules, pass);
    }
    if options.runs(Pass::Factor) {
        factor::factor(&mut rules, pass);
    }
    if options.runs(Pass::Ladder) {
        ladder::build_ladders(&mut rules, pass);
    }
    if options.runs(Pass::Dispatch) {
        dispatch::dispatch(&mut rules, pass);
    }
    match flavour {
        Flavour::Quick => budget::charge_calls(&mut rules),
        Flavour::Thorough => budget::remember_costly_results(&mut rules),
    }
    let calls = Graph(rules.iter().map(|rule| rule.body.callees()).collect());
    let used = calls.reach(&program.starts, |_| false);
    depth::guard_cycles(&mut rules, &calls);
    if options.runs(Pass::Inline) {
        inline::inline_small_rules(&mut rules);
    }
    Parser { flavour, rules, used }
}
