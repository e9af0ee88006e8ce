//! Typing slips in real files, and how well a parser recovers from them. It knows no language, and
//! the JavaScript example's benchmark includes it too.

use std::collections::BTreeSet;
use std::ops::Range;

use fastrand::Rng;

/// What a parser makes of a source. All places are bytes.
#[derive(Default)]
pub struct Reading {
    /// Where each error starts, and its words.
    pub errors: Vec<(usize, String)>,
    pub statements: Vec<Range<usize>>,
    /// The functions and the classes.
    pub scopes: Vec<Range<usize>>,
}

pub type Read = fn(&str) -> Reading;

/// Gives where the first error of a text starts, and its words.
pub type FirstError = fn(&str) -> Option<(usize, String)>;

/// A valid source, and the same with slips.
pub struct Damaged {
    pub sound: String,
    pub broken: String,
    pub slips: Vec<Slip>,
}

/// A change of one line that is a syntax error by itself.
pub struct Slip {
    pub line: usize,
    pub text: String,
    /// The lines of its statement, or of its header.
    lines: Range<usize>,
    /// The lines on which it may be reported: those, the next with code, and that of `alone`.
    window: BTreeSet<usize>,
    /// The line and the words of its error, if it is the only one.
    alone: (usize, String),
}

#[derive(Clone, Copy, Default)]
pub struct Score {
    pub files: usize,
    /// The files in which each slip is reported on one line, and no other line is.
    pub counted: usize,
    /// Those that have each simple statement without a slip, inside its functions and classes.
    pub whole: usize,
    /// Those that are both.
    pub perfect: usize,
    pub slips: usize,
    /// The slips that are reported as they would be alone.
    pub worded: usize,
}

/// The lines of a text, from 0.
struct Lines(Vec<usize>);

impl Lines {
    fn new(text: &str) -> Lines {
        Lines(text.match_indices('\n').map(|it| it.0).collect())
    }

    fn of(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset)
    }
}

/// Makes `count` slips in statements that are apart. `first_error` judges a text.
pub fn damage(
    source: &str,
    tokens: &[Range<usize>],
    spares: &[&str],
    (read, first_error): (Read, FirstError),
    count: usize,
    rng: &mut Rng,
) -> Option<Damaged> {
    let (index, mut lines) = (Lines::new(source), source.split('\n').collect::<Vec<_>>());
    let statements = read(source).statements.into_iter();
    let bounds: BTreeSet<_> =
        statements.flat_map(|it| [index.of(it.start), index.of(it.end) + 1]).collect();
    let mut slips: Vec<Slip> = Vec::new();
    for _ in 0..20 * count {
        let token = rng.choice(tokens)?;
        let line = index.of(token.start);
        let start = line.checked_sub(1).map_or(0, |before| index.0[before] + 1);
        let own = *bounds.range(..=line).next_back().unwrap_or(&0)
            ..*bounds.range(line + 1..).next().unwrap_or(&lines.len());
        let Some(next) = tokens.iter().map(|it| index.of(it.start)).find(|&it| it >= own.end)
        else {
            continue;
        };
        let is_near = |it: &Slip| bounds.range(it.line.min(line)..it.line.max(line)).count() < 4;
        if slips.len() == count || index.of(token.end) != line || slips.iter().any(is_near) {
            continue;
        }
        let (before, word, after) = (
            &source[start..token.start],
            &source[token.clone()],
            &lines[line][token.end - start..],
        );
        let spare = *rng.choice(spares)?;
        let text = match rng.usize(..8) {
            0 | 1 => [before, after].concat(),
            2 => [before, spare, after].concat(),
            3 => [before, spare, " ", word, after].concat(),
            4 => [before, &word[..word.floor_char_boundary(word.len() - 1)], after].concat(),
            5 | 6 => [before, word].concat(),
            _ if rng.bool() => format!(" {}", lines[line]),
            _ => lines[line].strip_prefix(' ').unwrap_or(lines[line]).to_owned(),
        };
        let alone = [&source[..start], &text, &source[start + lines[line].len()..]].concat();
        let Some((offset, message)) = first_error(&alone) else { continue };
        let alone = (Lines::new(&alone).of(offset), message);
        let window: BTreeSet<_> = (own.start..=next).chain([alone.0]).collect();
        if slips.iter().all(|it| it.window.is_disjoint(&window)) {
            slips.push(Slip { line, text, lines: own, window, alone });
        }
    }
    slips.iter().for_each(|slip| lines[slip.line] = &slip.text);
    let broken = lines.join("\n");
    (slips.len() == count).then(|| Damaged { sound: source.to_owned(), broken, slips })
}

impl Score {
    /// Adds a file, and tells whether it is perfect. A parser is held to its own tree of the sound file.
    pub fn add(&mut self, Damaged { sound, broken, slips }: &Damaged, read: Read) -> bool {
        let is_damaged = |line: usize| slips.iter().any(|slip| slip.lines.contains(&line));
        let statements = |text: &str, reading: &Reading, only_simple: bool| {
            let index = Lines::new(text);
            let holds = |outer: &Range<usize>, inner: &Range<usize>| {
                outer != inner && outer.start <= inner.start && inner.end <= outer.end
            };
            let is_simple = |it: &&Range<usize>| {
                !reading.statements.iter().chain(&reading.scopes).any(|inner| holds(it, inner))
                    && !reading.scopes.contains(it)
            };
            let place = |it: &Range<usize>| {
                let scopes = reading
                    .scopes
                    .iter()
                    .filter(|scope| holds(scope, it))
                    .map(|scope| index.of(scope.start));
                (
                    index.of(it.start),
                    index.of(it.end),
                    scopes.filter(|&line| !is_damaged(line)).collect::<BTreeSet<_>>(),
                )
            };
            let places =
                reading.statements.iter().filter(|it| !only_simple || is_simple(it)).map(place);
            places.filter(|it| !is_damaged(it.0)).collect::<BTreeSet<_>>()
        };
        let (found, index) = (read(broken), Lines::new(broken));
        let whole =
            statements(sound, &read(sound), true).is_subset(&statements(broken, &found, false));
        let errors: Vec<_> =
            found.errors.into_iter().map(|(offset, words)| (index.of(offset), words)).collect();
        let lines: BTreeSet<_> = errors.iter().map(|it| it.0).collect();
        let counted =
            lines.len() == slips.len() && slips.iter().all(|it| !it.window.is_disjoint(&lines));
        self.files += 1;
        self.counted += usize::from(counted);
        self.whole += usize::from(whole);
        self.perfect += usize::from(counted && whole);
        self.slips += slips.len();
        self.worded += slips.iter().filter(|slip| errors.contains(&slip.alone)).count();
        counted && whole
    }

    /// The shares that are perfect, counted, whole and worded.
    pub fn percentages(&self) -> [String; 4] {
        let shares = [
            (self.perfect, self.files),
            (self.counted, self.files),
            (self.whole, self.files),
            (self.worded, self.slips),
        ];
        shares.map(|(part, all)| format!("{:.1}%", 100.0 * part as f64 / all as f64))
    }
}
