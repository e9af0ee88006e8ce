//! Types as a grammar writes them: in Rust, and as the schema spells them.

use asdl::Schema;

use crate::syntax::Grammar;

/// Names that keep their meaning in Rust, whatever types a schema has.
const PRIMITIVES: [&str; 17] = [
    "bool", "char", "str", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16",
    "u32", "u64", "u128", "usize",
];

/// Whether a lower-case word in a type is Rust's own.
pub fn is_of_rust(word: &str) -> bool {
    PRIMITIVES.contains(&word) || ["as", "const", "dyn", "fn", "for", "impl", "mut"].contains(&word)
}

/// Whether a name is that of one of Rust's numbers.
pub fn is_number(name: &str) -> bool {
    PRIMITIVES[3..].contains(&name) || ["int", "float"].contains(&name)
}

/// `(identifier, expr?)*` gives `&'a [(&'a str, Option<Expr<'a>>)]`. Rust stays as it is.
pub fn to_rust(written: &str, grammar: &Grammar, schema: Option<&Schema>) -> String {
    let of_schema = |name: &str| {
        asdl::rust_type(schema, name)
            .filter(|_| !PRIMITIVES.contains(&name) && !grammar.header_defines(name))
    };
    replace_names(&without_marks(written), of_schema)
}

fn is_word(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

/// Replaces the names that stand alone: not those in a path, in a lifetime or before arguments.
pub fn replace_names(ty: &str, mut replacement: impl FnMut(&str) -> Option<String>) -> String {
    let (mut result, mut rest) = (String::new(), ty);
    while let Some(start) = rest.find(is_word) {
        let (before, word) = rest.split_at(start);
        let (word, after) = word.split_at(word.find(|c| !is_word(c)).unwrap_or(word.len()));
        let stands_alone = !before.trim_end().ends_with([':', '\''])
            && !after.trim_start().starts_with([':', '<', '!']);
        result += before;
        result += stands_alone.then(|| replacement(word)).flatten().as_deref().unwrap_or(word);
        rest = after;
    }
    result + rest
}

/// Writes `T*` as a slice and `T?` as an option. In Rust, neither sign can follow a type.
fn without_marks(written: &str) -> String {
    let mut text = String::new();
    for c in written.chars() {
        let wrapper = if c == '*' { ("&'a [", "]") } else { ("Option<", ">") };
        match matches!(c, '*' | '?').then(|| start_of_last_type(&text)).flatten() {
            Some(start) => {
                text.insert_str(start, wrapper.0);
                text += wrapper.1;
            }
            None => text.push(c),
        }
    }
    text
}

/// Where the type starts that `text` ends with, if it ends with one.
fn start_of_last_type(text: &str) -> Option<usize> {
    text.ends_with(|c| is_word(c) || ">)]".contains(c)).then_some(())?;
    let mut depth = 0;
    let delimiter = text.rfind(|c| {
        depth += i32::from(">)]".contains(c)) - i32::from("<([".contains(c));
        depth < 0 || depth == 0 && c == ','
    });
    let after = delimiter.map_or(0, |at| at + 1);
    Some(text.len() - text[after..].trim_start().len())
}

#[test]
fn marks_and_names_become_rust() {
    let file =
        asdl::SourceFile { name: "a.asdl".into(), text: "expr = A(int b) | C\nstr = D | E".into() };
    let schema = asdl::read(file, &asdl::Config::default(), &mut asdl::load_from_disk).unwrap();
    let grammar = crate::read("a.gram", "@header { type int = i64; }\na: 'a'").unwrap();
    for (written, rust) in [
        ("(int, float)", "(int, f64)"),
        ("expr", "Expr<'a>"),
        ("expr?*", "&'a [Option<Expr<'a>>]"),
        ("(identifier, expr?)*", "&'a [(&'a str, Option<Expr<'a>>)]"),
        ("Line<'a, Token*>?", "Option<Line<'a, &'a [Token]>>"),
        ("(&'a str, *const expr::Int)", "(&'a str, *const expr::Int)"),
    ] {
        assert_eq!(to_rust(written, &grammar, Some(&schema)), rust);
    }
}
