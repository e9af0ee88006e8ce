//! The brackets that do not fit each other, or do not fit the indentation.

use super::scene::Lexeme;

/// How far down the open brackets a match is looked for.
const DEPTH: usize = 16;
const BRACE: i8 = 3;

/// An opener, by its index among the words.
#[derive(Clone, Copy)]
pub(super) struct Opener {
    pub word: usize,
    pub sort: i8,
    margin: usize,
    /// Whether a line inside it is indented further than its own.
    pub has_body: bool,
    /// The start of the first line that by its indentation is outside.
    pub outside: Option<usize>,
}

#[derive(Default)]
pub(super) struct Suspects {
    /// The openers that seem to have no closer, innermost first.
    pub unclosed: Vec<Opener>,
    /// The closers that seem to have no opener.
    pub strays: Vec<usize>,
    /// The closers that a later one, by its indentation, takes the place of.
    pub early: Vec<usize>,
}

/// Matches the brackets of the words from `first` on. In a language with layout, it stops where the
/// statement ends that is stuck at the word `at`.
pub(super) fn find(words: &[Lexeme], first: usize, at: usize, has_layout: bool) -> Suspects {
    let (mut found, mut open) = (Suspects::default(), Vec::<Opener>::new());
    // The margin of what the current line is part of, and closers in the middle of a later line.
    let (mut margin, mut inline) = (0, Vec::<(Opener, usize)>::new());
    let mut innermost = None;
    let statement = words.get(first).map_or(0, |word| word.margin);
    for (index, word) in words.iter().enumerate().skip(first) {
        if index == at {
            innermost = open.last().map(|opener| opener.word);
        }
        if word.starts_line {
            margin = word.margin;
            for opener in open.iter_mut().rev().take(DEPTH).filter(|it| it.outside.is_none()) {
                opener.has_body |= opener.margin < margin;
                let is_inside =
                    opener.margin < margin || opener.margin == margin && word.bracket < 0;
                opener.outside = (!is_inside).then_some(index);
            }
            let is_over = margin <= statement && word.bracket >= 0 && index > at;
            if has_layout && is_over {
                break;
            }
        }
        let sort = word.bracket;
        if sort > 0 {
            open.push(Opener { word: index, sort, margin, has_body: false, outside: None });
        }
        if sort >= 0 {
            continue;
        }
        let nearest = |fits: &dyn Fn(&Opener) -> bool| {
            open.iter().rev().take(DEPTH).position(|it| it.sort == -sort && fits(it))
        };
        let aligned = nearest(&|it| word.starts_line && it.margin == margin);
        let is_too_deep = word.starts_line && !has_layout && sort == -BRACE;
        let depth = aligned.or(match open.last() {
            Some(top) if top.sort == -sort => (!is_too_deep || top.margin >= margin).then_some(0),
            Some(top) if top.outside.is_some() || words[top.word].line == word.line => {
                nearest(&|_| true)
            }
            _ => None,
        });
        let Some(depth) = depth else {
            let is_rival = |it: &&(Opener, usize)| it.0.sort == -sort && it.0.margin == margin;
            found.early.extend(inline.iter().rev().take(DEPTH).find(is_rival).map(|it| it.1));
            found.strays.push(index);
            continue;
        };
        found.unclosed.extend(open.drain(open.len() - depth..).rev());
        found.strays.extend((depth > 0 && aligned.is_none()).then_some(index));
        if let Some(opener) = open.pop() {
            margin = margin.min(opener.margin);
            inline.extend((aligned.is_none() && opener.has_body).then_some((opener, index)));
        }
    }
    // Of the others, those that still hold the last line may well be closed further on.
    if at >= words.len() {
        innermost = open.last().map(|opener| opener.word);
    }
    let is_unclosed =
        |it: &&Opener| it.outside.is_some() || has_layout && Some(it.word) == innermost;
    found.unclosed.extend(open.iter().rev().take(DEPTH).filter(is_unclosed));
    found
}

impl Suspects {
    /// The words that a repair of the latest few would need.
    pub fn pins(&self, words: &[Lexeme]) -> Vec<usize> {
        let mut pins = Vec::new();
        for opener in self.unclosed.iter().rev().filter(|it| it.has_body).take(4) {
            pins.extend(opener.outside.into_iter().flat_map(|word| [opener.word, word - 1, word]));
        }
        for &stray in self.strays.iter().rev().take(4) {
            pins.extend(
                header_end(words, stray).into_iter().flat_map(|end| [end - 1, end]).chain([stray]),
            );
        }
        pins.extend(self.early.iter().rev().take(4));
        pins
    }
}

/// For a closer that starts a line, the first word of the lines above it that are indented further.
pub(super) fn header_end(words: &[Lexeme], closer: usize) -> Option<usize> {
    let word = Some(&words[closer]).filter(|it| it.starts_line)?;
    let last = words[..closer].iter().rposition(|it| it.margin <= word.margin)?;
    (words[last].margin == word.margin && words[last].bracket != -word.bracket).then_some(last + 1)
}
