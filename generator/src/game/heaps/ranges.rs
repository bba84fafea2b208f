//! A set of amounts, in which a range costs no more than one amount.

/// The end of a range that has none.
pub(crate) const ENDLESS: u64 = u64::MAX;

/// The first amount and the last.
pub(crate) type Range = [u64; 2];

/// Its end, or its start if it has none.
pub(crate) fn horizon_of([first, last]: Range) -> u64 {
    if last == ENDLESS { first } else { last }
}

/// In order, with a gap after each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ranges(Vec<Range>);

impl Ranges {
    pub fn new(mut ranges: Vec<Range>) -> Self {
        ranges.sort_unstable();
        ranges.dedup_by(|[first, last], [_, kept_last]| {
            let joins = *first <= kept_last.saturating_add(1);
            if joins {
                *kept_last = (*last).max(*kept_last);
            }
            joins
        });
        Self(ranges)
    }

    #[inline]
    pub fn contains(&self, amount: u64) -> bool {
        self.reaching(amount).first().is_some_and(|&[first, _]| first <= amount)
    }

    /// The ranges that end at `amount` or later.
    #[inline]
    pub fn reaching(&self, amount: u64) -> &[Range] {
        &self[self.partition_point(|&[_, last]| last < amount)..]
    }

    /// Each amount that is less than `end`.
    #[inline(always)]
    pub fn below(&self, end: u64) -> impl Iterator<Item = u64> {
        let started = self.iter().take_while(move |&&[first, _]| first < end);
        started.flat_map(move |&[first, last]| first..last.min(end - 1) + 1)
    }

    pub fn is_endless(&self) -> bool {
        matches!(self.last(), Some([_, ENDLESS]))
    }

    /// Either every amount past this is in the set, or none is.
    pub fn horizon(&self) -> u64 {
        self.last().copied().map_or(0, horizon_of)
    }
}

impl std::ops::Deref for Ranges {
    type Target = [Range];

    fn deref(&self) -> &[Range] {
        &self.0
    }
}
