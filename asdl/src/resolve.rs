//! Checks the definitions, and makes a [`Schema`] of them.
//!
//! Guarantees, if it reports nothing: every field's type exists, and no two generated items
//! share a name.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use pegasp_sources::{Diagnostic, Names, Place, Text};

use crate::names::{GENERATED, POSITIONS, camel_case, snake_case};
use crate::syntax::{Change, ConstructorDef, Definition, Document, FieldDef};
use crate::{Config, Constructor, Field, FieldType, Form, Schema, Type};

pub(crate) const BUILT_IN: [(&str, FieldType); 6] = [
    ("identifier", FieldType::Identifier),
    ("string", FieldType::String),
    ("int", FieldType::Int),
    ("float", FieldType::Float),
    ("bool", FieldType::Bool),
    ("constant", FieldType::Constant),
];

/// Whether an attribute of this name gives a node its span.
fn is_position(name: &str) -> bool {
    name == "span" || POSITIONS.contains(&name)
}

pub(crate) fn resolve(
    document: &Document,
    config: &Config,
    errors: &mut Vec<Diagnostic>,
) -> Schema {
    let defined = document.definitions.iter().filter(|it| it.change == Change::Define);
    let mut resolver = Resolver {
        config,
        errors,
        lacks_import: document.lacks_import,
        types: HashMap::new(),
        type_names: defined.map(|it| &*it.name.text).chain(BUILT_IN.map(|it| it.0)).collect(),
        constructors: HashMap::new(),
        items: HashMap::new(),
    };
    let definitions = resolver.merge(&document.definitions);
    // Types take their Rust names first, and constructors give way.
    let names: Vec<String> = definitions.iter().map(|it| resolver.type_name(it)).collect();
    let types = definitions.iter().zip(names).map(|(it, name)| resolver.resolve_type(it, name));
    let schema = Schema { types: types.collect(), constant: config.constant.clone() };
    check_whole(&schema, config, errors);
    schema
}

struct Resolver<'r> {
    config: &'r Config,
    errors: &'r mut Vec<Diagnostic>,
    lacks_import: bool,
    types: HashMap<String, usize>,
    type_names: Names,
    constructors: HashMap<String, Place>,
    /// Who has each `visit_` method, and with it the Rust type.
    items: HashMap<String, Text>,
}

impl Resolver<'_> {
    /// One definition for each type, after the changes that `+=` and `:=` make to it.
    fn merge(&mut self, definitions: &[Definition]) -> Vec<Definition> {
        let mut merged: Vec<Definition> = Vec::new();
        for definition in definitions.iter().filter(|it| it.change == Change::Define) {
            let Text { text, place } = &definition.name;
            if let Some(&first) = self.types.get(text) {
                let fix = format!(
                    "rename one, or change the first with `{text} += ...` or `{text} := ...`"
                );
                self.errors.push(
                    Diagnostic::error(*place, format!("the type `{text}` is defined twice"))
                        .help(fix)
                        .related(merged[first].name.place, "first defined here"),
                );
            } else {
                self.types.insert(text.clone(), merged.len());
                merged.push(definition.clone());
            }
        }
        for extension in definitions.iter().filter(|it| it.change != Change::Define) {
            let Text { text, place } = &extension.name;
            let Some(base) = self.types.get(text).map(|&index| &mut merged[index]) else {
                self.unknown_type(&extension.name, format!("define it with `{text} = ...`"));
                continue;
            };
            if extension.change == Change::Replace {
                *base = extension.clone();
                continue;
            }
            if base.is_product || extension.is_product {
                let fix = format!(
                    "`+=` adds constructors to a sum; restate the type with `{text} := ...`"
                );
                self.errors.push(
                    Diagnostic::error(*place, format!("fields cannot be added to `{text}`"))
                        .help(fix)
                        .related(base.name.place, "defined here"),
                );
                continue;
            }
            if let Some(attribute) = extension.attributes.first() {
                let cause = format!("`+=` cannot change the attributes of `{text}`");
                let fix = "remove them: the new constructors get those of the type";
                self.errors.push(Diagnostic::error(attribute.name.place, cause).help(fix));
            }
            base.constructors.extend_from_slice(&extension.constructors);
        }
        merged
    }

    fn type_name(&mut self, definition: &Definition) -> String {
        let name = &definition.name;
        let well_formed = self.check_form(name, "type", false);
        let rust_name = match &definition.constructors[..] {
            [only] if !definition.is_product && form(definition) == Form::Struct => {
                return only.name.text.clone();
            }
            _ => camel_case(&name.text),
        };
        if well_formed {
            self.claim_item(&rust_name, name);
        }
        rust_name
    }

    fn resolve_type(&mut self, definition: &Definition, rust_name: String) -> Type {
        let (positions, shared): (Vec<_>, Vec<_>) =
            definition.attributes.iter().partition(|it| is_position(&it.name.text));
        self.check_unique(&positions);
        for FieldDef { ty, name, .. } in &positions {
            if name.text == "span" && ty.text != "span" {
                self.errors.push(
                    Diagnostic::error(ty.place, "a span takes no type")
                        .help("write `attributes (span)`"),
                );
            } else if name.text != "span" && ty.text != "int" {
                let cause = format!("the position `{}` is not an `int`", name.text);
                self.errors.push(Diagnostic::error(ty.place, cause).help("write `int`"));
            }
        }
        let mut ty = Type {
            name: definition.name.text.clone(),
            rust_name,
            doc: definition.doc.clone(),
            form: form(definition),
            positioned: !positions.is_empty(),
            constructors: Vec::new(),
        };
        for constructor in &definition.constructors {
            let fields: Vec<_> = constructor.fields.iter().chain(shared.iter().copied()).collect();
            self.check_unique(&fields);
            ty.constructors.push(Constructor {
                name: constructor.name.text.clone(),
                rust_name: self.constructor_name(constructor, &ty, definition.is_product),
                doc: constructor.doc.clone(),
                implied: self.config.implied.contains(&constructor.name.text),
                fields: fields.iter().filter_map(|it| self.field(it, ty.positioned)).collect(),
            });
        }
        ty
    }

    fn constructor_name(
        &mut self,
        constructor: &ConstructorDef,
        ty: &Type,
        product: bool,
    ) -> String {
        let name = &constructor.name;
        if product {
            return ty.rust_name.clone();
        }
        let mut rust_name = name.text.clone();
        if !self.check_form(name, "constructor", true) {
            return rust_name;
        }
        if let Some(&first) = self.constructors.get(&name.text) {
            let cause = format!("the constructor `{}` is defined twice", name.text);
            self.errors.push(
                Diagnostic::error(name.place, cause)
                    .help("rename one: a dump tells nodes apart by this name alone")
                    .related(first, "first defined here"),
            );
            return rust_name;
        }
        self.constructors.insert(name.text.clone(), name.place);
        if ty.form == Form::Enum {
            return rust_name;
        }
        let owner = self.items.get(&snake_case(&rust_name));
        let is_type = owner.is_some_and(|owner| self.types.contains_key(&owner.text));
        if ty.form == Form::Sum && (is_type || GENERATED.contains(&&*rust_name)) {
            rust_name += &ty.rust_name;
        }
        self.claim_item(&rust_name, name);
        rust_name
    }

    fn field(&mut self, field: &FieldDef, positioned: bool) -> Option<Field> {
        let FieldDef { ty, shape, name } = field;
        self.check_form(name, "field", false);
        if positioned && ty.text != "span" && is_position(&name.text) {
            let cause = format!("the field `{}` clashes with the position of its node", name.text);
            self.errors.push(Diagnostic::error(name.place, cause).help("rename it"));
        }
        let built_in = BUILT_IN.iter().find(|it| it.0 == ty.text).map(|it| it.1);
        let found = self.types.get(&ty.text).map(|&index| FieldType::Node(index)).or(built_in);
        match found {
            None if ty.text == "span" => {
                let fix = "write `attributes (span)` after the type's last constructor";
                self.errors.push(Diagnostic::error(ty.place, "a span cannot be a field").help(fix));
            }
            None => self.unknown_type(
                ty,
                "define it, or use `identifier`, `string`, `int`, `float` or `bool`".to_owned(),
            ),
            Some(FieldType::Constant) if self.config.constant.is_none() => {
                let fix = "set `Config::constant`, or use `string`, `int`, `float` or `bool`";
                self.errors.push(
                    Diagnostic::error(ty.place, "`constant` stands for no Rust type").help(fix),
                );
            }
            Some(_) => {}
        }
        Some(Field {
            name: name.text.clone(),
            type_name: ty.text.clone(),
            ty: found?,
            shape: *shape,
            seldom: self.config.seldom.contains(&name.text),
        })
    }

    fn unknown_type(&mut self, name: &Text, otherwise: String) {
        if self.lacks_import {
            return;
        }
        let cause = format!("the type `{}` is not defined", name.text);
        let error = Diagnostic::error(name.place, cause).help(otherwise);
        self.errors.push(error.suggest(&name.text, &self.type_names));
    }

    fn check_unique(&mut self, fields: &[&FieldDef]) {
        let mut seen = HashMap::new();
        for FieldDef { name, .. } in fields {
            if let Some(first) = seen.insert(&name.text, name.place) {
                self.errors.push(
                    Diagnostic::error(name.place, format!("there are two fields `{}`", name.text))
                        .help("rename one")
                        .related(first, "the other one"),
                );
            }
        }
    }

    /// A name that ends in `_` could be what a Rust keyword is changed to, so that is no name.
    fn check_form(&mut self, Text { text, place }: &Text, what: &str, upper: bool) -> bool {
        let case = if upper { "an upper-case" } else { "a lower-case" };
        let fix = if !text.is_ascii() {
            "use only ASCII letters, digits and `_`".to_owned()
        } else if !text.starts_with(|c: char| c.is_alphabetic() && c.is_uppercase() == upper) {
            format!("start it with {case} letter")
        } else if text.ends_with('_') {
            "remove the `_` at its end: a Rust keyword is a valid name".to_owned()
        } else {
            return true;
        };
        self.errors.push(
            Diagnostic::error(*place, format!("`{text}` cannot be the name of a {what}")).help(fix),
        );
        false
    }

    fn claim_item(&mut self, rust_name: &str, owner: &Text) {
        let Text { text, place } = owner;
        if GENERATED.contains(&rust_name) {
            let cause = format!("`{text}` clashes with the `{rust_name}` that every schema gets");
            self.errors.push(Diagnostic::error(*place, cause).help("rename it"));
            return;
        }
        match self.items.entry(snake_case(rust_name)) {
            Entry::Vacant(entry) => drop(entry.insert(owner.clone())),
            Entry::Occupied(entry) => {
                let cause =
                    format!("`{text}` and `{}` get the same name in Rust", entry.get().text);
                let fix = format!("rename one: both would be visited by `visit_{}`", entry.key());
                self.errors.push(
                    Diagnostic::error(*place, cause)
                        .help(fix)
                        .related(entry.get().place, "the other one"),
                );
            }
        }
    }
}

fn form(definition: &Definition) -> Form {
    let bare = definition.constructors.iter().all(|it| it.fields.is_empty());
    if bare && definition.attributes.is_empty() && !definition.is_product {
        Form::Enum
    } else if definition.constructors.len() == 1 {
        Form::Struct
    } else {
        Form::Sum
    }
}

fn check_whole(schema: &Schema, config: &Config, errors: &mut Vec<Diagnostic>) {
    // After another error, these would often be its echo.
    if !errors.is_empty() {
        return;
    }
    let enums = || schema.types.iter().filter(|ty| ty.form == Form::Enum);
    if enums().count() == schema.types.len() {
        let fix = "define a type with fields, such as `expr = Number(int value)`";
        errors.push(
            Diagnostic::error(Place::default(), "this schema has no node with fields").help(fix),
        );
    }
    for name in &config.implied {
        if !enums().flat_map(|ty| &ty.constructors).any(|it| it.name == *name) {
            let cause = format!("`{name}` is configured as implied, but is in no plain enum");
            errors.push(
                Diagnostic::error(Place::NOWHERE, cause)
                    .help("name a constructor of a type that has no fields"),
            );
        }
    }
    if let Some(constant) = &config.constant
        && syn::parse_str::<syn::Type>(constant).is_err()
    {
        let cause = format!("`constant` is configured as `{constant}`, which is not a Rust type");
        errors.push(
            Diagnostic::error(Place::NOWHERE, cause).help("give a path such as `crate::Value<'a>`"),
        );
    }
}
