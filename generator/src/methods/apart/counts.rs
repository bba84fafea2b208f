//! Counts from the smaller games' histograms: each pair of values adds to the count of their XOR.

use super::Component;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::methods::{Known, Question, Reply, Scope, ask, solve_box};
use crate::moves::Subject;
use crate::table::count::Count;
use crate::table::grid::Grid;

/// A smaller game with more positions than this is counted only from a pattern.
const LARGEST_TABLE: u64 = 1 << 25;
const MOST_VALUES: u32 = 1 << 20;
/// Adding one product of counts.
const PRODUCT: u64 = 60;

pub(super) fn solve(
    components: &[Component],
    subject: Subject,
    size: Size,
    meter: &mut Meter<'_>,
) -> Result<Reply> {
    let mut counts = vec![Count::from(1)];
    for component in components {
        let share = component.share_of(size);
        let solve = || solve_box(&component.game, Subject::Values, share, meter);
        let grid = (share.volume() <= LARGEST_TABLE).then(solve).transpose()?;
        for axes in &component.groups {
            let size = Size::of(&axes.of(size.sides()));
            let histogram = match &grid {
                Some(grid) => histogram_within(grid, size)?,
                None => histogram_by_pattern(component, size, meter)?,
            };
            // An automaton may count what has too many values to pair.
            let pairs = |it: &Vec<Count>| (it.len() * counts.len()) as u64;
            let Some(histogram) = histogram.filter(|it| PRODUCT * pairs(it) <= meter.left() / 4)
            else {
                return Ok(Reply::Declined("a smaller game has too many values to count"));
            };
            meter.spend(PRODUCT * pairs(&histogram))?;
            counts = convolved(&counts, &histogram);
        }
    }
    if let (Subject::Outcomes, [losses, wins @ ..]) = (subject, &counts[..]) {
        counts = vec![*losses, wins.iter().sum()];
    }
    while counts.pop_if(|last| *last == Count::default()).is_some() {}
    Ok(Known::Counts(counts).into())
}

fn histogram_within(grid: &Grid, size: Size) -> Result<Option<Vec<Count>>> {
    let largest = grid.max_value().unwrap_or(0);
    if largest >= MOST_VALUES {
        return Ok(None);
    }
    let mut counts = vec![0; largest as usize + 1];
    size.each(|_, position| {
        grid.value(position).into_iter().for_each(|value| counts[value as usize] += 1);
        Ok(())
    })?;
    Ok(Some(counts.into_iter().map(Count::from).collect()))
}

fn histogram_by_pattern(
    Component { game, .. }: &Component,
    size: Size,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Count>>> {
    let question = Question { game, subject: Subject::Values, scope: Scope::Counts(size) };
    Ok(match ask(&question, &meter.with_work(meter.left() / 8), &|_| {}, &[])?.map(|it| it.known) {
        Ok(Known::Counts(counts)) => Some(counts),
        Ok(Known::Proved(proved, _)) => proved.pattern().count(size, meter)?,
        _ => None,
    })
}

fn convolved(first: &[Count], second: &[Count]) -> Vec<Count> {
    let mut counts = vec![Count::default(); first.len().max(second.len()).next_power_of_two()];
    for (a, times) in first.iter().enumerate().filter(|(_, it)| **it != Count::default()) {
        second.iter().enumerate().for_each(|(b, count)| counts[a ^ b].add_product(times, count));
    }
    counts
}
