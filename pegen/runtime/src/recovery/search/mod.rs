//! Looks for the repair of one error: the likeliest changes first, each judged by the parser.

mod brackets;
mod completion;
mod headers;
mod margins;
mod quotes;
mod skip;
mod tokens;
mod trial;

use std::ops::ControlFlow;

use super::excerpt::Splice;
use super::reading::ERROR;
use super::scene::Scene;
pub(super) use trial::{Reader, Verdict};

/// It breaks when a repair is taken, or when there are no trials left.
type Step = ControlFlow<()>;

/// The trials that one error gets, if there is credit for them, and those that it always gets.
const MOST_TRIALS: usize = 600;
const FEWEST_TRIALS: usize = 12;
/// How many repairs in a row may get the parse no further, as those of missing ends do.
const MOST_STALLS: u32 = 8;
/// With fewer than this, the cheapest guesses come first.
const FEW_TRIALS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Tokens,
    Margin,
    /// Text is skipped for want of a repair.
    Skip,
}

pub(super) struct Found {
    pub splice: Splice,
    pub sort: Sort,
}

pub(super) struct Search<'t, 'r> {
    scene: &'t Scene<'t>,
    reader: &'t mut Reader<'r>,
    /// Whether the text ends where the source does.
    is_whole: bool,
    /// The offset that a repair has to get the parse past.
    target: usize,
    /// A repair is settled once a statement has begun from here on.
    goal: usize,
    /// How much of the text a trial reads at first.
    horizon: usize,
    trials: usize,
    sort: Sort,
    tried: Vec<(Splice, Verdict)>,
    taken: Option<Found>,
    /// Of those that are settled but leave doubts, the one with the fewest.
    doubtful: Option<(Found, trial::Doubts)>,
    /// Of the others, the one that gets furthest.
    best: Option<(Found, Verdict)>,
}

impl<'t, 'r> Search<'t, 'r> {
    /// `target` is where the scene is stuck, or a later error that may follow from that.
    pub fn new(
        scene: &'t Scene<'t>,
        reader: &'t mut Reader<'r>,
        is_whole: bool,
        target: usize,
    ) -> Self {
        let next = scene.words.partition_point(|word| word.start < target);
        let line_end = super::text::line_end(scene.text, target);
        let goal = scene.words.get(next + 10).map_or(line_end, |word| word.start.min(line_end));
        let strays = scene.suspects.strays.iter().filter(|&&stray| stray >= scene.at);
        let last = strays.take(1).map(|&stray| scene.words[stray].start).fold(target, usize::max);
        let far = scene.words.get(next + 40).map_or(usize::MAX, |word| word.start.max(last + 1));
        let horizon = scene.through_next_line(last).min(scene.text.ceil_char_boundary(far));
        let trials = match is_whole && scene.at == scene.words.len() {
            true => reader.trials_of(horizon).max(MOST_TRIALS.min((1 << 20) / (horizon + 1))),
            false => reader.trials_of(horizon),
        };
        let (goal, trials) = (goal.max(last), trials.clamp(FEWEST_TRIALS, MOST_TRIALS));
        let (sort, tried) = (Sort::Tokens, Vec::new());
        Search {
            scene,
            reader,
            is_whole,
            target,
            goal,
            horizon,
            trials,
            sort,
            tried,
            taken: None,
            doubtful: None,
            best: None,
        }
    }

    /// A repair after which the parse goes on well, if a few trials find one.
    pub fn settled(mut self, trials: usize) -> Option<Found> {
        self.trials = self.trials.min(trials);
        _ = self.repair();
        self.taken.or(self.doubtful.map(|(found, _)| found))
    }

    /// Whether one change does.
    pub fn accepts(mut self, splice: Splice) -> bool {
        let verdict = self.judge(&splice);
        verdict.is_settled || verdict.reach > self.target
    }

    /// The best repair, or else what to skip. There is none only if the text has no words.
    /// `stalls` counts the repairs since the parse last got further.
    pub fn find(mut self, stalls: u32, failures_at_end: u32) -> Option<Found> {
        if stalls > MOST_STALLS {
            return self.last_resort(failures_at_end);
        }
        let trials = self.trials;
        _ = self.repair();
        self.taken = self.taken.or(self.doubtful.take().map(|(found, _)| found));
        if self.taken.is_none() && !self.best.as_ref().is_some_and(|(_, it)| self.is_progress(it)) {
            (self.sort, self.trials) = (Sort::Skip, trials);
            _ = self.skip();
            return self.taken.take().or_else(|| self.last_resort(failures_at_end));
        }
        self.taken.or(self.best.map(|(found, _)| found))
    }

    /// Whether a trial that is not settled has met another mistake.
    fn is_progress(&self, verdict: &Verdict) -> bool {
        verdict.passed >= 3
            || verdict.reach > self.goal
            || verdict.reach == self.goal && self.goal > self.target
    }

    fn repair(&mut self) -> Step {
        let scene = self.scene;
        let is_between_lines = scene.starts_line(scene.at);
        let is_bad_token = scene
            .words
            .get(scene.at)
            .is_some_and(|it| it.kind == ERROR && it.start == scene.offset);
        let is_at_margin = scene.is_at_layout && is_between_lines && scene.focus == scene.at;
        self.mend_blamed()?;
        self.follow_indentation()?;
        if scene.vocabulary.has_layout() {
            self.part_keyword()?;
        }
        if is_at_margin && self.ends_blocks() {
            self.complete_line(scene.at, 10)?;
            self.add_line()?;
        }
        if is_at_margin {
            self.open_for_strays(1)?;
            self.move_lines(true)?;
        }
        self.mend_quotes(false)?;
        if is_between_lines && !scene.vocabulary.has_layout() {
            self.start_line()?;
        }
        if self.trials < FEW_TRIALS
            && !scene.is_at_layout
            && self.has_sound_brackets(&scene.append(scene.at, ""))
        {
            self.edit_near()?;
        }
        if !is_bad_token {
            self.close_at_line_ends()?;
            self.open_for_strays(1)?;
        }
        if scene.vocabulary.has_layout() {
            self.supply_keyword()?;
        }
        if is_between_lines && !is_bad_token {
            self.complete_line(scene.at, 10)?;
        }
        if self.is_whole && scene.at == scene.words.len() {
            self.add_line()?;
        }
        self.edit_near()?;
        self.close_anywhere()?;
        self.open_for_strays(16)?;
        if is_between_lines {
            self.move_lines(false)?;
            self.add_line()?;
            self.complete_line(scene.at, 60)?;
        }
        self.edit_around()?;
        self.mend_quotes(true)?;
        if !is_between_lines {
            self.complete_line(scene.at, 24)?;
        }
        self.edit_far()
    }
}
