//! JavaScript, from a grammar alone.
//!
//! ```
//! let tree = javascript::OwnedTree::parse("f(/a/, b / c) // call")?;
//! assert_eq!(
//!     format!("{:?}", tree.root().body),
//!     "[Expression(value=Call(callee=Name(name='f'), arguments=[Regex(text='/a/'), \
//!      Binary(left=Name(name='b'), op=Divide(), right=Name(name='c'))], is_optional=false))]",
//! );
//! assert_eq!(tree.text(tree.comments()[0]), Some("// call"));
//! # Ok::<(), pegasp_runtime::Error>(())
//! ```

mod checks;

include!(concat!(env!("OUT_DIR"), "/javascript.rs"));
