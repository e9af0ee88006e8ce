//! The objects of one compiled file, each value stored once.
//!
//! Two objects have the same [`Id`] where CPython would have the same object, since a `.pyc` file
//! shows which are shared.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::HashTable;
use num_bigint::BigInt;
use pegasp::ast::{Text, Value, descend};
use rustc_hash::{FxBuildHasher, FxHasher};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Id(pub u32);

impl Id {
    pub const NONE: Id = Id(0);
    pub const FALSE: Id = Id(1);
    pub const TRUE: Id = Id(2);
    pub const ELLIPSIS: Id = Id(3);

    pub fn of_bool(value: bool) -> Id {
        if value { Id::TRUE } else { Id::FALSE }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A stretch of the pool's bytes or of its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    start: usize,
    length: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Object {
    None,
    Bool(bool),
    Ellipsis,
    Int(i64),
    /// Two's complement, lowest byte first.
    BigInt(Run),
    /// The bits, so that 0.0 is not -0.0.
    Float(u64),
    Complex(u64, u64),
    /// UTF-8, in which surrogates are allowed.
    Str(Run),
    Bytes(Run),
    Tuple(Run),
    FrozenSet(Run),
    Slice([Id; 3]),
    Code(u32),
}

/// The fields of a code object.
#[derive(Clone, Debug)]
pub(crate) struct CodeObject {
    pub signature: Signature,
    pub stack_size: u32,
    pub flags: u32,
    pub first_line: i32,
    pub bytecode: Run,
    pub slot_kinds: Run,
    pub constants: Id,
    pub names: Id,
    pub slot_names: Id,
    pub name: Id,
    pub qualified_name: Id,
    pub line_table: Id,
    pub exception_table: Id,
}

/// How many parameters there are of each sort.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Signature {
    /// With those that are only positional.
    pub positional: u32,
    pub positional_only: u32,
    pub keyword_only: u32,
}

/// What is known of a string. One text can be two objects: a name, and a constant that is no word.
pub(crate) mod mark {
    pub const INTERNED: u8 = 1;
    /// It is the object that equal constants become.
    pub const CONSTANT: u8 = 1 << 1;
    /// The source has it as a name.
    pub const NAME: u8 = 1 << 2;
    pub const ASCII: u8 = 1 << 3;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pool {
    objects: Vec<Object>,
    marks: Vec<u8>,
    bytes: Vec<u8>,
    items: Vec<Id>,
    codes: Vec<CodeObject>,
    /// Each object with its hash.
    table: HashTable<(Id, u32)>,
}

#[inline(always)]
fn hash_bytes(bytes: &[u8]) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(bytes);
    hasher.finish() as u32
}

fn hash_of(value: impl Hash) -> u32 {
    FxBuildHasher.hash_one(value) as u32
}

/// The table reads both ends of a hash.
#[inline(always)]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Whether CPython interns a constant.
fn is_word(text: &[u8]) -> bool {
    text.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Whether CPython has one object for the text from the start: it is at most a Latin-1 character.
pub(crate) fn is_preallocated(text: &[u8]) -> bool {
    matches!(text, [] | [_] | [0xc2 | 0xc3, _])
}

impl Pool {
    /// Empties it, and keeps its memory.
    pub fn reset(&mut self) {
        self.objects.clear();
        self.marks.clear();
        self.bytes.clear();
        self.items.clear();
        self.codes.clear();
        // Clearing takes time by the capacity, which one huge file must not pass on to all others.
        let used = self.table.len();
        self.table.clear();
        if self.table.capacity() > 16 * used.max(1024) {
            self.table = HashTable::with_capacity(2048);
        }
        for object in [Object::None, Object::Bool(false), Object::Bool(true), Object::Ellipsis] {
            self.add_unshared(object);
        }
    }

    /// About how many bytes its objects take in a file.
    pub fn size_hint(&self) -> usize {
        self.bytes.len() + 6 * (self.items.len() + self.objects.len()) + 64 * self.codes.len()
    }

    pub fn len(&self) -> usize {
        self.objects.len()
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> Object {
        self.objects[id.index()]
    }

    #[inline(always)]
    pub fn marks(&self, id: Id) -> u8 {
        self.marks[id.index()]
    }

    #[inline(always)]
    pub fn bytes(&self, run: Run) -> &[u8] {
        &self.bytes[run.start..run.start + run.length]
    }

    #[inline(always)]
    pub fn items(&self, run: Run) -> &[Id] {
        &self.items[run.start..run.start + run.length]
    }

    pub fn code(&self, index: u32) -> &CodeObject {
        &self.codes[index as usize]
    }

    /// What a `str` or a `bytes` holds.
    #[inline]
    pub fn bytes_of(&self, id: Id) -> &[u8] {
        match self.get(id) {
            Object::Str(run) | Object::Bytes(run) => self.bytes(run),
            _ => &[],
        }
    }

    /// What a tuple or a frozenset holds.
    pub fn items_of(&self, id: Id) -> &[Id] {
        match self.get(id) {
            Object::Tuple(run) | Object::FrozenSet(run) => self.items(run),
            _ => &[],
        }
    }

    /// The text of a name.
    pub fn text(&self, id: Id) -> &str {
        str::from_utf8(self.bytes_of(id)).expect("a name has no surrogates")
    }

    #[inline]
    pub fn store(&mut self, bytes: &[u8]) -> Run {
        self.bytes.extend_from_slice(bytes);
        Run { start: self.bytes.len() - bytes.len(), length: bytes.len() }
    }

    fn store_items(&mut self, items: &[Id]) -> Run {
        self.items.extend_from_slice(items);
        Run { start: self.items.len() - items.len(), length: items.len() }
    }

    #[inline]
    fn add_unshared(&mut self, object: Object) -> Id {
        self.objects.push(object);
        self.marks.push(0);
        Id(self.objects.len() as u32 - 1)
    }

    #[inline]
    fn add(&mut self, hash: u32, object: Object) -> Id {
        let id = self.add_unshared(object);
        self.table.insert_unique(spread(hash), (id, hash), |&(_, hash)| spread(hash));
        id
    }

    #[inline(always)]
    fn find(&self, hash: u32, is_it: impl Fn(Id, Object) -> bool) -> Option<Id> {
        let found =
            self.table.find(spread(hash), |&(id, it)| it == hash && is_it(id, self.get(id)));
        found.map(|&(id, _)| id)
    }

    /// An object that is equal to another only if their representations are.
    fn plain(&mut self, object: Object) -> Id {
        let hash = hash_of(object);
        self.find(hash, |_, it| it == object).unwrap_or_else(|| self.add(hash, object))
    }

    #[inline(always)]
    fn find_text(&self, hash: u32, text: &[u8], mark: u8) -> Option<Id> {
        self.find(hash, |id, it| {
            matches!(it, Object::Str(run) if self.bytes(run) == text) && self.marks(id) & mark != 0
        })
    }

    fn add_text(&mut self, hash: u32, text: &[u8], marks: u8) -> Id {
        let run = self.store(text);
        let id = self.add(hash, Object::Str(run));
        self.marks[id.index()] = marks | if text.is_ascii() { mark::ASCII } else { 0 };
        id
    }

    #[inline]
    fn interned(&mut self, text: &[u8], marks: u8) -> Id {
        let hash = hash_bytes(text);
        let Some(id) = self.find_text(hash, text, mark::INTERNED) else {
            return self.add_text(hash, text, mark::INTERNED | marks);
        };
        self.marks[id.index()] |= marks;
        id
    }

    #[inline]
    pub fn name(&mut self, text: &str) -> Id {
        self.interned(text.as_bytes(), mark::NAME)
    }

    pub fn file_name(&mut self, text: Text) -> Id {
        with_utf8(text, |text| self.interned(text, 0))
    }

    /// A name as a constant. An equal constant that came before takes its place.
    pub fn name_as_constant(&mut self, name: Id) -> Id {
        if self.marks(name) & mark::CONSTANT == 0 {
            let text = self.bytes_of(name);
            if let Some(earlier) = self.find_text(hash_bytes(text), text, mark::CONSTANT) {
                return earlier;
            }
            self.marks[name.index()] |= mark::CONSTANT;
        }
        name
    }

    pub fn string(&mut self, text: &[u8]) -> Id {
        if is_word(text) {
            return self.interned(text, mark::CONSTANT);
        }
        let hash = hash_bytes(text);
        self.find_text(hash, text, mark::CONSTANT).unwrap_or_else(|| match is_preallocated(text) {
            true => self.interned(text, mark::CONSTANT),
            false => self.add_text(hash, text, mark::CONSTANT),
        })
    }

    /// A constant that CPython makes anew even if it is one character.
    pub fn new_string(&mut self, text: &[u8]) -> Id {
        let hash = hash_bytes(text);
        self.find_text(hash, text, mark::CONSTANT)
            .unwrap_or_else(|| self.add_text(hash, text, mark::CONSTANT))
    }

    pub fn byte_string(&mut self, bytes: &[u8]) -> Id {
        let hash = hash_bytes(bytes);
        let found =
            self.find(hash, |_, it| matches!(it, Object::Bytes(run) if self.bytes(run) == bytes));
        found.unwrap_or_else(|| {
            let run = self.store(bytes);
            self.add(hash, Object::Bytes(run))
        })
    }

    pub fn int(&mut self, value: i64) -> Id {
        self.plain(Object::Int(value))
    }

    pub fn big_int(&mut self, value: &BigInt) -> Id {
        match i64::try_from(value) {
            Ok(small) => self.int(small),
            Err(_) => self.long_int(&value.to_signed_bytes_le()),
        }
    }

    fn long_int(&mut self, bytes: &[u8]) -> Id {
        let hash = hash_bytes(bytes);
        let found =
            self.find(hash, |_, it| matches!(it, Object::BigInt(run) if self.bytes(run) == bytes));
        found.unwrap_or_else(|| {
            let run = self.store(bytes);
            self.add(hash, Object::BigInt(run))
        })
    }

    pub fn float(&mut self, value: f64) -> Id {
        let object = Object::Float(value.to_bits());
        if value.is_nan() { self.add_unshared(object) } else { self.plain(object) }
    }

    pub fn complex(&mut self, real: f64, imag: f64) -> Id {
        let object = Object::Complex(real.to_bits(), imag.to_bits());
        if real.is_nan() || imag.is_nan() { self.add_unshared(object) } else { self.plain(object) }
    }

    pub fn tuple(&mut self, items: &[Id]) -> Id {
        let hash = hash_of(items);
        let found =
            self.find(hash, |_, it| matches!(it, Object::Tuple(run) if self.items(run) == items));
        found.unwrap_or_else(|| {
            let run = self.store_items(items);
            self.add(hash, Object::Tuple(run))
        })
    }

    pub fn unshared_tuple(&mut self, items: &[Id]) -> Id {
        let run = self.store_items(items);
        self.add_unshared(Object::Tuple(run))
    }

    /// The set of items of which no two are equal in Python.
    pub fn frozenset(&mut self, items: &[Id]) -> Id {
        let sorted = |items: &[Id]| {
            let mut sorted = items.to_vec();
            sorted.sort_unstable();
            sorted
        };
        let key = sorted(items);
        let hash = hash_of(&key);
        let found = self.find(
            hash,
            |_, it| matches!(it, Object::FrozenSet(run) if sorted(self.items(run)) == key),
        );
        found.unwrap_or_else(|| {
            let run = self.store_items(items);
            self.add(hash, Object::FrozenSet(run))
        })
    }

    pub fn slice(&mut self, parts: [Value; 3]) -> Id {
        // The parts are no constants of their own, so they must not decide what those become.
        let parts = parts.map(|part| match part {
            Value::Str(text) => with_utf8(text, |text| self.interned(text, 0)),
            other => self.value(other),
        });
        self.plain(Object::Slice(parts))
    }

    /// Python's `==` on code decides what is shared, and that ignores the qualified name.
    pub fn add_code(&mut self, code: CodeObject) -> Id {
        let key = |it: &CodeObject| {
            (
                it.name,
                it.first_line,
                it.flags,
                it.constants,
                it.names,
                it.line_table,
                it.exception_table,
            )
        };
        let is_equal = |it: &CodeObject| {
            (key(it), it.signature) == (key(&code), code.signature)
                && self.bytes(it.bytecode) == self.bytes(code.bytecode)
                && self.items_of(it.slot_names) == self.items_of(code.slot_names)
        };
        let hash = hash_of(key(&code));
        let found = self
            .find(hash, |_, it| matches!(it, Object::Code(index) if is_equal(self.code(index))));
        found.unwrap_or_else(|| {
            self.codes.push(code);
            self.add(hash, Object::Code(self.codes.len() as u32 - 1))
        })
    }

    pub fn value(&mut self, value: Value) -> Id {
        let mut all = |items: &[Value]| -> SmallVec<[Id; 8]> {
            descend(|| items.iter().map(|&item| self.value(item)).collect())
        };
        match value {
            Value::None => Id::NONE,
            Value::Bool(value) => Id::of_bool(value),
            Value::Ellipsis => Id::ELLIPSIS,
            Value::Int(value) => self.int(value),
            Value::BigInt(value) => self.long_int(value.signed_bytes_le()),
            Value::Float(value) => self.float(value),
            Value::Complex { real, imag } => self.complex(real, imag),
            Value::Str(text) => with_utf8(text, |text| self.string(text)),
            Value::Bytes(bytes) => self.byte_string(bytes),
            Value::Tuple(items) => {
                let items = all(items);
                self.tuple(&items)
            }
            Value::FrozenSet(items) => {
                let items = all(items);
                self.frozenset(&items)
            }
        }
    }
}

/// Lends the text as UTF-8, in which a surrogate is encoded like any other code point.
#[inline]
pub(crate) fn with_utf8<T>(text: Text, read: impl FnOnce(&[u8]) -> T) -> T {
    if let Some(text) = text.as_str() {
        return read(text.as_bytes());
    }
    let mut bytes = Vec::new();
    for code in text.code_points() {
        match char::from_u32(code) {
            Some(c) => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
            None => bytes.extend([0xed, 0x80 | (code >> 6) as u8 & 0x3f, 0x80 | code as u8 & 0x3f]),
        }
    }
    read(&bytes)
}

/// The bytes of each character in what [`with_utf8`] lends.
pub(crate) fn characters(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.chunk_by(|_, next| next & 0xc0 == 0x80)
}

/// The code points of what [`with_utf8`] lends.
pub(crate) fn code_points(text: &[u8]) -> Vec<u32> {
    let decode = |bytes: &[u8]| {
        let first = if bytes.len() == 1 { bytes[0] } else { bytes[0] & 0x7f >> bytes.len() };
        bytes[1..].iter().fold(u32::from(first), |code, &byte| code << 6 | u32::from(byte & 0x3f))
    };
    characters(text).map(decode).collect()
}
