//! A code object, to look at.

use std::borrow::Cow;
use std::fmt;

use num_bigint::BigInt;
use pegasp::Arena;
use pegasp::ast::{Text, Value, descend};

use crate::decode::{self, Handler, Instruction};
use crate::pool::{CodeObject, Id, Object, Pool, code_points};

/// A code object. Its methods are named after Python's `co_` attributes.
///
/// It displays as its `repr`, with the address 0.
#[derive(Clone, Copy)]
pub struct Code<'m> {
    pool: &'m Pool,
    fields: &'m CodeObject,
    filename: Id,
}

impl<'m> Code<'m> {
    pub(crate) fn new(pool: &'m Pool, id: Id, filename: Id) -> Option<Code<'m>> {
        let Object::Code(index) = pool.get(id) else { return None };
        Some(Code { pool, fields: pool.code(index), filename })
    }

    /// The name of the function or class, or one such as `<module>`.
    pub fn name(self) -> &'m str {
        self.pool.text(self.fields.name)
    }

    /// The name with the path to it: `Class.method`.
    pub fn qualname(self) -> &'m str {
        self.pool.text(self.fields.qualified_name)
    }

    /// The name of the source, with U+FFFD for what is not Unicode.
    pub fn filename(self) -> Cow<'m, str> {
        String::from_utf8_lossy(self.pool.bytes_of(self.filename))
    }

    /// The line of the definition, or of its first decorator.
    pub fn firstlineno(self) -> i32 {
        self.fields.first_line
    }

    /// Bits from [`flags`](crate::flags).
    pub fn flags(self) -> u32 {
        self.fields.flags
    }

    /// The most values that it has on the stack.
    pub fn stacksize(self) -> u32 {
        self.fields.stack_size
    }

    /// How many parameters take a positional argument, without `*args`.
    pub fn argcount(self) -> u32 {
        self.fields.signature.positional
    }

    /// How many parameters stand before `/`.
    pub fn posonlyargcount(self) -> u32 {
        self.fields.signature.positional_only
    }

    /// How many parameters stand after `*`, without `**kwargs`.
    pub fn kwonlyargcount(self) -> u32 {
        self.fields.signature.keyword_only
    }

    /// The bytecode.
    pub fn code(self) -> &'m [u8] {
        self.pool.bytes(self.fields.bytecode)
    }

    /// The places of the instructions, encoded.
    pub fn linetable(self) -> &'m [u8] {
        self.pool.bytes_of(self.fields.line_table)
    }

    /// The handlers, encoded.
    pub fn exceptiontable(self) -> &'m [u8] {
        self.pool.bytes_of(self.fields.exception_table)
    }

    /// The constants.
    pub fn consts(self) -> impl ExactSizeIterator<Item = Constant<'m>> {
        let ids = self.pool.items_of(self.fields.constants).iter();
        ids.map(move |&id| Constant { owner: self, id })
    }

    /// The globals, attributes and modules that it names.
    pub fn names(self) -> impl ExactSizeIterator<Item = &'m str> {
        self.pool.items_of(self.fields.names).iter().map(|&id| self.pool.text(id))
    }

    /// Its locals, cells and free names, each with bits from [`slot`](crate::flags::slot).
    pub fn slots(self) -> impl ExactSizeIterator<Item = (&'m str, u8)> {
        let names = self.pool.items_of(self.fields.slot_names).iter().map(|&id| self.pool.text(id));
        names.zip(self.pool.bytes(self.fields.slot_kinds).iter().copied())
    }

    /// The code objects among its constants.
    pub fn children(self) -> impl Iterator<Item = Code<'m>> {
        self.consts().filter_map(Constant::as_code)
    }

    /// The bytecode and the line table, decoded.
    pub fn instructions(self) -> impl Iterator<Item = Instruction> {
        decode::instructions(self.code(), self.linetable(), self.firstlineno())
    }

    /// The exception table, decoded.
    pub fn handlers(self) -> impl Iterator<Item = Handler> {
        decode::handlers(self.exceptiontable())
    }
}

impl fmt::Display for Code<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, file, line) = (self.name(), self.filename(), self.firstlineno());
        write!(f, "<code object {name} at 0x0, file \"{file}\", line {line}>")
    }
}

impl fmt::Debug for Code<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A constant of a code object. It displays as its `repr`, but a frozenset in the source's order.
#[derive(Clone, Copy)]
pub struct Constant<'m> {
    owner: Code<'m>,
    id: Id,
}

impl<'m> Constant<'m> {
    /// The code object that it is.
    pub fn as_code(self) -> Option<Code<'m>> {
        Code::new(self.owner.pool, self.id, self.owner.filename)
    }

    /// Its value, unless it is or holds a code object or a slice.
    pub fn to_value<'v>(self, arena: &'v Arena) -> Option<Value<'v>>
    where
        'm: 'v,
    {
        let pool = self.owner.pool;
        let items = || {
            let items =
                pool.items_of(self.id).iter().map(|&id| Constant { id, ..self }.to_value(arena));
            descend(|| items.collect::<Option<Vec<_>>>())
                .map(|items| &*arena.alloc_slice_copy(&items))
        };
        Some(match pool.get(self.id) {
            Object::None => Value::None,
            Object::Bool(value) => Value::Bool(value),
            Object::Ellipsis => Value::Ellipsis,
            Object::Int(value) => Value::Int(value),
            Object::BigInt(run) => {
                Value::integer(&BigInt::from_signed_bytes_le(pool.bytes(run)), arena)
            }
            Object::Float(bits) => Value::Float(f64::from_bits(bits)),
            Object::Complex(real, imag) => {
                Value::Complex { real: f64::from_bits(real), imag: f64::from_bits(imag) }
            }
            Object::Str(run) => match str::from_utf8(pool.bytes(run)) {
                Ok(text) => text.into(),
                Err(_) => Text::from_code_points(arena, &code_points(pool.bytes(run)))?.into(),
            },
            Object::Bytes(run) => Value::Bytes(pool.bytes(run)),
            Object::Tuple(_) => Value::Tuple(items()?),
            Object::FrozenSet(_) => Value::FrozenSet(items()?),
            Object::Slice(_) | Object::Code(_) => return None,
        })
    }
}

impl fmt::Display for Constant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = |open: &str, items: &[Id], close: &str| {
            f.write_str(open)?;
            for (index, &id) in items.iter().enumerate() {
                descend(|| {
                    write!(f, "{}{}", if index > 0 { ", " } else { "" }, Constant { id, ..*self })
                })?;
            }
            f.write_str(close)
        };
        let items = self.owner.pool.items_of(self.id);
        match self.owner.pool.get(self.id) {
            Object::Slice(parts) => list("slice(", &parts, ")"),
            Object::Tuple(_) => list("(", items, if items.len() == 1 { ",)" } else { ")" }),
            Object::FrozenSet(_) if !items.is_empty() => list("frozenset({", items, "})"),
            _ => match (self.as_code(), self.to_value(&Arena::new())) {
                (Some(code), _) => code.fmt(f),
                (None, value) => value.unwrap_or(Value::None).write_repr(f),
            },
        }
    }
}

impl fmt::Debug for Constant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
