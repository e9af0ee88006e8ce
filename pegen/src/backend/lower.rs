//! From the model to rules with typed values.

use std::collections::HashMap;

use asdl::Schema;

use super::ir::{
    Action, Alt, Body, ByPass, Call, Choice, End, Expr, Memo, Program, RepeatId, Rule, Value,
};
use super::types::Type;
use crate::Diagnostic;
use crate::model::{self, Kind, Model, Step, types};
use crate::syntax::{Origin, Place, Text};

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

struct Lowering<'m> {
    model: &'m Model,
    schema: Option<&'m Schema>,
    rule_types: Vec<Type>,
    layout_endings: Vec<bool>,
    /// The rule that is being lowered.
    rule: usize,
    /// What the copies of one type, or of one alternative, share.
    aliases: HashMap<(Place, String), usize>,
    counters: HashMap<Place, usize>,
    /// The rules for deep loops. Each is lowered at its one call, which tells its type.
    loops: HashMap<usize, Choice>,
    program: Program,
    errors: Vec<Diagnostic>,
}

pub fn lower(model: &Model, schema: Option<&Schema>) -> Result<Program, Vec<Diagnostic>> {
    let mut starts: Vec<_> =
        model.entries.iter().flat_map(|it| [Some(it.rule), it.whole]).flatten().collect();
    starts.dedup();
    let (rules, actions, types, alternatives) = Default::default();
    let mut lowering = Lowering {
        model,
        schema,
        rule_types: Vec::new(),
        layout_endings: model.layout_endings(),
        rule: 0,
        aliases: HashMap::new(),
        counters: HashMap::new(),
        loops: HashMap::new(),
        program: Program { rules, starts, actions, types, alternatives, state: Type::unit() },
        errors: Vec::new(),
    };
    if let Some(state) = model.grammar.metas.iter().rfind(|meta| meta.name.text == "state") {
        lowering.program.state = lowering.written_type(&state.value);
    }
    lowering.rules();
    if lowering.errors.is_empty() { Ok(lowering.program) } else { Err(lowering.errors) }
}

impl Lowering<'_> {
    fn rules(&mut self) {
        let model = self.model;
        let mut wants = Vec::new();
        for rule in &model.grammar.rules {
            let (ty, want) = match &rule.ty {
                _ if rule.never_matches() => (Type::never(), Want::Failure),
                Some(text) => {
                    let ty = self.written_type(text);
                    (ty.clone(), Want::Type(ty))
                }
                None => (Type::unit(), Want::Nothing),
            };
            self.rule_types.push(ty);
            wants.push(want);
        }
        for (id, (rule, want)) in model.grammar.rules.iter().zip(wants).enumerate() {
            self.rule = id;
            let alts = if rule.parameters.is_empty() { &model.rules[id][..] } else { &[] };
            let choice = self.loops.remove(&id).unwrap_or_else(|| self.choice(alts, &want, true).0);
            let (name, body) = (rule.base_name().to_owned(), Body::Choice(choice));
            self.program.rules.push(Rule {
                // No name starts with a digit.
                ident: if rule.origin == Origin::Written { name } else { format!("{id}_{name}") },
                name: rule.traced_name().to_owned(),
                ty: self.rule_types[id].clone(),
                body,
                memo: if rule.memo { Memo::Table } else { Memo::None },
                start: ByPass::new(|pass| model.starts(pass).rule(id)),
                left_cycle: ByPass::new(|pass| model.left_cycle(id, pass)),
                is_loop: ByPass::new(|pass| model.first_seed(id, pass).is_some()),
                is_invalid: rule.is_invalid(),
                mutes_invalid_rules: rule.mutes_invalid_rules(),
                guarded: false,
                charged: false,
                inline: false,
            });
        }
    }

    fn written_type(&mut self, written: &Text) -> Type {
        let text = types::to_rust(&written.text, &self.model.grammar, self.schema);
        let index = *self.aliases.entry((written.place, text.clone())).or_insert_with(|| {
            self.program.types.push(Text { text: text.clone(), place: written.place });
            self.program.types.len() - 1
        });
        Type::aliased(&text, index)
    }

    /// Lowers alternatives. The first that gives a value sets the type for the others.
    fn choice(&mut self, alts: &[model::Alt], want: &Want, is_rule: bool) -> (Choice, Type) {
        let mut want = want.clone();
        let mut choice = Choice::default();
        for alt in alts {
            let (lowered, ty) = self.alt(alt, &want, is_rule);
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
    fn alt(&mut self, alt: &model::Alt, want: &Want, is_rule: bool) -> (Alt, Option<Type>) {
        let named = positions(alt, |step| step.name.is_some());
        let returned = alt.action.as_ref().and_then(|action| {
            named.iter().copied().find(|&index| name_of(alt, index) == action.text.trim())
        });
        let action = alt.action.as_ref().filter(|_| returned.is_none());
        let used = match (action, want) {
            (Some(_), _) => named,
            (None, Want::Nothing | Want::Failure) => Vec::new(),
            (None, _) => returned.map_or_else(|| default_value(alt), |index| vec![index]),
        };
        let (steps, types) = self.steps(alt, &used, action.is_none().then_some(want));
        let stuck = steps.iter().any(|step| self.never_matches(step));
        let is_counted =
            (is_rule || alt.action.is_some()) && !self.model.is_implied(self.rule, alt);
        let counter = (is_counted && !stuck).then(|| self.count(alt));
        let can_match = !matches!(want, Want::Failure);
        let start =
            |from| ByPass::new(|pass| self.model.starts(pass).rest_of(alt, from, can_match));
        let starts = (0..=steps.len()).map(start).collect();
        let done = |value| Alt::new(steps, End::Done { value, counter }, starts);
        if stuck {
            return (done(Value::Fail(None)), None);
        }

        let found = Type::tuple(used.iter().map(|&index| types[index].clone()).collect());
        let (code, result) = match (action, want) {
            (None, Want::Failure) => return (done(Value::Fail(None)), None),
            // The types are spelt differently. As an action, a mismatch is reported at this line.
            (None, Want::Type(ty)) if *ty != found => {
                let names: Vec<_> =
                    used.iter().map(|&index| variable(&name_of(alt, index))).collect();
                (Text { text: format!("({})", names.join(", ")), place: alt.place }, ty.clone())
            }
            (None, _) => return (done(Value::Variables(used)), Some(found)),
            (Some(action), Want::Type(ty)) => (action.clone(), ty.clone()),
            (Some(action), Want::Nothing | Want::Failure) => (action.clone(), Type::unit()),
            (Some(action), Want::Any) => {
                let error = Diagnostic::error(action.place, "the type of this action is not known");
                self.errors.push(error.help("give its group a type, as in `name[Type]=(...)`"));
                (action.clone(), Type::unit())
            }
        };
        let call = Call { id: alt.id, ..self.call(alt, &types, used, code, result.clone()) };
        match want {
            Want::Failure => (done(Value::Fail(Some(call))), None),
            _ => (done(Value::Action(call)), Some(result)),
        }
    }

    /// The steps of an alternative and their types. `want` is for its value, if no action makes that.
    fn steps(
        &mut self,
        alt: &model::Alt,
        used: &[usize],
        want: Option<&Want>,
    ) -> (Vec<Expr>, Vec<Type>) {
        let tested = |index: usize| arguments_of_predicate(alt, index);
        let all_tested: Vec<_> = (0..alt.steps.len()).flat_map(tested).collect();
        let (mut steps, mut types) = (Vec::new(), Vec::new());
        for (index, step) in alt.steps.iter().enumerate() {
            let own_want = match (used, want) {
                (&[only], Some(want)) if only == index => want.clone(),
                _ if used.contains(&index) || all_tested.contains(&index) => Want::Any,
                _ => Want::Nothing,
            };
            let (expr, ty) = match step.kind {
                Kind::Predicate { positive, ref code, place } => {
                    let code = Text { text: code.clone(), place };
                    let call = self.call(alt, &types, tested(index), code, Type::new("bool"));
                    (Expr::Predicate { positive, call: Call { id: step.id, ..call } }, Type::unit())
                }
                _ => self.bound_step(step, own_want, want.is_none()),
            };
            steps.push(expr);
            types.push(ty);
        }
        (steps, types)
    }

    /// Makes a function of code that follows the steps whose `types` are given.
    fn call(
        &mut self,
        alt: &model::Alt,
        types: &[Type],
        arguments: Vec<usize>,
        code: Text,
        result: Type,
    ) -> Call {
        let parameters =
            arguments.iter().map(|&index| (name_of(alt, index), types[index].clone())).collect();
        self.program.actions.push(Action {
            code: code.text,
            place: code.place,
            parameters,
            result,
        });
        let before = &alt.steps[..types.len()];
        let may_end_in_layout = self.model.ends_in_layout(before, &self.layout_endings)
            || before.iter().all(|step| self.model.is_nullable(step));
        Call { action: self.program.actions.len() - 1, id: 0, arguments, may_end_in_layout }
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
    fn count(&mut self, alt: &model::Alt) -> usize {
        *self.counters.entry(alt.place).or_insert_with(|| {
            self.program.alternatives.push(self.model.describe(self.rule, alt));
            self.program.alternatives.len() - 1
        })
    }

    fn bound_step(&mut self, step: &Step, want: Want, has_action: bool) -> (Expr, Type) {
        let Some(written) = &step.ty else { return self.step(step, &want, false) };
        if written.text.trim() == ".." {
            let (expr, ty) = self.step(step, &want, true);
            if !has_action || !matches!(expr, Expr::Repeat { .. }) {
                let message = "`[..]` lends a list to an action, and this is not that";
                let help = "use it on `e*`, `e+` or `sep.e+`, with an action that reads the list";
                self.errors.push(Diagnostic::error(written.place, message).help(help));
            }
            return (expr, ty);
        }
        let ty = self.written_type(written);
        (self.step(step, &Want::Type(ty.clone()), false).0, ty)
    }

    fn step(&mut self, step: &Step, want: &Want, lent: bool) -> (Expr, Type) {
        if let Some(set) = step.as_tokens() {
            return (Expr::Token(set), Type::token());
        }
        match step.kind {
            Kind::Contextual(kind) => (Expr::Contextual(kind), Type::token()),
            Kind::Repeat { ref element, ref separator, at_least_one, trailing } => {
                let recovers = self.model.recovers(element);
                let (element, ty) = self.step_as_choice(element, &want.inner());
                let separator =
                    separator.as_ref().map(|it| self.step_as_choice(it, &Want::Nothing).0);
                let id = RepeatId(step.id);
                (
                    Expr::Repeat { id, recovers, element, separator, at_least_one, trailing, lent },
                    ty.list(lent),
                )
            }
            Kind::Rule(id) if self.model.grammar.rules[id].origin == Origin::Loop => {
                let (choice, ty) = self.step_as_choice(&self.model.rules[id][0].steps[0], want);
                self.loops.insert(id, choice);
                self.rule_types[id] = ty.clone();
                (Expr::Rule(id), ty)
            }
            Kind::Rule(id) => (Expr::Rule(id), self.rule_types[id].clone()),
            Kind::Group(ref alts) => {
                let (choice, ty) = self.choice(alts, want, false);
                (Expr::Group(choice), ty)
            }
            Kind::Optional(ref inner) => {
                let or_empty = matches!(want, Want::Type(ty) if ty.is_list());
                let (choice, ty) =
                    self.step_as_choice(inner, &if or_empty { want.clone() } else { want.inner() });
                (Expr::Optional { choice, or_empty }, if or_empty { ty } else { ty.optional() })
            }
            Kind::Look { positive, ref inner } => (
                Expr::Look { positive, choice: self.step_as_choice(inner, &Want::Nothing).0 },
                Type::unit(),
            ),
            Kind::Forced(ref inner) => {
                let (choice, ty) = self.step_as_choice(inner, want);
                (Expr::Forced { choice, text: self.model.demanded(inner) }, ty)
            }
            Kind::Between(gap) => (Expr::Between(gap), Type::unit()),
            Kind::Cut => (Expr::Cut, Type::unit()),
            Kind::Token(_) | Kind::Predicate { .. } | Kind::Unknown(_) => {
                let message = format!("`{}` cannot stand here", self.model.source(step.place));
                self.errors.push(Diagnostic::error(step.place, message));
                (Expr::Cut, Type::unit())
            }
        }
    }

    fn step_as_choice(&mut self, step: &Step, want: &Want) -> (Choice, Type) {
        match self.step(step, want, false) {
            (Expr::Group(choice), ty) => (choice, ty),
            (expr, ty) => {
                let end = End::Done { value: Value::Variables(vec![0]), counter: None };
                let starts = [&[step][..], &[]].map(|it| {
                    ByPass::new(|pass| self.model.starts(pass).sequence(it.iter().copied()))
                });
                (Choice { alts: vec![Alt::new(vec![expr], end, starts.into())] }, ty)
            }
        }
    }
}

/// The steps that make the value of an alternative without an action.
fn default_value(alt: &model::Alt) -> Vec<usize> {
    let named = positions(alt, |step| step.name.is_some());
    let varying = positions(alt, |step| !step.is_test() && !step.is_punctuation);
    let mut first = positions(alt, |step| !step.is_test());
    first.truncate(1);
    [named, varying, first].into_iter().find(|steps| !steps.is_empty()).unwrap_or_default()
}

/// If a step is a predicate, the earlier steps whose names it has.
fn arguments_of_predicate(alt: &model::Alt, index: usize) -> Vec<usize> {
    let Kind::Predicate { code, .. } = &alt.steps[index].kind else { return Vec::new() };
    let mut named =
        positions(alt, |step| step.name.as_ref().is_some_and(|it| code.contains(&it.text)));
    named.retain(|&earlier| earlier < index);
    named
}

fn name_of(alt: &model::Alt, index: usize) -> String {
    alt.steps[index].name.as_ref().map_or_else(|| format!("item{index}"), |name| name.text.clone())
}

/// The name of a binding as Rust spells it.
pub fn variable(name: &str) -> String {
    match syn::parse_str::<syn::Ident>(name) {
        Ok(_) if name != "gen" => name.to_owned(),
        _ if matches!(name, "_" | "self" | "Self" | "super" | "crate") => format!("{name}_"),
        _ => format!("r#{name}"),
    }
}

fn positions(alt: &model::Alt, wanted: impl Fn(&Step) -> bool) -> Vec<usize> {
    (0..alt.steps.len()).filter(|&index| wanted(&alt.steps[index])).collect()
}
