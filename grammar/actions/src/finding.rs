//! What an error or a warning is, apart from its words and its place.

use pegasp_runtime::Span;

/// An error or a warning that has no lines and columns yet. Each stage has its own ways to tell
/// the place.
#[derive(Clone, Debug)]
pub struct Draft<Where = Span> {
    /// What is wrong.
    pub kind: FindingKind,
    /// What has found it.
    pub stage: Stage,
    /// CPython's words.
    pub message: String,
    /// Where it is reported.
    pub place: Where,
}

macro_rules! named {
    ($(#[$meta:meta])* $enum:ident { $($variant:ident $name:literal $doc:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $enum {
            $(#[doc = $doc] $variant,)*
        }

        impl $enum {
            /// Every one of them.
            pub const ALL: &[$enum] = &[$($enum::$variant),*];

            /// The name that the manual and the Python package give it.
            pub fn name(self) -> &'static str {
                match self { $($enum::$variant => $name,)* }
            }
        }
    };
}

named! {
    /// The step from bytes to code at which something is found.
    Stage {
        Decoding "decoding" "From bytes to text.",
        Tokenizer "tokenizer" "From text to tokens.",
        Parser "parser" "From tokens to a tree. `ast.parse` goes no further.",
        SymbolTable "symbol-table" "The scopes, and the resolution of their names.",
        Compiler "compiler" "All else that `compile()` looks at.",
    }
}

named! {
    /// What an error or a warning is about. A kind can have several messages.
    FindingKind {
        SourceTooLong "source-too-long" "Source of 2 GiB or more.",
        NullByte "null-byte" "A NUL in the source.",
        UnknownEncoding "unknown-encoding" "A coding comment that names no encoding of text.",
        UnsupportedEncoding "unsupported-encoding" "An encoding that only Python can read.",
        ConflictingEncoding "conflicting-encoding" "A BOM, and a coding comment that is not UTF-8.",
        UndecodableBytes "undecodable-bytes" "Bytes that do not fit the encoding.",
        InvalidNotebook "invalid-notebook" "What is read as a notebook, and is none.",

        InvalidCharacter "invalid-character" "A character that no token can have.",
        InvalidNumber "invalid-number" "A malformed number, or one that a word touches.",
        InvalidPrefix "invalid-prefix" "Prefixes of a string that exclude each other.",
        UnterminatedString "unterminated-string" "A string that its line does not close.",
        UnterminatedTripleString "unterminated-triple-string" "A triple-quoted one with no end.",
        UnterminatedFstring "unterminated-fstring" "An f-string or t-string that its line does not close.",
        UnterminatedTripleFstring "unterminated-triple-fstring" "A triple-quoted one with no end.",
        UnmatchedBracket "unmatched-bracket" "A closing bracket with no opener, or the wrong one.",
        UnclosedBracket "unclosed-bracket" "An opening bracket that is never closed.",
        StrayBackslash "stray-backslash" "A backslash outside strings that does not end its line.",
        UnexpectedEnd "unexpected-end" "Source that ends in the middle of a logical line.",
        UnmatchedUnindent "unmatched-unindent" "A line indented like no block around it.",
        InconsistentTabs "inconsistent-tabs" "Indentation that depends on the width of a tab.",
        TooManyIndents "too-many-indents" "A hundred levels of indentation.",

        TooDeep "too-deep" "Brackets, strings, expressions or blocks nested beyond a limit.",
        InvalidField "invalid-field" "A malformed field of an f-string or a t-string.",
        InvalidEscape "invalid-escape" "A warning: a backslash that starts no known escape.",
        UnsupportedSyntax "unsupported-syntax" "Valid source that the chosen version does not take.",

        InvalidSyntax "invalid-syntax" "No rule matches, and none says why.",
        InvalidForm "invalid-form" "An error to which a dialect's rule gives no kind.",
        UnexpectedIndent "unexpected-indent" "An indented line where no block starts.",
        UnexpectedUnindent "unexpected-unindent" "A block that ends too early.",
        MissingBlock "missing-block" "A header with no indented block.",
        MissingToken "missing-token" "A colon, a parenthesis or an `in` that must be there.",
        MissingComma "missing-comma" "Expressions side by side in brackets.",
        MissingCallParentheses "missing-call-parentheses" "Python 2's `print` or `exec` statement.",
        MissingExpression "missing-expression" "An expression that is left out.",
        MissingParentheses "missing-parentheses" "An expression that needs parentheses where it is.",
        MissingClause "missing-clause" "A `try` with no handler, or a conditional with no `else`.",
        MisplacedClause "misplaced-clause" "An `elif`, `except` or `case` where it cannot be.",
        MisplacedTypeComment "misplaced-type-comment" "A type comment where a `def` can have none.",
        TrailingComma "trailing-comma" "A last comma that needs parentheses.",
        StrayQuote "stray-quote" "A quote that ends a string too early.",
        InvalidOperator "invalid-operator" "`<>` for `!=`, or the other way round.",
        InvalidImport "invalid-import" "An import whose words are missing or out of order.",
        InvalidParameters "invalid-parameters" "Parameters in an order or a form that cannot be.",
        InvalidTypeParameters "invalid-type-parameters" "An empty list, or a bound that cannot be.",
        ArgumentOrder "argument-order" "A positional argument after a keyword.",
        MeantComparison "meant-comparison" "`=` where `==` would fit.",
        InvalidTarget "invalid-target" "What cannot be assigned to, annotated or deleted.",
        InvalidLiteral "invalid-literal" "A string or a number that has no value.",
        MultipleStatements "multiple-statements" "A second statement at the prompt.",
        TooManyErrors "too-many-errors" "Recovery has used up its budget, and skips the rest.",
        UnknownFeature "unknown-feature" "An import of what `__future__` does not have.",
        MisspeltKeyword "misspelt-keyword" "What a keyword hint makes of an error.",

        ReservedName "reserved-name" "A name that cannot be bound or used there.",
        DuplicateParameter "duplicate-parameter" "A parameter or a type parameter that is repeated.",
        InvalidDeclaration "invalid-declaration" "A `global` or `nonlocal` that cannot hold.",
        MisplacedImport "misplaced-import" "`import *`, `lazy` or `__future__` in the wrong place.",
        MisplacedAwait "misplaced-await" "`await` or `async` where nothing can be awaited.",
        MisplacedYield "misplaced-yield" "`yield` where there can be no generator.",
        MisplacedWalrus "misplaced-walrus" "`:=` where it cannot bind its name.",

        MisplacedJump "misplaced-jump" "`return`, `break` or `continue` in the wrong place.",
        MisplacedStar "misplaced-star" "`*a` where nothing can be unpacked.",
        MisplacedBareExcept "misplaced-bare-except" "A bare `except` that is not the last.",
        RepeatedKeyword "repeated-keyword" "A keyword argument that is given twice.",
        MissingTypeDefault "missing-type-default" "A type parameter with no default after one with.",
        InvalidPattern "invalid-pattern" "A pattern whose parts do not go together.",
        UnreachablePattern "unreachable-pattern" "A pattern that matches all, before another.",
        JumpInFinally "jump-in-finally" "A warning: a jump out of a `finally` block.",
        IsLiteral "is-literal" "A warning: `is` with a literal.",
        AssertTuple "assert-tuple" "A warning: an assertion of a tuple.",
        MisusedLiteral "misused-literal" "A warning: a call or an index that a literal cannot take.",
    }
}
