//! A schema as it is written.

use pegasp_sources::Text;

/// The definitions of one file, or of all.
#[derive(Default)]
pub(crate) struct Document {
    pub definitions: Vec<Definition>,
    /// An import could not be read, so a name that seems undefined may not be.
    pub lacks_import: bool,
}

/// What a definition does to its type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    /// `=`
    Define,
    /// `+=`
    Extend,
    /// `:=`
    Replace,
}

/// `name = A | B` or `name = (fields)`, or the same with another [`Change`].
#[derive(Clone)]
pub(crate) struct Definition {
    pub name: Text,
    pub doc: String,
    pub change: Change,
    /// A product has one constructor, which has the name of the type.
    pub is_product: bool,
    pub constructors: Vec<ConstructorDef>,
    pub attributes: Vec<FieldDef>,
}

#[derive(Clone)]
pub(crate) struct ConstructorDef {
    pub name: Text,
    pub doc: String,
    pub fields: Vec<FieldDef>,
}

#[derive(Clone)]
pub(crate) struct FieldDef {
    pub ty: Text,
    pub shape: crate::Shape,
    pub name: Text,
}
