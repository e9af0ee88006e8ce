//! Recovery for a language whose grammar declares all its tokens.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use super::{Care, Lexed, Mended, Mistake, Probe, Reading, Repair, Vocabulary, mend};
use crate::error::excerpt;
use crate::{Error, Failure, LineIndex, Span, TokenKind, Tokens};

/// What is made of a source that may have errors.
#[derive(Clone, Debug)]
pub struct Recovered<T, E = Error> {
    /// The value of the start rule. There is none only if no repair of the source matches that.
    pub value: Option<T>,
    /// An error for each mistake, in the order of the source.
    pub errors: Vec<E>,
    /// What was taken to be missing, and what was skipped.
    pub repairs: Vec<Repair>,
    /// The span of each token that is declared `(comment)`, in order.
    pub comments: Vec<Span>,
}

/// `probe` lexes a text and makes the first pass. `parse` makes both passes over tokens of `source`.
/// `restart` forgets what actions have done.
pub fn recover_text<K: TokenKind, T, E: From<Error> + 'static>(
    source: &str,
    vocabulary: &Vocabulary,
    probe: impl FnMut(&str, Care) -> (Lexed<K>, Probe<E>),
    mut parse: impl FnMut(&mut Tokens<K>) -> Result<T, Failure<K, E>>,
    restart: impl Fn(),
) -> Recovered<T, E> {
    if source.len() > Span::MAX_SOURCE_LEN {
        let errors = vec![Error::too_long().into()];
        return Recovered { value: None, errors, repairs: Vec::new(), comments: Vec::new() };
    }
    let (probe, lines) = (RefCell::new(probe), Arc::new(LineIndex::new(source)));
    let mut read = |text: &str, care| {
        let (lexed, probe) = probe.borrow_mut()(text, care);
        let blame = |raised: E| Some((&raised as &dyn Any).downcast_ref::<Error>()?.span);
        Reading::new(lexed, probe, blame)
    };
    let tokens_of = |excerpt: &super::Excerpt| {
        let mut tokens = probe.borrow_mut()(excerpt.text(), Care::Quick).0.tokens;
        excerpt.restore(&mut tokens, vocabulary);
        tokens.share_lines(&lines);
        tokens
    };
    let build = |mended: &Mended| {
        let mut tokens = tokens_of(mended.whole());
        restart();
        let value = parse(&mut tokens).map_err(|failure| failure.offset(&tokens))?;
        Ok((value, tokens.into_comments()))
    };
    let (built, mended) = mend(source, 0, vocabulary, &mut read, build);

    let mut mistakes: Vec<_> = mended.mistakes().iter().collect();
    let is_far = |it: &Mistake| {
        let line = |offset| lines.line_and_column(offset).0;
        let between = source.get(it.repair.span.end as usize..it.stuck.start as usize);
        line(it.repair.span.end) < line(it.stuck.start)
            && between.is_some_and(|it| !it.trim().is_empty())
    };
    mistakes.sort_by_key(|it| if is_far(it) { it.repair.span.start } else { it.stuck.start });
    mistakes.dedup_by_key(|it| (it.stuck.start, is_far(it).then_some(it.repair.span)));
    let explain = |mistake: &Mistake| {
        let mut tokens = tokens_of(&mended.alone(mistake, mistake.seen));
        match parse(&mut tokens) {
            Err(failure) if !is_far(mistake) => failure.explain(source, &tokens),
            _ => tokens.locate(by_repair(mistake, source), source).into(),
        }
    };
    let errors = mistakes.into_iter().map(explain).collect();
    let (value, comments) = built.unzip();
    Recovered { value, errors, repairs: mended.repairs(), comments: comments.unwrap_or_default() }
}

/// The error for a mistake that showed only some lines later.
fn by_repair(Mistake { repair, stuck, .. }: &Mistake, source: &str) -> Error {
    let [skipped, inserted] = [&source[repair.span.range()], &repair.inserted]
        .map(|it| excerpt(it.trim()).escape_debug().to_string());
    let message = match (skipped.is_empty(), inserted.is_empty()) {
        (true, true) => "the indentation of this line does not fit".to_owned(),
        (true, false) => format!("'{inserted}' seems to be missing here"),
        (false, true) => format!("'{skipped}' seems to be out of place"),
        (false, false) => format!("'{skipped}' seems to stand in the place of '{inserted}'"),
    };
    Error::new(repair.span, message.replace("\\\"", "\"")).with_note(*stuck, "the parse fails here")
}
