//! Boxes of marked positions, as trees of digits in which equal branches are stored once.
//!
//! A diagram reads digits in the order that a machine does. Where a game has a pattern, few
//! branches differ, and an operation that is remembered for each is far cheaper than the box.

use super::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::proof::automaton::{DEAD, Interner, Machine};

/// A mark, or a child for each digit. All marks lie at one depth.
pub(super) type Node = u32;
/// No position below is marked.
pub(super) const EMPTY: Node = 0;

const FORGOTTEN: [u32; 4] = [u32::MAX; 4];
const LEAST_MEMORY: usize = 1 << 9;
const MOST_MEMORY: usize = 1 << 22;

/// What is remembered, with two operands.
#[derive(Clone, Copy)]
pub(super) enum Operation {
    Union,
    Minus,
    Marked,
    Only,
    Raised,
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
    /// Operations with their operands and results. A new one takes an old one's place.
    memory: Vec<[u32; 4]>,
    /// How many have been done since it last grew.
    done: usize,
    /// The children of the nodes that are being made.
    stack: Vec<Node>,
}

impl Diagrams {
    pub fn new(radix: usize) -> Self {
        let mut nodes = Interner::new();
        assert_eq!(nodes.number(&[]), EMPTY);
        Self { radix, nodes, memory: vec![FORGOTTEN; LEAST_MEMORY], done: 0, stack: Vec::new() }
    }

    pub fn leaf(&mut self, mark: u32) -> Node {
        self.nodes.number(&[mark])
    }

    /// A mark alone, or the children, or nothing.
    pub fn contents(&self, node: Node) -> &[u32] {
        self.nodes.list(node)
    }

    #[inline]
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
            let child = child(self, digit).inspect_err(|_| self.stack.truncate(first))?;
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

    /// As [`node`](Self::node), unless the result for these `operands` is remembered.
    #[inline]
    pub fn remembered<'m>(
        &mut self,
        (operation, [a, b]): (Operation, [u32; 2]),
        meter: &mut Meter<'m>,
        mut child: impl FnMut(&mut Self, usize, &mut Meter<'m>) -> Result<Node>,
    ) -> Result<Node> {
        let (slowness, key) = (cost::slowness(self.memory.len()), [operation as u32, a, b]);
        meter.spend(cost::RECALL * slowness)?;
        if let [known @ .., result] = self.memory[self.slot(key)]
            && known == key
        {
            return Ok(result);
        }
        meter.spend(cost::NODE * slowness + cost::CHILD * self.radix as u64)?;
        let result = self.node(|this, digit| child(this, digit, meter))?;
        self.done += 1;
        if self.done > self.memory.len() {
            self.make_room(meter)?;
        }
        let slot = self.slot(key);
        self.memory[slot] = [key[0], a, b, result];
        Ok(result)
    }

    #[inline]
    fn slot(&self, key: [u32; 3]) -> usize {
        Interner::hash(&key) as usize & (self.memory.len() - 1)
    }

    #[cold]
    fn make_room(&mut self, meter: &Meter<'_>) -> Result<()> {
        let len = (4 * self.memory.len()).min(MOST_MEMORY);
        // The nodes may double before this is asked again.
        meter.hold(2 * self.nodes.bytes() + (len * size_of_val(&FORGOTTEN)) as u64)?;
        self.done = 0;
        if len > self.memory.len() {
            for entry @ [key @ .., _] in std::mem::replace(&mut self.memory, vec![FORGOTTEN; len]) {
                let slot = self.slot(key);
                self.memory[slot] = entry;
            }
        }
        Ok(())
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
}
