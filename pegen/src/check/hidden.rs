//! Alternatives that an earlier one always hides.
//!
//! One alternative hides another if it matches, or commits the choice, wherever the other would
//! match. That is undecidable, so this looks for a proof, unfolding rules on both sides for a
//! bounded number of steps, and says nothing without one.

use pegasp_runtime::internal::TokenSet;

use crate::Diagnostic;
use crate::model::{Alt, Kind, Model, Pass, Step};

/// The most steps that are spent on one pair of alternatives.
const FUEL: usize = 200;
/// The most earlier alternatives that one is compared with, so that a huge choice takes linear time.
const MAX_RIVALS: usize = 50;

pub fn check(model: &Model, found: &mut Vec<Diagnostic>) {
    // An alternative that explains an error may well raise none, and then the next is tried.
    // One of a rule with parameters may serve other arguments.
    let is_judged =
        |&rule: &usize| !model.explains(rule) && !model.grammar.rules[rule].name.text.contains('<');
    for rule in (0..model.rules.len()).filter(is_judged) {
        for alts in model.choices(rule).filter(|alts| alts.len() > 1) {
            let starts: Vec<_> = alts.iter().map(|alt| start(model, &steps(alt, &[]))).collect();
            // What can start with no token has another error.
            let is_judged = |&(index, alt): &(usize, &Alt)| {
                !starts[index].is_empty() && !model.is_implied(rule, alt)
            };
            for (index, later) in alts.iter().enumerate().filter(is_judged) {
                let may_hide = |other: &usize| starts[*other].covers(starts[index]);
                let mut rivals =
                    (0..index).filter(may_hide).take(MAX_RIVALS).map(|other| &alts[other]);
                found.extend(rivals.find_map(|earlier| report(model, rule, earlier, later)));
            }
        }
    }
}

fn report(model: &Model, rule: usize, earlier: &Alt, later: &Alt) -> Option<Diagnostic> {
    let hides = |earlier: &[Step], later: &Alt| {
        let mut prover = Prover { model, rule, fuel: FUEL, unfolding: Vec::new() };
        prover.follows(&earlier.iter().collect::<Vec<_>>(), &steps(later, &[]))
    };
    let cut = earlier.steps.iter().position(|step| step.kind == Kind::Cut);
    let (label, help) = match cut {
        Some(cut) if hides(&earlier.steps[..cut], later) => {
            ("commits first, on the same input", "move the `~` to where the two differ")
        }
        None if !earlier.may_veto && hides(&earlier.steps, later) => {
            if earlier.steps == later.steps {
                ("is the same", "remove one of them")
            } else {
                ("matches first, on the same input", "put the longer or more special one first")
            }
        }
        _ => return None,
    };
    let error = Diagnostic::error(later.place, "this alternative can never match");
    Some(error.related(earlier.place, label).help(help))
}

fn steps<'m>(alt: &'m Alt, rest: &[&'m Step]) -> Vec<&'m Step> {
    alt.steps.iter().chain(rest.iter().copied()).collect()
}

fn prefixed<'m>(step: &'m Step, rest: &[&'m Step]) -> Vec<&'m Step> {
    [&[step], rest].concat()
}

/// The next tokens on which a sequence may match.
fn start(model: &Model, steps: &[&Step]) -> TokenSet {
    let start = model.starts(Pass::Second).sequence(steps.iter().copied());
    if start.is_nullable() { TokenSet::ALL } else { start.first }
}

struct Prover<'m> {
    model: &'m Model,
    /// The rule that the alternatives belong to.
    rule: usize,
    fuel: usize,
    /// The left-recursive rules that are being unfolded in `given` at the current position.
    unfolding: Vec<usize>,
}

impl<'m> Prover<'m> {
    /// Whether `goal` is sure to match at a position where `given` does.
    fn follows(&mut self, goal: &[&'m Step], given: &[&'m Step]) -> bool {
        let Some((&step, rest)) = goal.split_first() else { return true };
        if self.fuel == 0 {
            return false;
        }
        self.fuel -= 1;
        if let Some((&known, given)) = given.split_first()
            && self.ends_alike(step, known)
        {
            let unfolding = std::mem::take(&mut self.unfolding);
            let follows = self.follows(rest, given);
            self.unfolding = unfolding;
            return follows;
        }
        if !start(self.model, goal).covers(start(self.model, given)) {
            return false;
        }
        // The last step is unfolded first, since any one way to match it will do.
        let is_last = rest.is_empty();
        is_last && self.by_goal(step, rest, given)
            || self.by_given(goal, given)
            || !is_last && self.by_goal(step, rest, given)
    }

    /// Whether `step` matches the very tokens that `known` does.
    fn ends_alike(&self, step: &Step, known: &Step) -> bool {
        match (&step.kind, &known.kind) {
            (Kind::Token(wide), Kind::Token(narrow)) => wide.covers(*narrow),
            _ => step == known,
        }
    }

    /// Proves `goal` for each way in which `given` can start.
    fn by_given(&mut self, goal: &[&'m Step], given: &[&'m Step]) -> bool {
        let Some((&step, rest)) = given.split_first() else { return false };
        let by_each = |this: &mut Self, alts: &'m [Alt], rest: &[&'m Step]| {
            alts.iter().all(|alt| this.follows(goal, &steps(alt, rest)))
        };
        match &step.kind {
            // A left-recursive rule has matched a seed here, though what follows that is unknown.
            Kind::Rule(id) if self.model.left_cycle(*id, Pass::First).is_some() => {
                if self.unfolding.contains(id) {
                    return true;
                }
                self.unfolding.push(*id);
                let follows = by_each(self, &self.model.rules[*id], &[]);
                self.unfolding.pop();
                follows
            }
            Kind::Rule(id) if self.model.explains(*id) => false,
            Kind::Rule(id) => by_each(self, &self.model.rules[*id], rest),
            Kind::Group(alts) => by_each(self, alts, rest),
            Kind::Optional(inner) => {
                self.follows(goal, &prefixed(inner, rest)) && self.follows(goal, rest)
            }
            Kind::Repeat { element, at_least_one, .. } => {
                self.follows(goal, &[element]) && (*at_least_one || self.follows(goal, rest))
            }
            Kind::Look { positive: true, inner } => {
                self.follows(goal, rest) || self.follows(goal, &[inner])
            }
            Kind::Look { .. } | Kind::Between(_) | Kind::Predicate { .. } | Kind::Cut => {
                self.follows(goal, rest)
            }
            // A forced item has a use even where it cannot match: it reports what is missing.
            Kind::Token(_) | Kind::Contextual(_) | Kind::Forced(_) | Kind::Unknown(_) => false,
        }
    }

    /// Proves the goal `step rest` by what `step` is made of.
    fn by_goal(&mut self, step: &'m Step, rest: &[&'m Step], given: &[&'m Step]) -> bool {
        let is_absent =
            |inner: &Step| !start(self.model, &[inner]).overlaps(start(self.model, given));
        match &step.kind {
            // While a seed grows, the rules of its cycle give their last result.
            Kind::Rule(id) if self.model.share_left_cycle(self.rule, *id) => false,
            Kind::Rule(id) if self.model.explains(*id) => false,
            Kind::Rule(id) if self.model.left_cycle(*id, Pass::First).is_some() => {
                let calls_own = |alt: &&Alt| {
                    let calls = self.model.left_calls(alt, Pass::Second);
                    calls.into_iter().any(|callee| self.model.share_left_cycle(*id, callee))
                };
                let seeds = self.model.rules[*id].iter().filter(|alt| !calls_own(alt)).collect();
                self.cannot_fail(rest) && self.by_choice(seeds, &[], given)
            }
            Kind::Rule(id) => self.by_choice(self.model.rules[*id].iter().collect(), rest, given),
            Kind::Group(alts) => self.by_choice(alts.iter().collect(), rest, given),
            Kind::Optional(inner) | Kind::Repeat { element: inner, at_least_one: false, .. }
                if is_absent(inner) =>
            {
                self.follows(rest, given)
            }
            Kind::Optional(inner) => {
                self.cannot_fail(rest) || self.follows(&prefixed(inner, rest), given)
            }
            Kind::Repeat { element, at_least_one, .. } => {
                self.cannot_fail(rest) && (!at_least_one || self.follows(&[element], given))
            }
            Kind::Forced(inner) => {
                self.cannot_fail(rest) || self.follows(&prefixed(inner, rest), given)
            }
            Kind::Look { positive: true, inner } => {
                self.follows(&[inner], given) && self.follows(rest, given)
            }
            Kind::Look { positive: false, inner } => is_absent(inner) && self.follows(rest, given),
            Kind::Cut => self.follows(rest, given),
            Kind::Token(_)
            | Kind::Contextual(_)
            | Kind::Between(_)
            | Kind::Predicate { .. }
            | Kind::Unknown(_) => false,
        }
    }

    /// Proves that one of `alts` matches, and `rest` after it.
    fn by_choice(&mut self, alts: Vec<&'m Alt>, rest: &[&'m Step], given: &[&'m Step]) -> bool {
        let next = start(self.model, given);
        let any_will_do = self.cannot_fail(rest);
        for alt in alts {
            let is_rival = start(self.model, &steps(alt, &[])).overlaps(next);
            if is_rival && !alt.may_veto && self.follows(&steps(alt, rest), given) {
                return true;
            }
            // Otherwise it may match where `rest` then fails, or fail the choice after a cut.
            let before_cut = alt.steps.iter().position(|step| step.kind == Kind::Cut);
            let may_commit = before_cut
                .is_some_and(|cut| start(self.model, &steps(alt, &[])[..cut]).overlaps(next));
            if may_commit || is_rival && !any_will_do {
                return false;
            }
        }
        false
    }

    /// Whether a sequence matches, or ends the parse, on any input.
    fn cannot_fail(&mut self, steps: &[&'m Step]) -> bool {
        steps.iter().all(|step| self.follows(&[step], &[]))
    }
}
