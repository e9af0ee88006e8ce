//! The nodes of Python, and the ways to go through them and to build them.
//!
//! Nodes and fields have the names that Python's `ast` module gives them. A sum such as [`Expr`]
//! is a small `Copy` enum of references, and nodes never change.
//!
//! ```
//! use pegasp::Arena;
//! use pegasp::ast::{Expr, Make, Operator, walk};
//!
//! let arena = Arena::new();
//! let make = Make(&arena);
//! let sum = make.bin_op(make.name("x"), Operator::Add, make.constant(1));
//! assert!(matches!(sum, Expr::BinOp(node) if node.op == Operator::Add));
//! assert_eq!(walk(sum).count(), 5);
//! ```

pub use pegasp_literal::{BigInt, IntBytes, Text, Value};
// The generated crate, whole. A dialect adds names to it, and a list could clash with the others.
pub use pegasp_nodes::*;
pub use pegasp_runtime::tree::{
    Field, Node, NodeId, Reflect, compare, compare_with_positions, descend, iter_child_nodes,
    iter_fields, postorder, preorder, walk,
};
pub use pegasp_runtime::{At, Builder, Spanned};

/// The schema as data, and nodes whose kind is known only at run time.
pub mod reflect {
    pub use pegasp_runtime::tree::{
        AssemblyError, FieldInfo, Foreign, Holds, Items, Kind, Misfit, Part, Parts, Shape, assemble,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/trees.md")]
struct Manual;
