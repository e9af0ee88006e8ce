//! Reads the tokens of one file. After an error it goes on at the next constructor or type.

use pegasp_sources::{Diagnostic, Parsed, Place, Text};

use crate::Shape;
use crate::lexer::{Token, TokenKind, tokenize};
use crate::syntax::{Change, ConstructorDef, Definition, Document, FieldDef};

pub(crate) fn parse(text: &str, file: usize) -> Parsed<Document> {
    let (mut imports, mut errors) = (Vec::new(), Vec::new());
    let tokens = tokenize(text, file, &mut errors);
    let content = Parser { tokens, next: 0, errors: &mut errors }.document(&mut imports);
    Parsed { content, imports, errors }
}

struct Parser<'p> {
    tokens: Vec<Token<'p>>,
    next: usize,
    errors: &'p mut Vec<Diagnostic>,
}

/// A method that gives `None` has reported an error.
impl<'p> Parser<'p> {
    fn document(&mut self, imports: &mut Vec<Text>) -> Document {
        let mut document = Document::default();
        let (mut open, mut closed) = (None, false);
        while self.peek(0).kind != TokenKind::End {
            let start = self.next;
            let read = if self.at_definition() {
                self.definition(&mut document.definitions)
            } else if self.eat("@") {
                let import = self.import();
                document.lacks_import |= import.is_none();
                import.map(|path| imports.push(path))
            } else if open.is_none() && document.definitions.is_empty() && self.eat("module") {
                open = Some(self.tokens[start].place);
                self.name("the name of the module", "write `module Name { ... }`")
                    .and_then(|_| self.expect("{", "`{`", "write `module Name { ... }`"))
            } else if open.is_some() && !closed && self.eat("}") {
                closed = true;
                Some(())
            } else {
                self.stray_token()
            };
            if read.is_none() {
                self.next = self.next.max(start + 1);
                self.skip_to(&[]);
            }
        }
        if let (Some(place), false) = (open, closed) {
            self.errors.push(
                Diagnostic::error(place, "this module is never closed")
                    .help("end the file with `}`"),
            );
        }
        document
    }

    fn stray_token(&mut self) -> Option<()> {
        let token = self.peek(0);
        let fix = match token.text {
            "import" => "write `@import \"file.asdl\"`",
            text if text.starts_with(char::is_uppercase) => "put `|` between constructors",
            _ => "define a type as `name = First | Second` or `name = (type field)`",
        };
        self.unexpected("a definition", fix)
    }

    fn import(&mut self) -> Option<Text> {
        const FIX: &str = "write `@import \"file.asdl\"`";
        self.expect("import", "`import`", FIX)?;
        let Token { kind, text, place, .. } = *self.peek(0);
        if kind != TokenKind::Quoted {
            return self.unexpected("a path in quotes", FIX);
        }
        self.next += 1;
        let path = text[1..].strip_suffix(&text[..1]);
        if path.is_none() {
            self.errors.push(
                Diagnostic::error(place, "this path is never closed")
                    .help("end it with the same quote"),
            );
        }
        Some(Text { text: path?.to_owned(), place })
    }

    /// Adds the definition even if it is broken, so that its uses are not errors too.
    fn definition(&mut self, definitions: &mut Vec<Definition>) -> Option<()> {
        let doc = self.peek(0).doc.clone();
        let name = self.take_name();
        let change = match self.peek(0).text {
            "+=" => Change::Extend,
            ":=" => Change::Replace,
            _ => Change::Define,
        };
        self.next += 1;
        let is_product = self.peek(0).text == "(";
        let mut constructors = Vec::new();
        if is_product {
            let fields = self.fields();
            constructors.push(ConstructorDef { name: name.clone(), doc: doc.clone(), fields });
        } else {
            let mut bar = self.next;
            self.eat("|");
            loop {
                constructors.extend(self.constructor(bar));
                bar = self.next;
                if !self.eat("|") {
                    break;
                }
            }
        }
        let definition = definitions.push_mut(Definition {
            name,
            doc,
            change,
            is_product,
            constructors,
            attributes: Vec::new(),
        });
        if is_product && self.peek(0).text == "|" {
            let fix = "give each alternative a name: `name = First(...) | Second(...)`";
            self.errors.push(
                Diagnostic::error(self.peek(0).place, "a product has no alternatives").help(fix),
            );
            return None;
        }
        if !self.at_definition() && self.eat("attributes") {
            if self.peek(0).text != "(" {
                return self.unexpected("`(`", "write `attributes (span)`");
            }
            definition.attributes = self.fields();
        }
        Some(())
    }

    /// `first` is the first token of its line: the bar before it, or its name.
    fn constructor(&mut self, first: usize) -> Option<ConstructorDef> {
        let doc = format!(
            "{}{}",
            self.tokens[first].doc,
            if first == self.next { "" } else { &self.peek(0).doc }
        );
        let Some(name) = self.name("a constructor", "write `Name` or `Name(type field)`") else {
            self.skip_to(&["|"]);
            return None;
        };
        let fields = if self.peek(0).text == "(" { self.fields() } else { Vec::new() };
        Some(ConstructorDef { name, doc, fields })
    }

    fn fields(&mut self) -> Vec<FieldDef> {
        self.eat("(");
        let mut fields = Vec::new();
        while !self.eat(")") {
            let read = self.field().and_then(|field| {
                fields.push(field);
                if matches!(self.peek(0).text, "," | ")") {
                    return Some(());
                }
                self.unexpected("`,` or `)`", "put `,` between fields, and `)` after the last")
            });
            if read.is_none() {
                self.skip_to(&[",", ")", "|"]);
            }
            if !self.eat(",") && self.peek(0).text != ")" {
                break;
            }
        }
        fields
    }

    fn field(&mut self) -> Option<FieldDef> {
        const FIX: &str = "write a field as its type and then its name: `expr* args`";
        let ty = self.name("the type of a field", FIX)?;
        if ty.text == "span" && matches!(self.peek(0).text, "," | ")") {
            return Some(FieldDef { name: ty.clone(), ty, shape: Shape::One });
        }
        let start = self.peek(0).place;
        let mut suffix = String::new();
        while matches!(self.peek(0).text, "?" | "*" | "+") {
            suffix += self.peek(0).text;
            self.next += 1;
        }
        let shapes = [Shape::One, Shape::Optional, Shape::List, Shape::ListOfOptional];
        let shape =
            shapes.into_iter().find(|shape| shape.suffix() == suffix).unwrap_or_else(|| {
                self.errors.push(Diagnostic::error(Place { end: self.tokens[self.next - 1].place.end, ..start }, format!("a type cannot be followed by `{suffix}`")).help("write `?` for an optional value, `*` for a list or `?*` for a list with gaps"));
                Shape::List
            });
        Some(FieldDef { ty, shape, name: self.name("the name of the field", FIX)? })
    }

    fn name(&mut self, what: &str, fix: &str) -> Option<Text> {
        if self.peek(0).kind != TokenKind::Name || self.at_definition() {
            return self.unexpected(what, fix);
        }
        Some(self.take_name())
    }

    fn take_name(&mut self) -> Text {
        let Token { text, place, .. } = *self.peek(0);
        self.next += 1;
        Text { text: text.to_owned(), place }
    }

    fn expect(&mut self, text: &str, what: &str, fix: &str) -> Option<()> {
        if self.eat(text) { Some(()) } else { self.unexpected(what, fix) }
    }

    fn unexpected<T>(&mut self, what: &str, fix: &str) -> Option<T> {
        let token = self.peek(0);
        let found = match token.kind {
            TokenKind::End => "the end of the file".to_owned(),
            _ if self.at_definition() => format!("the definition of `{}`", token.text),
            TokenKind::Symbol if !token.text.starts_with(|c: char| c.is_ascii_graphic()) => {
                format!("the character {}", token.text.escape_unicode())
            }
            _ => format!("`{}`", token.text),
        };
        self.errors.push(
            Diagnostic::error(token.place, format!("expected {what}, found {found}")).help(fix),
        );
        None
    }

    /// Skips to one of `stops`, or else to where a part of the file can start.
    fn skip_to(&mut self, stops: &[&str]) {
        while !self.at_definition()
            && !matches!(self.peek(0).text, "" | "@" | "}")
            && !stops.contains(&self.peek(0).text)
        {
            self.next += 1;
        }
    }

    fn at_definition(&self) -> bool {
        self.peek(0).kind == TokenKind::Name && matches!(self.peek(1).text, "=" | "+=" | ":=")
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0).text == text;
        self.next += usize::from(found);
        found
    }

    fn peek(&self, ahead: usize) -> &Token<'p> {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }
}
