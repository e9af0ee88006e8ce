//! The short constructors, for trees that are built by hand.

use proc_macro2::TokenStream;
use quote::quote;

use super::doc;
use crate::names::{ident, snake_case};
use crate::{Field, FieldType, Schema, Shape};

pub(super) fn emit(schema: &Schema) -> TokenStream {
    let constructors = schema.structs().map(|(ty, constructor)| {
        let (short, full) = (ident(&snake_case(&constructor.rust_name)), ident(&constructor.name));
        let doc = doc(&constructor.doc, &constructor.name);
        let (parameters, arguments): (TokenStream, Vec<_>) =
            constructor.fields.iter().map(|field| parameter_and_argument(schema, field)).unzip();
        let result = schema.handle_type(ty);
        quote! {
            #doc
            pub fn #short(&self, #parameters) -> #result { Build::#full(&self.0, #(#arguments),*) }
        }
    });
    quote! {
        /// Short constructors over a `Builder`: `Make(&arena)`, or `Make(builder.at(span))`.
        ///
        /// They copy names and lists into the arena, and leave out the fields that are seldom
        /// given. [`Build`] has constructors with every field.
        #[derive(Clone, Copy)]
        pub struct Make<B_>(pub B_);

        impl<'a, B_: ::pegasp_runtime::Builder<'a>> Make<B_> { #(#constructors)* }
    }
}

fn parameter_and_argument(schema: &Schema, field: &Field) -> (TokenStream, TokenStream) {
    if let Some(default) = default(schema, field) {
        return (TokenStream::new(), default);
    }
    let name = ident(&field.name);
    let item = schema.item_type(field.ty);
    let (ty, argument) = match (field.shape, field.ty) {
        (Shape::One, FieldType::Identifier | FieldType::String) => {
            (quote!(&str), quote!(self.0.arena().alloc_str(#name)))
        }
        (Shape::Optional, FieldType::Identifier | FieldType::String) => (
            quote!(::core::option::Option<&str>),
            quote!(#name.map(|text| &*self.0.arena().alloc_str(text))),
        ),
        (Shape::One, FieldType::Constant) => {
            (quote!(impl ::core::convert::Into<#item>), quote!(#name.into()))
        }
        (Shape::One | Shape::Optional, _) => (schema.field_type(field), quote!(#name)),
        (Shape::List, _) => (quote!(&[#item]), quote!(self.0.list(#name))),
        (Shape::ListOfOptional, _) => {
            (quote!(&[::core::option::Option<#item>]), quote!(self.0.list(#name)))
        }
    };
    (quote!(#name: #ty,), argument)
}

/// The value of a field that is left out.
fn default(schema: &Schema, field: &Field) -> Option<TokenStream> {
    match (field.shape, field.ty) {
        (Shape::One, FieldType::Node(index)) => {
            let ty = &schema.types[index];
            let implied = ty.constructors.iter().find(|it| it.implied)?;
            let (ty, implied) = (ident(&ty.rust_name), ident(&implied.name));
            Some(quote!(#ty::#implied))
        }
        (Shape::One, _) => None,
        (Shape::Optional, _) => field.seldom.then(|| quote!(None)),
        (Shape::List | Shape::ListOfOptional, _) => field.seldom.then(|| quote!(&[])),
    }
}
