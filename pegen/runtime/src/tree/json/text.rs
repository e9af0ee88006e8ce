//! From the text of JSON to [`Data`].
//!
//! serde_json reads deep nesting and exact floats only with features that change it for a whole
//! program, so the text goes through a parser of events.

use std::borrow::Cow;

use json_event_parser::{JsonEvent, JsonSyntaxError, LowLevelJsonParser};

use crate::Arena;
use crate::tree::Data;

pub(super) fn parse<'d>(arena: &'d Arena, mut text: &'d [u8]) -> Result<Data<'d>, String> {
    let mut parser = LowLevelJsonParser::new().with_max_stack_size(usize::MAX);
    // The values and the keys of all that is open, and where those of each level start.
    let (mut values, mut keys, mut open) = (Vec::new(), Vec::new(), Vec::new());
    let store = |text: Cow<'d, str>| match text {
        Cow::Borrowed(text) => text,
        Cow::Owned(text) => &*arena.alloc_str(&text),
    };
    loop {
        let step = parser.parse_next(text, true);
        text = &text[step.consumed_bytes..];
        let Some(event) = step.event else { return Ok(values.pop().unwrap_or(Data::Null)) };
        match event.map_err(describe)? {
            JsonEvent::Null => values.push(Data::Null),
            JsonEvent::Boolean(value) => values.push(Data::Bool(value)),
            JsonEvent::Number(digits) => values.push(number(&digits)?),
            JsonEvent::String(value) => values.push(Data::Str(store(value))),
            JsonEvent::ObjectKey(key) => keys.push(store(key)),
            JsonEvent::StartArray | JsonEvent::StartObject => open.push((values.len(), keys.len())),
            JsonEvent::EndArray => {
                let (first, _) = open.pop().unwrap_or_default();
                let items = arena.alloc_slice_fill_iter(values.drain(first..));
                values.push(Data::List(items));
            }
            JsonEvent::EndObject => {
                let (first, first_key) = open.pop().unwrap_or_default();
                let entries = keys.drain(first_key..).zip(values.drain(first..));
                let entries = arena.alloc_slice_fill_iter(entries);
                values.push(Data::Map(entries));
            }
        }
    }
}

fn number(digits: &str) -> Result<Data<'static>, String> {
    // No integer is a negative zero.
    if digits != "-0"
        && let Ok(whole) = digits.parse().map(Data::Int).or_else(|_| digits.parse().map(Data::UInt))
    {
        return Ok(whole);
    }
    let value = digits.parse().ok().filter(|value: &f64| value.is_finite());
    value.map(Data::Float).ok_or_else(|| format!("the number {digits:.40} is out of range"))
}

/// serde_json takes the line and the column of its error from an ending of this form.
fn describe(error: JsonSyntaxError) -> String {
    let place = error.location().start;
    format!("{} at line {} column {}", error.message(), place.line + 1, place.column + 1)
}
