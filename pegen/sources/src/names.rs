//! Finds the name that a misspelt one was meant to be.

use std::sync::Arc;

/// The distance of two names costs the product of their lengths, and nobody types a longer one.
const MAX_LENGTH: usize = 100;

/// The names that are defined, for [`Diagnostic::suggest`](crate::Diagnostic::suggest). Collect
/// them once: a clone shares them.
#[derive(Clone, Debug, Default)]
pub struct Names(Arc<[String]>);

impl<S: Into<String>> FromIterator<S> for Names {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        Names(names.into_iter().map(Into::into).collect())
    }
}

impl Names {
    pub(crate) fn nearest(&self, name: &str) -> Option<&str> {
        nearest(name, self.0.iter().map(String::as_str))
    }
}

/// The candidate that `name` is most likely a misspelling of.
///
/// It reads all the candidates. Where there can be many, use [`Names`].
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = name.chars().count();
    if length > MAX_LENGTH {
        return None;
    }
    let (lower_case, limit) = (name.to_lowercase(), length.div_ceil(3));
    let own = letters(name);
    // An edit brings at most one new letter and takes at most one away: a cheap bound.
    let may_be_near = |candidate: &&str| {
        let other = letters(candidate);
        (own & !other).count_ones().max((other & !own).count_ones()) as usize <= limit
    };
    candidates
        .into_iter()
        .filter(|&candidate| candidate != name)
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= limit)
        .filter(may_be_near)
        .map(|candidate| (strsim::osa_distance(&lower_case, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= limit)
        .min()
        .map(|(_, candidate)| candidate)
}

/// The ASCII characters of a name, as a set, in lower case.
fn letters(name: &str) -> u128 {
    name.bytes().filter(u8::is_ascii).fold(0, |set, byte| set | 1 << byte.to_ascii_lowercase())
}
