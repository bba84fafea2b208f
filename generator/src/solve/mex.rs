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
        let is_full =
            |chunk: &&[u32; 16]| chunk.iter().fold(0, |odd, it| odd | (it ^ self.stamp)) == 0;
        let full = 16 * self.stamps.as_chunks().0.iter().take_while(is_full).count();
        let mex = full + self.stamps[full..].iter().take_while(|&&it| it == self.stamp).count();
        if mex == self.stamps.len() {
            // The length stays a power of two, so that it also covers every XOR of values.
            self.stamps.resize(mex * 2, 0);
        }
        mex as u32
    }
}
