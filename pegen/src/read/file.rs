//! Reads the definitions of one file, going on after each mistake.

use super::code::{self, Language, first_line};
use super::cursor::{Cursor, Parsed};
use crate::Diagnostic;
use crate::syntax::{Meta, NamedItem, Origin, Place, Rule, Text, TokenDef, is_token_name};

/// What a definition does to an imported one of the same name.
pub(super) enum Change {
    Replace,
    First,
    Last,
    /// Its alternatives go before the one that starts with these items.
    Before(Vec<NamedItem>),
    After(Vec<NamedItem>),
}

/// One file as written. A definition with a mistake keeps its name, so that its uses are not
/// reported too: such a rule has no alternatives, and such a token is external.
#[derive(Default)]
pub(super) struct File {
    pub metas: Vec<Meta>,
    /// Each with whether it replaces an imported one.
    pub tokens: Vec<(TokenDef, bool)>,
    pub rules: Vec<(Rule, Option<Change>)>,
    pub errors: Vec<Diagnostic>,
}

impl File {
    /// Takes actions for Rust, unless the file reads better as one for Python's pegen.
    pub fn read(text: &str, index: usize) -> Self {
        let rust = Self::read_as(text, index, Language::Rust);
        if rust.errors.is_empty() || !rust.tokens.is_empty() {
            return rust;
        }
        let other = Self::read_as(text, index, Language::Other);
        if other.errors.len() < rust.errors.len() { other } else { rust }
    }

    fn read_as(text: &str, index: usize, language: Language) -> Self {
        let mut file = Self::default();
        let mut cursor = Cursor { text, file: index, language, at: 0, depth: 0 };
        loop {
            cursor.at = cursor.after_trivia();
            if cursor.rest().is_empty() {
                return file;
            }
            if let Err(error) = file.definition(&mut cursor) {
                file.errors.push(error);
                cursor.recover();
            }
        }
    }

    fn definition(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        if cursor.eat('@').is_some() {
            self.metas.push(cursor.meta()?);
            return Ok(());
        }
        let name = cursor.word().ok_or_else(|| {
            cursor
                .expected("a rule, a token or an `@` line")
                .help("indent the lines that continue a rule; comments start with `#`")
        })?;
        if is_token_name(&name.text) {
            let (token, is_replacement) = self.tokens.push_mut((TokenDef::new(name), false));
            cursor.token(token, is_replacement)
        } else {
            let (rule, change) = self.rules.push_mut((Rule::new(name, Origin::Written), None));
            cursor.rule(rule, change)
        }
    }
}

impl Cursor<'_> {
    fn meta(&mut self) -> Parsed<Meta> {
        let name = self.word().ok_or_else(|| {
            self.expected("a name after `@`").help("write, for example, `@start file`")
        })?;
        if let Some(value) = self.code(['{', '}'])? {
            return self.end("the end of the line").map(|()| Meta { name, value });
        }
        let line = first_line(self.rest());
        let start = self.at + line.len() - line.trim_start().len();
        let Some(quote) = code::opening_quote(&self.text[start..]) else {
            let value = self.trimmed(self.at, self.at + line.find('#').unwrap_or(line.len()));
            self.at += line.len();
            return Ok(Meta { name, value });
        };
        self.at = start + quote.len();
        let length = code::quoted(&self.text[start..], quote).ok_or_else(|| {
            Diagnostic::error(self.since(start), "this quote is never closed")
                .help(format!("add `{quote}` after the text"))
        })?;
        let joined_line = if self.rest().starts_with("\\\n") { 2 } else { 0 };
        let value = self.text_at(self.at + joined_line, start + length - quote.len());
        self.at = start + length;
        self.end("the end of the line").map(|()| Meta { name, value })
    }

    fn rule(&mut self, rule: &mut Rule, change: &mut Option<Change>) -> Parsed<()> {
        if self.eat('<').is_some() {
            let help = "write parameters as in `list<item, separator>:`";
            while rule.parameters.is_empty() || self.eat(',').is_some() {
                let name = self.word().ok_or_else(|| self.expected("a parameter").help(help))?;
                rule.parameters.push(name);
            }
            self.eat('>').ok_or_else(|| self.expected("`>`").help(help))?;
        }
        rule.ty = self.code(['[', ']'])?;
        self.flags(|cursor, flag| {
            let new = match flag.text.as_str() {
                "memo" => {
                    rule.memo = true;
                    return Ok(());
                }
                "recover" => {
                    rule.recovers = true;
                    return Ok(());
                }
                "label" => {
                    rule.label = Some(cursor.quoted_text("the label")?);
                    return Ok(());
                }
                "replace" => Change::Replace,
                "first" => Change::First,
                "last" => Change::Last,
                "before" => Change::Before(cursor.items()?),
                "after" => Change::After(cursor.items()?),
                _ => {
                    return Err(unknown_flag(flag).help(
                        "a rule can be `(memo)` or `(recover)` and have a `(label \"text\")`, and can change an \
                         imported one with `(replace)`, `(first)`, `(last)`, `(before item)` or `(after item)`",
                    ));
                }
            };
            match change.replace(new) {
                None => Ok(()),
                Some(_) => Err(Diagnostic::error(flag.place, "a definition makes only one change")
                    .help("write the rule's name again for each change")),
            }
        })?;
        self.colon(
            "write a rule as `name: item item | item`, and indent the lines that continue it",
        )?;
        if let Some((start, '/')) = self.peek() {
            let regex = self.regex(start)?;
            return Err(Diagnostic::error(regex.place, "only a token can be a regex").help(
                format!("tokens have upper-case names: `{}`", rule.name.text.to_uppercase()),
            ));
        }
        let alts = self.alts()?;
        if self.peek().is_some() {
            return Err(self.stray("an item, an action or `|`"));
        }
        rule.alts = alts;
        Ok(())
    }

    /// Any number of `(flag, flag)`.
    pub(super) fn flags(
        &mut self,
        mut take: impl FnMut(&mut Self, &Text) -> Parsed<()>,
    ) -> Parsed<()> {
        while let Some(start) = self.eat('(') {
            let help = "write flags as in `name (memo):`";
            loop {
                let flag = self.word().ok_or_else(|| self.expected("a flag").help(help))?;
                take(self, &flag)?;
                if self.eat(',').is_none() {
                    break;
                }
            }
            let opener = Place { file: self.file, start, end: start + 1 };
            self.eat(')')
                .ok_or_else(|| self.expected("`)`").related(opener, "to close this").help(help))?;
        }
        Ok(())
    }

    pub(super) fn colon(&mut self, help: &str) -> Parsed<usize> {
        self.eat(':').ok_or_else(|| self.expected("`:`").help(help))
    }

    pub(super) fn end(&self, what: &str) -> Parsed<()> {
        match self.peek() {
            None => Ok(()),
            Some(_) => Err(self.expected(what).help("each definition starts on its own line")),
        }
    }
}

pub(super) fn unknown_flag(flag: &Text) -> Diagnostic {
    Diagnostic::error(flag.place, format!("unknown flag `{}`", flag.text))
}
