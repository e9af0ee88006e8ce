//! What each subcommand does.

use std::path::{Path, PathBuf};

use pegasp_runtime::{Error, Recovered, trace};
use pegen::interpret::Interpreter;
use pegen::syntax::{Grammar, Meta, Role, SourceFile, Text};
use pegen::{Checked, Diagnostic, Diagnostics, Imports, Module, Options, Pass, document, golden};
use quote::quote;
use syn::parse::Parser as _;

use crate::{Doc, Failure, Format, Generate, Interpret, Run, Test, files, stack};

pub fn check(path: &Path, imports: &Imports) -> Result<(), Failure> {
    let read_schema = |path: PathBuf| files::schema(&path, files::CONSTANT, imports);
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("asdl")) {
        return read_schema(path.to_owned()).map(drop);
    }
    let grammar = warned(path, imports);
    // A dialect with no schema of its own has that of the grammar that it imports.
    let imported = grammar.iter().flat_map(|it| &it.files).map(|file| Path::new(&file.name));
    let schema = [path].into_iter().chain(imported).find_map(files::schema_beside).map(read_schema);
    let (schema, of_schema) = match schema.transpose() {
        Ok(schema) => (schema, Ok(())),
        Err(failure) => (None, Err(failure)),
    };
    let of_grammar =
        grammar.and_then(|grammar| match grammar.declares_no_tokens && schema.is_none() {
            true => Ok(()),
            false => stack::for_rust(&grammar, || {
                module(&grammar, &Options { schema, ..Options::default() }).map(drop)
            }),
        });
    match (of_grammar, of_schema) {
        (Err(one), Err(other)) => Err(Failure {
            status: one.status.max(other.status),
            text: format!("{}\n\n{}", one.text, other.text),
        }),
        (one, other) => one.and(other),
    }
}

/// A grammar without errors, after its warnings are printed.
fn warned(path: &Path, imports: &Imports) -> Result<Grammar, Failure> {
    let Checked { grammar, warnings } = files::grammar(path, imports)?;
    files::tell(&warnings.render(true));
    Ok(grammar)
}

/// The Rust for a grammar. No rustc will read its actions here, so their syntax is checked too.
fn module(grammar: &Grammar, options: &Options) -> Result<Module, Failure> {
    let syntax_error = |(code, role): (&Text, Role)| {
        let (what, cause) = match role {
            Role::Header => ("Rust", syn::parse_file(&code.text).err()?),
            Role::Type => (
                "a Rust type",
                syn::parse_str::<syn::Type>(&pegen::rust_type(
                    &code.text,
                    grammar,
                    options.schema.as_ref(),
                ))
                .err()?,
            ),
            Role::Action => ("Rust", syn::Block::parse_within.parse_str(&code.text).err()?),
        };
        let error = Diagnostic::error(code.place, format!("this is not {what}: {cause}"));
        Some(error.help("types, actions and headers are written in Rust"))
    };
    let mut errors: Vec<_> = grammar.code().into_iter().filter_map(syntax_error).collect();
    match Module::new(grammar, options) {
        Ok(module) if errors.is_empty() => return Ok(module),
        Ok(_) => {}
        Err(more) => errors.extend_from_slice(more.list()),
    }
    Err(Diagnostics::new(&grammar.files, errors).into())
}

pub fn generate(settings: &Generate, imports: &Imports) -> Result<(), Failure> {
    let disabled = Pass::parse_list(&settings.disable).map_err(Failure::trouble)?;
    let grammar = warned(&settings.grammar, imports)?;
    let schema = settings.schema.clone().or_else(|| files::schema_beside(&settings.grammar));
    let schema =
        schema.map(|path| files::schema(&path, &settings.constant, imports)).transpose()?;
    let options = Options { disabled, schema, ..Options::default() };
    let text = stack::for_rust(&grammar, || formatted(&module(&grammar, &options)?))?;
    files::write(settings.output.as_deref(), text)
}

fn formatted(module: &Module) -> Result<String, Failure> {
    let file = syn::parse_file(&module.actions.text)
        .and_then(|actions| syn::parse2(module.with_actions(&quote!(#actions))))
        .map_err(|cause| {
            Failure::invalid(format!("error: the grammar's Rust is invalid: {cause}"))
        })?;
    Ok(prettyplease::unparse(&file))
}

pub fn run(run: &Run, imports: &Imports) -> Result<(), Failure> {
    let (interpreter, input) = (interpreter(&run.interpret, imports)?, files::read(&run.input)?);
    files::write(
        None,
        interpreter.parse(&input.text).map_err(|error| syntax_error(&input, &error))?,
    )
}

pub fn recover(run: &Run, imports: &Imports) -> Result<(), Failure> {
    /// Each error is shown in its line, which takes a pass over the input.
    const MOST_SHOWN: usize = 100;

    let (interpreter, input) = (interpreter(&run.interpret, imports)?, files::read(&run.input)?);
    let Recovered { value, errors, .. } = interpreter.recover(&input.text);
    value.map_or(Ok(()), |tree| files::write(None, tree))?;
    let mut shown: Vec<_> =
        errors.iter().take(MOST_SHOWN).map(|it| syntax_error(&input, it).text).collect();
    if let Some(others @ 1..) = errors.len().checked_sub(MOST_SHOWN) {
        shown.push(format!("note: {others} more errors are not shown"));
    }
    if shown.is_empty() { Ok(()) } else { Err(Failure::invalid(shown.join("\n\n"))) }
}

pub fn trace(run: &Run, only_counts: bool, imports: &Imports) -> Result<(), Failure> {
    let (interpreter, input) = (interpreter(&run.interpret, imports)?, files::read(&run.input)?);
    let text = &input.text;
    let (tree, trace) = trace::record(|| interpreter.parse(text));
    if !only_counts {
        files::write(None, format_args!("{}\n", trace.steps(text)))?;
    }
    files::write(None, trace.table())?;
    tree.map(drop).map_err(|error| syntax_error(&input, &error))
}

pub fn test(test: &Test, imports: &Imports) -> Result<(), Failure> {
    let interpreter = interpreter(&test.interpret, imports)?;
    let report =
        golden::run(&interpreter, &test.folder, None, test.write).map_err(Failure::trouble)?;
    files::write(None, format_args!("{report}\n"))?;
    match report.failures.is_empty() {
        true => Ok(()),
        false => {
            Err(Failure::invalid("help: `--write` writes the trees and the errors".to_owned()))
        }
    }
}

/// The grammar, starting where it is asked to.
fn interpreter(settings: &Interpret, imports: &Imports) -> Result<Interpreter, Failure> {
    let mut grammar = warned(&settings.grammar, imports)?;
    if let Some(start) = &settings.start {
        let rule =
            grammar.rules.iter().find(|it| it.name.text == *start && it.parameters.is_empty());
        let rule =
            rule.ok_or_else(|| Failure::trouble(format_args!("there is no rule `{start}`")))?;
        let name = Text { text: "start".to_owned(), ..rule.name.clone() };
        grammar.metas.insert(0, Meta { name, value: rule.name.clone() });
    }
    let interpreter = Interpreter::new(&grammar).map_err(refusal)?;
    match interpreter.deciding_code() {
        deciding if settings.ignore_actions || deciding.list().is_empty() => Ok(interpreter),
        deciding => Err(refusal(deciding)),
    }
}

fn refusal(reasons: Diagnostics) -> Failure {
    Failure { status: 2, ..reasons.into() }
}

fn syntax_error(input: &SourceFile, error: &Error) -> Failure {
    Failure::invalid(error.render_in_color(&input.name, &input.text))
}

pub fn doc(settings: &Doc, imports: &Imports) -> Result<(), Failure> {
    let mut grammar = warned(&settings.grammar, imports)?;
    if !settings.invalid {
        grammar = document::without_invalid_rules(&grammar);
    }
    let title = settings.grammar.file_name().unwrap_or_default().display().to_string();
    let text = match settings.format {
        Format::Html => document::html(&grammar, &title),
        Format::Ebnf => document::ebnf(&grammar),
    };
    files::write(settings.output.as_deref(), text)
}
