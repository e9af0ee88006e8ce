//! Python's constant values: how literals are decoded, and how `repr` prints them.
//!
//! ```
//! use pegasp_literal::{Value, number, string};
//!
//! let arena = pegasp_runtime::Arena::new();
//! assert_eq!(number("0x_ff", &arena), Ok(Value::Int(255)));
//!
//! let (text, _warning) = string(r"caf\xe9\n", false, &arena).unwrap();
//! assert_eq!(text.as_str(), Some("café\n"));
//! assert_eq!(Value::Str(text).to_string(), r"'café\n'");
//! ```

mod constant;
mod escape;
mod json;
mod number;
mod repr;
mod text;
mod unicode;
mod value;

pub use escape::{BadEscape, bytes, string};
pub use num_bigint::BigInt;
pub use number::{integer_literal, number};
pub use text::{CodePoints, Text};
pub use unicode::{
    character_named, is_identifier_continue, is_identifier_start, is_printable,
    normalize_identifier,
};
pub use value::{IntBytes, Value};
