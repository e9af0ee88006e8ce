//! pest, with silent rules for all that the tree does not need.

use json::{Arena, Value, decode};
use pest::Parser;
use pest::iterators::Pair;

use crate::lists::Lists;

#[derive(pest_derive::Parser)]
#[grammar = "json.pest"]
struct Grammar;

pub fn parse<'a>(arena: &'a Arena, source: &'a str) -> Option<Value<'a>> {
    value(Grammar::parse(Rule::document, source).ok()?.next()?, &mut Lists::new(arena))
}

fn value<'a>(pair: Pair<'a, Rule>, lists: &mut Lists<'a>) -> Option<Value<'a>> {
    Some(match pair.as_rule() {
        Rule::string => Value::String(string(pair.as_str(), lists.arena)?),
        Rule::number if pair.as_str().contains(['.', 'e', 'E']) => {
            Value::Float(decode::float(pair.as_str())?)
        }
        Rule::number => decode::integer(pair.as_str())?,
        Rule::object => {
            let (mut parts, before) = (pair.into_inner(), lists.members.len());
            while let Some(name) = parts.next() {
                let member = (string(name.as_str(), lists.arena)?, value(parts.next()?, lists)?);
                lists.members.push(member);
            }
            Value::Object(lists.object(lists.members.len() - before))
        }
        Rule::array => {
            let before = lists.items.len();
            for item in pair.into_inner() {
                let item = value(item, lists)?;
                lists.items.push(item);
            }
            Value::Array(lists.array(lists.items.len() - before))
        }
        Rule::yes => Value::Bool(true),
        Rule::no => Value::Bool(false),
        _ => Value::Null,
    })
}

fn string<'a>(text: &'a str, arena: &'a Arena) -> Option<&'a str> {
    let has = |wanted: fn(u8) -> bool| text.bytes().fold(false, |found, byte| found | wanted(byte));
    if has(|byte| byte < b' ') {
        return None;
    }
    Some(if has(|byte| byte == b'\\') {
        decode::unescape(text, arena)
    } else {
        decode::unquote(text)
    })
}
