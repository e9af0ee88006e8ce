//! The Rust types of values, as far as the generator has to know them.

use quote::ToTokens;

/// A Rust type. Two are equal if they are spelt the same.
#[derive(Clone, Debug)]
pub struct Type {
    /// In full.
    written: String,
    /// As generated code writes it: by aliases, so that a mistake in it is reported once.
    rust: String,
}

impl PartialEq for Type {
    fn eq(&self, other: &Type) -> bool {
        let solid = |c: &char| !c.is_whitespace();
        self.written.chars().filter(solid).eq(other.written.chars().filter(solid))
    }
}

impl Type {
    pub fn new(text: &str) -> Type {
        Type { written: text.to_owned(), rust: text.to_owned() }
    }

    /// The type that the grammar spells `text`, for the `index`th time that it spells one.
    pub fn aliased(text: &str, index: usize) -> Type {
        Type { written: text.to_owned(), rust: format!("{}<'a>", Type::alias(index)) }
    }

    pub fn alias(index: usize) -> String {
        format!("GrammarType{index}")
    }

    pub fn unit() -> Type {
        Type::new("()")
    }

    pub fn token() -> Type {
        Type::new("Token")
    }

    /// The type of what always fails.
    pub fn never() -> Type {
        Type::new("::pegasp_runtime::Never")
    }

    pub fn rust(&self) -> &str {
        &self.rust
    }

    pub fn list(&self, lent: bool) -> Type {
        self.wrap(if lent { "&[" } else { "&'a [" }, "]")
    }

    pub fn optional(&self) -> Type {
        self.wrap("Option<", ">")
    }

    /// None make `()`, one is itself, and more are a tuple.
    pub fn tuple(mut parts: Vec<Type>) -> Type {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let join = |text: fn(&Type) -> &str| {
            format!("({})", parts.iter().map(text).collect::<Vec<_>>().join(", "))
        };
        Type { written: join(|part| &part.written), rust: join(|part| &part.rust) }
    }

    pub fn is_list(&self) -> bool {
        self.written.starts_with('&') && self.written.ends_with(']')
    }

    /// The `T` of `&'a [T]` or `Option<T>`.
    pub fn inner(&self) -> Option<Type> {
        let inner = match syn::parse_str(&self.written).ok()? {
            syn::Type::Reference(reference) => match *reference.elem {
                syn::Type::Slice(slice) => slice.elem.to_token_stream(),
                _ => return None,
            },
            syn::Type::Path(path) => match &path.path.segments.last()?.arguments {
                syn::PathArguments::AngleBracketed(generics) => generics.args.to_token_stream(),
                _ => return None,
            },
            _ => return None,
        };
        Some(Type::new(&inner.to_string()))
    }

    fn wrap(&self, open: &str, close: &str) -> Type {
        Type {
            written: format!("{open}{}{close}", self.written),
            rust: format!("{open}{}{close}", self.rust),
        }
    }
}
