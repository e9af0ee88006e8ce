//! What a build script calls.

mod lines;
mod module;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use pegasp_sources::watch;
use proc_macro2::TokenStream;
use quote::quote;

use lines::in_lines;
pub use module::{Module, generate, generate_tokens};

use crate::syntax::{Grammar, SourceFile};
use crate::{Actions, Checked, Diagnostic, Diagnostics, Imports, Options, Pass};

/// Generates the lexer and the parser of `NAME.gram` into `$OUT_DIR/NAME.rs`, with the nodes of
/// `NAME.asdl` if that lies beside it. [`Build`] has more settings.
///
/// ```no_run
/// pegen::build("src/calc.gram");
/// ```
///
/// Any error is printed, and ends the build script.
pub fn build(grammar: impl AsRef<Path>) {
    Build::new(grammar).write_all();
}

/// The settings of a build script.
///
/// Its methods print any error and end the script. They tell cargo which files were sought, and
/// leave out the passes that the variable `PEGEN_DISABLE` names.
#[derive(Clone, Debug)]
#[must_use = "nothing is generated until a `write_` method is called"]
pub struct Build {
    grammar: SourceFile,
    imports: Imports,
    schema: Option<PathBuf>,
    /// Where the schema is looked for if none is named.
    schema_beside: Option<PathBuf>,
    schema_config: asdl::Config,
    options: Options,
}

impl Build {
    /// For the grammar in a file. Its schema is the `.asdl` file of the same name, if there is one.
    pub fn new(grammar: impl AsRef<Path>) -> Build {
        let path = grammar.as_ref();
        Build {
            schema_beside: Some(path.with_extension("asdl")),
            ..Build::from_file(read_file(path))
        }
    }

    /// For a grammar that is held in memory, by `include_str!` for instance. Messages show `name`.
    pub fn embedded(name: &str, text: &str) -> Build {
        Build::from_file(SourceFile { name: name.to_owned(), text: text.to_owned() })
    }

    fn from_file(grammar: SourceFile) -> Build {
        println!("cargo::rerun-if-env-changed=PEGEN_DISABLE");
        let disabled = Pass::parse_list(&env::var("PEGEN_DISABLE").unwrap_or_default())
            .unwrap_or_else(|cause| fail(format_args!("error: PEGEN_DISABLE: {cause}")));
        Build {
            grammar,
            imports: Imports { watched: true, ..Imports::default() },
            schema: None,
            schema_beside: None,
            schema_config: asdl::Config::default(),
            options: Options { disabled, ..Options::default() },
        }
    }

    /// If there is a `dialect`, builds that grammar instead. It can `@import` this one by its name.
    pub fn extended_by(mut self, dialect: Option<PathBuf>) -> Build {
        if let Some(path) = dialect {
            self.imports.embedded.push(std::mem::replace(&mut self.grammar, read_file(&path)));
        }
        self
    }

    /// Lets `@import` look in a folder.
    pub fn import_folder(mut self, folder: impl Into<PathBuf>) -> Build {
        self.imports.folders.push(folder.into());
        self
    }

    /// Takes the nodes from this schema.
    pub fn schema(self, path: impl Into<PathBuf>) -> Build {
        Build { schema: Some(path.into()), ..self }
    }

    /// Sets what the schema's notation cannot say, such as the Rust type of `constant`.
    pub fn schema_config(self, schema_config: asdl::Config) -> Build {
        Build { schema_config, ..self }
    }

    /// Whether the parser records which alternatives have matched, in a module `coverage`.
    pub fn coverage(mut self, on: bool) -> Build {
        self.options.coverage = on;
        self
    }

    /// Whether the parser reports the rules that it tries to `pegasp_runtime::trace`.
    pub fn trace(mut self, on: bool) -> Build {
        self.options.trace = on;
        self
    }

    /// Whether `OwnedTree` is generated. It does not compile for a start rule whose type has `'a`
    /// inside a `Cell`.
    pub fn owned_tree(mut self, on: bool) -> Build {
        self.options.no_owned_tree = !on;
        self
    }

    /// Takes the types and the nodes that the grammar names from a schema that is read already.
    pub fn nodes(mut self, schema: asdl::Schema) -> Build {
        self.options.schema = Some(schema);
        self
    }

    /// Writes nodes, lexer, parser and `parse` to `$OUT_DIR/NAME.rs`, for a grammar `NAME.gram`.
    pub fn write_all(&self) {
        let (grammar, options) = self.prepare();
        let module = Module::new(&grammar, &options).unwrap_or_else(|errors| fail(errors));
        let actions = write_actions(&module.actions);
        let name = Path::new(&self.grammar.name).file_stem().unwrap_or_default();
        write(&format!("{}.rs", name.display()), &in_lines(module.with_actions(&actions)));
    }

    /// Writes `TokenKind`, `Token` and the lexer to `$OUT_DIR/tokens.rs`, for a crate of their own.
    pub fn write_tokens(&self) {
        let Checked { grammar, .. } = self.check().unwrap_or_else(|errors| fail(errors));
        let tokens = or_fail(&grammar, generate_tokens(&grammar, &self.options));
        write("tokens.rs", &in_lines(tokens));
    }

    /// Writes the parser to `$OUT_DIR/parser.rs`. It expects `TokenKind` and `Token` in scope.
    pub fn write_parser(&self) {
        let (grammar, options) = self.prepare();
        let generated = or_fail(&grammar, generate(&grammar, &options));
        let actions = write_actions(&generated.actions);
        write("parser.rs", &(in_lines(actions) + &in_lines(generated.parser)));
    }

    /// The grammar, after its warnings are printed, and the options with its schema.
    fn prepare(&self) -> (Grammar, Options) {
        let (checked, schema) = match (self.check(), self.read_schema()) {
            (Ok(checked), Ok(schema)) => (checked, schema),
            (Err(grammar), Err(schema)) => fail(format_args!("{grammar}\n\n{schema}")),
            (Err(grammar), _) => fail(grammar),
            (_, Err(schema)) => fail(schema),
        };
        warn(&checked.warnings);
        let schema = schema.or_else(|| self.options.schema.clone());
        (checked.grammar, Options { schema, ..self.options.clone() })
    }

    fn check(&self) -> Result<Checked, Diagnostics> {
        crate::check(&self.grammar.name, &self.grammar.text, &self.imports)
    }

    fn read_schema(&self) -> Result<Option<asdl::Schema>, Diagnostics> {
        let beside =
            || self.schema_beside.as_ref().inspect(|it| watch(it)).filter(|it| it.is_file());
        let Some(path) = self.schema.as_ref().or_else(beside) else { return Ok(None) };
        let mut load = |importer: &str, wanted: &str| self.imports.load(importer, wanted);
        asdl::read(read_file(path), &self.schema_config, &mut load).map(Some)
    }
}

fn fail(message: impl Display) -> ! {
    eprintln!("{message}");
    process::exit(1)
}

fn or_fail<T>(grammar: &Grammar, result: Result<T, Vec<Diagnostic>>) -> T {
    result.unwrap_or_else(|errors| fail(Diagnostics::new(&grammar.files, errors)))
}

fn warn(warnings: &Diagnostics) {
    for line in warnings.to_string().lines() {
        println!("cargo::warning={}", line.strip_prefix("warning: ").unwrap_or(line));
    }
}

fn read_file(path: &Path) -> SourceFile {
    let file = SourceFile::read(path).unwrap_or_else(|cause| fail(format_args!("error: {cause}")));
    watch(path);
    file
}

/// Writes the files of the actions, and gives the code that includes them.
fn write_actions(Actions { files, roots, .. }: &Actions) -> TokenStream {
    files.iter().for_each(|(path, code)| write(path, code));
    quote!(#(include!(#roots);)*)
}

fn write(name: &str, code: &str) {
    let Some(folder) = env::var_os("OUT_DIR") else {
        fail("error: OUT_DIR is not set: `pegen::build` belongs in a build script")
    };
    let path = Path::new(&folder).join(name);
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    if let Err(cause) = made.and_then(|()| fs::write(&path, code)) {
        fail(format_args!("error: cannot write {}: {cause}", path.display()));
    }
}
