//! Finds a move to a wanted value, however large the heap and however long its ranges.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::cost;
use super::suspects::suspects;
use crate::game::Game;
use crate::methods::{Aim, Guide};
use crate::moves::heaps::{Heaps, Take};
use crate::moves::{Listing, Sink};
use crate::table::Layout;

#[cfg(feature = "full")]
use crate::table::forms::Repeat;

/// Splits in three are tried up to this reach first, since they grow with its square.
const FIRST_REACH: u64 = 16;

pub(super) struct HeapGuide {
    heaps: Heaps,
    layout: Arc<Layout>,
    /// Parts beside the largest need not be larger than this.
    reach: u64,
    /// Whether the layout holds values, though the aim is a loss for a whole sum.
    pub is_for_sums: bool,
}

impl HeapGuide {
    pub fn new(heaps: &Heaps, layout: Arc<Layout>) -> Self {
        let reach = match &*layout {
            #[cfg(feature = "full")]
            Layout::Periodic(periodic) if periodic.saltus > 0 => {
                let (Repeat { start, period }, saltus) = (periodic.repeat, periodic.saltus);
                let at = |heap| periodic.value(heap)?.try_into().ok();
                let pattern = (Repeat { start: start.max(1), period }, saltus);
                // The proof's options for the highest values have their small parts within this.
                let enlarged = crate::proof::heaps::climbing::enlarged;
                let period = enlarged(&heaps.digits(), pattern, 1 << 24, at)
                    .map_or(period, |it| it.0.period);
                start + 1 + 4 * period
            }
            // Moving a period from a smaller part to the largest keeps their values.
            Layout::Periodic(periodic) => periodic.repeat.len() + 1,
            _ => u64::MAX,
        };
        Self { heaps: heaps.clone(), layout, reach, is_for_sums: false }
    }

    /// Sends the option that `leave` makes of each of the `heaps` that has the `wanted` value; of
    /// some, if there are very many.
    fn offer_among(
        &self,
        heaps: RangeInclusive<u64>,
        wanted: u128,
        sink: &mut dyn Sink<'_>,
        leave: impl Fn(u64, &mut dyn Sink<'_>) -> Listing,
    ) -> Listing {
        for heap in suspects(&self.layout, heaps, wanted).into_iter().flat_map(Iterator::rev) {
            sink.meter().spend(cost::SUSPECT)?;
            if self.layout.value(&[heap]) == Some(wanted) {
                leave(heap, sink)?;
            }
        }
        Ok(())
    }

    /// The options of `take` that have one part with the `wanted` value, and others that cancel.
    fn offer_one_part(
        &self,
        take: &Take,
        heap: u64,
        wanted: u128,
        sink: &mut dyn Sink<'_>,
    ) -> Listing {
        let [first, last] = take.amounts;
        let left = heap.saturating_sub(first);
        if take.parts == 1 {
            let lefts = heap.saturating_sub(last).max(1)..=left;
            return self.offer_among(lefts, wanted, sink, |part, sink| take.leave(&[part], sink));
        }
        self.offer_among(1..=left.saturating_sub(2), wanted, sink, |part, sink| {
            let mut parts = [part, (left - part) / 2, (left - part) / 2];
            parts.sort_unstable();
            if (left - part).is_multiple_of(2) { take.leave(&parts, sink) } else { Ok(()) }
        })
    }
}

impl Guide for HeapGuide {
    fn offer(&self, _: &Game, aim: Aim<'_>, sink: &mut dyn Sink<'_>) -> Listing {
        let (heap, takes) = (aim.from[0], &self.heaps.takes);
        let beside = aim.beside.iter().filter_map(|&part| self.layout.value(&[part]));
        let wanted = if self.is_for_sums { beside.fold(0, |sum, it| sum ^ it) } else { aim.wanted };
        for take in takes {
            match take.parts {
                1 | 3 => self.offer_one_part(take, heap, wanted, sink)?,
                _ => take.send(heap, self.reach, sink)?,
            }
        }
        self.heaps.send_jumps(heap, sink)?;
        let (mut reach, most) = (FIRST_REACH, self.reach.min(heap));
        loop {
            let mut triples = takes.iter().filter(|take| take.parts == 3);
            triples.try_for_each(|take| take.send(heap, reach.min(most), sink))?;
            if reach >= most {
                return Ok(());
            }
            reach = reach.saturating_mul(4);
        }
    }
}
