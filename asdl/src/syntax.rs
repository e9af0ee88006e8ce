//! A schema as it is written.

/// A file of schema text.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path that messages show. Two imports that give the same name are one file.
    pub name: String,
    /// The text. It may have a BOM and any line endings.
    pub text: String,
}

/// A range of bytes in one of the files that were read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub place: Place,
}

#[derive(Default)]
pub(crate) struct Document {
    pub imports: Vec<Name>,
    pub definitions: Vec<Definition>,
    /// An import failed, so a name that seems undefined may not be.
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
    pub name: Name,
    pub doc: String,
    pub change: Change,
    /// A product has one constructor, which has the name of the type.
    pub is_product: bool,
    pub constructors: Vec<ConstructorDef>,
    pub attributes: Vec<FieldDef>,
}

#[derive(Clone)]
pub(crate) struct ConstructorDef {
    pub name: Name,
    pub doc: String,
    pub fields: Vec<FieldDef>,
}

#[derive(Clone)]
pub(crate) struct FieldDef {
    pub ty: Name,
    pub shape: crate::Shape,
    pub name: Name,
}
