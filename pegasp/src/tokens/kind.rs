//! The types of token, under Python's names and numbers.

use std::fmt;
use std::sync::LazyLock;

use pegasp_runtime::TokenKind as _;
use pegasp_tokens::TokenKind as Kind;

macro_rules! token_types {
    ($($variant:ident $name:literal $(= $number:literal)? $(spelt $spelling:literal)?,)*) => {
        /// The type of a token. `as u8` gives its number in Python's `token` module.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum TokenType {
            $(#[doc = concat!("`", $name, "`" $(, ": `", $spelling, "`")?)] $variant $(= $number)?,)*
        }

        impl TokenType {
            /// The name that Python gives it, such as `LPAR`.
            pub fn name(self) -> &'static str {
                match self { $(TokenType::$variant => $name,)* }
            }

            /// The type with this name, or the operator with this spelling.
            fn known_as(word: &str) -> Option<TokenType> {
                match word { $($name $(| $spelling)? => Some(TokenType::$variant),)* _ => None }
            }
        }
    };
}

token_types! {
    Endmarker "ENDMARKER",
    Name "NAME",
    Number "NUMBER",
    String "STRING",
    Newline "NEWLINE",
    Indent "INDENT",
    Dedent "DEDENT",
    Lpar "LPAR" spelt "(",
    Rpar "RPAR" spelt ")",
    Lsqb "LSQB" spelt "[",
    Rsqb "RSQB" spelt "]",
    Colon "COLON" spelt ":",
    Comma "COMMA" spelt ",",
    Semi "SEMI" spelt ";",
    Plus "PLUS" spelt "+",
    Minus "MINUS" spelt "-",
    Star "STAR" spelt "*",
    Slash "SLASH" spelt "/",
    Vbar "VBAR" spelt "|",
    Amper "AMPER" spelt "&",
    Less "LESS" spelt "<",
    Greater "GREATER" spelt ">",
    Equal "EQUAL" spelt "=",
    Dot "DOT" spelt ".",
    Percent "PERCENT" spelt "%",
    Lbrace "LBRACE" spelt "{",
    Rbrace "RBRACE" spelt "}",
    EqEqual "EQEQUAL" spelt "==",
    NotEqual "NOTEQUAL" spelt "!=",
    LessEqual "LESSEQUAL" spelt "<=",
    GreaterEqual "GREATEREQUAL" spelt ">=",
    Tilde "TILDE" spelt "~",
    Circumflex "CIRCUMFLEX" spelt "^",
    LeftShift "LEFTSHIFT" spelt "<<",
    RightShift "RIGHTSHIFT" spelt ">>",
    DoubleStar "DOUBLESTAR" spelt "**",
    PlusEqual "PLUSEQUAL" spelt "+=",
    MinEqual "MINEQUAL" spelt "-=",
    StarEqual "STAREQUAL" spelt "*=",
    SlashEqual "SLASHEQUAL" spelt "/=",
    PercentEqual "PERCENTEQUAL" spelt "%=",
    AmperEqual "AMPEREQUAL" spelt "&=",
    VbarEqual "VBAREQUAL" spelt "|=",
    CircumflexEqual "CIRCUMFLEXEQUAL" spelt "^=",
    LeftShiftEqual "LEFTSHIFTEQUAL" spelt "<<=",
    RightShiftEqual "RIGHTSHIFTEQUAL" spelt ">>=",
    DoubleStarEqual "DOUBLESTAREQUAL" spelt "**=",
    DoubleSlash "DOUBLESLASH" spelt "//",
    DoubleSlashEqual "DOUBLESLASHEQUAL" spelt "//=",
    At "AT" spelt "@",
    AtEqual "ATEQUAL" spelt "@=",
    Rarrow "RARROW" spelt "->",
    Ellipsis "ELLIPSIS" spelt "...",
    ColonEqual "COLONEQUAL" spelt ":=",
    Exclamation "EXCLAMATION" spelt "!",
    Op "OP",
    FstringStart "FSTRING_START" = 59,
    FstringMiddle "FSTRING_MIDDLE",
    FstringEnd "FSTRING_END",
    TstringStart "TSTRING_START",
    TstringMiddle "TSTRING_MIDDLE",
    TstringEnd "TSTRING_END",
    Comment "COMMENT",
    Nl "NL",
    Encoding "ENCODING" = 68,
}

impl TokenType {
    /// [`Op`](TokenType::Op) for every operator, and any other type as it is.
    #[inline]
    pub(super) fn general(self) -> TokenType {
        let operators = TokenType::Lpar as u8..=TokenType::Op as u8;
        if operators.contains(&(self as u8)) { TokenType::Op } else { self }
    }

    /// The exact type of each of the parser's kinds of token, by its index, and whether Python
    /// takes such a token just as it stands on its one line.
    pub(super) fn of_kinds() -> &'static [(TokenType, bool)] {
        static TABLE: LazyLock<Vec<(TokenType, bool)>> = LazyLock::new(|| {
            let exact = |kind: &Kind| match kind.name().trim_matches(['\'', '"']) {
                word if Kind::keyword(word).is_some() => TokenType::Name,
                word => TokenType::known_as(word).unwrap_or(TokenType::Op),
            };
            let is_plain = |exact: TokenType| match exact.general() {
                TokenType::Op => exact != TokenType::Op,
                general => matches!(general, TokenType::Name | TokenType::Number),
            };
            Kind::ALL.iter().map(exact).map(|exact| (exact, is_plain(exact))).collect()
        });
        &TABLE
    }
}

impl fmt::Display for TokenType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
