//! The outcomes and distances of the positions that play can reach.

use super::keyed::Keyed;
use super::keyed::emitted::folded;
use super::keyed::positions::KeyFields;
use super::layout::Stored;
use super::verdict::{self, Verdict};
use super::{Layout, Packing, Table};
use crate::base::{Counted, MAX_DIMENSIONS, Result, Room, sort_by_first};
use crate::emit::Operator::{Above, Below, Differs, Scramble, Xor};
use crate::emit::{Accessor, Expr, MIXERS, Others, Packed, Variable, apply, read, width_of};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reached {
    pub dimensions: usize,
    positions: Vec<u64>,
    pub verdicts: Vec<Verdict>,
}

impl Reached {
    /// From at least one position. They are end to end, in ascending order, and each has a verdict.
    pub fn new(dimensions: usize, positions: Vec<u64>, verdicts: Vec<Verdict>) -> Self {
        assert!(!verdicts.is_empty() && positions.len() == verdicts.len() * dimensions);
        assert!(positions.chunks(dimensions).is_sorted_by(|low, high| low < high));
        Self { dimensions, positions, verdicts }
    }

    pub fn positions(&self) -> impl Iterator<Item = &[u64]> {
        self.positions.chunks(self.dimensions)
    }

    pub fn position(&self, index: usize) -> &[u64] {
        &self.positions[index * self.dimensions..][..self.dimensions]
    }

    pub fn verdict(&self, position: &[u64]) -> Option<Verdict> {
        let (mut low, mut high) = (0, self.verdicts.len());
        while high - low > 1 {
            let middle = low.midpoint(high);
            *if self.position(middle) <= position { &mut low } else { &mut high } = middle;
        }
        (self.position(low) == position).then(|| self.verdicts[low])
    }
}

impl Layout for Reached {
    fn dimensions(&self) -> usize {
        self.dimensions
    }

    fn value(&self, position: &[u64]) -> Option<u128> {
        Some(self.verdict(position)?.outcome().code().into())
    }

    fn stored(&self) -> Stored<'_> {
        Box::new(self.verdicts.iter().map(|verdict| Some(verdict.outcome().code())))
    }

    fn cells(&self) -> u64 {
        self.verdicts.len() as u64
    }

    fn histogram(&self) -> Option<Vec<u64>> {
        let mut counts = vec![0; 3];
        self.stored().flatten().for_each(|value| counts[value as usize] += 1);
        Some(counts)
    }

    fn coverage(&self) -> String {
        "The table holds only the positions that play can reach.".to_owned()
    }

    fn summary(&self) -> String {
        let verdicts = self.verdicts.iter().copied();
        verdict::summary(&mut self.positions.iter().copied(), &|| Box::new(verdicts.clone()))
    }

    fn plan(&self, plan: &mut Accessor, packing: Option<Packing>, room: &Room) -> Result<Expr> {
        plan.reached(self, packing.unwrap_or(Packing::Smallest), room)
    }
}

impl Table {
    /// The moves left, by both players, when the winner hurries and the loser delays.
    ///
    /// Only a table of the positions that play can reach has distances. `None` for any other table
    /// or position, and for a draw.
    pub fn distance(&self, position: impl AsRef<[u64]>) -> Option<u32> {
        self.layout.as_form::<Reached>()?.verdict(position.as_ref())?.distance()
    }

    /// The positions that play can reach, in ascending order, or `None` if the table covers a size
    /// or every position.
    pub fn reached(&self) -> Option<impl Iterator<Item = &[u64]>> {
        Some(self.layout.as_form::<Reached>()?.positions())
    }
}

const COLUMNS: [Variable; MAX_DIMENSIONS] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/// A key for a position whose coordinates do not fit in one.
fn hash(position: &[u64], seed: u64) -> u64 {
    position.iter().fold(seed, |key, at| {
        let key = (key ^ at).wrapping_mul(MIXERS[2]);
        key ^ key >> 32
    })
}

impl Accessor {
    /// Gives the entry of a reached position, and adds the views of its outcome and distance.
    fn reached(&mut self, reached: &Reached, packing: Packing, room: &Room) -> Result<Expr> {
        self.needs_narrow_arguments = true;
        self.views = verdict::views();
        let range = |axis| {
            let along = || reached.positions().map(|position| position[axis]);
            [along().min().unwrap_or(0), along().max().unwrap_or(0)]
        };
        let fields = KeyFields((0..self.arguments.len()).map(range).collect());
        let entries = || reached.verdicts.iter().map(|verdict| verdict.entry());
        if fields.widths().sum::<u32>() > u64::BITS {
            let rows = self.rows(reached, packing, room)?;
            let bits = packing.width(entries().max().unwrap_or(0).into());
            let entries =
                rows.iter().map(|&(_, row)| reached.verdicts[row as usize].entry().into());
            self.data.add("entries", Packed::of(bits, entries));
            return Ok(read("entries", "row"));
        }
        for (&argument, &[least, most]) in self.arguments.clone().iter().zip(&fields.0) {
            let ends = [
                (least == most, Differs, least),
                (0 < least && least < most, Below, least),
                (least < most && most < u64::MAX, Above, most),
            ];
            self.refuse(ends.iter().filter(|it| it.0).map(|it| apply(argument, it.1, it.2)));
        }
        self.bind("key", fields.key_expr(&self.arguments));
        let mut pairs =
            reached.positions().map(|position| fields.key(position)).zip(entries().map(u64::from));
        Ok(self.keyed(Keyed::of(&mut pairs, Others::Absent, packing, room)?))
    }

    /// Finds `row` by the position's hash, and compares each coordinate with the stored one. Gives
    /// each row's hash, and the number of its position.
    fn rows(
        &mut self,
        reached: &Reached,
        packing: Packing,
        room: &Room,
    ) -> Result<Counted<(u64, u64)>> {
        let (mut seed, mut rows) = (MIXERS[0], room.zeroed(reached.cells())?);
        loop {
            let hashed = reached.positions().map(|position| hash(position, seed)).zip(0..);
            rows.iter_mut().zip(hashed).for_each(|(row, hashed)| *row = hashed);
            sort_by_first(&mut rows);
            if rows.windows(2).all(|pair| pair[0].0 != pair[1].0) {
                break;
            }
            seed = hash(&[1], seed);
        }
        self.bind("key", seed);
        for argument in self.arguments.clone() {
            self.set("key", apply("key", Xor, argument));
            self.set("key", apply("key", Scramble, MIXERS[2]));
            self.set("key", folded("key", 32));
        }
        let mut pairs = rows.iter().map(|&(key, _)| key).zip(0..);
        let row = self.keyed(Keyed::of(&mut pairs, Others::Absent, packing, room)?);
        self.bind("row", row);
        for (axis, (&argument, column)) in self.arguments.clone().iter().zip(COLUMNS).enumerate() {
            let along = rows.iter().map(|&(_, row)| reached.position(row as usize)[axis]);
            self.data.add(column, Packed::of(width_of(along.clone().max().unwrap_or(0)), along));
            self.refuse([read(column, "row").then(Differs, argument)]);
        }
        Ok(rows)
    }
}
