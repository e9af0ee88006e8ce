//! Sets of tokens, as grammars. After `# ` stand pieces of input that suit them.

use fastrand::Rng;

pub const WRITTEN: [&str; 9] = [
    r##"# if iff else elsewhere continue continued nonlocals _ x1 é xé 1 1.5 1e5 0x1f "a" #c . ... ** *= -> ( ) [ ]
NAME: /[\p{Latin}_][\p{Latin}_0-9]*/
NUMBER: /[0-9]+(\.[0-9]+)?(e[0-9]+)?|0x[0-9a-f]+/
STRING: /[rb]?"[^"]*"/
COMMENT (skip): /#[^\n]*/
BLANK (skip): /[ \t\n]+/
all: 'if' 'else' 'continue' 'nonlocals' "match" "_" '.' '...' '*' '**' '*=' '-' '->' '(' ')' '[' ']'
"##,
    r#"# true false null truely -1 1.5e+3 "" "\"" { } [ ] : ,
STRING: /"([^"\\]|\\.)*"/
NUMBER: /-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?/
BLANK (skip): /[ \t\r\n]/
all: 'true' 'false' 'null' '{' '}' '[' ']' ':' ','
"#,
    r"# a a-b a? set! let let* define-syntax - -1 ( ) ;c '
NAME: /[a-z][a-z0-9?!*-]*/
NUMBER: /-?[0-9]+/
BLANK (skip): /([ \n]|;[^\n]*)+/
all: 'let' 'let*' 'set!' 'define-syntax' '(' ')' '-' '\''
",
    r"# do4 do C#5 C A_ A1 _x _ --> - /A/ / 12
NOTE: /(do|re|[A-G])#?[0-9]/
NAME: /[A-Za-z][A-Za-z0-9_]*/
FUNCTION: /_[a-z]+/
FLAG: /\/[A-Z]+\//
NUMBER: /[0-9]+/
LINE: '\n'
BLANK (skip): / +/
all: 'do' 'A' '-->' '-' '_' '/'
",
    r"# a abc 1 , ,, REM
NAME: /[a-zA-Z]+/
DIGIT: /[0-9]/
GAP: /[ \t]+/
REMARK (skip): 'REM'
all: 'abc' ',' '\0'
",
    r"# if iff é aé 1 1. 1.5 1e 1e5 .. ... ABABC AB C <é> <> ? ?é /* */ /*é**/ /
WORD: /[a-zé]+/
NUMBER: /[0-9]+(\.[0-9]+)?(e[0-9]+)?/
PAIRS: /(AB)*C/
TAG: /<[^>]*>/
CHARACTER: /\?./
COMMENT (skip): /\/\*([^*]|\*+[^*\/])*\*+\//
BLANK (skip): /\s+/
all: 'if' '.' '...' '/' '*' '<'
",
    r#"# /* */ /*a*/ * / a $ $a a$ <a> <<b>> < > "a" " instance instanceof instances 1a
NAME: /[a-z$][a-z$0-9]*/
DIGIT: /[0-9]/
BLANK (skip): /\s+/
COMMENT (skip): /(?s)\/\*.*?\*\//
TAG: /<.+?>/
TEXT: /".*?"/
all: 'instance' 'instanceof' '*' '/' '<' '>'
"#,
    r"# select SELECT Select selects FROM from_ intersection INTERSECTION é É @ ` [ { 1
@ignore_case
WORD: /[A-Za-zéÉ_][A-Za-z0-9_]*/
BLANK (skip): /[ \t\n]+/
all: 'select' 'FROM' 'intersection' 'é' '@' '`' '[' '{' '1'
",
    r"# a b ab ba x( ) x aab
PAIR: /(a|ab)(b*?|x)a??/
LAZY: /x(a|b|\()*?\)|xa{1,3}?/
BLANK (skip): / /
all: 'x' '(' ')' 'b'
",
];

/// Patterns that overlap in every way.
pub fn random(rng: &mut Rng) -> String {
    const ATOMS: [&str; 12] =
        ["a", "b", "1", "_", r"\+", "-", " ", r"\t", "[a-z]", "[a-z0-9_]", "[0-9A-Za-z_]", "[ +]"];
    const LITERALS: [&str; 10] = ["a", "ab", "a1", "1", "_", "+", "++", "+a", "a-", "abababab1"];
    let mut text = format!("# {} b - abababab\n", LITERALS.join(" "));
    let name = ["[a-zA-Z_][a-zA-Z0-9_]*", "[a-z]+", "[0-9A-Za-z_]+", "[a-zA-Z_][-a-zA-Z0-9_]*"];
    let blank = [" ", " +", r"[ \t]", r"[ \t]+", r"\s+", r" [ \t]*", r"[ \t]+-?", "  ?"];
    let mut lines = vec![
        format!(
            "{}: /{}/\n",
            rng.choice(["NAME", "NAME", "WORD"]).unwrap(),
            rng.choice(name).unwrap()
        ),
        format!("BLANK (skip): /{}/\n", rng.choice(blank).unwrap()),
    ];
    for index in 0..rng.usize(..3) {
        let skip = if rng.usize(..4) == 0 { " (skip)" } else { "" };
        let parts = (0..rng.usize(1..4)).map(|_| {
            rng.choice(ATOMS).unwrap().to_owned()
                + rng.choice(["", "", "", "+", "*", "?", "+?", "*?"]).unwrap()
        });
        lines.push(format!("T{index}{skip}: /{}/\n", parts.collect::<String>()));
    }
    rng.shuffle(&mut lines);
    text.extend(lines);
    let literals = LITERALS.iter().filter(|_| rng.bool()).map(|literal| format!(" '{literal}'"));
    text + "all: '-'" + &literals.collect::<String>() + "\n"
}
