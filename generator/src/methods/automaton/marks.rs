//! Changes to the marks of a diagram.

use super::diagrams::{Diagrams, EMPTY, Node, Operation};
use crate::base::error::Result;
use crate::base::meter::Meter;

impl Diagrams {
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

    /// The same positions, with 2 to each mark, or to 31 if that is less.
    pub fn raised(&mut self, node: Node, meter: &mut Meter<'_>) -> Result<Node> {
        match self.mark(node) {
            _ if node == EMPTY => Ok(EMPTY),
            Some(mark) => Ok(self.leaf(1 << mark.min(31))),
            None => self.remembered((Operation::Raised, [node, 0]), meter, |this, digit, meter| {
                this.raised(this.child(node, digit), meter)
            }),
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
}
