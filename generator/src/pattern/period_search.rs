//! Proposes periods for a sequence.

use crate::base::{Meter, Result, Size};
use crate::table::{Grid, Periodic, Repeat};

/// For each period up to half the length, in order: the earliest start from which the sequence has
/// it to its end. It takes linear time, and two bytes an item.
pub(crate) fn repeats<T: PartialEq>(
    len: usize,
    at: impl Fn(usize) -> T,
) -> impl Iterator<Item = Repeat> {
    // The Z algorithm, from the end: `matched[p]` items at the end equal those p places earlier.
    let len_searched = len.min(u32::MAX as usize);
    let back = move |place: usize| at(len - 1 - place);
    let mut matched: Vec<u32> = vec![0];
    let (mut window_start, mut window_end) = (0, 0);
    (1..=len_searched / 2).map(move |period| {
        let mut run = 0;
        if period < window_end {
            run = (matched[period - window_start] as usize).min(window_end - period);
        }
        while period + run < len_searched && back(run) == back(period + run) {
            run += 1;
        }
        if period + run > window_end {
            (window_start, window_end) = (period, period + run);
        }
        matched.push(run as u32);
        Repeat { start: (len - period - run) as u64, period: period as u64 }
    })
}

/// The shortest repeat that is worth believing: one that fills more than half of the sequence, and
/// is seen at least three times.
pub(crate) fn convincing_repeat<T: PartialEq>(
    len: usize,
    at: impl Fn(usize) -> T,
) -> Option<Repeat> {
    let is_convincing = |repeat: &Repeat| {
        let tail = len as u64 - repeat.start;
        tail > repeat.start && tail >= 3 * repeat.period
    };
    repeats(len, at).take(len / 3).filter(is_convincing).min_by_key(|repeat| repeat.len())
}

/// Whether the start of `repeat` seems to have stopped moving, in a sequence of `len` items.
///
/// Where exceptions thin out but never end, as at 8, 32, 128 and so on, each gap is a convincing
/// repeat until the next breaks it. So if an earlier gap was, the present one must have outlasted
/// it by a clear margin. Exceptions up to `explained` come from the rules' constants.
pub(crate) fn is_settled(
    repeat: Repeat,
    len: usize,
    explained: u64,
    are_equal: &dyn Fn(usize, usize) -> bool,
) -> bool {
    let (start, period) = (repeat.start as usize, repeat.period as usize);
    // How many gaps there were, the most by which one multiplied its start, and the last one's end.
    let (mut gaps, mut growth, mut last_end, mut first) = (0, 0, 0, 0);
    for at in (0..start).filter(|&at| !are_equal(at, at + period)) {
        let end = at + period;
        if end - first > first && end - first >= 3 * period && at as u64 > explained {
            // A gap from the very start has no ratio.
            growth = growth.max(if first < period { 0 } else { end.div_ceil(first) });
            (gaps, last_end) = (gaps + 1, end);
        }
        first = at + 1;
    }
    gaps == 0 || last_end < start / 4 || len / start >= 2 * growth
}

/// A period, or failing that an arithmetic period, that holds to the end of `heaps`. No number in the
/// rules is above `explained`.
pub(crate) fn observe(heaps: &Grid, explained: u64, meter: &Meter) -> Result<Option<Periodic>> {
    let (len, value) = (heaps.cells.len(), |heap: usize| heaps.value(&[heap as u64]));
    let rise = |from: usize, to: usize| Some(i64::from(value(to)?) - i64::from(value(from)?));
    let (cell, step) = (|heap| heaps.cells.get(heap), |heap| rise(heap, heap + 1));
    let plain = convincing_repeat(len, cell);
    let found = plain
        .filter(|&it| is_settled(it, len, explained, &|a, b| cell(a) == cell(b)))
        .map(|it| (it, 0))
        .or_else(|| {
            let repeat = convincing_repeat(len.checked_sub(1).filter(|_| plain.is_none())?, step)?;
            is_settled(repeat, len - 1, explained, &|a, b| step(a) == step(b)).then_some(())?;
            let (start, end) = (repeat.start as usize, repeat.len() as usize);
            let is_unbroken = (start..end).all(|heap| value(heap).is_some());
            Some((repeat, u64::try_from(rise(start, end)?).ok().filter(|_| is_unbroken)?))
        });
    // A tail of excluded heaps is the end of the game, not a pattern.
    let has_values =
        |(it, _): &(Repeat, u64)| (it.start..it.len()).any(|heap| value(heap as usize).is_some());
    let Some((repeat, saltus)) = found.filter(has_values) else {
        return Ok(None);
    };
    let values = Grid::tabulate(Size::of(&[repeat.len()]), meter, &mut |heap| heaps.value(heap))?;
    Ok(Some(Periodic { repeat, saltus, values }))
}
