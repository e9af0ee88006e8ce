//! From a tree in another form, such as JSON or the objects of another language, to nodes.
//!
//! There is no recursion, so any depth is safe on a stack that must not be switched.

use std::{fmt, vec};

use rustc_hash::FxHashMap;

use super::{Field, FieldInfo, Holds, Kind, Part, Parts, Reflect, Shape};
use crate::{Arena, Span};

/// A node that stands in several places is copied to each, which can be exponential.
const MAX_COPIES: usize = 10_000_000;

/// A form of tree that [`assemble`] can read. `N` is the schema's `AnyNode`.
pub trait Foreign<'a, N: Reflect<'a>> {
    /// A node, a list, or anything else that a field may hold.
    type Value;
    /// Why a value cannot be read.
    type Error;

    /// The place of a node's kind in [`Reflect::kinds`].
    fn kind(&mut self, node: &Self::Value) -> Result<usize, Self::Error>;

    /// A field of a node, by its place in [`Kind::fields`], unless it is left out.
    fn field(
        &mut self,
        node: &Self::Value,
        kind: usize,
        field: usize,
    ) -> Result<Option<Self::Value>, Self::Error>;

    /// The span of a node whose kind has one.
    fn span(&mut self, node: &Self::Value) -> Result<Span, Self::Error>;

    /// The items of a list.
    fn items(&mut self, list: Self::Value) -> Result<Vec<Self::Value>, Self::Error>;

    /// Whether it stands for an absent value.
    fn is_none(&self, value: &Self::Value) -> bool;

    /// A value that is no node. The answer must be of the type that the field `holds`.
    fn scalar(&mut self, holds: Holds, value: Self::Value) -> Result<Field<'a, N>, Self::Error>;

    /// A number that no other node has while the tree is read, if one node can be met twice.
    fn identity(&mut self, _node: &Self::Value) -> Option<usize> {
        None
    }
}

/// Why a foreign tree makes no nodes. It displays as `.body[0].value: the cause`.
#[derive(Debug)]
pub struct AssemblyError<E> {
    /// What is wrong.
    pub cause: Misfit<E>,
    /// The way from the root to its place. Of a long one, only the end is kept.
    pub path: String,
}

/// What is wrong with a part of a foreign tree.
#[derive(Debug)]
pub enum Misfit<E> {
    /// A node in the place of another type of node.
    WrongType {
        /// The type that the field holds.
        expected: &'static str,
        /// The kind of the node.
        found: &'static str,
    },
    /// A node without a field that has no default.
    MissingField {
        /// The kind of the node.
        node: &'static str,
        /// The name of the field.
        field: &'static str,
    },
    /// A node inside itself.
    Cycle,
    /// Nodes that stand in too many places at once.
    TooManyCopies,
    /// What the [`Foreign`] form has refused.
    Foreign(E),
}

impl<E: fmt::Display> fmt::Display for AssemblyError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.path, if self.path.is_empty() { "" } else { ": " })?;
        match &self.cause {
            Misfit::WrongType { expected, found } => {
                write!(f, "expected a node of the type `{expected}`, found `{found}`")
            }
            Misfit::MissingField { node, field } => write!(f, "`{node}` lacks its field `{field}`"),
            Misfit::Cycle => f.write_str("this node is inside itself"),
            Misfit::TooManyCopies => {
                write!(f, "nodes that stand in several places need over {MAX_COPIES} copies")
            }
            Misfit::Foreign(error) => error.fmt(f),
        }
    }
}

impl<E: fmt::Debug + fmt::Display> std::error::Error for AssemblyError<E> {}

/// Builds the nodes of a foreign tree in `arena`. Optional fields, lists and implied constructors
/// may be left out. Each place in the result has a node of its own, so node ids tell them apart.
pub fn assemble<'a, N: Reflect<'a>, F: Foreign<'a, N, Value: Clone>>(
    arena: &'a Arena,
    foreign: &mut F,
    root: F::Value,
) -> Result<N, AssemblyError<F::Error>> {
    let mut assembler = Assembler {
        arena,
        foreign,
        open: Vec::new(),
        parts: Vec::new(),
        met: FxHashMap::default(),
        shares: true,
        size: 0,
        copies: 0,
    };
    // Sharing counts the copies in linear time, before any is made.
    let mut built = assembler.tree(root.clone());
    if built.is_ok() && assembler.copies > 0 {
        assembler.shares = false;
        built = assembler.tree(root);
    }
    built.map_err(|cause| AssemblyError { cause, path: assembler.path() })
}

struct Assembler<'f, 'a, N: Reflect<'a>, F: Foreign<'a, N>> {
    arena: &'a Arena,
    foreign: &'f mut F,
    /// The nodes that are being read, from the root down.
    open: Vec<Open<'a, N, F::Value>>,
    /// The finished fields of all those.
    parts: Vec<Part<'a, N>>,
    /// By identity: `None` for an open node, and else what it became, and its size.
    met: FxHashMap<usize, Option<(N, usize)>>,
    /// Whether a node that is met again is used again.
    shares: bool,
    /// The nodes so far, with each copy counted.
    size: usize,
    copies: usize,
}

struct Open<'a, N: Reflect<'a>, V> {
    value: V,
    kind: usize,
    identity: Option<usize>,
    /// Where its fields start in `parts`.
    first_part: usize,
    size_before: usize,
    /// The list that is being read.
    list: Option<OpenList<'a, N, V>>,
}

struct OpenList<'a, N: Reflect<'a>, V> {
    done: Vec<Field<'a, N>>,
    rest: vec::IntoIter<V>,
}

impl<'a, N: Reflect<'a>, F: Foreign<'a, N>> Assembler<'_, 'a, N, F> {
    fn tree(&mut self, root: F::Value) -> Result<N, Misfit<F::Error>> {
        let mut finished = self.enter(root, None)?.map(Field::Node);
        while let Some(node) = self.open.last_mut() {
            match (finished, &mut node.list) {
                (Some(item), Some(list)) => list.done.push(item),
                (Some(field), None) => self.parts.push(Part::Field(field)),
                (None, _) => {}
            }
            finished = self.step()?;
        }
        Ok(finished.and_then(Field::as_node).expect("the root is finished last"))
    }

    /// Goes on with the innermost node, and gives any value that this finishes.
    fn step(&mut self) -> Result<Option<Field<'a, N>>, Misfit<F::Error>> {
        let node = self.open.last_mut().expect("a node is open");
        let (kind, index) = (&N::kinds()[node.kind], self.parts.len() - node.first_part);
        let Some(info) = kind.fields.get(index) else {
            return self.leave().map(|node| Some(Field::Node(node)));
        };
        if let Some(list) = &mut node.list {
            if let Some(item) = list.rest.next() {
                return self.value(info, item);
            }
            self.parts.extend(node.list.take().map(|list| Part::Items(list.done)));
            return Ok(None);
        }
        let value = self.foreign.field(&node.value, node.kind, index).map_err(Misfit::Foreign)?;
        match (value, info.shape) {
            (Some(value), Shape::One | Shape::Optional) => return self.value(info, value),
            (Some(list), Shape::List | Shape::ListOfOptional) => {
                let rest = self.foreign.items(list).map_err(Misfit::Foreign)?.into_iter();
                node.list = Some(OpenList { done: Vec::with_capacity(rest.len()), rest });
            }
            (None, _) => match omitted(self.arena, info) {
                Some(part) => self.parts.push(part),
                None => {
                    self.parts.truncate(node.first_part);
                    self.open.pop();
                    return Err(Misfit::MissingField { node: kind.name, field: info.name });
                }
            },
        }
        Ok(None)
    }

    fn value(
        &mut self,
        info: &FieldInfo,
        value: F::Value,
    ) -> Result<Option<Field<'a, N>>, Misfit<F::Error>> {
        let is_optional = matches!(info.shape, Shape::Optional | Shape::ListOfOptional);
        match info.holds {
            _ if is_optional && self.foreign.is_none(&value) => Ok(Some(Field::None)),
            Holds::Node => Ok(self.enter(value, Some(info.type_name))?.map(Field::Node)),
            holds => self.foreign.scalar(holds, value).map(Some).map_err(Misfit::Foreign),
        }
    }

    /// Opens a node, or gives it if it is built already.
    fn enter(
        &mut self,
        value: F::Value,
        type_name: Option<&'static str>,
    ) -> Result<Option<N>, Misfit<F::Error>> {
        let kind = self.foreign.kind(&value).map_err(Misfit::Foreign)?;
        let described = &N::kinds()[kind];
        if let Some(expected) = type_name.filter(|&expected| expected != described.type_name) {
            return Err(Misfit::WrongType { expected, found: described.name });
        }
        let identity = if described.plain { None } else { self.foreign.identity(&value) };
        if let Some(identity) = identity {
            match self.met.insert(identity, None) {
                Some(None) => return Err(Misfit::Cycle),
                Some(Some((node, size))) if self.shares => {
                    self.met.insert(identity, Some((node, size)));
                    self.size += size;
                    self.copies += size;
                    let is_affordable = self.copies <= MAX_COPIES;
                    return is_affordable.then_some(Some(node)).ok_or(Misfit::TooManyCopies);
                }
                _ => {}
            }
        }
        let (first_part, size_before) = (self.parts.len(), self.size);
        self.open.push(Open { value, kind, identity, first_part, size_before, list: None });
        self.size += 1;
        Ok(None)
    }

    /// Builds the innermost node, all of whose fields are read.
    fn leave(&mut self) -> Result<N, Misfit<F::Error>> {
        let open = self.open.pop().expect("a node is open");
        let span = match N::kinds()[open.kind].positioned {
            true => self.foreign.span(&open.value),
            false => Ok(Span::NONE),
        };
        let parts = Parts { arena: self.arena, parts: &self.parts[open.first_part..] };
        let built = span.map(|span| N::build(open.kind, span, parts));
        self.parts.truncate(open.first_part);
        let node = built.map_err(Misfit::Foreign)?.expect("each part has its field's type");
        if let Some(identity) = open.identity {
            self.met.insert(identity, Some((node, self.size - open.size_before)));
        }
        Ok(node)
    }

    /// The way to the value that is being read.
    fn path(&self) -> String {
        const MAX_STEPS: usize = 16;
        let (mut steps, mut end) = (Vec::new(), self.parts.len());
        for node in self.open.iter().rev().take(MAX_STEPS + 1) {
            steps.extend(node.list.as_ref().map(|list| format!("[{}]", list.done.len())));
            steps.push(format!(".{}", N::kinds()[node.kind].fields[end - node.first_part].name));
            end = node.first_part;
        }
        if steps.len() > MAX_STEPS {
            steps.truncate(MAX_STEPS);
            steps.push("[...]".to_owned());
        }
        steps.into_iter().rev().collect()
    }
}

/// What a field holds if it is left out.
fn omitted<'a, N: Reflect<'a>>(arena: &'a Arena, info: &FieldInfo) -> Option<Part<'a, N>> {
    match info.shape {
        Shape::Optional => Some(Part::Field(Field::None)),
        Shape::List | Shape::ListOfOptional => Some(Part::Items(Vec::new())),
        Shape::One => {
            let implied = |kind: &Kind| kind.implied && kind.type_name == info.type_name;
            let index = N::kinds().iter().position(implied)?;
            let node = N::build(index, Span::NONE, Parts { arena, parts: &[] });
            Some(Part::Field(Field::Node(node.ok()?)))
        }
    }
}
