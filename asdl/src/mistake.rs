//! The mistakes in a schema, and how they are shown.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::syntax::{Place, SourceFile};

/// Everything that is wrong with a schema. It displays as a compiler's errors do.
#[derive(Clone, Default)]
pub struct Mistakes {
    /// Every file that was read; a [`Place`] indexes them.
    pub(crate) files: Vec<SourceFile>,
    list: Vec<Mistake>,
}

#[derive(Clone)]
pub(crate) struct Mistake {
    /// A mistake in the configuration has no place.
    place: Option<Place>,
    cause: String,
    fix: String,
    related: Option<(Place, &'static str)>,
}

impl Mistake {
    /// Points at a second place that takes part in the mistake.
    pub(crate) fn related(&mut self, place: Place, label: &'static str) {
        self.related = Some((place, label));
    }
}

impl Mistakes {
    pub(crate) fn add(
        &mut self,
        place: impl Into<Option<Place>>,
        cause: impl Into<String>,
        fix: impl Into<String>,
    ) -> &mut Mistake {
        let (place, cause, fix) = (place.into(), cause.into(), fix.into());
        self.list.push_mut(Mistake { place, cause, fix, related: None })
    }

    pub(crate) fn into_result<T>(mut self, value: T) -> Result<T, Mistakes> {
        self.list.sort_by_key(|mistake| mistake.place);
        // An attribute is checked once for each constructor that gets it.
        self.list.dedup_by(|a, b| a.place == b.place && a.cause == b.cause);
        if self.is_empty() { Ok(value) } else { Err(self) }
    }

    /// The number of mistakes.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether there is none, which is never so for those that [`read`](crate::read) gives.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Each mistake with its file, line, underline, cause and fix.
    pub fn render(&self, color: bool) -> String {
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        let render = |mistake| renderer.render(&[self.group(mistake)]) + "\n";
        self.list.iter().map(render).collect::<Vec<_>>().join("\n")
    }

    fn group<'m>(&'m self, mistake: &'m Mistake) -> Group<'m> {
        let snippet = |place: Place| {
            let file = &self.files[place.file];
            Snippet::source(&file.text).path(&file.name)
        };
        let mut group = Group::with_title(Level::ERROR.primary_title(&mistake.cause));
        if let Some(place) = mistake.place {
            let here = AnnotationKind::Primary.span(place.start..place.end);
            let mut snippets = vec![snippet(place).annotation(here)];
            if let Some((other, label)) = mistake.related {
                let there = AnnotationKind::Context.span(other.start..other.end).label(label);
                let shown = snippets.pop_if(|_| other.file == place.file);
                snippets.push(shown.unwrap_or_else(|| snippet(other)).annotation(there));
            }
            group = group.elements(snippets);
        }
        group.element(Level::HELP.message(&mistake.fix))
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// As `Display`, so that `unwrap` in a build script shows the messages.
impl fmt::Debug for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Mistakes {}
