//! JSON before it has a meaning.
//!
//! An object's kind may be its last entry, so the whole is read before any node is built.

use std::fmt;

/// A JSON value. It lives in an arena, so that dropping it takes no recursion.
#[derive(Clone, Copy)]
pub enum Data<'d> {
    /// `null`
    Null,
    /// `true` or `false`
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A whole number above `i64::MAX`.
    UInt(u64),
    /// Any other number.
    Float(f64),
    /// A string.
    Str(&'d str),
    /// An array.
    List(&'d [Data<'d>]),
    /// An object.
    Map(&'d [(&'d str, Data<'d>)]),
}

/// What it is, for a message: `a string`.
impl fmt::Display for Data<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Data::Null => f.write_str("null"),
            Data::Bool(value) => write!(f, "{value}"),
            Data::Int(value) => write!(f, "{value}"),
            Data::UInt(value) => write!(f, "{value}"),
            Data::Float(value) => write!(f, "{value:?}"),
            Data::Str(_) => f.write_str("a string"),
            Data::List(_) => f.write_str("an array"),
            Data::Map(_) => f.write_str("an object"),
        }
    }
}
