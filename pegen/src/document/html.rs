//! One page of railroad diagrams that needs no other file, and no script.

use std::collections::{HashMap, HashSet};

use railroad::svg::encode_minimal as escape;
use railroad::{
    Choice, Comment, Diagram, Empty, LabeledBox, Link, Node, NonTerminal, Optional, Repeat,
    Sequence, SimpleEnd, SimpleStart, Stack, Terminal,
};

use super::{heading, remarks};
use crate::syntax::{Alt, Grammar, Item, ItemKind, Pattern, Place, Rule, TokenDef};

/// The width in pixels past which a sequence goes on in a new row.
const ROW_WIDTH: i64 = 760;

/// The page for a grammar: an index, a diagram for each rule, and a table of the tokens.
pub fn html(grammar: &Grammar, title: &str) -> String {
    let names = grammar.rules.iter().map(|rule| &rule.name);
    let defined = names.chain(grammar.tokens.iter().map(|token| &token.name));
    let mut page =
        Page { grammar, defined: defined.map(|it| &*it.text).collect(), users: HashMap::new() };
    for rule in &grammar.rules {
        for item in rule.items() {
            if let Some(name) = item.name() {
                let users = page.users.entry(name).or_default();
                if users.last() != Some(&&*rule.name.text) {
                    users.push(&rule.name.text);
                }
            }
        }
    }
    let mut index: Vec<_> = grammar.rules.iter().map(|rule| &*rule.name.text).collect();
    index.sort_unstable();
    let starts: Vec<_> = grammar.start_rules().iter().map(|name| link(&name.text)).collect();
    format!(
        include_str!("page.html"),
        title = escape(title),
        style = include_str!("page.css"),
        starts = starts.join(", "),
        index = index.into_iter().map(link).collect::<String>(),
        rules = grammar.rules.iter().map(|rule| page.rule(rule)).collect::<String>(),
        tokens = grammar.tokens.iter().map(|token| page.token(token)).collect::<String>(),
    )
}

/// The width of a drawing. `Node::width` gives the same, in time exponential in the depth.
fn measure(node: &impl Node) -> i64 {
    node.compute_geometry().width
}

fn link(name: &str) -> String {
    format!("<a href=\"#{0}\">{0}</a>", escape(name))
}

struct Page<'g> {
    grammar: &'g Grammar,
    defined: HashSet<&'g str>,
    /// By the name of a rule or a token, the rules that use it.
    users: HashMap<&'g str, Vec<&'g str>>,
}

impl Page<'_> {
    fn rule(&self, rule: &Rule) -> String {
        let name = escape(&rule.name.text);
        let heading = link(&rule.name.text) + &escape(&heading(rule)[rule.name.text.len()..]);
        let comment = self.comment_above(rule.name.place).unwrap_or_default();
        let track: Vec<Box<dyn Node>> =
            vec![Box::new(SimpleStart), self.choice(&rule.alts), Box::new(SimpleEnd)];
        let mut diagram = Diagram::new(Sequence::new(track));
        let width = measure(&diagram);
        diagram.attr("width".to_owned()).or_insert(width.to_string());
        let notation: Vec<_> = rule
            .alts
            .iter()
            .map(|alt| match alt.level {
                Some(fixity) => format!("{fixity}\n| {alt}"),
                None => format!("| {alt}"),
            })
            .collect();
        let users = self.users_of(&rule.name.text);
        let users = if users.is_empty() { users } else { format!("<p>Used by {users}</p>") };
        format!(
            "<section id=\"{name}\"><h2>{heading}</h2>{comment}<figure>{diagram}</figure>\
             <pre>{}</pre>{users}</section>\n",
            escape(&notation.join("\n")),
        )
    }

    fn token(&self, token: &TokenDef) -> String {
        let pattern = match &token.pattern {
            Pattern::Literal(text) => format!("<code>'{}'</code>", escape(&shown(&text.text))),
            Pattern::Regex(regex) => format!("<code>/{}/</code>", escape(&regex.text)),
            Pattern::External => "from an outside lexer".to_owned(),
        };
        let name = escape(&token.name.text);
        let remarks = remarks(token).into_iter().map(|remark| escape(&remark).to_string());
        let users = Some(self.users_of(&token.name.text)).filter(|users| !users.is_empty());
        let users = users.into_iter().chain(remarks).collect::<Vec<_>>().join("; ");
        format!("<tr id=\"{name}\"><th>{name}</th><td>{pattern}</td><td>{users}</td></tr>\n")
    }

    fn users_of(&self, name: &str) -> String {
        let users = self.users.get(name).into_iter().flatten();
        users.map(|user| link(user)).collect::<Vec<_>>().join(", ")
    }

    /// The comment lines right above a definition, as a paragraph.
    fn comment_above(&self, place: Place) -> Option<String> {
        let lines = self.grammar.files[place.file].text[..place.start].lines().rev();
        let mut lines: Vec<_> = lines.map_while(|line| line.strip_prefix('#')).collect();
        lines.reverse();
        (!lines.is_empty()).then(|| format!("<p>{}</p>", escape(lines.join("\n").trim())))
    }

    fn choice(&self, alts: &[Alt]) -> Box<dyn Node> {
        match alts {
            [] => Box::new(Comment::new("only ever an error".to_owned())),
            [Alt { level: Some(_), .. }, ..] => {
                let levels = alts.chunk_by(|_, next| next.level.is_none()).map(|level| {
                    let choice = Choice::new(level.iter().map(|alt| self.sequence(alt)).collect());
                    let fixity = level[0].level.map(|it| it.to_string()).unwrap_or_default();
                    LabeledBox::new(choice, Comment::new(fixity))
                });
                Box::new(Choice::new(levels.collect()))
            }
            [only] => self.sequence(only),
            _ => Box::new(Choice::new(alts.iter().map(|alt| self.sequence(alt)).collect())),
        }
    }

    fn sequence(&self, alt: &Alt) -> Box<dyn Node> {
        let (mut rows, mut width): (Vec<Vec<_>>, _) = (Vec::new(), 0);
        for node in alt.items.iter().filter_map(|named| self.item(&named.item)) {
            let own_width = measure(&node);
            width += own_width;
            match rows.last_mut() {
                Some(row) if width <= ROW_WIDTH => row.push(node),
                _ => {
                    width = own_width;
                    rows.push(vec![node]);
                }
            }
        }
        let mut rows: Vec<_> = rows.into_iter().map(Sequence::new).collect();
        match rows.len() {
            0 => Box::new(Empty),
            1 => Box::new(rows.remove(0)),
            _ => Box::new(Stack::new(rows)),
        }
    }

    /// A cut changes no path, and so is not drawn.
    fn item(&self, item: &Item) -> Option<Box<dyn Node>> {
        let labelled = |inner, label: &str| -> Option<Box<dyn Node>> {
            Some(Box::new(LabeledBox::new(self.item(inner)?, Comment::new(label.to_owned()))))
        };
        Some(match &item.kind {
            ItemKind::Rule(name) => self.linked(NonTerminal::new(name.clone()), name),
            ItemKind::Token(name) => self.linked(Terminal::new(name.clone()), name),
            ItemKind::Literal(text) | ItemKind::SoftKeyword(text) => {
                Box::new(Terminal::new(shown(text)))
            }
            ItemKind::Group(alts) => self.choice(alts),
            ItemKind::Optional(inner) => Box::new(Optional::new(self.item(inner)?)),
            ItemKind::ZeroOrMore(inner) => {
                Box::new(Optional::new(Repeat::new(self.item(inner)?, Empty)))
            }
            ItemKind::OneOrMore(inner) => Box::new(Repeat::new(self.item(inner)?, Empty)),
            ItemKind::Gather { separator, element, at_least_one, trailing } => {
                let mut list: Box<dyn Node> =
                    Box::new(Repeat::new(self.item(element)?, self.item(separator)?));
                if *trailing {
                    // Drawn by its text, as nested separators would double each time.
                    let last = match separator.parts().is_empty() {
                        true => self.item(separator)?,
                        false => Box::new(Comment::new(separator.to_string())),
                    };
                    list = Box::new(Sequence::new(vec![list, Box::new(Optional::new(last))]));
                }
                if *at_least_one { list } else { Box::new(Optional::new(list)) }
            }
            ItemKind::Instance(name, _) => self.linked(NonTerminal::new(item.to_string()), name),
            ItemKind::Predicate { .. } => Box::new(Comment::new(item.to_string())),
            ItemKind::Ahead(inner) => return labelled(inner, "followed by"),
            ItemKind::NotAhead(inner) => return labelled(inner, "not followed by"),
            ItemKind::Forced(inner) => return self.item(inner),
            ItemKind::Cut => return None,
        })
    }

    fn linked(&self, node: impl Node + 'static, name: &str) -> Box<dyn Node> {
        match self.defined.contains(name) {
            true => Box::new(Link::new(node, format!("#{name}"))),
            false => Box::new(node),
        }
    }
}

/// A literal, with what cannot be seen as escapes.
fn shown(text: &str) -> String {
    let show = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(show).collect()
}
