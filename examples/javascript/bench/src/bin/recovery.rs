//! Scores recovery from three typing slips in each of some real files, beside tree-sitter's.
//!
//! `recovery SEED FOLDER...`. With `SHOW=N` it prints so many of the files that Pegasp gets wrong.

#[path = "../../../../../conformance/bench/src/slips.rs"]
mod slips;

use std::{env, fs};

use cpu_time::ThreadTime;
use fastrand::Rng;
use javascript::ast::{Class, Function, Member, Stmt, Visitor};
use javascript::{Arena, TokenKind};
use pegasp_runtime::Spanned;
use slips::{Damaged, Read, Reading, Score, damage};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const FILES: usize = 1000;
const SPARES: &str = "break case catch class const continue default do else export finally for function \
    if import in let new return switch this throw try typeof var while ( ) [ ] { } , : ; . = == => * + ? \
    ' \" # x 1 's'";

fn main() {
    let mut arguments = env::args().skip(1);
    let seed =
        arguments.next().and_then(|it| it.parse().ok()).expect("usage: recovery SEED FOLDER...");
    let entries = arguments.flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name());
    let paths = entries
        .flatten()
        .map(|it| it.into_path())
        .filter(|it| it.extension().is_some_and(|it| it == "js"));
    // Minified code has no lines to speak of.
    let is_fit = |text: &String| {
        (1000..20_000).contains(&text.len()) && text.len() / text.lines().count() < 80
    };
    let texts: Vec<_> =
        paths.filter_map(|path| fs::read_to_string(path).ok()).filter(is_fit).collect();
    let mut rng = Rng::with_seed(seed);
    let files: Vec<_> = (0..20 * FILES)
        .filter_map(|_| with_slips(rng.choice(&texts)?, &mut rng))
        .take(FILES)
        .collect();

    let mut to_show = env::var("SHOW").map_or(0, |count| count.parse().unwrap_or(0));
    println!("| {} files | Perfect | Counted | Whole | Time |", files.len());
    for (name, read) in [("Pegasp", by_pegasp as Read), ("tree-sitter", by_tree_sitter)] {
        let mut score = Score::default();
        for file in &files {
            if !score.add(file, read) && to_show > 0 && name == "Pegasp" {
                to_show -= 1;
                show(file);
            }
        }
        let start = ThreadTime::now();
        files.iter().for_each(|file| _ = read(&file.broken));
        println!("| {name} | {} | {:.2?} |", score.percentages()[..3].join(" | "), start.elapsed());
    }
}

fn show(Damaged { sound, broken, slips }: &Damaged) {
    for slip in slips {
        let was = sound.split('\n').nth(slip.line).unwrap_or_default();
        println!("{:4}: {}\n  was {was}", slip.line + 1, slip.text);
    }
    let arena = Arena::new();
    let found = javascript::recover(&arena, broken);
    found.errors.iter().take(6).for_each(|error| println!("  error {error}"));
    for repair in found.repairs.iter().take(6) {
        let (line, skipped) = (
            broken[..repair.span.start as usize].split('\n').count(),
            &broken[repair.span.range()],
        );
        println!(
            "  repair {line}: {:.40?} to {:?}",
            skipped.lines().next().unwrap_or_default(),
            repair.inserted
        );
    }
    println!();
}

fn with_slips(source: &str, rng: &mut Rng) -> Option<Damaged> {
    let first_error = |text: &str| {
        javascript::parse(&Arena::new(), text).err().map(|it| (it.span.start as usize, it.message))
    };
    let tokens = pegasp_runtime::lex::<TokenKind>(source);
    let spans: Vec<_> =
        tokens.spans().iter().map(|span| span.range()).filter(|it| !it.is_empty()).collect();
    let is_sound = first_error(source).is_none() && by_tree_sitter(source).errors.is_empty();
    let spares: Vec<_> = SPARES.split(' ').collect();
    is_sound.then(|| damage(source, &spans, &spares, (by_pegasp, first_error), 3, rng))?
}

fn by_pegasp(source: &str) -> Reading {
    struct Collect(Reading);

    impl<'a> Visitor<'a> for Collect {
        fn visit_stmt(&mut self, statement: Stmt<'a>) {
            if !matches!(statement, Stmt::Block(_) | Stmt::Empty(_)) {
                self.0.statements.push(statement.span().range());
            }
            statement.walk(self);
        }

        fn visit_member(&mut self, member: Member<'a>) {
            self.0.statements.push(member.span().range());
            member.walk(self);
        }

        fn visit_function(&mut self, function: &'a Function<'a>) {
            self.0.scopes.push(function.span.range());
            function.walk(self);
        }

        fn visit_class(&mut self, class: &'a Class<'a>) {
            self.0.scopes.push(class.span.range());
            class.walk(self);
        }
    }

    let arena = Arena::new();
    let found = javascript::recover(&arena, source);
    let errors = found.errors.into_iter().map(|it| (it.span.start as usize, it.message)).collect();
    let mut collect = Collect(Reading { errors, ..Reading::default() });
    found.value.into_iter().for_each(|program| collect.visit(program));
    collect.0
}

/// Its errors are its outermost `ERROR` nodes and its `MISSING` ones.
fn by_tree_sitter(source: &str) -> Reading {
    const SCOPES: [&str; 6] = [
        "function_declaration",
        "function_expression",
        "generator_function_declaration",
        "method_definition",
        "class_declaration",
        "class",
    ];
    const MEMBERS: [&str; 3] = ["pair", "field_definition", "method_definition"];

    let (mut parser, mut reading) = (tree_sitter::Parser::new(), Reading::default());
    parser
        .set_language(&tree_sitter_javascript::LANGUAGE.into())
        .expect("the grammar fits the library");
    let tree = parser.parse(source, None).expect("nothing cancels the parse");
    let (mut pending, mut cursor) = (vec![(tree.root_node(), false)], tree.walk());
    while let Some((node, is_in_error)) = pending.pop() {
        if !is_in_error && (node.is_error() || node.is_missing()) {
            reading.errors.push((node.start_byte(), String::new()));
        }
        let kind = if node.is_named() { node.kind() } else { "" };
        if kind.ends_with("_statement") && kind != "empty_statement"
            || kind.ends_with("_declaration")
            || MEMBERS.contains(&kind)
        {
            reading.statements.push(node.byte_range());
        }
        reading.scopes.extend(SCOPES.contains(&kind).then(|| node.byte_range()));
        pending.extend(
            node.children(&mut cursor).map(|child| (child, is_in_error || node.is_error())),
        );
    }
    reading
}
