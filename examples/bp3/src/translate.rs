//! From the tree to SuperCollider.

use std::collections::HashSet;
use std::fmt::Display;

use pegasp_runtime::Error;
use pegasp_runtime::tree::{Node, preorder};

use crate::ast::{AnyNode, BPFile, Element, Note, Polymetric, SpecialFn};
use crate::refuse;
use crate::symbols::{self, Symbol};

/// The length of a note or a rest, in SuperCollider's beats.
const DURATION: f64 = 0.25;
const DEFAULT_WEIGHT: i32 = 127;
const MAX_NESTING: usize = 50;

pub fn file(file: &BPFile<'_>) -> Result<String, Error> {
    let symbols = symbols::gather(file)?;
    let key = |name, operation, is_set_by| Key {
        name,
        operation,
        is_set_by,
        setters: symbols::leading_to(&symbols, is_set_by),
    };
    let translator = Translator {
        stretch: key("stretch", "Pmul", |node| matches!(node, AnyNode::Polymetric(_))),
        transpose: key("ctranspose", "Padd", |node| matches!(node, AnyNode::SpecialFn(_))),
    };
    symbols.iter().map(|symbol| translator.definition(symbol)).collect()
}

/// A key of SuperCollider's events.
struct Key<'a> {
    name: &'static str,
    /// The pattern that combines a value with the one that an event has already.
    operation: &'static str,
    is_set_by: fn(AnyNode<'a>) -> bool,
    /// The symbols whose events may have a value for it.
    setters: HashSet<&'a str>,
}

impl<'a> Key<'a> {
    /// Applies a value to the `pattern` of `elements`. `Pbindf` would overwrite one set inside.
    fn apply(&self, value: impl Display, pattern: &str, elements: &[Element<'a>]) -> String {
        let Key { name, operation, .. } = self;
        let is_set =
            elements.iter().flat_map(|&element| preorder(element)).any(|node| match node {
                AnyNode::NonTerminal(symbol) => self.setters.contains(symbol.name),
                _ => (self.is_set_by)(node),
            });
        if is_set {
            format!("{operation}(\\{name}, {value}, {pattern})")
        } else {
            format!("Pbindf({pattern}, \\{name}, {value})")
        }
    }
}

struct Translator<'a> {
    stretch: Key<'a>,
    transpose: Key<'a>,
}

impl<'a> Translator<'a> {
    fn definition(&self, Symbol { name, rules }: &Symbol<'a>) -> Result<String, Error> {
        let weights: Vec<_> =
            rules.iter().map(|rule| rule.weight.map_or(DEFAULT_WEIGHT, |it| it.value)).collect();
        if weights.iter().all(|&weight| weight == 0) {
            return refuse(rules[0], format!("{name}, whose rules all have the weight 0"));
        }
        let choices = rules.iter().map(|rule| self.sequence(rule.right, 0));
        let choices = choices.collect::<Result<Vec<_>, _>>()?.join(", ");
        let pattern = match weights.as_slice() {
            [_] => choices,
            [first, others @ ..] if others.iter().all(|it| it == first) => {
                format!("Prand([{choices}], 1)")
            }
            _ => format!("Pwrand([{choices}], {weights:?}.normalizeSum, 1)"),
        };
        Ok(format!("Pdef({}, {pattern});\n", symbol(name)))
    }

    /// A `_transpose` holds to the end of its sequence, and adds to those before it.
    fn sequence(&self, elements: &[Element<'a>], depth: usize) -> Result<String, Error> {
        let mut parts = Vec::new();
        let mut semitones = 0;
        for run in elements.chunk_by(|_, next| next.as_special_fn().is_none()) {
            let patterns = |elements: &[Element<'a>]| -> Result<Vec<_>, _> {
                elements.iter().map(|&element| self.element(element, depth)).collect()
            };
            if let [Element::SpecialFn(function), notes @ ..] = run {
                semitones += i64::from(transposition(function)?);
                if !notes.is_empty() {
                    parts.push(self.transpose.apply(semitones, &pseq(&patterns(notes)?), notes));
                }
            } else {
                parts.extend(patterns(run)?);
            }
        }
        Ok(pseq(&parts))
    }

    fn element(&self, element: Element<'a>, depth: usize) -> Result<String, Error> {
        match element {
            Element::Note(note) => {
                Ok(format!("Pbind(\\midinote, {}, \\dur, {DURATION})", midi(note)?))
            }
            Element::Rest(_) => Ok(format!("Event.silent({DURATION})")),
            Element::NonTerminal(it) if it.name.starts_with(char::is_lowercase) => refuse(
                it,
                format!("{}: a note has an octave, and a non-terminal a capital", it.name),
            ),
            Element::NonTerminal(it) => Ok(format!("Pdef({})", symbol(it.name))),
            Element::Polymetric(it) => self.polymetric(it, depth + 1),
            Element::Variable(_) => refuse(element, "a variable"),
            Element::Flag(_) => refuse(element, "a flag"),
            Element::HomoApply(_) => refuse(element, "a homomorphism"),
            _ => refuse(element, element.kind_name()),
        }
    }

    /// The voices sound together, each stretched to the length of the whole.
    fn polymetric(&self, node: &Polymetric<'a>, depth: usize) -> Result<String, Error> {
        if depth > MAX_NESTING {
            return refuse(node, format!("more than {MAX_NESTING} levels of braces"));
        }
        let others = node.voices.iter().filter_map(|voice| voice.as_polymetric());
        let mut voices = Vec::new();
        for voice in [node].into_iter().chain(others) {
            let pattern = self.sequence(voice.elements, depth)?;
            voices.push(match (length(node), beats(voice.elements)) {
                (0, _) | (_, 0) => return refuse(voice, "a voice that has no length"),
                (whole, own) if whole == own => pattern,
                (whole, own) => {
                    self.stretch.apply(format!("{whole}/{own}"), &pattern, voice.elements)
                }
            });
        }
        Ok(if voices.len() == 1 {
            voices.concat()
        } else {
            format!("Ppar([{}])", voices.join(", "))
        })
    }
}

fn length(node: &Polymetric<'_>) -> i64 {
    node.beats.map_or_else(|| beats(node.elements), i64::from)
}

/// A non-terminal counts as one beat, as a note or a rest does.
fn beats(elements: &[Element<'_>]) -> i64 {
    let of_one = |element: &Element<'_>| match element {
        Element::SpecialFn(_) => 0,
        Element::Polymetric(node) => length(node),
        _ => 1,
    };
    elements.iter().map(of_one).sum()
}

fn transposition(function: &SpecialFn<'_>) -> Result<i32, Error> {
    match (function.name, function.arguments) {
        ("transpose", [semitones]) if let Ok(semitones) = semitones.parse() => Ok(semitones),
        ("transpose", _) => refuse(function, "this _transpose: it takes one whole number"),
        (name, _) => refuse(function, format!("_{name}: only _transpose")),
    }
}

/// `do4` and `C4` are 60.
fn midi(note: &Note<'_>) -> Result<i32, Error> {
    let (pitch, octave) = note.name.split_at(note.name.len() - 1);
    let step = match pitch.trim_end_matches(['#', 'b']) {
        "do" | "C" => 0,
        "re" | "D" => 2,
        "mi" | "E" => 4,
        "fa" | "F" => 5,
        "sol" | "G" => 7,
        "la" | "A" => 9,
        _ => 11,
    };
    let accidental = i32::from(pitch.ends_with('#')) - i32::from(pitch.ends_with('b'));
    match octave.parse().map(|octave: i32| 12 * (octave + 1) + step + accidental) {
        Ok(number @ ..128) => Ok(number),
        _ => refuse(note, "a note above G9, the highest in MIDI"),
    }
}

fn pseq(patterns: &[String]) -> String {
    match patterns {
        // `Pseq` refuses an empty list.
        [] => "Pseq([Event.silent(0)], 1)".to_owned(),
        _ => format!("Pseq([{}], 1)", patterns.join(", ")),
    }
}

fn symbol(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        format!("\\{name}")
    } else {
        format!("'{}'", name.replace('\'', "\\'"))
    }
}
