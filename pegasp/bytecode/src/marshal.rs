//! Python's `marshal` format, version 6, and the header of a `.pyc` file.
//!
//! CPython flags an object for later reference if anything else holds it too. So the bytes depend
//! on which objects are shared, and on which ones the interpreter itself keeps.

use std::hash::Hasher;

use num_bigint::{BigInt, Sign};
use pegasp::ast::descend;
use siphasher::sip::SipHasher13;

use crate::error::{Error, MOST_DEPTH};
use crate::opcode::MAGIC;
use crate::pool::{CodeObject, Id, Object, Pool, is_preallocated, mark};

/// What the header of a `.pyc` file says of the source, for Python to tell whether that changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stamp {
    /// The source's time of modification, in seconds since 1970, and its size. Both wrap around.
    Time {
        /// The time.
        seconds: u32,
        /// The size.
        size: u32,
    },
    /// A hash of the source.
    Hash {
        /// What `importlib.util.source_hash` gives.
        hash: [u8; 8],
        /// Whether Python compares it on import.
        is_checked: bool,
    },
}

impl Stamp {
    /// The stamp with the hash of a file's bytes.
    pub fn hash(source: &[u8], is_checked: bool) -> Stamp {
        let mut hasher = SipHasher13::new_with_keys(u32::from_le_bytes(MAGIC).into(), 0);
        hasher.write(source);
        Stamp::Hash { hash: hasher.finish().to_le_bytes(), is_checked }
    }

    /// The bytes that a `.pyc` file starts with.
    pub fn header(self) -> [u8; 16] {
        let (flags, rest) = match self {
            Stamp::Time { seconds, size } => {
                (0, (u64::from(size) << 32 | u64::from(seconds)).to_le_bytes())
            }
            Stamp::Hash { hash, is_checked } => (if is_checked { 3 } else { 1 }, hash),
        };
        let mut header = [0; 16];
        header[..4].copy_from_slice(&MAGIC);
        header[4] = flags;
        header[8..].copy_from_slice(&rest);
        header
    }
}

const REFERABLE: u8 = 0x80;
const UNWRITTEN: u32 = u32::MAX;

pub(crate) fn write(pool: &Pool, top: Id, file_name: Id, out: &mut Vec<u8>) -> Result<(), Error> {
    let holders = count_holders(pool, top);
    let mut writer = Writer {
        pool,
        file_name,
        holders: &holders,
        out,
        numbers: vec![UNWRITTEN; pool.len()],
        count: 0,
        empty_bytes: UNWRITTEN,
        trial: None,
        depth: 0,
        is_too_deep: false,
    };
    writer.object(top);
    if writer.is_too_deep { Err(Error::TooDeep) } else { Ok(()) }
}

/// How many references there are to each object, up to two.
fn count_holders(pool: &Pool, top: Id) -> Vec<u8> {
    let mut holders = vec![0u8; pool.len()];
    let mut pending = vec![top];
    while let Some(id) = pending.pop() {
        let mut hold = |ids: &[Id], times: u8| {
            for &id in ids {
                let before = holders[id.index()];
                holders[id.index()] = (before + times).min(2);
                if before == 0 && pool.marks(id) == 0 {
                    pending.push(id);
                }
            }
        };
        match pool.get(id) {
            Object::Tuple(run) => hold(pool.items(run), 1),
            // The list in which they are sorted holds them too.
            Object::FrozenSet(run) => hold(pool.items(run), 2),
            Object::Code(index) => {
                let it = pool.code(index);
                hold(
                    &[it.constants, it.names, it.slot_names, it.line_table, it.exception_table],
                    1,
                );
            }
            _ => {}
        }
    }
    holders
}

struct Writer<'w> {
    pool: &'w Pool,
    file_name: Id,
    holders: &'w [u8],
    out: &'w mut Vec<u8>,
    /// The number by which each object can be referred to.
    numbers: Vec<u32>,
    count: u32,
    empty_bytes: u32,
    /// While an object is written alone, to sort it: the numbers that stand in for the real ones.
    trial: Option<Vec<Id>>,
    depth: usize,
    is_too_deep: bool,
}

impl Writer<'_> {
    #[inline(always)]
    fn long(&mut self, number: u32) {
        self.out.extend_from_slice(&number.to_le_bytes());
    }

    #[inline(always)]
    fn tagged(&mut self, tag: u8, number: u32) {
        let [a, b, c, d] = number.to_le_bytes();
        self.out.extend_from_slice(&[tag, a, b, c, d]);
    }

    fn sized(&mut self, tag: u8, bytes: &[u8]) {
        self.tagged(tag, bytes.len() as u32);
        self.out.extend_from_slice(bytes);
    }

    /// Whether the interpreter has one object for this value, whatever the program.
    fn is_permanent(&self, object: Object) -> bool {
        match object {
            Object::Int(value) => (-5..=1024).contains(&value),
            Object::Bytes(run) => self.pool.bytes(run).len() <= 1,
            Object::Tuple(run) => self.pool.items(run).is_empty(),
            Object::None | Object::Bool(_) | Object::Ellipsis => true,
            _ => false,
        }
    }

    /// Whether each code object gets a copy of a set, because interning replaces one of its members.
    fn is_copied(&self, object: Object) -> bool {
        let is_replaced = |&id: &Id| {
            self.pool.marks(id) & mark::NAME != 0 && !is_preallocated(self.pool.bytes_of(id))
        };
        matches!(object, Object::FrozenSet(run) if self.pool.items(run).iter().any(is_replaced))
    }

    #[inline]
    fn object(&mut self, id: Id) {
        let number = match &self.trial {
            None => self.numbers[id.index()],
            Some(written) => {
                written.iter().position(|&it| it == id).map_or(UNWRITTEN, |at| at as u32)
            }
        };
        if number != UNWRITTEN { self.tagged(b'r', number) } else { self.new_object(id) }
    }

    fn new_object(&mut self, id: Id) {
        let (object, marks) = (self.pool.get(id), self.pool.marks(id));
        match object {
            Object::None | Object::Bool(_) | Object::Ellipsis => {
                return self.contents(object, 0, 0);
            }
            Object::Bytes(run) if self.pool.bytes(run).is_empty() && self.trial.is_none() => {
                return self.empty_bytes();
            }
            _ => {}
        }
        let is_referable = marks & mark::INTERNED != 0
            || self.is_permanent(object)
            || self.holders[id.index()] > 1 && !self.is_copied(object);
        match &mut self.trial {
            _ if !is_referable => {}
            Some(written) => written.push(id),
            None => self.numbers[id.index()] = self.next_number(),
        }
        self.contents(object, marks, if is_referable { REFERABLE } else { 0 });
    }

    fn next_number(&mut self) -> u32 {
        self.count += 1;
        self.count - 1
    }

    /// They are one object as a constant, as a table and as the kinds of no slots.
    fn empty_bytes(&mut self) {
        if self.empty_bytes == UNWRITTEN {
            self.empty_bytes = self.next_number();
            self.tagged(b's' | REFERABLE, 0);
        } else {
            self.tagged(b'r', self.empty_bytes);
        }
    }

    fn contents(&mut self, object: Object, marks: u8, flag: u8) {
        let pool = self.pool;
        self.is_too_deep |= self.depth >= MOST_DEPTH;
        match object {
            Object::None => self.out.push(b'N'),
            Object::Bool(value) => self.out.push(if value { b'T' } else { b'F' }),
            Object::Ellipsis => self.out.push(b'.'),
            Object::Int(value) => match i32::try_from(value) {
                Ok(small) => self.tagged(b'i' | flag, small as u32),
                Err(_) => self.big_int(&value.into(), flag),
            },
            Object::BigInt(run) => {
                self.big_int(&BigInt::from_signed_bytes_le(pool.bytes(run)), flag)
            }
            Object::Float(bits) => {
                self.out.push(b'g' | flag);
                self.out.extend(bits.to_le_bytes());
            }
            Object::Complex(real, imag) => {
                self.out.push(b'y' | flag);
                self.out.extend([real, imag].into_iter().flat_map(u64::to_le_bytes));
            }
            Object::Str(run) => self.string(pool.bytes(run), marks, flag),
            Object::Bytes(run) => self.sized(b's' | flag, pool.bytes(run)),
            Object::Tuple(run) => {
                let items = pool.items(run);
                match u8::try_from(items.len()) {
                    Ok(length) => self.out.extend_from_slice(&[b')' | flag, length]),
                    Err(_) => self.tagged(b'(' | flag, items.len() as u32),
                }
                self.nested(|this| items.iter().for_each(|&item| this.object(item)));
            }
            Object::FrozenSet(run) => {
                let mut items = pool.items(run).to_vec();
                self.tagged(b'>' | flag, items.len() as u32);
                self.nested(|this| {
                    items.sort_by_cached_key(|&item| this.alone(item));
                    items.iter().for_each(|&item| this.object(item));
                });
            }
            Object::Slice(parts) => {
                self.out.push(b':' | flag);
                self.nested(|this| parts.into_iter().for_each(|part| this.part_of_slice(part)));
            }
            Object::Code(index) => {
                self.out.push(b'c' | flag);
                self.nested(|this| this.code(pool.code(index)));
            }
        }
    }

    #[inline]
    fn nested(&mut self, write: impl FnOnce(&mut Self)) {
        if !self.is_too_deep {
            self.depth += 1;
            descend(|| write(self));
            self.depth -= 1;
        }
    }

    /// The bytes of an object if nothing came before it.
    fn alone(&mut self, id: Id) -> Vec<u8> {
        let (start, around) = (self.out.len(), self.trial.replace(Vec::new()));
        self.object(id);
        self.trial = around;
        self.out.split_off(start)
    }

    /// It is the parser's own object, which nothing shares or interns.
    fn part_of_slice(&mut self, id: Id) {
        match self.pool.get(id) {
            Object::Str(run) if is_preallocated(self.pool.bytes(run)) => self.object(id),
            object if self.is_permanent(object) => self.object(id),
            object => self.contents(object, self.pool.marks(id) & mark::ASCII, 0),
        }
    }

    #[inline]
    fn string(&mut self, text: &[u8], marks: u8, flag: u8) {
        let tag = |interned: u8, other: u8| {
            flag | if marks & mark::INTERNED != 0 { interned } else { other }
        };
        match u8::try_from(text.len()) {
            _ if marks & mark::ASCII == 0 => self.sized(tag(b't', b'u'), text),
            Ok(length) => {
                self.out.extend_from_slice(&[tag(b'Z', b'z'), length]);
                self.out.extend_from_slice(text);
            }
            Err(_) => self.sized(tag(b'A', b'a'), text),
        }
    }

    /// In digits of 15 bits, the lowest first.
    fn big_int(&mut self, value: &BigInt, flag: u8) {
        let count = value.bits().div_ceil(15);
        let signed_count = if value.sign() == Sign::Minus { -(count as i32) } else { count as i32 };
        self.tagged(b'l' | flag, signed_count as u32);
        for digit in 0..count {
            let bit = |index: u64| u16::from(value.magnitude().bit(15 * digit + index)) << index;
            self.out.extend((0..15).map(bit).sum::<u16>().to_le_bytes());
        }
    }

    fn code(&mut self, code: &CodeObject) {
        let (pool, counts) = (self.pool, code.signature);
        for number in [
            counts.positional,
            counts.positional_only,
            counts.keyword_only,
            code.stack_size,
            code.flags,
        ] {
            self.long(number);
        }
        self.next_number();
        self.sized(b's' | REFERABLE, pool.bytes(code.bytecode));
        for id in [code.constants, code.names, code.slot_names] {
            self.object(id);
        }
        match pool.bytes(code.slot_kinds) {
            [] => self.empty_bytes(),
            kinds => self.sized(b's', kinds),
        }
        for id in [self.file_name, code.name, code.qualified_name] {
            self.object(id);
        }
        self.long(code.first_line as u32);
        self.object(code.line_table);
        self.object(code.exception_table);
    }
}
