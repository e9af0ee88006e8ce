//! From the name in a `\N{...}` to its character.

use super::tables::{HANGUL_FINALS, HANGUL_INITIALS, HANGUL_VOWELS, NUMBERED_NAMES};

/// The other names and all aliases, sorted, one a line. A line's first byte tells how much of the
/// name before it is kept, counting from `' '`; then come the rest, `;` and the code in hex.
/// Every few lines, nothing is kept, and a search can start.
const LISTED_NAMES: &str = include_str!("names.txt");

/// The character with this Unicode name or alias, in any case.
pub fn character_named(name: &str) -> Option<char> {
    let name = name.to_ascii_uppercase();
    hangul_syllable(&name)
        .or_else(|| numbered(&name))
        .or_else(|| listed(&name))
        .and_then(char::from_u32)
}

fn hangul_syllable(name: &str) -> Option<u32> {
    let mut rest = name.strip_prefix("HANGUL SYLLABLE ")?;
    let mut index = 0;
    for jamo in [HANGUL_INITIALS, HANGUL_VOWELS, HANGUL_FINALS] {
        let found = (0..jamo.len()).filter(|&at| rest.starts_with(jamo[at]));
        let longest = found.max_by_key(|&at| jamo[at].len())?;
        rest = &rest[jamo[longest].len()..];
        index = index * jamo.len() + longest;
    }
    rest.is_empty().then_some(0xac00 + index as u32)
}

/// A name that ends in its own code, such as `TANGUT IDEOGRAPH-17000`.
fn numbered(name: &str) -> Option<u32> {
    let (prefix, digits) = name.rsplit_once('-')?;
    let code = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with(['0', '+']))?;
    let mut ranges = NUMBERED_NAMES.iter();
    ranges.any(|(known, codes)| *known == prefix && codes.contains(&code)).then_some(code)
}

fn listed(name: &str) -> Option<u32> {
    // The lines from the first whole name after an offset.
    let run_after = |offset: usize| {
        let rest = &LISTED_NAMES[offset..];
        rest.find("\n ").map_or("", |at| &rest[at + 1..])
    };
    let (mut low, mut high) = (0, LISTED_NAMES.len());
    while high - low > 1 {
        let middle = low.midpoint(high);
        match run_after(middle).split_once(';') {
            Some((first, _)) if first[1..] <= *name => low = middle,
            _ => high = middle,
        }
    }

    let mut current = String::new();
    for line in run_after(low).lines() {
        let (rest, code) = line[1..].split_once(';')?;
        current.truncate((line.as_bytes()[0] - b' ').into());
        current.push_str(rest);
        if current.as_str() >= name {
            return u32::from_str_radix(code, 16).ok().filter(|_| current == name);
        }
    }
    None
}
