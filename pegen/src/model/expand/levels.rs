//! Turns a precedence table into a ladder of rules.
//!
//! ```text
//! e:                          e:   e '+' e%1 | e%1
//!     %left    e '+' e        e%1: e%2 '^' e%1 | e%2
//!     %prefix  '-' e          e%2: '-' e%1 | NAME
//!     %right   e '^' e
//!     %operand NAME
//! ```
//!
//! A prefix operator goes among the operands, so that it can follow any other, as in `a ^ -b`.

use crate::Diagnostic;
use crate::syntax::{Alt, Fixity, Item, ItemKind, Origin, Rule, Text};

/// Leaves the loosest level in `rule`, and gives the others.
pub fn split(rule: &mut Rule) -> Result<Vec<Rule>, Diagnostic> {
    let Some(marked) = rule.alts.iter().position(|alt| alt.level.is_some()) else {
        return Ok(Vec::new());
    };
    let levels: Vec<(Fixity, &[Alt])> = rule
        .alts
        .chunk_by(|_, next| next.level.is_none())
        .filter_map(|alts| Some((alts[0].level?, alts)))
        .collect();
    if marked > 0 {
        let error = Diagnostic::error(rule.alts[0].place, "this alternative is in no level");
        return Err(error.help("start the table with a level, such as `%left`"));
    }
    if levels.iter().position(|level| level.0 == Fixity::Operand) != Some(levels.len() - 1) {
        let error = Diagnostic::error(rule.name.place, "a precedence table ends with its operands");
        return Err(error.help("write `%operand` once, before the last alternatives"));
    }
    let own = &rule.name;
    let name =
        |rung: usize| if rung == 0 { own.text.clone() } else { format!("{}%{rung}", own.text) };
    let (mut rungs, mut prefixes): (Vec<(Fixity, Vec<Alt>)>, _) = (Vec::new(), Vec::new());
    for &(fixity, alts) in &levels {
        let (this, next) = (name(rungs.len()), name(rungs.len() + 1));
        let operands = match fixity {
            Fixity::Left => [Some(&this), Some(&next)],
            Fixity::Right => [Some(&next), Some(&this)],
            Fixity::None => [Some(&next), Some(&next)],
            Fixity::Prefix => [None, Some(&this)],
            Fixity::Postfix => [Some(&this), None],
            Fixity::Operand => [None, None],
        };
        let alts = alts.iter().map(|alt| with_operands(alt, own, fixity, operands));
        let mut alts = alts.collect::<Result<Vec<_>, _>>()?;
        if fixity != Fixity::Operand {
            let tighter = if fixity == Fixity::Prefix { &this } else { &next };
            let items = alts.iter_mut().flat_map(|alt| &mut alt.items);
            items.for_each(|named| name_tighter(&mut named.item, &own.text, tighter));
        }
        if fixity == Fixity::None {
            forbid_chains(&mut alts);
        }
        match fixity {
            Fixity::Prefix => prefixes.append(&mut alts),
            Fixity::Operand => rungs.push((fixity, [std::mem::take(&mut prefixes), alts].concat())),
            _ => rungs.push((fixity, alts)),
        }
    }
    let mut rules = Vec::new();
    for (rung, (fixity, alts)) in rungs.iter().enumerate() {
        let mut alts = alts.clone();
        if *fixity == Fixity::Postfix {
            // What a postfix operator has ended is an operand again, as in `a! + b`.
            let tighter = rungs[rung + 1..].iter().filter(|it| it.0 != Fixity::Operand);
            for mut alt in tighter.flat_map(|(_, alts)| alts).cloned() {
                alt.items[0].item.kind = ItemKind::Rule(name(rung));
                alts.push(alt);
            }
        }
        if *fixity != Fixity::Operand {
            alts.push(Alt::of(
                [Item { kind: ItemKind::Rule(name(rung + 1)), place: own.place }],
                own.place,
            ));
        }
        let level = Rule::new(Text { text: name(rung), place: own.place }, Origin::Level);
        rules.push(Rule { ty: rule.ty.clone(), label: rule.label.clone(), alts, ..level });
    }
    rule.alts = rules.remove(0).alts;
    Ok(rules)
}

/// Puts the rule of the next tighter level in the place of each `^table`.
fn name_tighter(item: &mut Item, table: &str, tighter: &str) {
    match &mut item.kind {
        ItemKind::Rule(name) if name.strip_prefix('^') == Some(table) => *name = tighter.to_owned(),
        _ => item.parts_mut().into_iter().for_each(|part| name_tighter(part, table, tighter)),
    }
}

/// Lets no operator of a `%none` level follow an operand of one. To leave it over is not enough,
/// since a looser prefix or postfix operator would give it another try.
fn forbid_chains(alts: &mut [Alt]) {
    let operator = |alt: &Alt| {
        let items = alt.items[1..].iter().map(|named| &named.item).filter(|item| !item.is_test());
        let is_operand = |item: &&Item| item.name().is_some_and(|name| name.contains('%'));
        let first = items.clone().take(1);
        Alt::of(first.chain(items.skip(1).take_while(|item| !is_operand(item))).cloned(), alt.place)
    };
    let operators: Vec<_> = alts.iter().map(operator).collect();
    for alt in alts {
        let items = operators.iter().map(|operator| {
            let group = Item { kind: ItemKind::Group(vec![operator.clone()]), place: alt.place };
            Item { kind: ItemKind::NotAhead(Box::new(group)), place: alt.place }
        });
        alt.items.extend(Alt::of(items, alt.place).items);
    }
}

/// An operator's alternative, with the rules of its two operands in place of the table's.
fn with_operands(
    alt: &Alt,
    table: &Text,
    fixity: Fixity,
    [left, right]: [Option<&String>; 2],
) -> Result<Alt, Diagnostic> {
    let mut alt = Alt { level: None, ..alt.clone() };
    let last = alt.items.iter().rposition(|named| !named.item.is_test()).unwrap_or(0);
    let is_table = |index: usize| alt.items[index].item.name() == Some(&table.text);
    let name = &table.text;
    let (fits, shape) = match (left, right) {
        (Some(_), Some(_)) => {
            (is_table(0) && last > 0 && is_table(last), format!("{name} OPERATOR {name}"))
        }
        (Some(_), None) => (is_table(0) && last > 0, format!("{name} OPERATOR")),
        (None, Some(_)) => (!is_table(0) && is_table(last), format!("OPERATOR {name}")),
        (None, None) => (!is_table(0), format!("'(' {name} ')'")),
    };
    if !fits {
        let message = format!("this alternative does not fit a `{fixity}` level");
        return Err(Diagnostic::error(alt.place, message).help(format!("write it like `{shape}`")));
    }
    for (index, rule) in [(0, left), (last, right)] {
        if let Some(rule) = rule {
            alt.items[index].item.kind = ItemKind::Rule(rule.clone());
        }
    }
    Ok(alt)
}
