//! Recovery for a language whose grammar declares all its tokens.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use super::{Care, Excerpt, Lexed, Mended, Mistake, Probe, Reading, Repair, Vocabulary, mend};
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
    let probe = RefCell::new(probe);
    let (Lexed { mut tokens, .. }, first) = probe.borrow_mut()(source, Care::Quick);
    let first_error =
        first.stuck.and_then(|stuck| tokens.spans().get(stuck)).map(|span| span.end as usize);
    restart();
    if first_error.is_none()
        && let Ok(value) = parse(&mut tokens)
    {
        let (errors, repairs) = Default::default();
        return Recovered { value: Some(value), errors, repairs, comments: tokens.into_comments() };
    }

    let lines = Arc::new(LineIndex::new(source));
    let mut read = |text: &str, care| {
        let (lexed, probe) = probe.borrow_mut()(text, care);
        let blame = |raised: E| Some((&raised as &dyn Any).downcast_ref::<Error>()?.span);
        Reading::new(lexed, probe, blame)
    };
    let tokens_of = |excerpt: &Excerpt| {
        let mut tokens = probe.borrow_mut()(excerpt.text(), Care::Quick).0.tokens;
        excerpt.restore(&mut tokens, vocabulary);
        tokens.share_lines(&lines);
        tokens
    };
    let parse = RefCell::new(parse);
    let errors_of = |mended: &Mended| -> Vec<E> {
        let explain = |(mistake, is_far): (&Mistake, bool)| {
            let mut tokens = tokens_of(&mended.alone(mistake, mistake.seen));
            match parse.borrow_mut()(&mut tokens) {
                Err(failure) if !is_far => failure.explain(source, &tokens),
                _ => by_repair(mistake, source).locate_by(&lines, source).into(),
            }
        };
        let surrender = mended.surrender().map(|error| error.locate_by(&lines, source).into());
        in_order(mended, &lines).into_iter().map(explain).chain(surrender).collect()
    };
    // The actions run last for the tree, so that their state is then that of the tree.
    let build = |mended: &Mended| {
        let (errors, mut tokens) = (errors_of(mended), tokens_of(mended.whole()));
        restart();
        let value = parse.borrow_mut()(&mut tokens).map_err(|failure| failure.offset(&tokens))?;
        Ok((Some(value), errors, tokens.into_comments()))
    };
    let (built, mended) = mend(source, first_error.unwrap_or(0), vocabulary, &mut read, build);
    let (value, errors, comments) = built.unwrap_or_else(|| (None, errors_of(&mended), Vec::new()));
    Recovered { value, errors, repairs: mended.repairs(), comments }
}

/// The mistakes by where they are reported, each with whether it showed only some lines later.
fn in_order<'m, 's>(mended: &'m Mended<'s>, lines: &LineIndex) -> Vec<(&'m Mistake<'s>, bool)> {
    let is_far = |it: &Mistake| {
        let line = |offset| lines.line_and_column(offset).0;
        let between =
            mended.whole().source().get(it.repair.span.end as usize..it.stuck.start as usize);
        line(it.repair.span.end) < line(it.stuck.start)
            && between.is_some_and(|it| !it.trim().is_empty())
    };
    let mut mistakes: Vec<_> = mended.mistakes().iter().map(|it| (it, is_far(it))).collect();
    let place = |&(it, is_far): &(&Mistake, bool)| {
        if is_far { it.repair.span.start } else { it.stuck.start }
    };
    mistakes.sort_by_key(place);
    mistakes.dedup_by_key(|it| place(it));
    mistakes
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
