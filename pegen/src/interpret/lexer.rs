//! A grammar's tokens for the runtime's lexer, without compiling them.

use std::collections::HashMap;

use pegasp_runtime::indent::Layout;
use pegasp_runtime::internal::patterns::{Hook, Patterns};
use pegasp_runtime::{Error, Span, TokenKind};

use crate::model::Model;
use crate::model::entry::{LAYOUT_TOKENS, Lexing};
use crate::model::lexicon::{END, ERROR, NOTHING};

/// A kind of token of a grammar that is read at run time.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    index: u16,
    names: &'static (&'static str, Option<&'static str>),
    nesting: i8,
    skip: bool,
    layout: bool,
    soft: bool,
}

impl Kind {
    const fn built_in(index: usize, names: &'static (&str, Option<&str>)) -> Kind {
        Kind {
            index: index as u16,
            names,
            nesting: 0,
            skip: false,
            layout: index == END,
            soft: false,
        }
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Kind) -> bool {
        self.index == other.index
    }
}

impl Eq for Kind {}

/// No type can know the patterns, so the lexer is given them apart.
impl TokenKind for Kind {
    const END: Kind = Kind::built_in(END, &("ENDMARKER", Some("end of input")));
    const ERROR: Kind = Kind::built_in(ERROR, &("ERRORTOKEN", None));
    const NOTHING: Kind = Kind::built_in(NOTHING, &("nothing", None));
    const ALL: &'static [Kind] = &[];

    fn index(self) -> usize {
        self.index.into()
    }

    fn name(self) -> &'static str {
        self.names.0
    }

    fn label(self) -> Option<&'static str> {
        self.names.1
    }

    fn is_skipped(self) -> bool {
        self.skip
    }

    fn is_layout(self) -> bool {
        self.layout
    }

    fn is_soft_keyword(self) -> bool {
        self.soft
    }

    fn nesting(self) -> i32 {
        self.nesting.into()
    }

    fn keyword(_: &str) -> Option<Kind> {
        None
    }

    fn patterns() -> &'static Patterns<'static, Kind> {
        &Patterns::NONE
    }
}

/// The kinds of a grammar. Their names are never freed.
pub(super) struct Kinds {
    /// In the order of the lexicon.
    pub all: Vec<Kind>,
    keywords: HashMap<String, Kind>,
    pub layout: Option<Layout<Kind>>,
}

impl Kinds {
    pub fn new(model: &Model) -> Kinds {
        let lexicon = &model.lexicon;
        let nesting = lexicon.nesting();
        let kinds = lexicon.kinds.iter().zip(0..).map(|(kind, index)| Kind {
            index,
            names: Box::leak(Box::new((
                &*kind.shown().leak(),
                kind.label().map(|it| &*it.to_owned().leak()),
            ))),
            nesting: nesting[usize::from(index)],
            skip: !kind.token.reaches_parser(),
            layout: kind.token.layout,
            soft: kind.is_soft_keyword(),
        });
        let all: Vec<_> = kinds.collect();
        let layout = match LAYOUT_TOKENS.map(|name| Some(all[lexicon.declared(name)?])) {
            [Some(newline), Some(indent), Some(dedent)] if model.lexing == Lexing::Indented => {
                Some(Layout { newline, indent, dedent })
            }
            _ => None,
        };
        Kinds {
            keywords: lexicon.looked_up().map(|(word, kind)| (word, all[kind])).collect(),
            all,
            layout,
        }
    }

    pub fn with_patterns<T>(&self, model: &Model, run: impl FnOnce(&Patterns<Kind>) -> T) -> T {
        let lexicon = &model.lexicon;
        let keyword = |word: &str| match lexicon.ignores_case {
            true => self.keywords.get(&word.to_ascii_lowercase()).copied(),
            false => self.keywords.get(word).copied(),
        };
        run(&Patterns {
            automaton: lexicon.automaton.tables(),
            kinds: &self.all,
            effects: &lexicon.effects(),
            modes: lexicon.mode_starts(),
            first_mode: lexicon.first_mode,
            at_start: lexicon.at_start(),
            hooks: &vec![no_hook as Hook; lexicon.hooks().count()],
            keyword: &keyword,
        })
    }
}

fn no_hook(_: &str, opener: Span) -> Result<usize, Error> {
    Err(Error::new(opener, "only the compiled parser can call the hook that ends this token"))
}
