//! Random grammars, rich in the shapes that the passes look for.
//!
//! Every value is text, which `values::act` makes of the action's label, its span and its items.

use fastrand::Rng;

/// The last rule makes every grammar's tokens the same.
pub const TOKENS: &str = r#"
NAME: /[a-z]+/
BLANK (skip): / +/
PLUS: '+'
MINUS: '-'
STAR: '*'
OPEN: '('
CLOSE: ')'
KEY: 'k'
STOP (layout): ';'
_soft: "s"
"#;

const TERMINALS: [&str; 10] =
    ["NAME", "NAME", "'+'", "'-'", "'*'", "'('", "')'", "'k'", "';'", "\"s\""];
const TEXT: &str = "&'a str";

/// A grammar that starts at `r0`. It may have mistakes.
pub fn grammar(rng: &mut Rng) -> String {
    let (rules, invalid) = (rng.usize(2..7), rng.usize(..3));
    let mut writer = Writer { rng, rules, invalid, rule: 0, labels: 0, in_invalid: false };
    let is_ladder = writer.one_in(2);
    let mut text = String::new();
    for rule in 0..rules {
        writer.rule = rule;
        let is_level = rule + 1 < rules && writer.one_in(if is_ladder { 1 } else { 4 });
        let alts = if is_level { writer.level() } else { writer.alts(0) };
        let memo = if writer.one_in(4) { " (memo)" } else { "" };
        text += &format!("r{rule}[{TEXT}]{memo}:\n    | {}\n", alts.join("\n    | "));
    }
    text +=
        &format!("last_without_invalid[{TEXT}]: v=r{} {{ v }} | {}\n", rules - 1, writer.alt(1));
    (writer.in_invalid, writer.rule) = (true, 0);
    for rule in 0..invalid {
        let items = writer.items(1);
        text += &format!("invalid_{rule}: {}\n", writer.finish(items));
    }
    text + TOKENS
}

struct Writer<'r> {
    rng: &'r mut Rng,
    rules: usize,
    invalid: usize,
    rule: usize,
    labels: usize,
    in_invalid: bool,
}

/// An item, and if an action is to see its value, what stands between its name and `=`.
type Item = (String, Option<String>);

fn bound(item: impl Into<String>) -> Item {
    (item.into(), Some(String::new()))
}

impl Writer<'_> {
    fn one_in(&mut self, count: usize) -> bool {
        self.rng.usize(..count) == 0
    }

    fn token(&mut self) -> String {
        let mut one = || TERMINALS[self.rng.usize(..TERMINALS.len())];
        let (first, second) = (one(), one());
        if self.one_in(6) { format!("({first} | {second})") } else { first.to_owned() }
    }

    /// Mostly a rule further down, so that most grammars have base cases.
    fn call(&mut self) -> String {
        let below = if self.one_in(3) { 0 } else { self.rule + 1 };
        match below < self.rules {
            _ if self.in_invalid && self.one_in(3) => "last_without_invalid".to_owned(),
            true => format!("r{}", self.rng.usize(below..self.rules)),
            false => self.token(),
        }
    }

    /// A level of an operator ladder, now and then with something that breaks the pattern.
    fn level(&mut self) -> Vec<String> {
        let (own, next) = (format!("r{}", self.rule), format!("r{}", self.rule + 1));
        let shape = self.rng.usize(..7);
        let mut alts = Vec::new();
        for _ in 0..self.rng.usize(1..3) {
            let operator =
                ["'+'", "'-'", "'*'", "'k'", "';'", "')'"][(self.rule + self.rng.usize(..2)) % 6];
            let mut items = match shape {
                0..=2 => vec![bound(&own), bound(operator), bound(&next)],
                3 => vec![bound(&next), bound(operator), bound(&own)],
                4 => vec![bound(operator), bound(&own)],
                5 => vec![bound(&own), bound(operator)],
                _ => vec![bound(&next), bound(format!("({operator} {next})+"))],
            };
            if self.one_in(4) {
                items.insert(self.rng.usize(1..=items.len()), self.item(1));
            }
            alts.push(self.finish(items));
        }
        alts.push(next);
        if self.one_in(5) {
            alts.insert(self.rng.usize(..=alts.len()), self.alt(1));
        }
        alts
    }

    fn alts(&mut self, depth: usize) -> Vec<String> {
        let (mut alts, mut last) = (Vec::new(), Vec::new());
        for _ in 0..self.rng.usize(1..if depth == 0 { 5 } else { 3 }) {
            last.truncate(if self.one_in(2) { self.rng.usize(1..3) } else { 0 });
            if last.is_empty() || !self.one_in(3) {
                last.extend(self.items(depth));
            }
            alts.push(self.finish(last.clone()));
        }
        if depth == 0 && self.one_in(2) {
            let token = bound(self.token());
            alts.push(self.finish(vec![token]));
        }
        alts
    }

    fn alt(&mut self, depth: usize) -> String {
        let items = self.items(depth);
        self.finish(items)
    }

    fn items(&mut self, depth: usize) -> Vec<Item> {
        (0..self.rng.usize(1..4)).map(|_| self.item(depth)).collect()
    }

    fn item(&mut self, depth: usize) -> Item {
        let is_group = depth < 2 && self.one_in(6);
        let atom = match self.one_in(3) {
            _ if is_group => format!("({})", self.alts(depth + 1).join(" | ")),
            true => self.call(),
            false => self.token(),
        };
        let typed = |ty: String| Some(if is_group { format!("[{ty}]") } else { String::new() });
        let list = match !is_group && self.one_in(3) {
            true => Some("[..]".to_owned()),
            false => typed(format!("&'a [{TEXT}]")),
        };
        let (item, binding) = match self.rng.usize(..34) {
            0..=2 => (format!("{atom}?"), typed(format!("Option<{TEXT}>"))),
            3..=4 => (format!("{atom}*"), list),
            5 => (format!("{atom}+"), list),
            6..=7 => {
                let (dots, sign) = (
                    if self.one_in(3) { ".." } else { "." },
                    if self.one_in(3) { '*' } else { '+' },
                );
                (format!("{}{dots}{atom}{sign}", self.token()), list)
            }
            15 => (["TOUCHING", "!TOUCHING"][self.rng.usize(..2)].to_owned(), None),
            16 => (["&", "!"][self.rng.usize(..2)].to_owned() + "{ is_odd(p.span()) }", None),
            8 => (format!("&{atom}"), None),
            9..=10 => (format!("!{atom}"), None),
            11 => ("~".to_owned(), None),
            12 if self.one_in(2) => (format!("&&{atom}"), typed(TEXT.to_owned())),
            13..=14 if self.invalid > 0 && !self.in_invalid => {
                (format!("invalid_{}", self.rng.usize(..self.invalid)), None)
            }
            _ => (atom, typed(TEXT.to_owned())),
        };
        // An action in a group needs a type, or else its value must go unused.
        (item, binding.filter(|_| !is_group && !self.one_in(8) || is_group && self.one_in(2)))
    }

    /// The items with their names, and an action.
    fn finish(&mut self, items: Vec<Item>) -> String {
        let (mut text, mut values) = (String::new(), Vec::new());
        for (index, (item, binding)) in items.into_iter().enumerate() {
            if let Some(ty) = binding {
                text += &format!("v{index}{ty}=");
                values.push(format!("&v{index}"));
            }
            text += &(item + " ");
        }
        self.labels += 1;
        let (function, kind, end) = match self.rng.usize(..20) {
            _ if self.in_invalid => ("try_act", "raise", "?"),
            0 => ("try_act", "raise", "?"),
            1..=2 => ("try_act", "veto", "?"),
            _ => ("act", "node", ""),
        };
        format!(
            "{text}{{ {function}(p, \"{kind}{}\", &[{}]){end} }}",
            self.labels,
            values.join(", ")
        )
    }
}
