//! Generates the parsers of random grammars, and the lexers of several sets of tokens.
//!
//! `PEGEN_SEED` picks other grammars, and `PEGEN_GRAMMARS` says how many.

#[path = "tests/properties/random_grammar.rs"]
mod random_grammar;
#[path = "tests/properties/token_sets.rs"]
mod token_sets;

use std::path::Path;
use std::{env, fs};

use fastrand::Rng;
use pegen::syntax::Grammar;
use pegen::{Imports, Options, Pass};

/// Shapes that random grammars seldom have.
const WRITTEN: [&str; 2] = [
    // Choices that the first pass leaves without a look at the next token.
    r#"
r0[&'a str]: v=r1 { try_act(p, "veto1", &[&v])? } | '(' r2+ { act(p, "node2", &[]) }
r1[&'a str]: r3 invalid_0 { act(p, "node3", &[]) } | r3
r2[&'a str]: invalid_0 { act(p, "node4", &[]) }
r3[&'a str]: v=NAME { act(p, "node5", &[&v]) } | '-' v=r0 { act(p, "node6", &[&v]) }
invalid_0: '+' { try_act(p, "raise7", &[])? }
"#,
    // Left recursion through several rules, which is entered by either of two.
    r#"
r0[&'a str]: v=r1 ';' { act(p, "node1", &[&v]) } | v=r2 { act(p, "node2", &[&v]) }
r1[&'a str]: v=r2 '+' { act(p, "node3", &[&v]) } | v=r1 '*' { act(p, "node4", &[&v]) } | r3
r2[&'a str]: v=r1 '-' { act(p, "node5", &[&v]) } | v=r2 'k' { act(p, "node6", &[&v]) } | r3
r3[&'a str]: v=NAME { act(p, "node7", &[&v]) } | '(' v=r0 ')' { act(p, "node8", &[&v]) }
"#,
];

fn main() {
    pegen::build("tests/properties/indented.gram");
    println!("cargo::rerun-if-changed=tests/properties/grammars");
    for entry in fs::read_dir("tests/properties/grammars").unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "gram") {
            pegen::build(path);
        }
    }

    let mut rng = Rng::with_seed(setting("PEGEN_SEED", 1));
    let folder = env::var("OUT_DIR").unwrap();
    let write = |name: &str, code: String| fs::write(Path::new(&folder).join(name), code).unwrap();
    write("parsers.rs", parsers(&mut rng, setting("PEGEN_GRAMMARS", 40) as usize));
    write("recipes.rs", recipes());
    write("readme.rs", readme());
    write("lexers.rs", lexers(&mut rng));
    pegen::Build::new("tests/properties/traced.gram").trace(true).write_all();
}

fn page(path: &str) -> String {
    println!("cargo::rerun-if-changed={path}");
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// The example on the crate's page, as a test.
fn readme() -> String {
    let page = page("../README.md");
    let block = |start: &str| page.split_once(start).unwrap().1.split_once("```").unwrap().0;
    pegen::Build::embedded("sums.gram", block("```text\n")).write_all();
    let (include, test) = block("```rust,ignore\n").split_once('\n').unwrap();
    format!("{include} #[test] fn the_example_runs() {{ {test} }}")
}

/// A module for each grammar on the page of recipes, and a list of their parsers.
fn recipes() -> String {
    let page = page("../../docs/recipes.md");
    let (mut modules, mut cases) = (String::new(), String::new());
    for section in page.split("```gram\n# ").skip(1) {
        let ((name, grammar), (_, rest)) =
            (section.split_once(".gram").unwrap(), section.split_once("```").unwrap());
        let grammar = grammar.split("```").next().unwrap();
        pegen::Build::embedded(&format!("{name}.gram"), grammar).write_all();
        modules += &format!("mod {name} {{ include!(\"{name}.rs\"); }}\n");
        let comments =
            "|tree| tree.comments().iter().map(|it| tree.text(it).unwrap().to_owned()).collect()";
        cases += &format!(
            "Recipe {{ grammar: {grammar:?}, text: {rest:?}, parse: |text| {name}::OwnedTree::parse(text).map({comments}), recover: |text| {{ let arena = {name}::Arena::new(); let it = {name}::recover(&arena, text); (it.value.is_some(), it.errors, it.repairs) }} }},"
        );
    }
    format!("{modules}const RECIPES: &[Recipe] = &[{cases}];")
}

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_or(default, |value| value.parse().expect(name))
}

fn checked(text: &str) -> Option<Grammar> {
    pegen::check("random.gram", text, &Imports::default()).ok().map(|checked| checked.grammar)
}

/// Each grammar gets a parser with all passes, and one without the next pass that matters to it.
fn parsers(rng: &mut Rng, count: usize) -> String {
    let mut choices: Vec<_> = Pass::ALL.map(|pass| vec![pass]).into();
    choices.push(Pass::ALL.to_vec());
    let mut uses = vec![0; choices.len()];
    let (mut tokens, mut modules, mut cases) = (String::new(), String::new(), String::new());
    let written = WRITTEN.map(|rules| rules.to_owned() + random_grammar::TOKENS).into_iter();
    let texts = written.chain(std::iter::repeat_with(|| random_grammar::grammar(rng)));
    let grammars = texts.filter_map(|text| Some((checked(&text)?, text)));
    for (index, (grammar, text)) in grammars.take(count).enumerate() {
        let generate = |disabled: &[Pass]| {
            let options = Options { disabled: disabled.to_vec(), ..Options::default() };
            pegen::generate(&grammar, &options).unwrap_or_else(|errors| panic!("{text}{errors:?}"))
        };
        let tuned = generate(&[]);
        let (actions, parser) = (tuned.actions.text, tuned.parser.to_string());
        let mut order: Vec<_> = (0..choices.len()).collect();
        order.sort_by_key(|&choice| uses[choice]);
        let others = order.into_iter().map(|it| (it, generate(&choices[it]).parser.to_string()));
        let (choice, other) = others.into_iter().find(|(_, other)| *other != parser).unwrap();
        uses[choice] += 1;
        for (name, code, disabled) in [("on", parser, &vec![]), ("off", other, &choices[choice])] {
            let disabled: Vec<_> = disabled.iter().map(|pass| pass.name()).collect();
            modules += &format!("mod {name}{index} {{ use super::*;\n{actions}{code} }}\n");
            cases += &format!(
                "Case {{ grammar: {text:?}, disabled: &{disabled:?}, parse: {name}{index}::parse_r0 }},\n"
            );
        }
        // All the grammars have the same tokens.
        tokens = format!("{} {}", tuned.hooks, tuned.tokens);
    }
    format!("{tokens}\n{modules}pub const CASES: &[Case] = &[{cases}];")
}

fn lexers(rng: &mut Rng) -> String {
    let random = std::iter::repeat_with(|| token_sets::random(rng));
    let sets = token_sets::WRITTEN.map(str::to_owned).into_iter();
    let sets = sets.chain(random.filter(|text| checked(text).is_some()).take(12));
    let (mut modules, mut cases) = (String::new(), String::new());
    for (index, text) in sets.enumerate() {
        let tokens = pegen::generate_tokens(&checked(&text).expect(&text), &Options::default());
        modules += &format!("mod set{index} {{ {} }}\n", tokens.unwrap());
        cases += &format!("Case::of::<set{index}::TokenKind>({text:?}),\n");
    }
    format!("{modules}pub const CASES: &[Case] = &[{cases}];")
}
