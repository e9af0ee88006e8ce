//! `AnyNode`, and the traits through which the runtime reads and builds nodes.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{doc, method, tree};
use crate::names::{POSITIONS, ident};
use crate::{Constructor, FieldType, Form, Schema, Type};

pub(super) fn emit(schema: &Schema) -> TokenStream {
    let types = schema.types.iter().map(|ty| type_traits(schema, ty));
    let structs = schema.structs().map(|(_, constructor)| struct_traits(schema, constructor));
    let whole = [any_node(schema), reflect(schema), constant_traits(schema)];
    whole.into_iter().chain(types).chain(structs).collect()
}

fn any_node(schema: &Schema) -> TokenStream {
    let tree = tree();
    let structs = schema.structs().map(|(_, it)| {
        let (doc, name) = (doc(&it.doc, &it.name), ident(&it.rust_name));
        let target = schema.struct_type(it);
        quote!(#doc #name(&'a #target),)
    });
    let enums = schema.types.iter().filter(|ty| ty.form == Form::Enum).map(|ty| {
        let (doc, name) = (doc(&ty.doc, &ty.name), ident(&ty.rust_name));
        quote!(#doc #name(#name),)
    });
    let of_structs = schema.structs().map(|(_, it)| {
        let target = schema.struct_type(it);
        (&it.name, &it.rust_name, quote!(&'a #target))
    });
    let types = schema.types.iter().filter(|ty| ty.form != Form::Struct);
    let of_types = types.map(|ty| (&ty.name, &ty.rust_name, schema.handle_type(ty)));
    let casts = of_structs.chain(of_types).map(|(name, rust_name, target)| {
        let (doc, cast) = (format!(" The node, if it is `{name}`."), method("as", rust_name));
        quote! {
            #[doc = #doc]
            #[inline]
            pub fn #cast(self) -> ::core::option::Option<#target> { #tree::Node::from_any(self) }
        }
    });
    let standard = standard_traits(&quote!(AnyNode<'a>), &quote!(*));
    quote! {
        /// A node of any type.
        #[derive(Clone, Copy)]
        pub enum AnyNode<'a> { #(#structs)* #(#enums)* }

        impl<'a> AnyNode<'a> {
            /// Its span, if its type has positions.
            #[inline]
            pub fn span(&self) -> ::core::option::Option<::pegasp_runtime::Span> {
                #tree::Reflect::span(*self)
            }

            #(#casts)*
        }

        /// A node whose type has no positions has `Span::NONE`.
        impl ::pegasp_runtime::Spanned for AnyNode<'_> {
            #[inline]
            fn span(&self) -> ::pegasp_runtime::Span {
                #tree::Reflect::span(*self).unwrap_or(::pegasp_runtime::Span::NONE)
            }
        }

        impl<'a> #tree::Node<'a> for AnyNode<'a> {
            type Any = Self;
            #[inline]
            fn into_any(self) -> Self { self }
            #[inline]
            fn from_any(node: Self) -> ::core::option::Option<Self> { Some(node) }
        }

        #standard
    }
}

/// Derived ones would overflow the stack on a deep tree.
fn standard_traits(name: &TokenStream, deref: &TokenStream) -> TokenStream {
    let tree = tree();
    quote! {
        impl<'a> ::core::fmt::Debug for #name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                #tree::debug(#deref self, f)
            }
        }

        /// Compares the whole trees, without their positions.
        impl<'a> ::core::cmp::PartialEq for #name {
            fn eq(&self, other: &Self) -> bool { #tree::compare(#deref self, #deref other) }
        }
    }
}

/// An `AnyNode` of this constructor, as a pattern or a value. Its struct is `node`.
fn any_variant(ty: &Type, constructor: &Constructor) -> TokenStream {
    let (type_name, name) = (ident(&ty.rust_name), ident(&constructor.rust_name));
    match ty.form {
        Form::Enum => quote!(AnyNode::#type_name(#type_name::#name)),
        _ => quote!(AnyNode::#name(node)),
    }
}

fn reflect(schema: &Schema) -> TokenStream {
    let tree = tree();
    let constant = schema.item_type(FieldType::Constant);
    let kinds = schema.kinds().map(|(ty, it)| kind(ty, it));
    let kind_index = kind_index(schema);
    let position_names = POSITIONS;
    let structs = schema.structs().map(|(ty, it)| any_variant(ty, it));
    let positioned = schema.structs().filter(|it| it.0.positioned);
    let positioned = positioned.map(|(ty, it)| any_variant(ty, it));
    let fields = schema.structs().filter(|it| !it.1.fields.is_empty()).map(|(ty, it)| {
        let (variant, names) = (any_variant(ty, it), it.field_names());
        let indexes = (0..names.len()).map(syn::Index::from);
        quote!(#variant => match index { #(#indexes => node.#names.to_field(),)* _ => Field_::None },)
    });
    let visits = schema.structs().map(|(ty, it)| {
        let (variant, names) = (any_variant(ty, it), it.field_names());
        let labels = it.fields.iter().map(|field| &field.name);
        let name = &it.name;
        quote!(#variant => { reader.kind(#name); #(reader.field(#labels, node.#names.to_field())?;)* })
    });
    let builds = schema.kinds().enumerate().map(|(index, (ty, it))| {
        let (variant, index) = (any_variant(ty, it), syn::Index::from(index));
        if ty.form == Form::Enum {
            return quote!(#index => #variant,);
        }
        let (name, names) = (ident(&it.rust_name), it.field_names());
        let indexes = (0..names.len()).map(syn::Index::from);
        let span = ty.positioned.then(|| quote!(span,));
        let node = quote!(#name { #span #(#names: parts.get(#indexes)?),* });
        quote!(#index => AnyNode::#name(parts.arena.alloc(#node)),)
    });
    quote! {
        impl<'a> #tree::Reflect<'a> for AnyNode<'a> {
            type Constant = #constant;

            const POSITION_NAMES: [&'static str; 4] = [#(#position_names),*];

            #[inline]
            fn kinds() -> &'static [#tree::Kind] {
                use #tree::{FieldInfo, Holds, Kind, Shape};
                static KINDS: &[Kind] = &[#(#kinds),*];
                KINDS
            }

            #[inline]
            fn kind_index(self) -> usize { #kind_index }

            #[inline]
            fn span(self) -> ::core::option::Option<::pegasp_runtime::Span> {
                match self { #(#positioned => Some(node.span),)* _ => None }
            }

            fn field(self, index: usize) -> #tree::Field<'a, Self> {
                use #tree::{Field as Field_, FieldValue as _};
                match self { #(#fields)* _ => Field_::None }
            }

            #[inline]
            fn read_into<R_: #tree::NodeReader<'a, Self>>(self, reader: &mut R_) -> ::core::result::Result<(), R_::Error> {
                use #tree::FieldValue as _;
                match self { #(#visits)* _ => reader.kind(self.kind().name) }
                Ok(())
            }

            #[inline]
            fn address(self) -> usize {
                match self { #(#structs => ::core::ptr::from_ref(node).addr(),)* _ => 0 }
            }

            fn build(
                kind: usize,
                span: ::pegasp_runtime::Span,
                parts: #tree::Parts<'_, 'a, Self>,
            ) -> ::core::result::Result<Self, usize> {
                Ok(match kind { #(#builds)* _ => panic!("the schema has no such kind") })
            }
        }
    }
}

/// `variant` compiles to a load of the tag, where a `match` that gave the index would jump.
fn kind_index(schema: &Schema) -> TokenStream {
    let variants = schema.any_variants().enumerate().map(|(index, (_, variant, _))| {
        let index = syn::Index::from(index);
        quote!(AnyNode::#variant(_) => #index,)
    });
    let first_kinds = schema.any_variants().map(|(ty, variant, _)| {
        let is_first = |(of, it): (&Type, &Constructor)| {
            of.name == ty.name && (ty.form == Form::Enum || ident(&it.rust_name) == variant)
        };
        syn::Index::from(schema.kinds().position(is_first).expect("a variant has a kind"))
    });
    let enums = schema.any_variants().filter(|it| it.0.form == Form::Enum).map(|it| it.1);
    quote! {
        #[inline]
        fn variant(node: AnyNode) -> usize {
            match node { #(#variants)* }
        }
        const FIRST_KINDS: &[usize] = &[#(#first_kinds),*];
        FIRST_KINDS[variant(self)] + match self { #(AnyNode::#enums(node) => node as usize,)* _ => 0 }
    }
}

fn kind(ty: &Type, constructor: &Constructor) -> TokenStream {
    let Constructor { name, implied, .. } = constructor;
    let (type_name, positioned, plain) = (&ty.name, ty.positioned, ty.form == Form::Enum);
    let fields = constructor.fields.iter().map(|field| {
        let (name, type_name) = (&field.name, &field.type_name);
        let shape = format_ident!("{}", format!("{:?}", field.shape));
        let holds = match field.ty {
            FieldType::Node(_) => ident("Node"),
            built_in => ident(&format!("{built_in:?}")),
        };
        quote! {
            FieldInfo { name: #name, type_name: #type_name, holds: Holds::#holds, shape: Shape::#shape }
        }
    });
    quote! {
        Kind {
            name: #name,
            type_name: #type_name,
            positioned: #positioned,
            plain: #plain,
            implied: #implied,
            fields: &[#(#fields),*],
        }
    }
}

/// `Node` and `From` for a type, given the arms of the `match` for each way.
fn node_traits(name: &TokenStream, into_any: TokenStream, from_any: TokenStream) -> TokenStream {
    let tree = tree();
    quote! {
        impl<'a> #tree::Node<'a> for #name {
            type Any = AnyNode<'a>;
            #[inline]
            fn into_any(self) -> AnyNode<'a> { #into_any }
            #[inline]
            fn from_any(node: AnyNode<'a>) -> ::core::option::Option<Self> {
                match node { #from_any _ => None }
            }
        }

        impl<'a> ::core::convert::From<#name> for AnyNode<'a> {
            #[inline]
            fn from(node: #name) -> Self { #tree::Node::into_any(node) }
        }
    }
}

/// The traits of a type that has one variant of `AnyNode` to itself.
fn variant_traits(name: &TokenStream, rust_name: &str) -> TokenStream {
    let variant = ident(rust_name);
    node_traits(
        name,
        quote!(AnyNode::#variant(self)),
        quote!(AnyNode::#variant(node) => Some(node),),
    )
}

fn struct_traits(schema: &Schema, constructor: &Constructor) -> TokenStream {
    let name = schema.struct_type(constructor);
    let node = variant_traits(&quote!(&'a #name), &constructor.rust_name);
    [node, standard_traits(&name, &TokenStream::new())].into_iter().collect()
}

fn type_traits(schema: &Schema, ty: &Type) -> TokenStream {
    let tree = tree();
    let name = schema.handle_type(ty);
    let node = match ty.form {
        Form::Struct => TokenStream::new(),
        Form::Enum => variant_traits(&name, &ty.rust_name),
        Form::Sum => {
            let any: Vec<_> = ty.constructors.iter().map(|it| any_variant(ty, it)).collect();
            let own: Vec<_> = ty.constructors.iter().map(|it| ty.wrap(it, quote!(node))).collect();
            let into_any = quote!(match self { #(#own => #any,)* });
            let node = node_traits(&name, into_any, quote!(#(#any => Some(#own),)*));
            [node, standard_traits(&name, &quote!(*))].into_iter().collect()
        }
    };
    let value = field_value(
        &name,
        quote!(#tree::Field::Node(#tree::Node::into_any(*self))),
        quote!(#tree::Node::from_any(field.as_node()?)),
    );
    quote!(#node #value)
}

fn constant_traits(schema: &Schema) -> TokenStream {
    let tree = tree();
    field_value(
        &schema.item_type(FieldType::Constant),
        quote!(#tree::Field::Constant(*self)),
        quote!(if let #tree::Field::Constant(value) = field { Some(value) } else { None }),
    )
}

fn field_value(name: &TokenStream, to_field: TokenStream, from_field: TokenStream) -> TokenStream {
    let tree = tree();
    quote! {
        impl<'a> #tree::FieldValue<'a, AnyNode<'a>> for #name {
            #[inline]
            fn to_field(&'a self) -> #tree::Field<'a, AnyNode<'a>> { #to_field }
            fn from_field(field: #tree::Field<'a, AnyNode<'a>>) -> ::core::option::Option<Self> {
                #from_field
            }
        }
    }
}
