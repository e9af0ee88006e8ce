//! The code that `compile()` gives, and what `dis` prints for it.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use pegasp_bytecode::{Code, DisOptions, Error, Module, Options};

use crate::{Case, Kind};

pub const KINDS: &[Kind] = &[
    Kind { name: "bytecode", oracle: "bytecode.fields", ours: fields },
    Kind { name: "dis", oracle: "bytecode.listing", ours: listing },
];

fn compile(case: &Case, optimize: u8) -> Result<Module, Error> {
    let mode = case.options().mode;
    pegasp_bytecode::compile(case.source(), &Options { mode, optimize, ..Options::default() })
}

/// Every field of every code object, at each level that changes one.
fn fields(case: &Case) -> String {
    let mut levels = Vec::new();
    for level in 0..=2 {
        match compile(case, level) {
            Ok(module) => levels.push(describe_all(module.code())),
            Err(error) => return format!("{error}\n"),
        }
    }
    levels.dedup();
    levels.join("optimised:\n")
}

fn describe_all(top: Code) -> String {
    let (mut text, mut pending) = (String::new(), vec![top]);
    let hex = |bytes: &[u8]| bytes.iter().fold(String::new(), |all, it| all + &format!("{it:02x}"));
    while let Some(code) = pending.pop() {
        let numbers = [
            code.argcount(),
            code.posonlyargcount(),
            code.kwonlyargcount(),
            code.stacksize(),
            code.flags(),
        ];
        // CPython shows the kinds as a dict, so a name with two slots has that of the last.
        let (kinds, mut seen) = (HashMap::<_, _>::from_iter(code.slots()), HashSet::new());
        let names = code.slots().map(|(name, _)| name).filter(|&name| seen.insert(name));
        let slots: Vec<_> = names.map(|name| format!("{name}:{}", kinds[name])).collect();
        let constants: Vec<_> = code.consts().map(|it| format!(" {it}")).collect();
        let (name, qualname, line) = (code.name(), code.qualname(), code.firstlineno());
        let _ = writeln!(
            text,
            "{name} {qualname} {line} {numbers:?} ({}) ({})",
            slots.join(" "),
            Vec::from_iter(code.names()).join(" ")
        );
        let _ = writeln!(text, " constants{}", sorted_sets(&constants.concat()));
        let _ = writeln!(
            text,
            " {} {} {}.",
            hex(code.code()),
            hex(code.linetable()),
            hex(code.exceptiontable())
        );
        pending.extend(code.children());
    }
    text
}

fn listing(case: &Case) -> String {
    compile(case, 0).map_or_else(
        |error| format!("{error}\n"),
        |it| sorted_sets(&it.code().dis(DisOptions::default())),
    )
}

/// Sorts the characters from the first frozenset of each line on, since its order is not defined.
fn sorted_sets(text: &str) -> String {
    let sort = |line: &str| {
        let Some((before, rest)) = line.split_once("frozenset({") else { return line.to_owned() };
        let mut characters: Vec<char> = rest.chars().collect();
        characters.sort_unstable();
        format!("{before}frozenset:{}", String::from_iter(characters))
    };
    Vec::from_iter(text.split('\n').map(sort)).join("\n")
}
