//! From the grammar as written to rules with typed values.

use std::collections::HashMap;

use super::analysis;
use super::ir::{Action, Alt, Body, Call, Choice, End, Expr, Memo, Program, Rule, RuleId, Value};
use super::lexicon::Lexicon;
use super::token_set::TokenSet;
use super::types::Type;
use crate::Diagnostic;
use crate::syntax::{self, Grammar, Item, ItemKind, NamedItem, Place, Text};

/// What the place of an expression asks of its value.
#[derive(Clone)]
enum Want {
    /// It is not used.
    Nothing,
    /// It is used, and its own type counts.
    Any,
    Type(Type),
    /// It belongs to a rule that can only raise or fail: one of the type `Never`, or an `invalid_`
    /// rule without a type.
    Failure,
}

impl Want {
    /// What is asked of the items of a list, or of the inside of an option.
    fn inner(&self) -> Want {
        match self {
            Want::Type(ty) => ty.inner().map_or(Want::Any, Want::Type),
            other => other.clone(),
        }
    }
}

struct Lowering<'g> {
    grammar: &'g Grammar,
    lexicon: &'g Lexicon,
    ids: HashMap<&'g str, RuleId>,
    rule_types: Vec<Type>,
    /// The rule that is being lowered.
    rule: &'g str,
    program: Program,
    errors: Vec<Diagnostic>,
}

pub fn lower(grammar: &Grammar, lexicon: &Lexicon) -> Result<Program, Vec<Diagnostic>> {
    let mut lowering = Lowering {
        grammar,
        lexicon,
        ids: grammar.rules.iter().enumerate().map(|(id, rule)| (&*rule.name.text, id)).collect(),
        rule_types: Vec::new(),
        rule: "",
        program: Program {
            rules: Vec::new(),
            starts: Vec::new(),
            actions: Vec::new(),
            types: Vec::new(),
            alternatives: Vec::new(),
            state: Type::unit(),
        },
        errors: Vec::new(),
    };
    lowering.metas();
    lowering.rules();
    if !lowering.errors.is_empty() {
        return Err(lowering.errors);
    }
    analysis::mark_layout_endings(&mut lowering.program.rules, lexicon.layout());
    Ok(lowering.program)
}

impl Lowering<'_> {
    fn metas(&mut self) {
        for meta in &self.grammar.metas {
            match &*meta.name.text {
                "state" => self.program.state = self.written_type(&meta.value),
                "start" => {
                    for name in meta.value.text.split_whitespace() {
                        let id = self.rule_id(name, meta.value.place);
                        if !self.program.starts.contains(&id) {
                            self.program.starts.push(id);
                        }
                    }
                }
                _ => {}
            }
        }
        if self.program.starts.is_empty() && !self.grammar.rules.is_empty() {
            self.program.starts.push(0);
        }
    }

    fn rules(&mut self) {
        let grammar = self.grammar;
        let mut wants = Vec::new();
        for rule in &grammar.rules {
            let (ty, want) = match &rule.ty {
                Some(text) if text.text.trim() == "Never" => (Type::never(), Want::Failure),
                Some(text) => {
                    let ty = self.written_type(text);
                    (ty.clone(), Want::Type(ty))
                }
                None if rule.name.text.starts_with("invalid_") => (Type::never(), Want::Failure),
                None => (Type::unit(), Want::Nothing),
            };
            self.rule_types.push(ty);
            wants.push(want);
        }
        for (id, (rule, want)) in grammar.rules.iter().zip(wants).enumerate() {
            self.rule = &rule.name.text;
            let body = Body::Choice(self.choice(&rule.alts, &want, true).0);
            let memo = if rule.memo { Memo::Table } else { Memo::None };
            let ty = self.rule_types[id].clone();
            self.program.rules.push(Rule::new(rule.name.text.clone(), ty, body, memo));
        }
    }

    fn rule_id(&mut self, name: &str, place: Place) -> RuleId {
        self.ids.get(name).copied().unwrap_or_else(|| {
            self.errors.push(Diagnostic::error(place, format!("there is no rule `{name}`")));
            0
        })
    }

    fn written_type(&mut self, text: &Text) -> Type {
        self.program.types.push(text.clone());
        Type::aliased(&text.text, self.program.types.len() - 1)
    }

    fn source(&self, place: Place) -> String {
        let text = &self.grammar.files[place.file].text[place.start..place.end];
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Lowers alternatives. The first that gives a value sets the type for the others.
    fn choice(&mut self, alts: &[syntax::Alt], want: &Want, is_rule: bool) -> (Choice, Type) {
        let mut want = want.clone();
        let mut choice = Choice::default();
        for alt in alts {
            let (lowered, ty) = self.alt(alt, &want, is_rule || alt.action.is_some());
            choice.alts.push(lowered);
            if let (Want::Any, Some(ty)) = (&want, ty) {
                want = Want::Type(ty);
            }
        }
        let ty = match want {
            Want::Type(ty) => ty,
            Want::Nothing => Type::unit(),
            Want::Any | Want::Failure => Type::never(),
        };
        (choice, ty)
    }

    /// Lowers an alternative, and gives its type unless it always fails.
    fn alt(&mut self, alt: &syntax::Alt, want: &Want, counted: bool) -> (Alt, Option<Type>) {
        let named: Vec<usize> = positions(alt, |item| item.name.is_some());
        let name = |index: usize| alt.items[index].name.as_ref().map(|name| &*name.text);
        let returned = alt.action.as_ref().and_then(|action| {
            named.iter().copied().find(|&index| name(index) == Some(action.text.trim()))
        });
        let action = alt.action.as_ref().filter(|_| returned.is_none());
        let used = match (action, want) {
            (Some(_), _) => named.clone(),
            (None, Want::Nothing | Want::Failure) => Vec::new(),
            (None, _) => returned.map_or_else(|| self.default_value(alt), |index| vec![index]),
        };

        let (mut steps, mut types) = (Vec::new(), Vec::new());
        for (index, item) in alt.items.iter().enumerate() {
            let want = match (used.as_slice(), action) {
                _ if !used.contains(&index) => Want::Nothing,
                ([_], None) => want.clone(),
                _ => Want::Any,
            };
            let (step, ty) = self.named_item(item, want, action.is_some());
            steps.push(step);
            types.push(ty);
        }
        let stuck = steps.iter().any(|step| self.never_matches(step));
        let counter = (counted && !stuck).then(|| self.count(alt));
        let done = |value| Alt::new(steps, End::Done { value, counter });
        if stuck {
            return (done(Value::Fail(None)), None);
        }

        let parameter = |index: usize| {
            let name = name(index).map_or_else(|| format!("item{index}"), str::to_owned);
            (name, types[index].clone())
        };
        let parameters: Vec<_> = used.iter().map(|&index| parameter(index)).collect();
        let found = Type::tuple(parameters.iter().map(|(_, ty)| ty.clone()).collect());
        let (code, place, result) = match (action, want) {
            (None, Want::Failure) => return (done(Value::Fail(None)), None),
            // The types are spelt differently. As an action, a mismatch is reported at this line.
            (None, Want::Type(ty)) if *ty != found => {
                let names: Vec<_> = parameters.iter().map(|(name, _)| variable(name)).collect();
                (format!("({})", names.join(", ")), alt.place, ty.clone())
            }
            (None, _) => return (done(Value::Variables(used)), Some(found)),
            (Some(action), Want::Type(ty)) => (action.text.clone(), action.place, ty.clone()),
            (Some(action), Want::Nothing | Want::Failure) => {
                (action.text.clone(), action.place, Type::unit())
            }
            (Some(action), Want::Any) => {
                let error = Diagnostic::error(action.place, "the type of this action is not known");
                self.errors.push(error.help("give its group a type, as in `name[Type]=(...)`"));
                (String::new(), action.place, Type::unit())
            }
        };
        let call =
            Call { action: self.program.actions.len(), arguments: used, may_end_in_layout: true };
        self.program.actions.push(Action { code, place, parameters, result: result.clone() });
        match want {
            Want::Failure => (done(Value::Fail(Some(call))), None),
            _ => (done(Value::Action(call)), Some(result)),
        }
    }

    /// The items that make the value of an alternative without an action.
    fn default_value(&self, alt: &syntax::Alt) -> Vec<usize> {
        let gives_value = |named: &NamedItem| {
            !matches!(named.item.kind, ItemKind::Ahead(_) | ItemKind::NotAhead(_) | ItemKind::Cut)
        };
        let named = positions(alt, |named| named.name.is_some());
        let varying =
            positions(alt, |named| gives_value(named) && !self.is_punctuation(&named.item));
        let mut first = positions(alt, gives_value);
        first.truncate(1);
        [named, varying, first].into_iter().find(|items| !items.is_empty()).unwrap_or_default()
    }

    /// Whether an item is made of literals, layout tokens and rules without a type.
    fn is_punctuation(&self, item: &Item) -> bool {
        match &item.kind {
            ItemKind::Literal(_) | ItemKind::SoftKeyword(_) => true,
            ItemKind::Token(name) => {
                self.lexicon.named(name).is_some_and(|it| self.lexicon.layout().covers(it))
            }
            ItemKind::Rule(name) => {
                self.ids.get(&**name).is_some_and(|&id| self.grammar.rules[id].ty.is_none())
            }
            ItemKind::Forced(inner)
            | ItemKind::Optional(inner)
            | ItemKind::ZeroOrMore(inner)
            | ItemKind::OneOrMore(inner) => self.is_punctuation(inner),
            ItemKind::Group(alts) => alts.iter().all(|alt| {
                alt.action.is_none()
                    && alt.items.iter().all(|named| self.is_punctuation(&named.item))
            }),
            _ => false,
        }
    }

    fn never_matches(&self, step: &Expr) -> bool {
        match step {
            Expr::Rule(id) => self.rule_types[*id] == Type::never(),
            Expr::Group(choice) => choice
                .alts
                .iter()
                .all(|alt| matches!(alt.end, End::Done { value: Value::Fail(_), .. })),
            _ => false,
        }
    }

    /// Registers an alternative for coverage.
    fn count(&mut self, alt: &syntax::Alt) -> usize {
        let file = &self.grammar.files[alt.place.file];
        let line = file.text[..alt.place.start].matches('\n').count() + 1;
        let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let description = format!("{name}:{line}: {}: {}", self.rule, self.source(alt.place));
        self.program.alternatives.push(description);
        self.program.alternatives.len() - 1
    }

    fn named_item(&mut self, named: &NamedItem, want: Want, has_action: bool) -> (Expr, Type) {
        let Some(written) = &named.ty else { return self.item(&named.item, &want, false) };
        if written.text.trim() == ".." {
            let (step, ty) = self.item(&named.item, &want, true);
            if !has_action || !matches!(step, Expr::Repeat { .. }) {
                let message = "`[..]` lends a list to an action, and this is not that";
                let help = "use it on `e*`, `e+` or `sep.e+`, with an action that reads the list";
                self.errors.push(Diagnostic::error(written.place, message).help(help));
            }
            return (step, ty);
        }
        let ty = self.written_type(written);
        (self.item(&named.item, &Want::Type(ty.clone()), false).0, ty)
    }

    fn item(&mut self, item: &Item, want: &Want, lent: bool) -> (Expr, Type) {
        if let Some(set) = self.token_set(item) {
            return (Expr::Token(set), Type::token());
        }
        let mut repeat = |element, separator: Option<&Item>, at_least_one| {
            let (element, ty) = self.item_as_choice(element, &want.inner());
            let separator = separator.map(|item| self.item_as_choice(item, &Want::Nothing).0);
            (Expr::Repeat { element, separator, at_least_one, lent }, ty.list(lent))
        };
        match &item.kind {
            ItemKind::ZeroOrMore(element) => repeat(element, None, false),
            ItemKind::OneOrMore(element) => repeat(element, None, true),
            ItemKind::Gather { separator, element } => repeat(element, Some(separator), true),
            ItemKind::Rule(name) => {
                let id = self.rule_id(name, item.place);
                (Expr::Rule(id), self.rule_types[id].clone())
            }
            ItemKind::Group(alts) => {
                let (choice, ty) = self.choice(alts, want, false);
                (Expr::Group(choice), ty)
            }
            ItemKind::Optional(inner) => {
                let (choice, ty) = self.item_as_choice(inner, &want.inner());
                (Expr::Optional(choice), ty.optional())
            }
            ItemKind::Ahead(inner) | ItemKind::NotAhead(inner) => {
                let positive = matches!(item.kind, ItemKind::Ahead(_));
                let choice = self.item_as_choice(inner, &Want::Nothing).0;
                (Expr::Look { positive, choice }, Type::unit())
            }
            ItemKind::Forced(inner) => {
                let (choice, ty) = self.item_as_choice(inner, want);
                (Expr::Forced { choice, text: self.source(inner.place) }, ty)
            }
            ItemKind::Cut => (Expr::Cut, Type::unit()),
            ItemKind::Token(name) | ItemKind::Literal(name) | ItemKind::SoftKeyword(name) => {
                let message = format!("there is no token `{name}`");
                self.errors.push(Diagnostic::error(item.place, message));
                (Expr::Token(TokenSet::NONE), Type::token())
            }
        }
    }

    fn item_as_choice(&mut self, item: &Item, want: &Want) -> (Choice, Type) {
        match self.item(item, want, false) {
            (Expr::Group(choice), ty) => (choice, ty),
            (step, ty) => {
                let end = End::Done { value: Value::Variables(vec![0]), counter: None };
                (Choice { alts: vec![Alt::new(vec![step], end)] }, ty)
            }
        }
    }

    /// The tokens of an item that is one token, or a plain choice among tokens.
    fn token_set(&self, item: &Item) -> Option<TokenSet> {
        match &item.kind {
            ItemKind::Token(name) => self.lexicon.named(name),
            ItemKind::Literal(text) | ItemKind::SoftKeyword(text) => self.lexicon.literal(text),
            ItemKind::Group(alts) => alts.iter().try_fold(TokenSet::NONE, |set, alt| {
                match (alt.items.as_slice(), &alt.action) {
                    ([only], None) => Some(set | self.token_set(&only.item)?),
                    _ => None,
                }
            }),
            _ => None,
        }
    }
}

/// The name of a binding as Rust spells it.
pub fn variable(name: &str) -> String {
    match syn::parse_str::<syn::Ident>(name) {
        Ok(_) if name != "gen" => name.to_owned(),
        _ if matches!(name, "_" | "self" | "Self" | "super" | "crate") => format!("{name}_"),
        _ => format!("r#{name}"),
    }
}

fn positions(alt: &syntax::Alt, wanted: impl Fn(&NamedItem) -> bool) -> Vec<usize> {
    (0..alt.items.len()).filter(|&index| wanted(&alt.items[index])).collect()
}
