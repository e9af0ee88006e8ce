//! `Transformer`, and the `fold` methods that are its defaults.

use proc_macro2::TokenStream;
use quote::quote;

use super::{method, tree};
use crate::names::ident;
use crate::{Constructor, Form, Schema, Shape, Type};

pub(super) fn emit(schema: &Schema) -> TokenStream {
    let methods = schema.types.iter().map(|ty| methods(schema, ty));
    let sums = schema.types.iter().filter(|ty| ty.form == Form::Sum).map(fold_sum);
    let structs = schema.structs().map(|(_, constructor)| fold_struct(schema, constructor));
    quote! {
        /// Makes a new tree from an old one, and shares all that is unchanged.
        ///
        /// A `transform_` method gives the node that takes the place of its own, by default
        /// `node.fold(self)`. A `splice_` method is called first for each item of a list, and
        /// pushes any number of nodes in its place. A tree of any depth is safe.
        pub trait Transformer<'a> {
            /// Where the new nodes are stored.
            fn arena(&self) -> &'a ::pegasp_runtime::Arena;

            #(#methods)*
        }

        #(#sums)*
        #(#structs)*
    }
}

fn methods(schema: &Schema, ty: &Type) -> TokenStream {
    let handle = schema.handle_type(ty);
    let define = |name: &str, rust_name: &str, node: &TokenStream, body: TokenStream| {
        let doc = format!(" Gives what takes the place of each `{name}`.");
        let transform = method("transform", rust_name);
        quote! {
            #[doc = #doc]
            fn #transform(&mut self, node: #node) -> #handle { #body }
        }
    };
    let fold = if ty.form == Form::Enum { quote!(node) } else { quote!(node.fold(self)) };
    let mut methods = define(&ty.name, &ty.rust_name, &handle, fold.clone());
    let mut fields = schema.structs().flat_map(|(_, constructor)| schema.children(constructor));
    if fields.any(|(field, held)| field.shape == Shape::List && held.name == ty.name) {
        let doc = format!(" Pushes what takes the place of each `{}` of a list.", ty.name);
        let (splice, transform) =
            (method("splice", &ty.rust_name), method("transform", &ty.rust_name));
        methods.extend(quote! {
            #[doc = #doc]
            fn #splice(&mut self, node: #handle, out: &mut ::std::vec::Vec<#handle>) {
                out.push(self.#transform(node));
            }
        });
    }
    for it in ty.constructors.iter().filter(|_| ty.form == Form::Sum) {
        let target = schema.struct_type(it);
        methods.extend(define(
            &it.name,
            &it.rust_name,
            &quote!(&'a #target),
            ty.wrap(it, fold.clone()),
        ));
    }
    methods
}

fn fold_sum(ty: &Type) -> TokenStream {
    let name = ident(&ty.rust_name);
    let variants = ty.constructors.iter().map(|it| ident(&it.name));
    let transforms = ty.constructors.iter().map(|it| method("transform", &it.rust_name));
    quote! {
        impl<'a> #name<'a> {
            /// Calls the transformer's method for the kind of this node.
            pub fn fold<T_: Transformer<'a> + ?::core::marker::Sized>(self, transformer: &mut T_) -> Self {
                match self { #(Self::#variants(node) => transformer.#transforms(node),)* }
            }
        }
    }
}

fn fold_struct(schema: &Schema, constructor: &Constructor) -> TokenStream {
    let tree = tree();
    let name = schema.struct_type(constructor);
    let folds = schema.children(constructor).map(|(field, ty)| {
        let name = ident(&field.name);
        let (transform, splice) =
            (method("transform", &ty.rust_name), method("splice", &ty.rust_name));
        let (old, each) =
            (quote!(self.#name, &mut changed), quote!(|node| transformer.#transform(node)));
        let fold = match field.shape {
            Shape::One => quote!(one(#old, #each)),
            Shape::Optional => quote!(optional(#old, #each)),
            Shape::List => quote!(list(arena, #old, |node, out| transformer.#splice(node, out))),
            Shape::ListOfOptional => quote!(list_of_optional(arena, #old, #each)),
        };
        quote!(#name: #tree::fold::#fold,)
    });
    let folds: TokenStream = folds.collect();
    let body = if folds.is_empty() {
        quote!(self)
    } else {
        let body = quote! {
            let (arena, mut changed) = (transformer.arena(), false);
            let node = Self { #folds ..*self };
            if changed { &*arena.alloc(node) } else { self }
        };
        schema.guarded(constructor, body)
    };
    quote! {
        impl<'a> #name {
            /// This node with its children transformed. It is the same node if they all are.
            pub fn fold<T_: Transformer<'a> + ?::core::marker::Sized>(&'a self, transformer: &mut T_) -> &'a Self {
                #body
            }
        }
    }
}
