//! The parsers that run in this process. All of them allocate with mimalloc.

use std::hint::black_box;
use std::mem;

use pegasp_bench::corpus::File;
use pegasp_bench::race::Contender;

/// What becomes of a tree.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Trees {
    Dropped,
    Kept,
}

pub struct Parser {
    pub name: &'static str,
    /// Builds the full tree, and tells whether the source is valid.
    pub parse: fn(&str, Trees) -> bool,
}

impl Parser {
    pub fn accepts(&self, source: &str) -> bool {
        (self.parse)(black_box(source), Trees::Dropped)
    }

    /// Parses and drops each file of a batch.
    pub fn contender<'a>(&'a self, rounds: usize) -> Contender<'a, &'a [File]> {
        Contender::new(rounds, |batch: &&[File]| {
            batch.iter().for_each(|file| _ = self.accepts(&file.text));
        })
    }
}

pub static PEGASP: Parser =
    Parser { name: "Pegasp", parse: |source, trees| dispose(pegasp::parse(source).ok(), trees) };

pub static RUFF: Parser = Parser {
    name: "Ruff",
    parse: |source, trees| dispose(ruff_python_parser::parse_module(source).ok(), trees),
};

#[cfg(not(feature = "peers"))]
pub static PEERS: [Parser; 0] = [];

#[cfg(feature = "peers")]
pub static PEERS: [Parser; 2] = [
    Parser {
        name: "rustpython-parser",
        parse: |source, trees| {
            let tree = rustpython_parser::parse(source, rustpython_parser::Mode::Module, "");
            dispose(tree.ok(), trees)
        },
    },
    Parser { name: "tree-sitter", parse: |source, trees| dispose(tree_sitter(source), trees) },
];

/// Every parser of this build, ours first and Ruff second.
pub fn all() -> impl Iterator<Item = &'static Parser> {
    [&PEGASP, &RUFF].into_iter().chain(&PEERS)
}

/// Drops or keeps a tree, and tells whether there was one.
pub fn dispose<Tree>(tree: Option<Tree>, trees: Trees) -> bool {
    let tree = black_box(tree);
    let is_valid = tree.is_some();
    if trees == Trees::Kept {
        mem::forget(tree);
    }
    is_valid
}

#[cfg(feature = "peers")]
fn tree_sitter(source: &str) -> Option<tree_sitter::Tree> {
    use std::cell::RefCell;
    use std::ffi::c_void;

    // The mimalloc crate links these in.
    unsafe extern "C" {
        fn mi_malloc(size: usize) -> *mut c_void;
        fn mi_calloc(count: usize, size: usize) -> *mut c_void;
        fn mi_realloc(block: *mut c_void, size: usize) -> *mut c_void;
        fn mi_free(block: *mut c_void);
    }

    thread_local! {
        static PARSER: RefCell<tree_sitter::Parser> = {
            let (malloc, calloc, realloc, free) = (mi_malloc, mi_calloc, mi_realloc, mi_free);
            let allocator = tree_sitter::Allocator { malloc, calloc, realloc, free };
            // SAFETY: the four functions are one allocator's, and this is the first call into
            // tree-sitter, which only the main thread uses.
            unsafe { tree_sitter::set_allocator(Some(allocator)) };
            let mut parser = tree_sitter::Parser::new();
            let python = tree_sitter_python::LANGUAGE.into();
            parser.set_language(&python).expect("the grammar fits the library");
            RefCell::new(parser)
        };
    }
    let tree = PARSER.with_borrow_mut(|parser| parser.parse(source, None));
    tree.filter(|tree| !tree.root_node().has_error())
}
