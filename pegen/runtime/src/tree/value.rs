//! The values of fields, whatever their type.

use std::fmt::{self, Write};

use super::{Data, Reflect};
use crate::Arena;

/// The value of a field, or of an item of a list. `N` is the schema's `AnyNode`.
#[derive(Clone, Copy)]
pub enum Field<'a, N: Reflect<'a>> {
    /// An optional value that is absent.
    None,
    /// A node.
    Node(N),
    /// A list. No item is a list.
    List(Items<'a, N>),
    /// An `identifier` or a `string`.
    Str(&'a str),
    /// An `int`.
    Int(i32),
    /// A `float`.
    Float(f64),
    /// A `bool`.
    Bool(bool),
    /// A `constant`.
    Constant(N::Constant),
}

impl<'a, N: Reflect<'a>> Field<'a, N> {
    /// The node, if it is one.
    #[inline]
    pub fn as_node(self) -> Option<N> {
        if let Field::Node(node) = self { Some(node) } else { None }
    }

    /// The items of a list, or else the value alone.
    #[inline]
    pub fn values(self) -> impl DoubleEndedIterator<Item = Field<'a, N>> + ExactSizeIterator {
        let length = if let Field::List(items) = self { items.len() } else { 1 };
        (0..length)
            .map(move |at| if let Field::List(items) = self { items.slice.item(at) } else { self })
    }
}

/// The items of a list, whatever their type.
#[derive(Clone, Copy)]
pub struct Items<'a, N: Reflect<'a>> {
    slice: &'a dyn Slice<'a, N>,
    len: usize,
}

impl<'a, N: Reflect<'a>> Items<'a, N> {
    /// The number of items.
    #[inline]
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether there is no item.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The item at an index below the length.
    #[inline]
    pub(super) fn at(self, index: usize) -> Field<'a, N> {
        self.slice.item(index)
    }

    /// The items, in order.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Field<'a, N>> + ExactSizeIterator {
        (0..self.len()).map(move |at| self.at(at))
    }
}

trait Slice<'a, N: Reflect<'a>> {
    fn item(&self, at: usize) -> Field<'a, N>;
}

impl<'a, N: Reflect<'a>, T: FieldValue<'a, N>> Slice<'a, N> for &'a [T] {
    fn item(&self, at: usize) -> Field<'a, N> {
        self[at].to_field()
    }
}

/// The value for one field of a node that is being built.
pub enum Part<'a, N: Reflect<'a>> {
    /// A value, or a list that another node has.
    Field(Field<'a, N>),
    /// The items of a new list.
    Items(Vec<Field<'a, N>>),
}

/// What [`Reflect::build`] makes a node of.
#[derive(Clone, Copy)]
pub struct Parts<'p, 'a, N: Reflect<'a>> {
    /// Where the node and its lists are stored.
    pub arena: &'a Arena,
    /// A part for each field, in order.
    pub parts: &'p [Part<'a, N>],
}

impl<'a, N: Reflect<'a>> Parts<'_, 'a, N> {
    /// The part at `index` as a `T`, or else the index.
    pub fn get<T: FieldValue<'a, N>>(self, index: usize) -> Result<T, usize> {
        self.parts.get(index).and_then(|part| T::from_part(part, self.arena)).ok_or(index)
    }
}

/// The Rust type of a field.
pub trait FieldValue<'a, N: Reflect<'a>>: Copy + 'a {
    /// The value without its type.
    fn to_field(&'a self) -> Field<'a, N>;

    /// The value, if it has this type and is no list.
    fn from_field(field: Field<'a, N>) -> Option<Self>;

    /// The value, if it has this type.
    fn from_part(part: &Part<'a, N>, _arena: &'a Arena) -> Option<Self> {
        if let Part::Field(field) = part { Self::from_field(*field) } else { None }
    }
}

macro_rules! scalar_field_values {
    ($($scalar:ty => $variant:ident),*) => {$(
        impl<'a, N: Reflect<'a>> FieldValue<'a, N> for $scalar {
            #[inline]
            fn to_field(&'a self) -> Field<'a, N> {
                Field::$variant(*self)
            }

            fn from_field(field: Field<'a, N>) -> Option<Self> {
                if let Field::$variant(value) = field { Some(value) } else { None }
            }
        }
    )*};
}

scalar_field_values!(&'a str => Str, i32 => Int, f64 => Float, bool => Bool);

impl<'a, N: Reflect<'a>, T: FieldValue<'a, N>> FieldValue<'a, N> for Option<T> {
    #[inline]
    fn to_field(&'a self) -> Field<'a, N> {
        self.as_ref().map_or(Field::None, T::to_field)
    }

    fn from_field(field: Field<'a, N>) -> Option<Self> {
        if let Field::None = field { Some(None) } else { T::from_field(field).map(Some) }
    }
}

impl<'a, N: Reflect<'a>, T: FieldValue<'a, N>> FieldValue<'a, N> for &'a [T] {
    #[inline]
    fn to_field(&'a self) -> Field<'a, N> {
        Field::List(Items { slice: self, len: self.len() })
    }

    fn from_field(_: Field<'a, N>) -> Option<Self> {
        None
    }

    fn from_part(part: &Part<'a, N>, arena: &'a Arena) -> Option<Self> {
        let items: Option<Vec<T>> = match part {
            Part::Field(Field::List(items)) => items.iter().map(T::from_field).collect(),
            Part::Field(_) => None,
            Part::Items(items) => items.iter().copied().map(T::from_field).collect(),
        };
        Some(arena.alloc_slice_copy(&items?))
    }
}

/// The Rust type of a schema's `constant`. It also says how the language spells plain values.
///
/// For JSON, it implements serde's `Serialize` too, as what [`from_data`] reads.
///
/// [`from_data`]: ConstantValue::from_data
pub trait ConstantValue<'a>: Copy + PartialEq + 'a {
    /// What a dump shows for a gap in a list. By default it is spelt as in Rust.
    const ABSENT: &'static str = "None";

    /// What a dump shows for a `bool` that is false, and for one that is true.
    const BOOLS: [&'static str; 2] = ["false", "true"];

    /// Writes the value as a dump shows it.
    fn write(self, out: &mut String) -> fmt::Result;

    /// Reads the value from JSON. The error is the cause in words.
    fn from_data(data: Data<'_>, _arena: &'a Arena) -> Result<Self, String> {
        Err(format!("this schema reads no constant from {data}"))
    }

    /// The colour that a dump gives it.
    fn style(self) -> Option<Style> {
        None
    }

    /// Writes an `identifier` or a `string` that needs escapes, in quotes.
    fn write_str(text: &'a str, out: &mut String) -> fmt::Result {
        write!(out, "'{}'", text.escape_debug())
    }
}

/// The constant of a schema that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoConstant {}

impl ConstantValue<'_> for NoConstant {
    fn write(self, _: &mut String) -> fmt::Result {
        match self {}
    }
}

/// The parts of a dump that have a colour of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The name of a node.
    Node,
    /// The name of a field.
    Field,
    /// A position, or its name.
    Position,
    /// Text in quotes.
    String,
    /// A number.
    Number,
    /// A value that is a word, such as a `bool`.
    Keyword,
}
