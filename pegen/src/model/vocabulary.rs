//! What recovery needs of a grammar: the tokens that it can insert, and which can follow which.

use std::cmp::Reverse;
use std::collections::HashMap;

use pegasp_runtime::internal::{Role, TokenSet, Word};
use pegasp_runtime::recovery::Vocabulary;

use super::{Alt, Kind, Model, Step};

/// A rule with at most so many first tokens needs one of them, as much as if it were that token.
const FEW: usize = 3;

/// What a [`Vocabulary`] borrows.
pub struct Tables {
    /// The fields of each word.
    words: Vec<(u16, String, Role, Vec<u16>)>,
    follows: Vec<TokenSet>,
    brackets: Vec<i8>,
    layout: TokenSet,
}

/// The tokens at the two ends of what an expression consumes in valid input.
#[derive(Clone, Copy, Default, PartialEq)]
struct Ends {
    first: TokenSet,
    last: TokenSet,
    is_nullable: bool,
}

impl Ends {
    const EMPTY: Ends = Ends { first: TokenSet::NONE, last: TokenSet::NONE, is_nullable: true };

    fn or(self, other: Ends) -> Ends {
        let is_nullable = self.is_nullable || other.is_nullable;
        Ends { first: self.first | other.first, last: self.last | other.last, is_nullable }
    }
}

/// Goes over the rules, given the ends of each.
struct Walk<'w> {
    model: &'w Model,
    rules: &'w [Ends],
    /// Gets the tokens at each side of each seam, if they are wanted.
    seams: Option<Vec<(TokenSet, TokenSet)>>,
    /// The tokens that an alternative cannot do without, once it has taken another.
    needed: TokenSet,
    /// The same, by each single token that it has taken.
    awaited: HashMap<TokenSet, TokenSet>,
}

impl<'w> Walk<'w> {
    fn new(model: &'w Model, rules: &'w [Ends]) -> Self {
        Walk { model, rules, seams: None, needed: TokenSet::NONE, awaited: HashMap::new() }
    }

    fn then(&mut self, left: Ends, right: Ends) -> Ends {
        if let Some(seams) = &mut self.seams {
            seams.push((left.last, right.first));
        }
        Ends {
            first: if left.is_nullable { left.first | right.first } else { left.first },
            last: if right.is_nullable { left.last | right.last } else { right.last },
            is_nullable: left.is_nullable && right.is_nullable,
        }
    }

    fn choice(&mut self, alts: &[Alt]) -> Ends {
        let model = self.model;
        let fails = |step: &Step| matches!(step.kind, Kind::Rule(id) if model.explains(id));
        let mut all = Ends::default();
        for alt in alts.iter().filter(|alt| !alt.steps.iter().any(fails)) {
            let (mut ends, mut taken) = (Ends::EMPTY, Vec::new());
            for step in &alt.steps {
                let own = self.step(step);
                if self.seams.is_some() && !own.is_nullable && own.first.len() <= FEW {
                    for &token in &taken {
                        self.needed |= own.first;
                        *self.awaited.entry(token).or_default() |= own.first;
                    }
                }
                if let Kind::Token(set) = step.kind {
                    taken.push(set);
                }
                ends = self.then(ends, own);
            }
            all = all.or(ends);
        }
        all
    }

    fn step(&mut self, step: &Step) -> Ends {
        let token = |set| Ends { first: set, last: set, is_nullable: false };
        match &step.kind {
            Kind::Token(set) => token(*set),
            Kind::Contextual(kind) => {
                token(self.model.lexicon.stand_ins[kind] | TokenSet::of(*kind))
            }
            Kind::Rule(id) => self.rules[*id],
            Kind::Group(alts) => self.choice(alts),
            Kind::Optional(inner) => self.step(inner).or(Ends::EMPTY),
            Kind::Forced(inner) => self.step(inner),
            Kind::Repeat { element, separator, at_least_one, trailing } => {
                let element = self.step(element);
                let separator = separator.as_ref().map_or(Ends::EMPTY, |it| self.step(it));
                self.needed |= separator.first;
                let pair = self.then(element, separator);
                let several = self.then(pair, element).or(element);
                let list = if *trailing { several.or(pair) } else { several };
                if *at_least_one { list } else { list.or(Ends::EMPTY) }
            }
            _ => Ends::EMPTY,
        }
    }
}

impl Tables {
    pub fn new(model: &Model) -> Tables {
        let lexicon = &model.lexicon;
        let is_valid = |rule: &usize| !model.explains(*rule);
        let rules = model.settle(Ends::default(), |id, rules| match is_valid(&id) {
            true => Walk::new(model, rules).choice(&model.rules[id]),
            false => Ends::default(),
        });
        let mut walk = Walk { seams: Some(Vec::new()), ..Walk::new(model, &rules) };
        let mut uses = vec![0; lexicon.kinds.len()];
        for rule in (0..rules.len()).filter(is_valid) {
            walk.choice(&model.rules[rule]);
            for step in model.steps(rule) {
                if let Kind::Token(set) = step.kind {
                    // A class such as `KEYWORD` says nothing of how common each of its members is.
                    let is_named = |it: &(usize, &super::lexicon::Kind)| {
                        set.len() == 1 || it.1.text().is_none()
                    };
                    lexicon.members(set).filter(is_named).for_each(|(kind, _)| uses[kind] += 1);
                }
            }
        }
        let mut seams: HashMap<TokenSet, TokenSet> = HashMap::new();
        for (left, right) in walk.seams.take().into_iter().flatten() {
            *seams.entry(left).or_default() |= right & lexicon.all;
        }
        let mut follows = vec![TokenSet::NONE; lexicon.kinds.len()];
        for (left, right) in seams {
            lexicon.members(left).for_each(|(kind, _)| follows[kind] |= right);
        }
        let mut tables = Tables {
            words: Vec::new(),
            follows,
            brackets: lexicon.brackets(),
            layout: lexicon.layout,
        };
        tables.add_words(&uses, &walk);
        tables
    }

    fn add_words(&mut self, uses: &[usize], Walk { model, needed, awaited, .. }: &Walk) {
        let (lexicon, samples) = (&model.lexicon, model.lexicon.samples());
        let mut kinds: Vec<_> =
            lexicon.members(!lexicon.layout).filter(|it| uses[it.0] > 0).collect();
        kinds
            .sort_by_key(|&(index, kind)| (!kind.token.hole, Reverse(uses[index]), kind.is_word()));
        let mut known = HashMap::new();
        for (index, kind) in kinds.into_iter().filter(|it| it.1.token.is_whole()) {
            let Some(text) = kind.text().or(samples.get(&index).map(String::as_str)) else {
                continue;
            };
            // A regex such as that of a template's text before `${` opens a bracket too.
            let opener =
                ["(", "[", "{"].into_iter().find(|it| kind.text().is_none() && text.ends_with(it));
            if let Some((same, _)) =
                opener.and_then(|it| lexicon.members(lexicon.literal(it)?).next())
            {
                self.brackets[index] = self.brackets[same];
            }
            let precedes: Vec<_> = self.follows.iter().map(|set| set.contains(index)).collect();
            let is_twin =
                !kind.is_word() && known.insert((self.follows[index], precedes), index).is_some();
            let role = match kind.text() {
                _ if kind.token.hole => Role::Hole,
                _ if is_twin && !needed.contains(index) => Role::Twin,
                None => Role::Sample,
                Some(_) if needed.contains(index) => Role::Needed,
                Some(_) => Role::Optional,
            };
            let awaits = awaited.get(&TokenSet::of(index)).filter(|_| kind.is_word());
            let awaits = lexicon.members(awaits.copied().unwrap_or_default()).map(|it| it.0 as u16);
            self.words.push((index as u16, text.to_owned(), role, awaits.collect()));
        }
    }

    pub fn lend<T>(&self, run: impl FnOnce(&Vocabulary) -> T) -> T {
        let Tables { words, follows, brackets, layout } = self;
        let words: Vec<_> = words
            .iter()
            .map(|(kind, text, role, awaits)| Word { kind: *kind, text, role: *role, awaits })
            .collect();
        run(&Vocabulary { words: &words, follows, brackets, layout: *layout })
    }
}
