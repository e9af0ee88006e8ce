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
            for (fixity, alt) in
                tighter.flat_map(|(fixity, alts)| alts.iter().map(move |it| (*fixity, it)))
            {
                if fixity != Fixity::None {
                    let mut alt = alt.clone();
                    alt.items[0].item.kind = ItemKind::Rule(name(rung));
                    alts.push(alt);
                }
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
