//! The text that Python's `dis` prints.

mod argument;
mod dot;

use std::fmt::Write;

use self::argument::Listing;
use crate::opcode::cache_fields;
use crate::{Code, Instruction};

/// The flags of `python -m dis`.
#[derive(Clone, Copy, Debug, Default)]
pub struct DisOptions {
    /// `-C`
    pub show_caches: bool,
    /// `-O`
    pub show_offsets: bool,
    /// `-P`
    pub show_positions: bool,
    /// `-S`. Code that has not run has no specialised instructions, but its caches have counters.
    pub specialized: bool,
}

const NAME_WIDTH: usize = 20;
const ARGUMENT_WIDTH: usize = 5;

impl<'m> Code<'m> {
    /// What `dis.dis` prints, for this code object and all those inside it.
    pub fn dis(self, options: DisOptions) -> String {
        let mut out = String::new();
        for (index, code) in self.with_descendants().enumerate() {
            if index > 0 {
                let _ = writeln!(out, "\nDisassembly of {code}:");
            }
            write(&Listing::of(code), options, &mut out);
        }
        out
    }

    fn with_descendants(self) -> impl Iterator<Item = Code<'m>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let code = pending.pop()?;
            let first = pending.len();
            pending.extend(code.children());
            pending[first..].reverse();
            Some(code)
        })
    }
}

fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}

fn pad(out: &mut String, count: usize) {
    const SPACES: &str = "                                ";
    (0..count)
        .step_by(SPACES.len())
        .for_each(|done| *out += &SPACES[..SPACES.len().min(count - done)]);
}

/// A number at the right of a column. `write!` is too slow for one on each line.
fn number(out: &mut String, value: u32, width: usize) {
    let count = digits(value as usize);
    pad(out, width.saturating_sub(count));
    out.extend(
        (0..count as u32)
            .rev()
            .map(|place| char::from(b'0' + (value / 10u32.pow(place) % 10) as u8)),
    );
}

fn position(instruction: &Instruction) -> String {
    let Some((line, end_line)) = instruction.lines else { return "  --".to_owned() };
    let [start, end] = <[_; 2]>::from(instruction.columns)
        .map(|it| it.map_or("?".to_owned(), |it| it.to_string()));
    format!("{line}:{start}-{end_line}:{end}")
}

/// The width of the first column, which is left out if it would say nothing.
fn place_width(instructions: &[Instruction], options: DisOptions) -> usize {
    let placed = || instructions.iter().filter_map(|it| Some((it.lines?.0, it)));
    if options.show_positions {
        return placed().map(|(_, it)| position(it).len().max(7) + 1).max().unwrap_or(0);
    }
    let least = if placed().count() < instructions.len() { 4 } else { 3 };
    placed()
        .map(|(line, _)| line)
        .filter(|&line| line != 0)
        .max()
        .map_or(0, |line| line.to_string().len().max(least))
}

fn write(listing: &Listing, options: DisOptions, out: &mut String) {
    let place_width = place_width(&listing.instructions, options);
    let offset_width = digits(listing.code.code().len() - 2).max(4);
    let label_width = 4 + digits(listing.labels.len());
    let margin = |out: &mut String, label: Option<u32>, offset: u32| {
        pad(out, label_width - label.map_or(0, |label| digits(label as usize) + 2));
        if let Some(label) = label {
            let _ = write!(out, "L{label}:");
        }
        if options.show_offsets {
            number(out, offset, offset_width + 1);
            *out += "  ";
        }
        *out += "     ";
    };
    let mut last_line = None;
    for instruction in &listing.instructions {
        let line = instruction.lines.map(|(line, _)| line);
        let starts_line = last_line.replace(line) != Some(line);
        if place_width > 0 {
            if starts_line && instruction.offset > 0 {
                out.push('\n');
            }
            let _ = match line {
                _ if options.show_positions => {
                    write!(out, "{:place_width$}", position(instruction))
                }
                Some(line @ 0..) if starts_line => {
                    number(out, line as u32, place_width);
                    Ok(())
                }
                Some(line) if starts_line => write!(out, "{line:>place_width$}"),
                None if starts_line => write!(out, "{:>place_width$}", "--"),
                _ => {
                    pad(out, place_width);
                    Ok(())
                }
            };
            out.push(' ');
        }
        margin(out, listing.label(instruction.offset), instruction.offset);
        listing.write(instruction, out);
        out.push('\n');
        let fields = if options.show_caches { cache_fields(instruction.op) } else { &[] };
        let units = fields
            .iter()
            .flat_map(|&(name, size)| (0..size).map(move |at| (at == 0).then_some(name)));
        for (index, field) in units.enumerate() {
            if place_width > 0 {
                let place =
                    if options.show_positions { position(instruction) } else { String::new() };
                let _ = write!(out, "{place:place_width$} ");
            }
            margin(out, None, instruction.offset + 2 + 2 * index as u32);
            let _ = write!(out, "{:NAME_WIDTH$} {:ARGUMENT_WIDTH$}", "CACHE", 0);
            if let Some(field) = field {
                let value = if options.specialized && index == 0 {
                    instruction.op.first_counter()
                } else {
                    0
                };
                let _ = write!(out, " ({field}: {value})");
            }
            out.push('\n');
        }
    }
    for (index, it) in listing.code.handlers().enumerate() {
        let [start, end, target] =
            [it.start, it.end, it.target].map(|offset| listing.label(offset).unwrap_or(0));
        let (title, lasti) = (
            if index == 0 { "ExceptionTable:\n" } else { "" },
            if it.lasti { " lasti" } else { "" },
        );
        let _ = writeln!(out, "{title}  L{start} to L{end} -> L{target} [{}]{lasti}", it.depth);
    }
}
