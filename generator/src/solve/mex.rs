//! The least value that no option has.

/// A set of values that empties in constant time: a value is in it if it bears the current stamp.
#[derive(Debug)]
pub(crate) struct Mex {
    stamps: Vec<u32>,
    stamp: u32,
}

impl Mex {
    pub fn new() -> Self {
        let stamps = vec![0; 2];
        Self { stamps, stamp: 1 }
    }

    #[inline]
    pub fn clear(&mut self) {
        if self.stamp == u32::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    /// Returns a function that adds a value. It must be a XOR of earlier results.
    #[inline(always)]
    pub fn marker(&mut self) -> impl FnMut(u32) {
        let (stamps, stamp) = (&mut self.stamps[..], self.stamp);
        move |value| stamps[value as usize] = stamp
    }

    #[inline]
    pub fn least_missing(&mut self) -> u32 {
        let found = self.stamps.iter().position(|&stamp| stamp != self.stamp);
        let mex = found.unwrap_or(self.stamps.len());
        if found.is_none() {
            // The length stays a power of two, so that it also covers every XOR of values.
            self.stamps.resize(mex * 2, 0);
        }
        mex as u32
    }
}
