//! Numbers single positions in the order that they are met.

use crate::base::interner::{Index, MOST_NUMBERS, too_many};
use crate::base::{Counted, Meter, Point, Result, Size, cost, hash};

/// The box has room for about 2 to this power, however near the origin play starts.
const SMALLEST_BOX_BITS: usize = 18;
const LARGEST_BOX: u64 = 1 << 24;
/// More hashed positions than this no longer fit the cache.
const MOST_IN_CACHE: usize = 1 << 15;

/// Those in a box at the origin are found by their place, and the rest by their hash.
pub(super) struct Positions {
    coordinates: Counted<u64>,
    size: Size,
    /// For each place in the box 0, or one more than a number.
    near: Counted<u32>,
    /// The numbers of those outside it, which is what `index` finds.
    far: Counted<u32>,
    index: Index,
}

impl Positions {
    /// For play that is likely to stay within `size`.
    pub fn around(size: Size, meter: &Meter) -> Result<Self> {
        let mut sides = Point::of(size.sides());
        let least = 1 << (SMALLEST_BOX_BITS / sides.len());
        sides.iter_mut().for_each(|side| *side = least.max(*side));
        let size = Size::of(&sides).shrunk_to(LARGEST_BOX.min(meter.room.left() / 32));
        let (near, index) = (meter.room.zeroed(size.volume())?, Index::default());
        Ok(Self { coordinates: Counted::default(), size, near, far: Counted::default(), index })
    }

    #[inline(always)]
    pub fn dimensions(&self) -> usize {
        self.size.sides().len()
    }

    pub fn len(&self) -> usize {
        self.coordinates.len() / self.dimensions()
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> &[u64] {
        &self.coordinates[number * self.dimensions()..][..self.dimensions()]
    }

    /// `None` also for the coordinates of several positions, or of none.
    #[inline(always)]
    pub fn find(&self, position: &[u64]) -> Option<u32> {
        if position.len() != self.dimensions() {
            return None;
        }
        match self.size.index(position) {
            Some(place) => self.near[place].checked_sub(1),
            None => self.find_far(position),
        }
    }

    fn find_far(&self, position: &[u64]) -> Option<u32> {
        // A position is too short to be worth the call to `memcmp` that `==` makes.
        let is_it = |place: usize| self.get(self.far[place] as usize).iter().eq(position);
        Some(self.far[self.index.find(hash::of_list(position), is_it)? as usize])
    }

    /// The steps of finding `position`, and of solving a move to it.
    #[inline(always)]
    pub fn cost(&self, position: &[u64]) -> u64 {
        let hashing = match self.far.len() {
            _ if self.size.holds(position) => 0,
            ..MOST_IN_CACHE => cost::HASH_LOOKUP,
            _ => 3 * cost::COLD_HASH_LOOKUP,
        };
        cost::PUSH + cost::OPERAND * position.len() as u64 + hashing
    }

    /// The number of `position`, which is the next one if it is new.
    pub fn number(&mut self, position: &[u64], meter: &mut Meter) -> Result<u32> {
        meter.spend(self.cost(position))?;
        if let Some(number) = self.find(position) {
            return Ok(number);
        }
        if self.len() == MOST_NUMBERS {
            return Err(too_many(MOST_NUMBERS, "positions"));
        }
        let number = self.len() as u32;
        meter.room.reserve(&mut self.coordinates, position.len())?;
        self.coordinates.extend(position);
        if let Some(place) = self.size.index(position) {
            self.near[place] = number + 1;
            return Ok(number);
        }
        meter.room.reserve(&mut self.far, 1)?;
        self.far.push(number);
        let mut index = std::mem::take(&mut self.index);
        let hash_of = |place: usize| hash::of_list(self.get(self.far[place] as usize));
        index.reserve(1, hash_of, &meter.room)?;
        index.number(hash::of_list(position), |_| false);
        self.index = index;
        Ok(number)
    }
}
