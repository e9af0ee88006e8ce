//! No two modules at the top of a crate import each other, directly or by way of others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use walkdir::WalkDir;

const CRATES: [&str; 5] = ["asdl", "pegasp", "pegen", "pegen/runtime", "pegen/sources"];

/// For each module, those that it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

#[test]
fn no_module_is_in_a_circle() {
    for folder in CRATES {
        let imports = imports(&files(folder));
        assert!(!imports.is_empty(), "no import was found in {folder}");
        let found = in_circles(&imports);
        assert!(found.is_empty(), "{found:?} are in a circle in {folder}: {imports:?}");
    }
}

#[test]
fn the_analysis_of_python_lies_below_the_tools() {
    let imports = imports(&files("pegasp"));
    let below = reached(&imports, "check");
    assert!(below.contains("symtable"));
    for tool in ["evaluate", "optimize", "unparse", "validate"] {
        assert!(imports.contains_key(tool) && !below.contains(tool), "{tool}: {imports:?}");
    }
}

#[test]
fn a_circle_is_seen_through_every_form_of_path() {
    let circle = |last: &str| {
        let files = [
            ("lib", "pub use a::*; pub use b::{inner::Old as New};"),
            ("a", "use super::New; pub const fn first() {} pub use x::{Y, Z};"),
            ("b/inner", "use super::super::c::Thing;"),
            ("c/mod", last),
        ];
        let imports = imports(&files.map(|(name, code)| (name.to_owned(), code.to_owned())));
        in_circles(&imports).concat()
    };
    assert_eq!(circle("use crate::{d::{self, E}, Z};"), "abc");
    assert_eq!(circle("fn f() { crate::first() }"), "abc");
    assert_eq!(circle("mod inner { use super::super::b; }"), "bc");
    assert_eq!(circle("mod inner { use super::b; }"), "");
    assert_eq!(circle("/// [`crate::a`]\nfn f() { quote!(crate::a); }"), "");
    assert_eq!(circle("mod tests { use crate::a; }"), "");
}

/// The code of a crate's library, by its path below `src` without the extension.
fn files(folder: &str) -> Vec<(String, String)> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder).join("src");
    let paths = WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: &Path| {
        let name = path.strip_prefix(&source).unwrap().with_extension("");
        (name.to_str().unwrap().replace('\\', "/"), fs::read_to_string(path).unwrap())
    };
    let code = paths.filter(|path| path.extension().is_some_and(|it| it == "rs"));
    let is_library = |name: &str| !name.split('/').any(|part| matches!(part, "bin" | "tests"));
    code.map(|path| read(&path)).filter(|(name, _)| is_library(name)).collect()
}

fn imports(files: &[(String, String)]) -> Imports {
    let owners = owners(files);
    let mut imports = Imports::new();
    for (name, code) in files.iter().filter(|(name, _)| name != "lib") {
        let module: Vec<_> = name.split('/').filter(|&part| part != "mod").collect();
        let names = names_in_root(&tokens(code.parse().unwrap()), module.len());
        let used = names.iter().filter_map(|name| owners.get(name)).filter(|it| *it != module[0]);
        imports.entry(module[0].to_owned()).or_default().extend(used.cloned());
    }
    imports.retain(|_, used| !used.is_empty());
    imports
}

/// The module that each name in the root of the crate is, or comes from.
fn owners(files: &[(String, String)]) -> BTreeMap<String, String> {
    let top = |module: &str| {
        let file = files.iter().find(|(name, _)| name.trim_end_matches("/mod") == module);
        file.map_or_else(Vec::new, |(_, code)| tokens(code.parse().unwrap()))
    };
    let modules: BTreeSet<_> = files.iter().filter_map(|it| it.0.split('/').next()).collect();
    let mut owners: BTreeMap<_, _> = modules.iter().map(|&it| (it.into(), it.into())).collect();
    for path in used_paths(&top("lib")) {
        let Some(module) = path.iter().find(|it| !matches!(it.as_str(), "self" | "crate")) else {
            continue;
        };
        if modules.contains(module.as_str()) {
            let last = &path[path.len() - 1];
            let names = if last == "*" { exported(&top(module)) } else { vec![last.clone()] };
            owners.extend(names.into_iter().map(|name| (name, module.clone())));
        }
    }
    owners
}

/// The names of the items that are `pub`.
fn exported(code: &[TokenTree]) -> Vec<String> {
    const KEYWORDS: [&str; 8] = ["const", "enum", "fn", "mod", "static", "struct", "trait", "type"];
    let items = (0..code.len()).filter(|&at| is(code, at, "pub")).map(|at| &code[at + 1..]);
    let names = items.flat_map(|item| match is(item, 0, "use") {
        true => paths(&item[1..]).iter_mut().filter_map(Vec::pop).collect(),
        false => {
            let mut words = item.iter().map(ToString::to_string);
            Vec::from_iter(words.find(|word| !KEYWORDS.contains(&word.as_str())))
        }
    });
    names.collect()
}

fn used_paths(code: &[TokenTree]) -> Vec<Vec<String>> {
    (0..code.len())
        .filter(|&at| is(code, at, "use"))
        .flat_map(|at| paths(&code[at + 1..]))
        .collect()
}

/// The names that code, in a module `depth` levels down, takes from the root of its crate. Tests
/// and the code that a generator emits do not count.
fn names_in_root(code: &[TokenTree], depth: usize) -> Vec<String> {
    let mut names = Vec::new();
    for (at, token) in code.iter().enumerate() {
        let follows = |distance, word| at >= distance && is(code, at - distance, word);
        match token {
            TokenTree::Group(_) if follows(1, "tests") || follows(2, "quote") => {}
            TokenTree::Group(group) => {
                let depth = depth + usize::from(follows(2, "mod"));
                names.extend(names_in_root(&tokens(group.stream()), depth));
            }
            TokenTree::Ident(word) if word == "crate" || word == "super" => {
                names.extend(paths(&code[at..]).into_iter().filter_map(|path| {
                    let ups = path.iter().take_while(|&part| word == part).count();
                    path.get(ups).filter(|_| word == "crate" || ups == depth).cloned()
                }));
            }
            _ => {}
        }
    }
    names
}

/// The paths that code starts with: `a::{b, c as d}` is `a b` and `a c d`.
fn paths(code: &[TokenTree]) -> Vec<Vec<String>> {
    let rest = match code {
        [] => return Vec::new(),
        [TokenTree::Group(list), ..] if list.delimiter() == Delimiter::Brace => {
            let items = tokens(list.stream());
            return items.split(|token| token.to_string() == ",").flat_map(paths).collect();
        }
        _ if is(code, 1, ":") && is(code, 2, ":") => paths(&code[3..]),
        _ if is(code, 1, "as") => paths(&code[2..]),
        _ => vec![Vec::new()],
    };
    rest.into_iter().map(|rest| [vec![code[0].to_string()], rest].concat()).collect()
}

fn tokens(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

fn is(code: &[TokenTree], at: usize, text: &str) -> bool {
    code.get(at).is_some_and(|it| !matches!(it, TokenTree::Group(_)) && it.to_string() == text)
}

fn reached<'i>(imports: &'i Imports, start: &'i str) -> BTreeSet<&'i str> {
    let (mut reached, mut next) = (BTreeSet::new(), vec![start]);
    while let Some(module) = next.pop() {
        let used = imports.get(module).into_iter().flatten().map(String::as_str);
        next.extend(used.filter(|module| reached.insert(*module)));
    }
    reached
}

fn in_circles(imports: &Imports) -> Vec<&str> {
    let modules = imports.keys().map(String::as_str);
    modules.filter(|module| reached(imports, module).contains(module)).collect()
}
