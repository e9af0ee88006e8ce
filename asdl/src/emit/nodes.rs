//! The structs and enums.

use proc_macro2::TokenStream;
use quote::quote;

use super::{doc, method};
use crate::names::ident;
use crate::{Constructor, Form, Schema, Type};

pub(super) fn emit(schema: &Schema) -> TokenStream {
    let enums = schema.types.iter().map(|ty| match ty.form {
        Form::Sum => sum(schema, ty),
        Form::Enum => plain_enum(ty),
        Form::Struct => TokenStream::new(),
    });
    enums.chain(schema.structs().map(|(ty, it)| node_struct(schema, ty, it))).collect()
}

fn variant_docs(ty: &Type) -> impl Iterator<Item = TokenStream> {
    ty.constructors.iter().map(|it| doc(&it.doc, &it.name))
}

fn plain_enum(ty: &Type) -> TokenStream {
    let (name, doc, docs) = (ident(&ty.rust_name), doc(&ty.doc, &ty.name), variant_docs(ty));
    let variants = ty.constructors.iter().map(|it| ident(&it.name));
    quote! {
        #doc
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum #name { #(#docs #variants,)* }
    }
}

fn sum(schema: &Schema, ty: &Type) -> TokenStream {
    let (name, doc, docs) = (ident(&ty.rust_name), doc(&ty.doc, &ty.name), variant_docs(ty));
    let variants: Vec<_> = ty.constructors.iter().map(|it| ident(&it.name)).collect();
    let structs: Vec<_> = ty.constructors.iter().map(|it| schema.struct_type(it)).collect();
    let casts = ty.constructors.iter().map(|it| method("as", &it.name));
    let cast_docs = ty.constructors.iter().map(|it| format!(" The node, if it is `{}`.", it.name));
    // The span is at the same offset in every struct, so the arms merge into one load.
    let spanned = ty.positioned.then(|| {
        quote! {
            impl ::pegasp_runtime::Spanned for #name<'_> {
                #[inline]
                fn span(&self) -> ::pegasp_runtime::Span {
                    match *self { #(Self::#variants(node) => node.span,)* }
                }
            }
        }
    });
    quote! {
        #doc
        #[derive(Clone, Copy)]
        pub enum #name<'a> { #(#docs #variants(&'a #structs),)* }

        const _: () = {
            let size = ::core::mem::size_of::<::core::option::Option<#name>>();
            assert!(size <= 2 * ::core::mem::size_of::<usize>());
        };

        impl<'a> #name<'a> {
            #(
                #[doc = #cast_docs]
                #[inline]
                pub fn #casts(self) -> ::core::option::Option<&'a #structs> {
                    if let Self::#variants(node) = self { Some(node) } else { None }
                }
            )*
        }

        #(
            impl<'a> ::core::convert::From<&'a #structs> for #name<'a> {
                #[inline]
                fn from(node: &'a #structs) -> Self { Self::#variants(node) }
            }
        )*

        #spanned
    }
}

fn node_struct(schema: &Schema, ty: &Type, constructor: &Constructor) -> TokenStream {
    let name = schema.struct_type(constructor);
    let doc = doc(&constructor.doc, &constructor.name);
    let names = constructor.field_names();
    let types = constructor.fields.iter().map(|field| schema.field_type(field));
    let docs = constructor.fields.iter().map(|field| format!(" `{field}`"));
    let span = ty.positioned.then(|| {
        quote! {
            /// Where it stands in the source.
            pub span: ::pegasp_runtime::Span,
        }
    });
    let spanned = ty.positioned.then(|| {
        quote! {
            impl<'a> ::pegasp_runtime::Spanned for #name {
                #[inline]
                fn span(&self) -> ::pegasp_runtime::Span { self.span }
            }
        }
    });
    quote! {
        #doc
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct #name { #span #(#[doc = #docs] pub #names: #types,)* }

        #spanned
    }
}
