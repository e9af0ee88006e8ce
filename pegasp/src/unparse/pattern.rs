//! The patterns of `match`.

use super::Writer;
use super::operator::Binding;
use crate::ast::{MatchClass, MatchMapping, Pattern, descend};

impl<'a> Writer<'a, '_> {
    pub(super) fn pattern(&mut self, node: Pattern<'a>) {
        self.subpattern(node, Binding::Conditional);
    }

    fn subpattern(&mut self, node: Pattern<'a>, asked: Binding) {
        descend(|| match node {
            _ if self.leaves_hole(node, asked) => {}
            Pattern::MatchValue(node) => self.expression(node.value),
            Pattern::MatchSingleton(node) => self.value(node.value),
            Pattern::MatchSequence(node) => {
                self.enclosed("[", "]", |w| w.listed(node.patterns, Self::pattern));
            }
            Pattern::MatchMapping(node) => self.mapping_pattern(node),
            Pattern::MatchClass(node) => self.class_pattern(node),
            Pattern::MatchStar(node) => {
                self.text("*");
                self.name(node.name.unwrap_or("_"));
            }
            Pattern::MatchAs(node) if node.pattern.is_some() && node.name.is_none() => {
                self.refuse("MatchAs", "it has a pattern but no name");
            }
            Pattern::MatchAs(node) => match node.pattern.zip(node.name) {
                Some((pattern, name)) => self.binding(Binding::Conditional, asked, |w| {
                    w.subpattern(pattern, Binding::BitOr);
                    w.text(" as ");
                    w.name(name);
                }),
                None => self.name(node.name.unwrap_or("_")),
            },
            Pattern::MatchOr(node) => self.binding(Binding::BitOr, asked, |w| {
                for (index, &choice) in node.patterns.iter().enumerate() {
                    w.text(if index > 0 { " | " } else { "" });
                    w.subpattern(choice, Binding::BitXor);
                }
            }),
            other => self.unknown(other),
        });
    }

    fn mapping_pattern(&mut self, node: &MatchMapping<'a>) {
        if node.keys.len() != node.patterns.len() {
            return self.refuse("MatchMapping", "its keys and patterns differ in number");
        }
        self.enclosed("{", "}", |w| {
            let has_items = &mut false;
            w.continued(has_items, node.keys.iter().zip(node.patterns), |w, (&key, &pattern)| {
                w.expression(key);
                w.text(": ");
                w.pattern(pattern);
            });
            w.continued(has_items, node.rest, |w, rest| {
                w.text("**");
                w.name(rest);
            });
        });
    }

    fn class_pattern(&mut self, node: &MatchClass<'a>) {
        if node.kwd_attrs.len() != node.kwd_patterns.len() {
            return self.refuse("MatchClass", "its keywords and their patterns differ in number");
        }
        self.operand(node.cls, Binding::Atom);
        self.enclosed("(", ")", |w| {
            w.listed(node.patterns, Self::pattern);
            let named = node.kwd_attrs.iter().zip(node.kwd_patterns);
            w.continued(&mut !node.patterns.is_empty(), named, |w, (name, &pattern)| {
                w.name(name);
                w.text("=");
                w.pattern(pattern);
            });
        });
    }
}
