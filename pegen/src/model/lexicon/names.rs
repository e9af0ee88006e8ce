//! The names of the variants of `TokenKind`.

use super::Kind;

/// `FSTRING_START` is `FstringStart`, `'if'` is `If` and `'|>'` is `BarGreater`.
pub fn name_variants(kinds: &mut [Kind]) {
    // Declared tokens choose first, so that the keyword `'name'` cannot take `Name`.
    let mut order: Vec<_> = (0..kinds.len()).collect();
    order.sort_by_key(|&index| (kinds[index].declared().is_none(), kinds[index].text().is_some()));
    let mut taken = vec!["Self".to_owned()];
    for index in order {
        let kind = &mut kinds[index];
        let mut name = match (kind.declared(), kind.text()) {
            (Some(name), _) => spell(&name.to_lowercase()),
            (None, Some(text)) => spell(text),
            (None, None) => "Nothing".to_owned(),
        };
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            name.insert_str(0, "Literal");
        }
        while taken.contains(&name) {
            name.push_str("Literal");
        }
        taken.push(name.clone());
        kind.variant = name;
    }
}

fn spell(text: &str) -> String {
    let mut name = String::new();
    let mut in_word = false;
    for c in text.chars() {
        match c {
            _ if c.is_ascii_alphanumeric() && in_word => name.push(c),
            _ if c.is_ascii_alphanumeric() => name.push(c.to_ascii_uppercase()),
            '_' if in_word => {}
            _ => match symbol(c) {
                Some(word) => name.push_str(word),
                None => name.push_str(&format!("U{:04X}", u32::from(c))),
            },
        }
        in_word = c.is_ascii_alphanumeric();
    }
    name
}

fn symbol(c: char) -> Option<&'static str> {
    const SYMBOLS: &str = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    const WORDS: &str = "Bang Quote Hash Dollar Percent Ampersand Apostrophe LeftParen RightParen \
        Star Plus Comma Minus Dot Slash Colon Semicolon Less Equal Greater Question At LeftBracket \
        Backslash RightBracket Caret Underscore Backquote LeftBrace Bar RightBrace Tilde";
    WORDS.split(' ').nth(SYMBOLS.find(c)?)
}
