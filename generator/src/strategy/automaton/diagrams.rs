//! Boxes of marked positions, as trees of digits in which equal branches are stored once.
//!
//! A diagram reads digits in the order that a machine does. Where a game has a pattern, few
//! branches differ, and an operation that is remembered for each is far cheaper than the box.

use super::cost;
use crate::error::Result;
use crate::meter::Meter;
use crate::proof::automaton::{DEAD, Interner, Machine};
use crate::table::automaton::Numeration;

/// A mark, or a child for each digit. All marks lie at one depth.
pub(super) type Node = u32;
/// No position below is marked.
pub(super) const EMPTY: Node = 0;

/// What is remembered, with two operands.
#[derive(Clone, Copy)]
pub(super) enum Operation {
    Union,
    Minus,
    Marked,
    Only,
    Spelled,
    TopBit,
    Sources,
    Targets,
    SourcesOfRises,
    Kernel,
}

pub(super) struct Diagrams {
    pub radix: usize,
    nodes: Interner,
    operations: Interner,
    results: Vec<Node>,
    /// The children of the nodes that are being made.
    stack: Vec<Node>,
}

/// Positions, end to end, and a mark for each.
#[derive(Default)]
pub(super) struct Listed {
    pub positions: Vec<u64>,
    pub marks: Vec<u32>,
}

impl Listed {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&[u64], u32)> + ExactSizeIterator {
        let width = self.positions.len().checked_div(self.marks.len()).unwrap_or(1);
        self.positions.chunks_exact(width).zip(self.marks.iter().copied())
    }

    pub fn push(&mut self, position: &[u64], mark: u32) {
        self.positions.extend_from_slice(position);
        self.marks.push(mark);
    }
}

impl Diagrams {
    pub fn new(radix: usize) -> Self {
        let mut nodes = Interner::new();
        assert_eq!(nodes.number(&[]), EMPTY);
        Self { radix, nodes, operations: Interner::new(), results: Vec::new(), stack: Vec::new() }
    }

    pub fn leaf(&mut self, mark: u32) -> Node {
        self.nodes.number(&[mark])
    }

    pub fn mark(&self, node: Node) -> Option<u32> {
        if let [mark] = *self.nodes.list(node) { Some(mark) } else { None }
    }

    #[inline]
    pub fn child(&self, node: Node, digit: usize) -> Node {
        if node == EMPTY { EMPTY } else { self.nodes.list(node)[digit] }
    }

    /// The node whose child for each digit is what `child` makes. That may read its
    /// [`sibling`](Self::sibling)s.
    #[inline]
    pub fn node(
        &mut self,
        mut child: impl FnMut(&mut Self, usize) -> Result<Node>,
    ) -> Result<Node> {
        let first = self.stack.len();
        for digit in 0..self.radix {
            let child = child(self, digit)?;
            self.stack.push(child);
        }
        let children = &self.stack[first..];
        let is_empty = children.iter().all(|&child| child == EMPTY);
        let node = if is_empty { EMPTY } else { self.nodes.number(children) };
        self.stack.truncate(first);
        Ok(node)
    }

    /// The child that was made `back` digits before the one that is being made.
    pub fn sibling(&self, back: usize) -> Node {
        self.stack[self.stack.len() - back]
    }

    /// As [`node`](Self::node), but only the first time for these `operands`.
    #[inline]
    pub fn remembered<'m>(
        &mut self,
        (operation, [a, b]): (Operation, [u32; 2]),
        meter: &mut Meter<'m>,
        mut child: impl FnMut(&mut Self, usize, &mut Meter<'m>) -> Result<Node>,
    ) -> Result<Node> {
        meter.spend(cost::RECALL)?;
        let number = self.operations.number(&[operation as u32, a, b]) as usize;
        if number == self.results.len() {
            meter.spend(cost::NODE + cost::CHILD * self.radix as u64)?;
            // A table doubles as it grows, and the proof needs room too.
            meter.hold(3 * (self.nodes.bytes() + self.operations.bytes()))?;
            self.results.push(EMPTY);
            self.results[number] = self.node(|this, digit| child(this, digit, meter))?;
        }
        Ok(self.results[number])
    }

    /// Where both have a mark, that of either.
    pub fn union(&mut self, a: Node, b: Node, meter: &mut Meter<'_>) -> Result<Node> {
        if a == EMPTY || b == EMPTY || a == b || self.mark(a).is_some() {
            return Ok(a.max(b));
        }
        self.remembered((Operation::Union, [a.min(b), a.max(b)]), meter, |this, digit, meter| {
            this.union(this.child(a, digit), this.child(b, digit), meter)
        })
    }

    pub fn minus(&mut self, a: Node, b: Node, meter: &mut Meter<'_>) -> Result<Node> {
        if a == EMPTY || b == EMPTY {
            return Ok(a);
        }
        if a == b || self.mark(a).is_some() {
            return Ok(EMPTY);
        }
        self.remembered((Operation::Minus, [a, b]), meter, |this, digit, meter| {
            this.minus(this.child(a, digit), this.child(b, digit), meter)
        })
    }

    /// The same positions, all with `mark`.
    pub fn marked(&mut self, node: Node, mark: u32, meter: &mut Meter<'_>) -> Result<Node> {
        match self.mark(node) {
            _ if node == EMPTY => Ok(EMPTY),
            Some(_) => Ok(self.leaf(mark)),
            None => {
                self.remembered((Operation::Marked, [node, mark]), meter, |this, digit, meter| {
                    this.marked(this.child(node, digit), mark, meter)
                })
            }
        }
    }

    /// The positions that have `mark`.
    pub fn only(&mut self, node: Node, mark: u32, meter: &mut Meter<'_>) -> Result<Node> {
        match self.mark(node) {
            _ if node == EMPTY => Ok(EMPTY),
            Some(own) => Ok(if own == mark { node } else { EMPTY }),
            None => {
                self.remembered((Operation::Only, [node, mark]), meter, |this, digit, meter| {
                    this.only(this.child(node, digit), mark, meter)
                })
            }
        }
    }

    /// The relation between each position and its mark, where that too has at most `digits` bits.
    pub fn with_marks_as_digits(
        &mut self,
        root: Node,
        dimensions: usize,
        digits: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Node> {
        self.spelled(root, [0, dimensions], digits as u32, meter)
    }

    /// `node` is `read` coordinates into a letter, and its marks have `bits` bits left to spell.
    fn spelled(
        &mut self,
        node: Node,
        [read, dimensions]: [usize; 2],
        bits: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Node> {
        if node == EMPTY || bits == 0 {
            return self.only(node, 0, meter);
        }
        self.remembered((Operation::Spelled, [node, read as u32]), meter, |this, digit, meter| {
            if read < dimensions {
                return this.spelled(this.child(node, digit), [read + 1, dimensions], bits, meter);
            }
            let rest = this.with_top_bit(node, bits - 1, digit as u32, meter)?;
            this.spelled(rest, [0, dimensions], bits - 1, meter)
        })
    }

    /// The positions whose marks, shifted down by `place`, are `bit`. They keep the lower bits.
    fn with_top_bit(
        &mut self,
        node: Node,
        place: u32,
        bit: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Node> {
        match self.mark(node) {
            _ if node == EMPTY => Ok(EMPTY),
            Some(mark) if mark.unbounded_shr(place) != bit => Ok(EMPTY),
            Some(mark) => Ok(self.leaf(mark ^ bit.unbounded_shl(place))),
            None => self.remembered(
                (Operation::TopBit, [node, 2 * place + bit]),
                meter,
                |this, digit, meter| this.with_top_bit(this.child(node, digit), place, bit, meter),
            ),
        }
    }

    /// The mark of a `position` of at most `digits` digits, for a radix that is a base.
    pub fn mark_at(&self, root: Node, position: &[u64], digits: usize) -> Option<u32> {
        let radix = self.radix as u64;
        let letter =
            |place| position.iter().map(move |it| (it / radix.pow(place) % radix) as usize);
        self.mark(
            (0..digits as u32)
                .rev()
                .flat_map(letter)
                .fold(root, |node, digit| self.child(node, digit)),
        )
    }

    /// The same positions, written with `zeros` more leading zeros.
    pub fn padded(&mut self, node: Node, zeros: usize) -> Result<Node> {
        (0..zeros).try_fold(node, |node, _| {
            self.node(|_, digit| Ok(if digit == 0 { node } else { EMPTY }))
        })
    }

    /// The positions that start with `zeros` zeros, without those.
    pub fn corner(&self, node: Node, zeros: usize) -> Node {
        (0..zeros).fold(node, |node, _| self.child(node, 0))
    }

    /// The members of `set` that have at most `digits` digits, with the mark 0.
    pub fn of_set(&mut self, set: &Machine, digits: usize, meter: &mut Meter<'_>) -> Result<Node> {
        let (member, radix) = (self.leaf(0), self.radix);
        let mut nodes: Vec<Node> =
            set.labels.iter().map(|&it| if it == 0 { EMPTY } else { member }).collect();
        for layer in set.layers.iter().rev().cycle().take(digits * set.layers.len()) {
            meter.spend(cost::RECALL * layer.len() as u64)?;
            let above = |row: &[u32]| self.node(|_, digit| Ok(nodes[row[digit] as usize]));
            nodes = layer.chunks(radix).map(above).collect::<Result<_>>()?;
        }
        Ok(if set.start == DEAD { EMPTY } else { nodes[set.start as usize] })
    }

    /// Those of the `listed` positions that have at most `digits` digits. `None` if that is too
    /// many to sort by.
    pub fn of_list(
        &mut self,
        listed: &Listed,
        numeration: Numeration,
        digits: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Node>> {
        let Some((first, _)) = listed.iter().next() else { return Ok(Some(EMPTY)) };
        let (width, bits) = (first.len(), (self.radix - 1).ilog2() as usize + 1);
        let places = numeration.narrow_places();
        if digits * width * bits > 128 || digits >= places.len() {
            return Ok(None);
        }
        meter.spend(cost::CHILD * listed.positions.len() as u64)?;
        let mut keyed: Vec<(u128, Node)> = Vec::new();
        for (position, mark) in
            listed.iter().filter(|(it, _)| it.iter().all(|&it| it < places[digits]))
        {
            meter.spend(cost::DIGIT * (digits * width) as u64)?;
            let mut key = 0;
            for (after, mut rest) in position.iter().copied().rev().enumerate() {
                for (below, place) in places[..digits].iter().enumerate().rev() {
                    key |= u128::from(rest / place) << ((below * width + after) * bits);
                    rest %= place;
                }
            }
            keyed.push((key, self.leaf(mark)));
        }
        keyed.sort_unstable();
        for _ in 0..digits * width {
            meter.spend(cost::RECALL * keyed.len() as u64)?;
            let parent = |family: &[(u128, Node)]| {
                let (key, mut rest) = (family[0].0 >> bits, family.iter().peekable());
                let node = self.node(|_, digit| {
                    let child = rest.next_if(|child| child.0 == key << bits | digit as u128);
                    Ok(child.map_or(EMPTY, |child| child.1))
                });
                Ok((key, node?))
            };
            keyed = keyed
                .chunk_by(|a, b| a.0 >> bits == b.0 >> bits)
                .map(parent)
                .collect::<Result<_>>()?;
        }
        Ok(Some(keyed.first().map_or(EMPTY, |&(_, root)| root)))
    }

    /// The marked positions, for a radix that is a base. `None` if there are more than `most`.
    pub fn list(
        &self,
        root: Node,
        dimensions: usize,
        most: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Listed>> {
        let mut listed = Listed::default();
        let mut pending = vec![(root, 0, crate::space::Point::origin(dimensions))];
        while let Some((node, axis, position)) = pending.pop() {
            meter.spend(cost::DIGIT)?;
            match *self.nodes.list(node) {
                [_] if listed.marks.len() == most => return Ok(None),
                [mark] => listed.push(&position, mark),
                ref children => {
                    for (digit, &child) in (0..).zip(children).filter(|&(_, &child)| child != EMPTY)
                    {
                        let mut longer = position;
                        longer[axis] = position[axis] * self.radix as u64 + digit;
                        pending.push((child, (axis + 1) % dimensions, longer));
                    }
                }
            }
        }
        Ok(Some(listed))
    }
}
