//! `Visitor`, and the `walk` methods that are its defaults.

use proc_macro2::TokenStream;
use quote::quote;

use super::method;
use crate::names::ident;
use crate::{Constructor, Form, Schema, Shape, Type};

pub(super) fn emit(schema: &Schema) -> TokenStream {
    let methods = schema.types.iter().map(|ty| methods(schema, ty));
    let sums = schema.types.iter().filter(|ty| ty.form == Form::Sum).map(walk_sum);
    let structs = schema.structs().map(|(_, constructor)| walk_struct(schema, constructor));
    let arms = schema.any_variants().map(|(ty, variant, value)| {
        let visit = method("visit", &ty.rust_name);
        quote!(AnyNode::#variant(node) => self.#visit(#value),)
    });
    quote! {
        /// Looks at the nodes of a tree, depth first, in the order of their fields.
        ///
        /// Every method goes on with `node.walk(self)` by default. Call that in a method of your
        /// own to go on below its node. A tree of any depth is safe.
        pub trait Visitor<'a> {
            /// Visits a node of any type.
            #[inline]
            fn visit(&mut self, node: impl ::core::convert::Into<AnyNode<'a>>) where Self: ::core::marker::Sized {
                match node.into() { #(#arms)* }
            }

            #(#methods)*
        }

        #(#sums)*
        #(#structs)*
    }
}

fn methods(schema: &Schema, ty: &Type) -> TokenStream {
    let define = |name: &str, rust_name: &str, node: TokenStream| {
        let (doc, visit) = (format!(" Visits each `{name}`."), method("visit", rust_name));
        let body = (ty.form != Form::Enum).then(|| quote!(node.walk(self)));
        quote! {
            #[doc = #doc]
            #[inline]
            fn #visit(&mut self, node: #node) { #body }
        }
    };
    let mut methods = define(&ty.name, &ty.rust_name, schema.handle_type(ty));
    for constructor in ty.constructors.iter().filter(|_| ty.form == Form::Sum) {
        let target = schema.struct_type(constructor);
        methods.extend(define(&constructor.name, &constructor.rust_name, quote!(&'a #target)));
    }
    methods
}

fn walk_sum(ty: &Type) -> TokenStream {
    let name = ident(&ty.rust_name);
    let variants = ty.constructors.iter().map(|it| ident(&it.name));
    let visits = ty.constructors.iter().map(|it| method("visit", &it.rust_name));
    quote! {
        impl<'a> #name<'a> {
            /// Calls the visitor's method for the kind of this node.
            #[inline]
            pub fn walk<V_: Visitor<'a> + ?::core::marker::Sized>(self, visitor: &mut V_) {
                match self { #(Self::#variants(node) => visitor.#visits(node),)* }
            }
        }
    }
}

fn walk_struct(schema: &Schema, constructor: &Constructor) -> TokenStream {
    let name = schema.struct_type(constructor);
    let visits = schema.children(constructor).map(|(field, ty)| {
        let (name, visit) = (ident(&field.name), method("visit", &ty.rust_name));
        match field.shape {
            Shape::One => quote!(visitor.#visit(self.#name);),
            Shape::Optional => quote!(if let Some(node) = self.#name { visitor.#visit(node); }),
            Shape::List => quote!(for &node in self.#name { visitor.#visit(node); }),
            Shape::ListOfOptional => {
                quote!(for &node in self.#name.iter().flatten() { visitor.#visit(node); })
            }
        }
    });
    let body = schema.guarded(constructor, visits.collect());
    quote! {
        impl<'a> #name {
            /// Visits the children of this node.
            #[inline]
            pub fn walk<V_: Visitor<'a> + ?::core::marker::Sized>(&self, visitor: &mut V_) { #body }
        }
    }
}
