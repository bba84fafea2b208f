//! Drops the bits that all keys share.

/// Each run costs the lookup a shift and a mask.
const MOST_RUNS: usize = 8;

/// Drops the bits that all keys share, such as the gaps between a bitboard's columns. It keeps the
/// order of the keys that it was made from.
pub(crate) struct Squeeze {
    /// The bits of a key that are kept.
    pub kept: u64,
    /// What every key has in the other bits.
    pub shared: u64,
    pub runs: Vec<BitRun>,
}

/// Neighbouring bits, which `key >> shift & mask` puts in their new place.
pub(crate) struct BitRun {
    pub shift: u32,
    pub mask: u64,
}

impl Squeeze {
    pub(super) fn of(keys: &[u64]) -> Self {
        let mut kept = keys.iter().fold(0, |differing, key| differing | (key ^ keys[0])).max(1);
        while runs_of(kept).len() > MOST_RUNS {
            let between = !kept & u64::MAX >> kept.leading_zeros() & !(kept ^ (kept - 1));
            kept |= runs_of(between).into_iter().min_by_key(|gap| gap.count_ones()).unwrap_or(0);
        }
        let mut width = 0;
        let place = |run: u64| {
            let shift = run.trailing_zeros() - width;
            width += run.count_ones();
            BitRun { shift, mask: run >> shift }
        };
        Self { kept, shared: keys[0] & !kept, runs: runs_of(kept).into_iter().map(place).collect() }
    }

    pub fn width(&self) -> u32 {
        self.kept.count_ones()
    }

    #[inline]
    pub(super) fn apply(&self, key: u64) -> u64 {
        self.runs.iter().fold(0, |squeezed, run| squeezed | key >> run.shift & run.mask)
    }
}

/// The runs of ones, lowest first.
fn runs_of(mut bits: u64) -> Vec<u64> {
    let mut runs = Vec::new();
    while bits != 0 {
        let higher = bits & bits.wrapping_add(1 << bits.trailing_zeros());
        runs.push(bits ^ higher);
        bits = higher;
    }
    runs
}
