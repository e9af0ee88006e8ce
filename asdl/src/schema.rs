//! A schema that has passed every check, with the names that it has in Rust.

use std::fmt;

/// What the notation cannot say, because it depends on the program around the nodes.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The Rust type of the fields declared as `constant`, such as `crate::Value<'a>`.
    /// It must implement `pegasp_runtime::tree::ConstantValue`.
    pub constant: Option<String>,
    /// Constructors of plain enums that go without saying: dumps and the short constructors
    /// leave them out, and JSON may.
    pub implied: Vec<String>,
    /// The names of optional fields and lists that the short constructors leave out.
    pub seldom: Vec<String>,
}

/// A schema, with its imports merged in.
#[derive(Clone, Debug)]
pub struct Schema {
    /// The types, those of imported files first.
    pub types: Vec<Type>,
    /// See [`Config::constant`].
    pub constant: Option<String>,
}

/// A sum or a product.
#[derive(Clone, Debug)]
pub struct Type {
    /// The name in the schema: `expr_context`.
    pub name: String,
    /// The name in Rust: `ExprContext`.
    pub rust_name: String,
    /// The comment above it.
    pub doc: String,
    /// What it becomes in Rust.
    pub form: Form,
    /// Whether its nodes have a span.
    pub positioned: bool,
    /// Its constructors. A product has one, which has the name of the type.
    pub constructors: Vec<Constructor>,
}

/// What a type becomes in Rust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// An enum of references to a struct for each constructor.
    Sum,
    /// A plain enum: no constructor has a field.
    Enum,
    /// A reference to one struct: a product, or a sum with one constructor.
    Struct,
}

/// A kind of node.
#[derive(Clone, Debug)]
pub struct Constructor {
    /// The name in the schema.
    pub name: String,
    /// The name of its struct, or of its variant in a plain enum.
    pub rust_name: String,
    /// The comment above it.
    pub doc: String,
    /// See [`Config::implied`].
    pub implied: bool,
    /// Its own fields, then the attributes of its type that are not positions.
    pub fields: Vec<Field>,
}

/// A field of a constructor. It displays as it is written: `expr* args`.
#[derive(Clone, Debug)]
pub struct Field {
    /// The name in the schema.
    pub name: String,
    /// The name of its type in the schema.
    pub type_name: String,
    /// What it holds.
    pub ty: FieldType,
    /// How many it holds.
    pub shape: Shape,
    /// See [`Config::seldom`].
    pub seldom: bool,
}

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    /// `identifier`
    Identifier,
    /// `string`
    String,
    /// `int`
    Int,
    /// `float`
    Float,
    /// `bool`
    Bool,
    /// `constant`
    Constant,
    /// A type of the schema, as an index into [`Schema::types`].
    Node(usize),
}

/// How many values a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `T`
    One,
    /// `T?`
    Optional,
    /// `T*`
    List,
    /// `T?*`
    ListOfOptional,
}

impl Shape {
    /// What follows the name of the type in the schema.
    pub fn suffix(self) -> &'static str {
        match self {
            Shape::One => "",
            Shape::Optional => "?",
            Shape::List => "*",
            Shape::ListOfOptional => "?*",
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} {}", self.type_name, self.shape.suffix(), self.name)
    }
}
