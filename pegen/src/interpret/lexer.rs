//! The longest match among a grammar's token patterns, found without compiling them.

use std::collections::HashMap;

use pegasp_runtime::indent::{self, Layout};
use pegasp_runtime::internal::FastPath;
use pegasp_runtime::{Error, Span, TokenKind, Tokens};

use crate::backend::lexicon::automaton::{Automaton, literal_pattern};
use crate::backend::lexicon::{Lexicon, Spelling};
use crate::backend::token_set::TokenSet;
use crate::entry::LAYOUT_TOKENS;

/// A kind of token of a grammar that is read at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    index: u16,
    name: &'static str,
    nesting: i8,
    skip: bool,
    layout: bool,
    soft: bool,
}

impl Kind {
    const fn built_in(index: u16, name: &'static str, layout: bool) -> Kind {
        Kind { index, name, nesting: 0, skip: false, layout, soft: false }
    }
}

/// No type can know the patterns, so this is the kind of an outside lexer: [`Lexer`].
impl TokenKind for Kind {
    const END: Kind = Kind::built_in(u16::MAX - 2, "ENDMARKER", true);
    const ERROR: Kind = Kind::built_in(u16::MAX - 1, "ERRORTOKEN", false);
    const NOTHING: Kind = Kind::built_in(u16::MAX, "nothing", false);
    const ALL: &'static [Kind] = &[];
    const FAST_PATH: Option<&'static FastPath<Kind>> = None;

    fn index(self) -> usize {
        self.index.into()
    }

    fn name(self) -> &'static str {
        self.name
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

    fn scan(_: &str) -> Option<(Kind, usize)> {
        None
    }
}

pub(super) struct Lexer {
    /// The kinds, in the order of the lexicon.
    kinds: Vec<Kind>,
    automaton: Automaton,
    /// By pattern of the automaton, its kind.
    patterns: Vec<Kind>,
    keywords: HashMap<String, Kind>,
    layout: Option<Layout<Kind>>,
}

impl Lexer {
    pub fn new(lexicon: &Lexicon, is_indented: bool) -> Option<Lexer> {
        let (mut kinds, mut keywords) = (Vec::new(), HashMap::new());
        for (kind, index) in lexicon.kinds.iter().zip(0..) {
            let (name, nesting) = (&*kind.shown().leak(), kind.nesting());
            let soft = matches!(kind.spelling, Spelling::Keyword { soft: true, .. });
            let own = Kind { index, name, nesting, skip: kind.skip, layout: kind.layout, soft };
            kinds.push(
                [Kind::END, Kind::ERROR].into_iter().find(|it| it.name == name).unwrap_or(own),
            );
            if let Spelling::Keyword { word, .. } = &kind.spelling {
                keywords.insert(word.clone(), own);
            }
        }
        let pattern = |index: usize| match &lexicon.kinds[index].spelling {
            Spelling::Regex(regex) => (regex.clone(), kinds[index]),
            _ => (literal_pattern(lexicon.kinds[index].text().unwrap_or_default()), kinds[index]),
        };
        let (regexes, patterns): (Vec<_>, _) =
            lexicon.by_priority().into_iter().map(pattern).unzip();
        let layout = match LAYOUT_TOKENS.map(|name| Some(kinds[lexicon.declared(name)?])) {
            [Some(newline), Some(indent), Some(dedent)] if is_indented => {
                Some(Layout { newline, indent, dedent })
            }
            _ => None,
        };
        Some(Lexer { automaton: Automaton::new(&regexes)?, kinds, patterns, keywords, layout })
    }

    pub fn lex(&mut self, source: &str) -> Result<Tokens<Kind>, Error> {
        if source.len() > Span::MAX_SOURCE_LEN {
            return Ok([(Kind::ERROR, Span::new(0, 0))].into_iter().collect());
        }
        let mut lexer = pegasp_runtime::Lexer::new(source);
        while let Some((kind, length)) = self.scan(&source[lexer.at..]) {
            match kind.skip {
                true => lexer.at += length,
                false => lexer.take(kind, lexer.at + length),
            }
        }
        match source[lexer.at..].chars().next() {
            Some(stray) => lexer.take(Kind::ERROR, lexer.at + stray.len_utf8()),
            None => lexer.take(Kind::END, lexer.at),
        }
        match self.layout {
            Some(layout) => indent::insert(source, &lexer.tokens, layout),
            None => Ok(lexer.tokens),
        }
    }

    fn scan(&mut self, text: &str) -> Option<(Kind, usize)> {
        let (mut state, mut longest) = (self.automaton.start()?, None);
        for (byte, length) in text.bytes().zip(1..) {
            match self.automaton.next(state, byte).filter(|next| !next.is_dead()) {
                Some(next) => state = next,
                None => break,
            }
            longest = self.automaton.winner(state).map(|pattern| (pattern, length)).or(longest);
        }
        let (pattern, length) = longest?;
        let kind = self.patterns[pattern];
        let keyword = self.keywords.get(&text[..length]).filter(|_| kind.name == "NAME");
        Some((keyword.copied().unwrap_or(kind), length))
    }

    pub fn is_in(&self, kind: Kind, set: TokenSet) -> bool {
        match self.kinds.get(kind.index()) {
            Some(_) => set.contains(kind.index()),
            None => self.members(set).any(|member| member == kind),
        }
    }

    pub fn members(&self, set: TokenSet) -> impl Iterator<Item = Kind> {
        let kinds = self.kinds.iter().enumerate();
        kinds.filter(move |(index, _)| set.contains(*index)).map(|(_, kind)| *kind)
    }
}
