//! The least value that no option has.

use crate::table::{Code, SOLVED};

/// Room for any code of two bytes, so that the compiler drops their bounds checks.
const LEAST_VALUES: usize = 1 << 16;

/// A set of codes that empties in constant time: a code is in it if it bears the current stamp.
#[derive(Debug)]
pub(crate) struct Mex {
    stamps: Vec<u32>,
    stamp: u32,
}

impl Mex {
    pub fn new() -> Self {
        Self { stamps: vec![0; SOLVED as usize + LEAST_VALUES], stamp: 1 }
    }

    /// Makes room for values up to `largest` that an earlier set gave, and for their XORs.
    pub fn make_room_for(&mut self, largest: u32) {
        let room = SOLVED as usize + (largest as usize + 1).next_power_of_two();
        self.stamps.resize(room.max(self.stamps.len()), 0);
    }

    #[inline]
    pub fn clear(&mut self) {
        if self.stamp == u32::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    /// Returns a function that adds a code: a state, or that of a XOR of earlier results.
    #[inline(always)]
    pub fn marker(&mut self) -> impl FnMut(Code) {
        let (stamps, stamp) = (&mut self.stamps[..], self.stamp);
        assert!(stamps.len() >= LEAST_VALUES);
        move |code| stamps[code as usize] = stamp
    }

    /// Whether a code without a value was added since this was last asked.
    #[inline]
    pub fn take_unsolved(&mut self) -> bool {
        let states = &mut self.stamps[..SOLVED as usize];
        let any = states.contains(&self.stamp);
        states.fill(0);
        any
    }

    #[inline]
    pub fn least_missing(&mut self) -> u32 {
        let values = &self.stamps[SOLVED as usize..];
        let is_full =
            |chunk: &&[u32; 16]| chunk.iter().fold(0, |odd, it| odd | (it ^ self.stamp)) == 0;
        // Small values are found sooner one by one, while their stamps are still being stored.
        let mut mex = values[..8].iter().take_while(|&&it| it == self.stamp).count();
        if mex == 8 {
            mex = 16 * values.as_chunks().0.iter().take_while(is_full).count();
            mex += values[mex..].iter().take_while(|&&it| it == self.stamp).count();
        }
        if mex == values.len() {
            // The room stays a power of two, so that it also covers every XOR of values.
            self.stamps.resize(SOLVED as usize + 2 * mex, 0);
        }
        mex as u32
    }
}
