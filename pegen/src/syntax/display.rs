//! Writes the notation back.

use std::fmt;

use super::{Alt, Fixity, Item, ItemKind};

impl fmt::Display for Fixity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = Fixity::ALL.iter().filter(|(_, fixity)| fixity == self);
        words.map(|(word, _)| word).try_for_each(|word| write!(f, "%{word}"))
    }
}

fn write_parted<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    parts: impl IntoIterator<Item = T>,
    between: &str,
) -> fmt::Result {
    let mut parts = parts.into_iter().enumerate();
    parts.try_for_each(|(index, part)| write!(f, "{}{part}", if index > 0 { between } else { "" }))
}

/// The notation, without names and actions.
impl fmt::Display for Alt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_parted(f, self.items.iter().map(|named| &named.item), " ")
    }
}

/// The notation, without names and actions.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut group = |open, alts, close| {
            f.write_str(open)?;
            write_parted(f, alts, " | ")?;
            f.write_str(close)
        };
        match &self.kind {
            ItemKind::Group(alts) => group("(", alts, ")"),
            ItemKind::Optional(inner) => match &inner.kind {
                ItemKind::Group(alts) => group("[", alts, "]"),
                _ => write!(f, "[{inner}]"),
            },
            ItemKind::Rule(name) | ItemKind::Token(name) => f.write_str(name),
            ItemKind::Literal(text) => {
                write!(f, "'{}'", text.escape_debug().to_string().replace("\\\"", "\""))
            }
            ItemKind::SoftKeyword(text) => write!(f, "{text:?}"),
            ItemKind::ZeroOrMore(inner) => write!(f, "{inner}*"),
            ItemKind::OneOrMore(inner) => write!(f, "{inner}+"),
            ItemKind::Gather { separator, element, at_least_one, trailing } => {
                let dots = if *trailing { ".." } else { "." };
                write!(f, "{separator}{dots}{element}{}", if *at_least_one { '+' } else { '*' })
            }
            ItemKind::Instance(name, arguments) => {
                write!(f, "{name}<")?;
                write_parted(f, arguments, ", ")?;
                f.write_str(">")
            }
            ItemKind::Predicate { positive, code } => {
                write!(f, "{}{{ {} }}", if *positive { '&' } else { '!' }, code.text)
            }
            ItemKind::Ahead(inner) => write!(f, "&{inner}"),
            ItemKind::NotAhead(inner) => write!(f, "!{inner}"),
            ItemKind::Forced(inner) => write!(f, "&&{inner}"),
            ItemKind::Cut => f.write_str("~"),
        }
    }
}
