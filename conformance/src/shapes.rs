//! Sources that can be made as long or as deep as wanted, for the limits and the scaling benchmark.

/// Repeats each `«part»` of a template `count` times. In a part, `§` is the number of the
/// repetition, and `→` is as many spaces.
pub fn expand(template: &str, count: usize) -> String {
    let mut text = String::new();
    for (place, part) in template.split(['«', '»']).enumerate() {
        if place % 2 == 0 {
            text += part;
        } else if part.contains(['§', '→']) {
            for number in 1..=count {
                let indent = if part.contains('→') { " ".repeat(number) } else { String::new() };
                text += &part.replace('§', &number.to_string()).replace('→', &indent);
            }
        } else {
            text += &part.repeat(count);
        }
    }
    text
}

/// How a shape grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// Only a list grows.
    Flat,
    /// The tree deepens to the left, which takes the parser no recursion.
    LeftDeep,
    /// The parser recurses, with no bracket or indentation to set a limit.
    RightDeep,
    /// Brackets, blocks or f-strings nest, up to the language's limits.
    Nested,
}

/// A template for [`expand`], with a `¤` where a name makes it valid.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub name: &'static str,
    pub growth: Growth,
    template: &'static str,
}

/// What can stand at a shape's `¤`: the name that makes it valid, and then mistakes.
pub const FILLINGS: [(&str, &str); 5] =
    [("valid", "x"), ("stray-token", "x ?"), ("two-names", "x y"), ("gap", "x +"), ("open", "(x")];

impl Shape {
    pub fn source(&self, count: usize, filling: &str) -> String {
        expand(&self.template.replace('¤', filling), count) + "\n"
    }

    /// A count at which the shape is large, and still valid.
    pub fn large_count(&self) -> usize {
        match self.growth {
            Growth::Flat | Growth::LeftDeep => 20_000,
            Growth::RightDeep => 5000,
            Growth::Nested => 60,
        }
    }
}

pub fn all() -> impl Iterator<Item = Shape> {
    use Growth::{Flat, LeftDeep, Nested, RightDeep};
    let tables = [(Flat, FLAT), (LeftDeep, LEFT_DEEP), (RightDeep, RIGHT_DEEP), (Nested, NESTED)];
    tables.into_iter().flat_map(|(growth, table)| {
        table.iter().map(move |&(name, template)| Shape { name, growth, template })
    })
}

type Table = &'static [(&'static str, &'static str)];

const FLAT: Table = &[
    ("statements", "«a = f(b)\n»¤"),
    ("subscripts-in-a-list", "[«a[0], »¤]"),
    ("semicolons", "«a; »¤"),
    ("blank-lines", "«\n  # c\n»¤"),
    ("continuations", "a = «\\\n »¤"),
    ("arguments", "f(«a, »¤)"),
    ("keywords", "f(«a§=1, »b=¤)"),
    ("starred-arguments", "f(«*a, »«**b, »**¤)"),
    ("parameters", "def f(«a§, »/, «b§=1, »*, «c§, »d=¤): pass"),
    ("lambda-parameters", "lambda «a§, »b=¤: 0"),
    ("type-parameters", "def f[«T§, »U: ¤](): pass"),
    ("decorators", "«@a\n»@¤\ndef f(): pass"),
    ("list", "[«1, »¤]"),
    ("bare-tuple", "«a, »¤"),
    ("dict", "{«a: 1, »b: ¤}"),
    ("set", "{«a, »¤}"),
    ("slices", "a[«1:2, »¤]"),
    ("and", "«a and »¤"),
    ("comparisons", "«a < »¤"),
    ("assignments", "«a = »¤"),
    ("targets", "«a, »b = ¤"),
    ("for-targets", "for «a, »b in ¤: pass"),
    ("del", "del «a.b, »¤"),
    ("global", "global «a§, »¤"),
    ("dotted-name", "import «a.»¤"),
    ("leading-dots", "from «.» import ¤"),
    ("imported-names", "from a import («b as c, »¤)"),
    ("with-items", "with «a as b, »¤: pass"),
    ("bracketed-with-items", "with («a, »¤) as b: pass"),
    ("handlers", "try: pass\n«except a: pass\n»except ¤: pass"),
    ("cases", "match a:\n« case §: pass\n» case ¤: pass"),
    ("or-patterns", "match a:\n case «1 | »¤: pass"),
    ("class-pattern", "match a:\n case A(«1, »«k§=1, »k=¤): pass"),
    ("mapping-pattern", "match a:\n case {«§: 1, »0: ¤}: pass"),
    ("generators", "[a «for b in c if d »if ¤]"),
    ("concatenation", "«'a' »f'{¤}'"),
    ("f-string-concatenation", "«f'a{b}' 'c' »f'{¤}'"),
    ("fields", "f'«a{b!r:>{c}}»{¤}'"),
    ("debug-fields", "f'«{b = }»{¤}'"),
    ("t-string-fields", "t'«a{b}»{¤}'"),
    ("escapes", "'«é\\n\\N{EM DASH}»'; ¤"),
    ("warnings", "«'\\d'\n»¤"),
    ("warnings-on-one-line", "«'é\\d', 1if a else b, »¤"),
    ("non-ascii-names", "«ﬁé, »¤"),
    ("long-name", "«é»; ¤"),
    ("long-numbers", "0x«f»; 0.«1»; ¤"),
    ("soft-keywords", "«match(a)\ntype\nlazy\n»¤"),
];

const LEFT_DEEP: Table = &[
    ("sum", "«a + »¤"),
    ("attributes", "a«.b».¤"),
    ("calls", "a«()»(¤)"),
    ("subscripts", "a«[0]»[¤]"),
    ("attribute-target", "a«.b» = ¤"),
    ("for-target-chain", "for a«[0]» in ¤: pass"),
    ("del-chain", "del a«.b».¤"),
    ("value-pattern", "match a:\n case a«.b».¤: pass"),
    ("sum-in-field", "f'{«a + »¤=}'"),
    ("annotation", "a: «b | »¤"),
];

const RIGHT_DEEP: Table = &[
    ("minus", "«-»¤"),
    ("not", "«not »¤"),
    ("powers", "«a ** »¤"),
    ("awaited-powers", "«await a ** -»¤"),
    ("conditionals", "«a if b else »¤"),
    ("lambdas", "«lambda: »¤"),
    ("lambda-defaults", "«lambda a=»¤«: 0»"),
    ("elifs", "if a: pass\n«elif a: pass\n»else: ¤"),
];

const NESTED: Table = &[
    ("parentheses", "«(»¤«)»"),
    ("lists", "«[»¤«]»"),
    ("sets", "«{»¤«}»"),
    ("tuples", "«(1, »¤«)»"),
    ("first-items", "«(»¤«, 1)»"),
    ("dict-values", "«{a: »¤«}»"),
    ("dict-keys", "«{»¤«: a}»"),
    ("unpackings", "«{**»¤«}»"),
    ("starred", "«[*»¤«]»"),
    ("nested-calls", "«f(»¤«)»"),
    ("nested-keywords", "«f(a, b=»¤«)»"),
    ("generator-arguments", "«f(»¤« for a in b)»"),
    ("nested-subscripts", "«a[»¤«]»"),
    ("nested-slices", "«a[»¤«:1, 2]»"),
    ("comprehensions", "«[»¤« for a in b]»"),
    ("iterables", "«[a for a in »¤«]»"),
    ("walruses", "«(a := »¤«)»"),
    ("yields", "«(yield »¤«)»"),
    ("conditions", "«(a if »¤« else b)»"),
    ("bracketed-lambdas", "«(lambda a=»¤«: 0)»"),
    ("target-tuples", "«(»¤«,)» = a"),
    ("target-lists", "for «[*»¤«]» in a: pass"),
    ("target-subscripts", "for «a[»¤«]» in a: pass"),
    ("annotated-target", "«(»¤«)»: a"),
    ("del-tuples", "del «(»¤«,)»"),
    ("with-brackets", "with «(»¤«)» as a: pass"),
    ("match-calls", "«match(»¤«)»"),
    ("print-calls", "«print (»¤«)»"),
    ("group-patterns", "match a:\n case «(»¤«)»: pass"),
    ("sequence-patterns", "match a:\n case «[»¤«, 1]»: pass"),
    ("class-patterns", "match a:\n case «A(1, b=»¤«)»: pass"),
    ("positional-patterns", "match a:\n case «A(»¤«)»: pass"),
    ("mapping-patterns", "match a:\n case «{1: »¤«}»: pass"),
    ("f-strings", "«f'{»¤«}'»"),
    ("format-specs", "«f'{a:{»¤«}}'»"),
    ("ifs", "«if a:\n→»¤"),
    ("loops", "«for a in b:\n→»¤"),
    ("functions", "«def f():\n→»¤"),
    ("classes", "«class A(b):\n→»¤"),
    ("withs", "«with (a, b):\n→»¤"),
];
