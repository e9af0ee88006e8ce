//! From a [`Schema`] to Rust.
//!
//! A schema may name a node `Option` or `Span`, so the emitted code spells out every path. Its
//! type parameters end in `_`, which no name in a schema does.

mod build;
mod make;
mod nodes;
mod reflect;
mod transformer;
mod visitor;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::names::ident;
use crate::resolve::BUILT_IN;
use crate::{Constructor, Field, FieldType, Form, Schema, Shape, Type};

/// The Rust items for a schema, to be placed in a module of their own.
pub fn emit(schema: &Schema) -> TokenStream {
    let parts =
        [nodes::emit, build::emit, make::emit, visitor::emit, transformer::emit, reflect::emit];
    let items = parse(parts.into_iter().map(|part| part(schema)).collect()).items;
    // The names are the schema's, and a program seldom uses all that is generated.
    quote!(#(#[allow(clippy::all, nonstandard_style, unused)] #items)*)
}

/// What [`emit`] gives, as readable text.
pub fn emit_source(schema: &Schema) -> String {
    prettyplease::unparse(&parse(emit(schema)))
}

/// The Rust type of a field whose type is called `name`, in a schema or with none.
pub fn rust_type(schema: Option<&Schema>, name: &str) -> Option<String> {
    let none = Schema { types: Vec::new(), constant: None };
    let schema = schema.unwrap_or(&none);
    let own = schema.types.iter().position(|ty| ty.name == name).map(FieldType::Node);
    let ty = own.or_else(|| BUILT_IN.iter().find(|it| it.0 == name).map(|it| it.1))?;
    (ty != FieldType::Constant || schema.constant.is_some()).then(|| {
        schema.item_type(ty).to_string().replace(" < ", "<").replace(" >", ">").replace("& '", "&'")
    })
}

fn parse(items: TokenStream) -> syn::File {
    syn::parse2(items).expect("a checked schema gives valid Rust")
}

fn tree() -> TokenStream {
    quote!(::pegasp_runtime::tree)
}

impl Schema {
    /// Every constructor that becomes a struct, with its type.
    fn structs(&self) -> impl Iterator<Item = (&Type, &Constructor)> {
        self.kinds().filter(|(ty, _)| ty.form != Form::Enum)
    }

    /// Every constructor, with its type.
    fn kinds(&self) -> impl Iterator<Item = (&Type, &Constructor)> {
        self.types.iter().flat_map(|ty| ty.constructors.iter().map(move |it| (ty, it)))
    }

    /// Each variant of `AnyNode`: its type, its name, and its content `node` as one of that type.
    fn any_variants(&self) -> impl Iterator<Item = (&Type, Ident, TokenStream)> {
        let enums = self.types.iter().filter(|ty| ty.form == Form::Enum);
        self.structs()
            .map(|(ty, it)| (ty, ident(&it.rust_name), ty.wrap(it, quote!(node))))
            .chain(enums.map(|ty| (ty, ident(&ty.rust_name), quote!(node))))
    }

    /// The fields that hold nodes, each with the type of its nodes.
    fn children<'s>(&'s self, of: &'s Constructor) -> impl Iterator<Item = (&'s Field, &'s Type)> {
        of.fields.iter().filter_map(|field| match field.ty {
            FieldType::Node(index) => Some((field, &self.types[index])),
            _ => None,
        })
    }

    /// Makes sure of stack for `body`, which goes through the children, unless the node is a leaf.
    fn guarded(&self, constructor: &Constructor, body: TokenStream) -> TokenStream {
        let is_leaf = self.children(constructor).all(|(_, ty)| ty.form == Form::Enum);
        if is_leaf { body } else { quote!(::pegasp_runtime::tree::descend(move || { #body })) }
    }

    /// `BinOp<'a>`, or `Pass` for a struct that borrows nothing.
    fn struct_type(&self, constructor: &Constructor) -> TokenStream {
        let name = ident(&constructor.rust_name);
        let lifetime = constructor.fields.iter().any(|it| self.borrows(it)).then(|| quote!(<'a>));
        quote!(#name #lifetime)
    }

    fn borrows(&self, field: &Field) -> bool {
        matches!(field.shape, Shape::List | Shape::ListOfOptional)
            || match field.ty {
                FieldType::Identifier | FieldType::String => true,
                FieldType::Int | FieldType::Float | FieldType::Bool => false,
                FieldType::Constant => self.constant.as_ref().is_some_and(|it| it.contains("'a")),
                FieldType::Node(index) => self.types[index].form != Form::Enum,
            }
    }

    /// What a field of this type holds: `Expr<'a>`, `Operator` or `&'a Arg<'a>`.
    fn handle_type(&self, ty: &Type) -> TokenStream {
        let name = ident(&ty.rust_name);
        match ty.form {
            Form::Sum => quote!(#name<'a>),
            Form::Enum => quote!(#name),
            Form::Struct => {
                let target = self.struct_type(&ty.constructors[0]);
                quote!(&'a #target)
            }
        }
    }

    fn item_type(&self, ty: FieldType) -> TokenStream {
        match ty {
            FieldType::Identifier | FieldType::String => quote!(&'a str),
            FieldType::Int => quote!(i32),
            FieldType::Float => quote!(f64),
            FieldType::Bool => quote!(bool),
            FieldType::Constant => match &self.constant {
                Some(path) => path.parse().expect("`read` has checked it"),
                None => quote!(::pegasp_runtime::tree::NoConstant),
            },
            FieldType::Node(index) => self.handle_type(&self.types[index]),
        }
    }

    fn field_type(&self, field: &Field) -> TokenStream {
        let item = self.item_type(field.ty);
        match field.shape {
            Shape::One => item,
            Shape::Optional => quote!(::core::option::Option<#item>),
            Shape::List => quote!(&'a [#item]),
            Shape::ListOfOptional => quote!(&'a [::core::option::Option<#item>]),
        }
    }
}

impl Type {
    /// Makes a value of this type from a reference to the struct of one of its constructors.
    fn wrap(&self, constructor: &Constructor, reference: TokenStream) -> TokenStream {
        let (name, variant) = (ident(&self.rust_name), ident(&constructor.name));
        if self.form == Form::Sum { quote!(#name::#variant(#reference)) } else { reference }
    }
}

impl Constructor {
    fn field_names(&self) -> Vec<Ident> {
        self.fields.iter().map(|field| ident(&field.name)).collect()
    }
}

/// The name of a method about a type or a struct: `visit_bin_op`.
fn method(verb: &str, rust_name: &str) -> Ident {
    format_ident!("{verb}_{}", crate::names::snake_case(rust_name))
}

/// The comment from the schema, or else the name.
fn doc(comment: &str, name: &str) -> TokenStream {
    let text = if comment.is_empty() { format!(" `{name}`") } else { format!(" {comment}") };
    quote!(#[doc = #text])
}
