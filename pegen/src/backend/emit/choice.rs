//! Ordered choices and their alternatives.
//!
//! Each becomes an expression that gives the value, or leaves by one of the jumps in [`Exits`].
//! Whoever catches a failure backtracks, so a failure that is only passed on costs nothing.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Emitter;
use super::step::lent_list;
use crate::backend::ir::{Alt, Call, Choice, End, Expr, Value};
use crate::backend::token_set::TokenSet;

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

    /// Notes, for the error message, which tokens would do here.
    pub fn expect(&mut self, set: TokenSet) -> Option<TokenStream> {
        (!self.is_quick() && !set.is_empty()).then(|| {
            let list = self.sets.list(set);
            quote!(self.cursor.expect(#list);)
        })
    }

    pub fn choice(&mut self, choice: &Choice, site: Site, exits: &Exits) -> TokenStream {
        let expected = choice.alts.iter().fold(TokenSet::NONE, |set, alt| set | alt.expected);
        let expect = (site.known == TokenSet::ALL).then(|| self.expect(expected)).flatten();
        let mut rivals = rivals(choice, site.known);
        let clean = &exits.clean;
        let code = match rivals.len() {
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
        };
        if expect.is_some() { quote!({ #expect #code }) } else { code }
    }

    /// Tries alternatives one after the other.
    fn in_order(&mut self, alts: &[&Alt], site: Site, exits: &Exits) -> TokenStream {
        let (done, mark) = (self.label("done"), self.fresh("mark"));
        let (mut attempts, mut backtracks) = (Vec::new(), false);
        for (index, alt) in alts.iter().enumerate() {
            let later = &alts[index + 1..];
            if later.is_empty() {
                let last = self.guarded_alt(alt, site, exits, false);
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
            let code = self.guarded_alt(alt, site, &own, has_rival);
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

    fn guarded_alt(
        &mut self,
        alt: &Alt,
        site: Site,
        exits: &Exits,
        has_rival: bool,
    ) -> TokenStream {
        let clean = &exits.clean;
        let mut guards = Vec::new();
        let known = site.known & alt.guard;
        if known != site.known {
            guards.push(self.sets.test(&quote!(self.cursor.peek()), alt.guard));
        }
        // Where the second token mostly fits, testing it twice costs more than backtracking.
        if has_rival && alt.second.len() <= 4 {
            guards.push(self.sets.test(&quote!(self.cursor.peek_second()), alt.second));
        }
        let guard = (!guards.is_empty()).then(|| quote!(if !(#(#guards)&&*) { #clean; }));
        let code = self.alt(alt, Site { known, ..site }, exits);
        quote!({ #guard #code })
    }

    fn alt(&mut self, alt: &Alt, mut site: Site, exits: &Exits) -> TokenStream {
        let mut exits = exits.clone();
        let mut code = TokenStream::new();
        for step in &alt.steps {
            if *step == Expr::Cut {
                exits = Exits::all(exits.cut);
            }
            let wanted = uses(&alt.end, site.variable, site.wanted);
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
            if !matches!(step, Expr::Cut | Expr::Look { .. }) {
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

fn value_of(value: &Value, site: Site, fail: &TokenStream) -> TokenStream {
    let names = |variables: &[usize]| -> Vec<_> {
        variables.iter().map(|variable| format_ident!("v{variable}")).collect()
    };
    let run = |call: &Call| {
        let (action, arguments) = (format_ident!("action_{}", call.action), names(&call.arguments));
        let trim = call.may_end_in_layout;
        quote!(#action(self.cursor.action(start, #trim), #(#arguments),*))
    };
    let give_up = quote!({ self.cursor.action_failed(); #fail });
    match value {
        Value::Variables(_) if !site.wanted => TokenStream::new(),
        Value::Variables(variables) => match names(variables).as_slice() {
            [only] => quote!(#only),
            names => quote!((#(#names),*)),
        },
        Value::Action(call) => {
            let (call, value) = (run(call), site.wanted.then(|| quote!(value)));
            quote!(let Some(value) = #call else #give_up; #value)
        }
        Value::Fail(Some(call)) => {
            let call = run(call);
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

/// Whether a variable is needed at the end of an alternative.
fn uses(end: &End, variable: usize, wanted: bool) -> bool {
    match end {
        End::Choice(choice) => choice.alts.iter().any(|alt| uses(&alt.end, variable, wanted)),
        End::Done { value: Value::Variables(all), .. } => wanted && all.contains(&variable),
        End::Done { value: Value::Action(call) | Value::Fail(Some(call)), .. } => {
            call.arguments.contains(&variable)
        }
        End::Done { value: Value::Fail(None), .. } => false,
    }
}

fn has_action(choice: &Choice) -> bool {
    choice.alts.iter().any(|alt| match &alt.end {
        End::Choice(rest) => has_action(rest),
        End::Done { value, .. } => matches!(value, Value::Action(_) | Value::Fail(Some(_))),
    })
}
