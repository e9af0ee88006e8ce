//! Inputs for a random grammar: what its rules spell, often with a slip in it.

use fastrand::Rng;
use pegen::syntax::{Alt, Grammar, Item, ItemKind};

pub const WORDS: [&str; 10] = ["x", "+", "-", "*", "(", ")", "k", ";", "s", "?"];
const MAX_TOKENS: usize = 12;

pub fn input(grammar: &Grammar, rng: &mut Rng) -> String {
    let mut speller = Speller { grammar, fuel: rng.usize(5..60), rng, words: Vec::new() };
    speller.choice(&grammar.rules[0].alts);
    let mut words = speller.words;
    words.truncate(MAX_TOKENS);
    while rng.usize(..5) < 2 {
        let start = rng.usize(..=words.len());
        let end = words.len().min(start + rng.usize(..2));
        words.splice(start..end, rng.choice(WORDS).filter(|_| rng.bool()));
    }
    // A sign needs no blank before it.
    let blank = |rng: &mut Rng, word: &str| {
        if !word.starts_with(char::is_alphabetic) && rng.usize(..4) == 0 { "" } else { " " }
    };
    words.into_iter().map(|word| blank(rng, word).to_owned() + word).collect()
}

struct Speller<'g, 'r> {
    grammar: &'g Grammar,
    rng: &'r mut Rng,
    /// When it runs out, rules take their last alternative, and then spell nothing.
    fuel: usize,
    words: Vec<&'g str>,
}

impl<'g> Speller<'g, '_> {
    fn choice(&mut self, alts: &'g [Alt]) {
        let Some(fuel) = self.fuel.checked_sub(1) else { return };
        self.fuel = fuel;
        let index = if self.rng.bool() { alts.len() - 1 } else { self.rng.usize(..alts.len()) };
        alts[index].items.iter().for_each(|named| self.item(&named.item));
    }

    fn item(&mut self, item: &'g Item) {
        let mut repeat = |inner, least, most| {
            (0..self.rng.usize(least..=most)).for_each(|_| self.item(inner));
        };
        match &item.kind {
            ItemKind::Optional(inner) => repeat(inner, 0, 1),
            ItemKind::ZeroOrMore(inner) => repeat(inner, 0, 2),
            ItemKind::OneOrMore(inner) => repeat(inner, 1, 2),
            ItemKind::Forced(inner) => self.item(inner),
            ItemKind::Gather { separator, element, .. } => {
                self.item(element);
                while self.rng.usize(..3) == 0 {
                    self.item(separator);
                    self.item(element);
                }
            }
            ItemKind::Rule(name) => {
                let rule = self.grammar.rules.iter().find(|rule| rule.name.text == *name);
                self.choice(&rule.unwrap().alts);
            }
            ItemKind::Group(alts) => self.choice(alts),
            ItemKind::Token(name) if name == "TOUCHING" => {}
            ItemKind::Token(_) => self.words.push(if self.rng.usize(..4) == 0 { "s" } else { "x" }),
            ItemKind::Literal(text) | ItemKind::SoftKeyword(text) => self.words.push(text),
            _ => {}
        }
    }
}
