//! The values in a window of the picture.

use pregame::internal::questions::number;
use pregame::internal::questions::refusal::Result;
use pregame_generator::Table;
use serde::Deserialize;

use crate::bad;
use crate::game::Loaded;

/// The positions `origin + column * per_column + row * per_row`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Window {
    origin: Vec<String>,
    per_column: Vec<u64>,
    per_row: Vec<u64>,
    columns: u16,
    rows: u16,
    /// Whether a pattern is known to be proved. Looking for a proof that is not there takes seconds.
    proved: bool,
}

/// Row by row. A position with no value is NaN, and a value past 2^53 is good only for its colour.
pub fn cells(loaded: &mut Loaded, window: &Window) -> Result<Vec<f64>> {
    let origin = window.origin.iter().map(|it| number::whole(it).map_err(bad));
    let mut origin = origin.collect::<Result<Vec<_>>>()?;
    let last = [window.columns, window.rows].map(|it| u64::from(it.saturating_sub(1)));
    let steps = window.per_column.iter().zip(&window.per_row);
    let corner = origin.iter().zip(steps).map(|(start, (per_column, per_row))| {
        start.saturating_add(per_column * last[0] + per_row * last[1])
    });
    let table = table_up_to(loaded, &Vec::from_iter(corner), window)?;
    let mut cells = vec![f64::NAN; usize::from(window.columns) * usize::from(window.rows)];
    for row in cells.chunks_mut(usize::from(window.columns).max(1)) {
        read_row(table, origin.clone(), &window.per_column, row);
        if advance(&mut origin, &window.per_row).is_none() {
            break;
        }
    }
    Ok(cells)
}

/// A browser optimises a function only between its calls, so the long loop must not be in `cells`.
#[inline(never)]
fn read_row(table: &Table, mut position: Vec<u64>, step: &[u64], row: &mut [f64]) {
    for cell in row {
        *cell = table.get(&position).map_or(f64::NAN, |value| value as f64);
        if advance(&mut position, step).is_none() {
            break;
        }
    }
}

/// `None` at the end of 64 bits.
fn advance(position: &mut [u64], step: &[u64]) -> Option<()> {
    position
        .iter_mut()
        .zip(step)
        .try_for_each(|(it, step)| it.checked_add(*step).map(|sum| *it = sum))
}

fn table_up_to<'a>(loaded: &'a mut Loaded, corner: &[u64], window: &Window) -> Result<&'a Table> {
    let covers = |sides: &[u64]| sides.iter().zip(corner).all(|(side, last)| last < side);
    if !loaded.table.as_ref().is_some_and(|table| table.size().is_none_or(covers)) {
        // With room to spare, a pan does not solve the game again at each step.
        let side = |&last: &u64| last.saturating_add(1 + last / 4);
        let answerer = &loaded.answerer;
        loaded.table = Some(match window.proved {
            true => answerer.solve(|solver| solver.proved_table())?,
            false => (answerer.table(&Vec::from_iter(corner.iter().map(side))))
                .map_err(|limit| answerer.advising_outcomes(limit))?,
        });
    }
    Ok(loaded.table.as_ref().expect("it was kept or solved"))
}
