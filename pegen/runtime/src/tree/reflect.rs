//! How nodes describe themselves.

use super::{ConstantValue, Field, Parts};
use crate::Span;

/// Every type of node: a sum, a reference to a struct, a plain enum, and `AnyNode` itself.
pub trait Node<'a>: Copy + 'a {
    /// The schema's `AnyNode`.
    type Any: Reflect<'a>;

    /// The same node, as one of any type.
    fn into_any(self) -> Self::Any;

    /// The same node, if it is of this type.
    fn from_any(node: Self::Any) -> Option<Self>;

    /// The name of its constructor in the schema: `BinOp`.
    fn kind_name(self) -> &'static str {
        self.into_any().kind().name
    }

    /// What tells it from an equal node elsewhere in the tree.
    #[inline]
    fn node_id(self) -> NodeId {
        let node = self.into_any();
        NodeId { kind: node.kind_index(), address: node.address() }
    }
}

/// The identity of a node for as long as its arena lives: a key for tables about nodes.
///
/// All uses of one constructor of a plain enum are the same node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    kind: usize,
    address: usize,
}

/// A schema's `AnyNode`: reads and builds nodes whose kind is known only at run time.
pub trait Reflect<'a>: Node<'a, Any = Self> {
    /// What the fields of type `constant` hold.
    type Constant: ConstantValue<'a>;

    /// What dumps and JSON call the [numbers](super::Position::numbers) of a position.
    const POSITION_NAMES: [&'static str; 4];

    /// Every constructor of the schema, in order.
    fn kinds() -> &'static [Kind];

    /// The place of its kind in [`kinds`](Reflect::kinds).
    fn kind_index(self) -> usize;

    /// Its span, if its type has positions.
    fn span(self) -> Option<Span>;

    /// The value of a field, by its place in [`Kind::fields`].
    fn field(self, index: usize) -> Field<'a, Self>;

    /// Gives a reader its kind and its fields. That takes one branch, and not one for each field.
    fn read_into<R: NodeReader<'a, Self>>(self, reader: &mut R) -> Result<(), R::Error>;

    /// Where its struct is stored, or 0 if it has none.
    fn address(self) -> usize;

    /// Builds a node of the kind with that index. The error is the index of the first field
    /// whose part is missing or of the wrong type.
    ///
    /// # Panics
    /// If there is no such kind.
    fn build(kind: usize, span: Span, parts: Parts<'_, 'a, Self>) -> Result<Self, usize>;

    /// Its constructor.
    #[inline]
    fn kind(self) -> &'static Kind {
        &Self::kinds()[self.kind_index()]
    }
}

/// A constructor of a schema.
#[derive(Debug, PartialEq, Eq)]
pub struct Kind {
    /// Its name: `BinOp`. A product has the name of its type.
    pub name: &'static str,
    /// The name of its type: `expr`.
    pub type_name: &'static str,
    /// Whether its nodes have a span.
    pub positioned: bool,
    /// Whether its type is a plain enum.
    pub plain: bool,
    /// Whether it goes without saying, so that dumps leave it out.
    pub implied: bool,
    /// Its fields, without the position.
    pub fields: &'static [FieldInfo],
}

/// A field of a constructor.
#[derive(Debug, PartialEq, Eq)]
pub struct FieldInfo {
    /// Its name: `args`.
    pub name: &'static str,
    /// The name of its type: `expr`.
    pub type_name: &'static str,
    /// What it holds.
    pub holds: Holds,
    /// How many it holds.
    pub shape: Shape,
}

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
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
    /// A type of the schema.
    Node,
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

/// What [`Reflect::read_into`] calls. Once the calls are inlined, the names and the types of the
/// fields are constants.
pub trait NodeReader<'a, N: Reflect<'a>> {
    /// What ends the reading early.
    type Error;

    /// Takes the name of the node's kind, before any field.
    fn kind(&mut self, name: &'static str);

    /// Takes the next field.
    fn field(&mut self, name: &'static str, value: Field<'a, N>) -> Result<(), Self::Error>;
}
