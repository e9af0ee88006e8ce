//! Makes a plain rule of a rule with parameters, for each list of arguments that it is called with.

use std::collections::HashMap;

use crate::Diagnostic;
use crate::model::types::replace_names;
use crate::syntax::{Alt, Item, ItemKind, Origin, Place, Rule, Text};

/// A rule that calls itself with ever larger arguments is stopped by one of these.
const MAX_INSTANCES: usize = 5000;
const MAX_ARGUMENT_LENGTH: usize = 1000;

/// A rule with parameters, and its arguments as they are written.
type Key = (usize, Vec<String>);
/// By parameter, its argument.
type Arguments<'a> = HashMap<&'a str, &'a Item>;

struct Instances<'i> {
    /// The written rules, and then the instances with no alternatives.
    heads: Vec<Rule>,
    ids: HashMap<String, usize>,
    known: HashMap<Key, usize>,
    /// By instance, its rule and its arguments.
    calls: Vec<(usize, Vec<Item>)>,
    errors: &'i mut Vec<Diagnostic>,
    has_no_end: bool,
}

/// `None` if there is no end to the instances.
pub fn instantiate(rules: &mut Vec<Rule>, errors: &mut Vec<Diagnostic>) -> Option<()> {
    let ids =
        rules.iter().enumerate().rev().map(|(id, rule)| (rule.name.text.clone(), id)).collect();
    let (heads, known, calls) = (rules.clone(), HashMap::new(), Vec::new());
    let mut instances = Instances { heads, ids, known, calls, errors, has_no_end: false };
    for rule in rules.iter_mut() {
        match rule.parameters.is_empty() {
            true => instances.alts(&mut rule.alts, &Arguments::new()),
            false => (rule.alts, rule.ty) = (Vec::new(), None),
        }
    }
    let written = rules.len();
    while let Some((template, items)) = instances.calls.get(rules.len() - written).cloned() {
        let Rule { parameters, mut alts, .. } = instances.heads[template].clone();
        instances.alts(&mut alts, &parameters.iter().map(|it| &*it.text).zip(&items).collect());
        rules.push(Rule { alts, ..instances.heads[rules.len()].clone() });
    }
    (!instances.has_no_end).then_some(())
}

impl Instances<'_> {
    fn alts(&mut self, alts: &mut [Alt], arguments: &Arguments) {
        for named in alts.iter_mut().flat_map(|alt| &mut alt.items) {
            named.ty = named.ty.as_ref().map(|ty| self.with_types(ty, arguments));
            self.item(&mut named.item, arguments);
        }
    }

    fn item(&mut self, item: &mut Item, arguments: &Arguments) {
        match &mut item.kind {
            ItemKind::Rule(name) | ItemKind::Token(name) => {
                if let Some(&argument) = arguments.get(name.as_str()) {
                    *item = argument.clone();
                }
            }
            ItemKind::Instance(name, items) => {
                items.iter_mut().for_each(|item| self.item(item, arguments));
                if let Some(id) = self.instance(name, items, item.place) {
                    item.kind = ItemKind::Rule(self.heads[id].name.text.clone());
                }
            }
            ItemKind::Group(alts) => self.alts(alts, arguments),
            _ => item.parts_mut().into_iter().for_each(|part| self.item(part, arguments)),
        }
    }

    /// The index of the rule for a call. The checks report one that does not fit.
    fn instance(&mut self, name: &str, items: &[Item], place: Place) -> Option<usize> {
        let template =
            *self.ids.get(name).filter(|&&id| self.heads[id].parameters.len() == items.len())?;
        let shown: Vec<_> = items.iter().map(Item::to_string).collect();
        // Groups that look alike may differ in their names and actions.
        let key =
            (template, items.iter().map(|item| format!("{item}{:?}", groups_in(item))).collect());
        if let Some(&id) = self.known.get(&key) {
            return Some(id);
        }
        let has_long_type =
            |item| self.type_of(item).is_some_and(|it| it.len() > MAX_ARGUMENT_LENGTH);
        if items.iter().any(has_long_type)
            || self.calls.len() == MAX_INSTANCES
            || shown.iter().any(|it| it.len() > MAX_ARGUMENT_LENGTH)
        {
            if !std::mem::replace(&mut self.has_no_end, true) {
                let message = format!("`{name}` is called with ever new arguments");
                let help = "where a rule calls itself, pass its parameters on as they are";
                self.errors.push(Diagnostic::error(place, message).help(help));
            }
            return None;
        }
        let (id, rule) = (self.heads.len(), self.heads[template].clone());
        let mut text = format!("{name}<{}>", shown.join(", "));
        while self.ids.contains_key(&text) {
            text.push('%');
        }
        let arguments = rule.parameters.iter().map(|it| &*it.text).zip(items).collect();
        let ty = rule.ty.as_ref().map(|ty| self.with_types(ty, &arguments));
        let head = Rule::new(Text { text: text.clone(), ..rule.name }, Origin::Instance);
        self.heads.push(Rule {
            ty,
            memo: rule.memo,
            recovers: rule.recovers,
            label: rule.label,
            ..head
        });
        self.ids.insert(text, id);
        self.known.insert(key, id);
        self.calls.push((template, items.to_vec()));
        Some(id)
    }

    /// A type, with that of each argument in place of its parameter.
    fn with_types(&mut self, ty: &Text, arguments: &Arguments) -> Text {
        let text = replace_names(&ty.text, |name| {
            let argument = arguments.get(name)?;
            Some(self.type_of(argument).unwrap_or_else(|| {
                let error =
                    Diagnostic::error(argument.place, "the type of this argument is not known");
                let error = error.related(ty.place, "needed here");
                self.errors.push(error.help("make it a rule of its own, with a type"));
                "()".to_owned()
            }))
        });
        Text { text, place: ty.place }
    }

    fn type_of(&self, item: &Item) -> Option<String> {
        Some(match &item.kind {
            ItemKind::Token(_) | ItemKind::Literal(_) | ItemKind::SoftKeyword(_) => {
                "Token".to_owned()
            }
            ItemKind::Rule(name) => {
                let ty = self.ids.get(name).and_then(|&id| self.heads[id].ty.as_ref());
                ty.map_or("()", |ty| &ty.text).to_owned()
            }
            ItemKind::Optional(inner) => format!("Option<{}>", self.type_of(inner)?),
            ItemKind::ZeroOrMore(element)
            | ItemKind::OneOrMore(element)
            | ItemKind::Gather { element, .. } => {
                format!("&'a [{}]", self.type_of(element)?)
            }
            ItemKind::Forced(inner) => self.type_of(inner)?,
            ItemKind::Group(alts) => match (&alts[0].items[..], &alts[0].action) {
                ([only], None) => self.type_of(&only.item)?,
                _ => return None,
            },
            _ => return None,
        })
    }
}

/// The places of the groups in an item that have names or actions.
fn groups_in(item: &Item) -> Vec<Place> {
    let has_code = |alt: &Alt| alt.action.is_some() || alt.items.iter().any(|it| it.name.is_some());
    let own = matches!(&item.kind, ItemKind::Group(alts) if alts.iter().any(has_code));
    item.parts().into_iter().flat_map(groups_in).chain(own.then_some(item.place)).collect()
}
