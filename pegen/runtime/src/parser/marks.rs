//! What a parser reports to recovery.

/// Which lists a parser reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    /// At least those of `(recover)` rules.
    Quick,
    /// All of them.
    Thorough,
}

/// How far the first pass gets.
#[derive(Debug)]
pub struct Probe<E> {
    /// The index of the furthest token examined, unless the parse succeeds.
    pub stuck: Option<usize>,
    /// The error that an action has raised.
    pub raised: Option<E>,
    /// Whether the quick parser has run out of a budget, which makes the pass several times slower.
    #[doc(hidden)]
    pub was_slow: bool,
    #[doc(hidden)]
    pub marks: Vec<Mark>,
}

/// What a parser notes of a repetition.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub moment: Moment,
    /// Whether the items are those of a `(recover)` rule.
    pub recovers: bool,
    /// The next token.
    pub pos: u32,
    /// The furthest token examined by then.
    pub reach: u32,
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Open,
    /// An item is about to be tried.
    Item,
    Close,
}
