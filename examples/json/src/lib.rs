//! JSON, parsed into a type of our own instead of the nodes of a schema.
//!
//! ```
//! use json::{Arena, Value};
//!
//! let arena = Arena::new();
//! let Value::Object([("tea", Value::Float(price))]) = json::parse(&arena, r#"{"tea": 2.5}"#)? else {
//!     panic!("another shape");
//! };
//! assert_eq!(*price, 2.5);
//! # Ok::<(), pegasp_runtime::Error>(())
//! ```

pub mod decode;
mod value;

pub use value::{Member, Value};

const TOO_LARGE: &str = "this number is too large for a 64-bit float";

include!(concat!(env!("OUT_DIR"), "/json.rs"));
