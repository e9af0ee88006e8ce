//! Reads the declaration of a token.

use super::cursor::{Cursor, Parsed};
use super::file::unknown_flag;
use crate::syntax::{Pattern, Stands, Text, TokenDef, TokenEnd};

impl Cursor<'_> {
    pub(super) fn token(&mut self, token: &mut TokenDef, is_replacement: &mut bool) -> Parsed<()> {
        let help = format!(
            "a token is one `/regex/`, one `'literal'` or `external`; a rule needs lower case in \
             its name: `{}`",
            token.name.text.to_lowercase()
        );
        self.flags(|cursor, flag| match flag.text.as_str() {
            "replace" => {
                *is_replacement = true;
                Ok(())
            }
            _ => cursor.token_flag(flag, token),
        })?;
        self.colon(&help)?;
        let missing = self.expected("the token's pattern").help(&help);
        let pattern = match self.peek() {
            Some((start, '/')) => Pattern::Regex(self.regex(start)?),
            Some((start, '\'' | '"')) => Pattern::Literal(self.literal(start)?),
            _ if self.eat_word("external") => Pattern::External,
            _ => return Err(missing),
        };
        if matches!(pattern, Pattern::Regex(_)) && self.rest().starts_with(['i', 's', 'm', 'x']) {
            return Err(self
                .expected("the end of the token")
                .help("flags go inside a regex: `/(?i)word/`"));
        }
        if matches!(token.end, TokenEnd::Match) {
            token.end = self.token_end()?;
        }
        self.end("the end of the token").map_err(|error| error.help(help))?;
        token.pattern = pattern;
        Ok(())
    }

    fn token_flag(&mut self, flag: &Text, token: &mut TokenDef) -> Parsed<()> {
        match flag.text.as_str() {
            "skip" => token.skip = true,
            "comment" => (token.skip, token.comment) = (true, true),
            "layout" => token.layout = true,
            "fragment" => token.fragment = true,
            "contextual" => token.contextual = true,
            "words" => token.words = true,
            "hole" => token.hole = true,
            "pop" => token.pop = true,
            "push" => token.push = Some(self.mode()?),
            "in" => {
                token.modes.push(self.mode()?);
                token.modes.extend(std::iter::from_fn(|| self.word()));
            }
            "label" => token.label = Some(self.quoted_text("the label")?),
            "error" => token.end = TokenEnd::Error(self.quoted_text("the message")?),
            _ => {
                let help = "the flags of a token are `skip`, `comment`, `layout`, `label`, `error`, \
                            `fragment`, `in`, `push`, `pop`, `contextual`, `words`, `hole` and `replace`";
                return Err(unknown_flag(flag).help(help));
            }
        }
        Ok(())
    }

    fn mode(&mut self) -> Parsed<Text> {
        let help = "write, for example, `(in string, push main)`";
        self.word().ok_or_else(|| self.expected("the name of a mode").help(help))
    }

    fn token_end(&mut self) -> Parsed<TokenEnd> {
        if self.eat_word("until") {
            let stands = if self.eat_word("line") {
                Stands::Line
            } else if self.eat_word("indented") {
                Stands::IndentedLine
            } else {
                Stands::Anywhere
            };
            return Ok(TokenEnd::Until(self.quoted_text("the closer")?, stands));
        }
        if !self.eat_word("then") {
            return Ok(TokenEnd::Match);
        }
        let start = self.after_trivia();
        while self.word().is_some() && self.eat(':').and_then(|_| self.eat(':')).is_some() {}
        let path = self.text_at(start, self.at.max(start));
        match syn::parse_str::<syn::Path>(&path.text) {
            Ok(_) => Ok(TokenEnd::Hook(path)),
            _ => {
                self.at = start.min(self.at);
                Err(self
                    .expected("the path of a function")
                    .help("write, for example, `then find_end`"))
            }
        }
    }
}
