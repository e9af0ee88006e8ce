//! rust-peg, on bytes, with no tracking of expected tokens inside strings, numbers and blanks.

use json::{Arena, Member, Value, decode};

use crate::lists::Lists;

pub fn parse<'a>(arena: &'a Arena, source: &'a str) -> Option<Value<'a>> {
    grammar::document(source.as_bytes(), source, &mut Lists::new(arena)).ok()
}

peg::parser! {
    grammar grammar<'a>(source: &'a str, lists: &mut Lists<'a>) for [u8] {
        pub rule document() -> Value<'a> = _ value:value() _ { value }

        rule value() -> Value<'a>
            = text:string() { Value::String(text) }
            / number()
            / members:object() { Value::Object(members) }
            / items:array() { Value::Array(items) }
            / "true" { Value::Bool(true) }
            / "false" { Value::Bool(false) }
            / "null" { Value::Null }

        rule object() -> &'a [Member<'a>]
            = [b'{'] _ all:(member() ** ([b','] _)) [b'}'] { lists.object(all.len()) }

        rule array() -> &'a [Value<'a>]
            = [b'['] _ all:(item() ** ([b','] _)) [b']'] { lists.array(all.len()) }

        rule item() -> () = value:value() _ { lists.items.push(value) }

        rule member() -> () = name:string() _ [b':'] _ value:value() _ { lists.members.push((name, value)) }

        rule string() -> &'a str
            = start:position!() [b'"'] plain() escapes:(escape() plain())* [b'"'] end:position!() {
                let text = &source[start..end];
                if escapes.is_empty() { decode::unquote(text) } else { decode::unescape(text, lists.arena) }
            }

        rule plain() = quiet!{ [^ b'"' | b'\\' | 0..=0x1f]* }

        rule escape() -> () = [b'\\'] (
            [b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't']
            / [b'u'] [b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F']*<4>
        ) {}

        rule number() -> Value<'a> = quiet!{
            start:position!() [b'-']? ([b'0'] / digits())
            whole:position!() ([b'.'] digits())? ([b'e' | b'E'] [b'+' | b'-']? digits())?
            end:position!() {?
                let text = &source[start..end];
                if whole == end { decode::integer(text) } else { decode::float(text).map(Value::Float) }.ok_or("number")
            }
        }

        rule digits() = [b'0'..=b'9']+

        rule _ = quiet!{ [b' ' | b'\t' | b'\r' | b'\n']* }
    }
}
