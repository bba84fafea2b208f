//! Finds a move to a wanted value, however large the heap and however long its ranges.

use std::sync::Arc;

use super::cost;
use crate::methods::{Aim, Guide};
use crate::moves::{Heaps, Listing, Sink, Take};
use crate::proof::heaps::enlarged;
use crate::table::{Layout, Periodic, Repeat};

/// Splits in three are tried up to this reach first, since they grow with its square.
const FIRST_REACH: u64 = 16;

/// So many heaps are simply all looked at.
const FEW: u64 = 1 << 16;

pub(crate) type HeapRange = std::ops::RangeInclusive<u64>;

/// Gives some of the heaps, the largest first, among which is one with the wanted value if any is.
pub(crate) type Narrow = fn(&dyn Layout, &HeapRange, u128) -> Vec<HeapRange>;

/// For a period, or the first heaps.
pub(crate) fn of(heaps: &Heaps, layout: Arc<dyn Layout>) -> Guide {
    narrowed_by(in_a_period, heaps, layout)
}

pub(crate) fn narrowed_by(narrow: Narrow, heaps: &Heaps, layout: Arc<dyn Layout>) -> Guide {
    let reach = layout.as_form().map_or(u64::MAX, |periodic| reach(heaps, periodic));
    let guide = HeapGuide { heaps: heaps.clone(), layout, narrow, reach };
    Box::new(move |aim, sink| guide.offer(aim, sink))
}

/// How large the parts beside the largest need to be.
fn reach(heaps: &Heaps, periodic: &Periodic) -> u64 {
    let (Repeat { start, period }, saltus) = (periodic.repeat, periodic.saltus);
    if saltus == 0 {
        // Moving a period from a smaller part to the largest keeps their values.
        return start + period + 1;
    }
    // The proof's options for the highest values have their small parts within this.
    let (at, pattern) =
        (|heap| periodic.value(heap)?.try_into().ok(), Repeat { start: start.max(1), period });
    let enlarged = enlarged(&heaps.digits(), (pattern, saltus), 1 << 24, &at);
    start + 1 + 4 * enlarged.map_or(period, |it| it.0.period)
}

fn in_a_period(layout: &dyn Layout, heaps: &HeapRange, wanted: u128) -> Vec<HeapRange> {
    let Some(Periodic { repeat: Repeat { start, period }, saltus, values }) = layout.as_form()
    else {
        return vec![heaps.clone()];
    };
    let lap =
        |number: u128| number.saturating_mul((*period).into()).saturating_add((*start).into());
    let repeating = match u128::from(*saltus) {
        0 => clipped(heaps, lap(0), u128::MAX).map(|range| last_lap(range, *period)),
        saltus => {
            let highest = values.max_value().unwrap_or(0).into();
            clipped(heaps, lap(wanted.saturating_sub(highest) / saltus), lap(wanted / saltus + 1))
        }
    };
    repeating.into_iter().chain(clipped(heaps, 0, (*start).into())).collect()
}

/// Those of the `heaps` from `start` up to `end`, if there are any.
pub(crate) fn clipped(heaps: &HeapRange, start: u128, end: u128) -> Option<HeapRange> {
    let (start, end) = (start.max((*heaps.start()).into()), end.min(u128::from(*heaps.end()) + 1));
    (start < end).then(|| start as u64..=(end - 1) as u64)
}

/// The end of a range, for as long as it takes to meet all that repeats in it, and some more.
pub(crate) fn last_lap(range: HeapRange, period: u64) -> HeapRange {
    (*range.start()).max(range.end().saturating_sub(period.max(FEW / 64)))..=*range.end()
}

struct HeapGuide {
    heaps: Heaps,
    layout: Arc<dyn Layout>,
    narrow: Narrow,
    /// Parts beside the largest need not be larger than this.
    reach: u64,
}

impl HeapGuide {
    /// Sends the option that `leave` makes of each of the `heaps` that has the `wanted` value; of
    /// some, if there are very many.
    fn offer_among(
        &self,
        heaps: HeapRange,
        wanted: u128,
        sink: &mut dyn Sink,
        leave: impl Fn(u64, &mut dyn Sink) -> Listing,
    ) -> Listing {
        let is_few = heaps.end().saturating_sub(*heaps.start()) < FEW;
        let suspects =
            if is_few { vec![heaps] } else { (self.narrow)(&*self.layout, &heaps, wanted) };
        for heap in suspects.into_iter().flat_map(Iterator::rev) {
            sink.meter().spend(cost::SUSPECT)?;
            if self.layout.value(&[heap]) == Some(wanted) {
                leave(heap, sink)?;
            }
        }
        Ok(())
    }

    /// The options of `take` that have one part with the `wanted` value, and others that cancel.
    fn offer_one_part(&self, take: &Take, heap: u64, wanted: u128, sink: &mut dyn Sink) -> Listing {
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

    fn offer(&self, aim: Aim, sink: &mut dyn Sink) -> Listing {
        let (heap, wanted, takes) = (aim.from[0], aim.wanted, &self.heaps.takes);
        for take in takes {
            match take.parts {
                1 | 3 => self.offer_one_part(take, heap, wanted, sink)?,
                _ => take.send(heap, self.reach, sink)?,
            }
            // Two equal parts have the value 0, however far out of reach they are.
            let left = heap.saturating_sub(take.amounts[0]);
            if take.parts == 2 && take.may_be_equal && left > 0 && left.is_multiple_of(2) {
                take.leave(&[left / 2; 2], sink)?;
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
