//! Gathers the rules of each symbol, and finds what a symbol leads to.

use std::collections::{HashMap, HashSet};

use pegasp_runtime::Error;
use pegasp_runtime::tree::preorder;

use crate::ast::{AnyNode, BPFile, Element, Mode, Rule, Weight};
use crate::refuse;

/// A symbol, and the rules of which one is drawn each time that it plays.
pub struct Symbol<'a> {
    pub name: &'a str,
    pub rules: Vec<&'a Rule<'a>>,
}

/// The symbols that have rules, in the order of the file.
pub fn gather<'a>(file: &BPFile<'a>) -> Result<Vec<Symbol<'a>>, Error> {
    let mut symbols: Vec<Symbol<'a>> = Vec::new();
    let mut indexes = HashMap::new();
    for block in file.blocks {
        if !matches!(block.mode, Mode::Ord | Mode::Rnd | Mode::Lin) {
            return refuse(block, "this mode: only ORD, RND and LIN");
        }
        if let Some(setting) = block.settings.first() {
            return refuse(setting, "the settings of a block");
        }
        let first_of_block = symbols.len();
        for &rule in block.rules {
            let name = symbol_of(rule)?;
            let index = *indexes.entry(name).or_insert(symbols.len());
            match symbols.get_mut(index) {
                None => symbols.push(Symbol { name, rules: vec![rule] }),
                Some(_) if index < first_of_block => {
                    return refuse(rule, format!("rules for {name} in more than one block"));
                }
                Some(_) if block.mode == Mode::Ord => {
                    return refuse(rule, format!("a second rule for {name} under ORD: use RND"));
                }
                Some(symbol) => symbol.rules.push(rule),
            }
        }
    }
    Ok(symbols)
}

/// The one symbol that a rule rewrites, whatever stands around it and whatever came before.
fn symbol_of<'a>(rule: &Rule<'a>) -> Result<&'a str, Error> {
    if let Some(weight @ Weight { decrement: Some(1..), .. }) = rule.weight {
        return refuse(weight, "a weight that changes");
    }
    match (rule.left, rule.left.iter().find_map(|it| it.as_flag())) {
        ([Element::NonTerminal(symbol)], _) => Ok(symbol.name),
        (_, Some(flag)) => refuse(flag, "a flag"),
        _ => refuse(rule, "a rule that has anything but one non-terminal on its left"),
    }
}

/// The symbols that can lead to a node that is `wanted`, in any number of steps.
pub fn leading_to<'a>(symbols: &[Symbol<'a>], wanted: fn(AnyNode<'a>) -> bool) -> HashSet<&'a str> {
    let mut users: HashMap<_, Vec<_>> = HashMap::new();
    let mut pending = Vec::new();
    for symbol in symbols {
        for node in symbol.rules.iter().flat_map(|rule| rule.right).flat_map(|&it| preorder(it)) {
            match node {
                AnyNode::NonTerminal(used) => users.entry(used.name).or_default().push(symbol.name),
                _ if wanted(node) => pending.push(symbol.name),
                _ => {}
            }
        }
    }
    let mut found = HashSet::new();
    while let Some(name) = pending.pop() {
        found.insert(name);
        pending.extend(users.remove(name).unwrap_or_default());
    }
    found
}
