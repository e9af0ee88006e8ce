//! The tree of the rules and tokens that matched.

use std::collections::{HashMap, HashSet};
use std::fmt;

use pegasp_runtime::{Error, Token, TokenKind, Tokens};

use super::{Kind, Match, Semantics};
use crate::syntax::Place;

/// The deepest level that is shown by indentation alone.
const MAX_INDENT: usize = 60;

/// Nodes refer to each other by index, so that a deep tree is dropped without recursion.
enum Node {
    Token(usize),
    /// The index of its name, and its children.
    Rule(usize, Vec<usize>),
    /// Children that are shown as those of the rule around them.
    List(Vec<usize>),
}

#[derive(Default)]
pub(super) struct TreeBuilder {
    nodes: Vec<Node>,
    names: HashMap<String, usize>,
    pub reached: HashSet<Place>,
}

impl TreeBuilder {
    fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn finish(self, root: usize, source: &str, tokens: Tokens<Kind>) -> ParseTree<'_> {
        let names = self.names.into_iter().map(|(name, index)| (index, name)).collect();
        ParseTree { nodes: self.nodes, names, root, source, tokens }
    }
}

impl Semantics for TreeBuilder {
    type Value = usize;

    fn token(&mut self, token: Token<Kind>) -> usize {
        self.add(Node::Token(token.index))
    }

    fn list(&mut self, items: Vec<usize>, separators: Vec<usize>) -> usize {
        let mut separators = separators.into_iter();
        let children = items.into_iter().flat_map(|item| [Some(item), separators.next()]);
        self.add(Node::List(children.flatten().collect()))
    }

    fn alternative(&mut self, found: Match<usize>) -> Result<Option<usize>, Error> {
        if found.is_implied {
            return Ok(found.items.first().copied());
        }
        self.reached.insert(found.place);
        let Some(rule) = found.rule else { return Ok(Some(self.add(Node::List(found.items)))) };
        let count = self.names.len();
        let name = *self.names.entry(rule.base_name().to_owned()).or_insert(count);
        Ok(Some(self.add(Node::Rule(name, found.items))))
    }
}

/// A parse tree. It displays a rule or a token on each line, below the rule that it is part of.
pub struct ParseTree<'s> {
    nodes: Vec<Node>,
    names: HashMap<usize, String>,
    root: usize,
    source: &'s str,
    tokens: Tokens<Kind>,
}

impl fmt::Display for ParseTree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pending = vec![(self.root, 0)];
        while let Some((node, depth)) = pending.pop() {
            let node = &self.nodes[node];
            if !matches!(node, Node::List(_)) {
                write!(f, "{:1$}", "", 2 * MAX_INDENT.min(depth))?;
                if depth > MAX_INDENT {
                    write!(f, "[{depth}] ")?;
                }
            }
            match node {
                Node::List(children) => {
                    pending.extend(children.iter().rev().map(|&it| (it, depth)))
                }
                Node::Rule(name, children) => {
                    writeln!(f, "{}", self.names[name])?;
                    pending.extend(children.iter().rev().map(|&child| (child, depth + 1)));
                }
                Node::Token(index) => {
                    let token = self.tokens.at(*index);
                    let (name, text) = (token.kind.name(), &self.source[token.span.range()]);
                    let is_repaired =
                        self.tokens.patched(*index).is_some() && !token.kind.is_layout();
                    match (is_repaired, text.is_empty()) {
                        (true, true) => writeln!(f, "{name} (missing)")?,
                        (true, false) => writeln!(f, "{name} (in place of {text:?})")?,
                        _ if name.starts_with('\'') || text.is_empty() => writeln!(f, "{name}")?,
                        _ => writeln!(f, "{name} {text:?}")?,
                    }
                }
            }
        }
        Ok(())
    }
}
