//! The way in: from source or a tree to a compiled module.

use pegasp::{Arena, Finding, Source, ValidTree};

use crate::code::Code;
use crate::codegen::{Workspace, generate};
use crate::marshal::{self, Stamp};
use crate::pool::{Id, Pool};
use crate::{Error, Options, flags};

/// Does what Python's `compile()` does. For many files, a [`Compiler`] is faster.
pub fn compile<'s>(source: impl Into<Source<'s>>, options: &Options) -> Result<Module, Error> {
    let mut compiler = Compiler::new();
    compiler.compile(source, options)?;
    Ok(compiler.module)
}

/// Checks and compiles a tree, which may have been built or transformed.
pub fn compile_tree<'a>(
    tree: impl Into<ValidTree<'a>>,
    options: &Options,
) -> Result<Module, Error> {
    let mut compiler = Compiler::new();
    compiler.compile_tree(tree, options)?;
    Ok(compiler.module)
}

/// Compiles one source after another in the same memory.
pub struct Compiler {
    work: Workspace,
    module: Module,
}

impl Default for Compiler {
    fn default() -> Compiler {
        Compiler::new()
    }
}

impl Compiler {
    /// A compiler that holds no memory yet.
    pub fn new() -> Compiler {
        let module = Module {
            pool: Pool::default(),
            top: Id::NONE,
            filename: Id::NONE,
            warnings: Vec::new(),
        };
        Compiler { work: Workspace::default(), module }
    }

    /// Does what [`compile`] does. The result lasts until the next call.
    pub fn compile<'s>(
        &mut self,
        source: impl Into<Source<'s>>,
        options: &Options,
    ) -> Result<&Module, Error> {
        let tree = pegasp::parse_with(
            source,
            &pegasp::Options {
                mode: options.mode,
                top_level_await: options.top_level_await,
                ..Default::default()
            },
        )?;
        self.compile_tree(&tree, options)
    }

    /// Does what [`compile_tree`] does. The result lasts until the next call.
    pub fn compile_tree<'a>(
        &mut self,
        tree: impl Into<ValidTree<'a>>,
        options: &Options,
    ) -> Result<&Module, Error> {
        let postpones = options.future_flags & flags::FUTURE_ANNOTATIONS != 0;
        let (tree, module) = (tree.into().with_postponed_annotations(postpones), &mut self.module);
        let (warnings, table) = pegasp::compiler_support::check_with_symtable(tree)?;
        module.warnings = warnings;
        module.pool.reset();
        module.filename = module.pool.file_name(options.filename);
        module.top =
            generate(tree, &table, options, &Arena::new(), &mut module.pool, &mut self.work)?;
        Ok(module)
    }
}

/// All the code objects of one source.
#[derive(Clone, Debug)]
pub struct Module {
    pool: Pool,
    top: Id,
    filename: Id,
    warnings: Vec<Finding>,
}

impl Module {
    /// The code of the top level. That of each function and class is among the constants.
    pub fn code(&self) -> Code<'_> {
        Code::new(&self.pool, self.top, self.filename).expect("a module is a code object")
    }

    /// The warnings that `compile()` gives.
    pub fn warnings(&self) -> &[Finding] {
        &self.warnings
    }

    /// What `marshal.dumps` gives for the code.
    pub fn marshal(&self) -> Result<Vec<u8>, Error> {
        self.marshal_after(&[])
    }

    /// The bytes of a `.pyc` file.
    pub fn pyc(&self, stamp: Stamp) -> Result<Vec<u8>, Error> {
        self.marshal_after(&stamp.header())
    }

    fn marshal_after(&self, header: &[u8]) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::with_capacity(self.pool.size_hint());
        bytes.extend(header);
        marshal::write(&self.pool, self.top, self.filename, &mut bytes).map(|()| bytes)
    }
}
