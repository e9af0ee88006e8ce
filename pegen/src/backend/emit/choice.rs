//! Ordered choices and their alternatives.
//!
//! Each becomes an expression that gives the value, or leaves by one of the jumps in [`Exits`].
//! Whoever catches a failure backtracks, so a failure that is only passed on costs nothing.

use pegasp_runtime::internal::TokenSet;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Emitter;
use super::step::lent_list;
use crate::backend::ir::{Alt, Call, Choice, End, Expr, Value};

/// The jumps by which code fails.
#[derive(Clone)]
pub struct Exits {
    /// Having consumed nothing.
    pub clean: TokenStream,
    /// Having consumed tokens, or maybe so.
    pub dirty: TokenStream,
    /// After a cut.
    pub cut: TokenStream,
}

impl Exits {
    pub fn new(clean: TokenStream, dirty: TokenStream) -> Exits {
        Exits { clean, cut: dirty.clone(), dirty }
    }

    pub fn all(jump: TokenStream) -> Exits {
        Exits::new(jump.clone(), jump)
    }
}

/// What is so where a choice starts.
#[derive(Clone, Copy)]
pub struct Site {
    /// The next token was examined and is one of these, unless they are all.
    pub known: TokenSet,
    /// The number of the variable of the first step.
    pub variable: usize,
    /// Whether the value is used.
    pub wanted: bool,
}

impl Site {
    pub const START: Site = Site { known: TokenSet::ALL, variable: 0, wanted: true };
}

impl Emitter<'_, '_> {
    /// A choice whose alternatives have spans of their own.
    pub fn group(&mut self, choice: &Choice, site: Site, exits: &Exits) -> TokenStream {
        let exits = Exits::new(exits.clean.clone(), exits.dirty.clone());
        let code = self.choice(choice, Site { variable: 0, ..site }, &exits);
        if has_action(choice) { quote!({ let start = self.cursor.pos; #code }) } else { code }
    }

    pub fn choice(&mut self, choice: &Choice, site: Site, exits: &Exits) -> TokenStream {
        let mut rivals = rivals(choice, site.known);
        let clean = &exits.clean;
        match rivals.len() {
            0 if choice.alts.is_empty() => quote!(#clean),
            0 => quote!({ self.cursor.peek(); #clean }),
            1 => self.in_order(&rivals.remove(0).1, site, exits),
            _ => {
                let mut arms = Vec::new();
                for (known, alts) in rivals {
                    if let Some(pattern) = self.sets.pattern(known) {
                        let code = self.in_order(&alts, Site { known, ..site }, exits);
                        arms.push(quote!(#pattern => #code,));
                    }
                }
                quote!(match self.cursor.peek() { #(#arms)* _ => #clean, })
            }
        }
    }

    /// Tries alternatives one after the other.
    fn in_order(&mut self, alts: &[&Alt], site: Site, exits: &Exits) -> TokenStream {
        let (done, mark) = (self.label("done"), self.fresh("mark"));
        let (mut attempts, mut backtracks) = (Vec::new(), false);
        for (index, alt) in alts.iter().enumerate() {
            let later = &alts[index + 1..];
            if later.is_empty() {
                let last = self.guarded_alt(alt, site, exits);
                let mark = backtracks.then(|| quote!(let #mark = self.cursor.pos;));
                return match index {
                    0 => last,
                    _ => quote!(#done: { #mark #(#attempts)* #last }),
                };
            }
            let (next, undo) = (self.label("next"), self.label("undo"));
            let has_rival = later.iter().any(|it| it.guard.overlaps(alt.guard & site.known));
            let dirty = if has_rival { quote!(break #undo) } else { exits.dirty.clone() };
            let own = Exits { clean: quote!(break #next), dirty, cut: exits.cut.clone() };
            let code = self.guarded_alt(alt, site, &own);
            backtracks |= has_rival;
            attempts.push(if has_rival {
                let rewind = self.rewind(&mark);
                quote!(#next: { #undo: { break #done (#code); } #rewind })
            } else {
                quote!(#next: { break #done (#code); })
            });
        }
        exits.clean.clone()
    }

    fn guarded_alt(&mut self, alt: &Alt, site: Site, exits: &Exits) -> TokenStream {
        let clean = &exits.clean;
        let known = site.known & alt.guard;
        let guard = (known != site.known).then(|| {
            let test = self.next_is(alt.guard);
            quote!(if !(#test) { #clean; })
        });
        let code = self.alt(alt, Site { known, ..site }, exits);
        quote!({ #guard #code })
    }

    fn alt(&mut self, alt: &Alt, mut site: Site, exits: &Exits) -> TokenStream {
        let mut exits = exits.clone();
        let mut code = TokenStream::new();
        for (index, step) in alt.steps.iter().enumerate() {
            if *step == Expr::Cut {
                exits = Exits::all(exits.cut);
            }
            let wanted = uses(&alt.steps[index..], &alt.end, site.variable, site.wanted);
            let value = self.step(step, Site { wanted, ..site }, &exits);
            let name = format_ident!("v{}", site.variable);
            if wanted && matches!(step, Expr::Repeat { lent: true, .. }) {
                let list = lent_list(site.variable);
                code.extend(quote!(let mut #list = runtime::List::new();));
            }
            if wanted {
                code.extend(quote!(let #name = #value;));
            } else if *step != Expr::Cut {
                code.extend(quote!(#value;));
            }
            site.variable += 1;
            let is_test = matches!(
                step,
                Expr::Cut | Expr::Look { .. } | Expr::Between(_) | Expr::Predicate { .. }
            );
            if !is_test {
                site.known = TokenSet::ALL;
                exits.clean = exits.dirty.clone();
            }
        }
        code.extend(match &alt.end {
            End::Choice(choice) => self.choice(choice, site, &exits),
            End::Done { value, counter } => {
                let (reach, value) = (self.reach(*counter), value_of(value, site, &exits.dirty));
                quote!(#reach #value)
            }
        });
        code
    }
}

fn names(variables: &[usize]) -> Vec<proc_macro2::Ident> {
    variables.iter().map(|variable| format_ident!("v{variable}")).collect()
}

/// The code that runs an action, and the code that fails its alternative after that.
pub fn run_or_give_up(call: &Call, fail: &TokenStream) -> (TokenStream, TokenStream) {
    let (action, arguments) = (format_ident!("action_{}", call.action), names(&call.arguments));
    let Call { id, may_end_in_layout, .. } = call;
    let run = quote!(#action(self.cursor.action(start, #may_end_in_layout), #(#arguments),*));
    (run, quote!({ self.cursor.action_failed(#id, start); #fail }))
}

fn value_of(value: &Value, site: Site, fail: &TokenStream) -> TokenStream {
    match value {
        Value::Variables(_) if !site.wanted => TokenStream::new(),
        Value::Variables(variables) => match names(variables).as_slice() {
            [only] => quote!(#only),
            names => quote!((#(#names),*)),
        },
        Value::Action(call) => {
            let ((call, give_up), value) =
                (run_or_give_up(call, fail), site.wanted.then(|| quote!(value)));
            quote!(let Some(value) = #call else #give_up; #value)
        }
        Value::Fail(Some(call)) => {
            let (call, give_up) = run_or_give_up(call, fail);
            quote!(#call; #give_up)
        }
        Value::Fail(None) => fail.clone(),
    }
}

/// Parts the alternatives into groups such that no token starts those of two groups.
fn rivals(choice: &Choice, known: TokenSet) -> Vec<(TokenSet, Vec<&Alt>)> {
    let mut groups: Vec<TokenSet> = Vec::new();
    for guard in choice.alts.iter().map(|alt| alt.guard & known).filter(|it| !it.is_empty()) {
        let place = groups.iter().position(|group| group.overlaps(guard)).unwrap_or(groups.len());
        let joined = groups.extract_if(.., |group| group.overlaps(guard)).fold(guard, |a, b| a | b);
        groups.insert(place, joined);
    }
    let members = |set| choice.alts.iter().filter(|alt| alt.guard.overlaps(set)).collect();
    groups.into_iter().map(|set| (set, members(set))).collect()
}

/// Whether a variable is needed in the rest of an alternative.
fn uses(steps: &[Expr], end: &End, variable: usize, wanted: bool) -> bool {
    let tests_it = |step: &Expr| matches!(step, Expr::Predicate { call, .. } if call.arguments.contains(&variable));
    steps.iter().any(tests_it)
        || match end {
            End::Choice(choice) => {
                choice.alts.iter().any(|alt| uses(&alt.steps, &alt.end, variable, wanted))
            }
            End::Done { value: Value::Variables(all), .. } => wanted && all.contains(&variable),
            End::Done { value: Value::Action(call) | Value::Fail(Some(call)), .. } => {
                call.arguments.contains(&variable)
            }
            End::Done { value: Value::Fail(None), .. } => false,
        }
}

fn has_action(choice: &Choice) -> bool {
    let is_predicate = |step: &Expr| matches!(step, Expr::Predicate { .. });
    choice.alts.iter().any(|alt| {
        alt.steps.iter().any(is_predicate)
            || match &alt.end {
                End::Choice(rest) => has_action(rest),
                End::Done { value, .. } => matches!(value, Value::Action(_) | Value::Fail(Some(_))),
            }
    })
}
