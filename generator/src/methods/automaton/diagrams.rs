//! Decision diagrams: boxes of marked positions, as trees of digits in which equal branches are stored
//! once.
//!
//! A diagram reads digits in the order that a machine does. Where a game has a pattern, few
//! branches differ, and an operation that is cached for each is far cheaper than the box.

use super::cost;
use crate::base::error::Result;
use crate::base::hash;
use crate::base::interner::Interner;
use crate::base::memory::{Counted, Room};
use crate::base::meter::Meter;
use crate::proof::automaton::{DEAD, Machine};

/// A mark, or a child for each digit. All marks lie at one depth.
pub(super) type NodeNumber = u32;
/// No position below is marked.
pub(super) const EMPTY: NodeNumber = 0;

const VACANT: [u32; 4] = [u32::MAX; 4];
const SMALLEST_CACHE: usize = 1 << 9;
const LARGEST_CACHE: usize = 1 << 22;

/// What is cached, with two operands.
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

pub(super) struct DecisionDiagrams {
    pub radix: usize,
    nodes: Interner<u32>,
    room: Room,
    /// The operation cache: operations with their operands and results. A new one takes an old one's place.
    cache: Counted<[u32; 4]>,
    /// How many have been done since it last grew.
    done: usize,
    /// The children of the nodes that are being made.
    stack: Vec<NodeNumber>,
}

impl DecisionDiagrams {
    pub fn new(radix: usize, room: &Room) -> Result<Self> {
        let mut nodes = Interner::default();
        assert_eq!(nodes.number(&[], room)?, EMPTY);
        let cache = empty_cache(SMALLEST_CACHE, room)?;
        Ok(Self { radix, nodes, room: room.clone(), cache, done: 0, stack: Vec::new() })
    }

    pub fn leaf(&mut self, mark: u32) -> Result<NodeNumber> {
        self.nodes.number(&[mark], &self.room)
    }

    /// A mark alone, or the children, or nothing.
    pub fn contents(&self, node: NodeNumber) -> &[u32] {
        self.nodes.list(node)
    }

    #[inline]
    pub fn mark(&self, node: NodeNumber) -> Option<u32> {
        if let [mark] = *self.nodes.list(node) { Some(mark) } else { None }
    }

    #[inline]
    pub fn child(&self, node: NodeNumber, digit: usize) -> NodeNumber {
        if node == EMPTY { EMPTY } else { self.nodes.list(node)[digit] }
    }

    /// The node whose child for each digit is what `child` makes. That may read its
    /// [`sibling`](Self::sibling)s.
    #[inline]
    pub fn node(
        &mut self,
        mut child: impl FnMut(&mut Self, usize) -> Result<NodeNumber>,
    ) -> Result<NodeNumber> {
        let first = self.stack.len();
        for digit in 0..self.radix {
            let child = child(self, digit).inspect_err(|_| self.stack.truncate(first))?;
            self.stack.push(child);
        }
        let children = &self.stack[first..];
        let is_empty = children.iter().all(|&child| child == EMPTY);
        let node = if is_empty { Ok(EMPTY) } else { self.nodes.number(children, &self.room) };
        self.stack.truncate(first);
        node
    }

    /// The child that was made `back` digits before the one that is being made.
    pub fn sibling(&self, back: usize) -> NodeNumber {
        self.stack[self.stack.len() - back]
    }

    /// As [`node`](Self::node), unless the result for these `operands` is cached.
    #[inline]
    pub fn cached<'m>(
        &mut self,
        (operation, [a, b]): (Operation, [u32; 2]),
        meter: &mut Meter<'m>,
        mut child: impl FnMut(&mut Self, usize, &mut Meter<'m>) -> Result<NodeNumber>,
    ) -> Result<NodeNumber> {
        let (slowness, key) = (cost::slowness(self.cache.len()), [operation as u32, a, b]);
        meter.spend(cost::RECALL * slowness)?;
        if let [known @ .., result] = self.cache[self.slot(key)]
            && known == key
        {
            return Ok(result);
        }
        meter.spend(cost::NODE * slowness + cost::CHILD * self.radix as u64)?;
        let result = self.node(|this, digit| child(this, digit, meter))?;
        self.done += 1;
        if self.done > self.cache.len() {
            self.grow_cache()?;
        }
        let slot = self.slot(key);
        self.cache[slot] = [key[0], a, b, result];
        Ok(result)
    }

    #[inline]
    fn slot(&self, key: [u32; 3]) -> usize {
        hash::of_list(&key) as usize & (self.cache.len() - 1)
    }

    #[cold]
    fn grow_cache(&mut self) -> Result<()> {
        let len = (4 * self.cache.len()).min(LARGEST_CACHE);
        self.done = 0;
        if len > self.cache.len() {
            for &entry @ [key @ .., _] in
                std::mem::replace(&mut self.cache, empty_cache(len, &self.room)?).iter()
            {
                let slot = self.slot(key);
                self.cache[slot] = entry;
            }
        }
        Ok(())
    }

    /// Where both have a mark, that of either.
    pub fn union(
        &mut self,
        a: NodeNumber,
        b: NodeNumber,
        meter: &mut Meter<'_>,
    ) -> Result<NodeNumber> {
        if a == EMPTY || b == EMPTY || a == b || self.mark(a).is_some() {
            return Ok(a.max(b));
        }
        self.cached((Operation::Union, [a.min(b), a.max(b)]), meter, |this, digit, meter| {
            this.union(this.child(a, digit), this.child(b, digit), meter)
        })
    }

    pub fn minus(
        &mut self,
        a: NodeNumber,
        b: NodeNumber,
        meter: &mut Meter<'_>,
    ) -> Result<NodeNumber> {
        if a == EMPTY || b == EMPTY {
            return Ok(a);
        }
        if a == b || self.mark(a).is_some() {
            return Ok(EMPTY);
        }
        self.cached((Operation::Minus, [a, b]), meter, |this, digit, meter| {
            this.minus(this.child(a, digit), this.child(b, digit), meter)
        })
    }

    /// The same positions, written with `zeros` more leading zeros.
    pub fn padded(&mut self, node: NodeNumber, zeros: usize) -> Result<NodeNumber> {
        (0..zeros).try_fold(node, |node, _| {
            self.node(|_, digit| Ok(if digit == 0 { node } else { EMPTY }))
        })
    }

    /// The positions that start with `zeros` zeros, without those.
    pub fn corner(&self, node: NodeNumber, zeros: usize) -> NodeNumber {
        (0..zeros).fold(node, |node, _| self.child(node, 0))
    }

    /// The members of `set` that have at most `digits` digits, with the mark 0.
    pub fn of_set(
        &mut self,
        set: &Machine,
        digits: usize,
        meter: &mut Meter<'_>,
    ) -> Result<NodeNumber> {
        let (member, radix) = (self.leaf(0)?, self.radix);
        let mut nodes: Vec<NodeNumber> =
            set.labels.iter().map(|&it| if it == 0 { EMPTY } else { member }).collect();
        for layer in set.layers.iter().rev().cycle().take(digits * set.layers.len()) {
            meter.spend(cost::RECALL * layer.len() as u64)?;
            let above = |row: &[u32]| self.node(|_, digit| Ok(nodes[row[digit] as usize]));
            nodes = layer.chunks(radix).map(above).collect::<Result<_>>()?;
        }
        Ok(if set.start == DEAD { EMPTY } else { nodes[set.start as usize] })
    }
}

fn empty_cache(len: usize, room: &Room) -> Result<Counted<[u32; 4]>> {
    let mut cache = room.zeroed(len as u64)?;
    cache.fill(VACANT);
    Ok(cache)
}

/// Changes to the marks.
impl DecisionDiagrams {
    /// The same positions, all with `mark`.
    pub fn marked(
        &mut self,
        node: NodeNumber,
        mark: u32,
        meter: &mut Meter<'_>,
    ) -> Result<NodeNumber> {
        match self.mark(node) {
            _ if node == EMPTY => Ok(EMPTY),
            Some(_) => self.leaf(mark),
            None => self.cached((Operation::Marked, [node, mark]), meter, |this, digit, meter| {
                this.marked(this.child(node, digit), mark, meter)
            }),
        }
    }

    /// The positions that have `mark`.
    pub fn only(
        &mut self,
        node: NodeNumber,
        mark: u32,
        meter: &mut Meter<'_>,
    ) -> Result<NodeNumber> {
        match self.mark(node) {
            _ if node == EMPTY => Ok(EMPTY),
            Some(own) => Ok(if own == mark { node } else { EMPTY }),
            None => self.cached((Operation::Only, [node, mark]), meter, |this, digit, meter| {
                this.only(this.child(node, digit), mark, meter)
            }),
        }
    }

    /// The same positions, with 2 to each mark, or to 31 if that is less.
    pub fn raised(&mut self, node: NodeNumber, meter: &mut Meter<'_>) -> Result<NodeNumber> {
        match self.mark(node) {
            _ if node == EMPTY => Ok(EMPTY),
            Some(mark) => self.leaf(1 << mark.min(31)),
            None => self.cached((Operation::Raised, [node, 0]), meter, |this, digit, meter| {
                this.raised(this.child(node, digit), meter)
            }),
        }
    }

    /// The relation between each position and its mark, where that too has at most `digits` bits.
    pub fn with_marks_as_digits(
        &mut self,
        root: NodeNumber,
        dimensions: usize,
        digits: usize,
        meter: &mut Meter<'_>,
    ) -> Result<NodeNumber> {
        self.spelled(root, [0, dimensions], digits as u32, meter)
    }

    /// `node` is `read` coordinates into a letter, and its marks have `bits` bits left to spell.
    fn spelled(
        &mut self,
        node: NodeNumber,
        [read, dimensions]: [usize; 2],
        bits: u32,
        meter: &mut Meter<'_>,
    ) -> Result<NodeNumber> {
        if node == EMPTY || bits == 0 {
            return self.only(node, 0, meter);
        }
        self.cached((Operation::Spelled, [node, read as u32]), meter, |this, digit, meter| {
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
        node: NodeNumber,
        place: u32,
        bit: u32,
        meter: &mut Meter<'_>,
    ) -> Result<NodeNumber> {
        match self.mark(node) {
            _ if node == EMPTY => Ok(EMPTY),
            Some(mark) if mark.unbounded_shr(place) != bit => Ok(EMPTY),
            Some(mark) => self.leaf(mark ^ bit.unbounded_shl(place)),
            None => self.cached(
                (Operation::TopBit, [node, 2 * place + bit]),
                meter,
                |this, digit, meter| this.with_top_bit(this.child(node, digit), place, bit, meter),
            ),
        }
    }
}
