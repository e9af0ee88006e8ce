//! Makes a rule of each repetition that is within one and holds another.
//!
//! Only rules are remembered, so each level of such loops could else multiply the time by the length
//! of the input.

use crate::syntax::{Alt, Item, ItemKind, Origin, Rule, Text};

/// Gives the new rules for one rule. `count` is the number of rules so far.
pub fn hoist(rule: &mut Rule, count: usize) -> Vec<Rule> {
    let mut hoister = Hoister { count, rules: Vec::new() };
    hoister.alts(&mut rule.alts, false);
    hoister.rules
}

struct Hoister {
    count: usize,
    rules: Vec<Rule>,
}

fn is_loop(item: &Item) -> bool {
    matches!(item.kind, ItemKind::ZeroOrMore(_) | ItemKind::OneOrMore(_) | ItemKind::Gather { .. })
}

fn holds_loop(item: &Item) -> bool {
    item.parts().into_iter().any(|part| is_loop(part) || holds_loop(part))
}

impl Hoister {
    fn alts(&mut self, alts: &mut [Alt], in_loop: bool) {
        for named in alts.iter_mut().flat_map(|alt| &mut alt.items) {
            // A list that is lent stays with its action.
            let is_lent = named.ty.as_ref().is_some_and(|ty| ty.text == "..");
            self.item(&mut named.item, in_loop && !is_lent);
        }
    }

    fn item(&mut self, item: &mut Item, in_loop: bool) {
        let (is_loop, place) = (is_loop(item), item.place);
        if in_loop && is_loop && holds_loop(item) {
            let text = format!("loop%{}", self.count + self.rules.len());
            let inner = std::mem::replace(item, Item { kind: ItemKind::Rule(text.clone()), place });
            self.rules.push(Rule {
                alts: vec![Alt::of([inner], place)],
                ..Rule::new(Text { text, place }, Origin::Loop)
            });
        } else if let ItemKind::Group(alts) = &mut item.kind {
            self.alts(alts, in_loop);
        } else {
            item.parts_mut().into_iter().for_each(|part| self.item(part, in_loop || is_loop));
        }
    }
}
