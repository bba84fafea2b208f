//! Between diagrams and lists of positions, which is how a box gets from one numeration to another.

use super::cost;
use super::diagrams::{DecisionDiagrams, EMPTY, NodeId};
use crate::base::{Error, ErrorKind, Meter, Point, Result, Size};
use crate::table::Grid;
use crate::table::automaton::Numeration;

/// What a position takes while it is listed and sorted.
pub(super) const BYTES_A_POSITION: u64 = 128;

/// Positions, end to end, and a mark for each.
#[derive(Default)]
pub(super) struct MarkedPositions {
    pub positions: Vec<u64>,
    pub marks: Vec<u32>,
}

impl MarkedPositions {
    /// The positions within `size` whose values in `grid` are `wanted`.
    pub fn of(grid: &Grid, size: Size, wanted: impl Fn(u32) -> bool) -> Self {
        let mut listed = Self::default();
        for position in size.points() {
            if let Some(value) = grid.value(&position).filter(|&value| wanted(value)) {
                listed.push(&position, value);
            }
        }
        listed
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&[u64], u32)> + ExactSizeIterator {
        let width = self.positions.len().checked_div(self.marks.len()).unwrap_or(1);
        self.positions.chunks_exact(width).zip(self.marks.iter().copied())
    }

    fn push(&mut self, position: &[u64], mark: u32) {
        self.positions.extend_from_slice(position);
        self.marks.push(mark);
    }
}

impl DecisionDiagrams {
    /// Those of the `listed` positions that have at most `digits` digits.
    pub fn of_list(
        &mut self,
        listed: &MarkedPositions,
        numeration: Numeration,
        digits: usize,
        meter: &mut Meter,
    ) -> Result<NodeId> {
        let Some((first, _)) = listed.iter().next() else { return Ok(EMPTY) };
        let (width, bits) = (first.len(), (self.radix - 1).ilog2() as usize + 1);
        let places = numeration.narrow_places();
        if digits * width * bits > 128 || digits >= places.len() {
            return Err(Error::new(ErrorKind::Unproved, "a box has too many digits to sort"));
        }
        meter.spend(cost::CHILD * listed.positions.len() as u64)?;
        let mut keyed: Vec<(u128, NodeId)> = Vec::new();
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
            keyed.push((key, self.leaf(mark)?));
        }
        keyed.sort_unstable();
        for _ in 0..digits * width {
            meter.spend(cost::RECALL * keyed.len() as u64)?;
            let parent = |family: &[(u128, NodeId)]| {
                let (key, mut rest) = (family[0].0 >> bits, family.iter().peekable());
                let node = self.node(|_, digit| {
                    let child = rest.next_if(|child| child.0 == key << bits | digit as u128);
                    Ok(child.map_or(EMPTY, |child| child.1))
                });
                Ok((key, node?))
            };
            let families = keyed.chunk_by(|a, b| a.0 >> bits == b.0 >> bits);
            keyed = families.map(parent).collect::<Result<_>>()?;
        }
        Ok(keyed.first().map_or(EMPTY, |&(_, root)| root))
    }

    /// The marked positions, for a radix that is a base. `None` if there are more than `most`.
    pub fn list(
        &self,
        root: NodeId,
        dimensions: usize,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Option<MarkedPositions>> {
        let mut listed = MarkedPositions::default();
        let mut pending = vec![(root, 0, Point::origin(dimensions))];
        while let Some((node, axis, position)) = pending.pop() {
            meter.spend(cost::DIGIT)?;
            match *self.contents(node) {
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

    /// The mark of a `position` of at most `digits` digits, for a radix that is a base.
    pub fn mark_at(&self, root: NodeId, position: &[u64], digits: usize) -> Option<u32> {
        let radix = self.radix as u64;
        let letter =
            |place| position.iter().map(move |it| (it / radix.pow(place) % radix) as usize);
        let word = (0..digits as u32).rev().flat_map(letter);
        self.mark(word.fold(root, |node, digit| self.child(node, digit)))
    }
}
