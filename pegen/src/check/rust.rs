//! Types and actions that rustc is sure to refuse, with errors that would be harder to read.

use asdl::{Form, Schema};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::punctuated::Punctuated;

use crate::Diagnostic;
use crate::model::{Model, types};
use crate::syntax::{Grammar, Place, Role, Text};

/// The types of the standard library that are not `Copy` and that people reach for, and what to use.
const OWNED: [(&str, &str); 9] = [
    ("Vec", "a list in the arena, `T*`; `p.list(&items)` makes one"),
    ("String", "`&'a str`; `p.arena().alloc_str(&text)` makes one"),
    ("Box", "`&'a T`; `p.arena().alloc(value)` makes one"),
    ("Rc", "`&'a T`; `p.arena().alloc(value)` makes one"),
    ("Arc", "`&'a T`; `p.arena().alloc(value)` makes one"),
    ("HashMap", "a list of pairs, `(K, V)*`"),
    ("BTreeMap", "a list of pairs, `(K, V)*`"),
    ("HashSet", "a list, `T*`"),
    ("BTreeSet", "a list, `T*`"),
];

pub fn check(model: &Model, schema: Option<&Schema>) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let state =
        model.grammar.metas.iter().filter(|it| it.name.text == "state").map(|it| it.value.place);
    let state: Vec<_> = state.collect();
    for (code, role) in model.grammar.code() {
        match (role, schema) {
            (Role::Type, _) if !state.contains(&code.place) => {
                found.extend(bad_type(code, &model.grammar, schema))
            }
            (Role::Action, Some(schema)) => {
                let mut calls = Calls { code, schema, searched: 0, found: &mut found };
                calls.visit(code.text.parse().unwrap_or_default());
            }
            _ => {}
        }
    }
    let solid = |ty: &Text| {
        types::to_rust(&ty.text, &model.grammar, schema).split_whitespace().collect::<String>()
    };
    for rule in &model.grammar.rules {
        let differs = |ty: &&Text| {
            rule.parameters.is_empty() && rule.ty.as_ref().map(solid) != Some(solid(ty))
        };
        found.extend(rule.restated_types.iter().filter(differs).map(|ty| {
            Diagnostic::error(ty.place, "added alternatives cannot change a rule's type")
                .related(rule.name.place, "the rule is defined here")
                .help("leave the type out, or use `(replace)`")
        }));
    }
    found
}

fn bad_type(ty: &Text, grammar: &Grammar, schema: Option<&Schema>) -> Option<Diagnostic> {
    let rust = types::to_rust(&ty.text, grammar, schema);
    let mut unknown = None;
    types::replace_names(&rust, |name| {
        let is_lower_case = name.starts_with(|c: char| c.is_ascii_lowercase());
        unknown =
            unknown.take().or((is_lower_case && !types::is_of_rust(name)).then(|| name.to_owned()));
        None
    });
    if let Some((name, schema)) = unknown.filter(|it| !grammar.header_defines(it)).zip(schema) {
        let names: Vec<_> = schema.types.iter().map(|it| &*it.name).collect();
        // Any other name may be a type of the program's own.
        let meant = pegasp_sources::nearest(&name, names)?;
        let error = Diagnostic::error(ty.place, format!("the schema has no type `{name}`"));
        return Some(error.help(format!("did you mean `{meant}`?")));
    }
    let (name, help) = owned_part(&syn::parse_str(&rust).ok()?, schema)
        .filter(|it| !grammar.header_defines(&it.0))?;
    let message = format!("`{name}` is not `Copy`, as the value of a rule must be");
    Some(Diagnostic::error(ty.place, message).help(format!("use {help}")))
}

/// The part of a type that keeps it from being `Copy`, and what to use in its place.
fn owned_part(ty: &syn::Type, schema: Option<&Schema>) -> Option<(String, &'static str)> {
    match ty {
        syn::Type::Reference(it) if it.mutability.is_some() => Some(("&mut".to_owned(), "`&'a T`")),
        syn::Type::Tuple(tuple) => tuple.elems.iter().find_map(|it| owned_part(it, schema)),
        syn::Type::Paren(inner) => owned_part(&inner.elem, schema),
        syn::Type::Path(syn::TypePath { path, .. }) => {
            let last = path.segments.last()?;
            if let (true, syn::PathArguments::AngleBracketed(generics)) =
                (last.ident == "Option", &last.arguments)
            {
                let syn::GenericArgument::Type(inner) = generics.args.first()? else { return None };
                return owned_part(inner, schema);
            }
            let is_node =
                schema.is_some_and(|it| it.types.iter().any(|ty| last.ident == ty.rust_name));
            let is_standard =
                path.segments.len() == 1 && !is_node || path.segments[0].ident == "std";
            let (name, help) =
                OWNED.into_iter().find(|(name, _)| is_standard && last.ident == name)?;
            Some((name.to_owned(), help))
        }
        _ => None,
    }
}

/// Looks for `p.Node(..)` and `p.at(..).Node(..)` in an action.
struct Calls<'c> {
    code: &'c Text,
    schema: &'c Schema,
    /// The offset after the last call that was found.
    searched: usize,
    found: &'c mut Vec<Diagnostic>,
}

impl Calls<'_> {
    fn visit(&mut self, code: TokenStream) {
        use TokenTree::{Group, Ident, Punct};
        let tokens: Vec<_> = code.into_iter().collect();
        let is_dot = |token: &TokenTree| matches!(token, Punct(it) if it.as_char() == '.');
        for (index, token) in tokens.iter().enumerate() {
            let Group(group) = token else { continue };
            let receiver = match &tokens[..index] {
                [before @ .., dot, Ident(at), Group(_), _, _] if is_dot(dot) && at == "at" => {
                    before
                }
                [before @ .., _, _] => before,
                _ => &[],
            };
            if let ([before @ .., Ident(p)], [.., dot, Ident(name)]) = (receiver, &tokens[..index])
                && p == "p"
                && is_dot(dot)
                && !before.last().is_some_and(is_dot)
                && group.delimiter() == Delimiter::Parenthesis
            {
                self.call(name.to_string().trim_start_matches("r#"), group);
            }
            self.visit(group.stream());
        }
    }

    fn call(&mut self, name: &str, arguments: &Group) {
        let Text { text, place } = self.code;
        let place = text[self.searched..].find(&format!(".{name}(")).map_or(*place, |offset| {
            let start = place.start + self.searched + offset + 1;
            self.searched += offset + 1;
            Place { start, end: start + name.len(), ..*place }
        });
        let types = self.schema.types.iter();
        let mut constructors = types.flat_map(|ty| ty.constructors.iter().map(move |it| (ty, it)));
        let names = constructors.clone().map(|(_, it)| &*it.name);
        let error = |message: String| Diagnostic::error(place, message);
        let mut meant = constructors.clone().filter(|(ty, _)| ty.form != Form::Enum);
        match meant
            .find(|it| it.1.name == name)
            .or_else(|| constructors.find(|it| it.1.name == name))
        {
            None if name.starts_with(char::is_uppercase) && name != "Self_" => self.found.push(
                error(format!("the schema has no node `{name}`"))
                    .help("add it to the schema")
                    .suggest(name, &names.collect()),
            ),
            Some((ty, _)) if ty.form == Form::Enum => self.found.push(
                error(format!("`{name}` has no fields, and neither has any other `{}`", ty.name))
                    .help(format!("write `{}::{name}`", ty.rust_name)),
            ),
            Some((_, node)) if !is_of_action(name) => {
                let parse = Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated;
                let (Ok(given), fields) = (parse.parse2(arguments.stream()), &node.fields) else {
                    return;
                };
                if given.len() != fields.len() {
                    let count =
                        |count| format!("{count} field{}", if count == 1 { "" } else { "s" });
                    let message = format!(
                        "`{name}` has {}, but is given {}",
                        count(fields.len()),
                        given.len()
                    );
                    let fields: Vec<_> = fields.iter().map(ToString::to_string).collect();
                    self.found.push(
                        error(message)
                            .help(format!("the schema has `{name}({})`", fields.join(", "))),
                    );
                }
            }
            _ => {}
        }
    }
}

/// Whether `p` has a method of this name, which comes before a constructor's.
fn is_of_action(name: &str) -> bool {
    ["list", "at", "span", "arena", "source", "text", "state", "tokens", "error", "raise"]
        .contains(&name)
        || name.ends_with("_token")
}
