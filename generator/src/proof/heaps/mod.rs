//! Proves that a game on one heap is periodic.

use super::{Proved, Subject};
use crate::error::Result;
use crate::game::heaps::Digits;
use crate::meter::Meter;
use crate::space::Size;
use crate::table::forms::{Periodic, Repeat};
use crate::table::grid::{Cells, Grid, value_of};

/// A theorem says that `repeat` holds for ever if it holds within this many heaps. `None` if no
/// theorem covers the game.
pub(crate) fn heaps_needed(digits: &Digits, subject: Subject, repeat: Repeat) -> Option<u64> {
    // Heap 0 is never a part, so it says nothing about later heaps.
    let start = repeat.start.max(digits.least).max(1);
    let take = digits.largest_take();
    if digits.any_smaller || repeat.period == 0 {
        return None;
    }
    let shortest = start.checked_add(repeat.period)?;
    if digits.splits.is_empty() {
        // A heap depends on the `take` heaps before it alone, for values and outcomes alike.
        return shortest.checked_add(take.max(1));
    }
    // Guy and Smith. It needs the values, and splits that may be equal.
    let is_octal = digits.splits.iter().all(|&(_, may_be_equal)| may_be_equal);
    shortest.checked_mul(2)?.checked_add(take).filter(|_| is_octal && subject == Subject::Values)
}

/// `solved` holds the game's true values from heap 0 on.
pub(crate) fn check_period(
    digits: &Digits,
    subject: Subject,
    solved: &Cells,
    repeat: Repeat,
    meter: &Meter<'_>,
) -> Result<Option<Proved<Periodic>>> {
    let at = |heap: u64| value_of(solved.get(heap as usize)).map(|value| subject.of(value));
    let holds = heaps_needed(digits, subject, repeat).is_some_and(|needed| {
        needed <= solved.len() as u64
            && (repeat.start..needed - repeat.period)
                .all(|heap| at(heap) == at(heap + repeat.period))
    });
    holds.then(|| least(repeat, at, meter)).transpose()
}

/// The outcomes of a game whose values are proved.
pub(crate) fn outcomes_of(
    Proved(values): &Proved<Periodic>,
    meter: &Meter<'_>,
) -> Result<Proved<Periodic>> {
    let repeat = match values.saltus {
        0 => values.repeat,
        // After one period every value has risen above 0.
        _ => Repeat { start: values.repeat.len(), period: 1 },
    };
    least(repeat, |heap| values.value(heap).map(|value| u32::from(value > 0)), meter)
}

/// The theorems of Bouton for Nim, and of Sprague for Lasker's Nim.
pub(crate) fn nim_theorem(digits: &Digits, meter: &Meter<'_>) -> Result<Option<Proved<Periodic>>> {
    // A move that takes a fixed amount without splitting is already a move of Nim.
    let (repeat, first): (_, &[u32]) = match digits.splits[..] {
        _ if !digits.any_smaller || digits.least > 0 => return Ok(None),
        [] => (Repeat { start: 0, period: 1 }, &[0]),
        [(0, true)] => (Repeat { start: 1, period: 4 }, &[0, 1, 2, 4, 3]),
        _ => return Ok(None),
    };
    let values =
        Grid::tabulate(Size::of(&[repeat.len()]), meter, |heap| Some(first[heap[0] as usize]))?;
    Ok(Some(Proved(Periodic { repeat, saltus: repeat.period, values })))
}

/// The least period and start of a sequence that is known to have `repeat` for ever. It reads only
/// the first `repeat.len()` places.
fn least(
    repeat: Repeat,
    at: impl Fn(u64) -> Option<u32>,
    meter: &Meter<'_>,
) -> Result<Proved<Periodic>> {
    let at = |place| at(repeat.reduce(place));
    // The least period divides every other.
    let is_period = |&period: &u64| {
        repeat.period.is_multiple_of(period)
            && (repeat.start..repeat.len()).all(|place| at(place) == at(place + period))
    };
    let period = (1..repeat.period).find(is_period).unwrap_or(repeat.period);
    let last_exception = (0..repeat.start).rfind(|&place| at(place) != at(place + period));
    let repeat = Repeat { start: last_exception.map_or(0, |place| place + 1), period };
    let values = Grid::tabulate(Size::of(&[repeat.len()]), meter, |place| at(place[0]))?;
    Ok(Proved(Periodic { repeat, saltus: 0, values }))
}

#[cfg(all(test, feature = "full"))]
mod tests {
    use super::*;
    use crate::game::{Game, Shape};
    use crate::strategy::heaps::sweep::HeapSweep;

    fn solved(game: &str, heaps: u64) -> (Digits, Cells) {
        let game: Game = game.parse().unwrap();
        let Shape::Heaps(shape) = game.shape() else { panic!("{game} is a heap game") };
        let digits = shape.digits();
        let mut sweep = HeapSweep::new(&digits);
        sweep.extend_to(heaps, &mut Meter::for_tests()).unwrap();
        let cells = sweep.cells;
        (digits, cells)
    }

    /// Every small repeat is offered on every prefix, and only true ones may pass.
    #[test]
    fn a_wrong_repeat_is_refused_however_short_the_prefix() {
        let meter = Meter::for_tests();
        let mut granted = 0;
        let games =
            ["0.4", "0.07", "0.14", "0.01", "0.101", "0.312", "4.0", "4.3", "0.15", "grundy"];
        for game in games.into_iter().chain(["n -> n-s for s in {2,5,7}", "where n >= 3; n -> n-2"])
        {
            let (digits, truth) = solved(game, 600);
            for (len, subject) in
                (1..60).flat_map(|len| [(len, Subject::Values), (len, Subject::Outcomes)])
            {
                let (_, prefix) = solved(game, len);
                for (start, period) in (0..25).flat_map(|start| (0..25).map(move |it| (start, it)))
                {
                    let repeat = Repeat { start, period };
                    let Some(Proved(claim)) =
                        check_period(&digits, subject, &prefix, repeat, &meter).unwrap()
                    else {
                        continue;
                    };
                    granted += 1;
                    for heap in 0..600 {
                        let expected = value_of(truth.get(heap)).map(|it| subject.of(it).into());
                        assert_eq!(claim.value(heap as u64), expected, "{game} {repeat:?} {len}");
                    }
                }
            }
        }
        assert!(granted > 1000);
    }

    #[test]
    fn a_multiple_of_the_period_and_a_late_start_are_reduced() {
        let (digits, cells) = solved("0.77", 400);
        let offered = Repeat { start: 100, period: 36 };
        let proved = check_period(&digits, Subject::Values, &cells, offered, &Meter::for_tests());
        assert_eq!(proved.unwrap().unwrap().0.repeat, Repeat { start: 71, period: 12 });
    }
}
