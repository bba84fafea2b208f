//! An array of numbers that threads share, in as few bytes a cell as its largest number needs.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

use crate::base::{Counted, Result, Room};

/// A cell says all that there is to say by itself, so no access needs an ordering.
pub(super) enum Cells {
    One(Counted<AtomicU8>),
    Two(Counted<AtomicU16>),
    Four(Counted<AtomicU32>),
    Eight(Counted<AtomicU64>),
}

/// Compiles `$body` for each width, with `$array` as the array and `$word` as its plain integer.
macro_rules! at_any_width {
    ($cells:expr, $array:ident, $word:ident => $body:expr) => {
        match $cells {
            Cells::One($array) => at_any_width!($word = u8, $body),
            Cells::Two($array) => at_any_width!($word = u16, $body),
            Cells::Four($array) => at_any_width!($word = u32, $body),
            Cells::Eight($array) => at_any_width!($word = u64, $body),
        }
    };
    ($word:ident = $integer:ty, $body:expr) => {{
        type $word = $integer;
        $body
    }};
}

#[expect(clippy::unnecessary_cast, reason = "the narrower widths need it")]
impl Cells {
    /// `len` zeros, in cells that can hold `largest`.
    pub fn new(len: u64, largest: u64, room: &Room) -> Result<Self> {
        Ok(match largest {
            0..=0xff => Self::One(room.zeroed(len)?.map(AtomicU8::new)),
            0x100..=0xffff => Self::Two(room.zeroed(len)?.map(AtomicU16::new)),
            0x1_0000..=0xffff_ffff => Self::Four(room.zeroed(len)?.map(AtomicU32::new)),
            _ => Self::Eight(room.zeroed(len)?.map(AtomicU64::new)),
        })
    }

    /// A copy in cells that can hold `largest`. Pages of zeros stay untouched.
    pub fn widened(&self, largest: u64, room: &Room) -> Result<Self> {
        let wider = Self::new(self.len() as u64, largest, room)?;
        self.filled().for_each(|(place, number)| wider.set(place, number));
        Ok(wider)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        at_any_width!(self, array, _Word => array.len())
    }

    /// The bytes of a cell.
    pub fn width(&self) -> u64 {
        at_any_width!(self, _array, Word => size_of::<Word>() as u64)
    }

    /// The largest number that a cell can hold.
    pub fn largest(&self) -> u64 {
        at_any_width!(self, _array, Word => Word::MAX as u64)
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> u64 {
        at_any_width!(self, array, _Word => array[place].load(Relaxed) as u64)
    }

    /// The cell at each of `places`, or 0 past the end. No read waits for another, so their cache
    /// misses overlap.
    pub fn gather(&self, places: &[u64], numbers: &mut Vec<u64>) {
        at_any_width!(self, array, _Word => {
            let array = &array[..];
            let cell = |&place: &u64| array.get(usize::try_from(place).ok()?);
            numbers.extend(places.iter().map(|at| cell(at).map_or(0, |it| it.load(Relaxed) as u64)));
        });
    }

    /// `number` must fit.
    #[inline(always)]
    pub fn set(&self, place: usize, number: u64) {
        at_any_width!(self, array, Word => array[place].store(number as Word, Relaxed));
    }

    /// Puts `new`, which must fit, in the place of `old`. Gives what the cell held, which is `old`
    /// just if it was replaced.
    #[inline(always)]
    pub fn replace(&self, place: usize, old: u64, new: u64) -> u64 {
        at_any_width!(self, array, Word => {
            let held = array[place].compare_exchange(old as Word, new as Word, Relaxed, Relaxed);
            held.unwrap_or_else(|other| other) as u64
        })
    }

    /// The place and the number of each cell that is not 0, in order.
    pub fn filled(&self) -> impl Iterator<Item = (usize, u64)> {
        (0..self.len()).map(|place| (place, self.get(place))).filter(|cell| cell.1 != 0)
    }
}
