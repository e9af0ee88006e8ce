//! The constructors that a grammar's actions call.

use proc_macro2::TokenStream;
use quote::quote;

use super::doc;
use crate::Schema;
use crate::names::ident;

pub(super) fn emit(schema: &Schema) -> TokenStream {
    let constructors = schema.structs().map(|(ty, constructor)| {
        let (name, target) = (ident(&constructor.name), ident(&constructor.rust_name));
        let doc = doc(&constructor.doc, &constructor.name);
        let names = constructor.field_names();
        let types = constructor.fields.iter().map(|field| schema.field_type(field));
        let result = schema.handle_type(ty);
        let span = ty.positioned.then(|| quote!(span: ::pegasp_runtime::Builder::span(self),));
        let arena = quote!(::pegasp_runtime::Builder::arena(self));
        let node = ty.wrap(constructor, quote!(#arena.alloc(#target { #span #(#names),* })));
        quote! {
            #doc
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn #name(&self, #(#names: #types),*) -> #result { #node }
        }
    });
    quote! {
        /// Gives every `Builder` a constructor for each node, with all fields in the order of the
        /// schema. The node is stored in the builder's arena and gets the builder's span.
        pub trait Build<'a>: ::pegasp_runtime::Builder<'a> { #(#constructors)* }

        impl<'a, B_: ::pegasp_runtime::Builder<'a>> Build<'a> for B_ {}
    }
}
