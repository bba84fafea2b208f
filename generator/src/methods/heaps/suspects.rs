//! Narrows the search for a heap that has some value.

use std::ops::RangeInclusive;

use crate::table::Layout;
use crate::table::forms::Repeat;

/// So many heaps are simply all looked at.
pub(super) const FEW: u64 = 1 << 16;

/// Some of the `heaps`, the largest first, among which is one with the `wanted` value if any has it.
pub(super) fn suspects(
    layout: &Layout,
    heaps: RangeInclusive<u64>,
    wanted: u128,
) -> Vec<RangeInclusive<u64>> {
    let (first, last) = (*heaps.start(), *heaps.end());
    let clipped = |start: u128, end: u128| {
        let (start, end) = (start.max(first.into()), end.min(u128::from(last) + 1));
        (start < end).then(|| start as u64..=(end - 1) as u64)
    };
    // The end of a range, for as long as it takes to meet all that repeats in it.
    let last_lap = |range: RangeInclusive<u64>, period: u64| {
        (*range.start()).max(range.end().saturating_sub(period.max(FEW / 64)))..=*range.end()
    };
    match layout {
        _ if last.saturating_sub(first) < FEW => vec![heaps],
        Layout::Periodic(periodic) => {
            let Repeat { start, period } = periodic.repeat;
            let lap =
                |number: u128| number.saturating_mul(period.into()).saturating_add(start.into());
            let repeating = match u128::from(periodic.saltus) {
                0 => clipped(lap(0), u128::MAX).map(|range| last_lap(range, period)),
                saltus => {
                    let highest = periodic.values.max_value().unwrap_or(0).into();
                    clipped(lap(wanted.saturating_sub(highest) / saltus), lap(wanted / saltus + 1))
                }
            };
            repeating.into_iter().chain(clipped(0, start.into())).collect()
        }
        #[cfg(feature = "full")]
        Layout::Stretches(stretches) => {
            use crate::table::stretches::Fill;
            let Repeat { start, period } = stretches.repeat;
            let last_whole = u128::from(last.saturating_sub(start) / period);
            // With a saltus, each lap of stretches has one value.
            let laps = match stretches.saltus {
                0 => [last_whole, last_whole.saturating_sub(1), 0],
                _ => [wanted, wanted, 0],
            };
            let mut suspects = Vec::new();
            for (lap, (span, fill)) in
                laps.iter().flat_map(|&lap| stretches.spans().map(move |it| (lap, it)))
            {
                let moved = |heap: u128| lap.saturating_mul(period.into()).saturating_add(heap);
                let (first, end) = (u128::from(span.start), u128::from(span.end));
                let first = if lap > 0 { first.max(start.into()) } else { first };
                let (first, end, cycle) = match fill {
                    Fill::Cycle { period, .. } => (first, end, period),
                    Fill::Stairs { width } => {
                        let stair = wanted.saturating_mul(width.into()).saturating_add(first);
                        (stair, end.min(stair.saturating_add(width.into())), 1)
                    }
                };
                suspects.extend(clipped(moved(first), moved(end)).map(|it| last_lap(it, cycle)));
            }
            suspects.sort_by_key(|range| std::cmp::Reverse(*range.end()));
            suspects.dedup();
            suspects
        }
        _ => vec![heaps],
    }
}
