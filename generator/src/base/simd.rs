//! Runs plain loops with the widest vectors that the processor has.
//!
//! There is one source for every path: the compiler vectorises the same closure once for each
//! level, and the level is chosen at run time. `RUSTFLAGS='--cfg pregame_no_avx512'` leaves out the
//! widest, so that any processor can measure what most have.

/// The default is the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vectors(InstructionSet);

/// Private, so that only detection can name a level above `Portable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Default for Vectors {
    fn default() -> Self {
        Self::available().last().unwrap_or(Self(InstructionSet::Portable))
    }
}

impl Vectors {
    /// Every level that this processor can run, the widest last.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [
            Some(InstructionSet::Portable),
            #[cfg(target_arch = "x86_64")]
            (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"))
                .then_some(InstructionSet::Avx2),
            #[cfg(target_arch = "x86_64")]
            (!cfg!(pregame_no_avx512)
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512dq")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vpopcntdq"))
            .then_some(InstructionSet::Avx512),
        ];
        levels.into_iter().flatten().map(Self)
    }

    /// `work`, and the loops that it calls, must be `#[inline(always)]` to benefit.
    #[inline(always)]
    #[allow(unsafe_code, reason = "wider vectors solve octal games up to 4 times as fast")]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            InstructionSet::Portable => work(),
            // SAFETY: `available` makes this level only if the processor has the feature.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: `available` makes this level only if the processor has the features.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => unsafe { with_avx512(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}
