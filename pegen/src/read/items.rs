//! Reads the right side of a rule.

use super::cursor::{Cursor, Parsed};
use crate::Diagnostic;
use crate::syntax::{Alt, Fixity, Item, ItemKind, NamedItem, Place, Text, is_token_name};

/// How deep groups may nest. It lets every later step recurse over a rule.
const MAX_DEPTH: usize = 32;

impl Cursor<'_> {
    /// `['|'] alt ('|' alt)*`, where a rule's own alternatives may be parted into levels too.
    pub fn alts(&mut self) -> Parsed<Vec<Alt>> {
        let mut alts = Vec::new();
        loop {
            let has_bar = self.eat('|').is_some();
            let level = self.level()?;
            if !(has_bar || level.is_some() || alts.is_empty()) {
                return Ok(alts);
            }
            alts.push(Alt { level, ..self.alt()? });
        }
    }

    /// `%left` or the like, and the `|` after it.
    fn level(&mut self) -> Parsed<Option<Fixity>> {
        if self.depth > 0 || self.eat('%').is_none() {
            return Ok(None);
        }
        let Some((_, fixity)) = Fixity::ALL.into_iter().find(|(word, _)| self.eat_word(word))
        else {
            let help = "a level is `%left`, `%right`, `%none`, `%prefix`, `%postfix` or `%operand`; \
                        to match the sign, put it in quotes";
            return Err(self.expected("the kind of a level").help(help));
        };
        self.eat('|');
        Ok(Some(fixity))
    }

    fn alt(&mut self) -> Parsed<Alt> {
        let start = self.after_trivia();
        let items = self.items()?;
        let place = self.since(start);
        let action = self.code(['{', '}'])?;
        if action.is_some() && self.at_item() {
            return Err(self
                .expected("`|` after an action")
                .help("an action ends its alternative: start the next one with `|`"));
        }
        Ok(Alt { items, action, place, level: None })
    }

    /// One item or more.
    pub fn items(&mut self) -> Parsed<Vec<NamedItem>> {
        let mut items = vec![self.named_item()?];
        while self.at_item() {
            items.push(self.named_item()?);
        }
        Ok(items)
    }

    fn at_item(&self) -> bool {
        self.peek().is_some_and(|(_, c)| c.is_alphabetic() || "_'\"([&!~$^".contains(c))
    }

    fn named_item(&mut self) -> Parsed<NamedItem> {
        let mut ahead = *self;
        let Some((name, ty)) = ahead.binding() else {
            return Ok(NamedItem { name: None, ty: None, item: self.item()? });
        };
        *self = ahead;
        let item = self.item()?;
        if item.is_test() {
            return Err(Diagnostic::error(item.place, "a lookahead or a cut has no value to name")
                .help(format!("remove `{}=`", name.text)));
        }
        Ok(NamedItem { name: Some(name), ty, item })
    }

    /// `name=` or `name[Type]=`. Only the `=` tells the latter from a rule and an optional item.
    fn binding(&mut self) -> Option<(Text, Option<Text>)> {
        let name = self.word()?;
        let mut ty = None;
        if self.eat('[').is_some() {
            let mut depth = 1;
            let length = self.rest().find(|c| {
                depth += i32::from(c == '[') - i32::from(c == ']');
                depth == 0
            })?;
            let text = self.trimmed(self.at, self.at + length);
            // `a [']=']` holds a literal, not a type.
            if text.text.ends_with(['\'', '"']) {
                return None;
            }
            ty = Some(text);
            self.at += length + 1;
        }
        self.eat('=').map(|_| (name, ty))
    }

    fn item(&mut self) -> Parsed<Item> {
        let start = self.after_trivia();
        let kind = if self.eat('~').is_some() {
            ItemKind::Cut
        } else if self.eat('!').is_some() {
            self.lookahead(false)?
        } else if self.eat('&').is_none() {
            return self.repeated();
        } else if self.eat('&').is_some() {
            ItemKind::Forced(Box::new(self.repeated()?))
        } else {
            self.lookahead(true)?
        };
        Ok(Item { kind, place: self.since(start) })
    }

    fn lookahead(&mut self, positive: bool) -> Parsed<ItemKind> {
        if let Some(code) = self.code(['{', '}'])? {
            return Ok(ItemKind::Predicate { positive, code });
        }
        let inner = Box::new(self.repeated()?);
        Ok(if positive { ItemKind::Ahead(inner) } else { ItemKind::NotAhead(inner) })
    }

    fn repeated(&mut self) -> Parsed<Item> {
        let atom = self.atom()?;
        let start = atom.place.start;
        let kind = if self.eat('?').is_some() {
            ItemKind::Optional(Box::new(atom))
        } else if self.eat('*').is_some() {
            ItemKind::ZeroOrMore(Box::new(atom))
        } else if self.eat('+').is_some() {
            ItemKind::OneOrMore(Box::new(atom))
        } else if self.eat('.').is_some() {
            let trailing = self.eat('.').is_some();
            let element = Box::new(self.atom()?);
            let at_least_one = self.eat('+').is_some();
            if !at_least_one && self.eat('*').is_none() {
                let help = "write `separator.element+`, or `separator.element*` if it may be empty";
                return Err(self.expected("`+` or `*` to end the separated list").help(help));
            }
            ItemKind::Gather { separator: Box::new(atom), element, at_least_one, trailing }
        } else {
            return Ok(atom);
        };
        Ok(Item { kind, place: self.since(start) })
    }

    fn atom(&mut self) -> Parsed<Item> {
        let start = self.after_trivia();
        let kind = match self.peek().map(|(_, next)| next) {
            Some('\'') => ItemKind::Literal(self.literal(start)?.text),
            Some('"') => ItemKind::SoftKeyword(self.literal(start)?.text),
            Some('(') => ItemKind::Group(self.group(start, ')')?),
            Some('[') => {
                let kind = ItemKind::Group(self.group(start, ']')?);
                ItemKind::Optional(Box::new(Item { kind, place: self.since(start) }))
            }
            Some('^') => {
                self.at = start + 1;
                let help = "write `^name` in a precedence table, or put the sign in quotes";
                let name =
                    self.word().ok_or_else(|| self.expected("the name of the table").help(help))?;
                ItemKind::Rule(format!("^{}", name.text))
            }
            Some('$') => {
                self.at = start + 1;
                ItemKind::Token("ENDMARKER".to_owned())
            }
            _ => match self.word() {
                Some(name) if is_token_name(&name.text) => ItemKind::Token(name.text),
                Some(name) => match self.eat('<') {
                    Some(opener) => ItemKind::Instance(name.text, self.arguments(opener)?),
                    None => ItemKind::Rule(name.text),
                },
                None => return Err(self.stray("an item")),
            },
        };
        Ok(Item { kind, place: self.since(start) })
    }

    fn group(&mut self, start: usize, close: char) -> Parsed<Vec<Alt>> {
        self.bracketed(start, close, Self::alts)
    }

    /// `<a, b c | d>`. An argument that is more than one item is a group.
    fn arguments(&mut self, start: usize) -> Parsed<Vec<Item>> {
        self.bracketed(start, '>', |cursor| {
            let mut arguments = Vec::new();
            while arguments.is_empty() || cursor.eat(',').is_some() {
                let start = cursor.after_trivia();
                let mut alts = cursor.alts()?;
                arguments.push(match &mut alts[..] {
                    [Alt { items, action: None, .. }] if items.len() == 1 => items.remove(0).item,
                    _ => Item { kind: ItemKind::Group(alts), place: cursor.since(start) },
                });
            }
            Ok(arguments)
        })
    }

    fn bracketed<T>(
        &mut self,
        start: usize,
        close: char,
        inside: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        self.at = start + 1;
        let opener = Place { file: self.file, start, end: self.at };
        if self.depth == MAX_DEPTH {
            let message = format!("groups are nested more than {MAX_DEPTH} deep");
            return Err(Diagnostic::error(opener, message).help("move a part into its own rule"));
        }
        self.depth += 1;
        let inside = inside(self)?;
        if self.eat(close).is_none() {
            return Err(match self.peek() {
                Some(_) => self.stray(&format!("`{close}`")).related(opener, "to close this"),
                None => {
                    let message = format!("this `{}` is never closed", &self.text[start..=start]);
                    Diagnostic::error(opener, message).help(format!("add `{close}`"))
                }
            });
        }
        self.depth -= 1;
        Ok(inside)
    }

    /// An error about a character that has no place in a rule, with the likely intention.
    pub fn stray(&self, expected: &str) -> Diagnostic {
        let help = match self.peek().map(|(_, next)| next) {
            None | Some('|' | '{') => {
                "an alternative needs an item, and a rule continues only on indented lines"
                    .to_owned()
            }
            Some(':') => "a new rule starts at the beginning of its line".to_owned(),
            Some('/') => {
                "alternatives are parted by `|`; a regex needs a token: `WORD: /[a-z]+/`".to_owned()
            }
            Some(';') => "remove it: a rule ends where the next one starts".to_owned(),
            Some('*' | '+' | '?') => "`*`, `+` and `?` follow an item, one at a time".to_owned(),
            Some(')' | ']' | '}') => {
                "check that the brackets pair up and hold something".to_owned()
            }
            Some('‘' | '’' | '“' | '”' | '`') => {
                "write literals in straight quotes".to_owned()
            }
            Some(other) => format!("to match it, put it in quotes: '{}'", other.escape_debug()),
        };
        self.expected(expected).help(help)
    }
}
