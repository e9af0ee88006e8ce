//! The keywords that a name resembles, by the two measures that Python uses.

use pegasp_tokens::TokenKind as Kind;

const MAX_CANDIDATES: usize = 3;

pub(super) fn is_keyword(name: &str) -> bool {
    Kind::KEYWORDS.contains(&name)
}

/// The keyword that is the fewest edits away, and then those that share the most with `name`.
pub(super) fn keywords_like(name: &str) -> impl Iterator<Item = &'static str> {
    let distances = Kind::KEYWORDS.iter().map(|&keyword| (distance(name, keyword), keyword));
    let near =
        distances.filter(|(distance, keyword)| 3 * distance <= name.len() + keyword.len() + 3);

    let letters: Vec<char> = name.chars().collect();
    let likeness = |keyword: &str| {
        let keyword: Vec<char> = keyword.chars().collect();
        2.0 * shared(&keyword, &letters) as f64 / (keyword.len() + letters.len()) as f64
    };
    let mut alike: Vec<_> =
        Kind::KEYWORDS.iter().map(|&keyword| (likeness(keyword), keyword)).collect();
    alike.retain(|&(likeness, _)| likeness >= 0.5);
    alike.sort_by(|a, b| a.0.total_cmp(&b.0));
    let alike = alike.into_iter().rev().map(|(_, keyword)| keyword);
    near.min().map(|(_, keyword)| keyword).into_iter().chain(alike).take(MAX_CANDIDATES)
}

/// The keywords that differ from `name` in case alone, or by one letter that is added, dropped,
/// changed or swapped with the next.
pub(super) fn one_slip_from(name: &str) -> impl Iterator<Item = &'static str> {
    Kind::KEYWORDS.iter().copied().filter(move |keyword| {
        let same = name.bytes().zip(keyword.bytes()).take_while(|(a, b)| a == b).count();
        let (typed, meant) = (&name.as_bytes()[same..], &keyword.as_bytes()[same..]);
        let agree_after =
            |a: usize, b: usize| typed.get(a..).is_some_and(|rest| Some(rest) == meant.get(b..));
        name.eq_ignore_ascii_case(keyword)
            || agree_after(1, 0)
            || agree_after(0, 1)
            || agree_after(1, 1)
            || agree_after(2, 2) && (typed[0], typed[1]) == (meant[1], meant[0])
    })
}

/// The edit distance, where a change of case costs 1 and any other edit 2.
fn distance(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).map(|count| 2 * count).collect();
    for old in from.bytes() {
        let mut diagonal = row[0];
        row[0] += 2;
        for (at, new) in to.bytes().enumerate() {
            let change = usize::from(old != new) + usize::from(!old.eq_ignore_ascii_case(&new));
            let best = (diagonal + change).min(row[at] + 2).min(row[at + 1] + 2);
            diagonal = std::mem::replace(&mut row[at + 1], best);
        }
    }
    row[to.len()]
}

/// The length of the longest common run, plus what is shared on each side of it.
fn shared(a: &[char], b: &[char]) -> usize {
    let starts = (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j)));
    let runs =
        starts.map(|(i, j)| (i, j, a[i..].iter().zip(&b[j..]).take_while(|(x, y)| x == y).count()));
    match runs.min_by_key(|&(.., length)| std::cmp::Reverse(length)) {
        Some((i, j, length @ 1..)) => {
            length + shared(&a[..i], &b[..j]) + shared(&a[i + length..], &b[j + length..])
        }
        _ => 0,
    }
}
