//! Decision diagrams: boxes of marked positions, as trees of digits in which equal branches are stored
//! once.
//!
//! A diagram reads digits in the order that a machine does. Where a game has a pattern, few
//! branches differ, and an operation that is cached for each is far cheaper than the box.

use super::cost;
use crate::base::interner::Interner;
use crate::base::{Counted, Meter, Result, Room, hash};
use crate::proof::automaton::{DEAD, Machine};

/// A mark, or a child for each digit. All marks lie at one depth.
pub(super) type NodeId = u32;
/// No position below is marked.
pub(super) const EMPTY: NodeId = 0;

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
    stack: Vec<NodeId>,
}

impl DecisionDiagrams {
    pub fn new(radix: usize, room: &Room) -> Result<Self> {
        let mut nodes = Interner::default();
        assert_eq!(nodes.number(&[], room)?, EMPTY);
        let cache = empty_cache(SMALLEST_CACHE, room)?;
        Ok(Self { radix, nodes, room: room.clone(), cache, done: 0, stack: Vec::new() })
    }

    pub fn leaf(&mut self, mark: u32) -> Result<NodeId> {
        self.nodes.number(&[mark], &self.room)
    }

    /// A mark alone, or the children, or nothing.
    pub fn contents(&self, node: NodeId) -> &[u32] {
        self.nodes.list(node)
    }

    #[inline]
    pub fn mark(&self, node: NodeId) -> Option<u32> {
        if let [mark] = *self.nodes.list(node) { Some(mark) } else { None }
    }

    #[inline]
    pub fn child(&self, node: NodeId, digit: usize) -> NodeId {
        if node == EMPTY { EMPTY } else { self.nodes.list(node)[digit] }
    }

    /// The node whose child for each digit is what `child` makes. That may read its
    /// [`sibling`](Self::sibling)s.
    #[inline]
    pub fn node(
        &mut self,
        mut child: impl FnMut(&mut Self, usize) -> Result<NodeId>,
    ) -> Result<NodeId> {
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
    pub fn sibling(&self, back: usize) -> NodeId {
        self.stack[self.stack.len() - back]
    }

    /// As [`node`](Self::node), unless the result for these `operands` is cached.
    #[inline]
    pub fn cached<'m>(
        &mut self,
        (operation, [a, b]): (Operation, [u32; 2]),
        meter: &mut Meter<'m>,
        mut child: impl FnMut(&mut Self, usize, &mut Meter<'m>) -> Result<NodeId>,
    ) -> Result<NodeId> {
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
    pub fn union(&mut self, a: NodeId, b: NodeId, meter: &mut Meter) -> Result<NodeId> {
        if a == EMPTY || b == EMPTY || a == b || self.mark(a).is_some() {
            return Ok(a.max(b));
        }
        self.cached((Operation::Union, [a.min(b), a.max(b)]), meter, |this, digit, meter| {
            this.union(this.child(a, digit), this.child(b, digit), meter)
        })
    }

    pub fn minus(&mut self, a: NodeId, b: NodeId, meter: &mut Meter) -> Result<NodeId> {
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
    pub fn padded(&mut self, node: NodeId, zeros: usize) -> Result<NodeId> {
        (0..zeros).try_fold(node, |node, _| {
            self.node(|_, digit| Ok(if digit == 0 { node } else { EMPTY }))
        })
    }

    /// The positions that start with `zeros` zeros, without those.
    pub fn corner(&self, node: NodeId, zeros: usize) -> NodeId {
        (0..zeros).fold(node, |node, _| self.child(node, 0))
    }

    /// The members of `set` that have at most `digits` digits, with the mark 0.
    pub fn of_set(&mut self, set: &Machine, digits: usize, meter: &mut Meter) -> Result<NodeId> {
        let (member, radix) = (self.leaf(0)?, self.radix);
        let mut nodes: Vec<NodeId> =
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
    /// Gives each position the mark that `change` makes of its own, or drops it. The `operation` and
    /// its operand must decide what `change` does.
    fn remarked(
        &mut self,
        node: NodeId,
        (operation, operand): (Operation, u32),
        change: &dyn Fn(u32) -> Option<u32>,
        meter: &mut Meter,
    ) -> Result<NodeId> {
        match self.mark(node) {
            _ if node == EMPTY => Ok(EMPTY),
            Some(mark) => change(mark).map_or(Ok(EMPTY), |mark| self.leaf(mark)),
            None => self.cached((operation, [node, operand]), meter, |this, digit, meter| {
                this.remarked(this.child(node, digit), (operation, operand), change, meter)
            }),
        }
    }

    /// The same positions, all with `mark`.
    pub fn marked(&mut self, node: NodeId, mark: u32, meter: &mut Meter) -> Result<NodeId> {
        self.remarked(node, (Operation::Marked, mark), &|_| Some(mark), meter)
    }

    /// The positions that have `mark`.
    pub fn only(&mut self, node: NodeId, mark: u32, meter: &mut Meter) -> Result<NodeId> {
        self.remarked(node, (Operation::Only, mark), &|own| (own == mark).then_some(own), meter)
    }

    /// The same positions, with 2 to each mark, or to 31 if that is less.
    pub fn raised(&mut self, node: NodeId, meter: &mut Meter) -> Result<NodeId> {
        self.remarked(node, (Operation::Raised, 0), &|mark| Some(1 << mark.min(31)), meter)
    }

    /// The relation between each position and its mark, where that too has at most so many `bits`.
    /// `node` is `read` coordinates into a letter.
    pub fn spelled(
        &mut self,
        node: NodeId,
        [read, dimensions]: [usize; 2],
        bits: u32,
        meter: &mut Meter,
    ) -> Result<NodeId> {
        if node == EMPTY || bits == 0 {
            return self.only(node, 0, meter);
        }
        self.cached((Operation::Spelled, [node, read as u32]), meter, |this, digit, meter| {
            if read < dimensions {
                return this.spelled(this.child(node, digit), [read + 1, dimensions], bits, meter);
            }
            // The positions whose marks have this top bit keep the lower ones.
            let (place, bit) = (bits - 1, digit as u32);
            let lower = |mark: u32| {
                (mark.unbounded_shr(place) == bit).then(|| mark ^ bit.unbounded_shl(place))
            };
            let rest = this.remarked(node, (Operation::TopBit, 2 * place + bit), &lower, meter)?;
            this.spelled(rest, [0, dimensions], place, meter)
        })
    }
}
