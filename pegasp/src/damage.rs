//! The parts of a recovered tree that rest on a guess, so that nothing may be concluded from them.

use std::ops::Range;

use crate::ast::{AnyNode, Field, Mod, Node, Reflect, Spanned, Stmt, descend, iter_fields};
use crate::docstring::docstring;
use crate::{FindingKind, Repair, Span};

#[derive(Default)]
pub(crate) struct Damage {
    /// The statements and headers that were repaired, or whose indentation was.
    broken: Ranges,
    /// Those, and what stands under such a header with no sound `def` or `class` between.
    doubtful: Ranges,
    /// Those, and all else under such a header.
    enclosed: Ranges,
}

impl Damage {
    /// `errors` are the kinds and the offsets of the mistakes that were repaired.
    pub fn of(
        root: Mod,
        source: &str,
        repairs: &[Repair],
        errors: &[(FindingKind, u32)],
    ) -> Damage {
        let starts = errors.iter().map(|&(_, start)| Span { start, end: start });
        let mistakes = repairs.iter().map(|repair| repair.span).chain(starts).collect();
        let mut damage = Damage::default();
        let lines = whole_lines(source, mistakes);
        damage.broken.0.clone_from(&lines.0);
        let mut survey = Survey { source, lines, damage, starts: Vec::new(), function: None };
        let body = match root {
            Mod::Module(node) => node.body,
            Mod::Interactive(node) => node.body,
            _ => {
                survey.mark(0..source.len() + 1, true, true);
                &[]
            }
        };
        survey.block(body.iter().map(|it| it.into_any()), None, false);
        survey.before_misfits(errors);
        survey.future_imports(body);
        let Damage { broken, doubtful, enclosed } = survey.damage;
        let [broken, doubtful, enclosed] = [broken, doubtful, enclosed].map(Ranges::merged);
        Damage { broken, doubtful, enclosed }
    }

    /// Whether a finding may be no more than the result of a repair.
    pub fn explains(&self, kind: FindingKind, span: Span) -> bool {
        use FindingKind::*;
        let depends_on_headers = matches!(
            kind,
            InvalidDeclaration
                | JumpInFinally
                | MisplacedAwait
                | MisplacedImport
                | MisplacedJump
                | MisplacedWalrus
                | MisplacedYield
                | TooDeep
        );
        self.broken.contains(span.start) || depends_on_headers && self.is_doubtful(span)
    }

    /// Whether a node may not have been meant, or not in the scope that it is in.
    pub fn is_doubtful(&self, span: Span) -> bool {
        self.doubtful.contains(span.start)
    }

    /// Whether any of a node was repaired, or stands under a header that was.
    pub fn touches(&self, span: Span) -> bool {
        self.enclosed.overlap(&span.range())
    }
}

/// Ranges of bytes. To be searched they must be [merged](Ranges::merged).
#[derive(Default)]
struct Ranges(Vec<Range<usize>>);

impl Ranges {
    fn merged(mut self) -> Ranges {
        self.0.retain(|range| !range.is_empty());
        self.0.sort_by_key(|range| range.start);
        self.0.dedup_by(|next, last| {
            let joins = next.start <= last.end;
            if joins {
                last.end = last.end.max(next.end);
            }
            joins
        });
        self
    }

    /// Their parts that lie in `range`.
    fn within(&self, range: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let later = &self.0[self.0.partition_point(|it| it.end <= range.start)..];
        let parts = later.iter().map(|it| it.start.max(range.start)..it.end.min(range.end));
        parts.take_while(|part| !part.is_empty())
    }

    fn overlap(&self, range: &Range<usize>) -> bool {
        self.within(range).next().is_some()
    }

    fn contains(&self, offset: u32) -> bool {
        self.overlap(&(offset as usize..offset as usize + 1))
    }
}

fn line_start(source: &str, offset: usize) -> usize {
    let before = &source.as_bytes()[..offset.min(source.len())];
    memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1)
}

/// The offset after the line's ending. The last line is given one if it has none.
fn line_end(source: &str, offset: usize) -> usize {
    let rest = source.as_bytes().get(offset..).unwrap_or_default();
    let at = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
    offset + at + 1 + usize::from(rest[at..].starts_with(b"\r\n"))
}

fn whole_lines(source: &str, mut spans: Vec<Span>) -> Ranges {
    spans.sort_by_key(|span| span.start);
    let (mut lines, mut reached) = (Vec::new(), 0);
    for Range { start, end } in spans.into_iter().map(Span::range) {
        let last = end.saturating_sub(1).max(start);
        if last >= reached {
            let start = if start < reached { reached } else { line_start(source, start) };
            reached = line_end(source, last);
            lines.push(start..reached);
        }
    }
    Ranges(lines).merged()
}

fn is_scope(node: AnyNode) -> bool {
    matches!(node, AnyNode::FunctionDef(_) | AnyNode::AsyncFunctionDef(_) | AnyNode::ClassDef(_))
}

/// Whether it is a function or a loop with no block. What follows may have been meant as that.
fn lacks_body(node: AnyNode) -> bool {
    let body = match node {
        AnyNode::FunctionDef(node) => node.body,
        AnyNode::AsyncFunctionDef(node) => node.body,
        AnyNode::For(node) => node.body,
        AnyNode::AsyncFor(node) => node.body,
        AnyNode::While(node) => node.body,
        _ => return false,
    };
    body.iter().all(|statement| statement.span().range().is_empty())
}

struct Survey<'s> {
    source: &'s str,
    /// The lines that have a mistake.
    lines: Ranges,
    damage: Damage,
    starts: Vec<Start>,
    /// Where the `def` starts that the survey is in.
    function: Option<usize>,
}

/// A statement or a clause that starts a line.
struct Start {
    offset: usize,
    column: usize,
    function: Option<usize>,
    /// Whether it is not indented as its block is.
    is_misfit: bool,
}

impl<'s> Survey<'s> {
    fn mark(&mut self, range: Range<usize>, is_broken: bool, is_doubtful: bool) {
        let Damage { broken, doubtful, enclosed } = &mut self.damage;
        broken.0.extend(is_broken.then(|| range.clone()));
        if is_broken || is_doubtful {
            doubtful.0.push(range.clone());
            enclosed.0.push(range);
        }
    }

    /// The blanks before an offset, if its line has nothing else there.
    fn indentation(&self, offset: usize) -> Option<&'s str> {
        let before = self.source.get(..offset)?;
        let rest = before.trim_end_matches([' ', '\t']);
        (rest.is_empty() || rest.ends_with(['\n', '\r', '\x0c'])).then(|| &before[rest.len()..])
    }

    /// The bytes of a statement or a clause, with its decorators.
    fn extent(&self, node: AnyNode) -> Range<usize> {
        let decorators = match node {
            AnyNode::FunctionDef(node) => node.decorator_list,
            AnyNode::AsyncFunctionDef(node) => node.decorator_list,
            AnyNode::ClassDef(node) => node.decorator_list,
            _ => &[],
        };
        let of = |node: AnyNode| node.span().map_or(0..0, Span::range);
        let start = |node| line_start(self.source, of(node).start);
        match (node, decorators.first()) {
            (AnyNode::MatchCase(case), _) => {
                let start = start(case.pattern.into_any());
                start..case.body.last().map_or(start, |last| of(last.into_any()).end)
            }
            (_, Some(first)) => start(first.into_any())..of(node).end,
            _ => of(node),
        }
    }

    /// `outer` is the indentation of the header, which a module does not have.
    fn block<'a>(
        &mut self,
        nodes: impl Iterator<Item = AnyNode<'a>>,
        outer: Option<&str>,
        mut is_doubtful: bool,
    ) {
        let mut usual = outer.is_none().then_some("");
        let (mut previous, mut may_be_body) = (None, false);
        for node in nodes {
            let extent = self.extent(node);
            let start = node.span().map_or(extent.start, |span| span.start as usize);
            let own = self.indentation(start).filter(|_| !extent.is_empty());
            let is_elif =
                matches!(node, AnyNode::If(_)) && self.source[start..].starts_with("elif");
            let mut is_moved = false;
            if Stmt::from_any(node).is_none() {
                // Whether a clause may match all depends on the one after it.
                let before = previous.filter(|_| self.lines.contains(start as u32));
                self.damage.broken.0.extend(before.map(|at| at..line_end(self.source, at)));
            } else if let Some(own) = own.filter(|_| !is_elif) {
                let usual = *usual.get_or_insert(own);
                is_moved = own != usual || outer.is_some_and(|outer| own.len() <= outer.len());
                is_doubtful |= own.len() < usual.len();
            }
            if let (Some(previous), Some(own)) = (previous, usual.or(own)) {
                is_doubtful = is_doubtful || self.may_end_block(previous..extent.start, own);
            }
            if let Some(column) = own.map(str::len) {
                let (offset, function) = (extent.start, self.function);
                self.starts.push(Start { offset, column, function, is_misfit: is_moved });
            }
            may_be_body &= !is_scope(node);
            let is_doubtful = is_doubtful || may_be_body;
            if is_doubtful || is_moved {
                self.damage.enclosed.0.push(extent.clone());
            }
            (previous, may_be_body) = (Some(extent.start), may_be_body || lacks_body(node));
            descend(|| self.statement(node, extent, own.or(outer), is_moved, is_doubtful));
        }
    }

    /// Whether a line with a mistake stands further left than its block. It may have been a header.
    fn may_end_block(&self, range: Range<usize>, indentation: &str) -> bool {
        self.lines.within(&range).any(|part| {
            let text = self.source.get(part.start..part.end.min(self.source.len()));
            let is_cut = self.indentation(part.start) != Some("");
            let mut lines = text.unwrap_or_default().split(['\n', '\r']).skip(is_cut.into());
            lines.any(|line| !line.trim().is_empty() && !line.starts_with(indentation))
        })
    }

    fn statement(
        &mut self,
        node: AnyNode,
        extent: Range<usize>,
        indentation: Option<&str>,
        is_moved: bool,
        is_doubtful: bool,
    ) {
        let is_function = matches!(node, AnyNode::FunctionDef(_) | AnyNode::AsyncFunctionDef(_));
        let around = self.function;
        self.function = is_function.then_some(extent.start).or(around);
        let (mut from, mut is_simple) = (extent.start, true);
        for (_, field) in iter_fields(node) {
            let nodes = || field.values().filter_map(Field::as_node);
            let is_block = |it: &AnyNode| {
                ["stmt", "excepthandler", "match_case"].contains(&it.kind().type_name)
            };
            let Some(first) = nodes().next().filter(is_block) else { continue };
            let first = self.extent(first).start;
            let header = from..self.indentation(first).map_or(first + 1, |it| first - it.len());
            let is_broken = is_moved || self.lines.overlap(&header);
            self.mark(header, is_broken, is_doubtful);
            let outer = Some(indentation.unwrap_or_default());
            self.block(nodes(), outer, is_broken || is_doubtful && !is_scope(node));
            let end = nodes().next_back().map_or(first, |last| self.extent(last).end);
            (from, is_simple) = (line_end(self.source, end), false);
        }
        self.function = around;
        if is_simple {
            let is_broken = is_moved || self.lines.overlap(&extent);
            self.mark(extent, is_broken, is_doubtful);
        }
    }

    /// A line that fits no block may be right. The mistake is then that the last line further left
    /// should not be there, or that a header after that is missing, and Python takes all between.
    fn before_misfits(&mut self, errors: &[(FindingKind, u32)]) {
        let mut starts = std::mem::take(&mut self.starts);
        // An `else`, or a line that was skipped, is no statement.
        for &(_, offset) in errors.iter().filter(|it| it.0 == FindingKind::UnmatchedUnindent) {
            let offset = line_start(self.source, offset as usize);
            let column = self.source[offset..].find(|c| c != ' ' && c != '\t').unwrap_or(0);
            starts.push(Start { offset, column, function: None, is_misfit: true });
        }
        starts.sort_by_key(|start| start.offset);
        for run in starts.split_inclusive(|start| start.is_misfit) {
            let [before @ .., misfit @ Start { is_misfit: true, .. }] = run else { continue };
            let Some(at) = before.iter().rposition(|it| it.column < misfit.column) else {
                continue;
            };
            let suspect = &before[at];
            let has_left_block = at > 0 && before[at - 1].column >= misfit.column;
            let lacks_block = before[at + 1..].iter().all(|it| it.column > misfit.column);
            if has_left_block || lacks_block && at + 1 < before.len() {
                for pair in run[at..].windows(2) {
                    let is_sure = pair[0].function >= Some(suspect.offset);
                    self.mark(pair[0].offset..pair[1].offset, false, !is_sure);
                }
            }
        }
    }

    /// What was repaired at the top of a file may have been its docstring, or a future import.
    fn future_imports(&mut self, body: &[Stmt]) {
        let (mut is_after_mistake, mut is_in_string) = (false, false);
        for statement in body {
            let extent = self.extent(statement.into_any());
            let is_future =
                statement.as_import_from().is_some_and(|it| it.module == Some("__future__"));
            if extent.is_empty() || self.lines.overlap(&extent) {
                is_after_mistake = true;
                is_in_string |=
                    self.source.get(extent).is_some_and(|it| it.starts_with(['"', '\'']));
            } else if is_future {
                self.mark(extent, false, is_after_mistake);
            } else if !is_in_string && docstring(&[*statement]).is_none() {
                break;
            }
        }
    }
}
