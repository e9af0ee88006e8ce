mod luac;

use lua::ast::{Expr, Statement};
use lua::{Arena, parse};

/// Each line is a program that `luac -p` accepts; `⏎` stands for a line break.
const VALID: &str = include_str!("valid.txt");
/// Each pair of lines is a program that it refuses, and our message.
const INVALID: &str = include_str!("invalid.txt");

fn valid() -> impl Iterator<Item = String> {
    VALID.lines().map(|line| line.replace('⏎', "\n"))
}

fn invalid() -> impl Iterator<Item = (String, &'static str)> {
    let messages = INVALID.lines().skip(1).step_by(2).map(str::trim_start);
    INVALID.lines().step_by(2).map(|line| line.replace('⏎', "\n")).zip(messages)
}

fn error(source: &str) -> Option<String> {
    parse(&Arena::new(), source).err().map(|error| error.to_string())
}

#[test]
fn valid_programs_are_accepted_however_they_are_saved() {
    for source in valid() {
        for saved in [format!("\u{feff}{source}"), source.replace('\n', "\r\n"), source] {
            assert_eq!(error(&saved), None, "{saved}");
        }
    }
}

#[test]
fn invalid_programs_get_their_message() {
    for (source, message) in invalid() {
        assert_eq!(error(&source).as_deref(), Some(message), "{source}");
    }
}

#[test]
fn operators_bind_as_the_manual_says() {
    fn bracketed(expr: Expr<'_>) -> String {
        match expr {
            Expr::Binary(it) => {
                format!("({} {:?} {})", bracketed(it.left), it.op, bracketed(it.right))
            }
            Expr::Unary(it) => format!("({:?} {})", it.op, bracketed(it.operand)),
            _ => expr.as_name().unwrap().name.to_owned(),
        }
    }
    for (source, expected) in [
        ("a or b and c < d | e", "(a Or (b And (c Less (d BitOr e))))"),
        ("a | b ~ c & d << e", "(a BitOr (b BitXor (c BitAnd (d ShiftLeft e))))"),
        ("a >> b .. c + d // e", "(a ShiftRight (b Concatenate (c Add (d FloorDivide e))))"),
        ("a .. b .. c - d - e", "(a Concatenate (b Concatenate ((c Subtract d) Subtract e)))"),
        ("-a ^ #b ^ c % d", "((Negate (a Power (Length (b Power c)))) Modulo d)"),
        ("not a == ~b ~= c", "(((Not a) Equal (BitNot b)) NotEqual c)"),
    ] {
        let (arena, source) = (Arena::new(), format!("return {source}"));
        let [Statement::Return(it)] = parse(&arena, &source).unwrap().statements else { panic!() };
        assert_eq!(bracketed(it.values[0]), expected);
    }
}

#[test]
fn statements_keep_their_parts() {
    let arena = Arena::new();
    let block = parse(&arena, "local x <close> = a.b:c[==[]]]==]; f{y = 0x.8p1, ...}").unwrap();
    assert_eq!(
        format!("{:?}", block.statements),
        "[Local(variables=[variable(name='x', attribute=Close())], values=[Call(callee=Member(\
         table=Name(name='a'), name='b'), method='c', arguments=[Text(text='[==[]]]==]')])]), \
         Perform(call=Call(callee=Name(name='f'), arguments=[Table(fields=[Named(name='y', \
         value=Number(text='0x.8p1')), Item(value=Varargs())])]))]",
    );
}

#[test]
fn deep_input_neither_crashes_nor_hangs() {
    assert_eq!(error(&format!("x = 1{}", " + 1".repeat(100_000))), None);
    assert_eq!(error(&("do ".repeat(3_000) + &"end ".repeat(3_000))), None);
    assert_eq!(error(&("f(function() ".repeat(200) + &"end).x = 1 ".repeat(200))), None);
    assert!(error(&"x = f(function() ".repeat(200)).unwrap().ends_with("this '(' is never closed"));
    assert!(error(&"(".repeat(100_000)).unwrap().contains("too deeply nested"));
}

#[test]
fn a_missing_end_is_found_by_the_indentation() {
    let source = "function f(a)\n  if a then\n    g(a b)\n  return 1\nend\n\nlocal x = \nprint(x.)\nreturn f\n";
    let arena = Arena::new();
    let found = lua::recover(&arena, source);
    let lines: Vec<_> = found.errors.iter().filter_map(|error| Some(error.position?.0)).collect();
    let inserted: Vec<_> = found.repairs.iter().map(|repair| &*repair.inserted).collect();
    assert_eq!((&*lines, &*inserted), (&[3, 5, 8][..], &[",", "end", "x"][..]));
    assert_eq!(found.value.unwrap().statements.len(), 3);
}

#[test]
fn any_program_gives_a_tree() {
    for source in invalid()
        .map(|it| it.0)
        .chain(valid().map(|it| it[..it.floor_char_boundary(it.len() / 2)].to_owned()))
    {
        let arena = Arena::new();
        let found = lua::recover(&arena, &source);
        assert!(
            found.value.is_some() && found.errors.is_empty() == found.repairs.is_empty(),
            "{source}"
        );
    }
}
