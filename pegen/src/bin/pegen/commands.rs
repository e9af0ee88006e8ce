//! What each subcommand does.

use std::path::Path;

use pegasp_runtime::{Error, trace};
use pegen::interpret::{self, Settings};
use pegen::syntax::{Grammar, Meta, Place, Role, SourceFile, Text};
use pegen::{Checked, Diagnostic, Diagnostics, Imports, Module, Options, Pass, asdl, document};
use quote::quote;
use syn::parse::Parser as _;

use crate::{Doc, Failure, Format, Generate, Run, files, stack};

pub fn check(path: &Path, imports: &Imports) -> Result<(), Failure> {
    let check_schema = |path: &Path| files::schema(path, files::CONSTANT, imports).map(drop);
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("asdl")) {
        return check_schema(path);
    }
    let of_grammar = warned(path, imports).and_then(|grammar| match grammar.declares_no_tokens {
        true => Ok(()),
        false => {
            stack::for_rust(&grammar, || module(&grammar, None, &Options::default()).map(drop))
        }
    });
    let of_schema = files::schema_beside(path).map_or(Ok(()), |path| check_schema(&path));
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
fn module(
    grammar: &Grammar,
    schema: Option<&asdl::Schema>,
    options: &Options,
) -> Result<Module, Failure> {
    let syntax_error = |(code, role): (&Text, Role)| {
        let (what, cause) = match role {
            Role::Header => ("Rust", syn::parse_file(&code.text).err()?),
            Role::Type => ("a Rust type", syn::parse_str::<syn::Type>(&code.text).err()?),
            Role::Action => ("Rust", syn::Block::parse_within.parse_str(&code.text).err()?),
        };
        let error = Diagnostic::error(code.place, format!("this is not {what}: {cause}"));
        Some(error.help("types, actions and headers are written in Rust"))
    };
    let mut errors: Vec<_> = grammar.code().into_iter().filter_map(syntax_error).collect();
    match Module::new(grammar, schema, options) {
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
    let options = Options { disabled, ..Options::default() };
    let text =
        stack::for_rust(&grammar, || formatted(&module(&grammar, schema.as_ref(), &options)?))?;
    files::write(settings.output.as_deref(), text)
}

fn formatted(module: &Module) -> Result<String, Failure> {
    let file = syn::parse_file(&module.actions.concat())
        .and_then(|actions| syn::parse2(module.with_actions(&quote!(#actions))))
        .map_err(|cause| {
            Failure::invalid(format!("error: the grammar's Rust is invalid: {cause}"))
        })?;
    Ok(prettyplease::unparse(&file))
}

pub fn run(run: &Run, imports: &Imports) -> Result<(), Failure> {
    let (grammar, input) = prepare(run, imports)?;
    let settings = Settings { ignore_actions: run.ignore_actions, packrat: true };
    let tree = interpret::parse(&grammar, &input.text, settings).map_err(refusal)?;
    files::write(None, tree.map_err(|error| syntax_error(&input, error))?)
}

pub fn trace(run: &Run, only_counts: bool, imports: &Imports) -> Result<(), Failure> {
    let (grammar, input) = prepare(run, imports)?;
    let settings = Settings { ignore_actions: run.ignore_actions, packrat: false };
    let (tree, trace) = trace::record(|| interpret::parse(&grammar, &input.text, settings));
    let tree = tree.map_err(refusal)?;
    if !only_counts {
        files::write(None, format_args!("{}\n", trace.steps(&input.text)))?;
    }
    files::write(None, trace.table())?;
    tree.map(drop).map_err(|error| syntax_error(&input, error))
}

/// The grammar, starting where it is asked to, and the input.
fn prepare(run: &Run, imports: &Imports) -> Result<(Grammar, SourceFile), Failure> {
    let mut grammar = warned(&run.grammar, imports)?;
    if let Some(start) = &run.start {
        let rule = grammar.rules.iter().find(|rule| rule.name.text == *start);
        let rule =
            rule.ok_or_else(|| Failure::trouble(format_args!("there is no rule `{start}`")))?;
        let name = Text { text: "start".to_owned(), ..rule.name.clone() };
        grammar.metas.insert(0, Meta { name, value: rule.name.clone() });
    }
    let mut input = files::read(&run.input)?;
    if let Some(text) = input.text.strip_prefix('\u{feff}') {
        input.text = text.to_owned();
    }
    Ok((grammar, input))
}

fn refusal(reasons: Diagnostics) -> Failure {
    Failure { status: 2, ..reasons.into() }
}

fn syntax_error(input: &SourceFile, Error { span, message, .. }: Error) -> Failure {
    let place = Place { file: 0, start: span.range().start, end: span.range().end };
    Diagnostics::new(std::slice::from_ref(input), vec![Diagnostic::error(place, message)]).into()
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
