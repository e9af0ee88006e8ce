//! Constants: their values, which of them are equal, and what CPython folds before it makes code.

mod format;
mod key;
mod literal;
pub(crate) mod number;

pub use format::as_f_string;
pub(crate) use key::Key;
pub use literal::Literal;
